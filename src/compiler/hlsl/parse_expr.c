/* parse_expr.c: the grammar of expressions and initialisers. */
#include "compiler/hlsl/strict_rules.h"

#include <math.h>
#include <string.h>

static const struct {
    sl_operator op;
    int precedence; /* 0 if it is no binary operator */
} binary_operators[SL_PUNCT_COUNT] = {
    [SL_P_OR] = {SL_OP_OR, 1},
    [SL_P_AND] = {SL_OP_AND, 2},
    [SL_P_PIPE] = {SL_OP_BIT_OR, 3},
    [SL_P_CARET] = {SL_OP_BIT_XOR, 4},
    [SL_P_AMPERSAND] = {SL_OP_BIT_AND, 5},
    [SL_P_EQUAL] = {SL_OP_EQUAL, 6},
    [SL_P_NOT_EQUAL] = {SL_OP_NOT_EQUAL, 6},
    [SL_P_LESS] = {SL_OP_LESS, 7},
    [SL_P_LESS_EQUAL] = {SL_OP_LESS_EQUAL, 7},
    [SL_P_GREATER] = {SL_OP_GREATER, 7},
    [SL_P_GREATER_EQUAL] = {SL_OP_GREATER_EQUAL, 7},
    [SL_P_SHIFT_LEFT] = {SL_OP_SHIFT_LEFT, 8},
    [SL_P_SHIFT_RIGHT] = {SL_OP_SHIFT_RIGHT, 8},
    [SL_P_PLUS] = {SL_OP_ADD, 9},
    [SL_P_MINUS] = {SL_OP_SUBTRACT, 9},
    [SL_P_STAR] = {SL_OP_MULTIPLY, 10},
    [SL_P_SLASH] = {SL_OP_DIVIDE, 10},
    [SL_P_PERCENT] = {SL_OP_REMAINDER, 10},
};

enum { LOOSEST = 1, TIGHTER_THAN_ANGLE_BRACKETS = 9 };

static const sl_operator prefix_operators[SL_PUNCT_COUNT] = {
    [SL_P_MINUS] = SL_OP_NEGATE,
    [SL_P_NOT] = SL_OP_NOT,
    [SL_P_TILDE] = SL_OP_COMPLEMENT,
    [SL_P_INCREMENT] = SL_OP_PRE_INCREMENT,
    [SL_P_DECREMENT] = SL_OP_PRE_DECREMENT,
};

static const sl_operator assigning_operators[SL_PUNCT_COUNT] = {
    [SL_P_PLUS_ASSIGN] = SL_OP_ADD,
    [SL_P_MINUS_ASSIGN] = SL_OP_SUBTRACT,
    [SL_P_STAR_ASSIGN] = SL_OP_MULTIPLY,
    [SL_P_SLASH_ASSIGN] = SL_OP_DIVIDE,
    [SL_P_PERCENT_ASSIGN] = SL_OP_REMAINDER,
    [SL_P_AMPERSAND_ASSIGN] = SL_OP_BIT_AND,
    [SL_P_PIPE_ASSIGN] = SL_OP_BIT_OR,
    [SL_P_CARET_ASSIGN] = SL_OP_BIT_XOR,
    [SL_P_SHIFT_LEFT_ASSIGN] = SL_OP_SHIFT_LEFT,
    [SL_P_SHIFT_RIGHT_ASSIGN] = SL_OP_SHIFT_RIGHT,
};

static const sl_expr *parse_unary(sl_checker *c);

static sl_base get_literal_base(const sl_token *token, sl_number number) {
    sl_str text = token->atom->text;
    char suffix = text.data[text.length - 1];
    if (number.kind == SL_NUMBER_FLOAT) {
        if (strchr("hH", suffix)) {
            return SL_BASE_HALF;
        }
        return strchr("fFlL", suffix) ? SL_BASE_FLOAT : SL_BASE_LITERAL_FLOAT;
    }
    if (number.integer > UINT32_MAX) {
        return SL_BASE_LITERAL_FLOAT; /* only a float can hold it */
    }
    return number.kind == SL_NUMBER_UINT || number.integer > INT32_MAX ? SL_BASE_UINT
                                                                       : SL_BASE_LITERAL_INT;
}

/* arguments = "(" [assignment {"," assignment}] ")" */
static sl_exprs parse_arguments(sl_checker *c) {
    sl_exprs list = {0};
    sl_expect(c, SL_P_OPEN_PAREN);
    if (c->at->punct != SL_P_CLOSE_PAREN) {
        do {
            const sl_expr *argument = sl_parse_assignment(c);
            SL_PUSH(c->arena, &list, argument);
        } while (sl_accept(c, SL_P_COMMA));
    }
    sl_expect(c, SL_P_CLOSE_PAREN);
    return list;
}

