// The layout of the deferred path's G-buffer.
#ifndef UNITY_GBUFFER_INCLUDED
#define UNITY_GBUFFER_INCLUDED

struct UnityStandardData {
    float3 diffuseColor;
    float occlusion;
    float3 specularColor;
    float smoothness;
    float3 normalWorld;
};

void UnityStandardDataToGbuffer(UnityStandardData surface, out half4 diffuse, out half4 specular, out half4 normal) {
    diffuse = float4(surface.diffuseColor, surface.occlusion);
    specular = float4(surface.specularColor, surface.smoothness);
    normal = float4(0.5 + 0.5 * surface.normalWorld, 1);
}

UnityStandardData UnityStandardDataFromGbuffer(half4 diffuse, half4 specular, half4 normal) {
    UnityStandardData surface = {diffuse.rgb, diffuse.a, specular.rgb, specular.a, normalize(2 * normal.xyz - 1)};
    return surface;
}

void UnityStandardDataApplyWeightToGbuffer(inout half4 diffuse, inout half4 specular, inout half4 normal, half weight) {
    diffuse.rgb *= weight;
    specular *= weight;
    normal.rgb *= weight;
}

#endif
