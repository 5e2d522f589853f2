/* srgb_copy.h: copies between an sRGB target and one of another format. OpenGL 3.3 does not say
 * whether a blit converts, but it does for texture reads and for draws. */
#pragma once

#include "gl/targets.h"

bool sl_gl_is_srgb_conversion(const sl_gl_target *source, const sl_gl_target *destination);

/* Changes the program, the vertex array, the viewport, the polygon mode and texture unit 0. */
void sl_gl_copy_by_drawing(sl_gl_cache *cache, const sl_target_copy *copy,
                           const sl_gl_target *source, const sl_gl_target *destination);
