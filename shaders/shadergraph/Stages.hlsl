// What every pass does around the graph's functions. A pass may first define GRAPH_PASS_VARYINGS.

struct GraphAttributes {
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 color : COLOR;
    float4 uv0 : TEXCOORD0;
#if defined(GRAPH_READS_UV1) || defined(LIGHTMAP_ON)
    float4 uv1 : TEXCOORD1;
#endif
#ifdef GRAPH_READS_UV2
    float4 uv2 : TEXCOORD2;
#endif
#ifdef GRAPH_READS_UV3
    float4 uv3 : TEXCOORD3;
#endif
#ifdef GRAPH_READS_VERTEX_ID
    uint vertexID : SV_VertexID;
#endif
#ifdef GRAPH_READS_INSTANCE_ID
    uint instanceID : SV_InstanceID;
#endif
};

struct GraphVaryings {
    float4 pos : SV_POSITION; // the built-in pipeline's macros need this name
    float4 positionWS : TEXCOORD0; // w is the instance ID
    float3 normalWS : TEXCOORD1;
    float4 tangentWS : TEXCOORD2;
    float4 screenPosition : TEXCOORD3;
    float4 color : COLOR;
    float4 uv0 : TEXCOORD4;
#if defined(GRAPH_READS_UV1) || defined(LIGHTMAP_ON)
    float4 uv1 : TEXCOORD5;
#endif
#ifdef GRAPH_READS_UV2
    float4 uv2 : TEXCOORD6;
#endif
#ifdef GRAPH_READS_UV3
    float4 uv3 : TEXCOORD7;
#endif
#ifdef GRAPH_PASS_VARYINGS
    GRAPH_PASS_VARYINGS
#endif
#ifdef GRAPH_INTERPOLATOR_COUNT
    float4 interpolators[GRAPH_INTERPOLATOR_COUNT] : TEXCOORD10;
#endif
};

#ifdef GRAPH_READS_FRONT_FACE
    #define GRAPH_FRAGMENT_PARAMETERS GraphVaryings varyings, bool isFrontFace : SV_IsFrontFace
    #define GRAPH_FRAGMENT_ARGUMENTS varyings, isFrontFace
#else
    #define GRAPH_FRAGMENT_PARAMETERS GraphVaryings varyings
    #define GRAPH_FRAGMENT_ARGUMENTS varyings, true
#endif

GraphInputs Graph_CreateInputs(GraphVaryings varyings, bool isFrontFace) {
    GraphInputs IN = (GraphInputs)0;
    // One factor scales the whole basis, as MikkTSpace requires.
    float scale = rsqrt(max(dot(varyings.normalWS, varyings.normalWS), 1e-30));
    IN.positionWS = varyings.positionWS.xyz;
    IN.normalWS = varyings.normalWS * scale;
    IN.tangentWS = varyings.tangentWS.xyz * scale;
    IN.bitangentWS = cross(IN.normalWS, varyings.tangentWS.xyz) * varyings.tangentWS.w;
    IN.positionOS = Graph_WorldToObjectPosition(IN, IN.positionWS);
    IN.normalOS = Graph_SafeNormalize(Graph_WorldToObjectNormal(IN, IN.normalWS));
    IN.screenPosition = varyings.screenPosition;
    IN.color = varyings.color;
    IN.instanceID = round(varyings.positionWS.w);
    IN.isFrontFace = isFrontFace;
    IN.uv0 = varyings.uv0;
#if defined(GRAPH_READS_UV1) || defined(LIGHTMAP_ON)
    IN.uv1 = varyings.uv1;
#endif
#ifdef GRAPH_READS_UV2
    IN.uv2 = varyings.uv2;
#endif
#ifdef GRAPH_READS_UV3
    IN.uv3 = varyings.uv3;
#endif
#ifdef GRAPH_INTERPOLATOR_COUNT
    IN.interpolators = varyings.interpolators;
#endif
    return IN;
}

