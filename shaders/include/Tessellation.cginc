// Tessellation factors.
// Each float4 holds the three edges, each opposite its corner, and then the inside.
#ifndef TESSELLATION_CGINC_INCLUDED
#define TESSELLATION_CGINC_INCLUDED

#include "UnityShaderVariables.cginc"

float3 shadelab_WorldCorner(float4 position) { return mul(unity_ObjectToWorld, position).xyz; }
float4 shadelab_WithInsideFactor(float3 edges) { return float4(edges, dot(edges, 1.0 / 3)); }

float UnityCalcDistanceTessFactor(float4 position, float nearest, float farthest, float most) {
    float away = distance(shadelab_WorldCorner(position), _WorldSpaceCameraPos);
    return most * clamp((farthest - away) / (farthest - nearest), 0.01, 1);
}

float4 UnityCalcTriEdgeTessFactors(float3 corners) { return shadelab_WithInsideFactor((corners.yzx + corners.zxy) / 2); }

float4 UnityDistanceBasedTess(float4 first, float4 second, float4 third, float nearest, float farthest, float most) {
    return UnityCalcTriEdgeTessFactors(float3(UnityCalcDistanceTessFactor(first, nearest, farthest, most),
                                              UnityCalcDistanceTessFactor(second, nearest, farthest, most),
                                              UnityCalcDistanceTessFactor(third, nearest, farthest, most)));
}

// Pieces of about `pixels` each, for an edge in world space.
float UnityCalcEdgeTessFactor(float3 from, float3 to, float pixels) {
    float angle = distance(from, to) / distance((from + to) / 2, _WorldSpaceCameraPos);
    return max(angle * _ScreenParams.y / pixels, 1);
}

float4 UnityEdgeLengthBasedTess(float4 first, float4 second, float4 third, float pixels) {
    float3x3 corners = float3x3(shadelab_WorldCorner(first), shadelab_WorldCorner(second), shadelab_WorldCorner(third));
    return shadelab_WithInsideFactor(float3(UnityCalcEdgeTessFactor(corners[1], corners[2], pixels),
                                            UnityCalcEdgeTessFactor(corners[2], corners[0], pixels),
                                            UnityCalcEdgeTessFactor(corners[0], corners[1], pixels)));
}

float UnityDistanceFromPlane(float3 world, float4 plane) { return dot(plane.xyz, world) + plane.w; }

// Whether the triangle lies wholly beyond one of the view's four sides.
bool UnityWorldViewFrustumCull(float3 first, float3 second, float3 third, float margin) {
    for (int side = 0; side < 4; side++) {
        float4 plane = unity_CameraWorldClipPlanes[side];
        if (all(mul(float3x3(first, second, third), plane.xyz) + plane.w <= -margin)) return true;
    }
    return false;
}

float4 UnityEdgeLengthBasedTessCull(float4 first, float4 second, float4 third, float pixels, float margin) {
    if (UnityWorldViewFrustumCull(shadelab_WorldCorner(first), shadelab_WorldCorner(second), shadelab_WorldCorner(third), margin))
        return 0;
    return UnityEdgeLengthBasedTess(first, second, third, pixels);
}

#endif
