/* tools/action, with the executable under test in place of a cached build. */
#include "shell.h"

#define RUN_ACTION "RUNNER_TEMP=$PWD/.runner GITHUB_PATH=.path \"$SHADELAB_SOURCE/tools/action\""

static void test_action_runs_both_commands(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "my tests/a.json", "[1, 0, 0]");
    fixture_write(f, "Assets/$(touch x).shader", format_flat_shader(f, "syntax error"));
    run_shell(f, 0,
              "install -D -t .runner/shadelab/bin \"$SHADELAB\" && " RUN_ACTION
              " build && shadelab test 'my tests' --update");
    assert_contains(read_text(f, ".path"), ".runner/shadelab/bin");

    command_output output = run_shell(
        f, 1,
        "SHADELAB_CHECK='Assets/$(touch x).shader' SHADELAB_TEST='my tests\n' " RUN_ACTION " run");
    assert_contains(output.out, "1 file checked, 1 failed");
    assert_contains(read_text(f, ".runner/shadelab/report/junit.xml"), "failures=\"0\"");
    assert_false(file_exists(f, "x"));
    run_shell(f, 0, "SHADELAB_CHECK=. SHADELAB_OPTIONS='--exclude\nAssets/**' " RUN_ACTION " run");
    assert_contains(run_shell(f, 2, RUN_ACTION " run").out, "both empty");
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(test_action_runs_both_commands)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
