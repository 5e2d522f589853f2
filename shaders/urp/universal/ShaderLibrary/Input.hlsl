// The uniforms that URP adds, the matrix macros, and the geometry that lighting functions take.
#ifndef UNIVERSAL_INPUT_INCLUDED
#define UNIVERSAL_INPUT_INCLUDED

#include "../../core/ShaderLibrary/Common.hlsl"
#include "UnityInput.hlsl"

#define MAX_VISIBLE_LIGHTS 256
#define USE_STRUCTURED_BUFFER_FOR_LIGHT_DATA 0

struct InputData {
    float3 positionWS;
    float4 positionCS;
    float3 normalWS;
    half3 viewDirectionWS;
    float4 shadowCoord;
    half fogCoord;
    half3 vertexLighting;
    half3 bakedGI;
    float2 normalizedScreenSpaceUV;
    half4 shadowMask;
    half3x3 tangentToWorld;
#ifdef DEBUG_DISPLAY
    half2 dynamicLightmapUV, staticLightmapUV;
    float3 vertexSH, originalColor;
    half3 brdfDiffuse, brdfSpecular;
    float2 uv;
    uint mipCount;
    float4 texelSize, mipInfo, streamInfo, probeOcclusion;
#endif
};

float4 _ScaledScreenParams;
SHADELAB_WEAK float2 _GlobalMipBias;
SHADELAB_WEAK float _AlphaToMaskAvailable;
half4 _GlossyEnvironmentColor, _GlossyEnvironmentCubeMap_HDR, _SubtractiveShadowColor, _AmbientOcclusionParam;
TextureCube _GlossyEnvironmentCubeMap;
SamplerState sampler_GlossyEnvironmentCubeMap;

float4 _MainLightPosition;
half4 _MainLightColor, _MainLightOcclusionProbes, _AdditionalLightsCount;
uint _MainLightLayerMask;
SHADELAB_WEAK uint _AdditionalLightsDirectionalCount; // version 13; always 0, as the draw's list has them
float4 _AdditionalLightsPosition[MAX_VISIBLE_LIGHTS];
half4 _AdditionalLightsColor[MAX_VISIBLE_LIGHTS];
half4 _AdditionalLightsAttenuation[MAX_VISIBLE_LIGHTS];
half4 _AdditionalLightsSpotDir[MAX_VISIBLE_LIGHTS];
half4 _AdditionalLightsOcclusionProbes[MAX_VISIBLE_LIGHTS];
float _AdditionalLightsLayerMasks[MAX_VISIBLE_LIGHTS];

// The draw's additional lights. unity_LightIndices has the first eight, and Forward+ has no such limit.
// A count above SHADELAB_MAX_LISTED_LIGHTS stands for all visible lights, in order.
#define SHADELAB_MAX_LISTED_LIGHTS 64
float shadelab_LightCount;
float4 shadelab_LightIndices[SHADELAB_MAX_LISTED_LIGHTS / 4];

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_I_P unity_MatrixInvP
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_I_VP unity_MatrixInvVP
#define UNITY_MATRIX_MV mul(UNITY_MATRIX_V, UNITY_MATRIX_M)
#define UNITY_MATRIX_MVP mul(UNITY_MATRIX_VP, UNITY_MATRIX_M)
#define UNITY_MATRIX_T_MV transpose(UNITY_MATRIX_MV)
#define UNITY_MATRIX_IT_MV transpose(mul(UNITY_MATRIX_I_M, UNITY_MATRIX_I_V))
#define UNITY_PREV_MATRIX_M unity_MatrixPreviousM
#define UNITY_PREV_MATRIX_I_M unity_MatrixPreviousMI
#define _InvCameraViewProj unity_MatrixInvVP

#include "../../core/ShaderLibrary/UnityInstancing.hlsl"
#include "../../core/ShaderLibrary/SpaceTransforms.hlsl"

#endif
