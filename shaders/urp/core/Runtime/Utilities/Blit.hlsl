// Vertex and fragment programs for passes that cover the target and read _BlitTexture.
#ifndef UNITY_CORE_BLIT_INCLUDED
#define UNITY_CORE_BLIT_INCLUDED

#include "../../ShaderLibrary/EntityLighting.hlsl"
#include "../../ShaderLibrary/Filtering.hlsl"
#include "../../ShaderLibrary/GlobalSamplers.hlsl"
#include "../../ShaderLibrary/Packing.hlsl"
#include "../../ShaderLibrary/UnityInstancing.hlsl"

Texture2D _BlitTexture;
TextureCube _BlitCubeTexture;
float4 _BlitScaleBias, _BlitScaleBiasRt, _BlitDecodeInstructions;
float2 _BlitTextureSize;
float _BlitMipLevel;
uint _BlitPaddingSize;
int _BlitTexArraySlice;
SHADELAB_WEAK float4 _BlitTexture_TexelSize;

struct Attributes {
    uint vertexID : SV_VertexID;
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float2 texcoord : TEXCOORD0;
};

Varyings Vert(Attributes input) {
    Varyings output = {GetFullScreenTriangleVertexPosition(input.vertexID),
                       GetFullScreenTriangleTexCoord(input.vertexID) * _BlitScaleBias.xy + _BlitScaleBias.zw};
    return output;
}

float4 FragBlit(Varyings input, SamplerState state) { return _BlitTexture.SampleLevel(state, input.texcoord, _BlitMipLevel); }
float4 FragNearest(Varyings input) : SV_Target { return FragBlit(input, sampler_PointClamp); }
float4 FragBilinear(Varyings input) : SV_Target { return FragBlit(input, sampler_LinearClamp); }
float4 FragNearestRepeat(Varyings input) : SV_Target { return FragBlit(input, sampler_PointRepeat); }
float4 FragBilinearRepeat(Varyings input) : SV_Target { return FragBlit(input, sampler_LinearRepeat); }

#endif
