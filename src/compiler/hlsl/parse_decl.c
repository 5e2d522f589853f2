/* parse_decl.c: the grammar of declarations, global and local, but for functions. */
#include "compiler/hlsl/strict_rules.h"

/* Reads the argument of the attribute `name`, unless that is no attribute of tessellation. */
static bool parse_tessellation_attribute(sl_checker *c, sl_str name, sl_attributes *attributes) {
    sl_tessellation_attributes parsed =
        attributes->tessellation ? *attributes->tessellation : (sl_tessellation_attributes){0};
    const struct {
        const char *name;
        sl_str *value;
    } strings[] = {
        {"domain", &parsed.domain},
        {"partitioning", &parsed.partitioning},
        {"outputtopology", &parsed.output_topology},
        {"patchconstantfunc", &parsed.constant_function_name},
    };
    sl_str *string = NULL;
    for (size_t i = 0; i < SL_COUNT(strings); i++) {
        string = sl_str_is_nocase(name, strings[i].name) ? strings[i].value : string;
    }
    bool is_point_count = sl_str_is_nocase(name, "outputcontrolpoints");
    if (!string && !is_point_count && !sl_str_is_nocase(name, "maxtessfactor")) {
        return false;
    }
    sl_expect(c, SL_P_OPEN_PAREN);
    sl_constant factor;
    if (string && c->at->kind == SL_TOKEN_STRING) {
        sl_str quoted = sl_advance(c)->atom->text;
        *string = (sl_str){quoted.data + 1, quoted.length - 2};
    } else if (string) {
        sl_report_syntax_error(c, "a string");
    } else if (is_point_count) {
        sl_fold_integer(c, sl_parse_expression(c), name.data, &parsed.output_point_count);
    } else if (sl_fold(c, sl_parse_expression(c), &factor)) {
        parsed.max_factor = (float)factor.values[0];
    }
    sl_expect(c, SL_P_CLOSE_PAREN);
    attributes->tessellation = sl_copy(c->arena, &parsed, 1, sizeof parsed);
    return true;
}

/* attributes = {"[" name ["(" ... ")"] "]"}. Most are hints, which drivers need not be given. */
sl_attributes sl_parse_attributes(sl_checker *c) {
    sl_attributes attributes = {0};
    const sl_token *first = c->at;
    while (sl_accept(c, SL_P_OPEN_BRACKET)) {
        const sl_token *name = sl_expect_name(c);
        if (name) {
            sl_strict_check_attribute(c, first, name);
        }
        sl_str text = name ? name->atom->text : sl_str_from_cstring("");
        if (sl_str_is_nocase(text, "unroll")) {
            attributes.loop_hint = SL_LOOP_UNROLL;
        } else if (sl_str_is_nocase(text, "loop") || sl_str_is_nocase(text, "fastopt")) {
            attributes.loop_hint = SL_LOOP_DYNAMIC;
        }
        int *count = NULL;
        if (name && sl_str_is_nocase(name->atom->text, "maxvertexcount")) {
            count = &attributes.max_vertex_count;
        } else if (name && sl_str_is_nocase(name->atom->text, "instance")) {
            count = &attributes.instance_count;
        } else if (name && sl_str_is_nocase(name->atom->text, "unroll") &&
                   c->at->punct == SL_P_OPEN_PAREN && sl_peek(c)->punct != SL_P_CLOSE_PAREN) {
            count = &attributes.unroll_count;
        }
        if (count) {
            sl_expect(c, SL_P_OPEN_PAREN);
            sl_fold_integer(c, sl_parse_expression(c), name->atom->text.data, count);
            sl_expect(c, SL_P_CLOSE_PAREN);
        } else if (c->at->punct == SL_P_OPEN_PAREN &&
                   !(name && parse_tessellation_attribute(c, name->atom->text, &attributes))) {
            sl_skip_group(c, SL_P_OPEN_PAREN, SL_P_CLOSE_PAREN);
        }
        sl_expect(c, SL_P_CLOSE_BRACKET);
    }
    return attributes;
}

/* specifiers = attributes modifiers type */
sl_specifiers sl_parse_specifiers(sl_checker *c) {
    sl_specifiers specifiers = {.has_attributes = c->at->punct == SL_P_OPEN_BRACKET};
    specifiers.attributes = sl_parse_attributes(c);
    specifiers.modifiers = sl_parse_modifiers(c);
    sl_span span = c->at->span;
    specifiers.type = sl_parse_type(c);
    sl_strict_check_modifiers(c, &specifiers.modifiers, specifiers.type, span);
    return specifiers;
}

