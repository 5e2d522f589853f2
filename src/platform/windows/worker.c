#include "platform/system.h"

#include <fcntl.h>
#include <io.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

enum { ABORT_STATUS = 3, TIMEOUT_STATUS = 1460 /* ERROR_TIMEOUT */, CPU_POLL_INTERVAL_MS = 50 };

/* These stand in for the two interval timers that Linux keeps for each process. */
static HANDLE wall_timer, cpu_timer;
static _Atomic uint64_t cpu_deadline; /* in units of 100 ns */

/* libuv's job object already ends the workers with their parent. */
void sl_system_init_worker(uv_file output) {
    SetHandleInformation(uv_get_osfhandle(output), HANDLE_FLAG_INHERIT, 0);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
}

void sl_system_describe_exit(int64_t exit_status, int signal_number, sl_worker_event *event) {
    uint32_t status = (uint32_t)exit_status;
    bool is_exception = status >> 31;
    event->type = status == TIMEOUT_STATUS                                  ? SL_WORKER_TIMED_OUT
                  : is_exception || status == ABORT_STATUS || signal_number ? SL_WORKER_CRASHED
                                                                            : SL_WORKER_EXITED;
    (void)snprintf(event->exit_description, sizeof event->exit_description,
                   is_exception ? "exception 0x%08X" : "exit status %u", status);
}

static void CALLBACK terminate_process(void *context, BOOLEAN has_fired) {
    (void)context, (void)has_fired;
    TerminateProcess(GetCurrentProcess(), TIMEOUT_STATUS);
}

void sl_worker_set_timeout(double seconds) {
    if (wall_timer) {
        DeleteTimerQueueTimer(NULL, wall_timer, NULL);
        wall_timer = NULL;
    }
    if (seconds > 0) {
        CreateTimerQueueTimer(&wall_timer, NULL, terminate_process, NULL,
                              (DWORD)ceil(seconds * 1e3), 0, WT_EXECUTEINTIMERTHREAD);
    }
}

static uint64_t get_cpu_time(void) {
    FILETIME creation_time;
    FILETIME exit_time;
    FILETIME kernel_time;
    FILETIME user_time;
    GetProcessTimes(GetCurrentProcess(), &creation_time, &exit_time, &kernel_time, &user_time);
    return (uint64_t)user_time.dwHighDateTime << 32 | user_time.dwLowDateTime;
}

static void CALLBACK check_cpu_time(void *context, BOOLEAN has_fired) {
    if (get_cpu_time() > cpu_deadline) {
        terminate_process(context, has_fired);
    }
}

void sl_worker_add_cpu_timeout(double seconds) {
    cpu_deadline += (uint64_t)(seconds * 1e7) + (cpu_timer ? 0 : get_cpu_time());
    if (!cpu_timer) {
        CreateTimerQueueTimer(&cpu_timer, NULL, check_cpu_time, NULL, CPU_POLL_INTERVAL_MS,
                              CPU_POLL_INTERVAL_MS, WT_EXECUTEINTIMERTHREAD);
    }
}

void sl_worker_silence_crashes(void) {
    _dup2(_open("NUL", _O_WRONLY), 2);
    _dup2(2, 1);
}
