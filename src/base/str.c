#include "base/str.h"

#include <ctype.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <xxhash.h>

sl_str sl_str_from_cstring(const char *text) {
    return (sl_str){text, strlen(text)};
}

sl_str sl_str_trim(sl_str s) {
    while (s.length && isspace((unsigned char)s.data[0])) {
        s.data++;
        s.length--;
    }
    while (s.length && isspace((unsigned char)s.data[s.length - 1])) {
        s.length--;
    }
    return s;
}

bool sl_str_equal(sl_str a, sl_str b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

bool sl_str_is(sl_str s, const char *text) {
    return sl_str_equal(s, sl_str_from_cstring(text));
}

bool sl_str_is_nocase(sl_str s, const char *text) {
    return s.length == strlen(text) && (s.length == 0 || strncasecmp(s.data, text, s.length) == 0);
}

bool sl_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool sl_ends_with_nocase(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t wanted = strlen(suffix);
    return length >= wanted && strcasecmp(text + length - wanted, suffix) == 0;
}

char *sl_str_copy(sl_arena *arena, sl_str s) {
    char *copy = sl_alloc(arena, s.length + 1, 1);
    return s.length ? memcpy(copy, s.data, s.length) : copy;
}

char *sl_strdup(sl_arena *arena, const char *text) {
    return sl_str_copy(arena, sl_str_from_cstring(text));
}

void sl_split(sl_arena *arena, const char *text, const char *separators, sl_string_list *parts) {
    while (*text) {
        size_t length = strcspn(text, separators);
        sl_str part = sl_str_trim((sl_str){text, length});
        if (part.length) {
            SL_PUSH(arena, parts, sl_str_copy(arena, part));
        }
        text += length + (text[length] != '\0');
    }
}

SL_PRINTF(2, 0) static void buf_vprintf(sl_buf *buf, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t room = buf->capacity - buf->count;
    int written = vsnprintf(room ? buf->items + buf->count : NULL, room, format, arguments);
    size_t length = (size_t)SL_MAX(written, 0);
    if (length >= room) {
        SL_RESERVE(buf->arena, buf, length + 1);
        (void)vsnprintf(buf->items + buf->count, length + 1, format, again);
    }
    buf->count += length;
    va_end(again);
}

char *sl_vformat(sl_arena *arena, const char *format, va_list arguments) {
    sl_buf text = {.arena = arena};
    buf_vprintf(&text, format, arguments);
    return text.items;
}

char *sl_format(sl_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = sl_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void sl_buf_add_str(sl_buf *buf, sl_str s) {
    if (s.length) {
        SL_RESERVE(buf->arena, buf, s.length + 1);
        memcpy(buf->items + buf->count, s.data, s.length);
        buf->count += s.length;
    }
}

void sl_buf_add(sl_buf *buf, const char *text) {
    sl_buf_add_str(buf, sl_str_from_cstring(text));
}

void sl_buf_add_char(sl_buf *buf, char c) {
    SL_PUSH(buf->arena, buf, c);
}

void sl_buf_printf(sl_buf *buf, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(buf, format, arguments);
    va_end(arguments);
}

sl_str sl_buf_to_str(sl_buf *buf) {
    SL_RESERVE(buf->arena, buf, 1);
    buf->items[buf->count] = '\0';
    return (sl_str){buf->items, buf->count};
}

void sl_buf_add_float(sl_buf *buf, float value) {
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, (double)value);
        if (strtof(text, NULL) == value) {
            break;
        }
    }
    sl_buf_add(buf, text);
}

uint64_t sl_hash(const void *bytes, size_t length, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, length, seed);
}
