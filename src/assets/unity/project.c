#include "assets/unity/project.h"

#include "assets/cache.h"
#include "compiler/shader/library_overlay.h"

#include "assets/unity/model_prefab.h"
#include "project/layout.h"

#include <inttypes.h>
#include <string.h>

/* A package or a loose copy has no Assets directory, but each directory inside it has a .meta file.
 */
static const char *find_root(sl_arena *arena, const char *path) {
    const char *root = sl_path_find_project_root(arena, path);
    if (root) {
        return root;
    }
    root = sl_path_get_directory(arena, path);
    for (int depth = 0; depth < SL_ANY_DEPTH; depth++) {
        if (!sl_path_exists(sl_format(arena, "%s.meta", sl_path_to_absolute(arena, root)))) {
            break;
        }
        root = sl_path_join(arena, root, "..");
    }
    return root;
}

sl_project sl_project_open(sl_loader *loader, const char *path) {
    sl_arena *arena = sl_arena_create();
    loader->is_optional = true;
    return (sl_project){.loader = loader,
                        .diags = sl_diags_create(),
                        .arena = arena,
                        .path = path,
                        .root = find_root(arena, path)};
}

static void report_skipped_features(sl_project *project) {
#define FEATURE_NAME(constant, name) name,
    static const char *const names[] = {SL_SKIPPED_FEATURES(FEATURE_NAME)};
    sl_buf list = {.arena = project->arena};
    for (size_t i = 0; i < SL_COUNT(names); i++) {
        if (project->skipped_features >> i & 1) {
            sl_buf_printf(&list, "%s%s", list.count ? ", " : "", names[i]);
        }
    }
    if (list.count) {
        sl_diag_warning(project->loader->diags, SL_E_SKIPPED, SL_FILE_SPAN(project->path),
                        "unsupported features were skipped: %s", sl_buf_to_str(&list).data);
    }
}

void sl_project_close(sl_project *project) {
    sl_loader *loader = project->loader;
    sl_load_finish(loader);
    loader->is_optional = false;
    for (size_t i = 0; i < project->diags->list.count; i++) {
        sl_diag diag = *project->diags->list.items[i];
        bool is_optional = diag.code == SL_E_NOT_FOUND || diag.code == SL_E_UNSUPPORTED;
        if (is_optional && !project->has_failed && !loader->require_complete) {
            diag.severity = SL_WARNING;
        }
        sl_diags_add(loader->diags, &diag);
    }
    report_skipped_features(project);
    sl_diags_destroy(project->diags);
    sl_arena_destroy(project->arena);
}

void sl_project_skip_feature(sl_project *project, sl_skipped_feature feature) {
    project->skipped_features |= 1U << feature;
}

sl_guid_index *sl_project_get_guid_index(sl_project *project) {
    if (!project->guid_index) {
        sl_string_list directories =
            sl_project_list_asset_directories(project->arena, project->path);
        if (!directories.count) {
            SL_PUSH(project->arena, &directories, project->root);
        }
        project->guid_index = sl_guid_index_open(
            sl_asset_cache_get_importer_cache(project->loader->assets), &directories);
    }
    return project->guid_index;
}

static sl_str read_bytes(sl_project *project, const char *path, sl_span reference_span,
                         sl_diags *diags) {
    sl_read_desc desc = {path, SL_MAX_BINARY_FILE, project->loader->reads, reference_span};
    const sl_file_overlay *overlay =
        sl_library_get_overlay(sl_asset_cache_get_library(project->loader->assets));
    const sl_str *text =
        overlay->texts.count ? sl_file_overlay_find(project->arena, overlay, path) : NULL;
    if (text) {
        sl_file_dependencies_add(desc.reads, path);
    }
    return text ? *text : sl_file_read(project->arena, &desc, diags);
}

/* Unity treats a dependency that it cannot import as missing. */
static sl_serialized_file *open_serialized_file(sl_project *project, const char *path,
                                                sl_span reference_span) {
    sl_diags *diags = sl_diags_create();
    sl_str bytes = read_bytes(project, path, reference_span, diags);
    sl_serialized_file *file =
        bytes.data ? sl_serialized_file_open(project->arena, path, bytes, diags) : NULL;
    if (file) {
        file->diags = project->diags;
    }
    sl_load_append_diags(project->loader, diags, project->loader->is_optional);
    sl_diags_destroy(diags);
    return file;
}

