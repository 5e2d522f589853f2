// Unity's portability macros, each with its meaning on Direct3D 11 or desktop OpenGL core.
// Every CGPROGRAM includes this. half, fixed, sampler2D_float and the like are compiler types.
#ifndef HLSL_SUPPORT_INCLUDED
#define HLSL_SUPPORT_INCLUDED

// What the platform is.
#define UNITY_COMPILER_HLSL
#ifdef SHADER_API_D3D11
    #define UNITY_REVERSED_Z 1
    #define UNITY_UV_STARTS_AT_TOP 1
    #define UNITY_NEAR_CLIP_VALUE (1.0)
#else
    #define UNITY_COMPILER_HLSLCC
    #define UNITY_NEAR_CLIP_VALUE (-1.0)
#endif
#define UNITY_SEPARATE_TEXTURE_SAMPLER
#define SHADOWS_NATIVE
#define UNITY_CAN_COMPILE_TESSELLATION 1
#define UNITY_SUPPORT_DEPTH_FETCH 1
#define UNITY_ALLOWED_MRT_COUNT 8
#define UNITY_SM40_PLUS_PLATFORM (SHADER_TARGET >= 30)
#if SHADER_TARGET >= 30
    #define UNITY_FAST_COHERENT_DYNAMIC_BRANCHING 1
#endif

// Keywords of older releases, which shaders of their time still test.
#ifdef UNITY_COLORSPACE_GAMMA
    #define UNITY_NO_LINEAR_COLORSPACE 1
#endif
#ifdef UNITY_HDR_ON
    #define HDR_LIGHT_PREPASS_ON 1
#endif
#if !defined(LIGHTMAP_ON) && !defined(LIGHTMAP_OFF)
    #define LIGHTMAP_OFF 1
#endif
#if !defined(DYNAMICLIGHTMAP_ON) && !defined(DYNAMICLIGHTMAP_OFF)
    #define DYNAMICLIGHTMAP_OFF 1
#endif
#if !defined(DIRLIGHTMAP_COMBINED) && !defined(DIRLIGHTMAP_ON) && !defined(DIRLIGHTMAP_OFF)
    #define DIRLIGHTMAP_OFF 1
#endif

// Other spellings of types, semantics and attributes.
#define Texture2D_half Texture2D
#define Texture2D_float Texture2D
#define Texture2DArray_half Texture2DArray
#define Texture2DArray_float Texture2DArray
#define Texture3D_half Texture3D
#define Texture3D_float Texture3D
#define TextureCube_half TextureCube
#define TextureCube_float TextureCube
#define samplerRECT sampler2D
#define texRECT tex2D
#define texRECTbias tex2Dbias
#define texRECTlod tex2Dlod
#define texRECTproj tex2Dproj
#define SAMPLER_UNIFORM
#define FOGC FOG
#define WPOS VPOS
#define UNITY_VPOS_TYPE float4
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_BRANCH [branch]
#define UNITY_FLATTEN [flatten]
#define UNITY_LOOP [loop]
#define UNITY_UNROLL [unroll]
#define UNITY_FASTOPT [fastopt]
#define UNITY_domain domain
#define UNITY_outputcontrolpoints outputcontrolpoints
#define UNITY_outputtopology outputtopology
#define UNITY_partitioning partitioning
#define UNITY_patchconstantfunc patchconstantfunc
#define UNITY_REQUIRE_ADVANCED_BLEND(mode)
#define UNITY_INITIALIZE_OUTPUT(type, variable) variable = (type)0;

// The emitter decides where each uniform lives, so buffers group nothing.
#define CBUFFER_START(name)
#define CBUFFER_END
#define GLOBAL_CBUFFER_START(name)
#define GLOBAL_CBUFFER_END

// Texture objects. A texture T comes with a sampler named samplerT, or borrows another's.
#define UNITY_DECLARE_TEX2D(t) Texture2D t; SamplerState sampler##t
#define UNITY_DECLARE_TEX2D_HALF UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX2D_FLOAT UNITY_DECLARE_TEX2D
#define UNITY_DECLARE_TEX2D_NOSAMPLER(t) Texture2D t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_HALF(t) Texture2D t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_FLOAT(t) Texture2D t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_INT(t) Texture2D<int4> t
#define UNITY_DECLARE_TEX2D_NOSAMPLER_UINT(t) Texture2D<uint4> t
#define UNITY_DECLARE_TEX3D(t) Texture3D t; SamplerState sampler##t
#define UNITY_DECLARE_TEX3D_HALF UNITY_DECLARE_TEX3D
#define UNITY_DECLARE_TEX3D_FLOAT UNITY_DECLARE_TEX3D
#define UNITY_DECLARE_TEX3D_NOSAMPLER(t) Texture3D t
#define UNITY_DECLARE_TEXCUBE(t) TextureCube t; SamplerState sampler##t
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(t) TextureCube t
#define UNITY_DECLARE_TEX2DARRAY(t) Texture2DArray t; SamplerState sampler##t
#define UNITY_DECLARE_TEX2DARRAY_NOSAMPLER(t) Texture2DArray t
#define UNITY_DECLARE_TEXCUBEARRAY_NOSAMPLER(t) TextureCubeArray t
#define UNITY_DECLARE_TEXCUBEARRAY(t) TextureCubeArray t; SamplerState sampler##t

