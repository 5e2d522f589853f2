/* The `prefab` and `blendShapes` keys of an object; declared in reader.h. */
#include "assets/importers.h"
#include "assets/json/format.h"
#include "assets/json/reader.h"

/* Returns NULL if `json` is NULL. The entries are in the order of its members. */
static sl_blend_overrides *read_overrides(const sl_json_reader *reader, const sl_json *json) {
    sl_diags *diags = reader->loader->diags;
    if (!json || !sl_json_expect(json, SL_JSON_OBJECT, "an object of names and weights", diags)) {
        return NULL;
    }
    sl_blend_overrides *overrides = SL_NEW(reader->scratch, sl_blend_overrides);
    overrides->arena = reader->scratch;
    for (uint32_t i = 0; i < json->count; i++) {
        sl_blend_override entry = {json->items[i].key};
        sl_json_read_field(&json->items[i],
                           &(sl_json_field){.kind = SL_FIELD_NUMBER, .max = SL_FULL_BLEND_WEIGHT},
                           &entry.weight, diags);
        SL_PUSH(reader->scratch, &overrides->entries, entry);
    }
    return overrides;
}

static void report_unknown_shapes(const sl_json_reader *reader, const sl_json *json,
                                  const sl_blend_overrides *overrides) {
    enum { MAX_LISTED_NAMES = 12 };
    for (size_t i = 0; overrides && i < overrides->entries.count; i++) {
        if (overrides->entries.items[i].is_used) {
            continue;
        }
        const sl_string_list *names = &overrides->known_names;
        sl_diag *diag =
            sl_diag_error(reader->loader->diags, SL_E_UNKNOWN_NAME, json->items[i].key_span,
                          "the object has no blend shape '%s'", json->items[i].key);
        sl_suggestion nearest = {sl_str_from_cstring(json->items[i].key)};
        sl_buf list = {.arena = reader->scratch};
        for (size_t j = 0; diag && j < names->count; j++) {
            sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(names->items[j]));
            if (j < MAX_LISTED_NAMES) {
                sl_buf_printf(&list, "%s'%s'", j ? ", " : "", names->items[j]);
            }
        }
        sl_diag_suggest(diag, &nearest);
        if (!nearest.best.length && list.count) {
            sl_diag_help(diag, "its %zu blend shapes include %s", names->count,
                         sl_buf_to_str(&list).data);
        }
    }
}

const sl_merged_mesh *sl_read_deformed_mesh(sl_json_reader *reader, const sl_json *mesh,
                                            const sl_json *blend_shapes) {
    sl_loader *loader = reader->loader;
    sl_blend_overrides *overrides = read_overrides(reader, blend_shapes);
    const sl_merged_mesh *merged = NULL;
    if (overrides && mesh->kind == SL_JSON_STRING && *sl_path_get_extension(mesh->string)) {
        const char *path = sl_read_path(reader, mesh, "model");
        const sl_model *model = path ? sl_load_model(loader, path, NULL, mesh->at) : NULL;
        merged = model ? sl_merged_mesh_create(loader->scene->arena, model,
                                               &(sl_read_desc){path, .reference_span = mesh->at},
                                               overrides, loader->diags)
                       : NULL;
    } else {
        merged = sl_read_mesh(reader, mesh);
    }
    report_unknown_shapes(reader, blend_shapes, merged ? overrides : NULL);
    return merged;
}

void sl_read_prefab(sl_json_reader *reader, const sl_json *prefab, const sl_json *blend_shapes,
                    int parent_index) {
    sl_loader *loader = reader->loader;
    const char *path =
        sl_json_expect(prefab, SL_JSON_STRING, "the path of a prefab or a model", loader->diags)
            ? sl_read_path(reader, prefab, "prefab")
            : NULL;
    if (!path) {
        return;
    }
    const sl_importer *importer = sl_importer_get(sl_str_from_cstring(path));
    if (!importer->import_objects) {
        sl_json_report_invalid_value(prefab, "the path of a .prefab or a model", loader->diags);
        return;
    }
    sl_blend_overrides *overrides = loader->blend_overrides = read_overrides(reader, blend_shapes);
    bool is_imported = importer->import_objects(loader, sl_strdup(loader->scene->arena, path),
                                                prefab->at, parent_index);
    loader->blend_overrides = NULL;
    report_unknown_shapes(reader, blend_shapes, is_imported ? overrides : NULL);
}
