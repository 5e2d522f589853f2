// Part of Common.hlsl: the graphics API's conventions, and the macros that declare and sample textures.

#undef UNITY_NEAR_CLIP_VALUE
#ifdef SHADER_API_D3D11
    #undef UNITY_UV_STARTS_AT_TOP
    #undef UNITY_REVERSED_Z
    #define UNITY_UV_STARTS_AT_TOP 1
    #define UNITY_REVERSED_Z 1
    #define UNITY_NEAR_CLIP_VALUE (1.0)
    #define UNITY_RAW_FAR_CLIP_VALUE (0.0)
#else
    #define UNITY_NEAR_CLIP_VALUE (-1.0)
    #define UNITY_RAW_FAR_CLIP_VALUE (1.0)
#endif

// Marks a declaration that only some package versions have. A shader written for another version may
// declare the same name, and then its own declaration is used.
#define SHADELAB_WEAK extern

#define VERTEXID_SEMANTIC SV_VertexID
#define INSTANCEID_SEMANTIC SV_InstanceID
#define DEPTH_OFFSET_SEMANTIC SV_Depth
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define FRONT_FACE_TYPE bool
#define IS_FRONT_VFACE(isFront, front, back) ((isFront) ? (front) : (back))
#define SV_POSITION_QUALIFIERS
#define PLATFORM_SUPPORT_GATHER

// The emitter decides where each uniform is stored, so buffers group nothing.
#define CBUFFER_START(name)
#define CBUFFER_END

#define UNITY_BRANCH [branch]
#define UNITY_FLATTEN [flatten]
#define UNITY_LOOP [loop]
#define UNITY_UNROLL [unroll]
#define UNITY_UNROLLX(count) [unroll(count)]
#define ZERO_INITIALIZE(type, variable) variable = (type)0;
#define ZERO_INITIALIZE_ARRAY(type, array, length) \
    { for (int shadelab_index = 0; shadelab_index < length; shadelab_index++) { array[shadelab_index] = (type)0; } }

// Declarations. t is a texture and s a sampler state.
#define SAMPLER(s) SamplerState s
#define SAMPLER_CMP(s) SamplerComparisonState s
#define ASSIGN_SAMPLER(s, value) s = value
#define TEXTURE2D(t) Texture2D t
#define TEXTURE2D_ARRAY(t) Texture2DArray t
#define TEXTURE3D(t) Texture3D t
#define TEXTURECUBE(t) TextureCube t
#define TEXTURECUBE_ARRAY(t) TextureCubeArray t
#define TYPED_TEXTURE2D(type, t) Texture2D<type> t
#define TYPED_TEXTURE2D_ARRAY(type, t) Texture2DArray<type> t
#define TYPED_TEXTURE3D(type, t) Texture3D<type> t
#define RW_TEXTURE2D(type, t) RWTexture2D<type> t
#define RW_TEXTURE2D_ARRAY(type, t) RWTexture2DArray<type> t
#define RW_TEXTURE3D(type, t) RWTexture3D<type> t
#define TEXTURE2D_FLOAT TEXTURE2D
#define TEXTURE2D_HALF TEXTURE2D
#define TEXTURE2D_SHADOW TEXTURE2D
#define TEXTURE2D_ARRAY_FLOAT TEXTURE2D_ARRAY
#define TEXTURE2D_ARRAY_HALF TEXTURE2D_ARRAY
#define TEXTURE2D_ARRAY_SHADOW TEXTURE2D_ARRAY
#define TEXTURE3D_FLOAT TEXTURE3D
#define TEXTURE3D_HALF TEXTURE3D
#define TEXTURECUBE_FLOAT TEXTURECUBE
#define TEXTURECUBE_HALF TEXTURECUBE
#define TEXTURECUBE_SHADOW TEXTURECUBE

// Parameters and arguments.
#define TEXTURE2D_PARAM(t, s) Texture2D t, SamplerState s
#define TEXTURE2D_ARRAY_PARAM(t, s) Texture2DArray t, SamplerState s
#define TEXTURE3D_PARAM(t, s) Texture3D t, SamplerState s
#define TEXTURECUBE_PARAM(t, s) TextureCube t, SamplerState s
#define TEXTURECUBE_ARRAY_PARAM(t, s) TextureCubeArray t, SamplerState s
#define TEXTURE2D_SHADOW_PARAM(t, s) Texture2D t, SamplerComparisonState s
#define TEXTURE2D_ARRAY_SHADOW_PARAM(t, s) Texture2DArray t, SamplerComparisonState s
#define TEXTURECUBE_SHADOW_PARAM(t, s) TextureCube t, SamplerComparisonState s
#define TEXTURE2D_ARGS(t, s) t, s
#define TEXTURE2D_ARRAY_ARGS TEXTURE2D_ARGS
#define TEXTURE3D_ARGS TEXTURE2D_ARGS
#define TEXTURECUBE_ARGS TEXTURE2D_ARGS
#define TEXTURECUBE_ARRAY_ARGS TEXTURE2D_ARGS
#define TEXTURE2D_SHADOW_ARGS TEXTURE2D_ARGS
#define TEXTURE2D_ARRAY_SHADOW_ARGS TEXTURE2D_ARGS
#define TEXTURECUBE_SHADOW_ARGS TEXTURE2D_ARGS

