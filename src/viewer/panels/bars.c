/* bars.c: the strips around the image: files above it, time below it, and the status line. */
#include "viewer/actions.h"
#include "viewer/panels/panels.h"
#include "viewer/session/orbit.h"

#include <string.h>

enum { BUTTON = 28 };

static sl_ui_rect button_strip(sl_ui_rect bar, float margin) {
    return sl_rect_inset(bar, margin, (bar.height - BUTTON) / 2);
}

static void draw_action_button(sl_app *app, sl_ui_rect rect, sl_button button, sl_action *action) {
    button.look = button.label ? button.look : SL_BUTTON_QUIET;
    if (sl_ui_draw_button(&app->ui, rect, &button)) {
        app->pending = action;
    }
}

static void draw_mesh_menu(sl_app *app, sl_ui_rect rect) {
    const char *current = app->session->overrides.mesh;
    const char *names[SL_PRIMITIVE_COUNT + 1] = {0};
    int selected = -1;
    for (int i = 0; i < SL_PRIMITIVE_COUNT; i++) {
        names[i] = sl_primitive_get_name((sl_primitive)i);
        selected = current && strcmp(current, names[i]) == 0 ? i : selected;
    }
    sl_im_push_id("mesh");
    if (sl_ui_draw_menu(&app->ui, rect, current ? sl_path_get_name(current) : "auto mesh", names,
                        &selected)) {
        sl_app_set_mesh(app, names[selected]);
    }
    sl_im_pop_id();
    sl_ui_set_tooltip(&app->ui, rect,
                      "The preview's mesh; drop a model file on the window to use that");
}

static void draw_environment_menu(sl_app *app, sl_ui_rect rect) {
    const char **current = &app->session->overrides.environment;
    sl_string_list names = {0};
    int selected = 0;
    for (const char *name; (name = sl_preview_get_environment_name(names.count));) {
        selected = *current && strcmp(*current, name) == 0 ? (int)names.count : selected;
        SL_PUSH(app->ui.arena, &names, name);
    }
    SL_PUSH(app->ui.arena, &names, NULL);
    sl_im_push_id("environment");
    if (sl_ui_draw_menu(&app->ui, rect, names.items[selected], names.items, &selected)) {
        *current = names.items[selected];
        app->session->needs_reload = true;
    }
    sl_im_pop_id();
    sl_ui_set_tooltip(&app->ui, rect, "The preview's environment");
}

static void file_name(sl_app *app, sl_ui_rect strip) {
    const char *path = app->session->path;
    const char *name = path ? sl_path_get_name(path) : "Open…";
    strip.width = fminf(strip.width, sl_ui_measure_width(SL_FONT_BOLD, name) + 40);
    draw_action_button(app, strip, (sl_button){.hint = "Open another file (Ctrl+O)"},
                       sl_action_browse_files);
    strip = sl_rect_inset(strip, 8, 0);
    sl_ui_point mark = sl_rect_get_center(sl_rect_cut_right(&strip, 14, SL_GAP));
    sl_ui_draw_text(&app->ui, strip, SL_FONT_BOLD, SL_UI_COLOR_TEXT, name);
    if (sl_session_is_unsaved(app->session)) {
        sl_im_fill_circle(mark, 4, SL_UI_COLOR_WARNING);
    } else {
        sl_ui_draw_icon(SL_ICON_DOWN, mark, SL_UI_COLOR_SECONDARY);
    }
}

void sl_draw_toolbar(sl_app *app, sl_ui_rect rect) {
    sl_ui_rect strip = button_strip(rect, 8);
    draw_action_button(app, sl_rect_cut_left(&strip, BUTTON, 0),
                       (sl_button){NULL, SL_ICON_LEFT, "Previous file in the directory (Page Up)"},
                       sl_action_open_previous_file);
    draw_action_button(app, sl_rect_cut_left(&strip, BUTTON, 2),
                       (sl_button){NULL, SL_ICON_RIGHT, "Next file in the directory (Page Down)"},
                       sl_action_open_next_file);
    float width = floorf(fminf(112, strip.width / 3));
    if (sl_session_is_preview(app->session) || app->session->kind == SL_INPUT_OBJECTS) {
        draw_environment_menu(app, sl_rect_cut_right(&strip, width, SL_GAP));
    }
    if (sl_session_is_preview(app->session)) {
        draw_mesh_menu(app, sl_rect_cut_right(&strip, width, SL_GAP));
    }
    file_name(app, strip);
}

