/* worker.h: child processes that exchange messages with their parent, so that a hang or a crash in
 * a driver or library costs one job. A worker is a new instance of the current executable, and
 * inherits nothing but the environment, the working directory, stdout and stderr. It ends when
 * its parent does. */
#pragma once

#include "base/str.h"

/* The parent's side. One thread at a time may use a group, except as noted. */
typedef struct sl_workers sl_workers;

typedef enum sl_worker_event_type {
    SL_WORKER_NO_EVENT, /* the wait timed out or was interrupted, or no worker is running */
    SL_WORKER_MESSAGE,
    SL_WORKER_EXITED,    /* by its own call to exit */
    SL_WORKER_TIMED_OUT, /* see sl_worker_set_timeout */
    SL_WORKER_CRASHED,
} sl_worker_event_type;

typedef struct sl_worker_event {
    sl_worker_event_type type;
    size_t worker_index;
    sl_str message; /* valid until the next wait */
    char exit_description[48];
} sl_worker_event;

/* A group of `count` workers, none of which is running yet. `role` is borrowed. */
sl_workers *sl_workers_create(const char *role, size_t count);

/* Closes each worker's input and waits for its exit. Returns false if any exit was abnormal. */
bool sl_workers_destroy(sl_workers *workers);

/* Starts a worker that is not running. Returns NULL, or the reason for the failure. */
const char *sl_workers_start(sl_workers *workers, size_t index);
bool sl_workers_is_running(const sl_workers *workers, size_t index);

/* Returns when `message` has been written. If the worker has ended, the next wait reports that. */
void sl_workers_send(sl_workers *workers, size_t index, sl_str message);

/* Waits for the next event of any worker. `timeout_ms` may be 0 or INFINITY. */
sl_worker_event sl_workers_wait(sl_workers *workers, double timeout_ms);

/* Ends the current or next wait early. Any thread may call this. */
void sl_workers_interrupt(sl_workers *workers);

/* Terminates a worker, if it is running, and discards its events. */
void sl_workers_kill(sl_workers *workers, size_t index);

/* The worker's side. */
typedef struct sl_worker_channel {
    int input, output;
} sl_worker_channel;

/* Returns false unless this process was started as a worker with `role`. */
bool sl_worker_connect(const char *role, sl_worker_channel *channel);

/* Each returns false once the parent has closed the channel. */
bool sl_worker_receive(const sl_worker_channel *channel, sl_arena *arena, sl_str *message);
bool sl_worker_send(const sl_worker_channel *channel, sl_str message);

/* Ends this process after `seconds`, replacing any earlier timeout. 0 cancels it. */
void sl_worker_set_timeout(double seconds);

/* Ends this process once it has used `seconds` more of CPU time than earlier calls allowed. */
void sl_worker_add_cpu_timeout(double seconds);

/* Discards stdout and stderr and disables core dumps, for a worker that is expected to crash. */
void sl_worker_silence_crashes(void);
