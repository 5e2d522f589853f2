#include "viewer/session/watch.h"

#include "platform/clock.h"
#include "platform/file_watcher.h"
#include "platform/filesystem.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* Long enough for an editor to finish deleting and recreating a file. */
enum { DEBOUNCE_MS = 150 };

typedef struct watched_file {
    const char *path;
    int watch_id;          /* of its nearest existing directory */
    uint64_t content_hash; /* of what was last reported; 0 if unknown */
    double due_ms;         /* 0 if it has not changed */
} watched_file;

/* A name in a watched directory that leads to a file. */
typedef struct watch_entry {
    int watch_id;
    const char *name; /* NULL for any shader */
    watched_file *file;
} watch_entry;

typedef struct watch_set {
    sl_arena *arena;
    SL_LIST(watched_file *) files;
    SL_LIST(watch_entry) entries;
    SL_LIST(int) watch_ids;
    sl_map files_by_path, watch_ids_by_path;
} watch_set;

struct sl_watch {
    sl_arena *arena;
    sl_file_watcher *watcher;
    int64_t mark_time_ns;
    watch_set set;
};

sl_watch *sl_watch_create(void (*wake)(void), sl_diags *diags) {
    sl_arena *arena = sl_arena_create();
    sl_watch *watch = SL_NEW(arena, sl_watch);
    *watch = (sl_watch){arena, sl_file_watcher_create(wake, diags)};
    return watch;
}

void sl_watch_destroy(sl_watch *watch) {
    sl_file_watcher_destroy(watch->watcher);
    sl_arena_destroy(watch->set.arena);
    sl_arena_destroy(watch->arena);
}

void sl_watch_mark(sl_watch *watch) {
    watch->mark_time_ns = sl_clock_get_file_time_ns();
}

static bool matches_event(const watch_entry *entry, const sl_file_event *event) {
    if (entry->watch_id != event->watch_id || !event->name) {
        return entry->watch_id == event->watch_id || event->watch_id == SL_ALL_WATCHES;
    }
    /* File lookup is case-insensitive. */
    return entry->name ? strcasecmp(entry->name, event->name) == 0
                       : sl_ends_with_nocase(event->name, ".shader");
}

typedef struct event_batch {
    const watch_set *set;
    double time_ms;
    bool is_during_load; /* the file may have been read in any state, so its hash is invalid */
} event_batch;

static void handle_event(void *context, const sl_file_event *event) {
    const event_batch *batch = context;
    for (size_t i = 0; i < batch->set->entries.count; i++) {
        const watch_entry *entry = &batch->set->entries.items[i];
        if (matches_event(entry, event)) {
            entry->file->due_ms = batch->time_ms + (event->is_complete ? 0 : DEBOUNCE_MS);
            if (batch->is_during_load || !event->name) {
                entry->file->content_hash = 0;
            }
        }
    }
}

static int watch_directory(sl_watch *watch, const char *path, sl_diags *diags) {
    watch_set *set = &watch->set;
    int *watch_id = sl_map_get(&set->watch_ids_by_path, sl_str_from_cstring(path));
    if (!watch_id) {
        watch_id = SL_NEW(set->arena, int);
        *watch_id = sl_file_watcher_add(watch->watcher, path, diags);
        sl_map_put(set->arena, &set->watch_ids_by_path, sl_str_from_cstring(path), watch_id);
        SL_PUSH(set->arena, &set->watch_ids, *watch_id);
    }
    return *watch_id;
}

/* Watches the nearest existing ancestor of `path`. */
static int add_entry(sl_watch *watch, watched_file *file, const char *path, sl_diags *diags) {
    for (;;) {
        const char *parent = sl_path_get_directory(watch->set.arena, path);
        int watch_id = watch_directory(watch, parent, diags);
        if (watch_id != SL_NO_WATCH || strcmp(parent, path) == 0) {
            SL_PUSH(watch->set.arena, &watch->set.entries,
                    (watch_entry){watch_id, sl_path_get_name(path), file});
            return watch_id;
        }
        path = parent;
    }
}

