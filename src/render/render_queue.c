#include "render/render_queue.h"

#include <stdlib.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

sl_submesh sl_mesh_get_slot_submesh(const sl_mesh *mesh, size_t slot) {
    return mesh->submeshes.items[SL_MIN(slot, mesh->submeshes.count - 1)];
}

bool sl_frame_is_object_visible(const sl_frame_context *frame,
                                const sl_render_object *render_object) {
    return render_object->object->casting != SL_CAST_ONLY &&
           (frame->view.camera->layers >> render_object->object->layer & 1) &&
           sl_frustum_intersects_bounds(&frame->view.frustum, render_object->bounds);
}

static int get_queue(const sl_draw_item *item) {
    return item->batch->key.material_passes->material->queue;
}

bool sl_draw_item_is_transparent(const sl_draw_item *item) {
    return get_queue(item) > SL_QUEUE_LAST_OPAQUE;
}

static float compute_depth(const sl_frame_context *frame, const sl_render_object *render_object) {
    vec3s view_position =
        glms_mat4_mulv3(frame->view.frustum.view, sl_bounds_get_center(render_object->bounds), 1);
    float depth =
        frame->view.camera->ortho_size != 0 ? -view_position.z : glms_vec3_norm(view_position);
    return isnan(depth) ? 0 : depth;
}

static int compare_batch_depths(const void *left, const void *right) {
    const sl_draw_batch *a = *(const sl_draw_batch *const *)left;
    const sl_draw_batch *b = *(const sl_draw_batch *const *)right;
    int order = COMPARE(a->min_depth, b->min_depth);
    return order ? order : COMPARE(a->index, b->index);
}

static int compare_draw_order(const void *left, const void *right) {
    const sl_draw_item *a = left;
    const sl_draw_item *b = right;
    if (a->stage != b->stage) {
        return COMPARE(a->stage, b->stage);
    }
    if (a->group != b->group) {
        return COMPARE(a->group, b->group);
    }
    return a->depth != b->depth ? COMPARE(a->depth, b->depth) : COMPARE(a->index, b->index);
}

typedef struct queue_builder {
    sl_frame_context *frame;
    sl_pass_selector select_passes;
    sl_light_selector selector;
    sl_map batches_by_key;
    SL_LIST(sl_draw_batch *) batches;
    sl_draw_items items;
    bool is_order_dependent[SL_QUEUE_LAST_OPAQUE + 1]; /* for each opaque queue */
} queue_builder;

static const sl_draw_batch *get_or_create_batch(queue_builder *builder, const sl_batch_key *key,
                                                float depth) {
    sl_draw_batch *batch = sl_map_get(&builder->batches_by_key, SL_KEY_OF(*key));
    if (!batch) {
        batch = SL_NEW(builder->frame->arena, sl_draw_batch);
        *batch = (sl_draw_batch){*key, builder->batches.count, depth};
        sl_map_put(builder->frame->arena, &builder->batches_by_key, SL_KEY_OF(batch->key), batch);
        SL_PUSH(builder->frame->arena, &builder->batches, batch);
    }
    batch->min_depth = glm_min(batch->min_depth, depth);

    return batch;
}

/* Opaque before transparent, then by sorting order, then by queue. */
static int64_t compute_sort_stage(const sl_object *object, int queue) {
    int64_t transparent = queue > SL_QUEUE_LAST_OPAQUE;
    return (transparent << 56) + object->sorting_order * ((int64_t)1 << 20) + queue;
}

static void add_object(queue_builder *builder, const sl_render_object *render_object) {
    const sl_object *object = render_object->object;
    float depth = compute_depth(builder->frame, render_object);
    /* Sorted by their maximum depth, floors and walls come after their occluders. */
    float max_depth =
        fminf(depth + glms_vec3_norm(sl_bounds_get_extent(render_object->bounds)), FLT_MAX);

    for (size_t slot = 0; slot < object->materials.count; slot++) {
        sl_material_passes *material_passes =
            builder->select_passes(builder->frame, object->materials.items[slot]);
        int queue = material_passes->material->queue;
        bool opaque = queue <= SL_QUEUE_LAST_OPAQUE;
        const sl_lighting *lighting = sl_light_selector_select(&builder->selector, render_object,
                                                               material_passes->requirements);
        sl_batch_key key = {
            .material_passes = material_passes,
            .lighting = lighting,
            .probe = lighting->indirect.probes[0],
            .mesh = object->mesh,
            .indices = sl_mesh_get_slot_submesh(object->mesh, slot),
            .mirrored = render_object->mirrored,
            .receives_shadows = object->receives_shadows && opaque,
        };
        bool repeats_submesh = slot >= object->mesh->submeshes.count;
        if (opaque && (!material_passes->is_order_independent || repeats_submesh)) {
            builder->is_order_dependent[SL_MAX(queue, 0)] = true;
        }
        sl_draw_item item = {.batch = get_or_create_batch(builder, &key, max_depth),
                             .render_object = render_object,
                             .stage = compute_sort_stage(object, queue),
                             .depth = opaque ? depth : -depth,
                             .index = (uint32_t)builder->items.count};
        SL_PUSH(builder->frame->arena, &builder->items, item);
    }
}

sl_draw_items sl_render_queue_build(sl_frame_context *frame, sl_pass_selector select_passes) {
    queue_builder builder = {
        .frame = frame, .select_passes = select_passes, .selector.frame = frame};
    SL_RESERVE(frame->arena, &builder.items, frame->objects.count);
    for (size_t i = 0; i < frame->objects.count && sl_frame_check_memory_limits(frame); i++) {
        if (sl_frame_is_object_visible(frame, &frame->objects.items[i])) {
            add_object(&builder, &frame->objects.items[i]);
        }
    }
    if (!builder.items.count) {
        return builder.items;
    }
    /* Where order does not affect the image, batches stay together, and nearer ones go first to
     * hide the rest. */
    qsort(builder.batches.items, builder.batches.count, sizeof(sl_draw_batch *),
          compare_batch_depths);
    for (size_t i = 0; i < builder.batches.count; i++) {
        builder.batches.items[i]->index = i;
    }
    for (size_t i = 0; i < builder.items.count; i++) {
        sl_draw_item *item = &builder.items.items[i];
        bool by_depth = sl_draw_item_is_transparent(item) ||
                        builder.is_order_dependent[SL_MAX(get_queue(item), 0)];
        item->group = by_depth ? 0 : (uint32_t)item->batch->index;
    }
    qsort(builder.items.items, builder.items.count, sizeof(sl_draw_item), compare_draw_order);
    return builder.items;
}

size_t sl_draw_items_count_opaque(const sl_draw_items *items) {
    size_t count = 0;
    while (count < items->count && !sl_draw_item_is_transparent(&items->items[count])) {
        count++;
    }
    return count;
}

size_t sl_draw_items_count_batched(const sl_frame_context *frame, const sl_draw_item *items,
                                   size_t count) {
    size_t end = 1;
    while (!frame->options->multipass && end < count && items[end].batch == items->batch) {
        end++;
    }
    return end;
}
