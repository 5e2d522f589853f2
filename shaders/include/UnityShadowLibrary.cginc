// Reads the shadow maps of spot and point lights. Results run from 0 (dark) to 1 (lit).
#ifndef UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED
#define UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED

#define unityShadowCoord float
#define unityShadowCoord2 float2
#define unityShadowCoord3 float3
#define unityShadowCoord4 float4
#define unityShadowCoord4x4 float4x4

#if defined(SHADOWS_DEPTH) && defined(SPOT)
    #ifndef SHADOWMAPSAMPLER_DEFINED
        #define SHADOWMAPSAMPLER_DEFINED
        UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);
    #endif
    #ifdef SHADOWS_SOFT
        #define SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
        float4 _ShadowMapTexture_TexelSize, _ShadowOffsets[4];
    #endif
#endif

// A shader may also declare the map and its texel size itself, and say so with this macro.
#ifdef SHADOWMAPSAMPLER_AND_TEXELSIZE_DEFINED
    #include "shadelab/ShadowFilters.cginc"
#endif

#if defined(SHADOWS_DEPTH) && defined(SPOT)

fixed UnitySampleShadowmap(float4 projected) {
    float3 at = projected.xyz / projected.w;
    #ifdef SHADOWS_SOFT
        float visible = shadelab_TentShadow(at, 2);
    #else
        float visible = UNITY_SAMPLE_SHADOW(_ShadowMapTexture, at);
    #endif
    return lerp(_LightShadowData.x, 1, visible);
}

#elif defined(SHADOWS_CUBE)

UNITY_DECLARE_TEXCUBE_SHADOWMAP(_ShadowMapTexture);

float shadelab_CubeShadow(float3 direction, float depth) {
    return _ShadowMapTexture.SampleCmpLevelZero(sampler_ShadowMapTexture, direction, depth);
}

half UnitySampleShadowmap(float3 fromLight) {
    // Each face stores perspective depth along its own axis.
    float3 extent = abs(fromLight);
    float along = max(extent.x, max(extent.y, extent.z));
    float biased = max(along - _LightProjectionParams.z, 1e-5) * _LightProjectionParams.w;
    float depth = _LightProjectionParams.y / biased - _LightProjectionParams.x;
    #if UNITY_REVERSED_Z
        depth = 1 - depth;
    #endif
    #ifdef SHADOWS_SOFT
        // The corners of a small tetrahedron.
        float2 nudge = float2(1, -1) / 128;
        float visible = 0.25 * (shadelab_CubeShadow(fromLight + nudge.xxx, depth) +
                                shadelab_CubeShadow(fromLight + nudge.xyy, depth) +
                                shadelab_CubeShadow(fromLight + nudge.yxy, depth) +
                                shadelab_CubeShadow(fromLight + nudge.yyx, depth));
    #else
        float visible = shadelab_CubeShadow(fromLight, depth);
    #endif
    return lerp(_LightShadowData.x, 1, visible);
}

#endif

// Shadows fade out towards the shadow distance: 0 is no fade, 1 is gone.
float UnityComputeShadowFadeDistance(float3 world, float eyeDepth) {
    return lerp(eyeDepth, distance(world, unity_ShadowFadeCenterAndType.xyz), unity_ShadowFadeCenterAndType.w);
}

half UnityComputeShadowFade(float reach) { return saturate(_LightShadowData.z * reach + _LightShadowData.w); }

half UnityMixRealtimeAndBakedShadows(half realtime, half baked, half fade) {
#if !defined(SHADOWS_SCREEN) && !defined(SHADOWS_DEPTH) && !defined(SHADOWS_CUBE)
    return baked;
#elif SHADER_TARGET <= 20
    return min(realtime, baked);
#elif defined(LIGHTMAP_SHADOW_MIXING)
    return min(saturate(realtime + fade), baked);
#else
    return lerp(realtime, baked, fade);
#endif
}

// There are no proxy volumes.
half4 LPPV_SampleProbeOcclusion(float3 world) { return 1; }

// The baked visibility of four mixed lights.
fixed4 UnityGetRawBakedOcclusions(float2 lightmapUV, float3 world) {
#if defined(SHADOWS_SHADOWMASK) && defined(LIGHTMAP_ON)
    return UNITY_SAMPLE_TEX2D(unity_ShadowMask, lightmapUV);
#else
    return unity_ProbesOcclusion;
#endif
}

// That of the pass's light. Without a mask, the engine has already scaled the light's color.
fixed UnitySampleBakedOcclusion(float2 lightmapUV, float3 world) {
#ifdef SHADOWS_SHADOWMASK
    return saturate(dot(UNITY_SAMPLE_TEX2D(unity_ShadowMask, lightmapUV), unity_OcclusionMaskSelector));
#else
    return 1;
#endif
}

// The curve in Unity's falloff texture, at q = (distance / range) squared. It is computed, not
// looked up, so that pass fusion can prove that nothing is lit from q = 1 on.
float shadelab_Falloff(float q) { return saturate((1 - q) * (1 / 0.36)) / (1 + 25 * q); }

#endif
