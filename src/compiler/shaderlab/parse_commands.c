/* parse_commands.c: the commands that set render state and fixed-function state. */
#include "compiler/shaderlab/lexer.h"

#include <ctype.h>
#include <string.h>

typedef struct command command;

struct command {
    const char *name;
    bool (*read)(sl_reader *r, const command *self, sl_settings *settings);
    sl_setting_slot slot;
    const sl_enum_table *words; /* NULL where a number is due */
    sl_color_slot color;
    const command *members; /* for a block; ends with a NULL name */
};

/* Logical and advanced operations follow Max. They parse, and make their SubShader unsupported. */
static const char *const further_blend_ops[] = {
    "LogicalClear",      "LogicalSet",
    "LogicalCopy",       "LogicalCopyInverted",
    "LogicalNoop",       "LogicalInvert",
    "LogicalAnd",        "LogicalNand",
    "LogicalOr",         "LogicalNor",
    "LogicalXor",        "LogicalEquiv",
    "LogicalAndReverse", "LogicalAndInverted",
    "LogicalOrReverse",  "LogicalOrInverted",
    "Multiply",          "Screen",
    "Overlay",           "Darken",
    "Lighten",           "ColorDodge",
    "ColorBurn",         "HardLight",
    "SoftLight",         "Difference",
    "Exclusion",         "HSLHue",
    "HSLSaturation",     "HSLColor",
    "HSLLuminosity",
};

static const sl_enum_table color_material_words = {
    "a ColorMaterial value",
    (const sl_enum_entry[]){
        {"AmbientAndDiffuse", SL_COLOR_MATERIAL_AMBIENT_AND_DIFFUSE},
        {"Emission", SL_COLOR_MATERIAL_EMISSION},
        {"Off", SL_COLOR_MATERIAL_OFF},
        {0},
    },
};

static const sl_enum_table fog_words = {
    "a fog mode",
    (const sl_enum_entry[]){
        {"Off", 0}, {"False", 0}, {"Global", 1}, {"Linear", 2}, {"Exp", 3}, {"Exp2", 4}, {0}},
};

/* reference = "[" name "]" */
static bool parse_reference(sl_reader *r, const char **property, sl_span *span) {
    sl_reader_advance(r);
    *span = r->token.span;
    return sl_reader_parse_name(r, "a property's name", property) && sl_reader_expect(r, "]");
}

/* value = reference | word | number */
static bool parse_value(sl_reader *r, const sl_enum_table *words, sl_setting *setting) {
    *setting = (sl_setting){.span = r->token.span};
    if (sl_reader_is_at(r, "[")) {
        return parse_reference(r, &setting->property, &setting->span);
    }
    if (!words) {
        return sl_reader_parse_number(r, &setting->value);
    }
    int value = 0;
    bool known = sl_reader_parse_enum(r, words, &value);
    setting->value = (float)value;
    return known;
}

/* color = reference | "(" value {"," value} ")". Left out, red, green and blue are 0 and alpha 1.
 */
bool sl_shaderlab_parse_color(sl_reader *r, sl_color_setting *color) {
    *color = (sl_color_setting){.components[3].value = 1, .span = r->token.span};
    if (sl_reader_is_at(r, "[")) {
        return parse_reference(r, &color->property, &color->span);
    }
    if (!sl_reader_expect(r, "(")) {
        return false;
    }
    size_t count = 0;
    do {
        if (!parse_value(r, NULL, &color->components[count++])) {
            return false;
        }
    } while (count < SL_COUNT(color->components) && sl_reader_accept(r, ","));
    return sl_reader_expect(r, ")");
}

static bool parse_single(sl_reader *r, const command *self, sl_settings *settings) {
    return parse_value(r, self->words, &settings->slots[self->slot]);
}

static bool parse_both_sides(sl_reader *r, const command *self, sl_settings *settings) {
    bool read = parse_single(r, self, settings);
    settings->slots[self->slot + 1] = settings->slots[self->slot];
    return read;
}

static bool parse_color(sl_reader *r, const command *self, sl_settings *settings) {
    return sl_shaderlab_parse_color(r, &settings->colors[self->color]);
}

