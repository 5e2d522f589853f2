/* draw_observer.h: lets the pixel debugger run draws of its own between those of a plan. */
#pragma once

#include "render/plan.h"

typedef struct sl_gl_executor sl_gl_executor;

/* To carry state, make the observer the first member of a larger struct. */
typedef struct sl_draw_observer {
    /* Called before each draw. Returns false, with an error, to abort the frame. */
    bool (*visit)(struct sl_draw_observer *observer, sl_gl_executor *executor,
                  const sl_render_pass *render_pass, const sl_draw *draw);
} sl_draw_observer;

typedef struct sl_test_draw_result {
    bool has_passed; /* some sample passed the depth and stencil tests */
    vec4s colors[2]; /* the first pixel of the draw's scissor, in SL_TARGET_FLOAT attachments */
} sl_test_draw_result;

/* Executes `draw` in `render_pass`, whose attachments are any of the plan's targets, and waits for
 * the result. False, with an error, if the driver rejects it. */
bool sl_gl_execute_test_draw(sl_gl_executor *executor, const sl_render_pass *render_pass,
                             const sl_draw *draw, sl_test_draw_result *result);
