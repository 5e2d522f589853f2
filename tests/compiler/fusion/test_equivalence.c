/* test_equivalence.c: code means the same in the fuser's graph as in the emitter's GLSL.
 * SHADELAB_TEST_SEEDS=n tries n random programs of each kind instead of the usual few. */
#include "language/random_expression.h"
#include "support/render_fixture.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_SEEDS = 3, SIZE = 16 };

/* `code` defines `float3 paint(int2 at)`, which the additive pass draws for a white light. */
static const sl_image *draw(fixture *f, const char *code, bool multipass) {
    fixture_write(
        f, "a.shader",
        sl_format(
            f->arena,
            "Shader \"A\" { Properties { _Grey (\"\", 2D) = \"gray\" {} } SubShader { Cull Off\n"
            "CGINCLUDE\n#pragma vertex canvas_vertex\n#pragma fragment canvas_fragment\n"
            "float4 canvas_vertex(float2 uv : TEXCOORD0) : SV_POSITION { return float4(uv * 2 - 1, "
            "0, 1); }\n"
            "ENDCG\n"
            "Pass { Tags { \"LightMode\"=\"ForwardBase\" } CGPROGRAM\n"
            "float4 canvas_fragment() : SV_Target { return 0; }\nENDCG }\n"
            "Pass { Tags { \"LightMode\"=\"ForwardAdd\" } Blend One One CGPROGRAM\n"
            "float _Zero;\n%s\n"
            "float4 canvas_fragment(float4 at : SV_POSITION) : SV_Target { return "
            "float4(paint(at.xy), 1); }\n"
            "ENDCG } } }",
            code));
    const char *scene =
        sl_format(f->arena,
                  "{\"size\": [%d, %d], \"lights\": [{\"type\": \"directional\"}, {\"type\": "
                  "\"directional\"}],\n"
                  "\"objects\": [{\"mesh\": \"quad\", \"material\": {\"shader\": \"a.shader\"}}]}",
                  SIZE, SIZE);
    const sl_image *picture =
        try_render(f, &(sl_input_desc){.path = fixture_write(f, "scene.json", scene)},
                   &(sl_plan_options){.multipass = multipass});
    assert_no_errors(f);
    bool fuses = !multipass && !strstr(code, "// Fusion refuses this.");
    if (f->render_fixture->draws != (fuses ? 1 : 2)) {
        fail_msg("%zu draws for:\n%s", f->render_fixture->draws, code);
    }
    return picture;
}

static void assert_paths_agree(fixture *f, const char *code, int tolerance) {
    const sl_image *plain = draw(f, code, true);
    if (compute_max_difference(plain, draw(f, code, false)) > tolerance) {
        fail_msg("fusion changes the picture of:\n%s", code);
    }
}

static long get_seed_count(void) {
    const char *wanted = getenv("SHADELAB_TEST_SEEDS");
    return wanted ? strtol(wanted, NULL, 10) : USUAL_SEEDS;
}

/* Each of the language's own cases defines `float3 pixel()`. */
static void test_language_cases_agree(void **state) {
    fixture *f = *state;
    sl_string_list cases = {0};
    sl_path_list(f->arena, get_project_path(f, "tests/language/cases"), ".hlsl", 0, &cases);
    assert_true(cases.count > 0);
    for (size_t i = 0; i < cases.count; i++) {
        const char *text = fixture_read(f, cases.items[i]).data;
        assert_paths_agree(
            f, sl_format(f->arena, "%s\nfloat3 paint(int2 at) { return pixel(); }", text), 1);
    }
}

static void test_random_expressions_agree(void **state) {
    fixture *f = *state;
    for (long seed = 1; seed <= get_seed_count(); seed++) {
        generator g = {f->arena, (uint64_t)seed};
        sl_buf code = {.arena = f->arena};
        sl_buf_add(&code, "float3 paint(int2 at) { float4 value = 0;\n");
        for (int i = 0; i < SIZE * SIZE / 4; i++) {
            term made = random_expression(&g, 3);
            sl_buf_printf(&code, "if (at.y * %d + at.x / 4 == %d) value.%.*s = %s;\n", SIZE / 4, i,
                          made.size, "xyzw", made.text);
        }
        sl_buf_add(&code, "float shown = value[at.x % 4] + 128;\n"
                          "return float3(floor(shown), frac(shown) * 256, 0) / 255; }");
        assert_paths_agree(f, sl_buf_to_str(&code).data, 0);
    }
}

