/* batch_draws.h: the draws for one batch: its passes in order, each with its lights. */
#pragma once

#include "render/pipelines/forward/light_loop.h"
#include "render/render_queue.h"

/* The draws have no instances yet. */
typedef struct sl_batch_draws {
    sl_draws draws;
    bool has_separate_light_draws; /* some light is added by a draw of its own */
} sl_batch_draws;

/* Appends the draws for the material's passes from `first_index` up to the next GrabPass or the
 * end, and returns the index at which it stopped. `single_instance` is the object, if there is
 * only one. */
size_t sl_batch_plan_draws(sl_frame_context *frame, const sl_draw_batch *batch,
                           const sl_render_object *single_instance, size_t first_index,
                           sl_batch_draws *result);

/* Whether each additive pass is proved to cover exactly the pixels of the preceding base pass. */
bool sl_batch_has_equal_coverage(sl_frame_context *frame, const sl_draw_batch *batch);
