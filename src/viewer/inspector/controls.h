/* controls.h: which control edits a value. Needs no window. */
#pragma once

#include "viewer/session/editable_properties.h"

typedef struct sl_menu_choice {
    const char *name;
    float value;
} sl_menu_choice;

typedef SL_LIST(sl_menu_choice) sl_menu_choices;

typedef struct sl_control {
    enum {
        SL_CONTROL_NUMBERS,
        SL_CONTROL_SLIDER,
        SL_CONTROL_COLOR,
        SL_CONTROL_CHECKBOX,
        SL_CONTROL_MENU,
        SL_CONTROL_TEXT,
        SL_CONTROL_TEXTURE,
        SL_CONTROL_NOTE, /* only the label is shown */
    } kind;
    const char *label, *hint;
    int count;      /* of numbers */
    float speed;    /* of dragging one */
    float min, max; /* equal if there are no limits */
    float power;    /* a slider is linear in the value raised to 1 / power; 0 means 1 */
    bool is_integer, hdr;
    sl_menu_choices choices;
} sl_control;

sl_control sl_control_from_editable(sl_arena *arena, const sl_editable_property *editable);

/* Follows the property's type and Unity's property drawers. The control of a project's own drawer
 * is inferred from its name and arguments. */
sl_control sl_control_from_property(sl_arena *arena, const sl_property *property);

/* The first attribute whose name contains `fragment`, in any letter case; or NULL. */
const sl_attribute *sl_property_find_drawer(const sl_property *property, const char *fragment);
