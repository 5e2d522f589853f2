/* state.h: one call of sl_preprocess, shared by directives, macro expansion and #if arithmetic. */
#pragma once

#include "compiler/preprocess/source_cache.h"

enum {
    SL_MAX_INCLUDE_DEPTH = 64, /* real shaders reach about 10 */
    SL_MAX_MACRO_NESTING = 200 /* calls inside arguments, and brackets in #if; bounds the stack */
};

typedef struct sl_macro {
    const sl_token *name;
    bool takes_arguments, variadic;
    bool pastes;
    size_t parameter_count; /* the variadic one too */
    sl_token_range body;
    const uint32_t *parameter_of; /* for each body token: 1 + its parameter's place, or 0 */
} sl_macro;

typedef struct sl_open_source {
    sl_lexed_source *text;
    const sl_token *at;
    const sl_token *stop; /* the next directive, or the end */
    size_t next_directive;
    bool is_include;
    sl_span included_at;     /* nowhere for an automatic include */
    size_t outer_conditions; /* those open before an include began */
} sl_open_source;

typedef struct sl_condition {
    sl_span at;
    bool active, was_taken, had_else;
} sl_condition;

/* Tokens to read before going on with the text. */
typedef struct sl_expansion {
    sl_token_range tokens;
    sl_atom_entry *macro; /* NULL for an argument or an #if line, which reading never leaves */
    sl_span used_at;
} sl_expansion;

typedef struct sl_preprocess_state {
    sl_arena *arena;
    sl_preprocessor *preprocessor;
    sl_diags *diags;
    sl_preprocessed *result;
    const sl_preprocess_desc *desc;
    SL_LIST(sl_open_source) texts;
    SL_LIST(sl_condition) conditions;
    SL_LIST(sl_expansion) expansions;
    sl_token unread;             /* SL_TOKEN_END if there is none */
    size_t consumed_token_count; /* against SL_MAX_TOKENS */
    int nesting;
    int error_count, warning_count;
    bool in_condition; /* `defined` is an operator */
    bool stopped;      /* nothing more can be read */
} sl_preprocess_state;

/* These add the chain of includes, and move errors out of built-in files to the user's line. */
sl_diag *sl_preprocess_report_error(sl_preprocess_state *run, sl_diag_code code, sl_span at,
                                    const char *format, ...) SL_PRINTF(4, 5);
sl_diag *sl_preprocess_report_warning(sl_preprocess_state *run, sl_diag_code code, sl_span at,
                                      const char *format, ...) SL_PRINTF(4, 5);

/* Each stops the run and returns false at its limit. Work on text, such as pasting, spends a token
 * for each byte. Undo sl_preprocess_enter_nesting with `run->nesting--`. */
bool sl_preprocess_consume_budget(sl_preprocess_state *run, size_t tokens, sl_span at);
bool sl_preprocess_enter_nesting(sl_preprocess_state *run, sl_span at);

/* The macro that `name` has now, or NULL. */
const sl_macro *sl_preprocess_find_macro(sl_preprocess_state *run, const sl_atom *name);

/* directives.c */
void sl_preprocess_push_source(sl_preprocess_state *run, sl_lexed_source *text);
void sl_preprocess_push_include(sl_preprocess_state *run, const char *directory, const char *name,
                                sl_span at);
const sl_token *
sl_preprocess_read_token(sl_preprocess_state *run); /* obeys directives; NULL at the end */
const char *sl_directive_get_include_name(sl_arena *arena,
                                          sl_token_range operands); /* "name", <name> or NULL */

/* define.c: `line` is what follows `#define`. */
const sl_macro *sl_macro_parse(sl_preprocess_state *run, sl_token_range line, sl_span at);
void sl_macro_define(sl_preprocess_state *run, const sl_macro *macro);

/* Adds `macro` and its occurrence at `name` to the symbol index, if there is one. */
void sl_macro_record(sl_preprocess_state *run, const sl_macro *macro, const sl_token *name);

/* expand.c */
void sl_expand_text(sl_preprocess_state *run); /* the open texts, into the result */
sl_token_range sl_expand_tokens(sl_preprocess_state *run, sl_token_range tokens);

/* condition.c */
bool sl_condition_evaluate(sl_preprocess_state *run, const sl_directive *directive);
