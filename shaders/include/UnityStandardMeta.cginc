// The Standard shader's Meta pass is never drawn, but `check` compiles it.
#ifndef UNITY_STANDARD_META_INCLUDED
#define UNITY_STANDARD_META_INCLUDED

#include "UnityStandardCore.cginc"
#include "UnityMetaPass.cginc"

// A rough metal scatters some of its reflection like diffuse light.
half3 UnityLightmappingAlbedo(half3 diffuse, half3 specular, half smoothness) {
    return diffuse + 0.5 * SmoothnessToRoughness(smoothness) * specular;
}

struct v2f_meta {
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
};

v2f_meta vert_meta(VertexInput v) {
    v2f_meta o;
    o.pos = UnityMetaVertexPosition(v.vertex, v.uv1, v.uv1, 0, 0);
    o.uv = TexCoords(v);
    return o;
}

float4 frag_meta(v2f_meta i) : SV_Target { return UnityMetaFragment((UnityMetaInput)0); }

#endif
