/* test_gallery.c: every shipped scene looks the same on the fast path and on the plain one. */
#include "support/render_fixture.h"

#include <string.h>

/* Two black or flat images would agree too. */
static bool has_lit_pixels(const sl_image *image) {
    size_t pixel_count = (size_t)image->width * image->height;
    size_t lit_count = 0;
    for (size_t i = 0; i < pixel_count; i++) {
        const uint8_t *pixel = image->bytes + 4 * i;
        lit_count += pixel[0] + pixel[1] + pixel[2] > 96 && memcmp(pixel, image->bytes, 3) != 0;
    }
    return lit_count > pixel_count / 50;
}

static void scenes_equal_their_plain_pictures(void **state) {
    fixture *f = *state;
    sl_string_list scenes = {0};
    size_t draws_saved = 0;
    sl_path_list(f->arena, get_project_path(f, "scenes"), ".json", 0, &scenes);
    for (size_t i = 0; i < scenes.count; i++) {
        sl_input_desc input = {.path = scenes.items[i], .overrides = {.width = 192, .height = 108}};
        const sl_image *plain = try_render(f, &input, &(sl_plan_options){.multipass = true});
        draws_saved += f->render_fixture->draws;
        const sl_image *fast = try_render(f, &input, &(sl_plan_options){0});
        draws_saved -= f->render_fixture->draws;
        assert_no_errors(f);
        assert_true(has_lit_pixels(fast));
        if (compute_max_difference(plain, fast) > 1) {
            fail_msg("%s differs by %d", scenes.items[i], compute_max_difference(plain, fast));
        }
    }
    assert_in_range(draws_saved, scenes.count + 1, INT32_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(scenes_equal_their_plain_pictures)};
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
