/* Lights, shadows, ambient light and the sky, against values worked out by hand. */
#include "gl/scene_fixture.h"

#define MATTE_QUAD "{" SHADED("quad", "matte") "}"

static float falloff(float distance, float range) {
    float q = glm_pow2(distance / range);
    return fminf((1 - q) / 0.36F, 1) / (1 + 25 * q);
}

static void test_local_lights_fall_off(void **state) {
    fixture *f = *state;
    write_matte(f);
    const char *scene =
        FLAT_VIEW ", 'objects': [" MATTE_QUAD
                  "], 'lights': [{'type': '%s', 'position': [0, 0, -1], 'range': 5}]";
    assert_pixel(render_scene(f, scene, "point"), 0.5F, 0.5F, GREY(falloff(1, 5)), 1);
    const sl_image *spot = render_scene(f, scene, "spot");
    assert_pixel(spot, 0.5F, 0.5F, GREY(falloff(1, 5)), 1);
    assert_pixel(spot, 0.9F, 0.5F, GREY(0), 0);
}

static void test_cookie_shapes_the_light(void **state) {
    fixture *f = *state;
    write_matte(f);
    uint8_t left_only[] = {255, 255, 255, 255, 0, 0, 0, 0};
    sl_image cookie = {.width = 2, .height = 1, .layers = 1, .bytes = left_only};
    fixture_write_bytes(f, "c.png", sl_image_encode_png(f->arena, &cookie, true));
    const sl_image *image =
        render_scene(f, FLAT_VIEW ", 'objects': [" MATTE_QUAD
                                  "], 'lights': [{'type': 'directional', 'cookieSize': 1,"
                                  "'cookie': {'file': 'c.png', 'filter': 'point'}}]");
    assert_pixel(image, 0.25F, 0.5F, GREY(1), 1);
    assert_pixel(image, 0.75F, 0.5F, GREY(0), 1);
}

/* A strip outside the view shades the quad's left half from a light that is 45 degrees off. */
static const sl_image *render_shadow(fixture *f, const char *light, const char *quad,
                                     const char *strip, const char *keys) {
    return render_scene(
        f,
        FLAT_VIEW ", 'lights': [{%s}], 'objects': [{" SHADED(
            "quad",
            "matte") "%s},"
                     "{" SHADED(
                         "quad",
                         "matte") ", 'position': [-1.25, 0, -1], 'scale': [0.5, 3, 1] %s}] %s",
        light, quad, strip, keys);
}

#define DIRECTIONAL_LIGHT "'type': 'directional', 'rotation': [0, 45, 0], 'shadows': "
#define POINT_LIGHT "'position': [-2, 0, -2], 'lookAt': [0, 0, 0], 'range': 100, 'shadows': "

static void test_every_light_casts_shadows(void **state) {
    static const char *const lights[] = {
        DIRECTIONAL_LIGHT "'hard'",
        DIRECTIONAL_LIGHT "'soft'",
        "'type': 'point', " POINT_LIGHT "'hard'",
        "'type': 'point', " POINT_LIGHT "'soft'",
        "'type': 'spot', 'spotAngle': 60, " POINT_LIGHT "'hard'",
        "'type': 'spot', 'spotAngle': 60, " POINT_LIGHT "'soft'",
    };
    fixture *f = *state;
    write_matte(f);
    for (size_t i = 0; i < SL_COUNT(lights); i++) {
        const sl_image *image = render_shadow(f, lights[i], "", "", "");
        assert_pixel(image, 0.3F, 0.5F, GREY(0), 0);
        assert_pixel(image, 0.6F, 0.5F, GREY(0.69F), 6);
    }
}

