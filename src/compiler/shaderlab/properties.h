/* properties.h: what a shader's Properties block declares. */
#pragma once

#include "base/source.h"

typedef enum sl_property_type {
    SL_PROPERTY_FLOAT,
    SL_PROPERTY_INT,
    SL_PROPERTY_RANGE,
    SL_PROPERTY_COLOR,
    SL_PROPERTY_VECTOR,
    SL_PROPERTY_2D, /* this and those after it are textures */
    SL_PROPERTY_3D,
    SL_PROPERTY_CUBE,
    SL_PROPERTY_2D_ARRAY,
    SL_PROPERTY_CUBE_ARRAY,
    SL_PROPERTY_ANY_TEXTURE,
} sl_property_type;

/* `[Enum(Off, 0, On, 1)]` has the name "Enum" and four arguments, as trimmed raw text. */
typedef struct sl_attribute {
    const char *name;
    sl_string_list arguments;
} sl_attribute;

typedef struct sl_property {
    const char *name, *label;
    sl_property_type type;
    float value[4];              /* the default; a number is in [0] */
    float min, max;              /* for a Range */
    const char *default_texture; /* "white", "bump" and so on, as written; "" if none */
    SL_LIST(sl_attribute) attributes;
    sl_span span;
    bool is_integer; /* declared as Integer; the older Int is stored as a float */
} sl_property;

typedef SL_LIST(sl_property) sl_properties;

const sl_property *sl_properties_find(const sl_properties *properties,
                                      const char *name); /* or NULL */

bool sl_property_is_texture(const sl_property *property);

/* Matches in any letter case. NULL if the property has no such attribute. */
const sl_attribute *sl_property_find_attribute(const sl_property *property, const char *name);

/* The keyword that [Toggle], [ToggleOff], [KeywordEnum] and their relatives enable at `value`;
 * NULL if they enable none. */
const char *sl_property_get_keyword(sl_arena *arena, const sl_property *property, float value);
