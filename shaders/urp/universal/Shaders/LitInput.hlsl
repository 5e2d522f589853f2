// The properties of Lit and Complex Lit, and the surface that they describe.
#ifndef UNIVERSAL_LIT_INPUT_INCLUDED
#define UNIVERSAL_LIT_INPUT_INCLUDED

#include "../ShaderLibrary/SurfaceInput.hlsl"
#include "../ShaderLibrary/DBuffer.hlsl"
#include "../../core/ShaderLibrary/ParallaxMapping.hlsl"

#if defined(_DETAIL_MULX2) || defined(_DETAIL_SCALED)
    #define _DETAIL
#endif

float4 _BaseMap_ST, _DetailAlbedoMap_ST;
half4 _BaseColor, _SpecColor, _EmissionColor;
half _Cutoff, _Smoothness, _Metallic, _BumpScale, _Parallax, _OcclusionStrength, _Surface;
half _ClearCoatMask, _ClearCoatSmoothness, _DetailAlbedoMapScale, _DetailNormalMapScale;
Texture2D _MetallicGlossMap, _SpecGlossMap, _OcclusionMap, _ParallaxMap, _ClearCoatMap;
Texture2D _DetailMask, _DetailAlbedoMap, _DetailNormalMap;
SamplerState sampler_MetallicGlossMap, sampler_SpecGlossMap, sampler_OcclusionMap, sampler_ParallaxMap, sampler_ClearCoatMap;
SamplerState sampler_DetailMask, sampler_DetailAlbedoMap, sampler_DetailNormalMap;

#ifdef _SPECULAR_SETUP
    #define SAMPLE_METALLICSPECULAR(uv) _SpecGlossMap.Sample(sampler_SpecGlossMap, uv)
#else
    #define SAMPLE_METALLICSPECULAR(uv) _MetallicGlossMap.Sample(sampler_MetallicGlossMap, uv)
#endif

// The specular color or the metallic value, with the smoothness in alpha.
half4 SampleMetallicSpecGloss(float2 uv, half albedoAlpha) {
#if defined(_METALLICSPECGLOSSMAP)
    half4 result = SAMPLE_METALLICSPECULAR(uv);
#elif defined(_SPECULAR_SETUP)
    half4 result = half4(_SpecColor.rgb, 1);
#else
    half4 result = half4(_Metallic.xxx, 1);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    result.a = albedoAlpha;
#endif
    return half4(result.rgb, result.a * _Smoothness);
}

half SampleOcclusion(float2 uv) {
#ifdef _OCCLUSIONMAP
    return lerp(1, _OcclusionMap.Sample(sampler_OcclusionMap, uv).g, _OcclusionStrength);
#else
    return 1;
#endif
}

// The coat's mask and smoothness.
half2 SampleClearCoat(float2 uv) {
#if defined(_CLEARCOATMAP)
    return half2(_ClearCoatMask, _ClearCoatSmoothness) * _ClearCoatMap.Sample(sampler_ClearCoatMap, uv).rg;
#elif defined(_CLEARCOAT)
    return half2(_ClearCoatMask, _ClearCoatSmoothness);
#else
    return half2(0, 1);
#endif
}

void ApplyPerPixelDisplacement(half3 viewTS, inout float2 uv) {
#ifdef _PARALLAXMAP
    uv += ParallaxMapping(_ParallaxMap, sampler_ParallaxMap, viewTS, _Parallax, uv);
#endif
}

// Middle gray leaves the albedo unchanged.
half3 ScaleDetailAlbedo(half3 detail, half scale) { return lerp(1, 2 * detail, scale); }

half3 ApplyDetailAlbedo(float2 uv, half3 albedo, half mask) {
#ifdef _DETAIL_SCALED
    albedo *= ScaleDetailAlbedo(_DetailAlbedoMap.Sample(sampler_DetailAlbedoMap, uv).rgb, mask * _DetailAlbedoMapScale);
#elif defined(_DETAIL)
    albedo *= ScaleDetailAlbedo(_DetailAlbedoMap.Sample(sampler_DetailAlbedoMap, uv).rgb, mask);
#endif
    return albedo;
}

half3 ApplyDetailNormal(float2 uv, half3 normalTS, half mask) {
#ifdef _DETAIL
    half3 detail = normalize(UnpackNormalScale(_DetailNormalMap.Sample(sampler_DetailNormalMap, uv), _DetailNormalMapScale));
    normalTS = lerp(normalTS, BlendNormalRNM(normalTS, detail), mask);
#endif
    return normalTS;
}

void InitializeStandardLitSurfaceData(float2 uv, out SurfaceData surface) {
    half4 base = _BaseMap.Sample(sampler_BaseMap, uv), reflectance = SampleMetallicSpecGloss(uv, base.a);
    half2 coat = SampleClearCoat(uv);
    surface.alpha = Alpha(base.a, _BaseColor, _Cutoff);
    surface.albedo = AlphaModulate(base.rgb * _BaseColor.rgb, surface.alpha);
#ifdef _SPECULAR_SETUP
    surface.metallic = 1;
    surface.specular = reflectance.rgb;
#else
    surface.metallic = reflectance.r;
    surface.specular = 0;
#endif
    surface.smoothness = reflectance.a;
    surface.normalTS = SampleNormal(uv, _BumpMap, sampler_BumpMap, _BumpScale);
    surface.occlusion = SampleOcclusion(uv);
    surface.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
    surface.clearCoatMask = coat.x;
    surface.clearCoatSmoothness = coat.y;
#ifdef _DETAIL
    half mask = _DetailMask.Sample(sampler_DetailMask, uv).a;
    float2 detailUV = TRANSFORM_TEX(uv, _DetailAlbedoMap);
    surface.albedo = ApplyDetailAlbedo(detailUV, surface.albedo, mask);
    surface.normalTS = ApplyDetailNormal(detailUV, surface.normalTS, mask);
#endif
}

#endif
