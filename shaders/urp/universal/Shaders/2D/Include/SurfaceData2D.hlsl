// A sprite's material values at one pixel.
#ifndef SURFACE_DATA_2D_INCLUDED
#define SURFACE_DATA_2D_INCLUDED

struct SurfaceData2D {
    half3 albedo;
    half alpha;
    half4 mask;
    half3 normalTS;
};

void InitializeSurfaceData(half3 albedo, half alpha, half4 mask, half3 normalTS, out SurfaceData2D surface) {
    SurfaceData2D result = {albedo, alpha, mask, normalTS};
    surface = result;
}
void InitializeSurfaceData(half3 albedo, half alpha, half4 mask, out SurfaceData2D surface) {
    InitializeSurfaceData(albedo, alpha, mask, half3(0, 0, 1), surface);
}
void InitializeSurfaceData(half3 albedo, half alpha, out SurfaceData2D surface) { InitializeSurfaceData(albedo, alpha, 1, surface); }

#endif