static bool has_changed_since(const char *path, int64_t time_ns) {
    sl_file_info info = sl_file_get_info(path);
    return info.type == SL_FILE_TYPE_REGULAR && info.change_time_ns >= time_ns;
}

static void add_file(sl_watch *watch, const char *path, const watched_file *previous,
                     sl_diags *diags) {
    watch_set *set = &watch->set;
    watched_file *file = SL_NEW(set->arena, watched_file);
    *file = previous ? *previous : (watched_file){0};
    file->path = sl_strdup(set->arena, path);
    file->watch_id = add_entry(watch, file, file->path, diags);
    SL_PUSH(set->arena, &set->files, file);
    sl_map_put(set->arena, &set->files_by_path, sl_str_from_cstring(file->path), file);

    sl_file_type type = sl_file_get_link_info(path).type;
    const char *link_target = type == SL_FILE_TYPE_LINK ? sl_path_resolve(set->arena, path) : NULL;
    if (type == SL_FILE_TYPE_DIRECTORY) {
        int watch_id = watch_directory(watch, file->path, diags);
        SL_PUSH(set->arena, &set->entries, (watch_entry){watch_id, NULL, file});
    } else if (link_target) {
        add_entry(watch, file, link_target, diags);
    }
    if ((!previous || previous->watch_id != file->watch_id) &&
        has_changed_since(path, watch->mark_time_ns)) {
        file->due_ms = sl_clock_get_ms();
        file->content_hash = 0;
    }
}

static bool contains_watch(const watch_set *set, int watch_id) {
    for (size_t i = 0; i < set->watch_ids.count; i++) {
        if (set->watch_ids.items[i] == watch_id) {
            return true;
        }
    }
    return false;
}

void sl_watch_follow(sl_watch *watch, const sl_string_list *paths, sl_diags *diags) {
    sl_file_watcher_read(watch->watcher, handle_event,
                         &(event_batch){&watch->set, sl_clock_get_ms(), .is_during_load = true});
    watch_set previous = watch->set;
    watch->set = (watch_set){.arena = sl_arena_create()};
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        add_file(watch, path, sl_map_get(&previous.files_by_path, sl_str_from_cstring(path)),
                 diags);
    }
    for (size_t i = 0; i < previous.watch_ids.count; i++) {
        if (!contains_watch(&watch->set, previous.watch_ids.items[i])) {
            sl_file_watcher_remove(watch->watcher, previous.watch_ids.items[i]);
        }
    }
    sl_arena_destroy(previous.arena);
}

static uint64_t hash_content(const char *path) {
    sl_diags *ignored = sl_diags_create(); /* the reload reports any error */
    sl_str bytes = sl_file_read(ignored->arena, &(sl_read_desc){.path = path}, ignored);
    uint64_t hash = bytes.data ? sl_hash(bytes.data, bytes.length, 0) : 0;
    sl_diags_destroy(ignored);
    return hash;
}

double sl_watch_collect(sl_watch *watch, bool skip_debounce, sl_file_dependencies *changed) {
    double now_ms = sl_clock_get_ms();
    sl_file_watcher_read(watch->watcher, handle_event, &(event_batch){&watch->set, now_ms});
    double wait_ms = INFINITY;
    for (size_t i = 0; i < watch->set.files.count; i++) {
        watched_file *file = watch->set.files.items[i];
        if (file->due_ms > now_ms && !skip_debounce) {
            wait_ms = fmin(wait_ms, file->due_ms - now_ms);
        } else if (file->due_ms) {
            uint64_t content_hash = hash_content(file->path);
            if (!content_hash || content_hash != file->content_hash) {
                sl_file_dependencies_add(changed, file->path);
            }
            file->content_hash = content_hash;
            file->due_ms = 0;
        }
    }
    return wait_ms / 1000;
}
