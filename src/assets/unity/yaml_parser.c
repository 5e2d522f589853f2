/* Unity's YAML. libyaml rejects whole files, because Unity declares its tag handle only once and
 * may end a header with "stripped". So headers are read here, and libyaml gets one body at a time.
 */
#include "assets/unity/parsers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

static const char header_start[] = "--- !u!";

/* `from` must be past the first byte. */
static const char *find_header(const char *from, const char *end) {
    for (;; from++) {
        from = memmem(from, (size_t)(end - from), header_start, strlen(header_start));
        if (!from || from[-1] == '\n' || from[-1] == '\r') {
            return from ? from : end;
        }
    }
}

/* header: "--- !u!" CLASS " &" ID " stripped"? */
bool sl_yaml_list_objects(sl_serialized_file *file) {
    const char *end = file->bytes.data + file->bytes.length;
    for (const char *header = find_header(file->bytes.data + 1, end); header < end;) {
        char *at;
        sl_unity_object asset = {
            .class = (sl_unity_class)strtol(header + strlen(header_start), &at, 10)};
        if (!sl_starts_with(at, " &")) {
            sl_span span = {file->source, (uint32_t)(at - file->bytes.data), 1};
            sl_diag_error(file->diags, SL_E_SYNTAX, span, "expected ' &' and the object's id");
            return false;
        }
        asset.id = strtoll(at + strlen(" &"), &at, 10);
        asset.stripped = sl_starts_with(at, " stripped");
        at += strcspn(at, "\r\n");
        header = find_header(at, end);
        asset.bytes = (sl_str){at, (size_t)(header - at)};
        SL_PUSH(file->arena, &file->assets, asset);
        if (sl_serialized_file_exceeds_memory_limit(file, 0)) {
            return false;
        }
    }
    return true;
}

typedef struct parser {
    const sl_serialized_file *file;
    sl_str text;
    size_t fed; /* how much of `text` libyaml has had */
    size_t last_empty_key;
    yaml_parser_t yaml;
    yaml_event_t event;
    sl_unity_node
        *open; /* the children so far of each map and list that is open; not in the arena, */
    size_t open_count, open_capacity; /* since it is thrown away after every object */
} parser;

static bool starts_surrogate_escape(const char *text) {
    return text[0] == '\\' && text[1] == 'u' && (text[2] | ' ') == 'd' && text[3] >= '8';
}

/* Unity writes an empty key as a bare colon, at the start of a line or of a list's item. */
static bool is_empty_key(sl_str text, size_t colon) {
    if (text.data[colon] != ':' || !isspace((uint8_t)text.data[colon + 1])) {
        return false;
    }
    size_t start = colon;
    while (start > 0 && (text.data[start - 1] == ' ' || text.data[start - 1] == '-')) {
        start--;
    }
    return start > 0 && text.data[colon - 1] == ' ' && strchr("\r\n", text.data[start - 1]);
}

/* libyaml gets '?' for each byte beyond ASCII, so that its positions count bytes and no encoding
 * is rejected, and for the escapes with which Unity writes emoji, which YAML forbids. It would
 * reject an empty key too; with '?' there, it takes the value for a key that has none. */
static int feed_ascii(void *context, unsigned char *buffer, size_t size, size_t *size_read) {
    parser *p = context;
    const char *from = p->text.data + p->fed;
    *size_read = SL_MIN(size, p->text.length - p->fed);
    for (size_t i = 0; i < *size_read; i++) {
        bool masked = (uint8_t)from[i] > '~' || starts_surrogate_escape(&from[i]) ||
                      is_empty_key(p->text, p->fed + i);
        buffer[i] = masked ? '?' : (uint8_t)from[i];
    }
    p->fed += *size_read;
    return 1;
}

static uint32_t get_file_offset(const parser *p, size_t index) {
    return (uint32_t)(p->text.data - p->file->bytes.data) + (uint32_t)SL_MIN(index, p->text.length);
}

static bool fail(const parser *p, sl_diag_code code, size_t index, const char *problem) {
    sl_unity_node place = {
        .file = p->file, .start = get_file_offset(p, index), .end = get_file_offset(p, index)};
    sl_diag *diag =
        sl_diag_error(p->file->diags, code, sl_node_get_span(&place), "invalid YAML: %s", problem);
    if (memmem(p->text.data, p->text.length, "\n=======", strlen("\n======="))) {
        sl_diag_help(diag, "the file contains an unresolved merge conflict");
    }
    return false;
}

static bool advance(parser *p) {
    yaml_event_delete(&p->event);
    if (yaml_parser_parse(&p->yaml, &p->event)) {
        return true;
    }
    bool in_reader = p->yaml.error == YAML_READER_ERROR;
    return fail(p, SL_E_SYNTAX, in_reader ? p->yaml.problem_offset : p->yaml.problem_mark.index,
                p->yaml.problem ? p->yaml.problem : "out of memory");
}

/* A scalar that needed no unescaping or folding is borrowed, with the bytes that libyaml never saw.
 */
