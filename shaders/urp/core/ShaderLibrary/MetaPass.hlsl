// What a Meta pass gives the lightmap baker. No such pass is drawn, but `check` compiles it.
#ifndef UNITY_META_PASS_INCLUDED
#define UNITY_META_PASS_INCLUDED

#include "EntityLighting.hlsl"

struct UnityMetaInput {
    half3 Albedo;
    half3 Emission;
#ifdef EDITOR_VISUALIZATION
    float2 VizUV;
    float4 LightCoord;
#endif
#if UNITY_VERSION < 202120
    half3 SpecularColor;
#endif
};

bool4 unity_MetaVertexControl, unity_MetaFragmentControl;
float unity_OneOverOutputBoost, unity_MaxOutputValue, unity_UseLinearSpace;

void UnityEditorVizData(float3 position, float2 uv0, float2 uv1, float2 uv2, out float2 uv, out float4 lightPosition) {
    uv = uv0;
    lightPosition = float4(position, 1);
}

float4 UnityMetaVertexPosition(float3 position, float2 staticUV, float2 dynamicUV, float4 staticTransform, float4 dynamicTransform) {
    float2 uv = unity_MetaVertexControl.y ? dynamicUV * dynamicTransform.xy + dynamicTransform.zw
                                          : staticUV * staticTransform.xy + staticTransform.zw;
    return TransformWorldToHClip(float3(uv, position.z > 0 ? FLT_MIN : 0));
}
float4 UnityMetaVertexPosition(float3 position, float2 staticUV, float2 dynamicUV) {
    return UnityMetaVertexPosition(position, staticUV, dynamicUV, unity_LightmapST, unity_DynamicLightmapST);
}

half4 UnityMetaFragment(UnityMetaInput input) {
    half3 albedo = min(PositivePow(input.Albedo, saturate(unity_OneOverOutputBoost)), unity_MaxOutputValue);
    return half4(unity_MetaFragmentControl.y ? input.Emission : albedo, 1);
}

#endif
