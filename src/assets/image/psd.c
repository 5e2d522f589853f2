/* A PSD's merged image is blended over white where it is transparent. Unity keeps that white,
 * while stb_image divides it out, so the merged image is read here. */
#include "assets/image/image_job.h"
#include "base/binary_reader.h"

#include <inttypes.h>

enum { MODE_GRAY = 1, MODE_RGB = 3, RAW = 0, RUN_LENGTHS = 1, SECTIONS_BEFORE_PIXELS = 3 };

/* PackBits: a signed count, then that many bytes plus one, or one byte to repeat. */
static void unpack_row(sl_binary_reader *file, uint8_t *row, size_t size) {
    for (size_t done = 0; done < size && !file->failed;) {
        int64_t code = sl_binary_read_signed(file, 1);
        size_t count = code == INT8_MIN ? 0 : (size_t)(code < 0 ? 1 - code : 1 + code);
        file->failed |= count > size - done;
        sl_str bytes = sl_binary_read_bytes(file, code < 0 ? count > 0 : count);
        if (!file->failed && count) {
            code < 0 ? memset(row + done, bytes.data[0], count)
                     : memcpy(row + done, bytes.data, count);
            done += count;
        }
    }
}

/* Copies one channel to the image's channels from `first` to `last`. */
static void read_plane(const sl_image_job *job, sl_binary_reader *file, sl_image *image,
                       size_t sample_size, bool packed, int first, int last) {
    size_t size = image->width * sample_size;
    uint8_t *unpacked = sl_alloc(job->scratch, size, 1);
    for (int y = image->height - 1; y >= 0; y--) {
        if (packed) {
            unpack_row(file, unpacked, size);
        }
        const uint8_t *samples =
            packed ? unpacked : (uint8_t *)sl_binary_read_bytes(file, size).data;
        uint8_t *row = sl_image_get_row(image, 0, y);
        for (int c = first; c <= last && !file->failed; c++) {
            for (int x = 0; x < image->width; x++) {
                row[x * SL_CHANNEL_COUNT + c] = samples[x * sample_size];
            }
        }
    }
}

static sl_image *report_truncation(const sl_image_job *job) {
    return sl_image_job_fail(job, SL_E_FORMAT, "PSD data is truncated or corrupt at offset %zu",
                             job->bytes.length);
}

sl_image *sl_image_decode_psd(const sl_image_job *job) {
    sl_binary_reader file = {.bytes = job->bytes, .big_endian = true};
    sl_binary_read_bytes(&file, 4);
    uint64_t version = sl_binary_read_unsigned(&file, 2);
    sl_binary_read_bytes(&file, 6);
    uint64_t channel_count = sl_binary_read_unsigned(&file, 2);
    sl_image layout = {.layers = 1};
    layout.height = (int)sl_binary_read_signed(&file, 4);
    layout.width = (int)sl_binary_read_signed(&file, 4);
    uint64_t bits = sl_binary_read_unsigned(&file, 2);
    uint64_t mode = sl_binary_read_unsigned(&file, 2);
    for (int i = 0; i < SECTIONS_BEFORE_PIXELS; i++) {
        sl_binary_read_bytes(&file, sl_binary_read_unsigned(&file, 4));
    }
    uint64_t compression = sl_binary_read_unsigned(&file, 2);
    uint64_t color_channel_count = mode == MODE_GRAY ? 1 : 3;
    /* Two bytes hold a run of at most 128, so a few bytes cannot ask for a large image. */
    bool is_truncated =
        (int64_t)layout.width * layout.height / 64 > (int64_t)sl_binary_get_remaining(&file);
    if (file.failed || is_truncated) {
        return report_truncation(job);
    }
    if (channel_count < color_channel_count) {
        return sl_image_job_fail(job, SL_E_FORMAT,
                                 "PSD channel count is %" PRIu64 ", expected at least %" PRIu64,
                                 channel_count, color_channel_count);
    }
    if (version != 1 || (bits != 8 && bits != 16) || (mode != MODE_GRAY && mode != MODE_RGB) ||
        compression > RUN_LENGTHS) {
        return sl_image_job_fail(job, SL_E_UNSUPPORTED,
                                 "PSD version %" PRIu64 " with color mode %" PRIu64 " and %" PRIu64
                                 " bits is not supported: expected version 1, RGB or grayscale, "
                                 "with 8 or 16 bits per channel",
                                 version, mode, bits);
    }
    sl_image *image = sl_image_job_create(job, &layout);
    if (!sl_image_job_needs_pixels(job, image)) {
        return image;
    }
    bool packed = compression == RUN_LENGTHS;
    sl_binary_read_bytes(&file,
                         packed ? channel_count * layout.height * 2 : 0); /* each row's length */
    memset(image->bytes, UINT8_MAX, sl_image_get_pixel_count(image) * SL_CHANNEL_COUNT);
    for (int c = 0; c < (int)color_channel_count; c++) {
        read_plane(job, &file, image, bits / 8, packed, c, mode == MODE_GRAY ? 2 : c);
    }
    if (channel_count > color_channel_count) {
        read_plane(job, &file, image, bits / 8, packed, 3, 3);
    }
    return file.failed ? report_truncation(job) : image;
}
