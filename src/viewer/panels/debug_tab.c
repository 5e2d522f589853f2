/* debug_tab.c: the draws that touched a pixel, and the values that their shaders computed there. */
#include "platform/utf8.h"
#include "viewer/panels/panels.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_VISIBLE_DRAWS = 4,
    MAX_FINDINGS = 4,
    GUTTER_WIDTH = 40,
    ROW_HEIGHT = SL_CODE_LINE_HEIGHT + 1,
    SWATCH_SIZE = 12,
    TAB_WIDTH = 4,
};

typedef enum debug_page { PAGE_SOURCE, PAGE_INPUTS, PAGE_UNIFORMS } debug_page;

static void draw_view_menu(sl_app *app, sl_ui_rect row) {
    static const char *const names[] = {"Shaded", "NaN and infinity", "Normals",
                                        "UVs",    "Overdraw",         NULL};
    static const sl_debug_mode modes[] = {SL_DEBUG_OFF, SL_DEBUG_NON_FINITE, SL_DEBUG_NORMALS,
                                          SL_DEBUG_UVS, SL_DEBUG_OVERDRAW};
    sl_debug_view *view = &app->session->view.debug;
    int selected = -1;
    for (size_t i = 0; i < SL_COUNT(modes); i++) {
        selected = modes[i] == view->mode ? (int)i : selected;
    }
    const char *shown = selected < 0
                            ? sl_format(app->ui.arena, "%s after line %d", view->name, view->line)
                            : names[selected];
    sl_ui_set_tooltip(&app->ui, row, "What the viewport shows; N marks NaN and infinite pixels");
    if (sl_ui_draw_menu(&app->ui, row, shown, names, &selected)) {
        *view = (sl_debug_view){modes[selected]};
        app->session->needs_frame = true;
    }
}

static const char *format_value(sl_arena *arena, const sl_debug_value *value) {
    sl_debug_value rounded = *value;
    for (int i = 0; i < value->component_count && value->scalar == SL_FLOAT; i++) {
        double number = value->components[i];
        rounded.components[i] =
            isfinite(number) ? strtod(sl_format(arena, "%.3g", number), NULL) : number;
    }
    return sl_debug_value_format(arena, &rounded);
}

static const char *describe_draw(sl_arena *arena, const sl_traced_draw *draw) {
    return sl_format(arena, "%s%s%s, pass %d %s%s%s", draw->object, *draw->object ? ": " : "",
                     draw->shader, draw->pass_index, draw->light_mode,
                     draw->light && *draw->light ? ", " : "", draw->light ? draw->light : "");
}

static void draw_draw_list(sl_app *app, sl_ui_rect rect) {
    static const char *const results[] = {
        [SL_FRAGMENT_WRITTEN] = "written",
        [SL_FRAGMENT_DISCARDED] = "discarded",
        [SL_FRAGMENT_DEPTH_FAILED] = "failed depth test",
        [SL_FRAGMENT_STENCIL_FAILED] = "failed stencil test",
    };
    sl_pixel_debugger *debugger = &app->debugger;
    sl_im_fill_rect(rect, SL_UI_COLOR_BACKGROUND, SL_ROUNDING);
    sl_im_begin_panel("draws", sl_rect_inset(rect, 2, 2));
    sl_ui_rect column = sl_im_get_content_rect();
    for (size_t i = 0; i < debugger->trace->draws.count; i++) {
        const sl_traced_draw *draw = &debugger->trace->draws.items[i];
        sl_ui_rect row = sl_rect_cut_top(&column, SL_ROW_HEIGHT, 0);
        const char *result = draw->first_non_finite
                                 ? sl_format(app->ui.arena, "NaN or inf, %s", results[draw->result])
                                 : results[draw->result];
        sl_ui_draw_text(
            &app->ui,
            sl_rect_cut_right(&row, sl_ui_measure_width(SL_FONT_PLAIN, result) + SL_GAP, SL_GAP),
            SL_FONT_PLAIN,
            draw->first_non_finite                ? SL_UI_COLOR_ERROR
            : draw->result == SL_FRAGMENT_WRITTEN ? SL_UI_COLOR_SUCCESS
                                                  : SL_UI_COLOR_SECONDARY,
            result);
        sl_im_push_index((int)i);
        const char *label = describe_draw(app->ui.arena, draw);
        sl_button item = {label, .hint = label, .selected = i == debugger->draw_index};
        if (sl_ui_draw_list_item(&app->ui, row, &item)) {
            debugger->draw_index = i;
            sl_pixel_debugger_list_source(debugger, app->session, NULL);
        }
        sl_im_pop_id();
    }
    sl_ui_end_column(column);
}

