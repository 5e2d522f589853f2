#include "compiler/ir/rewriter.h"

sl_stmt *sl_stmt_list_add(sl_arena *arena, sl_stmt_list *list, sl_stmt stmt) {
    stmt.next = NULL;
    sl_stmt *added = sl_copy(arena, &stmt, 1, sizeof stmt);
    if (list->last) {
        list->last->next = added;
    } else {
        list->first = added;
    }
    list->last = added;
    return added;
}

void sl_stmt_list_add_expr(sl_arena *arena, sl_stmt_list *list, const sl_expr *expr) {
    if (expr) {
        sl_stmt_list_add(arena, list, (sl_stmt){.kind = SL_STMT_EXPRESSION, .expr = expr});
    }
}

const sl_stmt *sl_build_block(sl_arena *arena, sl_stmt_list list) {
    return sl_copy(arena, &(sl_stmt){.kind = SL_STMT_BLOCK, .body = list.first}, 1,
                   sizeof(sl_stmt));
}

static const sl_expr *rewrite_expr(sl_rewriter *r, const sl_expr *expr, bool is_value_used) {
    if (!expr) {
        return NULL;
    }
    sl_expr copy = *expr;
    bool is_changed = false;
    for (int i = 0; i < expr->operand_count; i++) {
        bool is_operand_used = expr->kind != SL_EXPR_COMMA || (i == 1 && is_value_used);
        const sl_expr *operand = rewrite_expr(r, expr->operands[i], is_operand_used);
        if (operand == expr->operands[i]) {
            continue;
        }
        if (!is_changed) {
            copy.operands =
                sl_copy(r->arena, expr->operands, expr->operand_count, sizeof(sl_expr *));
        }
        is_changed = true;
        copy.operands[i] = operand;
        copy.has_effects |= operand->has_effects;
    }
    if (expr->kind == SL_EXPR_VARIABLE) {
        const sl_variable *variable = sl_map_get(&r->variables, SL_KEY_OF(expr->variable));
        copy.variable = variable ? variable : expr->variable;
        is_changed = variable != NULL;
    } else if (expr->kind == SL_EXPR_CALL) {
        copy.function = sl_rewrite_function(r, expr->function);
        is_changed = true;
    }
    return r->rewrite_expr(r, is_changed ? sl_copy(r->arena, &copy, 1, sizeof copy) : expr,
                           is_value_used);
}

/* An initializer is part of its variable, so changing it takes a new variable. */
static const sl_variable *rewrite_declaration(sl_rewriter *r, const sl_variable *variable) {
    const sl_expr *initializer = rewrite_expr(r, variable->initializer, true);
    if (initializer != variable->initializer) {
        sl_variable *copy = sl_copy(r->arena, variable, 1, sizeof *variable);
        copy->initializer = initializer;
        sl_map_put_copy(r->arena, &r->variables, SL_KEY_OF(variable), copy);
        variable = copy;
    }
    SL_PUSH(r->arena, &r->scope, variable);
    return variable;
}

static const sl_stmt *rewrite_block(sl_rewriter *r, const sl_stmt *block);

static const sl_stmt *rewrite_statements(sl_rewriter *r, const sl_stmt *first) {
    sl_stmt_list out = {0};
    for (const sl_stmt *stmt = first; stmt; stmt = stmt->next) {
        sl_stmt copy = *stmt;
        size_t scope_size = r->scope.count;
        bool is_loop = stmt->kind == SL_STMT_FOR || stmt->kind == SL_STMT_DO;
        copy.init = rewrite_statements(r, stmt->init);
        copy.expr = rewrite_expr(r, stmt->expr, stmt->kind != SL_STMT_EXPRESSION);
        copy.step = rewrite_expr(r, stmt->step, false);
        r->loop_depth += is_loop;
        copy.body = stmt->kind == SL_STMT_BLOCK ? rewrite_statements(r, stmt->body)
                                                : rewrite_block(r, stmt->body);
        r->loop_depth -= is_loop;
        copy.otherwise = rewrite_block(r, stmt->otherwise);
        if (stmt->kind == SL_STMT_DECLARE) {
            copy.variable = rewrite_declaration(r, stmt->variable);
            scope_size++;
        }
        r->scope.count = is_loop ? r->scope.count : scope_size;
        r->rewrite_stmt(r, copy, &out);
        r->scope.count = scope_size;
    }
    return out.first;
}

static const sl_stmt *rewrite_block(sl_rewriter *r, const sl_stmt *block) {
    if (!block) {
        return NULL;
    }
    size_t scope_size = r->scope.count;
    sl_stmt *copy = sl_copy(r->arena, block, 1, sizeof *block);
    copy->body = rewrite_statements(r, block->body);
    r->scope.count = scope_size;
    return copy;
}

const sl_function *sl_rewrite_function(sl_rewriter *r, const sl_function *function) {
    sl_function *copy = sl_map_get(&r->functions, SL_KEY_OF(function));
    if (copy) {
        return copy;
    }
    copy = sl_copy(r->arena, function, 1, sizeof *function);
    sl_map_put_copy(r->arena, &r->functions, SL_KEY_OF(function), copy);
    sl_rewriter caller = *r;
    r->function = function;
    r->function_scope_start = r->scope.count;
    r->loop_depth = 0;
    for (size_t i = 0; i < function->parameters.count; i++) {
        SL_PUSH(r->arena, &r->scope, function->parameters.items[i]);
    }
    copy->body = rewrite_block(r, function->body);
    r->function = caller.function;
    r->function_scope_start = caller.function_scope_start;
    r->loop_depth = caller.loop_depth;
    r->scope.count = caller.scope.count;
    return copy;
}
