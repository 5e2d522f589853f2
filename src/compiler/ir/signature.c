#include "compiler/ir/signature.h"

#include "compiler/ir/builder.h"

#include <string.h>

enum {
    MAX_PORTS = 1024, /* Direct3D has 32 registers for each of a patch's 32 points */
    MAX_PATCH_POINTS = 32,
    MAX_TARGETS = 8,
};

/* Each stage, and the patch constant function, has two sides. Its output bit follows its input bit.
 */
typedef enum side {
    VERTEX_IN = 1 << 0,
    VERTEX_OUT = 1 << 1,
    GEOMETRY_IN = 1 << 2,
    GEOMETRY_OUT = 1 << 3,
    FRAGMENT_IN = 1 << 4,
    FRAGMENT_OUT = 1 << 5,
    HULL_IN = 1 << 6,
    HULL_OUT = 1 << 7,
    DOMAIN_IN = 1 << 8,
    DOMAIN_OUT = 1 << 9,
    PATCH_IN = 1 << 10,
    PATCH_OUT = 1 << 11,
    ANY_OUT = VERTEX_OUT | HULL_OUT | PATCH_OUT | DOMAIN_OUT | GEOMETRY_OUT | FRAGMENT_OUT,
} side;

typedef struct known_semantic {
    const char *name;
    side sides;
    sl_stage_variable_role role;
    int count;    /* the numbers below this have the role */
    int location; /* of number 0 */
} known_semantic;

static const known_semantic known_semantics[] = {
    {"POSITION", VERTEX_IN, SL_PORT_MESH, 1, SL_VERTEX_POSITION},
    {"SV_POSITION", VERTEX_IN, SL_PORT_MESH, 1, SL_VERTEX_POSITION},
    {"NORMAL", VERTEX_IN, SL_PORT_MESH, 1, SL_VERTEX_NORMAL},
    {"TANGENT", VERTEX_IN, SL_PORT_MESH, 1, SL_VERTEX_TANGENT},
    {"COLOR", VERTEX_IN, SL_PORT_MESH, 1, SL_VERTEX_COLOR},
    {"TEXCOORD", VERTEX_IN, SL_PORT_MESH, 8, SL_VERTEX_UV0},
    {"SV_VERTEXID", VERTEX_IN, SL_PORT_VERTEX_ID, 1},
    {"SV_POSITION", VERTEX_OUT | DOMAIN_OUT | GEOMETRY_OUT | FRAGMENT_IN, SL_PORT_POSITION, 1},
    {"SV_CLIPDISTANCE", VERTEX_OUT | DOMAIN_OUT | GEOMETRY_OUT, SL_PORT_CLIP_DISTANCE, 2},
    {"SV_OUTPUTCONTROLPOINTID", HULL_IN, SL_PORT_CONTROL_POINT_ID, 1},
    {"SV_DOMAINLOCATION", DOMAIN_IN, SL_PORT_DOMAIN_LOCATION, 1},
    {"SV_TESSFACTOR", PATCH_OUT | DOMAIN_IN, SL_PORT_EDGE_FACTOR, 4},
    {"SV_INSIDETESSFACTOR", PATCH_OUT | DOMAIN_IN, SL_PORT_INSIDE_FACTOR, 2},
    {"SV_PRIMITIVEID", HULL_IN | PATCH_IN | DOMAIN_IN | GEOMETRY_IN | FRAGMENT_IN,
     SL_PORT_PRIMITIVE_ID, 1},
    {"SV_GSINSTANCEID", GEOMETRY_IN, SL_PORT_INVOCATION, 1},
    {"VPOS", FRAGMENT_IN, SL_PORT_POSITION, 1},
    {"WPOS", FRAGMENT_IN, SL_PORT_POSITION, 1},
    {"VFACE", FRAGMENT_IN, SL_PORT_FACE_SIGN, 1},
    {"FACE", FRAGMENT_IN, SL_PORT_FACE_SIGN, 1},
    {"SV_ISFRONTFACE", FRAGMENT_IN, SL_PORT_IS_FRONT_FACE, 1},
    {"SV_TARGET", FRAGMENT_OUT, SL_PORT_TARGET, MAX_TARGETS},
    {"COLOR", FRAGMENT_OUT, SL_PORT_TARGET, MAX_TARGETS},
    {"SV_DEPTH", FRAGMENT_OUT, SL_PORT_DEPTH, 1},
    {"SV_DEPTHGREATEREQUAL", FRAGMENT_OUT, SL_PORT_DEPTH, 1},
    {"SV_DEPTHLESSEQUAL", FRAGMENT_OUT, SL_PORT_DEPTH, 1},
    {"DEPTH", FRAGMENT_OUT, SL_PORT_DEPTH, 1},
};

