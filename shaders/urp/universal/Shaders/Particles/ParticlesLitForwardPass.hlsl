// The forward pass of Particles/Lit, and of Particles/Simple Lit if SHADELAB_SIMPLE_LIT is defined.
#include "ParticlesInput.hlsl"
#include "../../ShaderLibrary/Lighting.hlsl"

half _Metallic, _Smoothness, _BumpScale;
half4 _SpecColor;
Texture2D _MetallicGlossMap, _SpecGlossMap;
SamplerState sampler_MetallicGlossMap, sampler_SpecGlossMap;

VaryingsParticle ParticlesLitVertex(AttributesParticle input) { return shadelab_TransformParticle(input); }

half4 ParticlesLitFragment(VaryingsParticle input) : SV_Target {
    SurfaceData surface = shadelab_SampleParticleSurface(input, _BumpScale);
    InputData data = (InputData)0;
    data.positionWS = input.positionWS.xyz;
    data.normalWS = shadelab_GetParticleNormal(input, surface.normalTS);
    data.viewDirectionWS = GetWorldSpaceNormalizeViewDir(data.positionWS);
    data.shadowCoord = TransformWorldToShadowCoord(data.positionWS);
    data.bakedGI = SampleSH(data.normalWS);
    data.shadowMask = 1;
#ifdef SHADELAB_SIMPLE_LIT
    half4 specular = _SpecColor;
    #ifdef _SPECGLOSSMAP
        specular *= BlendTexture(_SpecGlossMap, sampler_SpecGlossMap, input.texcoord, input.texcoord2AndBlend);
    #endif
    #ifdef _GLOSSINESS_FROM_BASE_ALPHA
        specular.a = surface.alpha;
    #endif
    surface.specular = specular.rgb;
    surface.smoothness = specular.a;
    half4 color = UniversalFragmentBlinnPhong(data, surface);
#else
    half2 reflectance = half2(_Metallic, _Smoothness);
    #ifdef _METALLICSPECGLOSSMAP
        reflectance = _Smoothness * BlendTexture(_MetallicGlossMap, sampler_MetallicGlossMap, input.texcoord, input.texcoord2AndBlend).ra;
    #endif
    surface.metallic = reflectance.x;
    surface.smoothness = reflectance.y;
    half4 color = UniversalFragmentPBR(data, surface);
#endif
    return half4(MixFog(color.rgb, input.positionWS.w), OutputAlpha(color.a, _Surface));
}
