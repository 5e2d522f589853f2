// Cubic B-spline texture filtering from four bilinear samples.
#ifndef UNITY_FILTERING_INCLUDED
#define UNITY_FILTERING_INCLUDED

#include "Common.hlsl"

// For each pair of texels, its weight and the offset at which one sample mixes the two correctly.
void BicubicFilter(float2 fraction, out float2 weights[2], out float2 offsets[2]) {
    float2 t = fraction, u = 1 - fraction;
    float2 first = u * u * u / 6, second = 2.0 / 3 - t * t * (1 - 0.5 * t), last = t * t * t / 6;
    weights[0] = first + second;
    weights[1] = 1 - weights[0];
    offsets[0] = second / weights[0] - 1;
    offsets[1] = last / weights[1] + 1;
}

// `size` is (width, height, 1 / width, 1 / height).
float4 SampleTexture2DBicubic(TEXTURE2D_PARAM(map, state), float2 uv, float4 size, float2 maxUV, uint slice) {
    float2 position = uv * size.xy - 0.5, weights[2], offsets[2];
    BicubicFilter(frac(position), weights, offsets);
    float4 total = 0;
    for (int i = 0; i < 4; i++) {
        float2 tap = (floor(position) + 0.5 + float2(offsets[i % 2].x, offsets[i / 2].y)) * size.zw;
        total += weights[i % 2].x * weights[i / 2].y * map.SampleLevel(state, min(tap, maxUV), 0);
    }
    return total;
}

#endif
