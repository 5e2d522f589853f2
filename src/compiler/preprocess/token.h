/* token.h: Cg/HLSL tokens, as the preprocessor hands them to the parser. */
#pragma once

#include "base/source.h"

typedef enum __attribute__((packed)) sl_token_kind {
    SL_TOKEN_END,
    SL_TOKEN_NAME, /* identifiers and keywords alike */
    SL_TOKEN_NUMBER,
    SL_TOKEN_STRING, /* its text keeps the quotes */
    SL_TOKEN_PUNCT,
    SL_TOKEN_INVALID, /* a character that means nothing; only ever seen inside a #pragma */
} sl_token_kind;

#define SL_PUNCTUATORS(X)                                                                          \
    X(SL_P_OPEN_PAREN, "(")                                                                        \
    X(SL_P_CLOSE_PAREN, ")")                                                                       \
    X(SL_P_OPEN_BRACKET, "[")                                                                      \
    X(SL_P_CLOSE_BRACKET, "]")                                                                     \
    X(SL_P_OPEN_BRACE, "{")                                                                        \
    X(SL_P_CLOSE_BRACE, "}")                                                                       \
    X(SL_P_COMMA, ",")                                                                             \
    X(SL_P_SEMICOLON, ";")                                                                         \
    X(SL_P_COLON, ":")                                                                             \
    X(SL_P_SCOPE, "::")                                                                            \
    X(SL_P_QUESTION, "?")                                                                          \
    X(SL_P_DOT, ".")                                                                               \
    X(SL_P_ELLIPSIS, "...")                                                                        \
    X(SL_P_HASH, "#")                                                                              \
    X(SL_P_PASTE, "##")                                                                            \
    X(SL_P_PLUS, "+")                                                                              \
    X(SL_P_MINUS, "-")                                                                             \
    X(SL_P_STAR, "*")                                                                              \
    X(SL_P_SLASH, "/")                                                                             \
    X(SL_P_PERCENT, "%")                                                                           \
    X(SL_P_AMPERSAND, "&")                                                                         \
    X(SL_P_PIPE, "|")                                                                              \
    X(SL_P_CARET, "^")                                                                             \
    X(SL_P_TILDE, "~")                                                                             \
    X(SL_P_NOT, "!")                                                                               \
    X(SL_P_SHIFT_LEFT, "<<")                                                                       \
    X(SL_P_SHIFT_RIGHT, ">>")                                                                      \
    X(SL_P_LESS, "<")                                                                              \
    X(SL_P_GREATER, ">")                                                                           \
    X(SL_P_LESS_EQUAL, "<=")                                                                       \
    X(SL_P_GREATER_EQUAL, ">=")                                                                    \
    X(SL_P_EQUAL, "==")                                                                            \
    X(SL_P_NOT_EQUAL, "!=")                                                                        \
    X(SL_P_AND, "&&")                                                                              \
    X(SL_P_OR, "||")                                                                               \
    X(SL_P_INCREMENT, "++")                                                                        \
    X(SL_P_DECREMENT, "--")                                                                        \
    X(SL_P_ASSIGN, "=")                                                                            \
    X(SL_P_PLUS_ASSIGN, "+=")                                                                      \
    X(SL_P_MINUS_ASSIGN, "-=")                                                                     \
    X(SL_P_STAR_ASSIGN, "*=")                                                                      \
    X(SL_P_SLASH_ASSIGN, "/=")                                                                     \
    X(SL_P_PERCENT_ASSIGN, "%=")                                                                   \
    X(SL_P_AMPERSAND_ASSIGN, "&=")                                                                 \
    X(SL_P_PIPE_ASSIGN, "|=")                                                                      \
    X(SL_P_CARET_ASSIGN, "^=")                                                                     \
    X(SL_P_SHIFT_LEFT_ASSIGN, "<<=")                                                               \
    X(SL_P_SHIFT_RIGHT_ASSIGN, ">>=")

#define SL_PUNCT_ENUMERATOR(name, text) name,
typedef enum __attribute__((packed)) sl_punct {
    SL_P_NONE, /* for every other kind of token, so `token->punct == SL_P_COMMA` is a whole test */
    SL_PUNCTUATORS(SL_PUNCT_ENUMERATOR) SL_PUNCT_COUNT
} sl_punct;

const char *sl_punct_get_text(sl_punct punct);

/* A spelling, stored once for each preprocessor: equal texts have equal pointers. */
typedef struct sl_atom {
    sl_str text; /* NUL-terminated */
    uint32_t id; /* counts up from 0, so tables of names can be plain arrays */
} sl_atom;

typedef struct sl_token {
    sl_token_kind kind;
    sl_punct punct;
    bool space_before;
    bool builtin;        /* spelt in built-in or generated text, even if `span` is the user's */
    bool starts_line;    /* the preprocessor's own */
    bool never_expands;  /* the preprocessor's own */
    const sl_atom *atom; /* never NULL; "" for SL_TOKEN_END */
    sl_span span;        /* out of a built-in macro: where the macro was used */
} sl_token;

typedef SL_LIST(sl_token) sl_tokens;

typedef enum sl_number_kind { SL_NUMBER_INT, SL_NUMBER_UINT, SL_NUMBER_FLOAT } sl_number_kind;

typedef struct sl_number {
    sl_number_kind kind;
    uint64_t integer; /* for the two integer kinds */
    double real;      /* for every kind; infinite for 1.#INF */
} sl_number;

/* The value of an SL_TOKEN_NUMBER: 12, 0x1F, 017, 3u, 'a', 1.0h, .5f, 1e-3, 1.#INF. The lexer has
 * already split `.5.xx` and `1.xxx` before the swizzle's dot. Never fails: malformed numbers are
 * reported by the preprocessor. */
sl_number sl_token_parse_number(const sl_token *token);
