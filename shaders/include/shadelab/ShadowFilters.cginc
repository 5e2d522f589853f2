// Part of UnityShadowLibrary.cginc: soft edges from a 2D shadow map.

#include "SharedMath.cginc"

float shadelab_TentShadow(float3 coordinate, int pairCount) {
    return shadelab_FilterShadowTent(_ShadowMapTexture, sampler_ShadowMapTexture, _ShadowMapTexture_TexelSize, coordinate, pairCount);
}

// Unity leaves receiver-plane bias off, so it is always zero.
float3 UnityGetReceiverPlaneDepthBias(float3 at, float scale) { return 0; }
half UnitySampleShadowmap_PCF3x3(float4 at, float3 planeBias) { return shadelab_TentShadow(at.xyz, 2); }
half UnitySampleShadowmap_PCF5x5(float4 at, float3 planeBias) { return shadelab_TentShadow(at.xyz, 3); }
half UnitySampleShadowmap_PCF7x7(float4 at, float3 planeBias) { return shadelab_TentShadow(at.xyz, 4); }
#define UnitySampleShadowmap_PCF3x3Tent UnitySampleShadowmap_PCF3x3
#define UnitySampleShadowmap_PCF5x5Tent UnitySampleShadowmap_PCF5x5
#define UnitySampleShadowmap_PCF7x7Tent UnitySampleShadowmap_PCF7x7
