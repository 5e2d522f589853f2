#include "compiler/shaderlab/lexer.h"

#include "base/unicode_whitespace.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct code_fence {
    const char *opener, *closer;
    sl_language language;
    bool is_include;
} code_fence;

static const code_fence code_fences[] = {
    {"CGPROGRAM", "ENDCG", SL_LANGUAGE_CG, false},
    {"CGINCLUDE", "ENDCG", SL_LANGUAGE_CG, true},
    {"HLSLPROGRAM", "ENDHLSL", SL_LANGUAGE_HLSL, false},
    {"HLSLINCLUDE", "ENDHLSL", SL_LANGUAGE_HLSL, true},
    {"GLSLPROGRAM", "ENDGLSL", SL_LANGUAGE_GLSL, false},
    {"GLSLINCLUDE", "ENDGLSL", SL_LANGUAGE_GLSL, true},
};

/* Only the first is ShaderLab's own; web pages and word processors put in the others. */
static const struct {
    const char *open, *close;
} quotes[] = {
    {"\"", "\""}, {"'", "'"}, {"\u201C", "\u201D"}, {"\u201D", "\u201D"}, {"\u2018", "\u2019"}};

static sl_span make_span(const sl_reader *r, size_t offset, size_t length) {
    return (sl_span){r->source, (uint32_t)offset, (uint32_t)length};
}

static bool ends_line(char c) {
    return c == '\n' || c == '\r';
}

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static size_t find_line_end(sl_str text, size_t at) {
    while (at < text.length && !ends_line(text.data[at])) {
        at++;
    }
    return at;
}

static size_t find_word_end(sl_str text, size_t at) {
    while (is_word_character(text.data[at])) {
        at++;
    }
    return at;
}

/* Past the comment that starts at `at`; `at` itself if none does. */
static size_t find_comment_end(sl_reader *r, size_t at) {
    sl_str text = r->source->text;
    if (text.data[at] != '/' || (text.data[at + 1] != '/' && text.data[at + 1] != '*')) {
        return at;
    }
    if (text.data[at + 1] == '/') {
        return find_line_end(text, at);
    }
    const char *close = memmem(text.data + at + 2, text.length - at - 2, "*/", 2);
    if (!close) {
        sl_diag_error(r->diags, SL_E_UNTERMINATED, make_span(r, at, 2),
                      "unterminated comment: expected '*/'");
        r->stopped = true;
    }
    return close ? (size_t)(close + 2 - text.data) : text.length;
}

/* Unity's own tools leave lines such as "#LINE 40" and "#warning ..." between blocks. */
static size_t find_directive_end(sl_reader *r, size_t at) {
    sl_str text = r->source->text;
    sl_str name = {text.data + at + 1, find_word_end(text, at + 1) - at - 1};
    size_t end = find_line_end(text, at + 1 + name.length);
    bool is_error = sl_str_is_nocase(name, "error");
    if (is_error || sl_str_is_nocase(name, "warning")) {
        (is_error ? sl_diag_error : sl_diag_warning)(r->diags, SL_E_DIRECTIVE,
                                                     make_span(r, at, end - at), "%.*s",
                                                     (int)(end - at), text.data + at);
    } else if (!sl_str_is_nocase(name, "line")) {
        sl_diag_error(r->diags, SL_E_MISPLACED_CONSTRUCT, make_span(r, at, name.length + 1),
                      "'#%.*s' belongs between CGPROGRAM and ENDCG", SL_STR_ARG(name));
    }
    return end;
}

static size_t find_unicode_space_end(sl_reader *r, size_t at) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF"; /* left where files were joined */
    if (sl_starts_with(r->source->text.data + at, byte_order_mark)) {
        return at + strlen(byte_order_mark);
    }
    size_t length = sl_measure_unicode_whitespace(r->source->text.data + at);
    if (length && !r->warned_of_spaces) {
        r->warned_of_spaces = true;
        sl_diag_warning(r->diags, SL_E_PORTABILITY, make_span(r, at, length),
                        "no-break, full-width or invisible space; Unity may reject it");
    }
    return at + length;
}

static size_t skip_whitespace(sl_reader *r, size_t at) {
    char c = r->source->text.data[at];
    if (isspace((unsigned char)c)) {
        r->token.starts_line |= ends_line(c);
        return at + 1;
    }
    if (c == '#') {
        return find_directive_end(r, at);
    }
    return c == '/' ? find_comment_end(r, at) : find_unicode_space_end(r, at);
}

