/* Materials, inline or in files of their own; declared in reader.h. */
#include "assets/importers.h"
#include "assets/json/format.h"
#include "assets/json/reader.h"

enum {
    MAX_LISTED_NAMES = 1024
}; /* keywords or passes; Unity allows a shader 256 global keywords */

static sl_shader *resolve_shader(sl_json_reader *reader, const sl_json *value) {
    const sl_importer *importer = sl_importer_get(sl_str_from_cstring(value->string));
    if (importer->import_shader) {
        const char *path = sl_read_path(reader, value, "shader");
        return path ? importer->import_shader(reader->loader, path, value->at) : NULL;
    }
    return sl_load_shader_by_name(reader->loader, value->string, value->at.source->path, value->at);
}

static sl_shader *read_shader(sl_json_reader *reader, const sl_json *value) {
    if (!sl_json_expect(value, SL_JSON_STRING, "a shader's path or name", reader->loader->diags)) {
        return NULL;
    }
    sl_str key = sl_json_reader_create_key(reader, value);
    sl_shader **known = sl_map_get(&reader->shaders, key);
    if (!known) {
        known = SL_NEW(reader->scratch, sl_shader *);
        *known = resolve_shader(reader, value);
        sl_map_put(reader->scratch, &reader->shaders, key, known);
    }
    return *known;
}

static sl_string_list read_names(sl_json_reader *reader, const sl_json *list) {
    sl_diags *diags = reader->loader->diags;
    sl_string_list names = {0};
    if (!list || !sl_json_expect(list, SL_JSON_ARRAY, "an array of names", diags)) {
        return names;
    }
    if (list->count > MAX_LISTED_NAMES) {
        sl_diag_error(diags, SL_E_LIMIT, list->key_span, "'%s' has more than %d names", list->key,
                      MAX_LISTED_NAMES);
        return names;
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const char *name = sl_read_string(reader, &list->items[i], NULL);
        if (name) {
            SL_PUSH(reader->loader->scene->arena, &names, name);
        }
    }
    return names;
}

void sl_check_keyword(sl_json_reader *reader, const sl_json *keyword, sl_material *const *materials,
                      size_t count) {
    sl_suggestion nearest = {.wanted = sl_str_from_cstring(keyword->string)};
    for (size_t i = 0; i < count; i++) {
        if (sl_shader_has_keyword(materials[i]->shader, keyword->string, &nearest)) {
            return;
        }
    }
    sl_diag_suggest(
        sl_diag_warning(reader->loader->diags, SL_E_UNKNOWN_NAME, keyword->at,
                        "no pass has a variant for the keyword '%s', so it has no effect",
                        keyword->string),
        &nearest);
}

/* A name that resembles no LightMode may belong to a SubShader that was not selected. */
static void check_disabled_pass(sl_json_reader *reader, const sl_json *name,
                                const sl_shader *shader) {
    sl_suggestion nearest = {.wanted = sl_str_from_cstring(name->string)};
    for (size_t i = 0; i < shader->passes.count; i++) {
        const char *tag = sl_tags_find(&shader->passes.items[i]->tags, "LightMode");
        sl_str light_mode = sl_str_from_cstring(tag ? tag : "Always");
        if (sl_str_is_nocase(light_mode, name->string)) {
            return;
        }
        sl_suggestion_add_candidate(&nearest, light_mode);
    }
    if (nearest.best.length) {
        sl_diag_suggest(
            sl_diag_warning(reader->loader->diags, SL_E_UNKNOWN_NAME, name->at,
                            "no pass has the LightMode '%s', so disabling it has no effect",
                            name->string),
            &nearest);
    }
}

static sl_material *add_material(sl_scene *scene, sl_shader *shader) {
    sl_material *material = sl_material_create(scene->arena, shader);
    SL_PUSH(scene->arena, &scene->materials, material);
    return material;
}

sl_material *sl_read_default_material(sl_json_reader *reader, sl_shader *shader) {
    if (!shader) {
        return sl_load_error_material(reader->loader);
    }
    sl_material *material = add_material(reader->loader->scene, shader);
    sl_material_derive_keywords(reader->loader->scene->arena, material);
    return material;
}

