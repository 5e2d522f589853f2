/* scene_fixture.h: loads scenes and materials from text. JSON is written with ' for ". */
#pragma once

#include "assets/input/input.h"
#include "support/fixture.h"

typedef struct scene_fixture {
    sl_asset_cache *assets;
    SL_LIST(sl_scene *) scenes;
    sl_file_dependencies reads;
} scene_fixture;

/* Lists a test whose folder holds a.shader, a.png (4x2) and face.png (2x2), and whose scenes are
 * freed afterwards. In it, `fixture *f = *state;`. */
#define SCENE_TEST(function)                                                                       \
    cmocka_unit_test_setup_teardown(function, scene_fixture_set_up, scene_fixture_tear_down)

int scene_fixture_set_up(void **state);
int scene_fixture_tear_down(void **state);

scene_fixture *get_scene_fixture(fixture *f);

const char *write_json(fixture *f, const char *name, const char *json);
const char *write_png(fixture *f, const char *name, int width, int height);

sl_scene *try_open(fixture *f, sl_input_desc input); /* NULL on failure */
sl_scene *open_file(fixture *f, const char *path);   /* these fail the test instead */
sl_scene *open_json(fixture *f, const char *json);

typedef struct error_case {
    const char *json;
    sl_diag_code code;
    const char *at; /* the text that the error points to; it is on the first line */
    const char *message;
} error_case;

void assert_error_cases(fixture *f, const error_case *cases, size_t count);

sl_value *get_value(const sl_material *material, const char *name);
const char *format_keywords(fixture *f,
                            const sl_material *material); /* sorted, each with a space after */

#define assert_floats(actual, ...)                                                                 \
    assert_floats_near(actual, (const float[]){__VA_ARGS__},                                       \
                       SL_COUNT(((const float[]){__VA_ARGS__})), __FILE__, __LINE__)

void assert_floats_near(const float *actual, const float *expected, size_t count, const char *file,
                        int line);
