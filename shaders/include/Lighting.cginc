// The Lambert and BlinnPhong lighting models of surface shaders.
#ifndef LIGHTING_INCLUDED
#define LIGHTING_INCLUDED

#include "UnityLightingCommon.cginc"
#include "UnityGBuffer.cginc"
#include "UnityGlobalIllumination.cginc"

#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
    #define USING_DIRECTIONAL_LIGHT
#endif
#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT

struct SurfaceOutput {
    float3 Albedo;
    float3 Normal;
    float3 Emission;
    float Specular; // the highlight's exponent over 128
    float Gloss;    // the highlight's strength
    float Alpha;
};

fixed4 UnityLambertLight(SurfaceOutput surface, UnityLight light) {
    return float4(surface.Albedo * light.color * max(dot(surface.Normal, light.dir), 0), surface.Alpha);
}

fixed4 UnityBlinnPhongLight(SurfaceOutput surface, half3 toEye, UnityLight light) {
    float alignment = max(dot(surface.Normal, normalize(light.dir + toEye)), 0);
    float3 highlight = _SpecColor.rgb * (surface.Gloss * pow(alignment, 128 * surface.Specular));
    float3 diffuse = surface.Albedo * max(dot(surface.Normal, light.dir), 0);
    return float4(light.color * (diffuse + highlight), surface.Alpha);
}

fixed4 LightingLambert(SurfaceOutput surface, UnityGI gathered) {
    return UnityLambertLight(surface, gathered.light) + float4(surface.Albedo * gathered.indirect.diffuse, 0);
}

fixed4 LightingBlinnPhong(SurfaceOutput surface, half3 toEye, UnityGI gathered) {
    return UnityBlinnPhongLight(surface, toEye, gathered.light) + float4(surface.Albedo * gathered.indirect.diffuse, 0);
}

void LightingLambert_GI(SurfaceOutput surface, UnityGIInput site, inout UnityGI gathered) {
    gathered = UnityGI_Base(site, 1, surface.Normal);
}

void LightingBlinnPhong_GI(SurfaceOutput surface, UnityGIInput site, inout UnityGI gathered) {
    gathered = UnityGI_Base(site, 1, surface.Normal);
}

// ---- The deferred paths

fixed4 LightingLambert_PrePass(SurfaceOutput surface, half4 light) {
    return float4(surface.Albedo * light.rgb, surface.Alpha);
}

fixed4 LightingBlinnPhong_PrePass(SurfaceOutput surface, half4 light) {
    return float4(light.rgb * (surface.Albedo + _SpecColor.rgb * light.a * surface.Gloss), surface.Alpha);
}

half4 LightingBlinnPhong_Deferred(SurfaceOutput surface, half3 toEye, UnityGI gathered, out half4 diffuse,
                                  out half4 specular, out half4 normal) {
    UnityStandardData stored = {surface.Albedo, 1, _SpecColor.rgb * surface.Gloss / UNITY_PI, surface.Specular, surface.Normal};
    UnityStandardDataToGbuffer(stored, diffuse, specular, normal);
    return float4(surface.Emission + surface.Albedo * gathered.indirect.diffuse, 1);
}

half4 LightingLambert_Deferred(SurfaceOutput surface, UnityGI gathered, out half4 diffuse, out half4 specular,
                               out half4 normal) {
    surface.Gloss = surface.Specular = 0;
    return LightingBlinnPhong_Deferred(surface, 0, gathered, diffuse, specular, normal);
}

// Unity 4's directional lightmaps: three directions evenly spread about the normal.
#define UNITY_DIRBASIS const float3x3 unity_DirBasis = float3x3( \
    0.8164966, 0, 0.5773503, -0.4082483, 0.7071068, 0.5773503, -0.4082483, -0.7071068, 0.5773503);

half3 DirLightmapDiffuse(half3x3 basis, fixed4 color, fixed4 scale, half3 normal, bool bumped, out half3 shares) {
    shares = DecodeLightmap(scale);
    return DecodeLightmap(color) * (bumped ? dot(saturate(mul(basis, normal)), shares) : 1);
}

struct UnityTessellationFactors {
    float edge[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

#endif
