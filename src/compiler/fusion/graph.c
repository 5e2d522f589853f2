#include "compiler/fusion/graph.h"

#include <stddef.h>
#include <string.h>

/* Standard needs about 2,000. Far beyond that, straight-line code is slower than its branches. */
enum { MAX_NODES = 30000 };

void sl_graph_abort(sl_graph *g, const char *why) {
    g->failure_reason = g->failure_reason ? g->failure_reason : why;
}

static sl_str get_identity_key(const sl_graph_node *node) {
    size_t length = offsetof(sl_graph_node, operands) - offsetof(sl_graph_node, value);
    return (sl_str){(const char *)&node->value, length + node->count * sizeof node->operands[0]};
}

static const sl_graph_node *intern(sl_graph *g, const sl_graph_node *node) {
    sl_graph_node *kept = sl_map_get(&g->by_identity, get_identity_key(node));
    if (kept) {
        return kept;
    }
    kept = sl_copy(g->arena, node, 1, sizeof *node);
    kept->id = (int)g->nodes.count;
    for (size_t i = 0; i < node->count; i++) {
        kept->depends |= node->operands[i]->depends;
    }
    SL_PUSH(g->arena, &g->nodes, kept);
    sl_map_put(g->arena, &g->by_identity, get_identity_key(kept), kept);
    if (g->nodes.count > MAX_NODES) {
        sl_graph_abort(g, "the passes are too long to gain from it");
    }
    return kept;
}

const sl_graph_node *sl_graph_add_constant(sl_graph *g, sl_scalar scalar, double value) {
    return intern(
        g, &(sl_graph_node){.kind = SL_NODE_CONSTANT, .scalar = scalar, .value = value + 0.0});
}

const sl_graph_node *sl_graph_add_float(sl_graph *g, double value) {
    return sl_graph_add_constant(g, SL_FLOAT, (float)value);
}

static const sl_graph_node *fold_node(sl_graph *g, const sl_graph_node *node) {
    const sl_expr *operands[SL_MAX_NODE_OPERANDS];
    for (size_t i = 0; i < node->count; i++) {
        if (node->operands[i]->kind != SL_NODE_CONSTANT) {
            return NULL;
        }
    }
    for (size_t i = 0; i < node->count; i++) {
        operands[i] = sl_node_to_expr(g->arena, node->operands[i], NULL);
    }
    sl_constant result;
    return sl_expr_fold(sl_node_to_expr(g->arena, node, operands), &result)
               ? sl_graph_add_constant(g, node->scalar, result.values[0])
               : NULL;
}

static bool are_opposites(const sl_graph_node *a, const sl_graph_node *b) {
    return (sl_node_is_operator(a, SL_OP_NOT) && a->operands[0] == b) ||
           (sl_node_is_operator(b, SL_OP_NOT) && b->operands[0] == a);
}

/* Like drivers, this takes 0 * x to be 0 whatever x is. A commutative operator has any constant
 * second. */
static const sl_graph_node *simplify_operator(sl_graph *g, const sl_graph_node *node) {
    const sl_graph_node *a = node->operands[0];
    const sl_graph_node *b = node->operands[1];
    switch (node->op) {
    case SL_OP_NEGATE:
    case SL_OP_NOT: return sl_node_is_operator(a, node->op) ? a->operands[0] : NULL;
    case SL_OP_ADD:
    case SL_OP_SUBTRACT: return sl_node_is_constant(b, 0) ? a : NULL;
    case SL_OP_MULTIPLY:
        return sl_node_is_constant(b, 0) ? b : sl_node_is_constant(b, 1) ? a : NULL;
    case SL_OP_DIVIDE: return sl_node_is_constant(b, 1) ? a : NULL;
    case SL_OP_AND:
    case SL_OP_OR: {
        double deciding = node->op == SL_OP_OR;
        if (sl_node_is_constant(b, deciding) || are_opposites(a, b)) {
            return sl_graph_add_constant(g, SL_BOOL, deciding);
        }
        return a == b || b->kind == SL_NODE_CONSTANT ? a : NULL;
    }
    default: return NULL;
    }
}

