/* target.h: what a program is compiled for, and the stages that it may have. */
#pragma once

#include <stdbool.h>

/* The conventions that shaders see. The generated code is GLSL in both cases. */
typedef enum sl_graphics_api { SL_API_OPENGL, SL_API_DIRECT3D } sl_graphics_api;

enum {
    SL_GLSL_BASE_VERSION = 330,
    SL_GLSL_TESSELLATION_VERSION = 400,
    SL_GLSL_BUFFER_VERSION = 430,
    SL_MAX_VARYINGS = 15, /* vec4 varyings that OpenGL 3.3 guarantees */
    SL_MAX_SAMPLERS = 16, /* per stage, likewise; Direct3D allows 128 textures */
};

/* Its bytes are part of every variant's cache key, so it has no padding and no pointers. */
typedef struct sl_compile_target {
    int glsl_version; /* the highest allowed; a program declares the lowest that it needs */
    sl_graphics_api graphics_api;
    int unity_version;     /* the value of UNITY_VERSION */
    int max_varying_count; /* for instancing and fusion; at most SL_MAX_VARYINGS */
    int max_sampler_count; /* above it, unassigned textures share samplers */
} sl_compile_target;

const sl_compile_target *sl_compile_target_get_default(void);

/* In pipeline order. */
typedef enum sl_stage {
    SL_STAGE_VERTEX,
    SL_STAGE_HULL,
    SL_STAGE_DOMAIN,
    SL_STAGE_GEOMETRY,
    SL_STAGE_FRAGMENT,
    SL_STAGE_COUNT
} sl_stage;

typedef struct sl_stage_info {
    const char *name;          /* as in `#pragma vertex` */
    const char *define;        /* defined while the stage is preprocessed */
    const char *glsl_define;   /* the same in a GLSLPROGRAM; NULL if that has no such stage */
    const char *output_prefix; /* of the GLSL names of the varyings that it writes */
    int glsl_version;          /* the lowest that has the stage */
    int shader_model;          /* the SHADER_TARGET that its pragma implies */
} sl_stage_info;

const sl_stage_info *sl_stage_get_info(sl_stage stage);
