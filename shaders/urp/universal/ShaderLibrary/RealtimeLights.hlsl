// The main light and the additional lights, as they arrive at a position.
#ifndef UNIVERSAL_REALTIME_LIGHTS_INCLUDED
#define UNIVERSAL_REALTIME_LIGHTS_INCLUDED

#include "AmbientOcclusion.hlsl"
#include "Shadows.hlsl"
#include "LightCookie/LightCookie.hlsl"

struct Light {
    half3 direction;
    half3 color;
    float distanceAttenuation;
    half shadowAttenuation;
    uint layerMask;
};

// Every renderer gives each draw one list of lights, the directional ones included.
#define URP_FP_DIRECTIONAL_LIGHTS_COUNT 0u
#define FORWARD_PLUS_SUBTRACTIVE_LIGHT_CHECK
#define CLUSTER_LIGHT_LOOP_SUBTRACTIVE_LIGHT_CHECK
#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0u; lightIndex < uint(count); lightIndex++) {
#define LIGHT_LOOP_END }

int GetAdditionalLightsCount() { return shadelab_LightCount; }
uint GetPerObjectLightIndexOffset() { return 0; }
int GetPerObjectLightIndex(uint listIndex) {
    float4 indices = shadelab_LightIndices[listIndex % SHADELAB_MAX_LISTED_LIGHTS / 4];
    float listed = dot(indices, listIndex % 4 == uint4(0, 1, 2, 3));
    return shadelab_LightCount > SHADELAB_MAX_LISTED_LIGHTS ? listIndex : uint(listed);
}

// Inverse-square falloff, windowed to reach zero at the range. falloff.x is 1 / range^2.
float DistanceAttenuation(float distanceSquared, half2 falloff) {
    return Sq(saturate(1 - Sq(distanceSquared * falloff.x))) / distanceSquared;
}

half AngleAttenuation(half3 axis, half3 lightDirection, half2 ramp) { return Sq(saturate(dot(axis, lightDirection) * ramp.x + ramp.y)); }

Light GetMainLight() {
    Light light = {_MainLightPosition.xyz, _MainLightColor.rgb, unity_LightData.z, 1, _MainLightLayerMask};
    return light;
}

Light GetMainLight(float4 shadowCoord) {
    Light light = GetMainLight();
    light.shadowAttenuation = MainLightRealtimeShadow(shadowCoord);
    return light;
}

Light GetMainLight(float4 shadowCoord, float3 positionWS, half4 shadowMask) {
    Light light = GetMainLight();
    light.shadowAttenuation = MainLightShadow(shadowCoord, positionWS, shadowMask, _MainLightOcclusionProbes);
#ifdef _LIGHT_COOKIES
    light.color *= SampleMainLightCookie(positionWS);
#endif
    return light;
}

Light GetMainLight(InputData input, half4 shadowMask, AmbientOcclusionFactor occlusion) {
    Light light = GetMainLight(input.shadowCoord, input.positionWS, shadowMask);
    light.color *= occlusion.directAmbientOcclusion;
    return light;
}

// `lightIndex` counts the visible lights, and `listIndex` those of the draw.
Light GetAdditionalPerObjectLight(int lightIndex, float3 positionWS) {
    float4 source = _AdditionalLightsPosition[lightIndex];
    half4 falloff = _AdditionalLightsAttenuation[lightIndex];
    float3 offset = source.xyz - positionWS * source.w;
    float distanceSquared = max(dot(offset, offset), HALF_MIN);
    Light light;
    light.direction = offset * rsqrt(distanceSquared);
    light.color = _AdditionalLightsColor[lightIndex].rgb;
    light.distanceAttenuation = DistanceAttenuation(distanceSquared, falloff.xy);
#ifndef SHADELAB_NO_SPOT_LIGHTS
    light.distanceAttenuation *= AngleAttenuation(_AdditionalLightsSpotDir[lightIndex].xyz, light.direction, falloff.zw);
#endif
    light.shadowAttenuation = 1;
#ifdef _LIGHT_LAYERS
    light.layerMask = asuint(_AdditionalLightsLayerMasks[lightIndex]);
#else
    light.layerMask = DEFAULT_LIGHT_LAYERS;
#endif
    return light;
}

Light GetAdditionalLight(uint listIndex, float3 positionWS) {
    return GetAdditionalPerObjectLight(GetPerObjectLightIndex(listIndex), positionWS);
}

Light GetAdditionalLight(uint listIndex, float3 positionWS, half4 shadowMask) {
    int lightIndex = GetPerObjectLightIndex(listIndex);
    Light light = GetAdditionalPerObjectLight(lightIndex, positionWS);
#ifdef CALCULATE_BAKED_SHADOWS
    half4 channels = _AdditionalLightsOcclusionProbes[lightIndex];
#else
    half4 channels = 0;
#endif
    light.shadowAttenuation = AdditionalLightShadow(lightIndex, positionWS, light.direction, shadowMask, channels);
#ifdef _LIGHT_COOKIES
    light.color *= SampleAdditionalLightCookie(lightIndex, positionWS);
#endif
    return light;
}

Light GetAdditionalLight(uint listIndex, InputData input, half4 shadowMask, AmbientOcclusionFactor occlusion) {
    Light light = GetAdditionalLight(listIndex, input.positionWS, shadowMask);
    light.color *= occlusion.directAmbientOcclusion;
    return light;
}

half4 CalculateShadowMask(InputData input) {
#ifndef LIGHTMAP_ON
    return unity_ProbesOcclusion;
#elif defined(SHADOWS_SHADOWMASK)
    return input.shadowMask;
#else
    return 1;
#endif
}

#endif