static sl_material *read_object(sl_json_reader *reader, const sl_json *object) {
    sl_scene *scene = reader->loader->scene;
    sl_material_fields_desc desc = {.queue = -1};
    if (sl_json_read_fields(object, sl_material_fields, &desc, reader->loader->diags) &&
        !desc.shader) {
        sl_diag_error(reader->loader->diags, SL_E_BAD_VALUE, object->at,
                      "a material needs a 'shader': a path, or a name such as \"Standard\"");
    }
    sl_shader *shader = desc.shader ? read_shader(reader, desc.shader) : NULL;
    if (!shader) {
        return NULL;
    }
    sl_material *material = add_material(scene, shader);
    material->origin = sl_read_origin(reader, object);
    const char *name =
        object->parent ? shader->name : sl_path_get_stem(scene->arena, material->origin.path);
    material->name = sl_read_string(reader, desc.name, name);
    material->keywords = read_names(reader, desc.keywords);
    for (size_t i = 0; i < material->keywords.count; i++) {
        if (desc.keywords->items[i].kind == SL_JSON_STRING) {
            sl_check_keyword(reader, &desc.keywords->items[i], &material, 1);
        }
    }
    material->disabled_passes = read_names(reader, desc.disabled_passes);
    for (size_t i = 0; i < material->disabled_passes.count; i++) {
        if (desc.disabled_passes->items[i].kind == SL_JSON_STRING) {
            check_disabled_pass(reader, &desc.disabled_passes->items[i], shader);
        }
    }
    if (desc.properties) {
        sl_read_values(reader, desc.properties, material);
    }
    sl_material_derive_keywords(scene->arena, material);
    material->queue = desc.queue < 0 ? material->queue : desc.queue;
    return material;
}

static sl_material *read_file(sl_json_reader *reader, const char *path, sl_span reference_span) {
    sl_loader *loader = reader->loader;
    const sl_importer *importer = sl_importer_get(sl_str_from_cstring(path));
    if (importer->import_material) {
        return importer->import_material(loader, path, reference_span);
    }
    if (importer->import_shader) {
        sl_shader *shader = importer->import_shader(loader, path, reference_span);
        return shader ? sl_read_default_material(reader, shader) : NULL;
    }
    const sl_json *root = sl_read_json(reader, path, reference_span);
    return root ? read_object(reader, root) : NULL;
}

/* Objects that share a material can be drawn together, so equal ones are read once. A skybox or
 * an effect gains nothing by it, and would tie its edits to an object's. */
static sl_str create_sharing_key(sl_json_reader *reader, const sl_json *object) {
    const sl_json *holder = object->key || !object->parent ? object : object->parent;
    bool on_object = holder->key && sl_str_is(sl_str_from_cstring(holder->key), "material");
    uint64_t *key = SL_NEW_ARRAY(reader->scratch, uint64_t, 2);
    key[1] = on_object ? sl_json_compute_hash(object)
                       : (uintptr_t)object; /* no path starts with zeroes */
    return (sl_str){(const char *)key, 2 * sizeof *key};
}

sl_material *sl_read_material(sl_json_reader *reader, const sl_json *value) {
    const char *path = NULL;
    sl_str key = sl_str_from_cstring(""); /* all that cannot be found share one magenta material */
    bool is_inline = value->kind == SL_JSON_OBJECT;
    if (is_inline) {
        key = create_sharing_key(reader, value);
    } else if (sl_json_expect(value, SL_JSON_STRING, "a material's path, or a material in { }",
                              reader->loader->diags)) {
        path = sl_read_path(reader, value, "material");
        key = path ? sl_str_from_cstring(path) : key;
    }
    sl_material *material = sl_map_get(&reader->materials, key);
    if (!material) {
        material = is_inline ? read_object(reader, value)
                   : path    ? read_file(reader, path, value->at)
                             : NULL;
        material = material ? material : sl_load_error_material(reader->loader);
        sl_map_put(reader->scratch, &reader->materials, key, material);
    }
    return material;
}
