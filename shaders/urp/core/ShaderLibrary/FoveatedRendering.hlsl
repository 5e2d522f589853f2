// Rendering is never foveated, so each mapping is the identity.
#ifndef UNITY_FOVEATED_RENDERING_INCLUDED
#define UNITY_FOVEATED_RENDERING_INCLUDED

float2 FoveatedRemapLinearToNonUniform(float2 uv) { return uv; }
float2 FoveatedRemapNonUniformToLinear(float2 uv) { return uv; }
float2 FoveatedRemapNonUniformToLinearCS(float2 pixel) { return pixel; }
float2 FoveatedRemapDensity(float2 uv) { return 1; }

#endif
