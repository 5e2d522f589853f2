// Gathers the light that reaches a pixel of the base pass: the attenuated main light, ambient
// light or the lightmap, and reflections.
#ifndef UNITY_GLOBAL_ILLUMINATION_INCLUDED
#define UNITY_GLOBAL_ILLUMINATION_INCLUDED

#include "UnityImageBasedLighting.cginc"
#include "UnityStandardUtils.cginc"
#include "UnityShadowLibrary.cginc"

void ResetUnityLight(out UnityLight light) {
    light = (UnityLight)0;
    light.dir.y = 1;
}

void ResetUnityGI(out UnityGI gathered) {
    gathered = (UnityGI)0;
    ResetUnityLight(gathered.light);
}

// Darkens a subtractive lightmap by the main light's estimated term, down to the shadow color.
half3 SubtractMainLightWithRealtimeAttenuationFromLightmap(half3 baked, half attenuation, half4 texel, half3 normal) {
    float3 occluded = _LightColor0.rgb * (LambertTerm(normal, _WorldSpaceLightPos0.xyz) * (1 - attenuation));
    return min(baked, lerp(max(baked - occluded, unity_ShadowColor.rgb), baked, _LightShadowData.x));
}

UnityGI UnityGI_Base(UnityGIInput site, half occlusion, half3 normal) {
    UnityGI gathered = (UnityGI)0;
    gathered.light = site.light;
    gathered.light.color = site.atten * site.light.color;
#if UNITY_SHOULD_SAMPLE_SH
    gathered.indirect.diffuse = occlusion * ShadeSHPerPixel(normal, site.ambient, site.worldPos);
#endif
#ifdef LIGHTMAP_ON
    float4 texel = UNITY_SAMPLE_TEX2D(unity_Lightmap, site.lightmapUV.xy);
    float3 baked = DecodeLightmap(texel);
    #ifdef DIRLIGHTMAP_COMBINED
        baked = DecodeDirectionalLightmap(baked, UNITY_SAMPLE_TEX2D_SAMPLER(unity_LightmapInd, unity_Lightmap, site.lightmapUV.xy), normal);
    #endif
    #if defined(LIGHTMAP_SHADOW_MIXING) && !defined(SHADOWS_SHADOWMASK) && defined(SHADOWS_SCREEN)
        ResetUnityLight(gathered.light);
        baked = SubtractMainLightWithRealtimeAttenuationFromLightmap(baked, site.atten, texel, normal);
    #endif
    gathered.indirect.diffuse += occlusion * baked;
#endif
    return gathered;
}

void shadelab_SetReflectionProbes(inout UnityGIInput site) {
    site.probeHDR[0] = unity_SpecCube0_HDR;
    site.probeHDR[1] = unity_SpecCube1_HDR;
    site.boxMin[0] = unity_SpecCube0_BoxMin;
    site.boxMin[1] = unity_SpecCube1_BoxMin;
    site.boxMax[0] = unity_SpecCube0_BoxMax;
    site.boxMax[1] = unity_SpecCube1_BoxMax;
    site.probePosition[0] = unity_SpecCube0_ProbePosition;
    site.probePosition[1] = unity_SpecCube1_ProbePosition;
}

half3 UnityGI_IndirectSpecular(UnityGIInput site, half occlusion, Unity_GlossyEnvironmentData lookup) {
#ifdef _GLOSSYREFLECTIONS_OFF
    return occlusion * unity_IndirectSpecColor.rgb;
#elif defined(UNITY_PASS_DEFERRED) && defined(UNITY_ENABLE_REFLECTION_BUFFERS)
    return 0; // a later pass adds them
#elif defined(SHADELAB_LOCAL_PROBES) && defined(UNITY_SPECCUBE_BOX_PROJECTION)
    // The engine sets this keyword only where it matters, since a software driver runs both sides of a branch.
    float3 first = BoxProjectedCubemapDirection(lookup.reflUVW, site.worldPos, site.probePosition[0], site.boxMin[0], site.boxMax[0]);
    float3 second = BoxProjectedCubemapDirection(lookup.reflUVW, site.worldPos, site.probePosition[1], site.boxMin[1], site.boxMax[1]);
    return occlusion * lerp(
        Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE_SAMPLER(unity_SpecCube1, unity_SpecCube0), site.probeHDR[1], second, lookup.roughness),
        Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), site.probeHDR[0], first, lookup.roughness), site.boxMin[0].w);
#else
    return occlusion * Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), site.probeHDR[0], lookup);
#endif
}

half3 UnityGI_IndirectSpecular(UnityGIInput site, half occlusion, half3 normal, Unity_GlossyEnvironmentData lookup) {
    return UnityGI_IndirectSpecular(site, occlusion, lookup);
}

UnityGI UnityGlobalIllumination(UnityGIInput site, half occlusion, half3 normal) {
    return UnityGI_Base(site, occlusion, normal);
}

UnityGI UnityGlobalIllumination(UnityGIInput site, half occlusion, half3 normal, Unity_GlossyEnvironmentData lookup) {
    UnityGI gathered = UnityGI_Base(site, occlusion, normal);
    gathered.indirect.specular = UnityGI_IndirectSpecular(site, occlusion, lookup);
    return gathered;
}

// Unity 5's forms.
UnityGI UnityGlobalIllumination(UnityGIInput site, half occlusion, half smoothness, half3 normal) {
    return UnityGlobalIllumination(site, occlusion, normal,
                                   UnityGlossyEnvironmentSetup(smoothness, site.worldViewDir, normal, 0));
}

UnityGI UnityGlobalIllumination(UnityGIInput site, half occlusion, half smoothness, half3 normal, bool reflects) {
    if (!reflects) return UnityGI_Base(site, occlusion, normal);
    return UnityGlobalIllumination(site, occlusion, smoothness, normal);
}

#endif
