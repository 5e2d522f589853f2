// The uniforms that every CGPROGRAM can read. src/compiler/ir/uniforms.h lists those that the engine
// fills; the rest belong to features that shadelab lacks, and read zero.
#ifndef UNITY_SHADER_VARIABLES_INCLUDED
#define UNITY_SHADER_VARIABLES_INCLUDED

#include "HLSLSupport.cginc"

#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
    #define USING_DIRECTIONAL_LIGHT
#endif

float4 _Time, _SinTime, _CosTime, unity_DeltaTime;

// The camera.
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams;
float4 unity_CameraWorldClipPlanes[6];
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_CameraToWorld, unity_WorldToCamera;

// The view being drawn, which is the light's while a shadow map renders.
float4x4 unity_MatrixV, unity_MatrixInvV, unity_MatrixVP, glstate_matrix_projection;

// The object.
float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4 unity_WorldTransformParams, unity_LODFade;

// Products cost nothing in a program that does not read them.
static float4x4 unity_MatrixMV = mul(unity_MatrixV, unity_ObjectToWorld);
static float4x4 unity_MatrixMVP = mul(unity_MatrixVP, unity_ObjectToWorld);
static float4x4 unity_MatrixTMV = transpose(unity_MatrixMV);
static float4x4 unity_MatrixITMV = transpose(mul(unity_WorldToObject, unity_MatrixInvV));

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_MV unity_MatrixMV
#define UNITY_MATRIX_MVP unity_MatrixMVP
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_T_MV unity_MatrixTMV
#define UNITY_MATRIX_IT_MV unity_MatrixITMV

// Texture matrices have been the identity since Unity 5.
#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define UNITY_MATRIX_TEXTURE1 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE2 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE3 UNITY_MATRIX_TEXTURE0

// The pass's light, and its shadow.
float4 _WorldSpaceLightPos0, _LightPositionRange, _LightProjectionParams;
float4 _LightShadowData, unity_LightShadowBias, unity_ShadowFadeCenterAndType;
float4 unity_ShadowSplitSpheres[4], unity_ShadowSplitSqRadii, _LightSplitsNear, _LightSplitsFar;
float4x4 unity_WorldToShadow[4];

// Per-vertex lights: four in world space for ForwardBase, eight in view space for Vertex passes.
float4 unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_4LightAtten0;
float4 unity_LightColor[8], unity_LightPosition[8], unity_LightAtten[8], unity_SpotDirection[8];

// Ambient light, reflections and fog.
float4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;
float4 unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround, glstate_lightmodel_ambient;
#define UNITY_LIGHTMODEL_AMBIENT (2 * glstate_lightmodel_ambient)

UNITY_DECLARE_TEXCUBE(unity_SpecCube0);
TextureCube unity_SpecCube1;
float4 unity_SpecCube0_HDR, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax, unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_HDR, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax, unity_SpecCube1_ProbePosition;
float4 unity_IndirectSpecColor;

float4 unity_FogColor, unity_FogParams;

// Baked lighting. Real-time GI, probe volumes, stereo and the old names read zero.
UNITY_DECLARE_TEX2D(unity_Lightmap);
UNITY_DECLARE_TEX2D(unity_DynamicLightmap);
UNITY_DECLARE_TEX2D(unity_ShadowMask);
Texture2D unity_LightmapInd, unity_DynamicDirectionality, unity_DynamicNormal;
float4 unity_LightmapST, unity_DynamicLightmapST, unity_ShadowColor, unity_RenderingLayer;
float4 unity_OcclusionMaskSelector, unity_ProbesOcclusion, unity_ProbeVolumeParams;
float3 unity_LightColor0, unity_LightColor1, unity_LightColor2, unity_LightColor3;
UNITY_DECLARE_TEX3D(unity_ProbeVolumeSH);
float4x4 unity_ProbeVolumeWorldToObject;
float3 unity_ProbeVolumeMin, unity_ProbeVolumeSizeInv;
int unity_StereoEyeIndex;
#ifdef STEREO_INSTANCING_ON
    #define UNITY_STEREO_INSTANCING_ENABLED
#endif
#if defined(UNITY_SINGLE_PASS_STEREO) || defined(UNITY_STEREO_INSTANCING_ENABLED)
    #define USING_STEREO_MATRICES
    float4x4 unity_StereoMatrixP[2], unity_StereoMatrixV[2], unity_StereoMatrixInvV[2], unity_StereoMatrixVP[2];
    float4x4 unity_StereoCameraProjection[2], unity_StereoCameraInvProjection[2];
    float4x4 unity_StereoWorldToCamera[2], unity_StereoCameraToWorld[2];
    float3 unity_StereoWorldSpaceCameraPos[2];
    float4 unity_StereoScaleOffset[2];
#endif

#endif
