/* node_expr.c: one node of the graph as a typed tree. */
#include "compiler/fusion/graph.h"

static bool is_same_lvalue(const sl_expr *a, const sl_expr *b) {
    if (a->kind == SL_EXPR_INDEX && b->kind == SL_EXPR_INDEX) {
        return a->operands[1]->value == b->operands[1]->value &&
               is_same_lvalue(a->operands[0], b->operands[0]);
    }
    return a->kind == SL_EXPR_VARIABLE && b->kind == SL_EXPR_VARIABLE && a->variable == b->variable;
}

const sl_expr *sl_build_vector(sl_arena *arena, const sl_type *type, const sl_expr *const *parts) {
    if (type->components == 1) {
        return parts[0];
    }
    for (int i = 0; i < type->components; i++) {
        if (type->kind != SL_TYPE_VECTOR || parts[i]->kind != SL_EXPR_SWIZZLE ||
            !is_same_lvalue(parts[0]->operands[0], parts[i]->operands[0])) {
            return sl_build_expr(arena, SL_EXPR_CONSTRUCT, type, type->components, parts);
        }
    }
    sl_expr *swizzle = sl_build_expr(arena, SL_EXPR_SWIZZLE, type, 1, parts[0]->operands);
    for (int i = 0; i < type->components; i++) {
        swizzle->components[i] = parts[i]->components[0];
    }
    return swizzle;
}

static const sl_expr *build_call(sl_arena *arena, const sl_expr *form,
                                 const sl_expr *const *parts) {
    const sl_expr *operands[SL_SLOT_COUNT] = {0};
    for (int i = 0; i < form->operand_count; i++) {
        if (form->operands[i]) {
            operands[i] = sl_build_vector(arena, form->operands[i]->type, parts);
            parts += form->operands[i]->type->components;
        }
    }
    sl_expr *expr = sl_build_expr(arena, form->kind, form->type, form->operand_count, operands);
    if (form->kind == SL_EXPR_TEXTURE) {
        expr->texture = form->texture;
    } else {
        expr->intrinsic = form->intrinsic;
    }
    return expr;
}

const sl_expr *sl_node_to_expr(sl_arena *arena, const sl_graph_node *node,
                               const sl_expr *const *operands) {
    const sl_type *type = sl_type_vector(node->scalar, 1);
    int count = (int)node->count;
    const sl_expr *vectors[2];
    sl_expr *expr = NULL;
    switch (node->kind) {
    case SL_NODE_CONSTANT: return sl_build_constant(arena, node->scalar, node->value);
    case SL_NODE_CONVERT: return sl_build_expr(arena, SL_EXPR_CONVERT, type, count, operands);
    case SL_NODE_SELECT: return sl_build_expr(arena, SL_EXPR_SELECT, type, count, operands);
    case SL_NODE_CALL: return build_call(arena, node->form, operands);
    case SL_NODE_EXTRACT: return sl_build_element(arena, operands[0], node->index);
    case SL_NODE_OPERATOR:
        expr = sl_build_expr(arena, count == 1 ? SL_EXPR_UNARY : SL_EXPR_BINARY, type, count,
                             operands);
        expr->op = node->op;
        return expr;
    default: break;
    }
    if (node->intrinsic == SL_INTRINSIC_DOT) {
        const sl_type *vector = sl_type_vector(node->scalar, count / 2);
        vectors[0] = sl_build_vector(arena, vector, operands);
        vectors[1] = sl_build_vector(arena, vector, operands + count / 2);
        operands = vectors;
        count = 2;
    }
    expr = sl_build_expr(arena, SL_EXPR_INTRINSIC, type, count, operands);
    expr->intrinsic = node->intrinsic;
    return expr;
}
