/* tangent_space.h: normals and tangents for meshes that have none. Private to src/assets/model. */
#pragma once

#include "assets/model/mesh.h"

/* Each vertex gets the mean of its triangles' normals, weighted by area. */
void sl_mesh_compute_normals(sl_arena *arena, sl_mesh *mesh);

/* Tangents follow increasing u, and are averaged as MikkTSpace does: flattened against the normal
 * and weighted by each corner's angle. */
void sl_mesh_compute_tangents(sl_arena *arena, sl_mesh *mesh);

/* One normal for each of `corner_count` corners, three to a triangle. The triangles that meet at a
 * point are averaged where they differ by no more than `degrees`. */
vec3s *sl_compute_smooth_normals(sl_arena *arena, const vec3s *points, uint32_t point_count,
                                 const uint32_t *corner_points, uint32_t corner_count,
                                 float degrees);

/* Like glms_vec3_normalize, which returns zero for vectors as short as a small triangle's area. */
static inline vec3s sl_vec3_normalize_or_default(vec3s v, vec3s fallback) {
    float length = glms_vec3_norm(v);
    return length > 0 && isfinite(length) ? glms_vec3_scale(v, 1 / length) : fallback;
}

static inline bool sl_matrix_is_mirrored(mat4s matrix) {
    return glms_mat3_det(glms_mat4_pick3(matrix)) < 0;
}

/* Transforms normals as `matrix` transforms their surfaces, even if it is singular. Lengths are not
 * preserved.
 */
static inline mat3s sl_compute_normal_matrix(mat4s matrix) {
    mat3s m = glms_mat4_pick3(matrix);
    mat3s cofactors = {.col = {glms_vec3_cross(m.col[1], m.col[2]),
                               glms_vec3_cross(m.col[2], m.col[0]),
                               glms_vec3_cross(m.col[0], m.col[1])}};
    return glms_mat3_scale(cofactors, sl_matrix_is_mirrored(matrix) ? -1 : 1);
}