static void add_expression(sl_checker *c, sl_stmts *out, const sl_expr *expr) {
    sl_stmt stmt = {.kind = SL_STMT_EXPRESSION, .span = expr->span, .expr = expr};
    sl_stmts_add(out, sl_make_stmt(c, stmt));
}

typedef struct local_finder {
    sl_visitor visitor;
    bool found;
} local_finder;

static bool find_local(sl_visitor *visitor, const sl_expr *expr) {
    local_finder *finder = (local_finder *)visitor;
    finder->found |= expr->kind == SL_EXPR_VARIABLE && expr->variable->storage > SL_STORAGE_STATIC;
    return !finder->found;
}

static bool references_local(const sl_expr *expr) {
    local_finder finder = {.visitor = {.expr = find_local}};
    sl_walk_expr(&finder.visitor, expr);
    return finder.found;
}

/* A static that starts from a local's value takes it when control first passes by. */
static void initialize_once(sl_checker *c, sl_variable *variable, const sl_expr *value,
                            sl_stmts *out) {
    sl_span at = variable->span;
    sl_variable flag = {.name = sl_str_from_cstring("initialized"),
                        .type = sl_type_vector(SL_BOOL, 1),
                        .storage = SL_STORAGE_STATIC,
                        .span = at};
    sl_variable *initialized = &sl_make_variable(c, flag)->variable;
    SL_PUSH(c->arena, &c->unit->globals, initialized);
    const sl_expr *done = sl_make_reference(c, initialized, at);
    sl_stmts steps = {0};
    add_expression(c, &steps, sl_make_store(c, done, sl_make_constant(c, SL_BASE_BOOL, 1, at)));
    add_expression(c, &steps, sl_make_store(c, sl_make_reference(c, variable, at), value));
    sl_stmt guard = {.kind = SL_STMT_IF,
                     .span = at,
                     .expr = sl_check_unary(c, SL_OP_NOT, done, at),
                     .body = sl_make_block(c, steps, at)};
    sl_stmts_add(out, sl_make_stmt(c, guard));
}

static void define_global(sl_checker *c, sl_variable_info *info, const sl_expr *value,
                          sl_stmts *out) {
    sl_variable *variable = &info->variable;
    SL_PUSH(c->arena, &c->unit->globals, variable);
    if (value && out && (info->is_referenced || references_local(value))) {
        variable->is_const = false;
        initialize_once(c, variable, value, out);
    } else if (info->is_referenced) {
        sl_check_error(c, SL_E_CYCLE, variable->span,
                       "the initializer of '%.*s' refers to its own value",
                       SL_STR_ARG(variable->name));
    } else {
        variable->initializer = value;
    }
    if (value && variable->is_const && variable->storage == SL_STORAGE_UNIFORM &&
        sl_span_is_user_code(variable->span)) {
        sl_diag *diag = sl_diag_warning(c->diags, SL_E_IGNORED_INITIALIZER, variable->span,
                                        "Unity ignores the initializer of the uniform '%.*s'; it "
                                        "is 0 unless a material sets it",
                                        SL_STR_ARG(variable->name));
        sl_diag_help(diag, "to make it a constant, write 'static const'");
    }
}

static void define_local(sl_checker *c, sl_variable_info *info, const sl_expr *value,
                         sl_stmts *out) {
    sl_variable *variable = &info->variable;
    sl_stmt declare = {.kind = SL_STMT_DECLARE, .span = variable->span, .variable = variable};
    sl_stmts_add(out, sl_make_stmt(c, declare));
    /* In `float x = x + 1` the second x is the new one; in GLSL it would be an outer one. */
    if (value && info->is_referenced) {
        variable->is_const = false;
        add_expression(c, out,
                       sl_make_store(c, sl_make_reference(c, variable, variable->span), value));
    } else {
        variable->initializer = value;
    }
}

/* Direct3D's effect files put <annotations> and {states} here. FXC ignores them, as we do. */
static void skip_effect_syntax(sl_checker *c, const sl_type *type) {
    if (c->at->punct == SL_P_LESS) {
        sl_skip_group(c, SL_P_LESS, SL_P_GREATER);
    }
    if (c->at->punct == SL_P_ASSIGN && sl_str_is(sl_peek(c)->atom->text, "sampler_state")) {
        if (c->scope > 0 || (type->kind == SL_TYPE_TEXTURE && !type->combined) ||
            c->at[2].punct != SL_P_OPEN_BRACE) {
            sl_report_strict(c, SL_E_INVALID_DECLARATION, sl_peek(c)->span,
                             "'sampler_state' requires a global sampler and a state block");
        }
        sl_move_past(c, sl_peek(c));
    }
    if (c->at->punct == SL_P_OPEN_BRACE) {
        sl_strict_check_state_block(c, type);
        sl_skip_group(c, SL_P_OPEN_BRACE, SL_P_CLOSE_BRACE);
    }
}

