// The properties of Simple Lit, and the surface that they describe.
#ifndef UNIVERSAL_SIMPLE_LIT_INPUT_INCLUDED
#define UNIVERSAL_SIMPLE_LIT_INPUT_INCLUDED

#include "../ShaderLibrary/SurfaceInput.hlsl"

float4 _BaseMap_ST;
half4 _BaseColor, _SpecColor, _EmissionColor;
half _Cutoff, _Surface;
Texture2D _SpecGlossMap;
SamplerState sampler_SpecGlossMap;

half4 SampleSpecularSmoothness(float2 uv, half alpha, half4 color, TEXTURE2D_PARAM(map, state)) {
#if defined(_SPECGLOSSMAP)
    color *= map.Sample(state, uv);
#elif !defined(_SPECULAR_COLOR)
    color = half4(0, 0, 0, 1);
#endif
#ifdef _GLOSSINESS_FROM_BASE_ALPHA
    color.a = alpha;
#endif
    return color;
}

void InitializeSimpleLitSurfaceData(float2 uv, out SurfaceData surface) {
    half4 base = _BaseMap.Sample(sampler_BaseMap, uv) * _BaseColor;
    surface = (SurfaceData)0;
    surface.alpha = AlphaDiscard(base.a, _Cutoff);
    surface.albedo = AlphaModulate(base.rgb, surface.alpha);
    half4 specular = SampleSpecularSmoothness(uv, surface.alpha, _SpecColor, _SpecGlossMap, sampler_SpecGlossMap);
    surface.specular = specular.rgb;
    surface.smoothness = specular.a;
    surface.normalTS = SampleNormal(uv, _BumpMap, sampler_BumpMap);
    surface.occlusion = 1;
    surface.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
}

#endif
