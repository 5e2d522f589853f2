/* analysis.c: checks documents, and publishes their diagnostics. */
#include "lsp/server.h"
#include "platform/clock.h"

#include <string.h>

enum { SLOW_ANALYSIS_MS = 100, MAX_CONTEXT_ATTEMPTS = 8 };

sl_lsp_sources sl_lsp_list_sources(sl_arena *arena, const sl_shader_check *check) {
    sl_lsp_sources sources = {0};
    sl_map listed = {0};
    if (check->text) {
        SL_PUSH(arena, &sources, check->text->name.span.source);
    }
    for (size_t i = 0; i < check->index.includes.count; i++) {
        const sl_source *source = check->index.includes.items[i].target;
        sl_str key = sl_str_from_cstring(source->path);
        if (!source->builtin && !sl_map_get(&listed, key)) {
            sl_map_put(arena, &listed, key, arena);
            SL_PUSH(arena, &sources, source);
        }
    }
    return sources;
}

const sl_source *sl_lsp_find_source(sl_arena *arena, const sl_shader_check *check,
                                    const char *path) {
    sl_lsp_sources sources = sl_lsp_list_sources(arena, check);
    for (size_t i = 0; i < sources.count; i++) {
        if (sl_lsp_is_same_path(arena, sources.items[i]->path, path)) {
            return sources.items[i];
        }
    }
    return NULL;
}

const sl_code_block *sl_lsp_find_code_block(const sl_shaderlab *text, uint32_t offset) {
    for (size_t i = 0; text && i < text->includes.count; i++) {
        if (sl_lsp_span_contains(text->includes.items[i].text, offset)) {
            return &text->includes.items[i];
        }
    }
    for (size_t i = 0; text && i < text->subshaders.count; i++) {
        const sl_subshader_block *subshader = text->subshaders.items[i];
        for (size_t j = 0; j < subshader->passes.count; j++) {
            if (sl_lsp_span_contains(subshader->passes.items[j]->program.text, offset)) {
                return &subshader->passes.items[j]->program;
            }
        }
    }
    return NULL;
}

bool sl_lsp_is_in_code(const sl_lsp_request *request, const sl_shader_check *check) {
    return !request->document->is_shader || sl_lsp_find_code_block(check->text, request->offset);
}

static void create_wrapper(sl_lsp_server *server, sl_lsp_document *document) {
    bool is_cg = !sl_ends_with_nocase(document->path, ".hlsl");
    document->shader_path = sl_format(document->arena, "%s.<context>.shader", document->path);
    document->wrapper = sl_str_from_cstring(sl_format(
        document->arena,
        "Shader \"Context\" { SubShader { Pass { %s\n"
        "#pragma target 5.0\n#pragma vertex shadelab_vertex\n#pragma fragment shadelab_fragment\n"
        "#include \"%s\"\n"
        "float4 shadelab_vertex() : SV_Position { return 0; }\n"
        "float4 shadelab_fragment() : SV_Target { return 0; }\n"
        "%s } } }",
        is_cg ? "CGPROGRAM\n#include \"UnityCG.cginc\"" : "HLSLPROGRAM",
        sl_path_get_name(document->path), is_cg ? "ENDCG" : "ENDHLSL"));
    sl_library_set_overlay(server->library, document->shader_path, &document->wrapper);
}

static bool is_unread(const sl_shader_check *check, void *path) {
    return !sl_file_dependencies_contain(&check->shader->reads, path);
}

/* An #include line may be in a branch that the default variant does not take. */
static bool reads_file(sl_lsp_server *server, const char *shader_path, const char *path) {
    sl_shader_check_desc desc = {shader_path, SL_COVER_DEFAULT_VARIANT, .builds_index = true,
                                 .should_continue = is_unread, .context = (void *)path};
    sl_diags *ignored = sl_diags_create();
    sl_shader_check *check = sl_shader_check_run(server->library, &desc, ignored);
    bool result = !is_unread(check, (void *)path);
    sl_shader_check_destroy(check);
    sl_diags_destroy(ignored);
    return result;
}

/* An open shader is preferred, since that is likely the one being worked on. */
static const char *find_context_shader(sl_lsp_server *server, sl_arena *arena, const char *path) {
    for (size_t i = server->documents.count; i-- > 0;) {
        const sl_lsp_document *open = server->documents.items[i];
        if (open->is_shader && open->check && !is_unread(open->check, (void *)path)) {
            return open->path;
        }
    }
    sl_string_list shaders =
        sl_find_including_shaders(arena, path, sl_library_get_overlay(server->library));
    for (size_t i = 0; shaders.count > 1 && i < SL_MIN(shaders.count, MAX_CONTEXT_ATTEMPTS); i++) {
        if (reads_file(server, shaders.items[i], path)) {
            return shaders.items[i];
        }
    }
    return shaders.count ? shaders.items[0] : NULL;
}

const char *sl_lsp_get_shader_path(sl_lsp_server *server, sl_lsp_document *document) {
    if (document->is_shader) {
        return document->path;
    }
    if (!document->shader_path) {
        sl_arena *scratch = sl_arena_create();
        const char *path = sl_lsp_is_extracted_path(scratch, document->path)
                               ? NULL
                               : find_context_shader(server, scratch, document->path);
        if (path) {
            document->shader_path = sl_strdup(document->arena, path);
        } else {
            create_wrapper(server, document);
        }
        sl_arena_destroy(scratch);
    }
    return document->shader_path;
}

static bool is_idle(const sl_shader_check *check, void *context) {
    (void)check;
    const sl_lsp_server *server = context;
    return !server->desc.has_input || !server->desc.has_input(server->desc.context);
}

