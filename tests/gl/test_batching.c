/* test_batching.c: the batched path needs fewer draws than the multipass path, for the same image.
 */
#include "gl/scene_fixture.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LIGHT_COUNT = 100 };

#define HIGH_VIEW "'size': [384, 256], 'camera': {'position': [0, 6, -8], 'lookAt': [0, 0, 0]}"

/* Two black images would agree too, so the lights must visibly change the image. */
static void assert_is_lit(fixture *f, const sl_image *image, const char *keys) {
    bool hidden_lights[MAX_LIGHT_COUNT];
    memset(hidden_lights, true, sizeof hidden_lights);
    size_t draw_count = f->render_fixture->draws;
    const sl_image *unlit = try_render(f, &(sl_input_desc){.path = write_scene(f, keys)},
                                       &(sl_plan_options){.hidden_lights = hidden_lights});
    f->render_fixture->draws = draw_count;
    assert_in_range(compute_max_difference(image, unlit), 32, 255);
}

/* Returns the batched path's draw count. */
static size_t assert_paths_agree(fixture *f, const char *keys) {
    sl_input_desc input = {.path = write_scene(f, keys)};
    const sl_image *multipass = try_render(f, &input, &(sl_plan_options){.multipass = true});
    const sl_image *batched = try_render(f, &input, &(sl_plan_options){0});
    assert_no_errors(f);
    assert_in_range(compute_max_difference(multipass, batched), 0, 1);
    assert_is_lit(f, batched, keys);
    return f->render_fixture->draws;
}

/* A JSON list of `side` squared entries with these keys, on a grid at height `y`. */
static const char *grid(fixture *f, const char *keys, int side, float spacing, float y) {
    sl_buf list = {.arena = f->arena};
    for (int i = 0; i < side * side; i++) {
        int row = i / side;
        sl_buf_printf(&list, "%s{%s, 'position': [%g, %g, %g]}", i ? ", " : "", keys,
                      (i % side - (side - 1) / 2.0) * spacing, y,
                      (row - (side - 1) / 2.0) * spacing);
    }
    return sl_buf_to_str(&list).data;
}

static void test_equally_lit_objects_share_one_draw(void **state) {
    fixture *f = *state;
    write_matte(f);
    const char *keys =
        sl_format(f->arena, HIGH_VIEW ", 'objects': [%s], 'lights': [{'type': 'directional'}, %s]",
                  grid(f, SHADED("sphere", "matte"), 4, 1.5F, 0),
                  grid(f, "'type': 'point', 'range': 30", 2, 4, 5));
    assert_int_equal(assert_paths_agree(f, keys), 1);
}

static void test_floor_under_many_lights_is_tiled(void **state) {
    fixture *f = *state;
    write_matte(f);
    const char *keys =
        sl_format(f->arena,
                  HIGH_VIEW ", 'lights': [%s], 'objects': [{" SHADED(
                      "quad", "matte") ","
                                       "'rotation': [90, 0, 0], 'scale': [40, 40, 1]}]",
                  grid(f, "'type': 'point', 'range': 2.5", 10, 1.2F, 0.5F));
    assert_in_range(assert_paths_agree(f, keys), 2, 60);
    assert_paths_agree(f, HIGH_VIEW
                       ", 'lights': [{'type': 'point', 'position': [2, 1, 0], 'range': 2}],"
                       "'objects': [{" SHADED("cube", "matte") ", 'scale': [40, 1, 40]}]");
}

static void test_mixed_and_shadowed_lights_agree(void **state) {
    fixture *f = *state;
    write_matte(f);
    const char *keys = sl_format(
        f->arena,
        HIGH_VIEW ", 'objects': [%s, {" SHADED(
            "plane", "matte") "}], 'lights': [%s, %s,"
                              "{'type': 'directional', 'rotation': [50, 30, 0], 'intensity': 0.3, "
                              "'shadows': 'hard'},"
                              "{'type': 'point', 'position': [0, 3, 0], 'shadows': 'hard'}]",
        grid(f, SHADED("cube", "matte"), 3, 2, 0.5F),
        grid(f, "'type': 'point', 'range': 5", 2, 5, 2),
        grid(f, "'type': 'spot', 'rotation': [90, 0, 0], 'spotAngle': 70", 2, 3, 4));
    assert_paths_agree(f, keys);
}

