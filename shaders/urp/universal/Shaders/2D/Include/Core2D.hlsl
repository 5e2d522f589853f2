// Sprite helpers. Sprites arrive already posed, so skinning has nothing to do.
#ifndef CORE_2D_INCLUDED
#define CORE_2D_INCLUDED

#include "../../../ShaderLibrary/Core.hlsl"

#define UNITY_SKINNED_VERTEX_INPUTS
#define UNITY_SKINNED_VERTEX_COMPUTE(vertex)

float3 UnityFlipSprite(float3 position, float2 flip) { return float3(position.xy * flip, position.z); }
void SetUpSpriteInstanceProperties() {}

#endif
