/* operators.c: the types of unary, binary, assigning and selecting operators. */
#include "compiler/hlsl/expressions.h"

typedef enum operand_rule {
    NUMBERS,     /* bools count as ints */
    INTEGERS,    /* the same, and floats are refused */
    ORDERED,     /* as NUMBERS, giving bools */
    COMPARABLE,  /* anything, giving bools */
    TRUTH_VALUES /* anything, taken as bools */
} operand_rule;

static const struct {
    const char *text;
    operand_rule rule;
} operators[SL_OP_COUNT] = {
    [SL_OP_NEGATE] = {"-", NUMBERS},          [SL_OP_NOT] = {"!", TRUTH_VALUES},
    [SL_OP_COMPLEMENT] = {"~", INTEGERS},     [SL_OP_PRE_INCREMENT] = {"++", NUMBERS},
    [SL_OP_PRE_DECREMENT] = {"--", NUMBERS},  [SL_OP_POST_INCREMENT] = {"++", NUMBERS},
    [SL_OP_POST_DECREMENT] = {"--", NUMBERS}, [SL_OP_ADD] = {"+", NUMBERS},
    [SL_OP_SUBTRACT] = {"-", NUMBERS},        [SL_OP_MULTIPLY] = {"*", NUMBERS},
    [SL_OP_DIVIDE] = {"/", NUMBERS},          [SL_OP_REMAINDER] = {"%", NUMBERS},
    [SL_OP_SHIFT_LEFT] = {"<<", INTEGERS},    [SL_OP_SHIFT_RIGHT] = {">>", INTEGERS},
    [SL_OP_BIT_AND] = {"&", INTEGERS},        [SL_OP_BIT_OR] = {"|", INTEGERS},
    [SL_OP_BIT_XOR] = {"^", INTEGERS},        [SL_OP_LESS] = {"<", ORDERED},
    [SL_OP_LESS_EQUAL] = {"<=", ORDERED},     [SL_OP_GREATER] = {">", ORDERED},
    [SL_OP_GREATER_EQUAL] = {">=", ORDERED},  [SL_OP_EQUAL] = {"==", COMPARABLE},
    [SL_OP_NOT_EQUAL] = {"!=", COMPARABLE},   [SL_OP_AND] = {"&&", TRUTH_VALUES},
    [SL_OP_OR] = {"||", TRUTH_VALUES},
};

/* The type to which `op` brings operands of `type`; NULL if it does not take them. */
static const sl_type *get_operand_type(sl_operator op, const sl_type *type) {
    operand_rule rule = operators[op].rule;
    if (!type || !sl_type_is_numeric(type) || (rule == INTEGERS && sl_base_is_float(type->base))) {
        return NULL;
    }
    if (rule == TRUTH_VALUES) {
        return sl_type_rebase(type, SL_BASE_BOOL);
    }
    return type->base == SL_BASE_BOOL && rule != COMPARABLE ? sl_type_rebase(type, SL_BASE_INT)
                                                            : type;
}

static bool repeats_component(const sl_expr *swizzle) {
    unsigned seen = 0;
    for (int i = 0; i < swizzle->type->columns; i++) {
        unsigned bit = 1U << swizzle->components[i];
        if (seen & bit) {
            return true;
        }
        seen |= bit;
    }
    return false;
}

/* The node that makes `place` unfit to be written to, or NULL. */
static const sl_expr *find_readonly_reason(const sl_expr *place) {
    for (; sl_expr_is_member_access(place); place = place->operands[0]) {
        if (place->operands[0]->type->kind == SL_TYPE_RESOURCE) {
            const sl_type *type = place->operands[0]->type;
            return sl_type_is_buffer(type) && !type->is_writable ? place->operands[0] : NULL;
        }
        bool swizzles = place->kind == SL_EXPR_SWIZZLE || place->kind == SL_EXPR_MATRIX_SWIZZLE;
        if (swizzles && repeats_component(place)) {
            return place;
        }
    }
    return place->kind == SL_EXPR_VARIABLE && !place->variable->is_const ? NULL : place;
}

bool sl_is_writable(const sl_expr *place) {
    return !find_readonly_reason(place);
}

