/* light_pass.c: the draws that read the deferred buffers: lights, reflections and the decoding.
 * Each is a quad across the view frustum, limited by the scissor, depth and stencil tests. */
#include "render/pipelines/deferred/deferred.h"
#include "render/shadows.h"

#include <stdlib.h>

/* The passes of Unity's internal shaders, which a project's replacements have too. */
enum { LIGHT_PASS, DECODE_PASS };
enum { PROBE_PASS, ADD_REFLECTIONS_PASS, ADD_SKY_PASS /* only in the built-in shader */ };

static const sl_blend replace_blend = {.source = SL_BLEND_ONE, .destination = SL_BLEND_ZERO};

typedef struct quad_desc {
    const sl_material *material;
    size_t pass_index;
    sl_binding_request request; /* without its material and pass */
    sl_blend blend;
    float max_depth; /* pixels beyond this view depth are skipped; 0 means none is */
    uint32_t excluded_stencil_bits;
    sl_pixel_rect scissor;
    const sl_uniform_block *light, *batch;
} quad_desc;

static sl_blend get_accumulation_blend(const sl_frame_context *frame) {
    return frame->view.hdr ? (sl_blend){.source = SL_BLEND_ONE, .destination = SL_BLEND_ONE}
                           : (sl_blend){.source = SL_BLEND_DST_COLOR, .destination = SL_BLEND_ZERO};
}

/* Maps the unit square onto the frustum's cross-section at `depth`, with a margin for rounding. */
static mat4s compute_quad_matrix(const sl_view_data *view, float depth) {
    float size = 2.2F * depth;
    vec3s scale = {{size / view->frustum.projection.m00, size / view->frustum.projection.m11, 1}};
    return glms_scale(
        glms_translate(view->camera_to_world, (vec3s){{-scale.x / 2, -scale.y / 2, depth}}), scale);
}

static void draw_quad(sl_frame_context *frame, sl_render_pass *render_pass, quad_desc desc) {
    if (!desc.material) {
        return;
    }
    const sl_shader *shader = desc.material->shader;
    if (desc.pass_index >= shader->passes.count) {
        sl_diag_error(frame->diags, SL_E_NOT_FOUND, SL_FILE_SPAN(shader->path),
                      "the deferred shader '%s' has %zu passes, expected at least %zu",
                      shader->name, shader->passes.count, desc.pass_index + 1);
        return;
    }
    desc.request.material = desc.material;
    desc.request.pass = shader->passes.items[desc.pass_index];
    desc.request.keywords |= frame->view.keywords;
    const sl_material_binding *bound = sl_material_bind_pass(frame, &desc.request);
    if (!bound) {
        return;
    }
    const sl_camera *camera = frame->view.camera;
    bool tests_depth =
        desc.max_depth > 2 * camera->near_plane && desc.max_depth < camera->far_plane / 2;
    sl_material_binding *binding = sl_copy(frame->arena, bound, 1, sizeof *bound);
    sl_render_state *state = &binding->state;
    *state = sl_render_state_get_default();
    state->cull = SL_CULL_OFF;
    state->depth_write = false;
    state->depth_test = tests_depth ? SL_COMPARE_GEQUAL : SL_COMPARE_ALWAYS;
    state->color = state->alpha = desc.blend;
    state->stencil_ref = SL_STENCIL_GEOMETRY;
    state->stencil_read_mask = (uint8_t)(SL_STENCIL_GEOMETRY | desc.excluded_stencil_bits);
    state->stencil_write_mask = 0;
    state->stencil_front.compare = state->stencil_back.compare = SL_COMPARE_EQUAL;

    float depth =
        tests_depth ? desc.max_depth : sqrtf(camera->near_plane) * sqrtf(camera->far_plane);
    const sl_mesh *mesh = sl_builtin_get_mesh(frame->resources, SL_BUILTIN_MESH_FULLSCREEN);
    sl_draw draw = {binding,
                    mesh,
                    mesh->submeshes.items[0],
                    sl_plan_add_instance(frame->builder, compute_quad_matrix(&frame->view, depth)),
                    .instance_count = 1,
                    .light = desc.light,
                    .batch = desc.batch,
                    .scissor = desc.scissor};
    sl_frame_add_draw(frame, render_pass, draw);
}

