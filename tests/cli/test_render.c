#include "shell.h"

#include <string.h>

/* llvmpipe ends any one loop after 65,535 turns, so it takes several to hang it. */
static const char never_ends[] =
    "float x = at.x; while (_Color.r >= 0) { for (float i = 0; i < _Color.a * 1e4; i++) {"
    " for (float j = 0; j < _Color.a * 1e4; j++) { x = sin(x + j); } } _Color.g += x; }";

static void test_size_and_orientation(void **state) {
    fixture *f = *state;
    fixture_write(f, "flat.shader",
                  format_flat_shader(f, "return float4(at.xy > float2(166, 38), 0, 0.4);"));
    write_flat_scene(f, "a.json", "[0, 0, 0]");
    command_output said =
        run_shell(f, 0, "DISPLAY=:9999 shadelab render a.json --size 333x77 -o '图 片/a.png'");
    assert_string_equal(said.err, "");
    const sl_image *picture = read_image(f, "图 片/a.png");
    assert_int_equal(picture->width, 333);
    assert_int_equal(picture->height, 77);
    assert_int_equal(get_rgba(picture, 0, 0), 0x00FF00FF);
    assert_int_equal(get_rgba(picture, 332, 0), 0xFFFF00FF);
    assert_int_equal(get_rgba(picture, 0, 76), 0x000000FF);
    assert_int_equal(get_rgba(picture, 332, 76), 0xFF0000FF);

    run_shell(f, 0,
              "shadelab render a.json --size 333x77 -j 0 -o b.png && cmp b.png '图 片/a.png'");
    run_shell(f, 0, "shadelab render a.json --size 1x1 --alpha -o .");
    assert_int_equal(read_center_pixel(f, "a.png"), 0x00000066);
}

static void test_bad_inputs_and_unique_names(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "in/a.json", "[1, 0, 0]");
    write_flat_scene(f, "in/deep/b.json", "[0, 1, 0]");
    write_flat_scene(f, "other/A.json", "[0, 0, 1]");
    write_flat_scene(f, "in/c.json", "[1, 1, 0]");
    fixture_write(f, "in/c.shader", format_flat_shader(f, ""));
    fixture_write(f, "in/bad.shader", format_flat_shader(f, "return nothing;"));
    fixture_write(f, "in/package.json", "{\"name\": \"not an input\"}");
    command_output said =
        run_shell(f, 1, "shadelab render in other/A.json in/a.json --size 16x16 -o out");
    assert_contains(said.err, "in/bad.shader:10:8: error");
    assert_contains(said.err, "5 images rendered, 1 failed");
    assert_int_equal(read_center_pixel(f, "out/in/a.json.png"), 0xFF0000FF);
    assert_int_equal(read_center_pixel(f, "out/other/A.json.png"), 0x0000FFFF);
    assert_int_equal(read_center_pixel(f, "out/deep/b.png"), 0x00FF00FF);
    assert_int_equal(read_center_pixel(f, "out/c.json.png"), 0xFFFF00FF);
    assert_int_equal(read_center_pixel(f, "out/c.shader.png"), 0x336699FF);
    assert_false(file_exists(f, "out/bad.png"));
}

static void test_sequences_and_sweeps(void **state) {
    fixture *f = *state;
    fixture_write(f, "flat.shader",
                  format_flat_shader(f, "_Color.b = _Time.y;\n#if ODD\n_Color.g = 1;\n#endif"));
    write_flat_scene(f, "a.json", "[0, 0, 0]");
    run_shell(f, 0, "shadelab render a.json --time 0.2 --frames 3 --fps 5 -o f.png");
    assert_int_equal(read_center_pixel(f, "f-0000.png"), 0x000033FF);
    assert_int_equal(read_center_pixel(f, "f-0002.png"), 0x000099FF);
    assert_false(file_exists(f, "f-0003.png"));

    run_shell(f, 0, "shadelab render a.json --sweep ODD -o k");
    assert_int_equal(read_center_pixel(f, "k/a-00-default.png"), 0x000000FF);
    assert_int_equal(read_center_pixel(f, "k/a-01-ODD.png"), 0x00FF00FF);
}

