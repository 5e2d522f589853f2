/* process.h: the current process and its environment. */
#pragma once

#include "base/str.h"

#include <stdio.h>

/* The first call of `main`. Afterwards `argv` is UTF-8 with forward slashes in paths, the standard
 * streams are binary, and text functions use the C locale. */
void sl_process_init(int argc, char **argv);

/* A file in the directory of the executable; `relative_path` may start with "..". */
const char *sl_process_get_sibling_path(sl_arena *arena, const char *relative_path);

/* Runs the program `name` from the directory of the executable in place of this process. It
 * overwrites `argv[0]`, and returns only on failure, with the reason. */
const char *sl_process_replace(sl_arena *arena, const char *name, char **argv);

/* Enters the directory at the absolute `path` if that is no longer the working directory, as after
 * it was deleted and created again. Returns whether the working directory changed. */
bool sl_process_restore_working_directory(const char *path);

bool sl_process_has_display(void);

/* Whether `stream` is a terminal that understands ANSI escape sequences. */
bool sl_stream_is_terminal(FILE *stream);

/* Keeps the allocator from returning freed memory to the system after each frame. */
void sl_process_retain_freed_memory(void);

/* Sets an environment variable that is not set yet, for this process and its later workers. */
void sl_process_set_default_variable(const char *name, const char *value);
