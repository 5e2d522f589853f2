/* Surface shaders on real OpenGL: each lighting form, Input member and option. */
#include "scene_fixture.h"

typedef struct surface_case {
    const char *pragma; /* after "#pragma surface surf" */
    const char *statements;
    vec3s expected;
    const char *members; /* of Input */
    const char *code;    /* between Input and surf */
    const char *scene;
    const char *state;
} surface_case;

#define GRAY "o.Albedo = .5;"
#define VERTEX_LAMP                                                                                \
    "\"lights\": [{\"type\": \"point\", \"position\": [0, 0, -100], \"range\": 500,"               \
    " \"renderMode\": \"vertex\"}]"

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static void check(fixture *f, const char *output, const surface_case *cases, size_t count) {
    for (const surface_case *c = cases; c < cases + count; c++) {
        assert_stage_color(
            f,
            sl_format(f->arena,
                      "%s CGPROGRAM\n#pragma surface surf %s\nstruct Input { %s };\n%s\n"
                      "void surf(Input IN, inout %s o) { %s }\nENDCG",
                      or_empty(c->state), c->pragma, c->members ? c->members : "float2 uv_MainTex;",
                      or_empty(c->code), output, c->statements),
            c->scene, c->expected);
    }
}

static void lighting_functions(void **state) {
    static const surface_case cases[] = {
        {"Lambert",
         GRAY "o.Emission = float3(0, 0, .2);",
         {.3F, .425F, .5F},
         .scene = SUN_AND_LAMP},
        /* The half vector is 5 degrees from the normal. */
        {"BlinnPhong", "o.Specular = .5; o.Gloss = 1;", {.391F, .196F, 0}},
        {"Own",
         GRAY,
         {.55F, .3F, .05F},
         .code = "half4 LightingOwn(SurfaceOutput s, half3 l, half atten) {"
                 " return half4(-l.z * .5, _LightColor0.r * atten * .5, 0, 1); }"
                 "half4 LightingOwn_PrePass(SurfaceOutput s, half4 light) { return light; }"},
        {"Own",
         "",
         {.123F, .123F, .985F},
         .code = "half4 LightingOwn(inout SurfaceOutput s, half3 l, half3 v, half atten) {"
                 " return half4(abs(v), 1); }"},
        /* _GI runs once, and the additive pass gets attenuated light. */
        {"Own",
         "",
         {.5F, .75F, .7F},
         .scene = SUN_AND_LAMP,
         .code = "half4 LightingOwn(SurfaceOutput s, UnityGI gi) {"
                 " return half4(gi.light.color + gi.indirect.diffuse, 1); }"
                 "void LightingOwn_GI(SurfaceOutput s, UnityGIInput d, inout UnityGI gi) {"
                 " gi.indirect.diffuse = half3(0, 0, .2 * d.atten); }"},
    };
    check(*state, "SurfaceOutput", cases, SL_COUNT(cases));
}

static void other_output_structs(void **state) {
    /* Gamma space keeps 0.779 of a dielectric's albedo; Occlusion starts at 1. */
    static const surface_case standard = {
        "Standard", "o.Albedo = o.Occlusion;", {.078F, .078F, .078F}, .scene = "\"lights\": []"};
    static const surface_case specular = {
        "StandardSpecular", "o.Albedo = 1;", {.1F, .1F, .1F}, .scene = "\"lights\": []"};
    static const surface_case own = {
        "Own",
        "o.Mine = .6;",
        {.6F, 0, 1},
        .code = "struct Out { half3 Albedo, Normal, Emission; half Alpha, Mine; };"
                "half4 LightingOwn(Out s, half3 l, half a) { return half4(s.Mine, s.Alpha, "
                "-s.Normal.z, 1); }"};
    check(*state, "SurfaceOutputStandard", &standard, 1);
    check(*state, "SurfaceOutputStandardSpecular", &specular, 1);
    check(*state, "Out", &own, 1);
}

