/* test_debugger.c: traces and debug views, compared with values computed here. */
#include "engine/debugger.h"
#include "support/render_fixture.h"

#include <string.h>

/* The first line of `code` is line 5 of a.shader. */
#define PASS(state, code)                                                                          \
    "Pass { " state " CGPROGRAM\n#pragma vertex vert_img\n#pragma fragment frag\n#include "        \
    "\"UnityCG.cginc\"\n" code "\nENDCG }"
#define QUAD(name, z)                                                                              \
    "{\"name\": \"" name "\", \"mesh\": \"quad\", \"position\": [0, 0, " #z                        \
    "], \"material\": {\"shader\": \"a.shader\"}}"

/* An orthographic view of 10 by 10 pixels, which a quad fills. */
static sl_input_desc write_scene(fixture *f, const char *subshader, const char *objects,
                                 const char *keys) {
    fixture_write(
        f, "a.shader",
        sl_format(f->arena,
                  "Shader \"A\" { Properties { _Power (\"\", Float) = 2 } SubShader { %s } }",
                  subshader));
    const char *scene =
        sl_format(f->arena,
                  "{%s \"size\": [10, 10], \"camera\": {\"position\": [0, 0, -2], \"orthoSize\": "
                  "0.5, \"background\": [0, 0, 1]}, \"objects\": [%s]}",
                  keys, objects);
    return (sl_input_desc){.path = fixture_write(f, "scene.json", scene)};
}

/* At UV (0.75, 0.25). */
static const sl_pixel_trace *trace_input(fixture *f, sl_input_desc input) {
    sl_engine *engine = f->render_fixture->engine;
    sl_engine_reset_assets(engine);
    sl_scene *scene = sl_engine_open(engine, &input, f->diags);
    assert_no_errors(f);
    const sl_pixel_trace *trace = sl_engine_trace_pixel(engine, scene, 7, 7, f->arena, f->diags);
    sl_scene_destroy(scene);
    assert_no_errors(f);
    return trace;
}

static const sl_traced_draw *trace_single_draw(fixture *f, const char *subshader) {
    const sl_pixel_trace *trace = trace_input(f, write_scene(f, subshader, QUAD("quad", 0), ""));
    assert_int_equal(trace->draws.count, 1);
    return &trace->draws.items[0];
}

static const char *format_trace(fixture *f, const sl_traced_draw *draw) {
    sl_buf text = {.arena = f->arena};
    for (size_t i = 0; i < draw->trace.count; i++) {
        const sl_trace_entry *entry = &draw->trace.items[i];
        sl_buf_printf(&text, "%d:%s=%s; ", entry->line, entry->name,
                      sl_debug_value_format(f->arena, &entry->value));
    }
    return sl_buf_to_str(&text).data;
}

static const sl_traced_input *find_input(const sl_traced_inputs *inputs, const char *name) {
    size_t index = 0;
    while (index < inputs->count && strcmp(inputs->items[index].name, name) != 0) {
        index++;
    }
    assert_in_range(index + 1, 1, inputs->count);
    return &inputs->items[index];
}

static void test_trace_follows_loops_calls_and_inout(void **state) {
    const sl_traced_draw *draw = trace_single_draw(
        *state, PASS("", "void twice(inout float x) { x *= 2; }\n"
                         "float4 frag(v2f_img i) : SV_Target { float sum = i.uv.y;\n"
                         "for (int k = -1; k < 1; k++)\n"
                         "    twice(sum);\n"
                         "float2 slope = ddx(i.uv); uint3 big = uint3(4000000001u, 1, 2); slope.y "
                         "= (sum += 1) * 2;\n"
                         "return sum / 4; }"));
    assert_string_equal(format_trace(*state, draw),
                        "6:sum=0.25; 7:k=-1; 5:x=0.5; 8:sum=0.5; 7:k=0; 5:x=1; 8:sum=1; 7:k=1; "
                        "9:slope=0.1, 0; 9:big=4000000001, 1, 2; 9:sum=2; 9:slope=0.1, 4; ");
    assert_float_equal(draw->output.x, 0.5, 1e-6);
    assert_null(draw->first_non_finite);
}

