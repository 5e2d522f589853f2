#include "compiler/preprocess/preprocess.h"
#include "support/fixture.h"

#include <math.h>
#include <string.h>

typedef struct job {
    const char *text;
    const char *path;    /* in the fixture's folder; "main.shader" by default */
    const char *builtin; /* a generated block that comes first */
    const char *define, *include_folder;
    sl_file_dependencies *reads;
} job;

static sl_span whole(const sl_source *source) {
    return (sl_span){source, 0, (uint32_t)source->text.length};
}

static const sl_preprocessed *run(fixture *f, job given) {
    const char *path = fixture_path(f, given.path ? given.path : "main.shader");
    sl_preprocessor_desc setup = {.shader_path = path, .reads = given.reads};
    if (given.include_folder) {
        SL_PUSH(f->arena, &setup.include_directories, fixture_path(f, given.include_folder));
    }
    sl_preprocess_desc desc = {0};
    if (given.define) {
        SL_PUSH(f->arena, &desc.defines, given.define);
    }
    if (given.builtin) {
        sl_source *generated =
            sl_source_create(f->arena, "generated", sl_str_from_cstring(given.builtin));
        generated->builtin = true;
        SL_PUSH(f->arena, &desc.blocks, whole(generated));
    }
    SL_PUSH(f->arena, &desc.blocks,
            whole(sl_source_create(f->arena, path, sl_str_from_cstring(given.text))));
    sl_preprocessor *preprocessor = sl_preprocessor_create(f->arena, &setup);
    /* The second run comes from the caches, and must not remember the first one's macros. */
    sl_preprocess(f->arena, preprocessor, &desc, f->diags);
    clear_diagnostics(f);
    return sl_preprocess(f->arena, preprocessor, &desc, f->diags);
}

static const char *spell(fixture *f, job given) {
    const sl_preprocessed *result = run(f, given);
    assert_no_errors(f);
    sl_buf text = {.arena = f->arena};
    for (size_t i = 0; i + 1 < result->tokens.count; i++) {
        sl_buf_printf(&text, "%s%s", i ? " " : "", result->tokens.items[i].atom->text.data);
    }
    return sl_buf_to_str(&text).data;
}

static const char *const expansions[][2] = {
    {"a+++b<<=c...d::e", "a ++ + b <<= c ... d :: e"},
    {".5.xx 1.xxx 1..rr 1.0h 2.f 1e-3 1.#INF", ".5 . xx 1 . xxx 1. . rr 1.0h 2.f 1e-3 1.#INF"},
    {"a/*\n*/b // c \\\n d\ne", "a b e"},
    {"#define A 1\r#define B 2\r\nA B", "1 2"},
    {"#define A 1 \\  \r\n + 2\nA na\\\nme", "1 + 2 name"},
    {"// \x95\x5C\nkept", "kept"},
    {"a \xEF\xBB\xBF b\n\xEF\xBB\xBF#define C 1\nC", "a b 1"},
    {"X\n#define X 1\nX\n#undef X\nX", "X 1 X"},
    {"#define E\n#define F() 1\n#define G (x)\nE F() F G", "1 F ( x )"},
    {"#define A A B\n#define B A\nA", "A A"},
    {"#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"},
    {"#define F(a, b) b a\nF((1, 2), F(3, 4))", "4 3 ( 1 , 2 )"},
    {"#define F(a) [a]\nF(\n#if 0\n1\n#else\n2\n#endif\n)", "[ 2 ]"},
    {"#define S(a) #a\n#define T(a) S(a)\n#define N 4\nS(N  + \"q\") T(N)",
     "\"N + \\\"q\\\"\" \"4\""},
    {"#define P(a, b) a##b\n#define N 4\nP(x, N) P(, y) P(z,) P(sampler, 2D) P(+, =)",
     "x4 y z sampler2D +="},
    {"#define P(a, b, c) x a##b##c\nP(,,) P(1,,3)", "x x 13"},
    {"#define P(a) x##a y\nP(##)", "x y"},
    {"#define M(n) o.##n\nM(uv)", "o . uv"},
    {"#define V(a, ...) f(a, ##__VA_ARGS__)\nV(1) V(1, 2, 3)", "f ( 1 ) f ( 1 , 2 , 3 )"},
    {"#define ON defined(A) || defined B\n#define B\n#if ON\nyes\n#endif", "yes"},
    {"#if 0\n#if 1/0\n#bad ' \"\n#else\nno\n#endif\n#elif 1\nyes\n#elif 1/0\n#else\nno\n#endif",
     "yes"},
    {"#line 40 \"\"\n#\n\n__LINE__", "4"},
    {"#version 120\n#extension GL_X : enable\nglsl", "glsl"},
    {"#define NEVER #error no\nfine", "fine"},
    {"mul( UNITY_MATRIX_MVP, v) mul(_Object2World, v)",
     "UnityObjectToClipPos ( v ) mul ( unity_ObjectToWorld , v )"},
    {"_World2Shadow1 glstate.matrix.modelview[0] unity_Scale.w texRECT",
     "unity_WorldToShadow [ 1 ] UNITY_MATRIX_MV 1.0 tex2D"},
    {"UNITY_ACCESS_INSTANCED_PROP(_C)", "UNITY_ACCESS_INSTANCED_PROP ( Props , _C )"},
    {"// UNITY_SHADER_NO_UPGRADE\n_Object2World", "_Object2World"},
    {"#define UNITY_SHADER_VARIABLES_INCLUDED\nint a; uniform float4 unity_LightmapST; int b;",
     "int a ; int b ;"},
    {"#define UNITY_SHADER_VARIABLES_INCLUDED\nSTART(a)\nfloat4x4 _CameraToWorld;\nEND",
     "START ( a ) END"},
    {"tex2D(unity_Lightmap, uv)", "UNITY_SAMPLE_TEX2D ( unity_Lightmap , uv )"},
    {"float3 _WorldSpaceCameraPos;", "float3 _WorldSpaceCameraPos ;"},
    {"#define UNITY_SHADER_VARIABLES_INCLUDED\n{ f(); return _WorldSpaceCameraPos; }",
     "{ f ( ) ; return _WorldSpaceCameraPos ; }"},
};

