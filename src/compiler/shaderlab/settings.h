/* settings.h: what the commands of a Category, SubShader or Pass say, before any `[_Property]` has
 * been read. */
#pragma once

#include "base/diag.h"
#include "compiler/shaderlab/state.h"

/* A number or a keyword's number, or the property that holds it. */
typedef struct sl_setting {
    float value;
    const char *property; /* NULL for a literal */
    sl_span span;         /* nowhere if no command gave it */
} sl_setting;

typedef struct sl_color_setting {
    const char *property;     /* for the whole colour; NULL if it is spelt out */
    sl_setting components[4]; /* as in (0, 0, 0, [_Alpha]) */
    sl_span span;
} sl_color_setting;

typedef enum sl_setting_slot {
    SL_SET_CULL,
    SL_SET_ZWRITE,
    SL_SET_ZTEST,
    SL_SET_ZCLIP,
    SL_SET_OFFSET_FACTOR,
    SL_SET_OFFSET_UNITS,
    SL_SET_SOURCE,
    SL_SET_DESTINATION,
    SL_SET_ALPHA_SOURCE,
    SL_SET_ALPHA_DESTINATION,
    SL_SET_BLEND_OP,
    SL_SET_ALPHA_BLEND_OP,
    SL_SET_COLOR_MASK,
    SL_SET_ALPHA_TO_MASK,
    SL_SET_STENCIL_REF,
    SL_SET_STENCIL_READ_MASK,
    SL_SET_STENCIL_WRITE_MASK,
    SL_SET_FRONT_COMPARE,
    SL_SET_BACK_COMPARE,
    SL_SET_FRONT_PASS,
    SL_SET_BACK_PASS,
    SL_SET_FRONT_FAIL,
    SL_SET_BACK_FAIL,
    SL_SET_FRONT_ZFAIL,
    SL_SET_BACK_ZFAIL,
    SL_SET_LAST_STATE = SL_SET_BACK_ZFAIL,
    /* The rest count only in a pass that has no program. */
    SL_SET_LIGHTING,
    SL_SET_SEPARATE_SPECULAR,
    SL_SET_COLOR_MATERIAL, /* an sl_color_material */
    SL_SET_SHININESS,
    SL_SET_ALPHA_TEST, /* an sl_compare */
    SL_SET_ALPHA_CUTOFF,
    SL_SET_FOG,
    SL_SET_IGNORED, /* takes what parses but has no effect */
    SL_SET_COUNT
} sl_setting_slot;

typedef enum sl_color_slot {
    SL_COLOR_PRIMARY,
    SL_COLOR_DIFFUSE,
    SL_COLOR_AMBIENT,
    SL_COLOR_SPECULAR,
    SL_COLOR_EMISSION,
    SL_COLOR_IGNORED,
    SL_COLOR_COUNT
} sl_color_slot;

typedef enum sl_color_material {
    SL_COLOR_MATERIAL_OFF,
    SL_COLOR_MATERIAL_AMBIENT_AND_DIFFUSE,
    SL_COLOR_MATERIAL_EMISSION,
} sl_color_material;

typedef enum sl_combiner_source {
    SL_FROM_TEXTURE,
    SL_FROM_PRIMARY,
    SL_FROM_PREVIOUS,
    SL_FROM_CONSTANT,
} sl_combiner_source;

typedef struct sl_combiner_operand {
    sl_combiner_source source;
    bool inverted; /* one - source */
    bool alpha;    /* source alpha */
} sl_combiner_operand;

typedef enum sl_combiner_op {
    SL_COMBINE_REPLACE,      /* a */
    SL_COMBINE_MULTIPLY,     /* a * b */
    SL_COMBINE_ADD,          /* a + b */
    SL_COMBINE_SUBTRACT,     /* a - b */
    SL_COMBINE_LERP,         /* a lerp(b) c */
    SL_COMBINE_MULTIPLY_ADD, /* a * b + c */
} sl_combiner_op;

typedef struct sl_combiner {
    sl_combiner_op op;
    sl_combiner_operand operands[3];
    int scale; /* 1, 2 for DOUBLE, 4 for QUAD */
} sl_combiner;

/* One SetTexture block. */
typedef struct sl_texture_stage {
    const char *texture;
    sl_color_setting constant;
    sl_combiner color, alpha;
    bool has_alpha_formula;
    sl_span span;
} sl_texture_stage;

enum { SL_MAX_TEXTURE_STAGES = 8 }; /* as in Unity */

/* An inner block starts as a copy of the outer one's. */
typedef struct sl_settings {
    sl_setting slots[SL_SET_COUNT];
    sl_color_setting colors[SL_COLOR_COUNT];
    const sl_texture_stage *stages[SL_MAX_TEXTURE_STAGES];
    int stage_count;
    uint8_t uv_sets[SL_MAX_TEXTURE_STAGES]; /* for each stage, from BindChannels */
} sl_settings;

sl_settings sl_settings_get_default(void);

/* Reads the number behind a `[_Property]` in render state. */
typedef struct sl_number_lookup {
    float (*read)(const void *context, const char *name);
    const void *context;
} sl_number_lookup;

/* False, with an error, if a number means nothing in its place. */
bool sl_settings_resolve(const sl_settings *settings, sl_number_lookup numbers,
                         sl_render_state *state, sl_diags *diags);
