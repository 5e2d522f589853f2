// Combines a material's occlusion with screen-space ambient occlusion.
#ifndef AMBIENT_OCCLUSION_INCLUDED
#define AMBIENT_OCCLUSION_INCLUDED

#include "Core.hlsl"
#include "SurfaceData.hlsl"

Texture2D _ScreenSpaceOcclusionTexture;
SHADELAB_WEAK SamplerState sampler_ScreenSpaceOcclusionTexture;

struct AmbientOcclusionFactor {
    half indirectAmbientOcclusion;
    half directAmbientOcclusion;
};

half SampleAmbientOcclusion(float2 screenUV) { return _ScreenSpaceOcclusionTexture.Sample(sampler_LinearClamp, screenUV).r; }

AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 screenUV) {
    AmbientOcclusionFactor result = {1, 1};
#if defined(_SCREEN_SPACE_OCCLUSION) && !defined(_SURFACE_TYPE_TRANSPARENT)
    result.indirectAmbientOcclusion = saturate(SampleAmbientOcclusion(screenUV) + 1 - _AmbientOcclusionParam.x);
    result.directAmbientOcclusion = lerp(1, result.indirectAmbientOcclusion, _AmbientOcclusionParam.w);
#endif
    return result;
}

AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 screenUV, half occlusion) {
    AmbientOcclusionFactor result = GetScreenSpaceAmbientOcclusion(screenUV);
    result.indirectAmbientOcclusion = min(result.indirectAmbientOcclusion, occlusion);
    return result;
}

AmbientOcclusionFactor CreateAmbientOcclusionFactor(InputData input, SurfaceData surface) {
    return CreateAmbientOcclusionFactor(input.normalizedScreenSpaceUV, surface.occlusion);
}

#endif
