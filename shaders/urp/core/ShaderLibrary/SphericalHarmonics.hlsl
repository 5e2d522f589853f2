// Evaluates spherical harmonics whose coefficients are packed as in unity_SHAr to unity_SHC.
#ifndef UNITY_SPHERICAL_HARMONICS_INCLUDED
#define UNITY_SPHERICAL_HARMONICS_INCLUDED

#include "Color.hlsl"

real3 SHEvalLinearL0L1(real3 normal, real4 red, real4 green, real4 blue) { return mul(real3x4(red, green, blue), real4(normal, 1)); }
real3 SHEvalLinearL1(real3 normal, real3 red, real3 green, real3 blue) { return mul(real3x3(red, green, blue), normal); }
real3 SHEvalLinearL2(real3 normal, real4 red, real4 green, real4 blue, real4 last) {
    return shadelab_EvaluateQuadraticBand(normal, red, green, blue, last);
}

// The result is in the active color space.
float3 SampleSH9(float4 sh[7], float3 normal) {
    float3 color = SHEvalLinearL0L1(normal, sh[0], sh[1], sh[2]) + SHEvalLinearL2(normal, sh[3], sh[4], sh[5], sh[6]);
#ifdef UNITY_COLORSPACE_GAMMA
    color = LinearToSRGB(color);
#endif
    return color;
}

#endif
