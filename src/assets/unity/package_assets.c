#include "assets/unity/package_assets.h"

#include "assets/unity/builtin.h"
#include "assets/unity/material.h"
#include "compiler/preprocess/pipeline_library.h"
#include "project/layout.h"

#include <string.h>

#define HDRP_LIT_GUID "6e4ae4064600d784cac1e41a9e6f2e59"
#define URP "Universal Render Pipeline/"

static const struct {
    const char *guid, *name;
} shaders[] = {
    {"933532a4fcc9baf4fa0491de14d08ed7", URP "Lit"},
    {"8d2bb70cbf9db8d4da26e15b26e74248", URP "Simple Lit"},
    {"650dd9526735d5b46b79224bc6e94025", URP "Unlit"},
    {"0ca6dca7396eb48e5849247ffd444914", URP "Baked Lit"},
    {"ee7e4c9a5f6364b688a332c67fc32cca", URP "Complex Lit"},
    {"b7839dad95683814aa64166edc107ae2", URP "Particles/Lit"},
    {"8516d7a69675844a7a0b7095af7c46af", URP "Particles/Simple Lit"},
    {"0406db5a14f94604a8c57ccfbc9f3b46", URP "Particles/Unlit"},
    {"e260cfa7296ee7642b167f1eb5be5023", URP "2D/Sprite-Lit-Default"},
    {"13c02b14c4d048fa9653293d54f6e0e1", URP "2D/Sprite-Unlit-Default"},
};

static const struct {
    const char *guid, *name, *shader;
    float gray; /* of _BaseColor */
    bool is_transparent;
} materials[] = {
    {"31321ba15b8f8eb4c954353edc038b1d", "Lit", URP "Lit", 0.5F},
    {"6a1143ee683302f4aa628c052723efc1", "SimpleLit", URP "Simple Lit", 0.5F},
    {"e823cd5b5d27c0f4b8256e7c12ee3e6d", "ParticlesUnlit", URP "Particles/Unlit", 1, true},
    {"a97c105638bdf8b4a8650670310a4cd3", "Sprite-Lit-Default", URP "2D/Sprite-Lit-Default"},
    {"9dfc825aed78fcd4ba02077103263b40", "Sprite-Unlit-Default", URP "2D/Sprite-Unlit-Default"},
};

/* Looking for the package first spares a fresh clone the search of all its .meta files. */
static bool is_in_project(sl_project *project, sl_str guid, sl_asset_kind kind) {
    bool has_package = false;
    sl_packages packages = sl_project_list_packages(project->arena, project->root);
    for (size_t i = 0; i < packages.count; i++) {
        has_package |= sl_text_mentions_urp(sl_str_from_cstring(packages.items[i].name));
    }
    return has_package &&
           sl_guid_index_find(sl_project_get_guid_index(project), guid, kind, project->path);
}

/* All of HDRP's shaders and graphs have one of these properties. */
static bool is_hdrp_material(const sl_unity_node *fields) {
    SL_EACH_CHILD(entry, sl_node_find(fields, "m_SavedProperties.m_Floats")) {
        sl_str name = sl_saved_property_read(entry).name;
        if (sl_str_is(name, "_StencilRefMV") || sl_str_is(name, "_StencilRefDepth")) {
            return true;
        }
    }
    return false;
}

bool sl_unity_load_package_shader(sl_project *project, const sl_unity_node *fields,
                                  const char *description, sl_shader **result) {
    sl_span span = sl_node_get_span(sl_node_find(fields, "m_Shader"));
    sl_str guid = sl_node_get_text(fields, "m_Shader.guid");
    for (size_t i = 0; i < SL_COUNT(shaders); i++) {
        if (sl_str_is(guid, shaders[i].guid) && !is_in_project(project, guid, SL_KIND_SHADER)) {
            *result = sl_load_shader_by_name(project->loader, shaders[i].name, NULL, span);
            return true;
        }
    }
    bool is_hdrp_shader = sl_str_is(guid, HDRP_LIT_GUID) ||
                          (!sl_str_is(guid, SL_BUILTIN_GUID) && is_hdrp_material(fields));
    if (is_hdrp_shader && !sl_guid_index_find(sl_project_get_guid_index(project), guid,
                                              SL_KIND_SHADER, project->path)) {
        sl_diag_error(
            project->diags, SL_E_UNSUPPORTED, span,
            "%s belongs to HDRP, which is not supported: expected the built-in pipeline or URP",
            description);
        return true;
    }
    return false;
}

static sl_material *create_default_material(sl_project *project, size_t index, sl_span span) {
    sl_arena *arena = project->loader->scene->arena;
    sl_shader *shader =
        sl_load_shader_by_name(project->loader, materials[index].shader, NULL, span);
    if (!shader) {
        return NULL;
    }
    sl_material *material = sl_material_create(arena, shader);
    material->name = materials[index].name;
    sl_value *color = sl_values_find(&material->values, "_BaseColor");
    for (int i = 0; color && i < 3; i++) {
        color->numbers[i] = materials[index].gray;
    }
    if (materials[index].is_transparent) {
        sl_values_find(&material->values, "_Surface")->numbers[0] = 1;
    }
    sl_material_derive_keywords(arena, material);
    return material;
}

sl_material *sl_unity_load_package_material(sl_project *project, const sl_unity_node *node) {
    sl_str guid = sl_node_get_text(node, "guid");
    for (size_t i = 0; i < SL_COUNT(materials); i++) {
        if (!sl_str_is(guid, materials[i].guid)) {
            continue;
        }
        sl_unity_reference key = {.id = (int64_t)i + 1, .path = SL_URP_ROOT};
        sl_import_cache_entry *entry = sl_project_get_cache_entry(project, &key, SL_KIND_MATERIAL);
        if (!entry->is_loaded && !is_in_project(project, guid, SL_KIND_MATERIAL)) {
            entry->material = create_default_material(project, i, sl_node_get_span(node));
            if (entry->material) {
                sl_scene *scene = project->loader->scene;
                SL_PUSH(scene->arena, &scene->materials, entry->material);
            }
        }
        entry->is_loaded = true;
        return entry->material;
    }
    return NULL;
}
