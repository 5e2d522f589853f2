// Roughness conversions, and blending of normals.
#ifndef UNITY_COMMON_MATERIAL_INCLUDED
#define UNITY_COMMON_MATERIAL_INCLUDED

#include "Common.hlsl"

#define DEFAULT_SPECULAR_VALUE 0.04
#define CLEAR_COAT_IOR 1.5
#define CLEAR_COAT_IETA (1.0 / CLEAR_COAT_IOR)
#define CLEAR_COAT_F0 0.04
#define CLEAR_COAT_ROUGHNESS 0.01
#define CLEAR_COAT_PERCEPTUAL_SMOOTHNESS 0.9
#define CLEAR_COAT_PERCEPTUAL_ROUGHNESS 0.1

real PerceptualRoughnessToRoughness(real perceptual) { return perceptual * perceptual; }
real RoughnessToPerceptualRoughness(real roughness) { return sqrt(roughness); }
real RoughnessToPerceptualSmoothness(real roughness) { return 1 - sqrt(roughness); }
real PerceptualSmoothnessToPerceptualRoughness(real smoothness) { return 1 - smoothness; }
real PerceptualRoughnessToPerceptualSmoothness(real perceptual) { return 1 - perceptual; }
real PerceptualSmoothnessToRoughness(real smoothness) { return PerceptualRoughnessToRoughness(1 - smoothness); }
real ClampRoughnessForAnalyticalLights(real roughness) { return max(roughness, 1.0 / 1024); }
real RoughnessToVariance(real roughness) { return 2 / (roughness * roughness) - 2; }
real VarianceToRoughness(real variance) { return sqrt(2 / (variance + 2)); }

void ConvertValueAnisotropyToValueTB(real value, real anisotropy, out real alongTangent, out real alongBitangent) {
    alongTangent = value * (1 + anisotropy);
    alongBitangent = value * (1 - anisotropy);
}
void ConvertAnisotropyToRoughness(real perceptual, real anisotropy, out real alongTangent, out real alongBitangent) {
    ConvertValueAnisotropyToValueTB(perceptual * perceptual, anisotropy, alongTangent, alongBitangent);
}
void ConvertAnisotropyToClampRoughness(real perceptual, real anisotropy, out real alongTangent, out real alongBitangent) {
    ConvertAnisotropyToRoughness(perceptual, anisotropy, alongTangent, alongBitangent);
    alongTangent = ClampRoughnessForAnalyticalLights(alongTangent);
    alongBitangent = ClampRoughnessForAnalyticalLights(alongBitangent);
}

// Specular antialiasing, after Tokuyoshi and Kaplanyan.
float NormalFiltering(float smoothness, float variance, float threshold) {
    float widened = Pow4(1 - smoothness) + min(2 * variance, threshold * threshold);
    return RoughnessToPerceptualSmoothness(sqrt(saturate(widened)));
}
float GeometricNormalVariance(float3 normal, float scale) { return scale * (Length2(ddx(normal)) + Length2(ddy(normal))); }
float GeometricNormalFiltering(float smoothness, float3 normal, float scale, float threshold) {
    return NormalFiltering(smoothness, GeometricNormalVariance(normal, scale), threshold);
}

float3 ComputeDiffuseColor(float3 color, float metallic) { return color * (1 - metallic); }
float3 ComputeFresnel0(float3 color, float metallic, float dielectric) { return lerp(dielectric, color, metallic); }

// Whiteout blending, and reoriented normal mapping (Barré-Brisebois and Hill).
real3 BlendNormal(real3 base, real3 detail) { return normalize(real3(base.xy * detail.z + detail.xy * base.z, base.z * detail.z)); }
real3 BlendNormalRNM(real3 base, real3 detail) {
    real3 axis = base + real3(0, 0, 1), mirrored = real3(-detail.xy, detail.z);
    return axis * dot(axis, mirrored) / axis.z - mirrored;
}
real3 BlendNormalWorldspaceRNM(real3 base, real3 detail, real3 vertexNormal) {
    real4 rotation = real4(cross(vertexNormal, detail), 1 + dot(vertexNormal, detail));
    rotation *= rsqrt(2 * rotation.w);
    return base + 2 * cross(rotation.xyz, cross(rotation.xyz, base) + rotation.w * base);
}

real3 ComputeTriplanarWeights(real3 normal) {
    real3 excess = max(abs(normal) - 0.2, 0), weights = excess * excess * excess;
    return weights / dot(weights, 1);
}
void GetTriplanarCoordinate(float3 position, out float2 uvXZ, out float2 uvXY, out float2 uvZY) {
    uvXZ = position.xz;
    uvXY = position.xy;
    uvZY = position.zy;
}

real LerpWhiteTo(real value, real amount) { return lerp(1, value, amount); }
real3 LerpWhiteTo(real3 color, real amount) { return lerp(1, color, amount); }

#endif
