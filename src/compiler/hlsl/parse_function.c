/* parse_function.c: function declarations, and their bodies when they are first needed. */
#include "compiler/hlsl/strict_rules.h"

bool sl_is_at_function(const sl_checker *c) {
    const sl_token *name = c->at;
    while (name->kind == SL_TOKEN_NAME && name[1].punct == SL_P_SCOPE) {
        name += 2;
    }
    return name->kind == SL_TOKEN_NAME && name[1].punct == SL_P_OPEN_PAREN;
}

static void add_parameter(sl_checker *c, sl_function_info *info, sl_variable parameter,
                          const sl_token *name) {
    parameter.storage = SL_STORAGE_PARAMETER;
    SL_PUSH(c->arena, &info->function.parameters, &sl_make_variable(c, parameter)->variable);
    SL_PUSH(c->arena, &info->parameter_names, name);
    if (info->function.parameters.count > SL_MAX_MEMBERS) {
        sl_report_limit(c, parameter.span, "this function has too many parameters", SL_MAX_MEMBERS);
    }
}

/* parameter = modifiers type [name] dimensions semantics ["=" initializer] */
static void parse_parameter(sl_checker *c, sl_function_info *info) {
    sl_modifiers modifiers = sl_parse_modifiers(c);
    sl_span type_span = c->at->span;
    const sl_type *type = sl_parse_type(c);
    const sl_token *name = c->at->kind == SL_TOKEN_NAME ? sl_expect_name(c) : NULL;
    sl_variable variable = {.name = name ? name->atom->text : sl_str_from_cstring("unnamed"),
                            .type = sl_parse_dimensions(c, type),
                            .span = name ? name->span : type_span,
                            .is_const = modifiers.is_const,
                            .direction = modifiers.direction ? modifiers.direction : SL_IN,
                            .is_uniform = modifiers.is_uniform,
                            .interpolation = modifiers.interpolation,
                            .primitive = modifiers.primitive};
    if (variable.type->kind != SL_TYPE_STRUCT) { /* a method may take its own, unfinished struct */
        variable.type = sl_check_storable_type(c, variable.type, variable.span);
    }
    variable.semantic = sl_parse_semantic(c);
    sl_strict_check_reservation(c, NULL);
    sl_strict_check_parameter(c, &modifiers, &variable);
    size_t count = info->function.parameters.count;
    if (sl_accept(c, SL_P_ASSIGN)) {
        variable.initializer = sl_parse_initializer(c, &variable.type);
        if (variable.direction != SL_IN) {
            sl_check_error(c, SL_E_INVALID_DEFAULT_ARGUMENT, variable.span,
                           "an 'out' parameter cannot have a default argument");
        }
    } else if (count && info->function.parameters.items[count - 1]->initializer) {
        sl_check_error(
            c, SL_E_INVALID_DEFAULT_ARGUMENT, variable.span,
            "parameter '%.*s' requires a default argument, since the previous parameter has one",
            SL_STR_ARG(variable.name));
    }
    add_parameter(c, info, variable, name);
}

/* parameters = "(" ["void" | parameter {"," parameter}] ")" */
static void parse_parameters(sl_checker *c, sl_function_info *info) {
    sl_expect(c, SL_P_OPEN_PAREN);
    if (sl_peek(c)->punct == SL_P_CLOSE_PAREN && sl_str_is(c->at->atom->text, "void")) {
        sl_advance(c);
    }
    if (c->at->punct != SL_P_CLOSE_PAREN) {
        do {
            parse_parameter(c, info);
        } while (sl_accept(c, SL_P_COMMA));
    }
    sl_expect(c, SL_P_CLOSE_PAREN);
}

static bool has_same_parameters(const sl_function *a, const sl_function *b) {
    bool same = a->parameters.count == b->parameters.count;
    for (size_t i = 0; same && i < a->parameters.count; i++) {
        same = sl_type_identical(a->parameters.items[i]->type, b->parameters.items[i]->type);
    }
    return same;
}

