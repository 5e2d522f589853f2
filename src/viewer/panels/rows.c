#include "viewer/panels/rows.h"

#include "viewer/inspector/word_wrap.h"

/* In points. The width is that of a row after its label, so that indented rows align. */
enum { RESET = 20, SLIDER_NUMBER = 54, CONTROL_WIDTH = 214, LINE_HEIGHT = 17 };

enum { MAX_LINES_BESIDE_CONTROL = 2 };

static float measure_label(sl_str text) {
    return sl_im_measure_text(SL_FONT_PLAIN, text.data, text.data + text.length, 0).x;
}

void sl_draw_unsaved_marker(sl_app *app, sl_ui_rect label, const sl_edit_target *target) {
    const sl_edit *edit = sl_edits_find(&app->session->edits, target);
    if (!edit || !sl_edit_is_unsaved(app->session, edit)) {
        return;
    }
    sl_im_fill_circle((sl_ui_point){label.x - 6, label.y + label.height / 2}, 2.5F,
                      edit->conflicts ? SL_UI_COLOR_ERROR : SL_UI_COLOR_WARNING);
    if (edit->conflicts) {
        sl_ui_set_tooltip(&app->ui, label,
                          "This value also changed on disk; saving asks which to keep");
    }
}

sl_ui_rect sl_draw_row_label(sl_app *app, sl_ui_rect *column, const sl_edit_target *target,
                             const sl_control *control, float control_height) {
    sl_arena *arena = app->ui.arena;
    float label_width = column->width - CONTROL_WIDTH - SL_GAP;
    sl_wrapped_text text = sl_wrap_words(arena, control->label, label_width, measure_label);
    /* A long label, or one for four numbers, goes above its control. */
    bool is_wide = control->kind == SL_CONTROL_NUMBERS && control->count == 4;
    bool is_above = is_wide || text.overflows || text.lines.count > MAX_LINES_BESIDE_CONTROL;
    if (is_above) {
        label_width = column->width;
        text = sl_wrap_words(arena, control->label, label_width, measure_label);
    }
    float text_height = (float)text.lines.count * LINE_HEIGHT;
    float label_height = is_above ? text_height + 4 : fmaxf(text_height, control_height);
    sl_ui_rect row =
        sl_rect_cut_top(column, label_height + (is_above ? control_height : 0), SL_GAP);
    sl_ui_set_tooltip(&app->ui, row, control->hint);
    sl_ui_rect label = {row.x, row.y, label_width, label_height};
    if (target) {
        sl_draw_unsaved_marker(app, label, target);
    }
    label.y += floorf((label_height - text_height) / 2);
    for (size_t i = 0; i < text.lines.count; i++) {
        sl_ui_draw_text(&app->ui, sl_rect_cut_top(&label, LINE_HEIGHT, 0), SL_FONT_PLAIN,
                        SL_UI_COLOR_LABEL, text.lines.items[i]);
    }
    row.y += is_above ? label_height : floorf((label_height - control_height) / 2);
    row.height = control_height;
    return is_wide ? row : sl_rect_cut_right(&row, CONTROL_WIDTH, 0);
}

void sl_draw_reset(sl_app *app, sl_ui_rect *row, const sl_edit_target *target) {
    sl_ui_rect button = sl_rect_cut_right(row, RESET, 0);
    button.x += 4;
    sl_property_value default_value = sl_edit_target_get_default(target);
    if (sl_property_value_is_equal(default_value,
                                   sl_session_get(app->session, app->ui.arena, target))) {
        return;
    }
    sl_mouse_state mouse_state = sl_im_add_mouse_area("reset", button, false);
    sl_ui_draw_icon(SL_ICON_RESET, sl_rect_get_center(button),
                    mouse_state.hovered ? SL_UI_COLOR_TEXT : SL_UI_COLOR_DISABLED);
    sl_ui_set_tooltip(&app->ui, button, "Reset to the default");
    if (mouse_state.clicked) {
        sl_app_set_value(app, target, default_value);
    }
}

static float clamp_to_control(const sl_control *control, float value) {
    value = control->is_integer ? roundf(value) : value;
    return control->min == control->max ? value
                                        : glm_clamp(value, fminf(control->min, control->max),
                                                    fmaxf(control->min, control->max));
}

static bool draw_numbers(sl_ui_rect rect, const sl_control *control, float speed, vec4s *value) {
    float width = floorf((rect.width + 3) / control->count) - 3;
    speed = control->is_integer ? fmaxf(speed, 0.1F) : speed;
    bool changed = false;
    for (int i = 0; i < control->count; i++) {
        sl_im_push_index(i);
        sl_ui_rect field = i + 1 < control->count ? sl_rect_cut_left(&rect, width, 3) : rect;
        if (sl_ui_draw_number_field(field, &value->raw[i], speed, control->is_integer)) {
            value->raw[i] = clamp_to_control(control, value->raw[i]);
            changed = true;
        }
        sl_im_pop_id();
    }
    return changed;
}

