/* What the checker says of programs that are wrong. */
#include "checker_fixture.h"

#include <string.h>

/* In `text`, '@' marks where the one error must point. */
typedef struct error_case {
    const char *text;
    sl_diag_code code;
    const char *message;
} error_case;

static const error_case in_statements[] = {
    {"float a = 1@\n float b = a;", SL_E_SYNTAX, "expected ';' after '1'"},
    {"float a = (1 + @;", SL_E_SYNTAX, "expected an expression, found ';'"},
    {"float @point = 1;", SL_E_SYNTAX, "'point' is a reserved word"},
    {"for (int i = 0; i < 2@) { i++; }", SL_E_SYNTAX, "expected ';'"},
    {"if (f > @) { f = 1; } else { f = 2; }", SL_E_SYNTAX, "expected an expression"},
    {"do {} @until (f);", SL_E_SYNTAX, "expected 'while'"},
    {"@break;", SL_E_SYNTAX, "inside a loop or a switch"},
    {"switch (f) { case 0: @continue; }", SL_E_SYNTAX, "inside a loop"},
    {"switch (f) { case 1: break; @case 2 - 1: break; }", SL_E_REDEFINITION, "duplicate case"},
    {"switch (f) { case @f: break; }", SL_E_BAD_VALUE, "a case must be a constant"},
    {"float @inner() { return 1; }", SL_E_SYNTAX, "inside another"},
    {"@flaot3 a = 0; a.x = a.y;", SL_E_UNKNOWN_NAME, "did you mean 'float3'"},
    {"@vec3 a;", SL_E_UNKNOWN_NAME, "that is GLSL; did you mean 'float3'"},
    {"f = @_Colour.r;", SL_E_UNKNOWN_NAME, "did you mean '_Color'"},
    {"f = @satruate(f);", SL_E_UNKNOWN_NAME, "did you mean 'saturate'"},
    {"{ float a; } f = @a;", SL_E_UNKNOWN_NAME, "unknown variable 'a'"},
    {"f = s.@nromal.x;", SL_E_UNKNOWN_NAME, "did you mean 'normal'"},
    {"f = s.normal.@w;", SL_E_UNKNOWN_NAME, "float3 has no member 'w'"},
    {"f = _Color.@xg;", SL_E_UNKNOWN_NAME, "from 'xyzw' or from 'rgba'"},
    {"f = m.@_m30;", SL_E_UNKNOWN_NAME, "float3x3 has no member"},
    {"s.@move();", SL_E_UNKNOWN_NAME, "S has no method 'move'"},
    {"t.@Sampel(state, 0);", SL_E_UNKNOWN_NAME, "did you mean 'Sample'"},
    {"float4 a = @s.normal;", SL_E_TYPE, "cannot convert float3 to float4"},
    {"float3 a = @float3(_Color);", SL_E_TYPE, "float3 requires 3 components, found 4"},
    {"float4 a = @float4(1);", SL_E_TYPE, "write a cast: (float4)x"},
    {"float a[3] = @{1, 2};", SL_E_TYPE, "float[3] requires 3 components, found 2"},
    {"S a = @0;", SL_E_TYPE, "cannot convert int to S"},
    {"s = @S(0);", SL_E_TYPE, "S has no constructor"},
    {"m = @(float3x3)_Color;", SL_E_TYPE, "cannot convert float4 to float3x3"},
    {"m @* s.normal;", SL_E_TYPE, "write mul(a, b)"},
    {"f @& 1;", SL_E_TYPE, "'&' cannot be applied to float and int"},
    {"@-s;", SL_E_TYPE, "'-' cannot be applied to S"},
    {"f > 0 @? s : 1;", SL_E_TYPE, "incompatible types S and int"},
    {"if (@_Color > 0) {}", SL_E_TYPE, "any(...) or all(...)"},
    {"const float a = 1; @a = 2;", SL_E_TYPE, "const variable 'a'"},
    {"@_Color.xx = 1;", SL_E_TYPE, "repeats a component"},
    {"sincos(f, @1, f);", SL_E_TYPE, "not an lvalue"},
    {"@f[0];", SL_E_TYPE, "float cannot be indexed"},
    {"m[@_Color.xy];", SL_E_TYPE, "index has type float2, expected a scalar"},
    {"_Color[@2 * 2];", SL_E_BAD_VALUE, "index 4 is out of range for float4"},
    {"@lerp(f, f);", SL_E_TYPE, "it takes 3 arguments"},
    {"@cross(_Color.xy, _Color.xy);", SL_E_TYPE, "cannot be called with (float2, float2)"},
    {"@tex2D(t, 0);", SL_E_TYPE, "texture.Sample(state, coordinate)"},
    {"@texCUBE(image, 0);", SL_E_TYPE, "cannot be called with (sampler2D, int)"},
    {"tex2Dlod(image, @_Color.xy);", SL_E_TYPE, "cannot convert float2 to float4"},
    {"t.@SampleCmp(state, 0, 0);", SL_E_TYPE, "cannot be called with"},
    {"_Color.rgb > 0 @? _Color : 0;", SL_E_TYPE, "has type bool3, expected a scalar"},
    {"float a[4] = @_Color;", SL_E_TYPE, "cannot convert float4 to float[4]"},
    {"int a[2]; float b[2] = @a;", SL_E_TYPE, "cannot convert int[2] to float[2]"},
    {"float @half = 0.5;", SL_E_SYNTAX, "'half' is a type"},
    {"const float @a;", SL_E_SYNTAX, "requires an initializer"},
    {"uniform float @a;", SL_E_SYNTAX, "cannot be 'uniform'"},
    {"out float @a;", SL_E_SYNTAX, "only a parameter"},
    {"switch (f) { @case 0: f++; case 1: break; }", SL_E_SYNTAX, "must end with 'break'"},
    {"@f(1);", SL_E_TYPE, "'f' is a variable here"},
    {"f = @sin;", SL_E_TYPE, "'sin' is not a variable"},
    {"return @1;", SL_E_TYPE, "cannot return a value"},
    {"float a; int @a;", SL_E_REDEFINITION, "redefinition of 'a'"},
    {"float a[@f];", SL_E_BAD_VALUE, "only if it is 'static const'"},
    {"float a[@0];", SL_E_BAD_VALUE, "at least 1"},
    {"float @a[];", SL_E_TYPE, "requires a length"},
    {"void @a;", SL_E_TYPE, "only a function can be void"},
    {"vector<float, @5> a;", SL_E_BAD_VALUE, "1 to 4"},
    {"t.SampleGrad(state, 0, 0, 0, @f);", SL_E_UNSUPPORTED, "offset that is not a constant"},
};

