#include "platform/path.h"

#include "base/embedded.h"
#include "platform/filesystem.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

void sl_file_dependencies_add(sl_file_dependencies *reads, const char *path) {
    if (reads && !sl_path_is_embedded(path) && !sl_file_dependencies_contain(reads, path)) {
        char *copy = sl_strdup(reads->arena, path);
        SL_PUSH(reads->arena, &reads->paths, copy);
        sl_map_put(reads->arena, &reads->seen, sl_str_from_cstring(copy), copy);
    }
}

void sl_file_dependencies_merge(sl_file_dependencies *reads, const sl_file_dependencies *more) {
    for (size_t i = 0; i < more->paths.count; i++) {
        sl_file_dependencies_add(reads, more->paths.items[i]);
    }
}

bool sl_file_dependencies_contain(const sl_file_dependencies *reads, const char *path) {
    return sl_map_get(&reads->seen, sl_str_from_cstring(path)) != NULL;
}

const char *sl_path_get_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *sl_path_get_extension(const char *path) {
    const char *name = sl_path_get_name(path);
    const char *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

const char *sl_path_get_stem(sl_arena *arena, const char *path) {
    const char *name = sl_path_get_name(path);
    return sl_str_copy(arena, (sl_str){name, (size_t)(sl_path_get_extension(path) - name)});
}

const char *sl_path_get_directory(sl_arena *arena, const char *path) {
    size_t length = (size_t)(sl_path_get_name(path) - path);
    size_t root_length = sl_path_get_root_length(path);
    return length ? sl_str_copy(arena, (sl_str){path, SL_MAX(length - 1, root_length)}) : ".";
}

bool sl_path_is_absolute(const char *path) {
    return sl_path_get_root_length(path) > 0;
}

bool sl_path_is_root(sl_arena *arena, const char *path) {
    const char *absolute = sl_path_to_absolute(arena, path);
    return !absolute[sl_path_get_root_length(absolute)] || strcmp(absolute, ".") == 0;
}

bool sl_path_is_inside(const char *path, const char *directory) {
    size_t length = strlen(directory);
    return strncmp(path, directory, length) == 0 &&
           (!path[length] || path[length] == '/' || directory[length - 1] == '/');
}

typedef SL_LIST(sl_str) components;

static void add_components(sl_arena *arena, components *parts, const char *path,
                           const char *separators) {
    for (path += strspn(path, separators); *path; path += strspn(path, separators)) {
        sl_str part = {path, strcspn(path, separators)};
        path += part.length;
        bool has_parent = parts->count && !sl_str_is(parts->items[parts->count - 1], "..");
        if (sl_str_is(part, "..") && has_parent) {
            parts->count--;
        } else if (!sl_str_is(part, ".")) {
            SL_PUSH(arena, parts, part);
        }
    }
}

static const char *join_components(sl_buf *path, const components *parts, size_t first) {
    for (size_t i = first; i < parts->count; i++) {
        sl_buf_add(path, i > first ? "/" : "");
        sl_buf_add_str(path, parts->items[i]);
    }
    return path->count ? sl_buf_to_str(path).data : ".";
}

const char *sl_path_join(sl_arena *arena, const char *directory, const char *relative) {
    bool ignores_directory = sl_path_is_absolute(relative) || sl_path_is_embedded(relative);
    const char *first = ignores_directory ? relative : directory;
    size_t root_length = sl_path_get_root_length(first);
    components parts = {0};
    add_components(arena, &parts, ignores_directory ? "" : directory + root_length, "/");
    add_components(arena, &parts, ignores_directory ? relative + root_length : relative, "/\\");
    sl_buf path = {.arena = arena};
    for (size_t i = 0; i < root_length; i++) {
        sl_buf_add_char(&path, first[i] == '\\' ? '/' : first[i]);
    }
    bool needs_separator = root_length && parts.count && path.items[root_length - 1] != '/';
    sl_buf_add(&path, needs_separator ? "/" : "");
    size_t first_index = 0;
    while (root_length && first_index < parts.count && sl_str_is(parts.items[first_index], "..")) {
        first_index++; /* a root is its own parent */
    }
    return join_components(&path, &parts, first_index);
}

const char *sl_path_to_absolute(sl_arena *arena, const char *path) {
    char current[SL_MAX_PATH];
    size_t size = sizeof current;
    bool is_relative = !sl_path_is_absolute(path) && uv_cwd(current, &size) == 0;
    return sl_path_join(arena, is_relative ? sl_system_from_native_path(current) : ".", path);
}

const char *sl_path_to_relative(sl_arena *arena, const char *directory, const char *path) {
    directory = sl_path_to_absolute(arena, directory);
    path = sl_path_to_absolute(arena, path);
    size_t root_length = sl_path_get_root_length(path);
    if (strncasecmp(directory, path, root_length) != 0) {
        return path; /* another drive */
    }
    components from = {0};
    components to = {0};
    add_components(arena, &from, directory + root_length, "/");
    add_components(arena, &to, path + root_length, "/");
    size_t common_count = 0;
    while (common_count < SL_MIN(from.count, to.count) &&
           sl_str_equal(from.items[common_count], to.items[common_count])) {
        common_count++;
    }
    sl_buf relative = {.arena = arena};
    for (size_t i = common_count; i < from.count; i++) {
        sl_buf_add(&relative, "../");
    }
    return join_components(&relative, &to, common_count);
}

bool sl_path_exists(const char *path) {
    return sl_path_is_embedded(path) ? sl_embedded_find(path) != NULL
                                     : sl_file_get_info(path).type != SL_FILE_TYPE_NONE;
}

bool sl_path_is_directory(const char *path) {
    return sl_file_get_info(path).type == SL_FILE_TYPE_DIRECTORY;
}

/* Appends each existing path that equals `path` but for letter case. */
static void match_case(sl_arena *arena, const char *path, sl_string_list *matches) {
    if (sl_path_exists(path)) {
        SL_PUSH(arena, matches, path);
        return;
    }
    const char *directory = sl_path_get_directory(arena, path);
    sl_string_list directories = {0};
    if (strcmp(directory, path) != 0) {
        match_case(arena, directory, &directories);
    }
    for (size_t i = 0; i < directories.count; i++) {
        sl_arena *scratch = sl_arena_create();
        sl_directory_entries entries = {0};
        sl_directory_read(scratch, directories.items[i], &entries);
        for (size_t j = 0; j < entries.count; j++) {
            const char *name = entries.items[j].name;
            if (strcasecmp(name, sl_path_get_name(path)) == 0) {
                SL_PUSH(arena, matches, sl_path_join(arena, directories.items[i], name));
            }
        }
        sl_arena_destroy(scratch);
    }
}

const char *sl_path_find(sl_arena *arena, const char *directory, const char *relative,
                         sl_file_dependencies *reads, sl_span reference_span, sl_diags *diags) {
    const char *path = sl_path_join(arena, directory, relative);
    if (sl_path_is_embedded(path)) {
        const sl_embedded_file *file = sl_embedded_find(path);
        return file ? file->path : NULL;
    }
    sl_string_list matches = {0};
    if (strlen(path) < SL_MAX_PATH) {
        sl_file_dependencies_add(reads, path);
        match_case(arena, path, &matches);
    }
    if (matches.count > 1) {
        sl_diag_error(diags, SL_E_NOT_FOUND, reference_span,
                      "'%s' matches both '%s' and '%s', which differ only in letter case", relative,
                      matches.items[0], matches.items[1]);
    }
    return matches.count == 1 ? sl_system_restore_case(arena, matches.items[0]) : NULL;
}

/* A directory named Assets further inside a project has a .meta file; the project's own has none.
 */
static bool is_project_root(sl_arena *arena, const char *directory) {
    return sl_path_is_directory(sl_path_join(arena, directory, "Assets")) &&
           !sl_path_exists(sl_path_join(arena, directory, "Assets.meta"));
}

const char *sl_path_find_project_root(sl_arena *arena, const char *path) {
    if (sl_path_is_embedded(path)) {
        return NULL;
    }
    /* Climbing the path as given keeps diagnostics as short as the user's own spelling. */
    const char *directory = sl_path_get_directory(arena, path);
    while (!is_project_root(arena, directory)) {
        if (sl_path_is_root(arena, directory) || strlen(directory) >= SL_MAX_PATH) {
            return NULL;
        }
        directory = sl_path_join(arena, directory, "..");
    }
    return directory;
}

typedef struct listing {
    sl_arena *arena;
    const char *suffix;
    sl_string_list *paths;
    sl_diags *diags;
} listing;

static void report_listing_error(const listing *l, const char *path, const char *reason) {
    if (l->diags && reason) {
        sl_diag_error(l->diags, SL_E_IO, SL_FILE_SPAN(path), "cannot read directory '%s': %s", path,
                      reason);
    }
}

static void list_directory(const listing *l, const char *directory, int depth) {
    sl_arena *scratch = sl_arena_create();
    sl_directory_entries entries = {0};
    report_listing_error(l, directory, sl_directory_read(scratch, directory, &entries));
    const char *prefix = strcmp(directory, ".") == 0 ? "" : directory;
    const char *slash = !*prefix || sl_ends_with_nocase(prefix, "/") ? "" : "/";
    for (size_t i = 0; i < entries.count; i++) {
        const char *name = entries.items[i].name;
        sl_file_type type = entries.items[i].type;
        bool is_selected =
            type == SL_FILE_TYPE_DIRECTORY ? depth > 0 : sl_ends_with_nocase(name, l->suffix);
        if (!is_selected || name[0] == '.' || sl_ends_with_nocase(name, "~")) {
            continue;
        }
        const char *path = sl_format(l->arena, "%s%s%s", prefix, slash, name);
        if (type == SL_FILE_TYPE_DIRECTORY) {
            list_directory(l, path, depth - 1);
            continue;
        }
        type = type == SL_FILE_TYPE_LINK ? sl_file_get_info(path).type : type;
        if (type == SL_FILE_TYPE_REGULAR || (type == SL_FILE_TYPE_NONE && l->diags)) {
            SL_PUSH(l->arena, l->paths, path);
        }
    }
    sl_arena_destroy(scratch);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sl_path_list_checked(sl_arena *arena, const char *directory, const char *suffix, int depth,
                          sl_string_list *paths, sl_diags *diags) {
    size_t first = paths->count;
    list_directory(&(listing){arena, suffix, paths, diags}, directory, depth);
    if (paths->count > first) {
        qsort(paths->items + first, paths->count - first, sizeof *paths->items, compare_paths);
    }
}

void sl_path_list(sl_arena *arena, const char *directory, const char *suffix, int depth,
                  sl_string_list *paths) {
    sl_path_list_checked(arena, directory, suffix, depth, paths, NULL);
}
