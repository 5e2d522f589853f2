/* linkage.c: writes `main`, which joins an entry point to the mesh, the other stages and the
 * targets. A varying exists only where both sides have its semantic. */
#include "compiler/glsl/emitter.h"

#include <string.h>

static const char *const vertex_input_names[SL_VERTEX_COUNT] = {
    "in_POSITION",       "in_NORMAL",         "in_TANGENT",        "in_COLOR",
    "in_TEXCOORD0",      "in_TEXCOORD1",      "in_TEXCOORD2",      "in_TEXCOORD3",
    "in_ObjectToWorld0", "in_ObjectToWorld1", "in_ObjectToWorld2", "in_WorldToObject0",
    "in_WorldToObject1", "in_WorldToObject2", "in_LightmapST",
};

typedef struct system_value {
    const char *code;
    sl_scalar scalar;
    int columns;
} system_value;

static const system_value system_values[] = {
    /* Direct3D's w is the clip position's. */
    [SL_PORT_POSITION] = {"vec4(gl_FragCoord.xyz, 1.0 / gl_FragCoord.w)", SL_FLOAT, 4},
    [SL_PORT_VERTEX_ID] = {"gl_VertexID", SL_INT, 1},
    [SL_PORT_PRIMITIVE_ID] = {"gl_PrimitiveID", SL_INT, 1},
    [SL_PORT_INVOCATION] = {"invocation", SL_INT, 1},
    [SL_PORT_FACE_SIGN] = {"(gl_FrontFacing ? 1.0 : -1.0)", SL_FLOAT, 1},
    [SL_PORT_IS_FRONT_FACE] = {"gl_FrontFacing", SL_BOOL, 1},
    [SL_PORT_CONTROL_POINT_ID] = {"gl_InvocationID", SL_INT, 1},
    [SL_PORT_DOMAIN_LOCATION] = {"gl_TessCoord", SL_FLOAT, 3},
};

static sl_stage find_adjacent_stage(const sl_emitter *e, int direction) {
    int stage = (int)e->stage + direction;
    while (stage > SL_STAGE_VERTEX && stage < SL_STAGE_FRAGMENT &&
           !e->link->signatures[stage].entry) {
        stage += direction;
    }
    return (sl_stage)stage;
}

sl_stage sl_emit_get_previous_stage(const sl_emitter *e) {
    return find_adjacent_stage(e, -1);
}

static sl_stage get_next_stage(const sl_emitter *e) {
    return find_adjacent_stage(e, 1);
}

/* Lets a tree mention a piece of GLSL. */
static const sl_expr *create_glsl_reference(sl_emitter *e, const char *code, const sl_type *type) {
    const sl_variable *variable = sl_build_variable(e->arena, code, type, SL_STORAGE_STATIC);
    sl_glsl_variable *binding = SL_NEW(e->arena, sl_glsl_variable);
    binding->name = code;
    sl_map_put(e->arena, &e->bindings, sl_emit_copy_key(e, SL_KEY_OF(variable)), binding);
    return sl_build_read(e->arena, variable);
}

static void emit_store(sl_emitter *e, const sl_expr *target, const sl_expr *value, double last) {
    sl_emit_expression_statement(
        e, sl_build_assign(e->arena, target, sl_build_resize(e->arena, value, target->type, last)));
}

const char *sl_emit_vertex_input(sl_emitter *e, sl_vertex_input location) {
    const char *preferred_name = vertex_input_names[location];
    bool is_new = false;
    const char *name =
        sl_emit_get_shared_name(e, preferred_name, sl_str_from_cstring(preferred_name), &is_new);
    if (is_new) {
        sl_writer_add_line(&e->interface, e->span, "layout(location = %d) in vec4 %s;", location,
                           name);
        e->link->program->inputs |= 1U << location;
    }
    return name;
}

