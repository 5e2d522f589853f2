#include "engine/engine.h"

#include "assets/cache.h"

#include "platform/thread.h"

/* Enough that consecutive inputs find their shared shaders and textures still loaded. */
enum { MAX_UNUSED_ASSET_BYTES = 32 << 20, SCENES_BETWEEN_TRIMS = 4 };

sl_engine *sl_engine_create(const sl_engine_desc *desc) {
    sl_arena *arena = sl_arena_create();
    sl_engine *engine = SL_NEW(arena, sl_engine);
    *engine = (sl_engine){
        .arena = arena,
        .assets = sl_asset_cache_create(desc->include_directories),
        .planner = sl_planner_create(),
        .gl_loader = desc->gl_loader,
        .scene_dependencies.arena = sl_arena_create(),
    };
    return engine;
}

void sl_engine_destroy(sl_engine *engine) {
    sl_renderer_destroy(engine->renderer);
    if (engine->context) {
        sl_gl_context_destroy(engine->context);
    }
    sl_scene_destroy(engine->scene);
    sl_planner_destroy(engine->planner);
    sl_asset_cache_destroy(engine->assets);
    sl_arena_destroy(engine->scene_dependencies.arena);
    sl_arena_destroy(engine->arena);
}

static void create_renderer(sl_engine *engine, sl_diags *diags) {
    if (!engine->gl_loader) {
        engine->context = sl_gl_context_create(diags);
        engine->gl_loader = engine->context ? sl_gl_context_get_loader(engine->context) : NULL;
    }
    engine->renderer = engine->gl_loader ? sl_renderer_create(engine->gl_loader, diags) : NULL;
}

bool sl_engine_start_renderer(sl_engine *engine, void (*prepare)(void *argument), void *argument,
                              sl_diags *diags) {
    /* A context is current on the thread that creates it, so `prepare` gets the new thread. */
    sl_thread *thread = prepare && !engine->renderer ? sl_thread_start(prepare, argument) : NULL;
    sl_diags *driver_diags = NULL; /* `prepare` may be writing to `diags` */
    if (!engine->renderer) {
        driver_diags = sl_diags_create();
        create_renderer(engine, driver_diags);
    }
    if (thread) {
        sl_thread_join(thread);
    } else if (prepare) {
        prepare(argument);
    }
    if (driver_diags && engine->renderer &&
        !sl_library_limit_version(sl_asset_cache_get_library(engine->assets),
                                  sl_renderer_get_glsl_version(engine->renderer)) &&
        prepare) {
        sl_engine_reset_assets(engine);
        prepare(argument);
    }
    if (driver_diags) {
        sl_diags_append(diags, driver_diags);
        sl_diags_destroy(driver_diags);
    }
    return engine->renderer != NULL;
}

sl_scene *sl_engine_open(sl_engine *engine, const sl_input_desc *input, sl_diags *diags) {
    return sl_input_open(engine->assets, input, diags);
}

const sl_plan *sl_engine_plan(sl_engine *engine, const sl_scene *scene,
                              const sl_plan_options *options, sl_diags *diags) {
    return sl_plan_frame(engine->planner, scene, options, diags);
}

bool sl_engine_draw(sl_engine *engine, const sl_plan *plan, sl_diags *diags) {
    return sl_engine_start_renderer(engine, NULL, NULL, diags) &&
           sl_renderer_draw(engine->renderer, plan, diags);
}

sl_scene *sl_engine_select_input(sl_engine *engine, const sl_input_desc *input, sl_diags *diags) {
    if (engine->scene && input == engine->scene_input) {
        return engine->scene;
    }
    sl_file_dependencies *dependencies = &engine->scene_dependencies;
    sl_arena_reset(dependencies->arena);
    *dependencies = (sl_file_dependencies){.arena = dependencies->arena};
    sl_input_desc recording_input = *input;
    recording_input.reads = dependencies;
    /* The previous scene is freed afterwards, so that assets shared by the two stay loaded. */
    sl_scene *previous_scene = engine->scene;
    engine->scene = sl_engine_open(engine, &recording_input, diags);
    engine->scene_input = input;
    engine->has_orbit = false;
    engine->scene_start_time = engine->scene ? engine->scene->time : 0;
    sl_scene_destroy(previous_scene);
    sl_asset_cache_trim(engine->assets, MAX_UNUSED_ASSET_BYTES);
    if (++engine->opened_scene_count % SCENES_BETWEEN_TRIMS == 0 && engine->renderer) {
        sl_renderer_trim(engine->renderer);
    }
    return engine->scene;
}

void sl_engine_reset_assets(sl_engine *engine) {
    sl_scene_destroy(engine->scene);
    engine->scene = NULL;
    sl_asset_cache_invalidate_all(engine->assets);
}

typedef struct plan_task {
    sl_engine *engine;
    const sl_frame_request *request;
    sl_diags *diags;
    const sl_plan *plan;
} plan_task;

static void run_plan_task(void *argument) {
    plan_task *task = argument;
    sl_scene *scene = sl_engine_select_input(task->engine, task->request->input, task->diags);
    if (scene) {
        scene->time = task->engine->scene_start_time + task->request->time_offset;
        if (task->request->is_turntable) {
            sl_engine *engine = task->engine;
            engine->orbit = engine->has_orbit ? engine->orbit : sl_orbit_create(scene);
            engine->has_orbit = true;
            scene->camera = sl_orbit_get_camera(&engine->orbit, task->request->orbit_degrees);
        }
        task->plan = sl_engine_plan(task->engine, scene, &task->request->options, task->diags);
    }
}

const sl_plan *sl_engine_draw_input(sl_engine *engine, const sl_frame_request *request,
                                    sl_diags *diags) {
    plan_task task = {engine, request, diags};
    bool is_drawn = sl_engine_start_renderer(engine, run_plan_task, &task, diags) && task.plan &&
                    sl_engine_draw(engine, task.plan, diags);
    return is_drawn ? task.plan : NULL;
}

sl_image *sl_engine_render_input(sl_engine *engine, const sl_frame_request *request,
                                 sl_arena *arena, sl_diags *diags) {
    bool is_drawn = sl_engine_draw_input(engine, request, diags) && !diags->error_count;
    return is_drawn ? sl_renderer_read(engine->renderer, arena) : NULL;
}
