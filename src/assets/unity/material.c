#include "assets/unity/material.h"

#include "assets/unity/builtin.h"
#include "assets/unity/model_prefab.h"
#include "assets/unity/package_assets.h"
#include "assets/unity/texture.h"
#include "assets/unity/unity.h"

#include <string.h>

enum {
    MAX_VARIANT_DEPTH = 32, /* of materials that inherit from a parent */
    MAX_KEYWORDS = 1024,    /* Unity's shaders may have 384 */
    MAX_QUEUE = 5000,
};

sl_saved_property sl_saved_property_read(const sl_unity_node *entry) {
    const sl_unity_node *first = sl_node_find(entry, "first");
    if (first && sl_node_find(entry, "second")) {
        return (sl_saved_property){sl_node_get_text(sl_node_find_either(first, "name", ""), ""),
                                   sl_node_find(entry, "second")};
    }
    const sl_unity_node *only = sl_node_get_first(entry);
    return (sl_saved_property){only ? only->key : sl_str_from_cstring(""), only};
}

void sl_saved_keywords_read(sl_arena *arena, const sl_unity_node *saved, sl_string_list *keywords) {
    SL_EACH_CHILD(item, saved) {
        sl_saved_keywords_read(arena, item, keywords);
    }
    char *rest = sl_str_copy(arena, sl_node_get_text(saved, ""));
    for (const char *word = strsep(&rest, " "); word; word = strsep(&rest, " ")) {
        if (keywords->count == MAX_KEYWORDS) {
            sl_diag_error(saved->file->diags, SL_E_LIMIT, SL_FILE_SPAN(saved->file->path),
                          "the material has more keywords than the limit of %d", MAX_KEYWORDS);
            return;
        }
        if (*word && !sl_string_list_contains(keywords, word)) {
            SL_PUSH(arena, keywords, word);
        }
    }
}

static bool is_vector(const sl_property *property) {
    return property->type == SL_PROPERTY_COLOR || property->type == SL_PROPERTY_VECTOR;
}

typedef enum saved_kind {
    SAVED_TEXTURES,
    SAVED_VECTORS,
    SAVED_FLOATS,
    SAVED_INTEGERS,
    SAVED_KIND_COUNT
} saved_kind;

static const struct {
    const char *path;
    saved_kind kind;
} saved_lists[] = {
    {"m_SavedProperties.m_TexEnvs", SAVED_TEXTURES},
    {"m_SavedProperties.m_Colors", SAVED_VECTORS},
    {"m_SavedProperties.m_Floats", SAVED_FLOATS},
    {"m_SavedProperties.m_Ints", SAVED_INTEGERS},
};

/* A material's fields, followed by those of the materials that it is a variant of. */
typedef struct variant_chain {
    const sl_unity_node *fields[MAX_VARIANT_DEPTH];
    size_t count;
} variant_chain;

/* Materials keep the properties of earlier shaders, so a name may be in several lists. A property
 * that an ancestor locks cannot be overridden. */
static void index_saved(sl_arena *arena, const variant_chain *line, sl_map by_kind[]) {
    sl_string_list locked = {0};
    for (size_t generation = line->count; generation-- > 0;) {
        const sl_unity_node *fields = line->fields[generation];
        for (size_t i = 0; i < SL_COUNT(saved_lists); i++) {
            SL_EACH_CHILD(entry, sl_node_find(fields, saved_lists[i].path)) {
                sl_saved_property saved = sl_saved_property_read(entry);
                if (!locked.count ||
                    !sl_string_list_contains(&locked, sl_str_copy(arena, saved.name))) {
                    sl_map_put(arena, &by_kind[saved_lists[i].kind], saved.name,
                               (void *)saved.value);
                }
            }
        }
        sl_saved_keywords_read(arena, sl_node_find(fields, "m_LockedProperties"), &locked);
    }
}

static void read_texture_slot(sl_project *project, const sl_unity_node *saved, const char *owner,
                              sl_value *value) {
    static const char *const parts[] = {"m_Scale.x", "m_Scale.y", "m_Offset.x", "m_Offset.y"};
    for (size_t i = 0; i < SL_COUNT(parts); i++) {
        value->numbers[i] = sl_node_get_float(saved, parts[i], value->numbers[i]);
    }
    const char *description =
        sl_format(project->arena, "the texture %s of '%s'", value->name, owner);
    sl_unity_reference texture =
        sl_project_resolve(project, sl_node_find(saved, "m_Texture"), SL_KIND_TEXTURE, description);
    sl_str guid = sl_node_get_text(sl_node_find(saved, "m_Texture"), "guid");
    if (!texture.id && guid.length && sl_node_get_integer(saved, "m_Texture.fileID", 0)) {
        value->missing_texture = sl_str_copy(project->loader->scene->arena, guid);
    }
    sl_unity_load_texture_deferred(project, &texture, value);
}

