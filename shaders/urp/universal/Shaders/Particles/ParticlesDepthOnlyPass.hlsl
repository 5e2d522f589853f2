#include "ParticlesDepthNormalsPass.hlsl"
