/* The viewer's pixel debugger: its source listing, and how it follows reloads and edits. */
#include "headless_fixture.h"
#include "viewer/session/pixel_debugger.h"

static const char *write_traced_shader(fixture *f, const char *prefix, const char *limit) {
    const char *head = sl_format(f->arena,
                                 "%sfloat _Other; float sum() {\n"
                                 "float total = 0.25;\n"
                                 "for (int i = 0; i < %s; i++)\n"
                                 "total += _Other;\n"
                                 "float root = sqrt(0.5 - total);\n"
                                 "return root; }",
                                 prefix, limit);
    return fixture_write(f, "swatch.shader", format_swatch_shader(f, head, "0, sum(), 0"));
}

static void update(sl_pixel_debugger *debugger, sl_session *session) {
    for (int i = 0; i < 2; i++) { /* the first update may only request the worker's frame */
        process_pending_changes(session);
        sl_pixel_debugger_update(debugger, session);
    }
    assert_non_null(debugger->trace);
}

static const char *format_values(fixture *f, const sl_pixel_debugger *debugger) {
    sl_buf text = {.arena = f->arena};
    for (size_t i = 0; i < debugger->rows.count; i++) {
        const sl_listing_row *row = &debugger->rows.items[i];
        if (row->entry && row->entry->value.scalar == SL_FLOAT) {
            sl_buf_printf(&text, "%d %s=%s %zu/%zu;", row->line, row->entry->name,
                          sl_debug_value_format(f->arena, &row->entry->value),
                          row->execution_index + 1, row->execution_count);
        }
    }
    return sl_buf_to_str(&text).data;
}

static void check_listing_follows_changes(fixture *f, const char *limit) {
    sl_session *session = open_session(f, write_traced_shader(f, "", limit));
    sl_pixel_debugger debugger = {0};
    sl_pixel_debugger_select_pixel(&debugger, (vec2s){0});
    update(&debugger, session);
    assert_string_equal(format_values(f, &debugger),
                        "19 total=0.25 1/1;21 total=0.25 2/2;22 root=0.5 1/1;");

    set_number(f, session, "_Other", 0.25F);
    debugger.expanded_line = 21;
    update(&debugger, session);
    assert_string_equal(format_values(f, &debugger),
                        "19 total=0.25 1/1;21 total=0.5 1/2;21 total=0.75 2/2;22 root=nan 1/1;");
    assert_int_equal(sl_pixel_debugger_get_draw(&debugger)->first_non_finite->line, 22);

    sl_session_watch(session, &sl_pixel_debugger_get_draw(&debugger)->trace.items[0]);
    assert_center_pixel(session, 0x404040);
    write_traced_shader(f, "\n\n", limit);
    update(&debugger, session);
    assert_int_equal(session->view.debug.line, 21);
    assert_center_pixel(session, 0x404040);
    assert_int_equal(session->diagnostics->error_count, 0);
    sl_pixel_debugger_clear(&debugger);
    sl_session_destroy(session);
}

static void test_listing_follows_edits_and_reloads(void **state) {
    check_listing_follows_changes(*state, "2");
}

static void test_listing_with_a_frame_worker(void **state) {
    check_listing_follows_changes(*state, "2 - _Other");
}

int main(void) {
    if (sl_frame_worker_serve()) {
        return 0;
    }
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_listing_follows_edits_and_reloads),
        FIXTURE_TEST(test_listing_with_a_frame_worker),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