static sl_str get_scalar_text(const parser *p) {
    sl_str value = {(const char *)p->event.data.scalar.value, p->event.data.scalar.length};
    yaml_scalar_style_t style = p->event.data.scalar.style;
    size_t quote =
        style == YAML_SINGLE_QUOTED_SCALAR_STYLE || style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    const char *written = p->text.data + p->event.start_mark.index + quote;
    bool is_verbatim =
        p->event.end_mark.index - p->event.start_mark.index == value.length + 2 * quote &&
        p->event.start_mark.line == p->event.end_mark.line;
    return (sl_str){is_verbatim ? written : sl_str_copy(p->file->arena, value), value.length};
}

static bool push_open(parser *p, const sl_unity_node *node) {
    if (p->open_count == p->open_capacity) {
        size_t capacity = p->open_capacity * 2 + SL_MAX_NODE_DEPTH;
        if (sl_serialized_file_exceeds_memory_limit(p->file, 2 * capacity * sizeof *node)) {
            return false;
        }
        sl_unity_node *larger = reallocarray(p->open, capacity, sizeof *node);
        if (!larger) {
            return fail(p, SL_E_LIMIT, p->event.start_mark.index, "out of memory");
        }
        p->open = larger;
        p->open_capacity = capacity;
    }
    p->open[p->open_count++] = *node;
    return true;
}

static bool read_value(parser *p, sl_unity_node *node, int depth);

/* Whether the current event, in the place of a key, starts the value of an empty one. */
static bool take_empty_key(parser *p) {
    size_t after = SL_MIN(p->event.start_mark.index, p->text.length);
    while (after > 0 && isspace((uint8_t)p->text.data[after - 1])) {
        after--;
    }
    if (after <= p->last_empty_key || !is_empty_key(p->text, after - 1)) {
        return false;
    }
    p->last_empty_key = after;
    return true;
}

static bool read_member(parser *p, sl_unity_node *member, int depth) {
    if (take_empty_key(p)) {
        member->key = sl_str_from_cstring("");
        sl_unity_node nothing = {0};
        return read_value(p, member, depth) && advance(p) && read_value(p, &nothing, depth);
    }
    if (p->event.type != YAML_SCALAR_EVENT) {
        return fail(p, SL_E_SYNTAX, p->event.start_mark.index, "a key must be a scalar");
    }
    member->key = get_scalar_text(p);
    return advance(p) && read_value(p, member, depth);
}

static bool read_children(parser *p, sl_unity_node *node, int depth) {
    size_t first = p->open_count;
    while (advance(p)) {
        if (p->event.type == YAML_MAPPING_END_EVENT || p->event.type == YAML_SEQUENCE_END_EVENT) {
            node->count = (uint32_t)(p->open_count - first);
            p->open_count = first;
            if (node->count) {
                node->children =
                    sl_copy(p->file->arena, p->open + first, node->count, sizeof *node);
            }
            /* A block's end event has no width, and lies at whatever comes next. */
            bool is_block = p->event.start_mark.index == p->event.end_mark.index && node->count;
            node->end = is_block ? node->children[node->count - 1].end
                                 : get_file_offset(p, p->event.end_mark.index);
            return !sl_serialized_file_exceeds_memory_limit(p->file, 0);
        }
        sl_unity_node child = {0};
        bool is_read = node->kind == SL_NODE_MAP ? read_member(p, &child, depth + 1)
                                                 : read_value(p, &child, depth + 1);
        if (!is_read || !push_open(p, &child)) {
            return false;
        }
    }
    return false;
}

/* Reads the value that the current event starts. */
static bool read_value(parser *p, sl_unity_node *node, int depth) {
    size_t start = p->event.start_mark.index;
    node->file = p->file;
    node->start = get_file_offset(p, start);
    node->end = get_file_offset(p, p->event.end_mark.index);
    if (depth > SL_MAX_NODE_DEPTH) {
        return fail(p, SL_E_LIMIT, start, "nesting exceeds 64 levels");
    }
    switch (p->event.type) {
    case YAML_SCALAR_EVENT: node->text = get_scalar_text(p); return true;
    case YAML_MAPPING_START_EVENT: node->kind = SL_NODE_MAP; return read_children(p, node, depth);
    case YAML_SEQUENCE_START_EVENT: node->kind = SL_NODE_LIST; return read_children(p, node, depth);
    case YAML_ALIAS_EVENT: return fail(p, SL_E_SYNTAX, start, "Unity does not read aliases");
    default: return fail(p, SL_E_SYNTAX, start, "expected an object's fields");
    }
}

const sl_unity_node *sl_yaml_parse(const sl_serialized_file *file, sl_str text) {
    parser p = {.file = file, .text = text};
    yaml_parser_initialize(&p.yaml);
    yaml_parser_set_encoding(&p.yaml, YAML_UTF8_ENCODING);
    yaml_parser_set_input(&p.yaml, feed_ascii, &p);
    bool ok = advance(&p);
    while (ok &&
           (p.event.type == YAML_STREAM_START_EVENT || p.event.type == YAML_DOCUMENT_START_EVENT)) {
        ok = advance(&p);
    }
    sl_unity_node *root = SL_NEW(file->arena, sl_unity_node);
    ok = ok && read_value(&p, root, 0);
    yaml_event_delete(&p.event);
    yaml_parser_delete(&p.yaml);
    free(p.open);
    return ok ? root : NULL;
}
