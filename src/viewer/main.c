/* main.c: `shadelab view`. Each turn of its loop serves one step of input, catches up with the
 * files, and draws; with nothing to do it sleeps. */
#include "cli/readable_roots.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "platform/utf8.h"
#include "viewer/actions.h"
#include "viewer/files.h"
#include "viewer/panels/panels.h"

#include <stdio.h>
#include <string.h>

/* Dear ImGui shows the effect of a click, or of a size that it has just learnt, a frame late. */
enum { SETTLING_FRAMES = 3 };

/* Paces an animation where the driver does not wait for the screen, as software ones do not. */
enum { SHORTEST_FRAME_MS = 6 };

/* A reload that last took longer than SLOW_LOAD_MS is announced in the window. */
enum { SLOW_LOAD_MS = 250, PROGRESS_INTERVAL_MS = 100 };

typedef struct text_set {
    sl_arena *arena;
    sl_map texts;
} text_set;

typedef struct viewer {
    sl_app app;
    sl_window *window;
    sl_imgui_renderer imgui_renderer;
    int pending_frame_count;
    double frame_start_ms;
    uint64_t painted; /* a fingerprint of what the window shows */
    bool has_unreported_load, was_pressed, was_running;
    unsigned loads_reported, frames_shown;
    sl_readable_roots roots;
    double progress_due_ms; /* when a load next repaints the window */
    text_set printed;       /* the diagnostics since the last load */
} viewer;

/* Prints those whose text is not yet in `printed`. */
static void print_diagnostics(sl_arena *arena, const sl_diags *diags,
                              const sl_readable_roots *roots, text_set *printed) {
    for (size_t i = 0; i < diags->list.count; i++) {
        sl_buf text = {.arena = arena};
        sl_diag_format(roots ? sl_readable_roots_redact(roots, diags->list.items[i])
                             : diags->list.items[i],
                       &text);
        if (!sl_map_get(&printed->texts, sl_buf_to_str(&text))) {
            sl_map_put_copy(printed->arena, &printed->texts, sl_buf_to_str(&text), printed);
            fputs(text.items, stderr);
        }
    }
}

static void report(viewer *view) {
    const sl_session *session = view->app.session;
    sl_arena *arena = view->app.ui.arena;
    bool has_loaded = view->loads_reported != session->load_count;
    view->loads_reported = session->load_count;
    if (has_loaded) {
        /* Its frame includes the driver's compiling, so the status line times another. */
        view->app.session->needs_frame |= !session->unbounded_loop.source;
        sl_arena_reset(view->printed.arena);
        view->printed.texts = (sl_map){0};
        sl_readable_roots_add_input(&view->roots, session->path);
    }
    print_diagnostics(arena, session->diagnostics, &view->roots, &view->printed);
    print_diagnostics(arena, view->app.action_errors, &view->roots, &view->printed);
    view->has_unreported_load |= has_loaded;
    bool is_complete =
        view->has_unreported_load && !session->worker.is_busy && !session->worker.has_pending_frame;
    view->has_unreported_load &= !is_complete;
    if (is_complete && !session->diagnostics->error_count) {
        printf("loaded %s in %.1f ms; the driver took %.1f ms\n", session->path,
               session->timing.load + session->timing.plan, session->timing.draw);
    }
    const char *name = session->path ? sl_path_get_name(session->path) : "";
    sl_window_set_title(view->window, sl_format(arena, "%s%s%sshadelab",
                                                sl_session_is_unsaved(session) ? "*" : "",
                                                sl_utf8_sanitize(arena, sl_str_from_cstring(name)),
                                                *name ? " - " : ""));
}

static bool is_running(const viewer *view) {
    return view->app.playing && view->app.session->is_animated &&
           !sl_window_is_minimized(view->window);
}

static void run_pending(sl_app *app) {
    while (app->pending) {
        sl_action *action = app->pending;
        app->pending = NULL;
        action(app);
    }
}

/* Painting is slow on a software renderer, and most of what the mouse does changes nothing. */
static void paint(viewer *view) {
    uint64_t fingerprint = sl_imgui_renderer_hash_frame() + view->app.session->frame_count;
    if (fingerprint != view->painted) {
        view->painted = fingerprint;
        sl_imgui_renderer_draw(&view->imgui_renderer, &view->app.ui.step.input, SL_UI_COLOR_PANEL);
        sl_window_present(view->window);
    }
}

