// What precedes a graph's code for the built-in pipeline: its includes, and the names of URP's that nodes use.
#ifdef _BUILTIN_SURFACE_TYPE_TRANSPARENT
    #define _SURFACE_TYPE_TRANSPARENT 1
#endif
#ifdef _BUILTIN_ALPHATEST_ON
    #define _ALPHATEST_ON 1
#endif
#ifdef _BUILTIN_ALPHAPREMULTIPLY_ON
    #define _ALPHAPREMULTIPLY_ON 1
#endif

#include "../include/UnityCG.cginc"
#include "../include/Lighting.cginc"
#include "../include/UnityPBSLighting.cginc"
#include "../include/AutoLight.cginc"

// Common.hlsl redefines much of UnityCG.cginc, so only its texture macros are taken.
#define UNITY_COMMON_INCLUDED
#undef CBUFFER_START
#undef CBUFFER_END
#include "../urp/core/ShaderLibrary/Platform.hlsl"
#include "../urp/core/ShaderLibrary/Texture.hlsl"
#define IsGammaSpace Graph_IsGammaSpace // UnityCG.cginc has this function too
#include "../urp/shadergraph/ShaderGraphLibrary/Functions.hlsl"
#undef IsGammaSpace

float4x4 unity_MatrixInvP, unity_MatrixInvVP;
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_I_P unity_MatrixInvP
#define UNITY_MATRIX_I_VP unity_MatrixInvVP
#define TWO_PI UNITY_TWO_PI
#define PI UNITY_PI

#ifdef REQUIRE_DEPTH_TEXTURE
    sampler2D _CameraDepthTexture;
    #define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) tex2Dlod(_CameraDepthTexture, float4(uv, 0, 0)).r
#else
    #define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) 0
#endif

// Unity's manual gives black for the Scene Color node in this pipeline.
#define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) float3(0, 0, 0)
#define SHADERGRAPH_REFLECTION_PROBE(view, normal, mip) \
    DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, reflect(-view, normal), mip), unity_SpecCube0_HDR)

float3 Graph_GetMainLightDirection() { return -_WorldSpaceLightPos0.xyz; }

float3 Graph_SampleBakedGI(float3 normalWS, float2 uv, bool appliesScale) {
#ifdef LIGHTMAP_ON
    return DecodeLightmap(UNITY_SAMPLE_TEX2D(unity_Lightmap, appliesScale ? uv * unity_LightmapST.xy + unity_LightmapST.zw : uv));
#else
    return ShadeSH9(float4(normalWS, 1));
#endif
}

float Graph_ComputeFogDensity(float depth) {
#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
    UNITY_CALC_FOG_FACTOR_RAW(depth);
    return 1 - saturate(unityFogFactor);
#else
    return 0;
#endif
}

#include "Nodes.hlsl"
