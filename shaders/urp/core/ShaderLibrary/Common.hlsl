// The base of the library: the `real` types, general math, depth and screen positions.
#ifndef UNITY_COMMON_INCLUDED
#define UNITY_COMMON_INCLUDED

// `real` is `float` on desktop platforms.
#define HAS_HALF 0
#define REAL_IS_HALF 0
#define HALF_IS_FLOAT 1
#define real float
#define real2 float2
#define real3 float3
#define real4 float4
#define real2x2 float2x2
#define real2x3 float2x3
#define real2x4 float2x4
#define real3x2 float3x2
#define real3x3 float3x3
#define real3x4 float3x4
#define real4x3 float4x3
#define real4x4 float4x4
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX
#define REAL_EPS FLT_EPS
#define TEMPLATE_1_REAL TEMPLATE_1_FLT
#define TEMPLATE_2_REAL TEMPLATE_2_FLT
#define TEMPLATE_3_REAL TEMPLATE_3_FLT

#include "Platform.hlsl"
#include "Macros.hlsl"
#include "Random.hlsl"
#include "../../../include/shadelab/SharedMath.cginc"

// Functions for every vector width.
TEMPLATE_3_REAL(Min3, a, b, c, return min(a, min(b, c)))
TEMPLATE_3_REAL(Max3, a, b, c, return max(a, max(b, c)))
TEMPLATE_3_INT(Min3, a, b, c, return min(a, min(b, c)))
TEMPLATE_3_INT(Max3, a, b, c, return max(a, max(b, c)))
TEMPLATE_3_REAL(Avg3, a, b, c, return (a + b + c) / 3)
TEMPLATE_1_REAL(Sq, x, return x * x)
TEMPLATE_1_INT(Sq, x, return x * x)
TEMPLATE_2_REAL(PositivePow, base, exponent, return pow(abs(base), exponent))
TEMPLATE_2_REAL(SafePositivePow, base, exponent, return pow(max(abs(base), FLT_EPS), exponent))
TEMPLATE_3_REAL(Remap01, x, scale, scaledStart, return saturate(x * scale - scaledStart))
TEMPLATE_3_REAL(Remap10, x, scale, scaledEnd, return saturate(scaledEnd - x * scale))
TEMPLATE_3_REAL(RangeRemap, start, end, x, return saturate((x - start) / (end - start)))
TEMPLATE_1_REAL(ClampToFloat16Max, x, return min(x, HALF_MAX))
#define SafePositivePow_float SafePositivePow
#define SafePositivePow_half SafePositivePow
#define SHADELAB_DEFINE_SWAP(T, name) void name(inout T a, inout T b) { T saved = a; a = b; b = saved; }
SHADELAB_FOR_WIDTHS(SHADELAB_DEFINE_SWAP, float, Swap)
SHADELAB_DEFINE_SWAP(int, Swap)
SHADELAB_DEFINE_SWAP(uint, Swap)

// Bits.
uint BitFieldExtract(uint bits, uint offset, uint count) { return (bits >> offset) & ((1u << count) - 1u); }
uint BitFieldInsert(uint mask, uint source, uint destination) { return destination ^ (mask & (source ^ destination)); }
bool IsBitSet(uint bits, uint index) { return (bits & (1u << index)) != 0; }
void SetBit(inout uint bits, uint index) { bits |= 1u << index; }
void ClearBit(inout uint bits, uint index) { bits &= ~(1u << index); }
void ToggleBit(inout uint bits, uint index) { bits ^= 1u << index; }
bool HasFlag(uint bits, uint flag) { return (bits & flag) != 0; }
bool IsPower2(uint x) { return (x & (x - 1)) == 0; }

