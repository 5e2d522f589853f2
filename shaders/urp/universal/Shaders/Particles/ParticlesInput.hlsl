// The vertex data and the properties that the particle shaders share.
#ifndef UNIVERSAL_PARTICLES_INPUT_INCLUDED
#define UNIVERSAL_PARTICLES_INPUT_INCLUDED

#include "../../ShaderLibrary/Particles.hlsl"

float4 _BaseMap_ST, _SoftParticleFadeParams, _CameraFadeParams;
half4 _BaseColor, _EmissionColor, _BaseColorAddSubDiff;
half _Cutoff, _DistortionStrengthScaled, _DistortionBlend, _Surface;

#define SOFT_PARTICLE_NEAR_FADE _SoftParticleFadeParams.x
#define SOFT_PARTICLE_INV_FADE_DISTANCE _SoftParticleFadeParams.y
#define CAMERA_NEAR_FADE _CameraFadeParams.x
#define CAMERA_INV_FADE_DISTANCE _CameraFadeParams.y

struct AttributesParticle {
    float4 positionOS : POSITION;
    half4 color : COLOR;
    float4 texcoords : TEXCOORD0;
    float texcoordBlend : TEXCOORD1;
    float3 normalOS : NORMAL;
    float4 tangentOS : TANGENT;
};

struct VaryingsParticle {
    float4 clipPos : SV_POSITION;
    half4 color : COLOR;
    float2 texcoord : TEXCOORD0;
    float4 positionWS : TEXCOORD1; // w is the fog factor
    half3 normalWS : TEXCOORD2;
    half4 tangentWS : TEXCOORD3;
    float3 texcoord2AndBlend : TEXCOORD5;
    float4 projectedPosition : TEXCOORD6;
};

VaryingsParticle shadelab_TransformParticle(AttributesParticle input) {
    VertexPositionInputs vertex = GetVertexPositionInputs(input.positionOS.xyz);
    VaryingsParticle output;
    output.clipPos = vertex.positionCS;
    output.color = input.color;
    output.positionWS = float4(vertex.positionWS, ComputeFogFactor(vertex.positionCS.z));
    output.normalWS = TransformObjectToWorldNormal(input.normalOS);
    output.tangentWS = half4(TransformObjectToWorldDir(input.tangentOS.xyz), input.tangentOS.w);
    output.projectedPosition = vertex.positionNDC;
    GetParticleTexcoords(output.texcoord, output.texcoord2AndBlend, input.texcoords, input.texcoordBlend);
    return output;
}

void InitParticleParams(VaryingsParticle input, out ParticleParams particle) {
    particle.positionWS = input.positionWS;
    particle.vertexColor = input.color;
    particle.projectedPosition = input.projectedPosition;
    particle.baseColor = _BaseColor;
    particle.blendUv = input.texcoord2AndBlend;
    particle.uv = input.texcoord;
}

half4 SampleAlbedo(TEXTURE2D_PARAM(map, state), ParticleParams particle) {
    half4 albedo = BlendTexture(map, state, particle.uv, particle.blendUv) * particle.baseColor;
    albedo = MixParticleColor(albedo, particle.vertexColor, _BaseColorAddSubDiff);
    albedo.a = AlphaDiscard(albedo.a, _Cutoff);
    albedo.rgb = AlphaModulateAndPremultiply(albedo.rgb, albedo.a);
#ifdef _SOFTPARTICLES_ON
    half fade = SoftParticles(SOFT_PARTICLE_NEAR_FADE, SOFT_PARTICLE_INV_FADE_DISTANCE, particle);
    albedo = SOFT_PARTICLE_MUL_ALBEDO(albedo, fade);
#endif
#ifdef _FADING_ON
    ALBEDO_MUL *= CameraFade(CAMERA_NEAR_FADE, CAMERA_INV_FADE_DISTANCE, particle.projectedPosition);
#endif
    return albedo;
}

// A dielectric surface with the particle's color, normal and emission.
SurfaceData shadelab_SampleParticleSurface(VaryingsParticle input, half normalScale) {
    ParticleParams particle;
    InitParticleParams(input, particle);
    half4 albedo = SampleAlbedo(_BaseMap, sampler_BaseMap, particle);
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = albedo.rgb;
    surface.alpha = albedo.a;
    surface.occlusion = 1;
    surface.normalTS = SampleNormalTS(particle.uv, particle.blendUv, _BumpMap, sampler_BumpMap, normalScale);
#ifdef _DISTORTION_ON
    surface.albedo = Distortion(albedo, surface.normalTS, _DistortionStrengthScaled, _DistortionBlend, particle.projectedPosition);
#endif
#ifdef _EMISSION
    surface.emission = _EmissionColor.rgb * BlendTexture(_EmissionMap, sampler_EmissionMap, particle.uv, particle.blendUv).rgb;
#endif
    return surface;
}

half3 shadelab_GetParticleNormal(VaryingsParticle input, half3 normalTS) {
#ifdef _NORMALMAP
    input.normalWS = mul(normalTS, CreateTangentToWorld(input.normalWS, input.tangentWS.xyz, input.tangentWS.w));
#endif
    return normalize(input.normalWS);
}

#endif