static bool draw_finding(sl_app *app, sl_ui_rect *column, sl_ui_rgba color, const char *text) {
    sl_ui_rect row = sl_rect_cut_top(column, 20, 0);
    sl_mouse_state mouse = sl_im_add_mouse_area(text, row, false);
    sl_im_fill_rect(row, mouse.hovered ? SL_UI_COLOR_FIELD : 0, SL_ROUNDING);
    sl_ui_draw_text(&app->ui, row, SL_FONT_PLAIN, color, text);
    return mouse.clicked;
}

static bool is_suspicious(const sl_traced_input *input) {
    return input->origin == SL_ORIGIN_UNSET || input->origin == SL_ORIGIN_UNWRITTEN;
}

static const char *describe_origin(sl_arena *arena, const sl_traced_input *input) {
    if (input->origin == SL_ORIGIN_UNSET) {
        return *input->detail ? sl_format(arena, "not set; %s", input->detail)
                              : "not set by any property or global";
    }
    if (input->origin == SL_ORIGIN_UNWRITTEN) {
        return "never written by the previous stage";
    }
    return sl_format(arena, "%s %s", sl_value_origin_get_name(input->origin), input->detail);
}

/* Links to the first non-finite value, and to inputs that are zero because nothing sets them. */
static void draw_findings(sl_app *app, sl_ui_rect *column, const sl_traced_draw *draw) {
    sl_arena *arena = app->ui.arena;
    const sl_trace_entry *first = draw->first_non_finite;
    if (first && draw_finding(app, column, SL_UI_COLOR_ERROR,
                              sl_format(arena, "First NaN or infinity: %s at %s:%d", first->name,
                                        sl_path_get_name(first->file), first->line))) {
        app->debug_page = PAGE_SOURCE;
        sl_pixel_debugger_list_source(&app->debugger, app->session, NULL);
    }
    int count = 0;
    for (int page = PAGE_INPUTS; page <= PAGE_UNIFORMS; page++) {
        const sl_traced_inputs *list = page == PAGE_INPUTS ? &draw->inputs : &draw->uniforms;
        for (size_t i = 0; i < list->count && count < MAX_FINDINGS; i++) {
            const sl_traced_input *input = &list->items[i];
            count += is_suspicious(input);
            if (is_suspicious(input) && draw_finding(app, column, SL_UI_COLOR_WARNING,
                                                     sl_format(arena, "%s is %s", input->name,
                                                               describe_origin(arena, input)))) {
                app->debug_page = page;
            }
        }
    }
    if (draw->is_truncated) {
        draw_finding(app, column, SL_UI_COLOR_WARNING,
                     sl_format(arena, "The trace ends after %zu assignments", draw->trace.count));
    }
    sl_rect_cut_top(column, SL_GAP, 0);
}

static void draw_swatch(sl_ui_rect *row, const sl_debug_value *value) {
    sl_ui_rect swatch = sl_rect_inset(sl_rect_cut_left(row, SWATCH_SIZE, SL_GAP), 0,
                                      (row->height - SWATCH_SIZE) / 2);
    if (value->scalar == SL_FLOAT && (value->component_count == 3 || value->component_count == 4) &&
        sl_debug_value_is_finite(value)) {
        const double *rgb = value->components;
        sl_im_fill_rect(
            swatch, sl_ui_color_to_rgba((vec4s){{(float)rgb[0], (float)rgb[1], (float)rgb[2]}}), 2);
        sl_im_draw_outline(swatch, SL_UI_COLOR_BORDER, 2);
    }
}

