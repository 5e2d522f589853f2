/* fusion.c: runs both passes into one graph, compares them, and does the blender's arithmetic. */
#include "compiler/fusion/fusion.h"

#include "compiler/fusion/interpolate.h"
#include "compiler/fusion/interval_analysis.h"
#include "compiler/fusion/lower.h"
#include "compiler/fusion/symbolic_interpreter.h"

enum { ALPHA = 3, STEPS = 255 /* of an 8-bit channel */ };

/* What a pass computes. */
typedef struct pass_result {
    sl_signature signatures[SL_STAGE_COUNT];
    const sl_graph_node *position[4], *color[4];
    const sl_graph_node *discarded;
} pass_result;

/* An output as four floats, padded as the emitter pads it. */
static void read_output(sl_interpreter *m, const sl_stage_variable *port,
                        const sl_graph_node *result[4]) {
    const sl_expr *padded =
        sl_build_resize(m->graph->arena, port->lvalue, sl_type_vector(SL_FLOAT, 4), 1);
    sl_components value = sl_interpreter_evaluate(m, padded);
    for (int i = 0; i < 4; i++) {
        result[i] = value[i];
    }
}

/* A stage that has run. */
typedef struct stage_result {
    sl_interpreter interpreter;
    const sl_signature *signature;
} stage_result;

/* NULL if nothing feeds that component. */
static const sl_graph_node *get_input_node(sl_graph *g, const sl_stage_variable *input,
                                           int component, stage_result *before) {
    if (input->role == SL_PORT_VARYING) {
        const sl_stage_variable *output =
            sl_stage_variables_find(&before->signature->outputs, input->semantic);
        if (!output || component >= output->lvalue->type->columns) {
            return NULL;
        }
        const sl_graph_node *sent =
            sl_interpreter_evaluate(&before->interpreter, output->lvalue)[component];
        return sl_graph_interpolate(g, sent, sl_varying_get_interpolation(output, input));
    }
    bool is_vector = input->role == SL_PORT_MESH || input->role == SL_PORT_POSITION;
    if (input->role == SL_PORT_ZERO || (component > 0 && !is_vector)) {
        return NULL;
    }
    return sl_graph_add_input(g, input->role, input->location, component);
}

static stage_result run_stage(sl_graph *g, const sl_signature *signature, bool additive,
                              stage_result *before) {
    sl_interpreter m = sl_interpreter_create(g, additive);
    for (size_t i = 0; i < signature->locals.count; i++) {
        sl_interpreter_declare(&m, signature->locals.items[i], NULL);
    }
    for (size_t i = 0; i < signature->inputs.count; i++) {
        const sl_stage_variable *input = &signature->inputs.items[i];
        const sl_type *type = input->lvalue->type;
        sl_components value = sl_interpreter_create_zero(&m, type);
        for (int k = 0; k < type->columns; k++) {
            const sl_graph_node *node = get_input_node(g, input, k, before);
            value[k] = node ? sl_graph_add_conversion(g, node, type->scalar) : value[k];
        }
        sl_interpreter_store(&m, input->lvalue, value);
    }
    sl_interpreter_evaluate(&m, signature->call);
    return (stage_result){m, signature};
}

static const char *find_unsupported_reason(const sl_signature *signatures) {
    const sl_stage_variables *results = &signatures[SL_STAGE_FRAGMENT].outputs;
    if (signatures[SL_STAGE_HULL].entry) {
        return "a pass uses tessellation";
    }
    if (signatures[SL_STAGE_GEOMETRY].entry) {
        return "a pass has a geometry program";
    }
    if (sl_stage_variables_find_role(&signatures[SL_STAGE_VERTEX].outputs, SL_PORT_CLIP_DISTANCE)) {
        return "a pass writes SV_ClipDistance";
    }
    if (!sl_stage_variables_find_role(&signatures[SL_STAGE_VERTEX].outputs, SL_PORT_POSITION)) {
        return "a pass draws nothing";
    }
    if (sl_stage_variables_find_role(results, SL_PORT_DEPTH)) {
        return "a pass writes its own depth";
    }
    return sl_stage_variables_find(results, "SV_TARGET0") ? NULL : "a pass writes no color";
}

