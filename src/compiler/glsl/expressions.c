/* expressions.c: operators, swizzles, constructors and calls. */
#include "compiler/glsl/emitter.h"

/* Expressions, blocks and calls within each other. The checker bounds each; the stack needs a
 * bound on their sum. */
enum { MAX_NESTING = 2000 };

typedef struct operator_form {
    const char *symbol;
    sl_precedence precedence;
    const char *on_vectors; /* a template, where the symbol means something else on them */
} operator_form;

static const operator_form operator_forms[SL_OP_COUNT] = {
    [SL_OP_NEGATE] = {"-", SL_UNARY},
    [SL_OP_NOT] = {"!", SL_UNARY, "not($0)"},
    [SL_OP_COMPLEMENT] = {"~", SL_UNARY},
    [SL_OP_PRE_INCREMENT] = {"++", SL_UNARY},
    [SL_OP_PRE_DECREMENT] = {"--", SL_UNARY},
    [SL_OP_POST_INCREMENT] = {"++", SL_PRIMARY},
    [SL_OP_POST_DECREMENT] = {"--", SL_PRIMARY},
    [SL_OP_ADD] = {"+", SL_SUM},
    [SL_OP_SUBTRACT] = {"-", SL_SUM},
    [SL_OP_MULTIPLY] = {"*", SL_PRODUCT},
    [SL_OP_DIVIDE] = {"/", SL_PRODUCT},
    [SL_OP_REMAINDER] = {"%", SL_PRODUCT},
    [SL_OP_SHIFT_LEFT] = {"<<", SL_SHIFT},
    [SL_OP_SHIFT_RIGHT] = {">>", SL_SHIFT},
    [SL_OP_BIT_AND] = {"&", SL_BIT_AND},
    [SL_OP_BIT_OR] = {"|", SL_BIT_OR},
    [SL_OP_BIT_XOR] = {"^", SL_BIT_XOR},
    [SL_OP_LESS] = {"<", SL_RELATION, "lessThan($0, $1)"},
    [SL_OP_LESS_EQUAL] = {"<=", SL_RELATION, "lessThanEqual($0, $1)"},
    [SL_OP_GREATER] = {">", SL_RELATION, "greaterThan($0, $1)"},
    [SL_OP_GREATER_EQUAL] = {">=", SL_RELATION, "greaterThanEqual($0, $1)"},
    [SL_OP_EQUAL] = {"==", SL_EQUALITY, "equal($0, $1)"},
    [SL_OP_NOT_EQUAL] = {"!=", SL_EQUALITY, "notEqual($0, $1)"},
    [SL_OP_AND] = {"&&", SL_CONJUNCTION},
    [SL_OP_OR] = {"||", SL_DISJUNCTION},
};

bool sl_emit_enter(sl_emitter *e) {
    if (!e->over_limit && e->nesting >= MAX_NESTING) {
        sl_diag_error(e->diags, SL_E_LIMIT, e->span,
                      "calls, blocks and expressions nest more than %d deep", MAX_NESTING);
        e->over_limit = true;
    }
    e->nesting += !e->over_limit;
    return !e->over_limit;
}

const char *sl_emit_parenthesize(sl_emitter *e, sl_code code, sl_precedence loosest) {
    return code.precedence > loosest ? sl_format(e->arena, "(%s)", code.text) : code.text;
}

static const char *emit_operand(sl_emitter *e, const sl_expr *expr, sl_precedence loosest) {
    return sl_emit_parenthesize(e, sl_emit_expr(e, expr), loosest);
}

const char *sl_emit_argument(sl_emitter *e, const sl_expr *expr) {
    if (!sl_type_has_data(expr->type)) {
        return NULL;
    }
    return emit_operand(e, expr, SL_ASSIGNMENT);
}

static const char **emit_arguments(sl_emitter *e, const sl_expr *expr) {
    const char **arguments = SL_NEW_ARRAY(e->arena, const char *, expr->operand_count);
    for (int i = 0; i < expr->operand_count; i++) {
        arguments[i] = sl_emit_argument(e, expr->operands[i]);
    }
    return arguments;
}

static sl_code call_helper(sl_emitter *e, const sl_helper *helper, const sl_expr *expr) {
    const char **arguments = emit_arguments(e, expr);
    return (sl_code){
        sl_emit_call_text(e, sl_emit_helper(e, helper), arguments, expr->operand_count)};
}

