/* PNG textures dominate load time, and libdeflate inflates them about three times as fast as zlib
 * or stb_image. Palette, low-depth, color-keyed and interlaced files go to stb_image. */
#include "assets/image/image_job.h"
#include "base/binary_reader.h"

#include <libdeflate.h>

enum { SIGNATURE_SIZE = 8, HEADER_SIZE = 13, ZLIB_HEADER_SIZE = 2 };
enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };
enum { MAX_PIXEL_SIZE = 8 };
enum { MAX_SURPLUS_SIZE = 1 << 16 }; /* some encoders write data after the last row */

typedef struct png_file {
    sl_image layout;
    size_t channel_count; /* 0 if stb_image must decode the file */
    size_t sample_size;
    SL_LIST(sl_str) data_chunks;
    size_t data_size;
} png_file;

/* One pixel's bytes, and the same widened so that the filters' arithmetic cannot overflow. */
typedef uint8_t byte_vector __attribute__((vector_size(MAX_PIXEL_SIZE * 2)));
typedef uint64_t long_vector __attribute__((vector_size(MAX_PIXEL_SIZE * 2)));
typedef int16_t word_vector __attribute__((vector_size(MAX_PIXEL_SIZE * 2)));

static void parse_header(sl_str chunk, png_file *png) {
    static const uint8_t channel_counts[] = {[0] = 1, [2] = 3, [4] = 2, [6] = 4};
    sl_binary_reader header = {chunk, .big_endian = true};
    png->layout.width = (int)sl_binary_read_signed(&header, 4);
    png->layout.height = (int)sl_binary_read_signed(&header, 4);
    uint64_t bit_depth = sl_binary_read_unsigned(&header, 1);
    uint64_t color_type = sl_binary_read_unsigned(&header, 1);
    bool has_default_methods = sl_binary_read_unsigned(&header, 3) == 0;
    png->sample_size = bit_depth / 8;
    bool is_supported = (bit_depth == 8 || bit_depth == 16) &&
                        color_type < SL_COUNT(channel_counts) && has_default_methods;
    png->channel_count = is_supported ? channel_counts[color_type] : 0;
}

/* Returns false, with an error, if the file ends before its IEND chunk. */
static bool parse_chunks(const sl_image_job *job, png_file *png) {
    sl_binary_reader file = {job->bytes, .big_endian = true};
    sl_binary_read_bytes(&file, SIGNATURE_SIZE);
    bool is_apple_variant = false;
    while (!file.failed) {
        size_t size = sl_binary_read_unsigned(&file, 4);
        sl_str type = sl_binary_read_bytes(&file, 4);
        if (sl_str_is(type, "IEND")) {
            return true;
        }
        sl_str chunk = sl_binary_read_bytes(&file, size);
        sl_binary_read_bytes(&file, 4);
        is_apple_variant |= sl_str_is(type, "CgBI");
        if (sl_str_is(type, "IHDR") && size == HEADER_SIZE && !is_apple_variant) {
            parse_header(chunk, png);
        } else if (sl_str_is(type, "tRNS")) {
            png->channel_count = 0;
        } else if (sl_str_is(type, "IDAT")) {
            SL_PUSH(job->scratch, &png->data_chunks, chunk);
            png->data_size += chunk.length;
        }
    }
    sl_image_job_fail(job, SL_E_FORMAT, "PNG data is truncated at offset %zu", job->bytes.length);
    return false;
}

/* Concatenates the IDAT chunks in place, which saves a copy of the file. */
static sl_str join_data_chunks(const png_file *png) {
    char *start = (char *)png->data_chunks.items[0].data;
    size_t size = 0;
    for (size_t i = 0; i < png->data_chunks.count; i++) {
        sl_str chunk = png->data_chunks.items[i];
        memmove(start + size, chunk.data, chunk.length);
        size += chunk.length;
    }
    return (sl_str){start, size};
}

static inline word_vector load_pixel(const uint8_t *bytes) {
    uint64_t pixel;
    memcpy(&pixel, bytes, sizeof pixel);
    return (word_vector)__builtin_shufflevector((byte_vector)(long_vector){pixel}, (byte_vector){0},
                                                0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7,
                                                23);
}

