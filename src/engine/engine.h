/* engine.h: the single path from an input to pixels: open, plan, draw. The commands, the viewer and
 * the tests all use it. An engine belongs to one thread, on which its OpenGL context is current. */
#pragma once

#include "assets/input/input.h"
#include "gl/renderer.h"
#include "render/planner.h"
#include "scene/orbit.h"

typedef struct sl_engine_desc {
    const sl_string_list *include_directories; /* optional */
    /* Loads the functions of the caller's current context. NULL means a headless context of the
     * engine's own, which is created when the first frame needs it. */
    sl_gl_loader gl_loader;
} sl_engine_desc;

/* The fields are read-only outside src/engine. */
typedef struct sl_engine {
    sl_arena *arena;
    sl_asset_cache *assets;
    sl_planner *planner;
    sl_gl_loader gl_loader;
    sl_gl_context *context; /* NULL if the caller supplied one */
    sl_renderer *renderer;  /* NULL until sl_engine_start_renderer succeeds */

    /* Set by sl_engine_select_input. */
    sl_scene *scene;
    const sl_input_desc *scene_input;
    float scene_start_time;
    bool has_orbit; /* set by the scene's first frame of a turntable */
    sl_orbit orbit;
    sl_file_dependencies scene_dependencies;
    unsigned opened_scene_count;
} sl_engine;

sl_engine *sl_engine_create(const sl_engine_desc *desc);
void sl_engine_destroy(sl_engine *engine); /* after the scenes that sl_engine_open returned */

/* Creates the renderer if there is none. `prepare`, if not NULL, is called with `argument`,
 * concurrently with the driver's initialization, and must not use OpenGL. It is called
 * again, after the assets are reset, if a shader needs more than the driver turns out to have.
 * Returns false, with an SL_E_NO_OPENGL error, if there is no usable OpenGL. */
bool sl_engine_start_renderer(sl_engine *engine, void (*prepare)(void *argument), void *argument,
                              sl_diags *diags);

/* The three stages. On failure, `diags` holds at least one error. */

/* The caller frees the scene with sl_scene_destroy. Needs no OpenGL. */
sl_scene *sl_engine_open(sl_engine *engine, const sl_input_desc *input, sl_diags *diags);

/* The plan borrows from `scene` and is valid until the next call. Needs no OpenGL. */
const sl_plan *sl_engine_plan(sl_engine *engine, const sl_scene *scene,
                              const sl_plan_options *options, sl_diags *diags);

/* Queues the frame, which `engine->renderer` can then read back. */
bool sl_engine_draw(sl_engine *engine, const sl_plan *plan, sl_diags *diags);

/* The stages combined, for callers that process one input after another. */

/* Opens `input` as `engine->scene`, which the engine owns until a call with another `input`
 * pointer, so that the frames of a sequence share one scene. */
sl_scene *sl_engine_select_input(sl_engine *engine, const sl_input_desc *input, sl_diags *diags);

/* Frees `engine->scene` and discards the cached assets, so that all files are read again. */
void sl_engine_reset_assets(sl_engine *engine);

typedef struct sl_frame_request {
    const sl_input_desc *input;
    float time_offset; /* in seconds, added to the scene's own time */
    sl_plan_options options;
    bool is_turntable;
    float orbit_degrees;
} sl_frame_request;

/* Selects the input, plans it and queues the frame. Returns the plan, or NULL on failure. */
const sl_plan *sl_engine_draw_input(sl_engine *engine, const sl_frame_request *request,
                                    sl_diags *diags);

/* The same, and reads the frame back into `arena`. NULL if `diags` holds any error. */
sl_image *sl_engine_render_input(sl_engine *engine, const sl_frame_request *request,
                                 sl_arena *arena, sl_diags *diags);
