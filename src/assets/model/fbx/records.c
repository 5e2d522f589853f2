#include "assets/model/fbx/records.h"

#include "assets/model/model.h"
#include "assets/model/text_encoding.h"
#include "base/binary_reader.h"

#include <libdeflate.h>
#include <stdlib.h>

enum {
    MAX_DEPTH = 64,        /* animation curves nest about ten deep */
    MAX_MEMORY_MIB = 1536, /* about 200 million numbers */
    MAX_DEFLATE_RATIO = 1032,
    FIRST_64_BIT_VERSION = 7500,
    VERSION_WITHIN = 4096, /* an ASCII file states its version in its first record */
};

#define MEMORY_LIMIT_MESSAGE "its records take more than 1536 MiB"

static const char binary_magic[] = "Kaydara FBX Binary  \0\x1A";

typedef struct parser {
    sl_arena *arena;
    size_t memory_limit;
    sl_binary_reader in;
    size_t offset_size; /* of a binary record's header fields */
    size_t corner_count;
    struct libdeflate_decompressor *decompressor;
    SL_LIST(char) inflated;
    const char *error_message; /* the first one */
    sl_diag_code code;
} parser;

static bool is_binary(sl_str bytes) {
    return bytes.length >= sizeof binary_magic &&
           memcmp(bytes.data, binary_magic, sizeof binary_magic - 1) == 0;
}

/* The byte after the magic is set in files from PowerPC Macs, such as Unity's old sample trees. */
static sl_binary_reader seek_to_version(sl_str bytes) {
    return (sl_binary_reader){bytes, sizeof binary_magic, bytes.data[sizeof binary_magic - 1] != 0};
}

int sl_fbx_get_version(sl_str bytes) {
    if (is_binary(bytes)) {
        sl_binary_reader in = seek_to_version(bytes);
        return (int)sl_binary_read_signed(&in, 4);
    }
    static const char key[] = "FBXVersion:";
    const char *found =
        memmem(bytes.data, SL_MIN(bytes.length, (size_t)VERSION_WITHIN), key, strlen(key));
    return found ? (int)strtol(found + strlen(key), NULL, 10) : 0;
}

static void fail(parser *p, sl_diag_code code, const char *error_message) {
    if (!p->error_message) {
        p->error_message = error_message;
        p->code = code;
    }
}

static bool can_continue(parser *p, int depth) {
    if (depth > MAX_DEPTH) {
        fail(p, SL_E_LIMIT, "its records nest more than 64 deep");
    } else if (sl_arena_get_used_bytes(p->arena) > p->memory_limit) {
        fail(p, SL_E_LIMIT, MEMORY_LIMIT_MESSAGE);
    } else if (p->in.failed) {
        fail(p, SL_E_FORMAT, "unexpected end of file");
    }
    return !p->error_message;
}

/* Binary files write "Class::Name" as the name, the bytes 0 and 1, then the class. */
static sl_str create_qualified_name(sl_arena *arena, sl_str text) {
    const char *gap = memmem(text.data, text.length, "\0\1", 2);
    if (!gap) {
        return text;
    }
    sl_str name = {text.data, (size_t)(gap - text.data)};
    sl_str class = {gap + 2, text.length - name.length - 2};
    return sl_str_from_cstring(sl_format(arena, "%.*s::%.*s", SL_STR_ARG(class), SL_STR_ARG(name)));
}

static void add_number(const parser *p, sl_fbx_record *record, double number, int64_t id) {
    if (record->numbers.count < SL_COUNT(record->ids)) {
        record->ids[record->numbers.count] = id;
    }
    SL_PUSH(p->arena, &record->numbers, number);
}

/* The size of a value with this type code, or of an array's element; 0 for an unknown code. */
static size_t get_value_size(char type) {
    static const char types[] = "BCZbcYIFifLDld";
    static const uint8_t sizes[] = {1, 1, 1, 1, 1, 2, 4, 4, 4, 4, 8, 8, 8, 8};
    const char *found = type ? strchr(types, type) : NULL;
    return found ? sizes[found - types] : 0;
}

static void convert_array(char type, const char *elements, size_t count, double *numbers) {
    if (type == 'd') {
        memcpy(numbers, elements, count * sizeof *numbers);
        return;
    }
    size_t size = get_value_size(type);
    sl_binary_reader in = {{elements, count * size}};
    for (size_t i = 0; i < count; i++) {
        numbers[i] = type == 'f'   ? sl_binary_read_float(&in)
                     : type == 'i' ? (double)sl_binary_read_signed(&in, 4)
                                   : (double)sl_binary_read_signed(&in, size);
    }
}