static void read_values(sl_project *project, const variant_chain *line, sl_material *material) {
    sl_map saved[SAVED_KIND_COUNT] = {0};
    index_saved(project->arena, line, saved);
    for (size_t i = 0; i < material->values.count; i++) {
        sl_value *value = &material->values.items[i];
        sl_str name = sl_str_from_cstring(value->name);
        if (value->kind == SL_VALUE_TEXTURE) {
            read_texture_slot(project, sl_map_get(&saved[SAVED_TEXTURES], name), material->name,
                              value);
        } else if (is_vector(value->property)) {
            vec4s vector;
            memcpy(vector.raw, value->numbers, sizeof vector);
            vector = sl_node_get_vec4(sl_map_get(&saved[SAVED_VECTORS], name), "", vector);
            memcpy(value->numbers, vector.raw, sizeof vector);
        } else {
            saved_kind kind = value->property->is_integer ? SAVED_INTEGERS : SAVED_FLOATS;
            value->numbers[0] =
                sl_node_get_float(sl_map_get(&saved[kind], name), "", value->numbers[0]);
        }
    }
}

sl_shader *sl_unity_read_shader(sl_project *project, const sl_unity_node *fields,
                                const char *owner) {
    const sl_unity_node *node = sl_node_find(fields, "m_Shader");
    if (!sl_node_get_integer(node, "fileID", 0)) {
        sl_diag_error(project->diags, SL_E_NOT_FOUND, sl_node_get_span(node ? node : fields),
                      "the material '%s' has no shader", owner);
        return NULL;
    }
    const char *description = sl_format(project->arena, "the shader of '%s'", owner);
    sl_shader *package_shader = NULL;
    if (sl_unity_load_package_shader(project, fields, description, &package_shader)) {
        return package_shader;
    }
    sl_unity_reference shader = sl_project_resolve(project, node, SL_KIND_SHADER, description);
    if (!shader.id) {
        return NULL;
    }
    if (!shader.path) {
        return sl_unity_load_builtin_shader(project, &shader);
    }
    const sl_importer *importer = sl_importer_get(sl_str_from_cstring(shader.path));
    if (!importer->import_shader) {
        sl_diag_error(project->diags, SL_E_UNSUPPORTED, shader.at,
                      "%s is '%s', whose file type is not a supported shader format",
                      shader.description, shader.path);
        return NULL;
    }
    return importer->import_shader(project->loader, shader.path, shader.at);
}

static sl_unity_object *load_material_object(sl_project *project,
                                             const sl_unity_reference *reference) {
    sl_unity_object *asset = sl_project_load_object(project, reference);
    if (asset && asset->class != SL_CLASS_MATERIAL) {
        sl_diag_error(project->diags, SL_E_BAD_VALUE, reference->at, "%s is not a material",
                      reference->description);
        return NULL;
    }
    return asset;
}

static void collect_variant_chain(sl_project *project, sl_unity_object *asset, const char *name,
                                  variant_chain *line) {
    while (asset && line->count < MAX_VARIANT_DEPTH) {
        const sl_unity_node *fields = line->fields[line->count++] =
            sl_unity_object_get_fields(asset);
        sl_unity_reference parent =
            sl_project_resolve(project, sl_node_find(fields, "m_Parent"), SL_KIND_MATERIAL,
                               sl_format(project->arena, "the parent of '%s'", name));
        asset = parent.path ? load_material_object(project, &parent) : NULL;
    }
    if (asset) {
        sl_diag_error(project->diags, SL_E_CYCLE, sl_node_get_span(line->fields[0]),
                      "the material '%s' inherits from itself, or from more than %d others", name,
                      MAX_VARIANT_DEPTH);
    }
}

/* A variant has its parent's queue unless it overrides it, and the parent has not locked it. */
static int64_t read_queue(sl_arena *arena, const variant_chain *chain) {
    enum { QUEUE_IS_OVERRIDDEN = 1 << 4 };
    static const char key[] = "m_CustomRenderQueue";
    int64_t queue = -1;
    sl_string_list locked = {0};
    for (size_t i = chain->count; i-- > 0 && !sl_string_list_contains(&locked, key);) {
        const sl_unity_node *fields = chain->fields[i];
        int64_t own_queue = sl_node_get_integer(fields, key, -1);
        int64_t overrides = sl_node_get_integer(fields, "m_ModifiedSerializedProperties",
                                                own_queue < 0 ? 0 : QUEUE_IS_OVERRIDDEN);
        queue = i + 1 == chain->count || overrides & QUEUE_IS_OVERRIDDEN ? own_queue : queue;
        sl_saved_keywords_read(arena, sl_node_find(fields, "m_LockedProperties"), &locked);
    }
    return queue;
}

