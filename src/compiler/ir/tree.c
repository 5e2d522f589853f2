#include "compiler/ir/tree.h"

void sl_walk_expr(sl_visitor *visitor, const sl_expr *expr) {
    if (!expr || (visitor->expr && !visitor->expr(visitor, expr))) {
        return;
    }
    for (int i = 0; i < expr->operand_count; i++) {
        sl_walk_expr(visitor, expr->operands[i]);
    }
}

void sl_walk_stmts(sl_visitor *visitor, const sl_stmt *first) {
    for (const sl_stmt *stmt = first; stmt; stmt = stmt->next) {
        if (visitor->stmt && !visitor->stmt(visitor, stmt)) {
            continue;
        }
        if (stmt->kind == SL_STMT_DECLARE) {
            sl_walk_expr(visitor, stmt->variable->initializer);
        } else if (stmt->kind == SL_STMT_DO) {
            sl_walk_stmts(visitor, stmt->body);
            sl_walk_expr(visitor, stmt->expr);
        } else {
            sl_walk_stmts(visitor, stmt->init);
            sl_walk_expr(visitor, stmt->expr);
            sl_walk_expr(visitor, stmt->step);
            sl_walk_stmts(visitor, stmt->body);
            sl_walk_stmts(visitor, stmt->otherwise);
        }
    }
}

sl_direction sl_expr_get_operand_direction(const sl_expr *expr, int index) {
    switch (expr->kind) {
    case SL_EXPR_UNARY: return expr->op >= SL_OP_PRE_INCREMENT ? SL_INOUT : SL_IN;
    case SL_EXPR_ASSIGN:
        if (index > 0) {
            return SL_IN;
        }
        return expr->op == SL_OP_NONE ? SL_OUT : SL_INOUT;
    case SL_EXPR_CALL: return expr->function->parameters.items[index]->direction;
    case SL_EXPR_INTRINSIC:
        return sl_intrinsic_get_parameter(expr->intrinsic, index) == 'O' ? SL_OUT : SL_IN;
    default: return SL_IN;
    }
}

const sl_variable *sl_expr_find_root_variable(const sl_expr *expr) {
    while (sl_expr_is_member_access(expr)) {
        expr = expr->operands[0];
    }
    return expr->kind == SL_EXPR_VARIABLE ? expr->variable : NULL;
}

const sl_expr *sl_expr_find_buffer(const sl_expr *expr) {
    while (!sl_type_is_buffer(expr->type) && sl_expr_is_member_access(expr)) {
        expr = expr->operands[0];
    }
    return sl_type_is_buffer(expr->type) ? expr : NULL;
}