bool sl_check_writable(sl_checker *c, const sl_expr *place) {
    const sl_expr *obstacle = find_readonly_reason(place);
    if (!obstacle || sl_is_invalid(place)) {
        return !obstacle;
    }
    if (sl_type_is_buffer(obstacle->type)) {
        sl_check_error(c, SL_E_TYPE, place->span,
                       "%s is read-only, so its elements cannot be changed",
                       obstacle->type->name.data);
    } else if (obstacle->kind == SL_EXPR_VARIABLE) {
        sl_check_error(c, SL_E_NOT_ASSIGNABLE, place->span,
                       "cannot assign to const variable '%.*s'",
                       SL_STR_ARG(obstacle->variable->name));
    } else if (sl_expr_is_member_access(obstacle)) {
        sl_check_error(c, SL_E_NOT_ASSIGNABLE, place->span,
                       "cannot assign to a swizzle that repeats a component");
    } else if (sl_get_stored_part(obstacle)) {
        sl_check_error(c, SL_E_UNSUPPORTED, place->span,
                       "part of an int or bool matrix can be changed only by assignment");
    } else {
        sl_check_error(c, SL_E_NOT_ASSIGNABLE, place->span,
                       "cannot assign to an expression that is not an lvalue");
    }
    return false;
}

static const sl_expr *negate_constant(sl_checker *c, const sl_expr *a, sl_span at) {
    /* FXC's literals are wider than 32 bits, so -3000000000 is a negative number. */
    bool overflows = a->type->scalar == SL_UINT && a->value > INT32_MAX;
    return sl_make_constant(c, overflows ? SL_BASE_LITERAL_FLOAT : a->type->base, -a->value, at);
}

const sl_expr *sl_check_unary(sl_checker *c, sl_operator op, const sl_expr *a, sl_span at) {
    if (sl_is_invalid(a)) {
        return a;
    }
    bool writes = op >= SL_OP_PRE_INCREMENT;
    const sl_type *type = get_operand_type(op, a->type);
    if (!type || (writes && type != a->type)) {
        sl_check_error(c, SL_E_INVALID_OPERANDS, at, "'%s' cannot be applied to %s",
                       operators[op].text, sl_type_format_name(c->arena, a->type));
        return sl_get_invalid_expr();
    }
    if (writes && !sl_check_writable(c, a)) {
        return sl_get_invalid_expr();
    }
    sl_span span = op >= SL_OP_POST_INCREMENT ? a->span : sl_span_join(at, a->span);
    a = sl_convert(c, a, type);
    if (op == SL_OP_NEGATE && a->kind == SL_EXPR_CONSTANT && !sl_is_invalid(a)) {
        return negate_constant(c, a, span);
    }
    sl_expr node = {.kind = SL_EXPR_UNARY, .type = type, .span = span, .op = op, SL_OPERANDS(a)};
    return writes || op == SL_OP_NEGATE ? sl_make(c, node) : sl_make_by_rows(c, node);
}

const sl_expr *sl_check_binary(sl_checker *c, sl_operator op, const sl_expr *a, const sl_expr *b,
                               sl_span at) {
    if (sl_is_invalid(a) || sl_is_invalid(b)) {
        return sl_get_invalid_expr();
    }
    const sl_type *type = get_operand_type(op, sl_find_common_type(a->type, b->type));
    if (!type) {
        sl_diag *diag = sl_check_error(
            c, SL_E_INVALID_OPERANDS, at, "'%s' cannot be applied to %s and %s", operators[op].text,
            sl_type_format_name(c->arena, a->type), sl_type_format_name(c->arena, b->type));
        if (op == SL_OP_MULTIPLY && sl_type_is_numeric(a->type) && sl_type_is_numeric(b->type)) {
            sl_diag_help(diag, "'*' works per component; for a matrix product, write mul(a, b)");
        }
        return sl_get_invalid_expr();
    }
    if ((op == SL_OP_SHIFT_LEFT || op == SL_OP_SHIFT_RIGHT) && a->type->base >= SL_BASE_INT) {
        type = sl_type_rebase(type, a->type->base); /* the count's sign must not change the shift */
    }
    const sl_expr *left = sl_convert(c, a, type);
    const sl_expr *right = sl_convert(c, b, type);
    sl_expr node = {.kind = SL_EXPR_BINARY,
                    .type =
                        operators[op].rule >= ORDERED ? sl_type_rebase(type, SL_BASE_BOOL) : type,
                    .span = sl_span_join(a->span, b->span),
                    .op = op,
                    SL_OPERANDS(left, right)};
    bool suits_matrices = op < SL_OP_DIVIDE || (op == SL_OP_DIVIDE && sl_base_is_float(type->base));
    return suits_matrices ? sl_make(c, node) : sl_make_by_rows(c, node);
}

