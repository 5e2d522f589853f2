#include "base/vector_math.h"
#include "support/fixture.h"

#include <stdlib.h>
#include <string.h>

static void test_arena_zeroes_after_reset(void **state) {
    fixture *f = *state;
    sl_arena *reused = sl_arena_create();
    for (int round = 0; round < 3; round++) {
        for (size_t size = 1; size < (4 << 20); size *= 3) {
            char *bytes = sl_alloc(reused, size, 1);
            assert_int_equal((uintptr_t)bytes % 16, 0);
            assert_int_equal(memcmp(bytes, sl_alloc(f->arena, size, 1), size), 0);
            memset(bytes, 0xFF, size);
        }
        sl_arena_reset(reused);
        assert_int_equal(sl_arena_get_used_bytes(reused), 0);
    }
    sl_arena_destroy(reused);
}

static void test_map_growth(void **state) {
    fixture *f = *state;
    sl_map map = {0};
    int values[1000];
    for (int i = 0; i < 1000; i++) {
        sl_map_put_copy(f->arena, &map, SL_KEY_OF(i), &values[i]);
    }
    for (int i = 0; i < 1000; i++) {
        assert_ptr_equal(sl_map_get(&map, SL_KEY_OF(i)), &values[i]);
    }
    assert_null(sl_map_get(&map, sl_str_from_cstring("absent")));
    assert_int_equal(map.count, 1000);
}

static void test_float_round_trip(void **state) {
    fixture *f = *state;
    sl_buf text = {.arena = f->arena};
    sl_buf_add_float(&text, 0.1F);
    assert_string_equal(sl_buf_to_str(&text).data, "0.1");
    text.count = 0;
    sl_buf_add_float(&text, 1.0F / 3);
    assert_true(strtof(sl_buf_to_str(&text).data, NULL) == 1.0F / 3);
}

static const char *nearest(fixture *f, const char *wanted) {
    static const char *const known[] = {"lights", "objects", "_Color", "_Cutoff", "fog"};
    sl_suggestion suggestion = {.wanted = sl_str_from_cstring(wanted)};
    for (size_t i = 0; i < SL_COUNT(known); i++) {
        sl_suggestion_add_candidate(&suggestion, sl_str_from_cstring(known[i]));
    }
    return sl_str_copy(f->arena, suggestion.best);
}

static void test_suggestion_distance(void **state) {
    assert_string_equal(nearest(*state, "ligths"), "lights");
    assert_string_equal(nearest(*state, "_Colour"), "_Color");
    assert_string_equal(nearest(*state, "FOG"), "fog");
    assert_string_equal(nearest(*state, "camera"), "");
}

static void test_diagnostic_excerpt(void **state) {
    fixture *f = *state;
    const char *text = "\xEF\xBB\xBF"
                       "one\r\ntwo\r\t\xC3\xA9 Bak\x1B\n";
    const sl_source *source = sl_source_create(f->arena, "a.shader", sl_str_from_cstring(text));
    sl_span at = {source, (uint32_t)(strstr(source->text.data, "Bak") - source->text.data), 3};
    for (int repeat = 0; repeat < 2; repeat++) {
        sl_diag_help(sl_diag_error(f->diags, SL_E_UNKNOWN_VALUE, at, "no"), "use Back");
    }
    const char *expected =
        "a.shader:3:4: error: no [unknown-value]\n\t\xC3\xA9 Bak?\n\t  ^~~\nhelp: use Back\n";
    assert_string_equal(format_diagnostics(f), expected);
    assert_int_equal(f->diags->error_count, 2);

    sl_diags *original = f->diags;
    f->diags = sl_diags_create();
    sl_diags_append(f->diags, original);
    sl_diags_destroy(original);
    assert_string_equal(format_diagnostics(f), expected);
}

static void test_diagnostic_limits(void **state) {
    fixture *f = *state;
    const sl_source *source =
        sl_source_create(f->arena, "a", sl_str_from_cstring(sl_format(f->arena, "%5000s", "")));
    for (uint32_t i = 0; i < 2 * SL_MAX_DIAGS; i++) {
        sl_diag_error(f->diags, SL_E_SYNTAX, (sl_span){source, 2000 + i, 1}, "no");
    }
    assert_int_equal(f->diags->list.count, SL_MAX_DIAGS);
    assert_int_equal(f->diags->list.items[0]->column, 2001);
    assert_in_range(strlen(f->diags->list.items[0]->excerpt), 100, 200);
}

static void assert_near(vec3s got, vec3s expected) {
    assert_float_equal(glms_vec3_distance(got, expected), 0, 1e-3);
}

static void test_rotation_conventions(void **state) {
    (void)state;
    vec3s forward = {{0, 0, 1}};
    assert_near(glms_quat_rotatev(sl_rotation_from_euler((vec3s){{0, 90, 0}}), forward),
                (vec3s){{1, 0, 0}});
    assert_near(glms_quat_rotatev(sl_rotation_from_euler((vec3s){{90, 0, 0}}), forward),
                (vec3s){{0, -1, 0}});
    vec3s angles = {{50, -30, 20}};
    assert_near(sl_rotation_to_euler(sl_rotation_from_euler(angles)), angles);
    vec3s aim = glms_vec3_normalize((vec3s){{-1, 2, -3}});
    assert_near(glms_quat_rotatev(sl_rotation_from_forward(aim), forward), aim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_arena_zeroes_after_reset), FIXTURE_TEST(test_map_growth),
        FIXTURE_TEST(test_float_round_trip),         FIXTURE_TEST(test_suggestion_distance),
        FIXTURE_TEST(test_diagnostic_excerpt),       FIXTURE_TEST(test_diagnostic_limits),
        FIXTURE_TEST(test_rotation_conventions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
