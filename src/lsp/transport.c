/* transport.c: frames messages. A thread reads them, so that analysis can yield to new input. */
#include "lsp/lsp.h"
#include "platform/thread.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct message {
    sl_arena *arena; /* owns the message */
    const sl_json *json;
    struct message *next;
} message;

typedef struct connection {
    FILE *input, *output;
    sl_mutex *mutex; /* guards the fields below it */
    sl_condition *changed;
    message *first, *last;
    bool is_closed;
} connection;

sl_str sl_lsp_read_message(sl_arena *arena, FILE *input) {
    static const char length_header[] = "Content-Length:";
    char line[SL_LSP_MAX_HEADER_BYTES];
    long long length = -1;
    while (fgets(line, sizeof line, input) && strchr(line, '\n')) {
        if (strlen(line) > strlen(length_header) &&
            sl_str_is_nocase((sl_str){line, strlen(length_header)}, length_header)) {
            length = strtoll(line + strlen(length_header), NULL, 10);
        } else if (strspn(line, "\r\n") == strlen(line)) {
            if (length < 0 || length > SL_LSP_MAX_MESSAGE_BYTES) {
                (void)fprintf(stderr,
                              "shadelab: error: Content-Length is missing or is not from 0 to %d\n",
                              SL_LSP_MAX_MESSAGE_BYTES);
                break;
            }
            char *body = sl_alloc(arena, (size_t)length + 1, 1);
            bool is_complete = fread(body, 1, (size_t)length, input) == (size_t)length;
            return (sl_str){is_complete ? body : NULL, (size_t)length};
        }
    }
    return (sl_str){0};
}

static bool is_exit(const sl_json *json) {
    const sl_json *method =
        json && json->kind == SL_JSON_OBJECT ? sl_json_find_member(json, "method") : NULL;
    return method && method->kind == SL_JSON_STRING && strcmp(method->string, "exit") == 0;
}

static void read_messages(void *context) {
    connection *c = context;
    for (bool is_closed = false; !is_closed;) {
        sl_arena *arena = sl_arena_create();
        sl_str body = sl_lsp_read_message(arena, c->input);
        sl_diags *ignored = sl_diags_create();
        message *m = SL_NEW(arena, message);
        *m = (message){arena,
                       body.data
                           ? sl_json_parse(arena, sl_source_create(arena, "message", body), ignored)
                           : NULL};
        sl_diags_destroy(ignored);
        is_closed = !body.data || is_exit(m->json);
        sl_mutex_lock(c->mutex);
        if (is_closed) {
            c->is_closed = true;
            sl_arena_destroy(arena);
        } else {
            *(c->first ? &c->last->next : &c->first) = m;
            c->last = m;
        }
        sl_condition_broadcast(c->changed);
        sl_mutex_unlock(c->mutex);
    }
}

static bool has_input(void *context) {
    connection *c = context;
    sl_mutex_lock(c->mutex);
    bool result = c->first || c->is_closed;
    sl_mutex_unlock(c->mutex);
    return result;
}

/* NULL once the input has ended. */
static message *wait_for_message(connection *c) {
    sl_mutex_lock(c->mutex);
    while (!c->first && !c->is_closed) {
        sl_condition_wait(c->changed, c->mutex, INFINITY);
    }
    message *m = c->first;
    c->first = m ? m->next : NULL;
    sl_mutex_unlock(c->mutex);
    return m;
}

static void send_message(void *context, sl_str body) {
    const connection *c = context;
    (void)fprintf(c->output, "Content-Length: %zu\r\n\r\n%s", body.length, body.data);
    (void)fflush(c->output);
}

bool sl_lsp_serve(FILE *input, FILE *output, const sl_string_list *include_directories) {
    connection c = {input, output, sl_mutex_create(), sl_condition_create()};
    sl_lsp_server *server = sl_lsp_server_create(
        &(sl_lsp_server_desc){include_directories, send_message, has_input, &c});
    sl_thread *reader = sl_thread_start(read_messages, &c);
    for (message *m = NULL; reader && (m = wait_for_message(&c));) {
        sl_lsp_server_handle(server, m->json);
        sl_arena_destroy(m->arena);
        while (!has_input(&c) && sl_lsp_server_update_diagnostics(server)) {
        }
    }
    if (reader) {
        sl_thread_join(reader);
    }
    bool was_shut_down = sl_lsp_server_was_shut_down(server);
    sl_lsp_server_destroy(server);
    sl_condition_destroy(c.changed);
    sl_mutex_destroy(c.mutex);
    return was_shut_down;
}
