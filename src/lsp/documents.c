/* documents.c: the open documents, whose text replaces the files on disk. */
#include "lsp/server.h"

#include <string.h>

sl_lsp_document *sl_lsp_find_document(const sl_lsp_server *server, sl_arena *arena,
                                      const char *path) {
    for (size_t i = 0; i < server->documents.count; i++) {
        if (sl_lsp_is_same_path(arena, server->documents.items[i]->path, path)) {
            return server->documents.items[i];
        }
    }
    return NULL;
}

void sl_lsp_document_destroy(sl_lsp_document *document) {
    sl_shader_check_destroy(document->check);
    sl_diags_destroy(document->diags);
    sl_arena_destroy(document->text_arena);
    sl_arena_destroy(document->arena);
}

static void remove_document(sl_lsp_server *server, const sl_lsp_document *document) {
    size_t count = 0;
    for (size_t i = 0; i < server->documents.count; i++) {
        server->documents.items[count] = server->documents.items[i];
        count += server->documents.items[i] != document;
    }
    server->documents.count = count;
}

static void invalidate_dependents(sl_lsp_server *server, const sl_lsp_document *changed) {
    for (size_t i = 0; i < server->documents.count; i++) {
        sl_lsp_document *document = server->documents.items[i];
        if (document == changed ||
            (document->check &&
             sl_file_dependencies_contain(&document->check->shader->reads, changed->path))) {
            document->analyzed = document->published = SL_LSP_STALE;
        }
    }
}

/* Replaces the bytes from `start` to `end`. */
static void edit_text(sl_lsp_document *document, uint32_t start, uint32_t end,
                      const char *replacement) {
    sl_buf text = {.arena = sl_arena_create()};
    sl_buf_add_str(&text, (sl_str){document->text.data, start});
    sl_buf_add(&text, replacement);
    sl_buf_add_str(&text, (sl_str){document->text.data + end, document->text.length - end});
    sl_arena_destroy(document->text_arena);
    document->text_arena = text.arena;
    /* Spans count from after a byte order mark. */
    document->text = sl_source_create(text.arena, document->path, sl_buf_to_str(&text))->text;
}

void sl_lsp_open_document(sl_lsp_request *request) {
    sl_lsp_server *server = request->server;
    if (request->document) {
        sl_lsp_close_document(request);
    }
    sl_arena *arena = sl_arena_create();
    sl_lsp_document *document = SL_NEW(arena, sl_lsp_document);
    const char *uri = sl_strdup(arena, sl_lsp_get_string(request, "/textDocument/uri"));
    const char *path = sl_lsp_uri_to_path(arena, uri);
    const char *language = sl_lsp_get_string(request, "/textDocument/languageId");
    *document = (sl_lsp_document){
        .arena = arena,
        .uri = uri,
        .path = path,
        .text = {"", 0},
        .version = sl_lsp_get_integer(request, "/textDocument/version"),
        .is_shader = sl_ends_with_nocase(path, ".shader") ||
                     (!sl_path_is_shader_include(path) && strcmp(language, "shaderlab") == 0),
        .is_slow = true,
    };
    edit_text(document, 0, 0, sl_lsp_get_string(request, "/textDocument/text"));
    sl_library_set_overlay(server->library, path, &document->text);
    SL_PUSH(server->arena, &server->documents, document);
    invalidate_dependents(server, document);
}

static uint32_t read_offset(const sl_lsp_request *change, const char *line, const char *character) {
    return sl_lsp_position_to_offset(change->document->text, sl_lsp_get_integer(change, line),
                                     sl_lsp_get_integer(change, character));
}

void sl_lsp_change_document(sl_lsp_request *request) {
    sl_lsp_server *server = request->server;
    sl_lsp_document *document = request->document;
    const sl_json *changes = sl_json_find(request->arena, request->params, "/contentChanges");
    for (size_t i = 0; changes && changes->kind == SL_JSON_ARRAY && i < changes->count; i++) {
        sl_lsp_request change = *request;
        change.params = &changes->items[i];
        bool has_range = sl_lsp_get_integer(&change, "/range/start/line") >= 0;
        uint32_t start =
            has_range ? read_offset(&change, "/range/start/line", "/range/start/character") : 0;
        uint32_t end = has_range ? read_offset(&change, "/range/end/line", "/range/end/character")
                                 : (uint32_t)document->text.length;
        edit_text(document, start, SL_MAX(start, end), sl_lsp_get_string(&change, "/text"));
    }
    document->version = sl_lsp_get_integer(request, "/textDocument/version");
    remove_document(server, document);
    SL_PUSH(server->arena, &server->documents, document);
    invalidate_dependents(server, document);
}

static void remove_wrapper(sl_lsp_server *server, sl_lsp_document *document) {
    if (document->wrapper.data) {
        sl_library_set_overlay(server->library, document->shader_path, NULL);
        document->wrapper = (sl_str){0};
        document->shader_path = NULL;
    }
}

void sl_lsp_close_document(sl_lsp_request *request) {
    sl_lsp_server *server = request->server;
    sl_lsp_document *document = request->document;
    sl_diags_destroy(document->diags);
    document->diags = NULL;
    sl_lsp_publish_diagnostics(server, document);
    sl_library_set_overlay(server->library, document->path, NULL);
    remove_wrapper(server, document);
    remove_document(server, document);
    invalidate_dependents(server, document);
    sl_lsp_document_destroy(document);
    request->document = NULL;
}

void sl_lsp_invalidate_files(sl_lsp_request *request) {
    sl_lsp_server *server = request->server;
    sl_library_invalidate(server->library);
    for (size_t i = 0; i < server->documents.count; i++) {
        sl_lsp_document *document = server->documents.items[i];
        document->analyzed = document->published = SL_LSP_STALE;
        remove_wrapper(server, document); /* a shader may include it now */
    }
}
