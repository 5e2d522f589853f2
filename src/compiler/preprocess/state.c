#include "compiler/preprocess/state.h"

/* Locating a fault takes time in proportion to the file, so a flood of them must end. */
enum { MOST_REPORTS = 20 };

static bool is_user_code(sl_span span) {
    return span.source && !span.source->builtin;
}

static sl_diag *report(sl_preprocess_state *run, sl_severity severity, sl_diag_code code,
                       sl_span at, const char *format, va_list arguments) {
    enum { LONGEST_CHAIN = 8 };
    if (run->stopped) {
        return NULL; /* whatever is wrong now follows from the error that stopped the run */
    }
    size_t depth = run->texts.count;
    while (depth && !is_user_code(at) && run->texts.items[depth - 1].included_at.source) {
        at = run->texts.items[--depth].included_at;
    }
    sl_diag *diag = sl_diag_report(run->diags, severity, code, at, format, arguments);
    for (int shown = 0; diag && depth && shown < LONGEST_CHAIN; shown++) {
        sl_span from = run->texts.items[--depth].included_at;
        if (is_user_code(from)) {
            sl_diag_help(diag, "included from %s:%d", from.source->path,
                         sl_span_get_position(from).line);
        }
    }
    return diag;
}

sl_diag *sl_preprocess_report_error(sl_preprocess_state *run, sl_diag_code code, sl_span at,
                                    const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sl_diag *diag = report(run, SL_ERROR, code, at, format, arguments);
    va_end(arguments);
    run->stopped |= ++run->error_count >= MOST_REPORTS;
    return diag;
}

sl_diag *sl_preprocess_report_warning(sl_preprocess_state *run, sl_diag_code code, sl_span at,
                                      const char *format, ...) {
    if (++run->warning_count > MOST_REPORTS) {
        return NULL;
    }
    va_list arguments;
    va_start(arguments, format);
    sl_diag *diag = report(run, SL_WARNING, code, at, format, arguments);
    va_end(arguments);
    return diag;
}

bool sl_preprocess_consume_budget(sl_preprocess_state *run, size_t tokens, sl_span at) {
    run->consumed_token_count += tokens;
    if (run->consumed_token_count > SL_MAX_TOKENS) {
        sl_preprocess_report_error(run, SL_E_LIMIT, at,
                                   "includes and macros expand to more than %d tokens",
                                   SL_MAX_TOKENS);
        run->stopped = true;
    }
    return !run->stopped;
}

bool sl_preprocess_enter_nesting(sl_preprocess_state *run, sl_span at) {
    if (++run->nesting > SL_MAX_MACRO_NESTING) {
        sl_preprocess_report_error(run, SL_E_LIMIT, at,
                                   "macro arguments or parentheses are nested more than %d deep",
                                   SL_MAX_MACRO_NESTING);
        run->stopped = true;
    }
    return !run->stopped;
}

const sl_macro *sl_preprocess_find_macro(sl_preprocess_state *run, const sl_atom *name) {
    sl_atom_entry *entry = sl_atom_get_entry(name);
    entry->tested_in_run = run->preprocessor->run_count;
    run->result->depends_on_stage |= entry->names_stage;
    return entry->macro;
}