static void expands_as_fxc_does(void **state) {
    for (size_t i = 0; i < SL_COUNT(expansions); i++) {
        assert_string_equal(spell(*state, (job){expansions[i][0]}), expansions[i][1]);
    }
}

static void evaluates_conditions(void **state) {
    static const char *const truths[] = {
        "1 + 2 * 3 == 7",
        "(1 << 4 | 3 ^ 1) == 18",
        "-7 / 2 == -3 && -7 % 2 == -1",
        "-1 < 0 && -1 > 0u",
        "~0 == -1 && -8 >> 1 == -4",
        "!UNKNOWN && +1",
        "0x1F == 31 && 017 == 15",
        "1 || 1 / 0",
        "(0 ? 1 / 0 : 2) == 2",
        "!(defined F && F(1, (2)))",
        "'a' == 97 && '\\n' == 10",
        "2 >= 2 && 2 <= 2 && 1 != 2",
        "(6 & 3) - 1",
        "(1 << 63) / -1",
        "LEVEL == 30",
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(truths); i++) {
        const char *text =
            sl_format(f->arena, "#if %s\nyes\n#endif\n#if !(%s)\nno\n#endif", truths[i], truths[i]);
        assert_string_equal(spell(f, (job){text, .define = "LEVEL=30"}), "yes");
    }
}

static void reads_numbers(void **state) {
    static const sl_number expected[] = {
        {SL_NUMBER_INT, 12, 12},    {SL_NUMBER_INT, 0xFE, 0xFE},    {SL_NUMBER_UINT, 3, 3},
        {SL_NUMBER_INT, 9, 9},      {SL_NUMBER_FLOAT, 0, 0.5},      {SL_NUMBER_FLOAT, 0, 2},
        {SL_NUMBER_FLOAT, 0, 1500}, {SL_NUMBER_FLOAT, 0, INFINITY},
    };
    const sl_preprocessed *result = run(*state, (job){"12 0xFE 3u 09 .5h 2f 1.5e+3 1.#INF"});
    for (size_t i = 0; i < SL_COUNT(expected); i++) {
        sl_number number = sl_token_parse_number(&result->tokens.items[i]);
        assert_int_equal(number.kind, expected[i].kind);
        assert_int_equal(number.integer, expected[i].integer);
        assert_true(number.real == expected[i].real);
    }
}