static sl_code emit_conversion(sl_emitter *e, const sl_expr *value, const sl_type *to) {
    const sl_type *stored = sl_type_vector(to->scalar, 1);
    sl_constant folded;
    if (value->kind == SL_EXPR_CONSTANT &&
        sl_expr_fold(sl_build_resize(e->arena, value, stored, 0), &folded)) {
        return sl_emit_conversion(e, sl_emit_literal(e, to->scalar, folded.values[0]), stored, to);
    }
    return sl_emit_conversion(e, sl_emit_expr(e, value), value->type, to);
}

static bool is_splat(const sl_expr *expr) {
    return expr->kind == SL_EXPR_CONVERT && expr->operands[0]->type->kind == SL_TYPE_SCALAR &&
           expr->type->kind != SL_TYPE_SCALAR;
}

/* GLSL's arithmetic splats a scalar by itself. */
static sl_code emit_without_splat(sl_emitter *e, const sl_expr *expr) {
    return is_splat(expr)
               ? emit_conversion(e, expr->operands[0], sl_type_vector(expr->type->scalar, 1))
               : sl_emit_expr(e, expr);
}

static const char *format_swizzle(sl_emitter *e, const char *aggregate, const sl_expr *swizzle) {
    char letters[5] = {0};
    for (int i = 0; i < swizzle->type->columns; i++) {
        letters[i] = "xyzw"[swizzle->components[i] % 4];
    }
    return sl_format(e->arena, "%s.%s", aggregate, letters);
}

static sl_code emit_swizzle(sl_emitter *e, const sl_expr *expr) {
    const sl_expr *aggregate = expr->operands[0];
    if (aggregate->type->kind == SL_TYPE_SCALAR) {
        return emit_conversion(e, aggregate, expr->type);
    }
    return (sl_code){format_swizzle(e, emit_operand(e, aggregate, SL_PRIMARY), expr)};
}

/* A matrix swizzle across rows, which GLSL can neither read nor write in one piece. */
static bool is_scattered(const sl_expr *expr) {
    for (int i = 1; expr->kind == SL_EXPR_MATRIX_SWIZZLE && i < expr->type->columns; i++) {
        if (expr->components[i] / 4 != expr->components[0] / 4) {
            return true;
        }
    }
    return false;
}

static const char *format_matrix_element(sl_emitter *e, const char *matrix, int component) {
    return sl_format(e->arena, "%s[%d].%c", matrix, component / 4, "xyzw"[component % 4]);
}

static sl_code emit_matrix_swizzle(sl_emitter *e, const sl_expr *expr) {
    const sl_expr *matrix = expr->operands[0];
    const char *temporary = sl_map_get(&e->swizzle_temporaries, SL_KEY_OF(expr));
    if (temporary) {
        return (sl_code){temporary};
    }
    const char *aggregate = emit_operand(e, matrix, SL_PRIMARY);
    if (!is_scattered(expr)) {
        const char *row = sl_format(e->arena, "%s[%d]", aggregate, expr->components[0] / 4);
        return (sl_code){format_swizzle(e, row, expr)};
    }
    const char *stored = matrix->has_effects ? sl_emit_temporary(e, matrix->type) : aggregate;
    const char *parts[4];
    for (int i = 0; i < expr->type->columns; i++) {
        parts[i] = format_matrix_element(e, stored, expr->components[i]);
    }
    const char *text =
        sl_emit_call_text(e, sl_emit_type(e, expr->type), parts, expr->type->columns);
    return stored == aggregate
               ? (sl_code){text}
               : (sl_code){sl_format(e->arena, "%s = %s, %s", stored, aggregate, text),
                           SL_SEQUENCE};
}

static sl_code emit_unary(sl_emitter *e, const sl_expr *expr) {
    const operator_form *form = &operator_forms[expr->op];
    sl_code value = sl_emit_expr(e, expr->operands[0]);
    if (form->on_vectors && expr->type->kind == SL_TYPE_VECTOR) {
        return (sl_code){sl_emit_template(e, form->on_vectors, expr->type, expr->type, &value)};
    }
    const char *text = sl_emit_parenthesize(e, value, SL_PRIMARY);
    bool is_postfix = form->precedence == SL_PRIMARY;
    return (sl_code){sl_format(e->arena, "%s%s", is_postfix ? text : form->symbol,
                               is_postfix ? form->symbol : text),
                     form->precedence};
}

