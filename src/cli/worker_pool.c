#include "cli/worker_pool.h"

#include "cli/commands.h"
#include "platform/clock.h"
#include "platform/read_policy.h"
#include "platform/thread.h"
#include "platform/worker.h"

#include <math.h>
#include <stdlib.h>

#define WORKER_ROLE "job"

/* Each worker holds about 100 MiB of driver, and llvmpipe has threads of its own. */
enum { MAX_DEFAULT_WORKERS = 16 };

static sl_job_function *const job_functions[SL_COMMAND_COUNT] = {
    [SL_COMMAND_RENDER] = sl_run_render_job, [SL_COMMAND_CHECK] = sl_run_check_job,
    [SL_COMMAND_TEST] = sl_run_test_job,     [SL_COMMAND_BENCH] = sl_run_bench_job,
    [SL_COMMAND_DEBUG] = sl_run_debug_job,
};

/* The first message to a worker. */
typedef struct worker_setup {
    sl_command command;
    sl_string_list arguments, readable_directories;
} worker_setup;

static void serialize_setup(sl_serializer *s, worker_setup *setup) {
    SL_SERIALIZE(s, setup->command);
    sl_serialize_string_list(s, &setup->arguments);
    sl_serialize_string_list(s, &setup->readable_directories);
}

static sl_engine *create_engine(const sl_options *options,
                                const sl_string_list *readable_directories) {
    sl_read_policy_set(sl_command_is_verification(options->command) ? readable_directories : NULL);
    return sl_engine_create(
        &(sl_engine_desc){.include_directories = &options->include_directories});
}

static sl_job_result run_job(const sl_options *options, const sl_job *job, sl_engine *engine) {
    sl_job_result result = sl_job_result_create();
    double start_ms = sl_clock_get_ms();
    sl_job_reset_timeout(options);
    job_functions[options->command](options, job, engine, &result);
    sl_job_cancel_timeout();
    sl_job_apply_strict_option(options, result.diags);
    result.milliseconds = sl_clock_get_ms() - start_ms;
    result.renderer = engine->renderer ? sl_renderer_get_name(engine->renderer) : "";
    return result;
}

static void serve_jobs(const sl_worker_channel *channel, const sl_options *options,
                       sl_engine *engine) {
    const sl_input_desc *input = NULL;
    for (sl_str message; sl_worker_receive(channel, options->arena, &message);) {
        sl_job job = {0};
        sl_serializer reader = sl_serializer_create_reader(options->arena, message);
        sl_serialize_job(&reader, &job, options);
        job.input = input = job.input ? job.input : input;
        sl_job_result result = run_job(options, &job, engine);
        sl_serializer writer = sl_serializer_create_writer(result.diags->arena);
        sl_serialize_job_result(&writer, &result);
        sl_worker_send(channel, sl_serializer_get_message(&writer));
        sl_job_result_destroy(&result);
    }
}

void sl_worker_pool_serve(void) {
    sl_worker_channel channel;
    if (!sl_worker_connect(WORKER_ROLE, &channel)) {
        return;
    }
    sl_arena *arena = sl_arena_create();
    sl_str message;
    if (!sl_worker_receive(&channel, arena, &message)) {
        _Exit(EXIT_FAILURE);
    }
    worker_setup setup = {0};
    sl_serializer reader = sl_serializer_create_reader(arena, message);
    serialize_setup(&reader, &setup);
    sl_options options;
    sl_status status = SL_STATUS_OK;
    if (!sl_options_parse(arena, setup.command, (int)setup.arguments.count,
                          (char **)setup.arguments.items, &options, &status)) {
        _Exit((int)status);
    }
    sl_engine *engine = create_engine(&options, &setup.readable_directories);
    serve_jobs(&channel, &options, engine);
    if (SL_TEARS_DOWN) {
        sl_engine_destroy(engine);
        sl_arena_destroy(arena);
        exit(EXIT_SUCCESS);
    }
    _Exit(EXIT_SUCCESS); /* unloading the driver takes longer than a frame */
}

