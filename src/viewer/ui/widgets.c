#include "viewer/ui/widgets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

sl_im_theme sl_ui_get_theme(void) {
    return (sl_im_theme){
        .text = SL_UI_COLOR_TEXT,
        .faint = SL_UI_COLOR_SECONDARY,
        .field = SL_UI_COLOR_FIELD,
        .field_hovered = SL_UI_COLOR_FIELD_HOVERED,
        .popup = SL_UI_COLOR_POPUP,
        .edge = SL_UI_COLOR_BORDER,
        .accent = SL_UI_COLOR_ACCENT,
        .rounding = SL_ROUNDING,
    };
}

bool sl_ui_has_mouse_moved(void) {
    return sl_im_get_mouse_delta().x != 0 || sl_im_get_mouse_delta().y != 0;
}

bool sl_ui_is_enter_pressed(const sl_ui *ui) {
    return ui->step.key == GLFW_KEY_ENTER || ui->step.key == GLFW_KEY_KP_ENTER;
}

bool sl_ui_is_escape_pressed(const sl_ui *ui) {
    return ui->step.key == GLFW_KEY_ESCAPE;
}

sl_ui_rect sl_rect_cut_left(sl_ui_rect *rect, float width, float gap) {
    sl_ui_rect strip = {rect->x, rect->y, width, rect->height};
    rect->x += width + gap;
    rect->width -= width + gap;
    return strip;
}

sl_ui_rect sl_rect_cut_right(sl_ui_rect *rect, float width, float gap) {
    rect->width -= width + gap;
    return (sl_ui_rect){rect->x + rect->width + gap, rect->y, width, rect->height};
}

sl_ui_rect sl_rect_cut_top(sl_ui_rect *rect, float height, float gap) {
    sl_ui_rect strip = {rect->x, rect->y, rect->width, height};
    rect->y += height + gap;
    rect->height -= height + gap;
    return strip;
}

sl_ui_rect sl_rect_cut_bottom(sl_ui_rect *rect, float height, float gap) {
    rect->height -= height + gap;
    return (sl_ui_rect){rect->x, rect->y + rect->height + gap, rect->width, height};
}