static void test_shadows_obey_their_switches(void **state) {
    fixture *f = *state;
    write_matte(f);
    vec3s lit = GREY(GLM_SQRT1_2f);
    assert_pixel(render_shadow(f, DIRECTIONAL_LIGHT "'hard'", ", 'receiveShadows': false", "", ""),
                 0.3F, 0.5F, lit, 1);
    assert_pixel(render_shadow(f, DIRECTIONAL_LIGHT "'hard'", "", ", 'castShadows': false", ""),
                 0.3F, 0.5F, lit, 1);
    assert_pixel(render_shadow(f, DIRECTIONAL_LIGHT "'hard', 'shadowStrength': 0.5", "", "", ""),
                 0.3F, 0.5F, GREY(lit.x / 2), 1);
    const sl_image *cascaded = render_shadow(f, DIRECTIONAL_LIGHT "'hard'", "", "",
                                             ", 'shadows': {'cascades': 4, 'distance': 5}");
    assert_pixel(cascaded, 0.3F, 0.5F, GREY(0), 0);
    assert_pixel(cascaded, 0.7F, 0.5F, lit, 1);
}

static void test_moved_caster_redraws_its_shadow(void **state) {
    fixture *f = *state;
    write_matte(f);
    const char *lamp = "'type': 'spot', 'spotAngle': 60, " POINT_LIGHT "'hard'";
    const sl_image *first = render_shadow(f, lamp, "", "", "");
    assert_int_equal(compute_max_difference(first, render_shadow(f, lamp, "", "", "")), 0);
    assert_true(
        get_pixel(render_shadow(f, lamp, "", ", 'rotation': [90, 0, 0]", ""), 0.3F, 0.8F).x > 0.5F);
}

static void test_lights_beyond_the_budget_go_per_vertex(void **state) {
    fixture *f = *state;
    write_matte(f);
    const sl_image *image = render_scene(
        f, FLAT_VIEW ", 'pixelLights': 0, 'objects': [" MATTE_QUAD "],"
                     "'lights': [{'type': 'point', 'position': [0, 0, -0.5], 'range': 5}]");
    assert_pixel(image, 0.5F, 0.5F, GREY(1 / sqrtf(3) / (1 + 0.75F)), 1);
}

static void test_further_suns_become_harmonics(void **state) {
    fixture *f = *state;
    write_matte(f);
    const sl_image *image = render_scene(
        f, FLAT_VIEW
        ", 'objects': [" MATTE_QUAD
        "], 'lights': [{'type': 'directional', 'intensity': 0.5, 'renderMode': 'vertex'}]");
    assert_pixel(image, 0.5F, 0.5F, GREY(0.5F), 2);
}

static void test_vertex_passes_get_lights_in_view_space(void **state) {
    fixture *f = *state;
    write_shader(f, "a",
                 pass_text(f, "Tags { 'LightMode'='Vertex' }", "",
                           "return float4(-unity_LightPosition[0].z, unity_LightAtten[0].z, "
                           "unity_LightColor[0].r, 1);"));
    const sl_image *image = render_scene(
        f, FLAT_VIEW ", 'objects': [{" SHADED(
               "quad",
               "a") "}],"
                    "'lights': [{'type': 'spot', 'position': [0, 0, -1.5], 'intensity': 0.7}]");
    assert_pixel(image, 0.5F, 0.5F, RGB(0.5F, 0.25F, 0.7F), 1);
}

static void test_gradient_ambient_follows_the_normal(void **state) {
    fixture *f = *state;
    write_shader(f, "a",
                 pass_text(f, "Tags { 'LightMode'='ForwardBase' }", "",
                           "return float4(ShadeSH9(float4(0, i.uv.y > .5 ? 1 : -1, 0, 1)), 1);"));
    const sl_image *image = render_scene(
        f, "'size': [8, 8], 'camera': {'position': [0, 0, -0.5]}, 'objects': [{" SHADED(
               "quad",
               "a") "}],"
                    "'ambient': {'sky': [1, 0, 0], 'equator': [0, 0, 0], 'ground': [0, 0, 1]}");
    float toward = sl_linear_to_srgb(1.0F / 6 + sqrtf(2.0F / 27) + 5.0F / 192 + 5.0F / 64);
    assert_pixel(image, 0.5F, 0.9F, RGB(toward, 0, 0), 2);
    assert_pixel(image, 0.5F, 0.1F, RGB(0, 0, toward), 2);
}

