/* server.c: the life cycle, and the dispatch of JSON-RPC messages. */
#include "lsp/server.h"

#include <math.h>
#include <string.h>

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    SERVER_NOT_INITIALIZED = -32002,
    REQUEST_FAILED = -32803,
};

sl_lsp_server *sl_lsp_server_create(const sl_lsp_server_desc *desc) {
    sl_arena *arena = sl_arena_create();
    sl_lsp_server *server = SL_NEW(arena, sl_lsp_server);
    *server = (sl_lsp_server){*desc, arena, sl_library_create(desc->include_directories)};
    return server;
}

void sl_lsp_server_destroy(sl_lsp_server *server) {
    for (size_t i = 0; i < server->documents.count; i++) {
        sl_lsp_document_destroy(server->documents.items[i]);
    }
    sl_library_destroy(server->library);
    sl_arena_destroy(server->arena);
}

bool sl_lsp_server_was_shut_down(const sl_lsp_server *server) {
    return server->was_shut_down;
}

static const sl_json *find_parameter(const sl_lsp_request *request, const char *pointer,
                                     sl_json_kind kind) {
    const sl_json *value =
        request->params ? sl_json_find(request->arena, request->params, pointer) : NULL;
    return value && value->kind == kind ? value : NULL;
}

const char *sl_lsp_get_string(const sl_lsp_request *request, const char *pointer) {
    const sl_json *value = find_parameter(request, pointer, SL_JSON_STRING);
    return value ? value->string : "";
}

int64_t sl_lsp_get_integer(const sl_lsp_request *request, const char *pointer) {
    const sl_json *value = find_parameter(request, pointer, SL_JSON_NUMBER);
    return value ? (int64_t)fmin(fmax(value->number, -1), INT32_MAX) : -1;
}

static void handle_initialize(sl_lsp_request *request) {
    static const char *const completion_triggers[] = {".", "\"", "/", "[", "#"};
    static const char *const signature_triggers[] = {"(", ","};
    static const char *const providers[] = {"hoverProvider", "definitionProvider",
                                            "referencesProvider", "documentSymbolProvider"};
    sl_json_writer *json = &request->json;
    request->server->is_initialized = true;
    sl_json_begin_object(json, "result");
    sl_json_begin_object(json, "capabilities");
    sl_json_write_string(json, "positionEncoding", "utf-16");
    sl_json_begin_object(json, "textDocumentSync");
    sl_json_write_bool(json, "openClose", true);
    sl_json_write_bool(json, "save", true);
    sl_json_write_integer(json, "change", 2); /* incremental */
    sl_json_end_object(json);
    sl_json_begin_object(json, "completionProvider");
    sl_json_write_strings(json, "triggerCharacters", completion_triggers,
                          SL_COUNT(completion_triggers));
    sl_json_end_object(json);
    sl_json_begin_object(json, "signatureHelpProvider");
    sl_json_write_strings(json, "triggerCharacters", signature_triggers,
                          SL_COUNT(signature_triggers));
    sl_json_end_object(json);
    sl_json_begin_object(json, "renameProvider");
    sl_json_write_bool(json, "prepareProvider", true);
    sl_json_end_object(json);
    for (size_t i = 0; i < SL_COUNT(providers); i++) {
        sl_json_write_bool(json, providers[i], true);
    }
    sl_json_end_object(json);
    sl_json_begin_object(json, "serverInfo");
    sl_json_write_string(json, "name", "shadelab");
    sl_json_write_string(json, "version", SL_VERSION);
    sl_json_end_object(json);
    sl_json_end_object(json);
}

static void handle_shutdown(sl_lsp_request *request) {
    request->server->was_shut_down = true;
}

typedef struct method {
    const char *name;
    void (*handle)(sl_lsp_request *request);
    bool requires_document;
} method;

