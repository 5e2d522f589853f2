#include "platform/clock.h"
#include "platform/file_watcher.h"
#include "support/fixture.h"

#include <string.h>

typedef struct expectation {
    int watch_id;
    const char *name;
    bool is_met;
} expectation;

static void match_event(void *context, const sl_file_event *event) {
    expectation *expected = context;
    expected->is_met |= event->watch_id == expected->watch_id && event->name &&
                        strcmp(event->name, expected->name) == 0;
}

static void test_reports_replaced_file(void **state) {
    enum { TIMEOUT_MS = 20000 };
    fixture *f = *state;
    const char *path = fixture_write(f, "材质/着色器.shader", "old");
    sl_file_watcher *watcher = sl_file_watcher_create(NULL, f->diags);
    expectation expected = {sl_file_watcher_add(watcher, fixture_path(f, "材质"), f->diags),
                            "着色器.shader"};
    assert_int_not_equal(expected.watch_id, SL_NO_WATCH);
    assert_int_equal(sl_file_watcher_add(
                         watcher, sl_format(f->arena, "%s/.", fixture_path(f, "材质")), f->diags),
                     expected.watch_id);
    assert_int_equal(sl_file_watcher_add(watcher, path, f->diags), SL_NO_WATCH);
    fixture_write(f, "材质/着色器.shader", "new");
    for (double start_ms = sl_clock_get_ms(); !expected.is_met; sl_clock_sleep(1)) {
        assert_true(sl_clock_get_ms() - start_ms < TIMEOUT_MS);
        sl_file_watcher_read(watcher, match_event, &expected);
    }
    sl_file_watcher_destroy(watcher);
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(test_reports_replaced_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