static const struct {
    const char *text;
    bool fails;
    sl_diag_code code;
    int line, column;
    const char *message;
} error_cases[] = {
    {"\n#error don't  go", true, SL_E_DIRECTIVE, 2, 2, "#error don't go"},
    {"#warning careful", false, SL_E_DIRECTIVE, 1, 2, "careful"},
    {"#defin A", true, SL_E_DIRECTIVE, 1, 2, "did you mean 'define'"},
    {"#define 1", true, SL_E_DIRECTIVE, 1, 9, "macro name"},
    {"#define F(a, a) a", true, SL_E_DIRECTIVE, 1, 0, "different names"},
    {"#define A 1\n#define A 2", false, SL_E_REDEFINITION, 2, 9, "main.shader:1"},
    {"#define F(a) a\n F(1, 2)", true, SL_E_SYNTAX, 2, 2, "takes 1 argument, not 2"},
    {"#define F(a) a\nF(1", true, SL_E_SYNTAX, 2, 1, "no closing ')'"},
    {"#if 1\n", true, SL_E_DIRECTIVE, 1, 2, "no #endif"},
    {"#endif", true, SL_E_DIRECTIVE, 1, 2, "no matching #if"},
    {"#if 1\n#else\n#elif 1\n#endif", true, SL_E_DIRECTIVE, 3, 2, "cannot follow #else"},
    {"#if 1 +\n#endif", true, SL_E_DIRECTIVE, 1, 7, "expected a number"},
    {"#if 1 % 0\n#endif", true, SL_E_DIRECTIVE, 1, 9, "division by zero"},
    {"#if 0.5\n#endif", true, SL_E_DIRECTIVE, 1, 5, "only integers"},
    {"#if F(1)\n#endif", true, SL_E_DIRECTIVE, 1, 5, "not a macro"},
    {"#if defined()\n#endif", true, SL_E_DIRECTIVE, 1, 5, "one macro name"},
    {"#ifdef A || B\n#endif", false, SL_E_DIRECTIVE, 1, 10, "ignored"},
    {"#include nothing", true, SL_E_DIRECTIVE, 1, 10, "file name"},
    {"a /* b", true, SL_E_SYNTAX, 1, 3, "comment"},
    {"a \"b", true, SL_E_SYNTAX, 1, 3, "closing quote"},
    {"a 1.0q", true, SL_E_SYNTAX, 1, 3, "'1.0q'"},
    {"a @", true, SL_E_SYNTAX, 1, 3, "'@'"},
    {"a\xEF\xBC\x9B", true, SL_E_SYNTAX, 1, 2, "full-width"},
    {"a\xC2\xA0\xE3\x80\x80z", false, SL_E_PORTABILITY, 1, 2, "Unity may reject"},
    {"#include \"Packages/com.unity.render-pipelines.high-definition/Lit.hlsl\"", true,
     SL_E_UNSUPPORTED, 1, 10, "HDRP"},
};

static void test_errors_have_positions(void **state) {
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(error_cases); i++) {
        assert_int_equal(run(f, (job){error_cases[i].text}) == NULL, error_cases[i].fails);
        assert_diagnostic(f, error_cases[i].code, error_cases[i].line, error_cases[i].column,
                          error_cases[i].message);
    }
}

static void seeks_includes_in_order(void **state) {
    fixture *f = *state;
    fixture_write(f, "Assets/S/Lib/One.cginc",
                  "\xEF\xBB\xBF#pragma once\n1\n#include \"two.cginc\"");
    fixture_write(f, "Assets/S/Lib/two.cginc", "beside");
    fixture_write(f, "Assets/S/two.cginc", "wrong");
    fixture_write(f, "Assets/\xE5\x85\x89 x.cginc", "root");
    fixture_write(f, "extra/HLSLSupport.cginc", "extra");
    const char *text = "#include \"lib\\one.CGINC\"\n#include \"/Assets/S/Lib/One.cginc\"\n"
                       "#define FILE \"Assets/\xE5\x85\x89 x.cginc\"\n#include FILE\n"
                       "#include <HLSLSupport.cginc>";
    assert_string_equal(spell(f, (job){text, "Assets/S/a.shader", .include_folder = "extra"}),
                        "1 beside root extra");
}

static void finds_packages_wherever_they_lie(void **state) {
    fixture *f = *state;
    fixture_write(f, "repo/package.json", "{\"name\": \"com.me.own\"}");
    fixture_write(f, "repo/Lib/a.hlsl", "own");
    fixture_write(f, "Packages/com.me.embedded/a.hlsl", "embedded");
    fixture_write(f, "Library/PackageCache/com.me.cached@1.2.0/a.hlsl", "cached");
    const char *text = "#include \"Packages/com.me.own/Lib/a.hlsl\"\n"
                       "#include \"/Packages/com.me.embedded/a.hlsl\"\n"
                       "#include \"Packages/com.me.cached/a.hlsl\"";
    assert_string_equal(spell(f, (job){text, "repo/Shaders/a.shader"}), "own embedded cached");
}

static void lists_and_watches_where_an_include_was_sought(void **state) {
    fixture *f = *state;
    sl_file_dependencies reads = {.arena = f->arena};
    assert_null(
        run(f, (job){"#include \"gone.cginc\"", .include_folder = "extra", .reads = &reads}));
    assert_diagnostic(f, SL_E_NOT_FOUND, 1, 10, fixture_path(f, "extra"));
    assert_true(sl_file_dependencies_contain(&reads, fixture_path(f, "gone.cginc")));
    assert_true(sl_file_dependencies_contain(&reads, fixture_path(f, "extra/gone.cginc")));
}

