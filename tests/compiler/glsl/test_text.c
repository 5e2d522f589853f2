/* test_text.c: what the emitter writes, lists and refuses. No OpenGL is needed. */
#include "support/fixture.h"

#include "compiler/glsl/emit.h"
#include "compiler/glsl/uniform_forwarding.h"
#include "compiler/hlsl/hlsl.h"

#include <string.h>

#define VERTEX "float4 vert(float4 p : POSITION) : SV_POSITION { return p; }\n"
#define FRAGMENT "float4 frag() : SV_Target { return 1; }\n"

static const sl_program *emit_as(fixture *f, const char *code, sl_program_desc desc) {
    static const char *const names[] = {"vert", "hull", "domain", "geom", "frag"};
    const sl_source *source = sl_source_create(f->arena, "test.hlsl", sl_str_from_cstring(code));
    sl_preprocess_desc text = {0};
    desc.span = (sl_span){source, 0, (uint32_t)strlen(code)};
    SL_PUSH(f->arena, &text.blocks, desc.span);
    sl_preprocessor *preprocessor =
        sl_preprocessor_create(f->arena, &(sl_preprocessor_desc){.shader_path = source->path});
    clear_diagnostics(f);
    sl_unit *unit =
        sl_hlsl_check(f->arena, sl_preprocess(f->arena, preprocessor, &text, f->diags), f->diags);
    assert_no_errors(f);
    for (sl_stage stage = 0; stage < SL_STAGE_COUNT; stage++) {
        if (sl_hlsl_find_overloads(unit, names[stage]).count > 0) {
            desc.entries[stage] = sl_hlsl_find_entry(unit, names[stage], desc.span, f->diags);
        }
    }
    assert_no_errors(f);
    desc.target = *sl_compile_target_get_default();
    return sl_glsl_emit(f->arena, &desc, f->diags);
}

static const sl_program *emit(fixture *f, const char *code) {
    const sl_program *program = emit_as(f, code, (sl_program_desc){.instanced = true});
    assert_no_errors(f);
    return program;
}

static const char *emit_fragment_code(fixture *f, const char *code) {
    return emit(f, sl_format(f->arena, VERTEX "%s", code))->stages[SL_STAGE_FRAGMENT].code;
}

static void test_keeps_names_and_only_needed_parentheses(void **state) {
    const char *code = emit_fragment_code(
        *state, "float4 _Tint; float _Unused;\n"
                "float unreached() { return _Unused; }\n"
                "half4 shade(half rim) { return ((_Tint * (1 - rim)) + rim); }\n"
                "float4 frag(float input : TEXCOORD0) : SV_Target { return shade(input); }");
    assert_contains(code, "vec4 shade(float rim) {\n    return _Tint * (1.0 - rim) + rim;\n}");
    assert_contains(code, "vec4 frag(float input_)");
    assert_null(strstr(code, "unreached"));
    assert_null(strstr(code, "_Unused"));
}

static void test_keeps_names_apart(void **state) {
    const char *code =
        emit_fragment_code(*state, "float glow(float x) { return x; }\n"
                                   "half2 glow(half2 x) { return x; }\n"
                                   "float4 frag() : SV_Target {\n"
                                   "    float a__b = glow(1.0), a_b = 2, gl_x = 3;\n"
                                   "    return float4(glow(half2(a__b, a_b)), gl_x, 1); }");
    assert_contains(code, "vec2 glow_2(vec2 x)");
    assert_contains(code, "return vec4(glow_2(vec2(a_b, a_b_2)), my_gl_x, 1.0);");
}

static void test_avoids_what_only_some_drivers_reject(void **state) {
    fixture *f = *state;
    sl_buf code = {.arena = f->arena};
    sl_buf_add(&code, "static const int table[2048] = {0xFFFFFFFE");
    for (int i = 1; i < 2048; i++) {
        sl_buf_add(&code, ", 7");
    }
    sl_buf_add(&code, "};\nfloat char(int atomicAdd) { return table[atomicAdd]; }\n"
                      "float4 frag(float samplerExternalOES : T) : SV_Target {\n"
                      "    return char(samplerExternalOES); }");
    const char *glsl = emit_fragment_code(f, sl_buf_to_str(&code).data);
    assert_contains(glsl, "int[2048](0xFFFFFFFE, 7, ");
    assert_contains(glsl, "float char_(int atomicAdd_)");
    assert_contains(glsl, "float samplerExternalOES_)");
}