static sl_storage get_storage(const sl_checker *c, const sl_modifiers *modifiers) {
    if (modifiers->is_static) {
        return SL_STORAGE_STATIC;
    }
    return c->scope > 0 ? SL_STORAGE_LOCAL : SL_STORAGE_UNIFORM;
}

static void check_declarator(sl_checker *c, const sl_modifiers *modifiers, const sl_token *name,
                             bool has_value) {
    const char *text = name->atom->text.data;
    const sl_type *spelt = sl_type_spelt(name->atom->text);
    bool is_local = get_storage(c, modifiers) == SL_STORAGE_LOCAL;
    if (spelt && !spelt->declared_columns && spelt->base != SL_BASE_FIXED && text[0] >= 'a') {
        sl_check_error(c, SL_E_RESERVED_NAME, name->span, "'%s' is a type; expected an identifier",
                       text);
    } else if (modifiers->direction) {
        sl_check_error(c, SL_E_INVALID_MODIFIER, name->span,
                       "only a parameter can be 'in' or 'out'");
    } else if (modifiers->is_uniform && (is_local || modifiers->is_static)) {
        sl_check_error(c, SL_E_INVALID_MODIFIER, name->span,
                       "a local or static variable cannot be 'uniform'");
    } else if (modifiers->is_const && is_local && !has_value) {
        sl_check_error(c, SL_E_INVALID_MODIFIER, name->span,
                       "const variable '%s' requires an initializer", text);
    }
}

/* variable = name dimensions semantics ["=" initializer] */
static void parse_variable(sl_checker *c, const sl_specifiers *specifiers, sl_stmts *out) {
    const sl_token *name = sl_expect_name(c);
    if (!name) {
        return;
    }
    const sl_type *type = sl_parse_dimensions(c, specifiers->type);
    sl_parse_semantic(c);
    skip_effect_syntax(c, type);
    bool has_value = sl_accept(c, SL_P_ASSIGN);
    check_declarator(c, &specifiers->modifiers, name, has_value);
    bool takes_length = has_value && type->kind == SL_TYPE_ARRAY && type->length == 0;
    if (!takes_length) {
        type = sl_check_storable_type(c, type, name->span);
    }
    sl_variable_info *info =
        sl_make_variable(c, (sl_variable){.name = name->atom->text,
                                          .type = takes_length ? sl_type_error() : type,
                                          .storage = get_storage(c, &specifiers->modifiers),
                                          .span = name->span,
                                          .is_const = specifiers->modifiers.is_const});
    /* A loop's variable may hide any other, even in the same block; FXC only warns. */
    bool may_hide = specifiers->counts_loop || specifiers->modifiers.is_weak;
    sl_symbol_binding *binding =
        may_hide ? sl_bind(c, name, SL_SYMBOL_VARIABLE) : sl_bind_new(c, name, SL_SYMBOL_VARIABLE);
    binding->is_weak = specifiers->modifiers.is_weak;
    binding->variable = info;
    sl_strict_check_reservation(c, &info->variable);
    const sl_expr *value = has_value ? sl_parse_initializer(c, &type) : NULL;
    info->variable.type = type;
    sl_strict_check_variable(c, specifiers, &info->variable, value);
    if (info->variable.storage == SL_STORAGE_LOCAL) {
        define_local(c, info, value, out);
    } else {
        define_global(c, info, value, out);
    }
}

/* variables = [variable {"," variable}] ";" */
void sl_parse_variables(sl_checker *c, const sl_specifiers *specifiers, sl_stmts *out) {
    if (specifiers->type->kind != SL_TYPE_STRUCT || c->at->punct != SL_P_SEMICOLON) {
        do {
            parse_variable(c, specifiers, out);
        } while (sl_accept(c, SL_P_COMMA));
    } else if (sl_str_is(specifiers->type->name, "unnamed")) {
        sl_report_strict(c, SL_E_INVALID_DECLARATION, c->at->span,
                         "an anonymous struct must declare a variable");
    }
    sl_expect(c, SL_P_SEMICOLON);
}

/* typedef = "typedef" modifiers type name dimensions {"," name dimensions} ";" */
static void parse_typedef(sl_checker *c) {
    sl_modifiers modifiers = sl_parse_modifiers(c);
    sl_span span = c->at->span;
    const sl_type *base = sl_parse_type(c);
    sl_strict_check_modifiers(c, &modifiers, base, span);
    do {
        const sl_token *name = sl_expect_name(c);
        if (name) {
            const sl_type *type = sl_parse_dimensions(c, base);
            sl_bind_new(c, name, SL_SYMBOL_TYPE)->type = type;
        }
    } while (sl_accept(c, SL_P_COMMA));
    sl_expect(c, SL_P_SEMICOLON);
}