static void test_sky_is_background_reflection_and_light(void **state) {
    fixture *f = *state;
    write_shader(
        f, "sky",
        pass_text(f, "Cull Off ZWrite Off", "",
                  "return float4(normalize(i.world - _WorldSpaceCameraPos) * .5 + .5, 1);"));
    write_shader(
        f, "a",
        pass_text(f, "Tags { 'LightMode'='ForwardBase' }", "",
                  "if (i.uv.y > .5) return float4(ShadeSH9(float4(1, 0, 0, 1)), 1);"
                  "return UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, float3(.6, .8, 0), 0);"));
    const sl_image *image =
        render_scene(f, "'size': [33, 33], 'colorSpace': 'linear', 'ambient': 'skybox', 'skybox': "
                        "{'shader': 'sky.shader'},"
                        "'camera': {'position': [0, 0, -2]}, 'objects': [{" SHADED(
                            "quad", "a") ", 'position': [0.7, 0, 0]}]");
    float half = sl_linear_to_srgb(0.5F);
    assert_pixel(image, 0.5F, 0.5F, RGB(half, half, 1), 1);
    assert_pixel(image, 0.8F, 0.4F, RGB(sl_linear_to_srgb(0.8F), sl_linear_to_srgb(0.9F), half), 1);
    assert_pixel(image, 0.8F, 0.6F, RGB(sl_linear_to_srgb(0.5F + 1.0F / 3), half, half), 1);
}

static void test_reflection_probe_sees_the_scene(void **state) {
    fixture *f = *state;
    write_shader(f, "behind", pass_text(f, "Cull Off", "", "return float4(i.world.xy > 0, 0, 1);"));
    write_shader(
        f, "a",
        pass_text(f, "Tags { 'LightMode'='ForwardBase' }", "",
                  "return UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, float3(i.world.xy, -1), 0);"));
    sl_input_desc input = {write_scene(
        f,
        FLAT_VIEW ", 'objects': [{" SHADED(
            "quad", "a") "},"
                         "{" SHADED("quad", "behind") ", 'position': [0, 0, -5], 'scale': 20}]")};
    sl_asset_cache *assets = sl_asset_cache_create(NULL);
    sl_scene *scene = sl_input_open(assets, &input, f->diags);
    sl_reflection_probe probe = {scene->camera, .box = {{{-1, -1, -1}}, {{1, 1, 1}}},
                                 .intensity = 0.5F};
    probe.camera.ortho_size = 0;
    SL_PUSH(scene->arena, &scene->probes, probe);
    const sl_plan *plan =
        sl_plan_frame(f->render_fixture->engine->planner, scene, &(sl_plan_options){0}, f->diags);
    assert_true(sl_renderer_draw(f->render_fixture->engine->renderer, plan, f->diags));
    const sl_image *image = sl_renderer_read(f->render_fixture->engine->renderer, f->arena);
    assert_pixel(image, 0.9F, 0.1F, RGB(0.5F, 0, 0), 1);
    assert_pixel(image, 0.1F, 0.9F, RGB(0, 0.5F, 0), 1);
    sl_scene_destroy(scene);
    sl_asset_cache_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_local_lights_fall_off),
        FIXTURE_TEST(test_cookie_shapes_the_light),
        FIXTURE_TEST(test_every_light_casts_shadows),
        FIXTURE_TEST(test_shadows_obey_their_switches),
        FIXTURE_TEST(test_moved_caster_redraws_its_shadow),
        FIXTURE_TEST(test_lights_beyond_the_budget_go_per_vertex),
        FIXTURE_TEST(test_further_suns_become_harmonics),
        FIXTURE_TEST(test_vertex_passes_get_lights_in_view_space),
        FIXTURE_TEST(test_gradient_ambient_follows_the_normal),
        FIXTURE_TEST(test_sky_is_background_reflection_and_light),
        FIXTURE_TEST(test_reflection_probe_sees_the_scene),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
