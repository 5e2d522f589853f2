/* lexer.h: bytes to tokens. It reports nothing, since the text may lie in a branch never taken. */
#pragma once

#include "compiler/preprocess/atoms.h"

/* For a shader's files together, and for each variant, counting each step of macro expansion. The
 * largest generated shaders in use need about a tenth of it. */
enum { SL_MAX_TOKENS = 2 << 20 };

typedef struct sl_lexed {
    sl_tokens tokens;
    /* Each of these is nowhere if the text is free of the fault. */
    sl_span unicode_space; /* the first no-break or full-width space */
    sl_span open_comment;  /* a comment that never ends */
    sl_span overflow;      /* where lexing stopped at `most_tokens` */
} sl_lexed;

sl_lexed sl_lex(sl_arena *arena, sl_atoms *atoms, sl_span text, size_t max_tokens);

/* Lexes our own NUL-terminated text, which must outlive the tokens. */
sl_tokens sl_lex_builtin(sl_arena *arena, sl_atoms *atoms, const char *text);
