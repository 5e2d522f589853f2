// The forward pass of Baked Lit.
#include "ForwardGeometry.hlsl"

Varyings BakedLitForwardPassVertex(Attributes input) { return shadelab_TransformVertex(input); }

half4 BakedLitForwardPassFragment(Varyings input) : SV_Target {
    half4 base = _BaseMap.Sample(sampler_BaseMap, input.uv) * _BaseColor;
    half alpha = AlphaDiscard(base.a, _Cutoff);
    InputData data;
    InitializeInputData(input, SampleNormal(input.uv, _BumpMap, sampler_BumpMap), data);
    return shadelab_FinishColor(half4(data.bakedGI * AlphaPremultiply(AlphaModulate(base.rgb, alpha), alpha), alpha), data);
}
