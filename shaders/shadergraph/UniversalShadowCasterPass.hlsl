#pragma vertex GraphShadowVertexProgram
#pragma fragment GraphFragmentProgram
#pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW
#include "Stages.hlsl"

float3 _LightDirection, _LightPosition;

GraphVaryings GraphShadowVertexProgram(GraphAttributes v) {
    GraphVaryings varyings = Graph_ProcessVertex(v);
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
    float3 toLight = normalize(_LightPosition - varyings.positionWS.xyz);
#else
    float3 toLight = _LightDirection;
#endif
    varyings.pos = TransformWorldToHClip(ApplyShadowBias(varyings.positionWS.xyz, varyings.normalWS, toLight));
#ifndef _CASTING_PUNCTUAL_LIGHT_SHADOW
    // A caster behind a directional light's near plane still casts.
    float nearPlane = varyings.pos.w * UNITY_NEAR_CLIP_VALUE;
    varyings.pos.z = GRAPH_DEPTH_SIGN > 0 ? min(varyings.pos.z, nearPlane) : max(varyings.pos.z, nearPlane);
#endif
    return varyings;
}

half4 GraphFragmentProgram(GRAPH_FRAGMENT_PARAMETERS) : SV_Target {
    Graph_TestCoverage(Graph_CreateInputs(GRAPH_FRAGMENT_ARGUMENTS));
    return 0;
}
