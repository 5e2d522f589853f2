#include "compiler/shaderlab/enum_names.h"

#include "compiler/shaderlab/state.h"

const sl_enum_table sl_switch_names = {
    "On or Off",
    (const sl_enum_entry[]){{"On", 1}, {"Off", 0}, {"True", 1}, {"False", 0}, {0}},
};

const sl_enum_table sl_cull_names = {
    "a Cull value",
    (const sl_enum_entry[]){
        {"Back", SL_CULL_BACK},
        {"Front", SL_CULL_FRONT},
        {"Off", SL_CULL_OFF},
        {"False", SL_CULL_OFF},
        {0},
    },
};

const sl_enum_table sl_compare_names = {
    "a comparison",
    (const sl_enum_entry[]){
        {"Less", SL_COMPARE_LESS},
        {"LEqual", SL_COMPARE_LEQUAL},
        {"Equal", SL_COMPARE_EQUAL},
        {"GEqual", SL_COMPARE_GEQUAL},
        {"Greater", SL_COMPARE_GREATER},
        {"NotEqual", SL_COMPARE_NOT_EQUAL},
        {"Always", SL_COMPARE_ALWAYS},
        {"Never", SL_COMPARE_NEVER},
        {"Disabled", SL_COMPARE_DISABLED},
        {"Off", SL_COMPARE_ALWAYS},
        {"False", SL_COMPARE_ALWAYS},
        {"On", SL_COMPARE_LEQUAL},
        {"True", SL_COMPARE_LEQUAL},
        {0},
    },
};

const sl_enum_table sl_blend_factor_names = {
    "a blend factor",
    (const sl_enum_entry[]){
        {"One", SL_BLEND_ONE},
        {"Zero", SL_BLEND_ZERO},
        {"SrcColor", SL_BLEND_SRC_COLOR},
        {"SrcAlpha", SL_BLEND_SRC_ALPHA},
        {"DstColor", SL_BLEND_DST_COLOR},
        {"DstAlpha", SL_BLEND_DST_ALPHA},
        {"OneMinusSrcColor", SL_BLEND_ONE_MINUS_SRC_COLOR},
        {"OneMinusSrcAlpha", SL_BLEND_ONE_MINUS_SRC_ALPHA},
        {"OneMinusDstColor", SL_BLEND_ONE_MINUS_DST_COLOR},
        {"OneMinusDstAlpha", SL_BLEND_ONE_MINUS_DST_ALPHA},
        {"SrcAlphaSaturate", SL_BLEND_SRC_ALPHA_SATURATE},
        {0},
    },
};

const sl_enum_table sl_blend_op_names = {
    "a blend operation",
    (const sl_enum_entry[]){
        {"Add", SL_BLEND_OP_ADD},
        {"Sub", SL_BLEND_OP_SUB},
        {"RevSub", SL_BLEND_OP_REV_SUB},
        {"Min", SL_BLEND_OP_MIN},
        {"Max", SL_BLEND_OP_MAX},
        {0},
    },
};

const sl_enum_table sl_stencil_op_names = {
    "a stencil operation",
    (const sl_enum_entry[]){
        {"Keep", SL_STENCIL_KEEP},
        {"Zero", SL_STENCIL_ZERO},
        {"Replace", SL_STENCIL_REPLACE},
        {"IncrSat", SL_STENCIL_INCR_SAT},
        {"DecrSat", SL_STENCIL_DECR_SAT},
        {"Invert", SL_STENCIL_INVERT},
        {"IncrWrap", SL_STENCIL_INCR_WRAP},
        {"DecrWrap", SL_STENCIL_DECR_WRAP},
        {0},
    },
};

const sl_enum_entry *sl_enum_find_entry(const sl_enum_table *words, sl_str text) {
    for (const sl_enum_entry *word = words->rows; word->text; word++) {
        if (sl_str_is_nocase(text, word->text)) {
            return word;
        }
    }
    return NULL;
}

const char *sl_enum_find_name(const sl_enum_table *words, int value) {
    for (const sl_enum_entry *word = words->rows; word->text; word++) {
        if (word->value == value) {
            return word->text;
        }
    }
    return NULL;
}

const char *sl_enum_format_names(sl_arena *arena, const sl_enum_table *words, bool numbered) {
    sl_string_list usual = {0};
    for (const sl_enum_entry *word = words->rows; word->text; word++) {
        if (sl_enum_find_name(words, word->value) == word->text) {
            SL_PUSH(arena, &usual,
                    numbered ? sl_format(arena, "%d (%s)", word->value, word->text) : word->text);
        }
    }
    sl_buf list = {.arena = arena};
    for (size_t i = 0; i < usual.count; i++) {
        const char *separator = i + 1 < usual.count ? ", " : " or ";
        sl_buf_printf(&list, "%s%s", i ? separator : "", usual.items[i]);
    }
    return sl_buf_to_str(&list).data;
}
