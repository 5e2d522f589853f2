/* test_cameras.c: several cameras, with viewports, clear modes and render textures. */
#include "gl/scene_fixture.h"

static const vec4s red = {{1, 0, 0, 1}};

/* A green quad over the middle half of the view on layer 0, and a textured one on layer 1. */
static sl_scene *open_scene(fixture *f, int sample_count) {
    write_shader(f, "green", pass_text(f, "", "", "return float4(0, 1, 0, 1);"));
    write_shader(f, "textured",
                 pass_text(f, "", "sampler2D _MainTex;", "return tex2D(_MainTex, i.uv).gbra;"));
    const char *keys = sl_format(f->arena,
                                 FLAT_VIEW ", 'msaa': %d, 'objects': [{%s, 'scale': 0.5}, {%s, "
                                           "'layer': 1, 'position': [0, 0, 1], 'scale': 0.75}]",
                                 sample_count, SHADED("quad", "green"), SHADED("quad", "textured"));
    sl_scene *scene = sl_engine_open(f->render_fixture->engine,
                                     &(sl_input_desc){.path = write_scene(f, keys)}, f->diags);
    assert_no_errors(f);
    scene->camera.layers = 1;
    return scene;
}

static void test_viewports_are_drawn_in_camera_order(void **state) {
    fixture *f = *state;
    for (int sample_count = 1; sample_count <= 4; sample_count += 3) {
        sl_scene *scene = open_scene(f, sample_count);
        sl_camera inset = scene->camera;
        inset.background = red;
        inset.viewport = (vec4s){{0, 0, 0.5F, 0.5F}};
        scene->camera.viewport = (vec4s){{0.25F, 0, 0.75F, 1}};
        scene->camera.order = -1;
        SL_PUSH(scene->arena, &scene->other_cameras, inset);
        const sl_image *image = render_and_destroy_scene(f, scene);
        assert_pixel(image, 0.25F, 0.25F, RGB(0, 1, 0), 0);
        assert_pixel(image, 0.47F, 0.47F, RGB(1, 0, 0), 0);
        assert_pixel(image, 0.1F, 0.9F, GREY(0), 0);
        assert_pixel(image, 0.9F, 0.9F, BACKGROUND, 1);
    }
}

static void test_clear_modes_keep_color_and_depth(void **state) {
    fixture *f = *state;
    for (int i = 0; i < 4; i++) {
        sl_scene *scene = open_scene(f, i / 2 ? 4 : 1);
        sl_camera overlay = scene->camera;
        overlay.background = red;
        overlay.layers = 2;
        overlay.clear = i % 2 ? SL_CAMERA_CLEARS_NOTHING : SL_CAMERA_CLEARS_DEPTH;
        SL_PUSH(scene->arena, &scene->other_cameras, overlay);
        const sl_image *image = render_and_destroy_scene(f, scene);
        assert_pixel(image, 0.5F, 0.5F, i % 2 ? RGB(0, 1, 0) : GREY(1), 0);
        assert_pixel(image, 0.2F, 0.5F, GREY(1), 0);
        assert_pixel(image, 0.05F, 0.5F, BACKGROUND, 1);
    }
}

static void test_render_texture_replaces_its_image(void **state) {
    fixture *f = *state;
    sl_scene *scene = open_scene(f, 1);
    const sl_image placeholder = {.width = 16, .height = 16, .layers = 1};
    sl_camera source = scene->camera;
    source.target = &placeholder;
    source.order = 1;
    SL_PUSH(scene->arena, &scene->other_cameras, source);
    scene->camera.layers = 2;
    sl_values_find(&scene->objects.items[1].materials.items[0]->values, "_MainTex")->texture.image =
        &placeholder;
    const sl_image *image = render_and_destroy_scene(f, scene);
    assert_pixel(image, 0.5F, 0.5F, RGB(1, 0, 0), 0);
    assert_pixel(image, 0.2F, 0.5F, RGB(0.4F, 0.6F, 0.2F), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_viewports_are_drawn_in_camera_order),
        FIXTURE_TEST(test_clear_modes_keep_color_and_depth),
        FIXTURE_TEST(test_render_texture_replaces_its_image),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
