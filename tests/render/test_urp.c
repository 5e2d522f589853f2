/* test_urp.c: URP's lights, shadows and camera textures, and its shader library, in JSON scenes. */
#include "base/embedded.h"
#include "compiler/preprocess/pipeline_library.h"
#include "gl/scene_fixture.h"

#include <string.h>

#define LIBRARY "Packages/com.unity.render-pipelines.universal/ShaderLibrary/"
#define SIMPLE_LIT "'material': {'shader': 'Universal Render Pipeline/Simple Lit'}"
#define URP_TAG "Tags { 'RenderPipeline'='UniversalPipeline' }\n"

static const char *const graphics_apis[] = {"direct3d", "opengl"};

/* A pass whose fragment function sees `position` in world space and the screen's `uv`. */
static const char *format_urp_pass(fixture *f, const char *state, const char *declarations,
                                   const char *statements) {
    return sl_format(f->arena,
                     "Pass { %s\nHLSLPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n"
                     "#include '" LIBRARY "Lighting.hlsl'\n%s\n"
                     "float4 vert(float3 p : POSITION, out float3 position : TEXCOORD0) : "
                     "SV_POSITION {\n position = TransformObjectToWorld(p);\n"
                     " return TransformObjectToHClip(p); }\n"
                     "float4 frag(float3 position : TEXCOORD0, float4 pixel : SV_POSITION) : "
                     "SV_Target {\n float2 uv = GetNormalizedScreenSpaceUV(pixel); %s }\n"
                     "ENDHLSL\n}\n",
                     state, declarations, statements);
}

static float compute_falloff(float distance, float range) {
    return glm_pow2(fmaxf(1 - powf(distance / range, 4), 0)) / glm_pow2(distance);
}

static void test_every_embedded_shader_compiles(void **state) {
    fixture *f = *state;
    sl_library *library = sl_library_create(NULL);
    size_t program_count = 0;
    for (size_t i = 0; i < sl_embedded_file_count; i++) {
        const char *path = sl_embedded_files[i].path;
        bool is_urp = sl_starts_with(path, SL_URP_ROOT) || strstr(path, "templates/urp-");
        if (!is_urp || !sl_ends_with_nocase(path, ".shader")) {
            continue;
        }
        sl_shader *shader = sl_shader_load(library, &(sl_read_desc){path}, f->diags);
        for (size_t j = 0; shader && j < shader->passes.count; j++) {
            sl_variants variants = {0};
            sl_pass_list_variants(f->arena, shader->passes.items[j], &(sl_variant){0},
                                  strstr(path, "Complex") && j == 0, &variants);
            for (size_t k = 0; k < variants.count; k++) {
                program_count +=
                    !!sl_pass_get_program(shader->passes.items[j], &variants.items[k], f->diags);
            }
        }
        sl_shader_destroy(shader);
    }
    sl_library_destroy(library);
    assert_no_errors(f);
    assert_true(program_count > 60);
}

static void test_library_functions_give_known_values(void **state) {
    static const struct {
        const char *expression;
        vec3s expected;
    } cases[] = {
        {"HsvToRgb(RgbToHsv(float3(.2, .9, .5)))", {{0.2F, 0.9F, 0.5F}}},
        {"RgbToHsv(float3(.8, .2, .5))", {{11 / 12.0F, 0.75F, 0.8F}}},
        {"SRGBToLinear(float3(0, .5, 1))", {{0, 0.214F, 1}}},
        {"-UnpackNormalOctQuadEncode(PackNormalOctQuadEncode(-float3(2, 3, 6) / 7))",
         {{2 / 7.0F, 3 / 7.0F, 6 / 7.0F}}},
        {"UnpackNormalScale(float4(1, .8, 0, .5), .5)", {{0, 0.3F, 0.8F}}},
        {"mul(Inverse(float4x4(2,0,0,1, 0,4,0,0, 1,0,1,0, 0,0,0,1)), float4(2, 1, 1, 1)).xyz",
         {{0.5F, 0.25F, 0.5F}}},
        {"float3(CubeMapFaceID(float3(-2, 1, 0)), CubeMapFaceID(float3(0, 2, 1)), "
         "CubeMapFaceID(float3(0, 1, -2))) / 5",
         {{0.2F, 0.4F, 1}}},
        {"NeutralTonemap(float3(0, .18, 1))", {{0, 0.1817F, 0.6311F}}},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const char *statement = sl_format(f->arena, "return float4(%s, 1);", cases[i].expression);
        write_shader(f, "a", format_urp_pass(f, "", "", statement));
        assert_pixel(render_scene(f, FLAT_VIEW ", 'objects': [{" SHADED("quad", "a") "}]"), 0.5F,
                     0.5F, cases[i].expected, 1);
    }
}

