// Decals are not drawn, so applying them leaves a surface unchanged.
#ifndef UNIVERSAL_DBUFFER_INCLUDED
#define UNIVERSAL_DBUFFER_INCLUDED

#include "Core.hlsl"
#include "SurfaceData.hlsl"

void ApplyDecal(float4 positionCS, inout half3 albedo, inout half3 specular, inout half3 normal, inout half metallic,
                inout half occlusion, inout half smoothness) {}
void ApplyDecalToBaseColor(float4 positionCS, inout half3 albedo) {}
void ApplyDecalToBaseColorAndNormal(float4 positionCS, inout half3 albedo, inout half3 normal) {}
void ApplyDecalToSurfaceData(float4 positionCS, inout SurfaceData surface, inout InputData input) {}

#endif
