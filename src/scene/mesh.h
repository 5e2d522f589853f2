/* mesh.h: triangles in Unity's space: left-handed, clockwise front faces. */
#pragma once

#include "base/arena.h"
#include "base/vector_math.h"

enum { SL_UV_SET_COUNT = 4 };

typedef struct sl_submesh {
    uint32_t first_index, index_count;
} sl_submesh;

typedef struct sl_mesh {
    uint64_t id; /* equal ids mean equal data, and share GL buffers */
    uint32_t vertex_count, index_count;
    vec3s *positions;
    vec3s *normals;
    vec4s *tangents;
    vec4s *colors;               /* optional */
    vec4s *uvs[SL_UV_SET_COUNT]; /* each optional; unused components are (0, 1) */
    uint32_t *indices;           /* all below vertex_count */
    SL_LIST(sl_submesh) submeshes;
    sl_bounds bounds;
    float radius; /* of the smallest sphere about the bounds' centre that holds every vertex */
} sl_mesh;
