/* dialogs.c: the questions, and the frame around every dialog. */
#include "viewer/actions.h"
#include "viewer/panels/panels.h"

enum { PADDING = 20, BUTTON = 30, TITLE = 24, KEY_ROWS = 17 };

/* Buttons are laid from the right. The default one answers to Enter; the others may have a key. */
static bool answer(sl_app *app, sl_ui_rect *row, const char *label, bool is_default, int key) {
    sl_button button = {label, .look = is_default ? SL_BUTTON_PRIMARY : SL_BUTTON_PLAIN};
    bool given = sl_ui_draw_button(&app->ui, sl_rect_cut_right(row, sl_ui_measure_button(label), 8),
                                   &button) ||
                 (is_default && sl_ui_is_enter_pressed(&app->ui)) ||
                 (key && app->ui.step.key == key);
    app->dialog = given ? SL_DIALOG_NONE : app->dialog;
    return given;
}

static void dismiss(sl_app *app) {
    app->dialog = SL_DIALOG_NONE;
    app->after_saving = NULL;
}

static void draw_cancel_button(sl_app *app, sl_ui_rect *row) {
    if (answer(app, row, "Cancel", false, 0)) {
        dismiss(app);
    }
}

static const char *format_value(sl_arena *arena, const sl_editable_property *editable,
                                sl_property_value setting) {
    if (sl_editable_get_choices(editable)) {
        return sl_editable_get_choices(editable)[(int)setting.numbers.x];
    }
    if (editable->type == SL_EDITABLE_FILE || editable->type == SL_EDITABLE_SHADER ||
        editable->type == SL_EDITABLE_KEYWORDS) {
        return setting.text && *setting.text ? sl_path_get_name(setting.text) : "none";
    }
    sl_buf text = {.arena = arena};
    int count = 4;
    while (count > 1 && setting.numbers.raw[count - 1] == 0) {
        count--;
    }
    for (int i = 0; i < count; i++) {
        sl_buf_printf(&text, "%s%.4g", i ? " " : "", setting.numbers.raw[i]);
    }
    return sl_buf_to_str(&text).data;
}

static const char *describe_edit(sl_app *app, const sl_edit *edit) {
    sl_arena *arena = app->ui.arena;
    const sl_edit_target *target = &edit->target;
    const char *path = sl_element_get_origin(&target->element, app->session->kind).path;
    bool is_unread = path && sl_file_dependencies_contain(&app->session->stale, path);
    return sl_format(arena, "%s, %s%s%s: %s here, %s in the file",
                     sl_element_get_name(arena, &target->element),
                     target->property ? target->property : "",
                     target->property && *target->editable->key ? " " : "", target->editable->key,
                     format_value(arena, target->editable, edit->value),
                     is_unread ? "unknown" : format_value(arena, target->editable, edit->loaded));
}

static void list_edits(sl_app *app, sl_ui_rect rect, bool only_conflicts) {
    sl_im_fill_rect(rect, SL_UI_COLOR_BACKGROUND, SL_ROUNDING);
    sl_ui_rect column = sl_ui_begin_column("edits", rect);
    for (size_t i = 0; i < app->session->edits.list.count; i++) {
        const sl_edit *edit = &app->session->edits.list.items[i];
        if (sl_edit_is_unsaved(app->session, edit) && (edit->conflicts || !only_conflicts)) {
            sl_ui_draw_paragraph(&app->ui, &column, SL_FONT_PLAIN, SL_UI_COLOR_LABEL,
                                 describe_edit(app, edit));
        }
    }
    sl_ui_end_column(column);
}

static void draw_unsaved(sl_app *app, sl_ui_rect rect) {
    sl_ui_rect row = sl_rect_cut_bottom(&rect, BUTTON, SL_MARGIN);
    list_edits(app, rect, false);
    if (answer(app, &row, "Save", true, 0)) {
        app->pending = sl_action_save;
    }
    if (answer(app, &row, "Discard (D)", false, 'D')) {
        app->pending = app->after_saving;
        dismiss(app);
    }
    draw_cancel_button(app, &row);
}

/* Neither answer is a default, since each loses something. */
static void draw_conflict(sl_app *app, sl_ui_rect rect) {
    sl_ui_rect row = sl_rect_cut_bottom(&rect, BUTTON, SL_MARGIN);
    sl_ui_draw_paragraph(&app->ui, &rect, SL_FONT_PLAIN, SL_UI_COLOR_LABEL,
                         "All other changes, here and in the file, are kept either way.");
    list_edits(app, rect, true);
    if (answer(app, &row, "Keep mine (M)", false, 'M')) {
        app->pending = sl_action_save_overwriting;
    }
    if (answer(app, &row, "Keep the file's (F)", false, 'F')) {
        app->pending = sl_action_save_discarding_conflicts;
    }
    draw_cancel_button(app, &row);
}

