/* fullscreen_pass.h: draws that cover an entire target, and the scene's image effects. */
#pragma once

#include "render/material_binding.h"

/* Draws the unit square over the target of `render_pass`, as Graphics.Blit does, and sets its
 * `view`. `light` may be NULL. */
void sl_draw_fullscreen(sl_frame_context *frame, sl_render_pass *render_pass,
                        const sl_binding_request *request, const sl_visible_light *light);

/* Runs the scene's effects on the main camera's color, and replaces it by their result. */
void sl_plan_effects(sl_frame_context *frame);
