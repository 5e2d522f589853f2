// The forward pass of Simple Lit.
#ifndef UNIVERSAL_SIMPLE_LIT_PASS_INCLUDED
#define UNIVERSAL_SIMPLE_LIT_PASS_INCLUDED

#include "ForwardGeometry.hlsl"

Varyings LitPassVertexSimple(Attributes input) { return shadelab_TransformVertex(input); }

half4 LitPassFragmentSimple(Varyings input) : SV_Target {
    SurfaceData surface;
    InitializeSimpleLitSurfaceData(shadelab_GetSurfaceUV(input), surface);
    InputData data;
    InitializeInputData(input, surface.normalTS, data);
    return shadelab_FinishColor(UniversalFragmentBlinnPhong(data, surface), data);
}

#endif
