/* debugger.h: what the shaders computed at one pixel. Instrumented programs run on the driver, so
 * the values are the real ones. Whole-frame views are `sl_plan_options.debug`. */
#pragma once

#include "engine/engine.h"

/* A variable's components in declaration order; a matrix goes row by row. */
typedef struct sl_debug_value {
    sl_scalar scalar;
    int component_count; /* 1 to 16; 0 for a texture */
    double components[16];
} sl_debug_value;

enum { SL_MAX_TRACE_LENGTH = 4096 }; /* records of up to four floats, for one draw */

/* One assignment that user code executed. A return statement is listed, with the name "return",
 * only if it is the first to produce a non-finite value. */
typedef struct sl_trace_entry {
    const char *file; /* the path that diagnostics use */
    int line;
    const char *name;     /* the assigned variable, as in "color", "o.Albedo" or "weights[i]" */
    const char *function; /* that contains the line */
    sl_debug_value value;
} sl_trace_entry;

typedef enum sl_value_origin {
    SL_ORIGIN_MATERIAL,
    SL_ORIGIN_DEFAULT, /* the property's default in the shader */
    SL_ORIGIN_GLOBAL,
    SL_ORIGIN_ENGINE,
    SL_ORIGIN_UNSET, /* no property or global has the name, so it is zero */
    SL_ORIGIN_VARYING,
    SL_ORIGIN_UNWRITTEN, /* a varying that the previous stage never writes, so it is zero */
    SL_ORIGIN_RASTERIZER,
} sl_value_origin;

const char *sl_value_origin_get_name(sl_value_origin origin);

typedef struct sl_traced_input {
    const char *name;
    sl_value_origin origin;
    const char *detail; /* a semantic, a texture's size or a similar property's name; or "" */
    sl_debug_value value;
} sl_traced_input;

typedef SL_LIST(sl_traced_input) sl_traced_inputs;

typedef enum sl_fragment_result {
    SL_FRAGMENT_WRITTEN,
    SL_FRAGMENT_DISCARDED,
    SL_FRAGMENT_DEPTH_FAILED,
    SL_FRAGMENT_STENCIL_FAILED,
} sl_fragment_result;

const char *sl_fragment_result_get_name(sl_fragment_result result); /* as in "depth_failed" */

typedef struct sl_traced_draw {
    int object_index;   /* in the scene's objects; -1 for the sky and for effects */
    const char *object; /* its name, or "" */
    const char *shader, *shader_path;
    int pass_index;
    const char *light_mode;
    const char *light; /* its name; NULL if the draw has no light */
    sl_fragment_result result;
    vec4s output;                  /* before blending */
    SL_LIST(sl_trace_entry) trace; /* in execution order, with every loop iteration and call */
    bool is_truncated;             /* more than SL_MAX_TRACE_LENGTH records were written */
    const sl_trace_entry *first_non_finite; /* in `trace`; or NULL */
    sl_traced_inputs inputs, uniforms;
} sl_traced_draw;

typedef struct sl_pixel_trace {
    int x, y;    /* from the top left */
    vec4s color; /* in the final image */
    SL_LIST(sl_traced_draw) draws;
} sl_pixel_trace;

/* Plans and draws `scene` on the multipass path, which invalidates the previous plan and replaces
 * the renderer's frame. The result lives in `arena` and borrows nothing. NULL on failure. */
const sl_pixel_trace *sl_engine_trace_pixel(sl_engine *engine, const sl_scene *scene, int x, int y,
                                            sl_arena *arena, sl_diags *diags);

/* Formats the components, as in "0.5, nan, 1". */
const char *sl_debug_value_format(sl_arena *arena, const sl_debug_value *value);