/* Offset factor "," units */
static bool parse_offset(sl_reader *r, const command *self, sl_settings *settings) {
    return parse_single(r, self, settings) && sl_reader_expect(r, ",") &&
           parse_value(r, NULL, &settings->slots[self->slot + 1]);
}

/* Range near "," far */
static bool parse_fog_range(sl_reader *r, const command *self, sl_settings *settings) {
    return parse_single(r, self, settings) && sl_reader_expect(r, ",") &&
           parse_single(r, self, settings);
}

/* Takes an optional render target. Only the first is drawn to, so the others' state is dropped. */
static bool takes_later_target(sl_reader *r) {
    float target = 0;
    return r->token.kind == SL_LAB_NUMBER && sl_reader_parse_number(r, &target) && target != 0;
}

static bool parse_factors(sl_reader *r, sl_setting pair[2]) {
    return parse_value(r, &sl_blend_factor_names, &pair[0]) &&
           parse_value(r, &sl_blend_factor_names, &pair[1]);
}

/* Blend [target] ("Off" | source destination ["," source destination]) */
static bool parse_blend(sl_reader *r, const command *self, sl_settings *settings) {
    sl_setting dropped[4];
    sl_setting *factors = takes_later_target(r) ? dropped : &settings->slots[self->slot];
    if (sl_reader_accept(r, "Off") || sl_reader_accept(r, "False")) {
        factors[0] = (sl_setting){.value = SL_BLEND_ONE, .span = r->previous};
        factors[1] = (sl_setting){.value = SL_BLEND_ZERO, .span = r->previous};
    } else if (!parse_factors(r, factors)) {
        return false;
    }
    factors[2] = factors[0];
    factors[3] = factors[1];
    return !sl_reader_accept(r, ",") || parse_factors(r, &factors[2]);
}

static bool parse_one_blend_op(sl_reader *r, sl_setting *op) {
    for (size_t i = 0; i < SL_COUNT(further_blend_ops); i++) {
        if (sl_reader_accept(r, further_blend_ops[i])) {
            *op = (sl_setting){.value = (float)(SL_BLEND_OP_MAX + 1 + i), .span = r->previous};
            return true;
        }
    }
    return parse_value(r, &sl_blend_op_names, op);
}

/* BlendOp [target] op ["," op] */
static bool parse_blend_op(sl_reader *r, const command *self, sl_settings *settings) {
    sl_setting dropped[2];
    sl_setting *ops = takes_later_target(r) ? dropped : &settings->slots[self->slot];
    if (!parse_one_blend_op(r, &ops[0])) {
        return false;
    }
    ops[1] = ops[0];
    return !sl_reader_accept(r, ",") || parse_one_blend_op(r, &ops[1]);
}

static bool parse_channels(sl_reader *r, sl_setting *mask) {
    static const char letters[] = "ABGR"; /* from the lowest bit */
    if (r->token.kind != SL_LAB_WORD) {
        return parse_value(r, NULL, mask);
    }
    int bits = 0;
    for (size_t i = 0; i < r->token.text.length && !sl_reader_is_at(r, "Off"); i++) {
        const char *letter = strchr(letters, toupper((unsigned char)r->token.text.data[i]));
        if (!letter) {
            sl_diag *diag = sl_diag_error(r->diags, SL_E_UNKNOWN_VALUE, r->token.span,
                                          "'%.*s' is not a ColorMask", SL_STR_ARG(r->token.text));
            sl_diag_help(diag, "use letters of RGBA, or 0");
            return false;
        }
        bits |= 1 << (letter - letters);
    }
    *mask = (sl_setting){.value = (float)bits, .span = r->token.span};
    sl_reader_advance(r);
    return true;
}

/* ColorMask channels [target] */
static bool parse_color_mask(sl_reader *r, const command *self, sl_settings *settings) {
    sl_setting mask;
    if (!parse_channels(r, &mask)) {
        return false;
    }
    if (!takes_later_target(r)) {
        settings->slots[self->slot] = mask;
    }
    return true;
}