static bool lex_string(sl_reader *r) {
    sl_str text = r->source->text;
    size_t kind = 0;
    while (kind < SL_COUNT(quotes) && !sl_starts_with(text.data + r->offset, quotes[kind].open)) {
        kind++;
    }
    if (kind == SL_COUNT(quotes)) {
        return false;
    }
    sl_span opener = make_span(r, r->offset, strlen(quotes[kind].open));
    size_t start = r->offset + opener.length;
    size_t end = start;
    bool closed = false;
    /* Only a property's label and a shader's name may span lines, so that any other missing quote
     * is reported where it is. */
    sl_str previous = {text.data + r->previous.offset, r->previous.length};
    bool is_multiline = sl_str_is(previous, "(") || sl_str_is_nocase(previous, "Shader");
    while (end < text.length && (is_multiline || !ends_line(text.data[end])) &&
           !(closed = sl_starts_with(text.data + end, quotes[kind].close))) {
        end++;
    }
    if (!closed) {
        sl_diag_error(r->diags, SL_E_UNTERMINATED, opener,
                      "unterminated string: expected a closing quote");
    } else if (kind && !r->warned_of_quotes) {
        r->warned_of_quotes = true;
        sl_diag_warning(r->diags, SL_E_PORTABILITY, opener,
                        "string is not in ASCII double quotes; Unity may reject it");
    }
    r->token.kind = SL_LAB_STRING;
    r->token.text = (sl_str){text.data + start, end - start};
    r->offset = end + (closed ? strlen(quotes[kind].close) : 0);
    return true;
}

/* The length of a number such as 1, .5, 2.f or 1e-3; 0 for a word such as 2D. */
static size_t measure_number(const char *text) {
    static const char digits[] = "0123456789";
    size_t whole = strspn(text, digits);
    size_t fraction = text[whole] == '.' ? strspn(text + whole + 1, digits) : 0;
    if (!whole && !fraction) {
        return 0;
    }
    size_t length = whole + (text[whole] == '.') + fraction;
    if (text[length] == 'e' || text[length] == 'E') {
        size_t sign = text[length + 1] == '+' || text[length + 1] == '-';
        size_t exponent = strspn(text + length + 1 + sign, digits);
        length += exponent ? 1 + sign + exponent : 0;
    }
    if ((text[length] == 'f' || text[length] == 'F') && !is_word_character(text[length + 1])) {
        length++;
    }
    /* A property may follow its neighbour's default with no space between. */
    return length == whole && isalpha((unsigned char)text[length]) ? 0 : length;
}

static void lex_plain(sl_reader *r) {
    sl_str text = r->source->text;
    const char *start = text.data + r->offset;
    size_t length = measure_number(start);
    r->token.kind = SL_LAB_NUMBER;
    if (!length) {
        length = find_word_end(text, r->offset) - r->offset;
        r->token.kind = length ? SL_LAB_WORD : SL_LAB_SYMBOL;
    }
    if (!length) {
        for (length = 1; (start[0] & 0x80) && (start[length] & 0x80);) {
            length++;
        }
    }
    r->token.text = (sl_str){start, length};
    r->offset += length;
}

void sl_reader_advance(sl_reader *r) {
    size_t length = r->source->text.length;
    r->previous = r->token.span;
    r->token = (sl_lab_token){.text = {"", 0}};
    for (size_t end = 0; r->offset < length && (end = skip_whitespace(r, r->offset)) > r->offset;) {
        r->offset = end;
    }
    size_t start = r->offset;
    if (start < length && !lex_string(r)) {
        lex_plain(r);
    }
    r->token.span = make_span(r, start, r->offset - start);
    r->bytes_read += r->offset - start;
    if (r->bytes_read > SL_MAX_SHADERLAB_BYTES && !r->stopped) {
        sl_diag_error(r->diags, SL_E_LIMIT, r->token.span,
                      "outside programs and comments, a shader may have at most %d MiB of text",
                      SL_MAX_SHADERLAB_BYTES >> 20);
        sl_reader_stop(r);
    }
}

void sl_reader_stop(sl_reader *r) {
    r->stopped = true;
    r->offset = r->source->text.length;
    sl_reader_advance(r);
}

bool sl_reader_is_at(const sl_reader *r, const char *text) {
    return r->token.kind != SL_LAB_STRING && sl_str_is_nocase(r->token.text, text);
}

