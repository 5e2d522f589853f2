// ForwardBase and ForwardAdd, with the lighting of a Standard surface shader.
#pragma vertex GraphLitVertexProgram
#pragma fragment GraphFragmentProgram
#pragma multi_compile_fog
#define GRAPH_PASS_VARYINGS UNITY_SHADOW_COORDS(8)
#include "Stages.hlsl"

GraphVaryings GraphLitVertexProgram(GraphAttributes v) {
    GraphVaryings varyings = Graph_ProcessVertex(v);
    UNITY_TRANSFER_SHADOW(varyings, v.uv1.xy);
    return varyings;
}

half4 GraphFragmentProgram(GRAPH_FRAGMENT_PARAMETERS) : SV_Target {
    GraphInputs IN = Graph_CreateInputs(GRAPH_FRAGMENT_ARGUMENTS);
    GraphSurface graph = Graph_ProcessSurface(IN);
    SurfaceOutputStandard surface = (SurfaceOutputStandard)0;
    surface.Albedo = graph.baseColor;
    surface.Normal = Graph_GetShadingNormal(IN, graph);
    surface.Metallic = saturate(graph.metallic);
    surface.Smoothness = saturate(graph.smoothness);
    surface.Occlusion = graph.occlusion;
    surface.Alpha = saturate(graph.alpha);

    UNITY_LIGHT_ATTENUATION(attenuation, varyings, IN.positionWS)
    float3 view = Graph_GetWorldViewDirection(IN);
    UnityGI gi = (UnityGI)0;
    gi.light.color = _LightColor0.rgb;
    gi.light.dir = Graph_SafeNormalize(UnityWorldSpaceLightDir(IN.positionWS));
    float fog = Graph_GetFogDensity(IN.positionOS);
#ifdef UNITY_PASS_FORWARDADD
    gi.light.color *= attenuation;
    half4 color = LightingStandard(surface, view, gi);
    return half4(color.rgb * (1 - fog), color.a);
#else
    UnityGIInput data = (UnityGIInput)0;
    data.light = gi.light;
    data.worldPos = IN.positionWS;
    data.worldViewDir = view;
    data.atten = attenuation;
    data.lightmapUV.xy = IN.uv1.xy * unity_LightmapST.xy + unity_LightmapST.zw;
    #if defined(VERTEXLIGHT_ON) && !defined(LIGHTMAP_ON)
        data.ambient = Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_LightColor[0].rgb,
                                         unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
                                         unity_4LightAtten0, IN.positionWS, IN.normalWS);
    #endif
    #ifndef LIGHTMAP_ON
        data.ambient = ShadeSHPerVertex(IN.normalWS, data.ambient);
    #endif
    data.probeHDR[0] = unity_SpecCube0_HDR;
    data.probeHDR[1] = unity_SpecCube1_HDR;
    #if defined(UNITY_SPECCUBE_BLENDING) || defined(UNITY_SPECCUBE_BOX_PROJECTION)
        data.boxMin[0] = unity_SpecCube0_BoxMin;
    #endif
    #ifdef UNITY_SPECCUBE_BOX_PROJECTION
        data.boxMax[0] = unity_SpecCube0_BoxMax;
        data.probePosition[0] = unity_SpecCube0_ProbePosition;
        data.boxMin[1] = unity_SpecCube1_BoxMin;
        data.boxMax[1] = unity_SpecCube1_BoxMax;
        data.probePosition[1] = unity_SpecCube1_ProbePosition;
    #endif
    LightingStandard_GI(surface, data, gi);
    half4 color = LightingStandard(surface, view, gi);
    return half4(lerp(color.rgb + graph.emission, unity_FogColor.rgb, fog), color.a);
#endif
}
