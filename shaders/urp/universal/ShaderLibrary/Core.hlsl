// What every URP shader includes: engine uniforms, space transforms, fog and the texture macros.
#ifndef UNIVERSAL_PIPELINE_CORE_INCLUDED
#define UNIVERSAL_PIPELINE_CORE_INCLUDED

#if defined(_FORWARD_PLUS) || defined(_CLUSTER_LIGHT_LOOP)
    #undef _ADDITIONAL_LIGHTS_VERTEX
    #undef _ADDITIONAL_LIGHTS
    #define _ADDITIONAL_LIGHTS 1
    #define USE_FORWARD_PLUS 1
#else
    #define USE_FORWARD_PLUS 0
#endif
#define USE_CLUSTER_LIGHT_LOOP USE_FORWARD_PLUS

#include "../../core/ShaderLibrary/Common.hlsl"
#include "../../core/ShaderLibrary/Packing.hlsl"
#include "../../core/ShaderLibrary/Version.hlsl"
#include "../../core/ShaderLibrary/GlobalSamplers.hlsl"
#include "../../core/ShaderLibrary/DebugMipmapStreamingMacros.hlsl"
#include "Input.hlsl"

// Maps z in clip space to the range from 0 to the far plane's distance.
#if UNITY_REVERSED_Z
    #define UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ) max((1 - (clipZ) / _ProjectionParams.y) * _ProjectionParams.z, 0)
#else
    #define UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ) \
        max(((clipZ) + _ProjectionParams.y) / (_ProjectionParams.y + _ProjectionParams.z) * _ProjectionParams.z, 0)
#endif

// The _X textures are arrays only in stereo rendering.
#define SLICE_ARRAY_INDEX 0
#define TEXTURE2D_X TEXTURE2D
#define TEXTURE2D_X_HALF TEXTURE2D
#define TEXTURE2D_X_FLOAT TEXTURE2D
#define TEXTURE2D_X_PARAM TEXTURE2D_PARAM
#define TEXTURE2D_X_ARGS TEXTURE2D_ARGS
#define TYPED_TEXTURE2D_X TYPED_TEXTURE2D
#define LOAD_TEXTURE2D_X LOAD_TEXTURE2D
#define LOAD_TEXTURE2D_X_LOD LOAD_TEXTURE2D_LOD
#define SAMPLE_TEXTURE2D_X SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE2D_X_LOD SAMPLE_TEXTURE2D_LOD
#define GATHER_TEXTURE2D_X GATHER_TEXTURE2D
#define GATHER_RED_TEXTURE2D_X GATHER_RED_TEXTURE2D
#define GATHER_GREEN_TEXTURE2D_X GATHER_GREEN_TEXTURE2D
#define GATHER_BLUE_TEXTURE2D_X GATHER_BLUE_TEXTURE2D
#define GATHER_ALPHA_TEXTURE2D_X GATHER_ALPHA_TEXTURE2D
#define SCREENSPACE_TEXTURE TEXTURE2D
#define SCREENSPACE_TEXTURE_FLOAT TEXTURE2D
#define SCREENSPACE_TEXTURE_HALF TEXTURE2D

struct VertexPositionInputs {
    float3 positionWS;
    float3 positionVS;
    float4 positionCS;
    float4 positionNDC;
};

struct VertexNormalInputs {
    real3 tangentWS;
    real3 bitangentWS;
    float3 normalWS;
};

#include "ShaderVariablesFunctions.hlsl"

#endif
