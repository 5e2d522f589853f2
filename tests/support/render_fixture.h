/* render_fixture.h: renders inputs on real OpenGL, and checks their pixels. */
#pragma once

#include "engine/engine.h"
#include "support/fixture.h"

/* One context for a whole test program, since making one is slow. Without one, tests fail. */
typedef struct render_fixture {
    sl_engine *engine;
    size_t draws; /* in the last frame */
} render_fixture;

/* Pass these to cmocka_run_group_tests. Each FIXTURE_TEST then has `f->render_fixture`. */
int render_fixture_set_up(void **state);
int render_fixture_tear_down(void **state);

/* Renders a scene, material or shader. NULL on failure, with the errors in `f->diags`. */
const sl_image *try_render(fixture *f, const sl_input_desc *input, const sl_plan_options *options);

/* The same with default options; fails the test if there is no image. */
const sl_image *render_file(fixture *f, const char *path);

/* At (u, v) from the bottom left, as 0 to 1. */
vec4s get_pixel(const sl_image *image, float u, float v);

/* `expected` is clamped to 0..1; `tolerance` is out of 255. */
void assert_pixel(const sl_image *image, float u, float v, vec3s expected, int tolerance);

int compute_max_difference(const sl_image *a, const sl_image *b); /* of RGBA, out of 255 */