static void input_members(void **state) {
    static const surface_case cases[] = {
        {"Lambert",
         "o.Emission = float3(IN.uv_MainTex, IN.uv2_MainTex.x);",
         {.475F, .7F, .2F},
         "float2 uv_MainTex, uv2_MainTex;",
         "void second(inout appdata_full v) { v.texcoord1 = .2; }\n#pragma surface surf Lambert "
         "vertex:second"},
        {"Lambert",
         "o.Emission = float3(IN.worldPos.x, IN.screenPos.xy / IN.screenPos.w);",
         {.25F, .75F, .25F},
         "float3 worldPos; float4 screenPos;"},
        {"Lambert",
         "o.Emission = float3(IN.tint.g * .4, IN.side * IN.front * .6, IN.nothing.x * .8 + "
         "IN.nothing.y);",
         {.4F, .6F, .8F},
         "float4 tint : COLOR; float side : VFACE; bool front : SV_IsFrontFace; float2 nothing;"},
        {"Lambert",
         "o.Emission = float3(IN.viewDir.z, IN.worldNormal.z, IN.worldRefl.z * .25) * -.5;",
         {.492F, .5F, .25F},
         "float3 viewDir, worldNormal, worldRefl; INTERNAL_DATA"},
        {"Lambert",
         "bend(o); o.Emission = float3(IN.viewDir.z, IN.worldNormal.z + .5, IN.worldRefl.z);",
         {.985F, .5F, .985F},
         "float3 viewDir, worldNormal, worldRefl; INTERNAL_DATA",
         "void bend(inout SurfaceOutput s) { s.Normal.x += .1; }"},
        {"Lambert",
         "o.Normal = float3(.6, 0, .8); o.Emission = float3(WorldNormalVector(IN, o.Normal).xz * "
         "float2(1, -1), WorldReflectionVector(IN, o.Normal).x * .5);",
         {.6F, .8F, .490F},
         "float3 worldNormal, worldRefl; INTERNAL_DATA"},
        /* Only code that runs counts as writing Normal. */
        {"Lambert",
         "if (false) o.Normal = 1; /* o.Normal = 1; */ o.Emission = -IN.viewDir.z * -o.Normal.z;",
         {.985F, .985F, .985F},
         "float3 viewDir;",
         "void unused(inout SurfaceOutput o) { o.Normal = 1; }"},
        {"Lambert vertex:fill",
         "o.Emission = float3(IN.mine, IN.turn[1].x, IN.list[1][0]);",
         {.3F, .5F, .7F},
         "float mine; float2x2 turn; float list[2][1];",
         "void fill(inout appdata_base v, out Input o) {"
         " o.mine = .3; o.turn = float2x2(0, 0, .5, 0); o.list[0][0] = 0; o.list[1][0] = .7; }"},
    };
    check(*state, "SurfaceOutput", cases, SL_COUNT(cases));
}

static void transparency_options(void **state) {
    /* Opaque, this would be (0.3, 0.425, 0.3). */
    static const char half_clear[] = GRAY "o.Alpha = .5;";
    static const surface_case cases[] = {
        {"Lambert alpha", half_clear, {.25F, .4125F, .45F}, .scene = SUN_AND_LAMP},
        {"Lambert alpha:premul", half_clear, {.4F, .625F, .6F}, .scene = SUN_AND_LAMP},
        {"Lambert decal:blend", half_clear, {.25F, .4125F, .45F}, .scene = SUN_AND_LAMP},
        {"Lambert decal:add", half_clear, {.5F, .7F, .9F}},
        {"Lambert keepalpha", half_clear, {.15F, .15F, .15F}, .state = "Blend SrcAlpha Zero"},
        {"Lambert", half_clear, {.3F, .3F, .3F}, .state = "Blend SrcAlpha Zero"},
        {"Lambert alphatest:_Half", GRAY "o.Alpha = .4;", {.2F, .4F, .6F}},
        {"Lambert alphatest:_Half", half_clear, {.3F, .3F, .3F}},
    };
    check(*state, "SurfaceOutput", cases, SL_COUNT(cases));
}

