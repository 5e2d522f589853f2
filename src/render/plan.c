#include "render/plan.h"

size_t sl_plan_get_draw_count(const sl_plan *plan) {
    size_t draw_count = 0;
    for (size_t i = 0; i < plan->commands.count; i++) {
        if (plan->commands.items[i].kind != SL_PLAN_RENDER_PASS) {
            continue;
        }
        const sl_render_pass *render_pass = plan->commands.items[i].render_pass;
        for (size_t j = 0; j < render_pass->draws.count; j++) {
            const sl_draw *draw = &render_pass->draws.items[j];
            draw_count += draw->binding->program->instanced ? 1 : draw->instance_count;
        }
    }
    return draw_count;
}

bool sl_plan_uses_time(const sl_plan *plan) {
    return plan->uses_time;
}

sl_rows sl_draw_get_uniform(const sl_render_pass *render_pass, const sl_draw *draw, size_t index) {
    const sl_uniform_source *source = &draw->binding->uniforms[index];
    const sl_uniform_block *block = sl_draw_find_block(render_pass, draw, source);
    const float *numbers = block ? block->rows[source->first_row].raw : source->numbers;
    return (sl_rows){numbers, numbers ? (size_t)source->row_count : 0};
}

bool sl_blend_is_disabled(sl_blend blend) {
    return blend.op == SL_BLEND_OP_ADD && blend.source == SL_BLEND_ONE &&
           blend.destination == SL_BLEND_ZERO;
}

static bool is_face_tested(sl_stencil_face face) {
    return face.compare != SL_COMPARE_ALWAYS && face.compare != SL_COMPARE_DISABLED;
}

static bool is_face_written(sl_stencil_face face) {
    return face.pass != SL_STENCIL_KEEP || face.fail != SL_STENCIL_KEEP ||
           face.depth_fail != SL_STENCIL_KEEP;
}

bool sl_state_tests_stencil(const sl_render_state *state) {
    return is_face_tested(state->stencil_front) || is_face_tested(state->stencil_back);
}

bool sl_state_writes_stencil(const sl_render_state *state) {
    return state->stencil_write_mask &&
           (is_face_written(state->stencil_front) || is_face_written(state->stencil_back));
}
