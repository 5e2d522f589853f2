// Textures bundled with their sampler states, as Shader Graph passes them to functions.
#ifndef UNITY_TEXTURE_INCLUDED
#define UNITY_TEXTURE_INCLUDED

#include "Common.hlsl"

struct UnitySamplerState {
    SamplerState samplerstate;
};

// The sampling macros call these methods, with either kind of sampler.
#define SHADELAB_FORWARD_SAMPLING(Coordinate) \
    float4 Sample(SamplerState s, Coordinate uv) { return tex.Sample(s, uv); } \
    float4 SampleLevel(SamplerState s, Coordinate uv, float mip) { return tex.SampleLevel(s, uv, mip); } \
    float4 SampleBias(SamplerState s, Coordinate uv, float bias) { return tex.SampleBias(s, uv, bias); } \
    float4 Sample(UnitySamplerState s, Coordinate uv) { return tex.Sample(s.samplerstate, uv); } \
    float4 SampleLevel(UnitySamplerState s, Coordinate uv, float mip) { return tex.SampleLevel(s.samplerstate, uv, mip); } \
    float4 SampleBias(UnitySamplerState s, Coordinate uv, float bias) { return tex.SampleBias(s.samplerstate, uv, bias); }

struct UnityTexture2D {
    Texture2D tex;
    SamplerState samplerstate;
    float4 texelSize;
    float4 scaleTranslate;

    SHADELAB_FORWARD_SAMPLING(float2)
    float4 SampleGrad(SamplerState s, float2 uv, float2 dx, float2 dy) { return tex.SampleGrad(s, uv, dx, dy); }
    float4 SampleGrad(UnitySamplerState s, float2 uv, float2 dx, float2 dy) { return tex.SampleGrad(s.samplerstate, uv, dx, dy); }
    float4 Gather(SamplerState s, float2 uv) { return tex.Gather(s, uv); }
    float4 Gather(UnitySamplerState s, float2 uv) { return tex.Gather(s.samplerstate, uv); }
    float4 Load(int3 texel) { return tex.Load(texel); }
    float2 GetTransformedUV(float2 uv) { return uv * scaleTranslate.xy + scaleTranslate.zw; }
};

struct UnityTexture2DArray {
    Texture2DArray tex;
    SamplerState samplerstate;

    SHADELAB_FORWARD_SAMPLING(float3)
    float4 Load(int4 texel) { return tex.Load(texel); }
};

struct UnityTextureCube {
    TextureCube tex;
    SamplerState samplerstate;

    SHADELAB_FORWARD_SAMPLING(float3)
};

struct UnityTexture3D {
    Texture3D tex;
    SamplerState samplerstate;

    SHADELAB_FORWARD_SAMPLING(float3)
    float4 Load(int4 texel) { return tex.Load(texel); }
};

float4 tex2D(UnityTexture2D map, float2 uv) { return map.tex.Sample(map.samplerstate, uv); }
float4 tex2Dlod(UnityTexture2D map, float4 uv) { return map.tex.SampleLevel(map.samplerstate, uv.xy, uv.w); }
float4 tex2Dbias(UnityTexture2D map, float4 uv) { return map.tex.SampleBias(map.samplerstate, uv.xy, uv.w); }
float4 tex3D(UnityTexture3D map, float3 uvw) { return map.tex.Sample(map.samplerstate, uvw); }
float4 texCUBE(UnityTextureCube map, float3 direction) { return map.tex.Sample(map.samplerstate, direction); }
float4 texCUBEbias(UnityTextureCube map, float4 direction) { return map.tex.SampleBias(map.samplerstate, direction.xyz, direction.w); }

UnitySamplerState UnityBuildSamplerStateStructInternal(SamplerState state) {
    UnitySamplerState result;
    result.samplerstate = state;
    return result;
}

UnityTexture2D UnityBuildTexture2DStructInternal(TEXTURE2D_PARAM(map, state), float4 texelSize, float4 transform) {
    UnityTexture2D result;
    result.tex = map;
    result.samplerstate = state;
    result.texelSize = texelSize;
    result.scaleTranslate = transform;
    return result;
}

#define SHADELAB_DEFINE_BUILDER(Kind) \
    Unity##Kind UnityBuild##Kind##StructInternal(Kind map, SamplerState state) { \
        Unity##Kind result; \
        result.tex = map; \
        result.samplerstate = state; \
        return result; \
    }
SHADELAB_DEFINE_BUILDER(Texture2DArray)
SHADELAB_DEFINE_BUILDER(TextureCube)
SHADELAB_DEFINE_BUILDER(Texture3D)

#define UnityBuildSamplerStateStruct(s) UnityBuildSamplerStateStructInternal(s)
#define UnityBuildTexture2DStruct(t) UnityBuildTexture2DStructInternal(t, sampler##t, t##_TexelSize, t##_ST)
#define UnityBuildTexture2DStructNoScale(t) UnityBuildTexture2DStructInternal(t, sampler##t, t##_TexelSize, float4(1, 1, 0, 0))
#define UnityBuildTexture2DArrayStruct(t) UnityBuildTexture2DArrayStructInternal(t, sampler##t)
#define UnityBuildTextureCubeStruct(t) UnityBuildTextureCubeStructInternal(t, sampler##t)
#define UnityBuildTexture3DStruct(t) UnityBuildTexture3DStructInternal(t, sampler##t)

#endif
