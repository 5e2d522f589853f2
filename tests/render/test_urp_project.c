/* test_urp_project.c: scenes of a project with a URP asset, renderer features and Volumes. */
#include "assets/unity/project_fixture.h"
#include "gl/scene_fixture.h"

#define YAML_FORMAT "%%YAML 1.1\n" /* the header, in a printf format */
#define SCRIPT(id, guid, fields)                                                                   \
    "--- !u!114 &" #id "\nMonoBehaviour: {m_Script: {fileID: 11500000, guid: " guid "}, " fields   \
    "}\n"
#define SCRIPT_COMPONENT(n, slot, guid, fields)                                                    \
    COMPONENT(n, slot, 114, "m_Script: {fileID: 11500000, guid: " guid "}, " fields)
#define OVERRIDE(name, value) #name ": {m_OverrideState: 1, m_Value: " value "}, "
#define PACKAGE_ASSET(guid) "{fileID: 4800000, guid: " guid ", type: 3}"

#define RENDER_OBJECTS "6b3d386ba5cd94485973aee1479b272e"
#define FULL_SCREEN_PASS "b00045f12942b46c698459096c89274e"
#define UNLIT "650dd9526735d5b46b79224bc6e94025"

typedef struct project_desc {
    const char *pipeline, *renderer; /* more fields */
    const char *features;            /* objects of the renderer's file, with the ids 1 and 2 */
    const char *overrides;           /* the same, of the profile's file */
    const char *volume, *objects;
    const char *material; /* of the quad, which is on layer 3 */
} project_desc;

static const char *get_text(const char *text) {
    return text ? text : "";
}

static void write_asset(fixture *f, const char *name, const char *guid, const char *text) {
    fixture_write(f, sl_format(f->arena, "Assets/%s", name), text);
    fixture_write(f, sl_format(f->arena, "Assets/%s.meta", name),
                  sl_format(f->arena, "guid: %s\n", guid));
}

static void write_material(fixture *f, const char *name, const char *guid, const char *shader,
                           const char *properties) {
    write_asset(f, name, guid,
                sl_format(f->arena,
                          YAML_FORMAT
                          "--- !u!21 &2100000\nMaterial: {m_Shader: %s, m_SavedProperties: "
                          "{%s}}\n",
                          shader, properties));
}

static void write_settings(fixture *f, const project_desc *desc) {
    fixture_write(f, "ProjectSettings/ProjectSettings.asset",
                  YAML "--- !u!129 &1\nPlayerSettings: {m_ActiveColorSpace: 1}\n");
    fixture_write(f, "ProjectSettings/GraphicsSettings.asset",
                  YAML "--- !u!30 &1\nGraphicsSettings: {m_CustomRenderPipeline: " REF(9, 1) "}\n");
    fixture_write(f, "Packages/manifest.json",
                  "{\"dependencies\": {\"com.unity.render-pipelines.universal\": \"14.0.9\"}}");
    write_asset(f, "Pipeline.asset", GUID(1),
                sl_format(f->arena,
                          YAML_FORMAT SCRIPT(9, "bf2edee5c58d82540a51f03df9d42094",
                                             "%s m_RendererDataList: [" REF(9, 2) "]"),
                          get_text(desc->pipeline)));
    write_asset(f, "Renderer.asset", GUID(2),
                sl_format(f->arena,
                          YAML_FORMAT SCRIPT(9, "de640fe3d0db1804a85f9fc8f5cadab6",
                                             "%s m_RendererFeatures: [%s]") "%s",
                          get_text(desc->renderer),
                          desc->features ? "{fileID: 1}, {fileID: 2}" : "",
                          get_text(desc->features)));
    write_asset(f, "Profile.asset", GUID(3),
                sl_format(f->arena,
                          YAML_FORMAT SCRIPT(9, "d7fd9488000d3734a9e00ee676215985",
                                             "components: [%s]") "%s",
                          desc->overrides ? "{fileID: 1}, {fileID: 2}" : "",
                          get_text(desc->overrides)));
}

