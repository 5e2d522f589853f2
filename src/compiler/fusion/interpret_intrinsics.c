/* interpret_intrinsics.c: intrinsics as graph nodes. Those on whole vectors are broken up as
 * drivers do it, so that their parts can be shared and reasoned about. */
#include "compiler/fusion/symbolic_interpreter.h"

static const sl_graph_node *multiply_nodes(sl_graph *g, const sl_graph_node *a,
                                           const sl_graph_node *b) {
    return sl_graph_add_binary(g, SL_OP_MULTIPLY, a, b);
}

static const sl_graph_node *subtract_nodes(sl_graph *g, const sl_graph_node *a,
                                           const sl_graph_node *b) {
    return sl_graph_add_binary(g, SL_OP_SUBTRACT, a, b);
}

static const sl_graph_node *compute_matrix_product(sl_graph *g, const sl_expr *expr,
                                                   const sl_components *operands, int i) {
    const sl_type *right = expr->operands[1]->type;
    int inner = expr->operands[0]->type->columns;
    int columns = right->kind == SL_TYPE_MATRIX ? right->columns : 1;
    const sl_graph_node *column[4];
    for (int k = 0; k < inner; k++) {
        column[k] = operands[1][k * columns + i % columns];
    }
    return sl_graph_add_dot(g, operands[0] + i / columns * inner, column, inner);
}

static const sl_graph_node *compute_distance(sl_graph *g, const sl_components *operands,
                                             int count) {
    const sl_graph_node *between[4];
    for (int i = 0; i < count; i++) {
        between[i] = subtract_nodes(g, operands[0][i], operands[1][i]);
    }
    return sl_graph_add_intrinsic(g, SL_INTRINSIC_SQRT,
                                  sl_graph_add_dot(g, between, between, count));
}

static const sl_graph_node *reduce_nodes(sl_graph *g, sl_operator op,
                                         const sl_graph_node *const *parts, int count) {
    const sl_graph_node *result = parts[0];
    for (int i = 1; i < count; i++) {
        result = sl_graph_add_binary(g, op, result, parts[i]);
    }
    return result;
}

/* In the emitter's order of multiplications. */
static const sl_graph_node *raise_to_power(sl_graph *g, const sl_graph_node *base, int exponent) {
    if (exponent < 0) {
        return sl_graph_add_binary(g, SL_OP_DIVIDE, sl_graph_add_float(g, 1),
                                   raise_to_power(g, base, -exponent));
    }
    if (exponent < 2) {
        return exponent == 0 ? sl_graph_add_float(g, 1) : base;
    }
    const sl_graph_node *root = raise_to_power(g, base, exponent / 2);
    const sl_graph_node *square = multiply_nodes(g, root, root);
    return exponent % 2 ? multiply_nodes(g, square, base) : square;
}

static const sl_graph_node *evaluate_component(sl_graph *g, const sl_expr *expr,
                                               const sl_components *operands, int i) {
    sl_components a = operands[0];
    sl_components b = operands[expr->operand_count > 1];
    const sl_type *type = expr->operands[0]->type;
    int count = type->components;
    int exponent = 0;
    if (expr->intrinsic == SL_INTRINSIC_POW && sl_expr_get_integer_exponent(expr, &exponent)) {
        return raise_to_power(g, a[i], exponent);
    }
    switch (expr->intrinsic) {
    case SL_INTRINSIC_ALL: return reduce_nodes(g, SL_OP_AND, a, count);
    case SL_INTRINSIC_ANY: return reduce_nodes(g, SL_OP_OR, a, count);
    case SL_INTRINSIC_DOT: return sl_graph_add_dot(g, a, b, count);
    case SL_INTRINSIC_DISTANCE: return compute_distance(g, operands, count);
    case SL_INTRINSIC_LENGTH:
        return sl_graph_add_intrinsic(g, SL_INTRINSIC_SQRT, sl_graph_add_dot(g, a, a, count));
    case SL_INTRINSIC_NORMALIZE:
        return multiply_nodes(
            g, a[i],
            sl_graph_add_intrinsic(g, SL_INTRINSIC_RSQRT, sl_graph_add_dot(g, a, a, count)));
    case SL_INTRINSIC_CROSS:
        return subtract_nodes(g, multiply_nodes(g, a[(i + 1) % 3], b[(i + 2) % 3]),
                              multiply_nodes(g, a[(i + 2) % 3], b[(i + 1) % 3]));
    case SL_INTRINSIC_REFLECT:
        return subtract_nodes(g, a[i],
                              multiply_nodes(g,
                                             multiply_nodes(g, sl_graph_add_float(g, 2),
                                                            sl_graph_add_dot(g, a, b, count)),
                                             b[i]));
    case SL_INTRINSIC_MUL: return compute_matrix_product(g, expr, operands, i);
    case SL_INTRINSIC_TRANSPOSE: return a[i % type->rows * type->columns + i / type->rows];
    case SL_INTRINSIC_MAD:
        return sl_graph_add_binary(g, SL_OP_ADD, multiply_nodes(g, a[i], b[i]), operands[2][i]);
    case SL_INTRINSIC_SATURATE: return sl_graph_add_saturate(g, a[i]);
    case SL_INTRINSIC_MODF:
        return subtract_nodes(g, a[i], sl_graph_add_intrinsic(g, SL_INTRINSIC_TRUNC, a[i]));
    default: break;
    }
    sl_graph_node node = {.kind = SL_NODE_INTRINSIC, .scalar = expr->type->scalar};
    node.intrinsic = expr->intrinsic;
    for (int k = 0; k < expr->operand_count; k++) {
        node.operands[node.count++] = operands[k][i];
    }
    return sl_graph_add_node(g, node);
}

static void store_result(sl_interpreter *m, const sl_expr *target, sl_intrinsic intrinsic,
                         sl_components of) {
    const sl_graph_node *value[4];
    for (int i = 0; i < target->type->components; i++) {
        value[i] = sl_graph_add_intrinsic(m->graph, intrinsic, of[i]);
    }
    sl_interpreter_store(m, target, value);
}

sl_components sl_interpreter_evaluate_intrinsic(sl_interpreter *m, const sl_expr *expr,
                                                const sl_components *operands) {
    sl_graph *g = m->graph;
    sl_components value = sl_interpreter_create_zero(m, expr->type);
    switch (expr->intrinsic) {
    case SL_INTRINSIC_DETERMINANT:
    case SL_INTRINSIC_DST:
    case SL_INTRINSIC_FACE_FORWARD:
    case SL_INTRINSIC_LIT:
    case SL_INTRINSIC_REFRACT: return sl_graph_add_call(g, expr, operands);
    case SL_INTRINSIC_CLIP:
        for (int i = 0; i < expr->operands[0]->type->components; i++) {
            sl_interpreter_discard_if(
                m, sl_graph_add_binary(g, SL_OP_LESS, operands[0][i], sl_graph_add_float(g, 0)));
        }
        return value;
    case SL_INTRINSIC_SINCOS:
        store_result(m, expr->operands[1], SL_INTRINSIC_SIN, operands[0]);
        store_result(m, expr->operands[2], SL_INTRINSIC_COS, operands[0]);
        return value;
    case SL_INTRINSIC_MODF:
        store_result(m, expr->operands[1], SL_INTRINSIC_TRUNC, operands[0]);
        break;
    case SL_INTRINSIC_FREXP: sl_graph_abort(g, "it calls frexp"); return value;
    default: break;
    }
    for (int i = 0; i < expr->type->components; i++) {
        value[i] = evaluate_component(g, expr, operands, i);
    }
    return value;
}
