#include "render/debug_views.h"

static bool replaces_shaders(sl_debug_mode mode) {
    return mode >= SL_DEBUG_NORMALS && mode <= SL_DEBUG_OVERDRAW;
}

void sl_debug_view_begin(sl_frame_context *shared) {
    sl_plan_options *options = sl_copy(shared->arena, shared->options, 1, sizeof *options);
    sl_scene *scene = sl_copy(shared->arena, shared->scene, 1, sizeof *scene);
    shared->options = options;
    shared->scene = scene;
    shared->watched_materials = SL_NEW(shared->arena, sl_map);
    options->multipass = true;
    if (options->debug.mode != SL_DEBUG_TRACE) {
        scene->camera.rendering_path = SL_PATH_FORWARD; /* a G-buffer would be lit afterwards */
    }
    if (replaces_shaders(options->debug.mode)) {
        scene->camera.hides_sky = true;
        scene->camera.background = (vec4s){{0, 0, 0, 1}};
        scene->effects.count = 0;
        scene->linear = false;
    }
}

static void replace_shader(sl_frame_context *frame, sl_material_binding *binding) {
    const sl_material *material =
        sl_builtin_get_material(frame->resources, SL_SHADER_DEBUG_VIEWS, frame->diags);
    if (material) {
        sl_pass *pass =
            material->shader->passes.items[frame->options->debug.mode - SL_DEBUG_NORMALS];
        sl_render_state original = binding->state;
        binding->program =
            sl_pass_get_program(pass, &(sl_variant){.target = &frame->scene->target}, frame->diags);
        sl_material_resolve_state(material, &frame->scene->globals, pass, &binding->state,
                                  frame->diags);
        binding->state.cull = original.cull;
    }
}

static bool is_effect(const sl_scene *scene, const sl_material *material) {
    for (size_t i = 0; i < scene->effects.count; i++) {
        if (scene->effects.items[i].material == material) {
            return true;
        }
    }
    return false;
}

/* The watched value is written unblended. Further lights and effects would alter it. */
static void watch_variable(sl_frame_context *frame, const sl_binding_request *request,
                           const sl_variant *variant, sl_material_binding *binding) {
    const sl_pass *first = sl_map_get(frame->watched_materials, SL_KEY_OF(request->material));
    bool adds_light = first && first != request->pass && request->pass->mode == SL_MODE_FORWARD_ADD;
    const sl_instrumented_program *watched =
        adds_light
            ? NULL
            : sl_pass_get_instrumented_program(request->pass, variant, &frame->options->debug);
    if (watched) {
        sl_render_state opaque = sl_render_state_get_default();
        binding->program = watched->program;
        binding->state.color = opaque.color;
        binding->state.alpha = opaque.alpha;
        binding->state.color_mask = opaque.color_mask;
        binding->state.alpha_to_mask = false;
        sl_map_put_copy(frame->arena, frame->watched_materials, SL_KEY_OF(request->material),
                        request->pass);
    } else if (adds_light || is_effect(frame->scene, request->material)) {
        binding->state.color_mask = 0;
    }
}

void sl_debug_view_apply(sl_frame_context *frame, const sl_binding_request *request,
                         const sl_variant *variant, sl_material_binding *binding) {
    const sl_debug_view *view = &frame->options->debug;
    if (!binding->program || request->flags & SL_BIND_PREPARATION || frame->view.is_probe_capture ||
        frame->view.camera->target) {
        return;
    }
    if (view->mode == SL_DEBUG_TRACE) {
        sl_binding_source source = {request->material, request->pass, *variant};
        binding->source = sl_copy(frame->arena, &source, 1, sizeof source);
    } else if (view->mode == SL_DEBUG_WATCH) {
        watch_variable(frame, request, variant, binding);
    } else if (view->mode == SL_DEBUG_NON_FINITE) {
        const sl_instrumented_program *checked =
            sl_pass_get_instrumented_program(request->pass, variant, view);
        binding->program = checked ? checked->program : binding->program;
    } else if (!request->source) {
        replace_shader(frame, binding);
    }
}

void sl_debug_view_finish(const sl_frame_context *shared) {
    const sl_debug_view *view = &shared->options->debug;
    if (view->mode == SL_DEBUG_WATCH && !shared->watched_materials->count &&
        !shared->diags->error_count) {
        sl_diag *diag =
            sl_diag_error(shared->diags, SL_E_NOT_FOUND, SL_FILE_SPAN(view->file),
                          "no drawn fragment code has a numeric variable '%s' at line %d",
                          view->name, view->line);
        sl_diag_help(diag, "'shadelab debug' lists the lines and variables that a pixel executes");
    }
}
