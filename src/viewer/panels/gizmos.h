/* gizmos.h: what is drawn over the image: handles for dragging lights, and the selection. */
#pragma once

#include "viewer/app.h"

/* A point of the window as a place in the image; see orbit.h. */
vec2s sl_point_to_viewport(sl_ui_rect viewport, sl_ui_point point);

typedef struct sl_hovered_gizmo {
    bool any; /* the mouse is on one, or drags it */
    size_t light;
} sl_hovered_gizmo;

/* Comes before the image's own area, so that the handles get the mouse first. */
sl_hovered_gizmo sl_update_light_gizmos(sl_app *app, sl_ui_rect viewport);

/* Brings the selected light, or else the first, to the mouse. */
void sl_drag_main_light(sl_app *app, sl_ui_rect viewport);

void sl_draw_light_gizmos(sl_app *app, sl_ui_rect viewport, sl_hovered_gizmo lit);
void sl_draw_selection_box(sl_app *app, sl_ui_rect viewport);
