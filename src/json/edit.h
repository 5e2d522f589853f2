/* edit.h: changes one value of a JSON text and leaves every other byte as it was. */
#pragma once

#include "json/json.h"

/* `text` must be NUL-terminated, and may have a byte order mark and CRLF line ends. Results are
 * NUL-terminated and live in `arena`, as does the parsed tree, so pass a short-lived one. Their
 * `data` is NULL if `text` is not valid JSON. */

/* Puts `value`, itself JSON text, at `pointer`. A new member goes last, laid out like the one
 * before it. Missing parents are created, and one of the wrong kind is replaced. The key "-" or an
 * index past the end appends to an array. */
sl_str sl_json_set(sl_arena *arena, sl_str text, const char *pointer, const char *value);

/* Removing what is not there changes nothing. */
sl_str sl_json_remove(sl_arena *arena, sl_str text, const char *pointer);

/* The text of the value at `pointer`; NULL if there is none. */
const char *sl_json_get(sl_arena *arena, sl_str text, const char *pointer);
