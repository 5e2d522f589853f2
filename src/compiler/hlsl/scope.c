/* scope.c: what each name means where it stands.
 *
 * Every atom has a chain of bindings, newest first. A binding is visible only after the token that
 * declared it, so a built-in body that is checked late still sees just what preceded it. */
#include "compiler/hlsl/strict_rules.h"

/* Each suggestion looks at every name, and only a run's first errors get read. */
enum { MAX_SUGGESTIONS = 12 };

static sl_symbol_binding *add_binding(sl_checker *c, const sl_atom *atom, sl_symbol_kind kind) {
    sl_name *name = &c->names[atom->id];
    sl_symbol_binding *binding = SL_NEW(c->arena, sl_symbol_binding);
    *binding = (sl_symbol_binding){
        .kind = kind, .atom = atom, .shadowed_binding = name->innermost_binding};
    name->innermost_binding = binding;
    return binding;
}

sl_symbol_binding *sl_predefine(sl_checker *c, const char *name, sl_symbol_kind kind) {
    return add_binding(c, sl_preprocessor_intern_atom(c->preprocessor, sl_str_from_cstring(name)),
                       kind);
}

void sl_scope_open(sl_checker *c) {
    c->scope++;
}

void sl_scope_close(sl_checker *c) {
    while (c->locals.count && c->locals.items[c->locals.count - 1]->scope == c->scope) {
        const sl_symbol_binding *local = c->locals.items[--c->locals.count];
        c->names[local->atom->id].innermost_binding = local->shadowed_binding;
    }
    c->scope--;
}

sl_symbol_binding *sl_bind(sl_checker *c, const sl_token *name, sl_symbol_kind kind) {
    sl_symbol_binding *binding = add_binding(c, name->atom, kind);
    binding->declared_at = name;
    binding->scope = c->scope;
    binding->space = c->space;
    sl_index_reference(c, binding, name);
    sl_strict_check_name(c, name, kind);
    if (c->scope > 0) {
        SL_PUSH(c->arena, &c->locals, binding);
    }
    return binding;
}

void sl_report_redefinition(sl_checker *c, const sl_token *name, sl_span earlier) {
    bool report_at_earlier = sl_span_is_user_code(earlier) && !sl_span_is_user_code(name->span);
    sl_span other = report_at_earlier ? name->span : earlier;
    sl_diag *diag = sl_check_error(c, SL_E_REDEFINITION, report_at_earlier ? earlier : name->span,
                                   "redefinition of '%s'", name->atom->text.data);
    if (diag && other.source) {
        sl_diag_help(diag, "the other definition is at %s:%d", other.source->path,
                     sl_span_get_position(other).line);
    }
}

sl_symbol_binding *sl_bind_new(sl_checker *c, const sl_token *name, sl_symbol_kind kind) {
    const sl_symbol_binding *old = sl_lookup(c, name->atom);
    if (old && old->declared_at && old->scope == c->scope && old->space == c->space) {
        bool overloads = kind == SL_SYMBOL_FUNCTION && old->kind == SL_SYMBOL_FUNCTION;
        /* FXC only warns when a loop's variable, which outlives its loop, is declared again. */
        bool follows_loop = old->kind == SL_SYMBOL_VARIABLE && old->variable->loop_ended;
        if (!overloads && !follows_loop && !old->is_weak) {
            sl_report_redefinition(c, name, old->declared_at->span);
        }
    }
    return sl_bind(c, name, kind);
}

static bool is_declared(const sl_checker *c, const sl_symbol_binding *binding) {
    if (binding->scope > 0 && binding->scope < c->body.first_scope) {
        return false; /* a local of the function whose call led here */
    }
    return !binding->declared_at || binding->declared_at <= c->at;
}

static bool encloses(const sl_namespace *outer, const sl_namespace *inner) {
    while (inner && inner != outer) {
        inner = inner->parent;
    }
    return inner == outer;
}

bool sl_binding_is_visible(const sl_checker *c, const sl_symbol_binding *binding) {
    return is_declared(c, binding) && encloses(binding->space, c->space);
}

sl_symbol_binding *sl_lookup(sl_checker *c, const sl_atom *atom) {
    if (atom->id >= c->name_count) {
        return NULL;
    }
    sl_symbol_binding **link = &c->names[atom->id].innermost_binding;
    for (; *link; link = &(*link)->shadowed_binding) {
        if (sl_binding_is_visible(c, *link)) {
            return *link;
        }
        sl_checker_consume_budget(c, 1);
    }
    /* There are hundreds of numeric types, so each is bound when it is first met. */
    const sl_type *type = sl_type_spelt(atom->text);
    if (type) {
        *link = SL_NEW(c->arena, sl_symbol_binding);
        **link = (sl_symbol_binding){.kind = SL_SYMBOL_TYPE, .atom = atom, .type = type};
    }
    return *link;
}

static sl_symbol_binding *find_in(sl_checker *c, sl_symbol_binding *binding,
                                  const sl_namespace *space) {
    while (binding && (binding->space != space || binding->scope > 0 || !is_declared(c, binding))) {
        binding = binding->shadowed_binding;
        sl_checker_consume_budget(c, 1);
    }
    return binding;
}

