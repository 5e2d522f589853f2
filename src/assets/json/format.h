/* format.h: the keys of scene and material files. Each table fills the desc declared above it.
 * A test keeps them in step with schemas/ and the manual. */
#pragma once

#include "assets/json/fields.h"
#include "scene/scene.h"

enum { SL_MAX_FRAME_SIDE = 16384 };

/* What needs more than a table to turn into an sl_transform. */
typedef struct sl_orientation_desc {
    const sl_json *rotation, *look_at;
} sl_orientation_desc;

typedef struct sl_scene_fields_desc {
    sl_scene scene;
    int size[2];
    enum { SL_SPACE_GAMMA, SL_SPACE_LINEAR } color_space;
    sl_orientation_desc camera_facing;
    const sl_json *schema, *ambient, *skybox, *reflection, *globals, *lights, *objects, *effects;
    const sl_json *unity_version;
} sl_scene_fields_desc;

extern const sl_json_field sl_scene_fields[];
extern const sl_json_field sl_ambient_fields[]; /* fill an sl_ambient */

typedef struct sl_light_fields_desc {
    sl_light light;
    sl_orientation_desc facing;
    bool active;
    const sl_json *name, *cookie;
} sl_light_fields_desc;

extern const sl_json_field sl_light_fields[];

typedef struct sl_object_fields_desc {
    sl_object object;
    sl_orientation_desc facing;
    bool active;
    const sl_json *name, *mesh, *prefab, *blend_shapes, *material, *scale, *casting, *children;
    const sl_json *lightmap_color, *lightmap_direction, *lightmap_scale;
} sl_object_fields_desc;

extern const sl_json_field sl_object_fields[];
extern const char *const sl_shadow_casting_names[];

typedef struct sl_effect_fields_desc {
    float scale;
    const sl_json *material, *pass, *input, *output;
} sl_effect_fields_desc;

extern const sl_json_field sl_effect_fields[];

typedef struct sl_material_fields_desc {
    int queue;
    const sl_json *schema, *name, *shader, *keywords, *disabled_passes, *properties;
} sl_material_fields_desc;

extern const sl_json_field sl_material_fields[];

typedef enum sl_texture_type {
    SL_TEXTURE_COLOR,
    SL_TEXTURE_DATA,
    SL_TEXTURE_NORMAL,
    SL_TEXTURE_HEIGHT
} sl_texture_type;

typedef struct sl_texture_fields_desc {
    sl_texture texture;
    sl_image_import import;
    sl_texture_type type;
    sl_wrap wrap; /* for both directions */
    bool mips;
    float tiling[2], offset[2];
    int grid[2];
    const sl_json *file, *faces;
} sl_texture_fields_desc;

extern const sl_json_field sl_texture_fields[];

/* A texture value as its keys spell it, and back. Neither touches its files or image. */
sl_texture_fields_desc sl_texture_fields_from_value(const sl_value *value);
void sl_texture_fields_apply(const sl_texture_fields_desc *desc, sl_value *value);
