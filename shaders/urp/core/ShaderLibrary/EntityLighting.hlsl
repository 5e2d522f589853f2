// Decodes lightmaps and reflection probes. The renderer binds lightmaps at full range.
#ifndef UNITY_ENTITY_LIGHTING_INCLUDED
#define UNITY_ENTITY_LIGHTING_INCLUDED

#include "SphericalHarmonics.hlsl"

#define LIGHTMAP_RGBM_MAX_GAMMA 5.0
#define LIGHTMAP_RGBM_MAX_LINEAR 34.493242
#define LIGHTMAP_HDR_MULTIPLIER 1.0
#define LIGHTMAP_HDR_EXPONENT 1.0
#define TEXTURE2D_LIGHTMAP_PARAM TEXTURE2D_PARAM
#define TEXTURE2D_LIGHTMAP_ARGS TEXTURE2D_ARGS
#define SAMPLE_TEXTURE2D_LIGHTMAP SAMPLE_TEXTURE2D

// `format` is a texture's _HDR vector: scale, exponent, unused, and whether alpha is a multiplier.
real3 DecodeHDREnvironment(real4 texel, real4 format) {
    return format.x * PositivePow(max(lerp(1, texel.a, format.w), 0), format.y) * texel.rgb;
}
real3 UnpackLightmapRGBM(real4 texel, real4 format) { return DecodeHDREnvironment(texel, real4(format.xyz, 1)); }
real3 UnpackLightmapDoubleLDR(real4 texel, real4 format) { return format.x * texel.rgb; }
real3 DecodeLightmap(real4 texel, real4 format) { return texel.rgb; }

real3 SampleSingleLightmap(TEXTURE2D_PARAM(map, state), float2 uv, float4 transform, bool isEncoded, real4 format = 0) {
    return map.Sample(state, uv * transform.xy + transform.zw).rgb;
}

real3 SampleDirectionalLightmap(TEXTURE2D_PARAM(map, state), TEXTURE2D_PARAM(directionMap, directionState), float2 uv,
                                float4 transform, float3 normal, bool isEncoded, real4 format = 0) {
    float2 atlasUV = uv * transform.xy + transform.zw;
    return shadelab_ApplyLightmapDirection(map.Sample(state, atlasUV).rgb, directionMap.Sample(directionState, atlasUV), normal);
}

#endif
