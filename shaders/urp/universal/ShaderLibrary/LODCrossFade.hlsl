// Dithers between two levels of detail by the sign and size of unity_LODFade.x.
#ifndef UNIVERSAL_PIPELINE_LODCROSSFADE_INCLUDED
#define UNIVERSAL_PIPELINE_LODCROSSFADE_INCLUDED

#include "Core.hlsl"

void LODFadeCrossFade(float4 positionCS) { LODDitheringTransition(uint2(positionCS.xy), unity_LODFade.x); }

#endif
