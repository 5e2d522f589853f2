// The vertex program of URP's Meta passes.
#ifndef UNIVERSAL_META_PASS_INCLUDED
#define UNIVERSAL_META_PASS_INCLUDED

#include "MetaInput.hlsl"

struct Attributes {
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float2 uv0 : TEXCOORD0;
    float2 uv1 : TEXCOORD1;
    float2 uv2 : TEXCOORD2;
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
};

Varyings UniversalVertexMeta(Attributes input) {
    Varyings output = {UnityMetaVertexPosition(input.positionOS.xyz, input.uv1, input.uv2), TRANSFORM_TEX(input.uv0, _BaseMap)};
    return output;
}

half4 UniversalFragmentMeta(Varyings input, MetaInput surface) { return UnityMetaFragment(surface); }

#endif
