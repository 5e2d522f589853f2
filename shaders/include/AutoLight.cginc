// How much of the pass's light reaches a point: its falloff, cookie and shadow.
// The vertex macros expect the input to be called `v`, and the clip position to be a member `pos`.
#ifndef AUTOLIGHT_INCLUDED
#define AUTOLIGHT_INCLUDED

#include "HLSLSupport.cginc"
#include "UnityShadowLibrary.cginc"

#if !defined(DIRECTIONAL) && !defined(DIRECTIONAL_COOKIE) && !defined(POINT) && !defined(POINT_COOKIE) && !defined(SPOT)
    #define DIRECTIONAL
#endif

// ---- Shadows, in the older style: coordinates come from the vertex stage.

#if defined(SHADOWS_SCREEN)
    sampler2D _ShadowMapTexture;
    fixed unitySampleShadow(float4 screen) { return tex2Dproj(_ShadowMapTexture, screen).r; }
    #define SHADOW_COORDS(set) float4 _ShadowCoord : TEXCOORD##set;
    #define TRANSFER_SHADOW(to) to._ShadowCoord = ComputeScreenPos(to.pos);
    #define SHADOW_ATTENUATION(from) unitySampleShadow(from._ShadowCoord)
    #define READ_SHADOW_COORDS(from) from._ShadowCoord
#elif defined(SHADOWS_DEPTH) && defined(SPOT)
    #define SHADOW_COORDS(set) float4 _ShadowCoord : TEXCOORD##set;
    #define TRANSFER_SHADOW(to) to._ShadowCoord = mul(unity_WorldToShadow[0], mul(unity_ObjectToWorld, v.vertex));
    #define SHADOW_ATTENUATION(from) UnitySampleShadowmap(from._ShadowCoord)
    #define READ_SHADOW_COORDS(from) from._ShadowCoord
#elif defined(SHADOWS_CUBE)
    #define SHADOW_COORDS(set) float3 _ShadowCoord : TEXCOORD##set;
    #define TRANSFER_SHADOW(to) to._ShadowCoord.xyz = mul(unity_ObjectToWorld, v.vertex).xyz - _LightPositionRange.xyz;
    #define SHADOW_ATTENUATION(from) UnitySampleShadowmap(from._ShadowCoord)
    #define READ_SHADOW_COORDS(from) float4(from._ShadowCoord.xyz, 1)
#else
    #define SHADELAB_UNSHADOWED
    #define SHADOW_COORDS(set)
    #define TRANSFER_SHADOW(to)
    #define SHADOW_ATTENUATION(from) 1.0
    #define READ_SHADOW_COORDS(from) 0
#endif

// ---- Shadows, in the newer style: found from the world position, and faded with distance.

half UnityComputeForwardShadows(float2 lightmapUV, float3 world, float4 screen) {
    float baked = UnitySampleBakedOcclusion(lightmapUV, world);
#if defined(SHADELAB_UNSHADOWED)
    return baked;
#else
    #if defined(SHADOWS_SCREEN)
        float visible = unitySampleShadow(screen);
    #elif defined(SHADOWS_CUBE)
        float visible = UnitySampleShadowmap(world - _LightPositionRange.xyz);
    #else
        float visible = UnitySampleShadowmap(mul(unity_WorldToShadow[0], float4(world, 1)));
    #endif
    float eyeDepth = dot(unity_MatrixV[2].xyz, _WorldSpaceCameraPos - world);
    float fade = UnityComputeShadowFade(UnityComputeShadowFadeDistance(world, eyeDepth));
    return UnityMixRealtimeAndBakedShadows(visible, baked, fade);
#endif
}

#define UNITY_SHADOW_COORDS(set) float4 _ShadowCoord : TEXCOORD##set;
#define UNITY_SHADOW_W(w) w
#define UNITY_READ_SHADOW_COORDS(from) 0
#if defined(SHADOWS_SHADOWMASK)
    #define UNITY_TRANSFER_SHADOW(to, lightmapUV) to._ShadowCoord.xy = (lightmapUV) * unity_LightmapST.xy + unity_LightmapST.zw;
    #define UNITY_SHADOW_ATTENUATION(from, world) \
        UnityComputeForwardShadows(from._ShadowCoord.xy, world, ComputeScreenPos(UnityWorldToClipPos(world)))
#elif defined(SHADOWS_SCREEN)
    #define UNITY_TRANSFER_SHADOW(to, lightmapUV) TRANSFER_SHADOW(to)
    #define UNITY_SHADOW_ATTENUATION(from, world) UnityComputeForwardShadows(0, world, from._ShadowCoord)
#elif defined(SHADELAB_UNSHADOWED)
    #define UNITY_TRANSFER_SHADOW(to, lightmapUV)
    #define UNITY_SHADOW_ATTENUATION(from, world) 1.0