// Sampling. The render scale is always 1, so no global mip bias is added.
#define SAMPLE_TEXTURE2D(t, s, uv) t.Sample(s, uv)
#define SAMPLE_TEXTURE2D_LOD(t, s, uv, mip) t.SampleLevel(s, uv, mip)
#define SAMPLE_TEXTURE2D_BIAS(t, s, uv, bias) t.SampleBias(s, uv, bias)
#define SAMPLE_TEXTURE2D_GRAD(t, s, uv, dx, dy) t.SampleGrad(s, uv, dx, dy)
#define SAMPLE_TEXTURE2D_ARRAY(t, s, uv, slice) t.Sample(s, float3(uv, slice))
#define SAMPLE_TEXTURE2D_ARRAY_LOD(t, s, uv, slice, mip) t.SampleLevel(s, float3(uv, slice), mip)
#define SAMPLE_TEXTURE2D_ARRAY_BIAS(t, s, uv, slice, bias) t.SampleBias(s, float3(uv, slice), bias)
#define SAMPLE_TEXTURE2D_ARRAY_GRAD(t, s, uv, slice, dx, dy) t.SampleGrad(s, float3(uv, slice), dx, dy)
#define SAMPLE_TEXTURE3D(t, s, uvw) t.Sample(s, uvw)
#define SAMPLE_TEXTURE3D_LOD(t, s, uvw, mip) t.SampleLevel(s, uvw, mip)
#define SAMPLE_TEXTURECUBE SAMPLE_TEXTURE3D
#define SAMPLE_TEXTURECUBE_LOD SAMPLE_TEXTURE3D_LOD
#define SAMPLE_TEXTURECUBE_BIAS(t, s, direction, bias) t.SampleBias(s, direction, bias)
#define SAMPLE_TEXTURECUBE_ARRAY(t, s, direction, slice) t.Sample(s, float4(direction, slice))
#define SAMPLE_TEXTURECUBE_ARRAY_LOD(t, s, direction, slice, mip) t.SampleLevel(s, float4(direction, slice), mip)
#define PLATFORM_SAMPLE_TEXTURE2D(t, s, uv) t.Sample(s, uv)
#define PLATFORM_SAMPLE_TEXTURE2D_LOD(t, s, uv, mip) t.SampleLevel(s, uv, mip)
#define PLATFORM_SAMPLE_TEXTURE2D_BIAS(t, s, uv, bias) t.SampleBias(s, uv, bias)
#define PLATFORM_SAMPLE_TEXTURE2D_GRAD(t, s, uv, dx, dy) t.SampleGrad(s, uv, dx, dy)
#define CALCULATE_TEXTURE2D_LOD(t, s, uv) t.CalculateLevelOfDetail(s, uv)
#define SAMPLE_TEXTURE2D_SHADOW(t, s, position) t.SampleCmpLevelZero(s, (position).xy, (position).z)
#define SAMPLE_TEXTURE2D_ARRAY_SHADOW(t, s, position, slice) \
    t.SampleCmpLevelZero(s, float3((position).xy, slice), (position).z)
#define SAMPLE_TEXTURECUBE_SHADOW(t, s, position) t.SampleCmpLevelZero(s, (position).xyz, (position).w)
#undef SAMPLE_DEPTH_TEXTURE
#undef SAMPLE_DEPTH_TEXTURE_LOD
#define SAMPLE_DEPTH_TEXTURE(t, s, uv) SAMPLE_TEXTURE2D(t, s, uv).r
#define SAMPLE_DEPTH_TEXTURE_LOD(t, s, uv, mip) SAMPLE_TEXTURE2D_LOD(t, s, uv, mip).r

#define LOAD_TEXTURE2D(t, texel) t.Load(int3(texel, 0))
#define LOAD_TEXTURE2D_LOD(t, texel, mip) t.Load(int3(texel, mip))
#define LOAD_TEXTURE2D_MSAA(t, texel, sampleIndex) t.Load(texel, sampleIndex)
#define LOAD_TEXTURE2D_ARRAY(t, texel, slice) t.Load(int4(texel, slice, 0))
#define LOAD_TEXTURE2D_ARRAY_LOD(t, texel, slice, mip) t.Load(int4(texel, slice, mip))
#define LOAD_TEXTURE3D(t, texel) t.Load(int4(texel, 0))
#define LOAD_TEXTURE3D_LOD(t, texel, mip) t.Load(int4(texel, mip))

#define GATHER_TEXTURE2D(t, s, uv) t.Gather(s, uv)
#define GATHER_TEXTURE2D_ARRAY(t, s, uv, slice) t.Gather(s, float3(uv, slice))
#define GATHER_TEXTURECUBE GATHER_TEXTURE2D
#define GATHER_RED_TEXTURE2D(t, s, uv) t.GatherRed(s, uv)
#define GATHER_GREEN_TEXTURE2D(t, s, uv) t.GatherGreen(s, uv)
#define GATHER_BLUE_TEXTURE2D(t, s, uv) t.GatherBlue(s, uv)
#define GATHER_ALPHA_TEXTURE2D(t, s, uv) t.GatherAlpha(s, uv)
