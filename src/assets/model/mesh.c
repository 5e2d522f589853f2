#include "assets/model/mesh.h"

#include "assets/model/tangent_space.h"
#include "base/str.h"

static uint64_t hash_stream(const void *items, size_t count, size_t size, uint64_t seed) {
    return sl_hash(items ? items : "", items ? count * size : 0, seed);
}

static uint64_t compute_mesh_id(const sl_mesh *mesh) {
    size_t count = mesh->vertex_count;
    uint64_t id = hash_stream(mesh->positions, count, sizeof(vec3s), 0);
    id = hash_stream(mesh->normals, count, sizeof(vec3s), id);
    id = hash_stream(mesh->tangents, count, sizeof(vec4s), id);
    id = hash_stream(mesh->colors, count, sizeof(vec4s), id);
    for (int set = 0; set < SL_UV_SET_COUNT; set++) {
        id = hash_stream(mesh->uvs[set], count, sizeof(vec4s), id);
    }
    id = hash_stream(mesh->indices, mesh->index_count, sizeof(uint32_t), id);
    return hash_stream(mesh->submeshes.items, mesh->submeshes.count, sizeof(sl_submesh), id);
}

void sl_mesh_finalize(sl_arena *arena, sl_mesh *mesh) {
    if (!mesh->submeshes.count) {
        SL_PUSH(arena, &mesh->submeshes, (sl_submesh){0, mesh->index_count});
    }
    if (!mesh->normals) {
        sl_mesh_compute_normals(arena, mesh);
    }
    if (!mesh->tangents) {
        sl_mesh_compute_tangents(arena, mesh);
    }
    sl_bounds bounds = mesh->vertex_count ? SL_EMPTY_BOUNDS : (sl_bounds){0};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        bounds = sl_bounds_add(bounds, mesh->positions[i]);
    }
    vec3s center = sl_bounds_get_center(bounds);
    float max_distance_squared = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        max_distance_squared =
            glm_max(glms_vec3_distance2(center, mesh->positions[i]), max_distance_squared);
    }
    mesh->bounds = bounds;
    mesh->radius = sqrtf(max_distance_squared);
    mesh->id = compute_mesh_id(mesh);
}
