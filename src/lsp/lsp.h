/* lsp.h: a Language Server Protocol server for ShaderLab and HLSL. It needs no OpenGL. */
#pragma once

#include "json/json.h"

#include <stdio.h>

enum { SL_LSP_MAX_MESSAGE_BYTES = 64 << 20, SL_LSP_MAX_HEADER_BYTES = 1024 };

/* Serves until the `exit` notification or the end of `input`. Returns false unless the client
 * sent `shutdown` first. */
bool sl_lsp_serve(FILE *input, FILE *output, const sl_string_list *include_directories);

/* The parts of sl_lsp_serve, which tests drive without threads. */

typedef struct sl_lsp_server sl_lsp_server;

typedef struct sl_lsp_server_desc {
    const sl_string_list *include_directories; /* optional */
    void (*send)(void *context, sl_str message);
    bool (*has_input)(void *context); /* optional; background work stops when it returns true */
    void *context;
} sl_lsp_server_desc;

sl_lsp_server *sl_lsp_server_create(const sl_lsp_server_desc *desc);
void sl_lsp_server_destroy(sl_lsp_server *server);

/* `message` is NULL for a body that is not JSON. */
void sl_lsp_server_handle(sl_lsp_server *server, const sl_json *message);
bool sl_lsp_server_was_shut_down(const sl_lsp_server *server);

/* Analyzes one document and publishes its diagnostics. Returns false if none is out of date. */
bool sl_lsp_server_update_diagnostics(sl_lsp_server *server);

/* Reads one message body. `data` is NULL at the end of `input`, and after an invalid header. */
sl_str sl_lsp_read_message(sl_arena *arena, FILE *input);