static sl_function_info *find_earlier_declaration(sl_checker *c, const sl_function_info *info,
                                                  const sl_token *name) {
    const sl_symbol_binding *each = sl_lookup_in(c, name->atom, info->space);
    for (; each && each->kind == SL_SYMBOL_FUNCTION; each = sl_find_next_overload(c, each)) {
        sl_checker_consume_budget(c, info->function.parameters.count);
        if (has_same_parameters(&each->function->function, &info->function)) {
            return each->function;
        }
    }
    return NULL;
}

/* Calls already point at the prototype, so it takes on the definition. Its defaults stay. */
static void complete_prototype(sl_function_info *prototype, sl_function_info *definition) {
    sl_function *function = &definition->function;
    for (size_t i = 0; i < function->parameters.count; i++) {
        const sl_variable *declared = prototype->function.parameters.items[i];
        sl_variable *defined = function->parameters.items[i];
        defined->initializer = defined->initializer ? defined->initializer : declared->initializer;
    }
    function->id = prototype->function.id;
    *prototype = *definition;
}

static bool matches_declaration(const sl_function *a, const sl_function *b) {
    bool agrees = sl_type_equal(a->result, b->result);
    for (size_t i = 0; agrees && i < a->parameters.count; i++) {
        agrees = a->parameters.items[i]->direction == b->parameters.items[i]->direction;
    }
    return agrees;
}

static sl_function_info *declare(sl_checker *c, sl_function_info *info, const sl_token *name) {
    sl_function_info *earlier = find_earlier_declaration(c, info, name);
    if (earlier && info->is_weak) {
        return info;
    }
    if (earlier && earlier->is_weak) {
        earlier->replaced_at = name;
    }
    if (!earlier || earlier->is_weak) {
        sl_bind_new(c, name, SL_SYMBOL_FUNCTION)->function = info;
        info->function.id = (int)c->unit->functions.count;
        SL_PUSH(c->arena, &c->unit->functions, &info->function);
        return info;
    }
    if (earlier->open_brace && !info->open_brace) {
        return info;
    }
    if (earlier->open_brace || !matches_declaration(&earlier->function, &info->function)) {
        sl_report_redefinition(c, name, earlier->function.span);
        return info;
    }
    if (earlier->is_static != info->is_static) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, name->span,
                         "only one declaration of '%s' is 'static'", name->atom->text.data);
    }
    complete_prototype(earlier, info);
    sl_index_call(c, earlier, name);
    return earlier;
}

/* function = path parameters semantics (";" | "{" ... "}"). The body is only skipped. */
sl_function_info *sl_parse_function(sl_checker *c, const sl_specifiers *specifiers) {
    const sl_namespace *outer = c->space;
    bool is_static = specifiers->modifiers.is_static;
    if (sl_peek(c)->punct == SL_P_SCOPE) {
        const sl_token *last = NULL;
        const sl_symbol_binding *declared = sl_lookup_path(c, &last);
        if (declared && declared->kind == SL_SYMBOL_FUNCTION && !c->aborted) {
            c->space = declared->space;
            c->at = last;
            is_static = !declared->function->is_method;
        }
    }
    const sl_token *name = sl_expect_name(c);
    sl_function_info *info = SL_NEW(c->arena, sl_function_info);
    if (name) {
        info->space = c->space;
        info->is_weak = specifiers->modifiers.is_weak;
        info->is_method = c->space && c->space->type && !is_static;
        info->function = (sl_function){.name = name->atom->text,
                                       .span = name->span,
                                       .result = specifiers->type,
                                       .max_vertex_count = specifiers->attributes.max_vertex_count,
                                       .instance_count = specifiers->attributes.instance_count,
                                       .tessellation = specifiers->attributes.tessellation};
        if (info->is_method) {
            sl_variable self = {.name = sl_str_from_cstring("self"),
                                .type = c->space->type,
                                .span = name->span,
                                .direction = SL_INOUT};
            add_parameter(c, info, self, NULL);
        }
        parse_parameters(c, info);
        info->function.semantic = sl_parse_semantic(c);
        sl_strict_check_reservation(c, NULL);
        info->is_static = specifiers->modifiers.is_static && !c->space;
        if (specifiers->modifiers.is_uniform) {
            sl_report_strict(c, SL_E_INVALID_DECLARATION, name->span,
                             "a function cannot be 'uniform'");
        }
        if (c->at->punct == SL_P_OPEN_BRACE) {
            info->open_brace = c->at;
        } else if (!sl_accept(c, SL_P_SEMICOLON)) {
            sl_report_syntax_error(c, "'{' or ';'");
        }
        bool has_body = info->open_brace != NULL;
        info = declare(c, info, name);
        if (has_body) {
            sl_skip_group(c, SL_P_OPEN_BRACE, SL_P_CLOSE_BRACE);
            info->close_brace = c->at - 1;
        }
    }
    c->space = outer;
    return info;
}

