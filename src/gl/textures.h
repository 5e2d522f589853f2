/* textures.h: images as GL textures, and the sampler objects that read them. */
#pragma once

#include "gl/cache.h"
#include "render/plan.h"

GLenum sl_gl_get_texture_target(sl_image_shape shape);

/* Binds the image to the active unit, uploading it first if needed. Returns its name; 0 on
 * failure. */
GLuint sl_gl_bind_image(sl_gl_cache *cache, const sl_image *image, sl_encoding encoding, bool mips,
                        sl_diags *diags);

/* `comparison` is the depth function of a shadow sampler, or GL_NONE. */
GLuint sl_gl_get_or_create_sampler(sl_gl_cache *cache, const sl_texture *texture,
                                   GLenum comparison);
