// The forward pass of Lit and Complex Lit.
#ifndef UNIVERSAL_FORWARD_LIT_PASS_INCLUDED
#define UNIVERSAL_FORWARD_LIT_PASS_INCLUDED

#include "ForwardGeometry.hlsl"

Varyings LitPassVertex(Attributes input) { return shadelab_TransformVertex(input); }

half4 LitPassFragment(Varyings input) : SV_Target {
    SurfaceData surface;
    InitializeStandardLitSurfaceData(shadelab_GetSurfaceUV(input), surface);
    InputData data;
    InitializeInputData(input, surface.normalTS, data);
    return shadelab_FinishColor(UniversalFragmentPBR(data, surface), data);
}

#endif
