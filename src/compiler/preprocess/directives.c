/* directives.c: walks the open texts, obeying each directive on the way. */
#include "compiler/preprocess/state.h"

#include <string.h>

static sl_open_source *get_innermost_source(const sl_preprocess_state *run) {
    return &run->texts.items[run->texts.count - 1];
}

static bool is_active(const sl_preprocess_state *run) {
    return !run->conditions.count || run->conditions.items[run->conditions.count - 1].active;
}

/* Sets the stretch of plain tokens that starts at `at`; it is empty inside a branch not taken. */
static void resume(sl_preprocess_state *run, sl_open_source *open, const sl_token *at) {
    const sl_lexed_source *text = open->text;
    open->stop = open->next_directive < text->directives.count
                     ? text->directives.items[open->next_directive].hash
                     : text->lexed.tokens.items + text->lexed.tokens.count;
    open->at = is_active(run) ? at : open->stop;
    sl_preprocess_consume_budget(run, 1 + (size_t)(open->stop - open->at),
                                 at < open->stop ? at->span : text->span);
}

static void open_text(sl_preprocess_state *run, sl_open_source open) {
    const sl_lexed *lexed = &open.text->lexed;
    SL_PUSH(run->arena, &run->texts, open);
    if (lexed->unicode_space.source) {
        sl_preprocess_report_warning(
            run, SL_E_PORTABILITY, lexed->unicode_space,
            "no-break or full-width space is treated as an ASCII space; Unity may reject it");
    }
    if (lexed->open_comment.source) {
        sl_preprocess_report_error(run, SL_E_UNTERMINATED, lexed->open_comment,
                                   "unterminated comment: expected '*/'");
    }
    if (lexed->overflow.source) {
        sl_preprocess_consume_budget(run, SL_MAX_TOKENS + 1, lexed->overflow);
    }
    resume(run, get_innermost_source(run), lexed->tokens.items);
}

void sl_preprocess_push_source(sl_preprocess_state *run, sl_lexed_source *text) {
    open_text(run, (sl_open_source){.text = text});
}

void sl_preprocess_push_include(sl_preprocess_state *run, const char *directory, const char *name,
                                sl_span at) {
    if (run->texts.count > SL_MAX_INCLUDE_DEPTH) {
        sl_diag *diag = sl_preprocess_report_error(
            run, SL_E_LIMIT, at, "includes are nested more than %d deep", SL_MAX_INCLUDE_DEPTH);
        sl_diag_help(diag, "if '%s' includes itself, give it an include guard", name);
        run->stopped = true;
        return;
    }
    sl_lexed_source *text =
        sl_source_cache_find_include(run->preprocessor, directory, name, at, run->diags);
    if (text && run->desc->index) {
        sl_symbol_index_add_include(run->desc->index, at, text->span.source);
    }
    if (!text) {
        /* Everything that the file declares would be reported as unknown. */
        run->stopped = !run->desc->continue_on_error;
        run->error_count++;
    } else if (text->once_in_run != run->preprocessor->run_count) {
        open_text(run, (sl_open_source){.text = text,
                                        .is_include = true,
                                        .included_at = at,
                                        .outer_conditions = run->conditions.count});
    }
}

const char *sl_directive_get_include_name(sl_arena *arena, sl_token_range operands) {
    if (operands.at == operands.end) {
        return NULL;
    }
    if (operands.at->kind == SL_TOKEN_STRING) {
        sl_str quoted = operands.at->atom->text;
        return sl_str_copy(arena, (sl_str){quoted.data + 1, quoted.length - 2});
    }
    for (const sl_token *close = operands.at; close < operands.end; close++) {
        if (operands.at->punct == SL_P_LESS && close->punct == SL_P_GREATER) {
            return sl_tokens_to_text(arena, (sl_token_range){operands.at + 1, close}).data;
        }
    }
    return NULL;
}