/* Passes are added after their draws, which may request textures that must be drawn earlier. */
static sl_render_pass create_render_pass(const sl_frame_context *frame,
                                         const sl_render_target *target) {
    return (sl_render_pass){{{target}, frame->view.depth}, .view = frame->view.uniforms};
}

static const sl_material *get_light_material(const sl_deferred_view *view) {
    sl_frame_context *frame = view->frame;
    const sl_material *replacement =
        view->is_legacy ? frame->scene->legacy_deferred_lighting : frame->scene->deferred_shading;
    return replacement ? replacement
                       : sl_builtin_get_material(frame->resources,
                                                 view->is_legacy ? SL_SHADER_PREPASS_LIGHTING
                                                                 : SL_SHADER_DEFERRED_SHADING,
                                                 frame->diags);
}

static const sl_uniform_block *create_light_uniforms(sl_frame_context *frame,
                                                     const sl_visible_light *visible_light) {
    const sl_light *light = visible_light->light;
    sl_uniform_block *uniforms = sl_uniform_block_copy(frame->arena, visible_light->uniforms);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_DEFERRED_LIGHT_COLOR) = visible_light->color;
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_DEFERRED_LIGHT_DIRECTION) =
        glms_vec4(visible_light->forward, 0);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_DEFERRED_LIGHT_POSITION) =
        glms_vec4(visible_light->position, 1 / glm_pow2(light->range));
    if (light->type == SL_LIGHT_SPOT) {
        /* Here xy / w is the cookie's UV, and w is negative in front of the light. */
        vec4s *rows = sl_uniform_block_get_mutable_rows(uniforms, SL_U_WORLD_TO_LIGHT);
        rows[3] = glms_vec4_negate(rows[3]);
        rows[0] = glms_vec4_sub(glms_vec4_scale(rows[3], 0.5F), rows[0]);
        rows[1] = glms_vec4_sub(glms_vec4_scale(rows[3], 0.5F), rows[1]);
    }
    return uniforms;
}

static void draw_light(sl_deferred_view *view, sl_render_pass *render_pass,
                       sl_visible_light *visible_light) {
    sl_frame_context *frame = view->frame;
    const sl_light *light = visible_light->light;
    if (!(light->layers & view->used_layers)) {
        return;
    }
    quad_desc desc = {
        .material = get_light_material(view),
        .pass_index = LIGHT_PASS,
        .request = {.cookie = light->cookie.image ? &light->cookie : NULL,
                    .shadowed = visible_light->shadow_keywords ? visible_light : NULL,
                    .keywords = visible_light->keyword | visible_light->shadow_keywords},
        .blend = get_accumulation_blend(frame),
        .light = create_light_uniforms(frame, visible_light),
    };
    if (view->has_shadow_mask && light->baking == SL_BAKING_MIXED && light->mask_channel >= 0) {
        bool is_distance = frame->scene->baked.mixed_mode == SL_MIXED_DISTANCE_SHADOWMASK;
        desc.request.keywords |=
            SL_KEYWORD_SHADOWS_SHADOWMASK | (is_distance ? 0 : SL_KEYWORD_LIGHTMAP_SHADOW_MIXING);
    }
    if (light->type != SL_LIGHT_DIRECTIONAL) {
        desc.scissor = visible_light->rectangle;
        desc.max_depth =
            light->range - glms_mat4_mulv3(frame->view.frustum.view, visible_light->position, 1).z;
    }
    for (int bit = 0; bit < SL_STENCIL_LAYER_COUNT; bit++) {
        desc.excluded_stencil_bits |= view->excluded_layers[bit] & ~light->layers ? 1U << bit : 0;
    }
    draw_quad(frame, render_pass, desc);
}

void sl_deferred_plan_lights(sl_deferred_view *view) {
    sl_frame_context *frame = view->frame;
    sl_render_pass render_pass = create_render_pass(frame, view->light_buffer);
    for (size_t i = 0; i < frame->lights.count && sl_frame_check_memory_limits(frame); i++) {
        draw_light(view, &render_pass, &frame->lights.items[i]);
    }
    sl_plan_requested_textures(frame);
    sl_plan_add_render_pass(frame->builder, frame->phase, render_pass);
}

