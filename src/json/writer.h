/* writer.h: prints JSON, always as valid UTF-8. */
#pragma once

#include "base/str.h"

/* Appends `text` in quotes, escaped, and cleaned by sl_utf8_sanitize. */
void sl_json_add_string(sl_buf *out, const char *text);

/* Start one as `sl_json_writer json = {.out = &buf};`. It places the commas. In each call `key` is
 * the member's name, or NULL inside an array and at the top. */
typedef struct sl_json_writer {
    sl_buf *out;
    int line_depth; /* items nested this deep or less get a line each; 0 prints one line */
    int depth;
    bool has_items; /* in the innermost open array or object */
} sl_json_writer;

void sl_json_begin_object(sl_json_writer *json, const char *key);
void sl_json_end_object(sl_json_writer *json);
void sl_json_begin_array(sl_json_writer *json, const char *key);
void sl_json_end_array(sl_json_writer *json);

void sl_json_write_string(sl_json_writer *json, const char *key,
                          const char *text); /* NULL is null */
void sl_json_write_bool(sl_json_writer *json, const char *key, bool boolean);
void sl_json_write_integer(sl_json_writer *json, const char *key, int64_t number);
void sl_json_write_float(sl_json_writer *json, const char *key,
                         float number); /* null if not finite */

/* Arrays that stay on one line. */
void sl_json_write_floats(sl_json_writer *json, const char *key, const float *numbers,
                          size_t count);
void sl_json_write_strings(sl_json_writer *json, const char *key, const char *const *texts,
                           size_t count);
