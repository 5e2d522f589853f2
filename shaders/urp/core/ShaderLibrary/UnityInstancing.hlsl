// The instancing and stereo macros are those of the built-in pipeline.
#include "../../../include/UnityInstancing.cginc"
