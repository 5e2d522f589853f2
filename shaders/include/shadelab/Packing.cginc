// Part of UnityCG.cginc: numbers and normals packed into 8-bit channels.

#include "SharedMath.cginc"

// A number in [0, 1) as digits of base 255.
float2 EncodeFloatRG(float number) {
    float2 digits = frac(number * float2(1, 255));
    return float2(digits.x - digits.y / 255, digits.y);
}

float4 EncodeFloatRGBA(float number) {
    float4 digits = frac(number * float4(1, 255, 65025, 16581375));
    return digits - digits.yzww / 255;
}

float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255; }
float DecodeFloatRGBA(float4 digits) { return dot(digits, 1 / float4(1, 255, 65025, 16581375)); }

// A view-space normal by stereographic projection, shrunk so that those facing slightly away fit too.
float2 EncodeViewNormalStereo(float3 normal) { return 0.5 + normal.xy / (2 * 1.7777 * (normal.z + 1)); }

float3 DecodeViewNormalStereo(float4 texel) {
    float2 plane = 1.7777 * (2 * texel.xy - 1);
    return float3(plane, 1) * (2 / (1 + dot(plane, plane))) - float3(0, 0, 1);
}

// A texel of _CameraDepthNormalsTexture.
float4 EncodeDepthNormal(float depth, float3 normal) {
    return float4(EncodeViewNormalStereo(normal), EncodeFloatRG(depth));
}

void DecodeDepthNormal(float4 texel, out float depth, out float3 normal) {
    normal = DecodeViewNormalStereo(texel);
    depth = DecodeFloatRG(texel.ba);
}

// Normal maps store x and y only. x is red times alpha, which suits both RG and AG layouts.
fixed3 UnpackNormal(fixed4 texel) { return shadelab_CompleteNormal(2 * float2(texel.r * texel.a, texel.g) - 1); }
fixed3 UnpackNormalmapRGorAG(fixed4 texel) { return UnpackNormal(texel); }
fixed3 UnpackNormalDXT5nm(fixed4 texel) { return shadelab_CompleteNormal(2 * texel.ag - 1); }

fixed3 UnpackNormalWithScale(fixed4 texel, float strength) {
    return shadelab_CompleteNormal(strength * (2 * float2(texel.r * texel.a, texel.g) - 1));
}

// Height maps and point lights' shadow maps have enough bits in one channel.
float4 PackHeightmap(float height) { return height; }
float UnpackHeightmap(float4 texel) { return texel.r; }
float4 UnityEncodeCubeShadowDepth(float depth) { return depth; }
float UnityDecodeCubeShadowDepth(float4 texel) { return texel.r; }
