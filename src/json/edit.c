#include "json/edit.h"

#include "json/writer.h"

#include <string.h>

static const sl_json *parse_quietly(sl_arena *arena, sl_str text) {
    sl_source *source = SL_NEW(arena, sl_source);
    *source = (sl_source){.path = "", .text = text};
    sl_diags *diags = sl_diags_create();
    const sl_json *root = sl_json_parse(arena, source, diags);
    sl_diags_destroy(diags);
    return root;
}

static size_t get_end_offset(const sl_json *value) {
    return value->at.offset + value->at.length;
}

static sl_str splice(sl_arena *arena, sl_str text, size_t start, size_t end, sl_str insert) {
    sl_buf out = {.arena = arena};
    SL_RESERVE(arena, &out, text.length + insert.length + 1);
    sl_buf_add_str(&out, (sl_str){text.data, start});
    sl_buf_add_str(&out, insert);
    sl_buf_add_str(&out, (sl_str){text.data + end, text.length - end});
    return sl_buf_to_str(&out);
}

/* The line end and indentation that would start another line like the one that holds `offset`. */
static const char *format_line_break(sl_arena *arena, sl_str text, size_t offset) {
    const char *previous = memrchr(text.data, '\n', offset);
    const char *line = previous ? previous + 1 : text.data;
    return sl_format(arena, "%s%.*s", strstr(text.data, "\r\n") ? "\r\n" : "\n",
                     (int)strspn(line, " \t"), line);
}

static bool starts_line(sl_str text, const sl_json *value) {
    size_t i = value->key_span.offset;
    while (i && (text.data[i - 1] == ' ' || text.data[i - 1] == '\t')) {
        i--;
    }
    return !value->parent || text.data[i - 1] == '\n';
}

/* One level of indentation, as the root's first item has it. */
static const char *get_indent_step(sl_arena *arena, sl_str text, const sl_json *root) {
    if (!root->count || !starts_line(text, &root->items[0])) {
        return "  ";
    }
    return strchr(format_line_break(arena, text, root->items[0].key_span.offset), '\n') + 1;
}

static void add_item(sl_buf *out, const char *key, const char *value, const char *new_line) {
    if (key) {
        sl_json_add_string(out, key);
        sl_buf_add(out, ": ");
    }
    for (const char *c = value; *c; c++) {
        sl_buf_add_str(out, *c == '\n' ? sl_str_from_cstring(new_line) : (sl_str){c, *c != '\r'});
    }
}

static sl_str append(sl_arena *arena, const sl_json *root, const sl_json *parent, const char *key,
                     const char *value) {
    sl_str text = root->at.source->text;
    sl_buf item = {.arena = arena};
    if (parent->count) {
        const sl_json *last = &parent->items[parent->count - 1];
        const char *new_line = format_line_break(arena, text, last->key_span.offset);
        sl_buf_printf(&item, ",%s", starts_line(text, last) ? new_line : " ");
        add_item(&item, key, value, new_line);
        return splice(arena, text, get_end_offset(last), get_end_offset(last),
                      sl_buf_to_str(&item));
    }
    const char *outer = format_line_break(arena, text, parent->key_span.offset);
    const char *inner = sl_format(arena, "%s%s", outer, get_indent_step(arena, text, root));
    bool own_line = starts_line(text, parent);
    const char *padding = key ? " " : "";
    sl_buf_add(&item, own_line ? inner : padding);
    add_item(&item, key, value, own_line ? inner : outer);
    sl_buf_add(&item, own_line ? outer : padding);
    return splice(arena, text, parent->at.offset + 1, get_end_offset(parent) - 1,
                  sl_buf_to_str(&item));
}

sl_str sl_json_set(sl_arena *arena, sl_str text, const char *pointer, const char *value) {
    const sl_json *root = text.data ? parse_quietly(arena, text) : NULL;
    if (!root) {
        return (sl_str){0};
    }
    const sl_json *old = sl_json_find(arena, root, pointer);
    if (old) {
        sl_buf item = {.arena = arena};
        add_item(&item, NULL, value, format_line_break(arena, text, old->key_span.offset));
        return splice(arena, text, old->at.offset, get_end_offset(old), sl_buf_to_str(&item));
    }
    const char *key = sl_json_pointer_get_key(arena, pointer);
    const char *parent_pointer = sl_json_pointer_get_parent(arena, pointer);
    const sl_json *parent = sl_json_find(arena, root, parent_pointer);
    bool is_index = strcmp(key, "-") == 0 || (*key && !key[strspn(key, "0123456789")]);
    if (parent && (parent->kind == SL_JSON_OBJECT || (parent->kind == SL_JSON_ARRAY && is_index))) {
        return append(arena, root, parent, parent->kind == SL_JSON_OBJECT ? key : NULL, value);
    }
    /* A parent that is appended to an array is no longer at the index that was asked for. */
    const sl_json *list =
        sl_json_find(arena, root, sl_json_pointer_get_parent(arena, parent_pointer));
    if (!parent && (!list || list->kind != SL_JSON_OBJECT)) {
        sl_buf wrapped = {.arena = arena};
        sl_buf_add(&wrapped, is_index ? "[" : "{ ");
        add_item(&wrapped, is_index ? NULL : key, value, "\n");
        sl_buf_add(&wrapped, is_index ? "]" : " }");
        return sl_json_set(arena, text, parent_pointer, sl_buf_to_str(&wrapped).data);
    }
    text = sl_json_set(arena, text, parent_pointer, is_index ? "[]" : "{}");
    return sl_json_set(arena, text, pointer, value);
}

sl_str sl_json_remove(sl_arena *arena, sl_str text, const char *pointer) {
    const sl_json *root = text.data ? parse_quietly(arena, text) : NULL;
    const sl_json *old = root ? sl_json_find(arena, root, pointer) : NULL;
    if (!old || !old->parent) {
        return root ? text : (sl_str){0};
    }
    const sl_json *parent = old->parent;
    sl_str nothing = {0};
    if (parent->count == 1) {
        return splice(arena, text, parent->at.offset + 1, get_end_offset(parent) - 1, nothing);
    }
    if (old == parent->items) {
        return splice(arena, text, old->key_span.offset, old[1].key_span.offset, nothing);
    }
    return splice(arena, text, get_end_offset(old - 1), get_end_offset(old), nothing);
}

const char *sl_json_get(sl_arena *arena, sl_str text, const char *pointer) {
    const sl_json *root = text.data ? parse_quietly(arena, text) : NULL;
    const sl_json *value = root ? sl_json_find(arena, root, pointer) : NULL;
    return value ? sl_str_copy(arena, (sl_str){text.data + value->at.offset, value->at.length})
                 : NULL;
}
