/* navigation.c: resolves the identifier at the cursor; go to definition; document symbols. */
#include "base/embedded.h"
#include "lsp/server.h"

#include <stdlib.h>
#include <string.h>

/* For code that no analyzed variant has compiled, such as an inactive branch or a #pragma. */
static const sl_symbol *find_symbol_by_name(const sl_shader_check *check, sl_span span, sl_str name,
                                            bool is_member) {
    bool is_in_shader = check->text && span.source == check->text->name.span.source;
    const sl_code_block *block =
        is_in_shader ? sl_lsp_find_code_block(check->text, span.offset) : NULL;
    const sl_symbol *best = NULL;
    int best_rank = 0;
    for (size_t i = 0; i < check->index.symbols.count; i++) {
        const sl_symbol *symbol = check->index.symbols.items[i];
        bool is_field = symbol->kind == SL_INDEX_FIELD || symbol->kind == SL_INDEX_METHOD;
        if (is_field != is_member || !sl_str_is(name, symbol->name)) {
            continue;
        }
        bool is_in_block = block && symbol->declaration.source == span.source &&
                           sl_lsp_span_contains(block->text, symbol->declaration.offset);
        bool is_in_function = symbol->extent.source == span.source &&
                              sl_lsp_span_contains(symbol->extent, span.offset);
        int rank = symbol->is_global || is_field ? 1 + is_in_block : 3 * is_in_function;
        if (rank > best_rank) {
            best = symbol;
            best_rank = rank;
        }
    }
    return best;
}

sl_lsp_target sl_lsp_find_target(sl_lsp_request *request) {
    const sl_lsp_document *document = request->document;
    const sl_shader_check *check = sl_lsp_get_analysis(request);
    sl_lsp_target target = {sl_lsp_get_identifier_at(document->text, request->offset)};
    sl_span span = {sl_lsp_find_source(request->arena, check, document->path),
                    (uint32_t)(target.name.data - document->text.data),
                    (uint32_t)target.name.length};
    bool is_member = sl_lsp_is_member_name(document->text, span.offset);
    target.symbol = sl_symbol_index_find_reference(&check->index, span);
    if (!target.symbol) {
        target.symbol = find_symbol_by_name(check, span, target.name, is_member);
    }
    bool is_uniform = target.symbol && target.symbol->kind == SL_INDEX_UNIFORM;
    if (!is_uniform && !sl_lsp_is_in_code(request, check)) {
        target.symbol = NULL;
    }
    if (check->text && !is_member && (is_uniform || !target.symbol)) {
        target.property =
            sl_properties_find(&check->text->properties, sl_str_copy(request->arena, target.name));
    }
    return target;
}

static bool write_file_definition(sl_lsp_request *request, const sl_shader_check *check) {
    const sl_lsp_document *document = request->document;
    const char *path = NULL;
    for (size_t i = 0; i < check->index.includes.count && !path; i++) {
        const sl_include_reference *include = &check->index.includes.items[i];
        if (sl_lsp_span_contains(include->span, request->offset) &&
            sl_lsp_is_same_path(request->arena, include->span.source->path, document->path)) {
            path = include->target->path;
        }
    }
    const sl_shaderlab *text = document->is_shader ? check->text : NULL;
    const char *shader_name = text && sl_lsp_span_contains(text->fallback.span, request->offset)
                                  ? text->fallback.text
                                  : NULL;
    for (size_t i = 0; text && i < text->subshaders.count; i++) {
        for (size_t j = 0; j < text->subshaders.items[i]->passes.count; j++) {
            const sl_pass_block *pass = text->subshaders.items[i]->passes.items[j];
            if (pass->kind == SL_PASS_USE &&
                sl_lsp_span_contains(pass->target.span, request->offset)) {
                shader_name = sl_path_get_directory(request->arena, pass->target.text);
            }
        }
    }
    path = shader_name
               ? sl_library_find(request->server->library, shader_name, document->path, NULL)
               : path;
    if (path) {
        sl_lsp_write_location(request, "result", (sl_span){&(sl_source){path, {"", 0}}});
    }
    return path != NULL;
}

