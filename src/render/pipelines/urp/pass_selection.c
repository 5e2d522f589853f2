/* pass_selection.c: which passes of a material URP draws, and in what order. */
#include "render/fusion_state.h"
#include "render/pipelines/urp/urp.h"

#define DEFAULT_LIGHT_MODE "SRPDefaultUnlit"

/* The first pass of each tag is drawn, in this order. */
static const char *const forward_light_modes[] = {
    DEFAULT_LIGHT_MODE, "UniversalForward", "UniversalForwardOnly", "LightweightForward", NULL};
static const char *const light_modes_2d[] = {DEFAULT_LIGHT_MODE, "Universal2D", NULL};

/* Unity draws these with its error material. */
static const char *const legacy_light_modes[] = {
    "Always", "ForwardBase", "PrepassBase", "Vertex", "VertexLM", "VertexLMRGBM", NULL};

sl_pass *sl_urp_find_pass(const sl_frame_context *frame, const sl_material *material,
                          const char *light_mode) {
    for (size_t i = 0; i < material->shader->passes.count; i++) {
        sl_pass *pass = material->shader->passes.items[i];
        const char *tag = sl_tags_find(&pass->tags, "LightMode");
        if (pass->mode != SL_MODE_GRAB &&
            sl_str_is_nocase(sl_str_from_cstring(tag && *tag ? tag : DEFAULT_LIGHT_MODE),
                             light_mode)) {
            return sl_pass_is_enabled(frame, material, pass) ? pass : NULL;
        }
    }
    return NULL;
}

static void add_pass(sl_frame_context *frame, sl_material_passes *result, sl_pass *pass) {
    sl_render_state state = sl_render_state_get_default();
    sl_material_resolve_state(result->material, &frame->scene->globals, pass, &state, frame->diags);
    result->is_order_independent &= sl_state_is_order_independent(&state);
    SL_PUSH(frame->arena, &result->passes,
            (sl_material_pass){pass, sl_pass_get_engine_keywords(pass),
                               .writes_depth = state.depth_write});
}

static void add_error_pass(sl_frame_context *frame, sl_material_passes *result) {
    const sl_material *material = result->material;
    for (const char *const *tag = legacy_light_modes; *tag; tag++) {
        const sl_pass *pass = sl_urp_find_pass(frame, material, *tag);
        const sl_material *error =
            pass ? sl_builtin_get_material(frame->resources, SL_SHADER_ERROR, frame->diags) : NULL;
        if (error) {
            sl_diag_warning(frame->diags, SL_E_UNSUPPORTED,
                            material->origin.path ? SL_FILE_SPAN(material->origin.path)
                                                  : pass->span,
                            "the shader '%s' has a %s pass of the built-in pipeline; as in Unity, "
                            "URP draws the error material instead",
                            material->shader->name, *tag);
            add_pass(frame, result, error->shader->passes.items[0]);
            return;
        }
    }
}

sl_material_passes *sl_urp_select_passes(sl_frame_context *frame, const sl_material *material) {
    sl_material_passes *result = sl_map_get(&frame->material_passes, SL_KEY_OF(material));
    if (result) {
        return result;
    }
    result = SL_NEW(frame->arena, sl_material_passes);
    *result = (sl_material_passes){.material = material,
                                   .index = frame->material_passes.count,
                                   .requirements.usage = SL_USES_MAIN_LIGHT,
                                   .is_order_independent = true};
    const sl_urp_view *view = frame->pipeline_state;
    bool is_2d = view->camera->renderer.is_2d;
    for (const char *const *tag = is_2d ? light_modes_2d : forward_light_modes; *tag; tag++) {
        sl_pass *pass = sl_urp_find_pass(frame, material, *tag);
        if (pass) {
            add_pass(frame, result, pass);
        }
    }
    add_error_pass(frame, result);
    sl_map_put(frame->arena, &frame->material_passes, SL_KEY_OF(result->material), result);
    return result;
}
