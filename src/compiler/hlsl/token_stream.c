/* token_stream.c: reading tokens, reporting mistakes, and finding where to carry on after one. */
#include "compiler/hlsl/checker.h"

#include <string.h>

bool sl_span_is_user_code(sl_span span) {
    return span.source && !span.source->builtin;
}

sl_span sl_span_join(sl_span first, sl_span last) {
    if (first.source == last.source && last.offset >= first.offset) {
        first.length = SL_MAX(first.length, last.offset + last.length - first.offset);
    }
    return first;
}

static void abort_checking(sl_checker *c) {
    c->aborted = true;
    c->at = c->end;
}

/* Built-in text is not at fault by itself, so its errors go to the user's text that led there. */
static sl_span get_user_span(const sl_checker *c, sl_span at) {
    if (sl_span_is_user_code(at)) {
        return at;
    }
    if (sl_span_is_user_code(c->body.error_span)) {
        return c->body.error_span;
    }
    for (const sl_token *token = c->at; token > c->first;) {
        if (sl_span_is_user_code((--token)->span)) {
            return token->span;
        }
    }
    return at;
}

sl_diag *sl_check_error(sl_checker *c, sl_diag_code code, sl_span at, const char *format, ...) {
    if (c->failed_at || c->aborted) {
        return NULL;
    }
    sl_span shown = get_user_span(c, at);
    va_list arguments;
    va_start(arguments, format);
    sl_diag *diag = sl_diag_report(c->diags, SL_ERROR, code, shown, format, arguments);
    va_end(arguments);
    if (diag && at.source && shown.source != at.source) {
        sl_position position = sl_span_get_position(at);
        sl_diag_help(diag, "the error is in %s:%d: %.*s", at.source->path, position.line,
                     SL_STR_ARG(sl_str_trim(position.line_text)));
    }
    if (++c->error_count >= SL_MAX_DIAGS) {
        abort_checking(c);
    }
    return diag;
}

void sl_stop_cursor(sl_checker *c) {
    if (!c->failed_at) {
        c->failed_at = c->at;
    }
    c->at = c->end;
}

void sl_report_syntax_error(sl_checker *c, const char *expected) {
    if (c->at == c->end) {
        sl_span last = c->end > c->first ? c->end[-1].span : c->end->span;
        sl_check_error(c, SL_E_UNEXPECTED_TOKEN, last, "expected %s before the end of the program",
                       expected);
    } else {
        sl_check_error(c, SL_E_UNEXPECTED_TOKEN, c->at->span, "expected %s, found '%s'", expected,
                       c->at->atom->text.data);
    }
    sl_stop_cursor(c);
}

void sl_report_limit(sl_checker *c, sl_span at, const char *what, int limit) {
    c->failed_at = NULL;
    sl_check_error(c, SL_E_LIMIT, at, "%s; the limit is %d", what, limit);
    abort_checking(c);
}

bool sl_checker_consume_budget(sl_checker *c, size_t steps) {
    c->step_count += steps;
    if (c->step_count > SL_MAX_CHECKER_STEPS && !c->aborted) {
        sl_report_limit(c, c->at->span, "the program requires too many checker steps",
                        SL_MAX_CHECKER_STEPS);
    }
    return !c->aborted;
}

bool sl_checker_enter_nesting(sl_checker *c) {
    if (c->nesting >= SL_MAX_NESTING) {
        sl_report_limit(c, c->at->span, "brackets, calls or statements are nested too deeply",
                        SL_MAX_NESTING);
        return false;
    }
    c->nesting++;
    return true;
}

void sl_checker_leave_nesting(sl_checker *c) {
    c->nesting--;
}

const sl_token *sl_advance(sl_checker *c) {
    return c->at == c->end ? c->at : c->at++;
}

void sl_move_past(sl_checker *c, const sl_token *token) {
    if (c->at != c->end) {
        c->at = token + 1;
    }
}

