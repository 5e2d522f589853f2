/* depth_passes.h: draws in which only the nearest surface counts, so that their order is free: the
 * camera's depth textures, and the casters in a shadow map. */
#pragma once

#include "render/frame_context.h"

/* Objects that can be instances of one such draw. */
typedef struct sl_depth_group {
    struct sl_depth_key { /* has no padding */
        const sl_material *material;
        const sl_mesh *mesh;
        sl_submesh indices;
        uint32_t mirrored;
        sl_shadow_casting casting;
    } key;
    SL_LIST(const sl_render_object *) members;
} sl_depth_group;

typedef SL_LIST(sl_depth_group *) sl_depth_groups;

sl_depth_groups sl_depth_groups_create(sl_frame_context *frame);

/* Draws the opaque `groups`: over what the depth texture holds, if it `is_depth_planned`. */
void sl_plan_depth_texture(sl_frame_context *frame, const sl_depth_groups *groups);
void sl_plan_depth_normals(sl_frame_context *frame, const sl_depth_groups *groups);

/* Adds to `render_pass` the casters that `view` sees. */
void sl_draw_casters(sl_frame_context *frame, const sl_depth_groups *groups,
                     sl_render_pass *render_pass, const sl_view *view,
                     const sl_visible_light *visible_light, sl_engine_keywords pipeline_keywords);
