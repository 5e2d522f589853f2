// The programs of a DepthOnly pass.
#ifndef UNIVERSAL_DEPTH_ONLY_PASS_INCLUDED
#define UNIVERSAL_DEPTH_ONLY_PASS_INCLUDED

#include "../ShaderLibrary/Core.hlsl"
#include "AlphaTest.hlsl"

struct Attributes {
    float4 position : POSITION;
    float2 texcoord : TEXCOORD0;
};

struct Varyings {
    float2 uv : TEXCOORD0;
    float4 positionCS : SV_POSITION;
};

Varyings DepthOnlyVertex(Attributes input) {
    Varyings output = {SHADELAB_GET_ALPHA_UV(input.texcoord), TransformObjectToHClip(input.position.xyz)};
    return output;
}

half4 DepthOnlyFragment(Varyings input) : SV_Target {
    SHADELAB_TEST_ALPHA(input.uv);
    return input.positionCS.z;
}

#endif