static void test_trace_locates_nan_in_include(void **state) {
    fixture_write(*state, "rim.cginc",
                  "\nfloat computeRim(float x) { float rim = sqrt(x); return rim; }");
    const sl_traced_draw *draw = trace_single_draw(
        *state, PASS("", "#include \"rim.cginc\"\nfloat4 frag(v2f_img i) : SV_Target { float c = "
                         "computeRim(-i.uv.x); return c; }"));
    assert_string_equal(format_trace(*state, draw), "2:rim=nan; 6:c=nan; ");
    assert_ptr_equal(draw->first_non_finite, draw->trace.items);
    assert_contains(draw->first_non_finite->file, "rim.cginc");
    assert_true(isnan(draw->output.x));
}

static void test_trace_ends_at_discard(void **state) {
    const sl_traced_draw *draw = trace_single_draw(
        *state, PASS("", "float4 frag(v2f_img i) : SV_Target { float a = 1; clip(i.uv.x); a = 2;\n"
                         "if (i.uv.x > 0.5) discard; a = 3; return a; }"));
    assert_string_equal(format_trace(*state, draw), "5:a=1; 5:a=2; ");
    assert_int_equal(draw->result, SL_FRAGMENT_DISCARDED);
}

static void test_hidden_draws_report_failed_test(void **state) {
    const char *passes = PASS("", "float4 frag() : SV_Target { return 0.2; }")
        PASS("Stencil { Ref 1 Comp Equal }", "float4 frag() : SV_Target { return 1; }");
    const sl_pixel_trace *trace =
        trace_input(*state, write_scene(*state, passes, QUAD("near", 0) "," QUAD("far", 1), ""));
    const sl_fragment_result expected[] = {SL_FRAGMENT_WRITTEN, SL_FRAGMENT_STENCIL_FAILED,
                                           SL_FRAGMENT_DEPTH_FAILED, SL_FRAGMENT_STENCIL_FAILED};
    assert_int_equal(trace->draws.count, SL_COUNT(expected));
    for (size_t i = 0; i < SL_COUNT(expected); i++) {
        assert_int_equal(trace->draws.items[i].result, expected[i]);
        assert_int_equal(trace->draws.items[i].pass_index, i % 2);
        assert_string_equal(trace->draws.items[i].object, i < 2 ? "near" : "far");
    }
    assert_float_equal(trace->color.x, 0.2, 0.003);
}

static void test_nearest_fragment_of_a_draw_is_traced(void **state) {
    const char *pass =
        PASS("Cull Off", "float4 frag(float facing : VFACE) : SV_Target { return facing; }");
    for (int angle = 0; angle <= 180; angle += 180) {
        const char *cube = sl_format(
            ((fixture *)*state)->arena,
            "{\"mesh\": \"cube\", \"rotation\": [0, %d, 0], \"material\": \"a.shader\"}", angle);
        assert_float_equal(
            trace_input(*state, write_scene(*state, pass, cube, ""))->draws.items[0].output.x, 1,
            0);
    }
}

static void test_surface_shader_has_one_draw_per_light(void **state) {
    const char *surface =
        "CGPROGRAM\n#pragma surface surf Own noambient\nstruct Input { float3 worldPos; };\n"
        "void surf(Input i, inout SurfaceOutput o) { o.Albedo = 0.5; }\n"
        "half4 LightingOwn(SurfaceOutput s, half3 l, half atten) { float facing = dot(s.Normal, "
        "l);\n"
        "return half4(s.Albedo * facing * _LightColor0.rgb, 1); }\nENDCG";
    const char *lights = "\"lights\": [{\"name\": \"key\", \"rotation\": [0, 0, 0]}, {\"name\": "
                         "\"fill\", \"rotation\": [60, 0, 0], \"intensity\": 0.4}],";
    const sl_pixel_trace *trace =
        trace_input(*state, write_scene(*state, surface, QUAD("quad", 0), lights));
    assert_int_equal(trace->draws.count, 2);
    assert_string_equal(trace->draws.items[0].light, "key");
    assert_string_equal(format_trace(*state, &trace->draws.items[0]),
                        "4:o.Albedo=0.5, 0.5, 0.5; 5:facing=1; ");
    assert_string_equal(trace->draws.items[1].light, "fill");
    assert_string_equal(trace->draws.items[1].light_mode, "ForwardAdd");
    assert_string_equal(format_trace(*state, &trace->draws.items[1]),
                        "4:o.Albedo=0.5, 0.5, 0.5; 5:facing=0.5; ");
    assert_float_equal(trace->color.x, 0.5 + 0.5 * 0.5 * 0.4, 0.005);
}

