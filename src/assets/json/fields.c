#include "assets/json/fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LAYER_COUNT = 32 };

sl_diag *sl_json_report_invalid_value(const sl_json *value, const char *expected, sl_diags *diags) {
    enum { MAX_QUOTED_LENGTH = 40 };
    const sl_json *named = value;
    while (named && !named->key) {
        named = named->parent;
    }
    sl_str actual = {value->at.source->text.data + value->at.offset, value->at.length};
    if (actual.length > MAX_QUOTED_LENGTH || memchr(actual.data, '\n', actual.length)) {
        actual = sl_str_from_cstring(value->kind == SL_JSON_ARRAY    ? "an array"
                                     : value->kind == SL_JSON_OBJECT ? "an object"
                                                                     : "a long value");
    }
    if (!named) {
        return sl_diag_error(diags, SL_E_BAD_VALUE, value->at, "expected %s, got %.*s", expected,
                             SL_STR_ARG(actual));
    }
    return sl_diag_error(diags, SL_E_BAD_VALUE, value->at, "%s'%s' must be %s, got %.*s",
                         named == value ? "" : "each item of ", named->key, expected,
                         SL_STR_ARG(actual));
}

void sl_json_report_duplicate_key(const sl_json *member, sl_diags *diags) {
    sl_diag_error(diags, SL_E_REDEFINITION, member->key_span, "'%s' is a duplicate key",
                  member->key);
}

bool sl_json_expect(const sl_json *value, sl_json_kind kind, const char *expected,
                    sl_diags *diags) {
    if (value->kind != kind) {
        sl_json_report_invalid_value(value, expected, diags);
    }
    return value->kind == kind;
}

static bool read_number(const sl_json *value, const sl_json_field *field, void *out,
                        sl_diags *diags) {
    bool is_integer = field->kind == SL_FIELD_INTEGER;
    bool bounded = field->min < field->max;
    double number = value->kind == SL_JSON_NUMBER ? value->number : NAN;
    if (fabs(number) <= FLT_MAX && (!is_integer || number == floor(number)) &&
        (!bounded || (number >= field->min && number <= field->max))) {
        is_integer ? (void)(*(int *)out = (int)number) : (void)(*(float *)out = (float)number);
        return true;
    }
    char expected[96];
    const char *noun = is_integer ? "an integer" : "a number";
    if (!bounded) {
        (void)snprintf(expected, sizeof expected, "%s%s", noun,
                       isnan(number) ? "" : " that fits a float");
    } else if (field->max >= FLT_MAX) {
        (void)snprintf(expected, sizeof expected, "%s, %s 0", noun,
                       field->min > 0 ? "above" : "at least");
    } else {
        (void)snprintf(expected, sizeof expected, "%s from %g to %g", noun, field->min, field->max);
    }
    sl_json_report_invalid_value(value, expected, diags);
    return false;
}

static bool read_numbers(const sl_json *list, const sl_json_field *field, size_t min_count,
                         size_t maximum, void *out, sl_diags *diags) {
    if (list->kind != SL_JSON_ARRAY || list->count < min_count || list->count > maximum) {
        char expected[64];
        min_count == maximum
            ? (void)snprintf(expected, sizeof expected, "an array of %zu numbers", maximum)
            : (void)snprintf(expected, sizeof expected, "an array of %zu to %zu numbers", min_count,
                             maximum);
        sl_json_report_invalid_value(list, expected, diags);
        return false;
    }
    bool ok = true;
    for (uint32_t i = 0; i < list->count; i++) {
        _Static_assert(sizeof(int) == sizeof(float), "lists of either have the same stride");
        ok &= read_number(&list->items[i], field, (float *)out + i, diags);
    }
    return ok;
}

bool sl_json_read_floats(const sl_json *list, size_t min_count, size_t maximum, float *out,
                         sl_diags *diags) {
    return read_numbers(list, &(sl_json_field){.kind = SL_FIELD_NUMBER}, min_count, maximum, out,
                        diags);
}

static bool read_hex_color(const char *text, vec4s *out) {
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6 && digits != 8) || text[digits + 1]) {
        return false;
    }
    size_t width = digits == 3 ? 1 : 2;
    *out = GLMS_VEC4_ONE;
    for (size_t c = 0; c < digits / width; c++) {
        const char pair[] = {text[1 + c * width], text[(c + 1) * width], '\0'};
        out->raw[c] = (float)strtol(pair, NULL, 16) / UINT8_MAX;
    }
    return true;
}

bool sl_json_read_hdr_color(const sl_json *value, vec4s *out, sl_diags *diags) {
    if (value->kind == SL_JSON_STRING && read_hex_color(value->string, out)) {
        return true;
    }
    if (value->kind != SL_JSON_ARRAY || value->count < 3 || value->count > 4) {
        sl_json_report_invalid_value(
            value, "a color: [r, g, b], [r, g, b, a], \"#rrggbb\" or \"#rrggbbaa\"", diags);
        return false;
    }
    vec4s color = GLMS_VEC4_ONE;
    bool ok = sl_json_read_floats(value, 3, 4, color.raw, diags);
    *out = ok ? color : *out;
    return ok;
}

