/* A message is its 64-bit length followed by its bytes. The parent writes to the worker's standard
 * input and reads from an extra descriptor, so that a worker can still write to /dev/stdout. */
#include "platform/worker.h"

#include "platform/system.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define ROLE_VARIABLE "SHADELAB_WORKER"

enum { OUTPUT_DESCRIPTOR = 3 };

typedef struct worker {
    uv_process_t process;
    uv_pipe_t input, output;
    bool is_running, has_exited, has_closed_output, has_message;
    int open_handle_count;
    int64_t exit_status;
    int exit_signal;
    uint64_t message_length;
    char *message;         /* NULL until the length has arrived */
    size_t received_count; /* of the length's bytes, then of the message's */
} worker;

struct sl_workers {
    sl_arena *arena;
    const char *role;
    const char *failure_reason; /* why the event loop is unusable; NULL if it works */
    uv_loop_t loop;
    uv_timer_t timer;
    uv_async_t interrupt;
    bool has_timed_out, is_interrupted;
    worker *items;
    size_t count;
    char *delivered_message;
};

static void on_interrupt(uv_async_t *handle) {
    ((sl_workers *)handle->loop->data)->is_interrupted = true;
}

static void on_timeout(uv_timer_t *handle) {
    ((sl_workers *)handle->loop->data)->has_timed_out = true;
    uv_stop(handle->loop); /* a timer that is already due fires before the loop blocks */
}

sl_workers *sl_workers_create(const char *role, size_t count) {
    sl_arena *arena = sl_arena_create();
    sl_workers *workers = SL_NEW(arena, sl_workers);
    *workers = (sl_workers){arena, role, .items = SL_NEW_ARRAY(arena, worker, count), count};
    int error = uv_loop_init(&workers->loop);
    if (error) {
        workers->failure_reason = uv_strerror(error);
        return workers;
    }
    workers->loop.data = workers;
    uv_timer_init(&workers->loop, &workers->timer);
    uv_async_init(&workers->loop, &workers->interrupt, on_interrupt);
    return workers;
}

static void on_close(uv_handle_t *handle) {
    ((worker *)handle->data)->open_handle_count--;
}

static void close_handle(void *handle) {
    if (!uv_is_closing(handle)) {
        uv_close(handle, on_close);
    }
}

static void release_worker(sl_workers *workers, worker *w) {
    close_handle(&w->input);
    close_handle(&w->output);
    close_handle(&w->process);
    while (w->open_handle_count) {
        uv_run(&workers->loop, UV_RUN_NOWAIT);
    }
    free(w->message);
    *w = (worker){0};
}

static void on_process_exit(uv_process_t *process, int64_t exit_status, int signal_number) {
    worker *w = process->data;
    w->has_exited = true;
    w->exit_status = exit_status;
    w->exit_signal = signal_number;
}

static void provide_buffer(uv_handle_t *handle, size_t suggested_size, uv_buf_t *buffer) {
    (void)suggested_size;
    worker *w = handle->data;
    char *start = w->message ? w->message : (char *)&w->message_length;
    size_t size = w->message ? w->message_length : sizeof w->message_length;
    *buffer = uv_buf_init(start + w->received_count,
                          SL_MIN(size - w->received_count, (size_t)SL_MAX_TRANSFER_SIZE));
}

static void on_read(uv_stream_t *stream, ssize_t byte_count, const uv_buf_t *buffer) {
    (void)buffer;
    worker *w = stream->data;
    w->has_closed_output = byte_count < 0;
    w->received_count += SL_MAX(byte_count, 0);
    if (!w->message && w->received_count == sizeof w->message_length) {
        w->message = sl_check_allocation(malloc(SL_MAX(w->message_length, 1)));
        w->received_count = 0;
    }
    w->has_message = w->message && w->received_count == w->message_length;
    if (w->has_message || w->has_closed_output) {
        uv_read_stop(stream);
    }
}

