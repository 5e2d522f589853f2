// Types and helpers that Shader Graph's Custom Function nodes can use.
#ifndef UNITY_GRAPHFUNCTIONS_INCLUDED
#define UNITY_GRAPHFUNCTIONS_INCLUDED

bool IsGammaSpace() {
#ifdef UNITY_COLORSPACE_GAMMA
    return true;
#else
    return false;
#endif
}

// The last component of each key is its position.
struct Gradient {
    int type;
    int colorsLength;
    int alphasLength;
    float4 colors[8];
    float2 alphas[8];
};

Gradient NewGradient(int type, int colorCount, int alphaCount,
                     float4 c0, float4 c1, float4 c2, float4 c3, float4 c4, float4 c5, float4 c6, float4 c7,
                     float2 a0, float2 a1, float2 a2, float2 a3, float2 a4, float2 a5, float2 a6, float2 a7) {
    Gradient gradient = {type, colorCount, alphaCount, {c0, c1, c2, c3, c4, c5, c6, c7}, {a0, a1, a2, a3, a4, a5, a6, a7}};
    return gradient;
}

#define SHADERGRAPH_OBJECT_POSITION UNITY_MATRIX_M._m03_m13_m23

#endif
