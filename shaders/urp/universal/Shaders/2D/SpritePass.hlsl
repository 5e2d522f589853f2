// The programs of the default sprite shaders.
#include "../../ShaderLibrary/Core.hlsl"

Texture2D _MainTex;
SamplerState sampler_MainTex;
half4 _Color, _RendererColor;

struct Varyings {
    float4 positionCS : SV_POSITION;
    half4 color : COLOR;
    float2 uv : TEXCOORD0;
};

Varyings SpriteVertex(float3 positionOS : POSITION, half4 color : COLOR, float2 uv : TEXCOORD0) {
    Varyings output = {TransformObjectToHClip(positionOS), color * _Color * _RendererColor, uv};
    return output;
}

half4 SpriteFragment(Varyings input) : SV_Target { return input.color * _MainTex.Sample(sampler_MainTex, input.uv); }