typedef struct flattener {
    sl_arena *arena;
    sl_diags *diags;
    side side;
    sl_stage_variables *ports;
    int corner;
    const sl_type *patch; /* the type of the variable being flattened, if that is a patch */
} flattener;

/* What a declaration hands down to its parts. */
typedef struct declaration {
    sl_str name;
    sl_span span;
    sl_semantic *semantic; /* its number counts up as parts use it */
    sl_interpolation interpolation;
} declaration;

static void assign_role(const flattener *f, sl_stage_variable *port, const sl_semantic *semantic) {
    if (f->patch) {
        bool reads_hull_output =
            f->side == PATCH_IN && f->patch->resource == SL_RESOURCE_OUTPUT_PATCH;
        port->role = reads_hull_output ? SL_PORT_OUTPUT_POINT : SL_PORT_VARYING;
        return;
    }
    for (size_t i = 0; i < SL_COUNT(known_semantics); i++) {
        const known_semantic *known = &known_semantics[i];
        if ((known->sides & f->side) && semantic->index < known->count &&
            strcmp(known->name, semantic->name) == 0) {
            port->role = known->role;
            port->location = known->location + semantic->index;
            if (port->role == SL_PORT_MESH) {
                port->location = SL_MIN(port->location, SL_VERTEX_UV0 + 3);
            }
            return;
        }
    }
    if (f->side & (VERTEX_IN | HULL_IN | PATCH_IN)) {
        port->role = SL_PORT_ZERO;
    } else if (f->side & (PATCH_OUT | DOMAIN_IN)) {
        port->role = SL_PORT_PATCH_CONSTANT;
    } else if (f->side == FRAGMENT_OUT) {
        bool is_unsupported = strcmp(semantic->name, "SV_COVERAGE") == 0 ||
                              strcmp(semantic->name, "SV_STENCILREF") == 0;
        sl_diag *diag = sl_diag_error(f->diags, is_unsupported ? SL_E_UNSUPPORTED : SL_E_SEMANTIC,
                                      port->span, "a fragment program cannot write %s%s",
                                      semantic->name, is_unsupported ? " in OpenGL 3.3" : "");
        sl_diag_help(diag, "use SV_Target, SV_Target1 to SV_Target7, or SV_Depth");
    }
}

static void add_port(flattener *f, const sl_expr *lvalue, const declaration *by) {
    if (!by->semantic->name) {
        sl_diag *diag = sl_diag_error(f->diags, SL_E_SEMANTIC, by->span, "'%.*s' needs a semantic",
                                      SL_STR_ARG(by->name));
        sl_diag_help(diag, "add one, such as ': %s'",
                     f->side == FRAGMENT_OUT ? "SV_Target" : "TEXCOORD0");
        return;
    }
    sl_stage_variable port = {
        .semantic = sl_format(f->arena, "%s%d", by->semantic->name, by->semantic->index),
        .corner = f->corner,
        .lvalue = lvalue,
        .interpolation = by->interpolation,
        .span = by->semantic->span.source ? by->semantic->span : by->span,
    };
    assign_role(f, &port, by->semantic);
    if (port.role == SL_PORT_TARGET) {
        port.semantic = sl_format(f->arena, "SV_TARGET%d", port.location);
    }
    by->semantic->index++;
    if ((f->side & ANY_OUT) && sl_stage_variables_find(f->ports, port.semantic)) {
        sl_diag_error(f->diags, SL_E_SEMANTIC, port.span, "two outputs have the semantic %s",
                      port.semantic);
    }
    SL_PUSH(f->arena, f->ports, port);
}

static void flatten(flattener *f, const sl_expr *lvalue, declaration by) {
    const sl_type *type = lvalue->type;
    if (type->components > MAX_PORTS * 4 || f->ports->count > MAX_PORTS) {
        sl_diag_error(f->diags, SL_E_LIMIT, by.span,
                      "an entry point may have at most %d inputs and %d outputs", MAX_PORTS,
                      MAX_PORTS);
    } else if (type->components == 0) {
        return;
    } else if (type->kind == SL_TYPE_STRUCT) {
        for (size_t i = 0; i < type->fields.count; i++) {
            const sl_struct_field *field = &type->fields.items[i];
            sl_semantic own = field->semantic;
            flatten(f, sl_build_field(f->arena, lvalue, (int)i),
                    (declaration){field->name, field->span, by.semantic->name ? by.semantic : &own,
                                  by.interpolation | field->interpolation});
        }
    } else if (type->kind == SL_TYPE_ARRAY || type->kind == SL_TYPE_MATRIX) {
        for (int i = 0; i < (type->kind == SL_TYPE_ARRAY ? type->length : type->rows); i++) {
            flatten(f, sl_build_element(f->arena, lvalue, i), by);
        }
    } else if (!type->opaque) {
        add_port(f, lvalue, &by);
    }
}

