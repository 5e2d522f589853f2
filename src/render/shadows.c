#include "render/shadows.h"

#include "render/cascades.h"
#include "render/fullscreen_pass.h"
#include "render/light_uniforms.h"
#include "render/texture_binding.h"

/* The soft filter spans this many times more of a sloping surface. */
static const float soft_bias_scale = 3.65F;

typedef struct caster_view {
    sl_render_pass render_pass;
    sl_view view;
    vec4s bias; /* unity_LightShadowBias */
} caster_view;

/* Returns whether no caster samples a texture, as one with a cut-out or dithered shadow does. */
static bool draw_shadow_map(sl_frame_context *frame, const sl_depth_groups *groups,
                            const sl_visible_light *visible_light, caster_view from) {
    sl_uniform_block *uniforms = sl_frame_create_view_uniforms(frame, &from.view);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_SHADOW_BIAS) = from.bias;
    if (sl_frame_is_direct3d(frame)) {
        /* Clip-space depth has half the range, in the opposite direction. */
        sl_uniform_block_get_mutable_rows(uniforms, SL_U_SHADOW_BIAS)->x *= -0.5F;
    }
    from.render_pass.view = uniforms;
    from.render_pass.slope_bias = 1;
    sl_render_pass *render_pass =
        sl_plan_add_render_pass(frame->builder, SL_PHASE_PREPARATION, from.render_pass);
    sl_draw_casters(frame, groups, render_pass, &from.view, visible_light, 0);
    bool is_solid = true;
    for (size_t i = 0; i < render_pass->draws.count; i++) {
        is_solid &= render_pass->draws.items[i].binding->program->samplers.count == 0;
    }
    return is_solid;
}

static void plan_spot_shadow(sl_frame_context *frame, const sl_depth_groups *groups,
                             const sl_visible_light *visible_light) {
    draw_shadow_map(
        frame, groups, visible_light,
        (caster_view){{.attachments.depth = visible_light->shadow, .clear_mask = SL_CLEAR_DEPTH},
                      sl_light_create_spot_view(visible_light,
                                                sl_shadow_get_near_plane(visible_light->light)),
                      {{2 * visible_light->light->shadow_bias}}});
    sl_plan_hash_target_content(frame->builder, visible_light->shadow);
}

static void plan_point_shadow(sl_frame_context *frame, const sl_depth_groups *groups,
                              const sl_visible_light *visible_light) {
    for (int face = 0; face < 6; face++) {
        sl_view view = sl_view_create_for_cube_face(
            visible_light->position, face, sl_shadow_get_near_plane(visible_light->light),
            sl_shadow_get_point_far_plane(visible_light->light));
        draw_shadow_map(frame, groups, visible_light,
                        (caster_view){{{.depth = visible_light->shadow, .cube_face = face},
                                       .clear_mask = SL_CLEAR_DEPTH,
                                       .mirrored = true},
                                      view});
    }
    sl_plan_hash_target_content(frame->builder, visible_light->shadow);
}

mat4s sl_shadow_compute_world_to_atlas(const sl_frame_context *frame, const sl_view *view,
                                       sl_pixel_rect viewport, sl_render_target_desc atlas) {
    mat4s to_viewport =
        glms_scale(glms_translate_make((vec3s){{(float)viewport.left / atlas.width,
                                                (float)viewport.bottom / atlas.height, 0}}),
                   (vec3s){{(float)(viewport.right - viewport.left) / atlas.width,
                            (float)(viewport.top - viewport.bottom) / atlas.height, 1}});
    return glms_mat4_mul(
        to_viewport, glms_mat4_mul(sl_frame_compute_clip_to_texture(frame), view->view_projection));
}

