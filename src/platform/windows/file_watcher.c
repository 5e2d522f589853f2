/* One thread receives ReadDirectoryChangesW's completions and queues their events. */
#include "platform/file_watcher.h"

#include "platform/filesystem.h"
#include "platform/thread.h"
#include "platform/windows/wide_string.h"

#include <stdlib.h>
#include <windows.h>

/* While its handle is open, exactly one read is pending. */
typedef struct directory_watch {
    OVERLAPPED overlapped; /* first, so that a completion leads to its watch */
    struct directory_watch *next;
    HANDLE handle;
    sl_file_info directory;
    int id;
    bool is_removed; /* the thread frees it when its read has been canceled */
    DWORD buffer[4 << 10];
} directory_watch;

struct sl_file_watcher {
    HANDLE port;
    sl_thread *thread;
    void (*wake)(void);
    sl_mutex *mutex; /* guards the rest */
    directory_watch *watches;
    int next_id;
    bool is_stopping;
    sl_arena *event_arena;
    SL_LIST(sl_file_event) events;
};

static bool start_read(directory_watch *watch) {
    DWORD filter = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                   FILE_NOTIFY_CHANGE_ATTRIBUTES | FILE_NOTIFY_CHANGE_SIZE |
                   FILE_NOTIFY_CHANGE_LAST_WRITE;
    return ReadDirectoryChangesW(watch->handle, watch->buffer, sizeof watch->buffer, FALSE, filter,
                                 NULL, &watch->overlapped, NULL);
}

static void free_watch(sl_file_watcher *watcher, directory_watch *watch) {
    directory_watch **link = &watcher->watches;
    while (*link != watch) {
        link = &(*link)->next;
    }
    *link = watch->next;
    CloseHandle(watch->handle);
    free(watch);
}

static void queue_events(sl_file_watcher *watcher, const directory_watch *watch) {
    for (const FILE_NOTIFY_INFORMATION *change = (const void *)watch->buffer;;
         change = (const void *)((const char *)change + change->NextEntryOffset)) {
        const char *name = sl_wide_to_utf8(watcher->event_arena, change->FileName,
                                           change->FileNameLength / sizeof(wchar_t));
        SL_PUSH(watcher->event_arena, &watcher->events,
                (sl_file_event){watch->id, name, change->Action == FILE_ACTION_RENAMED_NEW_NAME});
        if (!change->NextEntryOffset) {
            return;
        }
    }
}

/* A `size` of 0 means that the buffer overflowed, and a failure that the directory is gone. */
static void handle_completion(sl_file_watcher *watcher, directory_watch *watch, bool has_succeeded,
                              DWORD size) {
    if (!watch->is_removed && has_succeeded && size) {
        queue_events(watcher, watch);
    }
    bool is_active = !watch->is_removed && has_succeeded && start_read(watch);
    if (!watch->is_removed && (!is_active || !size)) {
        SL_PUSH(watcher->event_arena, &watcher->events, (sl_file_event){watch->id});
    }
    if (!is_active) {
        free_watch(watcher, watch);
    }
}

static void receive_completions(void *context) {
    sl_file_watcher *watcher = context;
    for (bool is_done = false; !is_done;) {
        DWORD size = 0;
        ULONG_PTR key = 0;
        OVERLAPPED *overlapped = NULL;
        bool has_succeeded =
            GetQueuedCompletionStatus(watcher->port, &size, &key, &overlapped, INFINITE);
        sl_mutex_lock(watcher->mutex);
        if (overlapped) {
            handle_completion(watcher, (directory_watch *)overlapped, has_succeeded, size);
        }
        bool has_events = watcher->events.count && !watcher->is_stopping;
        is_done = watcher->is_stopping && !watcher->watches;
        sl_mutex_unlock(watcher->mutex);
        if (has_events && watcher->wake) {
            watcher->wake();
        }
    }
}

sl_file_watcher *sl_file_watcher_create(void (*wake)(void), sl_diags *diags) {
    sl_file_watcher *watcher = sl_check_allocation(malloc(sizeof *watcher));
    *watcher = (sl_file_watcher){.port = CreateIoCompletionPort(INVALID_HANDLE_VALUE, NULL, 0, 1),
                                 .wake = wake,
                                 .mutex = sl_mutex_create(),
                                 .event_arena = sl_arena_create()};
    watcher->thread = watcher->port ? sl_thread_start(receive_completions, watcher) : NULL;
    if (!watcher->thread) {
        sl_diag_warning(diags, SL_E_IO, (sl_span){0},
                        "cannot watch files for changes; press F5 to reload");
    }
    return watcher;
}

void sl_file_watcher_remove(sl_file_watcher *watcher, int watch_id) {
    sl_mutex_lock(watcher->mutex);
    for (directory_watch *watch = watcher->watches; watch; watch = watch->next) {
        if (watch->id == watch_id || watch_id == SL_ALL_WATCHES) {
            watch->is_removed = true;
            CancelIoEx(watch->handle, NULL);
        }
    }
    watcher->is_stopping |= watch_id == SL_ALL_WATCHES;
    sl_mutex_unlock(watcher->mutex);
}

void sl_file_watcher_destroy(sl_file_watcher *watcher) {
    if (watcher->thread) {
        sl_file_watcher_remove(watcher, SL_ALL_WATCHES);
        PostQueuedCompletionStatus(watcher->port, 0, 0, NULL);
        sl_thread_join(watcher->thread);
    }
    CloseHandle(watcher->port);
    sl_mutex_destroy(watcher->mutex);
    sl_arena_destroy(watcher->event_arena);
    free(watcher);
}

static int open_watch(sl_file_watcher *watcher, const char *path, sl_file_info directory) {
    sl_wide_path wide = sl_path_to_wide(path);
    HANDLE handle = CreateFileW(
        wide.text, FILE_LIST_DIRECTORY, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
        NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return SL_NO_WATCH;
    }
    directory_watch *watch = sl_check_allocation(malloc(sizeof *watch));
    *watch = (directory_watch){.next = watcher->watches, handle, directory, watcher->next_id++};
    watcher->watches = watch;
    if (!CreateIoCompletionPort(handle, watcher->port, 0, 0) || !start_read(watch)) {
        free_watch(watcher, watch);
        return SL_NO_WATCH;
    }
    return watch->id;
}

int sl_file_watcher_add(sl_file_watcher *watcher, const char *path, sl_diags *diags) {
    (void)diags;
    sl_file_info directory = sl_file_get_info(path);
    if (!watcher->thread || directory.type != SL_FILE_TYPE_DIRECTORY) {
        return SL_NO_WATCH;
    }
    sl_mutex_lock(watcher->mutex);
    const directory_watch *watch = watcher->watches;
    while (watch && (watch->is_removed || !sl_file_is_same(&watch->directory, &directory))) {
        watch = watch->next;
    }
    int watch_id = watch ? watch->id : open_watch(watcher, path, directory);
    sl_mutex_unlock(watcher->mutex);
    return watch_id;
}

void sl_file_watcher_read(sl_file_watcher *watcher, sl_file_event_handler *handle, void *context) {
    sl_mutex_lock(watcher->mutex);
    for (size_t i = 0; i < watcher->events.count; i++) {
        handle(context, &watcher->events.items[i]);
    }
    memset(&watcher->events, 0, sizeof watcher->events);
    sl_arena_reset(watcher->event_arena);
    sl_mutex_unlock(watcher->mutex);
}