/* constructor = type arguments */
static const sl_expr *parse_constructor(sl_checker *c) {
    sl_span at = c->at->span;
    const sl_type *type = sl_parse_type(c);
    sl_exprs values = parse_arguments(c);
    if (!sl_type_is_numeric(type) && type->kind != SL_TYPE_ERROR) {
        sl_check_error(c, SL_E_INVALID_CONVERSION, at,
                       "%s has no constructor; only numeric types do",
                       sl_type_format_name(c->arena, type));
        return sl_get_invalid_expr();
    }
    return sl_construct(c, type, &values, at);
}

/* Inside a method, `this` and the object's fields hide globals. NULL if `name` is neither. */
static const sl_expr *resolve_own_member(sl_checker *c, const sl_token *name) {
    const sl_function_info *method = c->body.info;
    if (!method || !method->is_method) {
        return NULL;
    }
    const sl_expr *self = sl_make_reference(c, method->function.parameters.items[0], name->span);
    if (sl_str_is(name->atom->text, "this")) {
        return self;
    }
    return sl_type_find_field(self->type, name->atom->text) ? sl_check_member(c, self, name) : NULL;
}

static const sl_expr *resolve_variable(sl_checker *c, const sl_symbol_binding *binding,
                                       const sl_token *name) {
    const sl_expr *member = binding && binding->scope > 0 ? NULL : resolve_own_member(c, name);
    if (member) {
        return member;
    }
    if (!binding) {
        sl_report_unknown(c, name, SL_CATEGORY_VALUE);
        return sl_get_invalid_expr();
    }
    if (binding->kind != SL_SYMBOL_VARIABLE) {
        sl_check_error(c, SL_E_TYPE, name->span, "'%s' is not a variable", name->atom->text.data);
        return sl_get_invalid_expr();
    }
    sl_index_reference(c, binding, name);
    sl_variable_info *info = binding->variable;
    info->is_referenced = true;
    info->outlives_loop |= info->loop_ended;
    return sl_make_reference(c, &info->variable, name->span);
}

/* message = "(" string {"," assignment} ")". printf writes only to Direct3D's debugger. */
static const sl_expr *parse_printf_arguments(sl_checker *c, sl_span at) {
    const sl_expr *values = sl_make_constant(c, SL_BASE_INT, 0, at);
    sl_move_past(c, sl_peek(c));
    while (sl_accept(c, SL_P_COMMA)) {
        values = sl_make_sequence(c, values, sl_parse_assignment(c));
    }
    sl_expect(c, SL_P_CLOSE_PAREN);
    return values;
}

/* named = "printf" message | path [arguments] */
static const sl_expr *parse_name(sl_checker *c) {
    const sl_token *name = NULL;
    const sl_symbol_binding *binding = sl_lookup_path(c, &name);
    if (binding && binding->kind == SL_SYMBOL_TYPE && name[1].punct == SL_P_OPEN_PAREN) {
        return parse_constructor(c);
    }
    sl_move_past(c, name);
    if (c->at->punct != SL_P_OPEN_PAREN) {
        return resolve_variable(c, binding, name);
    }
    if (sl_peek(c)->kind == SL_TOKEN_STRING && sl_str_is(name->atom->text, "printf")) {
        return parse_printf_arguments(c, name->span);
    }
    if (!binding) {
        sl_report_unknown(c, name, SL_CATEGORY_FUNCTION);
    }
    sl_call call = {.name = name, .arguments = parse_arguments(c)};
    return binding ? sl_check_call(c, binding, &call) : sl_get_invalid_expr();
}

/* primary = number | "true" | "false" | "(" expression ")" | constructor | named */
static const sl_expr *parse_primary(sl_checker *c) {
    const sl_token *token = c->at;
    sl_hlsl_keyword keyword = sl_token_get_keyword(c, token);
    if (token->kind == SL_TOKEN_NAME && keyword == SL_KW_NONE) {
        return parse_name(c);
    }
    if (token->kind == SL_TOKEN_NUMBER) {
        sl_number number = sl_token_parse_number(sl_advance(c));
        return sl_make_constant(c, get_literal_base(token, number), number.real, token->span);
    }
    if (keyword == SL_KW_TRUE || keyword == SL_KW_FALSE) {
        return sl_make_constant(c, SL_BASE_BOOL, keyword == SL_KW_TRUE, sl_advance(c)->span);
    }
    if (sl_accept(c, SL_P_OPEN_PAREN)) {
        const sl_expr *inner = sl_parse_expression(c);
        sl_strict_check_comma(
            c, inner, token->builtin ? (sl_span){0} : sl_span_join(token->span, c->at->span));
        sl_expect(c, SL_P_CLOSE_PAREN);
        return inner;
    }
    if (keyword == SL_KW_VECTOR || keyword == SL_KW_MATRIX) {
        return parse_constructor(c);
    }
    sl_report_syntax_error(c, "an expression");
    return sl_get_invalid_expr();
}

