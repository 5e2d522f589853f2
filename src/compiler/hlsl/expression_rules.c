/* expression_rules.c: FXC's rules for the shapes of arguments and casts. */
#include "compiler/hlsl/strict_rules.h"

typedef struct variable_finder {
    sl_visitor visitor;
    const sl_variable *found;
} variable_finder;

static bool find_runtime_variable(sl_visitor *visitor, const sl_expr *expr) {
    variable_finder *finder = (variable_finder *)visitor;
    if (!finder->found && expr->kind == SL_EXPR_VARIABLE &&
        (expr->variable->storage == SL_STORAGE_UNIFORM ||
         (expr->variable->storage == SL_STORAGE_PARAMETER && expr->variable->semantic.name))) {
        finder->found = expr->variable;
    }
    return !finder->found;
}

const sl_variable *sl_find_runtime_variable(const sl_expr *expr) {
    variable_finder finder = {{.expr = find_runtime_variable}};
    sl_walk_expr(&finder.visitor, expr);
    return finder.found;
}

/* What argument `index` of `intrinsic` should be; NULL if `type` is valid. */
static const char *find_expected_argument(sl_intrinsic intrinsic, size_t index,
                                          const sl_type *type) {
    switch (intrinsic) {
    case SL_INTRINSIC_AS_FLOAT:
    case SL_INTRINSIC_AS_INT:
    case SL_INTRINSIC_AS_UINT: return type->base == SL_BASE_BOOL ? "a float or integer type" : NULL;
    case SL_INTRINSIC_LIT: return type->components > 1 ? "a scalar" : NULL;
    case SL_INTRINSIC_DST:
        return type->declared_rows || type->declared_columns == 1 ? "a scalar or float4" : NULL;
    case SL_INTRINSIC_REFRACT:
        if (index == 2) {
            return type->declared_rows && type->components > 1 ? "a scalar" : NULL;
        }
        return type->declared_rows && type->components > 1 ? "a vector" : NULL;
    case SL_INTRINSIC_DOT: return type->declared_rows ? "a vector" : NULL;
    case SL_INTRINSIC_LENGTH:
    case SL_INTRINSIC_NORMALIZE:
        return type->declared_rows && type->components > 1 ? "a vector" : NULL;
    default: return NULL;
    }
}

void sl_strict_check_intrinsic(sl_checker *c, sl_intrinsic intrinsic, const sl_call *call) {
    bool has_matrix = false;
    bool has_vector = false;
    for (size_t i = 0; i < call->arguments.count; i++) {
        const sl_type *type = call->arguments.items[i]->type;
        const char *expected = find_expected_argument(intrinsic, i, type);
        if (expected) {
            sl_report_strict(c, SL_E_INVALID_EXPRESSION, call->name->span,
                             "argument %zu of '%s' has type %s, expected %s", i + 1,
                             call->name->atom->text.data, sl_type_format_name(c->arena, type),
                             expected);
        }
        has_matrix |= type->kind == SL_TYPE_MATRIX;
        has_vector |= !type->declared_rows && type->declared_columns;
    }
    if (has_matrix && has_vector && intrinsic != SL_INTRINSIC_MUL) {
        sl_report_strict(c, SL_E_INVALID_EXPRESSION, call->name->span,
                         "'%s' cannot combine a matrix with a vector", call->name->atom->text.data);
    }
}

/* Only a matrix truncates to a matrix; anything else must have as many components. */
void sl_strict_check_conversion(sl_checker *c, const sl_type *from, const sl_type *to,
                                sl_span span) {
    bool is_from_matrix = sl_type_is_numeric(from) && from->declared_rows;
    bool is_to_matrix = sl_type_is_numeric(to) && to->declared_rows;
    if (is_from_matrix == is_to_matrix || from->components == to->components ||
        from->components == 1 || to->components == 1) {
        return;
    }
    if (is_to_matrix ? to->declared_rows > 1
                     : from->kind == SL_TYPE_MATRIX && sl_type_is_aggregate(to)) {
        sl_report_strict(c, SL_E_INVALID_EXPRESSION, span, "cannot convert %s to %s",
                         sl_type_format_name(c->arena, from), sl_type_format_name(c->arena, to));
    }
}

static bool is_half(const sl_type *type) {
    return type->base == SL_BASE_HALF || type->base == SL_BASE_FIXED;
}

void sl_strict_check_argument(sl_checker *c, const sl_expr *argument,
                              const sl_type *parameter_type) {
    const sl_type *type = argument->type;
    if (type->kind == SL_TYPE_ARRAY && parameter_type->kind == SL_TYPE_ARRAY &&
        is_half(type->element) != is_half(parameter_type->element)) {
        sl_report_strict(
            c, SL_E_INVALID_EXPRESSION, argument->span,
            "cannot convert %s to %s: an array argument must have the parameter's precision",
            sl_type_format_name(c->arena, type), sl_type_format_name(c->arena, parameter_type));
    }
}

void sl_strict_check_texel_offset(sl_checker *c, const sl_expr *offset) {
    enum { MIN_OFFSET = -8, MAX_OFFSET = 7 };
    const sl_variable *runtime = sl_find_runtime_variable(offset);
    if (runtime) {
        sl_report_strict(c, SL_E_INVALID_EXPRESSION, offset->span,
                         "a texel offset must be constant, but it reads '%.*s'",
                         SL_STR_ARG(runtime->name));
    }
    sl_constant value;
    for (int i = 0; i < offset->type->columns && sl_fold(c, offset, &value); i++) {
        if (value.values[i] < MIN_OFFSET || value.values[i] > MAX_OFFSET) {
            sl_report_strict(c, SL_E_INVALID_EXPRESSION, offset->span,
                             "texel offset is %.0f, expected %d to %d", value.values[i], MIN_OFFSET,
                             MAX_OFFSET);
        }
    }
}

void sl_strict_check_comma(sl_checker *c, const sl_expr *parenthesized, sl_span span) {
    /* The commas that lowering adds always follow an assignment. */
    if (parenthesized->kind == SL_EXPR_COMMA && !parenthesized->operands[0]->has_effects) {
        sl_diag *diag = sl_report_strict(c, SL_E_COMMA_EXPRESSION, span,
                                         "comma expression has the value of its last operand");
        sl_diag_help(diag,
                     "for a vector, write its type before the parenthesis, as in float3(a, b, c)");
    }
}
