/* diagnostics.c: the card over the image that shows diagnostics with their source lines. */
#include "platform/utf8.h"
#include "viewer/panels/panels.h"

#include <string.h>

enum { TITLE = 38, INSET = 16 };

typedef struct line {
    sl_font font;
    sl_ui_rgba color_rgba;
    const char *text;
    float space_before;
    bool wraps;
} line;

typedef SL_LIST(line) lines;

static void add_diagnostic(sl_arena *arena, lines *card, const sl_diag *diag) {
    sl_ui_rgba color_rgba = diag->severity == SL_ERROR ? SL_UI_COLOR_ERROR : SL_UI_COLOR_WARNING;
    const char *name = sl_path_get_name(diag->file);
    const char *place = diag->line ? sl_format(arena, "%s:%d:%d", name, diag->line, diag->column)
                        : *name    ? name
                                   : sl_severity_get_name(diag->severity);
    SL_PUSH(arena, card, (line){SL_FONT_CODE, color_rgba, place, card->count ? SL_MARGIN : 0});
    SL_PUSH(arena, card, (line){SL_FONT_PLAIN, SL_UI_COLOR_TEXT, diag->message, 2, true});
    if (diag->excerpt) {
        SL_PUSH(arena, card, (line){SL_FONT_CODE, SL_UI_COLOR_LABEL, diag->excerpt, SL_GAP});
        SL_PUSH(arena, card, (line){SL_FONT_CODE, color_rgba, diag->caret});
    }
    for (size_t i = 0; i < diag->help.count; i++) {
        SL_PUSH(arena, card,
                (line){SL_FONT_PLAIN, SL_UI_COLOR_SUCCESS, diag->help.items[i], 2, true});
    }
}

static void add_diagnostics(sl_arena *arena, lines *card, const sl_diags *diags,
                            sl_severity severity) {
    for (size_t i = 0; i < diags->list.count; i++) {
        if (diags->list.items[i]->severity == severity) {
            add_diagnostic(arena, card, diags->list.items[i]);
        }
    }
}

static float measure_height(const line *row, float width) {
    return row->wraps ? ceilf(sl_im_measure_text(row->font, row->text, NULL, width).y)
                      : SL_CODE_LINE_HEIGHT;
}

static const char *format_title(const sl_app *app) {
    const sl_session *session = app->session;
    if (app->action_errors->error_count) {
        return "The action failed";
    }
    if (!session->diagnostics->error_count) {
        return "Warnings";
    }
    return session->is_stale && session->has_frame ? "Showing the last valid version" : "Errors";
}

static uint64_t hash_errors(const sl_diags *diags) {
    uint64_t hash = 0;
    for (size_t i = 0; i < diags->list.count; i++) {
        const sl_diag *diag = diags->list.items[i];
        hash =
            diag->severity == SL_ERROR ? sl_hash(diag->message, strlen(diag->message), hash) : hash;
    }
    return hash;
}

static void draw_title(sl_app *app, sl_ui_rect row) {

    sl_button close = {NULL, SL_ICON_CLOSE, .look = SL_BUTTON_QUIET};
    if (sl_ui_draw_button(&app->ui, sl_rect_cut_right(&row, SL_ROW_HEIGHT, 0), &close)) {
        app->shows_warnings = false;
        app->dismissed = hash_errors(app->session->diagnostics);
        app->pending = sl_app_clear_action_errors;
    }
    sl_ui_draw_text(&app->ui, row, SL_FONT_BOLD, SL_UI_COLOR_TEXT, format_title(app));
}

void sl_draw_diagnostics(sl_app *app, sl_ui_rect over) {
    sl_arena *arena = app->ui.arena;
    lines card = {0};
    add_diagnostics(arena, &card, app->action_errors, SL_ERROR);
    /* Someone else's scene may have errors for good, so the card can be closed until they change.
     */
    if (hash_errors(app->session->diagnostics) != app->dismissed) {
        app->dismissed = 0;
        add_diagnostics(arena, &card, app->session->diagnostics, SL_ERROR);
    }
    sl_ui_rgba color_rgba = card.count ? SL_UI_COLOR_ERROR : SL_UI_COLOR_WARNING;
    if (app->shows_warnings) {
        add_diagnostics(arena, &card, app->session->diagnostics, SL_WARNING);
    }
    over = sl_rect_inset(over, SL_MARGIN, SL_MARGIN);
    float width = over.width - 2 * INSET;
    if (!card.count || width <= 0 || over.height <= 0) {
        return;
    }
    float height = TITLE + SL_MARGIN;
    for (size_t i = 0; i < card.count; i++) {
        card.items[i].text = sl_utf8_sanitize(arena, sl_str_from_cstring(card.items[i].text));
        height += card.items[i].space_before + measure_height(&card.items[i], width);
    }
    sl_ui_rect rect = sl_rect_cut_bottom(&over, ceilf(fminf(height, over.height * 0.45F)), 0);
    sl_im_fill_rect(rect, SL_UI_COLOR_OVERLAY, 8);
    sl_im_draw_outline(rect, color_rgba, 8);
    sl_im_begin_panel("problems", sl_rect_inset(rect, 2, 2));
    sl_ui_rect column = {rect.x + INSET, sl_im_get_content_rect().y, width};
    draw_title(
        app, sl_rect_inset(sl_rect_cut_top(&column, TITLE, 0), 0, (TITLE - SL_ROW_HEIGHT) / 2.0F));
    for (size_t i = 0; i < card.count; i++) {
        const line *row = &card.items[i];
        sl_rect_cut_top(&column, row->space_before, 0);
        sl_ui_rect place = sl_rect_cut_top(&column, measure_height(row, width), 0);
        sl_fonts_require(app->ui.fonts, sl_str_from_cstring(row->text));
        sl_im_draw_text(row->font, (sl_ui_point){place.x, place.y}, row->color_rgba, row->text,
                        NULL, row->wraps ? width : 0);
    }
    sl_im_extend_content(column.y + SL_GAP);
    sl_im_end_panel();
}
