// Math that the built-in pipeline's includes and URP's library share. It declares no uniform and
// none of Unity's names, since the two libraries give some names different meanings.
#ifndef SHADELAB_SHARED_MATH_INCLUDED
#define SHADELAB_SHARED_MATH_INCLUDED

// Reconstructs z of a unit normal from x and y.
float3 shadelab_CompleteNormal(float2 slope) { return float3(slope, sqrt(1 - saturate(dot(slope, slope)))); }

// The quadratic band of spherical harmonics, from coefficients packed as in unity_SHB and unity_SHC.
float3 shadelab_EvaluateQuadraticBand(float3 normal, float4 red, float4 green, float4 blue, float4 last) {
    float4 products = float4(normal.x * normal.y, normal.y * normal.z, normal.z * normal.z, normal.z * normal.x);
    float difference = normal.x * normal.x - normal.y * normal.y;
    return mul(float3x4(red, green, blue), products) + difference * last.rgb;
}

// Scales a lightmap's color by half-Lambert shading from its dominant direction.
float3 shadelab_ApplyLightmapDirection(float3 color, float4 dominant, float3 normal) {
    return color * (0.5 + dot(normal, dominant.xyz - 0.5)) / max(dominant.w, 1e-4);
}

// The vector from `center` to the point where a ray from `origin` leaves a box.
float3 shadelab_ProjectOntoBox(float3 direction, float3 origin, float3 center, float3 boxMin, float3 boxMax) {
    float3 distances = ((direction > 0 ? boxMax : boxMin) - origin) / direction;
    return origin - center + direction * min(distances.x, min(distances.y, distances.z));
}

// The integral from 0 to x of a unit-area tent over -1..1.
float2 shadelab_TentIntegral(float2 x) {
    float2 inside = clamp(x, -1, 1);
    return inside * (1 - 0.5 * abs(inside));
}

// A tent centered on `uv` weights 2 * pairCount texels on each axis by its area over them. One bilinear
// sample between two texels reads both in the right proportion: this returns its position and weight.
float3 shadelab_GetTentTap(float4 texelSize, float2 uv, int pairCount, int column, int row) {
    float2 center = uv * texelSize.zw;
    float radius = pairCount - 0.5;
    float2 edge = floor(center + 0.5) - pairCount + 2 * float2(column, row);
    float2 before = shadelab_TentIntegral((edge - center) / radius);
    float2 between = shadelab_TentIntegral((edge + 1 - center) / radius);
    float2 after = shadelab_TentIntegral((edge + 2 - center) / radius);
    float2 weight = after - before;
    return float3((edge + 0.5 + (after - between) / weight) * texelSize.xy, weight.x * weight.y);
}

float shadelab_FilterShadowTent(Texture2D map, SamplerComparisonState state, float4 texelSize, float3 coordinate,
                                int pairCount) {
    float visibility = 0;
    for (int row = 0; row < pairCount; row++) {
        for (int column = 0; column < pairCount; column++) {
            float3 tap = shadelab_GetTentTap(texelSize, coordinate.xy, pairCount, column, row);
            visibility += tap.z * map.SampleCmpLevelZero(state, tap.xy, coordinate.z);
        }
    }
    return visibility;
}

#endif
