/* scene.h: everything that an image depends on, as validated data. Colors are sRGB. */
#pragma once

#include "scene/baked_lighting.h"
#include "scene/material.h"
#include "scene/mesh.h"
#include "scene/urp_settings.h"

/* Relative to the parent; cameras and lights have none. */
typedef struct sl_transform {
    vec3s position, scale;
    versors rotation;
    vec3s spin; /* Euler degrees per second, applied after `rotation`, about the parent's axes */
} sl_transform;

sl_transform sl_transform_identity(void);
mat4s sl_transform_to_matrix(const sl_transform *transform, float time);

typedef enum sl_shadow_casting {
    SL_CAST_ON,
    SL_CAST_OFF,
    SL_CAST_TWO_SIDED,
    SL_CAST_ONLY
} sl_shadow_casting;

typedef struct sl_object {
    const char *name;
    int parent; /* an earlier object, or -1 */
    sl_transform transform;
    const sl_mesh *mesh; /* NULL if it is only a parent */
    /* One for each submesh. As in Unity, a submesh without one is not drawn, and further ones draw
     * the last submesh again. */
    SL_LIST(sl_material *) materials;
    sl_shadow_casting casting;
    bool receives_shadows;
    bool ignores_probes;         /* always reflects the sky */
    bool blends_probes;          /* between the two best reflection probes, or one and the sky */
    const sl_lightmap *lightmap; /* or NULL */
    vec4s lightmap_transform;    /* scale in xy and offset in zw, for the second UV set */
    bool has_baked_shadows;      /* it took part in the bake, even if it has no lightmap */
    bool ignores_light_probes;
    const vec3s *probe_anchor; /* the world position at which probes are sampled; NULL means the
                                  center of its bounds */
    int layer;                 /* 0 to 31 */
    int sorting_order;
    sl_origin origin;
    bool lists_materials; /* its JSON has a list under "material" */
} sl_object;

typedef enum sl_light_type { SL_LIGHT_DIRECTIONAL, SL_LIGHT_POINT, SL_LIGHT_SPOT } sl_light_type;
typedef enum sl_shadows { SL_SHADOWS_NONE, SL_SHADOWS_HARD, SL_SHADOWS_SOFT } sl_shadows;
typedef enum sl_render_mode { SL_RENDER_AUTO, SL_RENDER_PIXEL, SL_RENDER_VERTEX } sl_render_mode;

typedef struct sl_light {
    const char *name;
    sl_light_type type;
    sl_transform transform;
    vec4s color;
    float intensity, range, spot_angle;
    sl_render_mode render_mode;
    sl_shadows shadows;
    float shadow_strength, shadow_bias, shadow_normal_bias, shadow_near;
    sl_texture cookie; /* read from alpha; a cube for a point light */
    float cookie_size; /* for a directional light */
    uint32_t layers;   /* bit N: it lights objects on layer N */
    bool is_sun;       /* preferred as the main light, and lights a procedural sky */
    sl_light_baking baking;
    int mask_channel; /* of a mixed light, in shadow masks and probe occlusion: 0 to 3, or -1 */
    sl_urp_light urp;
    sl_origin origin;
} sl_light;

typedef enum sl_rendering_path {
    SL_PATH_FORWARD,
    SL_PATH_DEFERRED,
    SL_PATH_LEGACY_DEFERRED,
} sl_rendering_path;

/* What a camera keeps of the previous cameras' output. */
typedef enum sl_camera_clear {
    SL_CAMERA_CLEARS_ALL, /* to the skybox or the background */
    SL_CAMERA_CLEARS_DEPTH,
    SL_CAMERA_CLEARS_NOTHING,
} sl_camera_clear;

/* How a physical camera's sensor maps to a frame of another aspect ratio. */
typedef enum sl_gate_fit {
    SL_GATE_VERTICAL,
    SL_GATE_HORIZONTAL,
    SL_GATE_FILL,     /* the frame lies inside the sensor */
    SL_GATE_OVERSCAN, /* the sensor lies inside the frame */
    SL_GATE_STRETCH,
} sl_gate_fit;

typedef struct sl_camera {
    sl_transform transform;
    float fov, near_plane, far_plane;
    float ortho_size;    /* half the height; 0 means perspective */
    float sensor_aspect; /* of a physical camera, whose `fov` spans the sensor; else 0 */
    sl_gate_fit gate_fit;
    vec2s lens_shift; /* in sensor widths and heights */
    vec4s background;
    bool hides_sky; /* clear to the background even if there is a skybox */
    uint32_t layers;
    sl_rendering_path rendering_path;
    sl_camera_clear clear;
    vec4s
        viewport; /* left, bottom, width and height as fractions; all zero means the entire frame */
    float order;  /* Unity's camera depth: lower values draw first */
    /* If set, the camera draws to a render texture of this image's size, which replaces the image
     * in every texture that has it. */
    const sl_image *target;
    const sl_urp_camera *urp; /* NULL means the `default_camera` of the scene's URP settings */
} sl_camera;

/* Objects whose bounds touch `box` reflect this in place of the sky. Of several, the most important
 * wins, and then the smallest. */
