#include "assets/unity/serialized_file.h"

#include "assets/unity/parsers.h"
#include "assets/unity/unity.h"

#include <string.h>

bool sl_unity_is_text(sl_str bytes) {
    static const char mark[] = "%YAML";
    enum { BYTE_ORDER_MARK = 3 };
    size_t head = SL_MIN(bytes.length, BYTE_ORDER_MARK + strlen(mark));
    return head && memmem(bytes.data, head, mark, strlen(mark));
}

static sl_serialized_file *create_file(sl_arena *arena, const char *path, sl_str bytes,
                                       bool is_text, sl_diags *diags) {
    sl_source *source = is_text ? sl_source_create(arena, path, bytes) : SL_NEW(arena, sl_source);
    source->path = path;
    sl_serialized_file *file = SL_NEW(arena, sl_serialized_file);
    *file = (sl_serialized_file){.path = path,
                                 .source = source,
                                 .bytes = is_text ? source->text : bytes,
                                 .arena = arena,
                                 .diags = diags};
    return file;
}

sl_serialized_file *sl_serialized_file_open(sl_arena *arena, const char *path, sl_str bytes,
                                            sl_diags *diags) {
    bool is_text = sl_unity_is_text(bytes);
    sl_serialized_file *file = create_file(arena, path, bytes, is_text, diags);
    if (!(is_text ? sl_yaml_list_objects(file) : sl_binary_list_objects(file))) {
        return NULL;
    }
    for (size_t i = 0; i < file->assets.count; i++) {
        sl_unity_object *asset = &file->assets.items[i];
        asset->file = file;
        sl_map_put(arena, &file->by_id, SL_KEY_OF(asset->id), asset);
    }
    return file;
}

const sl_unity_node *sl_meta_parse(sl_arena *arena, const char *path, sl_str bytes,
                                   sl_diags *diags) {
    const sl_serialized_file *file = create_file(arena, path, bytes, true, diags);
    return sl_yaml_parse(file, file->bytes);
}

sl_unity_object *sl_serialized_file_find_object(const sl_serialized_file *file, int64_t id) {
    return file ? sl_map_get(&file->by_id, SL_KEY_OF(id)) : NULL;
}

sl_unity_object *sl_serialized_file_find_class(const sl_serialized_file *file,
                                               sl_unity_class class) {
    for (size_t i = 0; file && i < file->assets.count; i++) {
        if (file->assets.items[i].class == class) {
            return &file->assets.items[i];
        }
    }
    return NULL;
}

const sl_unity_node *sl_unity_object_get_fields(sl_unity_object *asset) {
    if (asset && !asset->fields) {
        /* In text, the fields lie under one key, which is the name of the class. */
        const sl_unity_node *fields =
            asset->type ? sl_binary_parse(asset)
                        : sl_node_get_first(sl_yaml_parse(asset->file, asset->bytes));
        const sl_unity_node none = {.kind = SL_NODE_MAP, .file = asset->file};
        asset->fields = fields ? fields : sl_copy(asset->file->arena, &none, 1, sizeof none);
    }
    return asset ? asset->fields : NULL;
}

bool sl_serialized_file_exceeds_memory_limit(const sl_serialized_file *file, size_t more) {
    bool too_large = sl_arena_get_used_bytes(file->arena) + more > SL_MAX_UNITY_MEMORY;
    if (too_large) {
        sl_diag_error(file->diags, SL_E_LIMIT, SL_FILE_SPAN(file->path),
                      "the objects exceed the memory limit of %d MiB", SL_MAX_UNITY_MEMORY >> 20);
    }
    return too_large;
}
