/* surface_analysis.c: finds the author's functions, checks that they fit together, and reads from
 * the typed tree what they use. */
#include "compiler/shader/surface.h"

#include <string.h>

typedef struct analyzer {
    sl_visitor visitor;
    sl_arena *arena;
    sl_diags *diags;
    sl_unit *unit;
    const sl_surface_options *options;
    sl_surface_analysis *metadata;
    const sl_type *input, *output;
    const sl_variable *vertex; /* the vertex function's first parameter; NULL without one */
    bool *visited;             /* by function */
    SL_LIST(const sl_function *) pending;
    bool *is_read; /* by member of `input` */
    bool writes_normal;
} analyzer;

static const sl_type *get_parameter_type(const sl_function *function, size_t index) {
    return function->parameters.items[index]->type;
}

static bool takes_struct(const sl_function *function, size_t index) {
    return index < function->parameters.count &&
           get_parameter_type(function, index)->kind == SL_TYPE_STRUCT;
}

static bool takes(const sl_function *function, size_t index, const sl_type *type) {
    return takes_struct(function, index) &&
           sl_type_equal(get_parameter_type(function, index), type);
}

static bool writes_to(const sl_function *function, size_t index) {
    return function->parameters.items[index]->direction & SL_OUT;
}

/* Whether a call may give exactly `count` arguments. */
static bool accepts_count(const sl_function *function, size_t count) {
    return count == function->parameters.count ||
           (count < function->parameters.count && function->parameters.items[count]->initializer);
}

static bool is_surface_function(const analyzer *a, const sl_function *f) {
    (void)a;
    return accepts_count(f, 2) && takes_struct(f, 0) && takes_struct(f, 1) && writes_to(f, 1);
}

static bool is_vertex_function(const analyzer *a, const sl_function *f) {
    return takes_struct(f, 0) &&
           (accepts_count(f, 1) || (accepts_count(f, 2) && takes(f, 1, a->input)));
}

static bool is_final_function(const analyzer *a, const sl_function *f) {
    return accepts_count(f, 3) && takes(f, 0, a->input) && takes(f, 1, a->output);
}

static bool takes_gi(const sl_function *f) {
    size_t count = f->parameters.count;
    return (count == 2 || count == 3) &&
           sl_str_is(get_parameter_type(f, count - 1)->name, "UnityGI");
}

static bool is_lighting_function(const analyzer *a, const sl_function *f) {
    return takes(f, 0, a->output) &&
           (takes_gi(f) || f->parameters.count == 3 || f->parameters.count == 4);
}

static bool is_gi_function(const analyzer *a, const sl_function *f) {
    return accepts_count(f, 3) && takes(f, 0, a->output) && takes_struct(f, 1) &&
           takes_struct(f, 2);
}

static bool is_tessellate_function(const analyzer *a, const sl_function *f) {
    return accepts_count(f, 0) || (accepts_count(f, 3) && takes_struct(f, 0) &&
                                   (!a->vertex || takes(f, 0, a->vertex->type)));
}

typedef bool signature_test(const analyzer *a, const sl_function *function);

static void report_missing(const analyzer *a, sl_located_string name, const char *form) {
    sl_diag *diag = sl_diag_error(a->diags, SL_E_UNKNOWN_ENTRY_POINT, name.span,
                                  "'%s' is not a declared function", name.text);
    sl_suggestion nearest = {.wanted = sl_str_from_cstring(name.text)};
    for (size_t i = 0; i < a->unit->functions.count; i++) {
        sl_suggestion_add_candidate(&nearest, a->unit->functions.items[i]->name);
    }
    sl_diag_suggest(diag, &nearest);
    sl_diag_help(diag, "expected parameters: %s", form);
}

/* Of the overloads that fit, one that takes a UnityGI wins. `form` describes the parameters. */
static const sl_function *find_function(const analyzer *a, sl_located_string name,
                                        signature_test *fits, const char *form) {
    sl_functions overloads = sl_hlsl_find_overloads(a->unit, name.text);
    if (!overloads.count) {
        report_missing(a, name, form);
        return NULL;
    }
    const sl_function *found = NULL;
    for (size_t i = 0; i < overloads.count; i++) {
        if (fits(a, overloads.items[i]) && (!found || takes_gi(overloads.items[i]))) {
            found = overloads.items[i];
        }
    }
    if (!found) {
        sl_span declared = overloads.items[overloads.count - 1]->span;
        bool is_authors = declared.source == name.span.source;
        sl_diag_error(a->diags, SL_E_INVALID_SIGNATURE, is_authors ? declared : name.span,
                      "'%s' must take %s", name.text, form);
    }
    return found;
}

