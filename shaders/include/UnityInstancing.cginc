// Unity's instancing and stereo macros. The renderer instances draws by itself and draws one eye,
// so only `check` enables these keywords, to verify the members that the macros refer to.
#ifndef UNITY_INSTANCING_INCLUDED
#define UNITY_INSTANCING_INCLUDED

#ifdef INSTANCING_ON
    #define UNITY_INSTANCING_ENABLED
#endif

#if defined(UNITY_INSTANCING_ENABLED) || defined(UNITY_STEREO_INSTANCING_ENABLED)
    #define UNITY_ANY_INSTANCING_ENABLED 1
    static uint unity_InstanceID;
    int unity_BaseInstanceID;
    int unity_InstanceCount;
    void UnitySetupInstanceID(uint instanceID) {
        unity_InstanceID = instanceID + unity_BaseInstanceID;
    }
    #define DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID uint instanceID : SV_InstanceID;
    #define UNITY_GET_INSTANCE_ID(from) from.instanceID
    #define DEFAULT_UNITY_SETUP_INSTANCE_ID(from) { UnitySetupInstanceID(UNITY_GET_INSTANCE_ID(from)); }
    #define UNITY_TRANSFER_INSTANCE_ID(from, to) to.instanceID = UNITY_GET_INSTANCE_ID(from)
#else
    #define UNITY_ANY_INSTANCING_ENABLED 0
    #define DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID
    #define DEFAULT_UNITY_SETUP_INSTANCE_ID(from)
    #define UNITY_TRANSFER_INSTANCE_ID(from, to)
#endif
#ifndef UNITY_VERTEX_INPUT_INSTANCE_ID
    #define UNITY_VERTEX_INPUT_INSTANCE_ID DEFAULT_UNITY_VERTEX_INPUT_INSTANCE_ID
#endif
#ifndef UNITY_SETUP_INSTANCE_ID
    #define UNITY_SETUP_INSTANCE_ID(from) DEFAULT_UNITY_SETUP_INSTANCE_ID(from)
#endif

// A per-instance property is an ordinary uniform.
#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_BUFFER_END(name)
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;

// It takes (buffer, name), or just (name) as before Unity 2017.3.
#define UNITY_ACCESS_INSTANCED_PROP(...) SHADELAB_SECOND(__VA_ARGS__, __VA_ARGS__, 0)
#define SHADELAB_SECOND(first, second, ...) second

#ifdef UNITY_STEREO_INSTANCING_ENABLED
    #define DEFAULT_UNITY_VERTEX_OUTPUT_STEREO uint stereoTargetEyeIndexAsRTArrayIdx : SV_RenderTargetArrayIndex;
    #define UNITY_VERTEX_OUTPUT_STEREO_EYE_INDEX uint stereoTargetEyeIndexAsRTArrayIdx : BLENDINDICES0;
    #define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(to) to.stereoTargetEyeIndexAsRTArrayIdx = unity_StereoEyeIndex
    #define UNITY_INITIALIZE_OUTPUT_STEREO_EYE_INDEX(to) to.stereoTargetEyeIndexAsRTArrayIdx = unity_StereoEyeIndex;
    #define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(from, to) to.stereoTargetEyeIndexAsRTArrayIdx = from.stereoTargetEyeIndexAsRTArrayIdx;
    #define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(from) unity_StereoEyeIndex = from.stereoTargetEyeIndexAsRTArrayIdx;
#else
    #define DEFAULT_UNITY_VERTEX_OUTPUT_STEREO
    #define UNITY_VERTEX_OUTPUT_STEREO_EYE_INDEX
    #define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(to)
    #define UNITY_INITIALIZE_OUTPUT_STEREO_EYE_INDEX(to)
    #define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(from, to)
    #define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(from)
#endif
#define UNITY_VERTEX_OUTPUT_STEREO DEFAULT_UNITY_VERTEX_OUTPUT_STEREO

#endif