static sl_material *read_material(sl_project *project, sl_unity_object *asset) {
    static const char *const keyword_fields[] = {"m_ShaderKeywords", "m_ValidKeywords",
                                                 "m_InvalidKeywords"};
    sl_arena *arena = project->loader->scene->arena;
    size_t errors = project->diags->error_count;
    const sl_unity_node *fields = sl_unity_object_get_fields(asset);
    bool has_own_file =
        sl_asset_kind_from_path(sl_str_from_cstring(asset->file->path)) == SL_KIND_MATERIAL;
    const char *name = has_own_file ? sl_path_get_stem(arena, asset->file->path)
                                    : sl_str_copy(arena, sl_node_get_text(fields, "m_Name"));
    variant_chain line = {0};
    collect_variant_chain(project, asset, name, &line);
    bool is_complete = project->diags->error_count == errors;
    sl_shader *shader =
        is_complete ? sl_unity_read_shader(project, line.fields[line.count - 1], name) : NULL;
    if (!shader) {
        return NULL;
    }
    sl_material *material = sl_material_create(arena, shader);
    material->name = name;
    if (has_own_file) {
        material->origin = (sl_origin){sl_strdup(arena, asset->file->path), ""};
    }
    read_values(project, &line, material);
    for (size_t i = 0; i < SL_COUNT(keyword_fields); i++) {
        sl_saved_keywords_read(arena, sl_node_find(fields, keyword_fields[i]), &material->keywords);
    }
    sl_saved_keywords_read(arena, sl_node_find(fields, "disabledShaderPasses"),
                           &material->disabled_passes);
    int64_t queue = read_queue(project->arena, &line);
    material->queue = queue < 0 ? material->queue : (int)SL_MIN(queue, MAX_QUEUE);
    return material;
}

static sl_material *add_to_scene(sl_scene *scene, sl_material *material) {
    if (material) {
        SL_PUSH(scene->arena, &scene->materials, material);
    }
    return material;
}

static sl_material *load_material(sl_project *project, const sl_unity_reference *reference) {
    if (!reference->path) {
        return reference->id ? sl_unity_load_builtin_material(project, reference) : NULL;
    }
    /* Importing a shader graph also creates a material with the graph's defaults. */
    const sl_importer *importer = sl_importer_get(sl_str_from_cstring(reference->path));
    if (importer->import_shader) {
        sl_arena *arena = project->loader->scene->arena;
        sl_shader *shader =
            importer->import_shader(project->loader, reference->path, reference->at);
        sl_material *material = shader ? sl_material_create(arena, shader) : NULL;
        if (material) {
            sl_material_derive_keywords(arena, material);
        }
        return material;
    }
    sl_unity_object *asset = load_material_object(project, reference);
    if (asset && asset->file->model) {
        return sl_model_prefab_load_material(project, asset);
    }
    return asset ? read_material(project, asset) : NULL;
}

sl_material *sl_unity_resolve_material(sl_project *project, const sl_unity_node *node,
                                       const char *description) {
    sl_material *package_material = sl_unity_load_package_material(project, node);
    if (package_material) {
        return package_material;
    }
    sl_unity_reference reference = sl_project_resolve(project, node, SL_KIND_MATERIAL, description);
    sl_import_cache_entry *cache_entry =
        sl_project_get_cache_entry(project, &reference, SL_KIND_MATERIAL);
    if (!cache_entry->is_loaded) {
        cache_entry->is_loaded = true;
        cache_entry->material =
            add_to_scene(project->loader->scene, load_material(project, &reference));
        cache_entry->material =
            cache_entry->material ? cache_entry->material : sl_load_error_material(project->loader);
    }
    return cache_entry->material;
}

sl_material *sl_unity_read_material(sl_loader *loader, const char *path, sl_span reference_span) {
    size_t error_count = loader->diags->error_count;
    sl_project project = sl_project_open(loader, path);
    const sl_serialized_file *file = sl_project_load_file(&project, path, reference_span);
    sl_unity_object *asset = sl_serialized_file_find_class(file, SL_CLASS_MATERIAL);
    if (file && !asset) {
        sl_diag_error(project.diags, SL_E_FORMAT, SL_FILE_SPAN(path),
                      "the file contains no Material");
    }
    sl_material *material = asset ? read_material(&project, asset) : NULL;
    sl_project_close(&project);
    if (loader->diags->error_count > error_count) {
        return NULL;
    }
    return material ? add_to_scene(loader->scene, material) : sl_load_error_material(loader);
}
