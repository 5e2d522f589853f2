/* test_deferred.c: the graphics API's conventions, and the deferred paths against the forward one.
 */
#include "gl/scene_fixture.h"

#define PERSPECTIVE_VIEW                                                                           \
    "'size': [64, 64], 'camera': {'position': [0, 2.5, -4], 'lookAt': [0, 0, 0], 'far': 50}"

/* Every type of light, each with a shadow. */
#define LIGHTS                                                                                     \
    "'lights': [{'rotation': [50, 30, 0], 'intensity': 0.4, 'shadows': 'soft'},"                   \
    "{'type': 'point', 'position': [-1, 1.5, -1], 'range': 5, 'shadows': 'hard'},"                 \
    "{'type': 'spot', 'position': [1, 3, 0], 'lookAt': [0, 0, 0], 'spotAngle': 60, 'shadows': "    \
    "'hard'}]"

static const sl_image *render_path(fixture *f, const char *path, const char *keys,
                                   const char *material) {
    return render_scene(f,
                        PERSPECTIVE_VIEW
                        ", 'renderingPath': '%s', %s, 'objects': [{'mesh': 'plane', 'material': "
                        "%s}, {'position': [0, 0.6, 0], 'material': %s}]",
                        path, keys, material, material);
}

static void assert_paths_match(fixture *f, const char *path, const char *keys,
                               const char *material) {
    const sl_image *forward = render_path(f, "forward", keys, material);
    const sl_image *deferred = render_path(f, path, keys, material);
    assert_true(get_pixel(forward, 0.5F, 0.2F).g > 0.3F);
    assert_in_range(compute_max_difference(forward, deferred), 1, 4);
}

static void test_deferred_standard_matches_forward(void **state) {
    assert_paths_match(
        *state, "deferred",
        "'hdr': true, 'colorSpace': 'linear', 'skybox': {'shader': 'Skybox/Procedural'}, " LIGHTS,
        "{'shader': 'Standard', 'properties': {'_Glossiness': 0.3}}");
}

static void test_legacy_deferred_lambert_matches_forward(void **state) {
    write_matte(*state);
    assert_paths_match(*state, "legacyDeferred", "'hdr': true, " LIGHTS, "'matte.shader'");
}

static void write_surface(fixture *f, const char *options, const char *functions) {
    write_shader(
        f, "a",
        sl_format(
            f->arena,
            "CGPROGRAM\n#pragma surface surf Lambert %s\nstruct Input { float3 worldPos; };\nvoid "
            "surf(Input IN, inout SurfaceOutput o) { o.Emission = 0.25; }\n%s\nENDCG",
            options, functions));
}

static void test_final_gbuffer_function_runs_unless_the_path_is_excluded(void **state) {
    fixture *f = *state;
    const char *function = "void tint(Input IN, SurfaceOutput o, inout half4 a, inout half4 b, "
                           "inout half4 c, inout half4 light) { light.r = 0.75; }";
    write_surface(f, "finalgbuffer:tint", function);
    assert_pixel(render_path(f, "deferred", "'hdr': false", "'a.shader'"), 0.5F, 0.5F,
                 RGB(0.75F, 0.25F, 0.25F), 1);
    write_surface(f, "finalgbuffer:tint exclude_path:deferred", function);
    assert_pixel(render_path(f, "deferred", "'hdr': false", "'a.shader'"), 0.5F, 0.5F, GREY(0.25F),
                 1);
}

static void test_effects_read_the_gbuffer(void **state) {
    fixture *f = *state;
    write_matte(f);
    write_shader(f, "a",
                 pass_text(f, "", "sampler2D _CameraGBufferTexture2;",
                           "return tex2D(_CameraGBufferTexture2, i.uv);"));
    assert_pixel(render_path(f, "deferred", "'effects': ['a.shader']", "'matte.shader'"), 0.5F,
                 0.2F, RGB(0.5F, 1, 0.5F), 1);
}

static void test_deferred_lights_exclude_layers(void **state) {
    fixture *f = *state;
    write_matte(f);
    const sl_image *image = render_scene(
        f,
        PERSPECTIVE_VIEW ", 'renderingPath': 'deferred', 'ambient': [0, 0, 0], 'lights': "
                         "[{'rotation': [90, 0, 0], 'layers': [0]}], 'objects': [{%s, 'position': "
                         "[-5, 0, 0]}, {%s, 'position': [5, 0, 0], 'layer': 3}]",
        SHADED("plane", "matte"), SHADED("plane", "matte"));
    assert_pixel(image, 0.25F, 0.4F, GREY(1), 12);
    assert_pixel(image, 0.75F, 0.4F, GREY(0), 0);
}

static void test_shaders_see_the_graphics_api_and_the_version(void **state) {
    fixture *f = *state;
    write_shader(
        f, "a",
        pass_text(
            f, "", "",
            "return float4(i.pos.z, i.screen.y / i.screen.w, UNITY_VERSION == 60000023, 1);"));
    const char *objects = FLAT_VIEW ", 'objects': [{" SHADED("quad", "a") "}]";
    assert_pixel(render_scene(f, "%s", objects), 0.5F, 0.25F, RGB(0.8F, 8.5F / 32, 0), 1);
    assert_pixel(
        render_scene(f, "%s, 'graphicsApi': 'opengl', 'unityVersion': '6000.0.23f1'", objects),
        0.5F, 0.25F, RGB(0.2F, 8.5F / 32, 1), 1);
    assert_int_equal(sl_unity_version_parse("2019.4.40f1"), 201949);
    assert_int_equal(sl_unity_version_parse("5.6"), 560);
    assert_int_equal(sl_unity_version_parse("2022."), 0);
}

static void test_shadows_are_the_same_under_both_apis(void **state) {
    fixture *f = *state;
    write_matte(f);
    const sl_image *direct3d = render_path(f, "forward", LIGHTS, "'matte.shader'");
    const sl_image *opengl =
        render_path(f, "forward", "'graphicsApi': 'opengl', " LIGHTS, "'matte.shader'");
    assert_true(get_pixel(opengl, 0.5F, 0.2F).g > 0.3F);
    assert_in_range(compute_max_difference(direct3d, opengl), 0, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_deferred_standard_matches_forward),
        FIXTURE_TEST(test_legacy_deferred_lambert_matches_forward),
        FIXTURE_TEST(test_final_gbuffer_function_runs_unless_the_path_is_excluded),
        FIXTURE_TEST(test_effects_read_the_gbuffer),
        FIXTURE_TEST(test_deferred_lights_exclude_layers),
        FIXTURE_TEST(test_shaders_see_the_graphics_api_and_the_version),
        FIXTURE_TEST(test_shadows_are_the_same_under_both_apis),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