static const sl_graph_node *simplify_intrinsic(const sl_graph_node *node) {
    const sl_graph_node *const *operands = node->operands;
    if (node->intrinsic == SL_INTRINSIC_LERP) {
        return sl_node_is_constant(operands[2], 1)                                 ? operands[1]
               : sl_node_is_constant(operands[2], 0) || operands[0] == operands[1] ? operands[0]
                                                                                   : NULL;
    }
    bool clamps_again = node->intrinsic == SL_INTRINSIC_CLAMP &&
                        sl_node_is_intrinsic(operands[0], SL_INTRINSIC_CLAMP) &&
                        operands[0]->operands[1] == operands[1] &&
                        operands[0]->operands[2] == operands[2];
    return clamps_again ? operands[0] : NULL;
}

static bool is_commutative(sl_operator op) {
    return op == SL_OP_ADD || op == SL_OP_MULTIPLY || op >= SL_OP_EQUAL;
}

/* The order that commutative operands are kept in. */
static bool is_ordered_after(const sl_graph_node *a, const sl_graph_node *b) {
    bool a_is_constant = a->kind == SL_NODE_CONSTANT;
    return a_is_constant == (b->kind == SL_NODE_CONSTANT) ? a->id > b->id : a_is_constant;
}

const sl_graph_node *sl_graph_add_node(sl_graph *g, sl_graph_node node) {
    if (node.kind == SL_NODE_OPERATOR && is_commutative(node.op) &&
        is_ordered_after(node.operands[0], node.operands[1])) {
        const sl_graph_node *first = node.operands[0];
        node.operands[0] = node.operands[1];
        node.operands[1] = first;
    }
    bool computes = node.kind >= SL_NODE_OPERATOR && node.kind <= SL_NODE_INTRINSIC;
    const sl_graph_node *simpler = computes ? fold_node(g, &node) : NULL;
    if (!simpler && node.kind == SL_NODE_OPERATOR) {
        simpler = simplify_operator(g, &node);
    } else if (!simpler && node.kind == SL_NODE_INTRINSIC) {
        simpler = simplify_intrinsic(&node);
    }
    return simpler ? simpler : intern(g, &node);
}

const sl_graph_node *sl_graph_add_unary(sl_graph *g, sl_operator op, const sl_graph_node *a) {
    return sl_graph_add_node(
        g,
        (sl_graph_node){.kind = SL_NODE_OPERATOR, .scalar = a->scalar, .op = op, .count = 1, {a}});
}

const sl_graph_node *sl_graph_add_binary(sl_graph *g, sl_operator op, const sl_graph_node *a,
                                         const sl_graph_node *b) {
    sl_scalar scalar = op >= SL_OP_LESS ? SL_BOOL : a->scalar;
    return sl_graph_add_node(
        g,
        (sl_graph_node){.kind = SL_NODE_OPERATOR, .scalar = scalar, .op = op, .count = 2, {a, b}});
}

const sl_graph_node *sl_graph_add_conversion(sl_graph *g, const sl_graph_node *a,
                                             sl_scalar scalar) {
    if (a->scalar == scalar) {
        return a;
    }
    return sl_graph_add_node(
        g, (sl_graph_node){.kind = SL_NODE_CONVERT, .scalar = scalar, .count = 1, {a}});
}

const sl_graph_node *sl_graph_add_select(sl_graph *g, const sl_graph_node *test,
                                         const sl_graph_node *yes, const sl_graph_node *no) {
    if (sl_node_is_operator(test, SL_OP_NOT)) {
        return sl_graph_add_select(g, test->operands[0], no, yes);
    }
    yes = yes->kind == SL_NODE_SELECT && yes->operands[0] == test ? yes->operands[1] : yes;
    no = no->kind == SL_NODE_SELECT && no->operands[0] == test ? no->operands[2] : no;
    if (test->kind == SL_NODE_CONSTANT || yes == no) {
        return sl_node_is_constant(test, 0) ? no : yes;
    }
    if (yes->scalar == SL_BOOL && (sl_node_is_constant(yes, 1) || sl_node_is_constant(no, 0))) {
        return sl_node_is_constant(yes, 1) ? sl_graph_add_binary(g, SL_OP_OR, test, no)
                                           : sl_graph_add_binary(g, SL_OP_AND, test, yes);
    }
    return intern(g,
                  &(sl_graph_node){
                      .kind = SL_NODE_SELECT, .scalar = yes->scalar, .count = 3, {test, yes, no}});
}

