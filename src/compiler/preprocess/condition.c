/* condition.c: the 64-bit arithmetic of #if and #elif. */
#include "compiler/preprocess/state.h"

typedef struct value {
    uint64_t bits;
    bool is_unsigned;
} value;

typedef struct evaluator {
    sl_preprocess_state *run;
    sl_token_range tokens;
    sl_span last; /* of the token most recently read */
    int unused;   /* above 0 inside an operand that short-circuiting discards */
    bool failed;
} evaluator;

static const int precedences[SL_PUNCT_COUNT] = {
    [SL_P_OR] = 1,          [SL_P_AND] = 2,        [SL_P_PIPE] = 3,          [SL_P_CARET] = 4,
    [SL_P_AMPERSAND] = 5,   [SL_P_EQUAL] = 6,      [SL_P_NOT_EQUAL] = 6,     [SL_P_LESS] = 7,
    [SL_P_GREATER] = 7,     [SL_P_LESS_EQUAL] = 7, [SL_P_GREATER_EQUAL] = 7, [SL_P_SHIFT_LEFT] = 8,
    [SL_P_SHIFT_RIGHT] = 8, [SL_P_PLUS] = 9,       [SL_P_MINUS] = 9,         [SL_P_STAR] = 10,
    [SL_P_SLASH] = 10,      [SL_P_PERCENT] = 10,
};

static value report_error(evaluator *e, const char *why) {
    if (!e->failed) {
        sl_preprocess_report_error(e->run, SL_E_DIRECTIVE, e->last, "%s", why);
    }
    e->failed = true;
    e->tokens.at = e->tokens.end;
    return (value){0};
}

static sl_punct peek_punct(const evaluator *e) {
    return e->tokens.at != e->tokens.end ? e->tokens.at->punct : SL_P_NONE;
}

static const sl_token *advance(evaluator *e) {
    e->last = e->tokens.at->span;
    return e->tokens.at++;
}

static bool accept(evaluator *e, sl_punct punct) {
    return peek_punct(e) == punct && advance(e);
}

static value make_boolean(bool holds) {
    return (value){holds};
}

static value parse_conditional(evaluator *e);

/* A name that is no macro counts as 0. Calling one is an error only where the result matters, as
 * it does not in `defined(F) && F(1)`. */
static value parse_unknown_name(evaluator *e, const sl_token *name) {
    if (peek_punct(e) == SL_P_OPEN_PAREN && !e->unused) {
        return report_error(e,
                            sl_format(e->run->arena, "'%s' is not a macro, so #if cannot call it",
                                      name->atom->text.data));
    }
    for (int depth = accept(e, SL_P_OPEN_PAREN); depth && e->tokens.at != e->tokens.end;) {
        sl_punct punct = advance(e)->punct;
        depth += (punct == SL_P_OPEN_PAREN) - (punct == SL_P_CLOSE_PAREN);
    }
    return (value){0};
}

static value parse_unary(evaluator *e);

static value parse_operand(evaluator *e, const sl_token *token) {
    if (token->kind == SL_TOKEN_NAME) {
        return parse_unknown_name(e, token);
    }
    if (token->kind == SL_TOKEN_NUMBER) {
        sl_number number = sl_token_parse_number(token);
        return number.kind == SL_NUMBER_FLOAT && !e->unused
                   ? report_error(e, "#if accepts only integers")
                   : (value){number.integer, number.kind == SL_NUMBER_UINT};
    }
    value operand;
    switch (token->punct) {
    case SL_P_OPEN_PAREN:
        operand = parse_conditional(e);
        return accept(e, SL_P_CLOSE_PAREN) ? operand : report_error(e, "expected ')' after this");
    case SL_P_PLUS: return parse_unary(e);
    case SL_P_NOT: return make_boolean(!parse_unary(e).bits);
    case SL_P_MINUS:
    case SL_P_TILDE:
        operand = parse_unary(e);
        operand.bits = token->punct == SL_P_MINUS ? -operand.bits : ~operand.bits;
        return operand;
    default: return report_error(e, "expected a number or a macro name");
    }
}

/* unary: NUMBER | NAME | "(" conditional ")" | ("+" | "-" | "!" | "~") unary */
static value parse_unary(evaluator *e) {
    value result = sl_preprocess_enter_nesting(e->run, e->last) && e->tokens.at != e->tokens.end
                       ? parse_operand(e, advance(e))
                       : report_error(e, "expected a number or a macro name after this");
    e->run->nesting--;
    return result;
}

