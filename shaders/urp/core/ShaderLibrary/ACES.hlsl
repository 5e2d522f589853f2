// The Academy Color Encoding System's spaces. AP0 and AP1 are the primaries of ACES and ACEScg.
#ifndef __ACES__
#define __ACES__

static const half3x3 sRGB_2_AP0 = {0.4397010, 0.3829780, 0.1773350, 0.0897923, 0.8134230, 0.0967616, 0.0175440, 0.1115440, 0.8707040};
static const half3x3 sRGB_2_AP1 = {0.61319, 0.33951, 0.04737, 0.07021, 0.91634, 0.01345, 0.02062, 0.10957, 0.86961};
static const half3x3 AP1_2_sRGB = {1.70505, -0.62179, -0.08326, -0.13026, 1.14080, -0.01055, -0.02400, -0.12897, 1.15297};
static const half3x3 AP0_2_AP1_MAT = {1.45143932, -0.23651075, -0.21492857, -0.07655377, 1.17622970, -0.09967593, 0.00831615, -0.00603245, 0.99771630};
static const half3x3 AP1_2_AP0_MAT = {0.69545224, 0.14067870, 0.16386906, 0.04479456, 0.85967112, 0.09553432, -0.00552588, 0.00402521, 1.00150067};
static const half3x3 AP1_2_XYZ_MAT = {0.66245418, 0.13400421, 0.15618769, 0.27222872, 0.67408177, 0.05368952, -0.00557465, 0.00406073, 1.01033910};
static const half3x3 XYZ_2_REC709_MAT = {3.24096994, -1.53738318, -0.49861076, -0.96924364, 1.87596750, 0.04155506, 0.05563008, -0.20397696, 1.05697151};
static const half3x3 D60_2_D65_CAT = {0.987224, -0.00611327, 0.0159533, -0.00759836, 1.00186, 0.0053302, 0.00307257, -0.00509595, 1.08168};
static const half3 AP1_RGB2Y = half3(0.272229, 0.674082, 0.0536895);
#define ACEScc_MAX 1.4679964
#define ACEScc_MIDGRAY 0.4135884

half3 unity_to_ACES(half3 color) { return mul(sRGB_2_AP0, color); }
half3 unity_to_ACEScg(half3 color) { return mul(sRGB_2_AP1, color); }
half3 ACEScg_to_unity(half3 color) { return mul(AP1_2_sRGB, color); }
half3 ACES_to_ACEScg(half3 color) { return mul(AP0_2_AP1_MAT, color); }
half3 ACEScg_to_ACES(half3 color) { return mul(AP1_2_AP0_MAT, color); }
half3 ACES_to_unity(half3 color) { return ACEScg_to_unity(ACES_to_ACEScg(color)); }

// ACEScc is logarithmic, with a linear toe below 2^-15.
half3 ACES_to_ACEScc(half3 color) {
    float3 limited = clamp(color, 0, 65504);
    return (log2(max(limited, exp2(-16.0) + 0.5 * limited)) + 9.72) / 17.52;
}
half3 ACEScc_to_ACES(half3 encoded) {
    float3 power = exp2(17.52 * encoded - 9.72);
    return min(min(power, 2 * (power - exp2(-16.0))), 65504);
}

// The reference rendering transform's glow and red modifier, which precede its tone curve.
float3 shadelab_ApplyAcesSweeteners(float3 color) {
    float highest = max(color.r, max(color.g, color.b)), lowest = min(color.r, min(color.g, color.b));
    float saturation = (max(highest, 1e-4) - max(lowest, 1e-4)) / max(highest, 1e-2);
    float chroma = sqrt(max(dot(color, color - color.brg), 0));
    float brightness = (dot(color, 1) + 1.75 * chroma) / 3;
    float position = (saturation - 0.4) / 0.2, falloff = max(1 - 0.5 * abs(position), 0);
    float sigmoid = 0.5 + 0.5 * sign(position) * (1 - falloff * falloff);
    color *= 1 + 0.05 * sigmoid * saturate(0.08 / max(brightness, 1e-6) - 0.5);

    float hue = highest > lowest ? degrees(atan2(sqrt(3.0) * (color.g - color.b), 2 * color.r - color.g - color.b)) : 0;
    float redness = smoothstep(0, 1, 1 - abs(hue) / 67.5);
    color.r += 0.18 * redness * redness * saturation * (0.03 - color.r);
    return color;
}

// Fitted reference and output transforms, from ACES to linear Rec. 709 for a dim surround.
float3 AcesTonemap(float3 aces) {
    float3 color = max(ACES_to_ACEScg(shadelab_ApplyAcesSweeteners(aces)), 0);
    color = lerp(dot(color, AP1_RGB2Y), color, 0.96);
    color = (color * (color + 0.0245786) - 0.000090537) / (color * (0.983729 * color + 0.432951) + 0.238081);
    float luminance = dot(color, AP1_RGB2Y);
    color *= luminance > 0 ? pow(luminance, 0.9811 - 1) : 0;
    color = lerp(dot(color, AP1_RGB2Y), color, 0.93);
    return mul(XYZ_2_REC709_MAT, mul(D60_2_D65_CAT, mul(AP1_2_XYZ_MAT, color)));
}

#endif
