// The Rendering Debugger is never active, so it overrides no output.
#ifndef UNIVERSAL_DEBUGGING3D_INCLUDED
#define UNIVERSAL_DEBUGGING3D_INCLUDED

#include "../Core.hlsl"

#define CanDebugOverrideOutputColor(...) false
#define IsLightingFeatureEnabled(feature) true
#define IsOnlyAOLightingFeatureEnabled() false
#define IsAlphaDiscardEnabled() true

#endif