#define UNITY_ARGS_TEXCUBE_NOSAMPLER(t) TextureCube t
#define UNITY_ARGS_TEXCUBEARRAY(t) TextureCubeArray t, SamplerState sampler##t
#define UNITY_PASS_TEXCUBEARRAY(t) t, sampler##t
#define UNITY_ARGS_TEXCUBE(t) TextureCube t, SamplerState sampler##t
#define UNITY_ARGS_TEX2DARRAY(t) Texture2DArray t, SamplerState sampler##t
#define UNITY_PASS_TEXCUBE(t) t, sampler##t
#define UNITY_PASS_TEXCUBE_SAMPLER(t, owner) t, sampler##owner
#define UNITY_PASS_TEXCUBE_SAMPLER_LOD(t, owner, mip) t, sampler##owner, mip
#define UNITY_PASS_TEX2DARRAY(t) t, sampler##t

// Sampling is spelt the same whatever the texture's shape.
#define UNITY_SAMPLE_TEX2D(t, at) t.Sample(sampler##t, at)
#define UNITY_SAMPLE_TEX2D_LOD(t, at, mip) t.SampleLevel(sampler##t, at, mip)
#define UNITY_SAMPLE_TEX2D_SAMPLER(t, owner, at) t.Sample(sampler##owner, at)
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(t, owner, at, mip) t.SampleLevel(sampler##owner, at, mip)
#define UNITY_SAMPLE_TEXCUBE(t, at) t.Sample(sampler##t, at)
#define UNITY_SAMPLE_TEXCUBE_LOD(t, at, mip) t.SampleLevel(sampler##t, at, mip)
#define UNITY_SAMPLE_TEXCUBE_SAMPLER(t, owner, at) t.Sample(sampler##owner, at)
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD(t, owner, at, mip) t.SampleLevel(sampler##owner, at, mip)
#define UNITY_SAMPLE_TEX3D UNITY_SAMPLE_TEXCUBE
#define UNITY_SAMPLE_TEX3D_LOD UNITY_SAMPLE_TEXCUBE_LOD
#define UNITY_SAMPLE_TEX3D_SAMPLER UNITY_SAMPLE_TEXCUBE_SAMPLER
#define UNITY_SAMPLE_TEX3D_SAMPLER_LOD UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD
#define UNITY_SAMPLE_TEX2DARRAY UNITY_SAMPLE_TEXCUBE
#define UNITY_SAMPLE_TEX2DARRAY_LOD UNITY_SAMPLE_TEXCUBE_LOD
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER UNITY_SAMPLE_TEXCUBE_SAMPLER
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER_LOD UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD
#define UNITY_SAMPLE_TEXCUBEARRAY UNITY_SAMPLE_TEXCUBE
#define UNITY_SAMPLE_TEXCUBEARRAY_LOD UNITY_SAMPLE_TEXCUBE_LOD
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER UNITY_SAMPLE_TEXCUBE_SAMPLER
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER_LOD UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD
#define SampleCubeReflection UNITY_SAMPLE_TEXCUBE_LOD

// Which channel holds what.
#define UNITY_ATTEN_CHANNEL r
#define UNITY_ALPHA_CHANNEL a
#define UNITY_SAMPLE_1CHANNEL(t, at) tex2D(t, at).a
#define UNITY_SAMPLE_DEPTH(texel) (texel).r

// Depth and other textures that cover the screen.
#define UNITY_PROJ_COORD(at) at
#define UNITY_DECLARE_DEPTH_TEXTURE(t) sampler2D t
#define UNITY_DECLARE_DEPTH_TEXTURE_MS(t) Texture2DMS<float> t;
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(t) sampler2D t;
#define UNITY_DECLARE_SCREENSPACE_SHADOWMAP(t) sampler2D t
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(t, at) tex2D(t, at)
#define UNITY_SAMPLE_SCREEN_SHADOW(t, at) tex2Dproj(t, at).r
#define SAMPLE_RAW_DEPTH_TEXTURE(t, at) tex2D(t, at)
#define SAMPLE_RAW_DEPTH_TEXTURE_LOD(t, at) tex2Dlod(t, at)
#define SAMPLE_RAW_DEPTH_TEXTURE_PROJ(t, at) tex2Dproj(t, at)
#define SAMPLE_DEPTH_TEXTURE(t, at) (tex2D(t, at).r)
#define SAMPLE_DEPTH_TEXTURE_LOD(t, at) (tex2Dlod(t, at).r)
#define SAMPLE_DEPTH_TEXTURE_PROJ(t, at) (tex2Dproj(t, at).r)
#define SAMPLE_DEPTH_CUBE_TEXTURE(t, at) (texCUBE(t, at).r)

// Shadow maps: the coordinate's last used component is the depth to compare with.
#define UNITY_DECLARE_SHADOWMAP(t) Texture2D t; SamplerComparisonState sampler##t
#define UNITY_DECLARE_TEXCUBE_SHADOWMAP(t) TextureCube t; SamplerComparisonState sampler##t
#define UNITY_SAMPLE_SHADOW(t, at) t.SampleCmpLevelZero(sampler##t, (at).xy, (at).z)
#define UNITY_SAMPLE_SHADOW_PROJ(t, at) t.SampleCmpLevelZero(sampler##t, (at).xy / (at).w, (at).z / (at).w)
#define UNITY_SAMPLE_TEXCUBE_SHADOW(t, at) t.SampleCmpLevelZero(sampler##t, (at).xyz, (at).w)

#endif
