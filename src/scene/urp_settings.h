/* urp_settings.h: what URP's pipeline asset, renderer data and camera data say about a frame. The
 * shadow distance, cascades and main atlas size are in the scene's sl_shadow_settings. */
#pragma once

#include "scene/material.h"

/* Unity's RenderPassEvent numbers. A feature runs before the pipeline's own step of that number. */
enum {
    SL_URP_EVENT_OPAQUES = 250,
    SL_URP_EVENT_SKYBOX = 350,
    SL_URP_EVENT_AFTER_SKYBOX = 400,
    SL_URP_EVENT_TRANSPARENTS = 450,
    SL_URP_EVENT_POST_PROCESSING = 550,
};

/* The Render Objects feature: draws selected objects again, with other passes or state. */
typedef struct sl_urp_render_objects {
    bool is_transparent; /* selects the transparent queues instead of the opaque ones */
    uint32_t layers;
    sl_string_list light_modes; /* empty means the forward ones */
    bool overrides_depth, depth_write;
    sl_compare depth_test;
    bool overrides_stencil;
    uint32_t stencil_ref;
    sl_stencil_face stencil;
    float fov; /* 0 keeps the camera's projection and position */
    vec3s camera_offset;
} sl_urp_render_objects;

typedef struct sl_urp_feature {
    enum { SL_URP_RENDER_OBJECTS, SL_URP_FULL_SCREEN_PASS } kind;
    int event;
    /* Drawn over the screen, or instead of the objects' own materials; NULL keeps those. */
    const sl_material *material;
    int pass_index; /* of `material`; -1 means every pass */
    /* Each object keeps its own property values, and only `material`'s shader is used. */
    bool overrides_shader_only;
    bool binds_depth; /* a Full Screen Pass tests against the camera's depth and stencil */
    sl_urp_render_objects objects;
} sl_urp_feature;

typedef struct sl_urp_renderer {
    bool is_2d;
    bool has_unlimited_lights; /* Forward+ and deferred */
    bool transparent_receives_shadows, allows_post_processing;
    uint32_t opaque_layers, transparent_layers;
    SL_LIST(sl_urp_feature) features; /* sorted by event */
} sl_urp_renderer;

typedef enum sl_tonemapping {
    SL_TONEMAPPING_NONE,
    SL_TONEMAPPING_NEUTRAL,
    SL_TONEMAPPING_ACES
} sl_tonemapping;

/* The Volumes' overrides, blended at the camera's position. All fields are floats, so that one
 * table can blend them. Units are those of Unity's inspector. */
typedef struct sl_volume_stack {
    float tonemapping; /* an sl_tonemapping */
    float bloom_threshold, bloom_intensity, bloom_scatter, bloom_clamp, bloom_max_iterations;
    float bloom_downscale; /* 0 for half size, 1 for a quarter */
    float bloom_is_bicubic;
    float vignette_intensity, vignette_smoothness, vignette_is_rounded;
    float post_exposure, contrast, hue_shift, saturation;
    vec4s bloom_tint, vignette_color, vignette_center, color_filter;
} sl_volume_stack;

typedef struct sl_urp_camera {
    sl_urp_renderer renderer;
    bool renders_shadows;
    bool has_post_processing;
    sl_volume_stack volumes;
} sl_urp_camera;

typedef enum sl_urp_light_mode {
    SL_URP_LIGHTS_OFF,
    SL_URP_LIGHTS_PER_PIXEL,
    SL_URP_LIGHTS_PER_VERTEX
} sl_urp_light_mode;

typedef enum sl_soft_shadow_quality {
    SL_SOFT_SHADOWS_DEFAULT, /* a light takes the pipeline's */
    SL_SOFT_SHADOWS_LOW,
    SL_SOFT_SHADOWS_MEDIUM,
    SL_SOFT_SHADOWS_HIGH
} sl_soft_shadow_quality;

typedef struct sl_urp_light {
    float inner_spot_angle; /* 0 means Unity's default for the outer angle */
    /* The light's own bias applies, in texels, instead of the pipeline's. */
    bool has_depth_bias, has_normal_bias;
    int shadow_resolution; /* of each slice of an additional light; 0 means the default */
    sl_soft_shadow_quality soft_shadow_quality;
    bool has_color_cookie;            /* the cookie is read from RGB instead of alpha */
    vec2s cookie_size, cookie_offset; /* of a directional light; a zero size means `cookie_size` */
} sl_urp_light;

typedef struct sl_urp_settings {
    bool has_main_light;
    sl_urp_light_mode additional_lights;
    int max_lights_per_object;
    bool has_main_light_shadows, has_additional_light_shadows, has_soft_shadows;
    bool has_cookies, has_box_projection, has_probe_blending;
    sl_soft_shadow_quality soft_shadow_quality;
    int additional_shadow_atlas_size;
    float shadow_depth_bias, shadow_normal_bias; /* in texels */
    float shadow_fade_fraction;                  /* of the shadow distance */
    int opaque_texture_divisor;                  /* of the view's size */
    bool grades_before_tonemapping;              /* the HDR grading mode */
    sl_urp_camera default_camera;                /* for a camera that has no `urp` data */
} sl_urp_settings;

/* For a scene without a pipeline asset: every feature is on, and lights are not limited. */
sl_urp_settings sl_urp_settings_get_default(void);
