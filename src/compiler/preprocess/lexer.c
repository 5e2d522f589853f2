#include "compiler/preprocess/lexer.h"

#include "base/unicode_whitespace.h"

#include <string.h>

typedef struct lexer {
    sl_atoms *atoms;
    const sl_source *source;
    const char *at, *end;
    bool space_before, starts_line;
    sl_lexed result;
} lexer;

static const char byte_order_mark[] = "\xEF\xBB\xBF";

static const sl_punct one_character_puncts[128] = {
    ['('] = SL_P_OPEN_PAREN,    [')'] = SL_P_CLOSE_PAREN, ['['] = SL_P_OPEN_BRACKET,
    [']'] = SL_P_CLOSE_BRACKET, ['{'] = SL_P_OPEN_BRACE,  ['}'] = SL_P_CLOSE_BRACE,
    [','] = SL_P_COMMA,         [';'] = SL_P_SEMICOLON,   [':'] = SL_P_COLON,
    ['?'] = SL_P_QUESTION,      ['.'] = SL_P_DOT,         ['#'] = SL_P_HASH,
    ['+'] = SL_P_PLUS,          ['-'] = SL_P_MINUS,       ['*'] = SL_P_STAR,
    ['/'] = SL_P_SLASH,         ['%'] = SL_P_PERCENT,     ['&'] = SL_P_AMPERSAND,
    ['|'] = SL_P_PIPE,          ['^'] = SL_P_CARET,       ['~'] = SL_P_TILDE,
    ['!'] = SL_P_NOT,           ['<'] = SL_P_LESS,        ['>'] = SL_P_GREATER,
    ['='] = SL_P_ASSIGN,
};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool starts_name(char c) {
    return ((c | ' ') >= 'a' && (c | ' ') <= 'z') || c == '_';
}