GraphVaryings Graph_TransformVertex(GraphAttributes v) {
    GraphVaryings varyings = (GraphVaryings)0;
    varyings.positionWS.xyz = mul(UNITY_MATRIX_M, float4(v.vertex.xyz, 1)).xyz;
    varyings.pos = mul(UNITY_MATRIX_VP, float4(varyings.positionWS.xyz, 1));
    varyings.screenPosition = Graph_ClipToScreen(varyings.pos);
    varyings.normalWS = Graph_SafeNormalize(mul(v.normal, (float3x3)UNITY_MATRIX_I_M));
    varyings.tangentWS.xyz = Graph_SafeNormalize(mul((float3x3)UNITY_MATRIX_M, v.tangent.xyz));
    varyings.tangentWS.w = (v.tangent.w > 0 ? 1 : -1) * unity_WorldTransformParams.w;
    varyings.color = v.color;
    varyings.uv0 = v.uv0;
#if defined(GRAPH_READS_UV1) || defined(LIGHTMAP_ON)
    varyings.uv1 = v.uv1;
#endif
#ifdef GRAPH_READS_UV2
    varyings.uv2 = v.uv2;
#endif
#ifdef GRAPH_READS_UV3
    varyings.uv3 = v.uv3;
#endif
#ifdef GRAPH_READS_INSTANCE_ID
    varyings.positionWS.w = v.instanceID;
#endif
    return varyings;
}

// Runs the graph's vertex stage, and leaves its results in `v` too.
GraphVaryings Graph_ProcessVertex(inout GraphAttributes v) {
    GraphInputs IN = Graph_CreateInputs(Graph_TransformVertex(v), true);
    IN.positionOS = v.vertex.xyz;
    IN.normalOS = v.normal;
#ifdef GRAPH_READS_VERTEX_ID
    IN.vertexID = v.vertexID;
#endif
    GraphVertex result = (GraphVertex)0;
    result.position = v.vertex.xyz;
    result.normal = v.normal;
    result.tangent = v.tangent.xyz;
    Graph_EvaluateVertex(IN, result);
    v.vertex.xyz = result.position;
    v.normal = result.normal;
    v.tangent.xyz = result.tangent;
    GraphVaryings varyings = Graph_TransformVertex(v);
#ifdef GRAPH_INTERPOLATOR_COUNT
    varyings.interpolators = result.interpolators;
#endif
    return varyings;
}

GraphVaryings GraphVertexProgram(GraphAttributes v) { return Graph_ProcessVertex(v); }

// The values of blocks that the graph lacks.
GraphSurface Graph_CreateSurface(GraphInputs IN) {
    GraphSurface surface = (GraphSurface)0;
    surface.baseColor = surface.specular = Graph_FromSRGB(float3(0.5, 0.5, 0.5));
    surface.normalTS = float3(0, 0, 1);
    surface.normalOS = IN.normalOS;
    surface.normalWS = IN.normalWS;
    surface.smoothness = surface.alphaClipThreshold = 0.5;
    surface.occlusion = surface.coatSmoothness = surface.alpha = 1;
    return surface;
}

void Graph_ApplyAlphaClip(GraphSurface surface) {
#ifdef _ALPHATEST_ON
    clip(surface.alpha - surface.alphaClipThreshold);
#endif
}

// For passes that write no color.
void Graph_TestCoverage(GraphInputs IN) {
#ifdef _ALPHATEST_ON
    GraphSurface surface = Graph_CreateSurface(IN);
    Graph_EvaluateCoverage(IN, surface);
    Graph_ApplyAlphaClip(surface);
#endif
}

GraphSurface Graph_ProcessSurface(GraphInputs IN) {
    GraphSurface surface = Graph_CreateSurface(IN);
    Graph_EvaluateSurface(IN, surface);
    Graph_ApplyAlphaClip(surface);
#ifdef _ALPHAMODULATE_ON
    surface.baseColor = lerp(1, surface.baseColor, surface.alpha);
#endif
#if !defined(_SURFACE_TYPE_TRANSPARENT) && !defined(GRAPH_IS_FULLSCREEN)
    surface.alpha = 1;
#endif
    return surface;
}

float3 Graph_GetShadingNormal(GraphInputs IN, GraphSurface surface) {
#if defined(_NORMAL_DROPOFF_TS)
    return Graph_SafeNormalize(Graph_TangentToWorldNormal(IN, surface.normalTS));
#elif defined(_NORMAL_DROPOFF_OS)
    return Graph_SafeNormalize(Graph_ObjectToWorldNormal(IN, surface.normalOS));
#else
    return Graph_SafeNormalize(surface.normalWS);
#endif
}
