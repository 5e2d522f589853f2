// As in Unity, an Unlit graph gets fog only through a Fog node.
#pragma vertex GraphVertexProgram
#pragma fragment GraphFragmentProgram
#pragma multi_compile_fog
#include "Stages.hlsl"

half4 GraphFragmentProgram(GRAPH_FRAGMENT_PARAMETERS) : SV_Target {
    GraphSurface surface = Graph_ProcessSurface(Graph_CreateInputs(GRAPH_FRAGMENT_ARGUMENTS));
    return half4(surface.baseColor, surface.alpha);
}
