/* Shaders with loops that may not terminate, which a worker process draws. */
#include "headless_fixture.h"
#include "platform/clock.h"

enum { RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF };

/* llvmpipe stops each loop after 65535 iterations, so the shaders do much work in each. */
static const char *format_loop(fixture *f, const char *header) {
    return sl_format(f->arena,
                     "float _Other; float work() { float s = 0;\n"
                     "for (%s) for (int j = 0; j < 8; j++) for (int k = 0; k < 4; k++) "
                     "s += sin(s + i) * sin(s * 2 + j) * sin(s * 3 + k); return s * 1e-12; }",
                     header);
}

static const char *write_loop(fixture *f, const char *header, const char *color) {
    return fixture_write(f, "swatch.shader",
                         format_swatch_shader(f, format_loop(f, header),
                                              sl_format(f->arena, "float3(%s) + work()", color)));
}

/* Returns once the worker has been on one frame for longer than a terminating one takes. */
static void wait_until_stuck(sl_session *session) {
    session->view.width = session->view.height = 1024;
    sl_session_poll(session, true);
    sl_session_draw(session);
    const sl_frame_worker *worker = &session->worker;
    while (!worker->is_busy || sl_clock_get_ms() - worker->start_ms < 600) {
        assert_true(sl_session_poll(session, true) == 0);
    }
    session->view.width = session->view.height = VIEWPORT_SIZE;
}

static void test_only_unbounded_loops_use_the_worker(void **state) {
    fixture *f = *state;
    static const struct {
        const char *header;
        bool is_bounded;
    } cases[] = {
        {"int i = 0; i < 8; i++", true},      {"float i = 1; i >= 0; i -= 0.25", true},
        {"int i = 0; i < 8; i--", false},     {"int i = 0; i < 8; i += 0", false},
        {"int i = 0; i < 800; i++", false},   {"int i = 0; i < _Other; i++", false},
        {"int i = 0; i != 7; i += 2", false}, {"uint i = 3; i >= 0; i--", false},
        {"int i = 0; ; i++", false},          {"int i = 0; i < 8; i++) if (i-- > 9", false},
    };
    sl_engine *engine = f->render_fixture->engine;
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        sl_engine_reset_assets(engine);
        sl_input_desc input = {.path = write_loop(f, cases[i].header, "1, 0, 0")};
        const sl_scene *scene = sl_engine_select_input(engine, &input, f->diags);
        assert_non_null(scene);
        const sl_plan *plan = sl_engine_plan(engine, scene, &(sl_plan_options){0}, f->diags);
        assert_non_null(plan);
        if (!sl_plan_find_unbounded_loop(plan).source != cases[i].is_bounded) {
            fail_msg("for (%s): expected is_bounded = %d", cases[i].header, cases[i].is_bounded);
        }
    }
}

static void test_worker_draws_edits_and_last_valid_text(void **state) {
    fixture *f = *state;
    static const char header[] = "int i = 0; i < _Other; i++";
    sl_session *session = open_session(f, write_loop(f, header, "_Level, 0, BLUE"));
    assert_non_null(session->worker.image);
    set_number(f, session, "_Level", 1);
    assert_center_pixel(session, RED);
    set_number(f, session, "_Blue", 1);
    assert_center_pixel(session, RED | BLUE);
    sl_session_undo(session, f->diags);
    assert_center_pixel(session, RED);
    write_loop(f, header, "0, _Level, 0");
    assert_center_pixel(session, GREEN);
    write_loop(f, header, "0, oops, 0");
    assert_center_pixel(session, GREEN);
    set_number(f, session, "_Level", 0.2F);
    assert_center_pixel(session, 0x003300);
    sl_session_destroy(session);
}

static void test_endless_loop_allows_saving_and_recovers(void **state) {
    fixture *f = *state;
    write_loop(f, "int i = 0; i < 2 + _Other; i++", "_Level, 0, 0");
    const char *path = fixture_write(f, "m.json", "{\"shader\": \"swatch.shader\"}");
    sl_session *session = open_session(f, path);
    set_number(f, session, "_Level", 1);
    assert_center_pixel(session, RED);

    write_loop(f, "int i = 0; i < 2; i--", "_Level, 0, 0");
    wait_until_stuck(session);
    assert_false(sl_session_find_conflicts(session));
    assert_true(sl_session_save(session, &(sl_string_list){0}, f->diags));
    assert_contains(fixture_read(f, path).data, "\"_Level\": 1");

    write_loop(f, "int i = 0; i < 2; i += 1 - _Other", "0, _Level, 0");
    assert_center_pixel(session, GREEN);

    set_number(f, session, "_Other", 1); /* a step of 0 */
    wait_until_stuck(session);
    sl_session_undo(session, f->diags);
    set_number(f, session, "_Level", 0.2F);
    assert_center_pixel(session, 0x003300);
    sl_session_destroy(session);
}

static void test_timeout_reports_the_loop(void **state) {
    fixture *f = *state;
    sl_session *session = open_session(f, write_loop(f, "int i = 0; i < 2; i++", "1, 0, 0"));
    session->timeout_seconds = 0.2;
    session->view.width = session->view.height = 1024;
    write_loop(f, "int i = 0; i < 2; i--", "1, 0, 0");
    assert_center_pixel(session, RED);
    assert_contains(format_session_diagnostics(f, session),
                    "swatch.shader:19:1: error: the frame timed out after 0.2 s");
    write_swatch(f, "0, 1, 0");
    session->view.width = session->view.height = VIEWPORT_SIZE;
    assert_center_pixel(session, GREEN);
    assert_string_equal(format_session_diagnostics(f, session), "");
    sl_session_destroy(session);
}

int main(void) {
    if (sl_frame_worker_serve()) {
        return 0;
    }
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_only_unbounded_loops_use_the_worker),
        FIXTURE_TEST(test_worker_draws_edits_and_last_valid_text),
        FIXTURE_TEST(test_endless_loop_allows_saving_and_recovers),
        FIXTURE_TEST(test_timeout_reports_the_loop),
    };
    return cmocka_run_group_tests(tests, render_fixture_set_up, render_fixture_tear_down);
}
