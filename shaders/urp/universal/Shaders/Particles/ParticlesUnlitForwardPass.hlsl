// The forward pass of Particles/Unlit.
#include "ParticlesInput.hlsl"

VaryingsParticle vertParticleUnlit(AttributesParticle input) { return shadelab_TransformParticle(input); }

half4 fragParticleUnlit(VaryingsParticle input) : SV_Target {
    SurfaceData surface = shadelab_SampleParticleSurface(input, 1);
    return half4(MixFog(surface.albedo + surface.emission, input.positionWS.w), OutputAlpha(surface.alpha, _Surface));
}
