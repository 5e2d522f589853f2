#include "DepthNormalsPass.hlsl"