static void draw_entry(sl_app *app, sl_ui_rect rect, const sl_listing_row *row) {
    sl_arena *arena = app->ui.arena;
    const sl_trace_entry *entry = row->entry;
    if (row->execution_count > 1) {
        const char *label =
            sl_format(arena, "%zu/%zu", row->execution_index + 1, row->execution_count);
        sl_button counter = {label, .hint = "List or collapse every iteration and call",
                             .selected = row->is_expanded};
        if (sl_ui_draw_button(
                &app->ui,
                sl_rect_inset(sl_rect_cut_right(
                                  &rect, sl_ui_measure_width(SL_FONT_PLAIN, label) + SL_MARGIN, 2),
                              0, 1),
                &counter)) {
            app->debugger.expanded_line = row->is_expanded ? 0 : row->line;
            sl_pixel_debugger_list_source(&app->debugger, app->session, app->debugger.file);
        }
    }
    bool is_watched = sl_session_is_watching(app->session, entry);
    sl_mouse_state mouse = sl_im_add_mouse_area("value", rect, false);
    sl_im_fill_rect(rect,
                    is_watched      ? SL_UI_COLOR_SELECTED
                    : mouse.hovered ? SL_UI_COLOR_FIELD
                                    : 0,
                    SL_ROUNDING);
    if (mouse.hovered) {
        sl_ui_set_tooltip(&app->ui, rect,
                          sl_format(arena, "%s = %s in %s. Click to draw it over the object.",
                                    entry->name, sl_debug_value_format(arena, &entry->value),
                                    entry->function));
    }
    if (mouse.clicked) {
        sl_session_watch(app->session, is_watched ? NULL : entry);
    }
    draw_swatch(&rect, &entry->value);
    const char *value = format_value(arena, &entry->value);
    sl_ui_rect name = rect; /* a long name is shortened before the value is */
    name.width =
        fmaxf(rect.width - sl_ui_measure_width(SL_FONT_CODE, value) - SL_GAP, rect.width / 5);
    sl_rect_cut_left(
        &rect, sl_ui_draw_text(&app->ui, name, SL_FONT_CODE, SL_UI_COLOR_SECONDARY, entry->name),
        SL_GAP);
    sl_ui_draw_text(
        &app->ui, rect, SL_FONT_CODE,
        sl_debug_value_is_finite(&entry->value) ? SL_UI_COLOR_SUCCESS : SL_UI_COLOR_ERROR, value);
}

static size_t measure_indentation(sl_str code) {
    size_t width = 0;
    for (size_t i = 0; i < code.length && (code.data[i] == ' ' || code.data[i] == '\t'); i++) {
        width += code.data[i] == '\t' ? TAB_WIDTH : 1;
    }
    return width;
}

static void draw_listing_row(sl_app *app, sl_ui_rect rect, const sl_listing_row *row,
                             size_t common_indentation) {
    sl_arena *arena = app->ui.arena;
    const sl_traced_draw *draw = sl_pixel_debugger_get_draw(&app->debugger);
    if (row->entry && row->entry == draw->first_non_finite) {
        sl_im_fill_rect(rect, (SL_UI_COLOR_ERROR & ~0xFFU) | 0x28U, 0);
    }
    sl_ui_rect value =
        sl_rect_cut_right(&rect, row->entry ? floorf(rect.width * 0.38F) : 0, SL_GAP);
    const char *number = !row->line                        ? "    …"
                         : row->code.length || !row->entry ? sl_format(arena, "%5d", row->line)
                                                           : "";
    sl_ui_draw_text(&app->ui, sl_rect_cut_left(&rect, GUTTER_WIDTH, SL_GAP), SL_FONT_CODE,
                    SL_UI_COLOR_DISABLED, number);
    /* Half the indentation leaves more room for the code. */
    int indentation =
        (int)(SL_MAX(measure_indentation(row->code), common_indentation) - common_indentation) / 2;
    const char *code = sl_utf8_sanitize(arena, sl_str_trim(row->code));
    sl_ui_draw_text(&app->ui, rect, SL_FONT_CODE,
                    row->entry ? SL_UI_COLOR_TEXT : SL_UI_COLOR_SECONDARY,
                    sl_format(arena, "%*s%s", indentation, "", code));
    sl_ui_set_tooltip(&app->ui, rect, *code ? code : NULL);
    if (row->entry) {
        draw_entry(app, value, row);
    }
}

