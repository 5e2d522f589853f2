#include "viewer/session/session.h"

#include "engine/test_texture.h"
#include "platform/clock.h"
#include "platform/process.h"

#include <string.h>

static void reset_diags(sl_diags **diags) {
    sl_diags_destroy(*diags);
    *diags = sl_diags_create();
}

static void reset_paths(sl_file_dependencies *paths) {
    sl_arena_reset(paths->arena);
    *paths = (sl_file_dependencies){.arena = paths->arena};
}

sl_session *sl_session_create(const sl_session_desc *desc, sl_diags *diags) {
    sl_arena *arena = sl_arena_create();
    sl_session *session = SL_NEW(arena, sl_session);
    *session = (sl_session){
        .overrides = desc->overrides,
        .uses_test_texture = desc->uses_test_texture,
        .view = {desc->width, desc->height, .multipass = desc->multipass},
        .diagnostics = sl_diags_create(),
        .stale.arena = sl_arena_create(),
        .worker = sl_frame_worker_create(),
        .arena = arena,
        .input_arena = sl_arena_create(),
        .engine = desc->engine,
        .include_directories = desc->include_directories,
        .timeout_seconds = desc->timeout_seconds,
        .working_directory = sl_path_to_absolute(arena, "."),
        .watch = sl_watch_create(desc->wake, diags),
        .watched.arena = sl_arena_create(),
        .recently_changed.arena = sl_arena_create(),
        .snapshots.arena = sl_arena_create(),
        .scene_diags = sl_diags_create(),
        .failed_diags = sl_diags_create(),
        .frame_diags = sl_diags_create(),
        .report_progress = desc->report_progress,
        .progress_context = desc->progress_context,
    };
    return session;
}

void sl_session_destroy(sl_session *session) {
    sl_frame_worker_destroy(&session->worker);
    sl_watch_destroy(session->watch);
    sl_scene_destroy(session->scene);
    sl_snapshots_clear(&session->snapshots, session->engine->assets);
    sl_engine_reset_assets(session->engine);
    sl_diags_destroy(session->diagnostics);
    sl_diags_destroy(session->scene_diags);
    sl_diags_destroy(session->failed_diags);
    sl_diags_destroy(session->frame_diags);
    sl_arena_destroy(session->snapshots.arena);
    sl_arena_destroy(session->recently_changed.arena);
    sl_arena_destroy(session->watched.arena);
    sl_arena_destroy(session->stale.arena);
    sl_arena_destroy(session->input_arena);
    sl_arena_destroy(session->arena);
}

bool sl_session_is_preview(const sl_session *session) {
    return session->kind == SL_INPUT_SHADER || session->kind == SL_INPUT_MATERIAL ||
           session->kind == SL_INPUT_UNITY_MATERIAL;
}

sl_material *sl_session_find_preview_material(const sl_session *session) {
    const sl_scene *scene = session->scene;
    if (!scene || !sl_session_is_preview(session)) {
        return NULL;
    }
    for (size_t i = 0; i < scene->objects.count; i++) {
        if (scene->objects.items[i].materials.count) {
            return scene->objects.items[i].materials.items[0];
        }
    }
    return scene->skybox;
}

static void report_stage(sl_session *session, sl_load_stage stage) {
    session->progress.stage = stage;
    if (session->report_progress) {
        session->report_progress(session->progress_context, &session->progress);
    }
}

static void report_asset(void *context, const char *path) {
    sl_session *session = context;
    session->progress.path = path;
    session->progress.asset_count++;
    report_stage(session, SL_LOAD_READING);
    session->progress.path = session->path;
}

static bool has_animated_transform(const sl_scene *scene) {
    bool has_spin = !glms_vec3_eq(scene->camera.transform.spin, 0);
    for (size_t i = 0; i < scene->lights.count; i++) {
        has_spin |= !glms_vec3_eq(scene->lights.items[i].transform.spin, 0);
    }
    for (size_t i = 0; i < scene->objects.count && !has_spin; i++) {
        has_spin = !glms_vec3_eq(scene->objects.items[i].transform.spin, 0);
    }
    return has_spin;
}