static void names_the_chain_of_includes(void **state) {
    fixture *f = *state;
    fixture_write(f, "a.cginc", "\n\n#error\n#if 1");
    assert_null(run(f, (job){"\n#include \"a.cginc\"\n"}));
    assert_diagnostic(f, SL_E_DIRECTIVE, 3, 2, "main.shader:2");
    assert_diagnostic(f, SL_E_PORTABILITY, 4, 2, "no #endif");
}

static void leaves_unitys_own_includes_alone(void **state) {
    fixture *f = *state;
    fixture_write(f, "unity/UnityShaderVariables.cginc", "_Object2World");
    job given = {"#include \"UnityShaderVariables.cginc\"", .include_folder = "unity"};
    assert_string_equal(spell(f, given), "_Object2World");
}

static void built_in_macros_point_at_their_use(void **state) {
    job given = {"\n  OUTER(tex)",
                 .builtin = "#define INNER(t) a t##_ST\n#define OUTER(t) INNER(t)"};
    const sl_token *tokens = run(*state, given)->tokens.items;
    assert_true(tokens[0].builtin);
    assert_false(tokens[0].span.source->builtin);
    assert_int_equal(sl_span_get_position(tokens[0].span).column, 3);
    assert_string_equal(tokens[1].atom->text.data, "tex_ST");
    assert_int_equal(sl_span_get_position(tokens[1].span).column, 9);
}

static void notices_when_the_stage_matters(void **state) {
    assert_false(run(*state, (job){"#if 0\nSHADER_STAGE_VERTEX\n#endif"})->depends_on_stage);
    assert_true(run(*state, (job){"#ifdef SHADER_STAGE_VERTEX\n#endif"})->depends_on_stage);
    assert_true(run(*state, (job){"#if SHADER_STAGE_FRAGMENT\n#endif"})->depends_on_stage);
}

static void collects_pragmas(void **state) {
    fixture *f = *state;
    const char *text = "#define v w\na\n#pragma vertex v\n#if 0\n#pragma target 3.0\n#endif\n"
                       "#include_with_pragmas \"more.hlsl\"";
    fixture_write(f, "more.hlsl", "#pragma multi_compile _ A");
    const sl_preprocessed *result = run(f, (job){text});
    assert_int_equal(result->pragmas.count, 2);
    assert_string_equal(result->pragmas.items[0].tokens[1].atom->text.data, "v");
    assert_int_equal(result->pragmas.items[0].output_position, 1);

    sl_pragmas all = {0};
    sl_preprocess_scan_pragmas(f->arena, result->preprocessor,
                               whole(result->tokens.items[0].span.source), &all, f->diags);
    assert_int_equal(all.count, 3);
    assert_string_equal(all.items[1].tokens[1].atom->text.data, "3.0");
    assert_int_equal(all.items[2].count, 3);
}

static const char *repeat(fixture *f, const char *start, const char *part, const char *close) {
    sl_buf text = {.arena = f->arena};
    sl_buf_add(&text, start);
    for (int i = 0; i < 600; i++) {
        sl_buf_add(&text, i < 300 ? part : close);
    }
    return sl_buf_to_str(&text).data;
}

static void refuses_runaway_input(void **state) {
    fixture *f = *state;
    fixture_write(f, "self.cginc", "#include \"self.cginc\"\n#include \"self.cginc\"");
    sl_buf doubling = {.arena = f->arena};
    for (int i = 0; i < 40; i++) {
        sl_buf_printf(&doubling, "#define M%d M%d M%d\n", i, i + 1, i + 1);
    }
    sl_buf_add(&doubling, "#define M40\nM0");
    const char *texts[] = {
        "#include \"self.cginc\"",
        sl_buf_to_str(&doubling).data,
        repeat(f, "#define F(a) a\n", "F(", ")"),
        repeat(f, "#if ", "(", ")"),
        repeat(f, "#if ", "1 ? ", "1 : "),
    };
    for (size_t i = 0; i < SL_COUNT(texts); i++) {
        assert_null(run(f, (job){texts[i]}));
        assert_diagnostic(f, SL_E_LIMIT, 0, 0, "more than");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(expands_as_fxc_does),
        FIXTURE_TEST(evaluates_conditions),
        FIXTURE_TEST(reads_numbers),
        FIXTURE_TEST(test_errors_have_positions),
        FIXTURE_TEST(seeks_includes_in_order),
        FIXTURE_TEST(finds_packages_wherever_they_lie),
        FIXTURE_TEST(lists_and_watches_where_an_include_was_sought),
        FIXTURE_TEST(names_the_chain_of_includes),
        FIXTURE_TEST(leaves_unitys_own_includes_alone),
        FIXTURE_TEST(built_in_macros_point_at_their_use),
        FIXTURE_TEST(notices_when_the_stage_matters),
        FIXTURE_TEST(collects_pragmas),
        FIXTURE_TEST(refuses_runaway_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
