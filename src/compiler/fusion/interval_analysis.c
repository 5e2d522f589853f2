/* interval_analysis.c: interval arithmetic over the graph, starting from "distance / range is at
 * least 1". Zero times anything is zero here: a NaN that it might give is also written as zero. */
#include "compiler/fusion/interval_analysis.h"

#include <math.h>

typedef struct interval {
    double low, high;
} interval;

static const interval anything = {-INFINITY, INFINITY};
static const interval zero = {0, 0};

static bool is_zero(interval a) {
    return a.low == 0 && a.high == 0;
}

static interval add_intervals(interval a, interval b) {
    return (interval){a.low + b.low, a.high + b.high};
}

static interval subtract_intervals(interval a, interval b) {
    return (interval){a.low - b.high, a.high - b.low};
}

static interval compute_interval_hull(interval a, interval b) {
    return (interval){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static interval scale_interval(interval a, double by) {
    double first = a.low == 0 || by == 0 ? 0 : a.low * by;
    double second = a.high == 0 || by == 0 ? 0 : a.high * by;
    return (interval){fmin(first, second), fmax(first, second)};
}

static interval multiply_intervals(interval a, interval b) {
    return compute_interval_hull(scale_interval(a, b.low), scale_interval(a, b.high));
}

static interval divide_intervals(interval a, interval b) {
    return multiply_intervals(a, b.low > 0 || b.high < 0 ? (interval){1 / b.high, 1 / b.low}
                                                         : anything);
}

static interval map_interval(double (*rising)(double, double), interval a, interval b) {
    return (interval){rising(a.low, b.low), rising(a.high, b.high)};
}

static interval clamp_interval(interval a, interval low, interval high) {
    return map_interval(fmin, map_interval(fmax, a, low), high);
}

static interval compare_intervals(interval a, interval b) {
    return (interval){a.high < b.low, a.low < b.high};
}

static interval negate_condition(interval truth) {
    return subtract_intervals((interval){1, 1}, truth);
}

static interval bound_operator(const sl_graph_node *node, const interval *x) {
    if (node->scalar != SL_FLOAT && node->scalar != SL_BOOL) {
        return anything; /* integers wrap and truncate */
    }
    switch (node->op) {
    case SL_OP_NEGATE: return subtract_intervals(zero, x[0]);
    case SL_OP_NOT: return negate_condition(x[0]);
    case SL_OP_ADD: return add_intervals(x[0], x[1]);
    case SL_OP_SUBTRACT: return subtract_intervals(x[0], x[1]);
    case SL_OP_MULTIPLY: return multiply_intervals(x[0], x[1]);
    case SL_OP_DIVIDE: return divide_intervals(x[0], x[1]);
    case SL_OP_LESS: return compare_intervals(x[0], x[1]);
    case SL_OP_GREATER: return compare_intervals(x[1], x[0]);
    case SL_OP_LESS_EQUAL: return negate_condition(compare_intervals(x[1], x[0]));
    case SL_OP_GREATER_EQUAL: return negate_condition(compare_intervals(x[0], x[1]));
    case SL_OP_AND: return map_interval(fmin, x[0], x[1]);
    case SL_OP_OR: return map_interval(fmax, x[0], x[1]);
    default: return anything;
    }
}

static interval bound_intrinsic(const sl_graph_node *node, const interval *x) {
    interval total = zero;
    switch (node->intrinsic) {
    case SL_INTRINSIC_MIN: return map_interval(fmin, x[0], x[1]);
    case SL_INTRINSIC_MAX: return map_interval(fmax, x[0], x[1]);
    case SL_INTRINSIC_CLAMP: return clamp_interval(x[0], x[1], x[2]);
    case SL_INTRINSIC_ABS: return (interval){fmax(x[0].low, 0), fmax(x[0].high, -x[0].low)};
    case SL_INTRINSIC_SQRT: return (interval){sqrt(fmax(x[0].low, 0)), sqrt(fmax(x[0].high, 0))};
    case SL_INTRINSIC_FLOOR:
    case SL_INTRINSIC_CEIL:
    case SL_INTRINSIC_ROUND: return (interval){floor(x[0].low), ceil(x[0].high)};
    case SL_INTRINSIC_STEP: return negate_condition(compare_intervals(x[1], x[0]));
    case SL_INTRINSIC_POW: return is_zero(x[0]) && x[1].low > 0 ? zero : anything;
    case SL_INTRINSIC_LERP:
        return add_intervals(multiply_intervals(x[0], negate_condition(x[2])),
                             multiply_intervals(x[1], x[2]));
    case SL_INTRINSIC_SMOOTHSTEP:
        return (interval){
            0,
            divide_intervals(subtract_intervals(x[2], x[0]), subtract_intervals(x[1], x[0])).high >
                0};
    case SL_INTRINSIC_DOT:
        for (size_t i = 0; i < node->count / 2; i++) {
            total = add_intervals(total, multiply_intervals(x[i], x[node->count / 2 + i]));
        }
        return total;
    default: return anything;
    }
}

/* The falloff texture ends in a zero texel, and is clamped. For a spot light, the first light
 * texture is the cookie instead. */
static bool reads_beyond_falloff(const sl_graph_node *call, const interval *bounds, bool spot) {
    const sl_expr *form = call->form;
    if (form->kind != SL_EXPR_TEXTURE || form->texture.op != SL_TEXTURE_SAMPLE ||
        form->texture.shape != SL_SHAPE_2D || form->operands[SL_SLOT_STATE] ||
        form->operands[SL_SLOT_OFFSET]) {
        return false;
    }
    return sl_str_is(call->operands[0]->variable->name,
                     spot ? "_LightTextureB0" : "_LightTexture0") &&
           bounds[call->operands[1]->id].low >= 1;
}

static interval bound_node(const sl_graph_node *node, const interval *bounds, bool spot) {
    interval x[SL_MAX_NODE_OPERANDS] = {0};
    for (size_t i = 0; i < node->count; i++) {
        x[i] = bounds[node->operands[i]->id];
    }
    switch (node->kind) {
    case SL_NODE_CONSTANT: return (interval){node->value, node->value};
    case SL_NODE_OPERATOR: return bound_operator(node, x);
    case SL_NODE_INTRINSIC: return bound_intrinsic(node, x);
    case SL_NODE_CONVERT: return node->scalar == SL_FLOAT || is_zero(x[0]) ? x[0] : anything;
    case SL_NODE_SELECT:
        return x[0].low > 0 ? x[1] : x[0].high < 1 ? x[2] : compute_interval_hull(x[1], x[2]);
    case SL_NODE_EXTRACT:
        return node->index == 0 && reads_beyond_falloff(node->operands[0], bounds, spot) ? zero
                                                                                         : anything;
    default: return anything;
    }
}

/* The usual ways to write distance / range, or its square. */
static sl_graph_nodes list_relative_distances(sl_graph *g, const sl_graph_node *const world[3]) {
    const sl_graph_node *inverse_range =
        sl_graph_add_engine_uniform(g, SL_U_LIGHT_POSITION_RANGE, 3, true);
    const sl_graph_node *coordinates[4];
    sl_graph_nodes ways = {0};
    sl_graph_transform_point(g, SL_U_WORLD_TO_LIGHT, world, coordinates);
    SL_PUSH(g->arena, &ways, sl_graph_add_dot(g, coordinates, coordinates, 3));
    for (int towards_light = 0; towards_light < 2; towards_light++) {
        const sl_graph_node *offset[3];
        for (int i = 0; i < 3; i++) {
            const sl_graph_node *ends[2] = {
                world[i], sl_graph_add_engine_uniform(g, SL_U_LIGHT_POSITION, i, true)};
            offset[i] =
                sl_graph_add_binary(g, SL_OP_SUBTRACT, ends[towards_light], ends[!towards_light]);
            coordinates[i] = sl_graph_add_binary(g, SL_OP_MULTIPLY, offset[i], inverse_range);
        }
        const sl_graph_node *square = sl_graph_add_dot(g, offset, offset, 3);
        const sl_graph_node *factors[][2] = {
            {sl_graph_add_intrinsic(g, SL_INTRINSIC_SQRT, square), inverse_range},
            {sl_graph_add_binary(g, SL_OP_MULTIPLY, square, inverse_range), inverse_range},

        };
        SL_PUSH(g->arena, &ways, sl_graph_add_dot(g, coordinates, coordinates, 3));
        for (size_t i = 0; i < SL_COUNT(factors); i++) {
            SL_PUSH(g->arena, &ways,
                    sl_graph_add_binary(g, SL_OP_MULTIPLY, factors[i][0], factors[i][1]));
        }
    }
    return ways;
}

bool sl_terms_are_zero_beyond_range(sl_graph *g, const sl_graph_node *const world[3], bool spot,
                                    const sl_graph_node *const *terms, int count) {
    sl_graph_nodes distances = list_relative_distances(g, world);
    interval *bounds = SL_NEW_ARRAY(g->arena, interval, g->nodes.count);
    for (size_t i = 0; i < distances.count; i++) {
        bounds[distances.items[i]->id] = (interval){1, INFINITY};
    }
    for (size_t id = 0; id < g->nodes.count; id++) {
        const sl_graph_node *node = g->nodes.items[id];
        interval found = is_zero(bounds[id]) ? bound_node(node, bounds, spot) : bounds[id];
        found = found.low <= found.high ? found : anything;
        bounds[id] =
            node->scalar == SL_BOOL ? clamp_interval(found, zero, (interval){1, 1}) : found;
    }
    for (int i = 0; i < count; i++) {
        if (!is_zero(bounds[terms[i]->id])) {
            return false;
        }
    }
    return true;
}
