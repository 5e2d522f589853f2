/* light_uniforms.h: the scene's lights as this frame's uniforms and keywords. */
#pragma once

#include "render/frame_context.h"

/* Fills in the frame's `lights`, `main_light` and `no_light`. Its camera must be set. */
void sl_frame_gather_lights(sl_frame_context *frame);

/* The light for the base pass of objects on any of `layers`; or NULL. */
sl_visible_light *sl_frame_find_main_light(const sl_frame_context *frame, uint32_t layers);

/* A spot light's pyramid, from `near` to its range. */
sl_view sl_light_create_spot_view(const sl_visible_light *light, float near_plane);

/* The depth range of a local light's shadow map. */
float sl_shadow_get_near_plane(const sl_light *light);
float sl_shadow_get_point_far_plane(const sl_light *light);