static const error_case in_programs[] = {
    {"struct A { float a; }@\nstruct B { A a; }; void main() {}", SL_E_SYNTAX, "expected ';'"},
    {"void main() @{ if (1) { }", SL_E_SYNTAX, "unterminated '{'"},
    {"@UNKNOWN_MACRO(1, 2);\nvoid main() {}", SL_E_UNKNOWN_NAME, "unknown type 'UNKNOWN_MACRO'"},
    {"void f(float a = 1, float @b) {} void main() {}", SL_E_SYNTAX, "requires a default"},
    {"struct A { A @a; }; void main() {}", SL_E_CYCLE, "cannot contain itself"},
    {"struct A { float a; int @a; }; void main() {}", SL_E_REDEFINITION, "redefinition"},
    {"void f() {}\nvoid @f() {} void main() {}", SL_E_REDEFINITION, "user.hlsl:1"},
    {"void main(float a) { float @a; }", SL_E_REDEFINITION, "redefinition of 'a'"},
    {"float @f() {} void main() { f(); }", SL_E_TYPE, "must return a value of type float"},
    {"void main() { @later(); }\nvoid later() {}", SL_E_UNKNOWN_NAME, "unknown function 'later'"},
    {"void f(out float3 a) {} void main() { float4 a; @f(a); }", SL_E_TYPE, "f(out float3 a)"},
    {"void f(float2 a) {} void f(float3 a) {} void main() { @f(1); }", SL_E_TYPE,
     "ambiguous overloads"},
    {"struct A { void f() {} }; void main() { A::@f(); }", SL_E_TYPE, "requires an object"},
    {"struct A : @float {}; void main() {}", SL_E_TYPE, "only a struct can be inherited from"},
    {"struct A {}; Texture2D<@A> t; void main() {}", SL_E_TYPE, "cannot have the element type A"},
    {"void f(out float @a = 1) {} void main() {}", SL_E_SYNTAX, "cannot have a default"},
    {"float main() { @return; }", SL_E_TYPE, "must return a value"},
    {"void main() { int2x2 m; @m._11++; }", SL_E_UNSUPPORTED, "only by assignment"},
    {"ByteAddressBuffer b; void main() { b.@Store(0, 1); }", SL_E_UNKNOWN_NAME, "Store"},
    {"void f(); void main() { @f(); }", SL_E_NOT_FOUND, "never defined"},
    {"void g(); void f() { g(); } void g() { @f(); } void main() { f(); }", SL_E_CYCLE, "itself"},
    {"static float @a = a + 1; void main() {}", SL_E_CYCLE, "its own value"},
    {"StructuredBuffer<float> b; void main() { @b[0] = 1; }", SL_E_TYPE, "is read-only"},
    {"RWTexture2D<float> t; float main() { return @t[int2(0, 0)]; }", SL_E_UNSUPPORTED,
     "RWTexture2D"},
    {"void main() { uint a; @InterlockedAdd(a, 1); }", SL_E_UNSUPPORTED, "InterlockedAdd"},
};

static void assert_error_case(fixture *f, const char *text, const error_case *expected) {
    const char *mark = strchr(text, '@');
    sl_source marked = {.text = sl_str_from_cstring(text)};
    sl_position at = sl_span_get_position((sl_span){&marked, (uint32_t)(mark - text), 0});
    assert_null(check_main(f, sl_format(f->arena, "%.*s%s", (int)(mark - text), text, mark + 1)));
    assert_diagnostic(f, expected->code, at.line, at.column, expected->message);
    if (f->diags->error_count != 1) {
        fail_msg("one error_case gave several errors:\n%s", format_diagnostics(f));
    }
}

