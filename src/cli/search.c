#include "cli/search.h"

#include <stdlib.h>
#include <string.h>

typedef struct search {
    const sl_options *options;
    sl_arena *arena;
    sl_input_list found;
    sl_map visited_paths;
    bool *used_globs; /* for each --exclude */
    sl_diags *diags;
} search;

bool sl_is_any_input(sl_arena *arena, const char *path) {
    (void)arena;
    sl_input_kind kind = sl_input_detect_kind(path);
    return kind != SL_INPUT_UNKNOWN && kind != SL_INPUT_OBJECTS;
}

/* Whether `glob` matches `path` or one of its parent directories. '*' matches slashes too. */
static bool matches_glob(const char *path, const char *glob) {
    const char *retry_glob = NULL;
    const char *retry_path = NULL;
    while (*glob || (*path && *path != '/')) {
        if (*glob == '*') {
            retry_glob = ++glob;
            retry_path = path;
        } else if (*path && (*glob == *path || *glob == '?')) {
            glob++;
            path++;
        } else if (retry_path && *retry_path) {
            glob = retry_glob;
            path = ++retry_path;
        } else {
            return false;
        }
    }
    return true;
}

/* A glob may start at any component of `path`. */
static bool is_excluded(const search *s, const char *path) {
    bool matches = false;
    for (size_t i = 0; i < s->options->exclude_globs.count; i++) {
        const char *glob = sl_path_join(s->arena, ".", s->options->exclude_globs.items[i]);
        glob += sl_starts_with(glob, "**/") ? strlen("**/") : 0;
        for (const char *tail = path; tail;
             tail = strchr(tail, '/') ? strchr(tail, '/') + 1 : NULL) {
            if (matches_glob(tail, glob)) {
                matches = s->used_globs[i] = true;
            }
        }
    }
    return matches;
}

static void add_input(search *s, const char *path, const char *short_path) {
    sl_str key = sl_str_from_cstring(sl_path_to_absolute(s->arena, path));
    if (sl_map_get(&s->visited_paths, key)) {
        return;
    }
    sl_map_put(s->arena, &s->visited_paths, key, s);
    if (is_excluded(s, path)) {
        SL_PUSH(s->arena, &s->found.excluded_paths, path);
    } else {
        SL_PUSH(s->arena, &s->found.paths, path);
        SL_PUSH(s->arena, &s->found.short_paths, short_path);
    }
}

/* Returns `path` relative to `directory`, or NULL if it is in a Unity project's cache, which holds
 * copies of other people's packages. */
static const char *find_short_path(const char *directory, bool is_project, const char *path) {
    path += strcmp(directory, ".") == 0 ? 0 : strlen(directory);
    path += strspn(path, "/");
    return is_project && (sl_starts_with(path, "Library/") || sl_starts_with(path, "Temp/")) ? NULL
                                                                                             : path;
}

/* A link without an extension may have led to a directory of inputs. */
static bool is_dangling_input_link(sl_arena *arena, const char *path) {
    return (!*sl_path_get_extension(path) || sl_is_any_input(arena, path)) && !sl_path_exists(path);
}

/* Returns the number of inputs in `directory`, excluded ones too. */
static size_t search_directory(search *s, const char *directory, sl_input_filter *filter) {
    bool is_project = sl_path_is_directory(sl_path_join(s->arena, directory, "Assets"));
    sl_string_list files = {0};
    sl_diags *listing_diags = sl_diags_create();
    sl_path_list_checked(s->arena, directory, "", SL_ANY_DEPTH, &files, listing_diags);
    for (size_t i = 0; i < listing_diags->list.count; i++) {
        const sl_diag *diag = listing_diags->list.items[i];
        if (find_short_path(directory, is_project, diag->file) && !is_excluded(s, diag->file)) {
            sl_diag_error(s->diags, diag->id, SL_FILE_SPAN(diag->file), "%s", diag->message);
        }
    }
    sl_diags_destroy(listing_diags);
    size_t input_count = 0;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        const char *short_path = find_short_path(directory, is_project, path);
        if (short_path && filter(s->arena, path)) {
            add_input(s, path, short_path);
            input_count++;
        } else if (short_path && is_dangling_input_link(s->arena, path) && !is_excluded(s, path)) {
            sl_diag_error(s->diags, SL_E_NOT_FOUND, SL_FILE_SPAN(path),
                          "the target of this symbolic link does not exist");
        }
    }
    return input_count;
}

sl_input_list sl_search_inputs(const sl_options *options, sl_input_filter *filter,
                               const char *description, sl_diags *diags) {
    search s = {options, options->arena, .diags = diags};
    s.used_globs = SL_NEW_ARRAY(s.arena, bool, options->exclude_globs.count);
    for (size_t i = 0; i < options->inputs.count; i++) {
        const char *path = options->inputs.items[i];
        if (!sl_path_is_directory(path)) {
            add_input(&s, path, sl_path_get_name(path));
        } else if (!search_directory(&s, path, filter)) {
            sl_diag_error(diags, SL_E_NOT_FOUND, SL_FILE_SPAN(path),
                          "this directory contains no %s", description);
        }
    }
    for (size_t i = 0; i < options->exclude_globs.count; i++) {
        if (!s.used_globs[i]) {
            (options->strict ? sl_diag_error : sl_diag_warning)(diags, SL_E_NOT_FOUND, (sl_span){0},
                                                                "--exclude '%s' matches no input",
                                                                options->exclude_globs.items[i]);
        }
    }
    if (!s.found.paths.count && s.found.excluded_paths.count) {
        sl_diag_error(diags, SL_E_NOT_FOUND, (sl_span){0}, "--exclude matches every input");
    }
    return s.found;
}

const char *sl_format_excluded_count(sl_arena *arena, size_t excluded_count) {
    return excluded_count ? sl_format(arena, ", %zu excluded", excluded_count) : "";
}

static int compare_by_path(const void *a, const void *b, void *paths) {
    const char *const *items = paths;
    return strcmp(items[*(const size_t *)a], items[*(const size_t *)b]);
}

sl_indices sl_shard_get_indices(const sl_options *options, const sl_string_list *paths) {
    size_t *order = SL_NEW_ARRAY(options->arena, size_t, paths->count);
    for (size_t i = 0; i < paths->count; i++) {
        order[i] = i;
    }
    if (options->shard_count > 1) {
        qsort_r(order, paths->count, sizeof *order, compare_by_path, paths->items);
    }
    sl_indices shard = {0};
    for (size_t i = (size_t)options->shard - 1; i < paths->count;
         i += (size_t)options->shard_count) {
        SL_PUSH(options->arena, &shard, order[i]);
    }
    return shard;
}

sl_string_list sl_shard_get_paths(const sl_options *options, const sl_string_list *paths) {
    sl_indices indices = sl_shard_get_indices(options, paths);
    sl_string_list shard = {0};
    for (size_t i = 0; i < indices.count; i++) {
        SL_PUSH(options->arena, &shard, paths->items[indices.items[i]]);
    }
    return shard;
}
