/* intrinsics.c: types the calls of intrinsics, from their signatures in intrinsics.h. */
#include "compiler/hlsl/strict_rules.h"

#include <string.h>

enum { MAX_PARAMETERS = 3 };

/* OpenGL 3.3 has one kind of derivative, whose fineness is the driver's choice. */
static const struct {
    const char *name;
    sl_intrinsic intrinsic;
} other_names[] = {
    {"ddx_coarse", SL_INTRINSIC_DDX},
    {"ddx_fine", SL_INTRINSIC_DDX},
    {"ddy_coarse", SL_INTRINSIC_DDY},
    {"ddy_fine", SL_INTRINSIC_DDY},
};

void sl_predefine_intrinsics(sl_checker *c) {
    for (sl_intrinsic id = 0; id < SL_INTRINSIC_COUNT; id++) {
        if (sl_intrinsic_get_name(id)[0]) {
            sl_predefine(c, sl_intrinsic_get_name(id), SL_SYMBOL_INTRINSIC)->intrinsic = id;
        }
    }
    for (size_t i = 0; i < SL_COUNT(other_names); i++) {
        sl_predefine(c, other_names[i].name, SL_SYMBOL_INTRINSIC)->intrinsic =
            other_names[i].intrinsic;
    }
}

static bool has_own_rule(sl_intrinsic intrinsic) {
    return sl_intrinsic_get_signature(intrinsic)[0] == '*';
}

static size_t parameter_count(sl_intrinsic intrinsic) {
    if (has_own_rule(intrinsic)) {
        return intrinsic == SL_INTRINSIC_MUL ? 2 : 1;
    }
    return strlen(sl_intrinsic_get_signature(intrinsic)) - 2;
}

/* The type that `letter` stands for, when the arguments have `shared` in common. */
static const sl_type *letter_type(char letter, const sl_type *shared) {
    sl_base real = sl_base_is_float(shared->base) ? shared->base : SL_BASE_FLOAT;
    sl_base number = shared->base == SL_BASE_BOOL ? SL_BASE_INT : shared->base;
    switch (letter) {
    case 'F':
    case 'O': return sl_type_rebase(shared, real);
    case 'N': return sl_type_rebase(shared, number);
    case 'B': return sl_type_rebase(shared, SL_BASE_BOOL);
    case 'I': return sl_type_rebase(shared, SL_BASE_INT);
    case 'U': return sl_type_rebase(shared, SL_BASE_UINT);
    case 'W': return sl_type_rebase(shared, shared->scalar == SL_INT ? SL_BASE_INT : SL_BASE_UINT);
    case 'f': return sl_type_packed(real, 1);
    case 'n': return sl_type_packed(number, 1);
    case 'b': return sl_type_packed(SL_BASE_BOOL, 1);
    case '3':
    case '4': return sl_type_packed(real, letter - '0');
    default: return sl_type_void();
    }
}

static bool takes_shared_shape(char letter) {
    return letter >= 'A' && letter <= 'Z' && letter != 'O';
}

/* Unlike operators, intrinsics take matrices of which neither contains the other. */
static const sl_type *overlap(const sl_type *a, const sl_type *b) {
    if (a->kind != SL_TYPE_MATRIX || b->kind != SL_TYPE_MATRIX) {
        return sl_find_common_type(a, b);
    }
    return sl_type_numeric(SL_MAX(a->base, b->base), SL_MIN(a->rows, b->rows),
                           SL_MIN(a->columns, b->columns));
}