/* AlphaTest comparison [cutoff]; Off, Always and Never need no cutoff. */
static bool parse_alpha_test(sl_reader *r, const command *self, sl_settings *settings) {
    sl_setting *test = &settings->slots[self->slot];
    if (r->token.kind != SL_LAB_WORD) {
        return sl_reader_report_expected(r, self->words->noun);
    }
    if (!parse_single(r, self, settings)) {
        return false;
    }
    bool needs_cutoff = test->value > SL_COMPARE_NEVER && test->value < SL_COMPARE_ALWAYS;
    return (!needs_cutoff && r->token.kind != SL_LAB_NUMBER && !sl_reader_is_at(r, "[")) ||
           parse_value(r, NULL, &settings->slots[SL_SET_ALPHA_CUTOFF]);
}

/* Bind string "," target. Only "texcoord" and "texcoord1" change anything. */
static bool parse_bind(sl_reader *r, const command *self, sl_settings *settings) {
    (void)self;
    sl_located_string source;
    const char *target = NULL;
    if (!sl_reader_parse_string(r, "a vertex channel", &source) || !sl_reader_expect(r, ",") ||
        !sl_reader_parse_name(r, "a target such as texcoord0", &target)) {
        return false;
    }
    for (int stage = 0; stage < SL_MAX_TEXTURE_STAGES; stage++) {
        if (strcasecmp(target, "texcoord") == 0 ||
            strcasecmp(target, sl_format(r->arena, "texcoord%d", stage)) == 0) {
            settings->uv_sets[stage] = strcasecmp(source.text, "texcoord1") == 0;
        }
    }
    return true;
}

/* SetTexture reference "{" ... "}" */
static bool parse_set_texture(sl_reader *r, const command *self, sl_settings *settings) {
    if (settings->stage_count == SL_MAX_TEXTURE_STAGES) {
        sl_diag_error(r->diags, SL_E_LIMIT, r->previous, "a pass may have at most %d %s stages",
                      SL_MAX_TEXTURE_STAGES, self->name);
        return false;
    }
    if (!sl_reader_is_at(r, "[")) {
        return sl_reader_report_expected(r, "a texture such as [_MainTex]");
    }
    sl_texture_stage *stage = SL_NEW(r->arena, sl_texture_stage);
    settings->stages[settings->stage_count++] = stage;
    return parse_reference(r, &stage->texture, &stage->span) &&
           sl_shaderlab_parse_texture_stage(r, stage);
}

static sl_command_result parse_one_of(sl_reader *r, const command *rows, sl_settings *settings) {
    for (const command *row = rows; row->name; row++) {
        if (sl_reader_accept(r, row->name)) {
            return row->read(r, row, settings) ? SL_COMMAND_PARSED : SL_COMMAND_INVALID;
        }
    }
    return SL_COMMAND_UNKNOWN;
}

static void suggest_commands(const command *rows, sl_suggestion *nearest) {
    for (const command *row = rows; row->name; row++) {
        sl_suggestion_add_candidate(nearest, sl_str_from_cstring(row->name));
    }
}

static bool parse_block(sl_reader *r, const command *self, sl_settings *settings) {
    if (!sl_reader_expect(r, "{")) {
        return false;
    }
    for (sl_span opener = r->previous; sl_reader_is_in_block(r, opener);) {
        sl_span start = r->token.span;
        sl_command_result result = parse_one_of(r, self->members, settings);
        if (result == SL_COMMAND_UNKNOWN) {
            sl_suggestion nearest = {.wanted = r->token.text};
            suggest_commands(self->members, &nearest);
            sl_reader_report_unknown_command(r, self->name, &nearest);
        }
        if (result != SL_COMMAND_PARSED) {
            sl_reader_recover(r, start);
        }
    }
    return true;
}

