#include "shell.h"

#include <stdlib.h>
#include <string.h>

static void test_command_reference_examples(void **state) {
    fixture *f = *state;
    assert_true(run_documented_commands(f, "docs/commands.md") >= 10);
    assert_true(file_exists(f, "images/studio.png"));
    assert_true(file_exists(f, "frames/studio-0002.png"));
}

static void test_ci_examples(void **state) {
    fixture *f = *state;
    write_flat_scene(f, "tests/a.json", "[1, 0, 0]");
    fixture_write(f, "Assets/a.shader", format_flat_shader(f, ""));
    setenv("CI_NODE_INDEX", "1", 1);
    setenv("CI_NODE_TOTAL", "2", 1);
    assert_true(run_documented_commands(f, "docs/ci.md") >= 4);
    assert_true(file_exists(f, "report/index.html"));
    assert_true(file_exists(f, "junit.xml"));
}

static void test_every_option_is_documented(void **state) {
    fixture *f = *state;
    const char *manual = run_shell(f, 0, "cd \"$SHADELAB_SOURCE/docs\"; cat commands.md ci.md").out;
    char *rest =
        sl_strdup(f->arena, run_shell(f, 0,
                                      "for c in render view check glsl test bench debug new lsp; do"
                                      " shadelab $c --help; done | grep -o -e '--[a-z]*'")
                                .out);
    assert_contains(rest, "--junit");
    for (const char *option = strsep(&rest, "\n"); option; option = strsep(&rest, "\n")) {
        assert_contains(manual, option);
    }
}

static void test_lsp_command(void **state) {
    const char *command =
        "for m in '\"id\":1,\"method\":\"initialize\",\"params\":{}' "
        "'\"id\":2,\"method\":\"shutdown\"' '\"method\":\"exit\"'; do"
        " printf 'Content-Length: %d\\r\\n\\r\\n{%s}' $((${#m} + 2)) \"$m\"; done | shadelab lsp";
    assert_contains(run_shell(*state, 0, command).out, "\"hoverProvider\"");
}

static void test_man_page_and_completion(void **state) {
    fixture *f = *state;
    assert_contains(run_shell(f, 0, "cat \"${SHADELAB%/*}/tools/shadelab.1\"").out,
                    ".B \"\\-\\-junit FILE\"\nWrite JUnit XML");
    fixture_write(f, "complete",
                  ". \"$SHADELAB_SOURCE/tools/completion/shadelab\"\n"
                  "COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1))\n"
                  "_shadelab shadelab; echo \"${COMPREPLY[@]}\"");
    assert_string_equal(run_shell(f, 0, "bash complete shadelab re").out, "render\n");
    assert_string_equal(run_shell(f, 0, "bash complete shadelab test x --j").out,
                        "--junit --jobs\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_command_reference_examples), FIXTURE_TEST(test_ci_examples),
        FIXTURE_TEST(test_every_option_is_documented), FIXTURE_TEST(test_lsp_command),
        FIXTURE_TEST(test_man_page_and_completion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
