// Conversions between object (OS), world (WS), view (VS), clip (HClip) and tangent (TS) space.
#ifndef UNITY_SPACE_TRANSFORMS_INCLUDED
#define UNITY_SPACE_TRANSFORMS_INCLUDED

float4x4 GetObjectToWorldMatrix() { return UNITY_MATRIX_M; }
float4x4 GetWorldToObjectMatrix() { return UNITY_MATRIX_I_M; }
float4x4 GetPrevObjectToWorldMatrix() { return UNITY_PREV_MATRIX_M; }
float4x4 GetPrevWorldToObjectMatrix() { return UNITY_PREV_MATRIX_I_M; }
float4x4 GetWorldToViewMatrix() { return UNITY_MATRIX_V; }
SHADELAB_WEAK float4x4 GetViewToWorldMatrix() { return UNITY_MATRIX_I_V; }
float4x4 GetWorldToHClipMatrix() { return UNITY_MATRIX_VP; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }
real GetOddNegativeScale() { return unity_WorldTransformParams.w < 0 ? -1 : 1; }

// URP does not render relative to the camera.
float3 GetAbsolutePositionWS(float3 position) { return position; }
float3 GetCameraRelativePositionWS(float3 position) { return position; }

float3 TransformObjectToWorld(float3 position) { return mul(UNITY_MATRIX_M, float4(position, 1)).xyz; }
float3 TransformWorldToObject(float3 position) { return mul(UNITY_MATRIX_I_M, float4(position, 1)).xyz; }
float3 TransformWorldToView(float3 position) { return mul(UNITY_MATRIX_V, float4(position, 1)).xyz; }
SHADELAB_WEAK float3 TransformViewToWorld(float3 position) { return mul(UNITY_MATRIX_I_V, float4(position, 1)).xyz; }
float4 TransformWorldToHClip(float3 position) { return mul(UNITY_MATRIX_VP, float4(position, 1)); }
float4 TransformWViewToHClip(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1)); }
float4 TransformObjectToHClip(float3 position) { return TransformWorldToHClip(TransformObjectToWorld(position)); }

float3 shadelab_NormalizeIf(bool condition, float3 v) { return condition ? SafeNormalize(v) : v; }

float3 TransformObjectToWorldDir(float3 direction, bool normalizes = true) {
    return shadelab_NormalizeIf(normalizes, mul((float3x3)UNITY_MATRIX_M, direction));
}
float3 TransformWorldToObjectDir(float3 direction, bool normalizes = true) {
    return shadelab_NormalizeIf(normalizes, mul((float3x3)UNITY_MATRIX_I_M, direction));
}
real3 TransformWorldToViewDir(real3 direction, bool normalizes = false) {
    return shadelab_NormalizeIf(normalizes, mul((float3x3)UNITY_MATRIX_V, direction));
}
SHADELAB_WEAK real3 TransformViewToWorldDir(real3 direction, bool normalizes = false) {
    return shadelab_NormalizeIf(normalizes, mul((float3x3)UNITY_MATRIX_I_V, direction));
}
real3 TransformWorldToHClipDir(real3 direction, bool normalizes = false) {
    return shadelab_NormalizeIf(normalizes, mul((float3x3)UNITY_MATRIX_VP, direction));
}

// Normals use the inverse transpose, which for the view matrix is the matrix itself.
float3 TransformObjectToWorldNormal(float3 normal, bool normalizes = true) {
    return shadelab_NormalizeIf(normalizes, mul(normal, (float3x3)UNITY_MATRIX_I_M));
}
float3 TransformWorldToObjectNormal(float3 normal, bool normalizes = true) {
    return shadelab_NormalizeIf(normalizes, mul(normal, (float3x3)UNITY_MATRIX_M));
}
SHADELAB_WEAK real3 TransformWorldToViewNormal(real3 normal, bool normalizes = false) { return TransformWorldToViewDir(normal, normalizes); }
SHADELAB_WEAK real3 TransformViewToWorldNormal(real3 normal, bool normalizes = false) { return TransformViewToWorldDir(normal, normalizes); }

// A tangent frame's rows are the tangent, bitangent and normal. It need not be orthonormal.
real3x3 CreateTangentToWorld(real3 normal, real3 tangent, real handedness) {
    return real3x3(tangent, handedness * GetOddNegativeScale() * cross(normal, tangent), normal);
}

// The transposed inverse, times the magnitude of the determinant.
float3x3 shadelab_GetDualFrame(float3x3 frame) {
    float3x3 cofactors = float3x3(cross(frame[1], frame[2]), cross(frame[2], frame[0]), cross(frame[0], frame[1]));
    return dot(frame[0], cofactors[0]) < 0 ? -cofactors : cofactors;
}

real3 TransformTangentToWorld(float3 normal, real3x3 frame, bool normalizes = false) {
    return shadelab_NormalizeIf(normalizes, mul(normal, frame));
}
real3 TransformWorldToTangent(real3 normal, real3x3 frame, bool normalizes = true) {
    return shadelab_NormalizeIf(normalizes, mul(shadelab_GetDualFrame(frame), normal));
}
SHADELAB_WEAK real3 TransformWorldToTangentDir(real3 direction, real3x3 frame, bool normalizes = false) {
    return shadelab_NormalizeIf(normalizes, mul(frame, direction));
}
SHADELAB_WEAK real3 TransformTangentToWorldDir(real3 direction, real3x3 frame, bool normalizes = false) {
    return shadelab_NormalizeIf(normalizes, mul(direction, shadelab_GetDualFrame(frame)));
}
real3 TransformTangentToObject(real3 normal, real3x3 frame) {
    return TransformWorldToObjectNormal(TransformTangentToWorld(normal, frame));
}
real3 TransformObjectToTangent(real3 normal, real3x3 frame) {
    return TransformWorldToTangent(TransformObjectToWorldNormal(normal, false), frame);
}

#endif
