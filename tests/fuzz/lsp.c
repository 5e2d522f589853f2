/* Handles the input as framed messages, then as a document with a request of each kind in it. */
#include "lsp/lsp.h"
#include "target.h"
#include "json/writer.h"

#include <stdlib.h>

static const sl_json *parse_json(sl_arena *arena, sl_str text) {
    sl_diags *diags = sl_diags_create();
    const sl_json *json = sl_json_parse(arena, sl_source_create(arena, "message", text), diags);
    sl_diags_destroy(diags);
    return json;
}

static void require_json(void *arena, sl_str message) {
    if (!parse_json(arena, message)) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const methods[] = {"didOpen",       "completion", "hover",
                                          "signatureHelp", "references", "rename",
                                          "documentSymbol"};
    sl_arena *arena = sl_arena_create();
    sl_lsp_server *server =
        sl_lsp_server_create(&(sl_lsp_server_desc){.send = require_json, .context = arena});
    sl_lsp_server_handle(server,
                         parse_json(arena, sl_str_from_cstring("{\"method\": \"initialize\"}")));
    char *text = sl_str_copy(arena, (sl_str){(const char *)data, size});
    FILE *input = size ? fmemopen(text, size, "r") : NULL;
    for (sl_str body; input && (body = sl_lsp_read_message(arena, input)).data;) {
        sl_lsp_server_handle(server, parse_json(arena, body));
    }
    if (input) {
        (void)fclose(input);
    }
    uint64_t hash = sl_hash(data, size, 0);
    for (size_t i = 0; i < SL_COUNT(methods); i++) {
        sl_buf message = {.arena = arena};
        sl_buf_printf(
            &message,
            "{\"id\": 1, \"method\": \"textDocument/%s\", \"params\": {\"newName\": \"a\", "
            "\"position\": {\"line\": %d, \"character\": %d}, \"textDocument\": {\"uri\": "
            "\"untitled:a/b/c/d.shader\", \"text\": ",
            methods[i], (int)(hash % 32), (int)(hash / 32 % 48));
        sl_json_add_string(&message, i == 0 ? text : "");
        sl_buf_add(&message, "}}}");
        sl_lsp_server_handle(server, parse_json(arena, sl_buf_to_str(&message)));
    }
    while (sl_lsp_server_update_diagnostics(server)) {
    }
    sl_lsp_server_destroy(server);
    sl_arena_destroy(arena);
    return 0;
}