const sl_graph_node *sl_graph_add_intrinsic(sl_graph *g, sl_intrinsic intrinsic,
                                            const sl_graph_node *a) {
    sl_graph_node node = {.kind = SL_NODE_INTRINSIC, .scalar = a->scalar, .count = 1, {a}};
    node.intrinsic = intrinsic;
    return sl_graph_add_node(g, node);
}

const sl_graph_node *sl_graph_add_saturate(sl_graph *g, const sl_graph_node *a) {
    sl_graph_node node = {.kind = SL_NODE_INTRINSIC,
                          .scalar = SL_FLOAT,
                          .count = 3,
                          {a, sl_graph_add_float(g, 0), sl_graph_add_float(g, 1)}};
    node.intrinsic = SL_INTRINSIC_CLAMP;
    return sl_graph_add_node(g, node);
}

/* If the vector is another times one factor that changes with the light, leaves that other vector
 * and returns the factor; otherwise returns 1. */
static const sl_graph_node *extract_light_factor(sl_graph *g, const sl_graph_node **vector,
                                                 int count) {
    for (int side = 0; side < 2 && sl_node_is_operator(vector[0], SL_OP_MULTIPLY); side++) {
        const sl_graph_node *factor = vector[0]->operands[side];
        const sl_graph_node *rest[4];
        int found = 0;
        while (found < count && sl_node_is_operator(vector[found], SL_OP_MULTIPLY)) {
            const sl_graph_node *const *pair = vector[found]->operands;
            if (pair[0] != factor && pair[1] != factor) {
                break;
            }
            rest[found++] = pair[pair[0] == factor];
        }
        if (found == count && (factor->depends & SL_DEPENDS_ON_LIGHT)) {
            memcpy(vector, rest, count * sizeof *rest);
            return factor;
        }
    }
    return sl_graph_add_float(g, 1);
}

/* Squared, a - b and b - a are the same. */
static const sl_graph_node *strip_negation(sl_graph *g, const sl_graph_node *node) {
    if (sl_node_is_operator(node, SL_OP_SUBTRACT) &&
        is_ordered_after(node->operands[0], node->operands[1])) {
        return sl_graph_add_binary(g, SL_OP_SUBTRACT, node->operands[1], node->operands[0]);
    }
    return sl_node_is_operator(node, SL_OP_NEGATE) ? node->operands[0] : node;
}

/* Scaling the result in place of a vector takes fewer operations in the loop, need not wait for a
 * square root, and lets falloff and the light's direction share one squared distance. */
static const sl_graph_node *factor_dot(sl_graph *g, const sl_graph_node **a,
                                       const sl_graph_node **b, int count) {
    bool is_real = a[0]->scalar == SL_FLOAT;
    const sl_graph_node *factor = sl_graph_add_constant(g, a[0]->scalar, 1);
    if (is_real) {
        factor = extract_light_factor(g, a, count);
        factor = sl_graph_add_binary(g, SL_OP_MULTIPLY, factor, extract_light_factor(g, b, count));
    }
    sl_graph_node node = {
        .kind = SL_NODE_INTRINSIC, .scalar = a[0]->scalar, .count = 2 * (size_t)count};
    node.intrinsic = SL_INTRINSIC_DOT;
    bool swaps = is_ordered_after(a[0], b[0]);
    for (int i = 0; i < count; i++) {
        if (a[i] == b[i]) {
            a[i] = b[i] = strip_negation(g, a[i]);
        }
        node.operands[i] = swaps ? b[i] : a[i];
        node.operands[count + i] = swaps ? a[i] : b[i];
    }
    return sl_graph_add_binary(g, SL_OP_MULTIPLY, intern(g, &node), factor);
}