static void flatten_variable(flattener *f, const sl_variable *variable) {
    const sl_expr *aggregate = sl_build_read(f->arena, variable);
    bool is_patch =
        sl_type_is_patch(variable->type) && (f->side & (HULL_IN | PATCH_IN | DOMAIN_IN));
    bool is_primitive =
        (is_patch || f->side == GEOMETRY_IN) && variable->type->kind == SL_TYPE_ARRAY;
    int corner_count =
        is_primitive ? SL_MIN(variable->type->length, is_patch ? MAX_PATCH_POINTS : 6) : 1;
    f->patch = is_patch ? variable->type : NULL;
    for (int corner = 0; corner < corner_count; corner++) {
        sl_semantic semantic = variable->semantic;
        f->corner = corner;
        flatten(f, is_primitive ? sl_build_element(f->arena, aggregate, corner) : aggregate,
                (declaration){variable->name, variable->span, &semantic, variable->interpolation});
    }
}

/* POSITION is the old spelling of SV_POSITION, and a plain varying only beside it. */
static void upgrade_position(const flattener *f) {
    if (sl_stage_variables_find(f->ports, "SV_POSITION0")) {
        return;
    }
    for (size_t i = 0; i < f->ports->count; i++) {
        sl_stage_variable *port = &f->ports->items[i];
        if ((port->role == SL_PORT_VARYING || port->role == SL_PORT_OUTPUT_POINT) &&
            strcmp(port->semantic, "POSITION0") == 0) {
            port->semantic = "SV_POSITION0";
            port->role = f->side & (ANY_OUT | FRAGMENT_IN) ? SL_PORT_POSITION : port->role;
        }
    }
}

static const sl_expr *create_argument(flattener *in, flattener *out, sl_signature *signature,
                                      const sl_variable *parameter) {
    const sl_type *type = parameter->type;
    sl_variable *local = sl_copy(in->arena, parameter, 1, sizeof *parameter);
    local->initializer = NULL;
    local->written = false;
    local->storage = SL_STORAGE_LOCAL;
    if (type->kind == SL_TYPE_STREAM && signature->appended) {
        sl_diag_error(in->diags, SL_E_UNSUPPORTED, parameter->span,
                      "a second output stream is not supported");
    } else if (type->kind == SL_TYPE_STREAM) {
        sl_variable *appended =
            sl_build_variable(in->arena, "vertex", type->element, SL_STORAGE_PARAMETER);
        appended->span = parameter->span;
        signature->appended = appended;
        signature->topology = type->topology;
        flatten_variable(out, appended);
    } else if (parameter->is_uniform || (type->opaque && type->kind != SL_TYPE_STRUCT)) {
        local->storage = SL_STORAGE_UNIFORM;
    } else {
        SL_PUSH(in->arena, &signature->locals, local);
        if (parameter->direction & SL_IN) {
            flatten_variable(in, local);
        }
        if (parameter->direction & SL_OUT) {
            flatten_variable(out, local);
        }
    }
    return sl_build_read(in->arena, local);
}

static void create_signature(sl_arena *arena, side input_side, sl_signature *signature,
                             sl_diags *diags) {
    const sl_function *entry = signature->entry;

    flattener in = {arena, diags, input_side, &signature->inputs};
    flattener out = {arena, diags, input_side << 1, &signature->outputs};
    int count = (int)entry->parameters.count;
    const sl_expr **arguments = SL_NEW_ARRAY(arena, const sl_expr *, count);
    for (int i = 0; i < count; i++) {
        arguments[i] = create_argument(&in, &out, signature, entry->parameters.items[i]);
    }
    sl_expr *call = sl_build_expr(arena, SL_EXPR_CALL, entry->result, count, arguments);
    call->function = entry;
    call->span = entry->span;
    call->has_effects = entry->has_effects;
    signature->call = call;
    if (entry->result->kind != SL_TYPE_VOID) {
        sl_variable *result = sl_build_variable(arena, "result", entry->result, SL_STORAGE_LOCAL);
        sl_semantic semantic = entry->semantic;
        result->span = entry->span;
        SL_PUSH(arena, &signature->locals, result);
        flatten(&out, sl_build_read(arena, result),
                (declaration){entry->name, entry->span, &semantic});
        signature->call = sl_build_assign(arena, sl_build_read(arena, result), call);
    }
    upgrade_position(&in);
    upgrade_position(&out);
}

static void check_geometry(const sl_signature *geometry, sl_diags *diags) {
    const sl_function *entry = geometry->entry;
    if (!geometry->appended) {
        sl_diag_error(diags, SL_E_UNSUPPORTED, entry->span,
                      "the geometry program '%.*s' needs a stream parameter, such as "
                      "'inout TriangleStream<v2f> stream'",
                      SL_STR_ARG(entry->name));
    }
    if (entry->max_vertex_count <= 0) {
        sl_diag_error(diags, SL_E_SEMANTIC, entry->span,
                      "the geometry program '%.*s' needs a [maxvertexcount(n)] attribute",
                      SL_STR_ARG(entry->name));
    }
}

