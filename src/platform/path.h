/* path.h: file names, with forward slashes on every system. Results live in the given arena. */
#pragma once

#include "base/diag.h"

/* The files that a load read or looked for, which the viewer then watches. Start one as
 * `sl_file_dependencies reads = {.arena = arena};`. Functions that take one accept NULL. */
typedef struct sl_file_dependencies {
    sl_arena *arena;
    sl_string_list paths;
    sl_map seen;
} sl_file_dependencies;

/* Ignores duplicates and embedded files. */
void sl_file_dependencies_add(sl_file_dependencies *reads, const char *path);
void sl_file_dependencies_merge(sl_file_dependencies *reads, const sl_file_dependencies *more);
bool sl_file_dependencies_contain(const sl_file_dependencies *reads, const char *path);

const char *sl_path_get_name(const char *path);      /* after the last slash */
const char *sl_path_get_extension(const char *path); /* with its dot; "" if none */
const char *sl_path_get_stem(sl_arena *arena, const char *path);
const char *sl_path_get_directory(sl_arena *arena, const char *path); /* "." for a bare name */
const char *sl_path_to_absolute(sl_arena *arena, const char *path);

/* The length of the leading "/", or on Windows also "C:/" or "//server/share/"; 0 if relative. */
size_t sl_path_get_root_length(const char *path);
bool sl_path_is_absolute(const char *path);
bool sl_path_is_root(sl_arena *arena, const char *path); /* it has no parent directory */

/* Whether `path` is `directory` or below it. Both must be normalized and absolute. */
bool sl_path_is_inside(const char *path, const char *directory);

/* Turns backslashes in `relative` to slashes, and removes "." and "..". An absolute or embedded
 * `relative` ignores `directory`. */
const char *sl_path_join(sl_arena *arena, const char *directory, const char *relative);

/* The path that leads from `directory` to `path`. */
const char *sl_path_to_relative(sl_arena *arena, const char *directory, const char *path);

bool sl_path_exists(const char *path);
bool sl_path_is_directory(const char *path);

/* Joins, then matches letter case as Windows and macOS would. Returns NULL if nothing is there.
 * If several names match, that is an error at `reference_span`, and also NULL. */
const char *sl_path_find(sl_arena *arena, const char *directory, const char *relative,
                         sl_file_dependencies *reads, sl_span reference_span, sl_diags *diags);

/* The nearest parent of `path` that holds an Assets directory; NULL outside a Unity project. */
const char *sl_path_find_project_root(sl_arena *arena, const char *path);

/* Appends the regular files under `directory` whose names end in `suffix` (any letter case; "" for
 * all), sorted. Like Unity, it skips names that start with "." or end in "~". It does not
 * follow links to directories, and goes at most `depth` directories down. */
void sl_path_list(sl_arena *arena, const char *directory, const char *suffix, int depth,
                  sl_string_list *paths);

/* The same, but an unreadable directory is an error, and a dangling link is listed. */
void sl_path_list_checked(sl_arena *arena, const char *directory, const char *suffix, int depth,
                          sl_string_list *paths, sl_diags *diags);

enum { SL_ANY_DEPTH = 64, SL_MAX_PATH = 4096 };
