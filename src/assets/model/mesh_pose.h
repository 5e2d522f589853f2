/* mesh_pose.h: the inputs of a deformed mesh, which the viewer keeps to change its weights. */
#pragma once

#include "assets/model/model.h"

typedef struct sl_mesh_pose {
    const sl_mesh *mesh;
    sl_blend_shapes shapes;
    float *weights;      /* one for each shape */
    const sl_skin *skin; /* or NULL */
    const mat4s *bone_to_object;
    bool is_edited; /* `weights` has changed since the object's mesh was computed */
} sl_mesh_pose;

/* The pose of a node's mesh. `overrides` may be NULL. */
sl_mesh_pose *sl_model_create_pose(sl_arena *arena, const sl_model *model, size_t node_index,
                                   const mat4s *matrices, sl_blend_overrides *overrides);

/* Applies the blend shapes, then the skin. */
const sl_mesh *sl_mesh_pose_evaluate(sl_arena *arena, const sl_mesh_pose *pose);
