// What a graph reads and writes, and the conversions between its coordinate spaces.
// A name is put together from a node's options, as in Graph_Get<Space>Normal.

struct GraphInputs {
    float3 positionOS, positionWS;
    float3 normalOS, normalWS;
    float3 tangentWS, bitangentWS;
    float4 uv0, uv1, uv2, uv3;
    float4 color;
    float4 screenPosition; // before the division by w
    float vertexID, instanceID;
    bool isFrontFace;
#ifdef GRAPH_INTERPOLATOR_COUNT
    float4 interpolators[GRAPH_INTERPOLATOR_COUNT];
#endif
};

struct GraphVertex {
    float3 position, normal, tangent;
#ifdef GRAPH_INTERPOLATOR_COUNT
    float4 interpolators[GRAPH_INTERPOLATOR_COUNT];
#endif
};

struct GraphSurface {
    float3 baseColor, emission, specular;
    float3 normalTS, normalOS, normalWS;
    float metallic, smoothness, occlusion, coatMask, coatSmoothness;
    float alpha, alphaClipThreshold, depth;
    float4 spriteColor;
};

float3 Graph_SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), 1.175494351e-38)); }

float3x3 Graph_GetTangentToWorld(GraphInputs IN) { return float3x3(IN.tangentWS, IN.bitangentWS, IN.normalWS); }

// The interpolated basis is not orthonormal, so its inverse is not its transpose.
float3x3 Graph_GetWorldToTangent(GraphInputs IN) {
    float3 first = cross(IN.bitangentWS, IN.normalWS);
    float determinant = dot(IN.tangentWS, first);
    return float3x3(first, cross(IN.normalWS, IN.tangentWS), cross(IN.tangentWS, IN.bitangentWS)) /
           (determinant == 0 ? 1 : determinant);
}

// `toWorld` and `fromWorld` are 4x4. A normal transforms by the transposed inverse.
#define GRAPH_DEFINE_SPACE(Space, toWorld, fromWorld) \
    float3 Graph_##Space##ToWorldPosition(GraphInputs IN, float3 p) { return mul(toWorld, float4(p, 1)).xyz; } \
    float3 Graph_##Space##ToWorldDirection(GraphInputs IN, float3 d) { return mul((float3x3)toWorld, d); } \
    float3 Graph_##Space##ToWorldNormal(GraphInputs IN, float3 n) { return mul(n, (float3x3)fromWorld); } \
    float3 Graph_WorldTo##Space##Position(GraphInputs IN, float3 p) { return mul(fromWorld, float4(p, 1)).xyz; } \
    float3 Graph_WorldTo##Space##Direction(GraphInputs IN, float3 d) { return mul((float3x3)fromWorld, d); } \
    float3 Graph_WorldTo##Space##Normal(GraphInputs IN, float3 n) { return mul(n, (float3x3)toWorld); }
GRAPH_DEFINE_SPACE(Object, UNITY_MATRIX_M, UNITY_MATRIX_I_M)
GRAPH_DEFINE_SPACE(View, UNITY_MATRIX_I_V, UNITY_MATRIX_V)

#define Graph_WorldToWorldPosition(IN, p) (p)
#define Graph_WorldToWorldDirection(IN, d) (d)
#define Graph_WorldToWorldNormal(IN, n) (n)

float3 Graph_TangentToWorldDirection(GraphInputs IN, float3 d) { return mul(d, Graph_GetTangentToWorld(IN)); }
float3 Graph_TangentToWorldPosition(GraphInputs IN, float3 p) { return IN.positionWS + Graph_TangentToWorldDirection(IN, p); }
float3 Graph_WorldToTangentDirection(GraphInputs IN, float3 d) { return mul(Graph_GetWorldToTangent(IN), d); }
float3 Graph_WorldToTangentPosition(GraphInputs IN, float3 p) { return Graph_WorldToTangentDirection(IN, p - IN.positionWS); }
#define Graph_TangentToWorldNormal Graph_TangentToWorldDirection
#define Graph_WorldToTangentNormal Graph_WorldToTangentDirection

float4 Graph_ClipToScreen(float4 positionCS) {
    return float4((positionCS.xy * float2(1, _ProjectionParams.x) + positionCS.w) / 2, positionCS.zw);
}

// Screen space is the screen UV and the raw depth.
float3 Graph_ProjectToScreen(float3 positionWS) {
    float4 screen = Graph_ClipToScreen(mul(UNITY_MATRIX_VP, float4(positionWS, 1)));
    float3 position = screen.xyz / screen.w;
#if !UNITY_REVERSED_Z
    position.z = position.z * 0.5 + 0.5;
#endif
    return position;
}

float3 Graph_UnprojectFromScreen(float3 position) {
#if !UNITY_REVERSED_Z
    position.z = position.z * 2 - 1;
#endif
    float4 world = mul(UNITY_MATRIX_I_VP, float4((position.xy * 2 - 1) * float2(1, _ProjectionParams.x), position.z, 1));
    return world.xyz / world.w;
}

#define Graph_WorldToScreenPosition(IN, p) Graph_ProjectToScreen(p)
#define Graph_ScreenToWorldPosition(IN, p) Graph_UnprojectFromScreen(p)
float3 Graph_WorldToScreenDirection(GraphInputs IN, float3 d) { return mul((float3x3)UNITY_MATRIX_VP, d); }
float3 Graph_ScreenToWorldDirection(GraphInputs IN, float3 d) { return mul((float3x3)UNITY_MATRIX_I_VP, d); }
#define Graph_WorldToScreenNormal Graph_WorldToScreenDirection
#define Graph_ScreenToWorldNormal Graph_ScreenToWorldDirection

