#pragma vertex GraphVertexProgram
#pragma fragment GraphFragmentProgram
#include "Stages.hlsl"

half4 GraphFragmentProgram(GRAPH_FRAGMENT_PARAMETERS) : SV_Target {
    Graph_TestCoverage(Graph_CreateInputs(GRAPH_FRAGMENT_ARGUMENTS));
    return varyings.pos.z;
}
