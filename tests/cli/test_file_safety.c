/* What a command may overwrite, and which files it may read and quote. */
#include "shell.h"

#include <string.h>

#define SECRET "secret_1234"

static void assert_preserves(fixture *f, const char *name, const char *command,
                             const char *reason) {
    const char *expected = read_text(f, name);
    assert_contains(run_shell(f, 1, command).err, reason);
    assert_string_equal(read_text(f, name), expected);
}

static void test_derived_names_replace_only_our_files(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "a.json", "[1, 0, 0]");
    run_shell(f, 0, "shadelab render a.json -o out/ && shadelab render a.json -o out/");
    fixture_write(f, "out/a.png", "\x89PNG\r\n a texture");
    assert_preserves(f, "out/a.png", "shadelab render a.json -o out", "did not write");
    fixture_write(f, "out/a-0000.png", "\x89PNG\r\n a frame");
    assert_preserves(f, "out/a-0000.png", "shadelab render a.json --frames 1 -o out/a.png",
                     "did not write");
    run_shell(f, 0, "shadelab render a.json -o out/a.png");
    assert_int_equal(read_center_pixel(f, "out/a.png"), 0xFF0000FF);

    run_shell(f, 0, "shadelab test a.json --update --report r && shadelab test a.json --report r");
    fixture_write(f, "site/index.html", "<html><title>Home</title>");
    assert_preserves(f, "site/index.html", "shadelab test a.json --report site", "did not write");
}

static void test_other_formats_are_not_replaced(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "a.json", "[1, 0, 0]");
    write_flat_scene(f, "b.json", "[1, 0, 0]");
    fixture_write(f, "art.kra", "PK");
    fixture_write(f, "pom.xml", "<project/>");
    assert_preserves(f, "art.kra", "shadelab render a.json -o art.kra", "not a PNG file");
    assert_preserves(f, "a.json", "shadelab test --junit a.json b.json", "not a JUnit XML file");
    assert_preserves(f, "pom.xml", "shadelab test --junit pom.xml b.json", "not a JUnit XML file");
    run_shell(
        f, 0,
        "shadelab test b.json --update --junit results && shadelab test b.json --junit results");
    run_shell(f, 0,
              ": >empty && shadelab render a.json -o empty && shadelab render a.json -o empty");
    assert_contains(run_shell(f, 0, "shadelab render a.json -o /dev/stdout | head -c 4").out,
                    "PNG");
}

static void test_links_do_not_leave_the_project(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "project/a.json", "[1, 0, 0]");
    fixture_write(f, "outside/x.png", "kept");
    run_shell(f, 0,
              "cd project && mkdir .git real && ln -s ../outside/x.png out.png && ln -s ../outside "
              "out && "
              "ln -s real inside && ln -s .git git");
    assert_preserves(f, "outside/x.png", "shadelab render project/a.json -o project/out.png",
                     "leads out of the project");
    run_shell(f, 1, "cd project && shadelab render a.json -o out/new/");
    run_shell(f, 1, "cd project && shadelab render a.json -o git/");
    run_shell(f, 1, "cd project && shadelab new shader out/new.shader");
    assert_string_equal(run_shell(f, 0, "ls outside").out, "x.png\n");
    run_shell(
        f, 0,
        "cd project && shadelab render a.json -o inside/ && shadelab render a.json -o ../outside/");
    assert_true(file_exists(f, "project/real/a.png") && file_exists(f, "outside/a.png"));
}

static void write_including_shader(fixture *f, const char *name, const char *include_path) {
    fixture_write(f, name,
                  format_flat_shader(f, sl_format(f->arena, "#include \"%s\"", include_path)));
}

static void assert_withheld(fixture *f, int status, const char *command, const char *expected) {
    command_output output = run_shell(f, status, command);
    assert_contains(output.err, expected);
    assert_null(strstr(output.err, SECRET));
    assert_null(strstr(output.out, SECRET));
}

static void test_outside_files_are_never_quoted(void **state) {
    fixture *f = *state;
    fixture_write(f, "outside/a.env", SECRET "=1\n");
    fixture_write(f, "outside/valid.cginc",
                  "float " SECRET " = at.x; if (" SECRET " < 0) discard;\n");
    fixture_write(f, "project/.git/config", SECRET "=1\n");
    write_including_shader(f, "project/a.shader", "../outside/a.env");
    write_including_shader(f, "project/valid.shader", "../outside/valid.cginc");
    write_including_shader(f, "project/git.shader", ".git/config");
    write_including_shader(f, "project/link.shader", "link.cginc");
    run_shell(f, 0, "ln -s ../outside/a.env project/link.cginc");
    assert_withheld(f, 1, "cd project && shadelab check a.shader", "add -I");
    assert_withheld(f, 1, "cd project && shadelab check link.shader --json -j 0", "add -I");
    assert_withheld(f, 1, "cd project && shadelab test git.shader", ".git directory");
    assert_withheld(f, 1, "cd project && shadelab render a.shader -o a.png",
                    "details are withheld");
    assert_withheld(f, 0, "cd project && shadelab glsl valid.shader", "GLSL is withheld");
    run_shell(f, 0, "cd project && shadelab render valid.shader --size 8x8 -o a.png");
    run_shell(f, 0, "cd project && shadelab check valid.shader -I ../outside");
    assert_contains(run_shell(f, 0, "cd project && shadelab glsl valid.shader -I ..").out, SECRET);
}

static void test_readable_roots(void **state) {
    fixture *f = *state;
    fixture_write(f, "repository/.git", "");
    fixture_write(f, "repository/a.cginc", "");
    write_including_shader(f, "repository/shaders/a.shader", "../a.cginc");
    run_shell(f, 0, "mkdir elsewhere && cd elsewhere && shadelab check ../repository/shaders");

    fixture_write(f, "game/Packages/manifest.json",
                  "{\"dependencies\": {\"com.a\": \"file:../../package\"}}");
    fixture_write(f, "package/a.cginc", "");
    write_including_shader(f, "game/Assets/a.shader", "../../package/a.cginc");
    run_shell(f, 1, "cd game/Assets && shadelab check .");
    fixture_write(f, "package/package.json", "{\"name\": \"com.a\"}");
    run_shell(f, 0, "cd game/Assets && shadelab check .");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_derived_names_replace_only_our_files),
        FIXTURE_TEST(test_other_formats_are_not_replaced),
        FIXTURE_TEST(test_links_do_not_leave_the_project),
        FIXTURE_TEST(test_outside_files_are_never_quoted),
        FIXTURE_TEST(test_readable_roots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