float3 Graph_GetViewVector(GraphInputs IN) {
    float3 toCamera = _WorldSpaceCameraPos - IN.positionWS;
    float3 backward = UNITY_MATRIX_V[2].xyz;
    return unity_OrthoParams.w == 0 ? toCamera : backward * dot(toCamera, backward);
}

#define Graph_GetObjectPosition(IN) IN.positionOS
#define Graph_GetWorldPosition(IN) IN.positionWS
#define Graph_GetViewPosition(IN) Graph_WorldToViewPosition(IN, IN.positionWS)
#define Graph_GetTangentPosition(IN) float3(0, 0, 0)
#define Graph_GetObjectNormal(IN) IN.normalOS
#define Graph_GetWorldNormal(IN) IN.normalWS
#define Graph_GetViewNormal(IN) Graph_WorldToViewNormal(IN, IN.normalWS)
#define Graph_GetTangentNormal(IN) float3(0, 0, 1)
#define Graph_GetObjectTangent(IN) Graph_SafeNormalize(Graph_WorldToObjectDirection(IN, IN.tangentWS))
#define Graph_GetWorldTangent(IN) IN.tangentWS
#define Graph_GetViewTangent(IN) Graph_WorldToViewDirection(IN, IN.tangentWS)
#define Graph_GetTangentTangent(IN) float3(1, 0, 0)
#define Graph_GetObjectBitangent(IN) Graph_SafeNormalize(Graph_WorldToObjectDirection(IN, IN.bitangentWS))
#define Graph_GetWorldBitangent(IN) IN.bitangentWS
#define Graph_GetViewBitangent(IN) Graph_WorldToViewDirection(IN, IN.bitangentWS)
#define Graph_GetTangentBitangent(IN) float3(0, 1, 0)
#define Graph_GetWorldViewDirection(IN) Graph_SafeNormalize(Graph_GetViewVector(IN))
#define Graph_GetObjectViewDirection(IN) Graph_SafeNormalize(Graph_WorldToObjectDirection(IN, Graph_GetViewVector(IN)))
#define Graph_GetViewViewDirection(IN) Graph_WorldToViewDirection(IN, Graph_GetWorldViewDirection(IN))
#define Graph_GetTangentViewDirection(IN) mul(Graph_GetTangentToWorld(IN), Graph_GetWorldViewDirection(IN))

float4 Graph_GetRawScreenPosition(GraphInputs IN) { return IN.screenPosition; }
float4 Graph_GetDefaultScreenPosition(GraphInputs IN) { return float4(IN.screenPosition.xy / IN.screenPosition.w, 0, 0); }
float4 Graph_GetCenterScreenPosition(GraphInputs IN) { return Graph_GetDefaultScreenPosition(IN) * 2 - float4(1, 1, 0, 0); }
float4 Graph_GetPixelScreenPosition(GraphInputs IN) { return Graph_GetDefaultScreenPosition(IN) * _ScreenParams; }
float4 Graph_GetTiledScreenPosition(GraphInputs IN) {
    return frac(Graph_GetCenterScreenPosition(IN) * float4(_ScreenParams.x / _ScreenParams.y, 1, 0, 0));
}

float3 Graph_GetObjectScale() {
    float3x3 axes = transpose((float3x3)UNITY_MATRIX_M);
    return float3(length(axes[0]), length(axes[1]), length(axes[2]));
}

float Graph_GetSceneDepthRaw(float2 uv) { return SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv); }
float Graph_GetSceneDepthLinear01(float2 uv) { return 1 / (_ZBufferParams.x * Graph_GetSceneDepthRaw(uv) + _ZBufferParams.y); }
float Graph_GetSceneDepthEye(float2 uv) {
    float raw = Graph_GetSceneDepthRaw(uv);
    float perspective = 1 / (_ZBufferParams.z * raw + _ZBufferParams.w);
#if UNITY_REVERSED_Z
    raw = 1 - raw;
#endif
    return unity_OrthoParams.w == 0 ? perspective : lerp(_ProjectionParams.y, _ProjectionParams.z, raw);
}

// As in Unity, the sign follows the direction of the depth range, and the position's length stands for its depth.
#if UNITY_REVERSED_Z
    #define GRAPH_DEPTH_SIGN 1
#else
    #define GRAPH_DEPTH_SIGN (-1)
#endif
float Graph_GetSceneDepthDifferenceRaw(float2 uv, float3 position) {
    return GRAPH_DEPTH_SIGN * (Graph_ProjectToScreen(position).z - Graph_GetSceneDepthRaw(uv));
}
float Graph_GetSceneDepthDifferenceEye(float2 uv, float3 position) {
    return GRAPH_DEPTH_SIGN * (Graph_GetSceneDepthEye(uv) - length(position));
}
float Graph_GetSceneDepthDifferenceLinear01(float2 uv, float3 position) {
    return GRAPH_DEPTH_SIGN * (Graph_GetSceneDepthLinear01(uv) - saturate(length(position) * _ProjectionParams.y - _ProjectionParams.z));
}

float Graph_GetFogDensity(float3 positionOS) {
    float depth = max(-mul(UNITY_MATRIX_V, mul(UNITY_MATRIX_M, float4(positionOS, 1))).z - _ProjectionParams.y, 0);
    return Graph_ComputeFogDensity(depth);
}
