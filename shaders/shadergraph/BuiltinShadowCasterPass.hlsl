#pragma vertex GraphShadowVertexProgram
#pragma fragment GraphFragmentProgram
#pragma multi_compile_shadowcaster
#define GRAPH_PASS_VARYINGS float3 vec : TEXCOORD8; // the name that TRANSFER_SHADOW_CASTER_NORMALOFFSET writes
#include "Stages.hlsl"

GraphVaryings GraphShadowVertexProgram(GraphAttributes v) {
    GraphVaryings o = Graph_ProcessVertex(v);
    TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
    return o;
}

half4 GraphFragmentProgram(GRAPH_FRAGMENT_PARAMETERS) : SV_Target {
    Graph_TestCoverage(Graph_CreateInputs(GRAPH_FRAGMENT_ARGUMENTS));
    SHADOW_CASTER_FRAGMENT(varyings)
}
