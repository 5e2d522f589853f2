/* webp.h: writes animated WebP files. libwebp is loaded on first use. */
#pragma once

#include "assets/image/image.h"

/* Compresses one RGBA8 frame losslessly into a still WebP file. `data` is NULL on failure. */
sl_str sl_webp_encode_frame(sl_arena *arena, const sl_image *image, bool keep_alpha,
                            sl_diags *diags);

/* Joins results of sl_webp_encode_frame, all of one size, into a looping animation. */
sl_str sl_webp_create_animation(sl_arena *arena, const sl_str *frames, size_t frame_count,
                                float frames_per_second, sl_diags *diags);