const sl_graph_node *sl_graph_add_dot(sl_graph *g, const sl_graph_node *const *a,
                                      const sl_graph_node *const *b, int count) {
    const sl_graph_node *kept[2][4];
    int terms = 0;
    bool is_constant = true;
    for (int i = 0; i < count; i++) {
        if (!sl_node_is_constant(a[i], 0) && !sl_node_is_constant(b[i], 0)) {
            kept[0][terms] = a[i];
            kept[1][terms++] = b[i];
            is_constant &= a[i]->kind == SL_NODE_CONSTANT && b[i]->kind == SL_NODE_CONSTANT;
        }
    }
    if (terms > 1 && !is_constant) {
        return factor_dot(g, kept[0], kept[1], terms);
    }
    const sl_graph_node *sum = sl_graph_add_constant(g, a[0]->scalar, 0);
    for (int i = 0; i < terms; i++) {
        sum = sl_graph_add_binary(g, SL_OP_ADD, sum,
                                  sl_graph_add_binary(g, SL_OP_MULTIPLY, kept[0][i], kept[1][i]));
    }
    return sum;
}

const sl_graph_node *sl_graph_add_input(sl_graph *g, sl_stage_variable_role role, int location,
                                        int component) {
    if (role == SL_PORT_MESH && location == SL_VERTEX_POSITION && component == 3) {
        return sl_graph_add_float(g, 1);
    }
    sl_graph_node node = {.kind = SL_NODE_INPUT, .depends = SL_DEPENDS_ON_VERTEX, .role = role};
    node.index = location * 4 + component;
    node.scalar = role == SL_PORT_VERTEX_ID || role == SL_PORT_PRIMITIVE_ID ? SL_INT
                  : role == SL_PORT_IS_FRONT_FACE                           ? SL_BOOL
                                                                            : SL_FLOAT;
    return intern(g, &node);
}

/* One variable stands for a uniform in both passes. */
static const sl_variable *intern_variable(sl_graph *g, sl_str name, const sl_type *type) {
    const sl_type *element = type->kind == SL_TYPE_ARRAY ? type->element : type;
    const char *key =
        sl_format(g->arena, "%.*s %d %d %d %d %d", SL_STR_ARG(name), type->kind, type->components,
                  element->scalar, element->columns, element->shape);
    sl_variable *variable = sl_map_get(&g->variables, sl_str_from_cstring(key));
    if (!variable) {
        variable =
            sl_build_variable(g->arena, sl_str_copy(g->arena, name), type, SL_STORAGE_UNIFORM);
        sl_map_put(g->arena, &g->variables, sl_str_from_cstring(key), variable);
    }
    return variable;
}

const sl_graph_node *sl_graph_add_engine_uniform(sl_graph *g, sl_engine_uniform uniform, int index,
                                                 bool additive) {
    const sl_engine_uniform_info *about = sl_engine_uniform_get_info(uniform);
    bool is_local_light = additive && !g->directional;
    if (about->rate == SL_RATE_INSTANCE && index >= 12) {
        return sl_graph_add_float(g, index == 15);
    }
    if (uniform == SL_U_LIGHT_POSITION && index == 3) {
        return sl_graph_add_float(g, is_local_light);
    }
    if (uniform == SL_U_LIGHT_POSITION_RANGE && index < 3 && is_local_light) {
        uniform = SL_U_LIGHT_POSITION;
    }
    sl_graph_node node = {.scalar = SL_FLOAT, .index = index};
    if (additive && about->rate == SL_RATE_LIGHT) {
        node.kind = SL_NODE_LIGHT;
        node.depends = SL_DEPENDS_ON_LIGHT;
        node.uniform = uniform;
        return intern(g, &node);
    }
    const sl_type *type = about->rows == 1 ? sl_type_vector(SL_FLOAT, 4) : sl_type_matrix(4, 4);
    type = about->length == 1 ? type : sl_build_array_type(g->arena, type, about->length);
    node.kind = SL_NODE_UNIFORM;
    node.depends = about->rate == SL_RATE_INSTANCE ? SL_DEPENDS_ON_VERTEX : 0;
    node.variable = intern_variable(g, sl_str_from_cstring(about->name), type);
    return intern(g, &node);
}

