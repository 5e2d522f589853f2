/* image.h: image decoding and encoding. */
#pragma once

#include "platform/file.h"
#include "scene/image.h"

enum {
    SL_MAX_IMAGE_DIMENSION = 16384, /* Unity's own limit */
    SL_MAX_IMAGE_BYTES = 512 << 20, /* 16384x8192, or an HDR panorama of 8192x4096 */
};

/* Reads PNG, JPEG, TGA, BMP, GIF, PSD, TIFF, HDR, EXR, DDS or WebP. The image lives in `arena`;
 * NULL on failure. `import` may be NULL. */
sl_image *sl_image_read(sl_arena *arena, const sl_read_desc *file, const sl_image_import *import,
                        sl_diags *diags);

/* The same for a file's content in memory. `file` names it in errors. */
sl_image *sl_image_decode(sl_arena *arena, const sl_read_desc *file, sl_str bytes,
                          const sl_image_import *import, sl_diags *diags);

/* A cube from the images of +X, -X, +Y, -Y, +Z and -Z: squares of one size and format. */
sl_image *sl_image_create_cube(sl_arena *arena, const sl_image *const faces[SL_CUBE_FACE_COUNT]);

/* Allocates zeroed pixels as `layout` describes. Call sl_image_update_id after filling them. */
sl_image *sl_image_create(sl_arena *arena, const sl_image *layout);
void sl_image_update_id(sl_image *image); /* sets `id` */

/* The bytes of a PNG file for a 2D RGBA8 image; opaque RGB unless `keep_alpha`. */
sl_str sl_image_encode_png(sl_arena *arena, const sl_image *image, bool keep_alpha);

/* The same, with the name of the renderer in a text chunk, which sl_png_has_renderer tests. */
sl_str sl_image_encode_reference_png(sl_arena *arena, const sl_image *image, bool keep_alpha,
                                     const char *renderer);
bool sl_png_has_renderer(sl_str file, const char *renderer);

/* Whether a file that starts with these bytes came from sl_image_encode_png. */
enum { SL_PNG_SIGNATURE_LENGTH = 64 };
bool sl_png_has_shadelab_signature(const char start[SL_PNG_SIGNATURE_LENGTH]);
