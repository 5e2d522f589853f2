#include "render/probe_filter.h"
#include "render/view.h"
#include "support/fixture.h"

static void test_sphere_is_bounded_by_its_tangents(void **state) {
    (void)state;
    sl_view view = sl_view_create(sl_view_compute_matrix(glms_mat4_identity()),
                                  glms_perspective(GLM_PI_2f, 1, 0.1F, 100));
    /* Seen from twice its radius, a sphere spans 30 degrees each way: 57.7% of the half width. */
    sl_pixel_rect ahead = sl_view_compute_sphere_rect(&view, (vec3s){{0, 0, 2}}, 1, 200, 200);
    assert_memory_equal(&ahead, (&(sl_pixel_rect){42, 42, 158, 158}), sizeof ahead);
    sl_pixel_rect around = sl_view_compute_sphere_rect(&view, (vec3s){{0, 0, -0.5F}}, 1, 200, 200);
    assert_memory_equal(&around, (&(sl_pixel_rect){0, 0, 200, 200}), sizeof around);
    assert_true(sl_pixel_rect_is_empty(
        sl_view_compute_sphere_rect(&view, (vec3s){{9, 0, 2}}, 1, 200, 200)));
}

static void test_cube_faces_and_directions_are_inverses(void **state) {
    (void)state;
    for (int face = 0; face < 6; face++) {
        float s = 0;
        float t = 0;
        vec3s direction = sl_cube_get_direction(face, 0.25F, -0.5F);
        assert_int_equal(sl_cube_find_face(glms_vec3_scale(direction, 3), &s, &t), face);
        assert_float_equal(s, 0.25F, 1e-6);
        assert_float_equal(t, -0.5F, 1e-6);
        vec4s clip = glms_mat4_mulv(
            sl_view_create_for_cube_face(glms_vec3_zero(), face, 0.1F, 9).view_projection,
            glms_vec4(direction, 1));
        assert_float_equal(clip.x / clip.w, 0.25F, 1e-5);
        assert_float_equal(clip.y / clip.w, -0.5F, 1e-5);
    }
}

static float evaluate_red(const sl_harmonics *h, vec3s n) {
    return glms_vec4_dot(h->a[0], glms_vec4(n, 1)) +
           glms_vec4_dot(h->b[0], (vec4s){{n.x * n.y, n.y * n.z, n.z * n.z, n.z * n.x}}) +
           h->c.x * (n.x * n.x - n.y * n.y);
}

static void test_harmonics_fit_a_light_from_any_side(void **state) {
    (void)state;
    vec3s light = glms_vec3_normalize((vec3s){{1, -2, 3}});
    vec3s normal = glms_vec3_normalize((vec3s){{3, 1, 2}});
    sl_harmonics harmonics = {0};
    sl_harmonics_add_light(&harmonics, light, glms_vec3_one());
    float m = glms_vec3_dot(light, normal);
    assert_float_equal(evaluate_red(&harmonics, normal), 0.25F + m / 2 + 5 * (3 * m * m - 1) / 32,
                       1e-5);
}

static void test_rougher_levels_spread_light_further(void **state) {
    fixture *f = *state;
    uint8_t first_face_white[6 * 4] = {255, 255, 255, 255};
    sl_image image = {
        .shape = SL_IMAGE_CUBE, .width = 1, .height = 1, .layers = 6, .bytes = first_face_white};
    sl_probe_request request = {.cube = &image, .is_sampled = true, .linear = true, .intensity = 1};
    sl_probe_output output = sl_probe_compute(f->arena, &request, (sl_cube){0});
    const sl_cube *levels = output.levels;
    float last = 1.001F;
    for (int level = 1; level < SL_PROBE_LEVEL_COUNT - 1; level++) {
        int size = levels[level].size;
        float middle = levels[level].texels[size / 2 * size + size / 2].x;
        assert_true(middle <= last && middle > 0.3F);
        last = middle + 0.001F;
    }
    assert_true(last < 0.7F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_sphere_is_bounded_by_its_tangents),
        FIXTURE_TEST(test_cube_faces_and_directions_are_inverses),
        FIXTURE_TEST(test_harmonics_fit_a_light_from_any_side),
        FIXTURE_TEST(test_rougher_levels_spread_light_further),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