static void test_user_code_replaces_only_version_dependent_declarations(void **state) {
    fixture *f = *state;
    const char *scene = write_scene(f, FLAT_VIEW ", 'objects': [{" SHADED("quad", "a") "}]");
    write_shader(f, "a",
                 format_urp_pass(f, "",
                                 "SAMPLER(sampler_LinearClamp);\n"
                                 "float Remap(float x, float a, float b, float c, float d) "
                                 "{ return x; }",
                                 "return Remap(0.4, 0.0, 1.0, 5.0, 6.0);"));
    assert_pixel(render_file(f, scene), 0.5F, 0.5F, GREY(0.4F), 1);
    write_shader(f, "b", format_urp_pass(f, "", "Light GetMainLight() {}", "return 1;"));
    assert_null(
        try_render(f, &(sl_input_desc){fixture_path(f, "b.shader")}, &(sl_plan_options){0}));
    assert_diagnostic(f, SL_E_REDEFINITION, 0, 0, "GetMainLight");
}

static void test_package_of_the_project_replaces_the_embedded_one(void **state) {
    fixture *f = *state;
    fixture_write(f,
                  "Library/PackageCache/com.unity.render-pipelines.universal@14.0.1/package.json",
                  "{\"name\": \"com.unity.render-pipelines.universal\"}");
    fixture_write(f, "Library/PackageCache/com.unity.render-pipelines.universal@14.0.1/Own.hlsl",
                  "float4x4 unity_MatrixVP;\n#define UNITY_MATRIX_MVP unity_MatrixVP\n");
    write_shader(f, "Assets/a",
                 "Pass { HLSLPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n"
                 "#include 'Packages/com.unity.render-pipelines.universal/Own.hlsl'\n"
                 "float4 vert(float4 p : POSITION) : SV_POSITION "
                 "{ return mul(UNITY_MATRIX_MVP, p); }\n"
                 "float4 frag() : SV_Target { return 0.4; }\nENDHLSL }");
    assert_pixel(render_scene(f, FLAT_VIEW ", 'objects': [{" SHADED("quad", "Assets/a") "}]"), 0.5F,
                 0.5F, GREY(0.4F), 1);
}

static void test_subshader_follows_the_pipeline(void **state) {
    fixture *f = *state;
    write_shader(
        f, "dual",
        sl_format(f->arena,
                  "Tags { 'RenderPipeline'='HDRenderPipeline' } Pass {} } SubShader {" URP_TAG
                  "%s } SubShader { %s",
                  format_urp_pass(f, "", "", "return float4(1, 0, 0, 1);"),
                  pass_text(f, "", "", "return float4(0, 1, 0, 1);")));
    const char *dual = "{" SHADED("quad", "dual") "}";
    const char *lit_behind = "{'mesh': 'quad', 'position': [0, 0, 1], " SIMPLE_LIT "}";
    assert_pixel(render_scene(f, FLAT_VIEW ", 'objects': [%s]", dual), 0.5F, 0.5F, RGB(0, 1, 0), 0);
    assert_pixel(render_scene(f, FLAT_VIEW ", 'pipeline': 'urp', 'objects': [%s]", dual), 0.5F,
                 0.5F, RGB(1, 0, 0), 0);
    assert_pixel(render_scene(f, FLAT_VIEW ", 'objects': [%s, %s]", dual, lit_behind), 0.5F, 0.5F,
                 RGB(1, 0, 0), 0);
    assert_int_equal(f->diags->list.count, 0);
}

