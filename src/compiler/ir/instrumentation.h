/* instrumentation.h: IR passes that make the fragment stage report what it computes. */
#pragma once

#include "compiler/ir/program_desc.h"

typedef enum sl_debug_mode {
    SL_DEBUG_OFF,
    SL_DEBUG_WATCH,      /* outputs one variable's value after one line */
    SL_DEBUG_NON_FINITE, /* outputs magenta where a NaN or an infinity was assigned or output */
    /* The renderer draws these three with a shader of its own. */
    SL_DEBUG_NORMALS,
    SL_DEBUG_UVS,
    SL_DEBUG_OVERDRAW,
    /* The pixel debugger's programs, which never discard. COVERAGE runs no user fragment code
     * unless that writes depth; the x of its target 0 is the primitive's index. TRACE reports
     * record number SL_TRACE_INDEX_UNIFORM in target 0, or the shader's color if that is negative,
     * and an sl_trace_status in target 1. */
    SL_DEBUG_COVERAGE,
    SL_DEBUG_TRACE,
} sl_debug_mode;

typedef struct sl_debug_view {
    sl_debug_mode mode;
    /* For SL_DEBUG_WATCH. `file` may be any trailing part of the path. `name` is a variable with
     * optional fields, indices and a swizzle. */
    const char *file;
    int line;
    const char *name;
} sl_debug_view;

#define SL_TRACE_INDEX_UNIFORM "shadelab_TraceIndex"

typedef struct sl_trace_status {
    float record_count;
    float is_alive;   /* 0 after a discard */
    float depth;      /* the rasterizer's */
    float site_index; /* of the requested record */
} sl_trace_status;

typedef enum sl_trace_site_kind {
    SL_SITE_ASSIGNMENT,
    SL_SITE_RETURN,
    SL_SITE_VARYING,
    SL_SITE_UNWRITTEN_VARYING,
    SL_SITE_SYSTEM_VALUE,
} sl_trace_site_kind;

/* A position in the code that writes one record of four floats each time it is executed. A value
 * that needs more has consecutive sites. An integer takes two floats, its low and high 16 bits. */
typedef struct sl_trace_site {
    sl_trace_site_kind kind;
    sl_span span;
    const char *name, *function;
    const char *semantic; /* of an input */
    sl_scalar scalar;
    int first_component, component_count;
} sl_trace_site;

typedef struct sl_instrumentation {
    SL_LIST(sl_trace_site) sites;
    /* False if drawing a subset of the triangles changes the results, or if their indices do not
     * reach the fragment stage. */
    bool can_isolate_primitive;
} sl_instrumentation;

/* Replaces the fragment entry of `desc`, which sl_glsl_emit must accept, with trees in `scratch`.
 * `result` lives in `arena`. False, with `desc` unchanged, if there is nothing to watch. */
bool sl_instrument_program(sl_arena *arena, sl_arena *scratch, const sl_debug_view *view,
                           sl_program_desc *desc, sl_instrumentation *result);