/* Declares, on this stage's side, the varying that `writer` has for `output`. */
static const sl_expr *declare_varying(sl_emitter *e, sl_stage writer,
                                      const sl_stage_variable *output,
                                      const sl_stage_variable *input) {
    const sl_type *written = output->lvalue->type;
    const sl_type *type =
        sl_type_vector(written->scalar == SL_BOOL ? SL_INT : written->scalar, written->columns);
    bool is_per_patch = output->role == SL_PORT_PATCH_CONSTANT;
    const char *preferred_name =
        sl_format(e->arena, "%s_%s", is_per_patch ? "p" : sl_stage_get_info(writer)->output_prefix,
                  output->semantic);
    const char *name =
        sl_emit_get_shared_name(e, preferred_name, sl_str_from_cstring(preferred_name), NULL);
    bool is_output = writer == e->stage;
    bool is_array =
        !is_per_patch && (is_output ? writer == SL_STAGE_HULL : e->stage != SL_STAGE_FRAGMENT);
    if (sl_emit_mark_declared(e, preferred_name)) {
        sl_interpolation how =
            writer == SL_STAGE_HULL ? 0 : sl_varying_get_interpolation(output, input);
        sl_writer_add_line(&e->interface, output->span, "%s%s%s%s%s %s%s;",
                           is_per_patch ? "patch " : "", how & SL_INTERPOLATE_FLAT ? "flat " : "",
                           how & SL_INTERPOLATE_NO_PERSPECTIVE ? "noperspective " : "",
                           how & SL_INTERPOLATE_CENTROID ? "centroid " : "",
                           is_output ? "out" : "in", sl_emit_declarator(e, type, name),
                           is_array ? "[]" : "");
        e->link->program->varying_count += e->stage == SL_STAGE_FRAGMENT;
    }
    if (is_array && is_output && input->role != SL_PORT_OUTPUT_POINT) {
        name = sl_format(e->arena, "%s[gl_InvocationID]", name);
    } else if (is_array) {
        /* A stage that declares fewer vertices than it receives gets the first ones, as on
         * Direct3D. One that declares more gets them again from the start. */
        int count = is_output ? e->link->signatures[writer].entry->tessellation->output_point_count
                              : sl_emit_get_primitive_size(e);
        name = sl_format(e->arena, "%s[%d]", name, input->corner % count);
    }
    return create_glsl_reference(e, name, type);
}

static const sl_expr *get_tessellation_factor(sl_emitter *e, const sl_stage_variable *factor) {
    const char *name =
        sl_format(e->arena, "gl_TessLevel%s[%d]",
                  factor->role == SL_PORT_EDGE_FACTOR ? "Outer" : "Inner", factor->location);
    return create_glsl_reference(e, name, sl_type_vector(SL_FLOAT, 1));
}

/* NULL if `source` has no output with that semantic. */
static const sl_expr *read_varying(sl_emitter *e, sl_stage writer, const sl_signature *source,
                                   const sl_stage_variable *input) {
    const sl_stage_variable *output = sl_stage_variables_find(&source->outputs, input->semantic);
    return output ? declare_varying(e, writer, output, input) : NULL;
}

/* NULL if nothing feeds it, so that it stays zero. */
static const sl_expr *read_input(sl_emitter *e, const sl_stage_variable *input) {
    if (input->role == SL_PORT_MESH) {
        return create_glsl_reference(e, sl_emit_vertex_input(e, input->location),
                                     sl_type_vector(SL_FLOAT, 4));
    }
    const sl_signature *hull = &e->link->signatures[SL_STAGE_HULL];
    sl_stage previous = sl_emit_get_previous_stage(e);
    switch (input->role) {
    case SL_PORT_VARYING: return read_varying(e, previous, &e->link->signatures[previous], input);
    case SL_PORT_OUTPUT_POINT: return read_varying(e, SL_STAGE_HULL, hull, input);
    case SL_PORT_PATCH_CONSTANT:
        return read_varying(e, SL_STAGE_HULL, hull->patch_constants, input);
    case SL_PORT_EDGE_FACTOR:
    case SL_PORT_INSIDE_FACTOR: return get_tessellation_factor(e, input);
    default: break;
    }
    if (input->role == SL_PORT_ZERO || (input->role == SL_PORT_INVOCATION &&
                                        e->link->signatures[e->stage].entry->instance_count <= 1)) {
        return NULL;
    }
    const system_value *value = &system_values[input->role];
    bool is_incoming = input->role == SL_PORT_PRIMITIVE_ID && e->stage == SL_STAGE_GEOMETRY;
    return create_glsl_reference(e, is_incoming ? "gl_PrimitiveIDIn" : value->code,
                                 sl_type_vector(value->scalar, value->columns));
}