static void test_other_pipelines_are_reported(void **state) {
    fixture *f = *state;
    write_matte(f);
    assert_pixel(render_scene(f, FLAT_VIEW
                              ", 'pipeline': 'urp', 'objects': [{" SHADED("quad", "matte") "}]"),
                 0.5F, 0.5F, RGB(1, 0, 1), 0);
    assert_diagnostic(f, SL_E_UNSUPPORTED, 0, 0, "ForwardBase pass of the built-in pipeline");
    const char *scene = write_scene(
        f, FLAT_VIEW ", 'pipeline': 'builtin', 'objects': [{'mesh': 'quad', " SIMPLE_LIT "}]");
    assert_null(try_render(f, &(sl_input_desc){scene}, &(sl_plan_options){0}));
    assert_diagnostic(f, SL_E_UNSUPPORTED, 0, 0, "written for URP");
    write_shader(f, "hd", "Tags { 'RenderPipeline'='HDRenderPipeline' } Pass {}");
    assert_null(
        try_render(f, &(sl_input_desc){fixture_path(f, "hd.shader")}, &(sl_plan_options){0}));
    assert_diagnostic(f, SL_E_UNSUPPORTED, 0, 0, "written for HDRP");
}

static void test_any_number_of_lights_reaches_an_object(void **state) {
    static const int light_counts[] = {3, 20, 100};
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(light_counts); i++) {
        sl_buf lights = {.arena = f->arena};
        for (int j = 0; j < light_counts[i]; j++) {
            sl_buf_printf(
                &lights, "%s{'type': 'point', 'position': [0, 0, -2], 'range': 4, 'intensity': %f}",
                j ? "," : "", 2.0 / light_counts[i]);
        }
        const sl_image *image = render_scene(
            f, FLAT_VIEW ", 'lights': [%s], 'objects': [{'mesh': 'quad', " SIMPLE_LIT "}]",
            sl_buf_to_str(&lights).data);
        assert_pixel(image, 0.5F, 0.5F, GREY(2 * compute_falloff(2, 4)), 1);
    }
}

static void test_instances_and_tiles_match_the_multipass_image(void **state) {
    fixture *f = *state;
    sl_buf keys = {.arena = f->arena};
    sl_buf_add(&keys,
               "'size': [640, 640], 'ambient': [0, 0, 0], 'camera': {'position': [0, 0, -2], "
               "'orthoSize': 4}, 'objects': [{'mesh': 'quad', 'scale': 8, " SIMPLE_LIT "}");
    for (int i = 0; i < 16; i++) {
        sl_buf_printf(&keys, ", {'mesh': 'cube', 'scale': 0.1, 'position': [%f, 3.5, 0], %s}",
                      i * 0.4 - 3, SIMPLE_LIT);
    }
    sl_buf_add(&keys, "], 'lights': [");
    for (int i = 0; i < 9; i++) {
        sl_buf_printf(&keys, "%s{'type': 'point', 'position': [%d, %d, -1], 'range': 1.5}",
                      i ? "," : "", i % 3 * 2 - 2, i / 3 * 2 - 3);
    }
    sl_input_desc input = {write_scene(f, sl_format(f->arena, "%s]", sl_buf_to_str(&keys).data))};
    const sl_image *reference = try_render(f, &input, &(sl_plan_options){.multipass = true});
    assert_int_equal(f->render_fixture->draws, 17);
    const sl_image *batched = try_render(f, &input, &(sl_plan_options){0});
    assert_true(f->render_fixture->draws > 3); /* one for the cubes, and several tiles */
    assert_pixel(batched, 0.5F, 0.625F, GREY(compute_falloff(1, 1.5F)), 1);
    assert_in_range(compute_max_difference(reference, batched), 0, 1);
}

