// Reads the main light's cascades and the additional lights' atlas. Results run from 0 (dark) to 1 (lit).
#ifndef UNIVERSAL_SHADOWS_INCLUDED
#define UNIVERSAL_SHADOWS_INCLUDED

#include "Core.hlsl"
#include "../../core/ShaderLibrary/Shadow/ShadowSamplingTent.hlsl"

#define MAX_SHADOW_CASCADES 4
#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR
#define BEYOND_SHADOW_FAR(coordinate) coordinate.z <= 0.0 || coordinate.z >= 1.0
#define SOFT_SHADOW_QUALITY_OFF 0.0
#define SOFT_SHADOW_QUALITY_LOW 1.0
#define SOFT_SHADOW_QUALITY_MEDIUM 2.0
#define SOFT_SHADOW_QUALITY_HIGH 3.0

#ifndef _RECEIVE_SHADOWS_OFF
    #if defined(_MAIN_LIGHT_SHADOWS) || defined(_MAIN_LIGHT_SHADOWS_CASCADE) || defined(_MAIN_LIGHT_SHADOWS_SCREEN)
        #define MAIN_LIGHT_CALCULATE_SHADOWS
        #ifndef _MAIN_LIGHT_SHADOWS_CASCADE
            #define REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
        #endif
    #endif
    #ifdef _ADDITIONAL_LIGHT_SHADOWS
        #define ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    #endif
#endif

#if defined(LIGHTMAP_ON) || defined(LIGHTMAP_SHADOW_MIXING) || defined(SHADOWS_SHADOWMASK)
    #define CALCULATE_BAKED_SHADOWS
#endif
#ifndef LIGHTMAP_ON
    #define SAMPLE_SHADOWMASK(uv) unity_ProbesOcclusion;
#elif defined(SHADOWS_SHADOWMASK)
    #define SAMPLE_SHADOWMASK(uv) unity_ShadowMask.Sample(samplerunity_ShadowMask, uv);
#else
    #define SAMPLE_SHADOWMASK(uv) half4(1, 1, 1, 1);
#endif

Texture2D _MainLightShadowmapTexture, _AdditionalLightsShadowmapTexture, _ScreenSpaceShadowmapTexture;
SHADELAB_WEAK SamplerComparisonState sampler_LinearClampCompare, sampler_MainLightShadowmapTexture, sampler_AdditionalLightsShadowmapTexture;
SHADELAB_WEAK SamplerState sampler_ScreenSpaceShadowmapTexture;

float4x4 _MainLightWorldToShadow[MAX_SHADOW_CASCADES + 1];
float4 _CascadeShadowSplitSpheres0, _CascadeShadowSplitSpheres1, _CascadeShadowSplitSpheres2, _CascadeShadowSplitSpheres3;
float4 _CascadeShadowSplitSphereRadii;
float4 _MainLightShadowParams, _MainLightShadowmapSize, _MainLightShadowOffset0, _MainLightShadowOffset1;
#define _MainLightShadowData _MainLightShadowParams

float4x4 _AdditionalLightsWorldToShadow[MAX_VISIBLE_LIGHTS];
float4 _AdditionalShadowParams[MAX_VISIBLE_LIGHTS];
float4 _AdditionalShadowFadeParams, _AdditionalShadowmapSize, _AdditionalShadowOffset0, _AdditionalShadowOffset1;

// Depth bias, normal bias, and the light's type: 0 spot, 1 directional, 2 point.
float4 _ShadowBias;

struct ShadowSamplingData {
    half4 shadowOffset0;
    half4 shadowOffset1;
    float4 shadowmapSize;
    half softShadowQuality;
};

// Strength, and the quality of the soft filter or 0.
half4 GetMainLightShadowParams() { return _MainLightShadowParams; }
half GetMainLightShadowStrength() { return _MainLightShadowParams.x; }

// The same, then 1 for a point light, and the first atlas slice or -1.
half4 GetAdditionalLightShadowParams(int lightIndex) {
#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    return _AdditionalShadowParams[lightIndex];
#else
    return half4(0, 0, 0, -1);
#endif
}
half GetAdditionalLightShadowStrenth(int lightIndex) { return GetAdditionalLightShadowParams(lightIndex).x; }

ShadowSamplingData GetMainLightShadowSamplingData() {
    ShadowSamplingData result = {_MainLightShadowOffset0, _MainLightShadowOffset1, _MainLightShadowmapSize, _MainLightShadowParams.y};
    return result;
}

ShadowSamplingData shadelab_GetAtlasSamplingData(half quality) {
    ShadowSamplingData result = {_AdditionalShadowOffset0, _AdditionalShadowOffset1, _AdditionalShadowmapSize, quality};
    return result;
}
ShadowSamplingData GetAdditionalLightShadowSamplingData() { return shadelab_GetAtlasSamplingData(SOFT_SHADOW_QUALITY_MEDIUM); }
ShadowSamplingData GetAdditionalLightShadowSamplingData(int lightIndex) {
    return shadelab_GetAtlasSamplingData(GetAdditionalLightShadowParams(lightIndex).y);
}