const sl_graph_node *sl_graph_add_uniform(sl_graph *g, const sl_variable *variable, int index,
                                          bool additive) {
    const sl_type *type = variable->type;
    const sl_type *element = type->kind == SL_TYPE_ARRAY ? type->element : type;
    sl_engine_uniform engine = sl_engine_uniform_find(variable->name);
    if (type->kind == SL_TYPE_SCALAR && sl_map_get(&g->zero_uniform_set, variable->name)) {
        return sl_graph_add_constant(g, type->scalar, 0);
    }
    if (engine == SL_U_NONE || type->opaque) {
        return intern(g, &(sl_graph_node){.kind = SL_NODE_UNIFORM,
                                          .scalar = type->opaque ? SL_FLOAT : element->scalar,
                                          .variable = intern_variable(g, variable->name, type),
                                          .index = index});
    }
    const sl_engine_uniform_info *about = sl_engine_uniform_get_info(engine);
    int item = index / element->components;
    int row = index % element->components / element->columns;
    if (item >= about->length || row >= about->rows) {
        return sl_graph_add_constant(g, element->scalar, 0);
    }
    int lvalue = (item * about->rows + row) * 4 + index % element->columns;
    return sl_graph_add_conversion(g, sl_graph_add_engine_uniform(g, engine, lvalue, additive),
                                   element->scalar);
}

void sl_graph_transform_point(sl_graph *g, sl_engine_uniform matrix,
                              const sl_graph_node *const point[3], const sl_graph_node *result[4]) {
    const sl_graph_node *column[4] = {point[0], point[1], point[2], sl_graph_add_float(g, 1)};
    for (int i = 0; i < 4; i++) {
        const sl_graph_node *row[4];
        for (int k = 0; k < 4; k++) {
            row[k] = sl_graph_add_engine_uniform(g, matrix, i * 4 + k, true);
        }
        result[i] = sl_graph_add_dot(g, row, column, 4);
    }
}

/* One expression stands for all that differ from it only in their operands' values. */
static const sl_expr *intern_form(sl_graph *g, const sl_expr *expr) {
    sl_buf key = {.arena = g->arena};
    if (expr->kind == SL_EXPR_TEXTURE) {
        sl_buf_printf(&key, "%d %d %d:", expr->texture.op, expr->texture.shape,
                      expr->texture.channel);
    } else {
        sl_buf_printf(&key, "%d:", expr->intrinsic);
    }
    for (int i = 0; i < expr->operand_count; i++) {
        sl_buf_printf(&key, " %d", expr->operands[i] ? expr->operands[i]->type->components : 0);
    }
    sl_expr *form = sl_map_get(&g->forms, sl_buf_to_str(&key));
    if (!form) {
        form = sl_copy(g->arena, expr, 1, sizeof *expr);
        sl_map_put(g->arena, &g->forms, sl_buf_to_str(&key), form);
    }
    return form;
}

sl_components sl_graph_add_call(sl_graph *g, const sl_expr *expr, const sl_components *operands) {
    sl_graph_node call = {
        .kind = SL_NODE_CALL, .scalar = expr->type->scalar, .form = intern_form(g, expr)};
    for (int i = 0; i < expr->operand_count; i++) {
        for (int k = 0; expr->operands[i] && k < expr->operands[i]->type->components; k++) {
            call.operands[call.count++] = operands[i][k];
        }
    }
    sl_graph_node part = {
        .kind = SL_NODE_EXTRACT, .scalar = call.scalar, .count = 1, {intern(g, &call)}};
    sl_components result = SL_NEW_ARRAY(g->arena, const sl_graph_node *, expr->type->components);
    for (; part.index < expr->type->components; part.index++) {
        result[part.index] = intern(g, &part);
    }
    return result;
}