static char **create_environment(sl_arena *arena, const char *role) {
    uv_env_item_t *items = NULL;
    int count = 0;
    uv_os_environ(&items, &count);
    char **environment = SL_NEW_ARRAY(arena, char *, count + 2);
    environment[0] = sl_format(arena, ROLE_VARIABLE "=%s", role);
    for (int i = 0; i < count; i++) {
        environment[i + 1] = sl_format(arena, "%s=%s", items[i].name, items[i].value);
    }
    uv_os_free_environ(items, count);
    return environment;
}

const char *sl_workers_start(sl_workers *workers, size_t index) {
    char executable[SL_MAX_PATH];
    size_t size = sizeof executable;
    int error = uv_exepath(executable, &size);
    if (error || workers->failure_reason) {
        return error ? uv_strerror(error) : workers->failure_reason;
    }
    worker *w = &workers->items[index];
    uv_pipe_init(&workers->loop, &w->input, false);
    uv_pipe_init(&workers->loop, &w->output, false);
    uv_stdio_container_t streams[] = {
        {UV_CREATE_PIPE | UV_READABLE_PIPE, {.stream = (uv_stream_t *)&w->input}},
        {UV_INHERIT_FD, {.fd = 1}},
        {UV_INHERIT_FD, {.fd = 2}},
        [OUTPUT_DESCRIPTOR] = {UV_CREATE_PIPE | UV_WRITABLE_PIPE,
                               {.stream = (uv_stream_t *)&w->output}},
    };
    sl_arena *scratch = sl_arena_create();
    uv_process_options_t options = {
        .exit_cb = on_process_exit,
        .file = executable,
        .args = (char *[]){executable, NULL},
        .env = create_environment(scratch, workers->role),
        .stdio_count = SL_COUNT(streams),
        .stdio = streams,
    };
    error = uv_spawn(&workers->loop, &w->process, &options);
    sl_arena_destroy(scratch);
    w->process.data = w->input.data = w->output.data = w;
    w->open_handle_count = 3;
    if (error) {
        release_worker(workers, w);
        return uv_strerror(error);
    }
    w->is_running = true;
    uv_read_start((uv_stream_t *)&w->output, provide_buffer, on_read);
    return NULL;
}

bool sl_workers_is_running(const sl_workers *workers, size_t index) {
    return workers->items[index].is_running;
}

typedef struct transfer {
    uv_stream_t *stream;
    sl_str message;
    bool is_pending;
} transfer;

static void on_written(uv_write_t *request, int status) {
    (void)status;
    ((transfer *)request->data)->is_pending = false;
}

static void write_to_stream(transfer *t, const void *bytes, size_t size) {
    for (size_t offset = 0; offset < size; offset += SL_MAX_TRANSFER_SIZE) {
        uv_buf_t buffer = uv_buf_init((char *)bytes + offset,
                                      SL_MIN(size - offset, (size_t)SL_MAX_TRANSFER_SIZE));
        uv_write_t request = {.data = t};
        t->is_pending = uv_write(&request, t->stream, &buffer, 1, on_written) == 0;
        while (t->is_pending) {
            uv_run(t->stream->loop, UV_RUN_ONCE);
        }
    }
}

static void write_message(void *context) {
    transfer *t = context;
    uint64_t length = t->message.length;
    write_to_stream(t, &length, sizeof length);
    write_to_stream(t, t->message.data, t->message.length);
}

void sl_workers_send(sl_workers *workers, size_t index, sl_str message) {
    transfer t = {(uv_stream_t *)&workers->items[index].input, message};
    sl_system_run_without_sigpipe(write_message, &t);
}

static sl_worker_event take_event(sl_workers *workers) {
    for (size_t i = 0; i < workers->count; i++) {
        worker *w = &workers->items[i];
        sl_worker_event event = {SL_WORKER_MESSAGE, i, {w->message, w->message_length}};
        if (w->has_message) {
            workers->delivered_message = w->message;
            w->message = NULL;
            w->has_message = false;
            w->received_count = 0;
            uv_read_start((uv_stream_t *)&w->output, provide_buffer, on_read);
            return event;
        }
        if (w->has_exited && w->has_closed_output) {
            event.message = (sl_str){0};
            sl_system_describe_exit(w->exit_status, w->exit_signal, &event);
            release_worker(workers, w);
            return event;
        }
    }
    return (sl_worker_event){SL_WORKER_NO_EVENT};
}

