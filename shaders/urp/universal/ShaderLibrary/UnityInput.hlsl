// The uniforms that the engine provides in every pipeline.
#ifndef UNIVERSAL_SHADER_VARIABLES_INCLUDED
#define UNIVERSAL_SHADER_VARIABLES_INCLUDED

float4 _Time, _SinTime, _CosTime, unity_DeltaTime, _TimeParameters;
SHADELAB_WEAK float4 _LastTimeParameters;

// The camera.
float3 _WorldSpaceCameraPos;
float4 _ProjectionParams, _ScreenParams, _ZBufferParams, unity_OrthoParams, _ScaleBiasRt, _ScreenSize;
float4 unity_CameraWorldClipPlanes[6];
float4x4 unity_CameraProjection, unity_CameraInvProjection, unity_WorldToCamera, unity_CameraToWorld;

// The view being drawn, which is the light's while a shadow map renders.
float4x4 unity_MatrixV, unity_MatrixInvV, unity_MatrixVP, unity_MatrixInvVP, glstate_matrix_projection, unity_MatrixInvP;

// The object.
float4x4 unity_ObjectToWorld, unity_WorldToObject;
float4 unity_WorldTransformParams, unity_LODFade, unity_RenderingLayer;
float4 unity_RendererBounds_Min, unity_RendererBounds_Max;
half4 unity_LightData, unity_LightIndices[2];
SHADELAB_WEAK float4 unity_SpriteColor, unity_SpriteProps;

// Ambient light, reflections, lightmaps and fog.
float4 unity_SHAr, unity_SHAg, unity_SHAb, unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;
float4 unity_AmbientSky, unity_AmbientEquator, unity_AmbientGround, glstate_lightmodel_ambient;
#define UNITY_LIGHTMODEL_AMBIENT (2 * glstate_lightmodel_ambient)
TextureCube unity_SpecCube0, unity_SpecCube1;
SamplerState samplerunity_SpecCube0, samplerunity_SpecCube1;
float4 unity_SpecCube0_HDR, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax, unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_HDR, unity_SpecCube1_BoxMin, unity_SpecCube1_BoxMax, unity_SpecCube1_ProbePosition;
Texture2D unity_Lightmap, unity_LightmapInd, unity_ShadowMask, unity_DynamicLightmap, unity_DynamicDirectionality;
SamplerState samplerunity_Lightmap, samplerunity_ShadowMask, samplerunity_DynamicLightmap;
float4 unity_LightmapST, unity_DynamicLightmapST, unity_ProbesOcclusion, unity_ShadowColor, unity_IndirectSpecColor;
float4 unity_FogColor, unity_FogParams;

// Motion vectors, stereo and HDRP's names: declared so that shaders which mention them compile.
SHADELAB_WEAK float4x4 unity_MatrixPreviousM, unity_MatrixPreviousMI, _PrevViewProjMatrix, _NonJitteredViewProjMatrix;
SHADELAB_WEAK float4x4 _ViewProjMatrix, _ViewMatrix, _ProjMatrix, _InvViewProjMatrix, _InvViewMatrix, _InvProjMatrix;
SHADELAB_WEAK float4 unity_MotionVectorsParams, unity_StereoScaleOffset, _InvProjParam, _FrustumPlanes[6], _RTHandleScale;
int unity_StereoEyeIndex;

#endif
