/* checks.h: what the tests of primitives and of models both assert. */
#pragma once

#include "assets/model/mesh.h"
#include "support/fixture.h"

#define assert_vector(v, X, Y, Z)                                                                  \
    (assert_float_equal((v).x, X, 2e-3), assert_float_equal((v).y, Y, 2e-3),                       \
     assert_float_equal((v).z, Z, 2e-3))

/* Fails unless every triangle is clockwise from the side that its normals face. Returns the area.
 */
static inline float assert_outward(const sl_mesh *mesh) {
    float area = 0;
    for (const uint32_t *i = mesh->indices; i < mesh->indices + mesh->index_count; i += 3) {
        vec3s a = mesh->positions[i[0]];
        vec3s facing = glms_vec3_cross(glms_vec3_sub(mesh->positions[i[1]], a),
                                       glms_vec3_sub(mesh->positions[i[2]], a));
        assert_true(glms_vec3_dot(facing, mesh->normals[i[0]]) > 0);
        area += glms_vec3_norm(facing) / 2;
    }
    return area;
}
