/* expand.c: replaces macros with their bodies, by C's rules. */
#include "compiler/preprocess/state.h"

#include <ctype.h>

typedef struct argument {
    sl_token_range written;
    sl_token_range expanded;
    bool is_expanded;
} argument;

static sl_token_range list_to_range(const sl_tokens *tokens) {
    return (sl_token_range){tokens->items,
                            tokens->count ? tokens->items + tokens->count : tokens->items};
}

static bool read_expansion(sl_preprocess_state *run, sl_token *token) {
    while (run->expansions.count) {
        sl_expansion *top = &run->expansions.items[run->expansions.count - 1];
        if (top->tokens.at != top->tokens.end) {
            *token = *top->tokens.at++;
            if (top->macro && token->span.source->builtin) {
                token->span = top->used_at;
            }
            return true;
        }
        if (!top->macro) {
            return false;
        }
        top->macro->expanding = false;
        run->expansions.count--;
    }
    const sl_token *next = sl_preprocess_read_token(run);
    if (next) {
        *token = *next;
    }
    return next != NULL;
}

/* The next token, not yet expanded. False at the end of the text, argument or #if line. */
static bool read_token(sl_preprocess_state *run, sl_token *token) {
    if (run->unread.kind != SL_TOKEN_END) {
        *token = run->unread;
        run->unread.kind = SL_TOKEN_END;
        return true;
    }
    if (run->stopped || !read_expansion(run, token)) {
        return false;
    }
    /* A macro's name met inside its own expansion stays a plain name for good. */
    token->never_expands |= sl_atom_get_entry(token->atom)->expanding;
    return true;
}

static bool accept(sl_preprocess_state *run, sl_punct punct) {
    sl_token token;
    if (!read_token(run, &token)) {
        return false;
    }
    if (token.punct != punct) {
        run->unread = token;
    }
    return token.punct == punct;
}

static void set_token_text(sl_preprocess_state *run, sl_token *token, sl_token_kind kind,
                           sl_str text) {
    token->kind = kind;
    token->punct = SL_P_NONE;
    token->atom = sl_atoms_intern(&run->preprocessor->atoms, text);
}

static void convert_to_string(sl_preprocess_state *run, sl_token *token, sl_str text) {
    sl_preprocess_consume_budget(run, text.length, token->span);
    sl_buf quoted = {.arena = run->arena};
    sl_buf_add_char(&quoted, '"');
    for (size_t i = 0; i < text.length; i++) {
        sl_buf_add(&quoted, text.data[i] == '"' || text.data[i] == '\\' ? "\\" : "");
        sl_buf_add_char(&quoted, text.data[i]);
    }
    sl_buf_add_char(&quoted, '"');
    set_token_text(run, token, SL_TOKEN_STRING, sl_buf_to_str(&quoted));
}

/* Reads up to the closing bracket. `ends` gains the end of each argument within `tokens`. */
typedef SL_LIST(size_t) positions;

static bool read_call(sl_preprocess_state *run, const sl_macro *macro, sl_tokens *tokens,
                      positions *ends) {
    int depth = 0;
    for (sl_token token;
         read_token(run, &token) && sl_preprocess_consume_budget(run, 1, token.span);) {
        bool gathers_rest = macro->variadic && ends->count + 1 == macro->parameter_count;
        bool closes = token.punct == SL_P_CLOSE_PAREN;
        if (depth == 0 && (closes || (token.punct == SL_P_COMMA && !gathers_rest))) {
            SL_PUSH(run->arena, ends, tokens->count);
            if (closes) {
                return true;
            }
        } else {
            depth += (token.punct == SL_P_OPEN_PAREN) - closes;
            SL_PUSH(run->arena, tokens, token);
        }
    }
    return false;
}