/* The function to call, if the operator's GLSL symbol would mean something else. */
static const char *find_operator_function(sl_emitter *e, const sl_expr *expr) {
    const sl_type *type = expr->operands[0]->type;
    if (expr->op == SL_OP_MULTIPLY && type->kind == SL_TYPE_MATRIX &&
        !is_splat(expr->operands[1])) {
        return "matrixCompMult";
    }
    if (expr->op == SL_OP_REMAINDER && type->scalar != SL_UINT) {
        return sl_emit_remainder(e, type);
    }
    return NULL;
}

typedef struct skip_check {
    sl_visitor visitor;
    bool is_required;
} skip_check;

static bool detect_derivative_use(sl_visitor *visitor, const sl_expr *expr) {
    skip_check *check = (skip_check *)visitor;
    bool differentiates =
        expr->kind == SL_EXPR_INTRINSIC &&
        (expr->intrinsic == SL_INTRINSIC_DDX || expr->intrinsic == SL_INTRINSIC_DDY ||
         expr->intrinsic == SL_INTRINSIC_FWIDTH);
    check->is_required |=
        differentiates || expr->kind == SL_EXPR_TEXTURE || expr->kind == SL_EXPR_CALL;
    return !check->is_required;
}

/* HLSL evaluates every operand of ?:, && and ||. Skipping one shows if it has effects, or if
 * neighboring pixels need it for derivatives. */
static bool can_short_circuit(const sl_expr *expr) {
    skip_check check = {.visitor.expr = detect_derivative_use, .is_required = expr->has_effects};
    sl_walk_expr(&check.visitor, expr);
    return !check.is_required;
}

static sl_code emit_logical(sl_emitter *e, const sl_expr *expr) {
    const sl_type *type = expr->type;
    bool is_and = expr->op == SL_OP_AND;
    const char *integers = sl_emit_type(e, sl_type_vector(SL_INT, type->columns));
    const char *body =
        sl_format(e->arena, "return $T(%s(a) %c %s(b));", integers, is_and ? '&' : '|', integers);
    return call_helper(e, &(sl_helper){is_and ? "and" : "or", body, type, 2, {type, type}}, expr);
}

static sl_code emit_binary(sl_emitter *e, const sl_expr *expr) {
    const operator_form *form = &operator_forms[expr->op];
    const sl_expr *a = expr->operands[0];
    const sl_expr *b = expr->operands[1];
    bool on_vectors = a->type->kind == SL_TYPE_VECTOR;
    if (expr->op >= SL_OP_AND && (on_vectors || !can_short_circuit(b))) {
        return emit_logical(e, expr);
    }
    const char *function = find_operator_function(e, expr);
    if (function) {
        return (sl_code){sl_emit_call_text(e, function, emit_arguments(e, expr), 2)};
    }
    bool is_arithmetic = expr->op <= SL_OP_DIVIDE;
    sl_code sides[2];
    sides[0] = is_arithmetic && !is_splat(b) ? emit_without_splat(e, a) : sl_emit_expr(e, a);
    sides[1] = is_arithmetic ? emit_without_splat(e, b) : sl_emit_expr(e, b);
    if (form->on_vectors && on_vectors) {
        return (sl_code){sl_emit_template(e, form->on_vectors, a->type, expr->type, sides)};
    }
    return (sl_code){sl_format(e->arena, "%s %s %s",
                               sl_emit_parenthesize(e, sides[0], form->precedence), form->symbol,
                               sl_emit_parenthesize(e, sides[1], form->precedence - 1)),
                     form->precedence};
}

static sl_code emit_assignment(sl_emitter *e, const sl_expr *expr) {
    const sl_type *type = expr->type;
    const char *function = find_operator_function(e, expr);
    if (function) {
        sl_helper helper = {sl_format(e->arena, "assign_%s", function),
                            sl_format(e->arena, "return a = %s(a, b);", function),
                            type,
                            2,
                            {type, type},
                            {SL_INOUT}};
        return call_helper(e, &helper, expr);
    }
    if (type->opaque) {
        sl_emit_objects(e, expr);
    }
    bool is_arithmetic = expr->op != SL_OP_NONE && expr->op <= SL_OP_DIVIDE;
    const char *target = emit_operand(e, expr->operands[0], SL_UNARY);
    sl_code value = is_arithmetic ? emit_without_splat(e, expr->operands[1])
                                  : sl_emit_expr(e, expr->operands[1]);
    return (sl_code){sl_format(e->arena, "%s %s= %s", target,
                               expr->op == SL_OP_NONE ? "" : operator_forms[expr->op].symbol,
                               sl_emit_parenthesize(e, value, SL_ASSIGNMENT)),
                     SL_ASSIGNMENT};
}

