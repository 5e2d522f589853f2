// What the light and reflection passes of deferred shading share.
#include "UnityPBSLighting.cginc"

Texture2D _CameraGBufferTexture0, _CameraGBufferTexture1, _CameraGBufferTexture2;

UnityStandardData loadSurface(float2 pixel) {
    int3 texel = int3(pixel, 0);
    return UnityStandardDataFromGbuffer(_CameraGBufferTexture0.Load(texel), _CameraGBufferTexture1.Load(texel),
                                        _CameraGBufferTexture2.Load(texel));
}

float3 shadeSurface(UnityStandardData surface, float3 world, UnityLight light, UnityIndirect indirect) {
    return UNITY_BRDF_PBS(surface.diffuseColor, surface.specularColor, 1 - SpecularStrength(surface.specularColor),
                          surface.smoothness, surface.normalWorld, normalize(_WorldSpaceCameraPos - world),
                          light, indirect).rgb;
}

// The light buffer adds with HDR, and otherwise multiplies. Its alpha stays as it is.
float4 encodeLight(float3 light) {
#ifdef UNITY_HDR_ON
    return float4(light, 0);
#else
    return float4(exp2(-light), 1);
#endif
}
