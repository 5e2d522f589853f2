/* instrumenter.h: what the files of the instrumentation pass share. */
#pragma once

#include "compiler/ir/instrumentation.h"
#include "compiler/ir/rewriter.h"
#include "compiler/ir/signature.h"

typedef struct sl_instrumenter {
    sl_rewriter rewriter;
    const sl_debug_view *view;
    sl_arena *result_arena;
    sl_instrumentation *result;

    /* Reads of the private globals that the added code uses. */
    const sl_expr *value; /* float4: the watched value, or the requested record */
    const sl_expr *is_non_finite;
    const sl_expr *record_count, *site_index;
    const sl_expr *step; /* what a record adds to `record_count`: 1, or 0 after a discard */
    const sl_function *record_function;

    bool is_watch_found;
    sl_map watched_lines; /* for each source, the sl_span of the watched line in it */
} sl_instrumenter;

static inline bool sl_span_is_user_source(sl_span span) {
    return span.source && !span.source->builtin;
}

/* watch.c: an sl_rewriter's `rewrite_stmt` for SL_DEBUG_WATCH. */
void sl_watch_statement(sl_rewriter *rewriter, sl_stmt stmt, sl_stmt_list *out);

/* varying_writes.c. False if no code of `stage` can give `output` a value. */
bool sl_stage_writes_output(sl_arena *arena, const sl_signature *stage,
                            const sl_stage_variable *output);