static void discard_clipped(sl_emitter *e) {
    sl_stage writer = sl_emit_get_previous_stage(e);
    const sl_stage_variables *outputs = &e->link->signatures[writer].outputs;
    for (size_t i = 0; i < outputs->count; i++) {
        const sl_stage_variable *output = &outputs->items[i];
        if (output->role == SL_PORT_CLIP_DISTANCE) {
            const sl_expr *distance =
                sl_build_resize(e->arena, declare_varying(e, writer, output, output),
                                sl_type_vector(SL_FLOAT, 4), 0);
            SL_LINE(e, "if (any(lessThan(%s, vec4(0.0)))) discard;", sl_emit_argument(e, distance));
        }
    }
}

static const sl_expr *declare_target(sl_emitter *e, const sl_stage_variable *output) {
    const char *name = sl_emit_allocate_global_name(
        e, sl_str_from_cstring(sl_format(e->arena, "SV_Target%d", output->location)));
    sl_writer_add_line(&e->interface, output->span, "layout(location = %d) out vec4 %s;",
                       output->location, name);
    return create_glsl_reference(e, name, sl_type_vector(SL_FLOAT, 4));
}

/* The input that receives `output`: the next stage's, or else the patch constant function's. */
static const sl_stage_variable *find_reader(const sl_emitter *e, const sl_stage_variable *output) {
    const sl_signature *next = &e->link->signatures[get_next_stage(e)];
    const sl_signature *readers[] = {next, next->patch_constants};
    for (size_t i = 0; i < SL_COUNT(readers) && readers[i]; i++) {
        for (size_t k = 0; k < readers[i]->inputs.count; k++) {
            const sl_stage_variable *input = &readers[i]->inputs.items[k];
            bool is_per_patch = input->role == SL_PORT_PATCH_CONSTANT;
            if (is_per_patch == (output->role == SL_PORT_PATCH_CONSTANT) &&
                input->role != SL_PORT_OUTPUT_POINT &&
                strcmp(input->semantic, output->semantic) == 0) {
                return input;
            }
        }
    }
    return NULL;
}

static void store_vertex_output(sl_emitter *e, const sl_stage_variable *output) {
    sl_stage reader = get_next_stage(e);
    const sl_stage_variable *input = find_reader(e, output);
    if (reader == SL_STAGE_FRAGMENT && output->role == SL_PORT_POSITION) {
        /* Every pass over a mesh must find exactly the same depths. */
        sl_writer_add_line(&e->interface, output->span, "invariant gl_Position;");
        emit_store(e, create_glsl_reference(e, "gl_Position", sl_type_vector(SL_FLOAT, 4)),
                   output->lvalue, 1);
        if (e->link->desc->target.graphics_api == SL_API_DIRECT3D) {
            /* Direct3D's first row is at y = w, and its z runs from 0 to w. */
            SL_LINE(e,
                    "gl_Position.yz = vec2(-gl_Position.y, 2.0 * gl_Position.z - gl_Position.w);");
        }
    } else if (reader == SL_STAGE_FRAGMENT && output->role == SL_PORT_CLIP_DISTANCE) {
        emit_store(e, declare_varying(e, e->stage, output, input ? input : output), output->lvalue,
                   0);
    } else if (e->stage == SL_STAGE_HULL) {
        /* Even if the domain stage does not read it, the patch constant function may. */
        emit_store(e, declare_varying(e, e->stage, output, output), output->lvalue, 0);
    } else if (input && input->role == SL_PORT_VARYING) {
        emit_store(e, declare_varying(e, e->stage, output, input), output->lvalue, 0);
    } else if (input && input->role == SL_PORT_PRIMITIVE_ID && e->stage == SL_STAGE_GEOMETRY) {
        emit_store(e, create_glsl_reference(e, "gl_PrimitiveID", sl_type_vector(SL_INT, 1)),
                   output->lvalue, 0);
    }
}

