// The Standard shader's material: its uniforms, and a function to read each quantity.
// A `float4 uvs` holds the main UVs in xy and the detail UVs in zw.
#ifndef UNITY_STANDARD_INPUT_INCLUDED
#define UNITY_STANDARD_INPUT_INCLUDED

#include "UnityPBSLighting.cginc"

#if defined(_NORMALMAP) || defined(_PARALLAXMAP)
    #define _TANGENT_TO_WORLD 1
#endif
#if defined(_DETAIL_MULX2) || defined(_DETAIL_MUL) || defined(_DETAIL_ADD) || defined(_DETAIL_LERP)
    #define _DETAIL 1
#endif

sampler2D _MainTex, _MetallicGlossMap, _SpecGlossMap, _BumpMap, _ParallaxMap, _OcclusionMap, _EmissionMap;
sampler2D _DetailMask, _DetailAlbedoMap, _DetailNormalMap;
float4 _Color, _EmissionColor, _MainTex_ST, _DetailAlbedoMap_ST;
float _Cutoff, _Metallic, _Glossiness, _GlossMapScale, _BumpScale, _Parallax, _OcclusionStrength;
float _DetailNormalMapScale, _UVSec;

struct VertexInput {
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float2 uv0 : TEXCOORD0;
    float2 uv1 : TEXCOORD1;
#if defined(DYNAMICLIGHTMAP_ON) || defined(UNITY_PASS_META)
    float2 uv2 : TEXCOORD2;
#endif
#ifdef _TANGENT_TO_WORLD
    float4 tangent : TANGENT;
#endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

float4 TexCoords(VertexInput corner) {
    float2 detail = _UVSec == 0 ? corner.uv0 : corner.uv1;
    return float4(TRANSFORM_TEX(corner.uv0, _MainTex), TRANSFORM_TEX(detail, _DetailAlbedoMap));
}

float4 Parallax(float4 uvs, half3 toEye) {
#ifdef _PARALLAXMAP
    uvs += ParallaxOffset1Step(tex2D(_ParallaxMap, uvs.xy).g, _Parallax, toEye).xyxy;
#endif
    return uvs;
}

half DetailMask(float2 uv) { return tex2D(_DetailMask, uv).a; }

half3 Albedo(float4 uvs) {
    float3 base = tex2D(_MainTex, uvs.xy).rgb * _Color.rgb;
#ifdef _DETAIL
    float3 detail = tex2D(_DetailAlbedoMap, uvs.zw).rgb;
    #if defined(_DETAIL_MULX2)
        detail *= base * unity_ColorSpaceDouble.rgb;
    #elif defined(_DETAIL_MUL)
        detail *= base;
    #elif defined(_DETAIL_ADD)
        detail += base;
    #endif
    base = lerp(base, detail, SHADER_TARGET < 30 ? 1 : DetailMask(uvs.xy));
#endif
    return base;
}

half Alpha(float2 uv) {
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    return _Color.a;
#else
    return _Color.a * tex2D(_MainTex, uv).a;
#endif
}

// `usual` is the smoothness unless the material keeps it in the albedo's alpha.
float shadelab_Smoothness(float usual, float2 uv) {
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    return _GlossMapScale * tex2D(_MainTex, uv).a;
#else
    return usual;
#endif
}

// In these three, the last component is smoothness.
half4 SpecularGloss(float2 uv) {
#ifdef _SPECGLOSSMAP
    float4 texel = tex2D(_SpecGlossMap, uv);
    return float4(texel.rgb, shadelab_Smoothness(_GlossMapScale * texel.a, uv));
#else
    return float4(_SpecColor.rgb, shadelab_Smoothness(_Glossiness, uv));
#endif
}

half2 MetallicGloss(float2 uv) {
#ifdef _METALLICGLOSSMAP
    float4 texel = tex2D(_MetallicGlossMap, uv);
    return float2(texel.r, shadelab_Smoothness(_GlossMapScale * texel.a, uv));
#else
    return float2(_Metallic, shadelab_Smoothness(_Glossiness, uv));
#endif
}

// The roughness workflow keeps roughness in _SpecGlossMap or _Glossiness.
half2 MetallicRough(float2 uv) {
#ifdef _SPECGLOSSMAP
    return float2(MetallicGloss(uv).x, 1 - tex2D(_SpecGlossMap, uv).r);
#else
    return float2(MetallicGloss(uv).x, 1 - _Glossiness);
#endif
}

half Occlusion(float2 uv) { return lerp(1, tex2D(_OcclusionMap, uv).g, SHADER_TARGET < 30 ? 1 : _OcclusionStrength); }

half3 Emission(float2 uv) {
#ifdef _EMISSION
    return _EmissionColor.rgb * tex2D(_EmissionMap, uv).rgb;
#else
    return 0;
#endif
}

#ifdef _NORMALMAP
half3 NormalInTangentSpace(float4 uvs) {
    float3 base = UnpackScaleNormal(tex2D(_BumpMap, uvs.xy), _BumpScale);
    #if defined(_DETAIL) && defined(UNITY_ENABLE_DETAIL_NORMALMAP)
        float3 detail = UnpackScaleNormal(tex2D(_DetailNormalMap, uvs.zw), _DetailNormalMapScale);
        #ifndef _DETAIL_LERP
            detail = BlendNormals(base, detail);
        #endif
        base = lerp(base, detail, DetailMask(uvs.xy));
    #endif
    return base;
}
#endif

#endif
