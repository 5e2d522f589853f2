#include "compiler/shaderlab/enum_names.h"
#include "compiler/shaderlab/settings.h"

#include <math.h>

typedef struct slot_rule {
    float initial;
    const sl_enum_table *words; /* the only numbers allowed; NULL allows any */
} slot_rule;

static const slot_rule slot_rules[SL_SET_COUNT] = {
    [SL_SET_CULL] = {SL_CULL_BACK, &sl_cull_names},
    [SL_SET_ZWRITE] = {1},
    [SL_SET_ZTEST] = {SL_COMPARE_LEQUAL, &sl_compare_names},
    [SL_SET_ZCLIP] = {1},
    [SL_SET_SOURCE] = {SL_BLEND_ONE, &sl_blend_factor_names},
    [SL_SET_DESTINATION] = {SL_BLEND_ZERO, &sl_blend_factor_names},
    [SL_SET_ALPHA_SOURCE] = {SL_BLEND_ONE, &sl_blend_factor_names},
    [SL_SET_ALPHA_DESTINATION] = {SL_BLEND_ZERO, &sl_blend_factor_names},
    [SL_SET_BLEND_OP] = {SL_BLEND_OP_ADD, &sl_blend_op_names},
    [SL_SET_ALPHA_BLEND_OP] = {SL_BLEND_OP_ADD, &sl_blend_op_names},
    [SL_SET_COLOR_MASK] = {SL_WRITE_RGBA},
    [SL_SET_STENCIL_READ_MASK] = {UINT8_MAX},
    [SL_SET_STENCIL_WRITE_MASK] = {UINT8_MAX},
    [SL_SET_FRONT_COMPARE] = {SL_COMPARE_ALWAYS, &sl_compare_names},
    [SL_SET_BACK_COMPARE] = {SL_COMPARE_ALWAYS, &sl_compare_names},
    [SL_SET_FRONT_PASS] = {SL_STENCIL_KEEP, &sl_stencil_op_names},
    [SL_SET_BACK_PASS] = {SL_STENCIL_KEEP, &sl_stencil_op_names},
    [SL_SET_FRONT_FAIL] = {SL_STENCIL_KEEP, &sl_stencil_op_names},
    [SL_SET_BACK_FAIL] = {SL_STENCIL_KEEP, &sl_stencil_op_names},
    [SL_SET_FRONT_ZFAIL] = {SL_STENCIL_KEEP, &sl_stencil_op_names},
    [SL_SET_BACK_ZFAIL] = {SL_STENCIL_KEEP, &sl_stencil_op_names},
    [SL_SET_ALPHA_TEST] = {SL_COMPARE_ALWAYS},
    [SL_SET_FOG] = {1},
};

sl_settings sl_settings_get_default(void) {
    sl_settings settings = {0};
    for (int slot = 0; slot < SL_SET_COUNT; slot++) {
        settings.slots[slot].value = slot_rules[slot].initial;
    }
    for (int slot = 0; slot < SL_COLOR_COUNT; slot++) {
        settings.colors[slot].components[3].value = 1;
    }
    return settings;
}

static uint8_t to_byte(float number) {
    return (uint8_t)fminf(fmaxf(number, 0), UINT8_MAX);
}

static sl_blend resolve_blend(const float *number, sl_setting_slot source, sl_setting_slot op) {
    return (sl_blend){(sl_blend_factor)number[source], (sl_blend_factor)number[source + 1],
                      (sl_blend_op)number[op]};
}

static bool replaces(sl_blend blend) {
    return blend.source == SL_BLEND_ONE && blend.destination == SL_BLEND_ZERO;
}

/* `side` is 0 for the front and 1 for the back. */
static sl_stencil_face resolve_stencil_face(const float *number, int side) {
    return (sl_stencil_face){
        .compare = (sl_compare)number[SL_SET_FRONT_COMPARE + side],
        .pass = (sl_stencil_op)number[SL_SET_FRONT_PASS + side],
        .fail = (sl_stencil_op)number[SL_SET_FRONT_FAIL + side],
        .depth_fail = (sl_stencil_op)number[SL_SET_FRONT_ZFAIL + side],
    };
}

static sl_render_state resolve_state(const float *number) {
    sl_render_state state = {
        .cull = (sl_cull)number[SL_SET_CULL],
        .depth_test = (sl_compare)number[SL_SET_ZTEST],
        .offset_factor = number[SL_SET_OFFSET_FACTOR],
        .offset_units = number[SL_SET_OFFSET_UNITS],
        .color = resolve_blend(number, SL_SET_SOURCE, SL_SET_BLEND_OP),
        .alpha = resolve_blend(number, SL_SET_ALPHA_SOURCE, SL_SET_ALPHA_BLEND_OP),
        .stencil_front = resolve_stencil_face(number, 0),
        .stencil_back = resolve_stencil_face(number, 1),
        .color_mask = to_byte(number[SL_SET_COLOR_MASK]) & SL_WRITE_RGBA,
        .stencil_ref = to_byte(number[SL_SET_STENCIL_REF]),
        .stencil_read_mask = to_byte(number[SL_SET_STENCIL_READ_MASK]),
        .stencil_write_mask = to_byte(number[SL_SET_STENCIL_WRITE_MASK]),
        .depth_write = number[SL_SET_ZWRITE] != 0,
        .depth_clip = number[SL_SET_ZCLIP] != 0,
        .alpha_to_mask = number[SL_SET_ALPHA_TO_MASK] != 0,
    };
    /* One Zero switches blending off, and BlendOp with it. */
    if (replaces(state.color) && replaces(state.alpha)) {
        state.color.op = state.alpha.op = SL_BLEND_OP_ADD;
    }
    return state;
}

