#pragma vertex GraphVertexProgram
#pragma fragment GraphFragmentProgram
#include "Stages.hlsl"

half4 GraphFragmentProgram(GRAPH_FRAGMENT_PARAMETERS) : SV_Target {
    GraphInputs IN = Graph_CreateInputs(GRAPH_FRAGMENT_ARGUMENTS);
    Graph_TestCoverage(IN);
    GraphSurface surface = Graph_CreateSurface(IN);
    Graph_EvaluateNormal(IN, surface);
    return half4(Graph_GetShadingNormal(IN, surface), 0);
}
