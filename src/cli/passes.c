#include "cli/passes.h"

#include "render/planner.h"

sl_pass_list sl_material_list_passes(sl_arena *arena, const sl_scene *scene,
                                     const sl_material *material, sl_diags *diags) {
    sl_shader *shader = material->shader;
    sl_pass_list passes = {0};
    sl_pass *borrowed = sl_shader_find_shadow_caster(shader, diags);
    for (size_t i = 0; i < shader->passes.count; i++) {
        SL_PUSH(arena, &passes, shader->passes.items[i]);
        borrowed = shader->passes.items[i] == borrowed ? NULL : borrowed;
    }
    if (borrowed) {
        SL_PUSH(arena, &passes, borrowed);
    }
    sl_rendering_path path = scene->camera.rendering_path;
    for (sl_light_mode mode = SL_MODE_DEFERRED; mode <= SL_MODE_PREPASS_FINAL; mode++) {
        if (path != (mode == SL_MODE_DEFERRED ? SL_PATH_DEFERRED : SL_PATH_LEGACY_DEFERRED)) {
            continue;
        }
        sl_variant variant = sl_material_get_variant(arena, scene, material, 0);
        sl_passes deferred = sl_shader_list_deferred_passes(arena, shader, mode, &variant, diags);
        for (size_t i = 0; i < deferred.count; i++) {
            SL_PUSH(arena, &passes, deferred.items[i]);
        }
    }
    return passes;
}

sl_variant sl_get_drawn_variant(sl_arena *arena, const sl_options *options, const sl_scene *scene,
                                const sl_material *material) {
    sl_variant variant = sl_material_get_variant(arena, scene, material, 0);
    variant.instanced &= !options->multipass;
    return variant;
}
