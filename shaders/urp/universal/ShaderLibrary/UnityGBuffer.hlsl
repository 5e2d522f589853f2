// The outputs of a UniversalGBuffer pass. Deferred renderers are drawn forward, but `check` compiles such passes.
#ifndef UNIVERSAL_GBUFFERUTIL_INCLUDED
#define UNIVERSAL_GBUFFERUTIL_INCLUDED

#include "Lighting.hlsl"

#define kLightingInvalid -1
#define kLightingLit 1
#define kLightingSimpleLit 2
#define kMaterialFlagReceiveShadowsOff 1
#define kMaterialFlagSpecularHighlightsOff 2
#define kMaterialFlagSubtractiveMixedLighting 4
#define kMaterialFlagSpecularSetup 8

struct FragmentOutput {
    half4 GBuffer0 : SV_Target0;
    half4 GBuffer1 : SV_Target1;
    half4 GBuffer2 : SV_Target2;
    half4 GBuffer3 : SV_Target3;
};

float PackMaterialFlags(uint flags) { return PackByte(flags); }
uint UnpackMaterialFlags(float encoded) { return UnpackByte(encoded); }
half3 PackNormal(half3 normal) { return normal; }

FragmentOutput SurfaceDataToGbuffer(SurfaceData surface, InputData input, half3 indirect, int lightingMode) {
    FragmentOutput output = {surface.albedo, 0, surface.specular, surface.occlusion, input.normalWS, surface.smoothness, indirect, 1};
    return output;
}

FragmentOutput BRDFDataToGbuffer(BRDFData brdf, InputData input, half smoothness, half3 indirect, half occlusion = 1) {
    FragmentOutput output = {brdf.albedo, 0, brdf.specular, occlusion, input.normalWS, smoothness, indirect, 1};
    return output;
}

#endif
