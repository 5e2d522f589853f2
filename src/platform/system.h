/* system.h: the primitives that libuv lacks, implemented once in linux/ and once in windows/.
 * Private to platform/. Functions that return an int return 0 or a libuv error code. */
#pragma once

#include "platform/path.h"
#include "platform/worker.h"

#include <uv.h>

/* `path` in the form that libuv's file functions need. The result may point into `buffer`. */
const char *sl_system_to_native_path(const char *path, char buffer[SL_MAX_PATH]);
#define SL_NATIVE_PATH(path) sl_system_to_native_path(path, (char[SL_MAX_PATH]){0})

/* Converts a path that the system returned to one with forward slashes, in place. */
char *sl_system_from_native_path(char *path);

/* An existing `path` in the letter case that the filesystem stores, so that one file has one path.
 */
const char *sl_system_restore_case(sl_arena *arena, const char *path);

/* Opens without waiting for the writer of a FIFO. Returns a descriptor or an error code. */
uv_file sl_system_open_for_reading(const char *path);

/* Atomic. Without `can_replace`, an existing `destination` gives UV_EEXIST. */
int sl_system_rename(const char *source, const char *destination, bool can_replace);

/* Calls `function` with termination signals deferred until it returns. */
void sl_system_run_uninterrupted(void (*function)(void *context), void *context);

/* Calls `function` so that a write to a closed pipe fails instead of ending the process. */
void sl_system_run_without_sigpipe(void (*function)(void *context), void *context);

/* Makes <ctype.h>, strcasecmp, strtod and printf use the C locale on the calling thread, whatever
 * a library passes to setlocale. */
void sl_system_use_c_locale(void);

/* Makes `output` private to this process, and arranges that it ends with its parent. */
void sl_system_init_worker(uv_file output);

/* Sets `type` and `exit_description` of `event` from a child's exit. */
void sl_system_describe_exit(int64_t exit_status, int signal_number, sl_worker_event *event);

/* These two are portable, and defined in filesystem.c. */

/* Reads until `size` bytes or the end of the file. Returns the count or an error code. */
int64_t sl_system_read(uv_file file, void *buffer, size_t size);
int sl_system_write(uv_file file, sl_str bytes);

enum { SL_MAX_TRANSFER_SIZE = 1 << 30 }; /* libuv's buffer lengths have 32 bits */
