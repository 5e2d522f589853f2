/* imported_model.h: what every model reader produces, in the file's own right-handed space and
 * units. model.c converts it to Unity's conventions. */
#pragma once

#include "assets/model/blend_shape.h"
#include "assets/model/model_material.h"

typedef struct sl_imported_polygon {
    uint32_t first_corner, corner_count; /* three or more, counter-clockwise */
    uint32_t material;                   /* an index into the node's `materials`, or 0 */
} sl_imported_polygon;

typedef struct sl_imported_weight {
    uint32_t point; /* below point_count */
    float weight;
} sl_imported_weight;

typedef struct sl_imported_bone {
    int node;
    mat4s bind; /* from the mesh node's space to the bone's, in the bind pose */
    SL_LIST(sl_imported_weight) weights;
} sl_imported_bone;

typedef struct sl_imported_mesh {
    uint32_t point_count, corner_count;
    vec3s *points;
    uint32_t *corner_points; /* each below point_count */
    vec3s *normals;          /* these have one value for each corner, or are NULL */
    vec4s *colors;
    vec2s *uvs[SL_UV_SET_COUNT];
    SL_LIST(sl_imported_polygon) polygons;
    SL_LIST(sl_imported_bone) bones;
    sl_blend_shapes blend_shapes; /* their deltas index `points` */
} sl_imported_mesh;

typedef SL_LIST(uint32_t) sl_material_indices;

typedef struct sl_imported_node {
    const char *name; /* its mesh has the same name */
    int parent;       /* an earlier node; -1 at the top, where there may be several */
    mat4s local;      /* to the parent's space, with pivots, offsets and pre-rotation */
    vec3s pivot;      /* the rotation pivot, in the node's own space */
    mat4s geometric;  /* from the mesh's points to the node's space; children do not inherit it */
    bool hidden;
    sl_imported_mesh *mesh;        /* or NULL */
    sl_material_indices materials; /* into the model's */
} sl_imported_node;

typedef struct sl_imported_model {
    float meters_per_unit;
    int up_axis;         /* 0 X, 1 Y, 2 Z */
    bool faces_backward; /* toward -Z, as a VRM 0.x avatar does */
    bool is_linear;      /* its materials are defined for the linear color space */
    bool has_lights;     /* which are not imported */
    SL_LIST(sl_imported_node) nodes;
    SL_LIST(sl_model_material) materials;
} sl_imported_model;
