// The properties of Unlit and Baked Lit.
#ifndef UNIVERSAL_UNLIT_INPUT_INCLUDED
#define UNIVERSAL_UNLIT_INPUT_INCLUDED

#include "../ShaderLibrary/SurfaceInput.hlsl"

float4 _BaseMap_ST;
half4 _BaseColor;
half _Cutoff, _Surface;

#endif
