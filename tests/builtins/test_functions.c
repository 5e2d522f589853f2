/* The includes' functions and macros, each against a value worked out by hand.
 * A table becomes one shader, with a column of the image for each row. */
#include "scene_fixture.h"

typedef struct value_case {
    const char *expression; /* of up to three components; it may use the helpers in `prelude` */
    float expected[3];
} value_case;

#define ALL(x)                                                                                     \
    { x, x, x }

static const char prelude[] =
    "#include \"Lighting.cginc\"\n"
    "#include \"AutoLight.cginc\"\n"
    "#include \"UnityPBSLighting.cginc\"\n"
    "#include \"UnityUI.cginc\"\n"
    "#include \"Tessellation.cginc\"\n"
    "#include \"UnityBuiltin3xTreeLibrary.cginc\"\n"
    "UNITY_INSTANCING_BUFFER_START(Props)\n"
    "UNITY_DEFINE_INSTANCED_PROP(float4, _Each)\n"
    "UNITY_INSTANCING_BUFFER_END(Props)\n"
    "static const float4 map_ST = float4(2, 3, 0.1, 0.2);\n"
    "static const float3 up = float3(0, 1, 0), slant = float3(0.6, 0.8, 0);\n"
    "float3 metal(float m) { float3 s; float r;\n"
    "  return float3(DiffuseAndSpecularFromMetallic(0.5, m, s, r).x, s.x, r); }\n"
    "float3 lit(int quality, float smoothness) {\n"
    "  UnityLight l = {1, 1, 1, up, 0}; UnityIndirect none = (UnityIndirect)0;\n"
    "  float3 s = float3(0, 0.04, 0.04), d = float3(0.5, 0, 0.5);\n"
    "  return quality == 1 ? BRDF1_Unity_PBS(d, s, 0.96, smoothness, up, up, l, none)\n"
    "       : quality == 2 ? BRDF2_Unity_PBS(d, s, 0.96, smoothness, up, up, l, none)\n"
    "                      : BRDF3_Unity_PBS(d, s, 0.96, smoothness, up, up, l, none); }\n";

/* The object is at (0, 0, 1), scaled by (4, 2, 1), 6 from an orthographic camera. */
static const char scene[] =
    "{'size': [%zu, 1], 'colorSpace': '%s', 'graphicsApi': 'opengl', 'ambient': [0.5, 0.5, 0.5],"
    " 'camera': {'position': [0, 0, -5], 'orthoSize': 0.01, 'near': 1, 'far': 11},"
    " 'fog': {'mode': 'linear', 'start': 2, 'end': 10},"
    " 'lights': [{'type': 'directional', 'rotation': [90, 0, 0]}],"
    " 'objects': [{'mesh': 'quad', 'position': [0, 0, 1], 'scale': [4, 2, 1],"
    "              'material': {'shader': 'cases.shader'}}]}";

