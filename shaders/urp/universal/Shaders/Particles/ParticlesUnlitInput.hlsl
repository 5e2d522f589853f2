#include "ParticlesInput.hlsl"
