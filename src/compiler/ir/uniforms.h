/* uniforms.h: the one table of values that the engine feeds to shaders.
 *
 * A shader's global with one of these names is filled by the engine, whoever declares it and in
 * whatever shape: a smaller declaration takes the leading components, rows or elements. */
#pragma once

#include "base/str.h"

/* How often a value changes. This decides where the emitter puts it. */
typedef enum sl_update_frequency {
    SL_RATE_VIEW,     /* with the camera or the target */
    SL_RATE_LIGHT,    /* with the light: a fused program takes a list of them */
    SL_RATE_BATCH,    /* with the object, but shared by all instances of a draw */
    SL_RATE_INSTANCE, /* with the object: an instanced program takes them as vertex attributes */
} sl_update_frequency;

/* X(id, name, rate, rows, array length). Every row has four floats. */
#define SL_ENGINE_UNIFORMS(X)                                                                      \
    X(TIME, "_Time", VIEW, 1, 1)                                                                   \
    X(SIN_TIME, "_SinTime", VIEW, 1, 1)                                                            \
    X(COS_TIME, "_CosTime", VIEW, 1, 1)                                                            \
    X(DELTA_TIME, "unity_DeltaTime", VIEW, 1, 1)                                                   \
    X(TIME_PARAMETERS, "_TimeParameters", VIEW, 1, 1)                                              \
    X(CAMERA_POSITION, "_WorldSpaceCameraPos", VIEW, 1, 1)                                         \
    X(PROJECTION_PARAMS, "_ProjectionParams", VIEW, 1, 1)                                          \
    X(SCREEN_PARAMS, "_ScreenParams", VIEW, 1, 1)                                                  \
    X(Z_BUFFER_PARAMS, "_ZBufferParams", VIEW, 1, 1)                                               \
    X(ORTHO_PARAMS, "unity_OrthoParams", VIEW, 1, 1)                                               \
    X(CAMERA_CLIP_PLANES, "unity_CameraWorldClipPlanes", VIEW, 1, 6)                               \
    X(CAMERA_PROJECTION, "unity_CameraProjection", VIEW, 4, 1)                                     \
    X(CAMERA_INVERSE_PROJECTION, "unity_CameraInvProjection", VIEW, 4, 1)                          \
    X(WORLD_TO_CAMERA, "unity_WorldToCamera", VIEW, 4, 1)                                          \
    X(CAMERA_TO_WORLD, "unity_CameraToWorld", VIEW, 4, 1)                                          \
    X(PROJECTION, "glstate_matrix_projection", VIEW, 4, 1)                                         \
    X(VIEW, "unity_MatrixV", VIEW, 4, 1)                                                           \
    X(INVERSE_VIEW, "unity_MatrixInvV", VIEW, 4, 1)                                                \
    X(VIEW_PROJECTION, "unity_MatrixVP", VIEW, 4, 1)                                               \
    X(INVERSE_PROJECTION, "unity_MatrixInvP", VIEW, 4, 1)                                          \
    X(INVERSE_VIEW_PROJECTION, "unity_MatrixInvVP", VIEW, 4, 1)                                    \
    X(HALF_AMBIENT, "glstate_lightmodel_ambient", VIEW, 1, 1)                                      \
    X(AMBIENT_SKY, "unity_AmbientSky", VIEW, 1, 1)                                                 \
    X(AMBIENT_EQUATOR, "unity_AmbientEquator", VIEW, 1, 1)                                         \
    X(AMBIENT_GROUND, "unity_AmbientGround", VIEW, 1, 1)                                           \
    X(FOG_COLOR, "unity_FogColor", VIEW, 1, 1)                                                     \
    X(FOG_PARAMS, "unity_FogParams", VIEW, 1, 1)                                                   \
    X(FOG_START, "unity_FogStart", VIEW, 1, 1)                                                     \
    X(FOG_END, "unity_FogEnd", VIEW, 1, 1)                                                         \
    X(FOG_DENSITY, "unity_FogDensity", VIEW, 1, 1)                                                 \
    X(PROBE_HDR, "unity_SpecCube0_HDR", VIEW, 1, 1)                                                \
    X(SECOND_PROBE_HDR, "unity_SpecCube1_HDR", VIEW, 1, 1)                                         \
    X(LOD_FADE, "unity_LODFade", VIEW, 1, 1)                                                       \
    X(LIGHTMAP_HDR, "unity_Lightmap_HDR", VIEW, 1, 1)                                              \
    X(SHADOW_COLOR, "unity_ShadowColor", VIEW, 1, 1)                                               \
    X(SHADOW_FADE_CENTER, "unity_ShadowFadeCenterAndType", VIEW, 1, 1)                             \
    X(SHADOW_BIAS, "unity_LightShadowBias", VIEW, 1, 1)                                            \
    X(LIGHT_COLOR, "_LightColor0", LIGHT, 1, 1)                                                    \
    X(LIGHT_POSITION, "_WorldSpaceLightPos0", LIGHT, 1, 1)                                         \
    X(LIGHT_POSITION_RANGE, "_LightPositionRange", LIGHT, 1, 1)                                    \
    X(WORLD_TO_LIGHT, "unity_WorldToLight", LIGHT, 4, 1)                                           \
    X(LIGHT_PROJECTION_PARAMS, "_LightProjectionParams", LIGHT, 1, 1)                              \
    X(SHADOW_DATA, "_LightShadowData", LIGHT, 1, 1)                                                \
    X(WORLD_TO_SHADOW, "unity_WorldToShadow", LIGHT, 4, 4)                                         \
    X(SHADOW_SPLIT_SPHERES, "unity_ShadowSplitSpheres", LIGHT, 1, 4)                               \
    X(SHADOW_SPLIT_RADII, "unity_ShadowSplitSqRadii", LIGHT, 1, 1)                                 \
    X(SHADOW_OFFSETS, "_ShadowOffsets", LIGHT, 1, 4)                                               \
    X(OCCLUSION_MASK_SELECTOR, "unity_OcclusionMaskSelector", LIGHT, 1, 1)                         \
    /* The light's screen rectangle in pixels: left, bottom, right, top. Only fusion reads it. */  \
    X(LIGHT_RECTANGLE, "shadelab_LightRectangle", LIGHT, 1, 1)                                     \
    X(TRANSFORM_PARAMS, "unity_WorldTransformParams", BATCH, 1, 1)                                 \
    X(SH_A_RED, "unity_SHAr", BATCH, 1, 1)                                                         \
    X(SH_A_GREEN, "unity_SHAg", BATCH, 1, 1)                                                       \
    X(SH_A_BLUE, "unity_SHAb", BATCH, 1, 1)                                                        \
    X(SH_B_RED, "unity_SHBr", BATCH, 1, 1)                                                         \
    X(SH_B_GREEN, "unity_SHBg", BATCH, 1, 1)                                                       \
    X(SH_B_BLUE, "unity_SHBb", BATCH, 1, 1)                                                        \
    X(SH_C, "unity_SHC", BATCH, 1, 1)                                                              \
    X(PROBES_OCCLUSION, "unity_ProbesOcclusion", BATCH, 1, 1)                                      \
    X(PROBE_BOX_MIN, "unity_SpecCube0_BoxMin", BATCH, 1, 1)                                        \
    X(PROBE_BOX_MAX, "unity_SpecCube0_BoxMax", BATCH, 1, 1)                                        \
    X(PROBE_POSITION, "unity_SpecCube0_ProbePosition", BATCH, 1, 1)                                \
    X(SECOND_PROBE_BOX_MIN, "unity_SpecCube1_BoxMin", BATCH, 1, 1)                                 \
    X(SECOND_PROBE_BOX_MAX, "unity_SpecCube1_BoxMax", BATCH, 1, 1)                                 \
    X(SECOND_PROBE_POSITION, "unity_SpecCube1_ProbePosition", BATCH, 1, 1)                         \
    X(VERTEX_LIGHT_X, "unity_4LightPosX0", BATCH, 1, 1)                                            \
    X(VERTEX_LIGHT_Y, "unity_4LightPosY0", BATCH, 1, 1)                                            \
    X(VERTEX_LIGHT_Z, "unity_4LightPosZ0", BATCH, 1, 1)                                            \
    X(VERTEX_LIGHT_FALLOFF, "unity_4LightAtten0", BATCH, 1, 1)                                     \
    X(VERTEX_LIGHT_COLOR, "unity_LightColor", BATCH, 1, 8)                                         \
    X(VIEW_LIGHT_POSITION, "unity_LightPosition", BATCH, 1, 8)                                     \
    X(VIEW_LIGHT_FALLOFF, "unity_LightAtten", BATCH, 1, 8)                                         \
    X(VIEW_LIGHT_SPOT, "unity_SpotDirection", BATCH, 1, 8)                                         \
    X(VIEW_LIGHT_PARAMS, "unity_VertexLightParams", BATCH, 1, 1)                                   \
    X(LIGHTMAP_TRANSFORM, "unity_LightmapST", INSTANCE, 1, 1)                                      \
    X(OBJECT_TO_WORLD, "unity_ObjectToWorld", INSTANCE, 4, 1)                                      \
    X(WORLD_TO_OBJECT, "unity_WorldToObject", INSTANCE, 4, 1)

#define SL_ENGINE_ENUMERATOR(id, name, rate, rows, length) SL_U_##id,
typedef enum sl_engine_uniform {
    SL_U_NONE, /* a material's value, or a global */
    SL_ENGINE_UNIFORMS(SL_ENGINE_ENUMERATOR) SL_U_COUNT
} sl_engine_uniform;

typedef struct sl_engine_uniform_info {
    const char *name;
    sl_update_frequency rate;
    int rows, length;
    int first_row; /* its place when the whole table is laid out as rows of four floats */
} sl_engine_uniform_info;

sl_engine_uniform sl_engine_uniform_find(sl_str name); /* SL_U_NONE if it is not the engine's */
const sl_engine_uniform_info *sl_engine_uniform_get_info(sl_engine_uniform uniform);

/* The table as one struct, to give each uniform its `first_row`. */
#define SL_ENGINE_MEMBER(id, name, rate, rows, length) float id[(rows) * (length)][4];
typedef struct sl_engine_layout {
    SL_ENGINE_UNIFORMS(SL_ENGINE_MEMBER)
} sl_engine_layout;
