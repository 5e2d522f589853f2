/* hover.c: hover and signature help. */
#include "lsp/documentation.h"
#include "lsp/server.h"

#include <string.h>

enum { MAX_COMMENT_LINES = 8, MAX_CALL_DEPTH = 64, MAX_SIGNATURES = 32 };

static sl_str get_line_at(sl_str text, uint32_t offset) {
    uint32_t start = sl_lsp_find_line_start(text, offset);
    return sl_str_trim((sl_str){text.data + start, strcspn(text.data + start, "\r\n")});
}

/* The `//` lines directly above a declaration, or else the comment at the end of its line. */
static const char *find_comment(sl_arena *arena, sl_span declaration) {
    sl_str text = declaration.source->text;
    const char *comment = "";
    uint32_t start = sl_lsp_find_line_start(text, declaration.offset);
    for (int i = 0; i < MAX_COMMENT_LINES && start > 1; i++) {
        start = sl_lsp_find_line_start(text, start - 1 - (text.data[start - 2] == '\r'));
        sl_str line = get_line_at(text, start);
        if (line.length < 2 || !sl_starts_with(line.data, "//")) {
            break;
        }
        size_t slash_count = strspn(line.data, "/");
        comment = sl_format(
            arena, "%.*s %s",
            SL_STR_ARG(sl_str_trim((sl_str){line.data + slash_count, line.length - slash_count})),
            comment);
    }
    const char *trailing = strstr(sl_str_copy(arena, get_line_at(text, declaration.offset)), "//");
    return sl_str_copy(
        arena, sl_str_trim(sl_str_from_cstring(!*comment && trailing ? trailing + 2 : comment)));
}

static const char *describe_symbol(sl_arena *arena, const sl_symbol *symbol) {
    const sl_source *source = symbol->declaration.source;
    const sl_lsp_documentation *entry =
        !source || source->builtin
            ? sl_lsp_find_documentation(sl_str_from_cstring(symbol->name), false)
            : NULL;
    if (entry || !source) {
        return entry ? entry->description : "";
    }
    const char *comment = find_comment(arena, symbol->declaration);
    return *comment || !source->builtin ? comment : "Built into Unity's shader library.";
}

/* A fence that is longer than any run of backticks keeps user text inside the code block. */
static void add_code(sl_buf *markdown, const char *language, sl_str code) {
    size_t fence_length = 3;
    for (size_t i = 0; i < code.length; i++) {
        fence_length += code.data[i] == '`';
    }
    char *fence = memset(sl_alloc(markdown->arena, fence_length + 1, 1), '`', fence_length);
    sl_buf_printf(markdown, "%s%s\n%.*s\n%s\n", fence, language, SL_STR_ARG(code), fence);
}

static void add_text(sl_buf *markdown, const char *text) {
    for (; *text; text++) {
        sl_buf_add(markdown, strchr("\\`*_[]<>#!|~&", *text) ? "\\" : "");
        sl_buf_add_char(markdown, *text);
    }
}

void sl_lsp_handle_hover(sl_lsp_request *request) {
    sl_str text = request->document->text;
    sl_lsp_target target = sl_lsp_find_target(request);
    const sl_symbol *symbol = target.symbol;
    uint32_t offset = (uint32_t)(target.name.data - text.data);
    bool is_in_code = sl_lsp_is_in_code(request, sl_lsp_get_analysis(request));
    const sl_lsp_documentation *entry =
        is_in_code ? sl_lsp_find_documentation(target.name, sl_lsp_is_member_name(text, offset))
                   : NULL;
    sl_buf markdown = {.arena = request->arena};
    if (target.property) {
        add_code(&markdown, "shaderlab",
                 get_line_at(target.property->span.source->text, target.property->span.offset));
    }
    if (symbol && symbol->detail) {
        add_code(&markdown, "hlsl", sl_str_from_cstring(symbol->detail));
        add_text(&markdown, describe_symbol(request->arena, symbol));
    } else if (entry) {
        add_code(&markdown, "hlsl", sl_str_from_cstring(entry->signature));
        add_text(&markdown, entry->description);
    } else if (!is_in_code && !target.property && sl_lsp_describe_command(target.name)) {
        add_text(&markdown, sl_lsp_describe_command(target.name));
    }
    if (!markdown.count) {
        return;
    }
    sl_json_writer *json = &request->json;
    sl_json_begin_object(json, "result");
    sl_json_begin_object(json, "contents");
    sl_json_write_string(json, "kind", "markdown");
    sl_json_write_string(json, "value", sl_buf_to_str(&markdown).data);
    sl_json_end_object(json);
    sl_lsp_write_range(request, "range", text, offset, (uint32_t)target.name.length);
    sl_json_end_object(json);
}

