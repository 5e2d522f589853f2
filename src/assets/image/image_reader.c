#include "assets/image/image_job.h"

#include <string.h>

sl_image *sl_image_job_fail(const sl_image_job *job, sl_diag_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sl_diag_error(job->diags, code, job->span, "cannot load the image '%s': %s", job->path,
                  sl_vformat(job->scratch, format, arguments));
    va_end(arguments);
    return NULL;
}

sl_image *sl_image_job_create(const sl_image_job *job, const sl_image *layout) {
    return sl_image_job_create_padded(job, layout, 0);
}

sl_image *sl_image_job_create_padded(const sl_image_job *job, const sl_image *layout,
                                     size_t padding) {
    if (layout->width < 1 || layout->height < 1) {
        return sl_image_job_fail(job, SL_E_FORMAT, "the size is %dx%d, expected at least 1x1",
                                 layout->width, layout->height);
    }
    if (SL_MAX(layout->width, layout->height) > SL_MAX_IMAGE_DIMENSION ||
        sl_image_get_pixel_count(layout) * sl_pixel_get_size(layout->format) > SL_MAX_IMAGE_BYTES) {
        return sl_image_job_fail(
            job, SL_E_LIMIT, "%dx%d exceeds the limit of %d pixels per dimension and %d MiB",
            layout->width, layout->height, SL_MAX_IMAGE_DIMENSION, SL_MAX_IMAGE_BYTES >> 20);
    }
    sl_image imported = sl_image_compute_import_size(layout, job->import);
    bool is_final = (layout->shape == job->import->shape || layout->shape != SL_IMAGE_2D) &&
                    imported.width == layout->width && imported.height == layout->height;
    sl_arena *arena = is_final ? job->arena : job->scratch;
    sl_image *image = sl_copy(arena, layout, 1, sizeof *layout);
    image->bytes = sl_alloc(
        arena, sl_image_get_pixel_count(layout) * sl_pixel_get_size(layout->format) + padding, 1);
    return image;
}

void sl_image_copy_flipped(sl_image *image, const void *pixels) {
    size_t row_size = image->width * sl_pixel_get_size(image->format);
    for (int y = 0; y < image->height; y++) {
        memcpy(sl_image_get_row(image, 0, image->height - 1 - y),
               (const uint8_t *)pixels + y * row_size, row_size);
    }
}

/* The format is detected by content, since files often have another format's extension. */
static sl_image *decode_file(const sl_image_job *job) {
    static const struct {
        const char *signature;
        sl_image *(*decode)(const sl_image_job *job);
    } decoders[] = {
        {"\x89PNG", sl_image_decode_png}, {"8BPS", sl_image_decode_psd},
        {"BM", sl_image_decode_bmp},      {"DDS ", sl_image_decode_dds},
        {"II", sl_image_decode_tiff},     {"MM", sl_image_decode_tiff},
        {"RIFF", sl_image_decode_webp},   {"v/1\x01", sl_image_decode_exr},
    };
    for (size_t i = 0; i < SL_COUNT(decoders); i++) {
        if (sl_starts_with(job->bytes.data, decoders[i].signature)) {
            return decoders[i].decode(job);
        }
    }
    return sl_image_decode_with_stb(job);
}

static sl_image *import_image(const sl_image_job *job) {
    static const char *const shape_names[] = {[SL_IMAGE_2D] = "2D",
                                              [SL_IMAGE_3D] = "3D",
                                              [SL_IMAGE_CUBE] = "cube",
                                              [SL_IMAGE_2D_ARRAY] = "2D array"};
    sl_image_shape shape = job->import->shape;
    sl_image *image = decode_file(job);
    if (image && image->shape != shape && image->shape != SL_IMAGE_2D) {
        return sl_image_job_fail(job, SL_E_BAD_VALUE, "it is a %s texture, expected a %s texture",
                                 shape_names[image->shape], shape_names[shape]);
    }
    if (sl_image_job_needs_pixels(job, image) && job->import->dilates_color) {
        sl_image_dilate_color(job, image);
    }
    if (image && image->shape != shape) {
        image = shape == SL_IMAGE_CUBE ? sl_image_convert_to_cube(job, image)
                                       : sl_image_slice_grid(job, image);
    }
    sl_image source = image ? *image : (sl_image){0};
    image = image ? sl_image_resize(job, image) : NULL;
    if (image) {
        image->source_width = source.width;
        image->source_height = source.height;
    }
    if (sl_image_job_needs_pixels(job, image)) {
        sl_image_convert_channels(job, image);
        sl_image_update_id(image);
    }
    return image;
}

/* Reads `file` if `bytes` has no data. */
static sl_image *run_job(sl_arena *arena, const sl_read_desc *file, sl_str bytes,
                         const sl_image_import *import, sl_diags *diags) {
    sl_read_desc binary = *file;
    binary.limit = file->limit ? file->limit : SL_MAX_BINARY_FILE;
    sl_image_job job = {
        .arena = arena,
        .scratch = sl_arena_create(),
        .import = import ? import : &(sl_image_import){0},
        .path = file->path,
        .span = file->reference_span.source ? file->reference_span : SL_FILE_SPAN(file->path),
        .diags = diags,
    };
    job.bytes = bytes.data ? (sl_str){sl_str_copy(job.scratch, bytes), bytes.length}
                           : sl_file_read(job.scratch, &binary, diags);
    sl_image *image = job.bytes.data ? import_image(&job) : NULL;
    sl_arena_destroy(job.scratch);
    return image;
}

sl_image *sl_image_read(sl_arena *arena, const sl_read_desc *file, const sl_image_import *import,
                        sl_diags *diags) {
    return run_job(arena, file, (sl_str){0}, import, diags);
}

sl_image *sl_image_decode(sl_arena *arena, const sl_read_desc *file, sl_str bytes,
                          const sl_image_import *import, sl_diags *diags) {
    return run_job(arena, file, bytes, import, diags);
}