/* An orthographic camera sees a quad over the middle half of a black background. */
static const sl_image *render_project(fixture *f, project_desc desc) {
    write_settings(f, &desc);
    write_material(f, "Gray.mat", GUID(4), PACKAGE_ASSET(UNLIT),
                   "m_Colors: [{_BaseColor: {r: 0.5, g: 0.5, b: 0.5, a: 1}}]");
    write_material(f, "Green.mat", GUID(5), PACKAGE_ASSET(UNLIT),
                   "m_Colors: [{_BaseColor: {r: 0, g: 1, b: 0, a: 1}}]");
    const char *scene = sl_format(
        f->arena,
        YAML_FORMAT
        "--- !u!104 &1\nRenderSettings: {m_AmbientSkyColor: {r: 0, g: 0, b: 0, a: 1}}\n" OBJECT(
            1, "m_Component: [{component: {fileID: 13}}]", "m_LocalPosition: {x: 0, y: 0, z: -2}")
            COMPONENT(1, 2, 20, "orthographic: 1, orthographic size: 1, m_ClearFlags: 2, m_HDR: 1")
                SCRIPT_COMPONENT(1, 3, "a79441f348de89743a2939f4d699eac1",
                                 "m_RenderPostProcessing: 1") OBJECT(2, "m_Layer: 3", "")
                    SHOWS(2, BUILT_IN(10210), "%s")
                        OBJECT(3, "m_Component: [{component: {fileID: 33}}]", "")
                            SCRIPT_COMPONENT(3, 2, "172515602e62fb746b5d573b38a5fe58",
                                             "%s sharedProfile: " REF(9, 3))
                                COMPONENT(3, 3, 65, "m_Size: {x: 2, y: 2, z: 2}") "%s",
        desc.material ? desc.material : REF(2100000, 4), get_text(desc.volume),
        get_text(desc.objects));
    sl_input_desc input = {fixture_write(f, "Assets/Scene.unity", scene),
                           .overrides = {.width = 64, .height = 64}};
    sl_asset_cache_invalidate_all(f->render_fixture->engine->assets);
    clear_diagnostics(f);
    const sl_image *image = try_render(f, &input, &(sl_plan_options){0});
    assert_no_errors(f);
    return image;
}

static void assert_linear_gray(const sl_image *image, float u, float expected) {
    assert_pixel(image, u, 0.5F, GREY(sl_linear_to_srgb(expected)), 1);
}

#define POINT_LIGHT(n)                                                                             \
    OBJECT(n, "", "m_LocalPosition: {x: 0, y: 0, z: -4}")                                          \
    COMPONENT(n, 2, 108, "m_Type: 2, m_Range: 1000, m_Intensity: 4")

static void test_light_limit_applies_only_to_the_forward_renderer(void **state) {
    const float one_light = 4 / 16.0F * sl_srgb_to_linear(0.5F);
    fixture *f = *state;
    project_desc desc = {"m_AdditionalLightsPerObjectLimit: 2,",
                         .objects = POINT_LIGHT(4) POINT_LIGHT(5) POINT_LIGHT(6),
                         .material = "{fileID: 2100000, guid: 6a1143ee683302f4aa628c052723efc1}"};
    assert_linear_gray(render_project(f, desc), 0.5F, 2 * one_light);
    desc.renderer = "m_RenderingMode: 2,";
    assert_linear_gray(render_project(f, desc), 0.5F, 3 * one_light);
}