static void test_lists_uniforms_once_for_all_stages(void **state) {
    const sl_program *program =
        emit(*state, "float3x2 filter[5]; bool _On; float4 _Time;\n"
                     "float4 vert(float4 p : POSITION, float2 uv : TEXCOORD6) : SV_POSITION { "
                     "return p * _On; }\n"
                     "float4 frag() : SV_Target { return filter[1][0].x * _On * _Time; }");
    const sl_uniform *uniforms = program->uniforms.items;
    assert_int_equal(program->uniforms.count, 3);
    assert_string_equal(uniforms[0].name, "filter");
    assert_string_equal(uniforms[0].glsl_name, "filter_");
    assert_true(uniforms[0].rows == 3 && uniforms[0].columns == 2 && uniforms[0].length == 5);
    assert_int_equal(uniforms[1].type, SL_UNIFORM_INT);
    assert_int_equal(uniforms[2].engine, SL_U_TIME);
    assert_int_equal(program->inputs, 1 << SL_VERTEX_POSITION | 1 << (SL_VERTEX_UV0 + 3));
}

static void test_pairs_textures_with_states(void **state) {
    const char *code =
        VERTEX "Texture2D _A, _B; SamplerState sampler_A, my_point_clamp;\n"
               "struct pair { Texture2D texture; SamplerState state; float2 uv; };\n"
               "float4 read(pair from) { return from.texture.Sample(from.state, from.uv); }\n"
               "float4 frag() : SV_Target {\n"
               "    pair a = {_A, sampler_A, 0, 0}, b = {_B, sampler_A, 0, 0}, c = b;\n"
               "    c.state = my_point_clamp;\n"
               "    return read(a) + read(b) + read(c) + read(a); }";
    const sl_program *program = emit(*state, code);
    const sl_sampler *samplers = program->samplers.items;
    assert_int_equal(program->samplers.count, 3);
    assert_string_equal(samplers[0].texture, "_A");
    assert_null(samplers[0].state);
    assert_string_equal(samplers[1].state, "sampler_A");
    assert_string_equal(samplers[2].texture, "_B");
    assert_string_equal(samplers[2].state, "my_point_clamp");

    sl_texture_alias alias = {"_B", "_A"};
    assert_int_equal(
        emit_as(*state, code, (sl_program_desc){.aliases = {&alias, 1}})->samplers.count, 1);
}

static void test_maps_each_line_to_its_statement(void **state) {
    const sl_glsl_text *text = &emit(*state, VERTEX "float4 frag() : SV_Target {\n"
                                                    "    float first = 1;\n"
                                                    "\n"
                                                    "    return first;\n"
                                                    "}")
                                    ->stages[SL_STAGE_FRAGMENT];
    const char *wanted = strstr(text->code, "return vec4(first);");
    size_t lines = 0;
    for (const char *at = text->code; *at; lines += *at++ == '\n') {
        if (at == wanted) {
            assert_int_equal(sl_span_get_position(text->origin.items[lines]).line, 5);
        }
    }
    assert_non_null(wanted);
    assert_int_equal(lines, text->origin.count);
}

static const sl_program *emit_with_object_matrix(fixture *f, int varyings) {
    return emit(f,
                sl_format(f->arena,
                          "float4x4 unity_ObjectToWorld;\n"
                          "struct v2f { float4 p : SV_POSITION; float4 data[%d] : TEXCOORD0; };\n"
                          "v2f vert() { return (v2f)1; }\n"
                          "float4 frag(v2f i) : SV_Target { return unity_ObjectToWorld[0]; }",
                          varyings));
}