static void lighting_options(void **state) {
    static const char shows_view[] = "half4 LightingView(SurfaceOutput s, half3 l, half3 v, half "
                                     "a) { return half4(abs(v), 1); }";
    static const surface_case cases[] = {
        {"Lambert noforwardadd novertexlights", GRAY, {.3F, .3F, .3F}, .scene = SUN_AND_LAMP},
        {"Lambert noambient approxview nolightmap exclude_path:prepass", GRAY, {.25F, .25F, .25F}},
        {"Lambert noambient", GRAY, {.25F, .25F, .25F}, .scene = VERTEX_LAMP},
        {"Lambert novertexlights", GRAY, {.05F, .05F, .05F}, .scene = VERTEX_LAMP},
        {"View halfasview", "", {.062F, .062F, .996F}, .code = shows_view},
        {"View interpolateview", "", {.123F, .123F, .985F}, .code = shows_view},
        /* The corners are further off-axis than the pixel, so their half vectors lean less. */
        {"View interpolateview halfasview", "", {.060F, .060F, .996F}, .code = shows_view},
        {"Lambert finalcolor: swap",
         GRAY,
         {.425F, .3F, .3F},
         .scene = SUN_AND_LAMP "," HALF_RED_FOG,
         .code = "void swap(Input IN, SurfaceOutput o, inout fixed4 c) { c.rg = c.gr; }"},
        {"Lambert vertex:away",
         GRAY,
         {.2F, .4F, .6F},
         .code = "void away(inout appdata_full v) { v.vertex.x -= .5; }"},
    };
    check(*state, "SurfaceOutput", cases, SL_COUNT(cases));
}

static void fog_options(void **state) {
    static const char thick[] = SUN_AND_LAMP
        ", \"fog\": {\"mode\": \"linear\", \"color\": [0.8, 0, 0], \"start\": -9, \"end\": -8}";
    static const surface_case cases[] = {
        {"Lambert", GRAY, {.8F, 0, 0}, .scene = thick},
        {"Lambert nofog", GRAY, {.3F, .425F, .3F}, .scene = thick},
        {"Lambert decal:add", GRAY, {.2F, .4F, .6F}, .scene = thick},
    };
    check(*state, "SurfaceOutput", cases, SL_COUNT(cases));
}

/* Red at a quad's centre, behind another that is out of view and between it and the light. */
static float red_behind(fixture *f, const char *options, const char *light) {
    fixture_write(
        f, "s.shader",
        sl_format(f->arena,
                  "Shader \"S\" { SubShader { CGPROGRAM\n#pragma surface surf Lambert %s\n"
                  "struct Input { float3 worldPos; };\n"
                  "void surf(Input IN, inout SurfaceOutput o) {"
                  " o.Albedo = 1; o.Alpha = IN.worldPos.z; }\nENDCG } }",
                  options));
    const char *scene = sl_format(
        f->arena,
        "{\"size\": [9, 9], \"ambient\": [0, 0, 0], \"lights\": [{%s, \"shadows\": \"hard\"}],"
        "\"camera\": {\"position\": [0, 0, -2], \"orthoSize\": 0.5}, \"objects\": ["
        "{\"mesh\": \"quad\", \"position\": [0, 0, 0.5], \"material\": {\"shader\": \"s.shader\"}},"
        "{\"mesh\": \"quad\", \"position\": [-1.5, 0, -1], \"material\": {\"shader\": "
        "\"s.shader\"}}]}",
        light);
    return get_pixel(render_file(f, fixture_write(f, "s.json", scene)), 0.5F, 0.5F).r;
}

static void shadow_options(void **state) {
    static const char sun[] = "\"type\": \"directional\", \"rotation\": [0, 45, 0]";
    static const char lamp[] = "\"type\": \"point\", \"position\": [-3, 0, -2.5], \"range\": 100";
    fixture *f = *state;
    assert_float_equal(red_behind(f, "", sun), 0.707, 0.01);
    assert_float_equal(red_behind(f, "addshadow", sun), 0, 0.01);
    assert_float_equal(red_behind(f, "addshadow noshadow", sun), 0.707, 0.01);
    assert_float_equal(red_behind(f, "addshadow alphatest:_Zero", sun), 0.707, 0.01);
    assert_float_equal(red_behind(f, "addshadow", lamp), 0.677, 0.01);
    assert_float_equal(red_behind(f, "addshadow fullforwardshadows", lamp), 0, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(lighting_functions), FIXTURE_TEST(other_output_structs),
        FIXTURE_TEST(input_members),      FIXTURE_TEST(transparency_options),
        FIXTURE_TEST(lighting_options),   FIXTURE_TEST(fog_options),
        FIXTURE_TEST(shadow_options),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
