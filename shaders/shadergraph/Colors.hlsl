// Part of Nodes.hlsl: color spaces, blend modes and gradients.

float3 Graph_SRGBToLinear(float3 c) { return c <= 0.04045 ? c / 12.92 : pow(abs((c + 0.055) / 1.055), 2.4); }
float3 Graph_LinearToSRGB(float3 c) { return c <= 0.0031308 ? c * 12.92 : 1.055 * pow(abs(c), 1 / 2.4) - 0.055; }

// From the space that a color is stored in to the project's.
#ifdef UNITY_COLORSPACE_GAMMA
    float3 Graph_FromSRGB(float3 c) { return c; }
    float3 Graph_FromLinear(float3 c) { return Graph_LinearToSRGB(c); }
#else
    float3 Graph_FromSRGB(float3 c) { return Graph_SRGBToLinear(c); }
    float3 Graph_FromLinear(float3 c) { return c; }
#endif
float4 Graph_FromSRGB(float4 c) { return float4(Graph_FromSRGB(c.rgb), c.a); }
float4 Graph_FromLinear(float4 c) { return float4(Graph_FromLinear(c.rgb), c.a); }

float3 Graph_RGBToHSV(float3 c) {
    float value = max(c.r, max(c.g, c.b));
    float chroma = value - min(c.r, min(c.g, c.b));
    float3 sectors = (c.gbr - c.brg) / (chroma + 1e-10) + float3(0, 2, 4);
    float sector = value == c.r ? sectors.r : value == c.g ? sectors.g : sectors.b;
    return float3(frac(sector / 6), chroma / (value + 1e-10), value);
}

float3 Graph_HSVToRGB(float3 hsv) {
    float3 sectors = 6 * frac(hsv.x + float3(5, 3, 1) / 6.0);
    return hsv.z * (1 - hsv.y * saturate(min(sectors, 4 - sectors)));
}

float3 Graph_ShiftHue(float3 c, float turns) { return Graph_HSVToRGB(Graph_RGBToHSV(c) + float3(turns, 0, 0)); }

// 0 within `range` of `key`, rising to 1 over `fuzziness`.
float Graph_GetColorDistance(float3 c, float3 key, float range, float fuzziness) {
    return saturate((distance(c, key) - range) / max(fuzziness, 1e-5));
}

// A von Kries adaptation in the CAT02 cone space, from a point near the daylight locus to D65.
float3 Graph_BalanceWhite(float3 c, float temperature, float tint) {
    float x = 0.31271 - temperature / 0.6 * (temperature < 0 ? 0.1 : 0.05);
    float y = x * (2.87 - 3 * x) - 0.27509507 + tint / 12;
    float3x3 xyzToCones = float3x3(0.7328, 0.4296, -0.1624, -0.7036, 1.6975, 0.0061, 0.003, 0.0136, 0.9834);
    float3x3 rgbToCones = float3x3(0.390405, 0.549941, 0.00892632, 0.0708416, 0.963172, 0.00135775,
                                   0.0231082, 0.128021, 0.936245);
    float3x3 conesToRgb = float3x3(2.85847, -1.62879, -0.024891, -0.210182, 1.1582, 0.000324281,
                                   -0.041812, -0.118169, 1.06867);
    float3 gains = float3(0.949237, 1.03542, 1.08728) / mul(xyzToCones, float3(x, y, 1 - x - y) / y);
    return mul(conesToRgb, mul(rgbToCones, c) * gains);
}

// A fit to Mitchell Charity's table of blackbody colors.
float3 Graph_GetBlackbodyColor(float kelvin) {
    float2 falling = float2(56100000, 35200000) * pow(kelvin, -1.5) + float2(148, 184);
    float2 rising = float2(100.04, 194.18) * log(kelvin) - float2(623.6, 1448.6);
    return saturate(float3(falling.x, kelvin > 6500 ? falling.y : rising.x, rising.y) / 255) * min(kelvin / 1000, 1);
}

// A 4x4 Bayer matrix, from the interleaved bits of the pixel's position.
float Graph_GetDitherThreshold(float2 screenUV) {
    uint2 pixel = (uint2)(screenUV * _ScreenParams.xy);
    uint different = pixel.x ^ pixel.y;
    return (1 + (different & 1) * 8 + (pixel.x & 1) * 4 + (different & 2) + (pixel.x & 2) / 2) / 17.0;
}

