#include "compiler/fusion/interpolate.h"

enum {
    MAX_TERMS = 8,   /* beyond this, sending the value for each light takes fewer varyings */
    MAX_VISITS = 400 /* shared nodes are visited again, so the search must be bounded */
};

typedef struct term {
    const sl_graph_node *light;  /* the same at every vertex */
    const sl_graph_node *vertex; /* the same for every light */
} term;

typedef struct sum {
    int count; /* negative if the value has no such form */
    term terms[MAX_TERMS];
} sum;

typedef struct separator {
    sl_graph *graph;
    sl_interpolation how;
    int visits;
} separator;

static const sum no_sum = {.count = -1};

static bool is_mixed(const sl_graph_node *node) {
    return node->depends == (SL_DEPENDS_ON_LIGHT | SL_DEPENDS_ON_VERTEX);
}

static bool is_uniform(const sl_graph_node *node) {
    return !(node->depends & SL_DEPENDS_ON_VERTEX);
}

static const sl_graph_node *create_varying(const separator *s, const sl_graph_node *node) {
    bool is_free = node->count == 0 || (node->depends & SL_DEPENDS_ON_LIGHT);
    if (is_uniform(node) && is_free) {
        return node;
    }
    sl_graph_node sent = {.kind = SL_NODE_VARYING, .scalar = node->scalar, .count = 1, {node}};
    sent.depends = SL_DEPENDS_ON_VERTEX;
    sent.interpolation = s->how;
    return sl_graph_add_node(s->graph, sent);
}

/* The node itself on interpolated operands, if it is linear in those that vary; otherwise NULL.
 * This keeps the user's arithmetic, so light coordinates still look like light coordinates. */
static const sl_graph_node *move_to_fragment_stage(separator *s, const sl_graph_node *node) {
    if (!is_mixed(node)) {
        return create_varying(s, node);
    }
    size_t half = node->count / 2;
    bool is_dot = sl_node_is_intrinsic(node, SL_INTRINSIC_DOT);
    bool is_linear = sl_node_is_operator(node, SL_OP_ADD) ||
                     sl_node_is_operator(node, SL_OP_SUBTRACT) ||
                     sl_node_is_operator(node, SL_OP_NEGATE) ||
                     (sl_node_is_operator(node, SL_OP_DIVIDE) && is_uniform(node->operands[1]));
    if (is_dot || sl_node_is_operator(node, SL_OP_MULTIPLY)) {
        is_linear = true;
        for (size_t i = 0; i < half; i++) {
            is_linear &= is_uniform(node->operands[i]) || is_uniform(node->operands[half + i]);
        }
    }
    if (!is_linear || ++s->visits > MAX_VISITS) {
        return NULL;
    }
    sl_graph_node moved = *node;
    for (size_t i = 0; i < node->count; i++) {
        const sl_graph_node *operand = node->operands[i];
        moved.operands[i] = is_uniform(operand) ? operand : move_to_fragment_stage(s, operand);
        if (!moved.operands[i]) {
            return NULL;
        }
    }
    return is_dot ? sl_graph_add_dot(s->graph, moved.operands, moved.operands + half, (int)half)
                  : sl_graph_add_node(s->graph, moved);
}

static sum add_term(sl_graph *g, sum total, term added) {
    for (int i = 0; i < total.count; i++) {
        if (total.terms[i].light == added.light) {
            total.terms[i].vertex =
                sl_graph_add_binary(g, SL_OP_ADD, total.terms[i].vertex, added.vertex);
            return total;
        }
    }
    if (total.count < 0 || total.count == MAX_TERMS) {
        return no_sum;
    }
    total.terms[total.count++] = added;
    return total;
}

/* total + a * b */
static sum add_product(sl_graph *g, sum total, sum a, sum b) {
    for (int i = 0; i < a.count; i++) {
        for (int k = 0; k < b.count; k++) {
            term product = {
                sl_graph_add_binary(g, SL_OP_MULTIPLY, a.terms[i].light, b.terms[k].light),
                sl_graph_add_binary(g, SL_OP_MULTIPLY, a.terms[i].vertex, b.terms[k].vertex)};
            total = add_term(g, total, product);
        }
    }
    return a.count < 0 || b.count < 0 ? no_sum : total;
}

static sum separate_factors(separator *s, const sl_graph_node *node);

/* The sum of `count` products, of a's nodes with b's. */
static sum multiply_sums(separator *s, const sl_graph_node *const *a, const sl_graph_node *const *b,
                         size_t count) {
    sum total = {0};
    for (size_t i = 0; i < count && total.count >= 0; i++) {
        total = add_product(s->graph, total, separate_factors(s, a[i]), separate_factors(s, b[i]));
    }
    return total;
}

static sum separate_factors(separator *s, const sl_graph_node *node) {
    sl_graph *g = s->graph;
    const sl_graph_node *one = sl_graph_add_float(g, 1);
    const sl_graph_node *const *operands = node->operands;
    if (!is_mixed(node)) {
        return (sum){1,
                     {node->depends & SL_DEPENDS_ON_LIGHT ? (term){node, one} : (term){one, node}}};
    }
    if (++s->visits > MAX_VISITS) {
        return no_sum;
    }
    if (sl_node_is_operator(node, SL_OP_MULTIPLY) || sl_node_is_intrinsic(node, SL_INTRINSIC_DOT)) {
        return multiply_sums(s, operands, operands + node->count / 2, node->count / 2);
    }
    const sl_graph_node *weights[2] = {one, one};
    if (sl_node_is_operator(node, SL_OP_NEGATE) || sl_node_is_operator(node, SL_OP_SUBTRACT)) {
        weights[node->count - 1] = sl_graph_add_float(g, -1);
    } else if (sl_node_is_operator(node, SL_OP_DIVIDE) && !is_mixed(operands[1])) {
        weights[0] = sl_graph_add_binary(g, SL_OP_DIVIDE, one, operands[1]);
        return multiply_sums(s, operands, weights, 1);
    } else if (sl_node_is_intrinsic(node, SL_INTRINSIC_LERP)) {
        weights[0] = sl_graph_add_binary(g, SL_OP_SUBTRACT, one, operands[2]);
        weights[1] = operands[2];
    } else if (!sl_node_is_operator(node, SL_OP_ADD)) {
        return no_sum;
    }
    return multiply_sums(s, operands, weights, SL_MIN(node->count, 2));
}

const sl_graph_node *sl_graph_interpolate(sl_graph *g, const sl_graph_node *node,
                                          sl_interpolation how) {
    separator s = {g, how};
    if (node->scalar != SL_FLOAT) {
        return create_varying(&s, node);
    }
    const sl_graph_node *moved = move_to_fragment_stage(&s, node);
    if (moved) {
        return moved;
    }
    s.visits = 0;
    sum parts = separate_factors(&s, node);
    const sl_graph_node *total = sl_graph_add_float(g, 0);
    for (int i = 0; i < parts.count; i++) {
        const term *part = &parts.terms[i];
        total = sl_graph_add_binary(
            g, SL_OP_ADD, total,
            sl_graph_add_binary(g, SL_OP_MULTIPLY, part->light, create_varying(&s, part->vertex)));
    }
    return parts.count < 0 ? create_varying(&s, node) : total;
}