sl_render_state sl_render_state_get_default(void) {
    float number[SL_SET_LAST_STATE + 1];
    for (int slot = 0; slot <= SL_SET_LAST_STATE; slot++) {
        number[slot] = slot_rules[slot].initial;
    }
    return resolve_state(number);
}

static bool is_among(const sl_enum_table *words, float number) {
    return number >= 0 && number <= UINT8_MAX && sl_enum_find_name(words, (int)number);
}

bool sl_settings_resolve(const sl_settings *settings, sl_number_lookup numbers,
                         sl_render_state *state, sl_diags *diags) {
    float number[SL_SET_LAST_STATE + 1];
    for (int slot = 0; slot <= SL_SET_LAST_STATE; slot++) {
        const sl_setting *setting = &settings->slots[slot];
        const sl_enum_table *words = slot_rules[slot].words;
        const char *property = setting->property;
        number[slot] = property ? numbers.read(numbers.context, property) : setting->value;
        if (words && !is_among(words, number[slot])) {
            sl_diag *diag =
                sl_diag_error(diags, SL_E_BAD_VALUE, setting->span, "%s is %g, expected %s",
                              property ? property : "the value", number[slot], words->noun);
            sl_diag_help(diag, "use %s", sl_enum_format_names(diags->arena, words, true));
            return false;
        }
    }
    *state = resolve_state(number);
    return true;
}

static void format_blend(const sl_render_state *state, sl_buf *out) {
    if (replaces(state->color) && replaces(state->alpha)) {
        sl_buf_add(out, "Blend Off\n");
        return;
    }
    const sl_enum_table *factors = &sl_blend_factor_names;
    sl_buf_printf(out, "Blend %s %s", sl_enum_find_name(factors, state->color.source),
                  sl_enum_find_name(factors, state->color.destination));
    if (state->alpha.source != state->color.source ||
        state->alpha.destination != state->color.destination) {
        sl_buf_printf(out, ", %s %s", sl_enum_find_name(factors, state->alpha.source),
                      sl_enum_find_name(factors, state->alpha.destination));
    }
    sl_buf_add(out, "\n");
    if (state->color.op != SL_BLEND_OP_ADD || state->alpha.op != SL_BLEND_OP_ADD) {
        sl_buf_printf(out, "BlendOp %s, %s\n",
                      sl_enum_find_name(&sl_blend_op_names, state->color.op),
                      sl_enum_find_name(&sl_blend_op_names, state->alpha.op));
    }
}

static void format_color_mask(uint32_t mask, sl_buf *out) {
    sl_buf_add(out, mask ? "ColorMask " : "ColorMask 0");
    for (int i = 0; i < 4; i++) {
        if (mask & (SL_WRITE_R >> i)) {
            sl_buf_add_char(out, "RGBA"[i]);
        }
    }
    sl_buf_add(out, "\n");
}

static bool uses_stencil(sl_stencil_face face) {
    return (face.compare != SL_COMPARE_ALWAYS && face.compare != SL_COMPARE_DISABLED) ||
           face.pass != SL_STENCIL_KEEP || face.fail != SL_STENCIL_KEEP ||
           face.depth_fail != SL_STENCIL_KEEP;
}

static void format_stencil_face(sl_stencil_face face, const char *side, sl_buf *out) {
    const sl_enum_table *ops = &sl_stencil_op_names;
    sl_buf_printf(out, " Comp%s %s Pass%s %s Fail%s %s ZFail%s %s", side,
                  sl_enum_find_name(&sl_compare_names, face.compare), side,
                  sl_enum_find_name(ops, face.pass), side, sl_enum_find_name(ops, face.fail), side,
                  sl_enum_find_name(ops, face.depth_fail));
}

void sl_render_state_format(const sl_render_state *state, sl_buf *out) {
    sl_buf_printf(out, "Cull %s\nZWrite %s\nZTest %s\n",
                  sl_enum_find_name(&sl_cull_names, state->cull),
                  sl_enum_find_name(&sl_switch_names, state->depth_write),
                  sl_enum_find_name(&sl_compare_names, state->depth_test));
    format_blend(state, out);
    if (state->color_mask != SL_WRITE_RGBA) {
        format_color_mask(state->color_mask, out);
    }
    if (state->offset_factor != 0 || state->offset_units != 0) {
        sl_buf_printf(out, "Offset %g, %g\n", state->offset_factor, state->offset_units);
    }
    sl_buf_add(out, state->depth_clip ? "" : "ZClip False\n");
    sl_buf_add(out, state->alpha_to_mask ? "AlphaToMask On\n" : "");
    if (uses_stencil(state->stencil_front) || uses_stencil(state->stencil_back)) {
        sl_buf_printf(out, "Stencil { Ref %u ReadMask %u WriteMask %u", state->stencil_ref,
                      state->stencil_read_mask, state->stencil_write_mask);
        format_stencil_face(state->stencil_front, "Front", out);
        format_stencil_face(state->stencil_back, "Back", out);
        sl_buf_add(out, " }\n");
    }
}