void sl_deferred_plan_decode(sl_deferred_view *view) {
    sl_frame_context *frame = view->frame;
    sl_render_pass render_pass = create_render_pass(frame, frame->view.color);
    draw_quad(frame, &render_pass,
              (quad_desc){get_light_material(view), DECODE_PASS, .blend = replace_blend});
    sl_plan_add_render_pass(frame->builder, frame->phase, render_pass);
}

static int compare_probe_priorities(const void *left, const void *right) {
    const sl_reflection_probe *a = *(const sl_reflection_probe *const *)left;
    const sl_reflection_probe *b = *(const sl_reflection_probe *const *)right;
    int order = sl_reflection_probe_has_higher_priority(a, b) -
                sl_reflection_probe_has_higher_priority(b, a);
    return order ? order : (a < b) - (a > b);
}

static sl_bounds compute_influence_bounds(const sl_reflection_probe *probe) {
    return (sl_bounds){glms_vec3_subs(probe->box.min, probe->blend_distance),
                       glms_vec3_adds(probe->box.max, probe->blend_distance)};
}

typedef SL_LIST(const sl_reflection_probe *) probe_list;

/* By rising priority, after NULL for the sky. */
static probe_list list_visible_probes(const sl_frame_context *frame) {
    probe_list probes = {0};
    SL_PUSH(frame->arena, &probes, NULL);
    for (size_t i = 0; i < frame->scene->probes.count && !frame->view.is_probe_capture; i++) {
        const sl_reflection_probe *probe = &frame->scene->probes.items[i];
        if (sl_frustum_intersects_bounds(&frame->view.frustum, compute_influence_bounds(probe))) {
            SL_PUSH(frame->arena, &probes, probe);
        }
    }
    qsort(probes.items + 1, probes.count - 1, sizeof(const sl_reflection_probe *),
          compare_probe_priorities);
    return probes;
}

static void plan_reflection_buffer(sl_frame_context *frame, const sl_material *material,
                                   const probe_list *probes) {
    sl_render_target *buffer = sl_frame_add_screen_target(
        frame, frame->view.hdr ? SL_TARGET_HALF : sl_frame_get_ldr_format(frame));
    sl_render_pass render_pass = create_render_pass(frame, buffer);
    render_pass.clear_mask = SL_CLEAR_COLOR;
    for (size_t i = 0; i < probes->count; i++) {
        const sl_reflection_probe *probe = probes->items[i];
        sl_uniform_block *uniforms = sl_uniform_block_copy(frame->arena, frame->ambient);
        sl_reflection_probe_set_uniforms(uniforms, 0, probe);
        sl_uniform_block_set(uniforms, SL_U_SECOND_PROBE_POSITION, 0, 0, 0,
                             probe ? fmaxf(probe->blend_distance, 1e-4F) : 1);
        draw_quad(
            frame, &render_pass,
            (quad_desc){material,
                        PROBE_PASS,
                        {.probe = probe},
                        {.source = SL_BLEND_SRC_ALPHA, .destination = SL_BLEND_ONE_MINUS_SRC_ALPHA},
                        .batch = uniforms});
    }
    sl_plan_add_render_pass(frame->builder, frame->phase, render_pass);
    sl_map_put(frame->arena, &frame->textures.named_targets,
               sl_str_from_cstring("_CameraReflectionsTexture"), buffer);
}

void sl_deferred_plan_reflections(sl_deferred_view *view) {
    sl_frame_context *frame = view->frame;
    const sl_scene *scene = frame->scene;
    probe_list probes = list_visible_probes(frame);
    if (probes.count == 1 && !scene->skybox && !scene->reflection.image) {
        return;
    }
    const sl_material *material =
        scene->deferred_reflections
            ? scene->deferred_reflections
            : sl_builtin_get_material(frame->resources, SL_SHADER_DEFERRED_REFLECTIONS,
                                      frame->diags);
    /* The sky alone needs no buffer of its own, unless an effect might read that. */
    bool needs_buffer = probes.count > 1 || scene->deferred_reflections || scene->effects.count;
    if (needs_buffer) {
        plan_reflection_buffer(frame, material, &probes);
    }
    sl_render_pass render_pass = create_render_pass(frame, view->light_buffer);
    draw_quad(frame, &render_pass,
              (quad_desc){material, needs_buffer ? ADD_REFLECTIONS_PASS : ADD_SKY_PASS,
                          .blend = get_accumulation_blend(frame)});
    sl_plan_add_render_pass(frame->builder, frame->phase, render_pass);
}
