/* urp_desc.h: the LightMode tags, keywords and uniforms of the Universal Render Pipeline. */
#pragma once

#include "compiler/shader/pipeline_desc.h"

extern const sl_pipeline_desc sl_urp_pipeline_desc;

/* These limits are those of shaders/urp/universal/ShaderLibrary. */
enum {
    SL_URP_MAX_VISIBLE_LIGHTS = 256,
    SL_URP_MAX_LISTED_LIGHTS = 64,
    SL_URP_MAX_UNITY_LISTED_LIGHTS = 8, /* in unity_LightIndices */
    SL_URP_MAX_COOKIES = 32,
};

/* X(id, name) */
#define SL_URP_KEYWORDS(X)                                                                         \
    X(MAIN_SHADOWS, "_MAIN_LIGHT_SHADOWS")                                                         \
    X(CASCADES, "_MAIN_LIGHT_SHADOWS_CASCADE")                                                     \
    X(SOFT, "_SHADOWS_SOFT")                                                                       \
    X(SOFT_LOW, "_SHADOWS_SOFT_LOW")                                                               \
    X(SOFT_MEDIUM, "_SHADOWS_SOFT_MEDIUM")                                                         \
    X(SOFT_HIGH, "_SHADOWS_SOFT_HIGH")                                                             \
    X(PIXEL_LIGHTS, "_ADDITIONAL_LIGHTS")                                                          \
    X(VERTEX_LIGHTS, "_ADDITIONAL_LIGHTS_VERTEX")                                                  \
    X(ADDITIONAL_SHADOWS, "_ADDITIONAL_LIGHT_SHADOWS")                                             \
    X(PUNCTUAL_CASTER, "_CASTING_PUNCTUAL_LIGHT_SHADOW")                                           \
    X(COOKIES, "_LIGHT_COOKIES")                                                                   \
    X(BOX_PROJECTION, "_REFLECTION_PROBE_BOX_PROJECTION")                                          \
    X(PROBE_BLENDING, "_REFLECTION_PROBE_BLENDING")                                                \
    X(SUBTRACTIVE, "_MIXED_LIGHTING_SUBTRACTIVE")                                                  \
    X(NO_SPOT_LIGHTS, "SHADELAB_NO_SPOT_LIGHTS")

#define SL_URP_KEYWORD_INDEX(id, name) SL_URP_KEYWORD_INDEX_##id,
enum { SL_URP_KEYWORDS(SL_URP_KEYWORD_INDEX) };
#define SL_URP_KEYWORD(id) SL_PIPELINE_KEYWORD(SL_URP_KEYWORD_INDEX_##id)

/* X(id, name, frequency, rows, array length). All lights of a view share one SL_RATE_LIGHT block,
 * so that the large arrays are not copied with each render pass's view uniforms. */
