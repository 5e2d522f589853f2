/* debug_views.h: applies `sl_plan_options.debug` to a frame. */
#pragma once

#include "render/material_binding.h"

/* What a binding that a camera draws with was compiled from; recorded under SL_DEBUG_TRACE. */
typedef struct sl_binding_source {
    const sl_material *material;
    sl_pass *pass;
    sl_variant variant;
} sl_binding_source;

/* Replaces the options and the scene of `shared` by copies that suit its debug view. */
void sl_debug_view_begin(sl_frame_context *shared);

/* Replaces the program and state of `binding`, whose values are not yet resolved. */
void sl_debug_view_apply(sl_frame_context *frame, const sl_binding_request *request,
                         const sl_variant *variant, sl_material_binding *binding);

/* Reports a watched variable that no program of the frame contains. */
void sl_debug_view_finish(const sl_frame_context *shared);