/* A NULL `message` matches any. */
static bool has_error(const sl_diags *diags, const char *file, const char *message) {
    for (size_t i = 0; i < diags->list.count; i++) {
        const sl_diag *diag = diags->list.items[i];
        if (diag->severity == SL_ERROR && strcmp(diag->file, file) == 0 &&
            (!message || strcmp(diag->message, message) == 0)) {
            return true;
        }
    }
    return false;
}

/* One call of sl_engine_open. */
typedef struct load_attempt {
    sl_scene *scene;
    sl_diags *diags;
    sl_file_dependencies reads;
    const sl_diags *tolerated; /* optional: errors that do not reject the scene */
} load_attempt;

/* Whether a file that was valid in the displayed scene now has an error. A file that has never
 * loaded does not count, because it would block every change to the others. */
static bool has_new_errors(const sl_session *session, const load_attempt *attempt,
                           const sl_diags *diags) {
    for (size_t i = 0; session->scene && i < diags->list.count; i++) {
        const sl_diag *diag = diags->list.items[i];
        if (diag->severity == SL_ERROR && !has_error(session->scene_diags, diag->file, NULL) &&
            !has_error(session->frame_diags, diag->file, NULL) &&
            !(attempt->tolerated && has_error(attempt->tolerated, diag->file, diag->message))) {
            return true;
        }
    }
    return false;
}

static size_t count_error_materials(const sl_scene *scene) {
    size_t count = 0;
    for (size_t i = 0; i < scene->materials.count; i++) {
        count += sl_material_is_error_material(scene->materials.items[i]);
    }
    return count;
}

static const sl_plan *plan_frame(sl_session *session, const sl_scene *scene, sl_diags *diags) {
    double start_ms = sl_clock_get_ms();
    while (session->view.hidden_lights.count < scene->lights.count) {
        SL_PUSH(session->input_arena, &session->view.hidden_lights, false);
    }
    const sl_plan *plan = sl_viewpoint_plan(&session->view, session->engine, scene, diags);
    session->timing.plan = sl_clock_get_ms() - start_ms;
    return plan;
}

static void draw_plan(sl_session *session, const sl_scene *scene, const sl_plan *plan,
                      sl_diags *diags) {
    session->draw_count = plan ? sl_plan_get_draw_count(plan) : 0;
    session->is_animated = plan && (sl_plan_uses_time(plan) || has_animated_transform(scene));
    session->unbounded_loop = plan ? sl_plan_find_unbounded_loop(plan) : (sl_span){0};
    if (session->unbounded_loop.source) {
        sl_frame_worker_request_frame(&session->worker, plan);
        return;
    }
    sl_frame_worker_cancel(&session->worker);
    double start_ms = sl_clock_get_ms();
    session->has_frame = plan && sl_engine_draw(session->engine, plan, diags);
    sl_renderer_finish(session->engine->renderer);
    if (sl_scene_has_edited_pose(scene)) {
        sl_renderer_trim(session->engine->renderer);
    }
    session->frame_count++;
    session->timing.draw = sl_clock_get_ms() - start_ms;
}

const sl_image *sl_session_read_frame(const sl_session *session, sl_arena *arena) {
    const sl_image *image = session->worker.image;
    return image ? image : sl_renderer_read(session->engine->renderer, arena);
}

vec4s sl_session_read_pixel(const sl_session *session, int x, int y) {
    const sl_image *image = session->worker.image;
    if (!image) {
        return sl_renderer_read_pixel(session->engine->renderer, x, y);
    }
    size_t index =
        (size_t)SL_MIN(y, image->height - 1) * image->width + SL_MIN(x, image->width - 1);
    const uint8_t *bytes = image->bytes + index * 4;
    return glms_vec4_divs((vec4s){{bytes[0], bytes[1], bytes[2], bytes[3]}}, 255);
}

