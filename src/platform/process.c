#include "platform/process.h"

#include "platform/filesystem.h"
#include "platform/system.h"

#include <stdlib.h>

const char *sl_process_get_sibling_path(sl_arena *arena, const char *relative_path) {
    char executable[SL_MAX_PATH];
    size_t size = sizeof executable;
    const char *directory =
        uv_exepath(executable, &size) == 0
            ? sl_path_get_directory(arena, sl_system_from_native_path(executable))
            : ".";
    return sl_path_join(arena, directory, relative_path);
}

bool sl_process_restore_working_directory(const char *path) {
    sl_file_info expected = sl_file_get_info(path);
    sl_file_info actual = sl_file_get_info(".");
    return expected.type == SL_FILE_TYPE_DIRECTORY && !sl_file_is_same(&expected, &actual) &&
           uv_chdir(path) == 0;
}

void sl_process_set_default_variable(const char *name, const char *value) {
    if (!getenv(name)) {
        uv_os_setenv(name, value);
    }
}