/* subscript = "[" expression "]" */
static const sl_expr *parse_subscript(sl_checker *c) {
    sl_expect(c, SL_P_OPEN_BRACKET);
    const sl_expr *index = sl_parse_expression(c);
    sl_expect(c, SL_P_CLOSE_BRACKET);
    return index;
}

/* member = "mips" subscript subscript | name [arguments] */
static const sl_expr *parse_member(sl_checker *c, const sl_expr *whole) {
    const sl_token *name = sl_expect_name(c);
    if (!name) {
        return sl_get_invalid_expr();
    }
    if (whole->type->kind == SL_TYPE_TEXTURE && !whole->type->combined &&
        sl_str_is(name->atom->text, "mips")) {
        const sl_expr *level = parse_subscript(c);
        return sl_check_texel(c, whole, parse_subscript(c), level);
    }
    if (c->at->punct != SL_P_OPEN_PAREN) {
        return sl_check_member(c, whole, name);
    }
    sl_call call = {.name = name, .object = whole, .arguments = parse_arguments(c)};
    return sl_check_method_call(c, &call);
}

/* postfix = primary {"." member | "[" expression "]" | "++" | "--"} */
static const sl_expr *parse_postfix(sl_checker *c) {
    const sl_expr *expr = parse_primary(c);
    for (;;) {
        sl_span at = c->at->span;
        if (sl_accept(c, SL_P_DOT)) {
            expr = parse_member(c, expr);
        } else if (c->at->punct == SL_P_OPEN_BRACKET) {
            expr = sl_check_index(c, expr, parse_subscript(c));
        } else if (sl_accept(c, SL_P_INCREMENT)) {
            expr = sl_check_unary(c, SL_OP_POST_INCREMENT, expr, at);
        } else if (sl_accept(c, SL_P_DECREMENT)) {
            expr = sl_check_unary(c, SL_OP_POST_DECREMENT, expr, at);
        } else {
            return expr;
        }
    }
}

/* cast = "(" modifiers type dimensions ")" unary. Returns NULL, having read nothing, if the
 * parenthesis holds something else, such as a constructor. */
static const sl_expr *parse_cast(sl_checker *c) {
    const sl_token *open = sl_advance(c);
    if (sl_token_get_keyword(c, c->at) == SL_KW_STRUCT) {
        sl_advance(c);
    }
    if ((sl_is_at_modifier(c) || sl_is_at_type(c)) &&
        sl_token_get_keyword(c, c->at) != SL_KW_STRUCT) {
        sl_parse_modifiers(c);
        const sl_type *type = sl_parse_type(c);
        if (c->at->punct != SL_P_OPEN_PAREN) {
            type = sl_parse_dimensions(c, type);
            if (type->kind != SL_TYPE_VOID) {
                type = sl_check_storable_type(c, type, open->span);
            }
            sl_expect(c, SL_P_CLOSE_PAREN);
            return sl_cast(c, parse_unary(c), type, open->span);
        }
    }
    c->at = c->aborted ? c->end : open;
    return NULL;
}

/* unary = ("+" | "-" | "!" | "~" | "++" | "--") unary | cast | postfix */
static const sl_expr *parse_unary(sl_checker *c) {
    if (!sl_checker_enter_nesting(c)) {
        return sl_get_invalid_expr();
    }
    const sl_token *token = c->at;
    const sl_expr *expr = NULL;
    if (prefix_operators[token->punct]) {
        sl_advance(c);
        expr = sl_check_unary(c, prefix_operators[token->punct], parse_unary(c), token->span);
    } else if (sl_accept(c, SL_P_PLUS)) {
        expr = parse_unary(c);
    } else if (token->punct == SL_P_OPEN_PAREN) {
        expr = parse_cast(c);
    }
    if (!expr) {
        expr = parse_postfix(c);
    }
    sl_checker_leave_nesting(c);
    return expr;
}

/* binary = unary {operator unary}, grouped by precedence */
static const sl_expr *parse_binary(sl_checker *c, int loosest) {
    const sl_expr *left = parse_unary(c);
    while (binary_operators[c->at->punct].precedence >= loosest) {
        const sl_token *sign = sl_advance(c);
        const sl_expr *right = parse_binary(c, binary_operators[sign->punct].precedence + 1);
        left = sl_check_binary(c, binary_operators[sign->punct].op, left, right, sign->span);
    }
    return left;
}