static bool is_normal(const analyzer *a, const sl_expr *expr) {
    const sl_type *owner = expr->kind == SL_EXPR_FIELD ? expr->operands[0]->type : NULL;
    return owner && sl_type_equal(owner, a->output) &&
           sl_str_is(owner->fields.items[expr->field].name, "Normal");
}

static bool is_part_of_normal(const analyzer *a, const sl_expr *target) {
    while (target->kind == SL_EXPR_SWIZZLE || target->kind == SL_EXPR_INDEX) {
        target = target->operands[0];
    }
    return is_normal(a, target);
}

static bool visit_expr(sl_visitor *visitor, const sl_expr *expr) {
    analyzer *a = (analyzer *)visitor;
    if (expr->kind == SL_EXPR_FIELD && sl_type_equal(expr->operands[0]->type, a->input)) {
        a->is_read[expr->field] = true;
    }
    if (expr->kind == SL_EXPR_CALL && !a->visited[expr->function->id]) {
        a->visited[expr->function->id] = true;
        SL_PUSH(a->arena, &a->pending, expr->function);
    }
    for (int i = 0; i < expr->operand_count && expr->has_effects; i++) {
        a->writes_normal |= expr->operands[i] &&
                            (sl_expr_get_operand_direction(expr, i) & SL_OUT) &&
                            is_part_of_normal(a, expr->operands[i]);
    }
    return true;
}

/* Unity looks at the code after dropping branches that are never taken. */
static bool visit_stmt(sl_visitor *visitor, const sl_stmt *stmt) {
    sl_constant condition;
    if (stmt->kind != SL_STMT_IF || !sl_expr_fold(stmt->expr, &condition)) {
        return true;
    }
    sl_walk_stmts(visitor, condition.values[0] != 0 ? stmt->body : stmt->otherwise);
    return false;
}

static bool visit_from(analyzer *a, const sl_function *function) {
    if (!sl_hlsl_require(a->unit, function, NULL, a->diags)) {
        return false;
    }
    a->visited = SL_NEW_ARRAY(a->arena, bool, a->unit->functions.count);
    SL_PUSH(a->arena, &a->pending, function);
    while (a->pending.count) {
        sl_walk_stmts(&a->visitor, a->pending.items[--a->pending.count]->body);
    }
    return true;
}

static void require_member(const analyzer *a, const sl_variable *parameter, const char *member) {
    if (parameter && !sl_type_find_field(parameter->type, sl_str_from_cstring(member))) {
        sl_diag_error(a->diags, SL_E_SEMANTIC, parameter->span,
                      "the surface shader requires a member named '%s' in '%.*s'", member,
                      SL_STR_ARG(parameter->type->name));
    }
}

static void declare_if_missing(const analyzer *a, const char *type, const char *name) {
    const char *declaration = sl_format(a->arena, "%s %s;", type, name);
    if (!sl_hlsl_find_global(a->unit, name) &&
        !sl_string_list_contains(&a->metadata->undeclared, declaration)) {
        SL_PUSH(a->arena, &a->metadata->undeclared, declaration);
    }
}

/* uv_MainTex is the first UV set tiled for _MainTex; uv2_MainTex to uv4_MainTex are the others. */
static bool read_uv_name(const analyzer *a, sl_surface_input *input) {
    static const char *const streams[] = {"texcoord", "texcoord1", "texcoord2", "texcoord3"};
    if (!sl_starts_with(input->name, "uv")) {
        return false;
    }
    const char *rest = input->name + strlen("uv");
    int set = *rest >= '2' && *rest <= '4' ? *rest++ - '1' : 0;
    if (*rest != '_' && !(*rest && sl_hlsl_find_global(a->unit, rest))) {
        return false;
    }
    input->stream = streams[set];
    input->tiling = sl_format(a->arena, "%s_ST", rest);
    const sl_variable *declared = sl_hlsl_find_global(a->unit, input->tiling);
    if (declared && !declared->span.source->builtin) {
        sl_diag *diag =
            sl_diag_warning(a->diags, SL_E_INVALID_DECLARATION, declared->span,
                            "redefinition of '%s': Unity declares it for the input '%s'",
                            input->tiling, input->name);
        sl_diag_help(diag, "remove this declaration");
    }
    declare_if_missing(a, "float4", input->tiling);
    return true;
}

