#include "UnlitMetaPass.hlsl"