#define SL_URP_UNIFORMS(X)                                                                         \
    X(SCALED_SCREEN_PARAMS, "_ScaledScreenParams", VIEW, 1, 1)                                     \
    X(SCREEN_SIZE, "_ScreenSize", VIEW, 1, 1)                                                      \
    X(MIP_BIAS, "_GlobalMipBias", VIEW, 1, 1)                                                      \
    X(SCALE_BIAS_RT, "_ScaleBiasRt", VIEW, 1, 1)                                                   \
    X(BLIT_SCALE_BIAS, "_BlitScaleBias", VIEW, 1, 1)                                               \
    X(BLIT_TEXTURE_SIZE, "_BlitTextureSize", VIEW, 1, 1)                                           \
    X(RT_HANDLE_SCALE, "_RTHandleScale", VIEW, 1, 1)                                               \
    X(ALPHA_TO_MASK, "_AlphaToMaskAvailable", VIEW, 1, 1)                                          \
    X(GLOSSY_HDR, "_GlossyEnvironmentCubeMap_HDR", VIEW, 1, 1)                                     \
    X(SUBTRACTIVE_COLOR, "_SubtractiveShadowColor", VIEW, 1, 1)                                    \
    X(RENDERING_LAYER, "unity_RenderingLayer", VIEW, 1, 1)                                         \
    X(SPRITE_COLOR, "unity_SpriteColor", VIEW, 1, 1)                                               \
    X(SPRITE_PROPS, "unity_SpriteProps", VIEW, 1, 1)                                               \
    X(LWRP_INVERSE_VIEW_PROJECTION, "_InvCameraViewProj", VIEW, 4, 1)                              \
    X(SHADOW_BIAS, "_ShadowBias", VIEW, 1, 1)                                                      \
    X(CASTER_LIGHT_DIRECTION, "_LightDirection", VIEW, 1, 1)                                       \
    X(CASTER_LIGHT_POSITION, "_LightPosition", VIEW, 1, 1)                                         \
    X(GLOSSY_COLOR, "_GlossyEnvironmentColor", LIGHT, 1, 1)                                        \
    X(MAIN_POSITION, "_MainLightPosition", LIGHT, 1, 1)                                            \
    X(MAIN_COLOR, "_MainLightColor", LIGHT, 1, 1)                                                  \
    X(MAIN_OCCLUSION, "_MainLightOcclusionProbes", LIGHT, 1, 1)                                    \
    X(MAIN_LAYERS, "_MainLightLayerMask", LIGHT, 1, 1)                                             \
    X(LIGHT_LIMIT, "_AdditionalLightsCount", LIGHT, 1, 1)                                          \
    X(POSITIONS, "_AdditionalLightsPosition", LIGHT, 1, SL_URP_MAX_VISIBLE_LIGHTS)                 \
    X(COLORS, "_AdditionalLightsColor", LIGHT, 1, SL_URP_MAX_VISIBLE_LIGHTS)                       \
    X(ATTENUATIONS, "_AdditionalLightsAttenuation", LIGHT, 1, SL_URP_MAX_VISIBLE_LIGHTS)           \
    X(SPOT_DIRECTIONS, "_AdditionalLightsSpotDir", LIGHT, 1, SL_URP_MAX_VISIBLE_LIGHTS)            \
    X(OCCLUSIONS, "_AdditionalLightsOcclusionProbes", LIGHT, 1, SL_URP_MAX_VISIBLE_LIGHTS)         \
    X(LAYERS, "_AdditionalLightsLayerMasks", LIGHT, 1, SL_URP_MAX_VISIBLE_LIGHTS)                  \
    X(MAIN_TO_SHADOW, "_MainLightWorldToShadow", LIGHT, 4, 5)                                      \
    X(SPLIT_SPHERE_0, "_CascadeShadowSplitSpheres0", LIGHT, 1, 1)                                  \
    X(SPLIT_SPHERE_1, "_CascadeShadowSplitSpheres1", LIGHT, 1, 1)                                  \
    X(SPLIT_SPHERE_2, "_CascadeShadowSplitSpheres2", LIGHT, 1, 1)                                  \
    X(SPLIT_SPHERE_3, "_CascadeShadowSplitSpheres3", LIGHT, 1, 1)                                  \
    X(SPLIT_RADII, "_CascadeShadowSplitSphereRadii", LIGHT, 1, 1)                                  \
    X(MAIN_SHADOW_PARAMS, "_MainLightShadowParams", LIGHT, 1, 1)                                   \
    X(MAIN_SHADOW_SIZE, "_MainLightShadowmapSize", LIGHT, 1, 1)                                    \
    X(MAIN_SHADOW_OFFSET_0, "_MainLightShadowOffset0", LIGHT, 1, 1)                                \
    X(MAIN_SHADOW_OFFSET_1, "_MainLightShadowOffset1", LIGHT, 1, 1)                                \
    X(TO_SHADOW, "_AdditionalLightsWorldToShadow", LIGHT, 4, SL_URP_MAX_VISIBLE_LIGHTS)            \
    X(SHADOW_PARAMS, "_AdditionalShadowParams", LIGHT, 1, SL_URP_MAX_VISIBLE_LIGHTS)               \
    X(SHADOW_FADE, "_AdditionalShadowFadeParams", LIGHT, 1, 1)                                     \
    X(SHADOW_SIZE, "_AdditionalShadowmapSize", LIGHT, 1, 1)                                        \
    X(SHADOW_OFFSET_0, "_AdditionalShadowOffset0", LIGHT, 1, 1)                                    \
    X(SHADOW_OFFSET_1, "_AdditionalShadowOffset1", LIGHT, 1, 1)                                    \
    X(LWRP_MAIN_SHADOW_DATA, "_MainLightShadowData", LIGHT, 1, 1)                                  \
    X(LWRP_SHADOW_STRENGTHS, "_AdditionalShadowStrength", LIGHT, 1, SL_URP_MAX_VISIBLE_LIGHTS)     \
    X(MAIN_TO_COOKIE, "_MainLightWorldToLight", LIGHT, 4, 1)                                       \
    X(MAIN_COOKIE_FORMAT, "_MainLightCookieTextureFormat", LIGHT, 1, 1)                            \
    X(TO_COOKIE, "_AdditionalLightsWorldToLights", LIGHT, 4, SL_URP_MAX_COOKIES)                   \
    X(COOKIE_RECTANGLES, "_AdditionalLightsCookieAtlasUVRects", LIGHT, 1, SL_URP_MAX_COOKIES)      \
    X(COOKIE_TYPES, "_AdditionalLightsLightTypes", LIGHT, 1, SL_URP_MAX_COOKIES)                   \
    X(COOKIE_BITS, "_AdditionalLightsCookieEnableBits", LIGHT, 1, 1)                               \
    X(LIGHT_DATA, "unity_LightData", BATCH, 1, 1)                                                  \
    X(UNITY_LIGHT_INDICES, "unity_LightIndices", BATCH, 1, SL_URP_MAX_UNITY_LISTED_LIGHTS / 4)     \
    X(LIGHT_COUNT, "shadelab_LightCount", BATCH, 1, 1)                                             \
    X(LIGHT_INDICES, "shadelab_LightIndices", BATCH, 1, SL_URP_MAX_LISTED_LIGHTS / 4)              \
    X(BOUNDS_MIN, "unity_RendererBounds_Min", BATCH, 1, 1)                                         \
    X(BOUNDS_MAX, "unity_RendererBounds_Max", BATCH, 1, 1)

#define SL_URP_UNIFORM_ID(id, name, frequency, rows, length) SL_URP_U_##id,
enum { SL_URP_U_BEFORE_FIRST = SL_PIPELINE_UNIFORM(0) - 1, SL_URP_UNIFORMS(SL_URP_UNIFORM_ID) };
