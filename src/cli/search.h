/* search.h: turns the PATHs of a command line into a list of input files. */
#pragma once

#include "cli/options.h"

typedef struct sl_input_list {
    sl_string_list paths;
    /* Relative to the directory that was searched; the file name for a named file. */
    sl_string_list short_paths;
    sl_string_list excluded_paths; /* the inputs that --exclude matched */
} sl_input_list;

/* Whether a file found in a directory is an input. */
typedef bool sl_input_filter(sl_arena *arena, const char *path);

/* Selects shaders, materials and scenes. Prefabs and models are inputs only when named. */
bool sl_is_any_input(sl_arena *arena, const char *path);

/* Lists each file once, in argument order; a directory's files are sorted. A directory without
 * inputs is an error that calls them `description`; an unreadable directory and a dangling link are
 * errors too. A path that is not a directory is returned unchecked. */
sl_input_list sl_search_inputs(const sl_options *options, sl_input_filter *filter,
                               const char *description, sl_diags *diags);

/* ", 3 excluded" for a summary line, or "" for 0. */
const char *sl_format_excluded_count(sl_arena *arena, size_t excluded_count);

/* The indices of the paths in --shard. They are assigned round-robin in sorted order, so shards are
 * even and do not depend on the order of the arguments. */
typedef SL_LIST(size_t) sl_indices;
sl_indices sl_shard_get_indices(const sl_options *options, const sl_string_list *paths);

sl_string_list sl_shard_get_paths(const sl_options *options, const sl_string_list *paths);
