#include "platform/process.h"

#include "platform/system.h"

#include <errno.h>
#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* glibc returns a static object for "C", so there is nothing to free. */
void sl_system_use_c_locale(void) {
    uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void sl_process_init(int argc, char **argv) {
    (void)argc, (void)argv;
    sl_system_use_c_locale();
    /* A write past `ulimit -f` then fails like one to a full disk. */
    (void)signal(SIGXFSZ, SIG_IGN);
}

const char *sl_process_replace(sl_arena *arena, const char *name, char **argv) {
    argv[0] = (char *)sl_process_get_sibling_path(arena, name);
    (void)fflush(NULL);
    execv(argv[0], argv);
    return uv_strerror(uv_translate_sys_error(errno));
}

static bool is_variable_set(const char *name) {
    const char *value = getenv(name);
    return value && *value;
}

bool sl_process_has_display(void) {
    return is_variable_set("DISPLAY") || is_variable_set("WAYLAND_DISPLAY");
}

bool sl_stream_is_terminal(FILE *stream) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

/* llvmpipe frees its triangle lists after every frame. By default glibc returns that memory to the
 * kernel each time, and faulting it in again takes a tenth of a heavy frame. */
void sl_process_retain_freed_memory(void) {
    enum { MAX_HEAP_ALLOCATION = 4 << 20, MAX_RETAINED_BYTES = 128 << 20 };
    mallopt(M_MMAP_THRESHOLD, MAX_HEAP_ALLOCATION);
    mallopt(M_TRIM_THRESHOLD, MAX_RETAINED_BYTES);
}

/* Filling a large image or mesh otherwise spends more time in page faults than in the work. */
void sl_prefer_huge_pages(void *memory, size_t size) {
    const size_t page_size = 2 << 20;
    size_t offset = -(uintptr_t)memory % page_size;
    if (size >= 2 * page_size) {
        madvise((char *)memory + offset, (size - offset) / page_size * page_size, MADV_HUGEPAGE);
    }
}

void sl_system_run_uninterrupted(void (*function)(void *context), void *context) {
    sigset_t all_signals;
    sigset_t previous_mask;
    sigfillset(&all_signals);
    pthread_sigmask(SIG_BLOCK, &all_signals, &previous_mask);
    function(context);
    pthread_sigmask(SIG_SETMASK, &previous_mask, NULL);
}

void sl_system_run_without_sigpipe(void (*function)(void *context), void *context) {
    sigset_t pipe_signal;
    sigset_t previous_mask;
    sigemptyset(&pipe_signal);
    sigaddset(&pipe_signal, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe_signal, &previous_mask);
    function(context);
    sigtimedwait(&pipe_signal, NULL, &(struct timespec){0}); /* discards a pending one */
    pthread_sigmask(SIG_SETMASK, &previous_mask, NULL);
}
