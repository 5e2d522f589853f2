// Light cookies. The main light has its own texture, and the others share an atlas.
#ifndef UNIVERSAL_LIGHT_COOKIE_INCLUDED
#define UNIVERSAL_LIGHT_COOKIE_INCLUDED

#include "../Core.hlsl"

// Lights with cookies come first among the visible lights.
#define SHADELAB_MAX_COOKIES 32

Texture2D _MainLightCookieTexture, _AdditionalLightsCookieAtlasTexture;
SamplerState sampler_MainLightCookieTexture;
float4x4 _MainLightWorldToLight, _AdditionalLightsWorldToLights[SHADELAB_MAX_COOKIES];
float4 _AdditionalLightsCookieAtlasUVRects[SHADELAB_MAX_COOKIES];
float _AdditionalLightsLightTypes[SHADELAB_MAX_COOKIES]; // 0 spot, 1 directional, 2 point
float _MainLightCookieTextureFormat, _AdditionalLightsCookieAtlasTextureFormat;

// `format` is -1 for no cookie, 0 for RGB, 1 for alpha and 2 for red.
real3 shadelab_DecodeCookie(real4 texel, float format) { return format < 0 ? 1 : format == 0 ? texel.rgb : format == 1 ? texel.aaa : texel.rrr; }

real3 SampleMainLightCookie(float3 positionWS) {
    float2 uv = 0.5 + 0.5 * mul(_MainLightWorldToLight, float4(positionWS, 1)).xy;
    return shadelab_DecodeCookie(_MainLightCookieTexture.Sample(sampler_MainLightCookieTexture, uv), _MainLightCookieTextureFormat);
}

real3 SampleAdditionalLightCookie(int lightIndex, float3 positionWS) {
    float4 rectangle = _AdditionalLightsCookieAtlasUVRects[min(lightIndex, SHADELAB_MAX_COOKIES - 1)];
    if (lightIndex >= SHADELAB_MAX_COOKIES || rectangle.x == 0) return 1;
    float4 position = mul(_AdditionalLightsWorldToLights[lightIndex], float4(positionWS, 1));
    float type = _AdditionalLightsLightTypes[lightIndex];
    float2 uv = 0.5 + 0.5 * (type == 2 ? PackNormalOctQuadEncode(position.xyz) : position.xy / position.w);
    uv = (type == 1 ? frac(uv) : saturate(uv)) * rectangle.xy + rectangle.zw;
    return shadelab_DecodeCookie(_AdditionalLightsCookieAtlasTexture.SampleLevel(sampler_LinearClamp, uv, 0),
                                 _AdditionalLightsCookieAtlasTextureFormat);
}

#endif
