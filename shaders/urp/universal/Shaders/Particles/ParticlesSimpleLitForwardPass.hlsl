#define SHADELAB_SIMPLE_LIT
#include "ParticlesLitForwardPass.hlsl"
