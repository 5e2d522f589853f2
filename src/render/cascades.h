/* cascades.h: which parts of the world a directional light's shadow maps cover. */
#pragma once

#include "render/frame_context.h"

enum { SL_MAX_CASCADES = 4 };

typedef struct sl_cascade {
    sl_view view;
    vec4s sphere; /* center and radius: a point uses the first cascade whose sphere holds it */
    float texel_size, depth_range;
    sl_pixel_rect viewport;
} sl_cascade;

typedef struct sl_cascades {
    sl_cascade items[SL_MAX_CASCADES];
    int count;
    sl_render_target_desc atlas;
} sl_cascades;

sl_cascades sl_cascades_fit(const sl_frame_context *frame, const sl_visible_light *visible_light);
