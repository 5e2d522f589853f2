/* file_watcher.h: the system's notifications of changes in directories. libuv's own watcher cannot
 * tell a finished write from a partial one, which would delay every reload. */
#pragma once

#include "base/diag.h"

typedef struct sl_file_watcher sl_file_watcher;

enum { SL_NO_WATCH = -1, SL_ALL_WATCHES = -2 };

typedef struct sl_file_event {
    int watch_id;     /* SL_ALL_WATCHES if events were lost */
    const char *name; /* NULL if the directory itself is gone, or anything may have changed */
    bool is_complete; /* the writer has closed the file or renamed it into place */
} sl_file_event;

/* `wake`, if not NULL, is called on another thread when there are events to read. If the system
 * cannot watch files, `diags` gains a warning and there are never any events. */
sl_file_watcher *sl_file_watcher_create(void (*wake)(void), sl_diags *diags);
void sl_file_watcher_destroy(sl_file_watcher *watcher);

/* Returns SL_NO_WATCH if `path` is not a directory. One directory always has the same id. */
int sl_file_watcher_add(sl_file_watcher *watcher, const char *path, sl_diags *diags);
void sl_file_watcher_remove(sl_file_watcher *watcher, int watch_id);

typedef void sl_file_event_handler(void *context, const sl_file_event *event);

/* Calls `handle` for each pending event, without blocking. */
void sl_file_watcher_read(sl_file_watcher *watcher, sl_file_event_handler *handle, void *context);
