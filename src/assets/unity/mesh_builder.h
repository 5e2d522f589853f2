/* mesh_builder.h: builds the meshes of sprites, tilemaps and lines, one vertex at a time. */
#pragma once

#include "scene/mesh.h"

/* Start one as `sl_mesh_builder builder = {scratch};`. */
typedef struct sl_mesh_builder {
    sl_arena *scratch;
    SL_LIST(vec3s) positions;
    SL_LIST(vec3s) normals;
    SL_LIST(vec4s) uvs;
    SL_LIST(vec4s) colors;
    SL_LIST(uint32_t) indices;
    SL_LIST(sl_submesh) submeshes;
} sl_mesh_builder;

/* Returns the vertex's index. */
uint32_t sl_mesh_builder_add_vertex(sl_mesh_builder *builder, vec3s position, vec3s normal,
                                    vec2s uv, vec4s color);

/* Adds two triangles. In `corners`, bit 0 of the index steps right and bit 1 steps up. */
void sl_mesh_builder_add_quad(sl_mesh_builder *builder, const uint32_t corners[4]);

/* Makes a submesh of the indices added since the previous one. */
void sl_mesh_builder_end_submesh(sl_mesh_builder *builder);

/* A finalized mesh in `arena`; NULL if there are no triangles. */
const sl_mesh *sl_mesh_builder_finish(const sl_mesh_builder *builder, sl_arena *arena);
