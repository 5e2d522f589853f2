#include "viewer/session/frame_worker.h"

#include "platform/clock.h"
#include "platform/worker.h"
#include "viewer/session/session.h"

#include <string.h>

enum {
    WAIT_MS = 8,               /* per update, which bounds the window's input latency */
    SUPERSEDED_FRAME_MS = 500, /* after this, a reload abandons the frame in progress */
    MIN_OVERDUE_MS = 2000,
    COMPILING_OVERDUE_MS = 30000, /* the driver may need seconds to compile a large shader */
    OVERDUE_FACTOR = 3,           /* times the last finished frame */
};

sl_frame_worker sl_frame_worker_create(void) {
    sl_arena *load_arena = sl_arena_create();
    return (sl_frame_worker){.load_arena = load_arena,
                             .changed.arena = load_arena,
                             .diags = sl_diags_create(),
                             .image_arena = sl_arena_create()};
}

static void reset_load_state(sl_frame_worker *worker) {
    sl_arena_reset(worker->load_arena);
    worker->changed = (sl_file_dependencies){.arena = worker->load_arena};
    memset(&worker->sent_value_hashes, 0, sizeof worker->sent_value_hashes);
}

static void reset_diags(sl_frame_worker *worker) {
    sl_diags_destroy(worker->diags);
    worker->diags = sl_diags_create();
}

void sl_frame_worker_stop(sl_frame_worker *worker) {
    if (worker->process) {
        sl_workers_kill(worker->process, 0);
    }
    worker->finished_program_hash = 0;
    worker->is_busy = false;
}

static bool is_running(const sl_frame_worker *worker) {
    return worker->process && sl_workers_is_running(worker->process, 0);
}

void sl_frame_worker_destroy(sl_frame_worker *worker) {
    if (worker->is_busy) {
        sl_frame_worker_stop(worker);
    }
    if (worker->process) {
        sl_workers_destroy(worker->process);
    }
    sl_diags_destroy(worker->diags);
    sl_arena_destroy(worker->load_arena);
    sl_arena_destroy(worker->image_arena);
}

sl_span sl_plan_find_unbounded_loop(const sl_plan *plan) {
    for (size_t i = 0; i < plan->commands.count; i++) {
        const sl_plan_command *command = &plan->commands.items[i];
        for (size_t j = 0;
             command->kind == SL_PLAN_RENDER_PASS && j < command->render_pass->draws.count; j++) {
            const sl_program *program = command->render_pass->draws.items[j].binding->program;
            if (program->unbounded_loop.source) {
                return program->unbounded_loop;
            }
        }
    }
    return (sl_span){0};
}

void sl_frame_worker_request_frame(sl_frame_worker *worker, const sl_plan *plan) {
    worker->requested_program_hash = 0;
    const sl_program *previous = NULL;
    for (size_t i = 0; i < plan->commands.count; i++) {
        const sl_plan_command *command = &plan->commands.items[i];
        for (size_t j = 0;
             command->kind == SL_PLAN_RENDER_PASS && j < command->render_pass->draws.count; j++) {
            const sl_program *program = command->render_pass->draws.items[j].binding->program;
            worker->requested_program_hash += program == previous ? 0 : program->id;
            previous = program;
        }
    }
    worker->has_pending_frame = true;
}

void sl_frame_worker_cancel(sl_frame_worker *worker) {
    if (worker->is_busy) {
        sl_frame_worker_stop(worker);
    }
    if (worker->diags->list.count) {
        reset_diags(worker);
    }

    worker->has_pending_frame = worker->has_failed = false;
    worker->image = NULL;
}

void sl_frame_worker_invalidate(sl_frame_worker *worker, const char *path) {
    if (is_running(worker)) {
        sl_file_dependencies_add(&worker->changed, path);
    }
}

static sl_load_request create_load_request(sl_arena *arena, const sl_frame_worker *worker,
                                           const sl_session *session) {
    sl_load_request load = {
        .path = session->path,
        .overrides = session->overrides,
        .include_directories = session->include_directories,
        .uses_test_texture = session->uses_test_texture,
    };
    for (size_t i = 0; i < worker->changed.paths.count; i++) {
        SL_PUSH(arena, &load.changed_paths, sl_strdup(arena, worker->changed.paths.items[i]));
    }
    for (size_t i = 0; i < session->snapshots.list.count; i++) {
        const sl_snapshot *snapshot = session->snapshots.list.items[i];
        if (snapshot->is_active) {
            SL_PUSH(arena, &load.snapshot_paths, snapshot->path);
            SL_PUSH(arena, &load.snapshot_texts, snapshot->text);
        }
    }
    return load;
}

static uint64_t hash_value(sl_property_value value) {
    const char *text = value.text ? value.text : "";
    return sl_hash(text, strlen(text), sl_hash(&value.numbers, sizeof value.numbers, 0));
}

/* Adds the edits whose values the worker's scene does not have yet, shader changes first. */
static void add_edit_requests(sl_arena *arena, sl_frame_worker *worker, const sl_edit_list *edits,
                              sl_worker_frame_request *request) {
    while (worker->sent_value_hashes.count < edits->count) {
        uint64_t hash = hash_value(edits->items[worker->sent_value_hashes.count].loaded);
        SL_PUSH(worker->load_arena, &worker->sent_value_hashes, hash);
    }
    for (int phase = 0; phase < 2; phase++) {
        for (size_t i = 0; i < edits->count; i++) {
            const sl_edit *edit = &edits->items[i];
            const sl_editable_property *editable = edit->target.editable;
            if ((editable->type == SL_EDITABLE_SHADER) != (phase == 0) ||
                hash_value(edit->value) == worker->sent_value_hashes.items[i] ||
                !sl_edit_target_exists(&edit->target)) {
                continue;
            }
            worker->sent_value_hashes.items[i] = hash_value(edit->value);
            size_t index =
                (size_t)(editable - sl_element_get_properties(edit->element_id.kind).items);
            SL_PUSH(arena, &request->edits,
                    (sl_edit_request){edit->element_id, index, edit->target.property, edit->value});
        }
    }
}

