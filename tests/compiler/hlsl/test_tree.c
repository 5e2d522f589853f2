/* What the checker makes of programs that are right. */
#include "checker_fixture.h"

static const char declarations[] =
    "float f; half h; int i; uint u; bool b; float2 f2; float3 f3; half3 h3; float4 f4; int2 i2;\n"
    "float2x2 m22; float3x3 m33; float4x4 m44; float3x2 m32; float1x3 m13; float3x1 m31;\n"
    "sampler2D s2; samplerCUBE sc; Texture2D t2; Texture2D<half2> th2; Texture2DArray ta;\n"
    "SamplerState state; SamplerComparisonState compare; float3 list[5];\n"
    "struct S { float a; int2 b[2]; }; S s;\n"
    "bool pick(float x) { return 0; } bool2 pick(half x) { return 0; }\n"
    "bool3 pick(int x) { return 0; } bool4 pick(float3 x) { return 0; }\n"
    "float4x2 max(float a, float b, float c) { return 0; } int4 step(float a, float b) { return 0; "
    "}\n";

static const sl_expr *expression(fixture *f, const char *prelude, const char *text) {
    const sl_function *function =
        check_main(f, sl_format(f->arena, "%s\nvoid main() { %s; }", prelude, text));
    assert_no_errors(f);
    const sl_stmt *last = function->body->body;
    while (last->next) {
        last = last->next;
    }
    return last->expr;
}

static void expressions_have_fxcs_types(void **state) {
    static const char *const cases[][2] = {
        {"f3 + f2", "float2"},
        {"h3 * 2.0", "half3"},
        {"h * f", "float"},
        {"i * 0.5h", "half"},
        {"i + u", "uint"},
        {"b + b", "int"},
        {"i >> u", "int"},
        {"f3 < 1", "bool3"},
        {"!f2", "bool2"},
        {"f3 > 0 ? 1 : h", "half3"},
        {"b ? f2 : i", "float2"},
        {"m33 * m22", "float2x2"},
        {"m22 + f4", "float2x2"},
        {"m22 == 0", "bool2x2"},
        {"m32[1]", "float2"},
        {"m13[0]", "float3"},
        {"m44._11_22_33", "float3"},
        {"f.xxx", "float3"},
        {"mul(m32, f2)", "float3"},
        {"mul(f3, m32)", "float2"},
        {"mul(m44, f3)", "float4"},
        {"mul(m33, m32)", "float3x2"},
        {"mul(m31, m13)", "float3x3"},
        {"mul(f3, f3)", "float"},
        {"transpose(m32)", "float2x3"},
        {"sign(f3)", "int3"},
        {"min(i2, 1)", "int2"},
        {"floor(i2)", "float2"},
        {"lerp(0, f4, f3)", "float3"},
        {"cross(f4, f4)", "float3"},
        {"abs(m33)", "float3x3"},
        {"any(m33)", "bool"},
        {"asuint(f2)", "uint2"},
        {"(vector<int, 3>)0", "int3"},
        {"(matrix)0", "float4x4"},
        {"((S)0).b", "int2[2]"},
        {"list[f]", "float3"},
        {"texCUBElod(sc, f4)", "float4"},
        {"th2.Sample(state, f4)", "half2"},
        {"t2.SampleCmp(compare, f2, f)", "float"},
        {"ta.Load(0)", "float4"},
        {"t2[i2]", "float4"},
        {"pick(1.0)", "bool"},
        {"pick(h)", "bool2"},
        {"pick(u)", "bool3"},
        {"pick(h3)", "bool4"},
        {"max(f, f, f)", "float4x2"},
        {"max(f, f2)", "float2"},
        {"step(f, 1)", "int4"},
        {"step(f3, f3)", "int4"},
        {"mul((float1)f, m44)", "float4"},
        {"max(m32, transpose(m32))", "float2x2"},
        {"determinant(m32)", "float"},
        {"D3DCOLORtoUBYTE4(f4)", "int4"},
        {"(float2)f4 = 1", "float2"},
        {"((struct S)0).a", "float"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const char *type =
            sl_type_format_name(f->arena, expression(f, declarations, cases[i][0])->type);
        assert_string_equal(sl_format(f->arena, "%s is %s", cases[i][0], type),
                            sl_format(f->arena, "%s is %s", cases[i][0], cases[i][1]));
    }
}

static void constants_fold(void **state) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"7 / 2", 3},
        {"-7 % 3", -1},
        {"(int)-2.7", -2},
        {"1 << 4 | 3 ^ 1 & 7", 18},
        {"-16 >> 2", -4},
        {"~0u", 4294967295.0},
        {"65536 * 65536 + 5", 5},
        {"-3000000000", -3e9},
        {"N * 2 + (N > 2 && !(N == 4) ? 1 : 0)", 7},
        {"(N != 3 || N <= 2) + (N >= 3) + (N < 3) - N", -2},
        {"float3(1, float2(2, 3)).zy.x", 3},
        {"float2x2(1, 2, 3, 4)._21 + float2x2(1, 2, 3, 4)[0][1]", 5},
        {"table[1].y + table.Length", 6},
        {"max(N, 5) + min(N, 5) + abs(-N) + clamp(9, 0, N)", 14},
        {"ceil(1.5) + floor(1.5) + round(2.5) + trunc(-1.5)", 4},
        {"pow(2, N) + exp2(2) + log2(8) + sqrt(9)", 18},
    };
    fixture *f = *state;
    const char *prelude = "static const int N = 3; static const int2 table[] = {1, 2, 3, 4};"
                          "static int changing = 1; float given;";
    sl_constant result;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_true(sl_expr_fold(expression(f, prelude, cases[i].text), &result));
        assert_string_equal(sl_format(f->arena, "%s is %g", cases[i].text, result.values[0]),
                            sl_format(f->arena, "%s is %g", cases[i].text, cases[i].value));
    }
    assert_false(sl_expr_fold(expression(f, prelude, "changing + 1"), &result));
    assert_false(sl_expr_fold(expression(f, prelude, "given"), &result));
    assert_false(sl_expr_fold(expression(f, prelude, "1 / (N - 3)"), &result));
}