const sl_expr *sl_check_assign(sl_checker *c, sl_operator op, const sl_expr *place,
                               const sl_expr *value, sl_span at) {
    const sl_expr *stored = sl_get_stored_part(place);
    if (stored && !(op && stored->has_effects)) {
        const sl_expr *result = op ? sl_check_binary(c, op, place, value, at) : value;
        result = sl_check_assign(c, SL_OP_NONE, stored, sl_convert(c, result, place->type), at);
        return sl_convert(c, result, place->type);
    }
    if (sl_is_invalid(value) || !sl_check_writable(c, place)) {
        return sl_get_invalid_expr();
    }
    const sl_type *type = place->type;
    if (op == SL_OP_NONE) {
        return sl_make_store(c, place, sl_convert(c, value, type));
    }
    if (sl_find_common_type(type, value->type) && value->type->components > type->components) {
        value = sl_convert(c, value, sl_type_rebase(type, value->type->base));
    }
    const sl_expr *setup = NULL;
    place = sl_expr_stabilize_lvalue(c, place, &setup);
    const sl_expr *result = sl_check_binary(c, op, place, value, at);
    if (result->kind == SL_EXPR_BINARY && result->operands[0] == place) {
        sl_expr node = *result;
        node.kind = SL_EXPR_ASSIGN;
        node.type = type;
        return sl_make_sequence(c, setup, sl_make(c, node));
    }
    return sl_make_sequence(c, setup, sl_make_store(c, place, sl_convert(c, result, type)));
}

const sl_expr *sl_check_select(sl_checker *c, const sl_expr *condition, const sl_expr *a,
                               const sl_expr *b, sl_span at) {
    if (sl_is_invalid(condition) || sl_is_invalid(a) || sl_is_invalid(b)) {
        return sl_get_invalid_expr();
    }
    const sl_type *type = sl_find_common_type(a->type, b->type);
    if (!type && sl_type_equal(a->type, b->type) && a->type->kind != SL_TYPE_VOID) {
        type = a->type;
    }
    if (!type) {
        sl_check_error(c, SL_E_INVALID_OPERANDS, at,
                       "the operands of '?:' have the incompatible types %s and %s",
                       sl_type_format_name(c->arena, a->type),
                       sl_type_format_name(c->arena, b->type));
        return sl_get_invalid_expr();
    }
    const sl_type *chooser = sl_type_packed(SL_BASE_BOOL, 1);
    const sl_type *shape = sl_find_common_type(type, condition->type);
    if (condition->type->components > 1 && type->components > 1 &&
        sl_type_is_numeric(condition->type) &&
        (condition->type->rows != type->rows || condition->type->columns != type->columns)) {
        sl_check_error(
            c, SL_E_INVALID_OPERANDS, at,
            "the condition of '?:' has type %s, expected a scalar or the dimensions of %s",
            sl_type_format_name(c->arena, condition->type), sl_type_format_name(c->arena, type));
        return sl_get_invalid_expr();
    }
    if (shape && condition->type->components > 1) {
        chooser = sl_type_rebase(shape, SL_BASE_BOOL);
        type = sl_type_rebase(shape, type->base);
    }
    sl_span span = sl_span_join(condition->span, b->span);
    condition = sl_convert(c, condition, chooser);
    a = sl_convert(c, a, type);
    b = sl_convert(c, b, type);
    sl_expr node = {
        .kind = SL_EXPR_SELECT, .type = type, .span = span, SL_OPERANDS(condition, a, b)};
    return chooser->kind == SL_TYPE_MATRIX ? sl_make_by_rows(c, node) : sl_make(c, node);
}
