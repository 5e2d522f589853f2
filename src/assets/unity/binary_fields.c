/* A binary object's values, read by its type tree into the nodes that its text would have. */
#include "assets/unity/parsers.h"
#include "assets/unity/type_tree.h"

#include <inttypes.h>

typedef struct reader {
    const sl_serialized_file *file;
    sl_binary_reader in;
    size_t nodes_left; /* fields may take no bytes, so the data alone does not bound them */
} reader;

static bool type_starts_with(const sl_type_tree_node *field, const char *prefix) {
    return field->type.length >= strlen(prefix) &&
           !memcmp(field->type.data, prefix, strlen(prefix));
}

static bool make_children(reader *r, sl_unity_node *node, sl_unity_node_kind kind, size_t count) {
    r->in.failed = r->in.failed || count > r->nodes_left ||
                   sl_serialized_file_exceeds_memory_limit(r->file, count * sizeof *node);
    node->kind = kind;
    if (!r->in.failed) {
        r->nodes_left -= count;
        node->count = (uint32_t)count;
        node->children = SL_NEW_ARRAY(r->file->arena, sl_unity_node, count);
    }
    return !r->in.failed;
}

static void read_number(reader *r, const sl_type_tree_node *field, sl_unity_node *node) {
    bool is_float = sl_str_is(field->type, "float");
    if (is_float || sl_str_is(field->type, "double")) {
        node->kind = SL_NODE_REAL;
        node->real = is_float ? sl_binary_read_float(&r->in) : sl_binary_read_double(&r->in);
    } else if (field->size >= 1 && field->size <= 8) {
        bool is_unsigned = type_starts_with(field, "UInt") || type_starts_with(field, "unsigned");
        node->kind = SL_NODE_INTEGER;
        node->integer = is_unsigned ? (int64_t)sl_binary_read_unsigned(&r->in, (size_t)field->size)
                                    : sl_binary_read_signed(&r->in, (size_t)field->size);
    } else {
        node->kind = SL_NODE_MAP;
        sl_binary_read_bytes(&r->in, (uint64_t)SL_MAX(field->size, 0));
    }
}

static void read_field(reader *r, const sl_type_tree_node *field, sl_unity_node *node);

static void read_array(reader *r, const sl_type_tree_node *item, sl_unity_node *node) {
    size_t count = sl_binary_read_unsigned(&r->in, 4);
    if (item->size == 1 && !item->children.count) {
        node->kind = SL_NODE_BYTES;
        node->text = sl_binary_read_bytes(&r->in, count);
    } else if (make_children(r, node, SL_NODE_LIST, count)) {
        for (size_t i = 0; i < count && !r->in.failed; i++) {
            read_field(r, item, &node->children[i]);
        }
    }
}

/* {m_FileID, m_PathID} becomes {guid, fileID}. */
static void rewrite_reference(reader *r, sl_unity_node *node) {
    sl_unity_node *guid = &node->children[0];
    const sl_string_list *guids = &r->file->external_guids;
    uint64_t index = (uint64_t)sl_node_get_integer(guid, "", 0);
    r->in.failed |= index > guids->count;
    *guid = (sl_unity_node){
        .file = r->file,
        .key = sl_str_from_cstring("guid"),
        .text = sl_str_from_cstring(index && index <= guids->count ? guids->items[index - 1] : ""),
    };
    node->children[1].key = sl_str_from_cstring("fileID");
}

static void read_struct(reader *r, const sl_type_tree_node *field, sl_unity_node *node) {
    size_t count = field->children.count;
    bool has_version = field->version > 1;
    if (!make_children(r, node, SL_NODE_MAP, count + has_version)) {
        return;
    }
    for (size_t i = 0; i < count && !r->in.failed; i++) {
        node->children[i].key = field->children.items[i]->name;
        read_field(r, field->children.items[i], &node->children[i]);
    }
    if (has_version) {
        node->children[count] = (sl_unity_node){.kind = SL_NODE_INTEGER,
                                                .file = r->file,
                                                .key = sl_str_from_cstring("serializedVersion"),
                                                .integer = field->version};
    }
    if (type_starts_with(field, "PPtr<") && count == 2 && !r->in.failed) {
        rewrite_reference(r, node);
    }
}

static void read_field(reader *r, const sl_type_tree_node *field, sl_unity_node *node) {
    sl_type_tree_node *const *children = field->children.items;
    node->file = r->file;
    if (!field->children.count) {
        read_number(r, field, node);
    } else if (field->is_array && field->children.count == 2) {
        read_array(r, children[1], node);
    } else if (field->children.count == 1 && sl_str_is(children[0]->type, "Array")) {
        read_field(r, children[0], node); /* a string, vector or map is its one array */
    } else {
        read_struct(r, field, node);
    }
    if (sl_str_is(field->type, "string") && node->kind == SL_NODE_BYTES) {
        node->kind = SL_NODE_TEXT;
        node->text.data = sl_str_copy(r->file->arena, node->text);
    }
    if (field->aligned) {
        sl_binary_read_bytes(&r->in, SL_MIN(-r->in.offset % 4, sl_binary_get_remaining(&r->in)));
    }
}

/* A stripped object stores only its links to the prefab, though format 15 gives it its whole class.
 */
static const sl_type_tree_node *create_stripped_type(sl_arena *arena,
                                                     const sl_type_tree_node *class) {
    static const char *const links[] = {"m_PrefabParentObject", "m_PrefabInternal",
                                        "m_CorrespondingSourceObject", "m_PrefabInstance"};
    sl_type_tree_node *type = SL_NEW(arena, sl_type_tree_node);
    for (size_t i = 0; i < SL_MIN(class->children.count, 2 * SL_COUNT(links)); i++) {
        for (size_t link = 0; link < SL_COUNT(links); link++) {
            if (sl_str_is(class->children.items[i]->name, links[link])) {
                SL_PUSH(arena, &type->children, class->children.items[i]);
            }
        }
    }
    return type;
}

const sl_unity_node *sl_binary_parse(const sl_unity_object *asset) {
    enum { NODES_A_BYTE = 2, SPARE_NODES = 256 };
    const sl_serialized_file *file = asset->file;
    reader r = {.file = file,
                .in = {asset->bytes, .big_endian = file->big_endian},
                .nodes_left = asset->bytes.length * NODES_A_BYTE + SPARE_NODES};
    sl_unity_node *root = SL_NEW(file->arena, sl_unity_node);
    read_field(&r, asset->stripped ? create_stripped_type(file->arena, asset->type) : asset->type,
               root);
    if (r.in.failed) {
        sl_diag_error(file->diags, SL_E_FORMAT, SL_FILE_SPAN(file->path),
                      "the %.*s with id %" PRId64 " is corrupt", SL_STR_ARG(asset->type->type),
                      asset->id);
        return NULL;
    }
    return root;
}
