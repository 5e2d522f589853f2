/* Random expressions give, on real OpenGL, the values that an independent evaluation gives.
 * SHADELAB_TEST_SEEDS=n tries n programs instead of the usual few. */
#include "random_expression.h"
#include "shader_runner.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_SEED_COUNT = 4, EXPRESSIONS = 64, DEPTH = 3, COMPONENTS = 4, OFFSET = 128 };

/* A column for each expression and a row for each component: integer part in red, fraction in
 * green. */
static const char *format_program(fixture *f, const term *terms) {
    sl_buf code = {.arena = f->arena};
    sl_buf_printf(&code, "float3 paint(float2 uv) {\nint column = uv.x * %d;\nfloat4 value = 0;\n",
                  EXPRESSIONS);
    for (int i = 0; i < EXPRESSIONS; i++) {
        sl_buf_printf(&code, "if (column == %d) value.%.*s = %s;\n", i, terms[i].size, "xyzw",
                      terms[i].text);
    }
    sl_buf_printf(&code,
                  "float shown = value[uv.y * %d] + %d;\n"
                  "return float3(floor(shown), frac(shown) * %d, 0) / 255;\n}",
                  COMPONENTS, OFFSET, VALUE_STEPS);
    return sl_buf_to_str(&code).data;
}

static double decode_value(const sl_image *image, int column, int row) {
    vec4s pixel = get_pixel(image, (column + 0.5F) / EXPRESSIONS, (row + 0.5F) / COMPONENTS);
    return roundf(pixel.r * 255) + roundf(pixel.g * 255) / VALUE_STEPS - OFFSET;
}

static void test_random_expressions_give_their_values(void **state) {
    fixture *f = *state;
    const char *requested_count = getenv("SHADELAB_TEST_SEEDS");
    long seeds = requested_count ? strtol(requested_count, NULL, 10) : DEFAULT_SEED_COUNT;
    for (long seed = 1; seed <= seeds; seed++) {
        generator g = {f->arena, (uint64_t)seed};
        term terms[EXPRESSIONS];
        for (int i = 0; i < EXPRESSIONS; i++) {
            terms[i] = random_expression(&g, DEPTH);
        }
        const sl_image *image =
            run_pixel_shader(f, format_program(f, terms), EXPRESSIONS, COMPONENTS);
        for (int i = 0; i < EXPRESSIONS; i++) {
            for (int k = 0; k < terms[i].size; k++) {
                double shown = decode_value(image, i, k);
                if (shown != terms[i].values[k]) {
                    fail_msg("seed %ld: component %d is %g, not %g, in %s", seed, k, shown,
                             terms[i].values[k], terms[i].text);
                }
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(test_random_expressions_give_their_values)};
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