typedef struct program_generator {
    sl_buf code;
    uint64_t seed;
    int callable; /* how many functions precede this one */
} program_generator;

static int generate_random_int(program_generator *a, int bound) {
    a->seed = sl_hash(&a->seed, sizeof a->seed, 0);
    return (int)(a->seed % (uint64_t)bound);
}

static const char *generate_lvalue(program_generator *a) {
    static const char *const places[] = {"p.x", "p.y", "q.a", "q.b[0]", "q.b[1]", "total"};
    return places[generate_random_int(a, SL_COUNT(places))];
}

static void write_block(program_generator *a, int depth, bool in_loop);

static void write_statement(program_generator *a, int depth, bool in_loop) {
    const char *target = generate_lvalue(a);
    const char *source = generate_lvalue(a);
    int number = generate_random_int(a, 5) + 1;
    switch (generate_random_int(a, depth > 0 ? 8 : 3)) {
    case 0:
        if (a->callable > 0) {
            sl_buf_printf(&a->code, "{ int r = f%d(p.yx, q); %s += r; }\n",
                          generate_random_int(a, a->callable), target);
            return;
        }
        /* fall through */
    case 1: sl_buf_printf(&a->code, "%s = (%s * 3 + %d) & 63;\n", target, source, number); return;
    case 2: sl_buf_printf(&a->code, "%s += q.b[%s & 1];\n", target, source); return;
    case 3:
        sl_buf_printf(&a->code, "for (int i%d = 0; i%d < 2; i%d++) ", depth, depth, depth);
        write_block(a, depth - 1, true);
        return;
    case 4:
        sl_buf_printf(&a->code, "switch (%s & 3) { case 0: case 2: ", source);
        write_block(a, depth - 1, in_loop);
        sl_buf_add(&a->code, "break; default: ");
        write_block(a, depth - 1, in_loop);
        sl_buf_add(&a->code, "break; case 1: total++; break; }\n");
        return;
    case 5: {
        static const char *const jumps[] = {"return total", "break", "continue"};
        sl_buf_printf(&a->code, "if (%s & %d) %s;\n", source, number,
                      jumps[generate_random_int(a, in_loop ? 3 : 1)]);
        return;
    }
    default:
        sl_buf_printf(&a->code, "if (%s & %d) ", source, number);
        write_block(a, depth - 1, in_loop);
        sl_buf_add(&a->code, "else ");
        write_block(a, depth - 1, in_loop);
    }
}

static void write_block(program_generator *a, int depth, bool in_loop) {
    sl_buf_add(&a->code, "{\n");
    for (int left = generate_random_int(a, 3); left >= 0; left--) {
        write_statement(a, depth, in_loop);
    }
    sl_buf_add(&a->code, "}\n");
}

static void test_random_control_flow_agrees(void **state) {
    fixture *f = *state;
    for (long seed = 1; seed <= get_seed_count(); seed++) {
        program_generator a = {.code.arena = f->arena, .seed = (uint64_t)seed};
        sl_buf_add(&a.code, "struct pair { int a, b[2]; }; static int total = 1 + _Zero;\n");
        for (; a.callable < 2; a.callable++) {
            sl_buf_printf(&a.code, "int f%d(int2 p, inout pair q) { ", a.callable);
            write_block(&a, 3 - a.callable, false);
            sl_buf_add(&a.code, "return p.x + p.y; }\n");
        }
        sl_buf_add(&a.code, "float3 paint(int2 at) { pair q = {at.x + at.y, at};\n"
                            "int r = f0(at, q); r += f1(at, q);\n"
                            "return (int3(r, total + q.a, q.b[0] + q.b[1]) & 255) / 255.0; }");
        assert_paths_agree(f, sl_buf_to_str(&a.code).data, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_language_cases_agree),
        FIXTURE_TEST(test_random_expressions_agree),
        FIXTURE_TEST(test_random_control_flow_agrees),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
