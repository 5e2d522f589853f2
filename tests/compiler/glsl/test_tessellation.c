/* test_tessellation.c: hull and domain stages and buffers, drawn on real OpenGL. */
#include "support/render_fixture.h"

/* Draws a quad that fills a view 20 pixels wide, on blue. NULL on failure. */
static const sl_image *try_draw(fixture *f, const char *subshader, const char *globals) {
    fixture_write(f, "a.shader",
                  sl_format(f->arena, "Shader \"A\" { SubShader { %s } }", subshader));
    const char *scene = sl_format(f->arena,
                                  "{\"size\": [20, 20], \"globals\": {%s}, \"camera\": "
                                  "{\"position\": [0, 0, -2], \"fov\": 28.0725,\n"
                                  "\"background\": [0, 0, 1]}, \"objects\": [{\"mesh\": \"quad\", "
                                  "\"material\": {\"shader\": \"a.shader\"}}]}",
                                  globals);
    clear_diagnostics(f);
    return try_render(f, &(sl_input_desc){.path = fixture_write(f, "scene.json", scene)},
                      &(sl_plan_options){0});
}

/* The pixel at UV (0.725, 0.225). */
static void assert_color(fixture *f, const char *subshader, const char *globals, vec3s expected) {
    const sl_image *image = try_draw(f, subshader, globals);
    assert_no_errors(f);
    assert_pixel(image, 0.725F, 0.225F, expected, 2);
}

/* `constants` sets the factors in `o`, and `color` is evaluated in the domain stage. */
static const char *format_tessellated_pass(fixture *f, const char *attributes,
                                           const char *constants, const char *color) {
    return sl_format(
        f->arena,
        "Pass { CGPROGRAM\n#pragma vertex vert\n#pragma hull hull\n#pragma domain domain\n#pragma "
        "fragment frag\n"
        "struct P { float4 p : POSITION; float2 uv : TEXCOORD0; };\n"
        "struct Q { float4 p : POSITION; float2 uv : TEXCOORD0; float index : INDEX; };\n"
        "struct C { float edge[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float sum : "
        "TEXCOORD0; };\n"
        "P vert(P v) { return v; }\n"
        "C constants(InputPatch<P, 3> a, OutputPatch<Q, 3> b) { C o = (C)32; %s; return o; }\n"
        "%s [outputcontrolpoints(3)] [patchconstantfunc(\"constants\")]\n"
        "Q hull(InputPatch<P, 3> a, uint i : SV_OutputControlPointID) { Q o = {a[i], i}; return o; "
        "}\n"
        "float4 domain(C c, OutputPatch<Q, 3> b, float3 w : SV_DomainLocation, out float3 color : "
        "COLOR) : SV_POSITION {\n"
        "    float2 uv = b[0].uv * w.x + b[1].uv * w.y + b[2].uv * w.z; color = %s;\n"
        "    return UnityObjectToClipPos(b[0].p * w.x + b[1].p * w.y + b[2].p * w.z); }\n"
        "float4 frag(float3 color : COLOR) : SV_Target { return float4(color, 1); }\nENDCG }",
        constants, attributes, color);
}

#define TRIANGLES(winding)                                                                         \
    "[domain(\"tri\")] [partitioning(\"integer\")] [outputtopology(\"triangle_" winding "\")]"

static const vec3s background = {{0, 0, 1}};

static void test_domain_stage_runs_on_new_vertices(void **state) {
    assert_color(
        *state,
        format_tessellated_pass(*state, TRIANGLES("cw"), "", "float3(4 * uv * (1 - uv), 0)"), "",
        (vec3s){{4 * 0.725F * 0.275F, 4 * 0.225F * 0.775F, 0}});
}

static void test_patch_constants_reach_domain_stage(void **state) {
    const char *pass = format_tessellated_pass(*state, TRIANGLES("cw") "[maxtessfactor(4)]",
                                               "o.sum = b[1].index + b[2].index",
                                               "float3(c.sum, c.edge[1], b[2].index) / 10");
    assert_color(*state, pass, "", (vec3s){{0.3F, 0.4F, 0.2F}});
}