const sl_token *sl_peek(const sl_checker *c) {
    return c->at == c->end ? c->at : c->at + 1;
}

bool sl_accept(sl_checker *c, sl_punct punct) {
    bool found = c->at->punct == punct;
    c->at += found;
    return found;
}

bool sl_accept_keyword(sl_checker *c, sl_hlsl_keyword keyword) {
    bool found = sl_token_get_keyword(c, c->at) == keyword;
    c->at += found;
    return found;
}

bool sl_is_before(const sl_checker *c, sl_punct closer) {
    return c->at != c->end && c->at->punct != closer;
}

static bool line_ends_between(sl_span before, sl_span after) {
    if (before.source != after.source || !before.source) {
        return true;
    }
    const char *text = before.source->text.data;
    return after.offset > before.offset &&
           before.offset + strcspn(text + before.offset, "\r\n") < after.offset;
}

void sl_expect(sl_checker *c, sl_punct punct) {
    if (sl_accept(c, punct)) {
        return;
    }
    /* A forgotten semicolon is shown where it belongs, and what follows is read as usual. */
    if (punct == SL_P_SEMICOLON && c->at != c->end && c->at > c->first &&
        (c->at->punct == SL_P_CLOSE_BRACE || line_ends_between(c->at[-1].span, c->at->span))) {
        sl_span last = c->at[-1].span;
        sl_check_error(c, SL_E_MISSING_SEMICOLON,
                       (sl_span){last.source, last.offset + last.length, 0},
                       "expected ';' after '%s'", c->at[-1].atom->text.data);
        return;
    }
    sl_report_syntax_error(c, sl_format(c->arena, "'%s'", sl_punct_get_text(punct)));
}

const sl_token *sl_expect_name(sl_checker *c) {
    if (c->at->kind == SL_TOKEN_NAME && sl_token_get_keyword(c, c->at) == SL_KW_NONE) {
        return sl_advance(c);
    }
    if (c->at->kind == SL_TOKEN_NAME) {
        sl_check_error(c, SL_E_RESERVED_NAME, c->at->span,
                       "'%s' is a reserved word; expected an identifier", c->at->atom->text.data);
        sl_stop_cursor(c);
    } else {
        sl_report_syntax_error(c, "a name");
    }
    return NULL;
}

void sl_skip_group(sl_checker *c, sl_punct open, sl_punct close) {
    int depth = 0;
    for (const sl_token *token = c->at; token != c->end; token++) {
        depth += (token->punct == open) - (token->punct == close);
        if (depth == 0) {
            c->at = token + 1;
            return;
        }
    }
    sl_check_error(c, SL_E_UNTERMINATED, c->at->span, "unterminated '%s'", sl_punct_get_text(open));
    /* An editor still needs the symbols of a function whose closing brace is not typed yet. */
    c->at = c->end;
    if (!c->index) {
        abort_checking(c);
    }
}

/* Moves past the statement or declaration that began at `item_start` and held the error. */
void sl_recover(sl_checker *c, const sl_token *item_start) {
    if (!c->failed_at || c->aborted) {
        return;
    }
    bool in_loop_header = sl_token_get_keyword(c, item_start) == SL_KW_FOR;
    int braces = 0;
    for (const sl_token *token = item_start; token != c->end; token++) {
        braces += (token->punct == SL_P_OPEN_BRACE) - (token->punct == SL_P_CLOSE_BRACE);
        bool ends_item =
            token->punct == SL_P_CLOSE_BRACE || (token->punct == SL_P_SEMICOLON && !in_loop_header);
        if (token < c->failed_at || braces > 0 || !ends_item ||
            (braces == 0 && sl_token_get_keyword(c, token + 1) == SL_KW_ELSE)) {
            continue;
        }
        c->at = braces < 0 && token > item_start ? token : token + 1;
        c->failed_at = NULL;
        return;
    }
}
