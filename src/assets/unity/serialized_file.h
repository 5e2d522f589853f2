/* serialized_file.h: a Unity file, text or binary, as a table of objects. An object's fields are
 * parsed when first asked for, so the particle systems and scripts that fill scenes cost next to
 * nothing.
 */
#pragma once

#include "assets/unity/node.h"

/* Unity's ids for the classes that are read. */
typedef enum sl_unity_class {
    SL_CLASS_GAME_OBJECT = 1,
    SL_CLASS_TRANSFORM = 4,
    SL_CLASS_CAMERA = 20,
    SL_CLASS_MATERIAL = 21,
    SL_CLASS_MESH_RENDERER = 23,
    SL_CLASS_TEXTURE = 28,
    SL_CLASS_GRAPHICS_SETTINGS = 30,
    SL_CLASS_MESH_FILTER = 33,
    SL_CLASS_MESH = 43,
    SL_CLASS_SKYBOX = 45,
    SL_CLASS_QUALITY_SETTINGS = 47,
    SL_CLASS_TAG_MANAGER = 78,

    SL_CLASS_CUBEMAP = 89,
    SL_CLASS_RENDER_SETTINGS = 104,
    SL_CLASS_LIGHT = 108,
    SL_CLASS_SCRIPT = 114,
    SL_CLASS_TEXTURE_3D = 117,
    SL_CLASS_PROJECTOR = 119,
    SL_CLASS_LINE_RENDERER = 120,
    SL_CLASS_PLAYER_SETTINGS = 129,
    SL_CLASS_SKINNED_RENDERER = 137,
    SL_CLASS_LIGHTMAP_SETTINGS = 157,
    SL_CLASS_TEXTURE_ARRAY = 187,
    SL_CLASS_LOD_GROUP = 205,
    SL_CLASS_PARTICLE_SYSTEM = 198,
    SL_CLASS_SORTING_GROUP = 210,
    SL_CLASS_SPRITE_RENDERER = 212,

    SL_CLASS_REFLECTION_PROBE = 215,
    SL_CLASS_LIGHT_PROBE_GROUP = 220,
    SL_CLASS_RECT_TRANSFORM = 224,
    SL_CLASS_SPRITE_MASK = 331,
    SL_CLASS_PREFAB = 1001,

    SL_CLASS_GRID = 156049354,
    SL_CLASS_TILEMAP_RENDERER = 483693784,
    SL_CLASS_TILEMAP = 1839735485,
} sl_unity_class;

typedef struct sl_type_tree_node sl_type_tree_node;

typedef struct sl_unity_object {
    int64_t id;
    sl_unity_class class; /* any of Unity's, not only those above */
    bool stripped;        /* a placeholder for an object inside a prefab instance */
    sl_serialized_file *file;
    sl_str bytes;
    const sl_type_tree_node *type; /* in a binary file */
    const sl_unity_node *fields;   /* use sl_unity_object_get_fields */
} sl_unity_object;

typedef struct sl_model sl_model;

struct sl_serialized_file {
    const char *path;
    const sl_source *source; /* has no text unless the user can open the file as text */
    sl_str bytes;
    SL_LIST(sl_unity_object) assets;
    sl_map by_id;
    sl_string_list external_guids; /* which a binary file's references count from 1 */
    bool big_endian;
    const sl_model *model; /* if the file describes a model; see model_prefab.h */
    sl_arena *arena;
    sl_diags *diags;
};

enum { SL_MAX_UNITY_MEMORY = 1 << 30 }; /* for one load; a scene takes about 6 KiB an object */

/* Borrows `path` and `bytes`, which must be NUL-terminated. NULL on failure. */
sl_serialized_file *sl_serialized_file_open(sl_arena *arena, const char *path, sl_str bytes,
                                            sl_diags *diags);

/* The tree of a .meta file, which is one plain YAML document. NULL on failure. */
const sl_unity_node *sl_meta_parse(sl_arena *arena, const char *path, sl_str bytes,
                                   sl_diags *diags);

/* These accept and give NULL. */
sl_unity_object *sl_serialized_file_find_object(const sl_serialized_file *file, int64_t id);
sl_unity_object *sl_serialized_file_find_class(const sl_serialized_file *file,
                                               sl_unity_class class); /* the first */

/* If the object is corrupt, that is an error and it has no fields. NULL only if `asset` is. */
const sl_unity_node *sl_unity_object_get_fields(sl_unity_object *asset);

/* Whether `more` bytes would pass SL_MAX_UNITY_MEMORY, which is then reported. */
bool sl_serialized_file_exceeds_memory_limit(const sl_serialized_file *file, size_t more);