/* What the arguments have in common; NULL if they do not fit the signature. */
static const sl_type *shared_type(sl_intrinsic intrinsic, const sl_exprs *arguments) {
    const sl_type *shared = sl_type_packed(SL_BASE_BOOL, 1);
    for (size_t i = 0; shared && i < arguments->count; i++) {
        const sl_type *type = arguments->items[i]->type;
        bool shapes = takes_shared_shape(sl_intrinsic_get_parameter(intrinsic, (int)i));
        shared = overlap(shared, shapes ? type : sl_type_packed(type->base, 1));
    }
    for (size_t i = 0; shared && i < arguments->count; i++) {
        char letter = sl_intrinsic_get_parameter(intrinsic, (int)i);
        const sl_type *given = arguments->items[i]->type;
        const sl_type *wanted = letter_type(letter, shared);
        uint64_t cost = letter == 'O' ? sl_compute_conversion_cost(wanted, given)
                                      : sl_compute_conversion_cost(given, wanted);
        if (cost == SL_COST_IMPOSSIBLE) {
            return NULL;
        }
    }
    return shared;
}

static bool suits_matrices(sl_intrinsic intrinsic) {
    switch (intrinsic) {
    case SL_INTRINSIC_FACE_FORWARD:
    case SL_INTRINSIC_NORMALIZE:
    case SL_INTRINSIC_REFLECT: return false;
    default: return !strpbrk(sl_intrinsic_get_signature(intrinsic), "fnO");
    }
}

bool sl_intrinsic_accepts(sl_intrinsic intrinsic, const sl_exprs *arguments) {
    if (arguments->count != parameter_count(intrinsic)) {
        return false;
    }
    for (size_t i = 0; i < arguments->count; i++) {
        if (!sl_type_is_numeric(arguments->items[i]->type)) {
            return false;
        }
    }
    const sl_type *first = arguments->items[0]->type;
    if (intrinsic == SL_INTRINSIC_DETERMINANT || intrinsic == SL_INTRINSIC_TRANSPOSE) {
        return first->declared_rows || !first->declared_columns;
    }
    if (has_own_rule(intrinsic)) {
        return intrinsic == SL_INTRINSIC_MUL || first->kind != SL_TYPE_MATRIX;
    }
    const sl_type *shared = shared_type(intrinsic, arguments);
    return shared && (shared->kind != SL_TYPE_MATRIX || suits_matrices(intrinsic));
}

static sl_expr intrinsic_node(sl_intrinsic intrinsic, const sl_type *type, const sl_expr **operands,
                              sl_span at) {
    return (sl_expr){.kind = SL_EXPR_INTRINSIC,
                     .type = type,
                     .span = at,
                     .intrinsic = intrinsic,
                     .operands = operands,
                     .operand_count = (int)parameter_count(intrinsic)};
}

/* any, all and clip look at every row; they are applied to what each row's any or all gives. */
static const sl_expr *reduce_rows(sl_checker *c, sl_expr node) {
    const sl_expr *steps = NULL;
    const sl_expr *matrix = sl_expr_store_temporary(c, node.operands[0], &steps);
    const sl_expr *result = NULL;
    for (int row = 0; row < matrix->type->rows; row++) {
        node.operands[0] = sl_make_part(c, matrix, row);
        const sl_expr *each = sl_make(c, node);
        if (!result || node.intrinsic == SL_INTRINSIC_CLIP) {
            result = sl_make_sequence(c, result, each);
        } else {
            sl_operator op = node.intrinsic == SL_INTRINSIC_ALL ? SL_OP_AND : SL_OP_OR;
            result = sl_check_binary(c, op, result, each, node.span);
        }
    }
    return sl_make_sequence(c, steps, result);
}

static const sl_expr *call_by_signature(sl_checker *c, sl_intrinsic intrinsic,
                                        const sl_call *call) {
    const sl_type *shared = shared_type(intrinsic, &call->arguments);
    const sl_type *result = letter_type(sl_intrinsic_get_signature(intrinsic)[0], shared);
    const sl_expr *operands[MAX_PARAMETERS];
    const sl_type *types[MAX_PARAMETERS];
    sl_expr node = intrinsic_node(intrinsic, result, operands, call->name->span);
    for (int i = 0; i < node.operand_count; i++) {
        operands[i] = call->arguments.items[i];
        types[i] = letter_type(sl_intrinsic_get_parameter(intrinsic, i), shared);
    }
    if (shared->kind != SL_TYPE_MATRIX) {
        return sl_make_call(c, node, types);
    }
    for (int i = 0; i < node.operand_count; i++) {
        operands[i] = sl_convert(c, operands[i], types[i]);
    }
    return result->kind == SL_TYPE_MATRIX ? sl_make_by_rows(c, node) : reduce_rows(c, node);
}

