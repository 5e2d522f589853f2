#include "shell.h"
#include "json/edit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *get_member(fixture *f, const char *json, const char *pointer) {
    const char *value = sl_json_get(f->arena, sl_str_from_cstring(json), pointer);
    assert_non_null(value);
    return value;
}

static void test_usage_errors(void **state) {
    static const char *const cases[][2] = {
        {"rendr", "did you mean 'render'?"},
        {"render", "needs INPUT"},
        {"render a.json", "needs -o"},
        {"render a.json -o", "'-o' needs a value"},
        {"render a.json -o a.jpg", "PNG"},
        {"render a.json b.json -o c.png", "--sheet"},
        {"render a.json --sise 1x1", "did you mean '--size'?"},
        {"render a.json -q", "unknown option '-q'"},
        {"render a.json --size 0x5", "such as 1280x720"},
        {"render a.json --size 99999999999x5", "such as 1280x720"},
        {"render a.json --time nan", "--time needs a number"},
        {"render a.json --msaa 3", "1, 2, 4, 8 or 16"},
        {"render a.json --frames 1.5", "an integer"},
        {"render a.json --set _A", "_Gloss=20"},
        {"render a.json --environment moon", "one of"},
        {"render a.json -I nowhere", "an existing directory"},
        {"render a.json -o b --sweep _A=1..2,3", "--sweep needs"},
        {"test . --shard 3/2", "1/4"},
        {"check . --variants some", "'all'"},
        {"glsl a.shader b.shader", "'b.shader' is one argument too many"},
        {"new texture a", "KIND is"},
        {"new shader a --template pretty", "surface, urp-lit or urp-unlit"},
        {"new scene a --template lit", "only for a new shader"},
    };
    fixture *f = *state;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        assert_contains(run_shell(f, 2, sl_format(f->arena, "shadelab %s", cases[i][0])).err,
                        cases[i][1]);
    }
    assert_string_equal(run_shell(f, 0, "shadelab --version").out, "shadelab " SL_VERSION "\n");
    assert_contains(run_shell(f, 0, "shadelab help test").out, "--junit FILE");
    assert_contains(run_shell(f, 1, "shadelab --help >/dev/full").err, "cannot write");
}

static void test_check_directories(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "good.json", "[1, 0, 0]");
    fixture_write(f, "odd, \"\xFF.shader",
                  format_flat_shader(f, "#if ODD\n::x ##[y] oops;\n#endif"));
    assert_string_equal(run_shell(f, 0, "shadelab check . --exclude 'odd*'").out,
                        "2 files checked, 0 failed, 1 excluded\n");
    assert_contains(run_shell(f, 1, "shadelab check .").err, "(with keyword ODD)");

    command_output said =
        run_shell(f, 1, "GITHUB_ACTIONS=true shadelab check . --variants all --json");
    char *rest = sl_strdup(f->arena, said.out);
    assert_string_equal(get_member(f, strsep(&rest, "\n"), "/file"), "\"flat.shader\"");
    assert_string_equal(get_member(f, strsep(&rest, "\n"), "/ok"), "true");
    assert_string_equal(get_member(f, rest, "/ok"), "false");
    assert_string_equal(get_member(f, rest, "/diagnostics/0/line"), "11");
    assert_string_equal(get_member(f, rest, "/diagnostics/0/severity"), "\"error\"");
    assert_contains(said.err, "::error file=odd%2C \"\xFF.shader,line=11,col=");
    assert_contains(said.err, "\n: :x # #[y]");
}

