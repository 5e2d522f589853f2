// Vertex inputs, view directions, alpha handling, fog and screen coordinates.
#include "Core.hlsl"

#ifndef UNITY_SHADER_VARIABLES_FUNCTIONS_INCLUDED
#define UNITY_SHADER_VARIABLES_FUNCTIONS_INCLUDED

// xy / w runs from 0 to 1 across the screen.
float4 ComputeScreenPos(float4 positionCS) {
    return float4(0.5 * (float2(positionCS.x, positionCS.y * _ProjectionParams.x) + positionCS.w), positionCS.zw);
}

VertexPositionInputs GetVertexPositionInputs(float3 positionOS) {
    float3 positionWS = TransformObjectToWorld(positionOS);
    float4 positionCS = TransformWorldToHClip(positionWS);
    VertexPositionInputs result = {positionWS, TransformWorldToView(positionWS), positionCS, ComputeScreenPos(positionCS)};
    return result;
}

VertexNormalInputs GetVertexNormalInputs(float3 normalOS) {
    VertexNormalInputs result = {real3(1, 0, 0), real3(0, 1, 0), TransformObjectToWorldNormal(normalOS)};
    return result;
}

VertexNormalInputs GetVertexNormalInputs(float3 normalOS, float4 tangentOS) {
    real3x3 frame = CreateTangentToWorld(TransformObjectToWorldNormal(normalOS), TransformObjectToWorldDir(tangentOS.xyz), tangentOS.w);
    VertexNormalInputs result = {frame[0], frame[1], frame[2]};
    return result;
}

half3 NormalizeNormalPerVertex(half3 normal) { return normalize(normal); }
half3 NormalizeNormalPerPixel(half3 normal) { return normalize(normal); }

// Shaders for versions before 10 bring their own view functions.
#if VERSION_LOWER(10, 0)
    #define SHADELAB_SINCE_10 SHADELAB_WEAK
#else
    #define SHADELAB_SINCE_10
#endif

// The view. Directions point toward the camera, and are parallel if it is orthographic.
float4 GetScaledScreenParams() { return _ScaledScreenParams; }
SHADELAB_SINCE_10 bool IsPerspectiveProjection() { return unity_OrthoParams.w == 0; }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
SHADELAB_SINCE_10 float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
SHADELAB_SINCE_10 float3 GetViewForwardDir() { return -UNITY_MATRIX_V[2].xyz; }
SHADELAB_SINCE_10 float3 GetWorldSpaceViewDir(float3 positionWS) {
    return IsPerspectiveProjection() ? _WorldSpaceCameraPos - positionWS : -GetViewForwardDir();
}
SHADELAB_SINCE_10 half3 GetWorldSpaceNormalizeViewDir(float3 positionWS) { return normalize(GetWorldSpaceViewDir(positionWS)); }
SHADELAB_WEAK half3 GetObjectSpaceNormalizeViewDir(float3 positionOS) {
    return IsPerspectiveProjection() ? normalize(TransformWorldToObject(_WorldSpaceCameraPos) - positionOS)
                                     : TransformWorldToObjectNormal(-GetViewForwardDir());
}
SHADELAB_WEAK float GetCurrentExposureMultiplier() { return 1; }

void GetLeftHandedViewSpaceMatrices(out float4x4 view, out float4x4 projection) {
    float4x4 mirror = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1);
    view = mul(mirror, UNITY_MATRIX_V);
    projection = mul(UNITY_MATRIX_P, mirror);
}

// For orthographic cameras, whose depth is linear.
SHADELAB_WEAK float LinearDepthToEyeDepth(float depth) {
#if UNITY_REVERSED_Z
    depth = 1 - depth;
#endif
    return lerp(_ProjectionParams.y, _ProjectionParams.z, depth);
}

// Alpha.
static const half kSurfaceTypeOpaque = 0, kSurfaceTypeTransparent = 1;
bool IsSurfaceTypeOpaque(half type) { return type == kSurfaceTypeOpaque; }
bool IsSurfaceTypeTransparent(half type) { return type == kSurfaceTypeTransparent; }
bool IsAlphaToMaskAvailable() { return _AlphaToMaskAvailable != 0; }

// With alpha to coverage, the result ramps across one pixel at the cutoff.
SHADELAB_WEAK half AlphaClip(half alpha, half cutoff) {
    half coverage = cutoff <= 0 ? 1 : SharpenAlpha(alpha, cutoff);
    half result = IsAlphaToMaskAvailable() ? coverage : alpha >= cutoff ? alpha : 0;
    clip(result - 1e-4);
    return result;
}