static const method methods[] = {
    {"initialize", handle_initialize},
    {"shutdown", handle_shutdown},
    {"textDocument/didOpen", sl_lsp_open_document},
    {"textDocument/didChange", sl_lsp_change_document, true},
    {"textDocument/didClose", sl_lsp_close_document, true},
    {"textDocument/didSave", sl_lsp_invalidate_files},
    {"workspace/didChangeWatchedFiles", sl_lsp_invalidate_files},
    {"textDocument/completion", sl_lsp_handle_completion, true},
    {"textDocument/definition", sl_lsp_handle_definition, true},
    {"textDocument/documentSymbol", sl_lsp_handle_document_symbol, true},
    {"textDocument/hover", sl_lsp_handle_hover, true},
    {"textDocument/prepareRename", sl_lsp_handle_prepare_rename, true},
    {"textDocument/references", sl_lsp_handle_references, true},
    {"textDocument/rename", sl_lsp_handle_rename, true},
    {"textDocument/signatureHelp", sl_lsp_handle_signature_help, true},
};

/* Returns 0, or a JSON-RPC error code with `request->error`. */
static int dispatch(sl_lsp_request *request, const char *name) {
    const method *found = NULL;
    for (size_t i = 0; i < SL_COUNT(methods); i++) {
        found = strcmp(methods[i].name, name) == 0 ? &methods[i] : found;
    }
    const char *uri = sl_lsp_get_string(request, "/textDocument/uri");
    request->document = sl_lsp_find_document(request->server, request->arena,
                                             sl_lsp_uri_to_path(request->arena, uri));
    if (!found) {
        request->error = sl_format(request->arena, "unknown method '%s'", name);
        return METHOD_NOT_FOUND;
    }
    if (!request->server->is_initialized && found->handle != handle_initialize) {
        request->error = "expected 'initialize' first";
        return SERVER_NOT_INITIALIZED;
    }
    if (request->server->was_shut_down) {
        request->error = "expected 'exit' after 'shutdown'";
        return INVALID_REQUEST;
    }
    if (found->requires_document && !request->document) {
        request->error = sl_format(request->arena, "the document '%s' is not open", uri);
        return INVALID_PARAMS;
    }
    if (request->document) {
        request->offset = sl_lsp_position_to_offset(
            request->document->text, sl_lsp_get_integer(request, "/position/line"),
            sl_lsp_get_integer(request, "/position/character"));
    }
    found->handle(request);
    return request->error ? REQUEST_FAILED : 0;
}

static void send_response(sl_lsp_request *request, const sl_json *id, int error_code) {
    sl_buf text = {.arena = request->arena};
    sl_buf_add(&text, "{\"jsonrpc\": \"2.0\", \"id\": ");
    if (id && id->kind == SL_JSON_STRING) {
        sl_json_add_string(&text, id->string);
    } else if (id && id->kind == SL_JSON_NUMBER && isfinite(id->number)) {
        sl_buf_printf(&text, "%.17g", id->number);
    } else {
        sl_buf_add(&text, "null");
    }
    if (error_code) {
        sl_buf_printf(&text, ", \"error\": {\"code\": %d, \"message\": ", error_code);
        sl_json_add_string(&text, request->error);
        sl_buf_add(&text, "}}");
    } else {
        /* The handler wrote into an object whose opening brace is replaced by the envelope. */
        sl_str members = sl_buf_to_str(request->json.out);
        sl_buf_printf(&text, ", %s}", members.length > 1 ? members.data + 1 : "\"result\": null");
    }
    request->server->desc.send(request->server->desc.context, sl_buf_to_str(&text));
}

void sl_lsp_server_handle(sl_lsp_server *server, const sl_json *message) {
    sl_buf result = {.arena = sl_arena_create()};
    sl_lsp_request request = {server, result.arena, message, .json.out = &result};
    sl_json_begin_object(&request.json, NULL);
    if (!message || message->kind != SL_JSON_OBJECT) {
        request.error = "the message is not a JSON object";
        send_response(&request, NULL, message ? INVALID_REQUEST : PARSE_ERROR);
    } else if (sl_json_find_member(message, "method")) {
        const char *name = sl_lsp_get_string(&request, "/method");
        const sl_json *id = sl_json_find_member(message, "id");
        request.params = sl_json_find_member(message, "params");
        int error_code = dispatch(&request, name);
        if (id) {
            send_response(&request, id, error_code);
        }
    }
    sl_arena_destroy(result.arena);
}