static const sl_expr *outer_product(sl_checker *c, const sl_expr *column, const sl_expr *row,
                                    const sl_type *type, sl_span at) {
    const sl_expr *setup = NULL;
    column = sl_expr_store_temporary(c, column, &setup);
    row = sl_expr_store_temporary(c, row, &setup);
    sl_exprs rows = {0};
    for (int i = 0; i < type->rows; i++) {
        const sl_expr *factor = sl_make_slice(c, column, i, 1);
        SL_PUSH(c->arena, &rows, sl_check_binary(c, SL_OP_MULTIPLY, factor, row, at));
    }
    return sl_make_sequence(c, setup, sl_construct(c, type, &rows, at));
}

/* A vector is a row on the left and a column on the right. The side whose inner size is the larger
 * is cut down, so mul(float4x4, float3) leaves out the last column. */
static const sl_expr *multiply(sl_checker *c, const sl_expr *a, const sl_expr *b, sl_span at) {
    if (!a->type->declared_columns || !b->type->declared_columns) {
        return sl_check_binary(c, SL_OP_MULTIPLY, a, b, at);
    }
    bool a_is_matrix = a->type->declared_rows;
    bool b_is_matrix = b->type->declared_rows;
    int rows = a_is_matrix ? a->type->declared_rows : 1;
    int columns = b_is_matrix ? b->type->declared_columns : 1;
    int inner = SL_MIN(a->type->declared_columns,
                       b_is_matrix ? b->type->declared_rows : b->type->declared_columns);
    sl_base base = SL_MAX(SL_MAX(a->type->base, b->type->base), SL_BASE_INT);
    const sl_type *type = a_is_matrix && b_is_matrix ? sl_type_numeric(base, rows, columns)
                                                     : sl_type_packed(base, rows * columns);
    /* Matrices are stored as floats, whatever they hold. */
    sl_base stored = rows * columns == 1 ? base : SL_MAX(base, SL_BASE_LITERAL_FLOAT);
    const sl_expr *operands[2];
    operands[0] = sl_convert(c, a, sl_type_numeric(stored, a_is_matrix ? rows : 0, inner));
    operands[1] = sl_convert(c, b,
                             b_is_matrix ? sl_type_numeric(stored, inner, columns)
                                         : sl_type_packed(stored, inner));
    const sl_expr *product = NULL;
    if (inner > 1) {
        sl_intrinsic intrinsic = rows * columns == 1 ? SL_INTRINSIC_DOT : SL_INTRINSIC_MUL;
        product = sl_make(c, intrinsic_node(intrinsic, sl_type_rebase(type, stored), operands, at));
    } else if (type->kind == SL_TYPE_MATRIX) {
        product = outer_product(c, operands[0], operands[1], type, at);
    } else {
        product = sl_check_binary(c, SL_OP_MULTIPLY, operands[0], operands[1], at);
    }
    return sl_cast(c, product, type, at);
}

static const sl_expr *reinterpret(sl_checker *c, sl_intrinsic intrinsic, const sl_expr *value,
                                  sl_scalar to, sl_span at) {
    int columns = value->type->columns;
    if (value->type->scalar == SL_BOOL) {
        value = sl_convert(c, value, sl_type_vector(SL_UINT, columns));
    }
    if (value->type->scalar == to) {
        return value;
    }
    return sl_make(c, intrinsic_node(intrinsic, sl_type_vector(to, columns), &value, at));
}