/* A small caster lies between each light and the top right of the quad. */
static void test_each_light_type_casts_shadows(void **state) {
    static const char *const lights[] = {
        "'type': 'directional', 'intensity': 0.5, 'shadows': 'hard'",
        "'type': 'spot', 'position': [0, 0, -4], 'intensity': 8, 'range': 100, 'shadows': 'soft'",
        "'type': 'point', 'position': [0, 0, -4], 'intensity': 8, 'range': 100, 'shadows': 'soft'",
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(lights) * SL_COUNT(graphics_apis); i++) {
        const sl_image *image = render_scene(
            f,
            FLAT_VIEW ", 'graphicsApi': '%s', 'lights': [{%s, 'rotation': [0, 0, 0]}], 'objects': "
                      "[{'mesh': 'quad', " SIMPLE_LIT "}, {'mesh': 'quad', 'castShadows': 'only', "
                      "'position': [0.2, 0.2, -0.5], 'scale': 0.3, " SIMPLE_LIT "}]",
            graphics_apis[i % 2], lights[i / 2]);
        assert_pixel(image, 0.72F, 0.72F, GREY(0), 0);
        assert_pixel(image, 0.72F, 0.28F, GREY(0.497F), 2);
        assert_pixel(image, 0.28F, 0.72F, GREY(0.497F), 2);
    }
}

static void test_cookies_mask_each_light_type(void **state) {
    static const char *const lights[] = {
        "'type': 'directional', 'intensity': 0.5, 'cookieSize': 1",
        "'type': 'spot', 'position': [0, 0, -4], 'intensity': 8, 'range': 100",
    };
    /* A 2 x 2 TGA whose top right texel is black. */
    static const char texels[] = "\0\0\3\0\0\0\0\0\0\0\0\0\2\0\2\0\10\0\377\377\377";
    fixture *f = *state;
    fixture_write_bytes(f, "cookie.tga", (sl_str){texels, sizeof texels});
    for (size_t i = 0; i < SL_COUNT(lights) * SL_COUNT(graphics_apis); i++) {
        const sl_image *image = render_scene(
            f,
            FLAT_VIEW ", 'graphicsApi': '%s', 'lights': [{%s, 'rotation': [0, 0, 0], 'cookie': "
                      "{'file': 'cookie.tga', 'alpha': 'grey', 'filter': 'point'}}], 'objects': "
                      "[{'mesh': 'quad', " SIMPLE_LIT "}]",
            graphics_apis[i % 2], lights[i / 2]);
        assert_pixel(image, 0.72F, 0.72F, GREY(0), 0);
        assert_pixel(image, 0.72F, 0.28F, GREY(0.497F), 2);
    }
}

