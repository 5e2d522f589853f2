#include "platform/file_watcher.h"

#include "platform/thread.h"

#include <errno.h>
#include <stdalign.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    COMPLETION_EVENTS = IN_CLOSE_WRITE | IN_MOVED_TO,
    REMOVAL_EVENTS = IN_DELETE_SELF | IN_MOVE_SELF,
    WATCHED_EVENTS = COMPLETION_EVENTS | REMOVAL_EVENTS | IN_MODIFY | IN_CREATE | IN_DELETE |
                     IN_MOVED_FROM | IN_ATTRIB,
};

struct sl_file_watcher {
    int inotify, stop_event, epoll;
    void (*wake)(void);
    sl_thread *thread;
};

static void wake_on_events(void *context) {
    const sl_file_watcher *watcher = context;
    for (;;) {
        struct epoll_event event = {0};
        if (epoll_wait(watcher->epoll, &event, 1, -1) == 1) {
            if (event.data.fd == watcher->stop_event) {
                return;
            }
            watcher->wake();
        }
    }
}

static bool start_thread(sl_file_watcher *watcher) {
    struct epoll_event changes = {EPOLLIN | EPOLLET, {.fd = watcher->inotify}};
    struct epoll_event stop = {EPOLLIN, {.fd = watcher->stop_event}};
    if (epoll_ctl(watcher->epoll, EPOLL_CTL_ADD, watcher->inotify, &changes) == 0 &&
        epoll_ctl(watcher->epoll, EPOLL_CTL_ADD, watcher->stop_event, &stop) == 0) {
        watcher->thread = sl_thread_start(wake_on_events, watcher);
    }
    return watcher->thread != NULL;
}

static void report_limit(sl_diags *diags, const char *limit_name) {
    sl_diag *warning = sl_diag_warning(diags, SL_E_IO, (sl_span){0},
                                       "cannot watch files for changes; press F5 to reload");
    sl_diag_help(warning, "raise the system's limit, fs.inotify.%s", limit_name);
}

sl_file_watcher *sl_file_watcher_create(void (*wake)(void), sl_diags *diags) {
    sl_file_watcher *watcher = sl_check_allocation(malloc(sizeof *watcher));
    *watcher = (sl_file_watcher){
        .inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC),
        .stop_event = eventfd(0, EFD_CLOEXEC),
        .epoll = epoll_create1(EPOLL_CLOEXEC),
        .wake = wake,
    };
    if (watcher->inotify < 0 || (wake && !start_thread(watcher))) {
        report_limit(diags, "max_user_instances");
    }
    return watcher;
}

void sl_file_watcher_destroy(sl_file_watcher *watcher) {
    if (watcher->thread) {
        eventfd_write(watcher->stop_event, 1);
        sl_thread_join(watcher->thread);
    }
    close(watcher->epoll);
    close(watcher->stop_event);
    close(watcher->inotify);
    free(watcher);
}

int sl_file_watcher_add(sl_file_watcher *watcher, const char *path, sl_diags *diags) {
    int watch_id = inotify_add_watch(watcher->inotify, path, WATCHED_EVENTS | IN_ONLYDIR);
    if (watch_id < 0 && errno == ENOSPC) {
        report_limit(diags, "max_user_watches");
    }
    return watch_id < 0 ? SL_NO_WATCH : watch_id;
}

void sl_file_watcher_remove(sl_file_watcher *watcher, int watch_id) {
    inotify_rm_watch(watcher->inotify, watch_id);
}

void sl_file_watcher_read(sl_file_watcher *watcher, sl_file_event_handler *handle, void *context) {
    alignas(struct inotify_event) char bytes[16 << 10];
    for (ssize_t size; (size = read(watcher->inotify, bytes, sizeof bytes)) > 0;) {
        for (const char *cursor = bytes; cursor < bytes + size;) {
            const struct inotify_event *event = (const struct inotify_event *)cursor;
            cursor += sizeof *event + event->len;
            if (event->len || event->mask & (REMOVAL_EVENTS | IN_Q_OVERFLOW)) {
                handle(context, &(sl_file_event){
                                    event->mask & IN_Q_OVERFLOW ? SL_ALL_WATCHES : event->wd,
                                    event->len ? event->name : NULL,
                                    event->mask & COMPLETION_EVENTS,
                                });
            }
        }
    }
}
