/* shadows.h: shadow maps, and the screen-space masks of directional lights. */
#pragma once

#include "render/depth_passes.h"

/* Plans the depth textures and shadows that the view's programs have sampled, and that
 * are not planned yet. */
void sl_plan_requested_textures(sl_frame_context *frame);

/* From world space to the texture coordinates and depth of the map that `view` draws in `viewport`.
 */
mat4s sl_shadow_compute_world_to_atlas(const sl_frame_context *frame, const sl_view *view,
                                       sl_pixel_rect viewport, sl_render_target_desc atlas);