static void report_failure(sl_frame_worker *worker, const sl_session *session, sl_diag_code code,
                           const char *message) {
    sl_frame_worker_stop(worker);
    reset_diags(worker);
    worker->has_failed = true;
    sl_diag *diag = sl_diag_error(worker->diags, code, session->unbounded_loop, "%s", message);
    if (code == SL_E_TIMEOUT) {
        sl_diag_help(diag, "check that this loop terminates");
    }
}

/* Returns false if the process cannot be started. */
static bool send_request(sl_frame_worker *worker, const sl_session *session) {
    sl_worker_frame_request request = {
        .has_load = !is_running(worker) || worker->load_count != session->load_count,
        .view = session->view,
    };
    worker->process =
        worker->process ? worker->process : sl_workers_create(SL_FRAME_WORKER_ROLE, 1);
    worker->load_count = session->load_count;
    worker->edit_revision = session->edit_revision;
    if (worker->has_failed) {
        reset_diags(worker);
    }
    worker->has_pending_frame = worker->has_failed = false;
    sl_arena *arena = sl_arena_create();
    const char *failure_reason = is_running(worker) ? NULL : sl_workers_start(worker->process, 0);
    if (failure_reason) {
        report_failure(worker, session, SL_E_IO,
                       sl_format(arena, "cannot start a worker process: %s", failure_reason));
    } else {
        if (request.has_load) {
            request.load = create_load_request(arena, worker, session);
            reset_load_state(worker);
        }
        add_edit_requests(arena, worker, &session->edits.list, &request);
        sl_serializer writer = sl_serializer_create_writer(arena);
        sl_serialize_frame_request(&writer, &request);
        sl_workers_send(worker->process, 0, sl_serializer_get_message(&writer));
        worker->is_busy = true;
        worker->program_hash = worker->requested_program_hash;
        worker->start_ms = sl_clock_get_ms();
    }
    sl_arena_destroy(arena);
    return !failure_reason;
}

static void receive_frame(sl_frame_worker *worker, sl_str message, double *draw_ms) {
    reset_diags(worker);
    sl_arena_reset(worker->image_arena);
    sl_worker_frame *frame = SL_NEW(worker->image_arena, sl_worker_frame);
    frame->diags = worker->diags;
    sl_serializer reader = sl_serializer_create_reader(worker->image_arena, message);
    sl_serialize_worker_frame(&reader, frame);
    worker->image = frame->has_image ? &frame->image : NULL;
    worker->is_busy = false;
    if (!sl_frame_worker_is_compiling(worker)) {
        worker->last_frame_ms = sl_clock_get_ms() - worker->start_ms;
    }
    worker->finished_program_hash = worker->program_hash;
    *draw_ms = frame->draw_ms;
}

bool sl_frame_worker_is_compiling(const sl_frame_worker *worker) {
    return worker->program_hash != worker->finished_program_hash;
}

bool sl_frame_worker_is_overdue(const sl_frame_worker *worker) {
    double limit_ms =
        fmax(sl_frame_worker_is_compiling(worker) ? COMPILING_OVERDUE_MS : MIN_OVERDUE_MS,
             OVERDUE_FACTOR * worker->last_frame_ms);
    return worker->is_busy && sl_clock_get_ms() - worker->start_ms > limit_ms;
}

static bool wait_for_result(sl_frame_worker *worker, const sl_session *session, double *draw_ms) {
    sl_worker_event event = sl_workers_wait(worker->process, WAIT_MS);
    if (event.type == SL_WORKER_MESSAGE) {
        receive_frame(worker, event.message, draw_ms);
        return true;
    }
    bool has_timed_out = session->timeout_seconds > 0 &&
                         sl_clock_get_ms() - worker->start_ms > session->timeout_seconds * 1000;
    if (!event.type && !has_timed_out) {
        return false;
    }
    sl_arena *arena = sl_arena_create();
    report_failure(
        worker, session, event.type ? SL_E_DRIVER : SL_E_TIMEOUT,
        event.type ? sl_format(arena, "the process that draws this shader ended: %s",
                               event.exit_description)
                   : sl_format(arena, "the frame timed out after %g s", session->timeout_seconds));
    sl_arena_destroy(arena);
    return true;
}

bool sl_frame_worker_update(sl_frame_worker *worker, const sl_session *session, double *draw_ms) {
    bool is_reloaded = worker->load_count != session->load_count;
    bool is_edited = worker->edit_revision != session->edit_revision;
    if (worker->is_busy && worker->has_pending_frame &&
        ((is_reloaded && sl_clock_get_ms() - worker->start_ms > SUPERSEDED_FRAME_MS) ||
         (is_edited && sl_frame_worker_is_overdue(worker)))) {
        sl_frame_worker_stop(worker);
    }
    worker->has_pending_frame &= !worker->has_failed || is_reloaded || is_edited;
    if (worker->has_pending_frame && !worker->is_busy && !send_request(worker, session)) {
        return true;
    }
    return worker->is_busy && wait_for_result(worker, session, draw_ms);
}
