/* thread.h: threads, locks, and parallel loops. */
#pragma once

#include "base/arena.h"

typedef struct sl_thread sl_thread;

/* NULL if the system cannot start a thread. */
sl_thread *sl_thread_start(void (*run)(void *context), void *context);
void sl_thread_join(sl_thread *thread); /* waits for it and frees it */

typedef struct sl_mutex sl_mutex;

sl_mutex *sl_mutex_create(void);
void sl_mutex_destroy(sl_mutex *mutex);
void sl_mutex_lock(sl_mutex *mutex);
void sl_mutex_unlock(sl_mutex *mutex);

typedef struct sl_condition sl_condition;

sl_condition *sl_condition_create(void);
void sl_condition_destroy(sl_condition *condition);
void sl_condition_broadcast(sl_condition *condition);

/* `timeout_ms` may be INFINITY. Returns false on timeout; may wake spuriously. */
bool sl_condition_wait(sl_condition *condition, sl_mutex *mutex, double timeout_ms);

size_t sl_get_core_count(void); /* of those that this process may use */

/* Calls `run` on each of `count` jobs of `size` bytes, and returns when all are done. Arenas and
 * diagnostics are not thread safe, so each job needs its own. */
void sl_run_parallel(void (*run)(void *job), void *jobs, size_t count, size_t size);
