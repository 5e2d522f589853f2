#include "render/pipelines/forward/forward.h"

#include "render/fullscreen_pass.h"
#include "render/pipeline.h"
#include "render/pipelines/forward/batch_draws.h"
#include "render/shadows.h"
#include "render/sky.h"

/* Each object that joins a draw is tested against the others in it, so their number is bounded. */
enum { MAX_CHECKED_INSTANCES = 128 };

typedef struct forward_state {
    sl_frame_context *frame;
    sl_render_pass *render_pass; /* NULL before the first draw, and after a GrabPass */
    sl_batch_draws batch_draws;
} forward_state;

static void plan_grab_pass(forward_state *state, const sl_pass *pass) {
    sl_frame_context *frame = state->frame;
    sl_str name = sl_str_from_cstring(pass->grab_texture ? pass->grab_texture : "_GrabTexture");
    sl_render_target *copy = sl_map_get(&frame->textures.named_targets, name);
    if (copy && pass->grab_texture) {
        return; /* a named texture is copied once per view */
    }
    if (!copy) {
        copy = sl_frame_add_screen_target(frame, frame->view.color->desc.format);
        sl_map_put(frame->arena, &frame->textures.named_targets, name, copy);
    }
    sl_plan_add_copy(frame->builder, frame->phase, (sl_target_copy){frame->view.color, copy});
    state->render_pass = NULL;
}

static void draw_instances(forward_state *state, const sl_draw_item *items, size_t count) {
    sl_frame_context *frame = state->frame;
    uint32_t first_instance = (uint32_t)frame->builder->plan->instances.count;
    for (size_t i = 0; i < count; i++) {
        sl_frame_add_instance(frame, items[i].render_object);
    }
    if (!state->render_pass) {
        state->render_pass = sl_frame_add_camera_pass(frame, false);
    }
    for (size_t i = 0; i < state->batch_draws.draws.count; i++) {
        sl_draw draw = state->batch_draws.draws.items[i];
        draw.first_instance = first_instance;
        draw.instance_count = (uint32_t)count;
        sl_frame_add_draw(frame, state->render_pass, draw);
    }
}

/* Boxes that only touch occlude their shared faces, unless one is flat. */
static bool can_share_surface(sl_bounds a, sl_bounds b) {
    for (int axis = 0; axis < 3; axis++) {
        float epsilon = 1e-5F * (1 + fabsf(a.max.raw[axis]));
        float overlap =
            fminf(a.max.raw[axis], b.max.raw[axis]) - fmaxf(a.min.raw[axis], b.min.raw[axis]);
        bool is_flat =
            fminf(a.max.raw[axis] - a.min.raw[axis], b.max.raw[axis] - b.min.raw[axis]) <= epsilon;
        if (overlap < (is_flat ? -epsilon : epsilon)) {
            return false;
        }
    }
    return true;
}

/* Where two objects' surfaces coincide, drawing both base passes before both additive passes would
 * add each light twice. Returns the number of leading items among which that cannot happen. */
static size_t count_disjoint_items(const sl_draw_item *items, size_t count) {
    count = SL_MIN(count, (size_t)MAX_CHECKED_INSTANCES);
    for (size_t i = 1; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (can_share_surface(items[i].render_object->bounds, items[j].render_object->bounds)) {
                return i;
            }
        }
    }
    return count;
}

/* The number of leading items that can be drawn pass by pass rather than object by object. */
static size_t count_instances(const forward_state *state, const sl_draw_item *items, size_t count) {
    if (count == 1 || state->batch_draws.draws.count == 1) {
        return count; /* instances are drawn in order */
    }
    if (!items->batch->key.material_passes->is_order_independent) {
        return 1;
    }
    if (!state->batch_draws.has_separate_light_draws) {
        return count;
    }
    return sl_batch_has_equal_coverage(state->frame, items->batch)
               ? count_disjoint_items(items, count)
               : 1;
}

/* Draws consecutive items of one batch. */
static void draw_batch_items(forward_state *state, const sl_draw_item *items, size_t count) {
    const sl_material_passes *passes = items->batch->key.material_passes;
    for (size_t index = 0; index < passes->passes.count; index++) {
        state->batch_draws.draws.count = 0;
        state->batch_draws.has_separate_light_draws = false;
        index = sl_batch_plan_draws(state->frame, items->batch,
                                    count == 1 ? items->render_object : NULL, index,
                                    &state->batch_draws);
        for (size_t first = 0; first < count && sl_frame_check_memory_limits(state->frame);) {
            size_t instance_count = count_instances(state, items + first, count - first);
            draw_instances(state, items + first, instance_count);
            first += instance_count;
        }
        if (index < passes->passes.count) {
            plan_grab_pass(state, passes->passes.items[index].pass);
        }
    }
}

void sl_forward_draw_items(sl_frame_context *frame, const sl_draw_item *items, size_t count) {
    forward_state state = {frame};
    for (size_t first = 0; first < count && sl_frame_check_memory_limits(frame);) {
        size_t run_length = items[first].batch->key.material_passes->has_grab_pass
                                ? 1
                                : sl_draw_items_count_batched(frame, items + first, count - first);
        draw_batch_items(&state, items + first, run_length);
        first += run_length;
    }
}

static void plan_forward_view(sl_frame_context *frame) {
    sl_draw_items items = sl_render_queue_build(frame, sl_material_passes_get_or_create);
    size_t opaque_count = sl_draw_items_count_opaque(&items);
    sl_frame_add_camera_pass(frame, true);
    sl_forward_draw_items(frame, items.items, opaque_count);
    sl_plan_sky(frame);
    sl_forward_draw_items(frame, items.items + opaque_count, items.count - opaque_count);
    sl_plan_effects(frame);
    sl_plan_requested_textures(frame);
}

const sl_pipeline sl_forward_pipeline = {&sl_builtin_pipeline_desc, plan_forward_view};