static sl_input_role get_input_role(const analyzer *a, const sl_struct_field *field,
                                    sl_surface_input *input) {
    static const struct {
        const char *name, *semantic;
        sl_input_role role;
    } roles[] = {
        {"worldPos", .role = SL_ROLE_WORLD_POSITION},
        {"screenPos", .role = SL_ROLE_SCREEN_POSITION},
        {"viewDir", .role = SL_ROLE_VIEW_DIRECTION},
        {"worldNormal", .role = SL_ROLE_WORLD_NORMAL},
        {"worldRefl", .role = SL_ROLE_WORLD_REFLECTION},
        {.semantic = "COLOR", SL_ROLE_COLOR},
        {.semantic = "VFACE", SL_ROLE_FACING},
        {.semantic = "SV_ISFRONTFACE", SL_ROLE_IS_FRONT},
    };
    const char *semantic =
        field->semantic.name && !field->semantic.index ? field->semantic.name : "";
    for (size_t i = 0; i < SL_COUNT(roles); i++) {
        if (roles[i].name ? strcmp(input->name, roles[i].name) == 0
                          : strcmp(semantic, roles[i].semantic) == 0) {
            return roles[i].role;
        }
    }
    if (field->type->kind == SL_TYPE_VECTOR && read_uv_name(a, input)) {
        return SL_ROLE_UV;
    }
    return a->metadata->vertex_fills_input ? SL_ROLE_CUSTOM : SL_ROLE_UNFILLED;
}

static void add_input(const analyzer *a, const sl_struct_field *field) {
    const sl_type *type = field->type;
    bool is_simple = type->kind == SL_TYPE_SCALAR || type->kind == SL_TYPE_VECTOR;
    sl_buf extent = {.arena = a->arena};
    for (; type->kind == SL_TYPE_ARRAY; type = type->element) {
        sl_buf_printf(&extent, "[%d]", type->length);
    }
    sl_surface_input input = {
        .name = sl_str_copy(a->arena, field->name),
        .type = sl_strdup(a->arena, sl_type_format_name(a->arena, type)),
        .extent = sl_buf_to_str(&extent).data,
        .component_count = field->type->components,
        .slots = is_simple ? 1 : field->type->components,
    };
    input.role = get_input_role(a, field, &input);
    if (input.role == SL_ROLE_COLOR) {
        input.stream = "color";
    }
    if (input.stream) {
        require_member(a, a->vertex, input.stream);
    }
    bool needs_basis = input.role == SL_ROLE_WORLD_NORMAL || input.role == SL_ROLE_WORLD_REFLECTION;
    if (needs_basis && a->metadata->writes_normal && !a->metadata->has_internal_data) {
        sl_diag_warning(a->diags, SL_E_PORTABILITY, field->span,
                        "since Normal is written, Unity requires INTERNAL_DATA in the struct that "
                        "declares '%s'",
                        input.name);
    }
    if (input.role != SL_ROLE_UNFILLED || is_simple) {
        SL_PUSH(a->arena, &a->metadata->inputs, input);
    }
}

static bool analyze_surface_function(analyzer *a) {
    static const char *const required[] = {"Albedo", "Normal", "Emission", "Alpha"};
    const sl_function *function = find_function(a, a->options->function, is_surface_function,
                                                "(Input IN, inout SurfaceOutput o)");
    if (!function) {
        return false;
    }
    a->input = get_parameter_type(function, 0);
    a->output = get_parameter_type(function, 1);
    a->is_read = SL_NEW_ARRAY(a->arena, bool, a->input->fields.count);
    for (size_t i = 0; i < SL_COUNT(required); i++) {
        require_member(a, function->parameters.items[1], required[i]);
    }
    bool checked = visit_from(a, function);
    *a->metadata = (sl_surface_analysis){
        .vertex_type = "appdata_full",
        .input_type = sl_str_copy(a->arena, a->input->name),
        .output_type = sl_str_copy(a->arena, a->output->name),
        .writes_normal = a->writes_normal,
        .has_internal_data =
            sl_type_find_field(a->input, sl_str_from_cstring("internalSurfaceTtoW0")),
        .has_occlusion = sl_type_find_field(a->output, sl_str_from_cstring("Occlusion")),
    };
    return checked;
}

/* The model's function with `suffix`, which takes `parameter_count` parameters without the view
 * direction and `view_parameter_count` with it. */
