/* Unity's verdicts, and the SubShaders, passes and variants that `check` covers. */
#include "compiler/shader/check.h"
#include "support/fixture.h"

#define NONE SL_DIAG_CODE_COUNT
#define PROGRAM(code)                                                                              \
    "CGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n#include \"UnityCG.cginc\"\n"          \
    "float4 vert(float4 p : POSITION) : SV_POSITION { return p; }\n" code "\nENDCG\n"
#define VALID PROGRAM("float4 frag() : SV_Target { return 1; }")
#define INVALID PROGRAM("float4 frag() : SV_Target { return missing; }")

/* Returns the number of distinct variants. */
static size_t check_text(fixture *f, const char *body, sl_variant_coverage coverage) {
    clear_diagnostics(f);
    sl_library *library = sl_library_create(NULL);
    const char *path =
        fixture_write(f, "a.shader", sl_format(f->arena, "Shader \"A\" {\n%s\n}", body));
    sl_shader_check *check =
        sl_shader_check_run(library, &(sl_shader_check_desc){path, coverage}, f->diags);
    size_t variant_count = check->variant_count;
    sl_shader_check_destroy(check);
    sl_library_destroy(library);
    return variant_count;
}

static size_t check_fragment(fixture *f, const char *globals, const char *statements,
                             sl_variant_coverage coverage) {
    return check_text(
        f,
        sl_format(f->arena,
                  "SubShader { Pass { " PROGRAM("sampler2D t; float n;\n%s\nfloat4 frag(float2 uv "
                                                ": TEXCOORD0) : SV_Target {\n%s\n}") "} }",
                  globals, statements),
        coverage);
}

static void test_verdicts(void **state) {
    static const struct {
        const char *globals, *statements;
        sl_diag_code id;
    } cases[] = {
        {"", "float4 c; c += uv.x; return c;", SL_E_UNINITIALIZED_VARIABLE},
        {"", "float4 c; for (int i = 0; i < 4; i++) c += i; return c;", SL_E_MAYBE_UNINITIALIZED},
        {"float4 twice(float4 a) { return a * 2; }", "float4 c; c.rgb = 1; return twice(c);",
         SL_E_UNINITIALIZED_VARIABLE},
        {"", "float4 c; c.rgb = 1; c *= 2; return float4(c.rgb, 1);", NONE},
        {"", "float a[2]; for (int i = 0; i < 2; i++) a[i] = i; return a[0] + a[1];", NONE},
        {"", "float p, s = 0; for (int i = 0; i < 3; i++) { if (i) s += p; p = i; } return s;",
         NONE},
        {"", "float a; if (uv.x > 0) a = 1; return a * 2;", SL_E_MAYBE_UNINITIALIZED},
        {"", "float4 c; c.rgb = 1; return c;", SL_E_INCOMPLETE_OUTPUT},
        {"void f(out float2 a) { a.x = 1; }", "float2 a; f(a); return a.x;",
         SL_E_UNINITIALIZED_OUT_PARAMETER},
        {"", "if (uv.x > 0) return 1;", SL_E_MISSING_RETURN},
        {"", "switch (n) { case 0: return 1; default: return 0; }", NONE},
        {"", "float d = 0; while (tex2D(t, uv + d).r > d) d += n; return d;",
         SL_E_UNBOUNDED_UNROLL},
        {"",
         "float d = 0; for (int i = 0; i < 8; i++) { d += tex2D(t, uv + d).r; if (d > 1) break; } "
         "return d;",
         SL_E_GRADIENT_IN_LOOP},
        {"", "float d = 0; for (int i = 0; i < n; i++) d += tex2D(t, uv + i).r; return d;", NONE},
        {"", "float d = 0; [unroll] for (int i = 0; i < n; i++) d += i; return d;",
         SL_E_UNBOUNDED_UNROLL},
        {"Texture2D a; SamplerState other;", "return a.Sample(other, uv);",
         SL_E_UNRECOGNIZED_SAMPLER},
        {"Texture2D a; SamplerState my_point_clamp;", "return a.Sample(my_point_clamp, uv);", NONE},
        {"float glow = n;", "return glow;", SL_E_INVALID_DECLARATION},
        {"cbuffer b { float3 a : packoffset(c0.z); }", "return 0;", SL_E_INVALID_DECLARATION},
        {"row_major float4 a;", "return 0;", SL_E_INVALID_DECLARATION},
        {"", "int zero = 0; return 1 / zero;", SL_E_INVALID_EXPRESSION},
        {"float f(float a[1]) { return a[0]; }", "half a[1] = {1}; return f(a);",
         SL_E_INVALID_EXPRESSION},
        {"", "return (1, 0.5, 0, 1);", SL_E_COMMA_EXPRESSION},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        check_fragment(f, cases[i].globals, cases[i].statements, SL_COVER_DEFAULT_VARIANT);
        if (cases[i].id == NONE) {
            assert_string_equal(format_diagnostics(f), "");
        } else {
            assert_diagnostic(f, cases[i].id, 0, 0, "");
            assert_int_equal(f->diags->error_count,
                             sl_diag_id_to_code(cases[i].id) == SL_E_UNITY_ERROR);
        }
    }
}

