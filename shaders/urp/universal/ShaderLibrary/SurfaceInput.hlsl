// The maps that URP's own shaders share, and how each is sampled.
#ifndef UNIVERSAL_INPUT_SURFACE_INCLUDED
#define UNIVERSAL_INPUT_SURFACE_INCLUDED

#include "Core.hlsl"
#include "SurfaceData.hlsl"
#include "../../core/ShaderLibrary/CommonMaterial.hlsl"

Texture2D _BaseMap, _BumpMap, _EmissionMap;
SamplerState sampler_BaseMap, sampler_BumpMap, sampler_EmissionMap;
SHADELAB_WEAK float4 _BaseMap_TexelSize, _BaseMap_MipInfo;

// Also performs the alpha test.
half Alpha(half mapAlpha, half4 color, half cutoff) {
#if defined(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A) || defined(_GLOSSINESS_FROM_BASE_ALPHA)
    mapAlpha = 1;
#endif
    return AlphaDiscard(mapAlpha * color.a, cutoff);
}

half4 SampleAlbedoAlpha(float2 uv, TEXTURE2D_PARAM(map, state)) { return map.Sample(state, uv); }

half3 SampleNormal(float2 uv, TEXTURE2D_PARAM(map, state), half scale = 1) {
#ifdef _NORMALMAP
    return UnpackNormalScale(map.Sample(state, uv), scale);
#else
    return half3(0, 0, 1);
#endif
}

half3 SampleEmission(float2 uv, half3 color, TEXTURE2D_PARAM(map, state)) {
#ifdef _EMISSION
    return color * map.Sample(state, uv).rgb;
#else
    return 0;
#endif
}

#endif
