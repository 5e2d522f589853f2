// The raw depth of opaque objects.
#ifndef UNITY_DECLARE_DEPTH_TEXTURE_INCLUDED
#define UNITY_DECLARE_DEPTH_TEXTURE_INCLUDED

#include "Core.hlsl"

Texture2D _CameraDepthTexture;
SamplerState sampler_CameraDepthTexture;
SHADELAB_WEAK float4 _CameraDepthTexture_TexelSize;

float SampleSceneDepth(float2 uv, SamplerState state) { return _CameraDepthTexture.Sample(state, uv).r; }
float SampleSceneDepth(float2 uv) { return SampleSceneDepth(uv, sampler_CameraDepthTexture); }
float LoadSceneDepth(uint2 pixel) { return LOAD_TEXTURE2D(_CameraDepthTexture, pixel).r; }

#endif
