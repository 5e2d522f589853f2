#include "assets/pipeline.h"

#include "assets/importers.h"
#include "base/embedded.h"
#include "compiler/shader/urp_desc.h"
#include "scene/shader_replacement.h"

#include <string.h>

static const char *const converted_shaders[] = {"Standard", "Standard (Specular setup)",
                                                "Legacy Shaders/Diffuse"};

static const struct {
    const char *standard, *lit;
} renamed_properties[] = {
    {"_MainTex", "_BaseMap"},
    {"_Color", "_BaseColor"},
    {"_Glossiness", "_Smoothness"},
};

static bool is_generated_standard_material(const sl_material *material) {
    for (size_t i = 0; i < SL_COUNT(converted_shaders); i++) {
        if (strcmp(material->shader->name, converted_shaders[i]) == 0) {
            return !material->origin.path && sl_path_is_embedded(material->shader->path);
        }
    }
    return false;
}

static float get_number(const sl_material *material, const char *name, float default_value) {
    const sl_value *value = sl_values_find(&material->values, name);
    return value ? value->numbers[0] : default_value;
}

static void set_number(sl_material *material, const char *name, float number) {
    sl_value *value = sl_values_find(&material->values, name);
    if (value) {
        value->numbers[0] = number;
    }
}

static void convert_to_lit(sl_loader *loader, sl_material *material) {
    enum { OPAQUE, CUTOUT, FADE };
    sl_arena *arena = loader->scene->arena;
    sl_shader *lit =
        sl_load_shader_by_name(loader, "Universal Render Pipeline/Lit", NULL, (sl_span){0});
    if (!lit) {
        return;
    }
    sl_material *standard = sl_material_copy(arena, material);
    for (size_t i = 0; i < SL_COUNT(renamed_properties); i++) {
        sl_value *value = sl_values_find(&standard->values, renamed_properties[i].standard);
        if (value) {
            value->name = renamed_properties[i].lit;
        }
    }
    sl_material *result = sl_material_replace_shader(arena, standard, lit);
    float mode = get_number(standard, "_Mode", OPAQUE);
    bool has_smoothness_map = sl_string_list_contains(&standard->keywords, "_METALLICGLOSSMAP");
    set_number(result, "_WorkflowMode", !sl_values_find(&standard->values, "_SpecColor"));
    set_number(result, "_AlphaClip", mode == CUTOUT);
    set_number(result, "_Surface", mode >= FADE);
    set_number(result, "_BlendModePreserveSpecular", mode > FADE);
    set_number(result, "_Smoothness",
               get_number(standard, has_smoothness_map ? "_GlossMapScale" : "_Smoothness", 0));
    result->keywords = (sl_string_list){0};
    sl_material_derive_keywords(arena, result);
    *material = *result;
}

static void reload_shader(sl_loader *loader, sl_material *material) {
    const sl_shader *old = material->shader;
    sl_shader *shader = sl_importer_get(sl_str_from_cstring(old->path))->import_shader
                            ? sl_importer_get(sl_str_from_cstring(old->path))
                                  ->import_shader(loader, old->path, (sl_span){0})
                            : sl_load_shader(loader, old->path, (sl_span){0});
    if (shader) {
        /* Both have the same properties, and the scene keeps the old one alive. */
        material->queue = material->queue == old->queue ? shader->queue : material->queue;
        material->shader = shader;
    }
}

/* Many shaders handle only the keyword of a single cascade, which is URP's default. */
static bool prevents_automatic_cascades(const sl_shader *shader) {
    return !sl_path_is_embedded(shader->path) &&
           sl_shader_has_keyword(shader, "_MAIN_LIGHT_SHADOWS", NULL);
}

void sl_load_apply_pipeline(sl_loader *loader) {
    sl_scene *scene = loader->scene;
    for (size_t i = 0; scene->pipeline == SL_PIPELINE_URP && i < scene->materials.count; i++) {
        sl_material *material = scene->materials.items[i];
        if (is_generated_standard_material(material)) {
            convert_to_lit(loader, material);
        } else if (material->shader->pipeline != &sl_urp_pipeline_desc) {
            reload_shader(loader, material);
        }
        if (!scene->shadows.cascades && prevents_automatic_cascades(material->shader)) {
            scene->shadows.cascades = 1;
        }
    }
}
