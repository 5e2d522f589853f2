/* Follows docs/tutorial.md from top to bottom, as a reader would. */
#include "cli/shell.h"

#include <string.h>

/* A block whose opening line is "```LANGUAGE NAME" is a file to save. */
static void run_code_block(fixture *f, const char *opening, char *body) {
    const char *name = strchr(opening, ' ');
    if (name) {
        fixture_write(f, name + 1, body);
        return;
    }
    for (const char *line = strsep(&body, "\n"); line; line = strsep(&body, "\n")) {
        if (*line && !sl_starts_with(line, "shadelab view")) {
            run_shell(f, strstr(line, "# fails") ? 1 : 0, line);
        }
    }
}

static void test_tutorial_steps(void **state) {
    fixture *f = *state;
    char *rest = sl_str_copy(f->arena, fixture_read(f, get_project_path(f, "docs/tutorial.md")));
    for (char *fence = strstr(rest, "```"); fence; fence = strstr(rest, "```")) {
        char *line_end = strchr(fence, '\n');
        char *closing = strstr(line_end, "```");
        *line_end = *closing = '\0';
        run_code_block(f, fence, line_end + 1);
        rest = closing + 1;
    }
    /* Two neighbours on the ball lie in one band, so they are equal, and orange. */
    const sl_image *picture = read_image(f, "shelf.expected.png");
    uint32_t color = get_rgba(picture, 130, 130);
    assert_int_equal(color, get_rgba(picture, 136, 134));
    assert_true(color >> 24 > (color >> 16 & 0xFF) + 60);
    assert_contains(read_text(f, "report/index.html"), "shelf.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(test_tutorial_steps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