/* array: count is_compressed size data */
static void read_binary_array(parser *p, sl_fbx_record *record, char type) {
    size_t count = sl_binary_read_unsigned(&p->in, 4);
    bool is_compressed = sl_binary_read_unsigned(&p->in, 4);
    sl_str data = sl_binary_read_bytes(&p->in, sl_binary_read_unsigned(&p->in, 4));
    size_t size = count * get_value_size(type);
    p->corner_count += sl_str_is(record->name, "PolygonVertexIndex") ? count : 0;
    if (p->in.failed || !count) {
        return;
    }
    if (size > data.length * (is_compressed ? MAX_DEFLATE_RATIO : 1)) {
        fail(p, SL_E_FORMAT, "an array has less data than its length requires");
    } else if (p->corner_count / 3 > SL_MAX_MODEL_TRIANGLES) {
        fail(p, SL_E_LIMIT,
             sl_format(p->arena, "it has more than %d triangles", SL_MAX_MODEL_TRIANGLES));
    } else if (sl_arena_get_used_bytes(p->arena) + count * sizeof(double) > p->memory_limit) {
        fail(p, SL_E_LIMIT, MEMORY_LIMIT_MESSAGE);
    }
    if (p->error_message) {
        return;
    }
    SL_RESERVE(p->arena, &record->numbers, count);
    double *numbers = record->numbers.items + record->numbers.count;
    record->numbers.count += count;
    if (is_compressed) {
        SL_RESERVE(p->arena, &p->inflated, type == 'd' ? 0 : size);
        char *elements = type == 'd' ? (char *)numbers : p->inflated.items;
        if (libdeflate_zlib_decompress(p->decompressor, data.data, data.length, elements, size,
                                       NULL)) {
            fail(p, SL_E_FORMAT, "a compressed array is corrupt");
        }
        data.data = elements;
    }
    if (data.data != (const char *)numbers) {
        convert_array(type, data.data, count, numbers);
    }
}

static void read_binary_value(parser *p, sl_fbx_record *record) {
    sl_binary_reader *in = &p->in;
    char type = (char)sl_binary_read_unsigned(in, 1);
    if (type == 'S' || type == 'R') {
        sl_str text = sl_binary_read_bytes(in, sl_binary_read_unsigned(in, 4));
        record->has_raw_bytes |= type == 'R';
        SL_PUSH(p->arena, &record->texts,
                type == 'S' ? create_qualified_name(p->arena, text) : text);
    } else if (!get_value_size(type)) {
        fail(p, SL_E_FORMAT, in->failed ? "unexpected end of file" : "a value has an unknown type");
    } else if (type >= 'a') {
        read_binary_array(p, record, type);
    } else if (type == 'F' || type == 'D') {
        add_number(p, record, type == 'F' ? sl_binary_read_float(in) : sl_binary_read_double(in),
                   0);
    } else {
        int64_t integer = sl_binary_read_signed(in, get_value_size(type));
        add_number(p, record, (double)integer, integer);
    }
}

/* These are large, and a still frame does not use them. */
static bool is_unused_record(sl_str name) {
    static const char *const names[] = {"Takes",
                                        "AnimationCurve",
                                        "AnimationCurveNode",
                                        "Pose",
                                        "Edges",
                                        "NormalsW",
                                        "LayerElementTangent",
                                        "LayerElementBinormal",
                                        "LayerElementSmoothing"};
    for (size_t i = 0; i < SL_COUNT(names); i++) {
        if (sl_str_is(name, names[i])) {
            return true;
        }
    }
    return false;
}

/* record: end offset, value count, value bytes, name, values, children. One of zeroes ends a list.
 */
static void read_binary_records(parser *p, sl_fbx_record *parent, size_t end, int depth) {
    sl_binary_reader *in = &p->in;
    for (sl_fbx_record **link = &parent->children; in->offset < end; link = &(*link)->next) {
        size_t record_end = sl_binary_read_unsigned(in, p->offset_size);
        size_t value_count = sl_binary_read_unsigned(in, p->offset_size);
        sl_binary_read_bytes(in, p->offset_size);
        sl_str name = sl_binary_read_bytes(in, sl_binary_read_unsigned(in, 1));
        if (!can_continue(p, depth) || !record_end) {
            return;
        }
        *link = SL_NEW(p->arena, sl_fbx_record);
        (*link)->name = name;
        bool is_used = !is_unused_record(name);
        for (size_t i = 0; is_used && i < value_count && can_continue(p, depth); i++) {
            read_binary_value(p, *link);
        }
        size_t start = in->offset;
        if (is_used) {
            read_binary_records(p, *link, record_end, depth + 1);
        }
        (*link)->children_size = in->offset - start;
        sl_binary_read_bytes(in, record_end - in->offset); /* fails if the record overran its end */
    }
}