typedef struct open_call {
    sl_str name;
    int argument_index;
} open_call;

/* The innermost call whose parentheses are open at `end`, within the current statement. */
static open_call find_open_call(sl_str text, uint32_t end) {
    open_call calls[MAX_CALL_DEPTH] = {0};
    int depth = 0;
    sl_str previous = {0};
    uint32_t cursor = 0;
    for (sl_str token; (token = sl_lsp_scan_token(text, &cursor)).length && cursor <= end;
         previous = token) {
        char c = token.data[0];
        if (c == '(' && depth < MAX_CALL_DEPTH) {
            calls[depth++] = (open_call){
                previous.length && sl_lsp_is_identifier_byte(previous.data[0]) ? previous
                                                                               : (sl_str){0}};
        } else if (c == ')' && depth) {
            depth--;
        } else if (c == ',' && depth) {
            calls[depth - 1].argument_index++;
        } else if (c == ';' || c == '{' || c == '}') {
            depth = 0;
        }
    }
    while (depth && !calls[depth - 1].name.length) {
        depth--;
    }
    return depth ? calls[depth - 1] : (open_call){0};
}

/* Returns the number of parameters. */
static size_t write_signature(sl_lsp_request *request, const char *label, const char *description) {
    sl_json_writer *json = &request->json;
    const char *open = strchr(label, '(');
    const char *close = open ? strchr(open, ')') : NULL;
    sl_string_list parameters = {0};
    if (close) {
        sl_split(request->arena,
                 sl_str_copy(request->arena, (sl_str){open + 1, (size_t)(close - open - 1)}), ",",
                 &parameters);
        label = sl_str_copy(request->arena, (sl_str){label, (size_t)(close + 1 - label)});
    }
    sl_json_begin_object(json, NULL);
    sl_json_write_string(json, "label", label);
    sl_json_write_string(json, "documentation", description);
    sl_json_begin_array(json, "parameters");
    for (size_t i = 0; i < parameters.count; i++) {
        sl_json_begin_object(json, NULL);
        sl_json_write_string(json, "label", parameters.items[i]);
        sl_json_end_object(json);
    }
    sl_json_end_array(json);
    sl_json_end_object(json);
    return parameters.count;
}

void sl_lsp_handle_signature_help(sl_lsp_request *request) {
    sl_str text = request->document->text;
    open_call call = find_open_call(text, request->offset);
    if (!call.name.length) {
        return;
    }
    const sl_symbol_index *index = &sl_lsp_get_analysis(request)->index;
    sl_string_list labels = {0};
    sl_string_list descriptions = {0};
    for (size_t i = 0; i < index->symbols.count && labels.count < MAX_SIGNATURES; i++) {
        const sl_symbol *symbol = index->symbols.items[i];
        if (symbol->is_callable && symbol->detail && sl_str_is(call.name, symbol->name) &&
            !sl_string_list_contains(&labels, symbol->detail)) {
            SL_PUSH(request->arena, &labels, symbol->detail);
            SL_PUSH(request->arena, &descriptions, describe_symbol(request->arena, symbol));
        }
    }
    const sl_lsp_documentation *entry = sl_lsp_find_documentation(
        call.name, sl_lsp_is_member_name(text, (uint32_t)(call.name.data - text.data)));
    if (entry && strchr(entry->signature, '(')) {
        SL_PUSH(request->arena, &labels, entry->signature);
        SL_PUSH(request->arena, &descriptions, entry->description);
    }
    if (!labels.count) {
        return;
    }
    sl_json_writer *json = &request->json;
    size_t active_index = labels.count;
    sl_json_begin_object(json, "result");
    sl_json_begin_array(json, "signatures");
    for (size_t i = 0; i < labels.count; i++) {
        if (write_signature(request, labels.items[i], descriptions.items[i]) >
            (size_t)call.argument_index) {
            active_index = SL_MIN(active_index, i);
        }
    }
    sl_json_end_array(json);
    sl_json_write_integer(json, "activeSignature",
                          active_index < labels.count ? (int64_t)active_index : 0);
    sl_json_write_integer(json, "activeParameter", call.argument_index);
    sl_json_end_object(json);
}
