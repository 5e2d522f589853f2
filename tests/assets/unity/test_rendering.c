/* Unity's files through every stage, down to pixels. */
#include "project_fixture.h"
#include "support/render_fixture.h"

/* clang-format off */
#define RED_MATERIAL                                                                               \
    "--- !u!21 &2100000\nMaterial: {m_Shader: " BUILT_IN(10755) ", m_SavedProperties: "            \
    "{m_Colors: [{_Color: {r: .8, g: 0, b: 0, a: 1}}]}}\n"

static void test_renders_a_scene_and_a_material(void **state) {
    fixture *f = *state;
    const sl_image *picture = render_file(f, fixture_write(f, "Assets/Main.unity", YAML
        OBJECT(1, "", "m_LocalPosition: {z: -5}")
        COMPONENT(1, 2, 20, "orthographic: 1, orthographic size: 1, m_BackGroundColor: {r: 0, b: 1}")
        OBJECT(2, "", "m_LocalPosition: {x: .5, y: .5}")
        SHOWS(2, BUILT_IN(10210), "{fileID: 2100000}") RED_MATERIAL));
    assert_pixel(picture, 0.75F, 0.75F, (vec3s){{0.8F, 0, 0}}, 1);
    assert_pixel(picture, 0.25F, 0.75F, (vec3s){{0, 0, 1}}, 1);
    assert_pixel(picture, 0.75F, 0.25F, (vec3s){{0, 0, 1}}, 1);

    picture = render_file(f, fixture_write(f, "Assets/Red.mat", YAML RED_MATERIAL));
    assert_pixel(picture, 0.5F, 0.5F, (vec3s){{0.8F, 0, 0}}, 1);
}
/* clang-format on */

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(test_renders_a_scene_and_a_material)};
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
