/* forward.h: the built-in forward path. The deferred paths use it for the objects that they cannot
 * draw themselves. */
#pragma once

#include "render/render_queue.h"

/* Draws `items` in order, in the view's phase. */
void sl_forward_draw_items(sl_frame_context *frame, const sl_draw_item *items, size_t count);
