#include "render/material_passes.h"

#include "render/fusion_state.h"

bool sl_pass_is_enabled(const sl_frame_context *frame, const sl_material *material,
                        const sl_pass *pass) {
    const sl_pass_set *hidden = &frame->options->hidden_passes;
    for (size_t i = 0; i < hidden->count; i++) {
        if (hidden->items[i] == pass) {
            return false;
        }
    }
    for (size_t i = 0; i < material->disabled_passes.count; i++) {
        const char *tag = sl_tags_find(&pass->tags, "LightMode");
        if (sl_str_is_nocase(sl_str_from_cstring(tag ? tag : "Always"),
                             material->disabled_passes.items[i])) {
            return false;
        }
    }
    return true;
}

static uint32_t compute_mode_mask(const sl_shader *shader) {
    uint32_t mode_mask = 0;
    for (size_t i = 0; i < shader->passes.count; i++) {
        mode_mask |= 1U << shader->passes.items[i]->mode;
    }
    return mode_mask;
}

static sl_light_usage select_light_usage(uint32_t mode_mask) {
    static const struct {
        sl_light_mode mode;
        sl_light_usage usage;
    } by_precedence[] = {
        {SL_MODE_FORWARD_ADD, SL_USES_PIXEL_LIGHTS},
        {SL_MODE_FORWARD_BASE, SL_USES_VERTEX_LIGHTS},
        {SL_MODE_VERTEX, SL_USES_VIEW_LIGHTS},
    };
    for (size_t i = 0; i < SL_COUNT(by_precedence); i++) {
        if (mode_mask >> by_precedence[i].mode & 1) {
            return by_precedence[i].usage;
        }
    }
    return SL_USES_MAIN_LIGHT;
}

static bool is_camera_pass(const sl_pass *pass, sl_light_usage usage) {
    return pass->mode == SL_MODE_VERTEX
               ? usage == SL_USES_VIEW_LIGHTS
               : pass->mode != SL_MODE_SHADOW_CASTER && pass->mode != SL_MODE_PIPELINE &&
                     pass->mode != SL_MODE_OTHER;
}

static void add_passes(sl_frame_context *frame, sl_material_passes *result) {
    const sl_material *material = result->material;
    sl_render_state previous_state;
    bool follows_base = false;
    for (size_t i = 0; i < material->shader->passes.count; i++) {
        sl_pass *pass = material->shader->passes.items[i];
        if (!is_camera_pass(pass, result->requirements.usage) ||
            !sl_pass_is_enabled(frame, material, pass)) {
            continue;
        }
        sl_material_pass entry = {.pass = pass};
        sl_render_state state = sl_render_state_get_default();
        if (pass->mode == SL_MODE_GRAB) {
            result->has_grab_pass = true;
        } else {
            entry.offered_keywords = sl_pass_get_engine_keywords(pass);
            sl_material_resolve_state(material, &frame->scene->globals, pass, &state, frame->diags);
        }
        entry.writes_depth = state.depth_write;
        if (pass->mode == SL_MODE_FORWARD_ADD) {
            entry.light_fusion_failure = sl_fusion_check_add_state(&state);
            entry.base_fusion_failure = follows_base
                                            ? sl_fusion_check_render_state(&previous_state, &state)
                                            : "it does not directly follow a ForwardBase pass";
            result->requirements.is_order_independent &=
                !entry.light_fusion_failure || !entry.base_fusion_failure;
            result->is_order_independent &= !entry.base_fusion_failure;
        } else {
            result->is_order_independent &=
                !result->has_grab_pass && sl_state_is_order_independent(&state);
        }
        result->requirements.only_directional |= pass->only_directional;
        follows_base = pass->mode == SL_MODE_FORWARD_BASE;
        previous_state = state;
        SL_PUSH(frame->arena, &result->passes, entry);
    }
}

static void warn_if_never_drawn(sl_frame_context *frame, const sl_shader *shader) {
    const uint32_t invisible =
        1U << SL_MODE_SHADOW_CASTER | 1U << SL_MODE_OTHER | 1U << SL_MODE_GRAB;
    uint32_t mode_mask = compute_mode_mask(shader);
    if ((mode_mask >> SL_MODE_OTHER & 1) && !(mode_mask & ~invisible)) {
        sl_diag_warning(
            frame->diags, SL_E_SKIPPED, shader->passes.items[0]->span,
            "'%s' draws nothing, since none of its passes has a LightMode of the forward path",
            shader->name);
    }
}

sl_material_passes *sl_material_passes_get_or_create(sl_frame_context *frame,
                                                     const sl_material *material) {
    sl_material_passes *result = sl_map_get(&frame->material_passes, SL_KEY_OF(material));
    if (!result) {
        result = SL_NEW(frame->arena, sl_material_passes);
        *result = (sl_material_passes){
            .material = material,
            .index = frame->material_passes.count,
            .requirements = {select_light_usage(compute_mode_mask(material->shader)),
                             .is_order_independent = true},
            .is_order_independent = true,

        };
        add_passes(frame, result);
        warn_if_never_drawn(frame, material->shader);
        sl_map_put(frame->arena, &frame->material_passes, SL_KEY_OF(result->material), result);
    }
    return result;
}
