#include "assets/image/image_job.h"
#include "base/number_format.h"
#include "platform/dynamic_library.h"

#include <stdio.h>
#include <tiffio.h>

/* clang-format off */
#define TIFF_FUNCTIONS(X) \
    X(TIFFOpenOptionsAlloc) X(TIFFOpenOptionsFree) X(TIFFOpenOptionsSetMaxSingleMemAlloc) \
    X(TIFFOpenOptionsSetErrorHandlerExtR) X(TIFFOpenOptionsSetWarningHandlerExtR) \
    X(TIFFClientOpenExt) X(TIFFClose) X(TIFFGetField) X(TIFFGetFieldDefaulted) X(TIFFSetField) \
    X(TIFFIsTiled) X(TIFFReadTile) X(TIFFTileSize) X(TIFFComputeStrip) X(TIFFReadEncodedStrip) \
    X(TIFFStripSize) X(TIFFReadRGBAImageOriented)
/* clang-format on */

#define FUNCTION(name) SL_FUNCTION(name);
#define SYMBOL(name) SL_SYMBOL(tiff_api, name),

typedef struct tiff_api {
    TIFF_FUNCTIONS(FUNCTION)
} tiff_api;

static tmsize_t read_bytes(thandle_t handle, void *out, tmsize_t size) {
    sl_binary_reader *file = handle;
    sl_str bytes = sl_binary_read_bytes(file, SL_MIN((size_t)size, sl_binary_get_remaining(file)));
    memcpy(out, bytes.data, bytes.length);
    return (tmsize_t)bytes.length;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    sl_binary_reader *file = handle;
    toff_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file->offset : file->bytes.length;
    file->offset = SL_MIN(base + offset, file->bytes.length);
    return file->offset;
}

static toff_t get_size(thandle_t handle) {
    return ((const sl_binary_reader *)handle)->bytes.length;
}

static int close_noop(thandle_t handle) {
    (void)handle;
    return 0;
}

/* Keeps the first message, if given a buffer. Returning 1 stops libtiff from printing it. */
SL_PRINTF(4, 0)
static int store_first_message(TIFF *tiff, void *buffer, const char *module, const char *format,
                               va_list arguments) {
    (void)tiff;
    (void)module;
    sl_buf *message = buffer;
    if (message && !message->count) {
        sl_buf_add(message, sl_vformat(message->arena, format, arguments));
    }
    return 1;
}

typedef struct tiff_reader {
    const sl_image_job *job;
    const tiff_api *api;
    TIFF *tiff;
    uint16_t sample_count, sample_bits;
    bool is_planar;
} tiff_reader;

static uint16_t get_short_field(const tiff_reader *reader, uint32_t tag) {
    uint16_t value = 0;
    reader->api->TIFFGetFieldDefaulted(reader->tiff, tag, &value);
    return value;
}

static int get_dimension_field(const tiff_reader *reader, uint32_t tag) {
    uint32_t value = 0;
    reader->api->TIFFGetFieldDefaulted(reader->tiff, tag, &value);
    return (int)SL_MIN(value, (uint32_t)INT32_MAX);
}

static bool read_integer_pixels(const tiff_reader *reader, sl_image *image) {
    /* libtiff multiplies color by straight alpha, unless the alpha is marked as associated. */
    uint16_t extra_count = 0;
    uint16_t *extras = NULL;
    if (reader->api->TIFFGetField(reader->tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras) &&
        extra_count) {
        extras[0] = EXTRASAMPLE_ASSOCALPHA;
    }
    return reader->api->TIFFReadRGBAImageOriented(reader->tiff, image->width, image->height,
                                                  (uint32_t *)image->bytes, ORIENTATION_BOTLEFT,
                                                  true);
}

/* A strip or tile, with one sample per pixel if the file is planar. */
typedef struct tiff_block {
    int left, top, width, height, plane;
    sl_str bytes;
} tiff_block;

static void store_float_sample(const tiff_reader *reader, float *pixel, int sample, float value) {
    if (reader->sample_count <= 2 && sample == 0) {
        pixel[0] = pixel[1] = pixel[2] = value;
    } else if (sample < SL_CHANNEL_COUNT) {
        pixel[reader->sample_count <= 2 ? 3 : sample] = value;
    }
}

static void copy_float_block(const tiff_reader *reader, const tiff_block *block,
                             const sl_image *image) {
    sl_number_format format = reader->sample_bits == 16 ? SL_FLOAT16 : SL_FLOAT32;
    size_t stride = reader->is_planar ? 1 : reader->sample_count;
    for (int y = 0; y < SL_MIN(block->height, image->height - block->top); y++) {
        float *pixel = (float *)sl_image_get_row(image, 0, image->height - 1 - block->top - y) +
                       (size_t)block->left * SL_CHANNEL_COUNT;
        sl_binary_reader row = {block->bytes};
        sl_binary_read_bytes(&row, stride * y * block->width * sl_number_get_size(format));
        for (int x = 0; x < SL_MIN(block->width, image->width - block->left);
             x++, pixel += SL_CHANNEL_COUNT) {
            pixel[3] = block->plane ? pixel[3] : 1;
            for (size_t i = 0; i < stride; i++) {
                store_float_sample(reader, pixel, block->plane + (int)i,
                                   sl_number_read(&row, format));
            }
        }
    }
}

