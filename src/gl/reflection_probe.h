/* reflection_probe.h: executes a plan's probe commands: reads the faces back, calls the request's
 * function, and uploads its output. The result is cached while its inputs stay the same. */
#pragma once

#include "gl/targets.h"

typedef struct sl_gl_probe {
    sl_gl_entry entry;
    GLuint texture;
    vec4s uniform_rows[SL_PROBE_UNIFORM_ROW_COUNT];
} sl_gl_probe;

/* `faces` is the target of `request->faces`, or NULL if there is none. */
const sl_gl_probe *sl_gl_get_or_create_probe(sl_gl_cache *cache, const sl_probe_request *request,
                                             const sl_gl_target *faces);
