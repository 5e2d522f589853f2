/* readable_roots.h: the directories whose files a command may quote. A project under test can name
 * any path, and a CI log or report is often public. */
#pragma once

#include "cli/options.h"

/* Start one as `sl_readable_roots roots = {.arena = arena};`. */
typedef struct sl_readable_roots {
    sl_arena *arena;
    sl_string_list directories; /* with links resolved */
    sl_map visited;             /* the directories of inputs and projects already added */
} sl_readable_roots;

/* Adds the working directory, each -I, and each input of the command line. */
void sl_readable_roots_add_options(sl_readable_roots *roots, const sl_options *options);

/* Adds the Unity project of `path` and its packages, else its git work tree, else its directory. */
void sl_readable_roots_add_input(sl_readable_roots *roots, const char *path);

/* Returns `diag`, or if it is located outside the roots, a copy without the file's content. */
const sl_diag *sl_readable_roots_redact(const sl_readable_roots *roots, const sl_diag *diag);

/* The nearest of `directory` and its ancestors that has a .git entry; NULL if there is none. */
const char *sl_find_work_tree(sl_arena *arena, const char *directory);