sl_ui_rect sl_rect_inset(sl_ui_rect rect, float x, float y) {
    return (sl_ui_rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

sl_ui_point sl_rect_get_center(sl_ui_rect rect) {
    return (sl_ui_point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

sl_ui_rect sl_ui_begin_column(const char *id, sl_ui_rect rect) {
    sl_im_begin_panel(id, rect);
    rect.y = sl_im_get_content_rect().y; /* a scroll bar fits in the margin, so it moves nothing */
    return sl_rect_inset(rect, SL_MARGIN, SL_MARGIN);
}

void sl_ui_end_column(sl_ui_rect rest) {
    sl_im_extend_content(rest.y);
    sl_im_end_panel();
}

bool sl_ui_begin_popup(sl_ui *ui, const char *id, sl_ui_rect anchor, sl_ui_point size,
                       sl_ui_rect *content) {
    sl_ui_point screen = ui->step.input.size;
    sl_ui_rect rect = {.width = size.x + 2 * SL_GAP,
                       .height = fminf(size.y + 2 * SL_GAP, screen.y - 8)};
    rect.x = fmaxf(0, fminf(anchor.x, screen.x - rect.width - 4));
    rect.y = fminf(anchor.y + anchor.height + 2, screen.y - rect.height - 4);
    if (!sl_im_begin_popup(id, rect, false)) {
        return false;
    }
    *content = sl_rect_inset(sl_im_get_content_rect(), SL_GAP, SL_GAP);
    return true;
}

void sl_ui_end_popup(sl_ui *ui, float bottom) {
    if (sl_ui_is_escape_pressed(ui) && !sl_im_is_typing()) {
        sl_im_close_popup();
    }
    sl_im_extend_content(bottom);
    sl_im_end_popup();
}

float sl_ui_measure_width(sl_font font, const char *text) {
    return ceilf(sl_im_measure_text(font, text, NULL, 0).x);
}

/* The end of the longest start of `text` that fits. */
static const char *find_truncation_point(sl_font font, const char *text, float width) {
    const char *end = text;
    while (*end) {
        const char *next = end + 1;
        while ((*next & 0xC0) == 0x80) {
            next++;
        }
        width -= sl_im_measure_text(font, end, next, 0).x;
        if (width < 0) {
            break;
        }
        end = next;
    }
    return end;
}

float sl_ui_draw_text(sl_ui *ui, sl_ui_rect rect, sl_font font, sl_ui_rgba color_rgba,
                      const char *text) {
    sl_fonts_require(ui->fonts, sl_str_from_cstring(text));
    if (sl_ui_measure_width(font, text) > rect.width) {
        const char *end =
            find_truncation_point(font, text, rect.width - sl_ui_measure_width(font, "…"));
        text = sl_format(ui->arena, "%.*s…", (int)(end - text), text);
    }
    sl_ui_point size = sl_im_measure_text(font, text, NULL, 0);
    sl_ui_point at = {roundf(rect.x), floorf(rect.y + (rect.height - size.y) / 2)};
    sl_im_draw_text(font, at, color_rgba, text, NULL, 0);
    return ceilf(size.x);
}

void sl_ui_draw_paragraph(sl_ui *ui, sl_ui_rect *column, sl_font font, sl_ui_rgba color_rgba,
                          const char *text) {
    sl_fonts_require(ui->fonts, sl_str_from_cstring(text));
    float height = ceilf(sl_im_measure_text(font, text, NULL, column->width).y);
    sl_ui_rect rect = sl_rect_cut_top(column, height, SL_GAP);
    sl_im_draw_text(font, (sl_ui_point){rect.x, rect.y}, color_rgba, text, NULL, rect.width);
}

void sl_ui_draw_heading(sl_ui *ui, sl_ui_rect *column, const char *text) {
    sl_rect_cut_top(column, SL_GAP, 0);
    sl_ui_rect row = sl_rect_cut_top(column, SL_ROW_HEIGHT, 2);
    sl_rect_cut_left(&row, sl_ui_draw_text(ui, row, SL_FONT_BOLD, SL_UI_COLOR_TEXT, text),
                     SL_MARGIN);
    sl_im_fill_rect((sl_ui_rect){row.x, row.y + SL_ROW_HEIGHT / 2.0F, fmaxf(row.width, 0), 1},
                    SL_UI_COLOR_FIELD, 0);
}

void sl_ui_set_tooltip(sl_ui *ui, sl_ui_rect rect, const char *hint) {
    if (hint && sl_im_is_hovered(rect)) {
        ui->hint = hint;
    }
}

float sl_ui_measure_button(const char *label) {
    return sl_ui_measure_width(SL_FONT_PLAIN, label) + 2 * SL_MARGIN;
}

/* Draws a button's background. */
static bool add_pressable_area(sl_ui *ui, sl_ui_rect rect, const sl_button *button) {
    sl_im_push_index(button->icon);
    sl_mouse_state mouse_state =
        sl_im_add_mouse_area(button->label ? button->label : "", rect, false);
    sl_im_pop_id();
    bool lit = mouse_state.hovered && !button->disabled;
    sl_ui_rgba color_rgba = button->look == SL_BUTTON_QUIET ? 0 : SL_UI_COLOR_FIELD;
    if (button->look == SL_BUTTON_PRIMARY && !button->disabled) {
        color_rgba = lit ? 0x4F86E8FFU : 0x3B74DBFFU;
    } else if (button->selected) {
        color_rgba = SL_UI_COLOR_SELECTED;
    } else if (lit) {
        color_rgba = SL_UI_COLOR_FIELD_HOVERED;
    }
    sl_im_fill_rect(rect, color_rgba, SL_ROUNDING);
    sl_ui_set_tooltip(ui, rect, button->hint);
    return mouse_state.clicked && !button->disabled;
}

static void draw_centered_text(sl_ui *ui, sl_ui_rect rect, sl_ui_rgba color_rgba,
                               const char *text) {
    sl_rect_cut_left(&rect, fmaxf(0, rect.width - sl_ui_measure_width(SL_FONT_PLAIN, text)) / 2, 0);
    sl_ui_draw_text(ui, rect, SL_FONT_PLAIN, color_rgba, text);
}

bool sl_ui_draw_button(sl_ui *ui, sl_ui_rect rect, const sl_button *button) {
    bool clicked = add_pressable_area(ui, rect, button);
    sl_ui_rgba color_rgba = button->disabled ? SL_UI_COLOR_DISABLED : SL_UI_COLOR_TEXT;
    if (button->label) {
        draw_centered_text(ui, rect, color_rgba, button->label);
    } else {
        sl_ui_draw_icon(button->icon, sl_rect_get_center(rect), color_rgba);
    }
    return clicked;
}

bool sl_ui_draw_list_item(sl_ui *ui, sl_ui_rect rect, const sl_button *item) {
    if (!sl_im_is_visible(rect)) {
        return false;
    }
    sl_button quiet = *item;
    quiet.look = SL_BUTTON_QUIET;
    bool clicked = add_pressable_area(ui, rect, &quiet);
    rect = sl_rect_inset(rect, SL_GAP, 0);
    if (item->icon) {
        sl_ui_draw_icon(item->icon, sl_rect_get_center(sl_rect_cut_left(&rect, 16, SL_GAP)),
                        SL_UI_COLOR_SECONDARY);
    }
    sl_ui_draw_text(ui, rect, SL_FONT_PLAIN,
                    item->disabled ? SL_UI_COLOR_SECONDARY : SL_UI_COLOR_TEXT, item->label);
    return clicked;
}

bool sl_ui_draw_checkbox(sl_ui_rect rect, bool *value) {
    sl_mouse_state mouse_state = sl_im_add_mouse_area("checkbox", rect, false);
    *value ^= mouse_state.clicked;
    sl_ui_rect box = {rect.x, rect.y + (rect.height - 16) / 2, 16, 16};
    sl_im_fill_rect(box, *value ? SL_UI_COLOR_ACCENT : SL_UI_COLOR_FIELD, SL_ROUNDING);
    if (*value) {
        sl_ui_draw_icon(SL_ICON_CHECK, sl_rect_get_center(box), 0xFFFFFFFFU);
    } else {
        sl_im_draw_outline(box, mouse_state.hovered ? SL_UI_COLOR_LABEL : 0x515868FFU, SL_ROUNDING);
    }
    return mouse_state.clicked;
}

static int count_names(const char *const *names) {
    int count = 0;
    while (names[count]) {
        count++;
    }
    return count;
}

bool sl_ui_draw_tabs(sl_ui *ui, sl_ui_rect rect, const char *const *names, int *selected) {
    sl_im_fill_rect(rect, SL_UI_COLOR_BACKGROUND, SL_ROUNDING + 2);
    rect = sl_rect_inset(rect, 2, 2);
    float width = rect.width / count_names(names);
    int before = *selected;
    for (int i = 0; names[i]; i++) {
        sl_ui_rect tab = sl_rect_cut_left(&rect, width, 0);
        sl_mouse_state mouse_state = sl_im_add_mouse_area(names[i], tab, false);
        *selected = mouse_state.clicked ? i : *selected;
        sl_im_fill_rect(tab, i == before ? SL_UI_COLOR_FIELD_HOVERED : 0, SL_ROUNDING);
        draw_centered_text(
            ui, tab, i == before || mouse_state.hovered ? SL_UI_COLOR_TEXT : SL_UI_COLOR_SECONDARY,
            names[i]);
    }
    return *selected != before;
}

bool sl_ui_draw_menu(sl_ui *ui, sl_ui_rect rect, const char *shown, const char *const *names,
                     int *selected) {
    if (add_pressable_area(ui, rect, &(sl_button){0})) {
        sl_im_open_popup("menu");
    }
    sl_ui_rect face = sl_rect_inset(rect, SL_GAP + 1, 0);
    sl_ui_draw_icon(SL_ICON_DOWN, sl_rect_get_center(sl_rect_cut_right(&face, 10, 4)),
                    SL_UI_COLOR_LABEL);
    sl_ui_draw_text(ui, face, SL_FONT_PLAIN, SL_UI_COLOR_TEXT, shown);

    sl_ui_point size = {fmaxf(rect.width - 2 * SL_GAP, 170), count_names(names) * SL_ROW_HEIGHT};
    sl_ui_rect list;
    if (!sl_ui_begin_popup(ui, "menu", rect, size, &list)) {
        return false;
    }
    int before = *selected;
    for (int i = 0; names[i]; i++) {
        sl_im_push_index(i);
        sl_button item = {names[i], .selected = i == before};
        if (sl_ui_draw_list_item(ui, sl_rect_cut_top(&list, SL_ROW_HEIGHT, 0), &item)) {
            *selected = i;
            sl_im_close_popup();
        }
        sl_im_pop_id();
    }
    sl_ui_end_popup(ui, list.y);
    return *selected != before;
}

float sl_round_to(float value, float step) {
    double decimal = pow(10, floor(log10(fabs((double)step)) + 1e-6));
    return step == 0 ? value : (float)(round(value / decimal) * decimal) + 0.0F;
}

static const char *select_number_format(float value, float width) {
    static const char *const formats[] = {"%.6g", "%.5g", "%.4g", "%.3g", "%.2g"};
    for (size_t i = 0; i < SL_COUNT(formats) && fabsf(value) < 1000; i++) {
        char text[32];
        snprintf(text, sizeof text, formats[i], value);
        if (sl_ui_measure_width(SL_FONT_PLAIN, text) <= width - SL_GAP) {
            return formats[i];
        }
    }
    return fabsf(value) < 1000 ? "%.3f" : "%.0f";
}

bool sl_ui_draw_number_field(sl_ui_rect rect, float *value, float speed, bool is_integer) {
    float edited = *value;
    if (!sl_im_edit_number("number", rect, &edited, speed,
                           is_integer ? "%.0f" : select_number_format(edited, rect.width)) ||
        !isfinite(edited)) {
        return false;
    }
    /* Dragging leaves crumbs such as 1e-9, which would end up in a file. */
    *value = sl_im_is_typing() ? edited : sl_round_to(edited, speed);
    return true;
}

bool sl_ui_draw_slider(sl_ui_rect rect, float *fraction) {
    enum { HANDLE_RADIUS = 6 };
    sl_mouse_state mouse_state = sl_im_add_mouse_area("track", rect, false);
    sl_ui_rect rail = sl_rect_inset(rect, HANDLE_RADIUS, (rect.height - 4) / 2);
    bool moved = mouse_state.pressed || (mouse_state.held && sl_im_get_mouse_delta().x != 0);
    if (moved) {
        *fraction = (mouse_state.mouse.x - rail.x) / rail.width;
    }
    *fraction = glm_clamp_zo(*fraction);
    sl_im_fill_rect(rail, SL_UI_COLOR_BORDER, 2);
    rail.width *= *fraction;
    sl_im_fill_rect(rail, SL_UI_COLOR_ACCENT, 2);
    sl_im_fill_circle((sl_ui_point){rail.x + rail.width, rail.y + 2},
                      HANDLE_RADIUS + (mouse_state.hovered || mouse_state.held), SL_UI_COLOR_TEXT);
    return moved;
}

const char *sl_ui_draw_text_field(sl_ui *ui, sl_ui_rect rect, const char *text,
                                  const char *placeholder) {
    size_t size = strlen(text) + SL_MAX_PATH;
    char *typed = sl_alloc(ui->arena, size, 1);
    snprintf(typed, size, "%s", text);
    sl_im_edit_text("text", rect, placeholder, typed, size);
    sl_fonts_require(ui->fonts, sl_str_from_cstring(typed));
    /* Dear ImGui hands over the text while the field has the focus, but not as it loses it. */
    if (sl_im_is_item_active()) {
        snprintf(ui->typed, sizeof ui->typed, "%s", typed);
    }
    bool cancelled = sl_ui_is_escape_pressed(ui);
    return sl_im_is_item_committed() && !cancelled ? sl_strdup(ui->arena, ui->typed) : NULL;
}

sl_ui_rgba sl_ui_color_to_rgba(vec4s color) {
    sl_ui_rgba color_rgba = 0;
    for (int channel = 0; channel < 3; channel++) {
        color_rgba = (color_rgba | (sl_ui_rgba)lroundf(glm_clamp_zo(color.raw[channel]) * 255))
                     << 8;
    }
    return color_rgba | 0xFF;
}

static float to_thousandths(float value) {
    return sl_round_to(value, 0.001F);
}

static bool draw_hex_field(sl_ui *ui, sl_ui_rect rect, vec4s *color) {
    const char *typed = sl_ui_draw_text_field(
        ui, rect, sl_format(ui->arena, "#%06X", sl_ui_color_to_rgba(*color) >> 8), "");
    const char *digits = typed ? typed + (*typed == '#') : "";
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
        return false;
    }
    unsigned long rgb = strtoul(digits, NULL, 16);
    for (int channel = 0; channel < 3; channel++) {
        color->raw[channel] = to_thousandths((rgb >> (16 - 8 * channel) & 255) / 255.0F);
    }
    return true;
}

/* The width of the bars for hue and alpha, beside the picker's square. */
enum { PICKER_BARS = 52 };

/* A color brighter than white is picked as a plain one, times a brightness. */
static bool draw_color_editor(sl_ui *ui, sl_ui_rect *column, vec4s *color, bool hdr) {
    float brightness = fmaxf(1, glms_vec3_max(glms_vec3(*color)));
    vec4s plain = glms_vec4(glms_vec3_divs(glms_vec3(*color), brightness), color->w);
    sl_ui_rect picker = sl_rect_cut_top(column, column->width - PICKER_BARS, SL_GAP);
    picker.width -= 4; /* it overruns by as much */
    bool changed = sl_im_edit_color(picker, plain.raw);
    sl_ui_rect row = sl_rect_cut_top(column, SL_ROW_HEIGHT, SL_GAP);
    changed |= draw_hex_field(ui, sl_rect_cut_left(&row, 88, SL_MARGIN), &plain);
    if (hdr) {
        float before = brightness;
        changed |=
            sl_ui_draw_number_field(sl_rect_cut_right(&row, 60, SL_GAP), &brightness, 0.02F, false);
        sl_ui_draw_text(ui, row, SL_FONT_PLAIN, SL_UI_COLOR_LABEL, "Brightness");
        brightness = brightness > 0 ? brightness : before;
    }
    for (int channel = 0; changed && channel < 4; channel++) {
        color->raw[channel] = to_thousandths(plain.raw[channel] * (channel < 3 ? brightness : 1));
    }
    row = sl_rect_cut_top(column, SL_ROW_HEIGHT, 0);
    float width = (row.width - 3 * 4) / 4;
    for (int channel = 0; channel < 4; channel++) {
        sl_im_push_index(channel);
        if (sl_ui_draw_number_field(sl_rect_cut_left(&row, width, 4), &color->raw[channel], 0.004F,
                                    false)) {
            color->raw[channel] = glm_clamp(color->raw[channel], 0, hdr ? FLT_MAX : 1);
            changed = true;
        }
        sl_im_pop_id();
    }
    return changed;
}

bool sl_ui_draw_color_field(sl_ui *ui, sl_ui_rect rect, vec4s *color, bool hdr) {
    enum { WIDTH = 264 };
    sl_mouse_state mouse_state = sl_im_add_mouse_area("color", rect, false);
    if (mouse_state.clicked) {
        sl_im_open_popup("picker");
    }
    float peak = glms_vec3_max(glms_vec3(*color));
    vec4s shown = glms_vec4_divs(*color, fmaxf(1, peak));
    sl_im_fill_rect(rect, sl_ui_color_to_rgba(shown), SL_ROUNDING);
    sl_im_draw_outline(rect, mouse_state.hovered ? SL_UI_COLOR_TEXT : 0xFFFFFF28U, SL_ROUNDING);
    sl_buf note = {.arena = ui->arena};
    sl_buf_printf(&note, "#%06X", sl_ui_color_to_rgba(shown) >> 8);
    if (peak > 1) {
        sl_buf_printf(&note, "  × %.3g", peak);
    }
    if (color->w != 1) {
        sl_buf_printf(&note, "  %.0f%%", color->w * 100);
    }
    bool light = glms_vec3_dot(glms_vec3(shown), (vec3s){{0.3F, 0.59F, 0.11F}}) > 0.5F;
    draw_centered_text(ui, rect, light ? 0x000000B0U : 0xFFFFFFC8U, sl_buf_to_str(&note).data);

    sl_ui_rect column;
    sl_ui_point size = {WIDTH, WIDTH - PICKER_BARS + 2 * (SL_ROW_HEIGHT + SL_GAP)};
    if (!sl_ui_begin_popup(ui, "picker", rect, size, &column)) {
        return false;
    }
    bool changed = draw_color_editor(ui, &column, color, hdr || peak > 1);
    sl_ui_end_popup(ui, column.y);
    return changed;
}
