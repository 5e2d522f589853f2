/* test_baked_lighting.c: lightmaps, mixed lights, light probes and local reflection probes. */
#include "assets/image/image.h"
#include "gl/scene_fixture.h"

#include <string.h>

static sl_texture create_texture(fixture *f, sl_image_shape shape, vec3s left, vec3s right) {
    int layer_count = shape == SL_IMAGE_CUBE ? SL_CUBE_FACE_COUNT : 1;
    sl_image *image = sl_image_create(f->arena, &(sl_image){.shape = shape,
                                                            .format = SL_PIXELS_RGBA32F,
                                                            .width = 2,
                                                            .height = 2,
                                                            .layers = layer_count});
    for (int i = 0; i < 4 * layer_count; i++) {
        /* A cube's +X face is `right`. */
        bool is_right = shape == SL_IMAGE_CUBE ? i < 4 : i % 2;
        memcpy(image->floats + 4 * i, glms_vec4(is_right ? right : left, 1).raw, sizeof(vec4s));
    }
    sl_image_update_id(image);
    return (sl_texture){image, .filter = SL_FILTER_POINT, .is_data = true, .no_mips = true};
}

static sl_scene *open_scene(fixture *f, const char *keys) {
    write_matte(f);
    const char *path = write_scene(f, sl_format(f->arena, FLAT_VIEW ", %s", keys));
    sl_scene *scene =
        sl_engine_open(f->render_fixture->engine, &(sl_input_desc){.path = path}, f->diags);
    assert_no_errors(f);
    return scene;
}

#define MATTE_QUAD "'objects': [{" SHADED("quad", "matte") "}]"

static void test_lightmapped_objects_are_instanced(void **state) {
    fixture *f = *state;
    sl_scene *scene = open_scene(
        f, "'objects': [{" SHADED("quad", "matte") ", 'position': [-0.5, 0, 0]}, {" SHADED(
               "quad", "matte") ", 'position': [0.5, 0, 0]}]");
    sl_lightmap lightmap = {create_texture(f, SL_IMAGE_2D, GREY(0.2F), GREY(0.6F))};
    for (int i = 0; i < 2; i++) {
        scene->objects.items[i].lightmap = &lightmap;
        scene->objects.items[i].lightmap_transform = (vec4s){{0.5F, 1, i ? 0 : 0.5F, 0}};
    }
    const sl_image *image = render_and_destroy_scene(f, scene);
    assert_pixel(image, 0.25F, 0.5F, GREY(0.6F), 1);
    assert_pixel(image, 0.75F, 0.5F, GREY(0.2F), 1);
    assert_int_equal(f->render_fixture->draws, 1);
}

static void test_mixed_modes(void **state) {
    fixture *f = *state;
    static const struct {
        sl_light_baking baking;
        sl_mixed_mode mode;
        float masked, unmasked;
    } cases[] = {
        {SL_BAKING_BAKED, SL_MIXED_INDIRECT, 0.2F, 0.2F},
        {SL_BAKING_MIXED, SL_MIXED_INDIRECT, 0.7F, 0.7F},
        {SL_BAKING_MIXED, SL_MIXED_SUBTRACTIVE, 0.2F, 0.2F},
        {SL_BAKING_MIXED, SL_MIXED_SHADOWMASK, 0.2F, 0.7F},
        {SL_BAKING_REALTIME, SL_MIXED_SHADOWMASK, 0.7F, 0.7F},
    };
    sl_lightmap lightmap = {create_texture(f, SL_IMAGE_2D, GREY(0.2F), GREY(0.2F)),
                            .shadow_mask = create_texture(f, SL_IMAGE_2D, RGB(1, 0, 1), GREY(1))};
    for (size_t i = 0; i < 2 * SL_COUNT(cases); i++) {
        sl_scene *scene =
            open_scene(f, i % 2 ? "'lights': [{'intensity': 0.5, 'shadows': 'hard'}], " MATTE_QUAD
                                : "'lights': [{'intensity': 0.5}], " MATTE_QUAD);
        scene->objects.items[0].lightmap = &lightmap;
        scene->lights.items[0].baking = cases[i / 2].baking;
        scene->lights.items[0].mask_channel = 1;
        scene->baked.mixed_mode = cases[i / 2].mode;
        const sl_image *image = render_and_destroy_scene(f, scene);
        assert_pixel(image, 0.25F, 0.5F, GREY(cases[i / 2].masked), 1);
        assert_pixel(image, 0.75F, 0.5F, GREY(cases[i / 2].unmasked), 1);
    }
}

static void test_light_probes_are_interpolated(void **state) {
    fixture *f = *state;
    sl_scene *scene = open_scene(f, "'colorSpace': 'linear', " MATTE_QUAD);
    /* The quad's center has the weights 1/4, 1/8, 1/8 and 1/2. */
    const vec3s positions[] = {{{3, -1, -1}}, {{-1, 7, -1}}, {{-1, -1, 7}}, {{-1, -1, -1}}};
    for (int i = 0; i < 4; i++) {
        sl_light_probe probe = {positions[i]};
        probe.coefficients.channels[i % 3][0] = 1;
        SL_PUSH(scene->arena, &scene->baked.light_probes, probe);
    }
    SL_PUSH(scene->arena, &scene->baked.tetrahedra, (sl_probe_tetrahedron){{0, 1, 2, 3}});
    assert_pixel(
        render_and_destroy_scene(f, scene), 0.5F, 0.5F,
        RGB(sl_linear_to_srgb(0.75F), sl_linear_to_srgb(0.125F), sl_linear_to_srgb(0.125F)), 1);
}

static void test_reflection_probes_are_projected_and_blended(void **state) {
    fixture *f = *state;
    sl_scene *scene =
        open_scene(f, "'colorSpace': 'linear', 'objects': [{'mesh': 'quad', 'material': {'shader': "
                      "'Standard', 'properties': {'_Metallic': 1, '_Glossiness': 1}}}]");
    /* The inner probe covers half of the quad, and sees it through its +X face. */
    sl_reflection_probe inner = {.camera.transform.position = {{-9, 0, 0}},
                                 .cube = create_texture(f, SL_IMAGE_CUBE, GREY(0), RGB(1, 0, 0)),
                                 .box = {{{-10, 0, -1}}, {{10, 1, 1}}},
                                 .intensity = 1,
                                 .uses_box_projection = true};
    sl_reflection_probe outer = {.cube = create_texture(f, SL_IMAGE_CUBE, RGB(0, 1, 0), GREY(0)),
                                 .box = {GREY(-20), GREY(20)},
                                 .intensity = 1};
    SL_PUSH(scene->arena, &scene->probes, outer);
    SL_PUSH(scene->arena, &scene->probes, inner);
    scene->objects.items[0].blends_probes = true;
    float half = sl_linear_to_srgb(0.5F);
    assert_pixel(render_and_destroy_scene(f, scene), 0.5F, 0.6F, RGB(half, half, 0), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_lightmapped_objects_are_instanced),
        FIXTURE_TEST(test_mixed_modes),
        FIXTURE_TEST(test_light_probes_are_interpolated),
        FIXTURE_TEST(test_reflection_probes_are_projected_and_blended),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
