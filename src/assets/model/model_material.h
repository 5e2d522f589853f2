/* model_material.h: a model's own material, as a Unity shader and values for its properties. */
#pragma once

#include "base/map.h"
#include "base/vector_math.h"
#include "scene/image.h"

typedef struct sl_model_texture {
    const char *name; /* the image file as the model names it; NULL if there is no texture */
    sl_str bytes;     /* the image file's content if the model embeds it */
    sl_image_import import;
    sl_texture sampler;
} sl_model_texture;

typedef struct sl_model_property {
    const char *name;
    vec4s value; /* colors are sRGB; a texture's value is its tiling and offset */
    sl_model_texture texture;
} sl_model_property;

typedef struct sl_model_material {
    const char *name;                      /* may be "" */
    const char *shader;                    /* a static string; NULL means Standard */
    SL_LIST(sl_model_property) properties; /* a later one replaces an earlier one of its name */
    sl_string_list keywords;
    int queue;             /* 0 means that the shader and its properties determine it */
    bool needs_back_faces; /* it is double-sided, but its shader culls back faces */
} sl_model_material;

#define SL_IDENTITY_TILING ((vec4s){{1, 1, 0, 0}})

/* These borrow `name` and what `texture` points to. */
void sl_model_material_set_vector(sl_arena *arena, sl_model_material *material, const char *name,
                                  vec4s value);
void sl_model_material_set_float(sl_arena *arena, sl_model_material *material, const char *name,
                                 float value);
void sl_model_material_set_texture(sl_arena *arena, sl_model_material *material, const char *name,
                                   sl_model_texture texture, vec4s tiling);

const sl_model_property *sl_model_material_find(const sl_model_material *material,
                                                const char *name);

/* A deep copy. `copied_images` starts empty, and keeps materials sharing their embedded images. */
sl_model_material sl_model_material_copy(sl_arena *arena, const sl_model_material *material,
                                         sl_map *copied_images);
