#include "gl/state.h"

static const GLenum comparisons[] = {
    [SL_COMPARE_DISABLED] = GL_ALWAYS,    [SL_COMPARE_NEVER] = GL_NEVER,
    [SL_COMPARE_LESS] = GL_LESS,          [SL_COMPARE_EQUAL] = GL_EQUAL,
    [SL_COMPARE_LEQUAL] = GL_LEQUAL,      [SL_COMPARE_GREATER] = GL_GREATER,
    [SL_COMPARE_NOT_EQUAL] = GL_NOTEQUAL, [SL_COMPARE_GEQUAL] = GL_GEQUAL,
    [SL_COMPARE_ALWAYS] = GL_ALWAYS,
};

static const GLenum factors[] = {
    [SL_BLEND_ZERO] = GL_ZERO,
    [SL_BLEND_ONE] = GL_ONE,
    [SL_BLEND_DST_COLOR] = GL_DST_COLOR,
    [SL_BLEND_SRC_COLOR] = GL_SRC_COLOR,
    [SL_BLEND_ONE_MINUS_DST_COLOR] = GL_ONE_MINUS_DST_COLOR,
    [SL_BLEND_SRC_ALPHA] = GL_SRC_ALPHA,
    [SL_BLEND_ONE_MINUS_SRC_COLOR] = GL_ONE_MINUS_SRC_COLOR,
    [SL_BLEND_DST_ALPHA] = GL_DST_ALPHA,
    [SL_BLEND_ONE_MINUS_DST_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
    [SL_BLEND_SRC_ALPHA_SATURATE] = GL_SRC_ALPHA_SATURATE,
    [SL_BLEND_ONE_MINUS_SRC_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
};

static const GLenum equations[] = {
    [SL_BLEND_OP_ADD] = GL_FUNC_ADD,
    [SL_BLEND_OP_SUB] = GL_FUNC_SUBTRACT,
    [SL_BLEND_OP_REV_SUB] = GL_FUNC_REVERSE_SUBTRACT,
    [SL_BLEND_OP_MIN] = GL_MIN,
    [SL_BLEND_OP_MAX] = GL_MAX,
};

static const GLenum stencil_ops[] = {
    [SL_STENCIL_KEEP] = GL_KEEP,           [SL_STENCIL_ZERO] = GL_ZERO,
    [SL_STENCIL_REPLACE] = GL_REPLACE,     [SL_STENCIL_INCR_SAT] = GL_INCR,
    [SL_STENCIL_DECR_SAT] = GL_DECR,       [SL_STENCIL_INVERT] = GL_INVERT,
    [SL_STENCIL_INCR_WRAP] = GL_INCR_WRAP, [SL_STENCIL_DECR_WRAP] = GL_DECR_WRAP,
};

static void set_enabled(GLenum capability, bool enabled) {
    (enabled ? glEnable : glDisable)(capability);
}

static void set_blend(const sl_render_state *state) {
    set_enabled(GL_BLEND,
                !sl_blend_is_disabled(state->color) || !sl_blend_is_disabled(state->alpha));
    glBlendFuncSeparate(factors[state->color.source], factors[state->color.destination],
                        factors[state->alpha.source], factors[state->alpha.destination]);
    glBlendEquationSeparate(equations[state->color.op], equations[state->alpha.op]);
    uint32_t mask = state->color_mask;
    glColorMask(!!(mask & SL_WRITE_R), !!(mask & SL_WRITE_G), !!(mask & SL_WRITE_B),
                !!(mask & SL_WRITE_A));
    set_enabled(GL_SAMPLE_ALPHA_TO_COVERAGE, state->alpha_to_mask);
}

static void set_stencil_face(GLenum side, const sl_render_state *state, sl_stencil_face face) {
    glStencilFuncSeparate(side, comparisons[face.compare], (GLint)state->stencil_ref,
                          state->stencil_read_mask);
    glStencilOpSeparate(side, stencil_ops[face.fail], stencil_ops[face.depth_fail],
                        stencil_ops[face.pass]);
}

static void set_render_state(const sl_render_state *state) {
    set_enabled(GL_CULL_FACE, state->cull != SL_CULL_OFF);
    glCullFace(state->cull == SL_CULL_FRONT ? GL_FRONT : GL_BACK);
    glDepthFunc(comparisons[state->depth_test]);
    glDepthMask(state->depth_write);
    set_enabled(GL_DEPTH_CLAMP, !state->depth_clip);
    set_enabled(GL_POLYGON_OFFSET_FILL, state->offset_factor != 0 || state->offset_units != 0);
    glPolygonOffset(state->offset_factor, state->offset_units);
    set_blend(state);
    set_enabled(GL_STENCIL_TEST, sl_state_tests_stencil(state) || sl_state_writes_stencil(state));
    glStencilMask(state->stencil_write_mask);
    set_stencil_face(GL_FRONT, state, state->stencil_front);
    set_stencil_face(GL_BACK, state, state->stencil_back);
}

static void set_scissor(sl_pixel_rect rect) {
    set_enabled(GL_SCISSOR_TEST, !sl_pixel_rect_is_empty(rect));
    if (!sl_pixel_rect_is_empty(rect)) {
        glScissor(rect.left, rect.bottom, rect.right - rect.left, rect.top - rect.bottom);
    }
}

static void set_winding(bool mirrored) {
    glFrontFace(mirrored ? GL_CCW : GL_CW);
}

sl_gl_state sl_gl_get_default_state(void) {
    return (sl_gl_state){sl_render_state_get_default()};
}

sl_gl_state sl_gl_reset_state(void) {
    sl_gl_state state = sl_gl_get_default_state();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
    set_render_state(&state.render);
    set_scissor(state.scissor);
    set_winding(state.mirrored);
    return state;
}

void sl_gl_change_state(sl_gl_state *current, const sl_gl_state *desired_state) {
    if (!sl_str_equal(SL_KEY_OF(current->render), SL_KEY_OF(desired_state->render))) {
        set_render_state(&desired_state->render);
    }
    if (!sl_str_equal(SL_KEY_OF(current->scissor), SL_KEY_OF(desired_state->scissor))) {
        set_scissor(desired_state->scissor);
    }
    if (current->mirrored != desired_state->mirrored) {
        set_winding(desired_state->mirrored);
    }
    *current = *desired_state;
}

void sl_gl_reverse_depth_state(sl_render_state *state) {
    switch (state->depth_test) {
    case SL_COMPARE_LESS: state->depth_test = SL_COMPARE_GREATER; break;
    case SL_COMPARE_LEQUAL: state->depth_test = SL_COMPARE_GEQUAL; break;
    case SL_COMPARE_GREATER: state->depth_test = SL_COMPARE_LESS; break;
    case SL_COMPARE_GEQUAL: state->depth_test = SL_COMPARE_LEQUAL; break;
    default: break;
    }
    state->offset_factor = -state->offset_factor;
    state->offset_units = -state->offset_units;
}
