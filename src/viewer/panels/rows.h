/* rows.h: one editable value as a row of the inspector: its label, a control and a reset button. */
#pragma once

#include "viewer/app.h"

/* Each cuts its row from the top of `column`. */
void sl_draw_row(sl_app *app, sl_ui_rect *column, const sl_edit_target *target,
                 const sl_control *control);
void sl_draw_readonly_row(sl_app *app, sl_ui_rect *column, const char *label, const char *text);
void sl_draw_outline_row(sl_app *app, sl_ui_rect *column, const sl_scene_element *element,
                         const sl_outline_row *row);

/* The parts of a row. The first cuts the row from `column` and returns the control's rectangle. */
sl_ui_rect sl_draw_row_label(sl_app *app, sl_ui_rect *column, const sl_edit_target *target,
                             const sl_control *control, float control_height);
void sl_draw_reset(sl_app *app, sl_ui_rect *row, const sl_edit_target *target);
void sl_draw_value_control(sl_app *app, sl_ui_rect rect, const sl_edit_target *target,
                           const sl_control *control);
void sl_draw_unsaved_marker(sl_app *app, sl_ui_rect label, const sl_edit_target *target);

/* Draws a note if edits to `element` cannot be saved. */
void sl_draw_unsaved_note(sl_app *app, sl_ui_rect *column, const sl_scene_element *element);
