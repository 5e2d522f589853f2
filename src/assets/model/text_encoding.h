/* text_encoding.h: numbers and binary data in the text of model files. */
#pragma once

#include "base/str.h"

/* Parses a decimal number at `*cursor` and advances past it. Returns false, with `*cursor`
 * unchanged, if there is none. It ignores the locale, and is several times as fast as strtod, but
 * only accurate to a few units in the last place of a double. */
bool sl_parse_decimal(const char **cursor, double *value);

/* Skips characters outside the base64 alphabet. The result is NUL-terminated. */
sl_str sl_base64_decode(sl_arena *arena, sl_str text);

sl_str sl_text_remove_bom(sl_str text); /* `text` must be NUL-terminated */