static void store_outputs(sl_emitter *e) {
    const sl_stage_variables *outputs = &e->link->signatures[e->stage].outputs;
    if (get_next_stage(e) == SL_STAGE_FRAGMENT &&
        !sl_stage_variables_find_role(outputs, SL_PORT_POSITION)) {
        SL_LINE(e, "gl_Position = vec4(2.0, 2.0, 2.0, 1.0);"); /* out of view */
    }
    for (size_t i = 0; i < outputs->count; i++) {
        const sl_stage_variable *output = &outputs->items[i];
        if (output->role == SL_PORT_TARGET) {
            emit_store(e, declare_target(e, output), output->lvalue, 1);
        } else if (output->role == SL_PORT_DEPTH) {
            emit_store(e, create_glsl_reference(e, "gl_FragDepth", sl_type_vector(SL_FLOAT, 1)),
                       output->lvalue, 0);
        } else {
            store_vertex_output(e, output);
        }
    }
}

const char *sl_emit_append_function(sl_emitter *e) {
    const sl_variable *vertex = e->link->signatures[e->stage].appended;
    bool is_new = false;
    const char *name = sl_emit_get_shared_name(e, "Append", sl_str_from_cstring("Append"), &is_new);
    if (e->stage != SL_STAGE_GEOMETRY) {
        sl_diag_error(e->diags, SL_E_SEMANTIC, e->span, "Append works only in a geometry program");
    } else if (is_new) {
        sl_function_context function;
        sl_emit_begin_function(e, &function);
        const char *parameter =
            sl_emit_declarator(e, vertex->type, sl_emit_local(e, vertex, NULL)->name);
        store_outputs(e);
        SL_LINE(e, "EmitVertex();");
        sl_emit_end_function(e, vertex->span, sl_format(e->arena, "void %s(%s)", name, parameter));
    }
    return name;
}

static void emit_entry_call(sl_emitter *e, const sl_signature *signature) {
    const sl_expr *call = signature->call;
    const sl_variable *result = call->kind == SL_EXPR_ASSIGN ? call->operands[0]->variable : NULL;
    for (size_t i = 0; i < signature->locals.count; i++) {
        if (signature->locals.items[i] != result) {
            sl_emit_declaration(e, signature->locals.items[i]);
        }
    }
    for (size_t i = 0; i < signature->inputs.count; i++) {
        const sl_expr *value = read_input(e, &signature->inputs.items[i]);
        if (value) {
            emit_store(e, signature->inputs.items[i].lvalue, value, 0);
        }
    }
    if (result && sl_type_has_data(result->type)) {
        const char *value = sl_emit_argument(e, call->operands[1]);
        const char *name = sl_emit_local(e, result, NULL)->name;
        SL_LINE(e, "%s = %s;", sl_emit_declarator(e, result->type, name), value);
    } else {
        sl_emit_expression_statement(e, call);
    }
}

/* GLSL 3.30 has no geometry instancing. Without the extension, one invocation does the work of all,
 * as far as the driver's limit on its output allows. */
