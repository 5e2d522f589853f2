#include "assets/unity/model_ids.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* Counted ids start at the class times this, and go up in twos. */
enum { IDS_PER_CLASS = 100000 };

typedef enum id_scheme {
    COUNTED,     /* until Unity 2018; the .meta file lists them */
    HASHED_NAME, /* Unity 2019.1 and 2019.2 */
    HASHED_PATH,
} id_scheme;

/* What is known of the parts that share a key. */
typedef struct name_collisions {
    SL_LIST(int64_t) registered;
    int64_t taken;
    int64_t given; /* the latest id that one of them got */
} name_collisions;

typedef struct piece {
    int64_t id;
    const name_collisions *whole; /* NULL for a mesh's later pieces */
} piece;

struct sl_model_ids {
    sl_arena *arena;
    id_scheme scheme;
    sl_map by_key;
    SL_LIST(piece) pieces;
};

static name_collisions *get_or_create_collisions(sl_model_ids *ids, const char *key) {
    name_collisions *found = sl_map_get(&ids->by_key, sl_str_from_cstring(key));
    if (!found) {
        found = SL_NEW(ids->arena, name_collisions);
        sl_map_put(ids->arena, &ids->by_key, sl_str_from_cstring(key), found);
    }
    return found;
}

static name_collisions *named(sl_model_ids *ids, int64_t class, sl_str name) {
    return get_or_create_collisions(
        ids, sl_format(ids->arena, "%" PRId64 " %.*s", class, SL_STR_ARG(name)));
}

/* Its `taken` counts the ids of the class that have been given out. */
static name_collisions *get_class_counter(sl_model_ids *ids, int64_t class) {
    return get_or_create_collisions(ids, sl_format(ids->arena, "%" PRId64, class));
}

static int64_t key_as_integer(sl_arena *arena, const sl_unity_node *node) {
    return strtoll(sl_str_copy(arena, node->key), NULL, 10);
}

static void add_listed(sl_model_ids *ids, int64_t class, sl_str name, int64_t id) {
    static const char mark[] = "_MeshPart";
    name_collisions *alike = named(ids, class, name);
    SL_PUSH(ids->arena, &alike->registered, id);

    const char *found = memmem(name.data, name.length, mark, strlen(mark));
    if (!found || class == SL_CLASS_GAME_OBJECT || class == SL_CLASS_TRANSFORM) {
        return;
    }
    sl_str whole = {name.data, (size_t)(found - name.data)};
    if (sl_str_is((sl_str){found, name.length - whole.length}, "_MeshPart0")) {
        piece first = {id, named(ids, class, whole)};
        SL_PUSH(ids->arena, &ids->pieces, first);
    } else if (class == SL_CLASS_MESH) {
        SL_PUSH(ids->arena, &ids->pieces, (piece){id});
    }
}

sl_model_ids *sl_model_ids_create(sl_arena *arena, const sl_unity_node *importer) {
    const sl_unity_node *table = sl_node_find(importer, "internalIDToNameTable");
    bool by_path = sl_node_get_integer(importer, "meshes.fileIdsGeneration", 1) == 2;
    sl_model_ids *ids = SL_NEW(arena, sl_model_ids);
    *ids = (sl_model_ids){arena, by_path ? HASHED_PATH : table ? HASHED_NAME : COUNTED};
    SL_EACH_CHILD(entry, sl_node_find(importer, "fileIDToRecycleName")) {
        int64_t id = key_as_integer(arena, entry);
        add_listed(ids, id / IDS_PER_CLASS, sl_node_get_text(entry, ""), id);
        name_collisions *class = get_class_counter(ids, id / IDS_PER_CLASS);
        class->taken = SL_MAX(class->taken, id % IDS_PER_CLASS / 2 + 1);
    }
    SL_EACH_CHILD(entry, table) {
        const sl_unity_node *id =
            sl_node_get_first(sl_node_find(entry, "first")); /* keyed by its class */
        if (id) {
            add_listed(ids, key_as_integer(arena, id), sl_node_get_text(entry, "second"),
                       sl_node_get_integer(id, "", 0));
        }
    }
    return ids;
}

static int64_t derive_id(sl_model_ids *ids, sl_unity_class class, const char *class_name,
                         const char *name, const char *path) {
    if (ids->scheme == COUNTED) {
        return (int64_t) class * IDS_PER_CLASS + 2 * get_class_counter(ids, class)->taken++;
    }
    if (ids->scheme == HASHED_PATH && path) {
        name =
            class == SL_CLASS_GAME_OBJECT ? path : sl_format(ids->arena, "%s/%s", path, class_name);
    }
    const char *key = sl_format(ids->arena, "Type:%s->%s", class_name, name);
    const char *numbered =
        sl_format(ids->arena, "%s%" PRId64, key, get_or_create_collisions(ids, key)->taken++);
    return (int64_t)XXH64(numbered, strlen(numbered), 0);
}

int64_t sl_model_ids_allocate(sl_model_ids *ids, sl_unity_class class, const char *class_name,
                              const char *name, const char *path) {
    name_collisions *alike = named(ids, class, sl_str_from_cstring(name));
    alike->given = (size_t)alike->taken < alike->registered.count
                       ? alike->registered.items[alike->taken++]
                       : derive_id(ids, class, class_name, name, path);
    return alike->given;
}

void sl_model_ids_alias_mesh_parts(const sl_model_ids *ids, sl_serialized_file *file,
                                   sl_unity_object *empty_mesh) {
    for (size_t i = 0; i < ids->pieces.count; i++) {
        const piece *p = &ids->pieces.items[i];
        if (!sl_serialized_file_find_object(file, p->id)) {
            sl_unity_object *whole =
                p->whole ? sl_serialized_file_find_object(file, p->whole->given) : empty_mesh;
            sl_map_put(file->arena, &file->by_id, SL_KEY_OF(p->id), whole);
        }
    }
}
