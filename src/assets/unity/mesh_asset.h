/* mesh_asset.h: a mesh whose vertices lie in a Unity file. */
#pragma once

#include "assets/model/model.h"
#include "assets/unity/serialized_file.h"

/* A node that has only a mesh, and perhaps a skin with no `bone_nodes`. It lives in `arena`. The
 * mesh is NULL if it is empty, or on failure. */
const sl_model_node *sl_mesh_asset_read(sl_arena *arena, sl_unity_object *asset);
