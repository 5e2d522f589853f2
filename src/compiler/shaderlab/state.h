/* state.h: a pass's render state. The enums carry Unity's numbers, since `[_Property]` reads them
 * from materials. */
#pragma once

#include "base/str.h"

typedef enum sl_cull { SL_CULL_OFF, SL_CULL_FRONT, SL_CULL_BACK } sl_cull;

typedef enum sl_compare {
    SL_COMPARE_DISABLED,
    SL_COMPARE_NEVER,
    SL_COMPARE_LESS,
    SL_COMPARE_EQUAL,
    SL_COMPARE_LEQUAL,
    SL_COMPARE_GREATER,
    SL_COMPARE_NOT_EQUAL,
    SL_COMPARE_GEQUAL,
    SL_COMPARE_ALWAYS,
} sl_compare;

typedef enum sl_blend_factor {
    SL_BLEND_ZERO,
    SL_BLEND_ONE,
    SL_BLEND_DST_COLOR,
    SL_BLEND_SRC_COLOR,
    SL_BLEND_ONE_MINUS_DST_COLOR,
    SL_BLEND_SRC_ALPHA,
    SL_BLEND_ONE_MINUS_SRC_COLOR,
    SL_BLEND_DST_ALPHA,
    SL_BLEND_ONE_MINUS_DST_ALPHA,
    SL_BLEND_SRC_ALPHA_SATURATE,
    SL_BLEND_ONE_MINUS_SRC_ALPHA,
} sl_blend_factor;

typedef enum sl_blend_op {
    SL_BLEND_OP_ADD,
    SL_BLEND_OP_SUB,
    SL_BLEND_OP_REV_SUB,
    SL_BLEND_OP_MIN,
    SL_BLEND_OP_MAX,
} sl_blend_op;

typedef enum sl_stencil_op {
    SL_STENCIL_KEEP,
    SL_STENCIL_ZERO,
    SL_STENCIL_REPLACE,
    SL_STENCIL_INCR_SAT,
    SL_STENCIL_DECR_SAT,
    SL_STENCIL_INVERT,
    SL_STENCIL_INCR_WRAP,
    SL_STENCIL_DECR_WRAP,
} sl_stencil_op;

enum { SL_WRITE_A = 1, SL_WRITE_B = 2, SL_WRITE_G = 4, SL_WRITE_R = 8, SL_WRITE_RGBA = 15 };

typedef struct sl_blend {
    sl_blend_factor source, destination; /* "Blend Off" is One Zero with Add */
    sl_blend_op op;
} sl_blend;

typedef struct sl_stencil_face {
    sl_compare compare;
    sl_stencil_op pass, fail, depth_fail;
} sl_stencil_face;

/* State with every `[_Property]` read, for the first render target. Every enum is in range.
 * It has no padding, so two can be compared with memcmp. */
typedef struct sl_render_state {
    sl_cull cull;
    sl_compare depth_test;
    float offset_factor, offset_units;
    sl_blend color, alpha;
    sl_stencil_face stencil_front, stencil_back;
    uint32_t color_mask; /* SL_WRITE_* */
    uint32_t stencil_ref;
    uint8_t stencil_read_mask, stencil_write_mask;
    bool depth_write, depth_clip, alpha_to_mask;
    uint8_t unused[3];
} sl_render_state;

sl_render_state sl_render_state_get_default(void);

/* Appends the ShaderLab commands that give this state, one a line. */
void sl_render_state_format(const sl_render_state *state, sl_buf *out);