sl_symbol_binding *sl_lookup_in(sl_checker *c, const sl_atom *atom, const sl_namespace *space) {
    return atom->id < c->name_count ? find_in(c, c->names[atom->id].innermost_binding, space)
                                    : NULL;
}

sl_symbol_binding *sl_find_next_overload(sl_checker *c, const sl_symbol_binding *binding) {
    sl_symbol_binding *next = find_in(c, binding->shadowed_binding, binding->space);
    while (next && next->kind == SL_SYMBOL_FUNCTION && next->function->replaced_at &&
           next->function->replaced_at <= c->at) {
        next = find_in(c, next->shadowed_binding, binding->space);
    }
    return next && next->kind == SL_SYMBOL_FUNCTION && sl_checker_consume_budget(c, 4) ? next
                                                                                       : NULL;
}

const sl_symbol_binding *sl_find_shadowed_predefined(const sl_symbol_binding *binding) {
    while (binding && binding->declared_at) {
        binding = binding->shadowed_binding;
    }
    return binding;
}

static const sl_namespace *get_namespace(const sl_symbol_binding *binding) {
    if (binding && binding->kind == SL_SYMBOL_NAMESPACE) {
        return binding->inner;
    }
    if (binding && binding->kind == SL_SYMBOL_TYPE && binding->type->kind == SL_TYPE_STRUCT) {
        return &((const sl_struct_info *)binding->type)->space;
    }
    return NULL;
}

sl_symbol_binding *sl_lookup_path(sl_checker *c, const sl_token **last) {
    const sl_token *name = c->at;
    sl_symbol_binding *binding = name->kind == SL_TOKEN_NAME ? sl_lookup(c, name->atom) : NULL;
    while (get_namespace(binding) && name[1].punct == SL_P_SCOPE && name[2].kind == SL_TOKEN_NAME) {
        name += 2;
        binding = sl_lookup_in(c, name->atom, get_namespace(binding));
    }
    *last = name;
    return binding;
}

static sl_symbol_category get_symbol_category(const sl_symbol_binding *binding) {
    switch (binding->kind) {
    case SL_SYMBOL_VARIABLE: return SL_CATEGORY_VALUE;
    case SL_SYMBOL_TYPE:
    case SL_SYMBOL_NAMESPACE: return SL_CATEGORY_TYPE;
    default: return SL_CATEGORY_FUNCTION;
    }
}

void sl_suggest_name(sl_checker *c, sl_diag *diag, sl_str name, sl_symbol_category category) {
    static const char *const common_types[] = {
        "float", "float2", "float3", "float4", "float3x3", "float4x4", "half", "half2", "half3",
        "half4", "fixed",  "fixed2", "fixed3", "fixed4",   "int",      "uint", "bool"};
    if (!diag || c->error_count > MAX_SUGGESTIONS) {
        return;
    }
    sl_suggestion nearest = {.wanted = name};
    for (size_t id = 0; id < c->name_count; id++) {
        const sl_symbol_binding *binding = c->names[id].innermost_binding;
        if (binding && get_symbol_category(binding) == category &&
            sl_binding_is_visible(c, binding)) {
            sl_suggestion_add_candidate(&nearest, binding->atom->text);
        }
    }
    for (size_t i = 0; category != SL_CATEGORY_VALUE && i < SL_COUNT(common_types); i++) {
        sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(common_types[i]));
    }
    sl_diag_suggest(diag, &nearest);
}

/* Names that people bring from GLSL. */
static const struct {
    const char *glsl, *hlsl;
} glsl_names[] = {
    {"vec2", "float2"},       {"vec3", "float3"},   {"vec4", "float4"}, {"mat2", "float2x2"},
    {"mat3", "float3x3"},     {"mat4", "float4x4"}, {"mix", "lerp"},    {"fract", "frac"},
    {"mod", "fmod"},          {"dFdx", "ddx"},      {"dFdy", "ddy"},    {"texture2D", "tex2D"},
    {"inversesqrt", "rsqrt"},
};

void sl_report_unknown(sl_checker *c, const sl_token *name, sl_symbol_category category) {
    static const char *const nouns[] = {[SL_CATEGORY_VALUE] = "variable",
                                        [SL_CATEGORY_FUNCTION] = "function",
                                        [SL_CATEGORY_TYPE] = "type"};
    sl_str text = name->atom->text;
    sl_index_complete_name(c, name);
    sl_diag *diag = sl_check_error(c, SL_E_UNDECLARED_IDENTIFIER, name->span, "unknown %s '%s'",
                                   nouns[category], text.data);
    for (size_t i = 0; category != SL_CATEGORY_VALUE && i < SL_COUNT(glsl_names); i++) {
        if (sl_str_is(text, glsl_names[i].glsl)) {
            sl_diag_help(diag, "that is GLSL; did you mean '%s'?", glsl_names[i].hlsl);
            return;
        }
    }
    sl_suggest_name(c, diag, text, category);
}