void sl_draw_file_buttons(sl_app *app, sl_ui_rect rect) {
    const sl_session *session = app->session;
    sl_ui_rect strip = button_strip(rect, SL_MARGIN);
    draw_action_button(
        app, sl_rect_cut_left(&strip, BUTTON, 0),
        (sl_button){NULL, SL_ICON_UNDO, "Undo (Ctrl+Z)", .disabled = !session->edits.done},
        sl_action_undo);
    draw_action_button(app, sl_rect_cut_left(&strip, BUTTON, 0),
                       (sl_button){NULL, SL_ICON_REDO, "Redo (Ctrl+Y)",
                                   .disabled = session->edits.done == session->edits.steps.count},
                       sl_action_redo);
    draw_action_button(app, sl_rect_cut_left(&strip, BUTTON, 0),
                       (sl_button){"?", .hint = "List the keys (F1)", .look = SL_BUTTON_QUIET},
                       sl_action_show_shortcuts);

    bool is_unsaved = sl_session_is_unsaved(session);
    bool is_shader = session->kind == SL_INPUT_SHADER;
    sl_button save = {
        is_shader ? "Save material" : "Save",
        .hint = is_shader ? "Write a new material beside the shader (Ctrl+S)"
                          : "Write the changed values into their files (Ctrl+S)",
        .look = is_unsaved ? SL_BUTTON_PRIMARY : SL_BUTTON_PLAIN,
        .disabled = !is_unsaved && !is_shader,
    };
    draw_action_button(app, sl_rect_cut_right(&strip, sl_ui_measure_button(save.label), SL_GAP),
                       save, sl_action_save);
    sl_button save_as = {"Save as…", .hint = "Write the material to a new file (Ctrl+Shift+S)",
                         .look = SL_BUTTON_QUIET};
    draw_action_button(app, sl_rect_cut_right(&strip, sl_ui_measure_button(save_as.label), 0),
                       save_as, sl_action_prompt_save_as);
}

/* The track spans the ten seconds that hold the present. */
static void draw_time_controls(sl_app *app, sl_ui_rect strip) {
    const float span = 10;
    sl_session *session = app->session;
    float time = session->view.time;
    float shown = roundf(time * 100) / 100;
    sl_im_push_id("time");
    sl_ui_rect field = sl_rect_cut_left(&strip, 60, SL_GAP);
    if (sl_ui_draw_number_field(sl_rect_inset(field, 0, 2), &shown, 0.02F, false)) {
        time = fmaxf(shown, 0);
    }
    sl_ui_set_tooltip(&app->ui, field, "Time in seconds: drag or type");
    float start = floorf(time / span) * span;
    float fraction = (time - start) / span;
    if (strip.width > 40 && sl_ui_draw_slider(strip, &fraction)) {
        time = start + span * fminf(fraction, 0.999F);
    }
    sl_im_pop_id();
    if (time != session->view.time) {
        session->view.time = time;
        session->needs_frame = true;
        app->playing = false;
    }
}

void sl_draw_transport(sl_app *app, sl_ui_rect rect) {
    const sl_session *session = app->session;
    const struct {
        sl_button button;
        sl_action *action;
    } views[] = {
        {{NULL, SL_ICON_OUTPUT, "Show at the size that 'render' would write (O)",
          .selected = app->at_output_size},
         sl_action_toggle_output_size},
        {{NULL, SL_ICON_WIREFRAME, "Wireframe (W)", .selected = session->view.wireframe},
         sl_action_toggle_wireframe},
        {{NULL, SL_ICON_FRAME, "Frame the selection (F)"}, sl_action_frame_selection},
        {{NULL, SL_ICON_CAMERA, "Back to the scene's camera (Home)",
          .disabled = !session->view.is_free},
         sl_action_reset_view},
    };
    sl_ui_rect strip = button_strip(rect, 8);
    for (size_t i = 0; i < SL_COUNT(views); i++) {
        draw_action_button(app, sl_rect_cut_right(&strip, BUTTON, 2), views[i].button,
                           views[i].action);
    }
    if (!session->is_animated) {
        sl_ui_draw_text(&app->ui, sl_rect_inset(strip, 4, 0), SL_FONT_PLAIN, SL_UI_COLOR_SECONDARY,
                        "Drag to orbit  ·  Ctrl+drag moves the light  ·  F1 lists the keys");
        return;
    }
    draw_action_button(app, sl_rect_cut_left(&strip, BUTTON, 0),
                       (sl_button){NULL, SL_ICON_REWIND, "Rewind (R)"}, sl_action_rewind_time);
    draw_action_button(
        app, sl_rect_cut_left(&strip, BUTTON, 0),
        (sl_button){NULL, app->playing ? SL_ICON_PAUSE : SL_ICON_PLAY, "Play or pause (Space)"},
        sl_action_toggle_playback);
    draw_action_button(app, sl_rect_cut_left(&strip, BUTTON, SL_GAP),
                       (sl_button){NULL, SL_ICON_STEP, "Step a thirtieth of a second (.)"},
                       sl_action_step_time);
    sl_rect_cut_right(&strip, SL_GAP, 0);
    draw_time_controls(app, strip);
}