/* A struct's closing brace with no semicolon would swallow the next declaration's type. */
static bool lacks_semicolon(sl_checker *c, const sl_specifiers *specifiers) {
    bool lacks = specifiers->type->kind == SL_TYPE_STRUCT && c->at != c->end &&
                 c->at[-1].punct == SL_P_CLOSE_BRACE && (sl_is_at_type(c) || sl_is_at_modifier(c));
    if (lacks) {
        sl_expect(c, SL_P_SEMICOLON);
    }
    return lacks;
}

/* local = typedef | specifiers variables */
void sl_parse_local(sl_checker *c, bool counts_loop, sl_stmts *out) {
    if (sl_accept_keyword(c, SL_KW_TYPEDEF)) {
        parse_typedef(c);
        return;
    }
    sl_specifiers specifiers = sl_parse_specifiers(c);
    specifiers.counts_loop = counts_loop;
    if (sl_is_at_function(c)) {
        sl_diag *diag = sl_check_error(c, SL_E_MISPLACED_CONSTRUCT, c->at->span,
                                       "a function cannot be declared inside another");
        sl_diag_help(diag, "is a '}' missing above?");
        sl_stop_cursor(c);
    }
    sl_parse_variables(c, &specifiers, out);
}

static void parse_global(sl_checker *c);

/* group = "{" {global} "}" */
static void parse_global_block(sl_checker *c, const sl_namespace *space) {
    if (!sl_checker_enter_nesting(c)) {
        return;
    }
    const sl_namespace *outer = c->space;
    c->space = space;
    sl_expect(c, SL_P_OPEN_BRACE);
    while (sl_is_before(c, SL_P_CLOSE_BRACE)) {
        parse_global(c);
    }
    sl_expect(c, SL_P_CLOSE_BRACE);
    c->space = outer;
    sl_checker_leave_nesting(c);
}

/* namespace = "namespace" name group */
static void parse_namespace(sl_checker *c) {
    const sl_token *name = sl_expect_name(c);
    if (!name) {
        return;
    }
    sl_symbol_binding *binding = sl_lookup_in(c, name->atom, c->space);
    if (!binding || binding->kind != SL_SYMBOL_NAMESPACE) {
        sl_namespace *space = SL_NEW(c->arena, sl_namespace);
        space->parent = c->space;
        binding = sl_bind_new(c, name, SL_SYMBOL_NAMESPACE);
        binding->inner = space;
    }
    parse_global_block(c, binding->inner);
}

/* global = ";" | typedef | namespace | "cbuffer" name semantics group | "technique" ... "{" ... "}"
 *        | specifiers (function | variables) */
static void parse_global(sl_checker *c) {
    const sl_token *start = c->at;
    if (sl_accept(c, SL_P_SEMICOLON)) {
        return;
    }
    if (sl_accept_keyword(c, SL_KW_TYPEDEF)) {
        parse_typedef(c);
    } else if (sl_accept_keyword(c, SL_KW_NAMESPACE)) {
        parse_namespace(c);
    } else if (sl_accept_keyword(c, SL_KW_CBUFFER)) {
        sl_expect_name(c);
        sl_parse_semantic(c);
        if (c->at->punct == SL_P_LESS) {
            sl_skip_group(c, SL_P_LESS, SL_P_GREATER);
        }
        sl_buffer_layout *outer = c->buffer;
        c->buffer = SL_NEW(c->arena, sl_buffer_layout);
        parse_global_block(c, c->space);
        c->buffer = outer;
    } else if (sl_accept_keyword(c, SL_KW_TECHNIQUE)) {
        while (sl_is_before(c, SL_P_OPEN_BRACE)) {
            sl_advance(c);
        }
        sl_skip_group(c, SL_P_OPEN_BRACE, SL_P_CLOSE_BRACE);
    } else {
        sl_specifiers specifiers = sl_parse_specifiers(c);
        if (sl_is_at_function(c)) {
            sl_check_user_body(c, sl_parse_function(c, &specifiers));
        } else if (!lacks_semicolon(c, &specifiers)) {
            sl_parse_variables(c, &specifiers, NULL);
        }
    }
    sl_recover(c, start);
}

void sl_parse_globals(sl_checker *c) {
    while (c->at != c->end) {
        parse_global(c);
    }
}