half SampleScreenSpaceShadowmap(float4 coordinate) {
    return _ScreenSpaceShadowmapTexture.Sample(sampler_PointClamp, coordinate.xy / coordinate.w).r;
}

real SampleShadowmapFilteredLowQuality(TEXTURE2D_SHADOW_PARAM(map, state), float4 coordinate, ShadowSamplingData data) {
    return 0.25 * (map.SampleCmpLevelZero(state, coordinate.xy + data.shadowOffset0.xy, coordinate.z) +
                   map.SampleCmpLevelZero(state, coordinate.xy + data.shadowOffset0.zw, coordinate.z) +
                   map.SampleCmpLevelZero(state, coordinate.xy + data.shadowOffset1.xy, coordinate.z) +
                   map.SampleCmpLevelZero(state, coordinate.xy + data.shadowOffset1.zw, coordinate.z));
}
real SampleShadowmapFilteredMediumQuality(TEXTURE2D_SHADOW_PARAM(map, state), float4 coordinate, ShadowSamplingData data) {
    return shadelab_FilterShadowTent(map, state, data.shadowmapSize, coordinate.xyz, 3);
}
real SampleShadowmapFilteredHighQuality(TEXTURE2D_SHADOW_PARAM(map, state), float4 coordinate, ShadowSamplingData data) {
    return shadelab_FilterShadowTent(map, state, data.shadowmapSize, coordinate.xyz, 4);
}

real SampleShadowmapFiltered(TEXTURE2D_SHADOW_PARAM(map, state), float4 coordinate, ShadowSamplingData data) {
#if defined(_SHADOWS_SOFT_LOW)
    return SampleShadowmapFilteredLowQuality(map, state, coordinate, data);
#elif defined(_SHADOWS_SOFT_MEDIUM)
    return SampleShadowmapFilteredMediumQuality(map, state, coordinate, data);
#elif defined(_SHADOWS_SOFT_HIGH)
    return SampleShadowmapFilteredHighQuality(map, state, coordinate, data);
#else
    if (data.softShadowQuality == SOFT_SHADOW_QUALITY_LOW) return SampleShadowmapFilteredLowQuality(map, state, coordinate, data);
    return shadelab_FilterShadowTent(map, state, data.shadowmapSize, coordinate.xyz, data.softShadowQuality == SOFT_SHADOW_QUALITY_HIGH ? 4 : 3);
#endif
}

real SampleShadowmap(TEXTURE2D_SHADOW_PARAM(map, state), float4 coordinate, ShadowSamplingData data, half4 parameters,
                     bool isPerspective = true) {
    if (isPerspective) coordinate.xyz /= coordinate.w;
    real visibility;
#if defined(_SHADOWS_SOFT) || defined(_SHADOWS_SOFT_LOW) || defined(_SHADOWS_SOFT_MEDIUM) || defined(_SHADOWS_SOFT_HIGH)
    if (parameters.y > SOFT_SHADOW_QUALITY_OFF) visibility = SampleShadowmapFiltered(map, state, coordinate, data);
    else
#endif
    visibility = map.SampleCmpLevelZero(state, coordinate.xy, coordinate.z);
    return BEYOND_SHADOW_FAR(coordinate) ? 1 : lerp(1, visibility, parameters.x);
}

real SampleShadowmap(float4 coordinate, TEXTURE2D_SHADOW_PARAM(map, state), ShadowSamplingData data, half strength,
                     bool isPerspective = true) {
    return SampleShadowmap(map, state, coordinate, data, half4(strength, SOFT_SHADOW_QUALITY_MEDIUM, 0, 0), isPerspective);
}

// The first cascade whose sphere contains the position; 4 if none does.
half ComputeCascadeIndex(float3 positionWS) {
    bool4 inside = float4(Length2(positionWS - _CascadeShadowSplitSpheres0.xyz), Length2(positionWS - _CascadeShadowSplitSpheres1.xyz),
                          Length2(positionWS - _CascadeShadowSplitSpheres2.xyz), Length2(positionWS - _CascadeShadowSplitSpheres3.xyz))
                   < _CascadeShadowSplitSphereRadii;
    return inside.x ? 0 : inside.y ? 1 : inside.z ? 2 : inside.w ? 3 : 4;
}

float4 TransformWorldToShadowCoord(float3 positionWS) {
#ifdef _MAIN_LIGHT_SHADOWS_CASCADE
    int cascadeIndex = ComputeCascadeIndex(positionWS);
#else
    const int cascadeIndex = 0;
#endif
    return float4(mul(_MainLightWorldToShadow[cascadeIndex], float4(positionWS, 1)).xyz, 0);
}