/* assignment = binary ["?" expression ":" assignment | ("=" | "+=" | ...) assignment] */
const sl_expr *sl_parse_assignment(sl_checker *c) {
    const sl_expr *expr = parse_binary(c, LOOSEST);
    const sl_token *sign = c->at;
    sl_operator op = assigning_operators[sign->punct];
    if (!op && sign->punct != SL_P_ASSIGN && sign->punct != SL_P_QUESTION) {
        return expr;
    }
    if (!sl_checker_enter_nesting(c)) {
        return sl_get_invalid_expr();
    }
    sl_advance(c);
    if (sign->punct == SL_P_QUESTION) {
        const sl_expr *if_true = sl_parse_expression(c);
        sl_expect(c, SL_P_COLON);
        expr = sl_check_select(c, expr, if_true, sl_parse_assignment(c), sign->span);
    } else {
        expr = sl_check_assign(c, op, expr, sl_parse_assignment(c), sign->span);
    }
    sl_checker_leave_nesting(c);
    return expr;
}

/* expression = assignment {"," assignment} */
const sl_expr *sl_parse_expression(sl_checker *c) {
    const sl_expr *expr = sl_parse_assignment(c);
    while (sl_accept(c, SL_P_COMMA)) {
        expr = sl_make_sequence(c, expr, sl_parse_assignment(c));
    }
    return expr;
}

bool sl_fold_integer(sl_checker *c, const sl_expr *expr, const char *what, int *value) {
    sl_constant constant;

    if (expr->type->kind == SL_TYPE_SCALAR && sl_fold(c, expr, &constant)) {
        double whole = constant.values[0];
        *value = (int)(expr->type->scalar == SL_FLOAT ? fmax(fmin(whole, INT32_MAX), INT32_MIN)
                                                      : sl_scalar_cast(whole, SL_INT));
        return true;
    }
    if (!sl_is_invalid(expr)) {
        sl_diag *diag = sl_check_error(c, SL_E_NOT_CONSTANT, expr->span,
                                       "%s must be a constant scalar expression", what);
        const sl_variable *root = sl_expr_find_root_variable(expr);
        if (root && root->storage == SL_STORAGE_UNIFORM) {
            sl_diag_help(diag, "a global is a constant only if it is 'static const'");
        }
    }
    return false;
}

const sl_expr *sl_parse_template_value(sl_checker *c) {
    return parse_binary(c, TIGHTER_THAN_ANGLE_BRACKETS);
}

/* list = "{" {(list | assignment) ","} "}". Inner braces mean nothing. */
static void parse_initializer_list(sl_checker *c, sl_exprs *values) {
    if (!sl_checker_enter_nesting(c)) {
        return;
    }
    sl_advance(c);
    while (sl_is_before(c, SL_P_CLOSE_BRACE)) {
        if (c->at->punct == SL_P_OPEN_BRACE) {
            parse_initializer_list(c, values);
        } else {
            const sl_expr *value = sl_parse_assignment(c);
            SL_PUSH(c->arena, values, value);
        }
        if (!sl_accept(c, SL_P_COMMA)) {
            break;
        }
    }
    sl_expect(c, SL_P_CLOSE_BRACE);
    sl_checker_leave_nesting(c);
}

static const sl_type *infer_array_type(sl_checker *c, const sl_type *element,
                                       const sl_exprs *values, sl_span at) {
    size_t components = 0;
    for (size_t i = 0; i < values->count; i++) {
        components += (size_t)values->items[i]->type->components;
    }
    size_t size = (size_t)SL_MAX(element->components, 1);
    size_t length = SL_MIN((components + size - 1) / size, (size_t)INT32_MAX);
    return sl_has_invalid_expr(values) ? sl_type_error()
                                       : sl_make_checked_array(c, element, (int)length, at);
}

/* initializer = list | assignment */
const sl_expr *sl_parse_initializer(sl_checker *c, const sl_type **type) {
    sl_span at = c->at->span;
    bool unsized = (*type)->kind == SL_TYPE_ARRAY && (*type)->length == 0;
    sl_exprs values = {0};
    if (c->at->punct == SL_P_OPEN_BRACE) {
        parse_initializer_list(c, &values);
    } else {
        const sl_expr *value = sl_parse_assignment(c);
        if (!unsized) {
            return sl_convert(c, value, *type);
        }
        SL_PUSH(c->arena, &values, value);
    }
    if (unsized) {
        *type = infer_array_type(c, (*type)->element, &values, at);
    }
    return sl_construct(c, *type, &values, at);
}