static sl_lighting_function find_optional_function(const analyzer *a, const char *suffix,
                                                   size_t parameter_count,
                                                   size_t view_parameter_count) {
    sl_functions overloads = sl_hlsl_find_overloads(
        a->unit, sl_format(a->arena, "Lighting%s_%s", a->options->model.text, suffix));
    for (size_t i = 0; i < overloads.count; i++) {
        size_t count = overloads.items[i]->parameters.count;
        if (takes(overloads.items[i], 0, a->output) &&
            (count == parameter_count || count == view_parameter_count)) {
            return (sl_lighting_function){true, count != parameter_count};
        }
    }
    return (sl_lighting_function){0};
}

static bool has_vertex_member(const analyzer *a, const char *name) {
    return !a->vertex || sl_type_find_field(a->vertex->type, sl_str_from_cstring(name));
}

/* What the lightmap variants and the deferred paths need. Its absence is no error. */
static void analyze_other_paths(analyzer *a) {
    sl_surface_analysis *metadata = a->metadata;
    metadata->has_gi_function = find_optional_function(a, "GI", 3, 3).exists;
    metadata->deferred = find_optional_function(a, "Deferred", 5, 6);
    metadata->prepass = find_optional_function(a, "PrePass", 2, 2);
    metadata->directional_lightmap = find_optional_function(a, "DirLightmap", 4, 6);
    metadata->has_specular = sl_type_find_field(a->output, sl_str_from_cstring("Specular"));
    metadata->has_tangent = has_vertex_member(a, "tangent");
    metadata->lightmap_uv = has_vertex_member(a, "texcoord1")  ? "v.texcoord1.xy"
                            : has_vertex_member(a, "texcoord") ? "v.texcoord.xy"
                                                               : "float2(0, 0)";
    if (metadata->prepass.exists) {
        declare_if_missing(a, "sampler2D", "_LightBuffer");
    }
    const char *const names[] = {a->options->final_gbuffer.text, a->options->final_prepass.text};
    for (size_t i = 0; i < SL_COUNT(names); i++) {
        sl_functions overloads =
            names[i] ? sl_hlsl_find_overloads(a->unit, names[i]) : (sl_functions){0};
        if (overloads.count) {
            visit_from(a, overloads.items[0]); /* for the members of Input that it reads */
        }
    }
}

static void analyze_lighting(const analyzer *a) {
    sl_located_string model = a->options->model;
    const char *output = a->metadata->output_type;
    const sl_function *function = find_function(
        a, (sl_located_string){sl_format(a->arena, "Lighting%s", model.text), model.span},
        is_lighting_function,
        sl_format(a->arena,
                  "the surface function's %s, then (lightDir, atten), "
                  "(lightDir, viewDir, atten), (UnityGI) or (viewDir, UnityGI)",
                  output));
    if (!function) {
        return;
    }
    a->metadata->lights_with_gi = takes_gi(function);
    a->metadata->lights_with_view = function->parameters.count == (takes_gi(function) ? 3 : 4);
    if (function->result->kind != SL_TYPE_SCALAR && function->result->components != 4) {
        sl_diag_error(a->diags, SL_E_INVALID_SIGNATURE, function->span,
                      "a lighting function must return a color with alpha, such as half4");
    }
    if (takes_gi(function)) {
        find_function(
            a, (sl_located_string){sl_format(a->arena, "Lighting%s_GI", model.text), model.span},
            is_gi_function,
            sl_format(a->arena, "(%s s, UnityGIInput data, inout UnityGI gi)", output));
    }
}

static void analyze_vertex_function(analyzer *a) {
    const sl_function *function = find_function(
        a, a->options->vertex, is_vertex_function,
        sl_format(a->arena, "(inout appdata_full v) or (inout appdata_full v, out %s o)",
                  a->metadata->input_type));
    if (!function) {
        return;
    }
    a->vertex = function->parameters.items[0];
    a->metadata->vertex_type = sl_str_copy(a->arena, a->vertex->type->name);
    a->metadata->vertex_fills_input = takes(function, 1, a->input);
    require_member(a, a->vertex, "vertex");
    require_member(a, a->vertex, "normal");
    if (a->metadata->writes_normal) {
        require_member(a, a->vertex, "tangent");
    }
}

