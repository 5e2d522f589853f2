// One triangle covers the screen. A pixel's position and normal come from the depth and normals textures.
#pragma vertex GraphFullscreenVertexProgram
#pragma fragment GraphFragmentProgram
#include "Stages.hlsl"

float4 GraphFullscreenVertexProgram(uint vertexID : SV_VertexID, out float2 uv : TEXCOORD0) : SV_POSITION {
    uv = GetFullScreenTriangleTexCoord(vertexID);
    return GetFullScreenTriangleVertexPosition(vertexID, UNITY_RAW_FAR_CLIP_VALUE);
}

half4 GraphFragmentProgram(float2 uv : TEXCOORD0
#ifdef GRAPH_DEPTH_WRITE_MODE
                           , out float depth : SV_Depth
#endif
) : SV_Target {
    GraphInputs IN = (GraphInputs)0;
    IN.uv0 = IN.screenPosition = float4(uv, 0, 1);
    IN.color = 1;
    IN.isFrontFace = true;
#ifdef GRAPH_READS_POSITION
    IN.positionOS = IN.positionWS = Graph_UnprojectFromScreen(float3(uv, Graph_GetSceneDepthRaw(uv)));
#endif
#ifdef GRAPH_READS_NORMAL
    IN.normalOS = IN.normalWS = SHADERGRAPH_SAMPLE_SCENE_NORMAL(uv);
#endif
    IN.tangentWS = float3(0, 1, 0);
    IN.bitangentWS = cross(IN.tangentWS, IN.normalWS);
    GraphSurface surface = Graph_ProcessSurface(IN);
#if !defined(GRAPH_DEPTH_WRITE_MODE)
#elif GRAPH_DEPTH_WRITE_MODE == 0
    depth = (1 / surface.depth - _ZBufferParams.w) / _ZBufferParams.z;
#elif GRAPH_DEPTH_WRITE_MODE == 1
    depth = (1 / surface.depth - _ZBufferParams.y) / _ZBufferParams.x;
#else
    depth = surface.depth;
#endif
    return half4(surface.baseColor, surface.alpha);
}
