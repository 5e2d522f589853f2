#include "compiler/fusion/lower.h"

#include "compiler/glsl/emit.h"

enum {
    MAX_LIGHTS = 32,
    MAX_LIGHT_VECTORS = 128, /* half of the uniforms that OpenGL 3.3 guarantees a stage */
    /* Varyings sent once for each light cost the same however few lights a draw has. */
    MAX_LIGHTS_WITH_VARYINGS = 4,
    MAX_INLINE_DEPTH = 6, /* keeps lines readable, and the emitter's recursion shallow */
};

typedef struct packed_varying {
    sl_scalar scalar;
    sl_interpolation interpolation;
    int count;
    const sl_graph_node *values[4]; /* in the vertex stage */
    int lights[4];                  /* which light each is for */
} packed_varying;

/* Where a VARYING travels, for each light if it depends on the light: vector * 4 + component. */
typedef struct route {
    int slots[MAX_LIGHTS_WITH_VARYINGS];
} route;

typedef struct layout {
    sl_graph *graph;
    size_t max_varying_count;
    sl_light_loop loop;
    int stride;    /* vectors for each light */
    int *fields;   /* by node: a LIGHT's place among the loop's fields */
    route *routes; /* by node */
    SL_LIST(packed_varying) varyings;
    const sl_variable *lights, *light_count;
} layout;

/* Which nodes a stage computes, and which of them need a variable. */
typedef struct usage {
    int *uses;
    bool *kept;
} usage;

typedef struct stage {
    const layout *layout;
    sl_arena *arena;
    usage usage;
    sl_function *function;
    const sl_stmt **tail;  /* where the next statement goes */
    const sl_expr **exprs; /* by node */
    const sl_expr *inputs[SL_PORT_DEPTH][SL_VERTEX_OBJECT_TO_WORLD]; /* by role and location */
    const sl_expr *varyings[SL_MAX_VARYINGS];
    const sl_expr *light;          /* its number */
    const sl_expr **light_vectors; /* its fields */
    int temporaries;
} stage;

static usage compute_usage(const sl_graph *g, const sl_graph_nodes *roots) {
    usage u = {SL_NEW_ARRAY(g->arena, int, g->nodes.count),
               SL_NEW_ARRAY(g->arena, bool, g->nodes.count)};
    for (size_t i = 0; i < roots->count; i++) {
        u.uses[roots->items[i]->id]++;
        u.kept[roots->items[i]->id] = true;
    }
    for (size_t id = g->nodes.count; id-- > 0;) {
        const sl_graph_node *node = g->nodes.items[id];
        for (size_t i = 0; u.uses[id] && node->kind != SL_NODE_VARYING && i < node->count; i++) {
            const sl_graph_node *operand = node->operands[i];
            bool enters_loop = (node->depends & ~operand->depends) & SL_DEPENDS_ON_LIGHT;
            u.kept[operand->id] |= ++u.uses[operand->id] > 1 || enters_loop;
        }
    }
    return u;
}

static int pack_varying(layout *l, const sl_graph_node *varying, int light) {
    size_t at = 0;
    while (at < l->varyings.count &&
           (l->varyings.items[at].count == 4 || l->varyings.items[at].scalar != varying->scalar ||
            l->varyings.items[at].interpolation != varying->interpolation)) {
        at++;
    }
    if (at == l->varyings.count) {
        SL_PUSH(l->graph->arena, &l->varyings,
                (packed_varying){varying->scalar, varying->interpolation});
    }
    packed_varying *vector = &l->varyings.items[at];
    vector->values[vector->count] = varying->operands[0];
    vector->lights[vector->count] = light;
    return (int)at * 4 + vector->count++;
}

/* Whether the varyings fit when there are that many lights. */
static bool route_varyings(layout *l, const sl_graph_nodes *varyings, int lights) {
    l->varyings.count = 0;
    for (size_t i = 0; i < varyings->count && l->varyings.count <= l->max_varying_count; i++) {
        const sl_graph_node *varying = varyings->items[i];
        for (int light = 0; light < (varying->depends & SL_DEPENDS_ON_LIGHT ? lights : 1);
             light++) {
            l->routes[varying->id].slots[light] = pack_varying(l, varying, light);
        }
    }
    return l->varyings.count <= l->max_varying_count;
}

