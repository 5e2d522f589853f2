// The fragment program of the Meta pass of Unlit and Baked Lit.
#include "../ShaderLibrary/UniversalMetaPass.hlsl"

half4 UniversalFragmentMetaUnlit(Varyings input) : SV_Target {
    MetaInput meta = (MetaInput)0;
    meta.Albedo = _BaseColor.rgb * _BaseMap.Sample(sampler_BaseMap, input.uv).rgb;
    return UnityMetaFragment(meta);
}
