/* banners.c: notices at the top of the viewport: load progress, a slow frame, the test texture. */
#include "platform/clock.h"
#include "viewer/panels/panels.h"

enum {
    BANNER_HEIGHT = 28,
    PROGRESS_WIDTH = 420,
    BAR_HEIGHT = 4,
    SLOW_FRAME_MS = 500,
    VERY_SLOW_FRAME_MS = 3000
};

static void draw_banner(sl_app *app, sl_ui_rect *column, sl_ui_rgba color, const char *text) {
    sl_ui_rect rect = sl_rect_cut_top(column, BANNER_HEIGHT, SL_GAP);
    rect.width = fminf(rect.width, sl_ui_measure_button(text));
    sl_im_fill_rect(rect, SL_UI_COLOR_OVERLAY, SL_ROUNDING);
    sl_ui_draw_text(&app->ui, sl_rect_inset(rect, SL_MARGIN, 0), SL_FONT_PLAIN, color, text);
}

static const char *describe_stage(sl_arena *arena, const sl_load_progress *progress) {
    switch (progress->stage) {
    case SL_LOAD_COMPILING: return "Compiling shaders";
    case SL_LOAD_DRAWING: return "Drawing the first frame";
    case SL_LOAD_READING:
        return sl_format(arena, "Reading asset %zu: %s", progress->asset_count,
                         sl_path_get_name(progress->path));
    default: return "Reading the file";
    }
}

static void draw_load_progress(sl_app *app, sl_ui_rect viewport) {
    sl_arena *arena = app->ui.arena;
    const sl_load_progress *progress = app->progress;
    const char *path = app->session->path ? app->session->path : progress->path;
    sl_ui_rect column = sl_rect_inset(viewport, fmaxf(0, viewport.width - PROGRESS_WIDTH) / 2,
                                      fmaxf(0, viewport.height / 2 - 2 * SL_ROW_HEIGHT));
    sl_ui_draw_text(&app->ui, sl_rect_cut_top(&column, SL_ROW_HEIGHT, SL_GAP), SL_FONT_BOLD,
                    SL_UI_COLOR_TEXT, sl_format(arena, "Loading %s", sl_path_get_name(path)));
    sl_ui_rect bar = sl_rect_cut_top(&column, BAR_HEIGHT, SL_GAP);
    sl_im_fill_rect(bar, SL_UI_COLOR_BORDER, 2);
    bar.width *= (float)(progress->stage + 1) / (SL_LOAD_STAGE_COUNT + 1);
    sl_im_fill_rect(bar, SL_UI_COLOR_ACCENT, 2);
    sl_ui_draw_text(&app->ui, sl_rect_cut_top(&column, SL_ROW_HEIGHT, 0), SL_FONT_PLAIN,
                    SL_UI_COLOR_SECONDARY, describe_stage(arena, progress));
}

static void draw_frame_progress(sl_app *app, sl_ui_rect *column) {
    const sl_session *session = app->session;
    double elapsed_ms = sl_clock_get_ms() - session->worker.start_ms;
    if (!session->worker.is_busy || (elapsed_ms < SLOW_FRAME_MS && session->has_frame)) {
        return;
    }
    const char *text = sl_format(app->ui.arena, "Rendering for %.0f s", floor(elapsed_ms / 1000));
    bool is_overdue = sl_frame_worker_is_overdue(&session->worker);
    if (is_overdue ||
        (elapsed_ms > VERY_SLOW_FRAME_MS && sl_frame_worker_is_compiling(&session->worker))) {
        sl_span loop = session->unbounded_loop;
        text = sl_format(app->ui.arena, "%s: %sthe loop at %s:%d %s", text,
                         is_overdue ? "" : "the driver is compiling, or ",
                         sl_path_get_name(loop.source->path), sl_span_get_position(loop).line,
                         is_overdue ? "may not terminate" : "is endless");
    }
    draw_banner(app, column, is_overdue ? SL_UI_COLOR_WARNING : SL_UI_COLOR_LABEL, text);
}

static void draw_test_texture_banner(sl_app *app, sl_ui_rect *column) {
    const sl_material *material = sl_session_find_preview_material(app->session);
    for (size_t i = 0;
         material && app->session->kind == SL_INPUT_SHADER && i < material->values.count; i++) {
        const sl_value *value = &material->values.items[i];
        if (value->is_test_texture) {
            draw_banner(app, column, SL_UI_COLOR_WARNING,
                        sl_format(app->ui.arena, "Test texture on %s (T removes it)", value->name));
        }
    }
}

void sl_draw_banners(sl_app *app, sl_ui_rect over) {
    sl_ui_rect column = sl_rect_inset(over, SL_MARGIN, SL_MARGIN);
    if (app->progress && !app->session->scene) {
        draw_load_progress(app, column);
        return;
    }
    if (app->progress) {
        draw_banner(
            app, &column, SL_UI_COLOR_LABEL,
            sl_format(app->ui.arena, "Reloading %s…", sl_path_get_name(app->session->path)));
    }
    draw_frame_progress(app, &column);
    draw_test_texture_banner(app, &column);
    const sl_debug_view *debug = &app->session->view.debug;
    if (debug->mode == SL_DEBUG_NON_FINITE) {
        draw_banner(app, &column, SL_UI_COLOR_LABEL, "Magenta marks NaN and infinity; click one");
    } else if (debug->mode == SL_DEBUG_WATCH) {
        draw_banner(app, &column, SL_UI_COLOR_LABEL,
                    sl_format(app->ui.arena, "Showing %s after line %d", debug->name, debug->line));
    }
    if (app->session->view.shown_target && app->tab != SL_TAB_PASSES) {
        draw_banner(app, &column, SL_UI_COLOR_WARNING,
                    sl_format(app->ui.arena, "Showing %s (see the Passes tab)",
                              app->session->view.shown_target));
    }
}