typedef struct sl_reflection_probe {
    sl_camera camera; /* its position, depth range, background and layers */
    sl_texture cube;  /* if it has no image, the scene is drawn from `camera` */
    sl_bounds box;
    float intensity;
    int importance;
    float blend_distance; /* how far its influence extends beyond `box` on the deferred path */
    bool uses_box_projection;
} sl_reflection_probe;

typedef enum sl_ambient_mode {
    SL_AMBIENT_FLAT,
    SL_AMBIENT_GRADIENT,
    SL_AMBIENT_SKY
} sl_ambient_mode;

typedef struct sl_ambient {
    sl_ambient_mode mode; /* flat uses `sky`, as does SL_AMBIENT_SKY with no skybox */
    vec4s sky, equator, ground;
    float intensity; /* of the skybox's light */
} sl_ambient;

typedef enum sl_fog_mode { SL_FOG_NONE, SL_FOG_LINEAR, SL_FOG_EXP, SL_FOG_EXP2 } sl_fog_mode;

typedef struct sl_fog {
    sl_fog_mode mode;
    vec4s color;
    float start, end, density;
} sl_fog;

/* Zeroes mean "fit what is in view". */
typedef struct sl_shadow_settings {
    float distance;
    int cascades;   /* 1, 2 or 4 */
    int resolution; /* of a directional light's whole map */
    vec3s splits;   /* where cascades end, as fractions of the distance */
    float quality;  /* 1/8 to 1: sizes maps from the frame as Unity does, if `resolution` is 0 */
} sl_shadow_settings;

/* How far `shadelab test` lets an image differ from its reference. Negative means the default. */
typedef struct sl_tolerance {
    float color;  /* out of 255 */
    float pixels; /* the fraction of pixels that may differ more, from 0 to 1 */
} sl_tolerance;

enum { SL_ALL_PASSES = -1 };

/* One Graphics.Blit of an image effect. */
typedef struct sl_effect {
    sl_material *material;
    int pass_index;             /* or SL_ALL_PASSES */
    float scale;                /* of the output, relative to the camera's viewport */
    const char *input, *output; /* names of global textures; NULL means the frame */
} sl_effect;

enum { SL_UNLIMITED_LIGHTS = -1 };

typedef enum sl_pipeline_kind { SL_PIPELINE_BUILTIN, SL_PIPELINE_URP } sl_pipeline_kind;

typedef struct sl_scene {
    const char *path;
    int width, height, msaa;
    float time;
    bool linear, hdr;
    bool linear_intensity; /* lights are linearized before their intensity applies, not after */
    sl_pipeline_kind pipeline;
    sl_urp_settings urp;
    sl_compile_target target; /* the graphics API and Unity version that shaders see */
    sl_camera camera;         /* the main one, to which `effects` apply */
    SL_LIST(sl_camera) other_cameras;
    sl_baked_lighting baked;
    /* The project's replacements for the shaders of the deferred paths; each may be NULL. */
    sl_material *deferred_shading, *deferred_reflections, *legacy_deferred_lighting;
    sl_ambient ambient;
    sl_material *skybox;   /* or NULL */
    sl_texture reflection; /* a cube to reflect in place of the skybox */
    float reflection_intensity;
    SL_LIST(sl_reflection_probe) probes;
    sl_fog fog;
    int pixel_lights; /* or SL_UNLIMITED_LIGHTS */
    sl_shadow_settings shadows;
    sl_values globals;
    SL_LIST(sl_light) lights;
    SL_LIST(sl_object) objects;
    SL_LIST(sl_effect) effects;
    SL_LIST(sl_material *) materials; /* each one that the scene uses, once */
    sl_tolerance tolerance;
    bool tolerates_unsupported_shaders; /* as in Unity, they are magenta; with a warning */
    sl_arena *arena;                    /* holds the scene itself */
    /* Of the cached assets that it uses; sl_scene_destroy decrements each. */
    SL_LIST(size_t *) reference_counts;
    sl_map poses; /* of its meshes with blend shapes; see sl_scene_find_pose */
} sl_scene;

/* These have the defaults of docs/scenes.md. */
sl_scene *sl_scene_create(const char *path);
sl_light sl_light_create_default(sl_light_type type);
sl_object sl_object_create_default(void);

void sl_scene_destroy(sl_scene *scene);

/* Converts a version such as "2022.3" or "6000.0.23f1" to the value of UNITY_VERSION. Returns 0 if
 * `text` is not a Unity version. */
int sl_unity_version_parse(const char *text);

/* Identical inline materials load as one, so that their objects batch. Call this before editing an
 * object's material: if it is inline, the object gets a copy of its own, whose origin lies inside
 * the object. A material file stays shared. */
sl_material *sl_scene_unshare_material(sl_scene *scene, sl_object *object, size_t slot);

/* Keeps the camera's direction, and positions it so that every object is in view at time 0, with
 * `target`, or else their center, in the middle. Moves the clip planes out if they would cut. */
void sl_scene_frame_objects(sl_scene *scene);
void sl_scene_frame_around(sl_scene *scene, vec3s target);

/* The world bounds of the visible objects at time 0; empty if there are none. */
sl_bounds sl_scene_compute_bounds(const sl_scene *scene);

/* Fills in one object-to-world matrix for each object, at the scene's time. */
void sl_scene_compute_world_matrices(const sl_scene *scene, mat4s *matrices);
