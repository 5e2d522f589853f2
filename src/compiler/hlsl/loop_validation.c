/* loop_validation.c: finds the loops that FXC must unroll, but whose iteration count is unbounded.
 *
 * A loop must be unrolled if it has [unroll], or if it computes gradients while its exit differs
 * between pixels. The dependencies of variables come from a flow-insensitive fixed point. */
#include "compiler/hlsl/checker.h"
#include "compiler/hlsl/validation.h"

enum { VARYING = 1, UNBOUNDED = 2, HAS_GRADIENT = 4 /* of a function */ };
enum { MAX_ITERATIONS = 16 };

typedef struct analyzer {
    sl_visitor visitor;
    sl_arena *arena;
    sl_diags *diags;
    bool is_fragment;
    sl_id_table variables, functions; /* their dependencies */
    const sl_function *function;
    bool has_changed;
    SL_LIST(const sl_stmt *) loops; /* those that may need unrolling */
} analyzer;

static void add_flags(analyzer *a, sl_id_table *table, int id, uint32_t flags) {
    uint32_t *entry = sl_id_table_get(a->arena, table, id);
    a->has_changed |= (flags & ~*entry) != 0;
    *entry |= flags;
}

static bool has_bounded_range(const sl_expr *expr, bool has_bounded_operand) {
    switch (expr->intrinsic) {
    case SL_INTRINSIC_COS:
    case SL_INTRINSIC_FRAC:
    case SL_INTRINSIC_SATURATE:
    case SL_INTRINSIC_SIN:
    case SL_INTRINSIC_SMOOTHSTEP:
    case SL_INTRINSIC_STEP: return true;
    case SL_INTRINSIC_CLAMP:
    case SL_INTRINSIC_MIN: return has_bounded_operand;
    default: return false;
    }
}

static uint32_t compute_dependencies(analyzer *a, const sl_expr *expr) {
    if (expr->kind == SL_EXPR_VARIABLE) {
        const sl_variable *variable = expr->variable;
        if (variable->storage == SL_STORAGE_UNIFORM) {
            return UNBOUNDED;
        }
        return *sl_id_table_get(a->arena, &a->variables, variable->id);
    }
    uint32_t flags = 0;
    bool has_bounded_operand = false;
    for (int i = 0; i < expr->operand_count; i++) {
        uint32_t operand = expr->operands[i] ? compute_dependencies(a, expr->operands[i]) : 0;
        has_bounded_operand |= !(operand & UNBOUNDED);
        flags |= expr->kind == SL_EXPR_SELECT && i == 0 ? operand & VARYING : operand;
    }
    if (expr->kind == SL_EXPR_CALL) {
        /* The result joins all calls, so it may depend only on what this call passes. */
        return flags & *sl_id_table_get(a->arena, &a->functions, expr->function->id);
    }
    bool is_masked =
        expr->kind == SL_EXPR_BINARY && (expr->op == SL_OP_REMAINDER || expr->op == SL_OP_BIT_AND);
    bool is_bounded =
        (is_masked && has_bounded_operand) ||
        (expr->kind == SL_EXPR_INTRINSIC && has_bounded_range(expr, has_bounded_operand));
    return is_bounded ? flags & VARYING : flags;
}

static bool computes_gradient(analyzer *a, const sl_expr *expr) {
    switch (expr->kind) {
    case SL_EXPR_TEXTURE:
        return expr->texture.op == SL_TEXTURE_SAMPLE && !expr->operands[SL_SLOT_LEVEL] &&
               !expr->operands[SL_SLOT_DDX];
    case SL_EXPR_INTRINSIC:
        return expr->intrinsic == SL_INTRINSIC_DDX || expr->intrinsic == SL_INTRINSIC_DDY ||
               expr->intrinsic == SL_INTRINSIC_FWIDTH;
    case SL_EXPR_CALL:
        return *sl_id_table_get(a->arena, &a->functions, expr->function->id) & HAS_GRADIENT;
    default: return false;
    }
}

static bool propagate_expr(sl_visitor *visitor, const sl_expr *expr) {
    analyzer *a = (analyzer *)visitor;
    const sl_variable *target =
        expr->kind == SL_EXPR_ASSIGN ? sl_expr_find_root_variable(expr->operands[0]) : NULL;
    /* The fields of a struct are not distinguished, so a struct depends on nothing. */
    if (target && target->type->kind != SL_TYPE_STRUCT) {
        add_flags(a, &a->variables, target->id, compute_dependencies(a, expr->operands[1]));
    }
    for (int i = 0; expr->kind == SL_EXPR_CALL && i < expr->operand_count; i++) {
        add_flags(a, &a->variables, expr->function->parameters.items[i]->id,
                  compute_dependencies(a, expr->operands[i]));
    }
    return true;
}

