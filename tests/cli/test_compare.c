/* The default tolerance, tried on a gallery image with textures, edges and smooth shading. */
#include "assets/image/image.h"
#include "cli/compare.h"
#include "support/fixture.h"

#include <math.h>

static const sl_tolerance default_tolerance = {-1, -1};

static sl_image *read_gallery_image(fixture *f) {
    sl_read_desc file = {.path = get_project_path(f, "scenes/lighting.expected.png")};
    sl_image *image = sl_image_read(f->arena, &file, &(sl_image_import){0}, f->diags);
    assert_no_errors(f);
    return image;
}

static uint8_t *get_pixel(const sl_image *image, int x, int y) {
    return image->bytes + (y * image->width + x) * 4;
}

static void add_to_channel(sl_image *image, int x, int y, int channel, int amount) {
    uint8_t *value = get_pixel(image, x, y) + channel;
    *value = (uint8_t)(*value + amount <= UINT8_MAX ? *value + amount : *value - amount);
}

static sl_comparison compare_images(fixture *f, const sl_image *expected, const sl_image *actual,
                                    sl_tolerance tolerance, bool includes_alpha) {
    return sl_compare_images(f->arena,
                             &(sl_comparison_desc){expected, actual, tolerance, includes_alpha});
}

static sl_comparison compare_with_gallery(fixture *f, const sl_image *changed,
                                          sl_tolerance tolerance) {
    return compare_images(f, read_gallery_image(f), changed, tolerance, false);
}

static sl_image *create_tinted_image(fixture *f, int size, int amount) {
    sl_image *image = read_gallery_image(f);
    for (int i = 0; i < size * size; i++) {
        add_to_channel(image, image->width / 2 + i % size, image->height / 2 + i / size, 1, amount);
    }
    return image;
}

static sl_image *create_shifted_image(fixture *f, int pixels) {
    sl_image *image = read_gallery_image(f);
    for (int y = 0; y < image->height; y++) {
        for (int i = 0; i < (image->width - pixels) * 4; i++) {
            get_pixel(image, 0, y)[i] = get_pixel(image, pixels, y)[i];
        }
    }
    return image;
}

static void test_detects_tint(void **state) {
    sl_comparison result =
        compare_with_gallery(*state, create_tinted_image(*state, 16, 10), default_tolerance);
    assert_int_not_equal(result.status, SL_COMPARISON_MATCH);
    assert_int_equal(result.max_difference, 10);
    assert_int_equal(get_pixel(result.difference_image, result.difference_image->width / 2 + 8,
                               result.difference_image->height / 2 + 8)[1],
                     0);
    assert_int_equal(
        compare_with_gallery(*state, create_tinted_image(*state, 16, 4), default_tolerance).status,
        SL_COMPARISON_MATCH);
}

static void test_detects_small_highlight(void **state) {
    fixture *f = *state;
    sl_image *lit = read_gallery_image(f);
    for (int i = 0; i < 25 * 3; i++) {
        int x = i % 5 - 2;
        int y = i / 5 % 5 - 2;
        add_to_channel(lit, 20 + x, 20 + y, i / 25, (int)(60 * exp(-(x * x + y * y) / 2.0)));
    }
    sl_comparison result = compare_with_gallery(f, lit, default_tolerance);
    assert_int_not_equal(result.status, SL_COMPARISON_MATCH);
    assert_in_range(result.mismatch_count, 4, result.max_mismatch_count);
    assert_int_not_equal(
        compare_images(f, lit, read_gallery_image(f), default_tolerance, false).status,
        SL_COMPARISON_MATCH);
}

static void test_detects_three_pixel_shift(void **state) {
    assert_int_not_equal(
        compare_with_gallery(*state, create_shifted_image(*state, 3), default_tolerance).status,
        SL_COMPARISON_MATCH);
}

static void test_tolerates_scattered_pixels(void **state) {
    fixture *f = *state;
    sl_image *speckled = read_gallery_image(f);
    for (int i = 0; i < 100; i++) {
        add_to_channel(speckled, 4 * i, 4, 0, 100);
        if (i == 10) {
            assert_int_equal(compare_with_gallery(f, speckled, default_tolerance).status,
                             SL_COMPARISON_MATCH);
        }
    }
    assert_int_not_equal(compare_with_gallery(f, speckled, default_tolerance).status,
                         SL_COMPARISON_MATCH);
}