static void conversions_are_explicit(void **state) {
    fixture *f = *state;
    const sl_expr *sum = expression(f, declarations, "f4 * i + f3");
    assert_int_equal(sum->kind, SL_EXPR_BINARY);
    const sl_expr *cut = sum->operands[0];
    assert_int_equal(cut->kind, SL_EXPR_CONVERT);
    assert_int_equal(cut->type->columns, 3);
    const sl_expr *spread = cut->operands[0]->operands[1];
    assert_int_equal(spread->kind, SL_EXPR_CONVERT);
    assert_true(sl_type_equal(spread->type, sl_type_vector(SL_FLOAT, 4)));
    assert_true(sl_str_is(spread->operands[0]->variable->name, "i"));
}

static void texture_reads_look_alike(void **state) {
    fixture *f = *state;
    const sl_expr *old = expression(f, declarations, "tex2Dlod(s2, float4(f2, 0, 3))");
    const sl_expr *new = expression(f, declarations, "t2.SampleLevel(state, f2, 3)");
    for (int i = 0; i < 2; i++) {
        const sl_expr *read = i ? new : old;
        assert_int_equal(read->kind, SL_EXPR_TEXTURE);
        assert_int_equal(read->texture.op, SL_TEXTURE_SAMPLE);
        assert_true(sl_str_is(read->operands[SL_SLOT_COORDINATE]->variable->name, "f2"));
        assert_true(read->operands[SL_SLOT_LEVEL]->value == 3);
    }
    assert_null(old->operands[SL_SLOT_STATE]);
    assert_true(sl_str_is(new->operands[SL_SLOT_STATE]->variable->name, "state"));
    const sl_expr *gather = expression(f, declarations, "t2.GatherBlue(state, f2, int2(1, 2 - 3))");
    assert_int_equal(gather->texture.channel, 2);
    assert_true(gather->operands[SL_SLOT_OFFSET]->operands[1]->value == -1);
}

