#include "UnlitInput.hlsl"
