/* model_ids.h: the ids by which scenes refer to the parts of a model. */
#pragma once

#include "assets/unity/serialized_file.h"

typedef struct sl_model_ids sl_model_ids;

/* `importer` is the ModelImporter of the .meta file, or NULL. */
sl_model_ids *sl_model_ids_create(sl_arena *arena, const sl_unity_node *importer);

/* The id of the next part of that class and name. `path` is its node's, as "//RootNode/root/Arm",
 * or NULL for a mesh or material. */
int64_t sl_model_ids_allocate(sl_model_ids *ids, sl_unity_class class, const char *class_name,
                              const char *name, const char *path);

/* Until 2017.3 Unity cut a large mesh into "NAME_MeshPart0", "NAME_MeshPart1" and so on. The first
 * piece's ids lead to the whole mesh and its components, and the other pieces to `empty_mesh`.
 * Call this once every part has its id. */
void sl_model_ids_alias_mesh_parts(const sl_model_ids *ids, sl_serialized_file *file,
                                   sl_unity_object *empty_mesh);