static bool read_float_pixels(const tiff_reader *reader, const sl_image *image) {
    const tiff_api *api = reader->api;
    bool is_tiled = api->TIFFIsTiled(reader->tiff);
    tmsize_t size = is_tiled ? api->TIFFTileSize(reader->tiff) : api->TIFFStripSize(reader->tiff);
    tiff_block block = {
        .width = is_tiled ? get_dimension_field(reader, TIFFTAG_TILEWIDTH) : image->width,
        .height = SL_MIN(
            get_dimension_field(reader, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP),
            image->height),
    };
    if (size <= 0 || size > SL_MAX_IMAGE_BYTES || !block.width || !block.height) {
        return false;
    }
    char *buffer = sl_alloc(reader->job->scratch, (size_t)size, 1);
    block.bytes = (sl_str){buffer, (size_t)size};
    int plane_count = reader->is_planar ? SL_MIN(reader->sample_count, SL_CHANNEL_COUNT) : 1;
    for (block.plane = 0; block.plane < plane_count; block.plane++) {
        for (block.top = 0; block.top < image->height; block.top += block.height) {
            for (block.left = 0; block.left < image->width; block.left += block.width) {
                if ((is_tiled ? api->TIFFReadTile(reader->tiff, buffer, block.left, block.top, 0,
                                                  block.plane)
                              : api->TIFFReadEncodedStrip(
                                    reader->tiff,
                                    api->TIFFComputeStrip(reader->tiff, block.top, block.plane),
                                    buffer, size)) < 0) {
                    return false;
                }
                copy_float_block(reader, &block, image);
            }
        }
    }
    return true;
}

/* Copies `stored`, read as if its origin were at the top left, as `orientation` says. */
static void apply_orientation(const sl_image *stored, int orientation, const sl_image *image) {
    int corner = (orientation - 1) % 4; /* 0 to 3: top left, top right, bottom right, bottom left */
    bool is_transposed = orientation > ORIENTATION_BOTLEFT;
    size_t pixel_size = sl_pixel_get_size(image->format);
    for (int row = 0; row < stored->height; row++) {
        for (int column = 0; column < stored->width; column++) {
            int x = is_transposed ? row : column;
            int y = is_transposed ? column : row;
            x = corner == 1 || corner == 2 ? image->width - 1 - x : x;
            y = corner >= 2 ? y : image->height - 1 - y;
            memcpy(sl_image_get_row(image, 0, y) + x * pixel_size,
                   sl_image_get_row(stored, 0, stored->height - 1 - row) + column * pixel_size,
                   pixel_size);
        }
    }
}

static sl_image *read_first_directory(tiff_reader *reader, sl_buf *message) {
    const sl_image_job *job = reader->job;
    reader->sample_count = get_short_field(reader, TIFFTAG_SAMPLESPERPIXEL);
    reader->sample_bits = get_short_field(reader, TIFFTAG_BITSPERSAMPLE);
    reader->is_planar = get_short_field(reader, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    bool is_float = get_short_field(reader, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP &&
                    (reader->sample_bits == 16 || reader->sample_bits == 32);
    int orientation = get_short_field(reader, TIFFTAG_ORIENTATION);
    reader->api->TIFFSetField(reader->tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    sl_image stored_layout = {
        .format = is_float ? SL_PIXELS_RGBA32F : SL_PIXELS_RGBA8,
        .width = get_dimension_field(reader, TIFFTAG_IMAGEWIDTH),
        .height = get_dimension_field(reader, TIFFTAG_IMAGELENGTH),
        .layers = 1,
    };
    sl_image layout = stored_layout;
    if (orientation > ORIENTATION_BOTLEFT) {
        layout.width = stored_layout.height;
        layout.height = stored_layout.width;
    }
    sl_image *image = sl_image_job_create(job, &layout);
    if (!sl_image_job_needs_pixels(job, image)) {
        return image;
    }
    sl_image *stored =
        orientation > ORIENTATION_TOPLEFT ? sl_image_create(job->scratch, &stored_layout) : image;
    if (!(is_float ? read_float_pixels(reader, stored) : read_integer_pixels(reader, stored))) {
        return sl_image_job_fail(job, SL_E_FORMAT, "cannot decode the TIFF data: %s",
                                 sl_buf_to_str(message).data);
    }
    if (stored != image) {
        apply_orientation(stored, orientation, image);
    }
    return image;
}

sl_image *sl_image_decode_tiff(const sl_image_job *job) {
    static const sl_library_symbol symbols[] = {TIFF_FUNCTIONS(SYMBOL)};
    sl_dynamic_library_desc module = {SL_LIBRARY_TIFF, symbols, SL_COUNT(symbols), SL_E_UNSUPPORTED,
                                      job->span};
    tiff_api api;
    if (!sl_dynamic_library_load(&module, &api, job->diags)) {
        return NULL;
    }
    sl_buf message = {.arena = job->scratch};
    TIFFOpenOptions *options = api.TIFFOpenOptionsAlloc();
    api.TIFFOpenOptionsSetMaxSingleMemAlloc(options, SL_MAX_IMAGE_BYTES);
    api.TIFFOpenOptionsSetErrorHandlerExtR(options, store_first_message, &message);
    api.TIFFOpenOptionsSetWarningHandlerExtR(options, store_first_message, NULL);
    sl_binary_reader file = {.bytes = job->bytes};
    /* The write callback is required, but never called in this mode. */
    TIFF *tiff = api.TIFFClientOpenExt("TIFF", "rm", &file, read_bytes, read_bytes, seek,
                                       close_noop, get_size, NULL, NULL, options);
    api.TIFFOpenOptionsFree(options);
    if (!tiff) {
        return sl_image_job_fail(job, SL_E_FORMAT, "%s", sl_buf_to_str(&message).data);
    }
    sl_image *image = read_first_directory(&(tiff_reader){job, &api, tiff}, &message);
    api.TIFFClose(tiff);
    return image;
}