static sl_code emit_selection(sl_emitter *e, const sl_expr *expr) {
    const sl_type *type = expr->type;
    const sl_type *condition = expr->operands[0]->type;
    if (condition->kind == SL_TYPE_SCALAR && can_short_circuit(expr->operands[1]) &&
        can_short_circuit(expr->operands[2])) {
        const char *test = emit_operand(e, expr->operands[0], SL_DISJUNCTION);
        const char *yes = emit_operand(e, expr->operands[1], SL_DISJUNCTION);
        const char *no = emit_operand(e, expr->operands[2], SL_CONDITIONAL);
        return (sl_code){sl_format(e->arena, "%s ? %s : %s", test, yes, no), SL_CONDITIONAL};
    }
    const char *body = "return a ? b : c;";
    if (condition->kind == SL_TYPE_VECTOR) {
        body = type->scalar == SL_FLOAT
                   ? "return mix(c, b, a);"
                   : sl_format(e->arena,
                               "for (int i = 0; i < %d; i++) if (a[i]) c[i] = b[i];\nreturn c;",
                               type->columns);
    }
    return call_helper(e, &(sl_helper){"select", body, type, 3, {condition, type, type}}, expr);
}

static sl_code emit_element(sl_emitter *e, const sl_expr *expr) {
    const sl_expr *aggregate = expr->operands[0];
    if (aggregate->type->kind == SL_TYPE_SCALAR) {
        return sl_emit_expr(e, aggregate);
    }
    if (sl_type_is_buffer(aggregate->type)) {
        return sl_emit_buffer_element(e, expr);
    }
    const char *text = emit_operand(e, aggregate, SL_PRIMARY);
    return (sl_code){
        sl_emit_element(e, aggregate->type, text, sl_emit_argument(e, expr->operands[1]))};
}

static sl_code emit_construction(sl_emitter *e, const sl_expr *expr) {
    const char **parts = emit_arguments(e, expr);
    if (sl_type_is_numeric(expr->type)) {
        return (sl_code){
            sl_emit_call_text(e, sl_emit_type(e, expr->type), parts, expr->operand_count)};
    }
    return (sl_code){sl_emit_aggregate(e, expr->type, parts)};
}

static sl_code emit_call(sl_emitter *e, const sl_expr *expr) {
    const char **arguments = emit_arguments(e, expr);
    const sl_function_specialization *callee = sl_emit_callee(e, expr);
    for (int i = 0; i < expr->operand_count; i++) {
        if (expr->operands[i]->type->opaque && (sl_expr_get_operand_direction(expr, i) & SL_OUT)) {
            sl_emit_store_objects(e, expr->operands[i], callee->parameters[i]);
        }
    }
    return (sl_code){sl_emit_call_text(e, callee->name, arguments, expr->operand_count)};
}

static sl_code emit_sequence(sl_emitter *e, const sl_expr *expr) {
    const char *first = sl_emit_expr(e, expr->operands[0]).text;
    const char *second = sl_emit_expr(e, expr->operands[1]).text;
    return (sl_code){sl_format(e->arena, "%s, %s", first, second), SL_SEQUENCE};
}

