// Part of UnityCG.cginc: fog. The factor is 1 where the air is clear and 0 where only fog shows.

#ifdef UNITY_PASS_SHADOWCASTER
    #undef FOG_LINEAR
    #undef FOG_EXP
    #undef FOG_EXP2
#endif

float shadelab_FogFactor(float depth) {
#if defined(FOG_LINEAR)
    return unity_FogParams.z * depth + unity_FogParams.w;
#elif defined(FOG_EXP)
    return exp2(-unity_FogParams.y * depth);
#elif defined(FOG_EXP2)
    float thickness = unity_FogParams.x * depth;
    return exp2(-thickness * thickness);
#else
    return 0;
#endif
}

// Shaders read `unityFogFactor` after these, so its name is part of the interface.
#if UNITY_REVERSED_Z
    // Clip-space z runs from the near distance down to 0 at the far plane.
    #define UNITY_Z_0_FAR_FROM_CLIPSPACE(depth) max((1 - (depth) / _ProjectionParams.y) * _ProjectionParams.z, 0)
#else
    #define UNITY_Z_0_FAR_FROM_CLIPSPACE(depth) (depth)
#endif
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = shadelab_FogFactor(depth)
#define UNITY_CALC_FOG_FACTOR(depth) UNITY_CALC_FOG_FACTOR_RAW(UNITY_Z_0_FAR_FROM_CLIPSPACE(depth))
#define UNITY_FOG_LERP_COLOR(color, fog, factor) color.rgb = lerp((fog).rgb, (color).rgb, saturate(factor))
#define UNITY_FOG_COORDS_PACKED(set, type) type fogCoord : TEXCOORD##set;

#if !defined(FOG_LINEAR) && !defined(FOG_EXP) && !defined(FOG_EXP2)
    #define UNITY_FOG_COORDS(set)
    #define SHADELAB_SEND_FOG(slot, clipPos)
    #define SHADELAB_RECEIVE_FOG(slot)
    #define UNITY_APPLY_FOG_COLOR(sent, color, fog)
#else
    #define UNITY_FOG_COORDS(set) UNITY_FOG_COORDS_PACKED(set, float1)
    #define SHADELAB_RECEIVE_FOG(slot) float _unity_fogCoord = slot
    // Low targets interpolate the factor; the others interpolate depth.
    #if SHADER_TARGET < 30
        #define SHADELAB_SEND_FOG(slot, clipPos) UNITY_CALC_FOG_FACTOR((clipPos).z); slot = unityFogFactor
        #define UNITY_APPLY_FOG_COLOR(sent, color, fog) UNITY_FOG_LERP_COLOR(color, fog, (sent).x)
    #else
        #define SHADELAB_SEND_FOG(slot, clipPos) slot = (clipPos).z
        #define UNITY_APPLY_FOG_COLOR(sent, color, fog) \
            UNITY_CALC_FOG_FACTOR((sent).x); UNITY_FOG_LERP_COLOR(color, fog, unityFogFactor)
    #endif
#endif

#define UNITY_TRANSFER_FOG(to, clipPos) SHADELAB_SEND_FOG(to.fogCoord.x, clipPos)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_WORLD_POS(to, clipPos) SHADELAB_SEND_FOG(to.worldPos.w, clipPos)
#define UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(to, clipPos) SHADELAB_SEND_FOG(to.eyeVec.w, clipPos)
#define UNITY_EXTRACT_FOG(from) SHADELAB_RECEIVE_FOG(from.fogCoord)
#define UNITY_EXTRACT_FOG_FROM_WORLD_POS(from) SHADELAB_RECEIVE_FOG(from.worldPos.w)
#define UNITY_EXTRACT_FOG_FROM_EYE_VEC(from) SHADELAB_RECEIVE_FOG(from.eyeVec.w)

// Unity's generated code can carry fog in place of the binormal's z. Here the frame stays whole,
// and depth is found again from the world position in the frame's w components.
#define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(to, clipPos)
#define UNITY_RECONSTRUCT_TBN UNITY_EXTRACT_TBN
#define UNITY_EXTRACT_FOG_FROM_TSPACE(from) \
    float _unity_fogCoord = shadelab_FogCoordAt(float3(from.tSpace0.w, from.tSpace1.w, from.tSpace2.w))

float shadelab_FogCoordAt(float3 world) {
    float depth = UnityWorldToClipPos(world).z;
    return SHADER_TARGET < 30 ? shadelab_FogFactor(UNITY_Z_0_FAR_FROM_CLIPSPACE(depth)) : depth;
}

// The base pass has already added the fog's colour, so further lights only fade.
#ifdef UNITY_PASS_FORWARDADD
    #define UNITY_APPLY_FOG(sent, color) UNITY_APPLY_FOG_COLOR(sent, color, float4(0, 0, 0, 0))
#else
    #define UNITY_APPLY_FOG(sent, color) UNITY_APPLY_FOG_COLOR(sent, color, unity_FogColor)
#endif