bool sl_json_read_color(const sl_json *value, vec4s *out, sl_diags *diags) {
    if (!sl_json_read_hdr_color(value, out, diags)) {
        return false;
    }
    /* Image editors show colors out of 255, and such a one would silently draw white. */
    float maximum = glms_vec4_max(*out);
    if (maximum >= 32 && maximum <= UINT8_MAX &&
        glms_vec3_max(glms_vec3_fract(glms_vec3(*out))) == 0) {
        sl_diag_help(
            sl_diag_warning(diags, SL_E_BAD_VALUE, value->at, "color components range from 0 to 1"),
            "divide by 255, or write \"#rrggbb\"");
    }
    return true;
}

static bool read_enum(const sl_json *value, const char *const *words, int *out, sl_diags *diags) {
    bool is_string = value->kind == SL_JSON_STRING;
    for (int i = 0; is_string && words[i]; i++) {
        if (strcasecmp(value->string, words[i]) == 0) {
            *out = i;
            return true;
        }
    }
    sl_diag *diag = is_string
                        ? sl_diag_error(diags, SL_E_UNKNOWN_VALUE, value->at,
                                        "'%s' is not a value of '%s'", value->string, value->key)
                        : sl_json_report_invalid_value(value, "a string", diags);
    if (diag) {
        sl_buf list = {.arena = diag->arena};
        for (int i = 0; words[i]; i++) {
            sl_buf_printf(&list, "%s\"%s\"", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
        }
        sl_diag_help(diag, "use %s", sl_buf_to_str(&list).data);
    }
    return false;
}

static bool read_layers(const sl_json *list, uint32_t *out, sl_diags *diags) {
    static const sl_json_field layer = {.kind = SL_FIELD_INTEGER, .max = LAYER_COUNT - 1};
    int layers[LAYER_COUNT];
    if (!read_numbers(list, &layer, 0, LAYER_COUNT, layers, diags)) {
        return false;
    }
    *out = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        *out |= 1U << layers[i];
    }
    return true;
}

bool sl_json_read_field(const sl_json *value, const sl_json_field *field, void *out,
                        sl_diags *diags) {
    void *target = (char *)out + field->offset;
    switch (field->kind) {
    case SL_FIELD_BOOL:
        if (value->kind == SL_JSON_BOOL) {
            *(bool *)target = value->boolean;
        }
        return sl_json_expect(value, SL_JSON_BOOL, "true or false", diags);
    case SL_FIELD_INTEGER:
    case SL_FIELD_NUMBER:
        return field->count ? read_numbers(value, field, field->count, field->count, target, diags)
                            : read_number(value, field, target, diags);
    case SL_FIELD_ENUM: return read_enum(value, field->words, target, diags);
    case SL_FIELD_COLOR: return sl_json_read_color(value, target, diags);
    case SL_FIELD_LAYERS: return read_layers(value, target, diags);
    case SL_FIELD_GROUP: return sl_json_read_fields(value, field->fields, out, diags);
    case SL_FIELD_CUSTOM: *(const sl_json **)target = value; break;
    }
    return true;
}

const sl_json_field *sl_json_find_field(const sl_json_field *fields, const char *key) {
    for (const sl_json_field *field = fields; field->key; field++) {
        if (strcmp(field->key, key) == 0) {
            return field;
        }
    }
    return NULL;
}

static void report_unknown_key(const sl_json *member, const sl_json_field *fields,
                               sl_diags *diags) {
    sl_diag *diag =
        sl_diag_error(diags, SL_E_UNKNOWN_NAME, member->key_span, "unknown key '%s'", member->key);
    if (!diag) {
        return;
    }
    sl_suggestion nearest = {.wanted = sl_str_from_cstring(member->key)};
    sl_buf known = {.arena = diag->arena};
    for (const sl_json_field *field = fields; field->key; field++) {
        sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(field->key));
        sl_buf_printf(&known, "%s%s", field == fields ? "" : ", ", field->key);
    }
    sl_diag_suggest(diag, &nearest);
    if (!nearest.best.length) {
        sl_diag_help(diag, "the valid keys are %s", sl_buf_to_str(&known).data);
    }
}

bool sl_json_read_fields(const sl_json *object, const sl_json_field *fields, void *out,
                         sl_diags *diags) {
    size_t errors = diags->error_count;
    uint64_t seen = 0; /* a bit for each field */
    bool is_object = sl_json_expect(object, SL_JSON_OBJECT, "an object", diags);
    for (uint32_t i = 0; is_object && i < object->count; i++) {
        const sl_json *member = &object->items[i];
        const sl_json_field *field = sl_json_find_field(fields, member->key);
        if (!field) {
            report_unknown_key(member, fields, diags);
        } else if (seen >> (field - fields) & 1) {
            sl_json_report_duplicate_key(member, diags);
        } else {
            seen |= UINT64_C(1) << (field - fields);
            sl_json_read_field(member, field, out, diags);
        }
    }
    return diags->error_count == errors;
}
