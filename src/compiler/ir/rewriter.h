/* rewriter.h: copies functions with changes, for IR passes. The original trees are never modified,
 * and unchanged expressions are shared with them. */
#pragma once

#include "base/map.h"
#include "compiler/ir/builder.h"

/* A list of statements under construction. The zero value is empty. */
typedef struct sl_stmt_list {
    sl_stmt *first, *last;
} sl_stmt_list;

sl_stmt *sl_stmt_list_add(sl_arena *arena, sl_stmt_list *list, sl_stmt stmt);
void sl_stmt_list_add_expr(sl_arena *arena, sl_stmt_list *list, const sl_expr *expr); /* or NULL */
const sl_stmt *sl_build_block(sl_arena *arena, sl_stmt_list list);

/* To carry state, make the rewriter the first member of a larger struct. */
typedef struct sl_rewriter {
    sl_arena *arena;
    /* Returns the replacement of `expr`, whose operands have been rewritten. */
    const sl_expr *(*rewrite_expr)(struct sl_rewriter *rewriter, const sl_expr *expr,
                                   bool is_value_used);
    /* Appends the replacement of `stmt`, whose parts have been rewritten, to `out`. */
    void (*rewrite_stmt)(struct sl_rewriter *rewriter, sl_stmt stmt, sl_stmt_list *out);

    /* Where the callbacks are being called. */
    const sl_function *function;
    SL_LIST(const sl_variable *) scope; /* parameters and locals, the innermost last */
    size_t function_scope_start;        /* earlier entries belong to callers */
    int loop_depth;

    sl_map functions, variables; /* the copies, by original */
} sl_rewriter;

/* Rewrites `function` and, once each, all that it calls. */
const sl_function *sl_rewrite_function(sl_rewriter *rewriter, const sl_function *function);
