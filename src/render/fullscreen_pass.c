#include "render/fullscreen_pass.h"

#include "render/material_passes.h"

void sl_draw_fullscreen(sl_frame_context *frame, sl_render_pass *render_pass,
                        const sl_binding_request *request, const sl_visible_light *light) {
    sl_view view = sl_view_create(glms_mat4_identity(), glms_ortho(0, 1, 0, 1, -1, 100));
    const sl_material_binding *binding = sl_material_bind_pass(frame, request);
    bool is_procedural = binding && !(binding->program->inputs >> SL_VERTEX_POSITION & 1);
    const sl_mesh *mesh = sl_builtin_get_mesh(
        frame->resources, is_procedural ? SL_BUILTIN_MESH_TRIANGLE : SL_BUILTIN_MESH_FULLSCREEN);
    /* A program that makes its own vertices keeps the camera's matrices, as in URP. */
    render_pass->view =
        is_procedural ? frame->view.uniforms : sl_frame_create_view_uniforms(frame, &view);
    sl_draw draw = {
        .binding = binding,
        .mesh = mesh,
        .indices = mesh->submeshes.items[0],
        .first_instance = sl_plan_add_instance(frame->builder, glms_mat4_identity()),
        .instance_count = 1,
        .light = light ? light->uniforms : NULL,
    };
    sl_frame_add_draw(frame, render_pass, draw);
}

static sl_render_target *find_named_target(const sl_frame_context *frame, const char *name) {
    return name ? sl_map_get(&frame->textures.named_targets, sl_str_from_cstring(name)) : NULL;
}

/* An input that no effect wrote is a global image, which replaces the material's _MainTex. */
static const sl_material *bind_global_input(sl_frame_context *frame, const sl_effect *effect) {
    static const sl_property main_texture = {"_MainTex", "", SL_PROPERTY_2D, .default_texture = ""};
    sl_material *material = sl_material_copy(frame->arena, effect->material);
    if (!sl_values_find(&material->values, main_texture.name)) {
        SL_PUSH(frame->arena, &material->values,
                sl_value_create_default(frame->arena, &main_texture));
    }
    const sl_value *global = sl_values_find(&frame->scene->globals, effect->input);
    sl_values_find(&material->values, main_texture.name)->texture =
        global ? global->texture : (sl_texture){0};
    return material;
}

static void draw_effect(sl_frame_context *frame, const sl_effect *effect,
                        const sl_render_target *source, const sl_render_target *destination) {
    const sl_material *material = source ? effect->material : bind_global_input(frame, effect);
    sl_render_pass *render_pass = sl_plan_add_render_pass(
        frame->builder, frame->phase, (sl_render_pass){.attachments.colors = {destination}});
    const sl_material_passes *passes = sl_material_passes_get_or_create(frame, material);
    for (size_t i = 0; i < passes->passes.count; i++) {
        sl_pass *pass = passes->passes.items[i].pass;
        const sl_passes *shader_passes = &material->shader->passes;
        bool is_selected = effect->pass_index == SL_ALL_PASSES
                               ? pass->mode != SL_MODE_FORWARD_ADD
                               : (size_t)effect->pass_index < shader_passes->count &&
                                     pass == shader_passes->items[effect->pass_index];
        if (is_selected && pass->mode != SL_MODE_GRAB) {
            sl_binding_request request = {material, pass, .source = source,
                                          .keywords =
                                              frame->view.keywords | SL_KEYWORD_DIRECTIONAL};
            sl_draw_fullscreen(frame, render_pass, &request, frame->main_light);
        }
    }
}

static sl_render_target *add_scaled_target(sl_frame_context *frame, float scale,
                                           sl_target_format format) {
    return sl_plan_add_target(frame->builder,
                              (sl_render_target_desc){SL_MAX((int)(frame->view.width * scale), 1),
                                                      SL_MAX((int)(frame->view.height * scale), 1),
                                                      1, format});
}

void sl_plan_effects(sl_frame_context *frame) {
    const sl_scene *scene = frame->scene;
    if (frame->view.camera != &scene->camera || !scene->effects.count) {
        return;
    }
    sl_render_target *color = frame->view.color;
    sl_target_format format = color->desc.format;
    if (color->desc.sample_count > 1) {
        color = sl_frame_copy_target(frame, color, format);
    }
    sl_render_target *spare = NULL; /* a full-size target whose content is no longer needed */
    for (size_t i = 0; i < scene->effects.count && sl_frame_check_memory_limits(frame); i++) {
        const sl_effect *effect = &scene->effects.items[i];
        const sl_render_target *source =
            effect->input ? find_named_target(frame, effect->input) : color;
        bool reuses_spare = spare && !effect->output && effect->scale == 1;
        sl_render_target *destination =
            reuses_spare ? spare : add_scaled_target(frame, effect->scale, format);
        /* An effect that blends or discards starts from what its output had, or else its input. */
        const sl_render_target *previous =
            effect->output ? find_named_target(frame, effect->output) : color;
        previous = previous ? previous : source ? source : color;
        sl_plan_add_copy(
            frame->builder, frame->phase,
            (sl_target_copy){previous, destination,
                             .is_filtered = previous->desc.width != destination->desc.width});
        draw_effect(frame, effect, source, destination);
        if (effect->output) {
            sl_map_put(frame->arena, &frame->textures.named_targets,
                       sl_str_from_cstring(effect->output), destination);
            frame->bindings = (sl_map){0}; /* they refer to the name's previous target */
        } else {
            bool is_full_size =
                color->desc.width == frame->view.width && color->desc.height == frame->view.height;
            spare = is_full_size && color != frame->view.color ? color
                    : reuses_spare                             ? NULL
                                                               : spare;
            color = destination;
        }
    }
    if (color->desc.width != frame->view.width || color->desc.height != frame->view.height) {
        sl_render_target *full_size = add_scaled_target(frame, 1, format);
        sl_plan_add_copy(frame->builder, frame->phase,
                         (sl_target_copy){color, full_size, .is_filtered = true});
        color = full_size;
    }
    frame->view.color = color;
}
