#pragma vertex GraphVertexProgram
#pragma fragment GraphFragmentProgram
#include "Stages.hlsl"

half4 GraphFragmentProgram(GRAPH_FRAGMENT_PARAMETERS) : SV_Target {
    GraphInputs IN = Graph_CreateInputs(GRAPH_FRAGMENT_ARGUMENTS);
    GraphSurface surface = Graph_ProcessSurface(IN);
#ifdef GRAPH_WRITES_SPRITE_COLOR
    half4 color = surface.spriteColor;
#else
    half4 color = half4(surface.baseColor, surface.alpha);
#endif
#ifdef GRAPH_TINTS_SPRITE
    color *= IN.color;
#endif
    return color;
}