static void test_each_error_case_gives_one_located_error(void **state) {
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(in_statements); i++) {
        const char *text =
            sl_format(f->arena,
                      "struct S { float3 normal; }; S s; float f; float4 _Color;\n"
                      "float3x3 m; sampler2D image; Texture2D t; SamplerState state;\n"
                      "void main() {\n%s\n}",
                      in_statements[i].text);
        assert_error_case(f, text, &in_statements[i]);
    }
    for (size_t i = 0; i < SL_COUNT(in_programs); i++) {
        assert_error_case(f, in_programs[i].text, &in_programs[i]);
    }
}

static void test_one_run_reports_several_errors(void **state) {
    fixture *f = *state;
    check_main(f, "float a = ;\n"
                  "float unused() { return missing; }\n"
                  "void main() {\n"
                  "    float2 b = float2(1, ;\n"
                  "    float3 c = b;\n"
                  "}");
    assert_diagnostic(f, SL_E_SYNTAX, 1, 11, "expected an expression");
    assert_diagnostic(f, SL_E_UNKNOWN_NAME, 2, 25, "missing");
    assert_diagnostic(f, SL_E_SYNTAX, 4, 26, "expected an expression");
    assert_diagnostic(f, SL_E_TYPE, 5, 16, "cannot convert float2 to float3");
    assert_int_equal(f->diags->error_count, 4);
}

static void errors_in_built_in_code_point_at_the_user(void **state) {
    fixture *f = *state;
    check_after(f, "float inner() { return absent; }\nfloat outer() { return inner(); }",
                "\nfloat main() { return outer(); }");
    assert_diagnostic(f, SL_E_UNKNOWN_NAME, 2, 23, "<built-in>/a.cginc:1");
    assert_string_equal(f->diags->list.items[0]->file, "user.hlsl");
}

static void a_missing_entry_point_gets_a_suggestion(void **state) {
    fixture *f = *state;
    assert_null(check_main(f, "void mian() {}"));
    assert_diagnostic(f, SL_E_UNKNOWN_NAME, 0, 0, "did you mean 'mian'");
}

static void an_ignored_initial_value_gets_a_warning(void **state) {
    fixture *f = *state;
    assert_non_null(check_main(f, "const float PI = 3.14; float main() { return PI; }"));
    assert_diagnostic(f, SL_E_BAD_VALUE, 1, 13, "static const");
}

/* `format` once for each n from 1, given n, n - 1 and n - 1. */
static const char *series(fixture *f, const char *first, const char *format, int count) {
    sl_buf text = {.arena = f->arena};
    sl_buf_add(&text, first);
    for (int n = 1; n <= count; n++) {
        sl_buf_printf(&text, format, n, n - 1, n - 1);
    }
    return sl_buf_to_str(&text).data;
}

static void assert_limit_error(fixture *f, const char *format, const char *part,
                               const char *message) {
    assert_null(check_main(f, sl_format(f->arena, format, part)));
    assert_diagnostic(f, SL_E_LIMIT, 1, 0, message);
}

static void test_limits(void **state) {
    fixture *f = *state;
    const char *returning = "float main() { return %s; }";
    assert_limit_error(f, returning, nested(f, "(", "1", ")", 5000), "nested too deeply");
    assert_limit_error(f, returning, nested(f, "1 ? 1 : ", "1", "", 5000), "nested too deeply");
    assert_limit_error(f, returning, nested(f, "1 + ", "1", "", 5000), "too deep");
    assert_limit_error(f, "void main() %s", nested(f, "{", "", "}", 5000), "nested too deeply");
    assert_limit_error(f, "float a%s;", "[65537]", "too long");
    assert_limit_error(f, "float4 a%s;", "[60000][60000]", "too many components");
    assert_limit_error(f, "float a%s;", nested(f, "[1]", "", "", 40), "type is nested too deeply");
    assert_limit_error(f, "%s", series(f, "struct S0 {};", "struct S%d { S%d a; S%d b; };", 30),
                       "too many components");
    assert_limit_error(f, "struct S { %s };", series(f, "", "float a%d_%d_%d;", 1100),
                       "many fields");
    assert_limit_error(f, "void f(%s);", nested(f, "float, ", "float", "", 1100),
                       "many parameters");
    assert_limit_error(
        f, "%s float main() { return f40(); }",
        series(f, "float f0() { return 1; }", "float f%d() { return f%d() + f%d(); }", 40),
        "once its calls are inlined");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_each_error_case_gives_one_located_error),
        FIXTURE_TEST(test_one_run_reports_several_errors),
        FIXTURE_TEST(errors_in_built_in_code_point_at_the_user),
        FIXTURE_TEST(a_missing_entry_point_gets_a_suggestion),
        FIXTURE_TEST(an_ignored_initial_value_gets_a_warning),
        FIXTURE_TEST(test_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
