/* library.c: finds the file that declares a shader's name. */
#include "compiler/shader/library.h"

#include "base/embedded.h"
#include "compiler/preprocess/pipeline_library.h"
#include "compiler/shadergraph/shadergraph.h"
#include "compiler/shaderlab/shaderlab.h"
#include "project/layout.h"

#include <string.h>

#define LEGACY_PREFIX "Legacy Shaders/"
#define BUILTIN_FOLDER SL_EMBEDDED_ROOT "/builtin"

/* Outside a Unity project a file's directory may be a whole home directory, so the search stays
 * near.
 */
enum { LOOSE_DEPTH = 2 };

typedef struct search_directory {
    const char *folder;
    int depth;
} search_directory;

typedef SL_LIST(search_directory) directories;

typedef struct name_index {
    sl_map paths[2]; /* by name: the first file that declares it, and another if any does */
    sl_string_list names;
} name_index;

sl_library *sl_library_create(const sl_string_list *include_directories) {
    sl_arena *arena = sl_arena_create();
    sl_library *library = SL_NEW(arena, sl_library);
    library->arena = arena;
    library->index_arena = sl_arena_create();
    for (size_t i = 0; include_directories && i < include_directories->count; i++) {
        SL_PUSH(arena, &library->include_directories,
                sl_strdup(arena, include_directories->items[i]));
    }
    for (int i = 0; i < SL_TREE_SLOTS; i++) {
        library->trees[i].arena = sl_arena_create();
    }
    return library;
}

void sl_library_destroy(sl_library *library) {
    if (!library) {
        return;
    }
    for (int i = 0; i < SL_TREE_SLOTS; i++) {
        sl_arena_destroy(library->trees[i].arena);
    }
    sl_arena_destroy(library->index_arena);
    sl_arena_destroy(library->arena);
}

void sl_library_invalidate(sl_library *library) {
    sl_arena_reset(library->index_arena);
    library->indexes = (sl_map){0};
}

static sl_string_list list_shaders(sl_arena *arena, search_directory where) {
    sl_string_list paths = {0};
    if (!sl_path_is_embedded(where.folder)) {
        sl_string_list files = {0};
        sl_path_list(arena, where.folder, "", where.depth, &files);
        for (size_t i = 0; i < files.count; i++) {
            if (sl_ends_with_nocase(files.items[i], ".shader") ||
                sl_shadergraph_is_path(files.items[i])) {
                SL_PUSH(arena, &paths, files.items[i]);
            }
        }
        return paths;
    }
    for (size_t i = 0; i < sl_embedded_file_count; i++) {
        const char *path = sl_embedded_files[i].path;
        if (sl_starts_with(path, where.folder) && sl_ends_with_nocase(path, ".shader")) {
            SL_PUSH(arena, &paths, path);
        }
    }
    return paths;
}

static name_index *build_index(sl_arena *arena, search_directory where) {
    name_index *index = SL_NEW(arena, name_index);
    sl_string_list paths = list_shaders(arena, where);
    sl_arena *scratch = sl_arena_create();
    sl_diags *ignored = sl_diags_create(); /* an unreadable file declares nothing */
    for (size_t i = 0; i < paths.count; i++) {
        sl_arena_reset(scratch);
        const sl_source *source = sl_source_read(scratch, &(sl_read_desc){paths.items[i]}, ignored);
        const char *name = NULL;
        if (source) {
            name = sl_shadergraph_is_path(source->path) ? sl_shadergraph_read_name(arena, source)
                                                        : sl_shaderlab_parse_name(arena, source);
        }
        if (name) {
            bool is_known = sl_map_get(&index->paths[0], sl_str_from_cstring(name));
            sl_map_put(arena, &index->paths[is_known], sl_str_from_cstring(name),
                       sl_strdup(arena, paths.items[i]));
            SL_PUSH(arena, &index->names, name);
        }
    }
    sl_diags_destroy(ignored);
    sl_arena_destroy(scratch);
    return index;
}

static const name_index *get_or_create_index(sl_library *library, sl_arena *scratch,
                                             search_directory where) {
    sl_arena *arena = library->index_arena;
    const char *key = sl_format(scratch, "%d %s", where.depth, where.folder);
    name_index *index = sl_map_get(&library->indexes, sl_str_from_cstring(key));
    if (!index) {
        index = build_index(arena, where);
        sl_map_put(arena, &library->indexes, sl_str_from_cstring(sl_strdup(arena, key)), index);
    }
    return index;
}

/* Nearest first: that settles which of two files with one name is meant, and often spares the
 * search of a whole project. */