static sl_ui_rect draw_right_aligned_text(sl_app *app, sl_ui_rect *strip, sl_ui_rgba color_rgba,
                                          const char *text) {
    sl_ui_rect place =
        sl_rect_cut_right(strip, fminf(sl_ui_measure_width(SL_FONT_PLAIN, text), strip->width), 18);
    sl_ui_draw_text(&app->ui, place, SL_FONT_PLAIN, color_rgba, text);
    return place;
}

/* Returns whether it was clicked. */
static bool draw_diagnostic_count(sl_app *app, sl_ui_rect *strip, sl_severity severity) {
    size_t count = app->session->diagnostics->stored_counts[severity];
    if (!count) {
        return false;
    }
    const char *name = sl_severity_get_name(severity);
    sl_ui_rect place = draw_right_aligned_text(
        app, strip, severity == SL_ERROR ? SL_UI_COLOR_ERROR : SL_UI_COLOR_WARNING,
        sl_format(app->ui.arena, "%zu %s%s", count, name, count > 1 ? "s" : ""));
    sl_ui_set_tooltip(&app->ui, place, "Click to show them");
    return sl_im_add_mouse_area(name, place, false).clicked;
}

static void draw_pixel_value(sl_app *app, sl_ui_rect strip) {
    vec4s value = app->pixel.value;
    sl_ui_rect swatch = sl_rect_inset(sl_rect_cut_left(&strip, 14, 8), 0, (strip.height - 14) / 2);
    sl_im_fill_rect(swatch, sl_ui_color_to_rgba(value), 3);
    sl_im_draw_outline(swatch, SL_UI_COLOR_BORDER, 3);
    sl_ui_draw_text(&app->ui, strip, SL_FONT_CODE, SL_UI_COLOR_LABEL,
                    sl_format(app->ui.arena, "%.3f %.3f %.3f %.3f  at %d, %d", value.x, value.y,
                              value.z, value.w, app->pixel.x, app->pixel.y));
}

static const char *describe_selection(sl_app *app) {
    sl_scene_element selection = sl_app_get_selection(app);
    sl_bounds bounds = selection.kind == SL_ELEMENT_OBJECT
                           ? sl_session_compute_bounds(app->session, selection.index)
                           : SL_EMPTY_BOUNDS;
    if (sl_bounds_are_empty(bounds)) {
        return "";
    }
    vec4s size = sl_property_value_round(glms_vec3_sub(bounds.max, bounds.min)).numbers;
    return sl_format(app->ui.arena, "%s: %.4g × %.4g × %.4g",
                     sl_element_get_name(app->ui.arena, &selection), size.x, size.y, size.z);
}

void sl_draw_status(sl_app *app, sl_ui_rect rect) {
    const sl_session *session = app->session;
    sl_im_fill_rect(rect, SL_UI_COLOR_BACKGROUND, 0);
    sl_ui_rect strip = sl_rect_inset(rect, SL_MARGIN, 0);
    if (session->has_frame) {
        draw_right_aligned_text(app, &strip, SL_UI_COLOR_SECONDARY,
                                sl_format(app->ui.arena, "%d × %d  ·  %zu draw%s  ·  %.1f ms",
                                          session->view.width, session->view.height,
                                          session->draw_count, session->draw_count == 1 ? "" : "s",
                                          session->timing.plan + session->timing.draw));
    }
    app->shows_warnings ^= draw_diagnostic_count(app, &strip, SL_WARNING);
    app->dismissed = draw_diagnostic_count(app, &strip, SL_ERROR) ? 0 : app->dismissed;
    if (app->notice[0]) {
        sl_ui_draw_text(&app->ui, strip, SL_FONT_PLAIN, SL_UI_COLOR_SUCCESS, app->notice);
    } else if (app->ui.hint) {
        sl_ui_draw_text(&app->ui, strip, SL_FONT_PLAIN, SL_UI_COLOR_LABEL, app->ui.hint);
    } else {
        if (strip.width > 560 || !app->pixel.is_known) {
            draw_right_aligned_text(app, &strip, SL_UI_COLOR_LABEL, describe_selection(app));
        }
        if (app->pixel.is_known) {
            draw_pixel_value(app, strip);
        }
    }
}
