#include "platform/system.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <unistd.h>

/* The parent's end of the output closes when it dies. PR_SET_PDEATHSIG would instead fire when the
 * thread that spawned the worker ends. */
static void *terminate_with_parent(void *output) {
    struct pollfd hangup = {.fd = (int)(intptr_t)output};
    while (poll(&hangup, 1, -1) < 1) {
    }
    kill(getpid(), SIGTERM);
    return NULL;
}

static void start_parent_monitor(void *output) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, terminate_with_parent, output) == 0) {
        pthread_detach(thread);
    }
}

void sl_system_init_worker(uv_file output) {
    fcntl(output, F_SETFD, FD_CLOEXEC);
    /* The monitor inherits the blocked signals, so it cannot receive one during a file write. */
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    sl_system_run_uninterrupted(start_parent_monitor, (void *)(intptr_t)output);
}

void sl_system_describe_exit(int64_t exit_status, int signal_number, sl_worker_event *event) {
    char *text = event->exit_description;
    if (signal_number) {
        bool has_timed_out = signal_number == SIGALRM || signal_number == SIGPROF;
        event->type = has_timed_out ? SL_WORKER_TIMED_OUT : SL_WORKER_CRASHED;
        (void)snprintf(text, sizeof event->exit_description, "%s", strsignal(signal_number));
    } else {
        event->type = SL_WORKER_EXITED;
        (void)snprintf(text, sizeof event->exit_description, "exit status %d", (int)exit_status);
    }
}

static void set_timer(int timer, double seconds) {
    int64_t microseconds = (int64_t)ceil(seconds * 1e6);
    struct itimerval value = {.it_value = {microseconds / 1000000, microseconds % 1000000}};
    setitimer(timer, &value, NULL);
}

void sl_worker_set_timeout(double seconds) {
    set_timer(ITIMER_REAL, seconds);
}

void sl_worker_add_cpu_timeout(double seconds) {
    struct itimerval remaining;
    getitimer(ITIMER_PROF, &remaining);
    set_timer(ITIMER_PROF, seconds + remaining.it_value.tv_sec + remaining.it_value.tv_usec * 1e-6);
}

void sl_worker_silence_crashes(void) {
    prctl(PR_SET_DUMPABLE, 0);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}