static const command stencil_commands[] = {
    {"Ref", parse_single, SL_SET_STENCIL_REF},
    {"ReadMask", parse_single, SL_SET_STENCIL_READ_MASK},
    {"WriteMask", parse_single, SL_SET_STENCIL_WRITE_MASK},
    {"Comp", parse_both_sides, SL_SET_FRONT_COMPARE, &sl_compare_names},
    {"CompFront", parse_single, SL_SET_FRONT_COMPARE, &sl_compare_names},
    {"CompBack", parse_single, SL_SET_BACK_COMPARE, &sl_compare_names},
    {"Pass", parse_both_sides, SL_SET_FRONT_PASS, &sl_stencil_op_names},
    {"PassFront", parse_single, SL_SET_FRONT_PASS, &sl_stencil_op_names},
    {"PassBack", parse_single, SL_SET_BACK_PASS, &sl_stencil_op_names},
    {"Fail", parse_both_sides, SL_SET_FRONT_FAIL, &sl_stencil_op_names},
    {"FailFront", parse_single, SL_SET_FRONT_FAIL, &sl_stencil_op_names},
    {"FailBack", parse_single, SL_SET_BACK_FAIL, &sl_stencil_op_names},
    {"ZFail", parse_both_sides, SL_SET_FRONT_ZFAIL, &sl_stencil_op_names},
    {"ZFailFront", parse_single, SL_SET_FRONT_ZFAIL, &sl_stencil_op_names},
    {"ZFailBack", parse_single, SL_SET_BACK_ZFAIL, &sl_stencil_op_names},
    {0},
};

static const command material_commands[] = {
    {"Diffuse", parse_color, .color = SL_COLOR_DIFFUSE},
    {"Ambient", parse_color, .color = SL_COLOR_AMBIENT},
    {"Specular", parse_color, .color = SL_COLOR_SPECULAR},
    {"Emission", parse_color, .color = SL_COLOR_EMISSION},
    {"Shininess", parse_single, SL_SET_SHININESS},
    {0},
};

static const command fog_commands[] = {
    {"Mode", parse_single, SL_SET_FOG, &fog_words},
    {"Color", parse_color, .color = SL_COLOR_IGNORED},
    {"Density", parse_single, SL_SET_IGNORED},
    {"Range", parse_fog_range, SL_SET_IGNORED},
    {0},
};

static const command bind_commands[] = {{"Bind", parse_bind}, {0}};

/* A value is a keyword in any letter case, a number, or a [_Property] reference. */
static const command commands[] = {
    {"Cull", parse_single, SL_SET_CULL, &sl_cull_names},
    {"ZWrite", parse_single, SL_SET_ZWRITE, &sl_switch_names},
    {"ZTest", parse_single, SL_SET_ZTEST, &sl_compare_names},
    {"ZClip", parse_single, SL_SET_ZCLIP, &sl_switch_names},
    {"Offset", parse_offset, SL_SET_OFFSET_FACTOR},
    {"Blend", parse_blend, SL_SET_SOURCE},
    {"BlendOp", parse_blend_op, SL_SET_BLEND_OP},
    {"ColorMask", parse_color_mask, SL_SET_COLOR_MASK},
    {"AlphaToMask", parse_single, SL_SET_ALPHA_TO_MASK, &sl_switch_names},
    {"Stencil", parse_block, .members = stencil_commands},
    /* Unity too ignores this where the hardware lacks it. */
    {"Conservative", parse_single, SL_SET_IGNORED, &sl_switch_names},
    /* There is no limit on level of detail, so it never rules a SubShader out. */
    {"LOD", parse_single, SL_SET_IGNORED},
    {"Color", parse_color, .color = SL_COLOR_PRIMARY},
    {"Material", parse_block, .members = material_commands},
    {"Lighting", parse_single, SL_SET_LIGHTING, &sl_switch_names},
    {"SeparateSpecular", parse_single, SL_SET_SEPARATE_SPECULAR, &sl_switch_names},
    {"ColorMaterial", parse_single, SL_SET_COLOR_MATERIAL, &color_material_words},
    {"SetTexture", parse_set_texture},
    {"AlphaTest", parse_alpha_test, SL_SET_ALPHA_TEST, &sl_compare_names},
    {"BindChannels", parse_block, .members = bind_commands},
    {"Fog", parse_block, .members = fog_commands},
    {0},
};

sl_command_result sl_shaderlab_parse_command(sl_reader *r, sl_settings *settings) {
    return parse_one_of(r, commands, settings);
}

void sl_shaderlab_suggest_commands(sl_suggestion *nearest) {
    suggest_commands(commands, nearest);
}