static bool run_pass(sl_graph *g, const sl_program_desc *desc, bool additive, pass_result *pass) {
    sl_diags *diags = sl_diags_create();
    bool is_valid = sl_signatures_create(g->arena, desc, pass->signatures, diags);
    sl_diags_destroy(diags);
    sl_graph_abort(g, is_valid ? find_unsupported_reason(pass->signatures) : "a pass has errors");
    if (g->failure_reason) {
        return false;
    }
    stage_result vertex = run_stage(g, &pass->signatures[SL_STAGE_VERTEX], additive, NULL);
    stage_result fragment = run_stage(g, &pass->signatures[SL_STAGE_FRAGMENT], additive, &vertex);
    read_output(&vertex.interpreter,
                sl_stage_variables_find_role(&vertex.signature->outputs, SL_PORT_POSITION),
                pass->position);
    read_output(&fragment.interpreter,
                sl_stage_variables_find(&fragment.signature->outputs, "SV_TARGET0"), pass->color);
    pass->discarded = fragment.interpreter.discarded.value;
    return !g->failure_reason;
}

/* Whether `test` is `whole`, or one of the alternatives that `whole` joins with ||. */
static bool is_alternative(const sl_graph_node *test, const sl_graph_node *disjunction, int depth) {
    return test == disjunction || (depth > 0 && sl_node_is_operator(disjunction, SL_OP_OR) &&
                                   (is_alternative(test, disjunction->operands[0], depth - 1) ||
                                    is_alternative(test, disjunction->operands[1], depth - 1)));
}

static const char *find_coverage_difference(const pass_result *base, const pass_result *add) {
    enum { SEARCH_DEPTH = 10 };
    for (int i = 0; i < 4; i++) {
        if (add->position[i]->depends & SL_DEPENDS_ON_LIGHT) {
            return "its vertex positions depend on the light";
        }
        if (base && base->position[i] != add->position[i]) {
            return "its vertex positions are not computed as the base pass's are";
        }
    }
    if (base && !sl_node_is_constant(base->discarded, 0) &&
        !is_alternative(base->discarded, add->discarded, SEARCH_DEPTH)) {
        return "it may draw pixels that the base pass discards";
    }
    return NULL;
}

static const sl_graph_node *scale_node(sl_graph *g, const sl_graph_node *node, double by) {
    return sl_graph_add_binary(g, SL_OP_MULTIPLY, node, sl_graph_add_float(g, by));
}

/* An 8-bit target's sum is kept in whole steps. */
static bool is_quantized(const sl_fusion_desc *desc) {
    return !desc->hdr && !desc->srgb;
}

static const sl_graph_node *convert_to_blend_input(sl_graph *g, const sl_fusion_desc *desc,
                                                   const sl_graph_node *channel) {
    channel = desc->hdr ? channel : sl_graph_add_saturate(g, channel);
    return is_quantized(desc) ? scale_node(g, channel, STEPS) : channel;
}

static const sl_graph_node *build_light_term(sl_graph *g, const sl_fusion_desc *desc,
                                             const pass_result *add, int channel) {
    const sl_graph_node *term = convert_to_blend_input(g, desc, add->color[channel]);
    if (!desc->scales_by_alpha) {
        return term;
    }
    const sl_graph_node *alpha = convert_to_blend_input(g, desc, add->color[ALPHA]);
    if (!is_quantized(desc)) {
        return sl_graph_add_binary(g, SL_OP_MULTIPLY, term, alpha);
    }
    return sl_graph_add_binary(
        g, SL_OP_MULTIPLY, sl_graph_add_intrinsic(g, SL_INTRINSIC_ROUND, term),
        scale_node(g, sl_graph_add_intrinsic(g, SL_INTRINSIC_ROUND, alpha), 1.0 / STEPS));
}

static void mask_terms(sl_graph *g, sl_fused_pass *fused, const sl_graph_node *is_masked) {
    for (int i = 0; i < 4; i++) {
        fused->term[i] =
            sl_graph_add_select(g, is_masked, sl_graph_add_float(g, 0), fused->term[i]);
    }
}

static sl_fused_pass build_blend(sl_graph *g, const sl_fusion_desc *desc, const pass_result *base,
                                 const pass_result *add) {
    const sl_graph_node *zero = sl_graph_add_float(g, 0);
    sl_fused_pass fused = {.vertex = &(base ? base : add)->signatures[SL_STAGE_VERTEX],
                           .discarded =
                               base ? base->discarded : sl_graph_add_constant(g, SL_BOOL, 0),
                           .steps = is_quantized(desc) ? STEPS : 0};
    for (int i = 0; i < 4; i++) {
        fused.start[i] = base ? convert_to_blend_input(g, desc, base->color[i]) : zero;
        fused.term[i] = build_light_term(g, desc, add, i);
    }
    if (desc->keeps_alpha ||
        (base && !desc->hdr &&
         sl_node_is_constant(sl_graph_add_saturate(g, base->color[ALPHA]), 1))) {
        fused.term[ALPHA] = zero;
    }
    if (add->discarded != fused.discarded) {
        mask_terms(g, &fused, add->discarded);
    }
    return fused;
}