// Non-finite numbers are classified by their bits, which a driver's fast math cannot fold away.
uint shadelab_GetMagnitudeBits(float x) { return asuint(x) & 0x7FFFFFFFu; }
bool IsNaN(float x) { return shadelab_GetMagnitudeBits(x) > 0x7F800000u; }
bool IsInf(float x) { return shadelab_GetMagnitudeBits(x) == 0x7F800000u; }
bool IsFinite(float x) { return shadelab_GetMagnitudeBits(x) < 0x7F800000u; }
bool IsPositiveFinite(float x) { return asuint(x) < 0x7F800000u; }
bool AnyIsNaN(float2 v) { return IsNaN(v.x) || IsNaN(v.y); }
bool AnyIsNaN(float3 v) { return AnyIsNaN(v.xy) || IsNaN(v.z); }
bool AnyIsNaN(float4 v) { return AnyIsNaN(v.xy) || AnyIsNaN(v.zw); }
bool AnyIsInf(float2 v) { return IsInf(v.x) || IsInf(v.y); }
bool AnyIsInf(float3 v) { return AnyIsInf(v.xy) || IsInf(v.z); }
bool AnyIsInf(float4 v) { return AnyIsInf(v.xy) || AnyIsInf(v.zw); }
float SanitizeFinite(float x) { return IsFinite(x) ? x : 0; }
float SanitizePositiveFinite(float x) { return IsPositiveFinite(x) ? x : 0; }
float Eps_float() { return FLT_EPS; }
float Min_float() { return FLT_MIN; }
float Max_float() { return FLT_MAX; }
half Eps_half() { return HALF_EPS; }
half Min_half() { return HALF_MIN; }
half Max_half() { return HALF_MAX; }

// Angles. The Fast functions are polynomial fits.
real DegToRad(real angle) { return radians(angle); }
real RadToDeg(real angle) { return degrees(angle); }
real FastACosPos(real x) { return sqrt(1 - abs(x)) * (1.570796 + abs(x) * (0.0468878 * abs(x) - 0.203471)); }
real FastACos(real x) { return x < 0 ? PI - FastACosPos(x) : FastACosPos(x); }
real FastASin(real x) { return HALF_PI - FastACos(x); }
real FastATanPos(real x) {
    real reduced = min(x, 1 / x), squared = reduced * reduced;
    real angle = reduced * (1 + squared * (0.0872929 * squared - 0.301895));
    return x < 1 ? angle : HALF_PI - angle;
}
real FastATan(real x) { return x < 0 ? -FastATanPos(-x) : FastATanPos(x); }
SHADELAB_WEAK real FastAtan2(real y, real x) { return FastATan(y / x) + (x < 0 ? (y < 0 ? -PI : PI) : 0); }

// Scalars.
real Pow4(real x) { return (x * x) * (x * x); }
real SafeDiv(real numerator, real denominator) { return numerator == denominator ? 1 : numerator / denominator; }
real SafeSqrt(real x) { return sqrt(max(x, 0)); }
real SinFromCos(real cosine) { return sqrt(saturate(1 - cosine * cosine)); }
float CopySign(float x, float s, bool ignoreNegativeZero = true) {
    return (ignoreNegativeZero ? s < 0 : asint(s) < 0) ? -abs(x) : abs(x);
}
float FastSign(float s, bool ignoreNegativeZero = true) { return CopySign(1.0, s, ignoreNegativeZero); }
real Smoothstep01(real x) { return x * x * (3 - 2 * x); }
real Smootherstep01(real x) { return x * x * x * (10 + x * (6 * x - 15)); }
real Smootherstep(real start, real end, real x) { return Smootherstep01(saturate((x - start) / (end - start))); }
SHADELAB_WEAK bool NearlyEqual(float a, float b, float epsilon) { return abs(a - b) < epsilon * (abs(a) + abs(b)); }
SHADELAB_WEAK float Remap(float fromStart, float fromEnd, float toStart, float toEnd, float x) {
    return lerp(toStart, toEnd, (x - fromStart) / (fromEnd - fromStart));
}
float SharpenAlpha(float alpha, float cutoff) { return saturate(0.5 + (alpha - cutoff) / max(fwidth(alpha), 1e-4)); }
real4 PackHeightmap(real height) { return real4(height, 0, 0, 0); }
real UnpackHeightmap(real4 texel) { return texel.r; }

