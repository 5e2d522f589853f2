/* watch.h: notices when files change. It watches their directories, so that a
 * path is watched whatever replaces the file behind it, and even before it exists. */
#pragma once

#include "platform/file.h"

typedef struct sl_watch sl_watch;

/* `wake`, if given, is called on another thread when there may be something to collect. If the
 * system rejects, `diags` gains a warning and the watch stays silent. */
sl_watch *sl_watch_create(void (*wake)(void), sl_diags *diags);
void sl_watch_destroy(sl_watch *watch);

/* Call before reading files. Any that changes from now on is reported, even if it is watched
 * only afterwards. */
void sl_watch_mark(sl_watch *watch);

/* Replaces the watched paths. A directory stands for the shaders in it. */
void sl_watch_follow(sl_watch *watch, const sl_string_list *paths, sl_diags *diags);

/* Adds the paths that have changed. A file that is half written or has just vanished is held back
 * for a moment unless `skip_debounce`; the result is the seconds until the next is due, or
 * INFINITY. */
double sl_watch_collect(sl_watch *watch, bool skip_debounce, sl_file_dependencies *changed);