// b is the base, and l the layer over it.
#define Graph_BlendBurn(b, l) (1 - (1 - l) / (b + 1e-12))
#define Graph_BlendDarken(b, l) min(b, l)
#define Graph_BlendDifference(b, l) abs(b - l)
#define Graph_BlendDodge(b, l) (b / (1 - clamp(l, 0.000001, 0.999999)))
#define Graph_BlendDivide(b, l) (b / (l + 1e-12))
#define Graph_BlendExclusion(b, l) (b + l - 2 * b * l)
#define Graph_BlendHardLight(b, l) Graph_BlendOverlay(l, b)
#define Graph_BlendHardMix(b, l) step(1 - b, l)
#define Graph_BlendLighten(b, l) max(b, l)
#define Graph_BlendLinearBurn(b, l) (b + l - 1)
#define Graph_BlendLinearDodge(b, l) (b + l)
#define Graph_BlendLinearLight(b, l) (l < 0.5 ? max(b + 2 * l - 1, 0) : min(b + 2 * l - 1, 1))
#define Graph_BlendLinearLightAddSub(b, l) (2 * b + l - 1)
#define Graph_BlendMultiply(b, l) (b * l)
#define Graph_BlendNegation(b, l) (1 - abs(1 - b - l))
#define Graph_BlendOverlay(b, l) (b <= 0.5 ? 2 * b * l : 1 - 2 * (1 - b) * (1 - l))
#define Graph_BlendPinLight(b, l) (l < 0.5 ? min(2 * b, l) : max(2 * b - 1, l))
#define Graph_BlendScreen(b, l) (b + l - b * l)
#define Graph_BlendSoftLight(b, l) (l < 0.5 ? lerp(b * b, b, 2 * l) : lerp(b, sqrt(b), 2 * l - 1))
#define Graph_BlendSubtract(b, l) (b - l)
#define Graph_BlendVividLight(b, l) (b < 0.5 ? 1 - (1 - l) / max(2 * b, 0.000002) : l / max(2 - 2 * b, 0.000002))
#define Graph_BlendOverwrite(b, l) l

// Ottosson's Oklab is a linear map of these values, so interpolating them is interpolating Oklab.
float3 Graph_LinearToPerceptual(float3 c) {
    float3 cones = mul(float3x3(0.4122214708, 0.5363325363, 0.0514459929, 0.2119034982, 0.6806995451, 0.1073969566,
                                0.0883024619, 0.2817188376, 0.6299787005), c);
    return pow(abs(cones), 1.0 / 3);
}

float3 Graph_PerceptualToLinear(float3 p) {
    return mul(float3x3(4.0767416621, -3.3077115913, 0.2309699292, -1.2684380046, 2.6097574011, -0.3413193965,
                        -0.0041960863, -0.7034186147, 1.707614701), p * p * p);
}

// Mode 0 blends, 1 holds each key's value up to that key, and 2 blends perceptually.
float Graph_GetKeyWeight(int mode, float time, float previousTime, float keyTime) {
    float weight = keyTime > previousTime ? saturate((time - previousTime) / (keyTime - previousTime)) : time > keyTime;
    return mode == 1 ? step(0.01, weight) : weight;
}

float4 Graph_EvaluateGradient(Gradient gradient, float time) {
    bool isPerceptual = gradient.type == 2;
    float3 color = isPerceptual ? Graph_LinearToPerceptual(gradient.colors[0].rgb) : gradient.colors[0].rgb;
    float alpha = gradient.alphas[0].x;
    [unroll] for (int i = 1; i < 8; i++) {
        float4 key = gradient.colors[i];
        if (i < gradient.colorsLength) {
            color = lerp(color, isPerceptual ? Graph_LinearToPerceptual(key.rgb) : key.rgb,
                         Graph_GetKeyWeight(gradient.type, time, gradient.colors[i - 1].w, key.w));
        }
        if (i < gradient.alphasLength) {
            alpha = lerp(alpha, gradient.alphas[i].x,
                         Graph_GetKeyWeight(gradient.type, time, gradient.alphas[i - 1].y, gradient.alphas[i].y));
        }
    }
    return float4(isPerceptual ? Graph_PerceptualToLinear(color) : color, alpha);
}

#define Graph_SampleGradientSRGB(gradient, time) Graph_FromSRGB(Graph_EvaluateGradient(gradient, time))
#define Graph_SampleGradientLinear(gradient, time) Graph_FromLinear(Graph_EvaluateGradient(gradient, time))