static void list_fields(layout *l, sl_arena *arena, const usage *fragment, const usage *vertex) {
    const sl_graph *g = l->graph;
    for (size_t id = 0; id < g->nodes.count; id++) {
        const sl_graph_node *node = g->nodes.items[id];
        if (node->kind == SL_NODE_LIGHT && (fragment->uses[id] || vertex->uses[id])) {
            l->fields[id] = (int)l->loop.fields.count;
            SL_PUSH(arena, &l->loop.fields, (sl_light_field){node->uniform, node->index});
        }
    }
    l->stride = SL_MAX(((int)l->loop.fields.count + 3) / 4, 1);
}

/* Settles the varyings, the lights' fields and the capacity. Returns the vertex stage's usage. */
static usage compute_layout(layout *l, sl_arena *arena, const usage *fragment) {
    sl_graph *g = l->graph;
    sl_graph_nodes varyings = {0};
    sl_graph_nodes sent = {0};
    int capacity = MAX_LIGHTS;
    for (size_t id = 0; id < g->nodes.count; id++) {
        const sl_graph_node *node = g->nodes.items[id];
        if (node->kind == SL_NODE_VARYING && fragment->uses[id]) {
            SL_PUSH(g->arena, &varyings, node);
            SL_PUSH(g->arena, &sent, node->operands[0]);
            capacity = node->depends & SL_DEPENDS_ON_LIGHT ? MAX_LIGHTS_WITH_VARYINGS : capacity;
        }
    }
    usage vertex = compute_usage(g, &sent);
    list_fields(l, arena, fragment, &vertex);
    capacity = SL_MIN(capacity, MAX_LIGHT_VECTORS / l->stride);
    while (capacity > 0 && !route_varyings(l, &varyings, capacity)) {
        capacity--;
    }
    if (capacity == 0) {
        sl_graph_abort(g, "together the passes need more varyings than OpenGL 3.3 has");
    }
    l->loop.capacity = capacity;
    l->lights = sl_build_variable(
        g->arena, "shadelab_Lights",
        sl_build_array_type(g->arena, sl_type_vector(SL_FLOAT, 4), capacity * l->stride),
        SL_STORAGE_UNIFORM);
    l->light_count = sl_build_variable(g->arena, "shadelab_LightCount", sl_type_vector(SL_INT, 1),
                                       SL_STORAGE_UNIFORM);
    return vertex;
}

static sl_stmt *add_statement(stage *s, sl_stmt stmt) {
    sl_stmt *added = sl_copy(s->arena, &stmt, 1, sizeof stmt);
    *s->tail = added;
    s->tail = &added->next;
    return added;
}

static sl_stmt *create_block(stage *s) {
    return sl_copy(s->arena, &(sl_stmt){.kind = SL_STMT_BLOCK}, 1, sizeof(sl_stmt));
}

static void add_effect(stage *s, const sl_expr *expr) {
    add_statement(s, (sl_stmt){.kind = SL_STMT_EXPRESSION, .expr = expr});
}

static const sl_expr *add_local(stage *s, const char *name, const sl_expr *value) {
    sl_variable *local = sl_build_variable(s->arena, name, value->type, SL_STORAGE_LOCAL);
    local->initializer = value;
    add_statement(s, (sl_stmt){.kind = SL_STMT_DECLARE, .variable = local});
    return sl_build_read(s->arena, local);
}

static sl_variable *add_parameter(stage *s, const char *name, const sl_type *type,
                                  sl_direction direction, sl_semantic semantic) {
    sl_variable *parameter = sl_build_variable(s->arena, name, type, SL_STORAGE_PARAMETER);
    parameter->direction = direction;
    parameter->semantic = semantic;
    SL_PUSH(s->arena, &s->function->parameters, parameter);
    return parameter;
}

