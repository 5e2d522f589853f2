/* panels.h: the parts of the window. Each draws itself and acts on the frame's input. */
#pragma once

#include "viewer/app.h"

/* In points. */
typedef struct sl_window_layout {
    sl_ui_rect toolbar, viewport, transport, sidebar, status;
} sl_window_layout;

sl_window_layout sl_layout_compute(const sl_app *app);
sl_ui_point sl_layout_get_margin(void); /* the window's size less the image's */

void sl_draw_panels(sl_app *app);

void sl_draw_toolbar(sl_app *app, sl_ui_rect rect);
void sl_draw_file_buttons(sl_app *app, sl_ui_rect rect);
void sl_draw_transport(sl_app *app, sl_ui_rect rect);
void sl_draw_status(sl_app *app, sl_ui_rect rect);
void sl_draw_viewport(sl_app *app, sl_ui_rect rect);
void sl_draw_banners(sl_app *app, sl_ui_rect over);
void sl_draw_diagnostics(sl_app *app, sl_ui_rect over);
void sl_draw_material_tab(sl_app *app, sl_ui_rect rect);
void sl_draw_scene_tab(sl_app *app, sl_ui_rect rect);
void sl_draw_object_list(sl_app *app, sl_ui_rect *column, const sl_scene_element *selection);
void sl_draw_passes_tab(sl_app *app, sl_ui_rect rect);
void sl_draw_debug_tab(sl_app *app, sl_ui_rect rect);
void sl_draw_dialog(sl_app *app);

/* The contents of the larger dialogs. They close themselves by clearing `app->dialog`. */
void sl_draw_browser(sl_app *app, sl_ui_rect rect);
sl_action sl_action_browse_shaders; /* opens the browser on the shaders that a material can use */
void sl_draw_code(sl_app *app, sl_ui_rect rect);

/* The top of the material and passes tabs. Returns the selected material, which may be none. */
sl_scene_element sl_draw_material_selector(sl_app *app, sl_ui_rect *column);
