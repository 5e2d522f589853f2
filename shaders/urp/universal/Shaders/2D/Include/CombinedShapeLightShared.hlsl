// A lit sprite's color. 2D lights are not drawn, so it is that of a scene without any.
#ifndef COMBINED_SHAPE_LIGHT_PASS
#define COMBINED_SHAPE_LIGHT_PASS

#include "SurfaceData2D.hlsl"
#include "InputData2D.hlsl"

half4 CombinedShapeLightShared(half4 color, half4 mask, half2 lightingUV) {
    if (color.a == 0) discard;
    return max(color, 0);
}

half4 CombinedShapeLightShared(SurfaceData2D surface, InputData2D data) {
    return CombinedShapeLightShared(half4(surface.albedo, surface.alpha), surface.mask, data.lightingUV);
}

#endif
