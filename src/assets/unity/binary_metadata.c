/* The table at the head of a binary asset: its classes, objects and external files. */
#include "assets/unity/parsers.h"
#include "assets/unity/type_tree.h"

enum {
    OLDEST_VERSION = 6,  /* Unity 2 */
    NEWEST_VERSION = 22, /* Unity 2020 to 6 */
    HASH_SIZE = 16,
};

typedef struct class_entry {
    int32_t id; /* negative for a script, before format 16 */
    bool stripped;
    const sl_type_tree_node *tree;
} class_entry;

typedef struct table {
    sl_serialized_file *file;
    sl_binary_reader in;
    uint32_t version;
    uint64_t data_offset;
    SL_LIST(class_entry *) classes;
    sl_map classes_by_id;
} table;

static bool report_error(const table *t, sl_diag_code code, const char *reason) {
    sl_diag_error(t->file->diags, code, SL_FILE_SPAN(t->file->path), "%s", reason);
    return false;
}

static void skip_if(table *t, bool present, size_t size) {
    sl_binary_read_bytes(&t->in, present ? size : 0);
}

static bool read_header(table *t) {
    sl_binary_reader *in = &t->in;
    uint64_t table_size = sl_binary_read_unsigned(in, 4);
    uint64_t file_size = sl_binary_read_unsigned(in, 4);
    t->version = (uint32_t)sl_binary_read_unsigned(in, 4);
    t->data_offset = sl_binary_read_unsigned(in, 4);
    if (!in->bytes.length) {
        return report_error(t, SL_E_FORMAT, "the file is empty");
    }
    if (in->failed || !t->version || t->version > UINT8_MAX) {
        return report_error(t, SL_E_FORMAT,
                            "not a Unity asset: expected '%YAML' or a binary header");
    }
    if (t->version < OLDEST_VERSION || t->version > NEWEST_VERSION) {
        return report_error(
            t, SL_E_UNSUPPORTED,
            sl_format(t->file->arena,
                      "binary format %u is unknown; have Unity save its assets as text",
                      t->version));
    }
    skip_if(t, t->version < 9, file_size - table_size - in->offset); /* the table came last */
    t->file->big_endian = sl_binary_read_unsigned(in, 1);
    skip_if(t, t->version >= 9, 3);
    if (t->version >= 22) {
        sl_binary_read_bytes(in, 4 + 8); /* the two sizes again, now that they may pass 4 GiB */
        t->data_offset = sl_binary_read_unsigned(in, 8);
        sl_binary_read_bytes(in, 8);
    }
    in->big_endian = t->file->big_endian;
    if (t->version >= 7) {
        sl_binary_read_string(in); /* Unity's version */
    }
    skip_if(t, t->version >= 8, 4); /* the platform */
    if (t->version >= 13 && !sl_binary_read_unsigned(in, 1) && !in->failed) {
        return report_error(t, SL_E_UNSUPPORTED,
                            "this file comes from a built game and does not describe its fields");
    }
    return true;
}

static void read_class(table *t) {
    sl_binary_reader *in = &t->in;
    class_entry *class = SL_NEW(t->file->arena, class_entry);
    class->id = (int32_t)sl_binary_read_signed(in, 4);
    class->stripped = t->version >= 16 && sl_binary_read_unsigned(in, 1);
    skip_if(t, t->version >= 17, 2); /* the script's index */
    bool is_script = t->version >= 16 ? class->id == SL_CLASS_SCRIPT : class->id < 0;
    skip_if(t, t->version >= 13, is_script ? 2 * HASH_SIZE : HASH_SIZE);
    class->tree = sl_type_tree_read(t->file->arena, in, t->version);
    in->failed |= !class->tree;
    if (t->version >= 21) {
        sl_binary_read_bytes(in, sl_binary_read_unsigned(in, 4) *
                                     4); /* the classes that it depends on */
    }
    SL_PUSH(t->file->arena, &t->classes, class);
    sl_map_put(t->file->arena, &t->classes_by_id, SL_KEY_OF(class->id), class);
}

static int64_t read_id(table *t, bool wide) {
    skip_if(t, t->version >= 14, -t->in.offset % 4);
    return sl_binary_read_signed(&t->in, wide || t->version >= 14 ? 8 : 4);
}

static void read_object(table *t, bool wide_ids) {
    sl_binary_reader *in = &t->in;
    sl_unity_object asset = {.id = read_id(t, wide_ids)};
    sl_binary_reader data = {t->file->bytes};
    sl_binary_read_bytes(&data, t->data_offset);
    sl_binary_read_bytes(&data, sl_binary_read_unsigned(in, t->version >= 22 ? 8 : 4));
    asset.bytes = sl_binary_read_bytes(&data, sl_binary_read_unsigned(in, 4));
    int32_t type = (int32_t)sl_binary_read_signed(in, 4);
    const class_entry *class = NULL;
    if (t->version < 16) {
        class = sl_map_get(&t->classes_by_id, SL_KEY_OF(type));
        asset.class = (sl_unity_class)sl_binary_read_unsigned(in, 2);
    } else if (type >= 0 && (size_t)type < t->classes.count) {
        class = t->classes.items[type];
        asset.class = (sl_unity_class) class->id;
        asset.stripped = class->stripped;
    }
    skip_if(t, t->version < 17, 2); /* the script's index */
    if (t->version == 15 || t->version == 16) {
        asset.stripped = sl_binary_read_unsigned(in, 1);
    }
    in->failed |= data.failed;
    if (class) { /* Unity leaves out the class of a script that it has lost */
        asset.type = class->tree;
        SL_PUSH(t->file->arena, &t->file->assets, asset);
    }
}

static void read_external(table *t) {
    sl_binary_read_string(&t->in);
    sl_str bytes = sl_binary_read_bytes(&t->in, HASH_SIZE);
    sl_buf guid = {.arena = t->file->arena};
    for (size_t i = 0; i < bytes.length; i++) { /* .meta files write the low digit first */
        sl_buf_printf(&guid, "%x%x", bytes.data[i] & 0xF, (uint8_t)bytes.data[i] >> 4);
    }
    SL_PUSH(t->file->arena, &t->file->external_guids, sl_buf_to_str(&guid).data);
    sl_binary_read_bytes(&t->in, 4); /* its type */
    sl_binary_read_string(&t->in);   /* its path, for built-in files */
}

static bool can_continue(table *t) {
    t->in.failed = t->in.failed || sl_serialized_file_exceeds_memory_limit(t->file, 0);
    return !t->in.failed;
}

bool sl_binary_list_objects(sl_serialized_file *file) {
    table t = {.file = file, .in = {file->bytes, .big_endian = true}};
    if (!read_header(&t)) {
        return false;
    }
    for (size_t left = sl_binary_read_unsigned(&t.in, 4); left && can_continue(&t); left--) {
        read_class(&t);
    }
    bool wide_ids = t.version >= 7 && t.version < 14 && sl_binary_read_unsigned(&t.in, 4);
    for (size_t left = sl_binary_read_unsigned(&t.in, 4); left && can_continue(&t); left--) {
        read_object(&t, wide_ids);
    }
    size_t script_count = t.version >= 11 ? sl_binary_read_unsigned(&t.in, 4) : 0;
    for (size_t left = script_count; left && can_continue(&t); left--) {
        sl_binary_read_bytes(&t.in, 4);
        read_id(&t, false);
    }
    for (size_t left = sl_binary_read_unsigned(&t.in, 4); left && can_continue(&t); left--) {
        read_external(&t);
    }
    return !t.in.failed ||
           report_error(&t, SL_E_FORMAT, "the binary asset is corrupt or truncated");
}