/* Gives the vertex's world position, and says whether the pass draws it there. */
static bool has_standard_vertex_transform(sl_graph *g, const pass_result *pass,
                                          const sl_graph_node *world[4]) {
    const sl_graph_node *local[3];
    const sl_graph_node *clip[4];
    for (int i = 0; i < 3; i++) {
        local[i] = sl_graph_add_input(g, SL_PORT_MESH, SL_VERTEX_POSITION, i);
    }
    sl_graph_transform_point(g, SL_U_OBJECT_TO_WORLD, local, world);
    sl_graph_transform_point(g, SL_U_VIEW_PROJECTION, world, clip);
    for (int i = 0; i < 4; i++) {
        if (clip[i] != pass->position[i]) {
            return false;
        }
    }
    return true;
}

static bool is_zero_beyond_range(sl_graph *g, const sl_fusion_desc *desc,
                                 const sl_fused_pass *fused,
                                 const sl_graph_node *const *vertex_world) {
    const sl_graph_node *world[3];
    for (int i = 0; i < 3; i++) {
        world[i] = sl_graph_interpolate(g, vertex_world[i], 0);
    }
    /* How far an HDR frame's alpha rises above 1 shows nowhere. */
    bool stays_opaque = desc->hdr && sl_node_is_constant(fused->start[ALPHA], 1) &&
                        sl_node_is_constant(fused->term[ALPHA], 1);
    return sl_terms_are_zero_beyond_range(g, world, desc->spot, fused->term, stays_opaque ? 3 : 4);
}

/* The test that a scissor makes when each light is drawn alone. */
static const sl_graph_node *is_outside_rectangle(sl_graph *g) {
    const sl_graph_node *outside = sl_graph_add_constant(g, SL_BOOL, 0);
    for (int side = 0; side < 4; side++) {
        const sl_graph_node *beyond =
            sl_graph_add_binary(g, side < 2 ? SL_OP_LESS : SL_OP_GREATER,
                                sl_graph_add_input(g, SL_PORT_POSITION, 0, side % 2),
                                sl_graph_add_engine_uniform(g, SL_U_LIGHT_RECTANGLE, side, true));
        outside = sl_graph_add_binary(g, SL_OP_OR, outside, beyond);
    }
    return outside;
}

static void add_zero_uniforms(sl_graph *g, const sl_program_desc *pass) {
    for (size_t i = 0; pass && i < pass->zero_uniforms.count; i++) {
        SL_PUSH(g->arena, &g->zero_uniforms, pass->zero_uniforms.items[i]);
    }
}

static sl_program *fuse_passes(sl_arena *arena, sl_graph *g, const sl_fusion_desc *desc) {
    pass_result passes[2];
    pass_result *base = desc->base ? &passes[0] : NULL;
    pass_result *add = &passes[1];
    if ((base && !run_pass(g, desc->base, false, base)) || !run_pass(g, desc->add, true, add)) {
        return NULL;
    }
    sl_graph_abort(g, find_coverage_difference(base, add));
    if (g->failure_reason) {
        return NULL;
    }
    sl_fused_pass fused = build_blend(g, desc, base, add);
    const sl_graph_node *world[4];
    bool stays = has_standard_vertex_transform(g, add, world);
    bool ends = stays && !desc->directional && is_zero_beyond_range(g, desc, &fused, world);
    if (!ends && !desc->directional) {
        mask_terms(g, &fused, is_outside_rectangle(g));
    }
    sl_program_desc base_desc = base && desc->base->aliases.count > 0 ? *desc->base : *desc->add;
    base_desc.span = desc->add->span;
    base_desc.instanced = desc->add->instanced;
    base_desc.zero_uniforms = g->zero_uniforms;
    sl_program *program = sl_fused_pass_emit(arena, g, &fused, &base_desc);
    if (program) {
        program->has_standard_vertex_transform = stays;
        program->lights.is_zero_beyond_range = ends;
    }
    return program;
}

sl_program *sl_fusion_compile(sl_arena *arena, const sl_fusion_desc *desc,
                              const char **failure_reason) {
    sl_graph graph = {.arena = sl_arena_create(), .directional = desc->directional};
    add_zero_uniforms(&graph, desc->base);
    add_zero_uniforms(&graph, desc->add);
    graph.zero_uniform_set = sl_map_create_set(graph.arena, &graph.zero_uniforms);
    sl_program *program = fuse_passes(arena, &graph, desc);
    *failure_reason = graph.failure_reason;
    sl_arena_destroy(graph.arena);
    return program;
}
