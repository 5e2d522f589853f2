#include "render/fusion_state.h"

static bool has_blend_factors(sl_blend blend, sl_blend_factor source, sl_blend_factor destination) {
    return blend.op == SL_BLEND_OP_ADD && blend.source == source &&
           blend.destination == destination;
}

bool sl_state_preserves_alpha(const sl_render_state *state) {
    return !(state->color_mask & SL_WRITE_A) ||
           has_blend_factors(state->alpha, SL_BLEND_ZERO, SL_BLEND_ONE);
}

static bool blends_alpha_like_color(const sl_render_state *state) {
    return !(state->color_mask & SL_WRITE_A) ||
           has_blend_factors(state->alpha, state->color.source, state->color.destination);
}

static bool is_opaque(const sl_render_state *state) {
    return sl_blend_is_disabled(state->color) && blends_alpha_like_color(state) &&
           state->depth_write && !state->alpha_to_mask &&
           (state->depth_test == SL_COMPARE_LEQUAL || state->depth_test == SL_COMPARE_LESS);
}

bool sl_state_is_order_independent(const sl_render_state *state) {
    const uint32_t rgb = SL_WRITE_R | SL_WRITE_G | SL_WRITE_B;
    return is_opaque(state) && (state->color_mask & rgb) == rgb && !sl_state_tests_stencil(state) &&
           !sl_state_writes_stencil(state);
}

bool sl_state_scales_by_alpha(const sl_render_state *add) {
    return add->color.source == SL_BLEND_SRC_ALPHA;
}

static const char *check_additive_state(const sl_render_state *add) {
    if (!has_blend_factors(add->color, SL_BLEND_ONE, SL_BLEND_ONE) &&
        !has_blend_factors(add->color, SL_BLEND_SRC_ALPHA, SL_BLEND_ONE)) {
        return "it does not blend with One One or SrcAlpha One";
    }
    if (!blends_alpha_like_color(add) && !sl_state_preserves_alpha(add)) {
        return "it blends alpha differently from color";
    }
    if (sl_state_writes_stencil(add)) {
        return "it changes the stencil buffer";
    }
    return add->alpha_to_mask ? "it uses AlphaToMask" : NULL;
}

const char *sl_fusion_check_add_state(const sl_render_state *add) {
    const char *reason = check_additive_state(add);
    return reason || !add->depth_write
               ? reason
               : "it writes depth, which changes what its next light covers";
}

const char *sl_fusion_check_render_state(const sl_render_state *base, const sl_render_state *add) {
    const char *reason = check_additive_state(add);
    if (reason) {
        return reason;
    }
    if (!is_opaque(base)) {
        return "the base pass is not opaque (it needs Blend Off, ZWrite On and ZTest LEqual)";
    }
    if (add->depth_test != SL_COMPARE_LEQUAL && add->depth_test != SL_COMPARE_EQUAL) {
        return "its ZTest is neither LEqual nor Equal";
    }
    if (base->cull != add->cull || base->offset_factor != add->offset_factor ||
        base->offset_units != add->offset_units || base->depth_clip != add->depth_clip) {
        return "its Cull, Offset or ZClip differs from the base pass's";
    }
    if (base->color_mask != add->color_mask || !blends_alpha_like_color(add)) {
        return "it writes other channels than the base pass";
    }
    return sl_state_tests_stencil(base) || sl_state_tests_stencil(add)
               ? "a pass tests the stencil buffer"
               : NULL;
}

sl_render_state sl_fusion_get_loop_state(sl_render_state add) {
    add.alpha.source = sl_state_preserves_alpha(&add) ? SL_BLEND_ZERO : SL_BLEND_ONE;
    add.color.source = SL_BLEND_ONE;
    return add;
}
