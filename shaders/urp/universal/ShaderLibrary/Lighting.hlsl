// Complete lighting for a pixel: physically based, Blinn-Phong, or baked only.
#ifndef UNIVERSAL_LIGHTING_INCLUDED
#define UNIVERSAL_LIGHTING_INCLUDED

#include "GlobalIllumination.hlsl"
#include "Debug/Debugging3D.hlsl"
#include "DBuffer.hlsl"

#ifdef LIGHTMAP_ON
    #define DECLARE_LIGHTMAP_OR_SH(uv, sh, index) float2 uv : TEXCOORD##index
    #define OUTPUT_LIGHTMAP_UV(uv, transform, output) output.xy = uv.xy * transform.xy + transform.zw;
    #define OUTPUT_SH(normal, output)
#else
    #define DECLARE_LIGHTMAP_OR_SH(uv, sh, index) half3 sh : TEXCOORD##index
    #define OUTPUT_LIGHTMAP_UV(uv, transform, output)
    #define OUTPUT_SH(normal, output) output.xyz = SampleSHVertex(normal)
#endif
#define OUTPUT_SH4(position, normal, view, ...) SHADELAB_OUTPUT_FIRST_SH(normal, __VA_ARGS__, 0)
#define SHADELAB_OUTPUT_FIRST_SH(normal, output, ...) OUTPUT_SH(normal, output)

half3 LightingLambert(half3 color, half3 lightDirection, half3 normal) { return color * saturate(dot(normal, lightDirection)); }

half3 LightingSpecular(half3 color, half3 lightDirection, half3 normal, half3 view, half4 specular, half exponent) {
    return color * specular.rgb * pow(saturate(dot(normal, SafeNormalize(lightDirection + view))), exponent);
}

half3 LightingPhysicallyBased(BRDFData brdf, BRDFData coat, half3 color, half3 lightDirection, half attenuation, half3 normal,
                              half3 view, half coatMask, bool highlightsOff) {
    half3 reflectance = DirectBRDF(brdf, normal, lightDirection, view, highlightsOff || SHADELAB_HIGHLIGHTS_OFF);
#if (defined(_CLEARCOAT) || defined(_CLEARCOATMAP)) && !defined(_SPECULARHIGHLIGHTS_OFF)
    if (!highlightsOff) {
        reflectance *= 1 - coatMask * lerp(kDielectricSpec.r, 1, Pow4(1 - saturate(dot(normal, view))));
        reflectance += coatMask * kDielectricSpec.r * DirectBRDFSpecular(coat, normal, lightDirection, view);
    }
#endif
    return reflectance * color * (attenuation * saturate(dot(normal, lightDirection)));
}
half3 LightingPhysicallyBased(BRDFData brdf, BRDFData coat, Light light, half3 normal, half3 view, half coatMask, bool highlightsOff) {
    return LightingPhysicallyBased(brdf, coat, light.color, light.direction, light.distanceAttenuation * light.shadowAttenuation,
                                   normal, view, coatMask, highlightsOff);
}
half3 LightingPhysicallyBased(BRDFData brdf, Light light, half3 normal, half3 view, bool highlightsOff = false) {
    return LightingPhysicallyBased(brdf, brdf, light, normal, view, 0, highlightsOff);
}
half3 LightingPhysicallyBased(BRDFData brdf, half3 color, half3 lightDirection, half attenuation, half3 normal, half3 view,
                              bool highlightsOff = false) {
    return LightingPhysicallyBased(brdf, brdf, color, lightDirection, attenuation, normal, view, 0, highlightsOff);
}

half3 CalculateBlinnPhong(Light light, InputData input, SurfaceData surface) {
    half3 radiance = light.color * (light.distanceAttenuation * light.shadowAttenuation);
    half3 color = LightingLambert(radiance, light.direction, input.normalWS) * AlphaPremultiply(surface.albedo, surface.alpha);
#if defined(_SPECGLOSSMAP) || defined(_SPECULAR_COLOR)
    color += LightingSpecular(radiance, light.direction, input.normalWS, input.viewDirectionWS, half4(surface.specular, 1),
                              exp2(10 * surface.smoothness + 1));
#endif
    return color;
}

half3 VertexLighting(float3 positionWS, half3 normal) {
    half3 total = 0;
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    LIGHT_LOOP_BEGIN(GetAdditionalLightsCount())
        Light light = GetAdditionalLight(lightIndex, positionWS);
        total += LightingLambert(light.color * light.distanceAttenuation, light.direction, normal);
    LIGHT_LOOP_END
#endif
    return total;
}

// Shaders for older versions have a struct of this name of their own.
#if VERSION_GREATER_EQUAL(12, 0)
struct LightingData {
    half3 giColor;
    half3 mainLightColor;
    half3 additionalLightsColor;
    half3 vertexLightingColor;
    half3 emissionColor;
};

LightingData CreateLightingData(InputData input, SurfaceData surface) {
    LightingData result = (LightingData)0;
    result.giColor = input.bakedGI;
    result.emissionColor = surface.emission;
    return result;
}

half3 CalculateLightingColor(LightingData terms, half3 albedo) {
    return albedo * (terms.giColor + terms.mainLightColor + terms.additionalLightsColor + terms.vertexLightingColor) + terms.emissionColor;
}
half4 CalculateFinalColor(LightingData terms, half alpha) { return half4(CalculateLightingColor(terms, 1), alpha); }

