// Part of UnityCG.cginc: colour spaces, and high-range colours stored in low-range textures.

#include "SharedMath.cginc"

#ifdef UNITY_COLORSPACE_GAMMA
    #define unity_ColorSpaceGrey float4(0.5, 0.5, 0.5, 0.5)
    #define unity_ColorSpaceDouble float4(2, 2, 2, 2)
    #define unity_ColorSpaceDielectricSpec float4(0.2209163, 0.2209163, 0.2209163, 0.7790837)
    #define unity_ColorSpaceLuminance float4(0.22, 0.707, 0.071, 0)
    bool IsGammaSpace() { return true; }
#else
    #define unity_ColorSpaceGrey float4(0.2140411, 0.2140411, 0.2140411, 0.5)
    #define unity_ColorSpaceDouble float4(4.5947938, 4.5947938, 4.5947938, 2)
    #define unity_ColorSpaceDielectricSpec float4(0.04, 0.04, 0.04, 0.96)
    #define unity_ColorSpaceLuminance float4(0.03968192, 0.4580218, 0.00609654, 1)
    bool IsGammaSpace() { return false; }
#endif

// The sRGB curve up to 1, and a power of 2.2 above it.
float GammaToLinearSpaceExact(float encoded) {
    if (encoded >= 1) return pow(encoded, 2.2);
    return encoded > 0.04045 ? pow((encoded + 0.055) / 1.055, 2.4) : encoded / 12.92;
}

float LinearToGammaSpaceExact(float light) {
    if (light >= 1) return pow(light, 1 / 2.2);
    return light > 0.0031308 ? 1.055 * pow(light, 1 / 2.4) - 0.055 : 12.92 * max(light, 0);
}

// The cheaper fits: a cubic one way, and the curve without its linear toe the other.
half3 GammaToLinearSpace(half3 encoded) {
    return ((0.305306011 * encoded + 0.682171111) * encoded + 0.012522878) * encoded;
}

half3 LinearToGammaSpace(half3 light) { return max(1.055 * pow(max(light, 0), 1 / 2.4) - 0.055, 0); }

float3 shadelab_LinearToActiveSpace(float3 light) {
#ifdef UNITY_COLORSPACE_GAMMA
    return LinearToGammaSpace(light);
#else
    return light;
#endif
}

half Luminance(half3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
half LinearRgbToLuminance(half3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.072175)); }

// RGBM: alpha is a multiplier, rounded up to a whole byte so that no channel overflows.
#define LIGHTMAP_RGBM_SCALE 5.0
#define EMISSIVE_RGBM_SCALE 97.0

half4 UnityEncodeRGBM(half3 color, float range) {
    float3 share = color / range;
    float multiplier = ceil(255 * max(max(share.r, share.g), max(share.b, 0.02))) / 255;
    return float4(share / multiplier, multiplier);
}

// `format` is a texture's _HDR vector: scale, exponent, unused, and whether alpha counts.
half3 DecodeHDR(half4 texel, half4 format, int isGamma) {
    float multiplier = lerp(1, texel.a, format.w);
    return format.x * (isGamma ? multiplier : pow(multiplier, format.y)) * texel.rgb;
}

half3 DecodeHDR(half4 texel, half4 format) { return DecodeHDR(texel, format, IsGammaSpace()); }

// Lightmaps are bound unencoded. Shaders also decode their own textures with these.
float4 unity_Lightmap_HDR, unity_DynamicLightmap_HDR;

half3 DecodeLightmap(fixed4 texel) { return texel.rgb; }
half3 DecodeLightmap(fixed4 texel, half4 format) { return texel.rgb; }
half3 DecodeLightmapRGBM(half4 texel, half4 format) { return DecodeHDR(texel, float4(format.xyz, 1)); }
half3 DecodeLightmapDoubleLDR(fixed4 texel, half4 format) { return format.x * texel.rgb; }

half3 DecodeRealtimeLightmap(fixed4 texel) {
    return pow(unity_DynamicLightmap_HDR.x * texel.a * texel.rgb, unity_DynamicLightmap_HDR.y);
}

half3 DecodeDirectionalLightmap(half3 color, fixed4 dominant, half3 normal) {
    return shadelab_ApplyLightmapDirection(color, dominant, normal);
}
