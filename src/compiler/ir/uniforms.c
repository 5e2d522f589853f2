#include "compiler/ir/uniforms.h"

#define INFO(id, name, rate, rows, length)                                                         \
    [SL_U_##id] = {name, SL_RATE_##rate, rows, length,                                             \
                   offsetof(sl_engine_layout, id) / sizeof(float[4])},

static const sl_engine_uniform_info table[SL_U_COUNT] = {SL_ENGINE_UNIFORMS(INFO)};

sl_engine_uniform sl_engine_uniform_find(sl_str name) {
    for (sl_engine_uniform uniform = SL_U_NONE + 1; uniform < SL_U_COUNT; uniform++) {
        if (sl_str_is(name, table[uniform].name)) {
            return uniform;
        }
    }
    return SL_U_NONE;
}

const sl_engine_uniform_info *sl_engine_uniform_get_info(sl_engine_uniform uniform) {
    return &table[uniform];
}