/* Commas count as space, since long lists break their lines on either side of one. */
static const char *skip_space(parser *p) {
    const char *at = p->in.bytes.data + p->in.offset;
    for (at += strspn(at, " \t\r\n,"); *at == ';'; at += strspn(at, " \t\r\n,")) {
        at += strcspn(at, "\r\n");
    }
    p->in.offset = (size_t)(at - p->in.bytes.data);
    return at;
}

/* record: NAME ':' value* ('{' record* '}')? */
static void read_ascii_records(parser *p, sl_fbx_record *parent, int depth) {
    sl_fbx_record *record = NULL;
    sl_fbx_record **link = &parent->children;
    while (can_continue(p, depth)) {
        const char *at = skip_space(p);
        size_t word = strcspn(at, " \t\r\n,;:{}\"");
        size_t length = 1;
        if (!*at || *at == '}') {
            sl_binary_read_bytes(&p->in, depth > 0);
            return;
        }
        if (at[word] == ':') {
            record = *link = SL_NEW(p->arena, sl_fbx_record);
            record->name = (sl_str){at, word};
            link = &record->next;
            length = word + 1;
        } else if (!record || record->children) {
            fail(p, SL_E_FORMAT, "a value is outside any record");
        } else if (*at == '{') {
            sl_binary_read_bytes(&p->in, 1);
            size_t start = p->in.offset;
            read_ascii_records(p, record, depth + 1);
            record->children_size = p->in.offset - start;
            if (record->children &&
                sl_str_is(record->children->name, "a")) { /* an array's elements */
                record->numbers = record->children->numbers;
            }
            length = 0;
        } else if (*at == '"') {
            sl_str text = {at + 1, strcspn(at + 1, "\"")};
            SL_PUSH(p->arena, &record->texts, text);
            length = text.length + 2;
        } else {
            if (*at != '*') { /* an array's length */
                double number = 0;
                sl_parse_decimal(&(const char *){at}, &number);
                add_number(p, record, number,
                           record->numbers.count < SL_COUNT(record->ids) ? strtoll(at, NULL, 10)
                                                                         : 0);
            }
            length = word;
        }
        sl_binary_read_bytes(&p->in, length);
    }
}

const sl_fbx_record *sl_fbx_parse(sl_arena *arena, const char *path, sl_str bytes,
                                  sl_diags *diags) {
    parser p = {.arena = arena,
                .memory_limit = sl_arena_get_used_bytes(arena) + ((size_t)MAX_MEMORY_MIB << 20)};
    sl_fbx_record *root = SL_NEW(arena, sl_fbx_record);
    sl_span at = SL_FILE_SPAN(path);
    if (is_binary(bytes)) {
        p.in = seek_to_version(bytes);
        p.offset_size = sl_binary_read_unsigned(&p.in, 4) >= FIRST_64_BIT_VERSION ? 8 : 4;
        p.decompressor = libdeflate_alloc_decompressor();
        read_binary_records(&p, root, bytes.length, 0);
        libdeflate_free_decompressor(p.decompressor);
    } else {
        const sl_source *source = sl_source_create(arena, path, bytes);
        p.in = (sl_binary_reader){.bytes = source->text};
        read_ascii_records(&p, root, 0);
        at = (sl_span){source, (uint32_t)p.in.offset, 0};
    }
    if (!can_continue(&p, 0)) {
        sl_diag_error(diags, p.code, at, "cannot read this FBX file: %s", p.error_message);
        return NULL;
    }
    return root;
}

static const sl_fbx_record *find_first_named(const sl_fbx_record *record, sl_str name) {
    while (record && !sl_str_equal(record->name, name)) {
        record = record->next;
    }
    return record;
}

const sl_fbx_record *sl_fbx_find_child(const sl_fbx_record *record, const char *name) {
    return record ? find_first_named(record->children, sl_str_from_cstring(name)) : NULL;
}

const sl_fbx_record *sl_fbx_find_next_sibling(const sl_fbx_record *record) {
    return record ? find_first_named(record->next, record->name) : NULL;
}

sl_str sl_fbx_get_text(const sl_fbx_record *record, size_t index) {
    return record && index < record->texts.count ? record->texts.items[index]
                                                 : sl_str_from_cstring("");
}

double sl_fbx_get_number(const sl_fbx_record *record, size_t index, double default_value) {
    return record && index < record->numbers.count ? record->numbers.items[index] : default_value;
}

bool sl_fbx_get_index(const sl_fbx_record *record, size_t index, size_t count, uint32_t *result) {
    double number = sl_fbx_get_number(record, index, -1);
    bool fits = number >= 0 && number < (double)count;
    *result = fits ? (uint32_t)number : 0;
    return fits;
}
