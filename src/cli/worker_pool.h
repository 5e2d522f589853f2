/* worker_pool.h: runs jobs in long-lived worker processes, so that all cores are used and a shader
 * that hangs or crashes the driver costs only its own job. A worker parses the command line itself,
 * and receives nothing else but the readable directories and its jobs. */
#pragma once

#include "cli/console.h"
#include "cli/job.h"

typedef struct sl_job_batch {
    const sl_options *options;
    sl_console *console;
    /* Once a job hangs or crashes, those after it with the same `input` pointer (the rest of a
     * sequence) are dropped. */
    const sl_job *jobs;
    size_t count;
    void *state;
    /* Called in the main process, in the jobs' order, after the diagnostics have been printed. */
    void (*finish)(void *state, size_t job_index, const sl_job_result *result);
} sl_job_batch;

/* Without OpenGL it stops at the first job, which is not finished. */
sl_status sl_job_batch_run(const sl_job_batch *batch);

/* If this process is a worker, runs its jobs and exits. */
void sl_worker_pool_serve(void);
