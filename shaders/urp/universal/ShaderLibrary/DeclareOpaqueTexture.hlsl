// The frame after opaque objects and the skybox.
#ifndef UNITY_DECLARE_OPAQUE_TEXTURE_INCLUDED
#define UNITY_DECLARE_OPAQUE_TEXTURE_INCLUDED

#include "Core.hlsl"

Texture2D _CameraOpaqueTexture;
SamplerState sampler_CameraOpaqueTexture;
SHADELAB_WEAK float4 _CameraOpaqueTexture_TexelSize;

float3 SampleSceneColor(float2 uv, SamplerState state) { return _CameraOpaqueTexture.Sample(state, uv).rgb; }
float3 SampleSceneColor(float2 uv) { return SampleSceneColor(uv, sampler_CameraOpaqueTexture); }
float3 LoadSceneColor(uint2 pixel) { return LOAD_TEXTURE2D(_CameraOpaqueTexture, pixel).rgb; }

#endif
