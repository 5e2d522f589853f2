/* unit.c: checks a program, and answers questions about the result. */
#include "compiler/hlsl/parser.h"

sl_unit *sl_hlsl_check_partial(sl_arena *arena, const sl_preprocessed *program,
                               sl_symbol_index *index, sl_diags *diags) {
    sl_unit *unit = SL_NEW(arena, sl_unit);
    sl_checker *c = SL_NEW(arena, sl_checker);
    const sl_token *tokens = program->tokens.items;
    *c = (sl_checker){.arena = arena,
                      .diags = diags,
                      .unit = unit,
                      .index = index,
                      .preprocessor = program->preprocessor,
                      .first = tokens,
                      .at = tokens,
                      .end = tokens + program->tokens.count - 1};
    unit->checker = c;
    sl_predefine_names(c);
    sl_parse_globals(c);
    sl_index_finish(c);
    unit->has_errors = c->error_count > 0;
    return unit;
}

sl_unit *sl_hlsl_check(sl_arena *arena, const sl_preprocessed *program, sl_diags *diags) {
    sl_unit *unit = sl_hlsl_check_partial(arena, program, NULL, diags);
    return unit->has_errors ? NULL : unit;
}

static const sl_symbol_binding *find_global(sl_unit *unit, const char *name, sl_symbol_kind kind) {
    sl_checker *c = unit->checker;
    const sl_symbol_binding *binding = sl_lookup_in(
        c, sl_preprocessor_intern_atom(c->preprocessor, sl_str_from_cstring(name)), NULL);
    return binding && binding->kind == kind ? binding : NULL;
}

sl_functions sl_hlsl_find_overloads(sl_unit *unit, const char *name) {
    sl_checker *c = unit->checker;
    sl_functions found = {0};
    const sl_symbol_binding *each = find_global(unit, name, SL_SYMBOL_FUNCTION);
    for (; each; each = sl_find_next_overload(c, each)) {
        SL_PUSH(c->arena, &found, &each->function->function);
    }
    for (size_t i = 0; i < found.count / 2; i++) {
        const sl_function *newer = found.items[i];
        found.items[i] = found.items[found.count - 1 - i];
        found.items[found.count - 1 - i] = newer;
    }
    return found;
}

const sl_variable *sl_hlsl_find_global(sl_unit *unit, const char *name) {
    const sl_symbol_binding *binding = find_global(unit, name, SL_SYMBOL_VARIABLE);
    return binding ? &binding->variable->variable : NULL;
}

const sl_function *sl_hlsl_find_entry(sl_unit *unit, const char *name, sl_span reference_span,
                                      sl_diags *diags) {
    sl_checker *c = unit->checker;
    /* Of several overloads, FXC takes the last. */
    const sl_symbol_binding *binding = find_global(unit, name, SL_SYMBOL_FUNCTION);
    if (!binding) {
        sl_diag *diag = sl_diag_error(diags, SL_E_UNKNOWN_ENTRY_POINT, reference_span,
                                      "entry point '%s' is not a declared function", name);
        sl_suggest_name(c, diag, sl_str_from_cstring(name), SL_CATEGORY_FUNCTION);
        return NULL;
    }
    const sl_function *entry = &binding->function->function;
    c->body.error_span = reference_span;
    if (!sl_hlsl_require(unit, entry, NULL, diags)) {
        return NULL;
    }
    sl_tessellation_attributes *attributes = entry->tessellation;
    if (attributes && attributes->constant_function_name.length && !attributes->constant_function) {
        attributes->constant_function = entry; /* ends the recursion if it names itself */
        attributes->constant_function = sl_hlsl_find_entry(
            unit, sl_str_copy(c->arena, attributes->constant_function_name), entry->span, diags);
        return attributes->constant_function ? entry : NULL;
    }
    return entry;
}
