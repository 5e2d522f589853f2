/* state.h: OpenGL's fixed-function switches, changed only where they differ. */
#pragma once

#include "gl/cache.h"
#include "render/plan.h"

typedef struct sl_gl_state {
    sl_render_state render;
    sl_pixel_rect scissor;
    bool mirrored;
} sl_gl_state;

/* Sets every switch, whatever it was. The result lets clears and copies reach every pixel. */
sl_gl_state sl_gl_reset_state(void);

sl_gl_state sl_gl_get_default_state(void);
void sl_gl_change_state(sl_gl_state *current, const sl_gl_state *desired_state);

/* Converts `state` for a depth buffer in which nearer fragments have larger values. */
void sl_gl_reverse_depth_state(sl_render_state *state);