static void test_coinciding_surfaces_are_not_lit_twice(void **state) {
    fixture *f = *state;
    write_matte(f);
    assert_paths_agree(f, FLAT_VIEW ", 'objects': [{" SHADED("quad", "matte") "}, {" SHADED(
                              "quad", "matte") "}],"
                                               "'lights': [{'type': 'point', 'position': [0, 0, "
                                               "-1], 'range': 4, 'shadows': 'hard'}]");
}

static void test_lights_without_falloff_stop_at_their_rectangle(void **state) {
    fixture *f = *state;
    write_shader(f, "a",
                 sl_format(f->arena, "%s %s",
                           pass_text(f, "Tags { 'LightMode'='ForwardBase' }", "",
                                     "return float4(0, 0, 0, 1);"),
                           pass_text(f, "Tags { 'LightMode'='ForwardAdd' } Blend One One",
                                     "#pragma multi_compile_fwdadd", "return _LightColor0;")));
    const char *keys = FLAT_VIEW
        ", 'objects': [{" SHADED("quad", "a") "}], 'lights': [{'type': 'point', 'range': 0.25}]";
    assert_paths_agree(f, keys);
    const sl_image *image = render_scene(f, "%s", keys);
    assert_pixel(image, 0.27F, 0.27F, GREY(1), 0);
    assert_pixel(image, 0.2F, 0.5F, GREY(0), 0);
}

static void test_blended_objects_keep_their_order(void **state) {
    fixture *f = *state;
    const char *base = pass_text(
        f, "Tags { 'LightMode'='ForwardBase' } ZWrite Off Blend SrcAlpha OneMinusSrcAlpha", "",
        "return float4(i.uv, 0, .5);");
    const char *add =
        pass_text(f, "Tags { 'LightMode'='ForwardAdd' } ZWrite Off Blend SrcAlpha One",
                  "#pragma multi_compile_fwdadd",
                  "UNITY_LIGHT_ATTENUATION(strength, i, i.world); return float4(_LightColor0.rgb * "
                  "strength, .5);");
    write_shader(f, "a", sl_format(f->arena, "Tags { 'Queue'='Transparent' } %s %s", base, add));
    const char *keys =
        sl_format(f->arena, HIGH_VIEW ", 'objects': [%s], 'lights': [%s]",
                  grid(f, SHADED("sphere", "a"), 3, 0.6F, 0), grid(f, "'type': 'point'", 2, 3, 2));
    assert_int_equal(assert_paths_agree(f, keys), 2 * 9);
}

static void test_objects_outside_the_frustum_are_culled(void **state) {
    fixture *f = *state;
    write_matte(f);
    render_scene(f,
                 FLAT_VIEW ", 'objects': [{" SHADED("cube", "matte") ", 'position': [2, 0, 0]}]");
    assert_int_equal(f->render_fixture->draws, 0);
}

int main(void) {
    /* The other tests cover the extension; these cover what OpenGL 3.3 alone can do. */
    putenv((char *)"MESA_EXTENSION_OVERRIDE=-GL_ARB_base_instance");
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_equally_lit_objects_share_one_draw),
        FIXTURE_TEST(test_floor_under_many_lights_is_tiled),
        FIXTURE_TEST(test_mixed_and_shadowed_lights_agree),
        FIXTURE_TEST(test_coinciding_surfaces_are_not_lit_twice),
        FIXTURE_TEST(test_lights_without_falloff_stop_at_their_rectangle),
        FIXTURE_TEST(test_blended_objects_keep_their_order),
        FIXTURE_TEST(test_objects_outside_the_frustum_are_culled),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
