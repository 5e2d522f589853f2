#include "../../universal/ShaderLibrary/Core.hlsl"
