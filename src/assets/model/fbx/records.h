/* records.h: the tree of named records that binary and ASCII FBX files both encode. */
#pragma once

#include "base/diag.h"

typedef struct sl_fbx_record {
    sl_str name;
    SL_LIST(double) numbers; /* a record's values, separated by type; arrays are flattened */
    SL_LIST(sl_str) texts;   /* objects are named "Class::Name" in both encodings */
    int64_t ids[2];          /* the first two numbers as exact integers */
    bool has_raw_bytes;      /* the first text is binary data */
    struct sl_fbx_record *children, *next;
    size_t children_size; /* in the file's bytes */
} sl_fbx_record;

/* Such as 6100; 0 if `bytes` do not start an FBX file that states one. */
int sl_fbx_get_version(sl_str bytes);

/* A nameless record that holds the file's. It borrows `bytes`. NULL on failure. */
const sl_fbx_record *sl_fbx_parse(sl_arena *arena, const char *path, sl_str bytes, sl_diags *diags);

/* These accept NULL, and return NULL, empty text or `default_value` for what is absent. */
const sl_fbx_record *sl_fbx_find_child(const sl_fbx_record *record, const char *name);
const sl_fbx_record *
sl_fbx_find_next_sibling(const sl_fbx_record *record); /* sibling of the same name */
sl_str sl_fbx_get_text(const sl_fbx_record *record, size_t index);
double sl_fbx_get_number(const sl_fbx_record *record, size_t index, double default_value);

/* The number at `index` as an integer below `count`; false if it is absent or out of range. */
bool sl_fbx_get_index(const sl_fbx_record *record, size_t index, size_t count, uint32_t *result);
