// URP's names for the Meta pass's types and functions.
#ifndef UNIVERSAL_META_INPUT_INCLUDED
#define UNIVERSAL_META_INPUT_INCLUDED

#include "Lighting.hlsl"
#include "../../core/ShaderLibrary/MetaPass.hlsl"

#define MetaInput UnityMetaInput
#define MetaFragment UnityMetaFragment

float4 MetaVertexPosition(float4 positionOS, float2 staticUV, float2 dynamicUV, float4 staticTransform, float4 dynamicTransform) {
    return UnityMetaVertexPosition(positionOS.xyz, staticUV, dynamicUV, staticTransform, dynamicTransform);
}

#endif
