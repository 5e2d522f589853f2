/* The files, names and meshes that a scene or material refers to; declared in reader.h. */
#include "assets/cache.h"
#include "assets/json/fields.h"
#include "assets/json/reader.h"
#include "compiler/shader/library_overlay.h"
#include "platform/utf8.h"

#include <ctype.h>
#include <string.h>

const sl_json *sl_read_json(sl_json_reader *reader, const char *path, sl_span reference_span) {
    sl_loader *loader = reader->loader;
    sl_read_desc file = {.path = path, .reads = loader->reads, .reference_span = reference_span};
    const sl_file_overlay *overlay =
        sl_library_get_overlay(sl_asset_cache_get_library(loader->assets));
    const sl_source *source = sl_file_overlay_read(reader->scratch, overlay, &file, loader->diags);
    return source ? sl_json_parse(reader->scratch, source, loader->diags) : NULL;
}

const char *sl_read_string(sl_json_reader *reader, const sl_json *value,
                           const char *default_value) {
    bool given = value && sl_json_expect(value, SL_JSON_STRING, "a string", reader->loader->diags);
    return given ? sl_strdup(reader->loader->scene->arena, value->string) : default_value;
}

sl_origin sl_read_origin(sl_json_reader *reader, const sl_json *value) {
    sl_arena *arena = reader->loader->scene->arena;
    return (sl_origin){sl_strdup(arena, value->at.source->path),
                       sl_strdup(arena, sl_json_get_pointer(reader->scratch, value))};
}

sl_str sl_json_reader_create_key(sl_json_reader *reader, const sl_json *string) {
    sl_buf key = {.arena = reader->scratch};
    sl_buf_add_str(&key, SL_KEY_OF(string->at.source));
    sl_buf_add(&key, string->string);
    return sl_buf_to_str(&key);
}

static void add_missing_file_help(sl_arena *arena, sl_diag *diag, const char *written,
                                  const char *path) {
    for (const char *c = written; *c; c++) {
        if (iscntrl((unsigned char)*c)) {
            sl_diag_help(diag, "in JSON a backslash starts an escape; write '/' or '\\\\'");
            return;
        }
    }
    if (strcmp(sl_utf8_sanitize(arena, sl_str_from_cstring(written)), written) != 0) {
        sl_diag_help(diag, "this name is in a legacy encoding; save the file as UTF-8");
        return;
    }
    sl_string_list siblings = {0};
    sl_path_list(arena, sl_path_get_directory(arena, path), "", 0, &siblings);
    sl_suggestion nearest = {.wanted = sl_str_from_cstring(sl_path_get_name(path))};
    for (size_t i = 0; i < siblings.count; i++) {
        sl_suggestion_add_candidate(&nearest,
                                    sl_str_from_cstring(sl_path_get_name(siblings.items[i])));
    }
    sl_diag_suggest(diag, &nearest);
}

const char *sl_read_path(sl_json_reader *reader, const sl_json *value, const char *what) {
    sl_loader *loader = reader->loader;
    if (!sl_json_expect(value, SL_JSON_STRING, "a path", loader->diags)) {
        return NULL;
    }
    sl_str key = sl_json_reader_create_key(reader, value);
    const char *path = sl_map_get(&reader->paths, key);
    if (path) {
        return path;
    }
    size_t errors = loader->diags->error_count;
    const char *folder = sl_path_get_directory(reader->scratch, value->at.source->path);
    const char *written = sl_path_join(reader->scratch, folder, value->string);
    /* Each miss lists a directory, which is not worth it once no more errors can be shown. */
    if (loader->diags->stored_counts[SL_ERROR] < SL_MAX_DIAGS || sl_path_exists(written)) {
        path = sl_path_find(reader->scratch, folder, value->string, loader->reads, value->at,
                            loader->diags);
    }
    if (path) {
        char *stored_counts = sl_strdup(loader->scene->arena, path);
        sl_map_put(reader->scratch, &reader->paths, key, stored_counts);
        return stored_counts;
    }
    if (loader->diags->error_count == errors) {
        sl_diag *diag = sl_diag_error(loader->diags, SL_E_NOT_FOUND, value->at,
                                      "cannot find the %s '%s'", what, written);
        if (diag) {
            add_missing_file_help(reader->scratch, diag, value->string, written);
        }
    }
    return NULL;
}

static const sl_merged_mesh *resolve_mesh(sl_json_reader *reader, const sl_json *value) {
    sl_suggestion nearest = {.wanted = sl_str_from_cstring(value->string)};
    sl_buf names = {.arena = reader->scratch};
    for (sl_primitive primitive = 0; primitive < SL_PRIMITIVE_COUNT; primitive++) {
        const char *name = sl_primitive_get_name(primitive);
        if (sl_str_is_nocase(nearest.wanted, name)) {
            sl_merged_mesh *shape = SL_NEW(reader->scratch, sl_merged_mesh);
            shape->mesh = sl_load_primitive(reader->loader, primitive);
            return shape;
        }
        sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(name));
        sl_buf_printf(&names, "%s, ", name);
    }
    if (*sl_path_get_extension(value->string)) {
        const char *path = sl_read_path(reader, value, "model");
        return path ? sl_load_merged_mesh(reader->loader, path, value->at) : NULL;
    }
    sl_diag *diag = sl_diag_error(reader->loader->diags, SL_E_UNKNOWN_VALUE, value->at,
                                  "unknown mesh '%s'", value->string);
    sl_diag_suggest(diag, &nearest);
    sl_diag_help(diag, "use %sor the path of a model file", sl_buf_to_str(&names).data);
    return NULL;
}

const sl_merged_mesh *sl_read_mesh(sl_json_reader *reader, const sl_json *value) {
    if (!sl_json_expect(value, SL_JSON_STRING, "a primitive's name or a model's path",
                        reader->loader->diags)) {
        return NULL;
    }
    sl_str key = sl_json_reader_create_key(reader, value);
    const sl_merged_mesh **known = sl_map_get(&reader->meshes, key);
    if (!known) {
        known = SL_NEW(reader->scratch, const sl_merged_mesh *);
        *known = resolve_mesh(reader, value);
        sl_map_put(reader->scratch, &reader->meshes, key, known);
    }
    return *known;
}
