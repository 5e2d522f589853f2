#include "json/writer.h"

#include "platform/utf8.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { INDENT = 2 };

void sl_json_add_string(sl_buf *out, const char *text) {
    cJSON string = {.type = cJSON_String,
                    .valuestring = sl_utf8_sanitize(out->arena, sl_str_from_cstring(text))};
    /* Each byte may become \u00XX; cJSON asks for a few to spare. */
    size_t room = strlen(string.valuestring) * strlen("\\u00XX") + 8;
    SL_RESERVE(out->arena, out, room);
    cJSON_PrintPreallocated(&string, out->items + out->count, (int)room, false);
    out->count += strlen(out->items + out->count);
}

static void break_line(sl_json_writer *json, int depth) {
    sl_buf_printf(json->out, "\n%*s", depth * INDENT, "");
}

static void begin_item(sl_json_writer *json, const char *key) {
    if (json->depth) {
        sl_buf_add(json->out, json->has_items ? "," : "");
        if (json->depth <= json->line_depth) {
            break_line(json, json->depth);
        } else if (json->has_items) {
            sl_buf_add_char(json->out, ' ');
        }
    }
    if (key) {
        sl_json_add_string(json->out, key);
        sl_buf_add(json->out, ": ");
    }
    json->has_items = true;
}

static void begin_group(sl_json_writer *json, const char *key, char bracket) {
    begin_item(json, key);
    sl_buf_add_char(json->out, bracket);
    json->depth++;
    json->has_items = false;
}

static void end_group(sl_json_writer *json, char bracket) {
    if (json->has_items && json->depth <= json->line_depth) {
        break_line(json, json->depth - 1);
    }
    sl_buf_add_char(json->out, bracket);
    json->depth--;
    json->has_items = true;
}

void sl_json_begin_object(sl_json_writer *json, const char *key) {
    begin_group(json, key, '{');
}

void sl_json_end_object(sl_json_writer *json) {
    end_group(json, '}');
}

void sl_json_begin_array(sl_json_writer *json, const char *key) {
    begin_group(json, key, '[');
}

void sl_json_end_array(sl_json_writer *json) {
    end_group(json, ']');
}

void sl_json_write_string(sl_json_writer *json, const char *key, const char *text) {
    begin_item(json, key);
    if (text) {
        sl_json_add_string(json->out, text);
    } else {
        sl_buf_add(json->out, "null");
    }
}

void sl_json_write_bool(sl_json_writer *json, const char *key, bool boolean) {
    begin_item(json, key);
    sl_buf_add(json->out, boolean ? "true" : "false");
}

void sl_json_write_integer(sl_json_writer *json, const char *key, int64_t number) {
    begin_item(json, key);
    sl_buf_printf(json->out, "%" PRId64, number);
}

void sl_json_write_float(sl_json_writer *json, const char *key, float number) {
    begin_item(json, key);
    if (isfinite(number)) {
        sl_buf_add_float(json->out, number);
    } else {
        sl_buf_add(json->out, "null");
    }
}

static sl_json_writer begin_one_line_array(sl_json_writer *json, const char *key) {
    begin_item(json, key);
    sl_json_writer line = {.out = json->out};
    sl_json_begin_array(&line, NULL);
    return line;
}

void sl_json_write_floats(sl_json_writer *json, const char *key, const float *numbers,
                          size_t count) {
    sl_json_writer line = begin_one_line_array(json, key);
    for (size_t i = 0; i < count; i++) {
        sl_json_write_float(&line, NULL, numbers[i]);
    }
    sl_json_end_array(&line);
}

void sl_json_write_strings(sl_json_writer *json, const char *key, const char *const *texts,
                           size_t count) {
    sl_json_writer line = begin_one_line_array(json, key);
    for (size_t i = 0; i < count; i++) {
        sl_json_write_string(&line, NULL, texts[i]);
    }
    sl_json_end_array(&line);
}
