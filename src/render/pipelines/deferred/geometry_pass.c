/* geometry_pass.c: the objects' own draws on the deferred paths, and their stencil marks. */
#include "render/pipelines/deferred/deferred.h"

void sl_deferred_assign_layer_bits(sl_deferred_view *view) {
    sl_frame_context *frame = view->frame;
    for (size_t i = 0; i < view->items.count; i++) {
        view->used_layers |= 1U << view->items.items[i].render_object->object->layer;
    }
    uint32_t excluded = 0;
    for (size_t i = 0; i < frame->lights.count; i++) {
        uint32_t layers = frame->lights.items[i].light->layers;
        excluded |= layers & view->used_layers ? view->used_layers & ~layers : 0;
    }
    for (int bit = 0; bit < SL_STENCIL_LAYER_COUNT; bit++) {
        view->excluded_layers[bit] = excluded & (~excluded + 1);
        excluded &= ~view->excluded_layers[bit];
    }
    if (excluded) {
        sl_diag_warning(frame->diags, SL_E_LIMIT, SL_FILE_SPAN(frame->scene->path),
                        "as in Unity, deferred lights can exclude at most %d layers; layer %d is "
                        "lit by all of them",
                        SL_STENCIL_LAYER_COUNT, __builtin_ctz(excluded));
    }
}

static uint32_t get_layer_bits(const sl_deferred_view *view, const sl_draw_item *item) {
    uint32_t bits = 0;
    for (int bit = 0; bit < SL_STENCIL_LAYER_COUNT; bit++) {
        bits |= (view->excluded_layers[bit] >> item->render_object->object->layer & 1) << bit;
    }
    return bits;
}

/* A pass may replace the bits that the engine does not use. Its other stencil state is ignored. */
static const sl_material_binding *mark_stencil(const sl_deferred_view *view,
                                               const sl_material_binding *binding,
                                               uint32_t layer_bits) {
    uint32_t engine_mask = SL_STENCIL_GEOMETRY_MARK;
    for (int bit = 0; bit < SL_STENCIL_LAYER_COUNT; bit++) {
        engine_mask |= view->excluded_layers[bit] ? 1U << bit : 0;
    }
    sl_material_binding *marked = sl_copy(view->frame->arena, binding, 1, sizeof *binding);
    sl_render_state *state = &marked->state;
    uint32_t user_mask = state->stencil_front.pass == SL_STENCIL_REPLACE
                             ? state->stencil_write_mask & ~engine_mask
                             : 0;
    state->stencil_ref = (state->stencil_ref & user_mask) | SL_STENCIL_GEOMETRY_MARK | layer_bits;
    state->stencil_write_mask = (uint8_t)(engine_mask | user_mask);
    state->stencil_front = state->stencil_back =
        (sl_stencil_face){SL_COMPARE_ALWAYS, SL_STENCIL_REPLACE, SL_STENCIL_KEEP, SL_STENCIL_KEEP};
    return marked;
}

static void draw_instances(sl_deferred_view *view, sl_render_pass *render_pass, sl_light_mode mode,
                           const sl_draw_item *items, size_t count) {
    sl_frame_context *frame = view->frame;
    const sl_batch_key *key = &items->batch->key;
    sl_draw draw = {
        .mesh = key->mesh,
        .indices = key->indices,
        .first_instance = (uint32_t)frame->builder->plan->instances.count,
        .instance_count = (uint32_t)count,
        .batch = key->lighting->uniforms,
        .mirrored = key->mirrored,
    };
    for (size_t i = 0; i < count; i++) {
        sl_frame_add_instance(frame, items[i].render_object);
    }
    for (size_t i = 0; i < key->material_passes->passes.count; i++) {
        const sl_material_pass *entry = &key->material_passes->passes.items[i];
        if (entry->pass->mode != mode) {
            continue;
        }
        sl_binding_request request = {key->material_passes->material, entry->pass,
                                      .keywords = frame->view.keywords};
        /* The buffers are not complete yet, so a program that samples them reads defaults. */
        request.flags = mode == SL_MODE_PREPASS_FINAL ? 0 : SL_BIND_GBUFFER;
        request.keywords |= view->has_shadow_mask ? SL_KEYWORD_SHADOWS_SHADOWMASK : 0;
        sl_indirect_lighting_apply(&key->lighting->indirect, entry->offered_keywords, &request);
        draw.binding = sl_material_bind_pass(frame, &request);
        if (draw.binding && mode != SL_MODE_PREPASS_FINAL) {
            draw.binding = mark_stencil(view, draw.binding, get_layer_bits(view, items));
        }
        sl_frame_add_draw(frame, render_pass, draw);
    }
}

void sl_deferred_draw_geometry(sl_deferred_view *view, sl_render_pass *render_pass,
                               sl_light_mode mode) {
    for (size_t first = 0;
         first < view->items.count && sl_frame_check_memory_limits(view->frame);) {
        const sl_draw_item *items = view->items.items + first;
        size_t count = 1;
        size_t max_count = view->frame->options->multipass ||
                                   !items->batch->key.material_passes->is_order_independent
                               ? 1
                               : view->items.count - first;
        while (count < max_count && items[count].batch == items->batch &&
               get_layer_bits(view, &items[count]) == get_layer_bits(view, items)) {
            count++;
        }
        draw_instances(view, render_pass, mode, items, count);
        first += count;
    }
}