static void analyze(sl_lsp_server *server, sl_lsp_document *document, sl_lsp_progress progress,
                    bool is_interruptible) {
    sl_shader_check_desc desc = {
        .path = sl_lsp_get_shader_path(server, document),
        .coverage =
            progress == SL_LSP_ALL_KEYWORDS ? SL_COVER_EACH_KEYWORD : SL_COVER_DEFAULT_VARIANT,
        .builds_index = true,
        .should_continue = is_interruptible ? is_idle : NULL,
        .context = server,
    };
    double start_ms = sl_clock_get_ms();
    sl_diags *diags = sl_diags_create();
    sl_shader_check *check = sl_shader_check_run(server->library, &desc, diags);
    bool is_slow = sl_clock_get_ms() - start_ms > SLOW_ANALYSIS_MS;
    if (progress == SL_LSP_ALL_KEYWORDS && (is_slow || !check->was_stopped)) {
        document->is_slow = is_slow;
    }
    bool was_stopped = check->was_stopped;
    sl_shader_check_destroy(was_stopped ? check : document->check);
    sl_diags_destroy(was_stopped ? diags : document->diags);
    if (!was_stopped) {
        document->check = check;
        document->diags = diags;
        document->analyzed = progress;
    }
}

const sl_shader_check *sl_lsp_get_analysis(sl_lsp_request *request) {
    if (request->document->analyzed == SL_LSP_STALE) {
        analyze(request->server, request->document, SL_LSP_DEFAULT_VARIANTS, false);
    }
    return request->document->check;
}

/* The #include in the document through which `path` is reached; empty if there is none. */
static sl_span find_include_span(sl_arena *arena, const sl_lsp_document *document,
                                 const char *path) {
    const sl_symbol_index *index = &document->check->index;
    /* An include is recorded after the one that leads to it, so one backward scan finds the chain.
     */
    for (size_t i = index->includes.count; i-- > 0;) {
        const sl_include_reference *include = &index->includes.items[i];
        if (strcmp(include->target->path, path) != 0) {
            continue;
        }
        if (sl_lsp_is_same_path(arena, include->span.source->path, document->path)) {
            return include->span;
        }
        for (size_t j = 0; j < i; j++) {
            path = index->includes.items[j].target == include->span.source
                       ? include->span.source->path
                       : path;
        }
    }
    return (sl_span){0};
}

static void write_diagnostic(sl_lsp_request *request, const sl_diag *diag) {
    const sl_lsp_document *document = request->document;
    sl_json_writer *json = &request->json;
    sl_buf message = {.arena = request->arena};
    sl_span span = {.offset = diag->offset, .length = diag->length};
    if (!sl_lsp_is_same_path(request->arena, diag->file, document->path)) {
        span = find_include_span(request->arena, document, diag->file);
        if (diag->severity != SL_ERROR || (!span.source && !document->is_shader)) {
            return;
        }
        sl_buf_printf(&message, "%s:%d: ", sl_path_get_name(diag->file), diag->line);
    }
    sl_buf_add(&message, diag->message);
    for (size_t i = 0; i < diag->help.count; i++) {
        sl_buf_printf(&message, "\n%s", diag->help.items[i]);
    }
    sl_json_begin_object(json, NULL);
    sl_lsp_write_range(request, "range", document->text, span.offset, span.length);
    sl_json_write_integer(json, "severity", diag->severity == SL_ERROR ? 1 : 2);
    sl_json_write_string(json, "code", sl_diag_code_get_name(diag->id));
    sl_json_write_string(json, "source", "shadelab");
    sl_json_write_string(json, "message", sl_buf_to_str(&message).data);
    sl_json_end_object(json);
}

void sl_lsp_publish_diagnostics(sl_lsp_server *server, const sl_lsp_document *document) {
    sl_buf text = {.arena = sl_arena_create()};
    sl_lsp_request request = {server, text.arena, .document = (sl_lsp_document *)document,
                              .json.out = &text};
    sl_json_writer *json = &request.json;
    sl_json_begin_object(json, NULL);
    sl_json_write_string(json, "jsonrpc", "2.0");
    sl_json_write_string(json, "method", "textDocument/publishDiagnostics");
    sl_json_begin_object(json, "params");
    sl_json_write_string(json, "uri", document->uri);
    sl_json_write_integer(json, "version", document->version);
    sl_json_begin_array(json, "diagnostics");
    bool is_shown = document->diags && !sl_lsp_is_extracted_path(text.arena, document->path);
    for (size_t i = 0; is_shown && i < document->diags->list.count; i++) {
        write_diagnostic(&request, document->diags->list.items[i]);
    }
    sl_json_end_array(json);
    sl_json_end_object(json);
    sl_json_end_object(json);
    server->desc.send(server->desc.context, sl_buf_to_str(&text));
    sl_arena_destroy(text.arena);
}

bool sl_lsp_server_update_diagnostics(sl_lsp_server *server) {
    sl_lsp_document *next = NULL;
    for (size_t i = 0; i < server->documents.count && !server->was_shut_down; i++) {
        sl_lsp_document *document = server->documents.items[i];
        next = document->published != SL_LSP_ALL_KEYWORDS &&
                       (!next || document->published <= next->published)
                   ? document
                   : next;
    }
    if (!next) {
        return false;
    }
    sl_lsp_progress goal = next->is_slow && next->published == SL_LSP_STALE
                               ? SL_LSP_DEFAULT_VARIANTS
                               : SL_LSP_ALL_KEYWORDS;
    if (next->analyzed < goal) {
        analyze(server, next, goal, true);
    }
    if (next->analyzed >= goal) {
        next->published = next->analyzed;
        sl_lsp_publish_diagnostics(server, next);
    }
    return true;
}