static void test_only_a_sheet_has_the_test_texture(void **state) {
    fixture *f = *state;
    fixture_write(f, "t.shader",
                  "Shader \"T\" { Properties { _MainTex (\"\", 2D) = \"white\" {} }\n"
                  " SubShader { Pass { SetTexture [_MainTex] { Combine texture } } } }");
    run_shell(f, 0, "shadelab render t.shader --size 40x40 -o plain.png");
    run_shell(f, 0, "shadelab render t.shader --size 40x40 --sheet -o sheet.png");
    assert_int_equal(get_rgba(read_image(f, "plain.png"), 20, 16), 0xFFFFFFFF);
    assert_in_range(get_rgba(read_image(f, "sheet.png"), 28, 24) >> 8 & 255, 100, 220);
}

static void test_contact_sheet(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "a.json", "[0, 0, 0]");
    run_shell(f, 1,
              "shadelab render a.json gone.json --sweep _Color=0,0,0..0.8,0,0 --steps 3 --sheet "
              "--size 40x20 -o sheet.png");
    const sl_image *sheet = read_image(f, "sheet.png");
    assert_int_equal(sheet->width, 3 * 48 + 8);
    assert_int_equal(get_rgba(sheet, 28, 18), 0x000000FF);
    assert_int_equal(get_rgba(sheet, 76, 18), 0x660000FF);
    assert_int_equal(get_rgba(sheet, 124, 18), 0xCC0000FF);
    assert_int_equal(get_rgba(sheet, 8, 60), 0x6E1818FF); /* the input that failed */
    int ink = 0;
    for (int x = 0; x < sheet->width; x++) {
        ink += get_rgba(sheet, x, 47) == 0xE8EAEDFF;
    }
    assert_in_range(ink, 10, 120);
}

static void test_infinite_loop_times_out(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "z.json", "[1, 0, 0]");
    fixture_write(f, "stuck.shader", format_flat_shader(f, never_ends));
    command_output said =
        run_shell(f, 1, "shadelab render stuck.shader z.json -j 1 --timeout 4 -o out");
    assert_contains(said.err, "stuck.shader: error: timed out after 4 s");
    assert_false(file_exists(f, "out/stuck.png"));
    assert_int_equal(read_center_pixel(f, "out/z.png"), 0xFF0000FF);
}

/* Starts a render whose first input hangs, and sets $main and $worker. */
#define START_STUCK_RENDER                                                                         \
    "shadelab render stuck.shader z.json -j 1 -o out & main=$!; worker=;"                          \
    "while [ -z \"$worker\" ]; do sleep 0.05;"                                                     \
    " worker=$(grep -ls \"^PPid:.$main$\" /proc/[0-9]*/status | cut -d / -f 3); done;"

static void test_worker_lifetime(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "z.json", "[1, 0, 0]");
    fixture_write(f, "stuck.shader", format_flat_shader(f, never_ends));
    run_shell(f, 0,
              START_STUCK_RENDER
              "kill $main; for i in $(seq 200); do"
              " grep -qs '^State:.[RSD]' /proc/$worker/status || exit 0; sleep 0.05; done; exit 1");
    assert_false(file_exists(f, "out"));

    command_output said = run_shell(f, 4, START_STUCK_RENDER "kill -KILL $worker; wait $main");
    assert_contains(said.err, "stuck.shader: error: the worker crashed on this input");
    assert_int_equal(read_center_pixel(f, "out/z.png"), 0xFF0000FF);
}

static void test_failure_preserves_output(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "a.json", "[1, 0, 0]");
    fixture_write(f, "out/a.png", "precious");
    /* A limit on file size stands in for a full disk. */
    command_output said = run_shell(f, 1,
                                    "ulimit -f 1; MESA_SHADER_CACHE_DISABLE=true "
                                    "shadelab render a.json --size 1024x1024 -o out/a.png");
    assert_contains(said.err, "cannot write 'out/a.png'");
    run_shell(f, 1, "shadelab render a.json --size 32768x32768 -o out/a.png");
    assert_string_equal(run_shell(f, 0, "ls -A out; cat out/a.png").out, "a.png\nprecious");

    run_shell(f, 0, "shadelab render a.json -o brick.png");
    fixture_write(f, "brick.json",
                  "{\"shader\": \"flat.shader\", \"properties\": {\"_MainTex\": \"brick.png\"}}");
    assert_contains(run_shell(f, 1, "shadelab render brick.json --size 8x8 -o .").err,
                    "which this input reads");
    assert_int_equal(read_center_pixel(f, "brick.png"), 0xFF0000FF);
}