static bool propagate_stmt(sl_visitor *visitor, const sl_stmt *stmt) {
    analyzer *a = (analyzer *)visitor;
    const sl_variable *variable = stmt->variable;
    if (variable && variable->initializer && variable->type->kind != SL_TYPE_STRUCT) {
        add_flags(a, &a->variables, variable->id, compute_dependencies(a, variable->initializer));
    } else if (stmt->kind == SL_STMT_RETURN && stmt->expr) {
        add_flags(a, &a->functions, a->function->id, compute_dependencies(a, stmt->expr));
    }
    return sl_visit_live_stmt(visitor, stmt);
}

static bool find_gradient(sl_visitor *visitor, const sl_expr *expr) {
    analyzer *a = (analyzer *)visitor;
    if (a->is_fragment && computes_gradient(a, expr)) {
        add_flags(a, &a->functions, a->function->id, HAS_GRADIENT);
    }
    return true;
}

static bool find_loop(sl_visitor *visitor, const sl_stmt *stmt) {
    analyzer *a = (analyzer *)visitor;
    if ((stmt->kind == SL_STMT_FOR || stmt->kind == SL_STMT_DO) &&
        sl_span_is_user_code(stmt->span)) {
        SL_PUSH(a->arena, &a->loops, stmt);
    }
    return sl_visit_live_stmt(visitor, stmt);
}

typedef struct loop_summary {
    sl_visitor visitor;
    analyzer *analyzer;
    sl_map written; /* the variables that the loop writes */
    const sl_expr *gradient;
    bool indexes_array; /* FXC bounds a counter by the length of an array that it indexes */
    bool has_varying_exit, has_bounded_exit, reads_written;
} loop_summary;

static bool find_writes(sl_visitor *visitor, const sl_expr *expr) {
    loop_summary *loop = (loop_summary *)visitor;
    for (int i = 0; expr->has_effects && i < expr->operand_count; i++) {
        const sl_expr *operand = expr->operands[i];
        bool writes = operand && (sl_expr_get_operand_direction(expr, i) & SL_OUT);
        const sl_variable *variable = writes ? sl_expr_find_root_variable(operand) : NULL;
        if (variable) {
            sl_map_put(loop->analyzer->arena, &loop->written, SL_KEY_OF(variable->id), loop);
        }
    }
    loop->indexes_array |=
        expr->kind == SL_EXPR_INDEX && expr->operands[1]->kind != SL_EXPR_CONSTANT;
    return true;
}

static bool find_declarations(sl_visitor *visitor, const sl_stmt *stmt) {
    loop_summary *loop = (loop_summary *)visitor;
    if (stmt->variable) {
        sl_map_put(loop->analyzer->arena, &loop->written, SL_KEY_OF(stmt->variable->id), loop);
    }
    return sl_visit_live_stmt(visitor, stmt);
}

static bool find_written_read(sl_visitor *visitor, const sl_expr *expr) {
    loop_summary *loop = (loop_summary *)visitor;
    loop->reads_written |=
        expr->kind == SL_EXPR_VARIABLE && sl_map_get(&loop->written, SL_KEY_OF(expr->variable->id));
    return !loop->reads_written;
}

/* FXC moves a loop-invariant gradient out of the loop. */
static bool find_variant_gradient(sl_visitor *visitor, const sl_expr *expr) {
    loop_summary *loop = (loop_summary *)visitor;
    if (!loop->gradient && loop->analyzer->is_fragment && computes_gradient(loop->analyzer, expr)) {
        loop_summary search = {{.expr = find_written_read}, .written = loop->written};
        sl_walk_expr(&search.visitor, expr);
        loop->gradient = search.reads_written ? expr : NULL;
    }
    return !loop->gradient;
}

static void walk_loop(loop_summary *summary, const sl_stmt *loop, sl_visitor visitor) {
    summary->visitor = visitor;
    sl_walk_expr(&summary->visitor, loop->expr);
    sl_walk_expr(&summary->visitor, loop->step);
    sl_walk_stmts(&summary->visitor, loop->body);
}

