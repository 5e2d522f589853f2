/* material.h: a shader and the values that it is drawn with. */
#pragma once

#include "base/vector_math.h"
#include "compiler/shader/shader.h"
#include "scene/image.h"

/* Where something was read from, so that an edit can be saved there. */
typedef struct sl_origin {
    const char *path;    /* NULL if it was not read from a file */
    const char *pointer; /* a JSON Pointer such as "/objects/2/material"; "" for the whole file */
} sl_origin;

typedef enum sl_value_kind {
    SL_VALUE_NUMBERS, /* passed on as they are */
    SL_VALUE_COLOR,   /* sRGB, so linearized in linear color space; [Gamma] numbers too */
    SL_VALUE_TEXTURE,
} sl_value_kind;

/* One number of a global, as a buffer reads it. */
typedef struct sl_buffer_number {
    double value;
    bool is_float;       /* written with a decimal point or an exponent */
    bool starts_element; /* the first of an inner list */
} sl_buffer_number;

typedef struct sl_value {
    const char *name;
    sl_value_kind kind;
    const sl_property *property; /* NULL for a global */
    /* Four floats or more, zero-padded. A global array or matrix has a row of four for each element
     * or row. A texture's are its tiling and offset. */
    float *numbers;
    size_t number_count;
    SL_LIST(sl_buffer_number) buffer_numbers; /* of a global; not padded or rounded */
    sl_texture texture;
    const char *texture_path;      /* NULL if it has no one file */
    const char *const *face_paths; /* six, for a cube made of as many files; else NULL */
    sl_image_import import;        /* how the file became the texture's image */
    const char *missing_texture;   /* the path or GUID of a reference that leads to no file */
    bool is_test_texture;          /* the image is the placeholder of a preview */
} sl_value;

/* An SL_LIST. In a material, the first items are those of `shader`'s properties, in order. */
typedef struct sl_values {
    sl_value *items;
    size_t count, capacity;
    const sl_shader *shader; /* its property index speeds up searches; NULL for globals */
} sl_values;

sl_value *sl_values_find(const sl_values *values, const char *name); /* or NULL */

/* How a sprite's material tests the number of sprite masks, which the stencil buffer holds. */
typedef enum sl_mask_interaction {
    SL_MASK_NONE,
    SL_MASK_VISIBLE_INSIDE,
    SL_MASK_VISIBLE_OUTSIDE
} sl_mask_interaction;

typedef struct sl_material {
    const char *name;
    sl_shader *shader;
    sl_values values; /* one for each of the shader's properties, in their order */
    sl_string_list keywords;
    sl_string_list disabled_passes; /* LightMode tags, in any letter case */
    int queue;
    sl_mask_interaction mask_interaction; /* replaces the stencil state of its passes */
    sl_origin origin;
} sl_material;

/* A material with the shader's defaults and queue, and no keywords. */
sl_material *sl_material_create(sl_arena *arena, sl_shader *shader);

/* What a property has until a material sets it. */
sl_value sl_value_create_default(sl_arena *arena, const sl_property *property);

/* The shape of image that a texture property takes; 2D if it takes any. */
sl_image_shape sl_property_get_image_shape(const sl_property *property);

/* A copy whose values and keywords can be changed without touching the original's. */
sl_material *sl_material_copy(sl_arena *arena, const sl_material *material);

/* Unity's inspector turns values into keywords: those of [Toggle] and [KeywordEnum] properties, and
 * for the Standard shaders those of their maps and of _Mode, which sets blending and the queue too;
 * likewise for URP's surface options.
 * The first does that for every value, and keeps the keywords that are already enabled. The second
 * does it for one value that has changed, and disables what its old value enabled. */
void sl_material_derive_keywords(sl_arena *arena, sl_material *material);
void sl_material_update_keywords(sl_arena *arena, sl_material *material, const sl_value *value);

/* Borrows `keyword`, which may be NULL. */
void sl_material_set_keyword(sl_arena *arena, sl_material *material, const char *keyword, bool on);

/* Whether the property `name` has a texture, or a positive number or color. */
bool sl_material_uses_property(const sl_material *material, const char *name);

/* Also disables the other choices of its [KeywordEnum]. Copies `keyword`. */
void sl_material_enable_keyword(sl_arena *arena, sl_material *material, const char *keyword);
