#include "base/serializer.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "platform/thread.h"
#include "platform/worker.h"
#include "support/fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ROLE "test"

/* Executes each message that is a command, and echoes the others. */
static int serve(const sl_worker_channel *channel) {
    sl_arena *arena = sl_arena_create();
    for (sl_str message; sl_worker_receive(channel, arena, &message);) {
        if (sl_str_is(message, "exit")) {
            _Exit(7);
        } else if (sl_str_is(message, "crash")) {
            sl_worker_silence_crashes();
            abort();
        } else if (sl_str_is(message, "timeout")) {
            sl_worker_set_timeout(0.01);
        } else if (sl_str_is(message, "cpu timeout")) {
            sl_worker_add_cpu_timeout(0.01);
        } else if (!sl_str_is(message, "hang")) {
            (void)fputs("\n", stdout); /* must not corrupt the channel */
            (void)fflush(stdout);
            sl_worker_send(channel, message);
            continue;
        }
        while (sl_clock_get_ms() > 0) {
        }
    }
    sl_arena_destroy(arena);
    return 0;
}

static sl_worker_event send_and_wait(sl_workers *workers, size_t index, sl_str message) {
    if (!sl_workers_is_running(workers, index)) {
        assert_null(sl_workers_start(workers, index));
    }
    sl_workers_send(workers, index, message);
    sl_worker_event event = sl_workers_wait(workers, INFINITY);
    assert_int_equal(event.worker_index, index);
    return event;
}

static void test_messages_of_any_size(void **state) {
    fixture *f = *state;
    static const size_t sizes[] = {0, 1, 5 << 20};
    sl_workers *workers = sl_workers_create(ROLE, 2);
    for (size_t i = 0; i < SL_COUNT(sizes); i++) {
        char *bytes = sl_alloc(f->arena, sizes[i], 1);
        for (size_t j = 0; j < sizes[i]; j++) {
            bytes[j] = (char)(j % 251);
        }
        sl_worker_event event = send_and_wait(workers, i % 2, (sl_str){bytes, sizes[i]});
        assert_int_equal(event.type, SL_WORKER_MESSAGE);
        assert_true(sl_str_equal(event.message, (sl_str){bytes, sizes[i]}));
    }
    assert_true(sl_workers_destroy(workers));
}

static void test_exit_reasons(void **state) {
    (void)state;
    static const struct {
        const char *command;
        sl_worker_event_type expected;
    } cases[] = {
        {"exit", SL_WORKER_EXITED},
        {"crash", SL_WORKER_CRASHED},
        {"timeout", SL_WORKER_TIMED_OUT},
        {"cpu timeout", SL_WORKER_TIMED_OUT},
        {"after a restart", SL_WORKER_MESSAGE},
    };
    sl_workers *workers = sl_workers_create(ROLE, 1);
    for (size_t i = 0; i < SL_COUNT(cases); i++) {
        sl_worker_event event = send_and_wait(workers, 0, sl_str_from_cstring(cases[i].command));
        assert_int_equal(event.type, cases[i].expected);
    }
    assert_true(sl_workers_destroy(workers));
}

static void test_send_to_exited_worker(void **state) {
    fixture *f = *state;
    enum { SIZE = 5 << 20 };
    sl_workers *workers = sl_workers_create(ROLE, 1);
    assert_null(sl_workers_start(workers, 0));
    sl_workers_send(workers, 0, sl_str_from_cstring("exit"));
    sl_worker_event event = send_and_wait(workers, 0, (sl_str){sl_alloc(f->arena, SIZE, 1), SIZE});
    assert_string_equal(event.exit_description, "exit status 7");
    assert_true(sl_workers_destroy(workers));
}

static void interrupt_wait(void *workers) {
    sl_workers_interrupt(workers);
}

static void test_interrupt_and_kill(void **state) {
    (void)state;
    sl_workers *workers = sl_workers_create(ROLE, 1);
    assert_null(sl_workers_start(workers, 0));
    sl_workers_send(workers, 0, sl_str_from_cstring("hang"));
    assert_int_equal(sl_workers_wait(workers, 0).type, SL_WORKER_NO_EVENT);
    sl_thread *thread = sl_thread_start(interrupt_wait, workers);
    assert_int_equal(sl_workers_wait(workers, INFINITY).type, SL_WORKER_NO_EVENT);
    sl_thread_join(thread);
    sl_workers_kill(workers, 0);
    assert_false(sl_workers_is_running(workers, 0));
    assert_true(sl_workers_destroy(workers));
}

static void test_diagnostics_round_trip(void **state) {
    fixture *f = *state;
    const sl_source *source = sl_source_create(f->arena, "a.shader", sl_str_from_cstring("x y"));
    sl_diag_help(sl_diag_error(f->diags, SL_E_SYNTAX, (sl_span){source, 2, 1}, "first"), "hint");
    sl_diag_warning(f->diags, SL_E_IO, (sl_span){0}, "second");
    const char *expected = format_diagnostics(f);
    sl_serializer writer = sl_serializer_create_writer(f->arena);
    sl_serialize_diags(&writer, f->diags);

    clear_diagnostics(f);
    sl_serializer reader =
        sl_serializer_create_reader(f->arena, sl_serializer_get_message(&writer));
    sl_serialize_diags(&reader, f->diags);
    assert_string_equal(format_diagnostics(f), expected);
    assert_int_equal(f->diags->error_count, 1);
    assert_false(reader.has_failed);
    sl_serialize_diags(&reader, f->diags);
    assert_true(reader.has_failed);
}

int main(int argc, char **argv) {
    sl_process_init(argc, argv);
    sl_worker_channel channel;
    if (sl_worker_connect(ROLE, &channel)) {
        return serve(&channel);
    }
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_messages_of_any_size),   FIXTURE_TEST(test_exit_reasons),
        FIXTURE_TEST(test_send_to_exited_worker),  FIXTURE_TEST(test_interrupt_and_kill),
        FIXTURE_TEST(test_diagnostics_round_trip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
