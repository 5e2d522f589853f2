// The world-space normals of opaque objects.
#ifndef UNITY_DECLARE_NORMALS_TEXTURE_INCLUDED
#define UNITY_DECLARE_NORMALS_TEXTURE_INCLUDED

#include "Core.hlsl"

Texture2D _CameraNormalsTexture;
SamplerState sampler_CameraNormalsTexture;
SHADELAB_WEAK float4 _CameraNormalsTexture_TexelSize;

float3 SampleSceneNormals(float2 uv, SamplerState state) { return _CameraNormalsTexture.Sample(state, uv).xyz; }
float3 SampleSceneNormals(float2 uv) { return SampleSceneNormals(uv, sampler_CameraNormalsTexture); }
float3 LoadSceneNormals(uint2 pixel) { return LOAD_TEXTURE2D(_CameraNormalsTexture, pixel).xyz; }

#endif
