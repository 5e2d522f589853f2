/* constant_folding.c: evaluates constant expressions. */
#include "compiler/ir/tree.h"

#include <math.h>

/* Constants may be defined by each other in long or doubling chains; beyond these, we abort. */
enum { MAX_STEPS = 4096, MAX_DEPTH = 256 };

typedef struct constant_folder {
    int steps, depth;
} constant_folder;

static bool fold(constant_folder *f, const sl_expr *expr, sl_constant *result);

static uint32_t value_to_bits(double whole) {
    return fabs(whole) < 0x1p63 ? (uint32_t)(int64_t)whole : 0;
}

double sl_scalar_cast(double value, sl_scalar to) {
    switch (to) {
    case SL_BOOL: return value != 0;
    case SL_INT: return (int32_t)value_to_bits(value);
    case SL_UINT: return value_to_bits(value);
    default: return (float)value;
    }
}

double sl_scalar_convert(double value, sl_scalar from, sl_scalar to) {
    if (from == SL_FLOAT && (to == SL_INT || to == SL_UINT)) {
        double minimum = to == SL_INT ? INT32_MIN : 0;
        value = isnan(value) ? 0 : fmin(fmax(value, minimum), minimum + UINT32_MAX);
    }
    return sl_scalar_cast(value, to);
}

static double apply_operator(sl_operator op, sl_scalar scalar, double a, double b) {
    switch (op) {
    case SL_OP_NEGATE: return -a;
    case SL_OP_NOT: return a == 0;
    case SL_OP_COMPLEMENT: return ~value_to_bits(a);
    case SL_OP_ADD: return a + b;
    case SL_OP_SUBTRACT: return a - b;
    case SL_OP_MULTIPLY: return scalar == SL_FLOAT ? a * b : value_to_bits(a) * value_to_bits(b);
    case SL_OP_DIVIDE: return a / b;
    case SL_OP_REMAINDER: return fmod(a, b);
    case SL_OP_SHIFT_LEFT: return value_to_bits(a) << (value_to_bits(b) & 31);
    case SL_OP_SHIFT_RIGHT: return floor(ldexp(a, -(int)(value_to_bits(b) & 31)));
    case SL_OP_BIT_AND: return value_to_bits(a) & value_to_bits(b);
    case SL_OP_BIT_OR: return value_to_bits(a) | value_to_bits(b);
    case SL_OP_BIT_XOR: return value_to_bits(a) ^ value_to_bits(b);
    case SL_OP_LESS: return a < b;
    case SL_OP_LESS_EQUAL: return a <= b;
    case SL_OP_GREATER: return a > b;
    case SL_OP_GREATER_EQUAL: return a >= b;
    case SL_OP_EQUAL: return a == b;
    case SL_OP_NOT_EQUAL: return a != b;
    case SL_OP_AND: return a != 0 && b != 0;
    case SL_OP_OR: return a != 0 || b != 0;
    default: return NAN;
    }
}

/* NaN for those that are not worked out here. */
static double apply_intrinsic(sl_intrinsic intrinsic, double a, double b, double c) {
    switch (intrinsic) {
    case SL_INTRINSIC_ABS: return fabs(a);
    case SL_INTRINSIC_CEIL: return ceil(a);
    case SL_INTRINSIC_CLAMP: return fmin(fmax(a, b), c);
    case SL_INTRINSIC_EXP2: return exp2(a);
    case SL_INTRINSIC_FLOOR: return floor(a);
    case SL_INTRINSIC_LOG2: return log2(a);
    case SL_INTRINSIC_MAX: return fmax(a, b);
    case SL_INTRINSIC_MIN: return fmin(a, b);
    case SL_INTRINSIC_POW: return pow(a, b);
    case SL_INTRINSIC_ROUND: return nearbyint(a);
    case SL_INTRINSIC_SQRT: return sqrt(a);
    case SL_INTRINSIC_TRUNC: return trunc(a);
    default: return NAN;
    }
}

/* Component number `i` of `expr`, given its operands' values; NaN if it has none. */
static double component(const sl_expr *expr, const sl_constant *operands, int i) {
    const sl_type *from = expr->operands[0]->type;
    const double *a = operands[0].values;
    const double *b = operands[1].values;
    const double *c = operands[2].values;
    int columns = expr->type->columns;
    switch (expr->kind) {
    case SL_EXPR_INDEX: {
        double at = b[0] * columns + i;
        return at >= 0 && at < from->components ? a[(int)at] : NAN;
    }
    case SL_EXPR_SWIZZLE: return a[expr->components[i]];
    case SL_EXPR_MATRIX_SWIZZLE:
        return a[expr->components[i] / 4 * from->columns + expr->components[i] % 4];
    case SL_EXPR_CONVERT:
        return sl_scalar_convert(
            a[from->components == 1 ? 0 : i / columns * from->columns + i % columns], from->scalar,
            expr->type->scalar);
    case SL_EXPR_UNARY:
    case SL_EXPR_BINARY: {
        double value = apply_operator(expr->op, from->scalar, a[i], b[i]);
        return isinf(value) && from->scalar != SL_FLOAT ? NAN : value;
    }
    case SL_EXPR_SELECT: return a[from->components == 1 ? 0 : i] != 0 ? b[i] : c[i];
    case SL_EXPR_INTRINSIC: return apply_intrinsic(expr->intrinsic, a[i], b[i], c[i]);
    default: return NAN;
    }
}

