/* blend_shape.h: blend shapes (morph targets), with Unity's weights from 0 to 100. */
#pragma once

#include "assets/model/mesh.h"

typedef struct sl_vertex_delta {
    uint32_t vertex; /* below the mesh's vertex count */
    vec3s position, normal;
} sl_vertex_delta;

typedef struct sl_blend_frame {
    float weight; /* at which the deltas apply in full */
    SL_LIST(sl_vertex_delta) deltas;
} sl_blend_frame;

typedef struct sl_blend_shape {
    const char *name;
    float default_weight;
    SL_LIST(sl_blend_frame) frames; /* by increasing weight */
} sl_blend_shape;

typedef SL_LIST(sl_blend_shape) sl_blend_shapes;

#define SL_FULL_BLEND_WEIGHT 100.0F

/* A weight that replaces the default or saved one of every shape with this name. */
typedef struct sl_blend_override {
    const char *name;
    float weight;
    bool is_used;
} sl_blend_override;

typedef struct sl_blend_overrides {
    SL_LIST(sl_blend_override) entries;
    sl_arena *arena;
    sl_string_list known_names; /* of the shapes seen so far, for suggestions; in `arena` */
} sl_blend_overrides;

/* Returns each shape's default weight. */
float *sl_blend_shapes_get_default_weights(sl_arena *arena, const sl_blend_shapes *shapes);

/* Updates `weights`, one for each shape, and marks the entries that it used. "Smile" also matches
 * Maya's "blendShape1.Smile". `overrides` may be NULL. */
void sl_blend_overrides_apply(sl_blend_overrides *overrides, const sl_blend_shapes *shapes,
                              float *weights);

/* Returns a deformed copy that shares unchanged data, or `mesh` itself if every weight is 0. */
const sl_mesh *sl_mesh_apply_blend_shapes(sl_arena *arena, const sl_mesh *mesh,
                                          const sl_blend_shapes *shapes, const float *weights);
