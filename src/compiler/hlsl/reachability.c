/* reachability.c: follows calls from a function, and refuses what could not be run. */
#include "compiler/hlsl/expressions.h"

typedef struct search {
    sl_visitor visitor;
    sl_checker *c;
    sl_functions *reached;
    size_t reached_before; /* how many of them earlier searches found */
    size_t weight;         /* of the function being walked */
    int depth;             /* of the tree, summed over the calls that led here */
} search;

/* Each level of calls may sit at the bottom of a deep expression. */
enum { MAX_SEARCH_DEPTH = 8 * SL_MAX_EXPR_DEPTH };

/* Outside any body, and so during a search, the error is reported at once. */
void sl_defer_error(sl_checker *c, sl_diag_code code, sl_span at, const char *message) {
    sl_function_info *info = c->body.info;
    if (!info) {
        sl_check_error(c, code, at, "%s", message);
    } else if (!info->deferred_error.message) {
        info->deferred_error = (sl_deferred_error){code, at, message};
    }
}

void sl_defer_unsupported(sl_checker *c, const char *what, sl_span at) {
    sl_defer_error(c, SL_E_UNSUPPORTED, at,
                   sl_format(c->arena, "%s needs more than OpenGL 3.3", what));
}

static void reject_unsupported_type(sl_checker *c, const sl_type *type, sl_span at) {
    while (type->kind == SL_TYPE_ARRAY) {
        type = type->element;
    }
    if ((type->kind == SL_TYPE_RESOURCE && !sl_type_is_buffer(type)) ||
        type->shape == SL_SHAPE_CUBE_ARRAY) {
        sl_defer_unsupported(c, type->name.data, at);
    }
}

static sl_visit get_visit_state(const search *s, const sl_reachability *reach) {
    return reach->search == s->c->search_count ? reach->visit : SL_UNVISITED;
}

/* Walks `body` or `value`, and leaves its weight in `reach`. */
static void descend(search *s, sl_reachability *reach, const sl_stmt *body, const sl_expr *value) {
    size_t outer_weight = s->weight;
    *reach = (sl_reachability){.visit = SL_VISITING, .search = s->c->search_count};
    s->weight = 0;
    if (sl_checker_enter_nesting(s->c)) {
        sl_walk_stmts(&s->visitor, body);
        sl_walk_expr(&s->visitor, value);
        sl_checker_leave_nesting(s->c);
    }
    reach->visit = SL_VISITED;
    reach->weight = s->weight;
    s->weight = outer_weight;
}

static void add_reached(search *s, const sl_function *function) {
    for (size_t i = 0; i < s->reached_before; i++) {
        if (s->reached->items[i] == function) {
            return;
        }
    }
    SL_PUSH(s->c->arena, s->reached, function);
}

static void enter_function(search *s, sl_function_info *info, sl_span called_at) {
    sl_checker *c = s->c;
    const sl_function *function = &info->function;
    sl_span outer_blame = c->body.error_span;
    if (sl_span_is_user_code(called_at)) {
        c->body.error_span = called_at;
    }
    int error_count = c->error_count;
    sl_check_body(c, info, called_at);
    if (!info->open_brace) {
        sl_check_error(c, SL_E_UNDEFINED_FUNCTION, called_at,
                       "function '%.*s' is declared, but never defined",
                       SL_STR_ARG(function->name));
    } else if (info->failed && c->error_count == error_count) {
        sl_check_error(c, SL_E_TYPE, called_at, "'%.*s' has errors", SL_STR_ARG(function->name));
    } else if (info->deferred_error.message) {
        sl_check_error(c, info->deferred_error.code, info->deferred_error.at, "%s",
                       info->deferred_error.message);
    }
    for (size_t i = 0; i < function->parameters.count; i++) {
        const sl_variable *parameter = function->parameters.items[i];
        reject_unsupported_type(c, parameter->type, parameter->span);
    }
    descend(s, &info->reach, c->error_count == error_count ? function->body : NULL, NULL);
    if (s->reached) {
        add_reached(s, function);
    }
    c->body.error_span = outer_blame;
}

static void visit_call(search *s, const sl_function *function, sl_span called_at) {
    sl_function_info *info = (sl_function_info *)function;
    sl_visit visit = get_visit_state(s, &info->reach);
    if (visit == SL_VISITING) {
        sl_check_error(s->c, SL_E_RECURSION, called_at, "recursive call: '%.*s' calls itself",
                       SL_STR_ARG(function->name));
        return;
    }
    if (visit == SL_UNVISITED) {
        enter_function(s, info, called_at);
    }
    s->weight += info->reach.weight;
    if (s->weight > SL_MAX_INLINED_NODES) {
        sl_report_limit(s->c, called_at,
                        "the program has too many terms once its calls are inlined",
                        SL_MAX_INLINED_NODES);
    }
}

static void visit_variable(search *s, const sl_expr *use) {
    sl_variable_info *info = (sl_variable_info *)use->variable;
    const sl_variable *variable = &info->variable;
    if (variable->storage == SL_STORAGE_STATIC &&
        get_visit_state(s, &info->reach) == SL_UNVISITED) {
        descend(s, &info->reach, NULL, variable->initializer);
        s->weight += info->reach.weight;
    }
}

/* Walks the operands itself, so as to count how deep it is. */
static bool visit_expr(sl_visitor *visitor, const sl_expr *expr) {
    search *s = (search *)visitor;
    if (s->depth >= MAX_SEARCH_DEPTH) {
        sl_report_limit(s->c, expr->span, "expressions and the calls in them are too deep",
                        MAX_SEARCH_DEPTH);
    }
    if (!sl_checker_consume_budget(s->c, 1)) {
        return false;
    }
    s->weight++;
    s->depth++;
    if (expr->type->opaque) {
        reject_unsupported_type(s->c, expr->type, expr->span);
    }
    for (int i = 0; i < expr->operand_count; i++) {
        sl_walk_expr(visitor, expr->operands[i]);
    }
    if (expr->kind == SL_EXPR_CALL) {
        visit_call(s, expr->function, expr->span);
    } else if (expr->kind == SL_EXPR_VARIABLE && !sl_is_invalid(expr)) {
        visit_variable(s, expr);
    }
    s->depth--;
    return false;
}

static bool visit_stmt(sl_visitor *visitor, const sl_stmt *stmt) {
    search *s = (search *)visitor;
    if (!sl_checker_consume_budget(s->c, 1) || !stmt->body) {
        return !s->c->aborted;
    }
    s->depth++;
    sl_walk_stmts(visitor, stmt->init);
    sl_walk_expr(visitor, stmt->expr);
    sl_walk_expr(visitor, stmt->step);
    sl_walk_stmts(visitor, stmt->body);
    sl_walk_stmts(visitor, stmt->otherwise);
    s->depth--;
    return false;
}

bool sl_hlsl_require(sl_unit *unit, const sl_function *function, sl_functions *reached,
                     sl_diags *diags) {
    sl_checker *c = unit->checker;
    search s = {.visitor = {visit_stmt, visit_expr},
                .c = c,
                .reached = reached,
                .reached_before = reached ? reached->count : 0};
    c->diags = diags;
    c->error_count = 0;
    c->aborted = false;
    c->search_count++;
    visit_call(&s, function, function->span);
    return c->error_count == 0;
}