static argument *read_arguments(sl_preprocess_state *run, const sl_macro *macro,
                                const sl_token *name) {
    sl_tokens tokens = {0};
    positions ends = {0};
    SL_RESERVE(run->arena, &tokens, 1);
    if (!read_call(run, macro, &tokens, &ends)) {
        sl_preprocess_report_error(run, SL_E_UNTERMINATED, name->span,
                                   "the arguments of macro '%s' have no closing ')'",
                                   name->atom->text.data);
        return NULL;
    }
    size_t wanted = macro->parameter_count;
    size_t given = wanted == 0 && ends.count == 1 && tokens.count == 0 ? 0 : ends.count;
    if (given != wanted && !(macro->variadic && given + 1 == wanted)) {
        size_t least = wanted - macro->variadic;
        sl_preprocess_report_error(run, SL_E_MACRO_ARGUMENTS, name->span,
                                   "macro '%s' takes %s%zu argument%s, not %zu",
                                   name->atom->text.data, macro->variadic ? "at least " : "", least,
                                   least == 1 ? "" : "s", given);
        return NULL;
    }
    argument *arguments = SL_NEW_ARRAY(run->arena, argument, wanted + 1);
    for (size_t i = 0; i < given; i++) {
        arguments[i].written = (sl_token_range){tokens.items + (i ? ends.items[i - 1] : 0),
                                                tokens.items + ends.items[i]};
    }
    return arguments;
}

/* Like FXC, leaves the two apart if together they make no single token, as in `o.##name`. */
static bool paste(sl_preprocess_state *run, sl_token *left, const sl_token *right) {
    if (!sl_preprocess_consume_budget(run, left->atom->text.length + right->atom->text.length,
                                      left->span)) {
        return false;
    }
    const char *text = sl_format(run->arena, "%s%s", left->atom->text.data, right->atom->text.data);
    sl_tokens joined = sl_lex_builtin(run->arena, &run->preprocessor->atoms, text);
    if (joined.count != 1) {
        return false;
    }
    sl_token token = joined.items[0];
    token.span = left->span.source->builtin ? right->span : left->span;
    token.builtin = left->builtin && right->builtin;
    token.space_before = left->space_before;
    *left = token;
    return true;
}

typedef struct substitution {
    sl_preprocess_state *run;
    const sl_macro *macro;
    argument *arguments;
    sl_span used_at;
    sl_tokens out;
    size_t operand_start; /* where in `out` the left side of a coming ## begins */
} substitution;

static argument *find_argument(const substitution *s, const sl_token *token) {
    const sl_macro *macro = s->macro;
    uint32_t place = token < macro->body.end ? macro->parameter_of[token - macro->body.at] : 0;
    return place ? &s->arguments[place - 1] : NULL;
}

static void append(substitution *s, sl_token_range tokens, const sl_token *origin, bool pasted) {
    if (!pasted) {
        s->operand_start = s->out.count;
    }
    for (const sl_token *token = tokens.at; token != tokens.end; token++) {
        bool first = token == tokens.at;
        if (!sl_preprocess_consume_budget(s->run, 1, s->used_at)) {
            return;
        }
        if (first && pasted && s->out.count > s->operand_start &&
            paste(s->run, &s->out.items[s->out.count - 1], token)) {
            continue;
        }
        SL_PUSH(s->run->arena, &s->out, *token);
        if (first) {
            s->out.items[s->out.count - 1].space_before = origin->space_before;
        }
    }
}

static void append_string(substitution *s, const sl_token *hash, sl_token_range text, bool pasted) {
    for (const sl_token *token = text.at; token != text.end; token++) {
        if (!sl_preprocess_consume_budget(s->run, token->atom->text.length, s->used_at)) {
            return;
        }
    }
    sl_token string = *hash;
    convert_to_string(s->run, &string, sl_tokens_to_text(s->run->arena, text));
    append(s, (sl_token_range){&string, &string + 1}, hash, pasted);
}

