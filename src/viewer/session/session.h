/* session.h: one open input, kept up to date with its files and drawn. It needs no window. */
#pragma once

#include "viewer/session/frame_worker.h"
#include "viewer/session/snapshots.h"
#include "viewer/session/watch.h"

/* In milliseconds. `draw` is mostly the driver's: compiling, linking and drawing. */
typedef struct sl_frame_timing {
    double load, plan, draw;
} sl_frame_timing;

typedef enum sl_load_stage {
    SL_LOAD_STARTING, /* the only stage at which a reloading session may be inspected */
    SL_LOAD_READING,
    SL_LOAD_COMPILING,
    SL_LOAD_DRAWING,
    SL_LOAD_STAGE_COUNT
} sl_load_stage;

typedef struct sl_load_progress {
    sl_load_stage stage;
    const char *path; /* of the file being read */
    size_t asset_count;
} sl_load_progress;

typedef struct sl_session_desc {
    sl_engine *engine;                  /* borrowed, with its renderer started */
    sl_string_list include_directories; /* borrowed; those of the engine */
    sl_overrides overrides;             /* borrowed */
    bool multipass, uses_test_texture;
    double timeout_seconds; /* for a frame of the worker; 0 means none */
    int width, height;      /* of the view, which must have a size before anything is opened */
    void (*wake)(void);     /* as for sl_watch_create */
    void (*report_progress)(void *context, const sl_load_progress *progress); /* optional */
    void *progress_context;
} sl_session_desc;

/* Only `view`, `overrides`, `uses_test_texture` and the `needs_` flags may be set from outside. */
typedef struct sl_session {
    const char *path; /* NULL until something is opened */
    sl_input_kind kind;
    sl_overrides overrides;
    bool uses_test_texture; /* for a standalone shader */
    sl_scene *scene;        /* the last valid one, with the edits; NULL if there is none */
    sl_edits edits;
    sl_viewpoint view;
    sl_diags *diagnostics;      /* of the latest load and frame */
    bool is_stale;              /* the latest load failed, so `scene` is older than some files */
    sl_file_dependencies stale; /* the files whose changes `scene` lacks */
    unsigned load_count;        /* including failed ones */
    unsigned edit_revision;     /* changes with every edit */

    bool needs_reload; /* at the next poll */
    bool needs_frame, has_frame;
    bool is_animated; /* the frame depends on time */
    unsigned frame_count;
    size_t draw_count;
    sl_frame_timing timing; /* of the latest load and frame */
    sl_span unbounded_loop; /* if not empty, `worker` draws the frames */
    sl_frame_worker worker;

    sl_arena *arena, *input_arena;
    sl_engine *engine;
    sl_string_list include_directories;
    double timeout_seconds;
    const char *working_directory;
    sl_watch *watch;
    sl_file_dependencies watched;
    sl_file_dependencies recently_changed; /* since the last load */
    sl_snapshots snapshots;
    bool is_order_unchanged; /* during the reload that follows a save of the scene file */
    sl_diags *scene_diags, *failed_diags, *frame_diags;
    void (*report_progress)(void *context, const sl_load_progress *progress);
    void *progress_context;
    sl_load_progress progress;
} sl_session;

sl_session *sl_session_create(const sl_session_desc *desc, sl_diags *diags);
void sl_session_destroy(sl_session *session);

/* These draw a frame too. Opening discards the edits and resets the view. */
void sl_session_open(sl_session *session, const char *path);
void sl_session_reload(sl_session *session);
void sl_session_reread_all(sl_session *session);

/* sl_engine_open, as the viewer and its frame worker both call it. */
sl_scene *sl_session_open_scene(sl_engine *engine, const sl_input_desc *input,
                                bool uses_test_texture, sl_diags *diags);

/* Continues with a material that was just saved from the preview, keeping the view, the lights and
 * the undo history. */
void sl_session_switch_to_saved_material(sl_session *session, const char *path);

/* Reloads if files have changed, and collects the worker's frame. Returns the seconds until it
 * should be called again; see sl_watch_collect. */
double sl_session_poll(sl_session *session, bool skip_debounce);

/* Marks a file as possibly changed, without an event from the file system. */
void sl_session_invalidate(sl_session *session, const char *path);

/* Reloads after the viewer itself wrote `paths`, so that they do not count as external changes. */
void sl_session_reload_after_save(sl_session *session, const sl_string_list *paths);

/* With an unbounded loop, this only requests the frame, and a later poll completes it. */
void sl_session_draw(sl_session *session);

/* The displayed frame; `has_frame` must be set. `x` and `y` count from the bottom left. */
const sl_image *sl_session_read_frame(const sl_session *session, sl_arena *arena);
vec4s sl_session_read_pixel(const sl_session *session, int x, int y);

bool sl_session_is_preview(const sl_session *session);
sl_material *sl_session_find_preview_material(const sl_session *session); /* or NULL */

sl_property_value sl_session_get(const sl_session *session, sl_arena *arena,
                                 const sl_edit_target *target);

/* `diags` gains an error if a texture or shader cannot be loaded. */
void sl_session_set(sl_session *session, const sl_edit_target *target, sl_property_value value,
                    sl_diags *diags);
void sl_session_undo(sl_session *session, sl_diags *diags);
void sl_session_redo(sl_session *session, sl_diags *diags);
