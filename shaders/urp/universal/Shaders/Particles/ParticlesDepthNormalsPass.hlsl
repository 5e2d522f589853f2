// The depth passes of the particle shaders.
#include "ParticlesInput.hlsl"

VaryingsParticle DepthNormalsVertex(AttributesParticle input) { return shadelab_TransformParticle(input); }

half4 DepthNormalsFragment(VaryingsParticle input) : SV_Target {
    return half4(shadelab_GetParticleNormal(input, shadelab_SampleParticleSurface(input, 1).normalTS), 0);
}

VaryingsParticle DepthOnlyVertex(AttributesParticle input) { return DepthNormalsVertex(input); }
half4 DepthOnlyFragment(VaryingsParticle input) : SV_Target { return DepthNormalsFragment(input); }