bool sl_reader_accept(sl_reader *r, const char *text) {
    bool found = sl_reader_is_at(r, text);
    if (found) {
        sl_reader_advance(r);
    }
    return found;
}

bool sl_reader_report_expected(sl_reader *r, const char *what) {
    enum { LONGEST_QUOTATION = 60 };
    const sl_lab_token *found = &r->token;
    if (r->stopped) {
        return false;
    }
    if (found->kind == SL_LAB_END) {
        sl_diag_error(r->diags, SL_E_UNEXPECTED_TOKEN,
                      r->previous.source ? r->previous : found->span,
                      "expected %s, found the end of the file", what);
        r->stopped = true;
        return false;
    }
    sl_diag *diag =
        sl_diag_error(r->diags, SL_E_UNEXPECTED_TOKEN, found->span, "expected %s, found '%.*s'",
                      what, (int)SL_MIN(found->span.length, LONGEST_QUOTATION),
                      r->source->text.data + found->span.offset);
    if (found->kind == SL_LAB_SYMBOL && (found->text.data[0] & 0x80)) {
        sl_diag_help(diag, "outside strings and comments, only ASCII characters are allowed");
    }
    return false;
}

bool sl_reader_expect(sl_reader *r, const char *text) {
    return sl_reader_accept(r, text) ||
           sl_reader_report_expected(r, sl_format(r->arena, "'%s'", text));
}

void sl_reader_report_unknown_command(sl_reader *r, const char *block,
                                      const sl_suggestion *nearest) {
    if (r->token.kind != SL_LAB_WORD) {
        sl_reader_report_expected(r, "a command or '}'");
        return;
    }
    sl_diag *diag =
        sl_diag_error(r->diags, SL_E_UNKNOWN_COMMAND, r->token.span,
                      "'%.*s' is not a command of a %s block", SL_STR_ARG(r->token.text), block);
    sl_diag_suggest(diag, nearest);
}

bool sl_reader_parse_string(sl_reader *r, const char *what, sl_located_string *string) {
    if (r->token.kind != SL_LAB_STRING) {
        return sl_reader_report_expected(r, sl_format(r->arena, "%s in double quotes", what));
    }
    *string = (sl_located_string){sl_str_copy(r->arena, sl_str_trim(r->token.text)), r->token.span};
    sl_reader_advance(r);
    return true;
}

bool sl_reader_parse_name(sl_reader *r, const char *what, const char **name) {
    if (r->token.kind != SL_LAB_WORD) {
        return sl_reader_report_expected(r, what);
    }
    *name = sl_str_copy(r->arena, r->token.text);
    sl_reader_advance(r);
    return true;
}

bool sl_reader_parse_number(sl_reader *r, float *number) {
    bool negative = !sl_reader_accept(r, "+") && sl_reader_accept(r, "-");
    if (r->token.kind != SL_LAB_NUMBER) {
        return sl_reader_report_expected(r, "a number");
    }
    float size = strtof(r->token.text.data, NULL);
    if (!isfinite(size)) {
        sl_diag_error(r->diags, SL_E_OUT_OF_RANGE, r->token.span,
                      "number is too large for a 32-bit float");
        return false;
    }
    *number = negative ? -size : size;
    sl_reader_advance(r);
    return true;
}

bool sl_reader_parse_enum(sl_reader *r, const sl_enum_table *words, int *value) {
    if (r->token.kind != SL_LAB_WORD) {
        return sl_reader_report_expected(r, words->noun);
    }
    const sl_enum_entry *word = sl_enum_find_entry(words, r->token.text);
    if (word) {
        *value = word->value;
        sl_reader_advance(r);
        return true;
    }
    sl_diag *diag = sl_diag_error(r->diags, SL_E_UNKNOWN_VALUE, r->token.span, "'%.*s' is not %s",
                                  SL_STR_ARG(r->token.text), words->noun);
    if (diag) {
        sl_suggestion nearest = {.wanted = r->token.text};
        for (word = words->rows; word->text; word++) {
            sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(word->text));
        }
        sl_diag_suggest(diag, &nearest);
        sl_diag_help(diag, "use %s", sl_enum_format_names(r->arena, words, false));
    }
    return false;
}