/* Of the top left square, if the matrix is not one. */
static const sl_expr *determinant(sl_checker *c, const sl_expr *matrix, sl_span at) {
    const sl_type *result = letter_type('f', matrix->type);
    int size = SL_MIN(matrix->type->declared_rows, matrix->type->declared_columns);
    if (size < 2) {
        return sl_cast(c, matrix, result, at);
    }
    matrix = sl_convert(c, matrix, sl_type_matrix(size, size));
    return sl_make(c, intrinsic_node(SL_INTRINSIC_DETERMINANT, result, &matrix, at));
}

static const sl_expr *transpose(sl_checker *c, const sl_expr *matrix, sl_span at) {
    const sl_type *from = matrix->type;
    const sl_type *to = sl_type_numeric(from->base, from->declared_columns, from->declared_rows);
    if (from->kind != SL_TYPE_MATRIX) {
        return sl_retype(c, matrix, to);
    }
    return sl_make(c, intrinsic_node(SL_INTRINSIC_TRANSPOSE, to, &matrix, at));
}

static const sl_expr *color_to_bytes(sl_checker *c, const sl_expr *color, sl_span at) {
    static const uint8_t blue_first[] = {2, 1, 0, 3};
    color = sl_convert(c, color, sl_type_vector(SL_FLOAT, 4));
    const sl_expr *scale = sl_make_constant(c, SL_BASE_FLOAT, 255.001953, at);
    color = sl_check_binary(c, SL_OP_MULTIPLY, sl_make_swizzle(c, color, blue_first, 4), scale, at);
    return sl_convert(c, color, sl_type_vector(SL_INT, 4));
}

/* Integer matrices are stored as floats, and doubles have 32 bits. */
static bool is_unsupported_reinterpretation(sl_intrinsic intrinsic, const sl_exprs *arguments) {
    bool reinterprets = intrinsic == SL_INTRINSIC_AS_FLOAT || intrinsic == SL_INTRINSIC_AS_INT ||
                        intrinsic == SL_INTRINSIC_AS_UINT;
    return (intrinsic == SL_INTRINSIC_AS_UINT && arguments->count == 3) ||
           (reinterprets && arguments->count == 1 &&
            arguments->items[0]->type->kind == SL_TYPE_MATRIX);
}

const sl_expr *sl_check_intrinsic(sl_checker *c, sl_intrinsic intrinsic, const sl_call *call) {
    if (is_unsupported_reinterpretation(intrinsic, &call->arguments)) {
        sl_defer_unsupported(c, "reinterpreting a matrix or a double", call->name->span);
        return call->arguments.items[0];
    }
    if (!sl_intrinsic_accepts(intrinsic, &call->arguments)) {
        sl_diag *diag = sl_report_arguments(c, call);
        size_t count = parameter_count(intrinsic);
        if (call->arguments.count != count) {
            sl_diag_help(diag, "it takes %zu argument%s", count, count == 1 ? "" : "s");
        }
        return sl_get_invalid_expr();
    }
    sl_strict_check_intrinsic(c, intrinsic, call);
    sl_span at = call->name->span;
    const sl_expr *first = call->arguments.items[0];
    switch (intrinsic) {
    case SL_INTRINSIC_MUL: return multiply(c, first, call->arguments.items[1], at);
    case SL_INTRINSIC_AS_FLOAT: return reinterpret(c, intrinsic, first, SL_FLOAT, at);
    case SL_INTRINSIC_AS_INT: return reinterpret(c, intrinsic, first, SL_INT, at);
    case SL_INTRINSIC_AS_UINT: return reinterpret(c, intrinsic, first, SL_UINT, at);
    case SL_INTRINSIC_DETERMINANT: return determinant(c, first, at);
    case SL_INTRINSIC_TRANSPOSE: return transpose(c, first, at);
    case SL_INTRINSIC_COLOR_TO_BYTES: return color_to_bytes(c, first, at);
    default: return call_by_signature(c, intrinsic, call);
    }
}