static void test_zero_factor_and_reversed_winding_cull(void **state) {
    assert_color(*state, format_tessellated_pass(*state, TRIANGLES("cw"), "o.edge[2] = 0", "1"), "",
                 background);
    assert_color(*state, format_tessellated_pass(*state, TRIANGLES("ccw"), "", "1"), "",
                 background);
}

static void test_invalid_attribute_is_reported(void **state) {
    assert_null(try_draw(*state, format_tessellated_pass(*state, TRIANGLES("up"), "", "1"), ""));
    assert_diagnostic(*state, SL_E_SEMANTIC, 0, 0, "is 'triangle_up', expected triangle_cw");
}

static void test_surface_vertex_function_runs_after_phong_smoothing(void **state) {
    const char *surface =
        "CGPROGRAM\n#pragma surface surf Lambert tessellate:factors tessphong:_Phong "
        "vertex:measure noambient\n"
        "struct Input { float4 color : COLOR; }; float _Phong;\n"
        "float4 factors(appdata_full a, appdata_full b, appdata_full c) { return 31; }\n"
        "void measure(inout appdata_full v) { v.color = float4(v.texcoord.xy * v.texcoord.xy, "
        "v.vertex.z + 0.5, 1); }\n"
        "void surf(Input i, inout SurfaceOutput o) { o.Emission = i.color.rgb; }\nENDCG";
    assert_color(*state, surface, "\"_Phong\": 1",
                 (vec3s){{0.725F * 0.725F, 0.225F * 0.225F, 0.5F}});
}

#define PASS(code)                                                                                 \
    "Pass { CGPROGRAM\n#pragma vertex vert_img\n#pragma fragment frag\n#include "                  \
    "\"UnityCG.cginc\"\n" code "\nENDCG }"

static void test_structured_buffer_is_filled_from_globals(void **state) {
    const char *pass =
        PASS("struct S { float a; float3 b; int c; float2x2 m; }; StructuredBuffer<S> _S;\n"
             "float4 frag() : SV_Target { uint count, stride; _S.GetDimensions(count, stride);\n"
             "return float4(_S[1].b.z + _S[2].a + _S[-1].a, _S.Load(1).m._21 - _S[0].c * 0.1, "
             "(count + stride) / 100.0, 1); }");
    assert_color(*state, pass, "\"_S\": [[1, [1, 1, 1], -2], [1, 0, 0, 0.25, 0, 0, 0, 0.5, 0]]",
                 (vec3s){{0.25F, 0.7F, 0.38F}});
    assert_color(*state, pass, "", (vec3s){{0, 0, 0.36F}});
}

static void test_byte_address_buffer_keeps_all_bits(void **state) {
    const char *pass =
        PASS("ByteAddressBuffer _B; float4 frag() : SV_Target { uint3 words = _B.Load3(8);\n"
             "return float4(asfloat(words.x), words.y == 4294967295u, (int)words.z == -3, 1); }");
    assert_color(*state, pass, "\"_B\": [0, 0, 0.5, 4294967295, -3]", (vec3s){{0.5F, 1, 1}});
}

static void test_writes_last_for_one_frame(void **state) {
    const char *passes = PASS("RWStructuredBuffer<uint> _N; float4 frag(v2f_img i) : SV_Target {\n"
                              "if (all(abs(i.uv - float2(0.725, 0.225)) < 0.01)) { "
                              "InterlockedAdd(_N[0], 3); _N[1] += 2; _N[7] = 9; } return 0; }")
        PASS("StructuredBuffer<uint> _N; float4 frag() : SV_Target { return float4(_N[0], _N[1], "
             "_N[7], 10) / 10; }");
    for (int frame_index = 0; frame_index < 2; frame_index++) {
        assert_color(*state, passes, "\"_N\": [1, 4]", (vec3s){{0.4F, 0.6F, 0}});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_domain_stage_runs_on_new_vertices),
        FIXTURE_TEST(test_patch_constants_reach_domain_stage),
        FIXTURE_TEST(test_zero_factor_and_reversed_winding_cull),
        FIXTURE_TEST(test_invalid_attribute_is_reported),
        FIXTURE_TEST(test_surface_vertex_function_runs_after_phong_smoothing),
        FIXTURE_TEST(test_structured_buffer_is_filled_from_globals),
        FIXTURE_TEST(test_byte_address_buffer_keeps_all_bits),
        FIXTURE_TEST(test_writes_last_for_one_frame),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
