/* Render state, draw order, the camera's textures and the frame's formats. */
#include "gl/scene_fixture.h"

static const sl_image *render_quad(fixture *f, const char *body, const char *keys) {
    write_shader(f, "a", body);
    return render_scene(f, FLAT_VIEW ", 'objects': [{" SHADED("quad", "a") "}] %s", keys);
}

static void test_blending_follows_the_state(void **state) {
    static const struct {
        const char *state;
        vec3s expected;
    } cases[] = {
        {"Blend SrcAlpha OneMinusSrcAlpha", {{0.35F, 0.425F, 0.475F}}},
        {"Blend DstColor Zero", {{0.16F, 0.2F, 0.06F}}},
        {"BlendOp Min Blend One One", {{0.2F, 0.4F, 0.1F}}},
        {"BlendOp RevSub Blend SrcAlpha One", {{0, 0.275F, 0.575F}}},
        {"ColorMask RB", {{0.8F, 0.4F, 0.1F}}},
        {"Cull Front", {{0.2F, 0.4F, 0.6F}}},
        {"ZTest Greater", {{0.2F, 0.4F, 0.6F}}},
        {"Stencil { Ref 1 Comp Equal }", {{0.2F, 0.4F, 0.6F}}},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const char *pass = pass_text(*state, cases[i].state, "", "return float4(.8, .5, .1, .25);");
        assert_pixel(render_quad(*state, pass, ""), 0.5F, 0.5F, cases[i].expected, 1);
    }
}

static void test_pictures_are_upright_at_any_size(void **state) {
    fixture *f = *state;
    write_shader(f, "a", pass_text(f, "", "", "return float4(i.screen.xy > .5, 0, 1);"));
    const char *scene = "'size': [%d, %d], 'camera': {'position': [0, 0, -1]},"
                        "'objects': [{" SHADED("quad", "a") ", 'scale': [50, 50, 1]}]";
    const sl_image *image = render_scene(f, scene, 333, 77);
    assert_int_equal(image->width, 333);
    assert_pixel(image, 0, 0, RGB(0, 0, 0), 0);
    assert_pixel(image, 1, 0, RGB(1, 0, 0), 0);
    assert_pixel(image, 0, 1, RGB(0, 1, 0), 0);
    assert_int_equal(render_scene(f, scene, 1, 1)->height, 1);
}

static void test_shader_with_only_deferred_passes_says_so(void **state) {
    const char *pass = pass_text(*state, "Tags { 'LightMode'='Deferred' }", "", "return 1;");
    assert_pixel(render_quad(*state, pass, ""), 0.5F, 0.5F, BACKGROUND, 0);
    assert_diagnostic(*state, SL_E_SKIPPED, 2, 0, "draws nothing");
}

static void test_mirroring_keeps_front_faces_in_front(void **state) {
    fixture *f = *state;
    write_shader(
        f, "a",
        pass_text(f, "", "", "return float4(i.uv.x, -unity_WorldTransformParams.w, 0, 1);"));
    const sl_image *image =
        render_scene(f, FLAT_VIEW ", 'objects': [{" SHADED("quad", "a") ", 'scale': [-1, 1, 1]}]");
    assert_pixel(image, 0, 0.5F, RGB(63.0F / 64, 1, 0), 1);
}

static void test_transparent_objects_go_far_to_near(void **state) {
    fixture *f = *state;
    write_shader(f, "a",
                 sl_format(f->arena, "Tags { 'Queue'='Transparent' } %s",
                           pass_text(f, "ZWrite Off Blend SrcAlpha OneMinusSrcAlpha", "",
                                     "return float4(i.world.z, 0, 0, .5);")));
    const sl_image *image =
        render_scene(f, FLAT_VIEW ", 'objects': [{" SHADED("quad", "a") "}, {" SHADED(
                            "quad", "a") ", 'position': [0, 0, 1]}]");
    assert_pixel(image, 0.5F, 0.5F, RGB(0.3F, 0.1F, 0.15F), 1);
    assert_int_equal(f->render_fixture->draws, 1);
}