static void begin_stage(stage *s, const layout *l, usage used, const char *name, sl_span span) {
    sl_arena *arena = l->graph->arena;
    *s =
        (stage){.layout = l, .arena = arena, .usage = used, .function = SL_NEW(arena, sl_function)};
    sl_stmt *body = create_block(s);
    *s->function = (sl_function){.name = sl_str_from_cstring(name),
                                 .span = span,
                                 .result = sl_type_void(),
                                 .body = body,
                                 .has_effects = true};
    s->tail = &body->body;
    s->exprs = SL_NEW_ARRAY(arena, const sl_expr *, l->graph->nodes.count);
    s->light_vectors = SL_NEW_ARRAY(arena, const sl_expr *, l->stride);
}

static void add_varyings(stage *s, sl_direction direction) {
    for (int i = 0; i < (int)s->layout->varyings.count; i++) {
        const packed_varying *vector = &s->layout->varyings.items[i];
        sl_variable *parameter = add_parameter(s, sl_format(s->arena, "v%d", i),
                                               sl_type_vector(vector->scalar, vector->count),
                                               direction, (sl_semantic){"PACKED", i});
        parameter->interpolation = vector->interpolation;
        s->varyings[i] = sl_build_read(s->arena, parameter);
    }
}

static const sl_expr *get_input(stage *s, sl_stage_variable_role role, int location) {
    static const struct {
        const char *name, *semantic;
        sl_scalar scalar;
        int columns;
    } kinds[] = {
        [SL_PORT_POSITION] = {"pixel", "SV_POSITION", SL_FLOAT, 4},
        [SL_PORT_VERTEX_ID] = {"vertexId", "SV_VERTEXID", SL_INT, 1},
        [SL_PORT_PRIMITIVE_ID] = {"primitiveId", "SV_PRIMITIVEID", SL_INT, 1},
        [SL_PORT_FACE_SIGN] = {"facing", "VFACE", SL_FLOAT, 1},
        [SL_PORT_IS_FRONT_FACE] = {"isFront", "SV_ISFRONTFACE", SL_BOOL, 1},
    };
    static const char *const streams[] = {"POSITION", "NORMAL", "TANGENT", "COLOR", "TEXCOORD"};
    if (!s->inputs[role][location]) {
        const sl_variable *parameter = NULL;
        if (role == SL_PORT_MESH) {
            sl_semantic semantic = {streams[SL_MIN(location, SL_VERTEX_UV0)],
                                    SL_MAX(location - SL_VERTEX_UV0, 0)};
            parameter = add_parameter(s, sl_format(s->arena, "%s%d", semantic.name, semantic.index),
                                      sl_type_vector(SL_FLOAT, 4), SL_IN, semantic);
        } else {
            parameter = add_parameter(s, kinds[role].name,
                                      sl_type_vector(kinds[role].scalar, kinds[role].columns),
                                      SL_IN, (sl_semantic){kinds[role].semantic});
        }
        s->inputs[role][location] = sl_build_read(s->arena, parameter);
    }
    return s->inputs[role][location];
}

static const sl_expr *build_integer(stage *s, int value) {
    return sl_build_constant(s->arena, SL_INT, value);
}

static const sl_expr *read_uniform_component(stage *s, const sl_graph_node *node) {
    const sl_expr *expr = sl_build_read(s->arena, node->variable);
    int index = node->index;
    while (!expr->type->opaque && expr->type->kind != SL_TYPE_SCALAR) {
        int size = sl_type_get_indexed(expr->type)->components;
        expr = sl_build_element(s->arena, expr, index / size);
        index %= size;
    }
    return expr;
}

static const sl_expr *read_varying(stage *s, const sl_graph_node *varying) {
    const int *slots = s->layout->routes[varying->id].slots;
    const sl_expr *expr = NULL;
    for (int light = varying->depends & SL_DEPENDS_ON_LIGHT ? s->layout->loop.capacity - 1 : 0;
         light >= 0; light--) {
        const sl_expr *own =
            sl_build_element(s->arena, s->varyings[slots[light] / 4], slots[light] % 4);
        if (expr) {
            const sl_expr *test =
                sl_build_binary(s->arena, SL_OP_EQUAL, s->light, build_integer(s, light));
            own = sl_build_expr(s->arena, SL_EXPR_SELECT, own->type, 3,
                                (const sl_expr *[]){test, own, expr});
        }
        expr = own;
    }
    return expr;
}

