// The fragment program of Lit's Meta pass.
#include "../ShaderLibrary/UniversalMetaPass.hlsl"

half4 UniversalFragmentMetaLit(Varyings input) : SV_Target {
    SurfaceData surface;
    InitializeStandardLitSurfaceData(input.uv, surface);
    BRDFData brdf;
    InitializeBRDFData(surface, brdf);
    MetaInput meta = (MetaInput)0;
    meta.Albedo = brdf.diffuse + 0.5 * brdf.roughness * brdf.specular;
    meta.Emission = surface.emission;
    return UnityMetaFragment(meta);
}

// The entry point's name up to version 11.
half4 UniversalFragmentMeta(Varyings input) : SV_Target { return UniversalFragmentMetaLit(input); }
