// The programs of Lit's UniversalGBuffer pass.
#include "ForwardGeometry.hlsl"
#include "../ShaderLibrary/UnityGBuffer.hlsl"

Varyings LitGBufferPassVertex(Attributes input) { return shadelab_TransformVertex(input); }

FragmentOutput LitGBufferPassFragment(Varyings input) {
    SurfaceData surface;
    InitializeStandardLitSurfaceData(shadelab_GetSurfaceUV(input), surface);
    InputData data;
    InitializeInputData(input, surface.normalTS, data);
    BRDFData brdf;
    InitializeBRDFData(surface, brdf);
    half3 indirect = GlobalIllumination(brdf, data.bakedGI, surface.occlusion, data.positionWS, data.normalWS, data.viewDirectionWS);
    return BRDFDataToGbuffer(brdf, data, surface.smoothness, surface.emission + indirect, surface.occlusion);
}