static void create_patch_signature(sl_arena *arena, sl_signature *hull, sl_diags *diags) {
    const sl_function *entry = hull->entry;
    const sl_tessellation_attributes *attributes = entry->tessellation;
    if (!attributes || !attributes->constant_function) {
        sl_diag_error(diags, SL_E_SEMANTIC, entry->span,
                      "the hull program '%.*s' needs a [patchconstantfunc(\"name\")] attribute",
                      SL_STR_ARG(entry->name));
        return;
    }
    if (attributes->output_point_count < 1 || attributes->output_point_count > MAX_PATCH_POINTS) {
        sl_diag_error(diags, SL_E_SEMANTIC, entry->span,
                      "[outputcontrolpoints] of '%.*s' is %d, expected 1 to %d",
                      SL_STR_ARG(entry->name), attributes->output_point_count, MAX_PATCH_POINTS);
    }
    sl_signature *constants = SL_NEW(arena, sl_signature);
    constants->entry = attributes->constant_function;
    create_signature(arena, PATCH_IN, constants, diags);
    if (!sl_stage_variables_find_role(&constants->outputs, SL_PORT_EDGE_FACTOR)) {
        sl_diag_error(diags, SL_E_SEMANTIC, constants->entry->span,
                      "the patch constant function '%.*s' needs an SV_TessFactor output",
                      SL_STR_ARG(constants->entry->name));
    }
    hull->patch_constants = constants;
}

bool sl_signatures_create(sl_arena *arena, const sl_program_desc *desc,
                          sl_signature signatures[SL_STAGE_COUNT], sl_diags *diags) {
    static const side input_sides[SL_STAGE_COUNT] = {[SL_STAGE_VERTEX] = VERTEX_IN,
                                                     [SL_STAGE_HULL] = HULL_IN,
                                                     [SL_STAGE_DOMAIN] = DOMAIN_IN,
                                                     [SL_STAGE_GEOMETRY] = GEOMETRY_IN,
                                                     [SL_STAGE_FRAGMENT] = FRAGMENT_IN};
    size_t errors_before = diags->error_count;
    for (sl_stage stage = 0; stage < SL_STAGE_COUNT; stage++) {
        signatures[stage] = (sl_signature){.entry = desc->entries[stage]};
        if (desc->entries[stage]) {
            create_signature(arena, input_sides[stage], &signatures[stage], diags);
        }
    }
    const sl_signature *last = &signatures[SL_STAGE_VERTEX];
    if (!desc->entries[SL_STAGE_HULL] != !desc->entries[SL_STAGE_DOMAIN]) {
        sl_diag_error(diags, SL_E_DIRECTIVE, desc->span,
                      "tessellation needs both '#pragma hull' and '#pragma domain'");
    } else if (desc->entries[SL_STAGE_HULL]) {
        last = &signatures[SL_STAGE_DOMAIN];
        create_patch_signature(arena, &signatures[SL_STAGE_HULL], diags);
    }
    if (desc->entries[SL_STAGE_GEOMETRY]) {
        last = &signatures[SL_STAGE_GEOMETRY];
        check_geometry(last, diags);
    }
    if (diags->error_count == errors_before &&
        !sl_stage_variables_find_role(&last->outputs, SL_PORT_POSITION)) {
        sl_diag_warning(diags, SL_E_SEMANTIC, last->entry->span,
                        "'%.*s' has no SV_POSITION output, so the pass draws nothing",
                        SL_STR_ARG(last->entry->name));
    }
    return diags->error_count == errors_before;
}

const sl_stage_variable *sl_stage_variables_find(const sl_stage_variables *ports,
                                                 const char *semantic) {
    for (size_t i = 0; i < ports->count; i++) {
        if (strcmp(ports->items[i].semantic, semantic) == 0) {
            return &ports->items[i];
        }
    }
    return NULL;
}

const sl_stage_variable *sl_stage_variables_find_role(const sl_stage_variables *ports,
                                                      sl_stage_variable_role role) {
    for (size_t i = 0; i < ports->count; i++) {
        if (ports->items[i].role == role) {
            return &ports->items[i];
        }
    }
    return NULL;
}

sl_interpolation sl_varying_get_interpolation(const sl_stage_variable *output,
                                              const sl_stage_variable *input) {
    sl_interpolation asked = output->interpolation | input->interpolation;
    bool is_flat = (asked & SL_INTERPOLATE_FLAT) || output->lvalue->type->scalar != SL_FLOAT;
    return is_flat ? SL_INTERPOLATE_FLAT : asked;
}