// Vectors and matrices.
float Length2(float3 v) { return dot(v, v); }
real3 SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), FLT_MIN)); }
SHADELAB_WEAK bool IsNormalized(float3 v) { return abs(dot(v, v) - 1) < 2e-4; }
float3 NLerp(float3 a, float3 b, float t) { return normalize(lerp(a, b, t)); }
real3 Orthonormalize(real3 tangent, real3 normal) { return normalize(tangent - normal * dot(normal, tangent)); }
real4 CompositeOver(real4 front, real4 back) { return front + back * (1 - front.a); }
static const float3x3 k_identity3x3 = float3x3(1, 0, 0, 0, 1, 0, 0, 0, 1);
static const float4x4 k_identity4x4 = float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

// The vector perpendicular to three others in four dimensions.
float4 shadelab_Cross4(float4 a, float4 b, float4 c) {
    return float4(dot(a.yzw, cross(b.yzw, c.yzw)), -dot(a.xzw, cross(b.xzw, c.xzw)),
                  dot(a.xyw, cross(b.xyw, c.xyw)), -dot(a.xyz, cross(b.xyz, c.xyz)));
}

SHADELAB_WEAK float4x4 Inverse(float4x4 m) {
    float4x4 cofactors = float4x4(shadelab_Cross4(m[1], m[2], m[3]), -shadelab_Cross4(m[0], m[2], m[3]),
                                  shadelab_Cross4(m[0], m[1], m[3]), -shadelab_Cross4(m[0], m[1], m[2]));
    return transpose(cofactors) / dot(m[0], cofactors[0]);
}

// Texture coordinates.
#define CUBEMAPFACE_POSITIVE_X 0
#define CUBEMAPFACE_NEGATIVE_X 1
#define CUBEMAPFACE_POSITIVE_Y 2
#define CUBEMAPFACE_NEGATIVE_Y 3
#define CUBEMAPFACE_POSITIVE_Z 4
#define CUBEMAPFACE_NEGATIVE_Z 5

float CubeMapFaceID(float3 direction) {
    float3 extent = abs(direction), faces = float3(0, 2, 4) + (direction < 0);
    return extent.z >= max(extent.x, extent.y) ? faces.z : extent.y >= extent.x ? faces.y : faces.x;
}

real2 RemapHalfTexelCoordTo01(real2 uv, real2 size) { return saturate((uv * size - 0.5) / (size - 1)); }
real2 Remap01ToHalfTexelCoord(real2 uv, real2 size) { return (uv * (size - 1) + 0.5) / size; }

float ComputeTextureLOD(float2 dx, float2 dy, float2 size, float bias = 0) {
    return max(log2(max(length(dx * size), length(dy * size))) - bias, 0);
}
float ComputeTextureLOD(float2 texel, float bias = 0) { return ComputeTextureLOD(ddx(texel), ddy(texel), float2(1, 1), bias); }
float ComputeTextureLOD(float2 uv, float2 size, float bias = 0) { return ComputeTextureLOD(uv * size, bias); }

uint GetMipCount(TEXTURE2D_PARAM(map, state)) {
    uint width, height, mipCount;
    map.GetDimensions(0, width, height, mipCount);
    return mipCount;
}

float2 DirectionToLatLongCoordinate(float3 direction) {
    float3 unit = normalize(direction);
    return float2(1 - INV_TWO_PI * atan2(unit.x, -unit.z), 0.5 + INV_PI * asin(unit.y));
}

float3 LatlongToDirectionCoordinate(float2 uv) {
    float polar = uv.y * PI, azimuth = uv.x * TWO_PI - HALF_PI;
    return float3(-sin(polar) * cos(azimuth), -cos(polar), sin(polar) * sin(azimuth));
}

// Depth. `parameters` is _ZBufferParams.
float Linear01Depth(float depth, float4 parameters) { return 1 / (parameters.x * depth + parameters.y); }
float Linear01DepthFromNear(float depth, float4 parameters) { return 1 / (parameters.x + parameters.y / depth); }
float LinearEyeDepth(float depth, float4 parameters) { return 1 / (parameters.z * depth + parameters.w); }
float LinearEyeDepth(float3 positionWS, float4x4 view) { return abs(dot(view[2], float4(positionWS, 1))); }
float LinearEyeDepth(float2 positionNDC, float depth, float4 inverseProjectionRow) {
    return abs(1 / dot(float4(positionNDC, depth, 1), inverseProjectionRow));
}