static const sl_expr *build_node_expr(stage *s, const sl_graph_node *node) {
    const sl_expr *operands[SL_MAX_NODE_OPERANDS];
    int field = s->layout->fields[node->id];
    switch (node->kind) {
    case SL_NODE_UNIFORM: return read_uniform_component(s, node);
    case SL_NODE_LIGHT: return sl_build_element(s->arena, s->light_vectors[field / 4], field % 4);
    case SL_NODE_INPUT:
        return sl_build_element(s->arena, get_input(s, node->role, node->index / 4),
                                node->index % 4);
    case SL_NODE_VARYING: return read_varying(s, node);
    default: break;
    }
    for (size_t i = 0; i < node->count; i++) {
        operands[i] = s->exprs[node->operands[i]->id];
    }
    return sl_node_to_expr(s->arena, node, operands);
}

/* Computes the nodes that depend on the light, or those that do not. */
static void compute_nodes(stage *s, bool for_light) {
    const sl_graph_nodes *nodes = &s->layout->graph->nodes;
    for (size_t id = 0; id < nodes->count; id++) {
        const sl_graph_node *node = nodes->items[id];
        if (!s->usage.uses[id] || for_light != (bool)(node->depends & SL_DEPENDS_ON_LIGHT)) {
            continue;
        }
        const sl_expr *expr = build_node_expr(s, node);
        bool is_free =
            node->count == 0 || expr->kind == SL_EXPR_SWIZZLE || expr->kind == SL_EXPR_VARIABLE;
        /* A lookup in a variable of its own can never end up under a branch. */
        if (!is_free &&
            (s->usage.kept[id] || expr->depth > MAX_INLINE_DEPTH || node->kind == SL_NODE_CALL)) {
            expr = add_local(s, sl_format(s->arena, "t%d", s->temporaries++), expr);
        }
        s->exprs[id] = expr;
    }
}

static void compute_light(stage *s, const sl_expr *number) {
    const layout *l = s->layout;
    const sl_expr *first = l->stride == 1 ? number
                                          : sl_build_binary(s->arena, SL_OP_MULTIPLY, number,
                                                            build_integer(s, l->stride));
    s->light = number;
    for (int i = 0; i * 4 < (int)l->loop.fields.count; i++) {
        const sl_expr *index =
            i == 0 ? first : sl_build_binary(s->arena, SL_OP_ADD, first, build_integer(s, i));
        s->light_vectors[i] =
            add_local(s, sl_format(s->arena, "light%d", i),
                      sl_build_index(s->arena, sl_build_read(s->arena, l->lights), index));
    }
    compute_nodes(s, true);
}

/* The user's own code places the vertex: only the same code is sure to give the same depth as
 * other passes over the mesh. The driver drops the rest of what it computes. */
static void write_vertex_position(stage *s, const sl_signature *original) {
    const sl_type *four = sl_type_vector(SL_FLOAT, 4);
    for (size_t i = 0; i < original->locals.count; i++) {
        add_statement(s, (sl_stmt){.kind = SL_STMT_DECLARE, .variable = original->locals.items[i]});
    }
    for (size_t i = 0; i < original->inputs.count; i++) {
        const sl_stage_variable *port = &original->inputs.items[i];
        if (port->role != SL_PORT_ZERO) {
            const sl_expr *value = get_input(s, port->role, port->location);
            add_effect(s, sl_build_assign(s->arena, port->lvalue,
                                          sl_build_resize(s->arena, value, port->lvalue->type, 0)));
        }
    }
    add_effect(s, original->call);
    const sl_variable *position =
        add_parameter(s, "position", four, SL_OUT, (sl_semantic){"SV_POSITION"});
    const sl_expr *value =
        sl_stage_variables_find_role(&original->outputs, SL_PORT_POSITION)->lvalue;
    add_effect(s, sl_build_assign(s->arena, sl_build_read(s->arena, position),
                                  sl_build_resize(s->arena, value, four, 1)));
}

