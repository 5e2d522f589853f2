/* graph.h: scalar values as a graph in which equal computations are one node.
 *
 * Both passes are run into one graph. "The same value" is then pointer equality, and work that they
 * share, or that no light affects, is found with no further analysis. */
#pragma once

#include "base/map.h"
#include "compiler/ir/builder.h"
#include "compiler/ir/signature.h"

typedef enum sl_graph_node_kind {
    SL_NODE_CONSTANT,  /* `value` */
    SL_NODE_UNIFORM,   /* component `index` of `variable`; or all of it, if it is a texture */
    SL_NODE_LIGHT,     /* component `index` of the engine `uniform`, for the additive light */
    SL_NODE_INPUT,     /* component `index % 4` of the port with `role` at location `index / 4` */
    SL_NODE_VARYING,   /* the vertex stage's operand, after `interpolation` */
    SL_NODE_OPERATOR,  /* `op` on one or two operands */
    SL_NODE_CONVERT,   /* the operand as `scalar` */
    SL_NODE_SELECT,    /* a ? b : c */
    SL_NODE_INTRINSIC, /* `intrinsic` on scalars; DOT has one vector's components, then the other's
                        */
    SL_NODE_CALL,      /* an expression like `form`, given the components of all its operands */
    SL_NODE_EXTRACT,   /* component `index` of a CALL */
} sl_graph_node_kind;

/* What a value changes with. */
typedef enum sl_node_dependencies {
    SL_DEPENDS_ON_LIGHT = 1,
    SL_DEPENDS_ON_VERTEX = 2
} sl_node_dependencies;

enum { SL_MAX_NODE_OPERANDS = 16 };

typedef struct sl_graph_node {
    int id; /* its index in the graph, after all its operands */
    sl_node_dependencies depends;

    /* From here on, the bytes are the node's identity. */
    union {
        double value;
        const sl_variable *variable;
        const sl_expr *form;
    };
    union {
        sl_operator op;
        sl_intrinsic intrinsic;
        sl_engine_uniform uniform;
        sl_stage_variable_role role;
        sl_interpolation interpolation;
    };
    int index;
    sl_graph_node_kind kind;
    sl_scalar scalar;
    size_t count;
    const struct sl_graph_node *operands[SL_MAX_NODE_OPERANDS];
} sl_graph_node;

/* The components of an HLSL value, in order. */
typedef const sl_graph_node **sl_components;

typedef SL_LIST(const sl_graph_node *) sl_graph_nodes;

typedef struct sl_graph {
    sl_arena *arena;
    sl_graph_nodes nodes;
    sl_map by_identity, variables, forms;
    sl_string_list zero_uniforms; /* the uniforms that either pass knows to be zero */
    sl_map zero_uniform_set;
    bool directional;           /* the additive lights are */
    const char *failure_reason; /* the first reason to abort; values are meaningless after it */
} sl_graph;

void sl_graph_abort(sl_graph *g, const char *why);

/* Each of these simplifies where it can, so it may return a node of another kind. */
const sl_graph_node *sl_graph_add_node(sl_graph *g, sl_graph_node node);
const sl_graph_node *sl_graph_add_constant(sl_graph *g, sl_scalar scalar, double value);
const sl_graph_node *sl_graph_add_float(sl_graph *g, double value);
const sl_graph_node *sl_graph_add_unary(sl_graph *g, sl_operator op, const sl_graph_node *a);
const sl_graph_node *sl_graph_add_binary(sl_graph *g, sl_operator op, const sl_graph_node *a,
                                         const sl_graph_node *b);
const sl_graph_node *sl_graph_add_conversion(sl_graph *g, const sl_graph_node *a, sl_scalar scalar);
const sl_graph_node *sl_graph_add_select(sl_graph *g, const sl_graph_node *test,
                                         const sl_graph_node *yes, const sl_graph_node *no);
const sl_graph_node *sl_graph_add_intrinsic(sl_graph *g, sl_intrinsic intrinsic,
                                            const sl_graph_node *a);
const sl_graph_node *sl_graph_add_saturate(sl_graph *g, const sl_graph_node *a);
const sl_graph_node *sl_graph_add_dot(sl_graph *g, const sl_graph_node *const *a,
                                      const sl_graph_node *const *b, int count);
const sl_graph_node *sl_graph_add_input(sl_graph *g, sl_stage_variable_role role, int location,
                                        int component);

/* `index` counts through rows of four. In an additive pass, light uniforms become LIGHT nodes. */
const sl_graph_node *sl_graph_add_engine_uniform(sl_graph *g, sl_engine_uniform uniform, int index,
                                                 bool additive);
const sl_graph_node *sl_graph_add_uniform(sl_graph *g, const sl_variable *variable, int index,
                                          bool additive);

/* A matrix of the engine's times (`point`, 1). */
void sl_graph_transform_point(sl_graph *g, sl_engine_uniform matrix,
                              const sl_graph_node *const point[3], const sl_graph_node *result[4]);

/* The components of an intrinsic or texture operation that the graph does not look into. */
sl_components sl_graph_add_call(sl_graph *g, const sl_expr *expr, const sl_components *operands);

static inline bool sl_node_is_constant(const sl_graph_node *node, double value) {
    return node->kind == SL_NODE_CONSTANT && node->value == value;
}

static inline bool sl_node_is_operator(const sl_graph_node *node, sl_operator op) {
    return node->kind == SL_NODE_OPERATOR && node->op == op;
}

static inline bool sl_node_is_intrinsic(const sl_graph_node *node, sl_intrinsic intrinsic) {
    return node->kind == SL_NODE_INTRINSIC && node->intrinsic == intrinsic;
}

/* The tree for a constant, or for a node from OPERATOR on, given the trees of its operands. */
const sl_expr *sl_node_to_expr(sl_arena *arena, const sl_graph_node *node,
                               const sl_expr *const *operands);

/* A vector of scalar trees, as a swizzle where they allow it. */
const sl_expr *sl_build_vector(sl_arena *arena, const sl_type *type, const sl_expr *const *parts);
