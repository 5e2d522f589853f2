/* frame_worker.h: draws a frame whose shaders may not terminate in a child process. OpenGL cannot
 * cancel a draw, but a process can be killed on any driver. */
#pragma once

#include "viewer/session/frame_message.h"

struct sl_session;

/* The fields are read-only outside frame_worker.c. */
typedef struct sl_frame_worker {
    struct sl_workers *process; /* NULL until the first frame */
    bool is_busy, has_pending_frame;
    double start_ms;      /* of the frame in progress */
    double last_frame_ms; /* of the last finished frame that compiled nothing */
    /* Of the programs of the scheduled frame, the frame in progress and the last finished one. */
    uint64_t requested_program_hash, program_hash, finished_program_hash;
    /* The session's counters at the last request. */
    unsigned load_count, edit_revision;
    bool has_failed; /* on that request, so it is repeated only after a change */

    sl_arena *load_arena; /* holds the next two, which describe what the worker has not seen */
    sl_file_dependencies changed;
    SL_LIST(uint64_t) sent_value_hashes; /* one for each edit */

    sl_diags *diags;       /* of the last result */
    const sl_image *image; /* the last finished frame, or NULL */
    sl_arena *image_arena;
} sl_frame_worker;

sl_frame_worker sl_frame_worker_create(void);
void sl_frame_worker_destroy(sl_frame_worker *worker);

/* Call first in `main`. If this process is a frame worker, serves requests and returns true. */
bool sl_frame_worker_serve(void);

/* The first loop of the plan's programs that may not terminate; an empty span if there is none. */
sl_span sl_plan_find_unbounded_loop(const sl_plan *plan);

/* Schedules a frame, with the session's state at the time when the worker is next idle. */
void sl_frame_worker_request_frame(sl_frame_worker *worker, const sl_plan *plan);

/* Discards the last frame, the frame in progress and any request. */
void sl_frame_worker_cancel(sl_frame_worker *worker);

/* Ends the process, so that the next request reads all files again. */
void sl_frame_worker_stop(sl_frame_worker *worker);

void sl_frame_worker_invalidate(sl_frame_worker *worker, const char *path);

/* Sends the scheduled request, waits a few milliseconds for the result, and abandons a frame that
 * is overdue. Returns whether `image` or `diags` changed; if the frame finished, sets `*draw_ms`.
 */
bool sl_frame_worker_update(sl_frame_worker *worker, const struct sl_session *session,
                            double *draw_ms);

/* Whether the frame in progress has programs that the driver must first compile. */
bool sl_frame_worker_is_compiling(const sl_frame_worker *worker);

/* Whether the frame in progress has taken so long that it probably never finishes. */
bool sl_frame_worker_is_overdue(const sl_frame_worker *worker);
