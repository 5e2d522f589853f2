/* json.h: a JSON document as a tree whose every value knows where it stands in the text. */
#pragma once

#include "base/diag.h"

typedef enum sl_json_kind {
    SL_JSON_NULL,
    SL_JSON_BOOL,
    SL_JSON_NUMBER,
    SL_JSON_STRING,
    SL_JSON_ARRAY,
    SL_JSON_OBJECT,
} sl_json_kind;

typedef struct sl_json {
    sl_json_kind kind;
    uint32_t count; /* of an array's or object's items */
    union {
        bool boolean;
        double number;
        const char *string;
        struct sl_json *items;
    };
    const struct sl_json *parent; /* NULL for the root */
    const char *key;              /* NULL unless the parent is an object */
    sl_span at, key_span;         /* without a key, `key_at` is `at` */
} sl_json;

enum {
    SL_MAX_JSON_VALUES = 4 << 20, /* about 300,000 placed objects, and 600 MiB while parsing */
    SL_MAX_JSON_DEPTH = 512,      /* each generation of `children` takes two levels */
};

/* The tree lives in `arena` and borrows `source`. NULL, with an error, if it is not valid JSON. */
const sl_json *sl_json_parse(sl_arena *arena, const sl_source *source, sl_diags *diags);

typedef SL_LIST(const sl_json *) sl_json_list;

/* Likewise for one or more objects that follow each other. `values` must be empty. */
bool sl_json_parse_sequence(sl_arena *arena, const sl_source *source, sl_json_list *values,
                            sl_diags *diags);

/* These return NULL if there is no such value. */
const sl_json *sl_json_find_member(const sl_json *object, const char *key);
const sl_json *sl_json_find(sl_arena *arena, const sl_json *root, const char *pointer);

/* JSON Pointers (RFC 6901), such as "/objects/2/material". The root's is "". */
const char *sl_json_get_pointer(sl_arena *arena, const sl_json *value);
const char *sl_json_pointer_append(sl_arena *arena, const char *pointer, const char *key);
const char *sl_json_pointer_get_parent(sl_arena *arena, const char *pointer);
const char *sl_json_pointer_get_key(sl_arena *arena, const char *pointer); /* the last, unescaped */

/* Equal for equal values, however they are spaced. */
uint64_t sl_json_compute_hash(const sl_json *value);