static float signed_power(float value, float power) {
    return copysignf(powf(fabsf(value), power), value);
}

static bool draw_slider(sl_ui_rect rect, const sl_control *control, vec4s *value) {
    float span = control->max - control->min;
    bool typed = draw_numbers(sl_rect_cut_right(&rect, SLIDER_NUMBER, SL_GAP), control,
                              fabsf(span) / 400, value);
    float power = control->power > 0 ? control->power : 1;
    float low = signed_power(control->min, 1 / power);
    float high = signed_power(control->max, 1 / power);
    float fraction = (signed_power(value->x, 1 / power) - low) / (high - low);
    if (!sl_ui_draw_slider(rect, &fraction)) {
        return typed;
    }
    float dragged_value = signed_power(low + fraction * (high - low), power);
    dragged_value = sl_round_to(dragged_value, (power == 1 ? span : dragged_value) / 30);
    value->x = clamp_to_control(control, fraction == 0   ? control->min
                                         : fraction == 1 ? control->max
                                                         : dragged_value);
    return isfinite(value->x);
}

static bool draw_menu(sl_app *app, sl_ui_rect rect, const sl_menu_choices *choices, float *value) {
    const char **names = SL_NEW_ARRAY(app->ui.arena, const char *, choices->count + 1);
    int selected = -1;
    for (size_t i = choices->count; i--;) {
        names[i] = choices->items[i].name;
        selected = choices->items[i].value == *value ? (int)i : selected;
    }
    const char *shown = selected < 0 ? sl_format(app->ui.arena, "%g", *value) : names[selected];
    if (!sl_ui_draw_menu(&app->ui, rect, shown, names, &selected)) {
        return false;
    }
    *value = choices->items[selected].value;
    return isfinite(*value);
}

static bool draw_control(sl_app *app, sl_ui_rect rect, const sl_control *control,
                         sl_property_value *setting) {
    vec4s *value = &setting->numbers;
    switch (control->kind) {
    case SL_CONTROL_SLIDER: return draw_slider(rect, control, value);
    case SL_CONTROL_COLOR: return sl_ui_draw_color_field(&app->ui, rect, value, control->hdr);
    case SL_CONTROL_MENU: return draw_menu(app, rect, &control->choices, &value->x);
    case SL_CONTROL_CHECKBOX: {
        bool on = value->x != 0;
        bool clicked = sl_ui_draw_checkbox(rect, &on);
        value->x = on;
        return clicked;
    }
    case SL_CONTROL_TEXT:
        setting->text =
            sl_ui_draw_text_field(&app->ui, rect, setting->text ? setting->text : "", "none");
        return setting->text;
    default: return draw_numbers(rect, control, control->speed, value);
    }
}

void sl_draw_value_control(sl_app *app, sl_ui_rect rect, const sl_edit_target *target,
                           const sl_control *control) {
    sl_property_value setting = sl_session_get(app->session, app->ui.arena, target);
    if (draw_control(app, rect, control, &setting)) {
        sl_app_set_value(app, target, setting);
    }
}

void sl_draw_row(sl_app *app, sl_ui_rect *column, const sl_edit_target *target,
                 const sl_control *control) {
    sl_im_push_id(target->editable->key);
    sl_ui_rect rect = sl_draw_row_label(app, column, target, control, SL_ROW_HEIGHT);
    sl_draw_reset(app, &rect, target);
    sl_draw_value_control(app, rect, target, control);
    sl_im_pop_id();
}

void sl_draw_readonly_row(sl_app *app, sl_ui_rect *column, const char *label, const char *text) {
    sl_ui_rect rect =
        sl_draw_row_label(app, column, NULL, &(sl_control){.label = label}, SL_ROW_HEIGHT - SL_GAP);
    sl_ui_draw_text(&app->ui, rect, SL_FONT_PLAIN, SL_UI_COLOR_TEXT, text);
}

void sl_draw_unsaved_note(sl_app *app, sl_ui_rect *column, const sl_scene_element *element) {
    if (sl_session_get_save_destination(app->session, element) != SL_SAVE_UNSUPPORTED) {
        return;
    }
    const char *reason =
        element->material ? "This material has no file; Save as writes one."
        : sl_session_is_preview(app->session)
            ? "Changes to the preview scene are not saved."
            : "Unity scenes, prefabs and models are read-only: changes are not saved.";
    sl_ui_draw_paragraph(&app->ui, column, SL_FONT_PLAIN, SL_UI_COLOR_SECONDARY, reason);
}
