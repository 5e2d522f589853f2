/* image_job.h: the state of one image import. Private to src/assets/image. */
#pragma once

#include "assets/image/pixels.h"

typedef struct sl_image_job {
    sl_arena *arena;   /* for the final image */
    sl_arena *scratch; /* for the file and intermediate images */
    const sl_image_import *import;
    const char *path;
    sl_str bytes; /* NUL-terminated; a decoder may overwrite them */
    sl_span span; /* the location of errors */
    sl_diags *diags;
} sl_image_job;

/* Reports an error and returns NULL. */
sl_image *sl_image_job_fail(const sl_image_job *job, sl_diag_code code, const char *format, ...)
    SL_PRINTF(3, 4);

/* Allocates zeroed pixels for a step's result. Returns NULL, with an error, if the image would be
 * empty or beyond the limits. Decoders call this before they decode anything. */
sl_image *sl_image_job_create(const sl_image_job *job, const sl_image *layout);

/* The same, with `padding` further bytes after the pixels. */
sl_image *sl_image_job_create_padded(const sl_image_job *job, const sl_image *layout,
                                     size_t padding);

/* Whether a step must fill `image`, a result of sl_image_job_create. */
static inline bool sl_image_job_needs_pixels(const sl_image_job *job, const sl_image *image) {
    return image && !job->import->skips_pixels;
}

/* Each step returns NULL on failure. */
sl_image *sl_image_decode_bmp(const sl_image_job *job);
sl_image *sl_image_decode_dds(const sl_image_job *job);
sl_image *sl_image_decode_exr(const sl_image_job *job);
sl_image *sl_image_decode_png(const sl_image_job *job);
sl_image *sl_image_decode_psd(const sl_image_job *job);
sl_image *sl_image_decode_tiff(const sl_image_job *job);
sl_image *sl_image_decode_webp(const sl_image_job *job);
sl_image *sl_image_decode_with_stb(const sl_image_job *job);
sl_image *sl_image_convert_to_cube(const sl_image_job *job, const sl_image *flat);
sl_image *sl_image_slice_grid(const sl_image_job *job, const sl_image *flat);

/* Returns `image` itself if it already has the imported size. */
sl_image *sl_image_resize(const sl_image_job *job, sl_image *image);
sl_image sl_image_compute_import_size(const sl_image *layout, const sl_image_import *import);

/* These work in place: the first before resizing, the second after it. */
void sl_image_dilate_color(const sl_image_job *job, sl_image *image);
void sl_image_convert_channels(const sl_image_job *job, sl_image *image);

/* Fills a 2D image from pixels of its format whose rows run top to bottom. */
void sl_image_copy_flipped(sl_image *image, const void *pixels);
