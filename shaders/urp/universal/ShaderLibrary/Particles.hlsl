// Color modes, fading, distortion and flipbook blending of particles.
#ifndef UNIVERSAL_PARTICLES_INCLUDED
#define UNIVERSAL_PARTICLES_INCLUDED

#include "SurfaceInput.hlsl"
#include "DeclareDepthTexture.hlsl"
#include "DeclareOpaqueTexture.hlsl"
#include "ParticlesInstancing.hlsl"
#include "../../core/ShaderLibrary/Color.hlsl"

struct ParticleParams {
    float4 positionWS;
    float4 vertexColor;
    float4 projectedPosition;
    half4 baseColor;
    float3 blendUv;
    float2 uv;
};

#if defined(_ALPHAPREMULTIPLY_ON)
    #define ALBEDO_MUL albedo
    #define SOFT_PARTICLE_MUL_ALBEDO(color, fade) color * fade
#elif defined(_ALPHAMODULATE_ON)
    #define ALBEDO_MUL albedo.a
    #define SOFT_PARTICLE_MUL_ALBEDO(color, fade) half4(lerp(1, color.rgb, color.a * fade), color.a * fade)
#else
    #define ALBEDO_MUL albedo.a
    #define SOFT_PARTICLE_MUL_ALBEDO(color, fade) color * half4(1, 1, 1, fade)
#endif

// `mode` is the sign of the particle's color, then 1 to take the magnitude of the sum.
half4 MixParticleColor(half4 base, half4 particle, half4 mode) {
#if defined(_COLOROVERLAY_ON)
    half3 color = base.rgb < 0.5 ? 2 * base.rgb * particle.rgb : 1 - 2 * (1 - base.rgb) * (1 - particle.rgb);
#elif defined(_COLORCOLOR_ON)
    half3 color = HsvToRgb(half3(RgbToHsv(particle.rgb).xy, RgbToHsv(base.rgb).z));
#elif defined(_COLORADDSUBDIFF_ON)
    half3 color = base.rgb + mode.x * particle.rgb;
    color = lerp(color, abs(color), mode.y);
#else
    half3 color = base.rgb * particle.rgb;
#endif
    return half4(color, base.a * particle.a);
}

float shadelab_GetEyeDepth(float depth) { return IsPerspectiveProjection() ? LinearEyeDepth(depth, _ZBufferParams) : LinearDepthToEyeDepth(depth); }

// `scale` is the reciprocal of the distance over which the fade runs.
float SoftParticles(float start, float scale, float4 projected) {
    if (start <= 0 && scale <= 0) return 1;
    float sceneDepth = shadelab_GetEyeDepth(SampleSceneDepth(projected.xy / projected.w));
    return saturate(scale * (sceneDepth - start - LinearEyeDepth(projected.z / projected.w, _ZBufferParams)));
}
float SoftParticles(float start, float scale, ParticleParams particle) {
    if (start <= 0 && scale <= 0) return 1;
    float sceneDepth = shadelab_GetEyeDepth(SampleSceneDepth(particle.projectedPosition.xy / particle.projectedPosition.w));
    return saturate(scale * (sceneDepth - start - LinearEyeDepth(particle.positionWS.xyz, UNITY_MATRIX_V)));
}
half CameraFade(float start, float scale, float4 projected) {
    return saturate(scale * (LinearEyeDepth(projected.z / projected.w, _ZBufferParams) - start));
}

half3 AlphaModulateAndPremultiply(half3 albedo, half alpha) { return AlphaPremultiply(AlphaModulate(albedo, alpha), alpha); }

half3 Distortion(float4 color, float3 normalTS, half strength, half blend, float4 projected) {
    half3 behind = SampleSceneColor(projected.xy / projected.w + normalTS.xy * strength * color.a);
    return lerp(behind, color.rgb, saturate(color.a - blend));
}

// `next` is the next frame's coordinate and its weight.
half4 BlendTexture(TEXTURE2D_PARAM(map, state), float2 uv, float3 next) {
    half4 texel = map.Sample(state, uv);
#ifdef _FLIPBOOKBLENDING_ON
    texel = lerp(texel, map.Sample(state, next.xy), next.z);
#endif
    return texel;
}

half3 SampleNormalTS(float2 uv, float3 next, TEXTURE2D_PARAM(map, state), half scale = 1) {
#ifdef _NORMALMAP
    return UnpackNormalScale(BlendTexture(map, state, uv, next), scale);
#else
    return half3(0, 0, 1);
#endif
}

half4 GetParticleColor(half4 color) { return color; }
void GetParticleTexcoords(out float2 uv, float2 texcoord) { uv = texcoord; }
void GetParticleTexcoords(out float2 uv, out float3 next, float4 texcoords, float blend) {
    uv = texcoords.xy;
    next = float3(texcoords.zw, blend);
}

#endif
