/* light_selection.h: which lights an object gets per pixel, per vertex and as harmonics. */
#pragma once

#include "render/indirect_lighting.h"

/* What a material's passes can take. */
typedef enum sl_light_usage {
    SL_USES_MAIN_LIGHT,
    SL_USES_VERTEX_LIGHTS, /* ForwardBase alone */
    SL_USES_PIXEL_LIGHTS,  /* ForwardBase and ForwardAdd */
    SL_USES_VIEW_LIGHTS,   /* the Vertex LightMode */
} sl_light_usage;

typedef struct sl_light_requirements {
    sl_light_usage usage;
    bool only_directional;     /* no vertex lights or harmonics */
    bool is_order_independent; /* its pixel lights are summed
                                */
} sl_light_requirements;

typedef struct sl_pixel_light {
    sl_visible_light *light;
    float weight; /* below 1 while it fades into a vertex light, or in a baked shadow */
    /* The object's bounding sphere is wholly out of range, though its box is not. It is wider than
     * a bool so that lists of these have no padding, and can be hashed. */
    uint32_t out_of_range;
} sl_pixel_light;

/* Objects that are lit alike share one, so comparing pointers tells whether they can batch. */
typedef struct sl_lighting {
    sl_visible_light *main; /* or NULL */
    const sl_pixel_light *pixel_lights;
    size_t pixel_light_count;
    const sl_uniform_block *uniforms; /* SL_RATE_BATCH */
    bool has_vertex_lights;
    float main_weight; /* below 1 where baked shadows, from light probes, cover the main light */
    sl_indirect_lighting indirect;
} sl_lighting;

/* Working memory, reused from object to object. Start it as zero with a frame. */
typedef struct sl_light_selector {
    sl_frame_context *frame;
    sl_view *spot_views; /* for each of the frame's lights */
    struct sl_candidate *candidates;
    sl_pixel_light *pixel_lights;
    sl_uniform_block *uniforms;
    sl_indirect_selector indirect;
} sl_light_selector;

const sl_lighting *sl_light_selector_select(sl_light_selector *selector,
                                            const sl_render_object *render_object,
                                            sl_light_requirements requirements);

/* The SL_RATE_LIGHT values of `light`, with its color scaled by `weight`. */
const sl_uniform_block *sl_light_get_weighted_uniforms(sl_frame_context *frame,
                                                       const sl_visible_light *light, float weight);
