// The unlit programs with which the 2D renderer draws a 3D material.
struct Attributes {
    float4 positionOS : POSITION;
    float2 uv : TEXCOORD0;
};

struct Varyings {
    float2 uv : TEXCOORD0;
    float4 vertex : SV_POSITION;
};

Varyings vert(Attributes input) {
    Varyings output = {TRANSFORM_TEX(input.uv, _BaseMap), TransformObjectToHClip(input.positionOS.xyz)};
    return output;
}

half4 frag(Varyings input) : SV_Target {
    half4 color = _BaseMap.Sample(sampler_BaseMap, input.uv) * _BaseColor;
    AlphaDiscard(color.a, _Cutoff);
    return half4(AlphaPremultiply(color.rgb, color.a), color.a);
}