static void test_input_textures_are_not_overwritten(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "a.json", "[1, 0, 0]");
    const char *texture = "P6 1 1 255 abc";
    fixture_write(f, "a.png", texture);
    fixture_write(f, "b.json",
                  "{\"shader\": \"flat.shader\", \"properties\": {\"_MainTex\": \"a.png\"}}");
    assert_contains(run_shell(f, 1, "shadelab render a.json b.json --size 8x8 -o .").err,
                    "refusing to overwrite './a.png'");
    run_shell(f, 1,
              "shadelab render a.json b.json --size 8x8 --shard 1/2 -o . && "
              "shadelab render a.json b.json --size 8x8 --shard 2/2 -o .");
    run_shell(f, 1, "shadelab render a.json b.json --size 8x8 --sheet -o a.png");
    assert_string_equal(run_shell(f, 0, "cat a.png").out, texture);
}

static void test_missing_opengl_error(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "a.json", "[1, 0, 0]");
    command_output said =
        run_shell(f, 3, "__EGL_VENDOR_LIBRARY_FILENAMES=none shadelab render . -o out");
    assert_contains(said.err, "libegl-mesa0");
    assert_null(strstr(said.err, "rendered"));
    run_shell(f, 0, "__EGL_VENDOR_LIBRARY_FILENAMES=none shadelab glsl flat.shader");
    said = run_shell(f, 3, "env -u DISPLAY -u WAYLAND_DISPLAY shadelab view a.json");
    assert_contains(said.err, "shadelab render");
}

static void test_turntable(void **state) {
    fixture *f = *state;
    fixture_write(f, "a.shader", format_flat_shader(f, ""));
    fixture_write(f, "a.json",
                  "{\"size\": [16, 16], \"camera\": {\"position\": [0, 0, -4]}, \"objects\": ["
                  "{\"position\": [0, 0, -1], \"material\": {\"shader\": \"a.shader\", "
                  "\"properties\": {\"_Color\": [1, 0, 0]}}},"
                  "{\"position\": [0, 0, 1], \"material\": {\"shader\": \"a.shader\", "
                  "\"properties\": {\"_Color\": [0, 0, 1]}}}]}");
    run_shell(f, 0, "shadelab render a.json --turntable --frames 2 -o f.png");
    assert_int_equal(read_center_pixel(f, "f-0000.png"), 0xFF0000FF);
    assert_int_equal(read_center_pixel(f, "f-0001.png"), 0x0000FFFF);

    run_shell(f, 0,
              "for i in 1 2; do shadelab render a.json --turntable --frames 3 -o a.webp; done");
    assert_string_equal(run_shell(f, 0, "grep -ao 'WEBPVP8X\\|ANMF' a.webp | tr -d '\\n'").out,
                        "WEBPVP8XANMFANMFANMF");
    assert_contains(run_shell(f, 2, "shadelab render a.json -o b.webp").err,
                    "--turntable or --frames");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_turntable),
        FIXTURE_TEST(test_size_and_orientation),
        FIXTURE_TEST(test_bad_inputs_and_unique_names),
        FIXTURE_TEST(test_sequences_and_sweeps),
        FIXTURE_TEST(test_contact_sheet),
        FIXTURE_TEST(test_only_a_sheet_has_the_test_texture),
        FIXTURE_TEST(test_infinite_loop_times_out),
        FIXTURE_TEST(test_worker_lifetime),
        FIXTURE_TEST(test_failure_preserves_output),
        FIXTURE_TEST(test_input_textures_are_not_overwritten),
        FIXTURE_TEST(test_missing_opengl_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