static bool is_any_running(const sl_workers *workers) {
    for (size_t i = 0; i < workers->count; i++) {
        if (workers->items[i].is_running) {
            return true;
        }
    }
    return false;
}

sl_worker_event sl_workers_wait(sl_workers *workers, double timeout_ms) {
    free(workers->delivered_message);
    workers->delivered_message = NULL;
    sl_worker_event event = take_event(workers);
    if (event.type || !is_any_running(workers)) {
        return event;
    }
    workers->has_timed_out = false;
    if (!isinf(timeout_ms)) {
        uv_update_time(&workers->loop);
        uv_timer_start(&workers->timer, on_timeout, (uint64_t)ceil(fmax(timeout_ms, 0)), 0);
    }
    while (!event.type && !workers->has_timed_out && !workers->is_interrupted) {
        uv_run(&workers->loop, UV_RUN_ONCE);
        event = take_event(workers);
    }
    uv_timer_stop(&workers->timer);
    workers->is_interrupted = workers->is_interrupted && event.type;
    return event;
}

void sl_workers_interrupt(sl_workers *workers) {
    if (!workers->failure_reason) {
        uv_async_send(&workers->interrupt);
    }
}

static void wait_for_exit(sl_workers *workers, const worker *w) {
    while (!w->has_exited) {
        uv_run(&workers->loop, UV_RUN_ONCE);
    }
}

void sl_workers_kill(sl_workers *workers, size_t index) {
    worker *w = &workers->items[index];
    if (w->is_running) {
        if (!w->has_exited) {
            uv_process_kill(&w->process, SIGTERM); /* unlike SIGKILL, it waits for a file write */
        }
        wait_for_exit(workers, w);
        release_worker(workers, w);
    }
}

bool sl_workers_destroy(sl_workers *workers) {
    worker *end = workers->items + workers->count;
    for (worker *w = workers->items; w < end; w++) {
        if (w->is_running) {
            close_handle(&w->input);
        }
    }
    bool is_clean = true;
    for (worker *w = workers->items; w < end; w++) {
        if (w->is_running) {
            wait_for_exit(workers, w);
            is_clean = is_clean && !w->exit_status && !w->exit_signal;
            release_worker(workers, w);
        }
    }
    if (!workers->failure_reason) {
        uv_close((uv_handle_t *)&workers->timer, NULL);
        uv_close((uv_handle_t *)&workers->interrupt, NULL);
        uv_run(&workers->loop, UV_RUN_DEFAULT);
        uv_loop_close(&workers->loop);
    }
    free(workers->delivered_message);
    sl_arena_destroy(workers->arena);
    return is_clean;
}

bool sl_worker_connect(const char *role, sl_worker_channel *channel) {
    const char *requested_role = getenv(ROLE_VARIABLE);
    if (!requested_role || strcmp(requested_role, role) != 0) {
        return false;
    }
    uv_os_unsetenv(ROLE_VARIABLE);
    sl_system_use_c_locale();
    *channel = (sl_worker_channel){.input = 0, .output = OUTPUT_DESCRIPTOR};
    sl_system_init_worker(channel->output);
    return true;
}

static bool read_exactly(uv_file file, void *bytes, size_t size) {
    return sl_system_read(file, bytes, size) == (int64_t)size;
}

bool sl_worker_receive(const sl_worker_channel *channel, sl_arena *arena, sl_str *message) {
    uint64_t length = 0;
    if (!read_exactly(channel->input, &length, sizeof length)) {
        return false;
    }
    char *bytes = sl_alloc(arena, length, 1);
    *message = (sl_str){bytes, length};
    return read_exactly(channel->input, bytes, length);
}

bool sl_worker_send(const sl_worker_channel *channel, sl_str message) {
    uint64_t length = message.length;
    return sl_system_write(channel->output, SL_KEY_OF(length)) == 0 &&
           sl_system_write(channel->output, message) == 0;
}
