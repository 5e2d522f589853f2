#pragma vertex GraphVertexProgram
#pragma fragment GraphFragmentProgram
#pragma multi_compile_fog
#include_with_pragmas "../urp/universal/Shaders/LightingKeywords.hlsl"
#include "Stages.hlsl"

half4 GraphFragmentProgram(GRAPH_FRAGMENT_PARAMETERS) : SV_Target {
    GraphInputs IN = Graph_CreateInputs(GRAPH_FRAGMENT_ARGUMENTS);
    GraphSurface graph = Graph_ProcessSurface(IN);

    InputData data = (InputData)0;
    data.positionWS = IN.positionWS;
    data.normalWS = Graph_GetShadingNormal(IN, graph);
    data.viewDirectionWS = Graph_GetWorldViewDirection(IN);
    data.normalizedScreenSpaceUV = Graph_GetDefaultScreenPosition(IN).xy;
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    data.shadowCoord = TransformWorldToShadowCoord(IN.positionWS);
#endif
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    data.vertexLighting = VertexLighting(IN.positionWS, IN.normalWS);
#endif
    data.bakedGI = Graph_SampleBakedGI(data.normalWS, IN.uv1.xy, true);
    data.shadowMask = SAMPLE_SHADOWMASK(IN.uv1.xy * unity_LightmapST.xy + unity_LightmapST.zw);

    SurfaceData surface = (SurfaceData)0;
    surface.albedo = graph.baseColor;
#ifdef _SPECULAR_SETUP
    surface.specular = graph.specular;
#else
    surface.metallic = saturate(graph.metallic);
#endif
    surface.smoothness = saturate(graph.smoothness);
    surface.occlusion = graph.occlusion;
    surface.emission = graph.emission;
    surface.alpha = saturate(graph.alpha);
    surface.clearCoatMask = saturate(graph.coatMask);
    surface.clearCoatSmoothness = saturate(graph.coatSmoothness);
    half4 color = UniversalFragmentPBR(data, surface);
    return half4(lerp(color.rgb, unity_FogColor.rgb, Graph_GetFogDensity(IN.positionOS)), surface.alpha);
}
