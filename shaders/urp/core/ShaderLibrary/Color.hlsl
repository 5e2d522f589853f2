// Transfer functions, color spaces and tone curves.
#ifndef UNITY_COLOR_INCLUDED
#define UNITY_COLOR_INCLUDED

#include "Common.hlsl"
#include "ACES.hlsl"

// Defines a function of `c` for one to three channels, and for four with alpha unchanged.
#define SHADELAB_DEFINE_TRANSFER(name, result) \
    real name(real c) { return result; } \
    real2 name(real2 c) { return result; } \
    real3 name(real3 c) { return result; } \
    real4 name(real4 c) { return real4(name(c.rgb), c.a); }

SHADELAB_DEFINE_TRANSFER(Gamma20ToLinear, c * c)
SHADELAB_DEFINE_TRANSFER(LinearToGamma20, sqrt(c))
SHADELAB_DEFINE_TRANSFER(Gamma22ToLinear, pow(abs(c), 2.2))
SHADELAB_DEFINE_TRANSFER(LinearToGamma22, pow(abs(c), 1 / 2.2))
SHADELAB_DEFINE_TRANSFER(SRGBToLinear, c > 0.04045 ? pow(abs(c + 0.055) / 1.055, 2.4) : c / 12.92)
SHADELAB_DEFINE_TRANSFER(LinearToSRGB, c > 0.0031308 ? 1.055 * pow(abs(c), 1 / 2.4) - 0.055 : 12.92 * c)
SHADELAB_DEFINE_TRANSFER(FastSRGBToLinear, ((0.305306011 * c + 0.682171111) * c + 0.012522878) * c)
SHADELAB_DEFINE_TRANSFER(FastLinearToSRGB, saturate(1.055 * pow(abs(c), 1 / 2.4) - 0.055))

real Luminance(real3 color) { return dot(color, real3(0.2126729, 0.7151522, 0.072175)); }
real Luminance(real4 color) { return Luminance(color.rgb); }
real AcesLuminance(real3 color) { return dot(color, AP1_RGB2Y); }
real AcesLuminance(real4 color) { return AcesLuminance(color.rgb); }
real3 Desaturate(real3 color, real saturation) { return lerp(dot(color, 1) / 3, color, saturation); }

#define YCOCG_CHROMA_BIAS (128.0 / 255.0)
real3 RGBToYCoCg(real3 color) {
    return mul(real3x3(1, 2, 1, 2, 0, -2, -1, 2, -1), color) / 4 + real3(0, YCOCG_CHROMA_BIAS, YCOCG_CHROMA_BIAS);
}
real3 YCoCgToRGB(real3 color) {
    return mul(real3x3(1, 1, -1, 1, 0, 1, 1, -1, -1), color - real3(0, YCOCG_CHROMA_BIAS, YCOCG_CHROMA_BIAS));
}

// Cone responses, for white balance.
float3 LinearToLMS(float3 color) {
    return mul(float3x3(0.390405, 0.549941, 0.00892632, 0.0708416, 0.963172, 0.00135775, 0.0231082, 0.128021, 0.936245), color);
}
float3 LMSToLinear(float3 cones) {
    return mul(float3x3(2.85847, -1.62879, -0.024891, -0.210182, 1.1582, 0.000324281, -0.041812, -0.118169, 1.06867), cones);
}

// Hue runs from 0 to 1.
real3 RgbToHsv(real3 color) {
    real value = Max3(color.r, color.g, color.b), chroma = value - Min3(color.r, color.g, color.b);
    real3 hues = real3(0, 1, 2) / 3 + (color.gbr - color.brg) / (6 * chroma + 1e-4);
    real hue = color.r == value ? hues.r : color.g == value ? hues.g : hues.b;
    return real3(hue < 0 ? hue + 1 : hue, chroma / (value + 1e-4), value);
}
real3 HsvToRgb(real3 hsv) {
    real3 pure = saturate(abs(6 * frac(hsv.x + real3(3, 2, 1) / 3) - 3) - 1);
    return hsv.z * lerp(1, pure, hsv.y);
}
real RotateHue(real hue, real low, real high) { return hue < low ? hue + high : hue > high ? hue - high : hue; }

float3 SoftLight(float3 base, float3 blend) {
    return base + (2 * blend - 1) * (blend < 0.5 ? base * (1 - base) : sqrt(base) - base);
}

// ARRI's Log C at exposure index 1000, without its linear toe.
float3 LinearToLogC(float3 color) { return 0.386036 + 0.244161 * log10(max(5.555556 * color + 0.047996, 0)); }
float3 LogCToLinear(float3 encoded) { return (pow(10, (encoded - 0.386036) / 0.244161) - 0.047996) / 5.555556; }

// Reinhard's operator on the largest channel, and its inverse.
real3 FastTonemap(real3 color) { return color / (1 + Max3(color.r, color.g, color.b)); }
real4 FastTonemap(real4 color) { return real4(FastTonemap(color.rgb), color.a); }
real3 FastTonemap(real3 color, real weight) { return weight * FastTonemap(color); }
real3 FastTonemapInvert(real3 color) { return color / (1 - Max3(color.r, color.g, color.b)); }
real4 FastTonemapInvert(real4 color) { return real4(FastTonemapInvert(color.rgb), color.a); }

// Hable's filmic curve.
float3 NeutralCurve(float3 x, real a, real b, real c, real d, real e, real f) {
    return (x * (a * x + b * c) + d * e) / (x * (a * x + b) + d * f) - e / f;
}
float3 shadelab_EvaluateNeutralCurve(float3 x) { return NeutralCurve(x, 0.2, 0.29, 0.24, 0.272, 0.02, 0.3); }
real3 NeutralTonemap(real3 color) {
    real3 scale = 1 / shadelab_EvaluateNeutralCurve(5.3);
    return scale * shadelab_EvaluateNeutralCurve(scale * color);
}

// Lookup tables. `layout` is (1 / size, size - 1) for a volume, and (1 / width, 1 / height, height - 1) for a strip.
real3 ApplyLut3D(TEXTURE3D_PARAM(table, state), float3 color, float2 layout) {
    return table.SampleLevel(state, (color * layout.y + 0.5) * layout.x, 0).rgb;
}
real3 ApplyLut2D(TEXTURE2D_PARAM(table, state), float3 color, float3 layout) {
    float slice = color.b * layout.z;
    float2 uv = (color.rg * layout.z + 0.5) * layout.xy + float2(floor(slice) * layout.y, 0);
    return lerp(table.SampleLevel(state, uv, 0).rgb, table.SampleLevel(state, uv + float2(layout.y, 0), 0).rgb, frac(slice));
}

static const half kRGBMRange = 8;
half4 EncodeRGBM(half3 color) {
    float multiplier = ceil(255 * max(Max3(color.r, color.g, color.b) / kRGBMRange, 1e-5)) / 255;
    return half4(color / (kRGBMRange * multiplier), multiplier);
}
half3 DecodeRGBM(half4 texel) { return kRGBMRange * texel.a * texel.rgb; }

#endif