static void test_glsl_output(void **state) {
    fixture *f = *state;
    run_shell(f, 0, "shadelab new surface a");
    const char *text = run_shell(f, 0, "shadelab glsl a.shader").out;
    assert_contains(text, "// Shader \"Custom/a\"");
    assert_contains(text, "// Blend One One");
    assert_contains(text, "// Fusion: it fuses");
    assert_contains(text, "ShadowCaster ====");
    assert_contains(text, "#version 330");

    text =
        run_shell(f, 0, "shadelab glsl a.shader --pass forwardadd --keywords SPOT --fused --json")
            .out;
    assert_string_equal(get_member(f, text, "/passes/0/index"), "1");
    assert_string_equal(get_member(f, text, "/passes/0/keywords/0"), "\"SPOT\"");
    assert_contains(get_member(f, text, "/passes/0/fusion/fragment"), "shadelab_LightCount");
    assert_null(sl_json_get(f->arena, sl_str_from_cstring(text), "/passes/1"));
    assert_contains(run_shell(f, 1, "shadelab glsl a.shader --pass 9").err, "0 (ForwardBase)");
}

static void test_debug_and_watch_output(void **state) {
    fixture *f = *state;
    fixture_write(f, "a.shader",
                  "Shader \"A\" { SubShader { Pass { CGPROGRAM\n#pragma vertex vert_img\n#pragma "
                  "fragment frag\n"
                  "#include \"UnityCG.cginc\"\nfloat _Zero; float4 frag() : SV_Target {\n"
                  "float level = 0.2, ratio = 1 / _Zero;\nreturn 1; }\nENDCG } } }");
    assert_contains(run_shell(f, 0, "shadelab debug a.shader --size 16x16 --pixel 8,8").out,
                    "a.shader:6: ratio = inf  <- first non-finite");
    const char *json =
        run_shell(f, 0, "shadelab debug a.shader --size 16x16 --pixel 8,8 --json | tr -d ' '").out;
    assert_contains(json, "\"line\":6,\"name\":\"ratio\",\"value\":[\"inf\"]");
    assert_contains(run_shell(f, 1, "shadelab debug a.shader --size 16x16 --pixel 16,0").err,
                    "expected 0,0 to 15,15");
    run_shell(f, 2, "shadelab debug a.shader");
    run_shell(f, 0, "shadelab render a.shader --size 16x16 --watch a.shader:6:level -o a.png");
    assert_int_equal(read_center_pixel(f, "a.png"), 0x333333FF);
    run_shell(f, 2, "shadelab render a.shader --watch a.shader:level -o a.png");
}

static void test_bench_output(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "a.json", "[1, 0, 0]");
    const char *json = run_shell(f, 0, "shadelab bench a.json --frames 3 --json").out;
    assert_string_equal(get_member(f, json, "/frames"), "3");
    assert_string_equal(get_member(f, json, "/draws"), "1");
    assert_true(strtod(get_member(f, json, "/frame_ms"), NULL) > 0);
    assert_true(strlen(get_member(f, json, "/renderer")) > 2);
}

static void test_new_creates_valid_files(void **state) {
    fixture *f = *state;
    run_shell(
        f, 0,
        "shadelab new shader 's/a\"b' && shadelab new shader s/c --template unlit && "
        "shadelab new material m/c s/c.shader && shadelab new material m/d --shader Diffuse &&"
        "shadelab new scene e --material s/c.shader");
    assert_string_equal(get_member(f, read_text(f, "m/c.json"), "/shader"), "\"../s/c.shader\"");
    assert_contains(get_member(f, read_text(f, "m/c.json"), "/properties/_Color"), "0.55");
    command_output said = run_shell(f, 0, "shadelab check .");
    assert_string_equal(said.out, "5 files checked, 0 failed\n");
    assert_string_equal(said.err, "");

    fixture_write(f, "mine.json", "precious");
    run_shell(f, 1, "shadelab new scene mine.json");
    assert_string_equal(read_text(f, "mine.json"), "precious");
    run_shell(f, 1, "shadelab new material x --shader Nothing");
    assert_false(file_exists(f, "x.json"));
}

static ino_t get_inode(fixture *f, const char *name) {
    struct stat status;
    assert_int_equal(stat(fixture_path(f, name), &status), 0);
    return status.st_ino;
}

