/* define.c: reads #define lines into macros. */
#include "compiler/preprocess/state.h"

typedef SL_LIST(sl_atom_entry *) parameter_list;

static bool accept(sl_token_range *line, sl_punct punct) {
    bool found = line->at < line->end && line->at->punct == punct;
    line->at += found;
    return found;
}

/* parameter: NAME | NAME "..." | "..." */
static bool parse_parameter(sl_preprocess_state *run, sl_macro *macro, sl_token_range *line,
                            parameter_list *parameters) {
    const sl_atom *name = NULL;
    if (line->at < line->end && line->at->kind == SL_TOKEN_NAME) {
        name = line->at++->atom;
    }
    macro->variadic = accept(line, SL_P_ELLIPSIS);
    if (!name && macro->variadic) {
        name = sl_preprocessor_intern_atom(run->preprocessor, sl_str_from_cstring("__VA_ARGS__"));
    }
    if (!name || sl_atom_get_entry(name)->parameter) {
        return false;
    }
    SL_PUSH(run->arena, parameters, sl_atom_get_entry(name));
    sl_atom_get_entry(name)->parameter = (uint32_t)parameters->count;
    return true;
}

/* parameters: [parameter {"," parameter}] ")" */
static bool parse_parameters(sl_preprocess_state *run, sl_macro *macro, sl_token_range *line,
                             parameter_list *parameters) {
    if (accept(line, SL_P_CLOSE_PAREN)) {
        return true;
    }
    do {
        if (!parse_parameter(run, macro, line, parameters)) {
            return false;
        }
    } while (!macro->variadic && accept(line, SL_P_COMMA));
    return accept(line, SL_P_CLOSE_PAREN);
}

static void parse_body(sl_arena *arena, sl_macro *macro, sl_token_range body) {
    uint32_t *parameter_of = SL_NEW_ARRAY(arena, uint32_t, (size_t)(body.end - body.at));
    for (const sl_token *token = body.at; token < body.end; token++) {
        parameter_of[token - body.at] = sl_atom_get_entry(token->atom)->parameter;
        macro->pastes |= token->punct == SL_P_PASTE;
    }
    macro->body = body;
    macro->parameter_of = parameter_of;
}

const sl_macro *sl_macro_parse(sl_preprocess_state *run, sl_token_range line, sl_span at) {
    if (line.at == line.end || line.at->kind != SL_TOKEN_NAME) {
        sl_preprocess_report_error(run, SL_E_DIRECTIVE, line.at < line.end ? line.at->span : at,
                                   "#define requires a macro name");
        return NULL;
    }
    sl_macro *macro = SL_NEW(run->preprocessor->arena, sl_macro);
    macro->name = line.at++;
    macro->takes_arguments =
        line.at < line.end && !line.at->space_before && accept(&line, SL_P_OPEN_PAREN);
    parameter_list parameters = {0};
    bool ok = !macro->takes_arguments || parse_parameters(run, macro, &line, &parameters);
    macro->parameter_count = parameters.count;
    parse_body(run->preprocessor->arena, macro, line);
    for (size_t i = 0; i < parameters.count; i++) {
        parameters.items[i]->parameter = 0;
    }
    if (!ok) {
        sl_preprocess_report_error(
            run, SL_E_DIRECTIVE, SL_MIN(line.at, line.end - 1)->span,
            "the parameters of macro '%s' must be different names, separated by commas "
            "and closed with ')'",
            macro->name->atom->text.data);
    }
    return ok ? macro : NULL;
}

static bool are_macros_equal(const sl_macro *a, const sl_macro *b) {
    ptrdiff_t length = a->body.end - a->body.at;
    bool same = length == b->body.end - b->body.at && a->parameter_count == b->parameter_count;
    for (ptrdiff_t i = 0; same && i < length; i++) {
        same = a->parameter_of[i] == b->parameter_of[i] &&
               (a->parameter_of[i] || a->body.at[i].atom == b->body.at[i].atom);
    }
    return same;
}

void sl_macro_record(sl_preprocess_state *run, const sl_macro *macro, const sl_token *name) {
    sl_symbol_index *index = run->desc->index;
    if (!index || !macro) {
        return;
    }
    const sl_token *definition = macro->name;
    sl_symbol *symbol =
        sl_symbol_index_declare(index, SL_INDEX_MACRO, definition->atom->text, definition->span);
    if (!symbol->detail) {
        enum { MAX_DETAIL_TOKENS = 200 };
        const sl_token *end = definition + SL_MIN(macro->body.end - definition, MAX_DETAIL_TOKENS);
        sl_str text = sl_tokens_to_text(run->arena, (sl_token_range){definition, end});
        symbol->detail = sl_format(index->arena, "#define %s", text.data);
        symbol->is_global = true;
        symbol->is_callable = macro->takes_arguments;
    }
    sl_symbol_index_add_reference(index, symbol, name->span);
}

void sl_macro_define(sl_preprocess_state *run, const sl_macro *macro) {
    sl_atom_entry *entry = sl_atom_get_entry(macro->name->atom);
    const sl_macro *old = entry->macro;
    entry->macro = macro;
    sl_macro_record(run, macro, macro->name);
    /* Our built-in macros are not spelt as Unity's are, so differing from one proves nothing. */
    if (!old || old == macro || old->name->builtin || macro->name->builtin ||
        !sl_preprocess_consume_budget(run, (size_t)(macro->body.end - macro->body.at),
                                      macro->name->span) ||
        are_macros_equal(old, macro)) {
        return;
    }
    sl_diag *diag = sl_preprocess_report_warning(run, SL_E_MACRO_REDEFINITION, macro->name->span,
                                                 "macro '%s' is redefined", entry->atom.text.data);
    if (diag) {
        sl_diag_help(diag, "it was defined at %s:%d", old->name->span.source->path,
                     sl_span_get_position(old->name->span).line);
    }
}
