/* target.h: the settings of a graph's target, and the SubShader that they give. */
#pragma once

#include "compiler/shadergraph/generator.h"

typedef enum sl_graph_blend_mode {
    SL_GRAPH_BLEND_ALPHA,
    SL_GRAPH_BLEND_PREMULTIPLY,
    SL_GRAPH_BLEND_ADDITIVE,
    SL_GRAPH_BLEND_MULTIPLY,
    SL_GRAPH_BLEND_OPAQUE,
} sl_graph_blend_mode;

typedef struct sl_graph_target {
    const struct sl_graph_subtarget *subtarget; /* NULL after an error */
    const sl_json *fullscreen_data;
    sl_span span;
    sl_graph_blend_mode blend_mode;
    int cull_mode, depth_test; /* values of Unity's CullMode and CompareFunction */
    int normal_space;          /* 0 tangent, 1 object, 2 world */
    bool writes_depth, clips_alpha, casts_shadows, receives_shadows, allows_override;
    bool is_specular, has_clear_coat, preserves_specular, is_tinted;
} sl_graph_target;

/* Chooses among the graph's active targets. Reports an error if none is supported. */
sl_graph_target sl_graph_read_target(sl_graph_generator *generator);

/* The properties that let a material override the surface options, if the target allows that. */
void sl_graph_write_target_properties(sl_graph_generator *generator, const sl_graph_target *target,
                                      sl_buf *out);
/* The macros, pragmas and include that precede the graph's code. */
void sl_graph_write_target_prologue(const sl_graph_target *target, sl_buf *out);
void sl_graph_write_subshader(const sl_graph_target *target, sl_buf *out);