// Screen positions. Unity's NDC runs from 0 to 1, with y up.
#if UNITY_UV_STARTS_AT_TOP
    #define SHADELAB_CLIP_AXES float2(1, -1)
#else
    #define SHADELAB_CLIP_AXES float2(1, 1)
#endif

float4 ComputeClipSpacePosition(float2 positionNDC, float depth) {
    return float4((2 * positionNDC - 1) * SHADELAB_CLIP_AXES, depth, 1);
}
float4 ComputeClipSpacePosition(float3 position, float4x4 toClip = k_identity4x4) { return mul(toClip, float4(position, 1)); }

float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 position, float4x4 toClip = k_identity4x4) {
    float4 positionCS = ComputeClipSpacePosition(position, toClip);
    return positionCS.xyz / positionCS.w * float3(0.5 * SHADELAB_CLIP_AXES, 1) + float3(0.5, 0.5, 0);
}
float2 ComputeNormalizedDeviceCoordinates(float3 position, float4x4 toClip = k_identity4x4) {
    return ComputeNormalizedDeviceCoordinatesWithZ(position, toClip).xy;
}

float3 ComputeWorldSpacePosition(float4 positionCS, float4x4 clipToWorld) {
    float4 position = mul(clipToWorld, positionCS);
    return position.xyz / position.w;
}
float3 ComputeWorldSpacePosition(float2 positionNDC, float depth, float4x4 clipToWorld) {
    return ComputeWorldSpacePosition(ComputeClipSpacePosition(positionNDC, depth), clipToWorld);
}
float3 ComputeViewSpacePosition(float2 positionNDC, float depth, float4x4 clipToView) {
    return ComputeWorldSpacePosition(positionNDC, depth, clipToView) * float3(1, 1, -1);
}

struct PositionInputs {
    float3 positionWS;
    float2 positionNDC;
    uint2 positionSS;
    uint2 tileCoord;
    float deviceDepth;
    float linearDepth;
};

PositionInputs GetPositionInput(float2 pixel, float2 pixelSize, float depth, float eyeDepth, float3 positionWS,
                                uint2 tile = 0) {
    PositionInputs result = {positionWS, pixel * pixelSize, uint2(pixel), tile, depth, eyeDepth};
    return result;
}
PositionInputs GetPositionInput(float2 pixel, float2 pixelSize, float3 positionWS = 0) {
    return GetPositionInput(pixel, pixelSize, 0.0, 0.0, positionWS);
}
PositionInputs GetPositionInput(float2 pixel, float2 pixelSize, float depth, float4x4 clipToWorld, float4x4 view,
                                uint2 tile = 0) {
    float3 positionWS = ComputeWorldSpacePosition(pixel * pixelSize, depth, clipToWorld);
    return GetPositionInput(pixel, pixelSize, depth, LinearEyeDepth(positionWS, view), positionWS, tile);
}

// Geometry without buffers: one triangle that covers the target, or a unit quad.
float2 shadelab_OrientTexCoord(float2 uv) { return 0.5 + (uv - 0.5) * SHADELAB_CLIP_AXES; }
float2 shadelab_GetTriangleCorner(uint vertexID) { return uint2(2 * vertexID, vertexID) & 2u; }
float2 GetFullScreenTriangleTexCoord(uint vertexID) { return shadelab_OrientTexCoord(shadelab_GetTriangleCorner(vertexID)); }
float4 GetFullScreenTriangleVertexPosition(uint vertexID, float z = UNITY_NEAR_CLIP_VALUE) {
    return float4(2 * shadelab_GetTriangleCorner(vertexID) - 1, z, 1);
}
float2 GetQuadTexCoord(uint vertexID) { return shadelab_OrientTexCoord(float2(vertexID >= 2, vertexID == 1 || vertexID == 2)); }
float4 GetQuadVertexPosition(uint vertexID, float z = UNITY_NEAR_CLIP_VALUE) {
    return float4(vertexID >= 2, vertexID == 0 || vertexID == 3, z, 1);
}

void LODDitheringTransition(uint2 seed, float fade) { clip(fade - CopySign(GenerateHashedRandomFloat(seed), fade)); }

#endif
