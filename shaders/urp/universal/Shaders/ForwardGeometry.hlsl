// The vertex program that the lit forward passes share, and the InputData that follows from its outputs.
#ifndef SHADELAB_FORWARD_GEOMETRY_INCLUDED
#define SHADELAB_FORWARD_GEOMETRY_INCLUDED

#include "../ShaderLibrary/Lighting.hlsl"

#if defined(_NORMALMAP) || defined(_PARALLAXMAP) || defined(_DETAIL)
    #define REQUIRES_WORLD_SPACE_TANGENT_INTERPOLATOR
#endif

struct Attributes {
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float4 tangentOS : TANGENT;
    float2 texcoord : TEXCOORD0;
    float2 staticLightmapUV : TEXCOORD1;
    float2 dynamicLightmapUV : TEXCOORD2;
};

// It has the fields of every version, since shaders fill one in to call InitializeInputData.
struct Varyings {
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float3 positionWS : TEXCOORD1;
    float3 normalWS : TEXCOORD2;
    half4 tangentWS : TEXCOORD3;
    float3 viewDirWS : TEXCOORD4;
    half4 fogFactorAndVertexLight : TEXCOORD5;
    float4 shadowCoord : TEXCOORD6;
    half3 viewDirTS : TEXCOORD7;
    DECLARE_LIGHTMAP_OR_SH(staticLightmapUV, vertexSH, 8);
    float2 dynamicLightmapUV : TEXCOORD9;
    half fogFactor : TEXCOORD10;
};

Varyings shadelab_TransformVertex(Attributes input) {
    Varyings output = (Varyings)0;
    output.positionWS = TransformObjectToWorld(input.positionOS.xyz);
    output.positionCS = TransformWorldToHClip(output.positionWS);
    output.normalWS = TransformObjectToWorldNormal(input.normalOS);
    output.viewDirWS = GetWorldSpaceViewDir(output.positionWS);
    output.shadowCoord = TransformWorldToShadowCoord(output.positionWS);
    output.fogFactor = output.fogFactorAndVertexLight.x = ComputeFogFactor(output.positionCS.z);
    output.uv = TRANSFORM_TEX(input.texcoord, _BaseMap);
#ifdef REQUIRES_WORLD_SPACE_TANGENT_INTERPOLATOR
    output.tangentWS = half4(TransformObjectToWorldDir(input.tangentOS.xyz), input.tangentOS.w * GetOddNegativeScale());
#endif
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    output.fogFactorAndVertexLight.yzw = VertexLighting(output.positionWS, output.normalWS);
#endif
    OUTPUT_LIGHTMAP_UV(input.staticLightmapUV, unity_LightmapST, output.staticLightmapUV)
    return output;
}

void InitializeInputData(Varyings input, half3 normalTS, out InputData data) {
    data = (InputData)0;
    data.positionWS = input.positionWS;
    data.positionCS = input.positionCS;
    data.normalWS = input.normalWS;
#if defined(_NORMALMAP) || defined(_DETAIL)
    data.tangentToWorld = half3x3(input.tangentWS.xyz, input.tangentWS.w * cross(input.normalWS, input.tangentWS.xyz), input.normalWS);
    data.normalWS = mul(normalTS, data.tangentToWorld);
#endif
    data.normalWS = normalize(data.normalWS);
    data.viewDirectionWS = GetWorldSpaceNormalizeViewDir(input.positionWS);
#ifdef MAIN_LIGHT_CALCULATE_SHADOWS
    data.shadowCoord = TransformWorldToShadowCoord(input.positionWS);
#endif
#ifdef _ADDITIONAL_LIGHTS_VERTEX
    data.vertexLighting = input.fogFactorAndVertexLight.yzw;
#endif
    data.fogCoord = InitializeInputDataFog(float4(input.positionWS, 1), 0);
    data.bakedGI = SAMPLE_GI(input.staticLightmapUV, 0, data.normalWS);
    data.shadowMask = SAMPLE_SHADOWMASK(input.staticLightmapUV);
#ifdef _SCREEN_SPACE_OCCLUSION
    data.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);
#endif
}

// The texture coordinate after parallax.
float2 shadelab_GetSurfaceUV(Varyings input) {
#ifdef _PARALLAXMAP
    half3 view = GetWorldSpaceNormalizeViewDir(input.positionWS);
    ApplyPerPixelDisplacement(GetViewDirectionTangentSpace(input.tangentWS, input.normalWS, view), input.uv);
#endif
    return input.uv;
}

half4 shadelab_FinishColor(half4 color, InputData data) {
    return half4(MixFog(color.rgb, data.fogCoord), OutputAlpha(color.a, _Surface));
}

#endif
