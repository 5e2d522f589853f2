/* including_shaders.c: follows #include lines backwards, from an include file to shaders. */
#include "compiler/shader/check.h"

#include <string.h>

/* Outside a Unity project, the search widens by one parent directory at a time. */
enum { MAX_PARENT_COUNT = 2, LOOSE_SEARCH_DEPTH = 2 };

typedef struct include_edge {
    const char *from, *name;
    struct include_edge *next; /* with the same file name */
} include_edge;

bool sl_path_is_shader_include(const char *path) {
    static const char *const extensions[] = {".cginc", ".hlsl", ".hlslinc", ".glslinc", ".cg"};
    for (size_t i = 0; i < SL_COUNT(extensions); i++) {
        if (sl_ends_with_nocase(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

static sl_str make_name_key(sl_arena *arena, const char *path) {
    char *name = sl_strdup(arena, sl_path_get_name(path));
    for (char *c = name; *c; c++) {
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    }
    return sl_str_from_cstring(name);
}

static void add_edges(sl_arena *arena, sl_map *edges, const char *path, const char *text) {
    for (const char *cursor = text; (cursor = strchr(cursor, '#'));) {
        cursor += 1 + strspn(cursor + 1, " \t");
        if (!sl_starts_with(cursor, "include")) {
            continue;
        }
        cursor += strcspn(cursor, "\"<\r\n");
        if (*cursor == '"' || *cursor == '<') {
            const char *name =
                sl_str_copy(arena, (sl_str){cursor + 1, strcspn(cursor + 1, "\">\r\n")});
            include_edge *edge = SL_NEW(arena, include_edge);
            *edge = (include_edge){path, sl_path_join(arena, ".", name)};
            sl_str key = make_name_key(arena, edge->name);
            edge->next = sl_map_get(edges, key);
            sl_map_put(arena, edges, key, edge);
        }
    }
}

static sl_map read_edges(sl_arena *arena, const sl_string_list *paths,
                         const sl_file_overlay *overlay) {
    sl_map edges = {0};
    sl_arena *scratch = sl_arena_create();
    sl_diags *ignored = sl_diags_create(); /* an unreadable file includes nothing */
    for (size_t i = paths->count; i-- > 0;) {
        const char *path = paths->items[i];
        if (sl_ends_with_nocase(path, ".shader") || sl_path_is_shader_include(path)) {
            sl_arena_reset(scratch);
            const sl_source *source =
                sl_file_overlay_read(scratch, overlay, &(sl_read_desc){path}, ignored);
            add_edges(arena, &edges, path, source ? source->text.data : "");
        }
    }
    sl_diags_destroy(ignored);
    sl_arena_destroy(scratch);
    return edges;
}

/* A name that is not relative to the including file is relative to a project, package or -I
 * directory, which `target` must then end with. */
static bool refers_to(sl_arena *arena, const include_edge *edge, const char *target) {
    const char *relative =
        sl_path_join(arena, sl_path_get_directory(arena, edge->from), edge->name);
    if (sl_str_is_nocase(sl_str_from_cstring(sl_path_to_absolute(arena, relative)), target)) {
        return true;
    }
    const char *suffix = edge->name + (edge->name[0] == '/');
    if (sl_starts_with(suffix, "Packages/") && strchr(suffix + strlen("Packages/"), '/')) {
        suffix = strchr(suffix + strlen("Packages/"), '/') + 1;
    }
    return sl_ends_with_nocase(target, sl_format(arena, "/%s", suffix)) &&
           !sl_path_exists(relative);
}

static sl_string_list search_files(sl_arena *arena, const char *path, const sl_string_list *paths,
                                   const sl_file_overlay *overlay) {
    sl_map edges = read_edges(arena, paths, overlay);
    sl_string_list shaders = {0};
    sl_string_list queue = {0};
    sl_map visited = {0};
    SL_PUSH(arena, &queue, path);
    for (size_t i = 0; i < queue.count; i++) {
        const char *target = sl_path_to_absolute(arena, queue.items[i]);
        for (const include_edge *edge = sl_map_get(&edges, make_name_key(arena, target)); edge;
             edge = edge->next) {
            sl_str key = sl_str_from_cstring(edge->from);
            if (!sl_map_get(&visited, key) && refers_to(arena, edge, target)) {
                sl_map_put(arena, &visited, key, arena);
                sl_string_list *list =
                    sl_ends_with_nocase(edge->from, ".shader") ? &shaders : &queue;
                SL_PUSH(arena, list, edge->from);
            }
        }
    }
    return shaders;
}

sl_string_list sl_find_including_shaders(sl_arena *arena, const char *path,
                                         const sl_file_overlay *overlay) {
    sl_string_list paths = {0};
    const char *root = sl_path_find_project_root(arena, path);
    if (root) {
        sl_path_list(arena, sl_path_join(arena, root, "Assets"), "", SL_ANY_DEPTH, &paths);
        sl_path_list(arena, sl_path_join(arena, root, "Packages"), "", SL_ANY_DEPTH, &paths);
        return search_files(arena, path, &paths, overlay);
    }
    sl_string_list shaders = {0};
    const char *directory = sl_path_get_directory(arena, path);
    for (int level = 0; level <= MAX_PARENT_COUNT && !shaders.count; level++) {
        paths.count = 0;
        sl_path_list(arena, directory, "", LOOSE_SEARCH_DEPTH, &paths);
        shaders = search_files(arena, path, &paths, overlay);
        directory = sl_path_join(arena, directory, "..");
    }
    return shaders;
}
