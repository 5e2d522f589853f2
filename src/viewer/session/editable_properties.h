/* editable_properties.h: every value that the viewer can edit, and how to read and change it in a
 * scene. */
#pragma once

#include "assets/json/format.h"
#include "viewer/session/scene_element.h"

typedef enum sl_editable_type {
    /* A member of the element's struct, or of a texture property's sl_value. */
    SL_EDITABLE_NUMBER,
    SL_EDITABLE_VECTOR,
    SL_EDITABLE_COLOR,
    SL_EDITABLE_ROTATION,     /* edited as Euler degrees */
    SL_EDITABLE_ENUM,         /* an enum */
    SL_EDITABLE_BLEND_WEIGHT, /* of the object's blend shape named `property` */
    SL_EDITABLE_BOOL,         /* a bool */
    /* Parts of a material. */
    SL_EDITABLE_VALUE, /* a property that is no texture */
    SL_EDITABLE_FILE,
    SL_EDITABLE_PAIR, /* a texture's tiling or offset */
    SL_EDITABLE_QUEUE,
    SL_EDITABLE_SHADER,
    SL_EDITABLE_KEYWORDS, /* those that no property controls */
} sl_editable_type;

typedef struct sl_editable_property {
    const char *label;
    const char *key; /* in the JSON of the element, or of the texture */
    sl_editable_type type;
    size_t offset;                 /* of the member; for a pair, the index of its first number */
    const sl_json_field *words_in; /* the file format's table that lists the choices for `key` */
    const char *const *words;      /* or else the choices themselves */
    float min, max;                /* for a number; a slider is shown if `max` is set */
    unsigned modes; /* bit N: it matters for light type or ambient mode N; 0 means always */
    const char *hint;
} sl_editable_property;

typedef struct sl_editable_properties {
    const sl_editable_property *items;
    size_t count;
} sl_editable_properties;

/* For a material, these are indexed by sl_material_part. */
sl_editable_properties sl_element_get_properties(sl_element_kind kind);
const char *const *
sl_editable_get_choices(const sl_editable_property *editable); /* as JSON spells them; or NULL */
bool sl_editable_is_applicable(const sl_editable_property *editable,
                               const sl_scene_element *element);
const sl_editable_property *sl_editable_find(sl_element_kind kind, const char *key);

typedef enum sl_material_part {
    SL_PART_VALUE,
    SL_PART_FILE,
    SL_PART_TILING,
    SL_PART_OFFSET,
    SL_PART_TYPE,
    SL_PART_WRAP,
    SL_PART_FILTER,
    SL_PART_QUEUE,
    SL_PART_KEYWORDS,
    SL_PART_SHADER,
} sl_material_part;

const sl_editable_property *sl_editable_get_material_part(sl_material_part part);

/* One value of one element. */
typedef struct sl_edit_target {
    sl_scene_element element;
    const sl_editable_property *editable;
    const char *property; /* NULL unless the property is part of a material's property */
    size_t value_index;   /* optional: where the search for `property` starts */
} sl_edit_target;

/* False if the element is gone, or the shader no longer has such a property. */
bool sl_edit_target_exists(const sl_edit_target *target);
sl_value *sl_edit_target_find_value(const sl_edit_target *target); /* its property's, or NULL */

typedef struct sl_property_value {
    vec4s numbers;
    const char *text; /* a file or keywords; NULL for none */
} sl_property_value;

bool sl_property_value_is_equal(sl_property_value a, sl_property_value b);
sl_property_value
sl_property_value_round(vec3s numbers); /* to thousandths, and without negative zeroes */

/* Text lives in `arena` or in the scene. */
sl_property_value sl_edit_target_get(sl_arena *arena, const sl_edit_target *target);
sl_property_value sl_edit_target_get_default(const sl_edit_target *target);

/* False, with an error and nothing changed, if a texture cannot be loaded. */
bool sl_edit_target_set(const sl_edit_target *target, sl_property_value setting, sl_loader *loader);

sl_string_list sl_keywords_split_text(sl_arena *arena, const char *text); /* accepts NULL */
bool sl_material_is_unity(const sl_material *material);
bool sl_material_is_error_material(const sl_material *material); /* magenta, for one that failed */
