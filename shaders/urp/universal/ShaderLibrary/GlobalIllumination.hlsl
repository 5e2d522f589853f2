// Indirect light: ambient probes, lightmaps and reflection probes.
#ifndef UNIVERSAL_GLOBAL_ILLUMINATION_INCLUDED
#define UNIVERSAL_GLOBAL_ILLUMINATION_INCLUDED

#include "../../core/ShaderLibrary/EntityLighting.hlsl"
#include "../../core/ShaderLibrary/ImageBasedLighting.hlsl"
#include "BRDF.hlsl"
#include "RealtimeLights.hlsl"

#if defined(LIGHTMAP_SHADOW_MIXING) && !defined(SHADOWS_SHADOWMASK) && !defined(_MIXED_LIGHTING_SUBTRACTIVE)
    #define _MIXED_LIGHTING_SUBTRACTIVE
#endif

half3 SampleSH(half3 normal) {
    float4 coefficients[7] = {unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC};
    return max(SampleSH9(coefficients, normal), 0);
}

// Desktop platforms evaluate the harmonics for each pixel.
half3 SampleSHVertex(half3 normal) { return 0; }
half3 SampleSHPixel(half3 vertexTerm, half3 normal) { return SampleSH(normal); }
SHADELAB_WEAK half3 SampleProbeSHVertex(float3 position, float3 normal, float3 view) { return 0; }
SHADELAB_WEAK half3 EvaluateAmbientProbe(half3 normal) {
    return SHEvalLinearL0L1(normal, unity_SHAr, unity_SHAg, unity_SHAb) + SHEvalLinearL2(normal, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC);
}
SHADELAB_WEAK half3 EvaluateAmbientProbeSRGB(half3 normal) { return SampleSH(normal); }

#define LIGHTMAP_NAME unity_Lightmap
#define LIGHTMAP_INDIRECTION_NAME unity_LightmapInd
#define LIGHTMAP_SAMPLER_NAME samplerunity_Lightmap

half3 SampleLightmap(float2 uv, half3 normal) {
#if defined(LIGHTMAP_ON) && defined(DIRLIGHTMAP_COMBINED)
    return SampleDirectionalLightmap(unity_Lightmap, samplerunity_Lightmap, unity_LightmapInd, samplerunity_Lightmap, uv,
                                     float4(1, 1, 0, 0), normal, false);
#elif defined(LIGHTMAP_ON)
    return unity_Lightmap.Sample(samplerunity_Lightmap, uv).rgb;
#else
    return 0;
#endif
}
half3 SampleLightmap(float2 uv, float2 dynamicUV, half3 normal) { return SampleLightmap(uv, normal); }

// SAMPLE_GI takes (lightmap UV, SH, normal), the same with a dynamic UV second, or the arguments of a
// probe volume, which start with (SH, position, normal). Only those that the variant declares are evaluated.
#define SHADELAB_SELECT_EIGHTH(a, b, c, d, e, f, g, selected, ...) selected
#define SAMPLE_GI(...) SHADELAB_SELECT_EIGHTH(__VA_ARGS__, SHADELAB_GI_VOLUME, SHADELAB_GI_VOLUME, SHADELAB_GI_VOLUME, \
                                              SHADELAB_GI_DYNAMIC, SHADELAB_GI_STATIC, 0)(__VA_ARGS__)
#define SHADELAB_GI_VOLUME(sh, position, normal, ...) SampleSH(normal)
#define SHADELAB_GI_DYNAMIC(uv, dynamicUV, sh, normal) SHADELAB_GI_STATIC(uv, sh, normal)
#ifdef LIGHTMAP_ON
    #define SHADELAB_GI_STATIC(uv, sh, normal) SampleLightmap(uv, normal)
#else
    #define SHADELAB_GI_STATIC(uv, sh, normal) SampleSH(normal)
#endif

half3 BoxProjectedCubemapDirection(half3 direction, float3 positionWS, float4 center, float4 boxMin, float4 boxMax) {
    if (center.w <= 0) return direction;
    return shadelab_ProjectOntoBox(direction, positionWS, center.xyz, boxMin.xyz, boxMax.xyz);
}

// boxMax.w is the blend distance.
float CalculateProbeWeight(float3 positionWS, float4 boxMin, float4 boxMax) {
    float3 depths = min(positionWS - boxMin.xyz, boxMax.xyz - positionWS) / boxMax.w;
    return saturate(Min3(depths.x, depths.y, depths.z));
}
half CalculateProbeVolumeSqrMagnitude(float4 boxMin, float4 boxMax) { return Length2(boxMax.xyz - boxMin.xyz); }

half3 shadelab_SampleReflectionProbe(half3 direction, half perceptual) {
    half4 texel = unity_SpecCube0.SampleLevel(samplerunity_SpecCube0, direction, PerceptualRoughnessToMipmapLevel(perceptual));
    return DecodeHDREnvironment(texel, unity_SpecCube0_HDR);
}