static void test_scene_tolerance(void **state) {
    fixture *f = *state;
    assert_int_equal(
        compare_with_gallery(f, create_tinted_image(f, 16, 10), (sl_tolerance){10, -1}).status,
        SL_COMPARISON_MATCH);
    assert_int_equal(
        compare_with_gallery(f, create_tinted_image(f, 16, 10), (sl_tolerance){-1, 0.01F}).status,
        SL_COMPARISON_MATCH);
    assert_int_not_equal(
        compare_with_gallery(f, create_tinted_image(f, 1, 1), (sl_tolerance){0, -1}).status,
        SL_COMPARISON_MATCH);
}

static void test_alpha_comparison(void **state) {
    fixture *f = *state;
    sl_image *faded = read_gallery_image(f);
    for (int i = 0; i < 9; i++) {
        add_to_channel(faded, i % 3, i / 3, 3, 100);
    }
    assert_int_equal(compare_with_gallery(f, faded, default_tolerance).status, SL_COMPARISON_MATCH);
    assert_int_not_equal(
        compare_images(f, read_gallery_image(f), faded, default_tolerance, true).status,
        SL_COMPARISON_MATCH);
}

static sl_comparison_status compare_same_renderer(fixture *f, const sl_image *actual,
                                                  sl_tolerance tolerance) {
    return sl_compare_images(f->arena, &(sl_comparison_desc){read_gallery_image(f), actual,
                                                             tolerance, .is_same_renderer = true})
        .status;
}

static void test_same_renderer_is_strict(void **state) {
    fixture *f = *state;
    assert_int_equal(compare_same_renderer(f, create_tinted_image(f, 16, 1), default_tolerance),
                     SL_COMPARISON_MATCH);
    assert_int_equal(compare_same_renderer(f, create_tinted_image(f, 1, 2), default_tolerance),
                     SL_COMPARISON_TOO_MANY_MISMATCHES);
    assert_int_equal(compare_same_renderer(f, create_tinted_image(f, 16, 4), (sl_tolerance){4, -1}),
                     SL_COMPARISON_MATCH);
}

static sl_image *create_brightened_image(fixture *f, int amount) {
    sl_image *image = read_gallery_image(f);
    for (int i = 0; i < image->width * image->height * 4; i++) {
        image->bytes[i] = SL_MIN(image->bytes[i] + amount, UINT8_MAX);
    }
    return image;
}

static void test_detects_uniform_shift(void **state) {
    fixture *f = *state;
    assert_int_equal(compare_same_renderer(f, create_brightened_image(f, 1), default_tolerance),
                     SL_COMPARISON_UNIFORM_SHIFT);
    assert_int_equal(
        compare_with_gallery(f, create_brightened_image(f, 1), default_tolerance).status,
        SL_COMPARISON_MATCH);
    assert_int_equal(
        compare_with_gallery(f, create_brightened_image(f, 6), default_tolerance).status,
        SL_COMPARISON_UNIFORM_SHIFT);
}

/* A different mip level shifts a thin strip of a distant surface. */
static void test_tolerates_tinted_strip_on_detailed_texture(void **state) {
    fixture *f = *state;
    sl_image *expected = sl_image_create(f->arena, &(sl_image){.width = 32, .height = 32});
    sl_image *actual = sl_image_create(f->arena, expected);
    for (int y = 0; y < 32; y++) {
        for (int x = 0; x < 32; x++) {
            get_pixel(expected, x, y)[0] = 80 + (x + y) % 2 * 60;
            get_pixel(actual, x, y)[0] =
                get_pixel(expected, x, y)[0] + (y >= 12 && y < 20 ? 12 : 0);
        }
    }
    assert_int_equal(compare_images(f, expected, actual, default_tolerance, false).status,
                     SL_COMPARISON_MATCH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_detects_tint),
        FIXTURE_TEST(test_same_renderer_is_strict),
        FIXTURE_TEST(test_detects_uniform_shift),
        FIXTURE_TEST(test_tolerates_tinted_strip_on_detailed_texture),
        FIXTURE_TEST(test_detects_small_highlight),
        FIXTURE_TEST(test_detects_three_pixel_shift),
        FIXTURE_TEST(test_tolerates_scattered_pixels),
        FIXTURE_TEST(test_scene_tolerance),
        FIXTURE_TEST(test_alpha_comparison),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
