/* fusion_state.h: whether render state lets passes be fused or reordered without changing the
 * image. The conditions on the programs are proved in compiler/fusion. */
#pragma once

#include "render/plan.h"

/* These return NULL if the state allows fusion, and otherwise the reason, for the user. The first
 * is for drawing `add` once for all its lights, the second for drawing it together with `base`. */
const char *sl_fusion_check_add_state(const sl_render_state *add);
const char *sl_fusion_check_render_state(const sl_render_state *base, const sl_render_state *add);

bool sl_state_scales_by_alpha(const sl_render_state *add);
bool sl_state_preserves_alpha(const sl_render_state *state); /* of the target */

/* The state for a light loop, whose program has already applied each light's source factor. */
sl_render_state sl_fusion_get_loop_state(sl_render_state add);

/* The nearest fragment determines the pixel, whatever the draw order. */
bool sl_state_is_order_independent(const sl_render_state *state);
