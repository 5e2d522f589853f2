/* shadow_size.h: how large a light's shadow map is. */
#pragma once

#include "render/frame_context.h"

sl_render_target_desc sl_shadow_map_get_desc(const sl_frame_context *frame,
                                             const sl_visible_light *visible_light);