static void execute_include(sl_preprocess_state *run, sl_directive *directive) {
    sl_token_range operands = directive->operands;
    sl_span at = operands.at < operands.end ? operands.at->span : directive->name->span;
    const char *name = sl_directive_get_include_name(run->arena, operands);
    name = name ? name : sl_directive_get_include_name(run->arena, sl_expand_tokens(run, operands));
    if (name && *name) {
        sl_preprocess_consume_budget(run, strlen(name), at);
        sl_preprocess_push_include(run, get_innermost_source(run)->text->directory, name, at);
    } else {
        sl_preprocess_report_error(run, SL_E_DIRECTIVE, at,
                                   "#include requires a file name in ASCII double quotes");
    }
}

static const sl_atom *parse_macro_name(sl_preprocess_state *run, const sl_directive *directive) {
    sl_token_range operands = directive->operands;
    const char *verb = directive->name->atom->text.data;
    if (operands.at == operands.end || operands.at->kind != SL_TOKEN_NAME) {
        sl_preprocess_report_error(run, SL_E_DIRECTIVE, directive->name->span,
                                   "#%s requires a macro name", verb);
        return NULL;
    }
    if (operands.at + 1 < operands.end) {
        sl_preprocess_report_warning(run, SL_E_DIRECTIVE, operands.at[1].span,
                                     "#%s takes one name, and the rest of the line is ignored",
                                     verb);
    }
    sl_macro_record(run, sl_atom_get_entry(operands.at->atom)->macro, operands.at);
    return operands.at->atom;
}

static bool evaluate_test(sl_preprocess_state *run, const sl_directive *directive) {
    if (directive->kind != SL_DIRECTIVE_IFDEF && directive->kind != SL_DIRECTIVE_IFNDEF) {
        return directive->kind == SL_DIRECTIVE_ELSE || sl_condition_evaluate(run, directive);
    }
    const sl_atom *name = parse_macro_name(run, directive);
    return name &&
           (sl_preprocess_find_macro(run, name) != NULL) == (directive->kind == SL_DIRECTIVE_IFDEF);
}

static void execute_if(sl_preprocess_state *run, sl_directive *directive) {
    bool reachable = is_active(run);
    bool holds = reachable && evaluate_test(run, directive);
    SL_PUSH(
        run->arena, &run->conditions,
        (sl_condition){directive->name->span, .active = holds, .was_taken = holds || !reachable});
}

static sl_condition *get_open_condition(sl_preprocess_state *run, const sl_directive *directive) {
    if (run->conditions.count > get_innermost_source(run)->outer_conditions) {
        return &run->conditions.items[run->conditions.count - 1];
    }
    sl_preprocess_report_error(run, SL_E_UNBALANCED_CONDITIONAL, directive->name->span,
                               "#%s has no matching #if", directive->name->atom->text.data);
    return NULL;
}

static void execute_else(sl_preprocess_state *run, sl_directive *directive) {
    sl_condition *condition = get_open_condition(run, directive);
    if (!condition) {
        return;
    }
    if (condition->had_else) {
        sl_preprocess_report_error(run, SL_E_UNBALANCED_CONDITIONAL, directive->name->span,
                                   "#%s cannot follow #else", directive->name->atom->text.data);
    }
    condition->had_else = directive->kind == SL_DIRECTIVE_ELSE;
    condition->active = !condition->was_taken && evaluate_test(run, directive);
    condition->was_taken |= condition->active;
}

static void execute_endif(sl_preprocess_state *run, sl_directive *directive) {
    run->conditions.count -= get_open_condition(run, directive) != NULL;
}

static void execute_define(sl_preprocess_state *run, sl_directive *directive) {
    if (!directive->macro) {
        directive->macro = sl_macro_parse(run, directive->operands, directive->name->span);
    }
    if (directive->macro) {
        sl_macro_define(run, directive->macro);
    }
}

static void execute_undef(sl_preprocess_state *run, sl_directive *directive) {
    const sl_atom *name = parse_macro_name(run, directive);
    if (name) {
        sl_atom_get_entry(name)->macro = NULL;
    }
}

static void execute_pragma(sl_preprocess_state *run, sl_directive *directive) {
    sl_token_range words = directive->operands;
    if (words.at == words.end) {
        return;
    }
    if (sl_str_is(words.at->atom->text, "once")) {
        get_innermost_source(run)->text->once_in_run = run->preprocessor->run_count;
        return;
    }
    SL_PUSH(run->arena, &run->result->pragmas,
            (sl_pragma){words.at, (size_t)(words.end - words.at),
                        get_innermost_source(run)->is_include, run->result->tokens.count});
}