static void test_instances_while_the_varyings_fit(void **state) {
    const sl_program *fits = emit_with_object_matrix(*state, 12);
    assert_true(fits->instanced);
    assert_int_equal(fits->uniforms.count, 0);
    assert_int_equal(fits->inputs, 7 << SL_VERTEX_OBJECT_TO_WORLD);
    assert_contains(fits->stages[SL_STAGE_FRAGMENT].code, "flat in vec4 v_Instance2;");

    const sl_program *crowded = emit_with_object_matrix(*state, 13);
    assert_false(crowded->instanced);
    assert_int_equal(crowded->uniforms.items[0].engine, SL_U_OBJECT_TO_WORLD);
    assert_int_not_equal(fits->id, crowded->id);
}

static void test_offers_the_branch_uniforms_of_long_programs(void **state) {
    fixture *f = *state;
    sl_buf code = {.arena = f->arena};
    sl_buf_add(&code, VERTEX "float _UseRim, _Power;\nfloat4 frag() : SV_Target { float x = 1;\n");
    const char *end = "if (_UseRim > 0) x *= _Power; return x; }";
    assert_int_equal(
        emit(f, sl_format(f->arena, "%s%s", sl_buf_to_str(&code).data, end))->branch_uniforms.count,
        0);

    for (int i = 0; i < 500; i++) {
        sl_buf_add(&code, "x = sin(x);\n");
    }
    sl_buf_add(&code, end);
    const sl_program *general = emit(f, sl_buf_to_str(&code).data);
    assert_int_equal(general->branch_uniforms.count, 1);
    assert_string_equal(general->branch_uniforms.items[0], "_UseRim");

    const sl_program *special = emit_as(
        f, sl_buf_to_str(&code).data, (sl_program_desc){.zero_uniforms = general->branch_uniforms});
    assert_int_equal(special->uniforms.count, 1);
    assert_contains(special->stages[SL_STAGE_FRAGMENT].code, "_UseRim = 0.0;");
}

static void test_puts_long_arrays_in_one_block(void **state) {
    const sl_program *program = emit(
        *state, "float _Few[8]; float3 _Points[200]; float4x4 _Bones[40];\n"
                "float4 vert(float4 p : POSITION) : SV_POSITION { return mul(_Bones[p.x], p); }\n"
                "float4 frag() : SV_Target { return _Few[1] + _Points[2].x; }");
    const sl_uniform *uniforms = program->uniforms.items;
    assert_false(uniforms[0].in_block);
    assert_true(uniforms[1].in_block && uniforms[2].in_block);
    assert_int_equal(uniforms[2].block_row, 200);
    assert_int_equal(program->block_rows, 360);
    const char *block =
        "uniform shadelab_Arrays0 {\n    vec3 _Points[200];\n    mat4 _Bones[40];\n};";
    assert_contains(program->stages[SL_STAGE_VERTEX].code, block);
    assert_contains(program->stages[SL_STAGE_FRAGMENT].code, block);
}

static void test_reports_error_locations(void **state) {
    static const struct {
        const char *code;
        sl_diag_code kind;
        int line;
        const char *message;
    } error_cases[] = {
        {VERTEX "float4 frag() { return 1; }", SL_E_SEMANTIC, 2, "'frag' needs a semantic"},
        {VERTEX "float4 frag() : NORMAL { return 1; }", SL_E_SEMANTIC, 2, "cannot write NORMAL"},
        {FRAGMENT "struct v2f { float4 p : SV_POSITION; float2x2 m : TEXCOORD0;\n"
                  "float x : TEXCOORD1; };\nv2f vert() { return (v2f)0; }",
         SL_E_SEMANTIC, 3, "two outputs have the semantic TEXCOORD1"},
        {FRAGMENT "float4 vert(float4 p : POSITION) : SV_POSITION {\nreturn ddx(p); }",
         SL_E_SEMANTIC, 3, "ddx works only in a fragment program"},
        {VERTEX "sampler2D _A, _B; float _Which;\nfloat4 frag() : SV_Target { sampler2D s = _A;\n"
                "if (_Which) s = _B;\nreturn tex2D(s, 0); }",
         SL_E_UNSUPPORTED, 4, "cannot be chosen while the shader runs"},
        {VERTEX FRAGMENT "[maxvertexcount(1)] void geom(point float4 p[1] : SV_POSITION) {}",
         SL_E_UNSUPPORTED, 3, "needs a stream parameter"},
    };
    for (size_t i = 0; i < SL_COUNT(error_cases); i++) {
        assert_null(emit_as(*state, error_cases[i].code, (sl_program_desc){0}));
        assert_diagnostic(*state, error_cases[i].kind, error_cases[i].line, 0,
                          error_cases[i].message);
    }
}