static void append_argument(substitution *s, const sl_token *parameter, bool pasted) {
    const sl_macro *macro = s->macro;
    argument *given = find_argument(s, parameter);
    /* Unlike C, FXC also expands the operands of ##. */
    if (!given->is_expanded) {
        given->expanded = sl_expand_tokens(s->run, given->written);
        given->is_expanded = true;
    }
    /* `, ## __VA_ARGS__` drops the comma when there is nothing to follow it. */
    bool is_empty_rest = macro->variadic && given == &s->arguments[macro->parameter_count - 1] &&
                         given->written.at == given->written.end;
    if (pasted && is_empty_rest && s->out.count > s->operand_start &&
        s->out.items[s->out.count - 1].punct == SL_P_COMMA) {
        s->out.count--;
    }
    sl_token_range tokens = given->expanded;
    /* Shaders written for Unity's older preprocessor pass ## in place of an empty argument. */
    if (pasted && tokens.at != tokens.end && tokens.at->punct == SL_P_PASTE) {
        tokens.at++;
    }
    append(s, tokens, parameter, pasted);
}

static sl_token_range substitute(substitution *s) {
    sl_token_range body = s->macro->body;
    SL_RESERVE(s->run->arena, &s->out, (size_t)(body.end - body.at));
    for (const sl_token *token = body.at; token < body.end && !s->run->stopped; token++) {
        bool pasted = token > body.at && token[-1].punct == SL_P_PASTE;
        if (token->punct == SL_P_HASH && find_argument(s, token + 1)) {
            append_string(s, token, find_argument(s, token + 1)->written, pasted);
            token++;
        } else if (find_argument(s, token)) {
            append_argument(s, token, pasted);
        } else if (token->punct != SL_P_PASTE) {
            append(s, (sl_token_range){token, token + 1}, token, pasted);
        }
    }
    return list_to_range(&s->out);
}

/* False if `name` is not followed by the arguments it needs, and so is a plain name. */
static bool begin_expansion(sl_preprocess_state *run, const sl_macro *macro, const sl_token *name) {
    substitution s = {run, macro, .used_at = name->span};
    sl_macro_record(run, macro, name);
    if (macro->takes_arguments) {
        if (!accept(run, SL_P_OPEN_PAREN)) {
            return false;
        }
        s.arguments = read_arguments(run, macro, name);
        if (!s.arguments) {
            return true;
        }
    }
    sl_token_range body = macro->body;
    if (sl_preprocess_consume_budget(run, 1 + (size_t)(body.end - body.at), name->span)) {
        body = macro->parameter_count || macro->pastes ? substitute(&s) : body;
        sl_atom_entry *entry = sl_atom_get_entry(name->atom);
        entry->expanding = true;
        SL_PUSH(run->arena, &run->expansions, (sl_expansion){body, entry, name->span});
    }
    return true;
}

/* defined: "defined" NAME | "defined" "(" NAME ")" */
static void evaluate_defined(sl_preprocess_state *run, sl_token *token) {
    bool bracketed = accept(run, SL_P_OPEN_PAREN);
    sl_token name;
    bool ok = read_token(run, &name) && name.kind == SL_TOKEN_NAME &&
              (!bracketed || accept(run, SL_P_CLOSE_PAREN));
    if (!ok) {
        sl_preprocess_report_error(run, SL_E_DIRECTIVE, token->span,
                                   "'defined' requires one macro name");
    } else {
        sl_macro_record(run, sl_atom_get_entry(name.atom)->macro, &name);
    }
    set_token_text(run, token, SL_TOKEN_NUMBER,
                   sl_str_from_cstring(ok && sl_preprocess_find_macro(run, name.atom) ? "1" : "0"));
}

