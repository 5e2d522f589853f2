#include "compiler/preprocess/token.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PUNCT_TEXT(name, text) text,
static const char *const punct_texts[] = {"", SL_PUNCTUATORS(PUNCT_TEXT)};

const char *sl_punct_get_text(sl_punct punct) {
    return punct_texts[punct];
}

static uint64_t parse_character(const char *quoted) {
    static const char escapes[] = {['n'] = '\n', ['r'] = '\r', ['t'] = '\t'};
    if (quoted[1] != '\\') {
        return (unsigned char)quoted[1];
    }
    unsigned char letter = quoted[2];
    if (letter < sizeof escapes && escapes[letter]) {
        return (uint64_t)escapes[letter];
    }
    return letter == '0' ? 0 : letter;
}

static sl_number make_integer(sl_number_kind kind, uint64_t value) {
    return (sl_number){kind, value, (double)value};
}

sl_number sl_token_parse_number(const sl_token *token) {
    const char *text = token->atom->text.data;
    if (text[0] == '\'') {
        return make_integer(SL_NUMBER_INT, parse_character(text));
    }
    bool is_hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    if (!is_hex && strpbrk(text, ".eEfFhH")) {
        return (sl_number){SL_NUMBER_FLOAT, 0, strchr(text, '#') ? INFINITY : strtod(text, NULL)};
    }
    /* "08" cannot be octal, and its author meant eight. */
    int base = !is_hex && strpbrk(text, "89") ? 10 : 0;
    return make_integer(strpbrk(text, "uU") ? SL_NUMBER_UINT : SL_NUMBER_INT,
                        strtoull(text, NULL, base));
}
