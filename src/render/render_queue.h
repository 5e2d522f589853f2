/* render_queue.h: what the camera sees, in the order it is drawn. Both the multipass and the
 * batched path draw in this order, so that they agree even where surfaces coincide. */
#pragma once

#include "render/material_passes.h"

/* What instances of one draw have in common. Has no padding, since it is a key. */
typedef struct sl_batch_key {
    sl_material_passes *material_passes;
    const sl_lighting *lighting;
    const sl_reflection_probe *probe;
    const sl_mesh *mesh;
    sl_submesh indices;
    uint32_t mirrored, receives_shadows;
} sl_batch_key;

typedef struct sl_draw_batch {
    sl_batch_key key;
    size_t index; /* in order of first use, then of drawing */
    float min_depth;
} sl_draw_batch;

/* One object with one of its materials. */
typedef struct sl_draw_item {
    const sl_draw_batch *batch;
    const sl_render_object *render_object;
    /* The sort keys, most significant first. */
    int64_t stage;
    uint32_t group;
    float depth;    /* negated if it is transparent */
    uint32_t index; /* in the scene's order */
} sl_draw_item;

typedef SL_LIST(sl_draw_item) sl_draw_items;

/* Returns the passes that a pipeline draws for `material`; the same pointer on every call. */
typedef sl_material_passes *(*sl_pass_selector)(sl_frame_context *frame,
                                                const sl_material *material);

sl_draw_items sl_render_queue_build(sl_frame_context *frame, sl_pass_selector select_passes);

size_t sl_draw_items_count_opaque(const sl_draw_items *items); /* those come first */

/* The number of leading `items` that can be instances of one draw; at least 1. */
size_t sl_draw_items_count_batched(const sl_frame_context *frame, const sl_draw_item *items,
                                   size_t count);

bool sl_draw_item_is_transparent(const sl_draw_item *item);

/* The triangles that an object draws with its material number `slot`. */
sl_submesh sl_mesh_get_slot_submesh(const sl_mesh *mesh, size_t slot);

bool sl_frame_is_object_visible(const sl_frame_context *frame,
                                const sl_render_object *render_object);
