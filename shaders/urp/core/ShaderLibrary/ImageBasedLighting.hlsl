// Mip levels and lookup directions of prefiltered reflections.
#ifndef UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED

#include "CommonLighting.hlsl"
#include "CommonMaterial.hlsl"
#include "BSDF.hlsl"

#ifndef UNITY_SPECCUBE_LOD_STEPS
    #define UNITY_SPECCUBE_LOD_STEPS 6
#endif

real PerceptualRoughnessToMipmapLevel(real perceptual, uint maxMip) { return maxMip * perceptual * (1.7 - 0.7 * perceptual); }
real PerceptualRoughnessToMipmapLevel(real perceptual) { return PerceptualRoughnessToMipmapLevel(perceptual, UNITY_SPECCUBE_LOD_STEPS); }
real MipmapLevelToPerceptualRoughness(real mip) {
    return saturate((1.7 - sqrt(2.89 - 2.8 * saturate(mip / UNITY_SPECCUBE_LOD_STEPS))) / 1.4);
}

float3 ComputeViewFacingNormal(float3 view, float3 tangent) { return Orthonormalize(view, tangent); }
real3 GetAnisotropicModifiedNormal(real3 grain, real3 normal, real3 view, real anisotropy) {
    return NLerp(normal, ComputeViewFacingNormal(view, grain), anisotropy);
}

#endif
