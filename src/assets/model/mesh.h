/* mesh.h: mesh finalization and the primitives. */
#pragma once

#include "scene/mesh.h"

/* Makes any missing normals and tangents, and a submesh if there is none; sets `bounds`, `radius`
 * and `id`. Every mesh passes through here before it is drawn. */
void sl_mesh_finalize(sl_arena *arena, sl_mesh *mesh);

typedef enum sl_primitive {
    SL_SPHERE,
    SL_CUBE,
    SL_QUAD,
    SL_PLANE,
    SL_CAPSULE,
    SL_CYLINDER,
    SL_TORUS,
    SL_PRIMITIVE_COUNT
} sl_primitive;

const char *sl_primitive_get_name(sl_primitive primitive);
sl_mesh *sl_primitive_create(sl_arena *arena, sl_primitive primitive);
