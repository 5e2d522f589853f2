// The functions behind the rows of the node table. Macros serve vectors of any width; their arguments are
// variables or literals.
#include "Inputs.hlsl"
#include "Colors.hlsl"
#include "Procedural.hlsl"
#include "Textures.hlsl"

float4 Graph_Pad(float v) { return float4(v, 0, 0, 0); }
float4 Graph_Pad(float2 v) { return float4(v, 0, 0); }
float4 Graph_Pad(float3 v) { return float4(v, 0); }
float4 Graph_Pad(float4 v) { return v; }

float4 Graph_Select(float4 v, int4 indices) { return float4(v[indices.x], v[indices.y], v[indices.z], v[indices.w]); }
float4 Graph_GetChannelMask(int mask) { return (mask >> int4(0, 1, 2, 3)) & 1; }

// A row or column that the matrix lacks is zero.
float4 Graph_GetRow(float2x2 m, int index) { return index < 2 ? Graph_Pad(m[min(index, 1)]) : 0; }
float4 Graph_GetRow(float3x3 m, int index) { return index < 3 ? Graph_Pad(m[min(index, 2)]) : 0; }
float4 Graph_GetRow(float4x4 m, int index) { return m[index]; }
#define Graph_GetColumn(m, index) Graph_GetRow(transpose(m), index)

#define Graph_NoiseSineWave(t, range) \
    (sin(t) + lerp(range.x, range.y, frac(sin((sin(t) - sin((t) + 1)) * (12.9898 + 78.233)) * 43758.5453)))

// Rodrigues' formula, for a unit axis.
float3 Graph_RotateAboutAxis(float3 v, float3 axis, float angle) {
    return lerp(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle);
}

float Graph_IorToReflectance(float ratio) { return pow((ratio - 1) / (ratio + 1), 2); }

// Returns the direction, and in w the intensity. Beyond the critical angle, the safe mode keeps the direction
// tangent to the surface, and the other mode reflects it.
float4 Graph_Refract(float3 incident, float3 normal, float sourceIor, float mediumIor, bool isSafe) {
    float ratio = max(sourceIor, 1) / max(mediumIor, 1);
    float cosine = -dot(incident, normal);
    float discriminant = 1 - ratio * ratio * (1 - cosine * cosine);
    float exitCosine = sqrt(max(discriminant, 0));
    float3 direction = ratio * incident + (ratio * cosine - exitCosine) * normal;
    if (ratio <= 1) {
        return float4(direction, saturate((1 - Graph_IorToReflectance(ratio)) * (1 - pow(saturate(1 - cosine), 5))));
    }
    if (discriminant < 0) {
        return isSafe ? float4(direction, 0) : float4(reflect(incident, normal), 1);
    }
    float2 amplitudes = (ratio * float2(cosine, exitCosine) - float2(exitCosine, cosine)) /
                        (ratio * float2(cosine, exitCosine) + float2(exitCosine, cosine));
    return float4(direction, dot(amplitudes, amplitudes) / 2);
}

// Counterclockwise.
float2 Graph_Rotate(float2 v, float angle) { return v * cos(angle) + float2(-v.y, v.x) * sin(angle); }

// Unity divides the angle by 6.28, not by two pi.
float2 Graph_ToPolar(float2 v) { return float2(2 * length(v), atan2(v.x, v.y) / 6.28); }
float2 Graph_GetRadialShear(float2 v) { return float2(v.y, -v.x) * dot(v, v); }
float2 Graph_GetSpherizeOffset(float2 v) { return v * dot(v, v) * dot(v, v); }

float2 Graph_Flipbook(float2 uv, float2 size, float tile, float2 isInverted) {
    float index = floor(fmod(tile + 0.00001, size.x * size.y));
    float row = floor((index + 0.5) / size.x);
    float2 cell = float2(index - row * size.x, row);
    return (uv + lerp(cell, size - 1 - cell, isInverted)) / size;
}

float3 Graph_BlendNormals(float3 a, float3 b) { return Graph_SafeNormalize(float3(a.xy + b.xy, a.z * b.z)); }

// Barre-Brisebois and Hill, "Blending in Detail".
float3 Graph_BlendNormalsReoriented(float3 base, float3 detail) {
    base.z += 1;
    detail.xy = -detail.xy;
    return base * dot(base, detail) / base.z - detail;
}

// Mikkelsen, "Bump Mapping Unparametrized Surfaces on the GPU".
float3 Graph_GetNormalFromHeight(GraphInputs IN, float height, float strength) {
    float3 alongX = cross(ddy(IN.positionWS), IN.normalWS);
    float3 alongY = cross(IN.normalWS, ddx(IN.positionWS));
    float area = dot(ddx(IN.positionWS), alongX);
    float3 gradient = (ddx(height) * alongX + ddy(height) * alongY) * (area < 0 ? -1 : 1) / max(abs(area), 1.192093e-15);
    return Graph_SafeNormalize(IN.normalWS - strength * gradient);
}