static void execute_message(sl_preprocess_state *run, sl_directive *directive) {
    const char *text = sl_tokens_to_text(run->arena, directive->operands).data;
    sl_preprocess_consume_budget(run, strlen(text), directive->name->span);
    if (directive->kind == SL_DIRECTIVE_ERROR) {
        sl_preprocess_report_error(run, SL_E_USER_DIRECTIVE, directive->name->span, "#error %s",
                                   text);
    } else {
        sl_preprocess_report_warning(run, SL_E_USER_DIRECTIVE, directive->name->span, "#warning %s",
                                     text);
    }
}

static void report_unknown_directive(sl_preprocess_state *run, sl_directive *directive) {
    sl_str name = directive->name->atom->text;
    sl_directive_suggest(sl_preprocess_report_error(run, SL_E_DIRECTIVE, directive->name->span,
                                                    "unknown directive '#%s'", name.data),
                         name);
}

static const struct {
    void (*obey)(sl_preprocess_state *run, sl_directive *directive);
    bool even_if_inactive;
} handlers[] = {
    [SL_DIRECTIVE_IF] = {execute_if, true},
    [SL_DIRECTIVE_IFDEF] = {execute_if, true},
    [SL_DIRECTIVE_IFNDEF] = {execute_if, true},
    [SL_DIRECTIVE_ELIF] = {execute_else, true},
    [SL_DIRECTIVE_ELSE] = {execute_else, true},
    [SL_DIRECTIVE_ENDIF] = {execute_endif, true},
    [SL_DIRECTIVE_DEFINE] = {execute_define},
    [SL_DIRECTIVE_UNDEF] = {execute_undef},
    [SL_DIRECTIVE_INCLUDE] = {execute_include},
    [SL_DIRECTIVE_INCLUDE_WITH_PRAGMAS] = {execute_include},
    [SL_DIRECTIVE_PRAGMA] = {execute_pragma},
    [SL_DIRECTIVE_ERROR] = {execute_message},
    [SL_DIRECTIVE_WARNING] = {execute_message},
    [SL_DIRECTIVE_IGNORED] = {NULL},
    [SL_DIRECTIVE_UNKNOWN] = {report_unknown_directive},
};

static void execute_next_directive(sl_preprocess_state *run) {
    size_t depth = run->texts.count - 1;
    sl_open_source *open = get_innermost_source(run);
    sl_directive *directive = &open->text->directives.items[open->next_directive++];
    /* A macro's body is paid for where it is used. */
    sl_token_range operands = directive->operands;
    size_t cost = directive->kind == SL_DIRECTIVE_DEFINE ? 0 : (size_t)(operands.end - operands.at);
    if (handlers[directive->kind].obey &&
        (handlers[directive->kind].even_if_inactive || is_active(run)) &&
        sl_preprocess_consume_budget(run, cost, directive->name->span)) {
        handlers[directive->kind].obey(run, directive);
    }
    resume(run, &run->texts.items[depth], operands.end);
}

/* Shipped includes have guards with no #endif, and the end of the file can mean nothing else. */
static void close_conditions(sl_preprocess_state *run, size_t outer_count) {
    if (run->conditions.count > outer_count) {
        sl_preprocess_report_warning(
            run, SL_E_PORTABILITY, run->conditions.items[run->conditions.count - 1].at,
            "conditional directive has no #endif and ends with the file; Unity may reject it");
        run->conditions.count = outer_count;
    }
}

const sl_token *sl_preprocess_read_token(sl_preprocess_state *run) {
    while (run->texts.count && !run->stopped) {
        sl_open_source *open = get_innermost_source(run);
        if (open->at < open->stop) {
            return open->at++;
        }
        if (open->next_directive < open->text->directives.count) {
            execute_next_directive(run);
            continue;
        }
        if (open->is_include) {
            close_conditions(run, open->outer_conditions);
        }
        run->texts.count--;
    }
    return NULL;
}