/* A uniform's declaration leads on to its property, and a property to its uniform. */
void sl_lsp_handle_definition(sl_lsp_request *request) {
    const sl_shader_check *check = sl_lsp_get_analysis(request);
    if (write_file_definition(request, check)) {
        return;
    }
    sl_lsp_target target = sl_lsp_find_target(request);
    sl_span span = target.symbol ? target.symbol->declaration : (sl_span){0};
    if (target.property) {
        bool is_at_property = request->document->is_shader &&
                              sl_lsp_span_contains(target.property->span, request->offset);
        bool is_at_uniform =
            sl_lsp_span_contains(span, request->offset) &&
            sl_lsp_is_same_path(request->arena, span.source->path, request->document->path);
        bool is_in_state = !is_at_property && !sl_lsp_is_in_code(request, check);
        span = is_at_uniform || is_in_state || !span.source ? target.property->span : span;
    }
    /* Generated code and the engine's defines have no file. */
    if (span.source && (!span.source->builtin || sl_embedded_find(span.source->path))) {
        sl_lsp_write_location(request, "result", span);
    }
}

enum {
    SYMBOL_MODULE = 2,
    SYMBOL_NAMESPACE = 3,
    SYMBOL_METHOD = 6,
    SYMBOL_PROPERTY = 7,
    SYMBOL_FIELD = 8,
    SYMBOL_FUNCTION = 12,
    SYMBOL_VARIABLE = 13,
    SYMBOL_CONSTANT = 14,
    SYMBOL_STRUCT = 23,
};

static const int symbol_kinds[] = {
    [SL_INDEX_MACRO] = SYMBOL_CONSTANT,     [SL_INDEX_UNIFORM] = SYMBOL_VARIABLE,
    [SL_INDEX_VARIABLE] = SYMBOL_VARIABLE,  [SL_INDEX_FIELD] = SYMBOL_FIELD,
    [SL_INDEX_FUNCTION] = SYMBOL_FUNCTION,  [SL_INDEX_METHOD] = SYMBOL_METHOD,
    [SL_INDEX_TYPE] = SYMBOL_STRUCT,        [SL_INDEX_NAMESPACE] = SYMBOL_NAMESPACE,
    [SL_INDEX_INTRINSIC] = SYMBOL_FUNCTION,
};

/* Writes a symbol up to its list of children. It extends from `selection` to `end`. */
static void begin_symbol(sl_lsp_request *request, const char *name, const char *detail, int kind,
                         sl_span selection, uint32_t end) {
    sl_json_writer *json = &request->json;
    sl_str text = request->document->text;
    sl_json_begin_object(json, NULL);
    sl_json_write_string(json, "name", *name ? name : "(unnamed)");
    sl_json_write_string(json, "detail", detail && !strchr(detail, '\n') ? detail : "");
    sl_json_write_integer(json, "kind", kind);
    sl_lsp_write_range(request, "range", text, selection.offset,
                       SL_MAX(end, selection.offset + selection.length) - selection.offset);
    sl_lsp_write_range(request, "selectionRange", text, selection.offset, selection.length);
    sl_json_begin_array(json, "children");
}

static void end_symbol(sl_lsp_request *request) {
    sl_json_end_array(&request->json);
    sl_json_end_object(&request->json);
}

static int compare_declarations(const void *a, const void *b) {
    uint32_t left = (*(const sl_symbol *const *)a)->declaration.offset;
    uint32_t right = (*(const sl_symbol *const *)b)->declaration.offset;
    return (left > right) - (left < right);
}

/* The globals and fields that `source` declares, in order. */
static sl_symbols list_declarations(sl_arena *arena, const sl_shader_check *check,
                                    const sl_source *source) {
    sl_symbols symbols = {0};
    for (size_t i = 0; source && i < check->index.symbols.count; i++) {
        const sl_symbol *symbol = check->index.symbols.items[i];
        if (symbol->declaration.source == source && (symbol->is_global || symbol->parent) &&
            sl_span_spells(symbol->declaration, symbol->name)) {
            SL_PUSH(arena, &symbols, symbol);
        }
    }
    if (symbols.count) {
        qsort(symbols.items, symbols.count, sizeof(const sl_symbol *), compare_declarations);
    }
    return symbols;
}

