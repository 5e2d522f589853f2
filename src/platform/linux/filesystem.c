#include "platform/clock.h"
#include "platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

size_t sl_path_get_root_length(const char *path) {
    return path[0] == '/';
}

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows writes to it */
const char *sl_system_to_native_path(const char *path, char buffer[SL_MAX_PATH]) {
    (void)buffer;
    return path;
}

char *sl_system_from_native_path(char *path) {
    return path;
}

const char *sl_system_restore_case(sl_arena *arena, const char *path) {
    (void)arena;
    return path;
}

uv_file sl_system_open_for_reading(const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    return file < 0 ? uv_translate_sys_error(errno) : file;
}

int sl_system_rename(const char *source, const char *destination, bool can_replace) {
    unsigned flags = can_replace ? 0 : RENAME_NOREPLACE;
    bool has_failed = renameat2(AT_FDCWD, source, AT_FDCWD, destination, flags) != 0;
    return has_failed ? uv_translate_sys_error(errno) : 0;
}

int64_t sl_clock_get_file_time_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}