static void bind_parameters(sl_checker *c, const sl_function_info *info) {
    for (size_t i = 0; i < info->function.parameters.count; i++) {
        const sl_token *name = info->parameter_names.items[i];
        if (name) {
            sl_bind_new(c, name, SL_SYMBOL_VARIABLE)->variable =
                (sl_variable_info *)info->function.parameters.items[i];
        }
    }
}

void sl_defer_missing_return(sl_checker *c, sl_span at) {
    const sl_function *function = &c->body.info->function;
    if (function->result->kind != SL_TYPE_VOID && function->result->kind != SL_TYPE_ERROR) {
        sl_defer_error(c, SL_E_INVALID_RETURN, at,
                       sl_format(c->arena, "'%.*s' must return a value of type %s",
                                 SL_STR_ARG(function->name),
                                 sl_type_format_name(c->arena, function->result)));
    }
}

static void parse_body(sl_checker *c, sl_function_info *info) {
    sl_function *function = &info->function;
    bind_parameters(c, info);
    sl_span at = sl_advance(c)->span;
    sl_stmts statements = sl_parse_statements(c);
    sl_expect(c, SL_P_CLOSE_BRACE);
    if (c->body.temporaries.last) {
        c->body.temporaries.last->next = statements.first;
        statements.first = c->body.temporaries.first;
    }
    function->body = sl_make_block(c, statements, at);

    if (info->is_method && !function->parameters.items[0]->written) {
        function->parameters.items[0]->direction = SL_IN;
    }
    function->has_effects = info->has_side_effects;
    for (size_t i = 0; i < function->parameters.count; i++) {
        function->has_effects |= function->parameters.items[i]->direction != SL_IN;
    }
}

void sl_check_body(sl_checker *c, sl_function_info *info, sl_span reference_span) {
    const sl_type *owner = info->space ? info->space->type : NULL;
    if (!info->open_brace || info->check_started || c->failed_at || c->aborted ||
        (owner && !((const sl_struct_info *)owner)->complete) || !sl_checker_enter_nesting(c)) {
        return;
    }
    info->check_started = true;
    const sl_token *resume = c->at;
    const sl_namespace *space = c->space;
    sl_body caller = c->body;
    int error_count = c->error_count;

    sl_scope_open(c);
    c->at = info->open_brace;
    c->space = info->space;
    c->body = (sl_body){.info = info,
                        .first_scope = c->scope,
                        .error_span = sl_span_is_user_code(reference_span) ? reference_span
                                                                           : caller.error_span};
    parse_body(c, info);
    if (!c->body.returns_value) {
        sl_defer_missing_return(c, info->function.span);
    }
    sl_scope_close(c);

    info->failed = c->error_count > error_count;
    c->body = caller;
    c->space = space;
    c->failed_at = NULL;
    c->at = c->aborted ? c->end : resume;
    sl_checker_leave_nesting(c);
}

void sl_check_user_body(sl_checker *c, sl_function_info *info) {
    if (info->open_brace && sl_span_is_user_code(info->open_brace->span)) {
        sl_check_body(c, info, info->function.span);
    }
}
