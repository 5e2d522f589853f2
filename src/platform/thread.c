#include "platform/thread.h"

#include "platform/system.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Each job may hold a large image, so more at once would cost more memory than it saves time. */
enum { MAX_PARALLEL_THREADS = 6 };

/* The parsers' nesting limits assume this much on every thread. */
enum { STACK_SIZE = 8 << 20 };

struct sl_thread {
    uv_thread_t handle;
    void (*run)(void *context);
    void *context;
};

struct sl_mutex {
    uv_mutex_t handle;
};

struct sl_condition {
    uv_cond_t handle;
};

static void run_thread(void *argument) {
    const sl_thread *thread = argument;
    sl_system_use_c_locale();
    thread->run(thread->context);
}

sl_thread *sl_thread_start(void (*run)(void *context), void *context) {
    sl_thread *thread = sl_check_allocation(malloc(sizeof *thread));
    *thread = (sl_thread){.run = run, .context = context};
    uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_SIZE};
    if (uv_thread_create_ex(&thread->handle, &options, run_thread, thread) != 0) {
        free(thread);
        return NULL;
    }
    return thread;
}

void sl_thread_join(sl_thread *thread) {
    uv_thread_join(&thread->handle);
    free(thread);
}

sl_mutex *sl_mutex_create(void) {
    sl_mutex *mutex = sl_check_allocation(malloc(sizeof *mutex));
    uv_mutex_init(&mutex->handle);
    return mutex;
}

void sl_mutex_destroy(sl_mutex *mutex) {
    uv_mutex_destroy(&mutex->handle);
    free(mutex);
}

void sl_mutex_lock(sl_mutex *mutex) {
    uv_mutex_lock(&mutex->handle);
}

void sl_mutex_unlock(sl_mutex *mutex) {
    uv_mutex_unlock(&mutex->handle);
}

sl_condition *sl_condition_create(void) {
    sl_condition *condition = sl_check_allocation(malloc(sizeof *condition));
    uv_cond_init(&condition->handle);
    return condition;
}

void sl_condition_destroy(sl_condition *condition) {
    uv_cond_destroy(&condition->handle);
    free(condition);
}

void sl_condition_broadcast(sl_condition *condition) {
    uv_cond_broadcast(&condition->handle);
}

bool sl_condition_wait(sl_condition *condition, sl_mutex *mutex, double timeout_ms) {
    if (isinf(timeout_ms)) {
        uv_cond_wait(&condition->handle, &mutex->handle);
        return true;
    }
    uint64_t timeout_ns = (uint64_t)(fmax(timeout_ms, 0) * 1e6);
    return uv_cond_timedwait(&condition->handle, &mutex->handle, timeout_ns) == 0;
}

size_t sl_get_core_count(void) {
    return uv_available_parallelism();
}

typedef struct job_queue {
    void (*run)(void *job);
    char *jobs;
    size_t count, size;
    atomic_size_t next_index;
} job_queue;

static void run_queued_jobs(void *context) {
    job_queue *queue = context;
    for (size_t i; (i = atomic_fetch_add(&queue->next_index, 1)) < queue->count;) {
        queue->run(queue->jobs + i * queue->size);
    }
}

void sl_run_parallel(void (*run)(void *job), void *jobs, size_t count, size_t size) {
    size_t core_count = count > 1 ? sl_get_core_count() : 1;
    size_t thread_count = SL_MIN(count, SL_MIN(core_count, (size_t)MAX_PARALLEL_THREADS));
    job_queue queue = {.run = run, .jobs = jobs, .count = count, .size = size};
    sl_thread *threads[MAX_PARALLEL_THREADS];
    size_t started_count = 0;
    while (started_count + 1 < thread_count &&
           (threads[started_count] = sl_thread_start(run_queued_jobs, &queue))) {
        started_count++;
    }
    run_queued_jobs(&queue);
    for (size_t i = 0; i < started_count; i++) {
        sl_thread_join(threads[i]);
    }
}