static bool fold_components(constant_folder *f, const sl_expr *expr, sl_constant *result) {
    sl_constant operands[3] = {0};
    if (expr->operand_count < 1 || expr->operand_count > (int)SL_COUNT(operands)) {
        return false;
    }
    for (int i = 0; i < expr->operand_count; i++) {
        if (!fold(f, expr->operands[i], &operands[i])) {
            return false;
        }
    }
    for (int i = 0; i < expr->type->components; i++) {
        double value = component(expr, operands, i);
        if (isnan(value)) {
            return false;
        }
        result->values[i] = sl_scalar_cast(value, expr->type->scalar);
    }
    return true;
}

static bool fold_construct(constant_folder *f, const sl_expr *expr, sl_constant *result) {
    int filled = 0;
    for (int i = 0; i < expr->operand_count; i++) {
        sl_constant part;
        if (!fold(f, expr->operands[i], &part)) {
            return false;
        }
        for (int k = 0; k < expr->operands[i]->type->components; k++) {
            result->values[filled++] = part.values[k];
        }
    }
    return true;
}

/* The expression that a constant, or a part of a constant struct or array, was given; or NULL. */
static const sl_expr *find_definition(constant_folder *f, const sl_expr *expr) {
    if (expr->kind == SL_EXPR_VARIABLE) {
        const sl_variable *variable = expr->variable;
        bool is_fixed = variable->is_const && (variable->storage == SL_STORAGE_STATIC ||
                                               variable->storage == SL_STORAGE_LOCAL);
        return is_fixed ? variable->initializer : NULL;
    }
    bool selects = expr->kind == SL_EXPR_FIELD || expr->kind == SL_EXPR_INDEX;
    if (!selects || !sl_type_is_aggregate(expr->operands[0]->type) || ++f->steps > MAX_STEPS) {
        return NULL;
    }
    const sl_expr *whole = find_definition(f, expr->operands[0]);
    sl_constant index = {{expr->kind == SL_EXPR_FIELD ? expr->field : 0}};
    if (!whole || whole->kind != SL_EXPR_CONSTRUCT ||
        (expr->kind == SL_EXPR_INDEX && !fold(f, expr->operands[1], &index))) {
        return NULL;
    }
    double at = index.values[0];
    return at >= 0 && at < whole->operand_count ? whole->operands[(int)at] : NULL;
}

static bool fold(constant_folder *f, const sl_expr *expr, sl_constant *result) {
    if (!expr || !sl_type_is_numeric(expr->type) || expr->has_effects || ++f->steps > MAX_STEPS ||
        f->depth >= MAX_DEPTH) {
        return false;
    }
    if (expr->kind == SL_EXPR_CONSTANT) {
        result->values[0] = expr->value;
        return true;
    }
    f->depth++;
    const sl_expr *definition = find_definition(f, expr);
    bool folded = false;
    if (definition) {
        folded = fold(f, definition, result);
    } else if (expr->kind == SL_EXPR_CONSTRUCT) {
        folded = fold_construct(f, expr, result);
    } else {
        folded = fold_components(f, expr, result);
    }
    f->depth--;
    return folded;
}

bool sl_expr_fold(const sl_expr *expr, sl_constant *result) {
    constant_folder f = {0};
    return fold(&f, expr, result);
}

bool sl_expr_fold_counting(const sl_expr *expr, sl_constant *result, size_t *step_count) {
    constant_folder f = {0};
    bool folded = fold(&f, expr, result);
    *step_count = (size_t)f.steps;
    return folded;
}

/* FXC multiplies where that takes few instructions: 2n + 1 for n components, or n + 1 if the
 * exponent is negative. Exponents up to 8 are always expanded, which covers scalar 7. */
bool sl_expr_get_integer_exponent(const sl_expr *power, int *exponent) {
    enum { MAX_ALWAYS_EXPANDED = 8, MAX_EXPONENT = 512 };
    sl_constant folded;
    int component_count = power->type->columns;
    if (!sl_expr_fold(power->operands[1], &folded)) {
        return false;
    }
    double value = folded.values[0];
    for (int i = 0; i < component_count; i++) {
        if (folded.values[i] != floor(value) || fabs(value) > MAX_EXPONENT) {
            return false;
        }
    }
    *exponent = (int)value;
    int multiplication_count = 0;
    for (int rest = (int)fabs(value); rest > 1; rest /= 2) {
        multiplication_count += 1 + rest % 2;
    }
    return value < 0
               ? multiplication_count <= component_count + 1
               : value <= MAX_ALWAYS_EXPANDED || multiplication_count <= 2 * component_count + 1;
}