typedef struct worker_state {
    bool is_busy;
    size_t job_index;
    double start_ms;
    const sl_input_desc *last_input; /* which the worker still has open */
} worker_state;

typedef struct pool {
    const sl_job_batch *batch;
    sl_workers *workers;
    worker_state *states;
    size_t worker_count;
    sl_job_result *results; /* by job; those that arrive early wait here */
    size_t next_start_index, next_finish_index, result_count;
    const sl_input_desc *dropped_input;
    const char *spawn_failure_reason;
    sl_status status;
    bool is_stopped;
} pool;

static void finish_job(pool *p, size_t job_index, const sl_job_result *result) {
    sl_console_report(p->batch->console, result->diags);
    if (sl_diags_contain(result->diags, SL_E_NO_OPENGL)) {
        p->status = SL_MAX(p->status, SL_STATUS_NO_OPENGL);
        p->is_stopped = true;
        return;
    }
    p->status = SL_MAX(p->status, result->diags->error_count ? SL_STATUS_FAILED : SL_STATUS_OK);
    p->batch->finish(p->batch->state, job_index, result);
}

static void record_result(pool *p, size_t job_index, sl_job_result result) {
    p->results[job_index] = result;
    p->result_count++;
    while (!p->is_stopped && p->next_finish_index < p->batch->count &&
           p->results[p->next_finish_index].diags) {
        sl_job_result *next = &p->results[p->next_finish_index];
        finish_job(p, p->next_finish_index++, next);
        sl_job_result_destroy(next);
    }
    sl_console_show_progress(p->batch->console, p->result_count, p->batch->count);
}

static void report_worker_exit(pool *p, const worker_state *state, const sl_worker_event *event,
                               sl_job_result *result) {
    result->milliseconds = sl_clock_get_ms() - state->start_ms;
    p->dropped_input = p->batch->jobs[state->job_index].input;
    sl_span span = SL_FILE_SPAN(p->dropped_input->path);
    if (event->type == SL_WORKER_TIMED_OUT) {
        sl_diag *diag = sl_diag_error(result->diags, SL_E_TIMEOUT, span, "timed out after %g s",
                                      p->batch->options->timeout);
        sl_diag_help(diag, "look for an infinite loop, or raise --timeout");
    } else if (event->type == SL_WORKER_CRASHED) {
        sl_diag_error(result->diags, SL_E_DRIVER, span, "the worker crashed on this input (%s)",
                      event->exit_description);
        p->status = SL_STATUS_CRASHED;
    } else { /* it has printed the reason, as when memory runs out */
        sl_diag_error(result->diags, SL_E_DRIVER, span, "the worker ended on this input with %s",
                      event->exit_description);
    }
}

static void skip_dropped_jobs(pool *p) {
    while (p->next_start_index < p->batch->count &&
           p->batch->jobs[p->next_start_index].input == p->dropped_input) {
        sl_job_result result = sl_job_result_create();
        result.diags->error_count = 1;
        record_result(p, p->next_start_index++, result);
    }
}

static bool start_worker(pool *p, size_t worker_index, sl_arena *scratch) {
    p->spawn_failure_reason = sl_workers_start(p->workers, worker_index);
    if (p->spawn_failure_reason) {
        return false;
    }
    const sl_options *options = p->batch->options;
    worker_setup setup = {options->command, options->arguments,
                          p->batch->console->roots.directories};
    sl_serializer writer = sl_serializer_create_writer(scratch);
    serialize_setup(&writer, &setup);
    sl_workers_send(p->workers, worker_index, sl_serializer_get_message(&writer));
    p->states[worker_index].last_input = NULL;
    return true;
}

