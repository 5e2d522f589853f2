// The programs of a ShadowCaster pass.
#ifndef UNIVERSAL_SHADOW_CASTER_PASS_INCLUDED
#define UNIVERSAL_SHADOW_CASTER_PASS_INCLUDED

#include "../ShaderLibrary/Shadows.hlsl"
#include "AlphaTest.hlsl"

float3 _LightDirection, _LightPosition;

struct Attributes {
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float2 texcoord : TEXCOORD0;
};

struct Varyings {
    float2 uv : TEXCOORD0;
    float4 positionCS : SV_POSITION;
};

float4 GetShadowPositionHClip(Attributes input) {
    float3 positionWS = TransformObjectToWorld(input.positionOS.xyz);
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
    float3 lightDirection = normalize(_LightPosition - positionWS);
#else
    float3 lightDirection = _LightDirection;
#endif
    positionWS = ApplyShadowBias(positionWS, TransformObjectToWorldNormal(input.normalOS), lightDirection);
    float4 positionCS = TransformWorldToHClip(positionWS);
    return _ShadowBias.z == 1 ? shadelab_ClampToNearPlane(positionCS) : positionCS;
}

Varyings ShadowPassVertex(Attributes input) {
    Varyings output = {SHADELAB_GET_ALPHA_UV(input.texcoord), GetShadowPositionHClip(input)};
    return output;
}

half4 ShadowPassFragment(Varyings input) : SV_Target {
    SHADELAB_TEST_ALPHA(input.uv);
    return 0;
}

#endif
