/* Each file in cases/ defines `float3 pixel()`, and starts with "// expect: red green blue". */
#include "shader_runner.h"

#include <stdlib.h>
#include <string.h>

static vec3s expected_pixel(sl_str text) {
    static const char heading[] = "// expect:";
    assert_true(sl_starts_with(text.data, heading));
    char *rest = (char *)text.data + strlen(heading);
    vec3s expected;
    for (int i = 0; i < 3; i++) {
        expected.raw[i] = strtof(rest, &rest);
    }
    return expected;
}

static void test_each_case_gives_its_pixel(void **state) {
    fixture *f = *state;
    sl_string_list cases = {0};
    sl_path_list(f->arena, get_project_path(f, "tests/language/cases"), ".hlsl", 0, &cases);
    assert_true(cases.count > 0);
    for (size_t i = 0; i < cases.count; i++) {
        print_message("%s\n", cases.items[i]);
        sl_str text = fixture_read(f, cases.items[i]);
        const char *code =
            sl_format(f->arena, "%s\nfloat3 paint(float2 uv) { return pixel(); }", text.data);
        assert_pixel(run_pixel_shader(f, code, 2, 2), 0.25F, 0.25F, expected_pixel(text), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(test_each_case_gives_its_pixel)};
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