static directories list_search_directories(const sl_library *library, sl_arena *arena,
                                           const char *from) {
    directories list = {0};
    sl_string_list downloaded = {0};
    if (from && !sl_path_is_embedded(from)) {
        const char *directory = sl_path_get_directory(arena, from);
        sl_string_list project = sl_project_list_asset_directories(arena, from);
        SL_PUSH(arena, &list, (search_directory){directory, 0});
        for (size_t i = 0; i < project.count; i++) {
            if (strstr(project.items[i], "Library/PackageCache/")) {
                SL_PUSH(arena, &downloaded, project.items[i]);
            } else {
                SL_PUSH(arena, &list, (search_directory){project.items[i], SL_ANY_DEPTH});
            }
        }
        if (!project.count) {
            SL_PUSH(arena, &list, (search_directory){directory, LOOSE_DEPTH});
        }
    }
    for (size_t i = 0; i < library->include_directories.count; i++) {
        SL_PUSH(arena, &list,
                (search_directory){library->include_directories.items[i], SL_ANY_DEPTH});
    }
    SL_PUSH(arena, &list, (search_directory){BUILTIN_FOLDER});
    SL_PUSH(arena, &list, (search_directory){SL_URP_ROOT "/universal"});
    /* Last, since they are large, and the built-in shaders replace those of Unity's packages. */
    for (size_t i = 0; i < downloaded.count; i++) {
        SL_PUSH(arena, &list, (search_directory){downloaded.items[i], SL_ANY_DEPTH});
    }
    return list;
}

static const char *find_shader_path(const name_index *index, const char *name, const char *from,
                                    sl_arena *arena) {
    const char *path = sl_map_get(&index->paths[0], sl_str_from_cstring(name));
    bool is_asker = path && from &&
                    strcmp(sl_path_to_absolute(arena, path), sl_path_to_absolute(arena, from)) == 0;
    return is_asker ? sl_map_get(&index->paths[1], sl_str_from_cstring(name)) : path;
}

static void suggest_names(const name_index *index, sl_suggestion *nearest) {
    for (size_t i = 0; i < index->names.count; i++) {
        const char *name = index->names.items[i];
        sl_suggestion_add_candidate(nearest, sl_str_from_cstring(name));
        if (sl_starts_with(name, LEGACY_PREFIX)) {
            sl_suggestion_add_candidate(nearest, sl_str_from_cstring(name + strlen(LEGACY_PREFIX)));
        }
    }
}

const char *sl_library_find(sl_library *library, const char *name, const char *from,
                            sl_suggestion *nearest) {
    sl_arena *scratch = sl_arena_create();
    directories list = list_search_directories(library, scratch, from);
    const char *spellings[] = {name, sl_format(scratch, LEGACY_PREFIX "%s", name)};
    const char *path = NULL;
    for (size_t i = 0; i < list.count && !path; i++) {
        const name_index *index = get_or_create_index(library, scratch, list.items[i]);
        for (size_t j = 0; j < SL_COUNT(spellings) && !path; j++) {
            path = find_shader_path(index, spellings[j], from, scratch);
        }
    }
    for (size_t i = 0; i < list.count && !path && nearest; i++) {
        suggest_names(get_or_create_index(library, scratch, list.items[i]), nearest);
    }
    sl_arena_destroy(scratch);
    return path;
}

void sl_library_check_duplicate_name(sl_library *library, const char *name, const char *from,
                                     const char *path, sl_span reference_span, sl_diags *diags) {
    sl_arena *scratch = sl_arena_create();
    directories list = list_search_directories(library, scratch, from);
    const char *first = NULL;
    for (size_t i = 0; i < list.count && !first && !sl_path_is_embedded(path); i++) {
        const name_index *index = get_or_create_index(library, scratch, list.items[i]);
        first = sl_map_get(&index->paths[0], sl_str_from_cstring(name));
        const char *second = sl_map_get(&index->paths[1], sl_str_from_cstring(name));
        if (second && strcmp(first, path) == 0) {
            sl_diag_warning(diags, SL_E_DUPLICATE_SHADER_NAME, reference_span,
                            "both '%s' and '%s' declare the shader '%s'; the first is used", first,
                            second, name);
        }
    }
    sl_arena_destroy(scratch);
}

void sl_library_list_names(sl_library *library, const char *from, sl_arena *arena,
                           sl_string_list *names) {
    directories list = list_search_directories(library, arena, from);
    for (size_t i = 0; i < list.count; i++) {
        const name_index *index = get_or_create_index(library, arena, list.items[i]);
        for (size_t j = 0; j < index->names.count; j++) {
            SL_PUSH(arena, names, index->names.items[j]);
        }
    }
}

void sl_library_set_overlay(sl_library *library, const char *path, const sl_str *text) {
    sl_file_overlay_set(library->arena, &library->overlay, path, text);
}

const sl_file_overlay *sl_library_get_overlay(const sl_library *library) {
    return &library->overlay;
}