static void draw_source(sl_app *app, sl_ui_rect rect) {
    sl_pixel_debugger *debugger = &app->debugger;
    const sl_listing_rows rows = debugger->rows; /* a click may list the source again */
    sl_im_begin_panel("source", rect);
    sl_ui_rect content = sl_im_get_content_rect();
    size_t common_indentation = SIZE_MAX;
    for (size_t i = 0; i < rows.count; i++) {
        const sl_listing_row *row = &rows.items[i];
        if (sl_str_trim(row->code).length) {
            common_indentation = SL_MIN(common_indentation, measure_indentation(row->code));
        }
        if (row->line && row->line == debugger->revealed_line) {
            sl_im_scroll_to(content.y + (float)i * ROW_HEIGHT);
            debugger->revealed_line = 0;
        }
    }
    size_t first = (size_t)fmaxf(0, (rect.y - content.y) / ROW_HEIGHT);
    size_t end = SL_MIN(rows.count, first + (size_t)(rect.height / ROW_HEIGHT) + 2);
    for (size_t i = first; i < end; i++) {
        sl_im_push_index((int)i);
        draw_listing_row(
            app,
            (sl_ui_rect){content.x, content.y + (float)i * ROW_HEIGHT, content.width, ROW_HEIGHT},
            &rows.items[i], common_indentation);
        sl_im_pop_id();
    }
    if (!rows.count) {
        sl_ui_draw_text(
            &app->ui,
            sl_rect_inset((sl_ui_rect){content.x, content.y, content.width, SL_ROW_HEIGHT}, SL_GAP,
                          0),
            SL_FONT_PLAIN, SL_UI_COLOR_SECONDARY, "This draw executed no assignment in user code.");
    }
    sl_im_extend_content(content.y + (float)rows.count * ROW_HEIGHT);
    sl_im_end_panel();
}

static void draw_inputs(sl_app *app, sl_ui_rect rect, const char *id,
                        const sl_traced_inputs *inputs) {
    sl_arena *arena = app->ui.arena;
    sl_ui_rect column = sl_ui_begin_column(id, rect);
    float column_width = floorf(column.width / 3) - SL_GAP;
    for (size_t i = 0; i < inputs->count; i++) {
        const sl_traced_input *input = &inputs->items[i];
        sl_ui_rect row = sl_rect_cut_top(&column, ROW_HEIGHT, 0);
        if (!sl_im_is_visible(row)) {
            continue;
        }
        const char *origin = describe_origin(arena, input);
        sl_ui_set_tooltip(&app->ui, row,
                          sl_format(arena, "%s = %s (%s)", input->name,
                                    sl_debug_value_format(arena, &input->value), origin));
        sl_ui_draw_text(&app->ui, sl_rect_cut_left(&row, column_width - 24, SL_GAP), SL_FONT_CODE,
                        SL_UI_COLOR_TEXT, input->name);
        sl_ui_draw_text(&app->ui, sl_rect_cut_right(&row, column_width, SL_GAP), SL_FONT_PLAIN,
                        is_suspicious(input) ? SL_UI_COLOR_WARNING : SL_UI_COLOR_SECONDARY, origin);
        draw_swatch(&row, &input->value);
        sl_ui_draw_text(&app->ui, row, SL_FONT_CODE,
                        sl_debug_value_is_finite(&input->value) ? SL_UI_COLOR_SUCCESS
                                                                : SL_UI_COLOR_ERROR,
                        format_value(arena, &input->value));
    }
    sl_ui_end_column(column);
}

static void draw_file_menu(sl_app *app, sl_ui_rect rect) {
    sl_pixel_debugger *debugger = &app->debugger;
    const char **names = SL_NEW_ARRAY(app->ui.arena, const char *, debugger->files.count + 1);
    int selected = 0;
    for (size_t i = 0; i < debugger->files.count; i++) {
        names[i] = sl_path_get_name(debugger->files.items[i]);
        selected = strcmp(debugger->files.items[i], debugger->file) == 0 ? (int)i : selected;
    }
    sl_im_push_id("file");
    if (debugger->files.count &&
        sl_ui_draw_menu(&app->ui, rect, names[selected], names, &selected)) {
        sl_pixel_debugger_list_source(debugger, app->session, debugger->files.items[selected]);
    }
    sl_im_pop_id();
}

