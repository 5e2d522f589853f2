#include "compiler/ir/loop_bounds.h"

#include <math.h>

/* Above this, adding a small step to a float may not change it. */
static const double max_counter_magnitude = 4096;
static const double min_step_magnitude = 1.0 / 1024;

typedef struct body_visitor {
    sl_visitor visitor;
    const sl_variable *counter;
    bool writes_counter;
    double max_nested_count;
} body_visitor;

static double count_iterations(const sl_stmt *loop);

static bool find_counter_write(sl_visitor *visitor, const sl_expr *expr) {
    body_visitor *body = (body_visitor *)visitor;
    for (int i = 0; i < expr->operand_count && expr->has_effects; i++) {
        body->writes_counter |= expr->operands[i] &&
                                sl_expr_get_operand_direction(expr, i) & SL_OUT &&
                                sl_expr_find_root_variable(expr->operands[i]) == body->counter;
    }
    return expr->has_effects;
}

static bool measure_nested_loop(sl_visitor *visitor, const sl_stmt *stmt) {
    body_visitor *body = (body_visitor *)visitor;
    if (stmt->kind != SL_STMT_FOR && stmt->kind != SL_STMT_DO) {
        return true;
    }
    body->max_nested_count = fmax(body->max_nested_count, count_iterations(stmt));
    return false;
}

/* NaN unless `expr` is a constant. */
static double fold_scalar(const sl_expr *expr) {
    sl_constant constant;
    return expr && sl_expr_fold(expr, &constant) ? constant.values[0] : NAN;
}

static bool is_variable(const sl_expr *expr, const sl_variable *variable) {
    return expr->kind == SL_EXPR_VARIABLE && expr->variable == variable;
}

static double get_start(const sl_stmt *init, const sl_variable *counter) {
    for (; init; init = init->next) {
        if (init->kind == SL_STMT_DECLARE && init->variable == counter) {
            return fold_scalar(counter->initializer);
        }
        const sl_expr *expr = init->expr;
        if (expr && expr->kind == SL_EXPR_ASSIGN && expr->op == SL_OP_NONE &&
            is_variable(expr->operands[0], counter)) {
            return fold_scalar(expr->operands[1]);
        }
    }
    return NAN;
}

static double get_step(const sl_expr *step, const sl_variable *counter) {
    if ((step->kind != SL_EXPR_UNARY && step->kind != SL_EXPR_ASSIGN) ||
        !is_variable(step->operands[0], counter)) {
        return NAN;
    }
    switch (step->op) {
    case SL_OP_PRE_INCREMENT:
    case SL_OP_POST_INCREMENT: return 1;
    case SL_OP_PRE_DECREMENT:
    case SL_OP_POST_DECREMENT: return -1;
    case SL_OP_ADD: return fold_scalar(step->operands[1]);
    case SL_OP_SUBTRACT: return -fold_scalar(step->operands[1]);
    default: return NAN;
    }
}

/* An upper bound that includes nested loops; INFINITY if none is known. */
static double count_iterations(const sl_stmt *loop) {
    const sl_expr *test = loop->expr;
    if (loop->kind != SL_STMT_FOR || !test || !loop->step || test->kind != SL_EXPR_BINARY ||
        test->op < SL_OP_LESS || test->op > SL_OP_GREATER_EQUAL ||
        test->operands[0]->kind != SL_EXPR_VARIABLE) {
        return INFINITY;
    }
    const sl_variable *counter = test->operands[0]->variable;
    double start = get_start(loop->init, counter);
    double limit = fold_scalar(test->operands[1]);
    double step = get_step(loop->step, counter);
    bool is_ascending = test->op <= SL_OP_LESS_EQUAL;
    bool can_wrap = !is_ascending && counter->type->scalar == SL_UINT;
    /* Each comparison is false for NaN. */
    bool is_counted = fabs(start) <= max_counter_magnitude &&
                      fabs(limit) <= max_counter_magnitude &&
                      (is_ascending ? step : -step) >= min_step_magnitude;
    if (!is_counted || can_wrap || counter->storage != SL_STORAGE_LOCAL) {
        return INFINITY;
    }
    body_visitor body = {{.expr = find_counter_write}, counter, .max_nested_count = 1};
    sl_walk_stmts(&body.visitor, loop->body);
    body.visitor = (sl_visitor){.stmt = measure_nested_loop};
    sl_walk_stmts(&body.visitor, loop->body);
    return body.writes_counter
               ? INFINITY
               : (floor(fmax((limit - start) / step, 0)) + 1) * body.max_nested_count;
}

bool sl_loop_is_bounded(const sl_stmt *loop) {
    return count_iterations(loop) <= SL_MAX_BOUNDED_ITERATIONS;
}