/* A lit quad covers the top half, one unit behind the quad that reads the camera's textures. */
static void test_camera_textures_are_made_on_demand(void **state) {
    static const struct {
        const char *queue, *expression;
        vec3s expected;
    } cases[] = {
        {"Transparent",
         "LinearDepthToEyeDepth(SampleSceneDepth(uv)).xxx / 10",
         {{0.3F, 0.3F, 0.3F}}},
        {"Transparent", "SampleSceneColor(uv).bgr", {{0.6F, 0.4F, 0.2F}}},
        {"Transparent", "0.5 + 0.5 * SampleSceneNormals(uv)", {{0.5F, 0.5F, 0}}},
        {"Geometry", "LinearDepthToEyeDepth(SampleSceneDepth(uv)).xxx / 10", {{0.3F, 0.3F, 0.3F}}},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases) * SL_COUNT(graphics_apis); i++) {
        const char *pass = format_urp_pass(
            f, "ZWrite Off",
            "#include '" LIBRARY "DeclareDepthTexture.hlsl'\n#include '" LIBRARY
            "DeclareOpaqueTexture.hlsl'\n#include '" LIBRARY "DeclareNormalsTexture.hlsl'",
            sl_format(f->arena, "return float4(%s, 1);", cases[i / 2].expression));
        write_shader(f, "a",
                     sl_format(f->arena, "Tags { 'Queue'='%s+1' } %s", cases[i / 2].queue, pass));
        const sl_image *image = render_scene(
            f,
            FLAT_VIEW ", 'graphicsApi': '%s', 'msaa': %d, 'objects': [{%s}, {'mesh': 'quad', "
                      "'position': [0, 0.5, 1], 'material': {'shader': 'Universal Render "
                      "Pipeline/Unlit', 'properties': {'_BaseColor': [0.2, 0.4, 0.6]}}}]",
            graphics_apis[i % 2], i % 2 ? 1 : 4, SHADED("quad", "a"));
        assert_pixel(image, 0.5F, 0.75F, cases[i / 2].expected, 1);
    }
}

static void test_blit_shader_runs_as_an_effect(void **state) {
    fixture *f = *state;
    write_shader(f, "effect",
                 "Pass { Cull Off ZTest Always Blend One One HLSLPROGRAM\n#pragma vertex Vert\n"
                 "#pragma fragment frag\n#include '" LIBRARY "Core.hlsl'\n"
                 "#include 'Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl'\n"
                 "float4 frag(Varyings i) : SV_Target { return float4(i.texcoord.y > 0.5 ? "
                 "FragNearest(i).gbr / 2 : 0, 1); }\nENDHLSL }");
    for (size_t i = 0; i < SL_COUNT(graphics_apis); i++) {
        const sl_image *image = render_scene(
            f, FLAT_VIEW ", 'graphicsApi': '%s', 'effects': [{'shader': 'effect.shader'}]",
            graphics_apis[i]);
        assert_pixel(image, 0.8F, 0.75F, RGB(0.4F, 0.7F, 0.7F), 1);
        assert_pixel(image, 0.8F, 0.25F, BACKGROUND, 1);
    }
}

static void test_inactive_urp_include_leaves_a_forward_base_shader_built_in(void **state) {
    fixture *f = *state;
    const char *path = fixture_write(
        f, "shared.shader",
        "Shader \"Shared\" { SubShader { Pass { Tags { \"LightMode\" = \"ForwardBase\" }\n"
        "HLSLPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n"
        "#ifdef FOR_URP\n#include \"" LIBRARY "Core.hlsl\"\n#endif\n#include \"UnityCG.cginc\"\n"
        "float4 vert(float4 p : POSITION) : SV_POSITION { return UnityObjectToClipPos(p); }\n"
        "float4 frag() : SV_Target { return float4(0, 1, 0, 1); }\nENDHLSL\n} } }");
    assert_pixel(render_file(f, path), 0.5F, 0.5F, RGB(0, 1, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_every_embedded_shader_compiles),
        FIXTURE_TEST(test_library_functions_give_known_values),
        FIXTURE_TEST(test_user_code_replaces_only_version_dependent_declarations),
        FIXTURE_TEST(test_package_of_the_project_replaces_the_embedded_one),
        FIXTURE_TEST(test_subshader_follows_the_pipeline),
        FIXTURE_TEST(test_inactive_urp_include_leaves_a_forward_base_shader_built_in),
        FIXTURE_TEST(test_other_pipelines_are_reported),
        FIXTURE_TEST(test_any_number_of_lights_reaches_an_object),
        FIXTURE_TEST(test_instances_and_tiles_match_the_multipass_image),
        FIXTURE_TEST(test_each_light_type_casts_shadows),
        FIXTURE_TEST(test_cookies_mask_each_light_type),
        FIXTURE_TEST(test_camera_textures_are_made_on_demand),
        FIXTURE_TEST(test_blit_shader_runs_as_an_effect),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