static void draw_selected_draw(sl_app *app, sl_ui_rect column, const sl_traced_draw *draw) {
    static const char *const pages[] = {"Source", "Inputs", "Uniforms", NULL};
    draw_findings(app, &column, draw);
    sl_ui_rect row = sl_rect_cut_top(&column, SL_ROW_HEIGHT + 4, SL_GAP);
    sl_ui_draw_tabs(&app->ui, sl_rect_cut_left(&row, 228, SL_GAP), pages, &app->debug_page);
    if (app->debug_page == PAGE_SOURCE) {
        draw_file_menu(app, sl_rect_inset(row, 0, 2));
    }
    sl_debug_value output = {
        SL_FLOAT, 4, {draw->output.x, draw->output.y, draw->output.z, draw->output.w}};
    row = sl_rect_cut_bottom(&column, ROW_HEIGHT, SL_GAP);
    draw_swatch(&row, &output);
    sl_ui_draw_text(&app->ui, row, SL_FONT_CODE, SL_UI_COLOR_LABEL,
                    sl_format(app->ui.arena, "output before blending: %s",
                              format_value(app->ui.arena, &output)));
    sl_im_fill_rect(column, SL_UI_COLOR_BACKGROUND, SL_ROUNDING);
    if (app->debug_page == PAGE_SOURCE) {
        draw_source(app, sl_rect_inset(column, 2, 2));
    } else {
        draw_inputs(app, column, pages[app->debug_page],
                    app->debug_page == PAGE_INPUTS ? &draw->inputs : &draw->uniforms);
    }
}

void sl_draw_debug_tab(sl_app *app, sl_ui_rect rect) {
    sl_pixel_debugger *debugger = &app->debugger;
    /* A drag or a running animation would trace again in every frame. */
    bool is_changing = app->ui.has_pending_input || app->progress ||
                       memchr(app->ui.step.input.buttons, true, SL_IM_BUTTONS) ||
                       (app->playing && app->session->is_animated);
    if (!is_changing) {
        sl_pixel_debugger_update(debugger, app->session);
    }
    sl_ui_rect column = sl_rect_inset(rect, SL_MARGIN, SL_MARGIN);
    sl_ui_rect row = sl_rect_cut_top(&column, SL_ROW_HEIGHT, SL_GAP);
    draw_view_menu(app, sl_rect_cut_right(&row, floorf(row.width / 2), SL_GAP));
    const sl_pixel_trace *trace = debugger->trace;
    if (!trace) {
        bool has_error = debugger->diags && debugger->diags->list.count;
        sl_ui_draw_paragraph(
            &app->ui, &column, SL_FONT_PLAIN, has_error ? SL_UI_COLOR_ERROR : SL_UI_COLOR_SECONDARY,
            has_error             ? debugger->diags->list.items[0]->message
            : debugger->has_pixel ? "Tracing…"
                                  : "Click a pixel to list the draws that touched it.");
        return;
    }
    sl_debug_value color = {
        SL_FLOAT, 4, {trace->color.x, trace->color.y, trace->color.z, trace->color.w}};
    draw_swatch(&row, &color);
    sl_ui_draw_text(&app->ui, row, SL_FONT_BOLD, SL_UI_COLOR_TEXT,
                    sl_format(app->ui.arena, "Pixel %d, %d", trace->x, trace->y));
    if (!trace->draws.count) {
        sl_ui_draw_paragraph(&app->ui, &column, SL_FONT_PLAIN, SL_UI_COLOR_SECONDARY,
                             "No draw covers this pixel.");
        return;
    }
    draw_draw_list(
        app, sl_rect_cut_top(
                 &column, (float)SL_MIN(trace->draws.count, MAX_VISIBLE_DRAWS) * SL_ROW_HEIGHT + 4,
                 SL_GAP));
    draw_selected_draw(app, column, sl_pixel_debugger_get_draw(debugger));
}
