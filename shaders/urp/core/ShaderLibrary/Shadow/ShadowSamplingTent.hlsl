// Positions and weights of the bilinear comparisons that make up a tent filter.
#ifndef SHADOW_SAMPLING_TENT_INCLUDED
#define SHADOW_SAMPLING_TENT_INCLUDED

#include "../Common.hlsl"

#define SHADELAB_DEFINE_TENT(name, pairCount) \
    void name(real4 texelSize, real2 uv, out real weights[pairCount * pairCount], out real2 taps[pairCount * pairCount]) { \
        for (int i = 0; i < pairCount * pairCount; i++) { \
            float3 tap = shadelab_GetTentTap(texelSize, uv, pairCount, i % pairCount, i / pairCount); \
            taps[i] = tap.xy; \
            weights[i] = tap.z; \
        } \
    }
SHADELAB_DEFINE_TENT(SampleShadow_ComputeSamples_Tent_3x3, 2)
SHADELAB_DEFINE_TENT(SampleShadow_ComputeSamples_Tent_5x5, 3)
SHADELAB_DEFINE_TENT(SampleShadow_ComputeSamples_Tent_7x7, 4)

#endif
