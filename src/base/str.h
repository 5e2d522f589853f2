/* str.h: slices of bytes, and a buffer for building text. */
#pragma once

#include "base/arena.h"

#include <stdarg.h>

/* To GCC, plain `printf` means the target's dialect, which on Windows lacks %zu. */
#ifdef __clang__
#define SL_PRINTF(format_index, first_argument)                                                    \
    __attribute__((format(printf, format_index, first_argument)))
#else
#define SL_PRINTF(format_index, first_argument)                                                    \
    __attribute__((format(gnu_printf, format_index, first_argument)))
#endif

/* Borrowed bytes, not necessarily NUL-terminated. Print one with "%.*s" and SL_STR_ARG. */
typedef struct sl_str {
    const char *data;
    size_t length;
} sl_str;

#define SL_STR_ARG(s) (int)(s).length, (s).data

sl_str sl_str_from_cstring(const char *text);
sl_str sl_str_trim(sl_str s);
bool sl_str_equal(sl_str a, sl_str b);
bool sl_str_is(sl_str s, const char *text);
bool sl_str_is_nocase(sl_str s, const char *text); /* ASCII letters only */
bool sl_starts_with(const char *text, const char *prefix);
bool sl_ends_with_nocase(const char *text, const char *suffix);

/* These return NUL-terminated text that lives in `arena`. */
char *sl_str_copy(sl_arena *arena, sl_str s);
char *sl_strdup(sl_arena *arena, const char *text);
char *sl_format(sl_arena *arena, const char *format, ...) SL_PRINTF(2, 3);
char *sl_vformat(sl_arena *arena, const char *format, va_list arguments) SL_PRINTF(2, 0);

/* Appends the trimmed, non-empty parts of `text`. */
void sl_split(sl_arena *arena, const char *text, const char *separators, sl_string_list *parts);

/* Start one as `sl_buf text = {.arena = arena};`. */
typedef struct sl_buf {
    sl_arena *arena;
    char *items;
    size_t count, capacity;
} sl_buf;

void sl_buf_add(sl_buf *buf, const char *text);
void sl_buf_add_str(sl_buf *buf, sl_str s);
void sl_buf_add_char(sl_buf *buf, char c);
void sl_buf_printf(sl_buf *buf, const char *format, ...) SL_PRINTF(2, 3);
sl_str sl_buf_to_str(sl_buf *buf); /* NUL-terminated too; valid until the buffer next changes */

/* The shortest decimal that reads back as exactly `value`. */
void sl_buf_add_float(sl_buf *buf, float value);

/* 64-bit hash for tables and content ids. Chain calls through `seed`. */
uint64_t sl_hash(const void *bytes, size_t length, uint64_t seed);