static void test_inputs_and_uniforms_have_origins(void **state) {
    const char *pass =
        "Pass { CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n"
        "struct V { float4 p : SV_POSITION; float2 uv : TEXCOORD0; float lost : TEXCOORD1; };\n"
        "V vert(float4 p : POSITION, float2 uv : TEXCOORD0) { V o; o.p = UnityObjectToClipPos(p); "
        "o.uv = uv; return o; }\n"
        "float _Power, _Powr, _Wind; float4 frag(V i) : SV_Target { return _Power + _Powr + _Wind "
        "+ _Time.y; }\nENDCG }";
    const sl_traced_draw *draw = trace_input(*state, write_scene(*state, pass, QUAD("quad", 0),
                                                                 "\"globals\": {\"_Wind\": 3},"))
                                     ->draws.items;
    assert_float_equal(find_input(&draw->inputs, "i.uv")->value.components[0], 0.75, 1e-4);
    assert_int_equal(find_input(&draw->inputs, "i.uv")->origin, SL_ORIGIN_VARYING);
    assert_int_equal(find_input(&draw->inputs, "i.lost")->origin, SL_ORIGIN_UNWRITTEN);
    assert_int_equal(find_input(&draw->uniforms, "_Power")->origin, SL_ORIGIN_DEFAULT);
    assert_int_equal(find_input(&draw->uniforms, "_Time")->origin, SL_ORIGIN_ENGINE);
    assert_int_equal(find_input(&draw->uniforms, "_Wind")->origin, SL_ORIGIN_GLOBAL);
    assert_float_equal(find_input(&draw->uniforms, "_Wind")->value.components[0], 3, 0);
    assert_int_equal(find_input(&draw->uniforms, "_Powr")->origin, SL_ORIGIN_UNSET);
    assert_contains(find_input(&draw->uniforms, "_Powr")->detail, "_Power");
}

static void test_debug_views_replace_output(void **state) {
    static const struct {
        sl_debug_view view;
        vec3s left, right;
    } cases[] = {
        {{SL_DEBUG_WATCH, "a.shader", 5, "c"}, {{0.25F, 0.25F, 0}}, {{0.75F, 0.25F, 0}}},
        {{SL_DEBUG_WATCH, "a.shader", 6, "c.x"}, {{0.5F, 0.5F, 0.5F}}, {{1, 1, 1}}},
        {{SL_DEBUG_WATCH, "a.shader", 7, "i.uv.y"},
         {{0.25F, 0.25F, 0.25F}},
         {{0.25F, 0.25F, 0.25F}}},
        {{SL_DEBUG_NON_FINITE}, {{1, 0, 1}}, {{0, 1, 0}}},
        {{SL_DEBUG_NORMALS}, {{0.5F, 0.5F, 0}}, {{0.5F, 0.5F, 0}}},
        {{SL_DEBUG_UVS}, {{0.25F, 0.25F, 0}}, {{0.75F, 0.25F, 0}}},
        {{SL_DEBUG_OVERDRAW}, {{0.4F, 0.16F, 0.08F}}, {{0.4F, 0.16F, 0.08F}}},
    };
    fixture *f = *state;
    sl_input_desc input = write_scene(
        f,
        PASS("", "float4 frag(v2f_img i) : SV_Target { float2 c = i.uv;\n"
                 "c += 0.25; float root = sqrt(i.uv.x - 0.5);\nreturn float4(0, 1, 0, 1); }"),
        QUAD("near", 0) "," QUAD("far", 1), "");
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const sl_image *image = try_render(f, &input, &(sl_plan_options){.debug = cases[i].view});
        assert_no_errors(f);
        assert_pixel(image, 0.25F, 0.25F, cases[i].left, 1);
        assert_pixel(image, 0.75F, 0.25F, cases[i].right, 1);
    }
    assert_null(try_render(f, &input,
                           &(sl_plan_options){.debug = {SL_DEBUG_WATCH, "a.shader", 5, "root"}}));
    assert_diagnostic(f, SL_E_NOT_FOUND, 0, 0, "'root' at line 5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_trace_follows_loops_calls_and_inout),
        FIXTURE_TEST(test_trace_locates_nan_in_include),
        FIXTURE_TEST(test_trace_ends_at_discard),
        FIXTURE_TEST(test_hidden_draws_report_failed_test),
        FIXTURE_TEST(test_nearest_fragment_of_a_draw_is_traced),
        FIXTURE_TEST(test_surface_shader_has_one_draw_per_light),
        FIXTURE_TEST(test_inputs_and_uniforms_have_origins),
        FIXTURE_TEST(test_debug_views_replace_output),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