static void analyze_tessellate_function(analyzer *a) {
    sl_surface_analysis *metadata = a->metadata;
    const sl_function *function = find_function(
        a, a->options->tessellate, is_tessellate_function,
        sl_format(a->arena, "no parameters, or three of type %s", metadata->vertex_type));
    if (!function) {
        return;
    }
    metadata->tessellates_by_vertices = !accepts_count(function, 0);
    if (metadata->tessellates_by_vertices && !a->vertex) {
        a->vertex = function->parameters.items[0];
        metadata->vertex_type = sl_str_copy(a->arena, a->vertex->type->name);
    }
    for (size_t i = 0; i < a->unit->structs.count; i++) {
        const sl_type *type = a->unit->structs.items[i];
        for (size_t k = 0; sl_str_is(type->name, metadata->vertex_type) && k < type->fields.count;
             k++) {
            const sl_struct_field *field = &type->fields.items[k];
            if (sl_type_is_numeric(field->type) && field->type->scalar == SL_FLOAT) {
                SL_PUSH(a->arena, &metadata->interpolated_members,
                        sl_str_copy(a->arena, field->name));
            }
        }
    }
    if (a->options->phong_strength.text) {
        declare_if_missing(a, "float", a->options->phong_strength.text);
    }
}

static void analyze_final_function(analyzer *a) {
    const sl_function *function =
        find_function(a, a->options->final_color, is_final_function,
                      sl_format(a->arena, "(%s IN, %s o, inout fixed4 color)",
                                a->metadata->input_type, a->metadata->output_type));
    if (function) {
        visit_from(a, function);
    }
}

static void analyze_other_functions(analyzer *a) {
    analyze_lighting(a);
    if (a->options->vertex.text) {
        analyze_vertex_function(a);
    }
    if (a->options->tessellate.text) {
        analyze_tessellate_function(a);
    }
    if (a->options->final_color.text) {
        analyze_final_function(a);
    }
    if (a->options->cutoff.text) {
        declare_if_missing(a, "fixed", a->options->cutoff.text);
    }
    analyze_other_paths(a);
    for (size_t i = 0; i < a->input->fields.count; i++) {
        const sl_struct_field *field = &a->input->fields.items[i];
        if (a->is_read[i] &&
            !sl_starts_with(sl_str_copy(a->arena, field->name), "internalSurface")) {
            add_input(a, field);
        }
    }
}

sl_surface_analysis *sl_surface_analyze(sl_arena *arena, const sl_surface_options *options,
                                        sl_unit *unit, sl_diags *diags) {
    analyzer a = {
        {visit_stmt, visit_expr},           arena, sl_diags_create(), unit, options,
        SL_NEW(arena, sl_surface_analysis),
    };
    if (analyze_surface_function(&a)) {
        analyze_other_functions(&a);
    }
    bool is_valid = !a.diags->error_count;
    sl_diags_append(diags, a.diags);
    sl_diags_destroy(a.diags);
    return is_valid ? a.metadata : NULL;
}

/* Unity packs UVs and custom members. Fog and lightmap coordinates are not counted, so this is a
 * lower bound. */
void sl_surface_check_interpolators(const sl_surface_options *options,
                                    const sl_surface_analysis *metadata, int target,
                                    sl_diags *diags) {
    int packed_component_count = 0;
    int count = metadata->writes_normal ? 3 : 2; /* the tangent basis, or normal and position */
    for (size_t i = 0; i < metadata->inputs.count; i++) {
        const sl_surface_input *input = &metadata->inputs.items[i];
        packed_component_count += input->role == SL_ROLE_UV ? 2 : 0;
        packed_component_count += input->role == SL_ROLE_CUSTOM ? input->component_count : 0;
        count += input->role == SL_ROLE_SCREEN_POSITION;
    }
    count += (packed_component_count + 3) / 4 + !(options->flags & SL_SURFACE_NO_AMBIENT) +
             !(options->flags & SL_SURFACE_NO_SHADOW);
    int max_count = target >= 40 ? 32 : 15;
    max_count = target <= 30 ? 10 : max_count;
    if (count > max_count && !(options->flags & SL_SURFACE_NO_FORWARD)) {
        sl_diag *diag = sl_diag_warning(diags, SL_E_INTERPOLATOR_LIMIT, options->span,
                                        "the ForwardBase pass requires at least %d interpolators; "
                                        "the maximum at target %d.%d is %d",
                                        count, target / 10, target % 10, max_count);
        sl_diag_help(diag, "raise '#pragma target', or remove members from '%s'",
                     metadata->input_type);
    }
}