sl_serialized_file *sl_project_load_file(sl_project *project, const char *path,
                                         sl_span reference_span) {
    sl_serialized_file **file = sl_map_get(&project->files, sl_str_from_cstring(path));
    if (file) {
        return *file;
    }
    file = SL_NEW(project->arena, sl_serialized_file *);
    sl_map_put(project->arena, &project->files, sl_str_from_cstring(path), file);
    project->loader->is_optional = strcmp(path, project->path) != 0;
    *file = sl_asset_kind_from_path(sl_str_from_cstring(path)) == SL_KIND_MODEL
                ? sl_model_prefab_open(project, path, reference_span)
                : open_serialized_file(project, path, reference_span);
    project->has_failed |= !*file && !project->loader->is_optional;
    project->loader->is_optional = true;
    return *file;
}

const sl_unity_node *sl_project_load_meta(sl_project *project, const char *path,
                                          const char *importer) {
    const char *meta = sl_format(project->arena, "%s.meta", path);
    sl_file_dependencies_add(project->loader->reads, meta);
    sl_str bytes = sl_path_exists(meta) ? read_bytes(project, meta, (sl_span){0}, project->diags)
                                        : (sl_str){0};
    return bytes.length
               ? sl_node_find(sl_meta_parse(project->arena, meta, bytes, project->diags), importer)
               : NULL;
}

/* Unity's own files have GUIDs of zeroes but for one digit in the middle. */
static bool is_built_in(sl_str guid) {
    static const char zeroes[] = "0000000000000000";
    const size_t half = SL_GUID_LENGTH / 2;
    return guid.length == SL_GUID_LENGTH && !memcmp(guid.data, zeroes, half) &&
           !memcmp(guid.data + half + 1, zeroes, half - 1);
}

static const char *resolve_guid(sl_project *project, sl_str guid, sl_asset_kind kind,
                                const sl_unity_reference *reference) {
    const char *path = sl_map_get(&project->paths, guid);
    if (path) {
        return path;
    }
    const char *origin_path = reference->at.source->path;
    const char *named =
        sl_guid_index_find(sl_project_get_guid_index(project), guid, kind, origin_path);
    if (!named) {
        sl_diag *diag =
            sl_diag_error(project->diags, SL_E_NOT_FOUND, reference->at,
                          "%s is missing: no .meta file in the project has the GUID %.*s",
                          reference->description, SL_STR_ARG(guid));
        sl_diag_help(diag, "if it belongs to a package, open the project in Unity to download it");
        return NULL;
    }
    path = sl_path_find(project->arena, ".", named, project->loader->reads, reference->at,
                        project->diags);
    if (!path) {
        sl_diag_error(project->diags, SL_E_NOT_FOUND, reference->at,
                      "%s is missing: '%s' has only its .meta file", reference->description, named);
    }
    sl_map_put(project->arena, &project->paths, guid, (void *)path);
    return path;
}

sl_unity_reference sl_project_resolve(sl_project *project, const sl_unity_node *node,
                                      sl_asset_kind kind, const char *description) {
    sl_unity_reference reference = {.id = sl_node_get_integer(node, "fileID", 0),
                                    .description = description};
    if (!reference.id) {
        return reference;
    }
    reference.at = sl_node_get_span(node);
    sl_str guid = sl_node_get_text(node, "guid");
    if (!is_built_in(guid)) {
        reference.path =
            guid.length ? resolve_guid(project, guid, kind, &reference) : node->file->path;
        reference.id = reference.path ? reference.id : 0;
    }
    return reference;
}

sl_unity_object *sl_project_load_object(sl_project *project, const sl_unity_reference *reference) {
    const sl_serialized_file *file = sl_project_load_file(project, reference->path, reference->at);
    sl_unity_object *asset = sl_serialized_file_find_object(file, reference->id);
    if (file && !asset) {
        sl_diag_error(project->diags, SL_E_NOT_FOUND, reference->at,
                      "%s is missing: '%s' has no object with the id %" PRId64,
                      reference->description, reference->path, reference->id);
    }
    return asset;
}

sl_import_cache_entry *sl_project_get_cache_entry(sl_project *project,
                                                  const sl_unity_reference *reference,
                                                  sl_asset_kind kind) {
    sl_str key =
        sl_str_from_cstring(sl_format(project->arena, "%d %" PRId64 " %s", kind, reference->id,
                                      reference->path ? reference->path : ""));
    sl_import_cache_entry *entry = sl_map_get(&project->cache, key);
    if (!entry) {
        entry = SL_NEW(project->arena, sl_import_cache_entry);
        sl_map_put(project->arena, &project->cache, key, entry);
    }
    return entry;
}