static sl_code emit_by_kind(sl_emitter *e, const sl_expr *expr) {
    const sl_expr *first = expr->operand_count > 0 ? expr->operands[0] : NULL;
    switch (expr->kind) {
    case SL_EXPR_CONSTANT: return sl_emit_literal(e, expr->type->scalar, expr->value);
    case SL_EXPR_VARIABLE: return (sl_code){sl_emit_variable(e, expr->variable)->name};
    case SL_EXPR_FIELD:
        return (sl_code){sl_format(e->arena, "%s.%s", emit_operand(e, first, SL_PRIMARY),
                                   sl_emit_field_name(e, first->type, expr->field))};
    case SL_EXPR_INDEX: return emit_element(e, expr);
    case SL_EXPR_SWIZZLE: return emit_swizzle(e, expr);
    case SL_EXPR_MATRIX_SWIZZLE: return emit_matrix_swizzle(e, expr);
    case SL_EXPR_UNARY: return emit_unary(e, expr);
    case SL_EXPR_BINARY: return emit_binary(e, expr);
    case SL_EXPR_ASSIGN: return emit_assignment(e, expr);
    case SL_EXPR_SELECT: return emit_selection(e, expr);
    case SL_EXPR_COMMA: return emit_sequence(e, expr);
    case SL_EXPR_CONVERT: return emit_conversion(e, first, expr->type);
    case SL_EXPR_FILL:
        return (sl_code){
            first->kind == SL_EXPR_CONSTANT && first->value == 0
                ? sl_emit_zero(e, expr->type)
                : sl_emit_fill(e, expr->type, sl_emit_expr(e, first), first->type->scalar)};
    case SL_EXPR_CONSTRUCT: return emit_construction(e, expr);
    case SL_EXPR_CALL: return emit_call(e, expr);
    case SL_EXPR_INTRINSIC: return sl_emit_intrinsic(e, expr);
    default: return sl_emit_texture(e, expr);
    }
}

/* A scattered swizzle that `expr` writes to, and that has no temporary yet; or NULL. */
static const sl_expr *find_scattered_target(const sl_emitter *e, const sl_expr *expr) {
    for (int i = 0; expr->has_effects && i < expr->operand_count; i++) {
        const sl_expr *target = expr->operands[i];
        if (!target || !(sl_expr_get_operand_direction(expr, i) & SL_OUT)) {
            continue;
        }
        while (target->kind == SL_EXPR_SWIZZLE || target->kind == SL_EXPR_INDEX) {
            target = target->operands[0];
        }
        if (is_scattered(target) && !sl_map_get(&e->swizzle_temporaries, SL_KEY_OF(target))) {
            return target;
        }
    }
    return NULL;
}

/* Gathers the elements into a vector, lets `expr` work on that, and scatters them back. */
static sl_code emit_through_temporary(sl_emitter *e, const sl_expr *expr, const sl_expr *target) {
    if (target->has_effects) {
        sl_diag_error(
            e->diags, SL_E_UNSUPPORTED, target->span,
            "the matrix of a swizzle that is written must not be chosen with side effects");
    }
    char *vector = sl_strdup(e->arena, sl_emit_temporary(e, target->type));
    const char *result = sl_type_has_data(expr->type) ? sl_emit_temporary(e, expr->type) : NULL;
    sl_str key = sl_emit_copy_key(e, SL_KEY_OF(target));
    sl_buf text = {.arena = e->arena};
    sl_buf_printf(&text, "%s = %s, ", vector, sl_emit_argument(e, target));
    sl_map_put(e->arena, &e->swizzle_temporaries, key, vector);
    sl_buf_printf(&text, "%s%s%s", result ? result : "", result ? " = " : "",
                  emit_operand(e, expr, SL_ASSIGNMENT));
    sl_map_put(e->arena, &e->swizzle_temporaries, key, NULL);
    const char *matrix = emit_operand(e, target->operands[0], SL_PRIMARY);
    for (int i = 0; i < target->type->columns; i++) {
        sl_buf_printf(&text, ", %s = %s.%c",
                      format_matrix_element(e, matrix, target->components[i]), vector, "xyzw"[i]);
    }
    if (result) {
        sl_buf_printf(&text, ", %s", result);
    }
    return (sl_code){sl_buf_to_str(&text).data, SL_SEQUENCE};
}

sl_code sl_emit_expr(sl_emitter *e, const sl_expr *expr) {
    sl_code code = {"false"}; /* where no value is needed, or after an error */
    if (!sl_emit_enter(e)) {
        return code;
    }
    sl_emit_mark_buffer_writes(e, expr);
    const sl_expr *scattered = find_scattered_target(e, expr);
    if (scattered) {
        code = emit_through_temporary(e, expr, scattered);
    } else if (expr->type->opaque && !sl_type_has_data(expr->type) && expr->kind != SL_EXPR_CALL) {
        sl_emit_objects(e, expr);
    } else {
        code = emit_by_kind(e, expr);
    }
    e->nesting--;
    return code;
}
