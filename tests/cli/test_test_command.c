/* `shadelab test` must not pass on nothing, and --exclude, --strict and --tolerance. */

#include "shell.h"

static void create_passing_tests(fixture *f) {
    write_flat_scene(f, "t/a.json", "[0.6, 0, 0]");
    write_flat_scene(f, "t/old/b.json", "[0, 0.6, 0]");
    run_shell(f, 0, "shadelab test t --update");
}

static void test_incomplete_directory_fails(void **state) {
    fixture *f = *state;
    create_passing_tests(f);
    const char *cases[][2] = {
        {"cp t/a.expected.png t/c.expected.png",
         "t/c.expected.png: this reference image has no input"},
        {"ln -s missing.json t/c.json", "FAIL  t/c.json"},
        {"ln -s missing t/c", "the target of this symbolic link does not exist"},
        {"echo '{\"Objects\": []}' > t/c.json", "unknown key 'Objects'"},
    };
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        const char *output =
            run_shell(
                f, 1,
                sl_format(f->arena, "rm -f t/c*; %s; shadelab test t --junit j.xml", cases[i][0]))
                .out;
        assert_contains(output, cases[i][1]);
        assert_contains(output, "2 passed, 1 failed");
        assert_contains(read_text(f, "j.xml"), "failures=\"1\"");
    }
}

static void test_fallback_fails(void **state) {
    fixture *f = *state;
    fixture_write(
        f, "a.shader",
        "Shader \"A\" { SubShader { Tags { \"RenderPipeline\" = \"HDRenderPipeline\" } Pass {} }"
        " Fallback \"Unlit/Color\" }");
    run_shell(f, 0, "shadelab render a.shader --size 8x8 -o a.png");
    assert_contains(run_shell(f, 1, "shadelab test a.shader --size 8x8 --update").out, "Fallback");
    assert_false(file_exists(f, "a.expected.png"));
    run_shell(f, 1, "shadelab render a.shader --size 8x8 --strict -o strict.png");
    assert_false(file_exists(f, "strict.png"));
}

static void test_scene_of_skipped_renderers_fails(void **state) {
    fixture *f = *state;
    fixture_write(f, "Assets/a.unity",
                  "%YAML 1.1\n--- !u!1 &1\nGameObject:\n  m_IsActive: 1\n"
                  "--- !u!4 &2\nTransform:\n  m_GameObject: {fileID: 1}\n"
                  "--- !u!199 &3\nParticleSystemRenderer:\n  m_GameObject: {fileID: 1}\n"
                  "--- !u!198 &4\nParticleSystem:\n  m_GameObject: {fileID: 1}\n");
    assert_contains(run_shell(f, 1, "shadelab test Assets --size 8x8 --update").out,
                    "no object was drawn");
}

static void test_comparison_depends_on_recorded_renderer(void **state) {
    fixture *f = *state;
    create_passing_tests(f);
    run_shell(f, 0, "shadelab render t/old/b.json -o t/old/b.expected.png");
    write_flat_scene(f, "t/a.json", "[0.596, 0, 0]");
    write_flat_scene(f, "t/old/b.json", "[0, 0.596, 0]");
    const char *output = run_shell(f, 1, "shadelab test t --report r").out;
    assert_contains(output, "FAIL  t/a.json");
    assert_contains(output, "(same renderer)\n      shader '");
    assert_contains(output, "ok    t/old/b.json");
    assert_contains(read_text(f, "r/index.html"), "flat.shader");
    run_shell(f, 0, "shadelab test t --tolerance 1");
    run_shell(f, 0, "shadelab test t --tolerance 0,1");
    assert_contains(run_shell(f, 1, "shadelab test t --tolerance 0").out, "0 passed, 2 failed");
}

static void test_exclude(void **state) {
    fixture *f = *state;
    create_passing_tests(f);
    fixture_write(f, "t/old/b.json", "{\"objects\": 1}");
    const char *globs[] = {"old", "t/old/", "./t/old/*", "**/b.json", "b.*"};
    for (size_t i = 0; i < SL_COUNT(globs); i++) {
        assert_contains(
            run_shell(f, 0, sl_format(f->arena, "shadelab test t --exclude '%s'", globs[i])).out,
            "1 passed, 0 failed, 1 excluded");
    }
    assert_contains(run_shell(f, 0, "shadelab check t --exclude b.json").out,
                    "0 failed, 1 excluded");
    assert_contains(run_shell(f, 0, "shadelab render t --exclude b.json -o out").err, "1 excluded");
    assert_contains(run_shell(f, 1, "shadelab test t --exclude '?.json'").err, "matches every");
    assert_contains(run_shell(f, 0, "shadelab check t/a.json --exclude zzz").err,
                    "matches no input");
}

static void test_report_shows_warnings_of_passing_tests(void **state) {
    fixture *f = *state;
    fixture_write(f, "a.shader", format_flat_shader(f, "\n#warning a notable condition\n"));
    run_shell(f, 0,
              "shadelab test a.shader --size 8x8 --update && shadelab test a.shader --size 8x8 "
              "--report r");
    assert_contains(read_text(f, "r/index.html"), "a notable condition");
    run_shell(f, 1, "shadelab test a.shader --size 8x8 --strict");
    run_shell(f, 1, "shadelab check a.shader --strict");
}

static void test_ineffective_options_are_usage_errors(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "a.json", "[1, 0, 0]");
    const char *options[] = {"--fps 10",        "--steps 3",   "--steps 3 --sweep _A=1:2",
                             "--columns 2",     "--mesh cube", "--environment sky",
                             "--timeout 5 -j 0"};
    for (size_t i = 0; i < SL_COUNT(options); i++) {
        assert_contains(
            run_shell(f, 2, sl_format(f->arena, "shadelab render a.json -o a.png %s", options[i]))
                .err,
            "has no effect");
    }
    assert_contains(run_shell(f, 2, "shadelab test . --mesh cube").err, "has no effect");
    assert_contains(run_shell(f, 2, "shadelab test . --tolerance 3,2").err, "such as 12,0.005");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_incomplete_directory_fails),
        FIXTURE_TEST(test_fallback_fails),
        FIXTURE_TEST(test_scene_of_skipped_renderers_fails),
        FIXTURE_TEST(test_comparison_depends_on_recorded_renderer),
        FIXTURE_TEST(test_exclude),
        FIXTURE_TEST(test_report_shows_warnings_of_passing_tests),
        FIXTURE_TEST(test_ineffective_options_are_usage_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
