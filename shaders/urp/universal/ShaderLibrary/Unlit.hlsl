// The color of an unlit pixel.
#ifndef UNLIT_INCLUDED
#define UNLIT_INCLUDED

#include "Debug/Debugging3D.hlsl"
#include "SurfaceData.hlsl"

half4 UniversalFragmentUnlit(InputData input, SurfaceData surface) { return half4(surface.albedo + surface.emission, surface.alpha); }
half4 UniversalFragmentUnlit(InputData input, half3 color, half alpha) { return half4(color, alpha); }

#endif