static inline void store_pixel(uint8_t *bytes, word_vector pixel) {
    byte_vector packed = __builtin_shufflevector((byte_vector)pixel, (byte_vector){0}, 0, 2, 4, 6,
                                                 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    memcpy(bytes, &packed, MAX_PIXEL_SIZE);
}

static inline word_vector select_lanes(word_vector mask, word_vector if_set, word_vector if_clear) {
    return (if_set & mask) | (if_clear & ~mask);
}

/* The specification's three distances reduce to comparisons of one threshold with the smaller and
 * the larger neighbor, which shortens the dependency on `left`. */
static inline word_vector predict_paeth(word_vector left, word_vector above, word_vector corner) {
    word_vector threshold = corner * 3 - above - left;
    word_vector low = select_lanes(left < above, left, above);
    word_vector high = select_lanes(left < above, above, left);
    return select_lanes(threshold > low, select_lanes(high > threshold, corner, low), high);
}

/* All three rows are padded by MAX_PIXEL_SIZE, because whole vectors are loaded and stored. */
static void unfilter_row(int filter, const uint8_t *filtered, const uint8_t *previous, uint8_t *row,
                         size_t row_size, size_t pixel_size) {
    if (filter == FILTER_NONE) {
        memcpy(row, filtered, row_size);
        return;
    }
    word_vector left = {0};
    word_vector corner = {0};
    size_t step = filter == FILTER_UP ? MAX_PIXEL_SIZE : pixel_size;
    for (size_t i = 0; i < row_size; i += step) {
        word_vector above = load_pixel(previous + i);
        word_vector prediction = filter == FILTER_PAETH ? predict_paeth(left, above, corner)
                                 : filter == FILTER_SUB ? left
                                 : filter == FILTER_UP  ? above
                                                        : (left + above) >> 1;
        left = (load_pixel(filtered + i) + prediction) & UINT8_MAX;
        corner = above;
        store_pixel(row + i, left);
    }
}

static void convert_row(const png_file *png, const uint8_t *row, uint8_t *rgba) {
    size_t width = (size_t)png->layout.width;
    size_t sample_size = png->sample_size;
    size_t pixel_size = png->channel_count * sample_size;
    if (sample_size == 1 && png->channel_count == 4) {
        memcpy(rgba, row, width * SL_CHANNEL_COUNT);
    } else if (sample_size == 1 && png->channel_count == 3) {
        for (size_t x = 0; x < width; x++, row += 3, rgba += SL_CHANNEL_COUNT) {
            memcpy(rgba, row, SL_CHANNEL_COUNT);
            rgba[3] = UINT8_MAX;
        }
    } else {
        size_t color_stride = png->channel_count > 2 ? sample_size : 0;
        bool has_alpha = png->channel_count % 2 == 0;
        for (size_t x = 0; x < width; x++, row += pixel_size, rgba += SL_CHANNEL_COUNT) {
            rgba[0] = row[0];
            rgba[1] = row[color_stride];
            rgba[2] = row[2 * color_stride];
            rgba[3] = has_alpha ? row[pixel_size - sample_size] : UINT8_MAX;
        }
    }
}

static void flip_rows(const sl_image_job *job, const sl_image *image) {
    size_t size = (size_t)image->width * SL_CHANNEL_COUNT;
    uint8_t *temporary = sl_alloc(job->scratch, size, 1);
    for (int bottom = 0, top = image->height - 1; bottom < top; bottom++, top--) {
        memcpy(temporary, sl_image_get_row(image, 0, bottom), size);
        memcpy(sl_image_get_row(image, 0, bottom), sl_image_get_row(image, 0, top), size);
        memcpy(sl_image_get_row(image, 0, top), temporary, size);
    }
}

static bool inflate_rows(sl_str stream, uint8_t *rows, size_t size) {
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    size_t actual_size = 0;
    bool is_valid =
        decompressor &&
        libdeflate_deflate_decompress(decompressor, stream.data + ZLIB_HEADER_SIZE,
                                      stream.length - ZLIB_HEADER_SIZE, rows,
                                      size + MAX_SURPLUS_SIZE, &actual_size) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(decompressor);
    return is_valid && actual_size >= size;
}

sl_image *sl_image_decode_png(const sl_image_job *job) {
    png_file png = {.layout.layers = 1};
    if (!parse_chunks(job, &png)) {
        return NULL;
    }
    if (!png.channel_count || png.data_size <= ZLIB_HEADER_SIZE) {
        return sl_image_decode_with_stb(job);
    }
    /* 8-bit rows are inflated into the end of the image, and expanded from its start, because first
     * touching a second buffer of that size takes as long as inflating. */
    bool is_in_place = png.sample_size == 1 &&
                       (int64_t)png.layout.width * png.layout.height > 4 * MAX_SURPLUS_SIZE;
    sl_image *image = sl_image_job_create_padded(
        job, &png.layout, is_in_place ? (size_t)png.layout.height + MAX_SURPLUS_SIZE : 0);
    if (!sl_image_job_needs_pixels(job, image)) {
        return image;
    }
    size_t pixel_size = png.channel_count * png.sample_size;
    size_t row_size = pixel_size * image->width;
    size_t size = (row_size + 1) * image->height;
    uint8_t *filtered = is_in_place
                            ? sl_image_get_row(image, 0, image->height) + image->height - size
                            : sl_alloc(job->scratch, size + MAX_SURPLUS_SIZE, 1);
    if (!inflate_rows(join_data_chunks(&png), filtered, size)) {
        return sl_image_job_fail(job, SL_E_FORMAT,
                                 "PNG data is corrupt: expected it to inflate to %zu bytes", size);
    }
    uint8_t *rows[2] = {sl_alloc(job->scratch, row_size + MAX_PIXEL_SIZE, 1),
                        sl_alloc(job->scratch, row_size + MAX_PIXEL_SIZE, 1)};
    for (int y = 0; y < image->height; y++, filtered += row_size + 1) {
        if (filtered[0] > FILTER_PAETH) {
            return sl_image_job_fail(
                job, SL_E_FORMAT, "PNG row %d has filter type %d, expected 0 to 4", y, filtered[0]);
        }
        unfilter_row(filtered[0], filtered + 1, rows[(y + 1) % 2], rows[y % 2], row_size,
                     pixel_size);
        convert_row(&png, rows[y % 2], sl_image_get_row(image, 0, y));
    }
    flip_rows(job, image);
    return image;
}