static void write_code_symbols(sl_lsp_request *request, const sl_symbols *symbols, sl_span code) {
    for (size_t i = 0; i < symbols->count; i++) {
        const sl_symbol *symbol = symbols->items[i];
        if (symbol->parent || !sl_lsp_span_contains(code, symbol->declaration.offset)) {
            continue;
        }
        size_t last = i;
        while (last + 1 < symbols->count && symbols->items[last + 1]->parent == symbol) {
            last++;
        }
        sl_span end = last > i ? symbols->items[last]->declaration : symbol->extent;
        begin_symbol(request, symbol->name, symbol->detail, symbol_kinds[symbol->kind],
                     symbol->declaration, end.source == code.source ? end.offset + end.length : 0);
        for (size_t j = i + 1; j <= last; j++) {
            begin_symbol(request, symbols->items[j]->name, symbols->items[j]->detail, SYMBOL_FIELD,
                         symbols->items[j]->declaration, 0);
            end_symbol(request);
        }
        end_symbol(request);
    }
}

static uint32_t get_pass_end(const sl_pass_block *pass) {
    return SL_MAX(pass->program.text.offset + pass->program.text.length,
                  pass->span.offset + pass->span.length);
}

static void write_subshader(sl_lsp_request *request, const sl_symbols *symbols,
                            const sl_subshader_block *subshader) {
    static const char *const titles[] = {[SL_PASS_REGULAR] = "Pass",
                                         [SL_PASS_SURFACE] = "Surface program",
                                         [SL_PASS_USE] = "UsePass",
                                         [SL_PASS_GRAB] = "GrabPass"};
    size_t count = subshader->passes.count;
    begin_symbol(request, "SubShader", "", SYMBOL_MODULE, subshader->span,
                 count ? get_pass_end(subshader->passes.items[count - 1]) : 0);
    for (size_t i = 0; i < count; i++) {
        const sl_pass_block *pass = subshader->passes.items[i];
        const char *name = sl_format(request->arena, "%s%s%s", titles[pass->kind],
                                     *pass->name ? " " : "", pass->name);
        begin_symbol(request, name,
                     pass->target.text ? pass->target.text : sl_tags_find(&pass->tags, "LightMode"),
                     SYMBOL_MODULE, pass->span, get_pass_end(pass));
        write_code_symbols(request, symbols, pass->program.text);
        end_symbol(request);
    }
    end_symbol(request);
}

void sl_lsp_handle_document_symbol(sl_lsp_request *request) {
    const sl_lsp_document *document = request->document;
    const sl_shader_check *check = sl_lsp_get_analysis(request);
    const sl_source *source = sl_lsp_find_source(request->arena, check, document->path);
    sl_symbols symbols = list_declarations(request->arena, check, source);
    const sl_shaderlab *text = check->text;
    sl_json_begin_array(&request->json, "result");
    if (!document->is_shader) {
        write_code_symbols(request, &symbols,
                           (sl_span){source, 0, (uint32_t)document->text.length});
    } else if (text) {
        begin_symbol(request, text->name.text, "Shader", SYMBOL_MODULE, text->name.span,
                     (uint32_t)document->text.length);
        for (size_t i = 0; i < text->properties.count; i++) {
            const sl_property *property = &text->properties.items[i];
            begin_symbol(request, property->name, property->label, SYMBOL_PROPERTY, property->span,
                         0);
            end_symbol(request);
        }
        for (size_t i = 0; i < text->includes.count; i++) {
            write_code_symbols(request, &symbols, text->includes.items[i].text);
        }
        for (size_t i = 0; i < text->subshaders.count; i++) {
            write_subshader(request, &symbols, text->subshaders.items[i]);
        }
        end_symbol(request);
    }
    sl_json_end_array(&request->json);
}
