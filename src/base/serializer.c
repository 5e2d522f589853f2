#include "base/serializer.h"

#include <string.h>

sl_serializer sl_serializer_create_writer(sl_arena *arena) {
    return (sl_serializer){arena, .is_writing = true, .output = {.arena = arena}};
}

sl_serializer sl_serializer_create_reader(sl_arena *arena, sl_str message) {
    return (sl_serializer){arena, .input = message};
}

sl_str sl_serializer_get_message(const sl_serializer *writer) {
    return (sl_str){writer->output.items, writer->output.count};
}

void sl_serialize_bytes(sl_serializer *s, void *bytes, size_t size) {
    if (!size) {
        return;
    }
    if (s->is_writing) {
        sl_buf_add_str(&s->output, (sl_str){bytes, size});
        return;
    }
    s->has_failed = s->has_failed || size > s->input.length;
    if (s->has_failed) {
        memset(bytes, 0, size);
        return;
    }
    memcpy(bytes, s->input.data, size);
    s->input = (sl_str){s->input.data + size, s->input.length - size};
}

void *sl_serialize_array(sl_serializer *s, const void *items, size_t count, size_t size) {
    if (!items || !count) {
        return s->is_writing ? (void *)items : NULL;
    }
    void *result = s->is_writing ? (void *)items : sl_alloc(s->arena, count, size);
    sl_serialize_bytes(s, result, count * size);
    return result;
}

void sl_serialize_str(sl_serializer *s, sl_str *bytes) {
    SL_SERIALIZE(s, bytes->length);
    if (!s->is_writing) {
        bytes->data = sl_alloc(s->arena, bytes->length + 1, 1);
    }
    sl_serialize_bytes(s, (char *)bytes->data, bytes->length);
}

void sl_serialize_string(sl_serializer *s, const char **text) {
    bool is_null = s->is_writing && !*text;
    SL_SERIALIZE(s, is_null);
    sl_str bytes = s->is_writing && !is_null ? sl_str_from_cstring(*text) : (sl_str){0};
    if (!is_null) {
        sl_serialize_str(s, &bytes);
    }
    if (!s->is_writing) {
        *text = bytes.data;
    }
}

void sl_serialize_string_list(sl_serializer *s, sl_string_list *list) {
    SL_SERIALIZE_LIST(s, *list);
    for (size_t i = 0; i < list->count; i++) {
        sl_serialize_string(s, &list->items[i]);
    }
}

static void serialize_diag(sl_serializer *s, sl_diag *diag) {
    SL_SERIALIZE(s, *diag);
    sl_serialize_string(s, &diag->file);
    sl_serialize_string(s, &diag->message);
    sl_serialize_string(s, &diag->excerpt);
    sl_serialize_string(s, &diag->caret);
    sl_serialize_string_list(s, &diag->help);
}

void sl_serialize_diags(sl_serializer *s, sl_diags *diags) {
    sl_diags transferred = s->is_writing ? *diags : (sl_diags){.arena = s->arena};
    SL_SERIALIZE(s, transferred.error_count);
    SL_SERIALIZE_LIST(s, transferred.list);
    for (size_t i = 0; i < transferred.list.count; i++) {
        if (!s->is_writing) {
            transferred.list.items[i] = SL_NEW(s->arena, sl_diag);
        }
        serialize_diag(s, transferred.list.items[i]);
    }
    if (!s->is_writing) {
        sl_diags_append(diags, &transferred);
    }
}