static void test_reference_comparison(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "t/a.json", "[0.2, 0, 0]");
    write_flat_scene(f, "t/<b>&.json", "[0, 0.2, 0]");
    assert_contains(run_shell(f, 1, "shadelab test t").out, "'t/a.expected.png' is missing");
    assert_contains(run_shell(f, 0, "shadelab test t --update").out,
                    "0 passed, 0 failed, 2 updated");
    assert_int_equal(read_center_pixel(f, "t/a.expected.png"), 0x330000FF);

    write_flat_scene(f, "t/<b>&.json", "[0, 0.24, 0]");
    command_output said =
        run_shell(f, 1, "GITHUB_ACTIONS=true shadelab test . --report r --junit j.xml");
    assert_contains(said.out, "::error file=t/<b>&.json::256 of 256 pixels differ");
    assert_contains(said.out, "1 passed, 1 failed\n");
    const char *page = read_text(f, "r/index.html");
    assert_contains(page, "t/&#60;b&#62;&#38;.json</h2>");
    assert_contains(page, "alt=\"difference\" src=\"data:image/png;base64,iVBORw0KGgo");
    assert_true(strstr(page, "<section class=\"failed\"") <
                strstr(page, "<section class=\"passed\""));
    said = run_shell(f, 0,
                     "python3 -c \"import xml.etree.ElementTree as x; t = x.parse('j.xml');"
                     " print(t.getroot().get('failures'), t.find('.//failure/..').get('name'))\"");
    assert_string_equal(said.out, "1 t/<b>&.json\n");

    ino_t untouched = get_inode(f, "t/a.expected.png");
    assert_contains(run_shell(f, 0, "shadelab test t --update").out,
                    "1 passed, 0 failed, 1 updated");
    assert_int_equal(get_inode(f, "t/a.expected.png"), untouched);
}

static void test_incomparable_tests_fail(void **state) {
    fixture *f = *state;
    fixture_write(f, "empty/notes.txt", "");
    assert_contains(run_shell(f, 1, "shadelab test empty").err, "contains no scenes or materials");

    write_flat_scene(f, "damaged.json", "[1, 0, 0]");
    write_flat_scene(f, "resized.json", "[1, 0, 0]");
    run_shell(f, 0, "shadelab render resized.json --size 8x8 -o resized.expected.png");
    fixture_write(f, "damaged.expected.png", "not a picture");
    fixture_write(f, "typo.json", "{\"objects\": [");
    fixture_write(f, "typo.expected.png", "kept");
    command_output said = run_shell(f, 1, "shadelab test .");
    assert_contains(said.out, "the image is 16x16, but the reference is 8x8");
    assert_contains(said.out, "0 passed, 3 failed");
    assert_contains(run_shell(f, 1, "shadelab test . --update").out, "1 failed, 2 updated");
    assert_string_equal(read_text(f, "typo.expected.png"), "kept");
}

static void test_shards_are_order_independent(void **state) {
    fixture *f = *state;
    assert_string_equal(run_shell(f, 1, "shadelab check c.json a.json b.json --shard 1/2").out,
                        "FAIL  a.json\nFAIL  c.json\n2 files checked, 2 failed\n");
    assert_string_equal(run_shell(f, 1, "shadelab check b.json c.json a.json --shard 2/2").out,
                        "FAIL  b.json\n1 file checked, 1 failed\n");
    assert_string_equal(run_shell(f, 0, "shadelab test a.json --shard 2/2").out,
                        "0 passed, 0 failed\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_usage_errors),
        FIXTURE_TEST(test_check_directories),
        FIXTURE_TEST(test_glsl_output),
        FIXTURE_TEST(test_bench_output),
        FIXTURE_TEST(test_debug_and_watch_output),
        FIXTURE_TEST(test_new_creates_valid_files),
        FIXTURE_TEST(test_reference_comparison),
        FIXTURE_TEST(test_incomparable_tests_fail),
        FIXTURE_TEST(test_shards_are_order_independent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
