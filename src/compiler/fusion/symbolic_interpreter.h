/* symbolic_interpreter.h: runs HLSL on graph nodes in place of numbers. Calls are inlined and loops
 * unrolled; both sides of a branch are run, and what they changed is merged. */
#pragma once

#include "compiler/fusion/graph.h"

/* One component of a variable. */
typedef struct sl_cell {
    const sl_graph_node *value;
    const sl_graph_node *initial;  /* of a global, for the initializers of others */
    const sl_graph_node *sides[2]; /* while a branch is being merged */
    size_t creation_index;         /* a local born inside a branch dies there; 0 for the rest */
} sl_cell;

typedef struct sl_cell_write {
    sl_cell *cell;
    const sl_graph_node *value;
} sl_cell_write;

typedef SL_LIST(sl_cell_write) sl_cell_writes;

/* A function's state. Each flag implies the one before it. */
typedef struct sl_activation {
    sl_cell skipping; /* after `continue` */
    sl_cell leaving;  /* after `break` */
    sl_cell returned;
    sl_cell *result;
} sl_activation;

/* Runs one stage. Start one with sl_interpreter_create. */
typedef struct sl_interpreter {
    sl_graph *graph;
    bool additive;
    sl_cell discarded;
    sl_map cells;        /* by variable; there is no recursion, so the latest are the right ones */
    sl_cell_writes undo; /* the values that were overwritten */
    sl_activation *activation;
    size_t created_cell_count, steps;
    int depth, initializers;
} sl_interpreter;

/* execute.c */
sl_interpreter sl_interpreter_create(sl_graph *graph, bool additive);
sl_components sl_interpreter_create_zero(sl_interpreter *m, const sl_type *type);
sl_components sl_interpreter_splat(sl_interpreter *m, const sl_type *type,
                                   const sl_graph_node *scalar);
void sl_interpreter_declare(sl_interpreter *m, const sl_variable *variable, sl_components value);
sl_cell *sl_interpreter_get_cells(sl_interpreter *m, const sl_variable *variable);
void sl_interpreter_write(sl_interpreter *m, sl_cell *cell, const sl_graph_node *value);
void sl_interpreter_discard_if(sl_interpreter *m, const sl_graph_node *test);
sl_components sl_interpreter_call(sl_interpreter *m, const sl_expr *call);
bool sl_interpreter_enter(sl_interpreter *m, size_t steps); /* if true, lower `depth` afterwards */

/* evaluate.c */
sl_components sl_interpreter_evaluate(sl_interpreter *m, const sl_expr *expr);
void sl_interpreter_store(sl_interpreter *m, const sl_expr *target, sl_components value);

/* expand.c */
sl_components sl_interpreter_evaluate_intrinsic(sl_interpreter *m, const sl_expr *expr,
                                                const sl_components *operands);
