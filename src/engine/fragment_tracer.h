/* fragment_tracer.h: reads back what one draw computes at one pixel. Private to src/engine. */
#pragma once

#include "engine/debugger.h"
#include "render/debug_views.h"

typedef struct sl_fragment_tracer {
    sl_arena *arena;   /* for results */
    sl_arena *scratch; /* lives until the frame ends, since the back end compares pointers */
    const sl_plan *plan;
    sl_pixel_rect pixel;
    sl_attachments attachments; /* two SL_TARGET_FLOAT targets and depth, which include `pixel` */
    bool has_failed;

    /* The draw being traced. */
    sl_gl_executor *executor;
    const sl_render_pass *render_pass;
    const sl_draw *draw;
} sl_fragment_tracer;

/* Sets the result, output, trace and inputs of `traced`. False if the draw does not cover the
 * pixel. */
bool sl_trace_fragment(sl_fragment_tracer *tracer, sl_traced_draw *traced);
