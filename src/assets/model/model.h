/* model.h: a model file's nodes and meshes, converted as Unity's importer converts them. */
#pragma once

#include "assets/model/blend_shape.h"
#include "assets/model/model_material.h"
#include "assets/model/skin.h"
#include "platform/file.h"

typedef struct sl_model_node {
    const char *name;
    int parent; /* an earlier node; -1 for the root, which comes first */
    vec3s position, scale;
    versors rotation;
    sl_mesh *mesh; /* or NULL */
    const char *mesh_name;
    const sl_skin *skin; /* or NULL */
    bool hidden;
    sl_blend_shapes blend_shapes;
    /* One for each submesh. Submeshes come in order of first use by a polygon. */
    SL_LIST(const sl_model_material *) materials;
} sl_model_node;

/* If a file other than an OBJ has exactly one top node, that is the root; otherwise the root is
 * an unnamed parent of them all. There may be no mesh at all. */
typedef struct sl_model {
    SL_LIST(sl_model_node) nodes;
    bool faces_backward, is_linear, has_lights; /* as in sl_imported_model */
} sl_model;

typedef struct sl_model_import {
    float scale;             /* 0 means 1 */
    bool ignore_file_units;  /* otherwise they are converted to meters */
    bool compute_normals;    /* even where the file has its own */
    float smoothing_angle;   /* degrees, for computed normals; 0 means 60 */
    bool preserve_hierarchy; /* make the unnamed root even over a single top node */
    bool bake_axes;          /* rotate a Z-up file's vertices, not its top nodes */
    bool swap_uvs;           /* the first two sets */
} sl_model_import;

enum { SL_MAX_MODEL_TRIANGLES = 8 << 20 }; /* which take about 3 GiB to load */

/* OBJ, FBX, glTF, GLB, VRM, Collada, PLY, STL or 3DS. `import` may be NULL. The model lives in
 * `arena`; NULL on failure. */
sl_model *sl_model_read(sl_arena *arena, const sl_read_desc *file, const sl_model_import *import,
                        sl_diags *diags);

/* The same for a file's content in memory, with the default settings. */
sl_model *sl_model_decode(sl_arena *arena, const sl_read_desc *file, sl_str bytes, sl_diags *diags);

/* Each node's matrix to the space of the root's parent. */
mat4s *sl_model_compute_matrices(sl_arena *arena, const sl_model *model);

/* The mesh of a node, with its blend shapes and its skin applied. `overrides` may be NULL. */
const sl_mesh *sl_model_pose_mesh(sl_arena *arena, const sl_model *model, size_t node_index,
                                  const mat4s *matrices, sl_blend_overrides *overrides);

/* An entire model as one mesh. */
typedef struct sl_merged_mesh {
    const sl_mesh *mesh;
    sl_string_list material_names; /* one for each submesh */
} sl_merged_mesh;

/* Reads a model with Unity's default settings, and merges its visible nodes, posed and transformed
 * as the file has them. Each material has one submesh. NULL on failure, or if there is nothing to
 * draw. */
const sl_merged_mesh *sl_merged_mesh_read(sl_arena *arena, const sl_read_desc *file,
                                          sl_diags *diags);

/* The same for a model that is already read, with other blend shape weights. `file` names it. */
const sl_merged_mesh *sl_merged_mesh_create(sl_arena *arena, const sl_model *model,
                                            const sl_read_desc *file, sl_blend_overrides *overrides,
                                            sl_diags *diags);