static void test_undrawn_passes_are_checked(void **state) {
    static const char *const bodies[] = {
        "SubShader { Pass { " VALID "} } SubShader { Pass { " INVALID "} }",
        "SubShader { Pass { " VALID "} Pass { Tags { \"LightMode\" = \"Meta\" } " INVALID "} }",
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(bodies); i++) {
        check_text(f, bodies[i], SL_COVER_EACH_KEYWORD);
        assert_diagnostic(f, SL_E_UNDECLARED_IDENTIFIER, 0, 0, "missing");
    }
    check_text(f,
               "SubShader { Tags { \"RenderPipeline\" = \"HDRenderPipeline\" } Pass { " VALID "} }",
               SL_COVER_EACH_KEYWORD);
    assert_diagnostic(f, SL_E_NOT_CHECKED, 2, 0, "SubShader was not checked");
    assert_diagnostic(f, SL_E_NOTHING_CHECKED, 1, 0, "");
}

static void test_errors_name_their_keywords(void **state) {
    static const struct {
        const char *pragmas, *condition, *cause;
        sl_variant_coverage coverage;
    } cases[] = {
        {"multi_compile A B", "defined(B)", "(with keyword B)"},
        {"multi_compile A B", "defined(A)", "(with keyword A)"},
        {"multi_compile_fog", "defined(FOG_EXP2)", "(with keyword FOG_EXP2)"},
        {"multi_compile_instancing", "defined(INSTANCING_ON)", "(with keyword INSTANCING_ON)"},
        {"multi_compile_fwdbase", "defined(LIGHTMAP_ON)", "(with keyword LIGHTMAP_ON)"},
        {"target 3.0", "defined(UNITY_SINGLE_PASS_STEREO)",
         "(with keyword UNITY_SINGLE_PASS_STEREO)"},
        {"shader_feature A\n#pragma shader_feature B", "defined(A) && defined(B)",
         "(with keyword A, with keyword B)", SL_COVER_KEYWORD_PAIRS},
        {"target 3.0", "defined(SHADER_API_GLCORE)", "(under opengl)", SL_COVER_KEYWORD_PAIRS},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        check_fragment(
            f, sl_format(f->arena, "#pragma %s", cases[i].pragmas),
            sl_format(f->arena, "#if %s\nmissing;\n#endif\nreturn 0;", cases[i].condition),
            cases[i].coverage);
        assert_diagnostic(f, SL_E_UNDECLARED_IDENTIFIER, 0, 0, cases[i].cause);
    }
}

static void test_equal_variants_are_compiled_once(void **state) {
    fixture *f = *state;
    size_t base_count = check_fragment(f, "", "return 0;", SL_COVER_EACH_KEYWORD);
    assert_int_equal(check_fragment(f,
                                    "#pragma multi_compile _ A B\n#pragma multi_compile _ UNUSED",
                                    "#if defined(A) || defined(B)\nreturn 1;\n#endif\nreturn 0;",
                                    SL_COVER_EACH_KEYWORD),
                     base_count + 1);
}

static void test_misspelled_property(void **state) {
    fixture *f = *state;
    check_text(
        f,
        "Properties { _Colour (\"\", Float) = 0 _Mask2 (\"\", Float) = 0 } SubShader { Pass "
        "{ " PROGRAM("float _Color, _Mask3; float4 frag() : SV_Target { return _Color; }") "} }",
        SL_COVER_EACH_KEYWORD);
    assert_diagnostic(f, SL_E_MISSPELLED_PROPERTY, 2, 14, "'_Color'");
    assert_int_equal(f->diags->list.count, 1);
}

static void test_including_shaders(void **state) {
    fixture *f = *state;
    const char *path = fixture_write(f, "Assets/lib/inner.cginc", "");
    fixture_write(f, "Assets/lib/outer.hlsl", "#  include \"Inner.cginc\"");
    fixture_write(f, "Assets/other/inner.cginc", "");
    fixture_write(f, "Assets/other/no.shader", "#include \"inner.cginc\"");
    const char *indirect =
        fixture_write(f, "Assets/b/indirect.shader", "#include \"Assets/lib/outer.hlsl\"");
    sl_string_list shaders = sl_find_including_shaders(f->arena, path, NULL);
    assert_int_equal(shaders.count, 1);
    assert_string_equal(shaders.items[0], indirect);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_verdicts),
        FIXTURE_TEST(test_undrawn_passes_are_checked),
        FIXTURE_TEST(test_errors_name_their_keywords),
        FIXTURE_TEST(test_equal_variants_are_compiled_once),
        FIXTURE_TEST(test_misspelled_property),
        FIXTURE_TEST(test_including_shaders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
