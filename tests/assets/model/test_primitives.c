#include "assets/model/skin.h"
#include "checks.h"

static uint32_t count_unique_positions(const sl_mesh *mesh) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t first = 0;
        while (glms_vec3_distance2(mesh->positions[first], mesh->positions[i]) > 1e-10F) {
            first++;
        }
        count += first == i;
    }
    return count;
}

static void test_primitives_have_unity_sizes_counts_and_handedness(void **state) {
    fixture *f = *state;
    const struct {
        uint32_t triangles, position_count;
        vec3s extent;
    } expected[SL_PRIMITIVE_COUNT] = {
        [SL_SPHERE] = {768, 386, {{0.5F, 0.5F, 0.5F}}},
        [SL_CUBE] = {12, 8, {{0.5F, 0.5F, 0.5F}}},
        [SL_QUAD] = {2, 4, {{0.5F, 0.5F, 0}}},
        [SL_PLANE] = {200, 121, {{5, 0, 5}}},
        [SL_CAPSULE] = {832, 418, {{0.5F, 1, 0.5F}}},
        [SL_CYLINDER] = {80, 42, {{0.5F, 1, 0.5F}}},
        [SL_TORUS] = {2304, 1152, {{0.5F, 0.15F, 0.5F}}},
    };
    for (sl_primitive p = 0; p < SL_PRIMITIVE_COUNT; p++) {
        const sl_mesh *mesh = sl_primitive_create(f->arena, p);
        assert_int_equal(mesh->index_count, expected[p].triangles * 3);
        assert_int_equal(count_unique_positions(mesh), expected[p].position_count);
        assert_vector(mesh->bounds.max, expected[p].extent.x, expected[p].extent.y,
                      expected[p].extent.z);
        assert_vector(sl_bounds_get_center(mesh->bounds), 0, 0, 0);
        assert_outward(mesh);
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            vec3s tangent = glms_vec3(mesh->tangents[i]);
            assert_float_equal(mesh->tangents[i].w, -1, 0);
            assert_float_equal(glms_vec3_norm(tangent), 1, 1e-4);
            assert_float_equal(glms_vec3_dot(tangent, mesh->normals[i]), 0, 1e-3);
            assert_true(mesh->uvs[0][i].x >= -1e-6F && mesh->uvs[0][i].x <= 1 + 1e-6F);
        }
    }
}

static void test_primitives_have_unity_uvs_and_tangents(void **state) {
    fixture *f = *state;
    const struct {
        sl_primitive primitive;
        vec3s position, normal, tangent;
        vec2s uv;
    } probes[] = {
        {SL_QUAD, {{0.5F, -0.5F, 0}}, {{0, 0, -1}}, {{1, 0, 0}}, {{1, 0}}},
        {SL_PLANE, {{-3, 0, 4}}, {{0, 1, 0}}, {{-1, 0, 0}}, {{0.8F, 0.1F}}},
        {SL_CUBE, {{0.5F, 0.5F, 0.5F}}, {{0, 0, 1}}, {{-1, 0, 0}}, {{0, 1}}},
        {SL_CUBE, {{0.5F, 0.5F, -0.5F}}, {{0, 0, -1}}, {{-1, 0, 0}}, {{0, 0}}},
        {SL_CUBE, {{0.5F, -0.5F, 0.5F}}, {{0, -1, 0}}, {{-1, 0, 0}}, {{0, 1}}},
        {SL_CUBE, {{0.5F, -0.5F, 0.5F}}, {{1, 0, 0}}, {{0, 0, 1}}, {{1, 0}}},
        {SL_CYLINDER, {{0, 1, 0.5F}}, {{0, 0, 1}}, {{-1, 0, 0}}, {{0.5F, 1}}},
        {SL_CYLINDER, {{0, -1, -0.5F}}, {{0, 0, -1}}, {{1, 0, 0}}, {{0.5F, 0}}},
        {SL_CYLINDER, {{0.5F, -1, 0}}, {{0, -1, 0}}, {{1, 0, 0}}, {{0.995F, 0.5F}}},
        {SL_SPHERE, {{0, 0, -0.5F}}, {{0, 0, -1}}, {{1, 0, 0}}, {{0.25F, 0.5F}}},
        /* 23.11 degrees from the axis, as measured on Unity's. */
        {SL_SPHERE,
         {{0.1962F, 0, -0.4599F}},
         {{0.392F, 0, -0.92F}},
         {{0.92F, 0, 0.392F}},
         {{0.3142F, 0.5F}}},
        {SL_CAPSULE, {{0, 0.5F, -0.5F}}, {{0, 0.05F, -0.9988F}}, {{1, 0, 0}}, {{0.75F, 0.746F}}},
    };
    for (size_t p = 0; p < SL_COUNT(probes); p++) {
        const sl_mesh *mesh = sl_primitive_create(f->arena, probes[p].primitive);
        uint32_t i = 0;
        while (glms_vec3_distance(mesh->positions[i], probes[p].position) > 1e-3F ||
               glms_vec3_distance(mesh->normals[i], probes[p].normal) > 2e-3F) {
            assert_true(++i < mesh->vertex_count);
        }
        assert_vector(mesh->uvs[0][i], probes[p].uv.x, probes[p].uv.y, 0);
        assert_true(glms_vec3_distance(glms_vec3(mesh->tangents[i]), probes[p].tangent) < 0.02F);
    }
}

static void test_finalize_adds_normals_tangents_and_an_id(void **state) {
    fixture *f = *state;
    vec3s positions[] = {{{0, 0, 0}}, {{0, 1e-6F, 0}}, {{1e-6F, 0, 0}}};
    sl_mesh mesh = {.vertex_count = 3,
                    .index_count = 3,
                    .positions = positions,
                    .indices = (uint32_t[]){0, 1, 2}};
    sl_mesh_finalize(f->arena, &mesh);
    assert_vector(mesh.normals[2], 0, 0, -1);
    assert_vector(mesh.tangents[2], 1, 0, 0);
    assert_int_equal(mesh.submeshes.items[0].index_count, 3);
    uint64_t id = mesh.id;
    sl_mesh_finalize(f->arena, &mesh);
    assert_int_equal(mesh.id, id);
    positions[1].y = 2;
    sl_mesh_finalize(f->arena, &mesh);
    assert_int_not_equal(mesh.id, id);
}

static void test_pose_blends_bones_by_weight(void **state) {
    fixture *f = *state;
    const sl_mesh *quad = sl_primitive_create(f->arena, SL_QUAD);
    sl_bone_weights weights[4] = {{{0, 1}, {0.25F, 0.25F}}, {{1}, {1}}, {{7}, {1}}};
    mat4s binds[] = {GLMS_MAT4_IDENTITY, glms_translate_make((vec3s){{0, 0, -1}})};
    mat4s bones[] = {GLMS_MAT4_IDENTITY, glms_translate_make((vec3s){{0, 0, 5}})};
    const sl_mesh *posed =
        sl_mesh_apply_skin(f->arena, quad, &(sl_skin){2, NULL, binds, weights}, bones);
    const float depths[] = {2, 4, 0, 0};
    for (int i = 0; i < 4; i++) {
        assert_vector(posed->positions[i], quad->positions[i].x, quad->positions[i].y, depths[i]);
    }
    assert_float_equal(posed->bounds.max.z, 4, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_primitives_have_unity_sizes_counts_and_handedness),
        FIXTURE_TEST(test_primitives_have_unity_uvs_and_tangents),
        FIXTURE_TEST(test_finalize_adds_normals_tangents_and_an_id),
        FIXTURE_TEST(test_pose_blends_bones_by_weight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
