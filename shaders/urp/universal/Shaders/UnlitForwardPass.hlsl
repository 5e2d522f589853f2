// The forward pass of Unlit.
#ifndef URP_UNLIT_FORWARD_PASS_INCLUDED
#define URP_UNLIT_FORWARD_PASS_INCLUDED

#include "../ShaderLibrary/Unlit.hlsl"

struct Attributes {
    float4 positionOS : POSITION;
    float2 uv : TEXCOORD0;
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float fogCoord : TEXCOORD1; // z in view space
};

Varyings UnlitPassVertex(Attributes input) {
    VertexPositionInputs vertex = GetVertexPositionInputs(input.positionOS.xyz);
    Varyings output = {vertex.positionCS, TRANSFORM_TEX(input.uv, _BaseMap), vertex.positionVS.z};
    return output;
}

half4 UnlitPassFragment(Varyings input) : SV_Target {
    half4 base = _BaseMap.Sample(sampler_BaseMap, input.uv) * _BaseColor;
    half alpha = AlphaDiscard(base.a, _Cutoff);
    half3 color = AlphaPremultiply(AlphaModulate(base.rgb, alpha), alpha);
    return half4(MixFog(color, ComputeFogFactorZ0ToFar(max(-input.fogCoord - _ProjectionParams.y, 0))), OutputAlpha(alpha, _Surface));
}

#endif
