/* test_values.c: values that depend on the driver's limits or on texture state. */
#include "support/render_fixture.h"

#define PASS(code)                                                                                 \
    "Pass { CGPROGRAM\n#pragma vertex vert_img\n#pragma fragment frag\n"                           \
    "#include \"UnityCG.cginc\"\n" code "\nENDCG }"

/* Renders a plane at a grazing angle. `_Map` is a uniform gray of 153/255, with `texture_keys`. */
static const sl_image *render_shader(fixture *f, const char *shader, const char *texture_keys,
                                     const char *globals) {
    enum { HEADER_SIZE = 18, TEXEL_COUNT = 16 * 16 };
    char image[HEADER_SIZE + TEXEL_COUNT] = {[2] = 3, [12] = 16, [14] = 16, [16] = 8};
    for (int i = 0; i < TEXEL_COUNT; i++) {
        image[HEADER_SIZE + i] = (char)153;
    }
    fixture_write_bytes(f, "gray.tga", (sl_str){image, sizeof image});
    fixture_write(f, "a.shader", shader);
    const char *scene =
        sl_format(f->arena,
                  "{\"size\": [32, 32], \"globals\": {%s},\n"
                  "\"camera\": {\"position\": [0, 1.5, -6], \"lookAt\": [0, 0, 0], \"background\": "
                  "[0, 0, 0]},\n"
                  "\"objects\": [{\"mesh\": \"plane\", \"material\": {\"shader\": \"a.shader\",\n"
                  "\"properties\": {\"_Map\": {\"file\": \"gray.tga\" %s}}}}]}",
                  globals, texture_keys);
    return render_file(f, fixture_write(f, "scene.json", scene));
}

#define SHADER(passes)                                                                             \
    "Shader \"A\" { Properties { _Map (\"\", 2D) = \"\" {} } SubShader { " passes " } }"

static void assert_center_pixel(const sl_image *image, float red, float green, float blue) {
    assert_pixel(image, 0.5F, 0.5F, (vec3s){{red, green, blue}}, 1);
}

static void test_anisotropic_filter_preserves_uniform_value(void **state) {
    const sl_image *image = render_shader(
        *state,
        SHADER(
            PASS("sampler2D _Map; float4 frag(v2f_img i) : SV_Target {\n"
                 "return tex2D(_Map, i.uv).r < 0.6 ? float4(1, 0, 0, 1) : float4(0, 1, 0, 1); }")),
        ", \"anisotropy\": 9", "");
    assert_center_pixel(image, 0, 1, 0);
    for (int i = 0; i < image->width * image->height; i++) {
        assert_int_equal(image->bytes[i * 4], 0);
    }
}

static void test_level_count_follows_mipmap_setting(void **state) {
    const char *shader = SHADER(PASS("Texture2D _Map; float4 frag() : SV_Target {\n"
                                     "float3 s; _Map.GetDimensions(0, s.x, s.y, s.z);\n"
                                     "return s.z / 10; }"));
    assert_center_pixel(render_shader(*state, shader, "", ""), 0.5F, 0.5F, 0.5F);
    assert_center_pixel(render_shader(*state, shader, ", \"mips\": false", ""), 0.1F, 0.1F, 0.1F);
}

static void test_arrays_span_several_uniform_blocks(void **state) {
    const char *shader =
        SHADER(PASS("float _A[4000], _B[1023], _C[4096];\n"
                    "float4 frag() : SV_Target { return float4(_A[1], _B[1], _C[1], 1); }"));
    const char *globals = "\"_A\": [[0], [0.2]], \"_B\": [[0], [0.4]], \"_C\": [[0], [0.6]]";
    assert_center_pixel(render_shader(*state, shader, "", globals), 0.2F, 0.4F, 0.6F);
}

static void test_flat_list_fills_matrix_by_rows(void **state) {
    const char *shader =
        SHADER(PASS("float3x3 _M; float4 frag() : SV_Target { return float4(_M[1], 1); }"));
    const char *globals = "\"_M\": [0, 0, 0, 0.2, 0.4, 0.6, 1, 1, 1]";
    assert_center_pixel(render_shader(*state, shader, "", globals), 0.2F, 0.4F, 0.6F);
}

static void test_sampler_lod_macro_reads_texture(void **state) {
    const char *shader = SHADER(PASS("UNITY_DECLARE_TEX2D(_Map); float4 frag() : SV_Target {\n"
                                     "return UNITY_SAMPLE_TEX2D_SAMPLER_LOD(_Map, _Map, 0, 0); }"));
    assert_center_pixel(render_shader(*state, shader, "", ""), 0.6F, 0.6F, 0.6F);
}

static void test_multiline_name_and_incomplete_spare_subshader_load(void **state) {
    const char *shader = "Shader \"Two\nLines\" { Properties { _Map (\"\", 2D) = \"\" {} }\n"
                         "SubShader { Pass { Color (0, 1, 0, 1) } }\n"
                         "SubShader { Pass { CGPROGRAM\n#pragma vertex vert_img\nENDCG } } }";
    fixture *f = *state;
    assert_center_pixel(render_shader(f, shader, "", ""), 0, 1, 0);
    sl_shader *loaded = f->render_fixture->engine->scene->materials.items[0]->shader;
    assert_null(sl_shader_find_shadow_caster(loaded, f->diags));
    assert_no_errors(f);
}

static void test_linear_fusion_equals_multipass_with_many_lights(void **state) {
    fixture *f = *state;
    sl_buf scene = {.arena = f->arena};
    sl_buf_add(&scene,
               "{\"size\": [32, 32], \"colorSpace\": \"linear\", \"ambient\": [0.6, 0.6, 0.6],\n"
               "\"camera\": {\"position\": [0, 3, -5], \"lookAt\": [0, 0, 0]},\n"
               "\"objects\": [{\"mesh\": \"plane\", \"material\": {\"shader\": \"Diffuse\"}}],\n"
               "\"lights\": [");
    for (int i = 0; i < 40; i++) {
        sl_buf_printf(&scene,
                      "%s{\"type\": \"point\", \"position\": [%d, 2, %d], \"intensity\": 0.2}",
                      i ? "," : "", i % 7 - 3, i / 7 - 3);
    }
    sl_buf_add(&scene, "]}");
    sl_input_desc input = {.path = fixture_write(f, "scene.json", sl_buf_to_str(&scene).data)};
    const sl_image *multipass = try_render(f, &input, &(sl_plan_options){.multipass = true});
    size_t multipass_draw_count = f->render_fixture->draws;
    const sl_image *fused = try_render(f, &input, &(sl_plan_options){0});
    assert_no_errors(f);
    assert_true(f->render_fixture->draws < multipass_draw_count);
    assert_true(get_pixel(fused, 0.5F, 0.5F).g > 0.62F);
    assert_in_range(compute_max_difference(multipass, fused), 0, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_anisotropic_filter_preserves_uniform_value),
        FIXTURE_TEST(test_level_count_follows_mipmap_setting),
        FIXTURE_TEST(test_arrays_span_several_uniform_blocks),
        FIXTURE_TEST(test_flat_list_fills_matrix_by_rows),
        FIXTURE_TEST(test_sampler_lod_macro_reads_texture),
        FIXTURE_TEST(test_multiline_name_and_incomplete_spare_subshader_load),
        FIXTURE_TEST(test_linear_fusion_equals_multipass_with_many_lights),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
