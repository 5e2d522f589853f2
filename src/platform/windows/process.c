#include "platform/process.h"

#include "platform/system.h"
#include "platform/windows/wide_string.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

/* The console outlives this process, so its code page is restored. */
static UINT original_code_page;

/* Shared while a file is being replaced, and exclusive once the process is ending. */
static SRWLOCK termination_lock = SRWLOCK_INIT;

static void restore_code_page(void) {
    SetConsoleOutputCP(original_code_page);
}

static BOOL WINAPI handle_console_event(DWORD event) {
    (void)event;
    AcquireSRWLockExclusive(&termination_lock);
    restore_code_page();
    return FALSE; /* the default handler then ends the process */
}

void sl_process_init(int argc, char **argv) {
    int wide_count = 0;
    wchar_t **wide_arguments = CommandLineToArgvW(GetCommandLineW(), &wide_count);
    sl_arena *arena = sl_arena_create(); /* lives as long as `argv` */
    for (int i = 0; i < argc; i++) {
        if (wide_count == argc) {
            argv[i] = sl_wide_to_utf8(arena, wide_arguments[i], wcslen(wide_arguments[i]));
        }
        sl_system_from_native_path(argv[i]);
    }
    LocalFree(wide_arguments);
    for (int descriptor = 0; descriptor < 3; descriptor++) {
        _setmode(descriptor, _O_BINARY);
    }
    original_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_code_page);
    SetConsoleCtrlHandler(handle_console_event, TRUE);
}

static void exit_like_child(uv_process_t *process, int64_t exit_status, int signal_number) {
    (void)process, (void)signal_number;
    exit((int)exit_status);
}

/* Windows has no exec, so this process waits for the program and exits with its status. */
const char *sl_process_replace(sl_arena *arena, const char *name, char **argv) {
    argv[0] = sl_format(arena, "%s.exe", sl_process_get_sibling_path(arena, name));
    uv_stdio_container_t streams[] = {
        {UV_INHERIT_FD, {.fd = 0}}, {UV_INHERIT_FD, {.fd = 1}}, {UV_INHERIT_FD, {.fd = 2}}};
    uv_process_options_t options = {.exit_cb = exit_like_child,
                                    .file = argv[0],
                                    .args = argv,
                                    .stdio_count = SL_COUNT(streams),
                                    .stdio = streams};
    (void)fflush(NULL);
    int error = uv_spawn(uv_default_loop(), SL_NEW(arena, uv_process_t), &options);
    if (!error) {
        uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    }
    return uv_strerror(error);
}

bool sl_process_has_display(void) {
    return true;
}

bool sl_stream_is_terminal(FILE *stream) {
    HANDLE console = uv_get_osfhandle(_fileno(stream));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void sl_system_run_uninterrupted(void (*function)(void *context), void *context) {
    AcquireSRWLockShared(&termination_lock);
    function(context);
    ReleaseSRWLockShared(&termination_lock);
}

/* Windows needs none of the following. */

void sl_system_run_without_sigpipe(void (*function)(void *context), void *context) {
    function(context);
}

void sl_system_use_c_locale(void) {
}

void sl_process_retain_freed_memory(void) {
}

void sl_prefer_huge_pages(void *memory, size_t size) {
    (void)memory, (void)size;
}