static void draw_save_as(sl_app *app, sl_ui_rect rect) {
    if (app->dialog != app->dialog_on_screen) {
        sl_im_focus_next();
    }
    sl_im_edit_text("path", sl_rect_cut_top(&rect, BUTTON, 0), "", app->path, sizeof app->path);
    sl_fonts_require(app->ui.fonts, sl_str_from_cstring(app->path));
    sl_ui_rect row = sl_rect_cut_bottom(&rect, BUTTON, 0);
    if (answer(app, &row, "Save", true, 0) && app->path[0]) {
        app->pending = sl_action_save_as;
    }
    draw_cancel_button(app, &row);
}

static void draw_keys(sl_app *app, sl_ui_rect rect) {
    sl_im_begin_panel("keys", rect);
    sl_ui_rect content = sl_im_get_content_rect();
    int index = 0;
    for (const sl_shortcut *shortcut = sl_shortcuts_get_table(); shortcut->keys || shortcut->key;
         shortcut++) {
        if (shortcut->keys) {
            int column = index / KEY_ROWS;
            sl_ui_rect row = {content.x + column * content.width / 2,
                              content.y + index % KEY_ROWS * SL_ROW_HEIGHT, content.width / 2,
                              SL_ROW_HEIGHT};
            sl_ui_draw_text(&app->ui, sl_rect_cut_left(&row, 108, 0), SL_FONT_CODE,
                            SL_UI_COLOR_TEXT, shortcut->keys);
            sl_ui_draw_text(&app->ui, row, SL_FONT_PLAIN, SL_UI_COLOR_LABEL, shortcut->meaning);
            index++;
        }
    }
    sl_im_extend_content(content.y + KEY_ROWS * SL_ROW_HEIGHT);
    sl_im_end_panel();
}

static const struct {
    const char *title;
    sl_ui_point size; /* of the contents, in a window with room */
    void (*draw)(sl_app *app, sl_ui_rect rect);
} dialogs[] = {
    [SL_DIALOG_UNSAVED] = {"Save your changes?", {480, 160}, draw_unsaved},
    [SL_DIALOG_CONFLICT] = {"These values changed on disk too", {480, 190}, draw_conflict},
    [SL_DIALOG_SAVE_AS] = {"Save the material as a new file", {480, 76}, draw_save_as},
    [SL_DIALOG_OPEN] = {"Open", {480, 460}, sl_draw_browser},
    [SL_DIALOG_TEXTURE] = {"Select an image", {480, 460}, sl_draw_browser},
    [SL_DIALOG_SHADER] = {"Select a shader", {560, 460}, sl_draw_browser},
    [SL_DIALOG_KEYS] = {"Keys", {720, KEY_ROWS *SL_ROW_HEIGHT}, draw_keys},
    [SL_DIALOG_CODE] = {"GLSL", {960, 2000}, sl_draw_code},
};

void sl_draw_dialog(sl_app *app) {
    sl_dialog dialog = app->dialog;
    if (dialog == SL_DIALOG_NONE) {
        return;
    }
    sl_ui_point screen = app->ui.step.input.size;
    sl_ui_point size = {
        fminf(dialogs[dialog].size.x + 2 * PADDING, screen.x - 32),
        fminf(dialogs[dialog].size.y + 2 * PADDING + TITLE + SL_MARGIN, screen.y - 32)};
    sl_ui_rect rect = {floorf((screen.x - size.x) / 2), floorf((screen.y - size.y) / 2), size.x,
                       size.y};
    if (app->dialog_on_screen == SL_DIALOG_NONE) {
        sl_im_open_popup("dialog");
    }
    if (!sl_im_begin_popup("dialog", rect, true)) {
        dismiss(app);
        app->dialog_on_screen = SL_DIALOG_NONE;
        return;
    }
    sl_im_draw_modal_overlay(0x000000A0U);
    sl_im_fill_rect(rect, SL_UI_COLOR_POPUP, 8);
    rect = sl_rect_inset(rect, PADDING, PADDING);
    sl_ui_rect title = sl_rect_cut_top(&rect, TITLE, SL_MARGIN);
    sl_button close = {NULL, SL_ICON_CLOSE, .look = SL_BUTTON_QUIET};
    bool closed = sl_ui_draw_button(&app->ui, sl_rect_cut_right(&title, TITLE, 0), &close);
    sl_ui_draw_text(&app->ui, title, SL_FONT_BOLD, SL_UI_COLOR_TEXT, dialogs[dialog].title);

    dialogs[dialog].draw(app, rect);
    if (closed || sl_ui_is_escape_pressed(&app->ui)) {
        dismiss(app);
    }
    app->dialog_on_screen = app->dialog == SL_DIALOG_NONE ? SL_DIALOG_NONE : dialog;
    if (app->dialog == SL_DIALOG_NONE) {
        sl_im_close_popup();
    }
    sl_im_end_popup();
}