/* Compiling a variant can reach includes that the load did not. Returns whether it did. */
static bool add_shader_reads(const sl_scene *scene, sl_file_dependencies *reads) {
    size_t previous_count = reads->paths.count;
    const sl_shader *previous = NULL;
    for (size_t i = 0; i < scene->materials.count; i++) {
        const sl_shader *shader = scene->materials.items[i]->shader;
        if (shader != previous) {
            sl_file_dependencies_merge(reads, &shader->reads);
        }
        previous = shader;
    }
    return reads->paths.count != previous_count;
}

static void collect_diagnostics(sl_session *session) {
    reset_diags(&session->diagnostics);
    sl_diags_append(session->diagnostics,
                    session->is_stale ? session->failed_diags : session->scene_diags);
    if (!session->is_stale) {
        sl_diags_append(session->diagnostics, session->frame_diags);
    }
    sl_diags_append(session->diagnostics, session->worker.diags);
}

void sl_session_draw(sl_session *session) {
    session->needs_frame = false;
    if (session->scene) {
        reset_diags(&session->frame_diags);
        const sl_plan *plan = plan_frame(session, session->scene, session->frame_diags);
        draw_plan(session, session->scene, plan, session->frame_diags);
        if (add_shader_reads(session->scene, &session->watched)) {
            sl_snapshots_update(&session->snapshots, &session->watched.paths,
                                &(sl_file_dependencies){0});
            sl_watch_follow(session->watch, &session->watched.paths, session->frame_diags);
        }
    }
    collect_diagnostics(session);
}

static sl_loader create_loader(const sl_session *session, sl_scene *scene, sl_diags *diags) {
    return (sl_loader){.assets = session->engine->assets, .scene = scene, .diags = diags};
}

/* Variants compile during planning, so a scene is known to be valid only after it is drawn. */
static bool draw_if_valid(sl_session *session, load_attempt *attempt, sl_diags *frame_diags) {
    if (has_new_errors(session, attempt, attempt->diags) ||
        (session->scene &&
         count_error_materials(attempt->scene) > count_error_materials(session->scene))) {
        return false;
    }
    report_stage(session, SL_LOAD_COMPILING);
    const sl_plan *plan = plan_frame(session, attempt->scene, frame_diags);
    if (has_new_errors(session, attempt, frame_diags)) {
        return false;
    }
    report_stage(session, SL_LOAD_DRAWING);
    draw_plan(session, attempt->scene, plan, frame_diags);
    return !has_new_errors(session, attempt, frame_diags);
}

/* Draws the attempt's scene with the edits. If it has new errors, the edits are restored. */
static bool try_scene(sl_session *session, load_attempt *attempt) {
    sl_scene *scene = attempt->scene;
    sl_edit_list *edits = &session->edits.list;
    const sl_edit *previous_edits =
        sl_copy(attempt->diags->arena, edits->items, edits->count, sizeof(sl_edit));
    sl_scene_signatures previous_signatures = session->edits.signatures;
    float previous_time = session->view.time;
    if (!session->scene || scene->time != session->scene->time) {
        session->view.time = scene->time;
    }
    sl_loader loader = create_loader(session, scene, attempt->diags);
    loader.reads = &attempt->reads;
    sl_edits_apply(&session->edits, &loader, session->is_order_unchanged);

    sl_diags *frame_diags = sl_diags_create();
    bool is_valid = draw_if_valid(session, attempt, frame_diags);
    add_shader_reads(scene, &attempt->reads);
    if (is_valid) {
        sl_diags_destroy(session->frame_diags);
        session->frame_diags = frame_diags;
        return true;
    }
    sl_diags_append(attempt->diags, frame_diags);
    sl_diags_destroy(frame_diags);
    for (size_t i = 0; i < edits->count; i++) {
        edits->items[i] = previous_edits[i];
    }
    session->edits.signatures = previous_signatures;
    session->view.time = previous_time;
    return false;
}

