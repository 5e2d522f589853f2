// What precedes a graph's code for URP. Custom Function nodes can use all of it, as in Unity.
#define SHADERPASS SHADERPASS_FORWARD
#include "Packages/com.unity.render-pipelines.universal/Editor/ShaderGraph/Includes/ShaderPass.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Texture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#ifdef GRAPH_IS_FULLSCREEN
    #define REQUIRE_DEPTH_TEXTURE
    #define REQUIRE_NORMAL_TEXTURE
#endif
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/ShaderGraphFunctions.hlsl"

float3 Graph_GetMainLightDirection() { return -_MainLightPosition.xyz; }

float3 Graph_SampleBakedGI(float3 normalWS, float2 uv, bool appliesScale) {
    return SAMPLE_GI(appliesScale ? uv * unity_LightmapST.xy + unity_LightmapST.zw : uv, (half3)0, normalWS);
}

float Graph_ComputeFogDensity(float depth) {
#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
    return 1 - ComputeFogIntensity(ComputeFogFactorZ0ToFar(depth));
#else
    return 0;
#endif
}

float4 Graph_SampleNormalBuffer(float2 uv) { return float4(SHADERGRAPH_SAMPLE_SCENE_NORMAL(uv), 0); }

// A frame is drawn with no previous one, so nothing has moved.
float4 Graph_SampleMotionVectors(float2 uv) { return 0; }

#ifdef GRAPH_READS_BLIT_SOURCE
    Texture2D _BlitTexture;
    float4 Graph_SampleBlitSource(float2 uv) {
        bool isInside = all(uv >= 0 && uv < 1);
        return isInside ? _BlitTexture.Load(int3(uv * _ScreenParams.xy, 0)) : 0;
    }
#endif

#include "Nodes.hlsl"