static void emit_geometry_stage(sl_emitter *e, const sl_signature *signature) {
    int invocations = signature->entry->instance_count;
    int vertices = signature->entry->max_vertex_count;
    const char *topology = signature->topology == SL_PRIMITIVE_POINT  ? "points"
                           : signature->topology == SL_PRIMITIVE_LINE ? "line_strip"
                                                                      : "triangle_strip";
    static const char *const input_topologies[] = {"points", "lines", "triangles"};
    const char *input = input_topologies[sl_emit_get_primitive_size(e) - 1];
    if (invocations <= 1) {
        sl_writer_add_line(&e->interface, e->span,
                           "layout(%s) in;\nlayout(%s, max_vertices = %d) out;", input, topology,
                           vertices);
        sl_emit_append_function(
            e); /* the fragment stage needs its outputs even if nothing calls it */
        emit_entry_call(e, signature);
        return;
    }
    sl_writer_add_line(&e->interface, e->span,
                       "#ifdef GL_ARB_gpu_shader5\n"
                       "#extension GL_ARB_gpu_shader5 : enable\n"
                       "layout(%s, invocations = %d) in;\n"
                       "layout(%s, max_vertices = %d) out;\n"
                       "#else\n"
                       "layout(%s) in;\n"
                       "layout(%s, max_vertices = %lld) out;\n"
                       "#endif",
                       input, invocations, topology, vertices, input, topology,
                       (long long)vertices * invocations);
    sl_emit_append_function(e);
    SL_LINE(e,
            "#ifdef GL_ARB_gpu_shader5\n"
            "int invocation = gl_InvocationID;\n"
            "#else\n"
            "for (int invocation = 0; invocation < %d; invocation++, EndPrimitive())\n"
            "#endif\n"
            "{",
            invocations);
    e->function->body.depth++;
    emit_entry_call(e, signature);
    e->function->body.depth--;
    SL_LINE(e, "}");
}

/* GLSL has one function for both. The first invocation computes the patch's constants. */
static void emit_patch_constants(sl_emitter *e, const sl_signature *hull) {
    const sl_signature *constants = hull->patch_constants;
    float max_factor = hull->entry->tessellation->max_factor;
    if (sl_stage_variables_find_role(&constants->inputs, SL_PORT_OUTPUT_POINT)) {
        SL_LINE(e, "barrier();");
    }
    SL_LINE(e, "if (gl_InvocationID == 0) {");
    e->function->body.depth++;
    emit_entry_call(e, constants);
    for (size_t i = 0; i < constants->outputs.count; i++) {
        const sl_stage_variable *output = &constants->outputs.items[i];
        if (output->role == SL_PORT_PATCH_CONSTANT) {
            if (find_reader(e, output)) {
                emit_store(e, declare_varying(e, e->stage, output, output), output->lvalue, 0);
            }
            continue;
        }
        const sl_expr *factor = get_tessellation_factor(e, output);
        emit_store(e, factor, output->lvalue, 0);
        if (max_factor > 0) {
            const char *name = sl_emit_argument(e, factor);
            SL_LINE(e, "%s = min(%s, %s);", name, name,
                    sl_emit_literal(e, SL_FLOAT, max_factor).text);
        }
    }
    e->function->body.depth--;
    SL_LINE(e, "}");
}

void sl_emit_main(sl_emitter *e) {
    const sl_signature *signature = &e->link->signatures[e->stage];
    sl_function_context function;
    sl_emit_begin_function(e, &function);
    e->span = signature->entry->span;
    if (e->stage == SL_STAGE_GEOMETRY) {
        sl_emit_allocate_global_name(e,
                                     sl_str_from_cstring(system_values[SL_PORT_INVOCATION].code));
        emit_geometry_stage(e, signature);
    } else {
        if (e->stage == SL_STAGE_FRAGMENT) {
            discard_clipped(e);
        } else if (e->stage != SL_STAGE_VERTEX) {
            sl_emit_tessellation_layout(e);
        }
        emit_entry_call(e, signature);
        store_outputs(e);
    }
    if (e->stage == SL_STAGE_HULL) {
        emit_patch_constants(e, signature);
    }
    if (e->stage == SL_STAGE_VERTEX) {
        sl_emit_instance_varyings(e);
    }
    sl_emit_end_function(e, signature->entry->span, SL_MAIN_HEAD);
}
