/* label_markup.h: the markup that custom material editors put in a property's label:
 * `Text|Choice|Choice--{option: value, ...}`, with rich text tags in the text. */
#pragma once

#include "scene/material.h"

/* A condition that is nested more deeply counts as true. */
enum { SL_MAX_CONDITION_DEPTH = 32 };

/* The label without options, choices and rich text tags, on one line. A localization key such as
 * "sRimLight" becomes "Rim Light". The result may be empty. */
const char *sl_label_get_text(sl_arena *arena, const char *label);
bool sl_label_is_localization_key(const char *label);

/* The parts after the first that '|' separates. */
sl_string_list sl_label_get_choices(sl_arena *arena, const char *label);

/* The value of a top-level option, trimmed; NULL data if it is absent. */
sl_str sl_label_find_option(const char *label, const char *key);

/* "_RimLightColor" becomes "Rim Light Color". */
const char *sl_identifier_to_words(sl_arena *arena, const char *identifier);

/* Evaluates comparisons of numbers and property names, joined by && and ||. `values_by_name` maps
 * a name to its sl_value. A malformed condition or an unknown name gives true. */
bool sl_label_evaluate_condition(sl_str condition, const sl_map *values_by_name);

typedef struct sl_preset_assignment {
    const char *name; /* of a property, or "render_queue" */
    float number;
} sl_preset_assignment;

typedef SL_LIST(sl_preset_assignment) sl_preset_assignments;

/* What the option `on_value_actions` assigns when the property is set to `value`. */
sl_preset_assignments sl_label_get_preset(sl_arena *arena, const char *label, float value);