#else
    #define UNITY_TRANSFER_SHADOW(to, lightmapUV)
    #define UNITY_SHADOW_ATTENUATION(from, world) UnityComputeForwardShadows(0, world, 0)
#endif

// ---- Falloff and cookies. Each kind of light gives the type of its coordinates, how a world
// position maps to them, and the light that arrives there.

#if defined(POINT)
    sampler2D _LightTexture0;
    #define SHADELAB_LIGHT_COORD float3
    // The light's rotation cannot show, so the matrix is not needed.
    float3 shadelab_LightCoord(float3 world) { return (world - _LightPositionRange.xyz) * _LightPositionRange.w; }
    float shadelab_LightAt(float3 at) { return shadelab_Falloff(dot(at, at)); }
#elif defined(POINT_COOKIE)
    samplerCUBE _LightTexture0;
    sampler2D _LightTextureB0;
    #define SHADELAB_LIGHT_COORD float3
    float shadelab_LightAt(float3 at) { return shadelab_Falloff(dot(at, at)) * texCUBE(_LightTexture0, at).a; }
#elif defined(SPOT)
    sampler2D _LightTexture0, _LightTextureB0;
    #define SHADELAB_LIGHT_COORD float4
    fixed UnitySpotCookie(float4 at) { return tex2D(_LightTexture0, 0.5 + at.xy / at.w).a; }
    fixed UnitySpotAttenuate(float3 at) { return shadelab_Falloff(dot(at, at)); }
    float shadelab_LightAt(float4 at) { return UnitySpotAttenuate(at.xyz) * UnitySpotCookie(at) * (at.z > 0); }
#elif defined(DIRECTIONAL_COOKIE)
    sampler2D _LightTexture0;
    #define SHADELAB_LIGHT_COORD float2
    float shadelab_LightAt(float2 at) { return tex2D(_LightTexture0, at).a; }
#endif

#ifdef SHADELAB_LIGHT_COORD
    float4x4 unity_WorldToLight;
    #ifndef POINT
        SHADELAB_LIGHT_COORD shadelab_LightCoord(float3 world) {
            return (SHADELAB_LIGHT_COORD)mul(unity_WorldToLight, float4(world, 1));
        }
    #endif
#endif

// A pass with both multi_compile_fwdbase and multi_compile_fwdadd has DIRECTIONAL beside the light's
// own keyword. As in Unity, its point and spot lights then do not fall off.
#if defined(SHADELAB_LIGHT_COORD) && !(defined(DIRECTIONAL) && (defined(POINT) || defined(SPOT)))
    #define DECLARE_LIGHT_COORDS(set) SHADELAB_LIGHT_COORD _LightCoord : TEXCOORD##set;
    #define COMPUTE_LIGHT_COORDS(to) to._LightCoord = shadelab_LightCoord(mul(unity_ObjectToWorld, v.vertex).xyz);
    #define LIGHT_ATTENUATION(from) (shadelab_LightAt(from._LightCoord) * SHADOW_ATTENUATION(from))

    // Shaders go on to read `lightCoord` and `shadow`, so those names are part of the interface.
    #define DECLARE_LIGHT_COORD(from, world) SHADELAB_LIGHT_COORD lightCoord = shadelab_LightCoord(world)
    #define UNITY_LIGHT_ATTENUATION(name, from, world) \
        DECLARE_LIGHT_COORD(from, world); \
        float shadow = UNITY_SHADOW_ATTENUATION(from, world); \
        float name = shadelab_LightAt(lightCoord) * shadow;
#else
    #define DECLARE_LIGHT_COORDS(set)
    #define COMPUTE_LIGHT_COORDS(to)
    #define LIGHT_ATTENUATION(from) SHADOW_ATTENUATION(from)
    #define UNITY_LIGHT_ATTENUATION(name, from, world) float name = UNITY_SHADOW_ATTENUATION(from, world);
#endif

// ---- Both together.

#define LIGHTING_COORDS(lightSet, shadowSet) DECLARE_LIGHT_COORDS(lightSet) SHADOW_COORDS(shadowSet)
#define TRANSFER_VERTEX_TO_FRAGMENT(to) COMPUTE_LIGHT_COORDS(to) TRANSFER_SHADOW(to)
#define UNITY_LIGHTING_COORDS(lightSet, shadowSet) DECLARE_LIGHT_COORDS(lightSet) UNITY_SHADOW_COORDS(shadowSet)
#define UNITY_TRANSFER_LIGHTING(to, lightmapUV) COMPUTE_LIGHT_COORDS(to) UNITY_TRANSFER_SHADOW(to, lightmapUV)

#endif
