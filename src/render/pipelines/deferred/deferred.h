/* deferred.h: deferred shading and legacy deferred lighting. Both draw the opaque objects that have
 * passes for them to buffers, light those buffers, and leave other objects to the forward path. */
#pragma once

#include "render/render_queue.h"

enum {
    SL_STENCIL_GEOMETRY = 0x80,      /* Unity's _StencilNonBackground */
    SL_STENCIL_GEOMETRY_MARK = 0xC0, /* what G-buffer draws write */
    SL_STENCIL_LAYER_COUNT = 4,      /* the low bits mark the layers that some light excludes */
};

typedef struct sl_deferred_view {
    sl_frame_context *frame;
    bool is_legacy;
    sl_draw_items items;    /* those that the path draws */
    sl_map material_passes; /* material to sl_material_passes, whichever path draws it */
    uint32_t used_layers;   /* by `items` */
    uint32_t
        excluded_layers[SL_STENCIL_LAYER_COUNT]; /* the layer mask that each stencil bit marks */
    sl_render_target *light_buffer;              /* without HDR it holds exp2(-light) */
    bool has_shadow_mask;
} sl_deferred_view;

/* Draws the passes with `mode` of the view's items. */
void sl_deferred_draw_geometry(sl_deferred_view *view, sl_render_pass *render_pass,
                               sl_light_mode mode);

/* Assigns stencil bits to the layers that lights exclude, and warns about those that get none. */
void sl_deferred_assign_layer_bits(sl_deferred_view *view);

/* These add to the light buffer. The second also plans the shadows that the lights need. */
void sl_deferred_plan_reflections(sl_deferred_view *view);
void sl_deferred_plan_lights(sl_deferred_view *view);

/* Converts the logarithmic light buffer to the view's color. */
void sl_deferred_plan_decode(sl_deferred_view *view);
