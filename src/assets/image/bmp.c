/* The BMP variants that stb_image rejects: run-length encoding, and a gap before true-color pixels.
 */
#include "assets/image/image_job.h"
#include "base/binary_reader.h"

enum { DATA_OFFSET_FIELD = 10, FILE_HEADER_SIZE = 14, INFO_HEADER_SIZE = 40, MASKS_SIZE = 12 };
enum { RLE8 = 1, RLE4 = 2, BIT_FIELDS = 3 };
enum { END_OF_LINE, END_OF_BITMAP, DELTA };

typedef struct run_decoder {
    sl_image *image;
    sl_str palette; /* blue, green, red, unused */
    bool is_4_bit;
    int64_t x, y;
} run_decoder;

/* `pixel_index` counts from the start of the run, and selects the nibble of `value` in RLE4. */
static void write_pixel(run_decoder *decoder, uint8_t value, size_t pixel_index) {
    size_t entry = decoder->is_4_bit ? value >> (pixel_index % 2 ? 0 : 4) & 15 : value;
    if (decoder->x < decoder->image->width && entry < decoder->palette.length / 4) {
        const char *color = decoder->palette.data + entry * 4;
        memcpy(sl_image_get_row(decoder->image, 0, (int)decoder->y) + decoder->x * SL_CHANNEL_COUNT,
               (const char[]){color[2], color[1], color[0]}, 3);
    }
    decoder->x++;
}

static void decode_runs(run_decoder *decoder, sl_binary_reader *file) {
    while (!file->failed && decoder->y < decoder->image->height) {
        size_t count = sl_binary_read_unsigned(file, 1);
        size_t value = sl_binary_read_unsigned(file, 1);
        if (count) {
            for (size_t i = 0; i < count; i++) {
                write_pixel(decoder, (uint8_t)value, i);
            }
        } else if (value == END_OF_LINE) {
            decoder->x = 0;
            decoder->y++;
        } else if (value == END_OF_BITMAP) {
            return;
        } else if (value == DELTA) {
            decoder->x += (int64_t)sl_binary_read_unsigned(file, 1);
            decoder->y += (int64_t)sl_binary_read_unsigned(file, 1);
        } else {
            size_t size = decoder->is_4_bit ? (value + 1) / 2 : value;
            sl_str literals = sl_binary_read_bytes(file, size + size % 2);
            for (size_t i = 0; i < value && !file->failed; i++) {
                write_pixel(decoder, (uint8_t)literals.data[decoder->is_4_bit ? i / 2 : i], i);
            }
        }
    }
}

static sl_image *decode_run_length(const sl_image_job *job, const sl_image *layout,
                                   run_decoder decoder, size_t data_offset) {
    sl_image *image = decoder.image = sl_image_job_create(job, layout);
    if (!sl_image_job_needs_pixels(job, image)) {
        return image;
    }
    for (size_t i = 0; i < sl_image_get_pixel_count(image); i++) {
        image->bytes[i * SL_CHANNEL_COUNT + 3] = UINT8_MAX;
    }
    sl_binary_reader file = {job->bytes, data_offset};
    decode_runs(&decoder, &file);
    return file.failed ? sl_image_job_fail(job, SL_E_FORMAT, "BMP data is truncated at offset %zu",
                                           file.offset)
                       : image;
}

sl_image *sl_image_decode_bmp(const sl_image_job *job) {
    sl_binary_reader file = {.bytes = job->bytes};
    sl_binary_read_bytes(&file, DATA_OFFSET_FIELD);
    size_t data_offset = sl_binary_read_unsigned(&file, 4);
    size_t info_size = sl_binary_read_unsigned(&file, 4);
    sl_image layout = {.layers = 1};
    layout.width = (int)sl_binary_read_signed(&file, 4);
    layout.height = (int)sl_binary_read_signed(&file, 4);
    sl_binary_read_bytes(&file, 2);
    uint64_t bit_count = sl_binary_read_unsigned(&file, 2);
    uint64_t compression = sl_binary_read_unsigned(&file, 4);
    bool has_masks = compression == BIT_FIELDS && info_size == INFO_HEADER_SIZE;
    size_t header_size = FILE_HEADER_SIZE + info_size + (has_masks ? MASKS_SIZE : 0);
    if (file.failed || info_size < INFO_HEADER_SIZE || data_offset <= header_size ||
        data_offset > job->bytes.length) {
        return sl_image_decode_with_stb(job);
    }
    if (compression == RLE8 || compression == RLE4) {
        sl_str palette = {job->bytes.data + header_size, data_offset - header_size};
        return decode_run_length(
            job, &layout, (run_decoder){.palette = palette, compression == RLE4}, data_offset);
    }
    sl_image_job compacted = *job;
    if (bit_count >= 16) {
        sl_buf bytes = {.arena = job->scratch};
        sl_buf_add_str(&bytes, (sl_str){job->bytes.data, header_size});
        sl_buf_add_str(&bytes,
                       (sl_str){job->bytes.data + data_offset, job->bytes.length - data_offset});
        memcpy(bytes.items + DATA_OFFSET_FIELD, &(uint32_t){(uint32_t)header_size}, 4);
        compacted.bytes = sl_buf_to_str(&bytes);
    }
    return sl_image_decode_with_stb(&compacted);
}