static void draw_ui(viewer *view) {
    sl_app *app = &view->app;
    sl_fonts_update(app->ui.fonts, app->ui.step.input.scale, &view->imgui_renderer);
    sl_im_begin_frame(&app->ui.step.input);
    sl_draw_panels(app);
    sl_im_end_frame();
    if (!app->ui.has_pending_input && !sl_fonts_are_stale(app->ui.fonts)) {
        paint(view);
    }
}

/* Repaints the window from inside a load, with no input. */
static void draw_progress(void *context, const sl_load_progress *progress) {
    viewer *view = context;
    sl_app *app = &view->app;
    const sl_session *session = app->session;
    double now_ms = sl_clock_get_ms();
    bool was_slow = session->timing.load + session->timing.plan > SLOW_LOAD_MS;
    bool is_starting = progress->stage == SL_LOAD_STARTING;
    /* During a reload, the panels point into a scene whose edits are being moved. */
    bool is_due =
        session->scene ? is_starting && was_slow : is_starting || now_ms >= view->progress_due_ms;
    if (!is_due) {
        return;
    }
    view->progress_due_ms = now_ms + PROGRESS_INTERVAL_MS;
    sl_window_step step = app->ui.step;
    app->ui.step = (sl_window_step){.input = step.input};
    app->ui.step.input.typed = 0;
    app->ui.step.input.wheel = (sl_ui_point){0};
    bool had_pending_input = app->ui.has_pending_input;
    app->ui.has_pending_input = false;
    app->progress = progress;
    draw_ui(view);
    app->progress = NULL;
    app->ui.has_pending_input = had_pending_input;
    app->ui.step = step;
}

static void draw_frame(viewer *view) {
    sl_app *app = &view->app;
    sl_arena_reset(app->ui.arena);
    app->ui.hint = NULL;
    view->frame_start_ms = sl_clock_get_ms();
    if (view->frame_start_ms >= app->notice_end_ms) {
        app->notice[0] = '\0';
    }
    app->ui.step = sl_window_get_next_step(view->window);
    app->ui.has_pending_input = sl_window_has_steps(view->window);
    view->painted = app->ui.step.is_damaged ? 0 : view->painted;
    const sl_im_input *input = &app->ui.step.input;
    bool is_pressed = input->buttons[0];
    if (!sl_im_is_any_item_active() || (is_pressed && !view->was_pressed)) {
        sl_edits_end_gesture(&app->session->edits);
    }
    view->was_pressed = is_pressed;
    sl_app_handle_input_step(app);
    run_pending(app);

    if (is_running(view) && view->was_running) {
        app->session->view.time += input->seconds;
        app->session->needs_frame |= !app->session->worker.is_busy;
    }
    view->was_running = is_running(view);

    draw_ui(view);
    view->frames_shown = app->session->frame_count;
    run_pending(app);
    report(view);
}

/* How long the window can stay as it is. */
static double compute_idle_seconds(const viewer *view) {
    const sl_app *app = &view->app;
    if (view->pending_frame_count > 0 || app->session->needs_frame ||
        sl_fonts_are_stale(app->ui.fonts)) {
        return 0;
    }
    double due_ms = app->session->worker.is_busy ? view->frame_start_ms + PROGRESS_INTERVAL_MS
                    : is_running(view)           ? view->frame_start_ms + SHORTEST_FRAME_MS
                    : app->notice[0]             ? app->notice_end_ms
                                                 : INFINITY;
    return fmax(due_ms - sl_clock_get_ms(), 0) / 1000;
}

static void run(viewer *view) {
    sl_app *app = &view->app;
    while (!app->quitting) {
        double files_due = sl_session_poll(app->session, false);
        if (view->loads_reported != app->session->load_count) {
            view->pending_frame_count = SETTLING_FRAMES;
        }
        if (view->frames_shown != app->session->frame_count) { /* the worker has finished one */
            view->pending_frame_count = SL_MAX(view->pending_frame_count, 1);
        }
        if (sl_window_wait(view->window, fmin(files_due, compute_idle_seconds(view)))) {
            view->pending_frame_count = SETTLING_FRAMES;
        }
        if (compute_idle_seconds(view) == 0) {
            view->pending_frame_count = SL_MAX(view->pending_frame_count - 1, 0);
            draw_frame(view);
        }
    }
}