static void test_render_objects_overrides_material_and_stencil(void **state) {
#define DRAW_LAYER(id, event, fields)                                                              \
    SCRIPT(id, RENDER_OBJECTS,                                                                     \
           "settings: {Event: " #event ", filterSettings: {LayerMask: {m_Bits: 8}}, " fields "}")
#define STENCIL(fields)                                                                            \
    "stencilSettings: {overrideStencilState: 1, stencilReference: 5, " fields "}"
#define GREEN_IF_EQUAL                                                                             \
    "overrideMaterial: " REF(2100000, 5) ", " STENCIL("stencilCompareFunction: 3")
    fixture *f = *state;
    project_desc desc = {.renderer = "m_OpaqueLayerMask: {m_Bits: 1},"};
    assert_pixel(render_project(f, desc), 0.5F, 0.5F, GREY(0), 0);
    desc.features =
        DRAW_LAYER(1, 500, GREEN_IF_EQUAL) DRAW_LAYER(2, 300, STENCIL("passOperation: 2"));
    assert_pixel(render_project(f, desc), 0.5F, 0.5F, RGB(0, 1, 0), 0);
    desc.features =
        DRAW_LAYER(1, 500, GREEN_IF_EQUAL) DRAW_LAYER(2, 300, STENCIL("passOperation: 0"));
    assert_pixel(render_project(f, desc), 0.5F, 0.5F, GREY(0.5F), 1);
}

static void test_full_screen_pass_runs_and_other_features_are_listed(void **state) {
    fixture *f = *state;
    write_asset(
        f, "Invert.shader", GUID(6),
        "Shader \"Invert\" { SubShader { Pass { Cull Off ZTest Always HLSLPROGRAM\n"
        "#pragma vertex Vert\n#pragma fragment frag\n"
        "#include \"Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl\"\n"
        "float4 frag(Varyings i) : SV_Target { return 1 - FragNearest(i); }\nENDHLSL } } }");
    write_material(f, "Invert.mat", GUID(7), REF(4800000, 6), "");
    const sl_image *image = render_project(
        f, (project_desc){"m_MSAA: 4,",
                          .features = SCRIPT(1, FULL_SCREEN_PASS, "passMaterial: " REF(2100000, 7))
                              SCRIPT(2, GUID(8), "m_Active: 1")});
    assert_linear_gray(image, 0.5F, 1 - sl_srgb_to_linear(0.5F));
    assert_linear_gray(image, 0.1F, 1);
    assert_diagnostic(f, SL_E_SKIPPED, 0, 0, "renderer features");
}

#define COLOR_ADJUSTMENTS(id, fields)                                                              \
    SCRIPT(id, "66f335fb1ffd8684294ad653bf1c7564", fields "active: 1")
#define SET_TONEMAPPING(id, value)                                                                 \
    SCRIPT(id, "97c23e3b12dc18c42a140437e53d3951", OVERRIDE(mode, value) "active: 1")

static float evaluate_neutral_curve(float x) {
    return (x * (0.2F * x + 0.0696F) + 0.00544F) / (x * (0.2F * x + 0.29F) + 0.0816F) - 1 / 15.0F;
}

static void test_volumes_blend_by_weight_and_distance(void **state) {
    const float gray = sl_srgb_to_linear(0.5F);
    const float scale = 1 / evaluate_neutral_curve(5.3F);
    fixture *f = *state;
    project_desc desc = {.overrides = COLOR_ADJUSTMENTS(1, OVERRIDE(postExposure, "2"))
                             SET_TONEMAPPING(2, "0")};
    assert_linear_gray(render_project(f, desc), 0.5F, 4 * gray);
    desc.volume = "weight: 0.5,";
    assert_linear_gray(render_project(f, desc), 0.5F, 2 * gray);
    desc.volume = "m_IsGlobal: 0, blendDistance: 2,"; /* the camera is 1 from the box */
    assert_linear_gray(render_project(f, desc), 0.5F, exp2f(2 * 0.75F) * gray);
    desc = (project_desc){.overrides = COLOR_ADJUSTMENTS(1, OVERRIDE(postExposure, "3"))
                              SET_TONEMAPPING(2, "1")};
    assert_linear_gray(render_project(f, desc), 0.5F,
                       scale * evaluate_neutral_curve(scale * 8 * gray));
}

static void test_bloom_and_vignette(void **state) {
#define BLOOM(fields) SCRIPT(1, "0b2db86121404754db890f4c8dfe81b2", fields "active: 1")
#define VIGNETTE(fields) SCRIPT(2, "899c54efeace73346a0a16faa3afe726", fields "active: 1")
    fixture *f = *state;
    const float gray = sl_srgb_to_linear(0.5F);
    /* The quad is below the default threshold, and above a threshold of 0. */
    const sl_image *image = render_project(
        f, (project_desc){.overrides = BLOOM(OVERRIDE(intensity, "1"))
                              VIGNETTE(OVERRIDE(intensity, "1") OVERRIDE(smoothness, "0.4"))});
    const float u = 44.5F / 64;
    assert_linear_gray(image, u, gray * glm_pow2(1 - glm_pow2(3 * (u - 0.5F))));
    assert_linear_gray(image, 0.2F, 0);
    image = render_project(
        f, (project_desc){.overrides = BLOOM(OVERRIDE(intensity, "1") OVERRIDE(threshold, "0")
                                                 OVERRIDE(dirtIntensity, "1")) VIGNETTE("")});
    assert_true(get_pixel(image, 0.2F, 0.5F).x > 0.1F);
    assert_true(get_pixel(image, 0.5F, 0.5F).x > 0.55F);
    assert_diagnostic(f, SL_E_SKIPPED, 0, 0, "post-processing");
}

static void test_hdrp_material_is_reported(void **state) {
    fixture *f = *state;
    write_material(f, "Hd.mat", GUID(6), REF(4800000, 9), "m_Floats: [{_StencilRefMV: 40}]");
    render_project(f, (project_desc){.material = REF(2100000, 6)});
    assert_diagnostic(f, SL_E_UNSUPPORTED, 0, 0, "belongs to HDRP");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_light_limit_applies_only_to_the_forward_renderer),
        FIXTURE_TEST(test_render_objects_overrides_material_and_stencil),
        FIXTURE_TEST(test_full_screen_pass_runs_and_other_features_are_listed),
        FIXTURE_TEST(test_volumes_blend_by_weight_and_distance),
        FIXTURE_TEST(test_bloom_and_vignette),
        FIXTURE_TEST(test_hdrp_material_is_reported),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
