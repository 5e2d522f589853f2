/* fields.h: reads a JSON object into a struct, as a table of its keys describes. */
#pragma once

#include "base/vector_math.h"
#include "json/json.h"

typedef enum sl_json_field_kind {
    SL_FIELD_BOOL,    /* bool */
    SL_FIELD_INTEGER, /* int */
    SL_FIELD_NUMBER,  /* float; an array of `count` if that is set */
    SL_FIELD_ENUM,    /* an enum, whose values index `words` */
    SL_FIELD_COLOR,   /* vec4s */
    SL_FIELD_LAYERS,  /* uint32_t, with a bit for each listed number */
    SL_FIELD_GROUP,   /* a nested object, whose `fields` fill the same struct */
    SL_FIELD_CUSTOM,  /* const sl_json *, for the caller to read */
} sl_json_field_kind;

typedef struct sl_json_field {
    const char *key; /* NULL ends a table */
    sl_json_field_kind kind;
    size_t offset;
    double min, max; /* equal means any number; with no `max` (FLT_MAX), `min` is 0 or just above */
    int count;
    const char *const *words; /* NULL-terminated */
    const struct sl_json_field *fields;
} sl_json_field;

/* Each of these reports what is wrong, leaves that part of its output as it was, and returns false.
 */
bool sl_json_read_fields(const sl_json *object, const sl_json_field *fields, void *out,
                         sl_diags *diags);
bool sl_json_read_field(const sl_json *value, const sl_json_field *field, void *out,
                        sl_diags *diags);
bool sl_json_read_floats(const sl_json *list, size_t least, size_t most, float *out,
                         sl_diags *diags);
bool sl_json_read_color(const sl_json *value, vec4s *out, sl_diags *diags);
bool sl_json_read_hdr_color(const sl_json *value, vec4s *out,
                            sl_diags *diags); /* of any brightness */
bool sl_json_expect(const sl_json *value, sl_json_kind kind, const char *expected, sl_diags *diags);

/* Reports "'key' must be `expected`" at the value. */
sl_diag *sl_json_report_invalid_value(const sl_json *value, const char *expected, sl_diags *diags);

/* Reports a second use of a key in one object. */
void sl_json_report_duplicate_key(const sl_json *member, sl_diags *diags);

const sl_json_field *sl_json_find_field(const sl_json_field *fields, const char *key); /* or NULL */