static void test_named_grab_is_taken_once(void **state) {
    static const struct {
        const char *name, *texture;
        vec3s expected;
    } cases[] = {{"", "_GrabTexture", {{0.05F, 0.1F, 0.15F}}},
                 {"'_Once'", "_Once", {{0.1F, 0.2F, 0.3F}}}};
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const char *pass =
            pass_text(f, "", sl_format(f->arena, "sampler2D %s;", cases[i].texture),
                      sl_format(f->arena, "return tex2Dproj(%s, i.screen) / 2;", cases[i].texture));
        write_shader(f, "a", sl_format(f->arena, "GrabPass { %s } %s", cases[i].name, pass));
        const sl_image *image = render_scene(f, FLAT_VIEW ", 'msaa': 4, 'objects': [{" SHADED(
                                                    "quad", "a") "}, {" SHADED("quad", "a") "}]");
        assert_pixel(image, 0.5F, 0.5F, cases[i].expected, 1);
    }
}

static void test_depth_textures_are_made_when_read(void **state) {
    fixture *f = *state;
    write_matte(f);
    write_shader(
        f, "a",
        pass_text(f, "", "sampler2D _CameraDepthTexture, _CameraDepthNormalsTexture;",
                  "float depth; float3 normal; DecodeDepthNormal(tex2D(_CameraDepthNormalsTexture, "
                  "i.uv), depth, normal);"
                  "return float4(1 - tex2D(_CameraDepthTexture, i.uv).r, depth, normal.z, 1);"));
    const char *scene =
        FLAT_VIEW ", 'objects': [{" SHADED("quad", "matte") ", 'position': [0, 0, 1]} %s]";
    render_scene(f, scene, "");
    assert_int_equal(f->render_fixture->draws, 1);
    assert_pixel(render_scene(f, scene, ", {" SHADED("quad", "a") "}"), 0.5F, 0.5F,
                 RGB(0.4F, 0.5F, 1), 1);
}

static void test_effects_run_in_turn_on_an_hdr_frame(void **state) {
    fixture *f = *state;
    write_shader(
        f, "half",
        pass_text(f, "ZTest Always", "sampler2D _MainTex;", "return tex2D(_MainTex, i.uv) / 2;"));
    const char *bright = pass_text(f, "", "", "return float4(2, i.uv.y > .5, 0, 1);");
    const char *effects = ", 'effects': [{'shader': 'half.shader'}, {'shader': 'half.shader'}]";
    assert_pixel(render_quad(f, bright, effects), 0.5F, 0.9F, RGB(0.25F, 0.25F, 0), 1);
    assert_pixel(render_quad(f, bright, sl_format(f->arena, ", 'hdr': true %s", effects)), 0.5F,
                 0.1F, RGB(0.5F, 0, 0), 1);
}

static void test_effects_select_passes_and_exchange_named_textures(void **state) {
    fixture *f = *state;
    const char *declarations = "sampler2D _MainTex, _Small; float4 _Small_TexelSize;";
    write_shader(f, "steps",
                 sl_format(f->arena, "%s %s",
                           pass_text(f, "ZTest Always", declarations,
                                     "return tex2D(_MainTex, i.uv).grba / 2;"),
                           pass_text(f, "ZTest Always Name \"Add\"", declarations,
                                     "return tex2D(_MainTex, i.uv) + tex2D(_Small, i.uv)"
                                     " + float4(0, 0, _Small_TexelSize.z / _ScreenParams.x, 0);")));
    const char *effects =
        ", 'effects': ["
        "{'material': 'steps.shader', 'pass': 0, 'scale': 0.5, 'output': '_Half'},"
        "{'material': 'steps.shader', 'pass': 0, 'scale': 0.25, 'input': '_Half', 'output': "
        "'_Small'},"
        "{'material': 'steps.shader', 'pass': 'add'}]";
    const char *red = pass_text(f, "", "", "return float4(.6, 0, 0, 1);");
    assert_pixel(render_quad(f, red, effects), 0.5F, 0.5F, RGB(0.75F, 0, 0.25F), 2);
}

static void test_linear_scenes_blend_in_linear_light(void **state) {
    fixture *f = *state;
    const char *pass = pass_text(f, "Blend DstColor Zero", "", "return .5;");
    vec3s expected;
    for (int i = 0; i < 3; i++) {
        expected.raw[i] = sl_linear_to_srgb(sl_srgb_to_linear(BACKGROUND.raw[i]) / 2);
    }
    assert_pixel(render_quad(f, pass, ", 'colorSpace': 'linear'"), 0.5F, 0.5F, expected, 1);
    assert_pixel(render_quad(f, pass, ", 'colorSpace': 'linear', 'hdr': true"), 0.5F, 0.5F,
                 expected, 1);
}