static void write_vertex_stage(stage *s, const sl_signature *original) {
    const layout *l = s->layout;
    const sl_expr *parts[SL_MAX_VARYINGS][4];
    int lights = 0;
    for (size_t i = 0; i < l->varyings.count; i++) {
        for (int k = 0; k < l->varyings.items[i].count; k++) {
            lights = l->varyings.items[i].values[k]->depends & SL_DEPENDS_ON_LIGHT
                         ? l->loop.capacity
                         : lights;
        }
    }
    write_vertex_position(s, original);
    add_varyings(s, SL_OUT);
    compute_nodes(s, false);
    for (int light = 0; light < SL_MAX(lights, 1); light++) {
        if (lights > 0) {
            compute_light(s, build_integer(s, light));
        }
        for (size_t i = 0; i < l->varyings.count; i++) {
            const packed_varying *vector = &l->varyings.items[i];
            for (int k = 0; k < vector->count; k++) {
                parts[i][k] =
                    vector->lights[k] == light ? s->exprs[vector->values[k]->id] : parts[i][k];
            }
        }
    }
    for (size_t i = 0; i < l->varyings.count; i++) {
        add_effect(s, sl_build_assign(s->arena, s->varyings[i],
                                      sl_build_vector(s->arena, s->varyings[i]->type, parts[i])));
    }
}

static const sl_expr *build_color(stage *s, const sl_graph_node *const channels[4]) {
    const sl_expr *parts[4];
    for (int i = 0; i < 4; i++) {
        parts[i] = s->exprs[channels[i]->id];
    }
    return sl_build_vector(s->arena, sl_type_vector(SL_FLOAT, 4), parts);
}

static const sl_expr *add_to(stage *s, const sl_expr *target, const sl_expr *value) {
    sl_expr *sum = sl_build_expr(s->arena, SL_EXPR_ASSIGN, target->type, 2,
                                 (const sl_expr *[]){target, value});
    sum->op = SL_OP_ADD;
    return sum;
}

/* Adding 2^23 rounds a float to an integer and leaves that in its low bits, where integer
 * addition sums it. This is quicker than round(), by a tenth of a frame on a GPU. */
enum { ROUNDING_BIAS = 1 << 23 };

static const sl_expr *build_splat(stage *s, sl_scalar scalar, double value) {
    const sl_expr *one = sl_build_constant(s->arena, scalar, value);
    return sl_build_expr(s->arena, SL_EXPR_CONVERT, sl_type_vector(scalar, 4), 1, &one);
}

static const sl_expr *build_summand(stage *s, const sl_fused_pass *pass,
                                    const sl_graph_node *const channels[4]) {
    const sl_expr *color = build_color(s, channels);
    if (!pass->steps) {
        return color;
    }
    color = sl_build_binary(s->arena, SL_OP_ADD, color, build_splat(s, SL_FLOAT, ROUNDING_BIAS));
    sl_expr *bits =
        sl_build_expr(s->arena, SL_EXPR_INTRINSIC, sl_type_vector(SL_UINT, 4), 1, &color);
    bits->intrinsic = SL_INTRINSIC_AS_UINT;
    return bits;
}

static const sl_expr *convert_sum_to_color(stage *s, const sl_fused_pass *pass,
                                           const sl_expr *sum) {
    if (!pass->steps) {
        return sum;
    }
    sum = sl_build_binary(s->arena, SL_OP_BIT_AND, sum, build_splat(s, SL_UINT, ROUNDING_BIAS - 1));
    sum = sl_build_expr(s->arena, SL_EXPR_CONVERT, sl_type_vector(SL_FLOAT, 4), 1, &sum);
    return sl_build_binary(s->arena, SL_OP_MULTIPLY, sum,
                           build_splat(s, SL_FLOAT, 1.0F / pass->steps));
}