real AlphaDiscard(real alpha, real cutoff, real offset = 0) {
#ifdef _ALPHATEST_ON
    alpha = AlphaClip(alpha, cutoff + offset);
#endif
    return alpha;
}

// `surfaceType` is _Surface up to version 12, and a bool in later ones.
half OutputAlpha(half alpha, half surfaceType = 0) {
#ifdef _ALPHATEST_ON
    if (IsAlphaToMaskAvailable()) return alpha;
#endif
    return surfaceType != 0 ? alpha : 1;
}

SHADELAB_WEAK half3 AlphaModulate(half3 albedo, half alpha) {
#ifdef _ALPHAMODULATE_ON
    albedo = lerp(1, albedo, alpha);
#endif
    return albedo;
}

SHADELAB_WEAK half3 AlphaPremultiply(half3 albedo, half alpha) {
#ifdef _ALPHAPREMULTIPLY_ON
    albedo *= alpha;
#endif
    return albedo;
}

// Fog. The factor can be interpolated; the intensity is the fraction of the surface's color that remains.
#define _FOG_FRAGMENT 1
#if defined(FOG_LINEAR)
    SHADELAB_WEAK bool IsFogEnabled() { return true; }
    real ComputeFogFactorZ0ToFar(float depth) { return saturate(depth * unity_FogParams.z + unity_FogParams.w); }
    float ComputeFogIntensity(float factor) { return factor; }
#elif defined(FOG_EXP) || defined(FOG_EXP2)
    SHADELAB_WEAK bool IsFogEnabled() { return true; }
    real ComputeFogFactorZ0ToFar(float depth) { return depth * unity_FogParams.x; }
    float ComputeFogIntensity(float factor) {
    #ifdef FOG_EXP2
        factor *= factor;
    #endif
        return saturate(exp2(-factor));
    }
#else
    SHADELAB_WEAK bool IsFogEnabled() { return false; }
    real ComputeFogFactorZ0ToFar(float depth) { return 0; }
    float ComputeFogIntensity(float factor) { return 0; }
#endif

real ComputeFogFactor(float zCS) { return ComputeFogFactorZ0ToFar(UNITY_Z_0_FAR_FROM_CLIPSPACE(zCS)); }
real InitializeInputDataFog(float4 positionWS, real vertexFactor) {
    return ComputeFogFactorZ0ToFar(max(-dot(UNITY_MATRIX_V[2], positionWS) - _ProjectionParams.y, 0));
}
float3 MixFogColor(float3 color, float3 fogColor, float factor) {
#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
    color = lerp(fogColor, color, ComputeFogIntensity(factor));
#endif
    return color;
}
float3 MixFog(float3 color, float factor) { return MixFogColor(color, unity_FogColor.rgb, factor); }

// Screen coordinates.
#define UnityStereoTransformScreenSpaceTex(uv) uv

void TransformScreenUV(inout float2 uv, float height) {
#if UNITY_UV_STARTS_AT_TOP
    uv.y = height * (1 - _ScaleBiasRt.y) - uv.y * _ScaleBiasRt.x;
#endif
}
void TransformScreenUV(inout float2 uv) { TransformScreenUV(uv, _ScaledScreenParams.y); }
void TransformNormalizedScreenUV(inout float2 uv) { TransformScreenUV(uv, 1); }
float2 GetNormalizedScreenSpaceUV(float2 pixel) {
    float2 uv = pixel / _ScaledScreenParams.xy;
    TransformNormalizedScreenUV(uv);
    return uv;
}
float2 GetNormalizedScreenSpaceUV(float4 positionCS) { return GetNormalizedScreenSpaceUV(positionCS.xy); }

// Rendering layers.
#define DEFAULT_LIGHT_LAYERS 0xFFu
uint GetMeshRenderingLayer() { return asuint(unity_RenderingLayer.x); }
uint GetMeshRenderingLightLayer() { return GetMeshRenderingLayer() & DEFAULT_LIGHT_LAYERS; }
float EncodeMeshRenderingLayer(uint layers) { return PackShort(layers); }
uint EncodeMeshRenderingLayer() { return GetMeshRenderingLayer(); }
uint DecodeMeshRenderingLayer(float encoded) { return UnpackShort(encoded); }

#endif
