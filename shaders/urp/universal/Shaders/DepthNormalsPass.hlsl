// The programs of a DepthNormals pass that writes the mesh's normals.
#ifndef UNIVERSAL_DEPTH_NORMALS_PASS_INCLUDED
#define UNIVERSAL_DEPTH_NORMALS_PASS_INCLUDED

#include "../ShaderLibrary/RealtimeLights.hlsl"
#include "AlphaTest.hlsl"

struct Attributes {
    float4 positionOS : POSITION;
    float4 tangentOS : TANGENT;
    float2 texcoord : TEXCOORD0;
    float3 normal : NORMAL;
};

struct Varyings {
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD1;
    float3 normalWS : TEXCOORD2;
};

Varyings DepthNormalsVertex(Attributes input) {
    Varyings output = {TransformObjectToHClip(input.positionOS.xyz), SHADELAB_GET_ALPHA_UV(input.texcoord),
                       TransformObjectToWorldNormal(input.normal)};
    return output;
}

half4 DepthNormalsFragment(Varyings input) : SV_Target {
    SHADELAB_TEST_ALPHA(input.uv);
    return half4(normalize(input.normalWS), 0);
}

#endif