static void test_fog_and_globals_reach_programs(void **state) {
    fixture *f = *state;
    const char *pass = pass_text(f, "", "#pragma multi_compile_fog\nfloat _Amounts[2];",
                                 "\n#ifdef FOG_LINEAR\nreturn float4(unity_FogParams.w / 4, "
                                 "unity_FogColor.g, _Amounts[0], 1);\n"
                                 "#else\nreturn 0;\n#endif\n");
    const char *keys = ", 'fog': {'mode': 'linear', 'start': 2, 'end': 4, 'color': [0, 0.3, 0]}, "
                       "'globals': {'_Amounts': 0.7}";
    assert_pixel(render_quad(f, pass, keys), 0.5F, 0.5F, RGB(0.5F, 0.3F, 0.7F), 1);
}

static void test_ui_shaders_are_not_clipped_unless_asked(void **state) {
    fixture *f = *state;
    const char *pass = pass_text(f, "", "#include 'UnityUI.cginc'\nfloat4 _ClipRect;",
                                 "return UnityGet2DClipping(i.world.xy + 9, _ClipRect);");
    assert_pixel(render_quad(f, pass, ""), 0.5F, 0.5F, GREY(1), 0);
    assert_pixel(render_quad(f, pass, ", 'globals': {'_ClipRect': [0, 0, 1, 1]}"), 0.5F, 0.5F,
                 GREY(0), 0);
}

static void test_large_arrays_reach_programs(void **state) {
    fixture *f = *state;
    const char *pass = pass_text(
        f, "", "float _Many[600]; int2 _More[600];",
        "int n = i.uv.x * 3; return float4(_Many[n], _More[n].y / 10., _Many[n + 500], 1);");
    const char *keys = ", 'globals': {'_Many': [[0.1], [0.6]], '_More': [[1, 2], [3, 4]]}";
    assert_pixel(render_quad(f, pass, keys), 0.5F, 0.5F, RGB(0.6F, 0.4F, 0), 1);
}

/* On llvmpipe, a quad's uniforms are relayed as far as the varyings go, and a sphere's are not. */
static void test_uniforms_arrive_by_either_route(void **state) {
    fixture *f = *state;
    sl_buf declarations = {.arena = f->arena};
    sl_buf sum = {.arena = f->arena};
    sl_buf values = {.arena = f->arena};
    for (int i = 1; i <= 50; i++) {
        sl_buf_printf(&declarations, "float4 _V%d;\n", i);
        sl_buf_printf(&sum, " + _V%d.w", i);
        sl_buf_printf(&values, ", '_V%d': [0, 0, 0, %d]", i, i);
    }
    sl_buf_add(&declarations, "int _Count; float x;");
    const char *statements = sl_format(
        f->arena, "x += UNITY_MATRIX_VP[0].x; return float4(x / 4, _Count / 5.0, (0%s) / 2550, 1);",
        sl_buf_to_str(&sum).data);
    write_shader(f, "a", pass_text(f, "", sl_buf_to_str(&declarations).data, statements));
    static const char *const meshes[] = {"quad", "sphere"};
    for (size_t i = 0; i < SL_COUNT(meshes); i++) {
        const sl_image *image = render_scene(
            f,
            FLAT_VIEW ", 'globals': {'x': 1, '_Count': 2%s}, 'objects': [{" SHADED("%s", "a") "}]",
            sl_buf_to_str(&values).data, meshes[i]);
        assert_pixel(image, 0.5F, 0.5F, RGB(0.75F, 0.4F, 0.5F), 1);
    }
}

static void test_anisotropy_leaves_a_chosen_level_alone(void **state) {
    fixture *f = *state;
    fixture_write(f, "stripes.png", "P6 2 1 255 \xff\x01\x01\x01\x01\xff"); /* red and blue */
    write_shader(
        f, "a",
        pass_text(f, "", "sampler2D _MainTex;",
                  "return tex2Dlod(_MainTex, float4(floor(i.uv * 32) * 2 + 0.25, 0, 0));"));
    const sl_image *image = render_scene(
        f, FLAT_VIEW ", 'objects': [{'mesh': 'quad', 'material': {'shader': 'a.shader',"
                     "'properties': {'_MainTex': {'file': 'stripes.png', 'anisotropy': 8}}}}]");
    assert_pixel(image, 0.5F, 0.5F, RGB(1, 0, 0), 1);
}