static void plan_directional_shadow(sl_frame_context *frame, const sl_depth_groups *groups,
                                    const sl_visible_light *visible_light) {
    const sl_light *light = visible_light->light;
    bool soft = light->shadows == SL_SHADOWS_SOFT;
    sl_cascades cascades = sl_cascades_fit(frame, visible_light);
    sl_render_target *atlas = sl_plan_add_target(frame->builder, cascades.atlas);
    bool is_solid = true;
    for (int i = 0; i < cascades.count; i++) {
        const sl_cascade *cascade = &cascades.items[i];
        float normal_bias =
            light->shadow_normal_bias * cascade->texel_size * (soft ? soft_bias_scale : 1);
        is_solid &= draw_shadow_map(
            frame, groups, visible_light,
            (caster_view){{.attachments.depth = atlas,
                           .viewport = cascade->viewport,
                           .clear_mask = i == 0 ? SL_CLEAR_DEPTH : 0},
                          cascade->view,
                          {{2 * light->shadow_bias / cascade->depth_range, 1, normal_bias, 0}}});
        sl_uniform_block_set_matrix(visible_light->uniforms, SL_U_WORLD_TO_SHADOW, i,
                                    sl_shadow_compute_world_to_atlas(
                                        frame, &cascade->view, cascade->viewport, cascades.atlas));
        sl_uniform_block_get_mutable_rows(visible_light->uniforms, SL_U_SHADOW_SPLIT_SPHERES)[i] =
            cascade->sphere;
        sl_uniform_block_get_mutable_rows(visible_light->uniforms, SL_U_SHADOW_SPLIT_RADII)
            ->raw[i] = glm_pow2(cascade->sphere.w);
    }
    sl_plan_hash_target_content(frame->builder, atlas);
    sl_uniform_block_set(visible_light->uniforms, SL_U_HAS_SOLID_CASTERS, is_solid, 0, 0, 0);

    const sl_material *material =
        sl_builtin_get_material(frame->resources, SL_SHADER_SHADOW_MASK, frame->diags);
    if (material) {
        /* The pass samples the depth texture, so it tests against a copy. */
        sl_phase phase = frame->textures.is_depth_planned ? frame->phase : SL_PHASE_PREPARATION;
        sl_render_target *depth = sl_plan_add_target(frame->builder, frame->textures.depth->desc);
        sl_plan_add_copy(frame->builder, phase, (sl_target_copy){frame->textures.depth, depth});
        sl_render_pass *render_pass =
            sl_plan_add_render_pass(frame->builder, phase,
                                    (sl_render_pass){{{visible_light->shadow}, depth},
                                                     .clear_mask = SL_CLEAR_COLOR,
                                                     .clear_color = GLMS_VEC4_ONE});
        sl_binding_request request = {material, material->shader->passes.items[0], .source = atlas,
                                      .keywords = soft ? SL_KEYWORD_SHADOWS_SOFT : 0};
        sl_draw_fullscreen(frame, render_pass, &request, visible_light);
    }
}

static void plan_shadow(sl_frame_context *frame, const sl_depth_groups *groups,
                        const sl_visible_light *visible_light) {
    switch (visible_light->light->type) {
    case SL_LIGHT_DIRECTIONAL: plan_directional_shadow(frame, groups, visible_light); break;
    case SL_LIGHT_POINT: plan_point_shadow(frame, groups, visible_light); break;
    case SL_LIGHT_SPOT: plan_spot_shadow(frame, groups, visible_light); break;
    }
}

void sl_plan_requested_textures(sl_frame_context *frame) {
    sl_view_textures *textures = &frame->textures;
    bool needs_shadows = false;
    for (size_t i = 0; i < frame->lights.count; i++) {
        const sl_visible_light *visible_light = &frame->lights.items[i];
        needs_shadows |= visible_light->shadow && !visible_light->is_shadow_planned;
        if (visible_light->shadow && visible_light->light->type == SL_LIGHT_DIRECTIONAL) {
            sl_frame_request_depth_texture(frame);
        }
    }
    bool needs_depth = textures->depth && !textures->is_depth_planned;
    bool needs_normals = textures->depth_normals && !textures->is_depth_normals_planned;
    if (!needs_shadows && !needs_depth && !needs_normals) {
        return;
    }
    sl_depth_groups groups = sl_depth_groups_create(frame);
    if (needs_depth) {
        sl_plan_depth_texture(frame, &groups);
    }
    if (needs_normals) {
        sl_plan_depth_normals(frame, &groups);
        textures->is_depth_normals_planned = true;
    }
    for (size_t i = 0; i < frame->lights.count && sl_frame_check_memory_limits(frame); i++) {
        sl_visible_light *visible_light = &frame->lights.items[i];
        if (visible_light->shadow && !visible_light->is_shadow_planned) {
            plan_shadow(frame, &groups, visible_light);
            visible_light->is_shadow_planned = true;
        }
    }
}
