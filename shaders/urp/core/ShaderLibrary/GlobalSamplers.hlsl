// Sampler states that take their filter and wrap mode from their names.
#ifndef UNITY_CORE_SAMPLERS_INCLUDED
#define UNITY_CORE_SAMPLERS_INCLUDED

SHADELAB_WEAK SamplerState sampler_PointClamp, sampler_LinearClamp, sampler_TrilinearClamp;
SHADELAB_WEAK SamplerState sampler_PointRepeat, sampler_LinearRepeat, sampler_TrilinearRepeat;

#endif