#ifdef _REFLECTION_PROBE_BOX_PROJECTION
    #define SHADELAB_PROJECT_ONTO_PROBE(probe, direction, positionWS) \
        BoxProjectedCubemapDirection(direction, positionWS, probe##_ProbePosition, probe##_BoxMin, probe##_BoxMax)
#else
    #define SHADELAB_PROJECT_ONTO_PROBE(probe, direction, positionWS) direction
#endif

// The first probe takes its weight, the second at most the rest, and the sky what remains.
half3 CalculateIrradianceFromReflectionProbes(half3 direction, float3 positionWS, half perceptual, float2 screenUV = 0) {
    half3 first = shadelab_SampleReflectionProbe(SHADELAB_PROJECT_ONTO_PROBE(unity_SpecCube0, direction, positionWS), perceptual);
#ifdef _REFLECTION_PROBE_BLENDING
    half mip = PerceptualRoughnessToMipmapLevel(perceptual);
    half4 second = unity_SpecCube1.SampleLevel(samplerunity_SpecCube1, SHADELAB_PROJECT_ONTO_PROBE(unity_SpecCube1, direction, positionWS), mip);
    half4 sky = _GlossyEnvironmentCubeMap.SampleLevel(sampler_GlossyEnvironmentCubeMap, direction, mip);
    float firstWeight = CalculateProbeWeight(positionWS, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax);
    float secondWeight = min(CalculateProbeWeight(positionWS, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax), 1 - firstWeight);
    return firstWeight * first + secondWeight * DecodeHDREnvironment(second, unity_SpecCube1_HDR) +
           (1 - firstWeight - secondWeight) * DecodeHDREnvironment(sky, _GlossyEnvironmentCubeMap_HDR);
#else
    return first;
#endif
}

#ifdef _ENVIRONMENTREFLECTIONS_OFF
    #define SHADELAB_GET_REFLECTION(sampled) _GlossyEnvironmentColor.rgb
#else
    #define SHADELAB_GET_REFLECTION(sampled) sampled
#endif

half3 GlossyEnvironmentReflection(half3 direction, half perceptual, half occlusion) {
    return occlusion * SHADELAB_GET_REFLECTION(shadelab_SampleReflectionProbe(direction, perceptual));
}
half3 GlossyEnvironmentReflection(half3 direction, float3 positionWS, half perceptual, half occlusion, float2 screenUV = 0) {
    return occlusion * SHADELAB_GET_REFLECTION(CalculateIrradianceFromReflectionProbes(direction, positionWS, perceptual));
}

// Removes from a lightmap the main light that a real-time shadow blocks, down to the shadow color.
half3 SubtractDirectMainLightFromLightmap(Light light, half3 normal, half3 baked) {
    half3 blocked = light.color * saturate(dot(light.direction, normal)) * (1 - light.shadowAttenuation);
    return min(baked, lerp(baked, max(baked - blocked, _SubtractiveShadowColor.rgb), GetMainLightShadowStrength()));
}

void MixRealtimeAndBakedGI(inout Light light, half3 normal, inout half3 baked, half4 shadowMask = 1) {
#if defined(LIGHTMAP_ON) && defined(_MIXED_LIGHTING_SUBTRACTIVE)
    baked = SubtractDirectMainLightFromLightmap(light, normal, baked);
#endif
}
void MixRealtimeAndBakedGI(inout Light light, half3 normal, inout half3 baked, AmbientOcclusionFactor occlusion) {
    baked *= occlusion.indirectAmbientOcclusion;
    MixRealtimeAndBakedGI(light, normal, baked);
}

half3 shadelab_CombineIndirect(BRDFData brdf, BRDFData coat, float coatMask, half3 ambient, half3 reflection,
                               half3 coatReflection, half nv) {
    half fresnel = Pow4(1 - saturate(nv));
    half3 color = EnvironmentBRDF(brdf, ambient, reflection, fresnel);
#if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
    color *= 1 - coatMask * lerp(kDielectricSpec.r, 1, fresnel);
    color += EnvironmentBRDFClearCoat(coat, coatMask, coatReflection, fresnel);
#endif
    return color;
}

#if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
    #define SHADELAB_IF_COATED(value) value
#else
    #define SHADELAB_IF_COATED(value) 0
#endif

half3 GlobalIllumination(BRDFData brdf, BRDFData coat, float coatMask, half3 ambient, half occlusion, float3 positionWS,
                         half3 normal, half3 view, float2 screenUV = 0) {
    half3 direction = reflect(-view, normal);
    return occlusion * shadelab_CombineIndirect(brdf, coat, coatMask, ambient,
        GlossyEnvironmentReflection(direction, positionWS, brdf.perceptualRoughness, 1),
        SHADELAB_IF_COATED(GlossyEnvironmentReflection(direction, positionWS, coat.perceptualRoughness, 1)), dot(normal, view));
}
half3 GlobalIllumination(BRDFData brdf, BRDFData coat, float coatMask, half3 ambient, half occlusion, half3 normal, half3 view) {
    half3 direction = reflect(-view, normal);
    return occlusion * shadelab_CombineIndirect(brdf, coat, coatMask, ambient,
        GlossyEnvironmentReflection(direction, brdf.perceptualRoughness, 1),
        SHADELAB_IF_COATED(GlossyEnvironmentReflection(direction, coat.perceptualRoughness, 1)), dot(normal, view));
}
half3 GlobalIllumination(BRDFData brdf, half3 ambient, half occlusion, float3 positionWS, half3 normal, half3 view) {
    return GlobalIllumination(brdf, (BRDFData)0, 0, ambient, occlusion, positionWS, normal, view);
}
half3 GlobalIllumination(BRDFData brdf, half3 ambient, half occlusion, half3 normal, half3 view) {
    return GlobalIllumination(brdf, (BRDFData)0, 0, ambient, occlusion, normal, view);
}

#endif