static bool continues_name(char c) {
    /* One bit for each of 0-9, then for A-Z, _ and a-z. This is the lexer's innermost loop. */
    static const uint64_t members[4] = {0x03FF000000000000, 0x07FFFFFE87FFFFFE};
    return members[(unsigned char)c / 64] >> ((unsigned char)c % 64) & 1;
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool is_ascii(char c) {
    return (unsigned char)c < 0x80;
}

static bool is_one_of(char c, const char *set) {
    return c && strchr(set, c);
}

static char peek(const lexer *lex, size_t ahead) {
    return ahead < (size_t)(lex->end - lex->at) ? lex->at[ahead] : '\0';
}

static bool accept(lexer *lex, const char *text) {
    size_t length = strlen(text);
    bool found = length <= (size_t)(lex->end - lex->at) && memcmp(lex->at, text, length) == 0;
    lex->at += found ? length : 0;
    return found;
}

static void skip_while(lexer *lex, bool (*fits)(char)) {
    const char *at = lex->at;
    while (at < lex->end && fits(*at)) {
        at++;
    }
    lex->at = at;
}

static sl_span get_span_from(const lexer *lex, const char *start) {
    return (sl_span){lex->source, (uint32_t)(start - lex->source->text.data),
                     (uint32_t)(lex->at - start)};
}

/* At a backslash. Editors leave spaces between it and the line end, so they are allowed. */
static bool skip_line_splice(lexer *lex) {
    size_t length = 1;
    while (is_one_of(peek(lex, length), " \t")) {
        length++;
    }
    if (!is_line_end(peek(lex, length))) {
        return false;
    }
    lex->at += length + (peek(lex, length) == '\r' && peek(lex, length + 1) == '\n' ? 2 : 1);
    return true;
}

static void skip_line_comment(lexer *lex) {
    while (lex->at < lex->end && !is_line_end(*lex->at)) {
        size_t plain = strcspn(lex->at, "\\\r\n");
        if (plain) {
            lex->at = SL_MIN(lex->at + plain, lex->end);
            continue;
        }
        /* In Shift-JIS and GBK, a character's second byte may look like a backslash. */
        if (*lex->at != '\\' || !is_ascii(lex->at[-1]) || !skip_line_splice(lex)) {
            lex->at++;
        }
    }
}

static bool skip_comment(lexer *lex) {
    const char *start = lex->at;
    if (accept(lex, "//")) {
        skip_line_comment(lex);
    } else if (accept(lex, "/*")) {
        const char *close = memmem(lex->at, (size_t)(lex->end - lex->at), "*/", 2);
        if (!close) {
            lex->result.open_comment = get_span_from(lex, start);
        }
        lex->at = close ? close + 2 : lex->end;
    }
    return lex->at > start;
}

static bool skip_unicode_space(lexer *lex) {
    const char *start = lex->at;
    lex->at = SL_MIN(start + sl_measure_unicode_whitespace(start), lex->end);
    if (lex->at > start && !lex->result.unicode_space.source) {
        lex->result.unicode_space = get_span_from(lex, start);
    }
    return lex->at > start;
}

static void skip_whitespace(lexer *lex) {
    while (lex->at < lex->end) {
        char c = *lex->at;
        if (c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1A' /* DOS's end of file */) {
            lex->starts_line |= is_line_end(c);
            lex->space_before = true;
            lex->at++;
        } else if (c == '\\' ? skip_line_splice(lex)
                             : !is_ascii(c) && accept(lex, byte_order_mark)) {
            continue;
        } else if (c == '/' ? skip_comment(lex) : !is_ascii(c) && skip_unicode_space(lex)) {
            lex->space_before = true;
        } else {
            return;
        }
    }
}

static bool is_hex_digit(char c) {
    return is_digit(c) || is_one_of(c, "abcdefABCDEF");
}

/* Returns whether there was a fraction or an exponent. */
static bool scan_decimal(lexer *lex) {
    skip_while(lex, is_digit);
    const char *whole_end = lex->at;
    if (peek(lex, 0) == '.' && !is_one_of(peek(lex, 1), "xyzwrgba")) {
        lex->at++;
        accept(lex, "#INF");
        skip_while(lex, is_digit);
    }
    size_t first_digit = is_one_of(peek(lex, 1), "+-") ? 2 : 1;
    if (is_one_of(peek(lex, 0), "eE") && is_digit(peek(lex, first_digit))) {
        lex->at += first_digit;
        skip_while(lex, is_digit);
    }
    return lex->at > whole_end;
}

/* Something like `2D` is one token, so that macros can paste it, but it is no number. */
static sl_token_kind scan_number(lexer *lex) {
    static const char *const whole_suffixes[] = {"u", "l", "ul", "lu", "ll", "ull"};
    static const char *const real_suffixes[] = {"f", "h", "l", "lf"};
    bool is_hex = *lex->at == '0' && is_one_of(peek(lex, 1), "xX") && is_hex_digit(peek(lex, 2));
    bool is_real = false;
    if (is_hex) {
        lex->at += 2;
        skip_while(lex, is_hex_digit);
    } else {
        is_real = scan_decimal(lex);
    }
    sl_str suffix = {lex->at, 0};
    skip_while(lex, continues_name);
    suffix.length = (size_t)(lex->at - suffix.data);
    bool fits = !suffix.length;
    for (size_t i = 0; !fits && !is_real && i < SL_COUNT(whole_suffixes); i++) {
        fits = sl_str_is_nocase(suffix, whole_suffixes[i]);
    }
    for (size_t i = 0; !fits && !is_hex && i < SL_COUNT(real_suffixes); i++) {
        fits = sl_str_is_nocase(suffix, real_suffixes[i]);
    }
    return fits ? SL_TOKEN_NUMBER : SL_TOKEN_INVALID;
}

/* A string left open takes the rest of its line. */
static sl_token_kind scan_string(lexer *lex) {
    for (lex->at++; lex->at < lex->end && !is_line_end(*lex->at); lex->at++) {
        if (accept(lex, "\"")) {
            return SL_TOKEN_STRING;
        }
        lex->at += *lex->at == '\\' && is_ascii(lex->at[-1]) && is_one_of(peek(lex, 1), "\"\\");
    }
    return SL_TOKEN_INVALID;
}

static sl_token_kind scan_character(lexer *lex) {
    size_t close = peek(lex, 1) == '\\' ? 3 : 2;
    bool is_literal = peek(lex, close) == '\'' && peek(lex, close - 1) >= ' ';
    lex->at += is_literal ? close + 1 : 1;
    return is_literal ? SL_TOKEN_NUMBER : SL_TOKEN_INVALID;
}

static sl_punct scan_punct(lexer *lex) {
    char first = *lex->at;
    sl_punct longest = one_character_puncts[(int)first];
    size_t length = 1;
    char second = peek(lex, 1);
    bool may_be_longer = second == '=' || (second == first && first != '(' && first != ')');
    for (int punct = 1; may_be_longer && punct < SL_PUNCT_COUNT; punct++) {
        sl_str text = lex->atoms->puncts[punct]->text;
        if (text.length > length && text.data[0] == first && text.data[1] == second &&
            (text.length == 2 || text.data[2] == peek(lex, 2))) {
            longest = punct;
            length = text.length;
        }
    }
    lex->at += length;
    return longest;
}

static bool continues_character(char c) {
    return ((unsigned char)c & 0xC0) == 0x80;
}

static void scan_token(lexer *lex, sl_token *token) {
    const char *start = lex->at;
    char c = *start;
    if (starts_name(c)) {
        token->kind = SL_TOKEN_NAME;
        skip_while(lex, continues_name);
    } else if (is_digit(c) || (c == '.' && is_digit(peek(lex, 1)))) {
        token->kind = scan_number(lex);
    } else if (is_ascii(c) && one_character_puncts[(int)c]) {
        token->kind = SL_TOKEN_PUNCT;
        token->punct = scan_punct(lex);
    } else if (c == '"') {
        token->kind = scan_string(lex);
    } else if (c == '\'') {
        token->kind = scan_character(lex);
    } else {
        token->kind = SL_TOKEN_INVALID;
        lex->at++;
        skip_while(lex, continues_character);
    }
    token->span = get_span_from(lex, start);
    token->atom = token->punct ? lex->atoms->puncts[token->punct]
                               : sl_atoms_intern(lex->atoms, (sl_str){start, token->span.length});
}

/* A line splice or a byte order mark may fall inside a name. */
static void rejoin_name(sl_arena *arena, lexer *lex, sl_token *name) {
    sl_buf text = {.arena = arena};
    sl_buf_add_str(&text, name->atom->text);
    while (!lex->space_before && continues_name(peek(lex, 0))) {
        const char *start = lex->at;
        skip_while(lex, continues_name);
        sl_buf_add_str(&text, (sl_str){start, (size_t)(lex->at - start)});
        skip_whitespace(lex);
    }
    name->atom = sl_atoms_intern(lex->atoms, sl_buf_to_str(&text));
}

sl_lexed sl_lex(sl_arena *arena, sl_atoms *atoms, sl_span text, size_t max_tokens) {
    const char *start = text.source->text.data + text.offset;
    lexer lex = {atoms, text.source, start, start + text.length, .starts_line = true};
    sl_tokens *tokens = &lex.result.tokens;
    enum { USUAL_BYTES_PER_TOKEN = 4 };
    SL_RESERVE(arena, tokens, SL_MIN(text.length / USUAL_BYTES_PER_TOKEN + 1, max_tokens));
    skip_whitespace(&lex);
    while (lex.at < lex.end && tokens->count < max_tokens) {
        SL_RESERVE(arena, tokens, 1);
        sl_token *token = &tokens->items[tokens->count++];
        token->space_before = lex.space_before;
        token->starts_line = lex.starts_line;
        token->builtin = text.source->builtin;
        scan_token(&lex, token);
        lex.space_before = lex.starts_line = false;
        skip_whitespace(&lex);
        if (token->kind == SL_TOKEN_NAME && !lex.space_before && continues_name(peek(&lex, 0))) {
            rejoin_name(arena, &lex, token);
        }
    }
    if (lex.at < lex.end) {
        lex.result.overflow = get_span_from(&lex, lex.at);
    }
    return lex.result;
}

sl_tokens sl_lex_builtin(sl_arena *arena, sl_atoms *atoms, const char *text) {
    sl_source *source = SL_NEW(arena, sl_source);
    *source =
        (sl_source){.path = "<predefined>", .text = sl_str_from_cstring(text), .builtin = true};
    sl_span whole = {source, 0, (uint32_t)source->text.length};
    return sl_lex(arena, atoms, whole, SL_MAX_TOKENS).tokens;
}