sl_scene *sl_session_open_scene(sl_engine *engine, const sl_input_desc *input,
                                bool uses_test_texture, sl_diags *diags) {
    sl_scene *scene = sl_engine_open(engine, input, diags);
    if (scene && uses_test_texture) {
        sl_preview_assign_test_texture(scene);
    }
    return scene;
}

/* Loads the input. On success it replaces the scene, and `held` becomes the stale files. */
static bool attempt_load(sl_session *session, load_attempt *attempt,
                         const sl_file_dependencies *held) {
    double start_ms = sl_clock_get_ms();
    sl_asset_cache *assets = session->engine->assets;
    sl_snapshots_activate(&session->snapshots, assets, held);
    attempt->diags = sl_diags_create();
    attempt->reads.arena = attempt->diags->arena;
    sl_file_dependencies_add(&attempt->reads, session->path);
    sl_input_desc input = {session->path, session->overrides, &attempt->reads,
                           .continue_on_error = true};
    sl_asset_cache_set_listener(assets, report_asset, session);
    attempt->scene =
        sl_session_open_scene(session->engine, &input, session->uses_test_texture, attempt->diags);
    sl_asset_cache_set_listener(assets, NULL, NULL);
    session->timing.load = sl_clock_get_ms() - start_ms;
    if (!attempt->scene || !try_scene(session, attempt)) {
        sl_scene_destroy(attempt->scene);
        return false;
    }
    if (session->kind == SL_INPUT_UNKNOWN ||
        (sl_file_dependencies_contain(&session->stale, session->path) &&
         !sl_file_dependencies_contain(held, session->path))) {
        session->kind = sl_input_detect_kind(session->path);
    }
    sl_scene_destroy(session->scene);
    session->scene = attempt->scene;
    reset_diags(&session->scene_diags);
    sl_diags_append(session->scene_diags, attempt->diags);
    session->needs_frame = false;
    sl_snapshots_update(&session->snapshots, &attempt->reads.paths, &session->stale);
    reset_paths(&session->stale);
    sl_file_dependencies_merge(&session->stale, held);
    if (!held->paths.count) {
        reset_paths(&session->watched);
    }
    sl_file_dependencies_merge(&session->watched, &attempt->reads);
    sl_renderer_trim(session->engine->renderer);
    return true;
}

/* After a failed load, loads again with the last valid text of the files that have errors or were
 * already stale, so that they do not block the latest changes. */
static bool load_with_snapshots(sl_session *session, const sl_diags *errors) {
    sl_file_dependencies held = {.arena = errors->arena};
    const sl_string_list *stale = &session->stale.paths;
    for (size_t i = 0; i < stale->count; i++) {
        if (has_error(errors, stale->items[i], NULL) ||
            !sl_file_dependencies_contain(&session->recently_changed, stale->items[i])) {
            sl_file_dependencies_add(&held, stale->items[i]);
        }
    }
    bool has_other_changes =
        held.paths.count < stale->count || !session->recently_changed.paths.count;
    if (!session->scene || !held.paths.count || !has_other_changes) {
        return false;
    }
    load_attempt attempt = {.tolerated = session->is_stale ? session->failed_diags : NULL};
    bool is_loaded = attempt_load(session, &attempt, &held);
    sl_diags_destroy(attempt.diags);
    return is_loaded;
}

static void watch_missing_files(sl_session *session, const sl_diags *diags) {
    if (sl_diags_contain(diags, SL_E_NOT_FOUND)) {
        sl_arena *arena = diags->arena;
        /* A shader that is referenced by name may appear under any file name. */
        sl_file_dependencies_add(&session->watched, sl_path_get_directory(arena, session->path));
        /* A relative path never reappears in a deleted working directory. */
        if (!sl_path_exists(session->path)) {
            sl_file_dependencies_add(
                &session->watched, sl_path_join(arena, session->working_directory, session->path));
        }
    }
}

static void invalidate_all(sl_session *session) {
    sl_asset_cache_invalidate_all(session->engine->assets);
    sl_frame_worker_stop(&session->worker);
}