bool sl_reader_parse_bracketed(sl_reader *r, sl_str *text) {
    sl_str all = r->source->text;
    /* Labels may hold brackets of their own, as in [Header(Size [m])], or a stray parenthesis. */
    size_t close = 0;
    int depth = 0;
    for (size_t i = r->offset; i < all.length && !(close && ends_line(all.data[i])); i++) {
        r->bytes_read++;
        depth += (all.data[i] == '(') - (all.data[i] == ')');
        if (all.data[i] == ']' && (!close || depth <= 0)) {
            close = i;
            if (depth <= 0) {
                break;
            }
        }
    }
    if (!close) {
        sl_diag_error(r->diags, SL_E_UNTERMINATED, r->token.span, "unterminated '['");
        sl_reader_stop(r);
        return false;
    }
    *text = (sl_str){all.data + r->offset, close - r->offset};
    r->offset = close + 1;
    sl_reader_advance(r);
    return !r->stopped;
}

static const code_fence *find_code_fence(sl_str word) {
    for (size_t i = 0; i < SL_COUNT(code_fences); i++) {
        if (sl_str_is_nocase(word, code_fences[i].opener)) {
            return &code_fences[i];
        }
    }
    return NULL;
}

void sl_reader_suggest_code_openers(sl_suggestion *nearest) {
    for (size_t i = 0; i < SL_COUNT(code_fences); i++) {
        sl_suggestion_add_candidate(nearest, sl_str_from_cstring(code_fences[i].opener));
    }
}

/* The closing word, outside comments and strings. Empty if the file or another program is first. */
static sl_str find_closer(sl_reader *r, const code_fence *fence) {
    sl_str text = r->source->text;
    for (size_t at = r->offset; at < text.length;) {
        size_t end = text.data[at] == '/' ? find_comment_end(r, at) : find_word_end(text, at);
        sl_str word = {text.data + at, end - at};
        if (word.length >= strlen("ENDCG")) {
            if (sl_str_is_nocase(word, fence->closer)) {
                return word;
            }
            if (sl_str_is(word, fence->opener)) {
                break;
            }
        }
        if (text.data[at] == '"') {
            end = at + 1 + strcspn(text.data + at + 1, "\"\r\n") + 1;
        }
        at = SL_MAX(end, at + 1);
    }
    return (sl_str){0};
}

bool sl_reader_parse_code_block(sl_reader *r, sl_code_block *block, bool *is_include) {
    const code_fence *fence = r->token.kind == SL_LAB_WORD ? find_code_fence(r->token.text) : NULL;
    if (!fence) {
        return false;
    }
    *block = (sl_code_block){.language = fence->language, .opener = r->token.span};
    *is_include = fence->is_include;
    sl_str closer = find_closer(r, fence);
    if (!closer.length) {
        if (!r->stopped) {
            sl_diag_error(r->diags, SL_E_UNTERMINATED, block->opener, "%s has no %s", fence->opener,
                          fence->closer);
        }
        block->text = make_span(r, r->offset, r->source->text.length - r->offset);
        sl_reader_stop(r);
        return true;
    }
    size_t end = (size_t)(closer.data - r->source->text.data);
    block->text = make_span(r, r->offset, end - r->offset);
    r->offset = end + closer.length;
    sl_reader_advance(r);
    return true;
}

bool sl_reader_is_in_block(sl_reader *r, sl_span opener) {
    if (r->diags->stored_counts[SL_ERROR] >= SL_MAX_DIAGS) {
        sl_reader_stop(r);
    }
    if (r->token.kind != SL_LAB_END) {
        return !sl_reader_accept(r, "}");
    }
    if (!r->stopped) {
        sl_diag_error(r->diags, SL_E_UNTERMINATED, opener, "unterminated '{'");
        r->stopped = true;
    }
    return false;
}

static void skip_token(sl_reader *r) {
    sl_code_block block;
    bool is_include = false;
    if (!sl_reader_parse_code_block(r, &block, &is_include)) {
        sl_reader_advance(r);
    }
}

void sl_reader_recover(sl_reader *r, sl_span start) {
    for (size_t depth = 0; r->token.kind != SL_LAB_END; skip_token(r)) {
        bool opens = sl_reader_is_at(r, "{");
        bool closes = sl_reader_is_at(r, "}");
        bool on_next_line = r->token.starts_line && r->token.span.offset > start.offset;
        if (!depth && !opens && (closes || on_next_line)) {
            return;
        }
        depth = depth + opens - closes;
    }
}