static void test_msaa_softens_edges(void **state) {
    fixture *f = *state;
    write_shader(f, "a", pass_text(f, "", "", "return 1;"));
    const sl_image *image = render_scene(f, FLAT_VIEW ", 'msaa': 4, 'objects': [{" SHADED(
                                                "quad", "a") ", 'position': [0.515625, 0, 0]}]");
    assert_pixel(image, 0.5F, 0.5F, RGB(0.6F, 0.7F, 0.8F), 1);
}

static void test_rejected_allocation_is_an_error(void **state) {
    fixture *f = *state;
    sl_scene *scene = sl_scene_create("huge");
    scene->width = 1 << 17;
    const sl_plan *plan =
        sl_plan_frame(f->render_fixture->engine->planner, scene, &(sl_plan_options){0}, f->diags);
    assert_false(sl_renderer_draw(f->render_fixture->engine->renderer, plan, f->diags));
    assert_diagnostic(f, SL_E_LIMIT, 0, 0, "exceeds this driver's limit");
    scene->height = 1 << 17;
    assert_null(
        sl_plan_frame(f->render_fixture->engine->planner, scene, &(sl_plan_options){0}, f->diags));
    assert_diagnostic(f, SL_E_LIMIT, 0, 0, "6144 MiB");
    sl_scene_destroy(scene);
}

static void test_driver_complaint_points_at_the_source(void **state) {
    fixture *f = *state;
    const sl_source *source =
        sl_source_create(f->arena, "a.shader", sl_str_from_cstring("one\ntwo"));
    sl_span origins[] = {{source, 0, 1}, {source, 4, 1}};
    sl_program program = {.id = 1, .span = origins[0]};
    program.stages[SL_STAGE_VERTEX] =
        (sl_glsl_text){"#version 330\nwrong wrong wrong\n", {origins, 2}};
    assert_false(sl_renderer_link(f->render_fixture->engine->renderer, &program, f->diags));
    assert_diagnostic(f, SL_E_DRIVER, 2, 1, "failed to compile or link");
}

static void test_trimming_keeps_the_object_count_flat(void **state) {
    fixture *f = *state;
    size_t counts[4];
    for (size_t i = 0; i < SL_COUNT(counts); i++) {
        render_quad(f, pass_text(f, "", "", sl_format(f->arena, "return %zu;", i)), "");
        sl_renderer_trim(f->render_fixture->engine->renderer);
        counts[i] = sl_renderer_get_object_count(f->render_fixture->engine->renderer);
    }
    assert_int_equal(counts[3], counts[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_blending_follows_the_state),
        FIXTURE_TEST(test_pictures_are_upright_at_any_size),
        FIXTURE_TEST(test_shader_with_only_deferred_passes_says_so),
        FIXTURE_TEST(test_mirroring_keeps_front_faces_in_front),
        FIXTURE_TEST(test_transparent_objects_go_far_to_near),
        FIXTURE_TEST(test_named_grab_is_taken_once),
        FIXTURE_TEST(test_depth_textures_are_made_when_read),
        FIXTURE_TEST(test_effects_run_in_turn_on_an_hdr_frame),
        FIXTURE_TEST(test_effects_select_passes_and_exchange_named_textures),
        FIXTURE_TEST(test_linear_scenes_blend_in_linear_light),
        FIXTURE_TEST(test_fog_and_globals_reach_programs),
        FIXTURE_TEST(test_ui_shaders_are_not_clipped_unless_asked),
        FIXTURE_TEST(test_large_arrays_reach_programs),
        FIXTURE_TEST(test_uniforms_arrive_by_either_route),
        FIXTURE_TEST(test_anisotropy_leaves_a_chosen_level_alone),
        FIXTURE_TEST(test_msaa_softens_edges),
        FIXTURE_TEST(test_rejected_allocation_is_an_error),
        FIXTURE_TEST(test_driver_complaint_points_at_the_source),
        FIXTURE_TEST(test_trimming_keeps_the_object_count_flat),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
