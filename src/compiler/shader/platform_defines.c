#include "compiler/shader/platform_defines.h"

enum { OPENGL = 1 << SL_API_OPENGL, DIRECT3D = 1 << SL_API_DIRECT3D, ANY_API = OPENGL | DIRECT3D };

/* For desktop platforms at the highest graphics tier. */
static const struct {
    const char *text;
    unsigned api_mask;
} platform_defines[] = {
    {"SHADER_API_GLCORE", OPENGL},
    {"SHADER_TARGET_GLSL", OPENGL},
    {"SHADER_API_D3D11", DIRECT3D},
    {"SHADER_API_DESKTOP", ANY_API},
    {"UNITY_PBS_USE_BRDF1", ANY_API},
    {"UNITY_SPECCUBE_BOX_PROJECTION", ANY_API},
    {"UNITY_SPECCUBE_BLENDING", ANY_API},
    {"UNITY_ENABLE_DETAIL_NORMALMAP", ANY_API},
    {"UNITY_ENABLE_REFLECTION_BUFFERS", ANY_API},
    {"UNITY_USE_DITHER_MASK_FOR_ALPHABLENDED_SHADOWS", ANY_API},
    {"UNITY_LIGHT_PROBE_PROXY_VOLUME", ANY_API},
    {"UNITY_LIGHTMAP_FULL_HDR", ANY_API},
};

void sl_platform_defines_append(sl_arena *arena, const sl_compile_target *target,
                                sl_string_list *defines) {
    SL_PUSH(arena, defines, sl_format(arena, "UNITY_VERSION=%d", target->unity_version));
    for (size_t i = 0; i < SL_COUNT(platform_defines); i++) {
        if (platform_defines[i].api_mask & 1U << target->graphics_api) {
            SL_PUSH(arena, defines, platform_defines[i].text);
        }
    }
}
