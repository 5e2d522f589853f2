/* texture_binding.h: resolves a texture name in a draw to the material's texture, the engine's, or
 * a default. */
#pragma once

#include "render/material_binding.h"

/* The material's value, else the global one, else NULL. `globals` may be NULL. */
const sl_value *sl_material_find_value(const sl_material *material, const sl_values *globals,
                                       const char *name);

sl_texture_binding sl_texture_binding_from_image(const sl_frame_context *frame, sl_texture texture);
sl_texture_binding sl_texture_binding_from_target(const sl_render_target *target, sl_filter filter);

/* Also records in `frame` which of the engine's textures must be prepared. */
sl_texture_binding sl_texture_binding_resolve(sl_frame_context *frame,
                                              const sl_binding_request *request,
                                              const sl_sampler *sampler);

vec2s sl_texture_binding_get_size(sl_frame_context *frame, const sl_binding_request *request,
                                  const char *name);

/* Returns the view's depth texture, which is then prepared. */
sl_render_target *sl_frame_request_depth_texture(sl_frame_context *frame);
