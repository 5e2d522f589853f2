/* job.h: a unit of a command's work, its result, and how both cross between processes. */
#pragma once

#include "base/serializer.h"
#include "cli/options.h"
#include "engine/engine.h"

/* A pointer added here or to sl_input_desc needs a line in sl_serialize_job. */
typedef struct sl_job {
    const sl_input_desc *input;
    float time_offset;       /* in seconds */
    const char *output_path; /* for `render` */
    float orbit_degrees;     /* with --turntable */
} sl_job;

/* One job for each path, with the options' overrides. */
sl_job *sl_jobs_create(const sl_options *options, const sl_string_list *paths);

/* The reader takes the overrides other than `settings` and `keywords` from its own `options`. */
void sl_serialize_job(sl_serializer *s, sl_job *job, const sl_options *options);

enum { SL_JOB_RESULT_PART_COUNT = 4 };

typedef struct sl_job_result {
    sl_diags *diags;      /* its arena holds the rest */
    const char *renderer; /* "" if OpenGL never started */
    double milliseconds;
    sl_str parts[SL_JOB_RESULT_PART_COUNT]; /* the command's own results; aligned for any struct */
} sl_job_result;

sl_job_result sl_job_result_create(void);
void sl_job_result_destroy(sl_job_result *result);
void sl_serialize_job_result(sl_serializer *s, sl_job_result *result);

/* A copy of a struct without pointers, as a part. */
#define SL_JOB_RESULT_PART(result, object)                                                         \
    ((sl_str){sl_copy((result)->diags->arena, &(object), 1, sizeof(object)), sizeof(object)})

/* Runs in a worker. An error in `result->diags` fails the job. */
typedef void sl_job_function(const sl_options *options, const sl_job *job, sl_engine *engine,
                             sl_job_result *result);

/* Restarts the current job's --timeout, after which the worker process ends. */
void sl_job_reset_timeout(const sl_options *options);
void sl_job_cancel_timeout(void);

void sl_job_promote_warning(sl_diags *diags, sl_diag *diag); /* to an error, if it is a warning */

/* With --strict, promotes every warning. The pool does this after each job, and a job does it
 * before it writes a file. */
void sl_job_apply_strict_option(const sl_options *options, sl_diags *diags);
