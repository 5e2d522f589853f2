// URP's reflectance model: Lambert diffuse, and GGX specular with a combined visibility and Fresnel term.
#ifndef UNIVERSAL_BRDF_INCLUDED
#define UNIVERSAL_BRDF_INCLUDED

#include "../../core/ShaderLibrary/BSDF.hlsl"
#include "../../core/ShaderLibrary/CommonMaterial.hlsl"
#include "../../core/ShaderLibrary/Version.hlsl"
#include "SurfaceData.hlsl"

#define kDielectricSpec half4(0.04, 0.04, 0.04, 0.96)
#define kDieletricSpec kDielectricSpec
#define DirectBDRF DirectBRDF

struct BRDFData {
    half3 albedo;
    half3 diffuse;
    half3 specular;
    half reflectivity;
    half perceptualRoughness;
    half roughness;
    half roughness2;
    half grazingTerm;
    half normalizationTerm;
    half roughness2MinusOne;
};

half ReflectivitySpecular(half3 specular) { return Max3(specular.r, specular.g, specular.b); }
half OneMinusReflectivityMetallic(half metallic) { return kDielectricSpec.a * (1 - metallic); }
half MetallicFromReflectivity(half reflectivity) { return (reflectivity - kDielectricSpec.r) / kDielectricSpec.a; }

void shadelab_SetRoughness(inout BRDFData brdf, half perceptual) {
    brdf.perceptualRoughness = perceptual;
    brdf.roughness = max(perceptual * perceptual, HALF_MIN_SQRT);
    brdf.roughness2 = brdf.roughness * brdf.roughness;
    brdf.roughness2MinusOne = brdf.roughness2 - 1;
    brdf.normalizationTerm = 4 * brdf.roughness + 2;
}

void InitializeBRDFDataDirect(half3 albedo, half3 diffuse, half3 specular, half reflectivity, half oneMinusReflectivity,
                              half smoothness, inout half alpha, out BRDFData brdf) {
    brdf = (BRDFData)0;
    brdf.albedo = albedo;
    brdf.diffuse = diffuse;
    brdf.specular = specular;
    brdf.reflectivity = reflectivity;
    brdf.grazingTerm = saturate(smoothness + reflectivity);
    shadelab_SetRoughness(brdf, 1 - smoothness);
#ifdef _ALPHAPREMULTIPLY_ON
    brdf.diffuse *= alpha;
    #if VERSION_LOWER(13, 0)
        alpha = reflectivity + alpha * oneMinusReflectivity;
    #endif
#endif
}

void InitializeBRDFDataDirect(half3 diffuse, half3 specular, half reflectivity, half oneMinusReflectivity, half smoothness,
                              inout half alpha, out BRDFData brdf) {
    InitializeBRDFDataDirect(0, diffuse, specular, reflectivity, oneMinusReflectivity, smoothness, alpha, brdf);
}

void InitializeBRDFData(half3 albedo, half metallic, half3 specular, half smoothness, inout half alpha, out BRDFData brdf) {
#ifdef _SPECULAR_SETUP
    half transmitted = 1 - ReflectivitySpecular(specular);
    #if VERSION_LOWER(13, 0)
        half3 diffuse = albedo * (1 - specular);
    #else
        half3 diffuse = albedo * transmitted;
    #endif
#else
    half transmitted = OneMinusReflectivityMetallic(metallic);
    half3 diffuse = albedo * transmitted;
    specular = lerp(kDielectricSpec.rgb, albedo, metallic);
#endif
    InitializeBRDFDataDirect(albedo, diffuse, specular, 1 - transmitted, transmitted, smoothness, alpha, brdf);
}

void InitializeBRDFData(inout SurfaceData surface, out BRDFData brdf) {
    InitializeBRDFData(surface.albedo, surface.metallic, surface.specular, surface.smoothness, surface.alpha, brdf);
}

half3 ConvertF0ForClearCoat15(half3 f0) { return ConvertF0ForAirInterfaceToF0ForClearCoat15(f0); }

// Seen through the coat, the base layer is rougher and reflects less.
void InitializeBRDFDataClearCoat(half mask, half smoothness, inout BRDFData base, out BRDFData coat) {
    coat = (BRDFData)0;
    coat.albedo = 1;
    coat.diffuse = kDielectricSpec.a;
    coat.specular = kDielectricSpec.rgb;
    coat.reflectivity = kDielectricSpec.r;
    coat.grazingTerm = saturate(smoothness + kDielectricSpec.r);
    shadelab_SetRoughness(coat, 1 - smoothness);

    half variance = RoughnessToVariance(Sq(base.perceptualRoughness)) * Sq(lerp(1, CLEAR_COAT_IETA, mask));
    shadelab_SetRoughness(base, sqrt(VarianceToRoughness(variance)));
    base.specular = lerp(base.specular, ConvertF0ForClearCoat15(base.specular), mask);
}

BRDFData CreateClearCoatBRDFData(SurfaceData surface, inout BRDFData base) {
    BRDFData coat = (BRDFData)0;
#if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
    InitializeBRDFDataClearCoat(surface.clearCoatMask, surface.clearCoatSmoothness, base, coat);
#endif
    return coat;
}

half3 EnvironmentBRDFSpecular(BRDFData brdf, half fresnel) { return lerp(brdf.specular, brdf.grazingTerm, fresnel) / (1 + brdf.roughness2); }
half3 EnvironmentBRDF(BRDFData brdf, half3 ambient, half3 reflection, half fresnel) {
    return ambient * brdf.diffuse + reflection * EnvironmentBRDFSpecular(brdf, fresnel);
}
half3 EnvironmentBRDFClearCoat(BRDFData brdf, half mask, half3 reflection, half fresnel) {
    return mask * reflection * EnvironmentBRDFSpecular(brdf, fresnel);
}

half DirectBRDFSpecular(BRDFData brdf, half3 normal, half3 lightDirection, half3 view) {
    float3 halfway = SafeNormalize(lightDirection + view);
    float spread = Sq(saturate(dot(normal, halfway))) * brdf.roughness2MinusOne + 1.00001;
    return brdf.roughness2 / (spread * spread * max(Sq(saturate(dot(lightDirection, halfway))), 0.1) * brdf.normalizationTerm);
}

#ifdef _SPECULARHIGHLIGHTS_OFF
    #define SHADELAB_HIGHLIGHTS_OFF true
#else
    #define SHADELAB_HIGHLIGHTS_OFF false
#endif

half3 DirectBRDF(BRDFData brdf, half3 normal, half3 lightDirection, half3 view, bool highlightsOff = SHADELAB_HIGHLIGHTS_OFF) {
    if (highlightsOff) return brdf.diffuse;
    return brdf.diffuse + brdf.specular * DirectBRDFSpecular(brdf, normal, lightDirection, view);
}

#endif