static void test_rejects_nesting_that_would_overflow_the_stack(void **state) {
    fixture *f = *state;
    sl_buf code = {.arena = f->arena};
    sl_buf_add(&code, VERTEX "float f0(float x) { return x; }\n");
    for (int i = 1; i <= 30; i++) {
        sl_buf_printf(&code, "float f%d(float x) { return f%d(x)", i, i - 1);
        for (int term = 0; term < 100; term++) {
            sl_buf_add(&code, " + x");
        }
        sl_buf_add(&code, "; }\n");
    }
    sl_buf_add(&code, "float4 frag(float x : TEXCOORD0) : SV_Target { return f30(x); }");
    assert_null(emit_as(f, sl_buf_to_str(&code).data, (sl_program_desc){0}));
    assert_diagnostic(f, SL_E_LIMIT, 0, 0, "nest more than 2000 deep");
}

static size_t count_lines(const char *code) {
    size_t count = 0;
    for (; *code; code++) {
        count += *code == '\n';
    }
    return count;
}

static void test_forwards_the_uniforms_that_fit(void **state) {
    fixture *f = *state;
    const sl_program *program = emit(
        f, "float4 both, list[2]; float4x4 large; float last, spare;\n"
           "float4 vert(float4 p : POSITION, out float t : T) : SV_POSITION {\n"
           "    t = p.x; return p + both; }\n"
           "float4 frag(float t : T) : SV_Target {\n"
           "    float4 c = both; c += list[1]; c += large[0]; c += last; return c * t * spare; }");
    const char *code[] = {[SL_STAGE_VERTEX] = program->stages[SL_STAGE_VERTEX].code,
                          [SL_STAGE_FRAGMENT] = program->stages[SL_STAGE_FRAGMENT].code};
    sl_glsl_forward_uniforms(f->arena, program, 3, code);
    assert_non_null(strstr(code[SL_STAGE_FRAGMENT], "in shadelab_Relay1 { flat vec4 both; };\n"
                                                    "uniform vec4 list[2];\n"
                                                    "uniform mat4 large;\n"
                                                    "in shadelab_Relay2 { flat float last; };\n"
                                                    "uniform float spare;\n"));
    assert_null(
        strstr(strstr(code[SL_STAGE_VERTEX], "uniform vec4 both;") + 1, "uniform vec4 both;"));
    assert_non_null(strstr(code[SL_STAGE_VERTEX], "uniform float last;"));
    assert_int_equal(count_lines(code[SL_STAGE_VERTEX]),
                     program->stages[SL_STAGE_VERTEX].origin.count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_keeps_names_and_only_needed_parentheses),
        FIXTURE_TEST(test_keeps_names_apart),
        FIXTURE_TEST(test_avoids_what_only_some_drivers_reject),
        FIXTURE_TEST(test_lists_uniforms_once_for_all_stages),
        FIXTURE_TEST(test_pairs_textures_with_states),
        FIXTURE_TEST(test_maps_each_line_to_its_statement),
        FIXTURE_TEST(test_instances_while_the_varyings_fit),
        FIXTURE_TEST(test_offers_the_branch_uniforms_of_long_programs),
        FIXTURE_TEST(test_puts_long_arrays_in_one_block),
        FIXTURE_TEST(test_forwards_the_uniforms_that_fit),
        FIXTURE_TEST(test_reports_error_locations),
        FIXTURE_TEST(test_rejects_nesting_that_would_overflow_the_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
