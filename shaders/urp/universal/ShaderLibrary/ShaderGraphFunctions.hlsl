// What Shader Graph's scene nodes read from the pipeline. The REQUIRE_ macros enable the camera's textures.
#ifndef UNITY_GRAPHFUNCTIONS_LW_INCLUDED
#define UNITY_GRAPHFUNCTIONS_LW_INCLUDED

#include "Lighting.hlsl"
#include "../../shadergraph/ShaderGraphLibrary/Functions.hlsl"

#ifdef REQUIRE_DEPTH_TEXTURE
    #include "DeclareDepthTexture.hlsl"
    float shadergraph_LWSampleSceneDepth(float2 uv) { return SampleSceneDepth(uv); }
#else
    float shadergraph_LWSampleSceneDepth(float2 uv) { return 0; }
#endif
#ifdef REQUIRE_OPAQUE_TEXTURE
    #include "DeclareOpaqueTexture.hlsl"
    float3 shadergraph_LWSampleSceneColor(float2 uv) { return SampleSceneColor(uv); }
#else
    float3 shadergraph_LWSampleSceneColor(float2 uv) { return 0; }
#endif
#ifdef REQUIRE_NORMAL_TEXTURE
    #include "DeclareNormalsTexture.hlsl"
    float3 shadergraph_LWSampleSceneNormals(float2 uv) { return SampleSceneNormals(uv); }
#else
    float3 shadergraph_LWSampleSceneNormals(float2 uv) { return 0; }
#endif

float3 shadergraph_LWBakedGI(float3 positionWS, float3 normalWS, float2 staticUV, float2 dynamicUV, bool appliesScale) {
#ifdef LIGHTMAP_ON
    return SampleLightmap(appliesScale ? staticUV * unity_LightmapST.xy + unity_LightmapST.zw : staticUV, normalWS);
#else
    return SampleSH(normalWS);
#endif
}
float3 shadergraph_LWBakedGI(float3 positionWS, float3 normalWS, uint2 pixel, float2 staticUV, float2 dynamicUV, bool appliesScale) {
    return shadergraph_LWBakedGI(positionWS, normalWS, staticUV, dynamicUV, appliesScale);
}

float3 shadergraph_LWReflectionProbe(float3 view, float3 normal, float mip) {
    return DecodeHDREnvironment(unity_SpecCube0.SampleLevel(samplerunity_SpecCube0, reflect(-view, normal), mip), unity_SpecCube0_HDR);
}

void shadergraph_LWFog(float3 positionOS, out float4 color, out float density) {
    color = unity_FogColor;
    density = IsFogEnabled() ? 1 - ComputeFogIntensity(InitializeInputDataFog(float4(TransformObjectToWorld(positionOS), 1), 0)) : 0;
}

float3x3 BuildTangentToWorld(float4 tangentWS, float3 normalWS) {
    return CreateTangentToWorld(normalWS, tangentWS.xyz, tangentWS.w > 0 ? 1 : -1) / length(normalWS);
}

#define SHADERGRAPH_SAMPLE_SCENE_DEPTH shadergraph_LWSampleSceneDepth
#define SHADERGRAPH_SAMPLE_SCENE_COLOR shadergraph_LWSampleSceneColor
#define SHADERGRAPH_SAMPLE_SCENE_NORMAL shadergraph_LWSampleSceneNormals
#define SHADERGRAPH_BAKED_GI shadergraph_LWBakedGI
#define SHADERGRAPH_REFLECTION_PROBE shadergraph_LWReflectionProbe
#define SHADERGRAPH_FOG shadergraph_LWFog
#define SHADERGRAPH_AMBIENT_SKY unity_AmbientSky
#define SHADERGRAPH_AMBIENT_EQUATOR unity_AmbientEquator
#define SHADERGRAPH_AMBIENT_GROUND unity_AmbientGround
#define SHADERGRAPH_MAIN_LIGHT_DIRECTION() (-_MainLightPosition.xyz)
#define SHADERGRAPH_RENDERER_BOUNDS_MIN unity_RendererBounds_Min.xyz
#define SHADERGRAPH_RENDERER_BOUNDS_MAX unity_RendererBounds_Max.xyz

#endif