void sl_session_reload(sl_session *session) {
    session->progress = (sl_load_progress){.path = session->path};
    report_stage(session, SL_LOAD_STARTING);
    session->needs_reload = false;
    session->load_count++;
    if (sl_process_restore_working_directory(session->working_directory)) {
        invalidate_all(session);
    }
    sl_watch_mark(session->watch);
    /* A debug view's errors, such as a watched line that moved, must not reject the load. */
    sl_debug_view debug = session->view.debug;
    session->view.debug = (sl_debug_view){0};
    load_attempt attempt = {0};
    bool is_loaded = attempt_load(session, &attempt, &(sl_file_dependencies){0});
    bool is_drawn = is_loaded || load_with_snapshots(session, attempt.diags);
    sl_diags_destroy(session->failed_diags);
    session->failed_diags = attempt.diags;
    session->is_stale = !is_loaded;
    /* Variants that compile later, and the worker, must read the text that the scene came from. */
    sl_snapshots_activate(&session->snapshots, session->engine->assets, &session->stale);
    sl_file_dependencies_merge(&session->watched, &attempt.reads);
    if (is_drawn) {
        collect_diagnostics(session);
    } else {
        sl_session_draw(session);
    }
    session->view.debug = debug;
    session->needs_frame |= debug.mode != SL_DEBUG_OFF;
    reset_paths(&session->recently_changed);
    /* Nothing may stay cached whose files are not watched. */
    sl_asset_cache_trim(session->engine->assets, 0);
    watch_missing_files(session, attempt.diags);
    sl_watch_follow(session->watch, &session->watched.paths, session->diagnostics);
}

void sl_session_invalidate(sl_session *session, const char *path) {
    sl_asset_cache_invalidate(session->engine->assets, path);
    sl_frame_worker_invalidate(&session->worker, path);
    session->needs_reload = true;
}

static double collect_changes(sl_session *session, bool skip_debounce) {
    sl_file_dependencies changed = {.arena = sl_arena_create()};
    double wait_seconds = sl_watch_collect(session->watch, skip_debounce, &changed);
    for (size_t i = 0; i < changed.paths.count; i++) {
        sl_session_invalidate(session, changed.paths.items[i]);
    }
    sl_file_dependencies_merge(&session->stale, &changed);
    sl_file_dependencies_merge(&session->recently_changed, &changed);
    sl_arena_destroy(changed.arena);
    return wait_seconds;
}

double sl_session_poll(sl_session *session, bool skip_debounce) {
    double wait_seconds = collect_changes(session, skip_debounce);
    if (session->needs_reload) {
        sl_session_reload(session);
        return 0; /* more may have changed meanwhile */
    }
    sl_frame_worker *worker = &session->worker;
    bool had_image = worker->image;
    bool had_failed = worker->has_failed;
    if (sl_frame_worker_update(worker, session, &session->timing.draw)) {
        session->has_frame = worker->image || (session->has_frame && !had_image);
        session->frame_count++;
        collect_diagnostics(session);
    } else if (had_failed && !worker->has_failed) {
        collect_diagnostics(session);
    }
    return worker->is_busy || worker->has_pending_frame ? 0 : wait_seconds;
}

void sl_session_reread_all(sl_session *session) {
    collect_changes(session, true);
    invalidate_all(session);
    sl_session_reload(session);
}

void sl_session_reload_after_save(sl_session *session, const sl_string_list *paths) {
    collect_changes(session, true);
    sl_file_dependencies written = {.arena = sl_arena_create()};
    for (size_t i = 0; i < paths->count; i++) {
        sl_session_invalidate(session, paths->items[i]);
        sl_file_dependencies_add(&written, paths->items[i]);
    }
    sl_file_dependencies others = {.arena = sl_arena_create()};
    for (size_t i = 0; i < session->stale.paths.count; i++) {
        if (!sl_file_dependencies_contain(&written, session->stale.paths.items[i])) {
            sl_file_dependencies_add(&others, session->stale.paths.items[i]);
        }
    }
    sl_arena_destroy(session->stale.arena);
    session->stale = others;
    reset_paths(&session->recently_changed);
    sl_snapshots_activate(&session->snapshots, session->engine->assets, &session->stale);
    sl_snapshots_update(&session->snapshots, paths, &written);
    session->is_order_unchanged = sl_file_dependencies_contain(&written, session->path);
    sl_arena_destroy(written.arena);
    sl_session_reload(session);
    session->is_order_unchanged = false;
}

