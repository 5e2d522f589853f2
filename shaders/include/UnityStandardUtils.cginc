// Material helpers of the physically based model: reflectivity, normals and ambient light.
#ifndef UNITY_STANDARD_UTILS_INCLUDED
#define UNITY_STANDARD_UTILS_INCLUDED

#include "UnityCG.cginc"
#include "UnityStandardConfig.cginc"

half LerpOneTo(half target, half share) { return lerp(1, target, share); }
half3 LerpWhiteTo(half3 target, half share) { return lerp(1, target, share); }

// Below, `scattered` is Unity's oneMinusReflectivity: the share of light that is not mirrored.

half SpecularStrength(half3 specular) {
#if SHADER_TARGET < 30
    return specular.r;
#else
    return max(specular.r, max(specular.g, specular.b));
#endif
}

half3 EnergyConservationBetweenDiffuseAndSpecular(half3 albedo, half3 specular, out half scattered) {
    scattered = 1 - SpecularStrength(specular);
#if UNITY_CONSERVE_ENERGY && UNITY_CONSERVE_ENERGY_MONOCHROME
    albedo *= scattered;
#elif UNITY_CONSERVE_ENERGY
    albedo *= 1 - specular;
#endif
    return albedo;
}

half OneMinusReflectivityFromMetallic(half metallic) { return unity_ColorSpaceDielectricSpec.a * (1 - metallic); }

half3 DiffuseAndSpecularFromMetallic(half3 albedo, half metallic, out half3 specular, out half scattered) {
    scattered = OneMinusReflectivityFromMetallic(metallic);
    specular = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    return scattered * albedo;
}

// Clear materials lose their diffuse light but keep their reflection, which hides what is behind.
half3 PreMultiplyAlpha(half3 diffuse, half alpha, half scattered, out half coverage) {
    coverage = alpha;
#ifdef _ALPHAPREMULTIPLY_ON
    diffuse *= alpha;
    #if SHADER_TARGET >= 30
        coverage = lerp(1, alpha, scattered);
    #endif
#endif
    return diffuse;
}

half2 ParallaxOffset1Step(half height, half amplitude, half3 toEye) {
    return ParallaxOffset(height, amplitude, toEye);
}

// As in Unity, the strength is ignored below #pragma target 3.0.
half3 UnpackScaleNormal(half4 texel, half strength) {
#if SHADER_TARGET < 30
    return UnpackNormal(texel);
#else
    return UnpackNormalWithScale(texel, strength);
#endif
}

half3 UnpackScaleNormalRGorAG(half4 texel, half strength) { return UnpackScaleNormal(texel, strength); }
half3 UnpackScaleNormalDXT5nm(half4 texel, half strength) { return UnpackScaleNormal(float4(1, texel.gba), strength); }

// The "whiteout" blend of two tangent-space normals.
half3 BlendNormals(half3 base, half3 detail) { return normalize(float3(base.xy + detail.xy, base.z * detail.z)); }

// Its rows are the tangent, binormal and normal.
half3x3 CreateTangentToWorldPerVertex(half3 normal, half3 tangent, half handedness) {
    return float3x3(tangent, cross(normal, tangent) * (handedness * unity_WorldTransformParams.w), normal);
}

// Ambient light is shared between the stages. Below target 3.0 the vertex stage does it all;
// otherwise it sends band 2 as linear light, and each pixel adds bands 0 and 1.
half3 ShadeSHPerVertex(half3 normal, half3 ambient) {
#if UNITY_SAMPLE_FULL_SH_PER_PIXEL
    return ambient;
#elif SHADER_TARGET < 30 || UNITY_STANDARD_SIMPLE
    return ambient + max(ShadeSH9(float4(normal, 1)), 0);
#elif defined(UNITY_COLORSPACE_GAMMA)
    return GammaToLinearSpace(ambient) + SHEvalLinearL2(float4(normal, 1));
#else
    return ambient + SHEvalLinearL2(float4(normal, 1));
#endif
}

half3 ShadeSHPerPixel(half3 normal, half3 ambient, float3 world) {
    float4 facing = float4(normal, 1);
#if UNITY_SAMPLE_FULL_SH_PER_PIXEL
    return shadelab_LinearToActiveSpace(ambient + max(SHEvalLinearL0L1(facing) + SHEvalLinearL2(facing), 0));
#elif SHADER_TARGET < 30 || UNITY_STANDARD_SIMPLE
    return ambient;
#else
    return shadelab_LinearToActiveSpace(max(ambient + SHEvalLinearL0L1(facing), 0));
#endif
}

// Where a ray from `world` leaves the box, as seen from the probe. probe.w switches it on.
float3 BoxProjectedCubemapDirection(float3 ray, float3 world, float4 probe, float4 low, float4 high) {
    if (probe.w <= 0) return ray;
    return shadelab_ProjectOntoBox(ray, world, probe.xyz, low.xyz, high.xyz);
}

// Bump mapping without tangents, from screen-space derivatives of position and height.
half3 CalculateSurfaceGradient(half3 normal, half3 stepX, half3 stepY, half riseX, half riseY) {
    float3 acrossY = cross(stepY, normal);
    return (riseX * acrossY + riseY * cross(normal, stepX)) / dot(stepX, acrossY);
}

half3 PerturbNormal(half3 normal, half3 stepX, half3 stepY, half riseX, half riseY) {
    return normalize(normal - CalculateSurfaceGradient(normal, stepX, stepY, riseX, riseY));
}

half3 CalculateSurfaceNormal(half3 position, half3 normal, half2 slope, half2 uv) {
    return PerturbNormal(normal, ddx(position), ddy(position), dot(slope, ddx(uv)), dot(slope, ddy(uv)));
}

#endif