static void entry_points_keep_their_markings(void **state) {
    fixture *f = *state;
    const sl_function *entry = check_main(
        f, "struct V { nointerpolation float2 uv : TexCoord12; float4 p : SV_Position; };\n"
           "[maxvertexcount(3 * 2)] void main(triangle V corners[3], inout LineStream<V> lines) {\n"
           "    lines.Append(corners[0]); lines.RestartStrip(); }");
    assert_no_errors(f);
    assert_int_equal(entry->max_vertex_count, 6);
    const sl_variable *corners = entry->parameters.items[0];
    assert_int_equal(corners->primitive, SL_PRIMITIVE_TRIANGLE);
    assert_int_equal(entry->parameters.items[1]->type->topology, SL_PRIMITIVE_LINE);
    const sl_struct_field *fields = corners->type->element->fields.items;
    assert_string_equal(fields[0].semantic.name, "TEXCOORD");
    assert_int_equal(fields[0].semantic.index, 12);
    assert_int_equal(fields[0].interpolation, SL_INTERPOLATE_FLAT);
    assert_string_equal(fields[1].semantic.name, "SV_POSITION");
}

static void effects_are_known(void **state) {
    fixture *f = *state;
    const char *prelude = "static float total; float pure(float x) { x += 1; return x; }"
                          "float adds() { return total++; } float indirect() { return adds(); }"
                          "float cuts(float x) { clip(x); return x; }";
    assert_false(expression(f, prelude, "pure(total)")->has_effects);
    assert_true(expression(f, prelude, "1 + indirect()")->has_effects);
    assert_true(expression(f, prelude, "cuts(1)")->has_effects);
}

static void built_in_bodies_are_checked_on_first_use(void **state) {
    fixture *f = *state;
    sl_unit *unit = check_after(f,
                                "float leaf() { return 1; } float unused() { return nonsense; }"
                                "float branch(float leaf_count) { return leaf() * leaf_count; }",
                                "float main() { float leaf = 2; return branch(leaf); }");
    assert_no_errors(f);
    assert_null(sl_hlsl_find_overloads(unit, "unused").items[0]->body);
    sl_functions reached = {0};
    assert_true(
        sl_hlsl_require(unit, sl_hlsl_find_overloads(unit, "main").items[0], &reached, f->diags));
    assert_int_equal(reached.count, 3);
    assert_true(sl_str_is(reached.items[0]->name, "leaf"));
    assert_true(sl_str_is(reached.items[2]->name, "main"));
}

static void unusual_declarations_are_accepted(void **state) {
    static const char *const cases[] = {
        "cbuffer Data : register(b0) { float4 a : packoffset(c0); row_major float4x4 m; };",
        "sampler2D s : register(s0) = sampler_state { MinFilter = Linear; }; float a <int x=1;>;",
        "SamplerState s { Filter = MIN_MAG_MIP_LINEAR; }; technique T { pass P { } }",
        "typedef float2 pair[2], single; static pair p = {1, 2, 3, 4}; unsigned int n;",
        "struct { float a; } loose; struct T { struct U { int a; } u; }; struct T t;",
        "void f(void); void f() {}; void g(float, in out float sample) { float centroid; }",
        "float unreached() {} float2 v; void also_unreached() { v[2] = 0; }",
        "Float a; Vector b; MATRIX c; void f(float Vector) { printf(\"%f\", Vector); }",
        "sampler any; Texture2D t; float4 f() { return tex2D(any, 0) + t.Sample(any, 0); }",
        "StructuredBuffer<float4> b; float4 unreached() { return b[0] + b.Load(1); }",
        "RWTexture2D<uint> b; void unreached() { b[uint2(0, 0)] = 1; InterlockedOr(b[0], 1); }",
        "void f(float i) { for (int i = 0; i < 2; i++); [unroll(4)] for (int i = 0;;) break; }",
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        check_main(f, sl_format(f->arena, "%s\nvoid main() {}", cases[i]));
        assert_no_errors(f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(expressions_have_fxcs_types),
        FIXTURE_TEST(constants_fold),
        FIXTURE_TEST(conversions_are_explicit),
        FIXTURE_TEST(texture_reads_look_alike),
        FIXTURE_TEST(entry_points_keep_their_markings),
        FIXTURE_TEST(effects_are_known),
        FIXTURE_TEST(built_in_bodies_are_checked_on_first_use),
        FIXTURE_TEST(unusual_declarations_are_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
