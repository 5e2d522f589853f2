// Meta passes feed Unity's lightmapper and are never drawn. These exist for files that include
// this for all their passes, and mean what they do outside a bake: nothing is asked for.
#ifndef UNITY_META_PASS_INCLUDED
#define UNITY_META_PASS_INCLUDED

bool4 unity_MetaVertexControl, unity_MetaFragmentControl;
int unity_VisualizationMode;
float unity_OneOverOutputBoost, unity_MaxOutputValue, unity_UseLinearSpace;

#ifdef EDITOR_VISUALIZATION
    #define EDITORVIZ_TEXTURE 2
    #define EDITORVIZ_SHOWLIGHTMASK 3
    int unity_EditorViz_UVIndex;
    float4 unity_EditorViz_Texture_ST;
    float4x4 unity_EditorViz_WorldToLight;
#endif

struct UnityMetaInput {
    float3 Albedo;
    float3 Emission;
    float3 SpecularColor;
#ifdef EDITOR_VISUALIZATION
    float2 VizUV;
    float4 LightCoord;
#endif
};

float4 UnityMetaVertexPosition(float4 position, float2 bakedUV, float2 realtimeUV, float4 bakedTiling, float4 realtimeTiling) {
    return mul(unity_MatrixVP, float4(position.xyz, 1));
}

half4 UnityMetaFragment(UnityMetaInput surface) { return 0; }

float2 UnityMetaVizUV(int set, float2 first, float2 second, float2 third, float4 tiling) {
    return (set == 0 ? first : set == 1 ? second : third) * tiling.xy + tiling.zw;
}

#endif
