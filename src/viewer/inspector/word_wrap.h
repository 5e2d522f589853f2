/* word_wrap.h: breaks a label into lines, never inside a word. */
#pragma once

#include "base/str.h"

typedef struct sl_wrapped_text {
    sl_string_list lines;
    bool overflows; /* a word is wider than the limit, and has a line to itself */
} sl_wrapped_text;

/* Breaks at spaces and after Chinese or Japanese characters. `measure` returns a text's width. */
sl_wrapped_text sl_wrap_words(sl_arena *arena, const char *text, float max_width,
                              float (*measure)(sl_str text));
