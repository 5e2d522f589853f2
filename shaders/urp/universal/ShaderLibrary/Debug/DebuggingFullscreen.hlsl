#include "Debugging3D.hlsl"