/* A right value draws white. Any other, or NaN, draws black. */
static void check_values(fixture *f, const char *space, const value_case *cases, size_t count) {
    sl_buf text = {.arena = f->arena};
    sl_buf_printf(&text,
                  "Shader \"Cases\" { Properties { _Each (\"\", Vector) = (1, 2, 3, 4) }\n"
                  "SubShader { Pass { Tags { \"LightMode\" = \"ForwardBase\" }\nCGPROGRAM\n"
                  "#pragma vertex vert_img\n#pragma fragment frag\n#pragma target 3.0\n"
                  "#pragma multi_compile_fwdbase\n#pragma multi_compile_fog\n%s"
                  "float4 frag(v2f_img pixel) : SV_Target {\nint column = pixel.pos.x;\n",
                  prelude);
    for (size_t i = 0; i < count; i++) {
        const float *expected = cases[i].expected;
        sl_buf_printf(&text,
                      "if (column == %zu) return all(abs((%s) - float3(%f, %f, %f)) < 0.001);\n", i,
                      cases[i].expression, expected[0], expected[1], expected[2]);
    }
    sl_buf_add(&text, "return 0;\n}\nENDCG\n} } }\n");
    fixture_write(f, "cases.shader", sl_buf_to_str(&text).data);

    const sl_image *image = render_scene(f, sl_format(f->arena, scene, count, space));
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        if (get_pixel(image, (i + 0.5F) / count, 0).x != 1) {
            print_error("wrong value: %s\n", cases[i].expression);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static void test_spaces(void **state) {
    static const value_case cases[] = {
        {"UnityObjectToViewPos(float3(1, 1, 1))", {4, 2, -7}},
        {"UnityWorldToViewPos(float3(1, 2, 3))", {1, 2, -8}},
        {"mul(UNITY_MATRIX_MV, float4(1, 1, 1, 1)).xyz", {4, 2, -7}},
        {"mul((float3x3)UNITY_MATRIX_IT_MV, float3(1, 1, 1))", {0.25F, 0.5F, -1}},
        {"UnityObjectToClipPos(float4(0, 0, 0, 0)).xzw", {0, 0, 1}},
        {"UnityObjectToWorldDir(float3(1, 1.5, 0))", {0.8F, 0.6F, 0}},
        {"UnityObjectToWorldNormal(float3(4, 1.5, 0))", {0.8F, 0.6F, 0}},
        {"UnityWorldToObjectDir(float3(4, 1.5, 0))", {0.8F, 0.6F, 0}},
        {"WorldSpaceViewDir(float4(1, 0, 0, 1))", {-4, 0, -6}},
        {"ObjSpaceViewDir(float4(1, 0, 0, 1))", {-1, 0, -6}},
        {"WorldSpaceLightDir(float4(1, 2, 3, 1))", {0, 1, 0}},
        {"ObjSpaceLightDir(float4(1, 2, 3, 1))", {0, 0.5F, 0}},
        {"ComputeScreenPos(float4(-2, 1, 0, 2)).xyw", {0, 1.5F, 2}},
        {"float3(LinearEyeDepth(0), LinearEyeDepth(1), Linear01Depth(0.55))", {1, 11, 2 / 11.0F}},
        {"float3(TRANSFORM_TEX(slant, map), 0)", {1.3F, 2.6F, 0}},
        {"float3(ParallaxOffset(1, 0.1, float3(3, 0, 4)), 0)", {0.03F / 1.22F, 0, 0}},
        {"BoxProjectedCubemapDirection(float3(1, 2, 0.5), 0.5, float4(0, 0, 0, 1), -1, 1)",
         {0.75F, 1, 0.625F}},
        {"UNITY_ACCESS_INSTANCED_PROP(Props, _Each).xyz", {1, 2, 3}},
        {"UNITY_ACCESS_INSTANCED_PROP(_Each).yzw", {2, 3, 4}},
        {"float3(UnityGet2DClipping(0.5, float4(0, 0, 1, 1)), UnityGet2DClipping(2, 1), 0)",
         {1, 0, 0}},
        {"UnityCalcTriEdgeTessFactors(float3(2, 4, 6)).xzw", {5, 3, 4}},
        /* Bayer's matrix has 42, 63 and 13 there; the result is 0.5 + (that + 11) / 256. */
        {"float3(ScreenDitherToAlpha(7, 0, 0.5), ScreenDitherToAlpha(8, 7, 0.5), "
         "ScreenDitherToAlpha(4, 6, 0.5))",
         {0.70703F, 0.78906F, 0.59375F}},
        {"SmoothTriangleWave(float4(0, 0.25, 0.5, 0)).xyz", {0, 0.5F, 1}},
    };
    check_values(*state, "gamma", cases, SL_COUNT(cases));
}

static void test_packing(void **state) {
    static const value_case cases[] = {
        {"DecodeFloatRGBA(round(EncodeFloatRGBA(0.3137) * 255) / 255) * 100", ALL(31.37F)},
        {"DecodeFloatRG(round(EncodeFloatRG(0.7071) * 255) / 255) * 10", ALL(7.071F)},
        {"EncodeDepthNormal(0.5, slant).xyz", {0.66876F, 0.72501F, 127 / 255.0F}},
        {"DecodeViewNormalStereo(EncodeDepthNormal(0, float3(0.6, 0, -0.8)))", {0.6F, 0, -0.8F}},
        {"UnpackNormal(float4(0.8, 0.5, 0, 1))", {0.6F, 0, 0.8F}},
        {"UnpackNormal(float4(1, 0.5, 0.5, 0.8))", {0.6F, 0, 0.8F}},
        {"UnpackScaleNormal(float4(0.5, 0.7, 1, 1), 2)", {0, 0.8F, 0.6F}},
        {"BlendNormals(float3(0.6, 0, 0.8), float3(0, 0, 1))", {0.6F, 0, 0.8F}},
        {"DecodeHDR(UnityEncodeRGBM(float3(4, 2, 1), 5), float4(5, 1, 0, 1))", {4, 2, 1}},
        {"DecodeHDR(float4(0.1, 0.2, 0.3, 0), float4(2, 1, 0, 0))", {0.2F, 0.4F, 0.6F}},
        {"float3(GammaToLinearSpaceExact(0.02), GammaToLinearSpaceExact(0.5), "
         "GammaToLinearSpaceExact(2))",
         {0.00155F, 0.21404F, 4.59479F}},
        {"LinearToGammaSpaceExact(0.21404)", ALL(0.5F)},
        {"GammaToLinearSpace(float3(0, 0.5, 1))", {0, 0.21497F, 1}},
        {"LinearToGammaSpace(float3(-1, 0.21404, 1))", {0, 0.5F, 1}},
        {"Luminance(float3(1, 0.5, 0))", ALL(0.5735F)},
    };
    check_values(*state, "gamma", cases, SL_COUNT(cases));
}

/* Head on, at roughness r = 0.25, pi D V is 1 / (4 r^2) = 4. Gamma space takes its root. */
static void test_lighting_in_gamma_space(void **state) {
    static const value_case cases[] = {
        {"float3(shadelab_Falloff(0), shadelab_Falloff(0.04), shadelab_Falloff(0.82))",
         {1, 0.5F, 0.5F / 21.5F}},
        {"shadelab_Falloff(1) == 0 && shadelab_Falloff(7) == 0", ALL(1)},
        {"shadelab_FogFactor(4)", ALL(0.75F)},
        {"ShadeSH9(float4(slant, 1))", ALL(0.5F)},
        {"UNITY_LIGHTMODEL_AMBIENT.rgb", ALL(0.5F)},
        {"Shade4PointLights(float4(0, 3, 0, 0), float4(2, 4, -1, 1), 0, float3(1, 0, 0), up, "
         "float3(0, 0, 1), 0, 1, 0, up)",
         {0.2F, 0.8F / 26, 0}},
        {"FresnelTerm(0.2, 0.5)", ALL(0.225F)},
        {"GGXTerm(1, 0.5)", ALL(4 / GLM_PIf)},
        {"SmithJointGGXVisibilityTerm(0.5, 1, 0.5)", ALL(0.4F)},
        {"DisneyDiffuse(1, 0, 1, 1)", ALL(2.5F)},
        {"metal(0)", {0.38954F, 0.22092F, 0.77908F}},
        {"metal(1)", {0, 0.5F, 0}},
        {"lit(1, 0.5)", {0.5F, 0.08F, 0.58F}},
        {"lit(2, 0.5)", {0.5F, 0.0914F, 0.5914F}},
        {"lit(3, 0.5)", {0.5F, 0.01925F, 0.51925F}},
    };
    check_values(*state, "gamma", cases, SL_COUNT(cases));
}

static void test_lighting_in_linear_space(void **state) {
    static const value_case cases[] = {
        {"ShadeSH9(float4(slant, 1))", ALL(0.21404F)},
        {"unity_ColorSpaceDouble.rgb * unity_ColorSpaceGrey.rgb", ALL(0.98347F)},
        {"DecodeHDR(float4(1, 0.5, 0, 0.5), float4(8, 2, 0, 1))", {2, 1, 0}},
        {"metal(0.5)", {0.24F, 0.27F, 0.48F}},
        {"lit(1, 0.5)", {0.5F, 0.16F, 0.66F}},
        {"lit(2, 0.5)", {0.5F, 0.21326F, 0.71326F}},
    };
    check_values(*state, "linear", cases, SL_COUNT(cases));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_spaces),
        FIXTURE_TEST(test_packing),
        FIXTURE_TEST(test_lighting_in_gamma_space),
        FIXTURE_TEST(test_lighting_in_linear_space),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