static bool is_less(value a, value b) {
    return a.is_unsigned || b.is_unsigned ? a.bits < b.bits : (int64_t)a.bits < (int64_t)b.bits;
}

static uint64_t divide(evaluator *e, value a, value b, bool wants_remainder) {
    if (!b.bits) {
        return e->unused ? 0 : report_error(e, "division by zero in #if").bits;
    }
    uint64_t quotient = a.bits / b.bits;
    if (!a.is_unsigned && !b.is_unsigned) {
        /* The smallest number divided by -1 would trap. */
        quotient = (int64_t)b.bits == -1 ? -a.bits : (uint64_t)((int64_t)a.bits / (int64_t)b.bits);
    }
    return wants_remainder ? a.bits - quotient * b.bits : quotient;
}

static value apply(evaluator *e, sl_punct op, value a, value b) {
    bool is_unsigned = a.is_unsigned || b.is_unsigned;
    unsigned shift = b.bits % 64;
    switch (op) {
    case SL_P_OR: return make_boolean(a.bits || b.bits);
    case SL_P_AND: return make_boolean(a.bits && b.bits);
    case SL_P_EQUAL: return make_boolean(a.bits == b.bits);
    case SL_P_NOT_EQUAL: return make_boolean(a.bits != b.bits);
    case SL_P_LESS: return make_boolean(is_less(a, b));
    case SL_P_GREATER: return make_boolean(is_less(b, a));
    case SL_P_LESS_EQUAL: return make_boolean(!is_less(b, a));
    case SL_P_GREATER_EQUAL: return make_boolean(!is_less(a, b));
    case SL_P_SHIFT_LEFT: return (value){a.bits << shift, a.is_unsigned};
    case SL_P_SHIFT_RIGHT:
        a.bits = a.is_unsigned ? a.bits >> shift : (uint64_t)((int64_t)a.bits >> shift);
        return a;
    case SL_P_PIPE: return (value){a.bits | b.bits, is_unsigned};
    case SL_P_CARET: return (value){a.bits ^ b.bits, is_unsigned};
    case SL_P_AMPERSAND: return (value){a.bits & b.bits, is_unsigned};
    case SL_P_PLUS: return (value){a.bits + b.bits, is_unsigned};
    case SL_P_MINUS: return (value){a.bits - b.bits, is_unsigned};
    case SL_P_STAR: return (value){a.bits * b.bits, is_unsigned};
    default: return (value){divide(e, a, b, op == SL_P_PERCENT), is_unsigned};
    }
}

/* binary: unary {OPERATOR unary}, taking operators that bind tighter than `above` */
static value parse_binary(evaluator *e, int above) {
    value left = parse_unary(e);
    while (precedences[peek_punct(e)] > above) {
        sl_punct op = advance(e)->punct;
        bool decided = op == (left.bits ? SL_P_OR : SL_P_AND);
        e->unused += decided;
        value right = parse_binary(e, precedences[op]);
        e->unused -= decided;
        left = apply(e, op, left, right);
    }
    return left;
}

static value parse_branch(evaluator *e, bool chosen) {
    e->unused += !chosen;
    value result = sl_preprocess_enter_nesting(e->run, e->last) ? parse_conditional(e)
                                                                : report_error(e, "too deep");
    e->run->nesting--;
    e->unused -= !chosen;
    return result;
}

/* conditional: binary ["?" conditional ":" conditional] */
static value parse_conditional(evaluator *e) {
    value test = parse_binary(e, 0);
    if (!accept(e, SL_P_QUESTION)) {
        return test;
    }
    value yes = parse_branch(e, test.bits);
    value no = accept(e, SL_P_COLON) ? parse_branch(e, !test.bits)
                                     : report_error(e, "expected ':' after this");
    return (value){test.bits ? yes.bits : no.bits, yes.is_unsigned || no.is_unsigned};
}

bool sl_condition_evaluate(sl_preprocess_state *run, const sl_directive *directive) {
    run->in_condition = true;
    evaluator e = {run, sl_expand_tokens(run, directive->operands), directive->name->span};
    run->in_condition = false;
    value result = parse_conditional(&e);
    if (e.tokens.at != e.tokens.end) {
        sl_preprocess_report_warning(
            run, SL_E_DIRECTIVE, e.tokens.at->span,
            "the condition ends before this, and the rest of the line is ignored");
    }
    return !e.failed && result.bits;
}