/* Returns whether the worker now has a job. */
static bool assign_job(pool *p, size_t worker_index) {
    skip_dropped_jobs(p);
    worker_state *state = &p->states[worker_index];
    if (state->is_busy || p->next_start_index == p->batch->count) {
        return state->is_busy;
    }
    sl_arena *scratch = sl_arena_create();
    if (sl_workers_is_running(p->workers, worker_index) || start_worker(p, worker_index, scratch)) {
        sl_job job = p->batch->jobs[p->next_start_index];
        bool has_same_input = job.input == state->last_input;
        *state = (worker_state){true, p->next_start_index++, sl_clock_get_ms(), job.input};
        job.input = has_same_input ? NULL : job.input;
        sl_serializer writer = sl_serializer_create_writer(scratch);
        sl_serialize_job(&writer, &job, p->batch->options);
        sl_workers_send(p->workers, worker_index, sl_serializer_get_message(&writer));
    }
    sl_arena_destroy(scratch);
    return state->is_busy;
}

static void handle_event(pool *p, const sl_worker_event *event) {
    worker_state *state = &p->states[event->worker_index];
    if (!state->is_busy) {
        p->status = SL_STATUS_CRASHED; /* an idle worker has ended */
        return;
    }
    size_t job_index = state->job_index;
    sl_job_result result = sl_job_result_create();
    if (event->type == SL_WORKER_MESSAGE) {
        sl_serializer reader = sl_serializer_create_reader(result.diags->arena, event->message);
        sl_serialize_job_result(&reader, &result);
    } else {
        report_worker_exit(p, state, event, &result);
    }
    state->is_busy = false;
    if (event->type == SL_WORKER_MESSAGE) {
        assign_job(p, event->worker_index); /* before printing, which may block */
    }
    record_result(p, job_index, result);
}

static void run_in_workers(pool *p) {
    p->workers = sl_workers_create(WORKER_ROLE, p->worker_count);
    while (!p->is_stopped && p->result_count < p->batch->count) {
        bool is_any_busy = false;
        for (size_t i = 0; i < p->worker_count; i++) {
            is_any_busy |= assign_job(p, i);
        }
        if (!is_any_busy) {
            break;
        }
        sl_worker_event event = sl_workers_wait(p->workers, INFINITY);
        handle_event(p, &event);
    }
    if (!p->is_stopped && p->result_count < p->batch->count) {
        sl_diag_error(p->batch->console->diags, SL_E_IO, (sl_span){0},
                      "cannot start a worker process: %s", p->spawn_failure_reason);
    }
    for (size_t i = 0; i < p->worker_count; i++) {
        if (p->states[i].is_busy) {
            sl_workers_kill(p->workers, i);
        }
    }
    p->status = sl_workers_destroy(p->workers) ? p->status : SL_STATUS_CRASHED;
}

static void run_in_process(pool *p) {
    const sl_job_batch *batch = p->batch;
    sl_engine *engine = create_engine(batch->options, &batch->console->roots.directories);
    for (size_t i = 0; i < batch->count && !p->is_stopped; i++) {
        record_result(p, i, run_job(batch->options, &batch->jobs[i], engine));
    }
    sl_engine_destroy(engine);
    sl_read_policy_set(NULL);
}

static size_t choose_worker_count(const sl_job_batch *batch) {
    size_t requested_count = batch->options->jobs < 0
                                 ? SL_MIN(sl_get_core_count(), (size_t)MAX_DEFAULT_WORKERS)
                                 : (size_t)batch->options->jobs;
    return SL_MIN(requested_count, batch->count);
}

sl_status sl_job_batch_run(const sl_job_batch *batch) {
    sl_arena *arena = batch->options->arena;
    pool p = {.batch = batch, .worker_count = choose_worker_count(batch)};
    p.states = SL_NEW_ARRAY(arena, worker_state, p.worker_count);
    p.results = SL_NEW_ARRAY(arena, sl_job_result, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        if (!i || batch->jobs[i].input != batch->jobs[i - 1].input) {
            sl_readable_roots_add_input(&batch->console->roots, batch->jobs[i].input->path);
        }
    }
    sl_console_flush(batch->console);
    sl_console_show_progress(batch->console, 0, batch->count);
    (p.worker_count ? run_in_workers : run_in_process)(&p);
    sl_console_end_progress(batch->console);
    for (size_t i = p.next_finish_index; i < batch->count; i++) {
        sl_job_result_destroy(&p.results[i]);
    }
    return p.status;
}