static void show(const sl_options *options, const char *path, sl_window *window,
                 sl_engine *engine) {
    viewer *view = SL_NEW(options->arena, viewer);
    view->window = window;
    view->roots.arena = options->arena;
    sl_readable_roots_add_options(&view->roots, options);
    view->printed.arena = sl_arena_create();
    view->imgui_renderer = sl_imgui_renderer_create();
    view->pending_frame_count = SETTLING_FRAMES;
    sl_app *app = &view->app;
    app->arena = options->arena;
    app->imgui_renderer = &view->imgui_renderer;
    app->ui = (sl_ui){sl_arena_create(), sl_fonts_create()};
    app->action_errors = sl_diags_create();
    app->inspector.outline_arena = sl_arena_create();
    app->inspector.row_arena = sl_arena_create();
    app->object_list.row_arena = sl_arena_create();
    sl_im_theme theme = sl_ui_get_theme();
    sl_im_create(&theme, sl_window_get_clipboard());

    sl_session_desc desc = {
        .engine = engine,
        .overrides = options->overrides,
        .multipass = options->multipass,
        .include_directories = options->include_directories,
        .uses_test_texture = true,
        .wake = sl_window_wake,
        .report_progress = draw_progress,
        .progress_context = view,
    };
    app->session = sl_session_create(&desc, app->action_errors);

    if (path) {
        /* This frame also learns the image's size, so that the load draws only once. */
        app->progress = &(sl_load_progress){.path = path};
        draw_frame(view);
        app->progress = NULL;
        sl_app_open(app, path);
    }
    run(view);

    sl_pixel_debugger_clear(&app->debugger);
    sl_session_destroy(app->session);
    sl_im_destroy();
    sl_fonts_destroy(app->ui.fonts);
    sl_imgui_renderer_destroy(&view->imgui_renderer);
    sl_diags_destroy(app->action_errors);
    sl_arena_destroy(app->inspector.outline_arena);
    sl_arena_destroy(app->inspector.row_arena);
    sl_arena_destroy(app->object_list.row_arena);
    sl_arena_destroy(app->listing.arena);
    sl_arena_destroy(app->ui.arena);
    sl_arena_destroy(view->printed.arena);
}

static sl_status open_window(const sl_options *options, sl_diags *diags) {
    const char *path = options->inputs.count ? options->inputs.items[0]
                                             : sl_gallery_find_start_scene(options->arena);
    if (path && !sl_path_exists(path)) {
        sl_diag *error = sl_diag_error(diags, SL_E_NOT_FOUND, SL_FILE_SPAN(path),
                                       "cannot open the input: no such file or directory");
        sl_diag_help(error, "'shadelab new' creates a shader, a material or a scene");
        return SL_STATUS_FAILED;
    }
    sl_window_desc desc = {sl_layout_get_margin(), options->overrides.width,
                           options->overrides.height, options->scale};
    sl_window *window = sl_window_open(&desc, diags);
    if (!window) {
        return SL_STATUS_NO_OPENGL;
    }
    sl_engine *engine = sl_engine_create(&(sl_engine_desc){
        .include_directories = &options->include_directories,
        .gl_loader = sl_window_get_gl_loader(),
    });
    sl_status status = SL_STATUS_NO_OPENGL;
    if (sl_engine_start_renderer(engine, NULL, NULL, diags)) {
        show(options, path, window, engine);
        status = SL_STATUS_OK;
    }
    sl_engine_destroy(engine);
    sl_window_close(window);
    return status;
}

int main(int argc, char **argv) {
    sl_process_init(argc, argv);
    if (sl_frame_worker_serve()) {
        return SL_STATUS_OK;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    sl_diags *diags = sl_diags_create();
    sl_options options;
    sl_status status = SL_STATUS_OK;
    if (sl_options_parse(diags->arena, SL_COMMAND_VIEW, argc, argv, &options, &status)) {
        status = open_window(&options, diags);
        print_diagnostics(diags->arena, diags, NULL, &(text_set){diags->arena});
    }
    sl_diags_destroy(diags);
    return (int)status;
}