static void add_exit(loop_summary *loop, const sl_expr *condition, sl_operator connective) {
    sl_constant constant;
    if (!condition || sl_expr_fold(condition, &constant)) {
        loop->has_bounded_exit |=
            condition && (constant.values[0] == 0) == (connective == SL_OP_AND);
    } else if (condition->kind == SL_EXPR_BINARY && condition->op == connective) {
        add_exit(loop, condition->operands[0], connective);
        add_exit(loop, condition->operands[1], connective);
    } else {
        uint32_t flags = compute_dependencies(loop->analyzer, condition);
        loop->has_varying_exit |= flags & VARYING;
        loop->has_bounded_exit |= !(flags & UNBOUNDED);
    }
}

/* Returns whether the statements contain an exit from the loop, outside any nested loop. */
static bool add_exits(loop_summary *loop, const sl_stmt *first) {
    bool has_exit = false;
    for (const sl_stmt *stmt = first; stmt; stmt = stmt->next) {
        has_exit |= stmt->kind == SL_STMT_BREAK || stmt->kind == SL_STMT_RETURN;
        if (stmt->kind == SL_STMT_BLOCK || stmt->kind == SL_STMT_IF) {
            bool is_guard = add_exits(loop, stmt->body);
            is_guard |= add_exits(loop, stmt->otherwise);
            if (is_guard) {
                add_exit(loop, stmt->expr, SL_OP_OR);
            }
            has_exit |= is_guard;
        }
    }
    return has_exit;
}

static void check_loop(analyzer *a, const sl_stmt *loop, loop_summary *summary) {
    add_exit(summary, loop->expr, SL_OP_AND);
    add_exits(summary, loop->body);
    bool can_unroll = summary->has_bounded_exit || summary->indexes_array;
    if (loop->loop_hint == SL_LOOP_UNROLL) {
        if (!can_unroll) {
            sl_diag *diag =
                sl_diag_warning(a->diags, SL_E_UNBOUNDED_UNROLL, loop->span,
                                "cannot unroll a loop whose iteration count has no constant bound");
            sl_diag_help(diag, "give the bound, as in [unroll(16)], or remove the attribute");
        }
    } else if (summary->gradient && summary->has_varying_exit) {
        bool is_error = !can_unroll && loop->loop_hint != SL_LOOP_DYNAMIC;
        sl_span span =
            sl_span_is_user_code(summary->gradient->span) ? summary->gradient->span : loop->span;
        sl_diag *diag =
            sl_diag_warning(a->diags, is_error ? SL_E_UNBOUNDED_UNROLL : SL_E_GRADIENT_IN_LOOP,
                            span, "gradient instruction in a loop with a varying iteration count%s",
                            is_error ? ", which has no constant bound and cannot be unrolled" : "");
        sl_diag_help(diag, "sample with tex2Dlod, tex2Dgrad, SampleLevel or SampleGrad");
    }
}

static void propagate_dependencies(analyzer *a, const sl_function_list *functions) {
    const sl_function *entry = functions->items[functions->count - 1];
    for (size_t i = 0; i < entry->parameters.count; i++) {
        add_flags(a, &a->variables, entry->parameters.items[i]->id, VARYING | UNBOUNDED);
    }
    a->visitor = (sl_visitor){propagate_stmt, propagate_expr};
    a->has_changed = true;
    for (int iteration = 0; a->has_changed && iteration < MAX_ITERATIONS; iteration++) {
        a->has_changed = false;
        for (size_t i = functions->count; i-- > 0;) {
            a->function = functions->items[i];
            sl_walk_stmts(&a->visitor, a->function->body);
        }
    }
}

void sl_validate_loops(sl_arena *scratch, const sl_function_list *functions, bool is_fragment,
                       sl_diags *diags) {
    analyzer a = {{find_loop, find_gradient}, scratch, diags, is_fragment};
    for (size_t i = 0; i < functions->count; i++) {
        a.function = functions->items[i];
        sl_walk_stmts(&a.visitor, a.function->body);
    }
    bool has_dependencies = false;
    for (size_t i = 0; i < a.loops.count; i++) {
        const sl_stmt *loop = a.loops.items[i];
        loop_summary summary = {.analyzer = &a};
        walk_loop(&summary, loop, (sl_visitor){find_declarations, find_writes});
        walk_loop(&summary, loop, (sl_visitor){sl_visit_live_stmt, find_variant_gradient});
        if (!summary.gradient && loop->loop_hint != SL_LOOP_UNROLL) {
            continue;
        }
        if (!has_dependencies) {
            propagate_dependencies(&a, functions);
            has_dependencies = true;
        }
        check_loop(&a, loop, &summary);
    }
}