/* The loop tests at its end: llvmpipe runs a `for` loop's body once more, with every lane off. */
static void write_fragment_stage(stage *s, const sl_fused_pass *pass) {
    const sl_type *four = sl_type_vector(SL_FLOAT, 4);
    add_varyings(s, SL_IN);
    compute_nodes(s, false);
    const sl_expr *sum = add_local(s, "sum", build_summand(s, pass, pass->start));
    const sl_expr *light = add_local(s, "light", build_integer(s, 0));
    const sl_expr *more = sl_build_binary(s->arena, SL_OP_LESS, light,
                                          sl_build_read(s->arena, s->layout->light_count));
    sl_stmt *body = create_block(s);
    sl_stmt *loop = add_statement(s, (sl_stmt){.kind = SL_STMT_DO, .expr = more, .body = body});
    s->tail = &body->body;
    compute_light(s, light);
    add_effect(s, add_to(s, sum, build_summand(s, pass, pass->term)));
    add_effect(s, add_to(s, light, build_integer(s, 1)));
    s->tail = &loop->next;

    if (!sl_node_is_constant(pass->discarded, 0)) {
        sl_stmt *discard = create_block(s);
        discard->body = sl_copy(s->arena, &(sl_stmt){.kind = SL_STMT_DISCARD}, 1, sizeof(sl_stmt));
        add_statement(
            s,
            (sl_stmt){.kind = SL_STMT_IF, .expr = s->exprs[pass->discarded->id], .body = discard});
    }

    s->function->result = four;
    s->function->semantic = (sl_semantic){"SV_TARGET"};
    add_statement(s, (sl_stmt){.kind = SL_STMT_RETURN, .expr = convert_sum_to_color(s, pass, sum)});
}

/* The renderer fills the loop's uniforms from `lights`, not from a material. */
static void unlist_loop_uniforms(sl_program *program, const layout *l) {
    size_t kept = 0;
    for (size_t i = 0; i < program->uniforms.count; i++) {
        const char *name = program->uniforms.items[i].name;
        if (!sl_str_is(l->lights->name, name) && !sl_str_is(l->light_count->name, name)) {
            program->uniforms.items[kept++] = program->uniforms.items[i];
        }
    }
    program->uniforms.count = kept;
}

sl_program *sl_fused_pass_emit(sl_arena *arena, sl_graph *g, const sl_fused_pass *pass,
                               const sl_program_desc *base_desc) {
    sl_graph_nodes roots = {0};
    SL_PUSH(g->arena, &roots, pass->discarded);
    for (int i = 0; i < 4; i++) {
        SL_PUSH(g->arena, &roots, pass->start[i]);
        SL_PUSH(g->arena, &roots, pass->term[i]);
    }
    layout l = {.graph = g,
                .max_varying_count = base_desc->target.max_varying_count,
                .fields = SL_NEW_ARRAY(g->arena, int, g->nodes.count),
                .routes = SL_NEW_ARRAY(g->arena, route, g->nodes.count)};
    usage fragment_usage = compute_usage(g, &roots);
    usage vertex_usage = compute_layout(&l, arena, &fragment_usage);
    if (g->failure_reason) {
        return NULL;
    }

    stage vertex;
    stage fragment;
    begin_stage(&vertex, &l, vertex_usage, "fusedVertex", base_desc->span);
    write_vertex_stage(&vertex, pass->vertex);
    begin_stage(&fragment, &l, fragment_usage, "fusedFragment", base_desc->span);
    write_fragment_stage(&fragment, pass);

    sl_program_desc desc = *base_desc;
    desc.entries[SL_STAGE_VERTEX] = vertex.function;
    desc.entries[SL_STAGE_FRAGMENT] = fragment.function;
    sl_diags *diags = sl_diags_create();
    sl_program *program = sl_glsl_emit(arena, &desc, diags);
    sl_diags_destroy(diags);
    if (!program || program->samplers.count > (size_t)base_desc->target.max_sampler_count) {
        sl_graph_abort(g, program ? "together the passes need more samplers than OpenGL 3.3 has"
                                  : "the fused code cannot be written in GLSL 3.30");
        return NULL;
    }
    unlist_loop_uniforms(program, &l);
    program->lights = l.loop;
    /* Equal code may read other fields. */
    program->id =
        sl_hash(l.loop.fields.items, l.loop.fields.count * sizeof(sl_light_field), program->id);
    return program;
}