// `viewZ` is the pixel's z in view space.
half4 CalculateFinalColor(LightingData terms, half3 albedo, half alpha, float viewZ) {
    return half4(MixFog(CalculateLightingColor(terms, albedo), ComputeFogFactorZ0ToFar(max(-viewZ - _ProjectionParams.y, 0))), alpha);
}
#endif

#ifdef _LIGHT_LAYERS
    #define SHADELAB_IF_LIT_BY(light) if (IsMatchingLightLayer(light.layerMask, GetMeshRenderingLayer()))
#else
    #define SHADELAB_IF_LIT_BY(light)
#endif

half4 UniversalFragmentPBR(InputData input, SurfaceData surface) {
    BRDFData brdf;
    InitializeBRDFData(surface, brdf);
    BRDFData coat = CreateClearCoatBRDFData(surface, brdf);
    half4 shadowMask = CalculateShadowMask(input);
    AmbientOcclusionFactor occlusion = CreateAmbientOcclusionFactor(input, surface);
    Light light = GetMainLight(input, shadowMask, occlusion);
    MixRealtimeAndBakedGI(light, input.normalWS, input.bakedGI);

    half3 color = surface.emission + GlobalIllumination(brdf, coat, surface.clearCoatMask, input.bakedGI,
        occlusion.indirectAmbientOcclusion, input.positionWS, input.normalWS, input.viewDirectionWS);
    SHADELAB_IF_LIT_BY(light) color += LightingPhysicallyBased(brdf, coat, light, input.normalWS, input.viewDirectionWS, surface.clearCoatMask, false);
#ifdef _ADDITIONAL_LIGHTS
    LIGHT_LOOP_BEGIN(GetAdditionalLightsCount())
        light = GetAdditionalLight(lightIndex, input, shadowMask, occlusion);
        SHADELAB_IF_LIT_BY(light) color += LightingPhysicallyBased(brdf, coat, light, input.normalWS, input.viewDirectionWS, surface.clearCoatMask, false);
    LIGHT_LOOP_END
#endif
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    color += input.vertexLighting * brdf.diffuse;
#endif
    return half4(color, surface.alpha);
}

half4 UniversalFragmentPBR(InputData input, half3 albedo, half metallic, half3 specular, half smoothness, half occlusion,
                           half3 emission, half alpha) {
    SurfaceData surface = {albedo, specular, metallic, smoothness, half3(0, 0, 1), emission, occlusion, alpha, 0, 1};
    return UniversalFragmentPBR(input, surface);
}

half4 UniversalFragmentBlinnPhong(InputData input, SurfaceData surface) {
    half4 shadowMask = CalculateShadowMask(input);
    AmbientOcclusionFactor occlusion = CreateAmbientOcclusionFactor(input, surface);
    Light light = GetMainLight(input, shadowMask, occlusion);
    MixRealtimeAndBakedGI(light, input.normalWS, input.bakedGI, occlusion);

    half3 color = surface.emission + input.bakedGI * surface.albedo;
    SHADELAB_IF_LIT_BY(light) color += CalculateBlinnPhong(light, input, surface);
#ifdef _ADDITIONAL_LIGHTS
    LIGHT_LOOP_BEGIN(GetAdditionalLightsCount())
        light = GetAdditionalLight(lightIndex, input, shadowMask, occlusion);
        SHADELAB_IF_LIT_BY(light) color += CalculateBlinnPhong(light, input, surface);
    LIGHT_LOOP_END
#endif
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    color += input.vertexLighting * surface.albedo;
#endif
    return half4(color, surface.alpha);
}

half4 UniversalFragmentBlinnPhong(InputData input, half3 albedo, half4 specular, half smoothness, half3 emission, half alpha,
                                  half3 normalTS) {
    SurfaceData surface = {albedo, specular.rgb, 0, smoothness, normalTS, emission, 1, alpha, 0, 1};
    return UniversalFragmentBlinnPhong(input, surface);
}

// Up to version 10 the smoothness argument is the exponent itself.
half4 UniversalFragmentBlinnPhong(InputData input, half3 albedo, half4 specular, half exponent, half3 emission, half alpha) {
    return UniversalFragmentBlinnPhong(input, albedo, specular, (log2(exponent) - 1) / 10, emission, alpha, half3(0, 0, 1));
}

half4 UniversalFragmentBakedLit(InputData input, SurfaceData surface) {
    half3 color = surface.albedo * input.bakedGI * CreateAmbientOcclusionFactor(input, surface).indirectAmbientOcclusion + surface.emission;
    // Here fogCoord is the pixel's z in view space.
    return half4(MixFog(color, ComputeFogFactorZ0ToFar(max(-input.fogCoord - _ProjectionParams.y, 0))), surface.alpha);
}

half4 UniversalFragmentBakedLit(InputData input, half3 albedo, half alpha, half3 normalTS) {
    SurfaceData surface = {albedo, half3(0, 0, 0), 0, 1, normalTS, half3(0, 0, 0), 1, alpha, 0, 1};
    return UniversalFragmentBakedLit(input, surface);
}

#if VERSION_LOWER(10, 0)
    #define LightweightFragmentPBR UniversalFragmentPBR
    #define LightweightFragmentBlinnPhong UniversalFragmentBlinnPhong
#endif

#endif
