// The passes with which Unity's editor selects particles. They are never drawn, but `check` compiles them.
#include "ParticlesInput.hlsl"

float _ObjectId, _PassValue;
float4 _SelectionID;

VaryingsParticle vertParticleEditor(AttributesParticle input) { return shadelab_TransformParticle(input); }
void fragParticleSceneClip(VaryingsParticle input) { shadelab_SampleParticleSurface(input, 1); }

half4 fragParticleSceneHighlight(VaryingsParticle input) : SV_Target {
    fragParticleSceneClip(input);
    return half4(_ObjectId, _PassValue, 1, 1);
}

half4 fragParticleScenePicking(VaryingsParticle input) : SV_Target {
    fragParticleSceneClip(input);
    return _SelectionID;
}
