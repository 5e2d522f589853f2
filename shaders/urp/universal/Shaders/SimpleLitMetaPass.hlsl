// The fragment program of Simple Lit's Meta pass.
#include "../ShaderLibrary/UniversalMetaPass.hlsl"

half4 UniversalFragmentMetaSimple(Varyings input) : SV_Target {
    MetaInput meta = (MetaInput)0;
    meta.Albedo = _BaseColor.rgb * _BaseMap.Sample(sampler_BaseMap, input.uv).rgb;
    meta.Emission = SampleEmission(input.uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
    return UnityMetaFragment(meta);
}
