// Helpers for the light passes of the deferred paths. The engine draws each light as a quad in world
// space, so _LightAsQuad is 0.
#ifndef UNITY_DEFERRED_LIBRARY_INCLUDED
#define UNITY_DEFERRED_LIBRARY_INCLUDED

#include "UnityShadowLibrary.cginc"

sampler2D _CameraDepthTexture, _LightTextureB0;
#ifdef POINT_COOKIE
    samplerCUBE _LightTexture0;
#else
    sampler2D _LightTexture0;
#endif
#ifdef SHADOWS_SCREEN
    sampler2D _ShadowMapTexture;
#endif
float4x4 unity_WorldToLight;
float4 _LightColor, _LightDir, unity_LightmapFade;
float4 _LightPos; // w is 1 / range squared
float _LightAsQuad;

struct unity_v2f_deferred {
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
    float3 ray : TEXCOORD1;
};

// A full-screen quad brings its corner rays in its normals.
unity_v2f_deferred vert_deferred(float4 position : POSITION, float3 cornerRay : NORMAL) {
    float4 clipPos = UnityObjectToClipPos(position);
    float3 ray = lerp(UnityObjectToViewPos(position) * float3(-1, -1, 1), cornerRay, _LightAsQuad);
    unity_v2f_deferred sent = {clipPos, ComputeScreenPos(clipPos), ray};
    return sent;
}

#ifdef SHADOWS_SHADOWMASK
    sampler2D _CameraGBufferTexture4;
    half UnityDeferredSampleShadowMask(float2 screen) {
        return saturate(dot(tex2D(_CameraGBufferTexture4, screen), unity_OcclusionMaskSelector));
    }
#else
    half UnityDeferredSampleShadowMask(float2 screen) { return 1; }
#endif

// `at` is the world position, or for a point light the offset from it.
half UnityDeferredSampleRealtimeShadow(half fade, float3 at, float2 screen) {
#if defined(SHADOWS_SCREEN)
    return tex2D(_ShadowMapTexture, screen).r;
#elif defined(SHADOWS_DEPTH) && defined(SPOT)
    return UnitySampleShadowmap(mul(unity_WorldToShadow[0], float4(at, 1)));
#elif defined(SHADOWS_CUBE)
    return UnitySampleShadowmap(at);
#else
    return 1;
#endif
}

half UnityDeferredComputeShadow(float3 at, float reach, float2 screen) {
    float fade = UnityComputeShadowFade(reach);
    return UnityMixRealtimeAndBakedShadows(UnityDeferredSampleRealtimeShadow(fade, at, screen),
                                           UnityDeferredSampleShadowMask(screen), fade);
}

// Cookies are read sharp, since depth edges would upset the choice of mip.
float shadelab_DeferredCookie(float3 world) {
    float4 at = mul(unity_WorldToLight, float4(world, 1));
#if defined(SPOT)
    return tex2Dlod(_LightTexture0, float4(at.xy / at.w, 0, 0)).a * (at.w < 0);
#elif defined(POINT_COOKIE)
    return texCUBElod(_LightTexture0, float4(at.xyz, 0)).a;
#elif defined(DIRECTIONAL_COOKIE)
    return tex2Dlod(_LightTexture0, float4(at.xy, 0, 0)).a;
#else
    return 1;
#endif
}

float3 shadelab_DeferredWorldPosition(unity_v2f_deferred pixel, out float eyeDepth) {
    eyeDepth = LinearEyeDepth(tex2D(_CameraDepthTexture, pixel.uv.xy / pixel.uv.w).r);
    return mul(unity_CameraToWorld, float4(pixel.ray * (eyeDepth / pixel.ray.z), 1)).xyz;
}

void UnityDeferredCalculateLightParams(unity_v2f_deferred pixel, out float3 world, out float2 screen,
                                       out half3 toLight, out float attenuation, out float reach) {
    screen = pixel.uv.xy / pixel.uv.w;
    float eyeDepth;
    world = shadelab_DeferredWorldPosition(pixel, eyeDepth);
    reach = UnityComputeShadowFadeDistance(world, eyeDepth);
    attenuation = shadelab_DeferredCookie(world);
#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
    toLight = -_LightDir.xyz;
#else
    float3 fromLight = world - _LightPos.xyz;
    toLight = -normalize(fromLight);
    attenuation *= shadelab_Falloff(_LightPos.w * dot(fromLight, fromLight));
#endif
#if defined(POINT) || defined(POINT_COOKIE)
    attenuation *= UnityDeferredComputeShadow(fromLight, reach, screen);
#else
    attenuation *= UnityDeferredComputeShadow(world, reach, screen);
#endif
}

#endif