static void evaluate_special_name(sl_preprocess_state *run, sl_token *token) {
    const sl_preprocessor *preprocessor = run->preprocessor;
    if (token->atom == preprocessor->defined && run->in_condition) {
        evaluate_defined(run, token);
    } else if (token->atom == preprocessor->file) {
        convert_to_string(run, token, sl_str_from_cstring(token->span.source->path));
    } else if (token->atom == preprocessor->line &&
               sl_preprocess_consume_budget(run, token->span.offset / 64,
                                            token->span) /* counting lines is slow */) {
        const char *line = sl_format(run->arena, "%d", sl_span_get_position(token->span).line);
        set_token_text(run, token, SL_TOKEN_NUMBER, sl_str_from_cstring(line));
    }
}

static bool read_expanded(sl_preprocess_state *run, sl_token *token) {
    while (read_token(run, token)) {
        const sl_macro *macro = sl_preprocess_find_macro(run, token->atom);
        if (!macro) {
            evaluate_special_name(run, token);
            return true;
        }
        if (token->never_expands || !begin_expansion(run, macro, token)) {
            return true;
        }
    }
    return false;
}

sl_token_range sl_expand_tokens(sl_preprocess_state *run, sl_token_range tokens) {
    sl_tokens out = {0};
    if (tokens.at == tokens.end) {
        return tokens;
    }
    if (sl_preprocess_enter_nesting(run, tokens.at->span)) {
        size_t outer = run->expansions.count;
        SL_PUSH(run->arena, &run->expansions, (sl_expansion){.tokens = tokens});
        for (sl_token token; read_expanded(run, &token);) {
            SL_PUSH(run->arena, &out, token);
        }
        run->expansions.count = outer;
    }
    run->nesting--;
    return list_to_range(&out);
}

static void report_invalid_token(sl_preprocess_state *run, const sl_token *token) {
    const char *text = token->atom->text.data;
    unsigned char first = text[0];
    if (isdigit(first) || first == '.') {
        sl_preprocess_report_error(run, SL_E_INVALID_CHARACTER, token->span,
                                   "'%s' is neither a number nor an identifier", text);
    } else if (first == '"') {
        sl_preprocess_report_error(run, SL_E_UNTERMINATED, token->span,
                                   "unterminated string: expected a closing quote");
    } else if (isprint(first)) {
        sl_preprocess_report_error(run, SL_E_INVALID_CHARACTER, token->span,
                                   "unexpected character '%c'", first);
    } else {
        sl_diag *diag = sl_preprocess_report_error(run, SL_E_INVALID_CHARACTER, token->span,
                                                   "unexpected %s character",
                                                   isascii(first) ? "control" : "non-ASCII");
        sl_diag_help(diag, "outside comments, code must be ASCII; retype any full-width or "
                           "typographic punctuation");
    }
}

/* Most tokens need nothing done to them, and go to the result in long stretches. */
static void copy_plain_tokens(sl_preprocess_state *run) {
    if (run->stopped || !run->texts.count || run->expansions.count ||
        run->unread.kind != SL_TOKEN_END) {
        return;
    }
    sl_open_source *open = &run->texts.items[run->texts.count - 1];
    sl_tokens *out = &run->result->tokens;
    SL_RESERVE(run->arena, out, (size_t)(open->stop - open->at));
    const sl_token *token = open->at;
    sl_token *copy = out->items + out->count;
    for (const sl_token *stop = open->stop; token < stop; token++) {
        const sl_atom_entry *entry = sl_atom_get_entry(token->atom);
        if (entry->macro || entry->is_special || token->kind == SL_TOKEN_INVALID) {
            break;
        }
        *copy++ = *token;
    }
    out->count += (size_t)(token - open->at);
    open->at = token;
}

void sl_expand_text(sl_preprocess_state *run) {
    size_t after_stray = SIZE_MAX; /* one error covers a row of them */
    for (sl_token token; read_expanded(run, &token); copy_plain_tokens(run)) {
        if (token.kind != SL_TOKEN_INVALID) {
            SL_PUSH(run->arena, &run->result->tokens, token);
        } else if (after_stray != run->result->tokens.count) {
            after_stray = run->result->tokens.count;
            report_invalid_token(run, &token);
        }
    }
}
