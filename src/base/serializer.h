/* serializer.h: messages between two processes of the same executable. One function describes a
 * message for both directions, so the writer and the reader cannot disagree. A struct crosses as
 * its bytes, followed by what it points to. */
#pragma once

#include "base/diag.h"

typedef struct sl_serializer {
    sl_arena *arena; /* holds the output, or whatever is read */
    bool is_writing;
    bool has_failed; /* the input was truncated; further reads give zeroes */
    sl_buf output;
    sl_str input; /* the unread part */
} sl_serializer;

sl_serializer sl_serializer_create_writer(sl_arena *arena);
sl_serializer sl_serializer_create_reader(sl_arena *arena, sl_str message);
sl_str sl_serializer_get_message(const sl_serializer *writer);

/* Writes `bytes`, or overwrites them with what is read. */
void sl_serialize_bytes(sl_serializer *s, void *bytes, size_t size);
#define SL_SERIALIZE(s, object) sl_serialize_bytes(s, &(object), sizeof(object))

/* Writes `items` and returns them, or returns a copy of what is read. Both sides must already
 * agree on `count` and on whether `items` is NULL, as they do after its owner was serialized. */
void *sl_serialize_array(sl_serializer *s, const void *items, size_t count, size_t size);
#define SL_SERIALIZE_ARRAY(s, items, count)                                                        \
    ((items) = sl_serialize_array(s, items, count, sizeof *(items)))

/* An SL_LIST with its items, but not what they point to. */
#define SL_SERIALIZE_LIST(s, list)                                                                 \
    (SL_SERIALIZE(s, list), SL_SERIALIZE_ARRAY(s, (list).items, (list).count),                     \
     (list).capacity = (s)->is_writing ? (list).capacity : (list).count)

void sl_serialize_str(sl_serializer *s, sl_str *bytes);        /* what is read is NUL-terminated */
void sl_serialize_string(sl_serializer *s, const char **text); /* accepts a NULL string */
void sl_serialize_string_list(sl_serializer *s, sl_string_list *list);

/* Reading appends to `diags`. */
void sl_serialize_diags(sl_serializer *s, sl_diags *diags);
