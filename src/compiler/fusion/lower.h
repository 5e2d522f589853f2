/* lower.h: turns the graph back into typed trees, with the lights in a loop, for the emitter. */
#pragma once

#include "compiler/fusion/graph.h"

/* Each channel of the color is `start` + the sum of `term` over the lights. */
typedef struct sl_fused_pass {
    const sl_signature *vertex; /* the program that positions the vertices */
    const sl_graph_node *discarded;
    const sl_graph_node *start[4], *term[4];
    int steps; /* if not 0, those count in steps of 1 / `steps`, and each is rounded to a whole one
                */
} sl_fused_pass;

/* Takes all but its entries from `like`. NULL, with the graph's `failure_reason`, if it does not
 * fit. */
sl_program *sl_fused_pass_emit(sl_arena *arena, sl_graph *g, const sl_fused_pass *pass,
                               const sl_program_desc *base_desc);
