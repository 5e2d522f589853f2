// Part of UnityCG.cginc: moving between object, world, view, clip and screen space.

float3 UnityWorldToViewPos(float3 world) { return mul(unity_MatrixV, float4(world, 1)).xyz; }
float4 UnityWorldToClipPos(float3 world) { return mul(unity_MatrixVP, float4(world, 1)); }
float4 UnityViewToClipPos(float3 view) { return mul(glstate_matrix_projection, float4(view, 1)); }

float3 UnityObjectToViewPos(float3 position) {
    return mul(unity_MatrixV, mul(unity_ObjectToWorld, float4(position, 1))).xyz;
}
float3 UnityObjectToViewPos(float4 position) { return UnityObjectToViewPos(position.xyz); }

float2 TransformViewToProjection(float2 view) { return mul((float2x2)glstate_matrix_projection, view); }
float3 TransformViewToProjection(float3 view) { return mul((float3x3)glstate_matrix_projection, view); }

float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul((float3x3)unity_ObjectToWorld, direction)); }
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul((float3x3)unity_WorldToObject, direction)); }

// Normals take the inverse transpose, which is the inverse applied from the other side.
float3 UnityObjectToWorldNormal(float3 normal) {
#ifdef UNITY_ASSUME_UNIFORM_SCALING
    return UnityObjectToWorldDir(normal);
#else
    return normalize(mul(normal, (float3x3)unity_WorldToObject));
#endif
}

float3 shadelab_ObjectToViewNormal(float3 normal) {
    return normalize(mul(mul(normal, (float3x3)unity_WorldToObject), (float3x3)unity_MatrixInvV));
}

// Towards the camera, and not of unit length.
float3 UnityWorldSpaceViewDir(float3 world) { return _WorldSpaceCameraPos - world; }
float3 WorldSpaceViewDir(float4 position) { return _WorldSpaceCameraPos - mul(unity_ObjectToWorld, position).xyz; }
float3 ObjSpaceViewDir(float4 position) {
    return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)).xyz - position.xyz;
}

// Screen positions run from 0 to w, to be divided after interpolation.
#define V2F_SCREEN_TYPE float4
float4 shadelab_ClipToScreen(float4 clipPos, float ySign) {
    return float4(0.5 * (float2(clipPos.x, clipPos.y * ySign) + clipPos.w), clipPos.zw);
}
#if UNITY_UV_STARTS_AT_TOP
    float4 ComputeGrabScreenPos(float4 clipPos) { return shadelab_ClipToScreen(clipPos, -1); }
#else
    float4 ComputeGrabScreenPos(float4 clipPos) { return shadelab_ClipToScreen(clipPos, 1); }
#endif
float4 ComputeScreenPos(float4 clipPos) { return shadelab_ClipToScreen(clipPos, _ProjectionParams.x); }
float4 ComputeNonStereoScreenPos(float4 clipPos) { return ComputeScreenPos(clipPos); }

float4 UnityPixelSnap(float4 clipPos) {
    float2 pixelsPerUnit = 0.5 * _ScreenParams.xy;
    float2 snapped = round(clipPos.xy / clipPos.w * pixelsPerUnit);
    return float4(snapped / pixelsPerUnit * clipPos.w, clipPos.zw);
}

// There is one eye, and it has the whole screen.
#define UnityObjectToClipPosODS UnityObjectToClipPos
#define TransformStereoScreenSpaceTex(uv, w) uv
#define UnityStereoTransformScreenSpaceTex(uv) uv
#define UnityStereoClamp(uv, tiling) uv
float2 UnityStereoScreenSpaceUVAdjust(float2 uv, float4 tiling) { return uv * tiling.xy + tiling.zw; }
float4 UnityStereoScreenSpaceUVAdjust(float4 uvs, float4 tiling) { return uvs * tiling.xyxy + tiling.zwzw; }

// From a depth buffer's value to distance along the view axis: as a share of the far plane's, or in units.
float Linear01Depth(float stored) { return 1 / (stored * _ZBufferParams.x + _ZBufferParams.y); }
float LinearEyeDepth(float stored) { return 1 / (stored * _ZBufferParams.z + _ZBufferParams.w); }

#define DECODE_EYEDEPTH(stored) LinearEyeDepth(stored)
#define COMPUTE_EYEDEPTH(to) to = -UnityObjectToViewPos(v.vertex).z
#define COMPUTE_DEPTH_01 (-UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL shadelab_ObjectToViewNormal(v.normal)

// Depth textures come from the depth buffer, so a shader has nothing to output.
#define UNITY_TRANSFER_DEPTH(to)
#define UNITY_OUTPUT_DEPTH(from) return 0
