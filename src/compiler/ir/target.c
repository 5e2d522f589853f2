#include "compiler/ir/target.h"

#include <stddef.h>

const sl_compile_target *sl_compile_target_get_default(void) {
    static const sl_compile_target target = {
        .glsl_version = SL_GLSL_BUFFER_VERSION,
        .graphics_api = SL_API_DIRECT3D,
        .unity_version = 202230,
        .max_varying_count = SL_MAX_VARYINGS,
        .max_sampler_count = SL_MAX_SAMPLERS,
    };
    return &target;
}

const sl_stage_info *sl_stage_get_info(sl_stage stage) {
    static const sl_stage_info stages[SL_STAGE_COUNT] = {
        [SL_STAGE_VERTEX] = {"vertex", "SHADER_STAGE_VERTEX", "VERTEX", "v", SL_GLSL_BASE_VERSION},
        [SL_STAGE_HULL] = {"hull", "SHADER_STAGE_HULL", NULL, "h", SL_GLSL_TESSELLATION_VERSION,
                           46},
        [SL_STAGE_DOMAIN] = {"domain", "SHADER_STAGE_DOMAIN", NULL, "d",
                             SL_GLSL_TESSELLATION_VERSION, 46},
        [SL_STAGE_GEOMETRY] = {"geometry", "SHADER_STAGE_GEOMETRY", "GEOMETRY", "g",
                               SL_GLSL_BASE_VERSION, 40},
        [SL_STAGE_FRAGMENT] = {"fragment", "SHADER_STAGE_FRAGMENT", "FRAGMENT", NULL,
                               SL_GLSL_BASE_VERSION},
    };
    return &stages[stage];
}
