/* skin.h: meshes that follow bones. */
#pragma once

#include "assets/model/mesh.h"

enum { SL_BONES_PER_VERTEX = 4 };

typedef struct sl_bone_weights {
    uint32_t bones[SL_BONES_PER_VERTEX];
    float weights[SL_BONES_PER_VERTEX];
} sl_bone_weights;

typedef struct sl_skin {
    size_t bone_count;
    int *bone_nodes;           /* in the model */
    mat4s *bind_poses;         /* from the mesh's space to each bone's */
    sl_bone_weights *vertices; /* one for each of the mesh's */
} sl_skin;

/* A finished copy of a finished mesh, with each bone at `bone_to_object`. It shares the data that
 * a pose leaves alone. A vertex with no weight on a known bone stays where it is. */
sl_mesh *sl_mesh_apply_skin(sl_arena *arena, const sl_mesh *mesh, const sl_skin *skin,
                            const mat4s *bone_to_object);