void sl_session_open(sl_session *session, const char *path) {
    collect_changes(session, true);
    sl_arena *arena = sl_arena_create();
    session->path = sl_strdup(arena, path);
    sl_arena_destroy(session->input_arena);
    session->input_arena = arena;
    session->kind = SL_INPUT_UNKNOWN;
    session->edits = (sl_edits){.arena = arena};
    const sl_viewpoint *view = &session->view;
    session->view = (sl_viewpoint){view->width, view->height, .multipass = view->multipass};
    sl_frame_worker_cancel(&session->worker);
    sl_frame_worker_stop(&session->worker);
    sl_snapshots_clear(&session->snapshots, session->engine->assets);
    sl_scene_destroy(session->scene);
    session->scene = NULL;
    session->unbounded_loop = (sl_span){0};
    session->has_frame = session->is_animated = false;
    reset_diags(&session->diagnostics);
    sl_session_reload(session);
}

void sl_session_switch_to_saved_material(sl_session *session, const char *path) {
    sl_material *material = sl_session_find_preview_material(session);
    material->origin = (sl_origin){sl_strdup(session->scene->arena, path), ""};
    for (size_t i = 0; i < session->edits.list.count; i++) {
        sl_edit *edit = &session->edits.list.items[i];
        if (edit->target.element.material == material) {
            sl_element_id_set(session->edits.arena, &edit->element_id, &edit->target.element,
                              &session->edits.signatures);
            edit->loaded = edit->value;
        }
    }
    session->path = sl_strdup(session->input_arena, path);
    session->kind = SL_INPUT_MATERIAL;
    sl_session_reload(session);
}

sl_property_value sl_session_get(const sl_session *session, sl_arena *arena,
                                 const sl_edit_target *target) {
    const sl_edit *edit = sl_edits_find(&session->edits, target);
    /* Many angles give one rotation, and the user should get back the ones they typed. */
    return edit && target->editable->type == SL_EDITABLE_ROTATION
               ? edit->value
               : sl_edit_target_get(arena, target);
}

static void show_edit(sl_session *session, const sl_edit_target *target) {
    session->needs_frame = true;
    session->edit_revision++;
    /* A reload watches the new file, and restores values that no path describes. */
    session->needs_reload |=
        target->editable->type == SL_EDITABLE_FILE || target->editable->type == SL_EDITABLE_SHADER;
    sl_editable_type type = target->editable->type;
    if (target->element.kind == SL_ELEMENT_CAMERA &&
        (type == SL_EDITABLE_VECTOR || type == SL_EDITABLE_ROTATION ||
         target->editable->offset == offsetof(sl_camera, ortho_size))) {
        session->view.is_free = false;
    }
}

void sl_session_set(sl_session *session, const sl_edit_target *target, sl_property_value value,
                    sl_diags *diags) {
    sl_loader loader = create_loader(session, session->scene, diags);
    sl_edits_change(&session->edits, target, value, &loader);
    show_edit(session, target);
}

static void apply_history_step(sl_session *session, const sl_edit *(*step)(sl_edits *, sl_loader *),
                               sl_diags *diags) {
    sl_loader loader = create_loader(session, session->scene, diags);
    const sl_edit *edit = step(&session->edits, &loader);
    if (edit) {
        show_edit(session, &edit->target);
    }
}

void sl_session_undo(sl_session *session, sl_diags *diags) {
    apply_history_step(session, sl_edits_undo, diags);
}

void sl_session_redo(sl_session *session, sl_diags *diags) {
    apply_history_step(session, sl_edits_redo, diags);
}
