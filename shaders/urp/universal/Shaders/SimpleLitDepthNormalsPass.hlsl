// The programs of a DepthNormals pass that applies the normal maps of Simple Lit.
#include "ForwardGeometry.hlsl"

Varyings DepthNormalsVertex(Attributes input) { return shadelab_TransformVertex(input); }

half4 DepthNormalsFragment(Varyings input) : SV_Target {
    SurfaceData surface;
    InitializeSimpleLitSurfaceData(shadelab_GetSurfaceUV(input), surface);
    InputData data;
    InitializeInputData(input, surface.normalTS, data);
    return half4(data.normalWS, 0);
}