float4 GetShadowCoord(VertexPositionInputs vertex) {
#if defined(_MAIN_LIGHT_SHADOWS_SCREEN) && !defined(_SURFACE_TYPE_TRANSPARENT)
    return vertex.positionNDC;
#else
    return TransformWorldToShadowCoord(vertex.positionWS);
#endif
}

half MainLightRealtimeShadow(float4 coordinate) {
#if !defined(MAIN_LIGHT_CALCULATE_SHADOWS)
    return 1;
#elif defined(_MAIN_LIGHT_SHADOWS_SCREEN) && !defined(_SURFACE_TYPE_TRANSPARENT)
    return SampleScreenSpaceShadowmap(coordinate);
#else
    return SampleShadowmap(_MainLightShadowmapTexture, sampler_LinearClampCompare, coordinate, GetMainLightShadowSamplingData(),
                           _MainLightShadowParams, false);
#endif
}

half AdditionalLightRealtimeShadow(int lightIndex, float3 positionWS, half3 lightDirection = half3(1, 0, 0)) {
#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    half4 parameters = _AdditionalShadowParams[lightIndex];
    if (parameters.w < 0) return 1;
    int sliceIndex = parameters.w + parameters.z * CubeMapFaceID(-lightDirection);
    return SampleShadowmap(_AdditionalLightsShadowmapTexture, sampler_LinearClampCompare,
                           mul(_AdditionalLightsWorldToShadow[sliceIndex], float4(positionWS, 1)),
                           shadelab_GetAtlasSamplingData(parameters.y), parameters);
#else
    return 1;
#endif
}

// Shadows fade out toward the shadow distance: 0 is no fade, 1 is gone.
half shadelab_ComputeShadowFade(float3 positionWS, float2 ramp) {
    return saturate(ramp.x * Length2(positionWS - _WorldSpaceCameraPos) + ramp.y);
}
half GetMainLightShadowFade(float3 positionWS) { return shadelab_ComputeShadowFade(positionWS, _MainLightShadowParams.zw); }
half GetAdditionalLightShadowFade(float3 positionWS) {
#ifdef ADDITIONAL_LIGHT_CALCULATE_SHADOWS
    return shadelab_ComputeShadowFade(positionWS, _AdditionalShadowFadeParams.xy);
#else
    return 1;
#endif
}
float GetShadowFade(float3 positionWS) { return Sq(GetMainLightShadowFade(positionWS)); }
float ApplyShadowFade(float visibility, float3 positionWS) { return lerp(visibility, 1, Sq(GetShadowFade(positionWS))); }

half MixRealtimeAndBakedShadows(half realtime, half baked, half fade) {
#ifdef LIGHTMAP_SHADOW_MIXING
    return min(lerp(realtime, 1, fade), baked);
#else
    return lerp(realtime, baked, fade);
#endif
}

// `channels` selects the light's channel of the mask, and is zero for a light that has none.
half BakedShadow(half4 mask, half4 channels) { return 1 - dot(1 - mask, channels); }

half shadelab_MixShadows(half realtime, half fade, half4 mask, half4 channels) {
#ifdef CALCULATE_BAKED_SHADOWS
    return MixRealtimeAndBakedShadows(realtime, BakedShadow(mask, channels), fade);
#else
    return lerp(realtime, 1, fade);
#endif
}

half MainLightShadow(float4 coordinate, float3 positionWS, half4 mask, half4 channels) {
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    return shadelab_MixShadows(MainLightRealtimeShadow(coordinate), GetMainLightShadowFade(positionWS), mask, channels);
#else
    return shadelab_MixShadows(1, 1, mask, channels);
#endif
}

half AdditionalLightShadow(int lightIndex, float3 positionWS, half3 lightDirection, half4 mask, half4 channels) {
    return shadelab_MixShadows(AdditionalLightRealtimeShadow(lightIndex, positionWS, lightDirection),
                               GetAdditionalLightShadowFade(positionWS), mask, channels);
}

// For caster passes.
SHADELAB_WEAK half IsSpotLight() { return _ShadowBias.z == 0; }
SHADELAB_WEAK half IsDirectionalLight() { return _ShadowBias.z == 1; }
SHADELAB_WEAK half IsPointLight() { return _ShadowBias.z == 2; }

float3 ApplyShadowBias(float3 positionWS, float3 normalWS, float3 lightDirection) {
    return positionWS + _ShadowBias.x * lightDirection + _ShadowBias.y * (1 - saturate(dot(normalWS, lightDirection))) * normalWS;
}

float4 shadelab_ClampToNearPlane(float4 positionCS) {
#if UNITY_REVERSED_Z
    return float4(positionCS.xy, min(positionCS.z, positionCS.w), positionCS.w);
#else
    return float4(positionCS.xy, max(positionCS.z, -positionCS.w), positionCS.w);
#endif
}
SHADELAB_WEAK float4 ApplyShadowClamping(float4 positionCS) {
    return _ShadowBias.z == 1 ? shadelab_ClampToNearPlane(positionCS) : positionCS;
}

#endif
