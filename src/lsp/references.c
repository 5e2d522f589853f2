/* references.c: references and rename.
 *
 * Each identifier with the symbol's name is a candidate. The symbol index decides those that were
 * compiled. The others, in inactive branches, pragmas and ShaderLab, are decided by scope. */
#include "lsp/server.h"

#include <ctype.h>
#include <string.h>

typedef struct file_matches {
    const sl_source *source;
    SL_LIST(uint32_t) offsets;
} file_matches;

typedef struct search {
    sl_lsp_request *request;
    sl_lsp_target target;
    bool is_uniform;
    SL_LIST(file_matches *) files;
    sl_map files_by_path, matches;
} search;

/* Names that Unity derives from a texture's. */
static const struct {
    const char *prefix, *suffix;
} derived_names[] = {
    {"", "_ST"}, {"", "_TexelSize"}, {"", "_HDR"}, {"sampler", ""},
    {"uv", ""},  {"uv2", ""},        {"uv3", ""},  {"uv4", ""},
};

static void add_match(search *s, const sl_source *source, uint32_t offset) {
    sl_arena *arena = s->request->arena;
    sl_str path = sl_str_from_cstring(sl_path_to_absolute(arena, source->path));
    file_matches *file = sl_map_get(&s->files_by_path, path);
    if (!file) {
        file = SL_NEW(arena, file_matches);
        file->source = source;
        sl_map_put(arena, &s->files_by_path, path, file);
        SL_PUSH(arena, &s->files, file);
    }
    const uint64_t key[] = {(uintptr_t)file, offset};
    if (!sl_map_get(&s->matches, SL_KEY_OF(key))) {
        sl_map_put_copy(arena, &s->matches, SL_KEY_OF(key), file);
        SL_PUSH(arena, &file->offsets, offset);
    }
}

static bool is_same_declaration(sl_arena *arena, const sl_symbol *a, const sl_symbol *b) {
    sl_span left = a->declaration;
    sl_span right = b->declaration;
    return a->kind == b->kind && left.offset == right.offset &&
           (left.source == right.source ||
            (left.source && right.source &&
             sl_lsp_is_same_path(arena, left.source->path, right.source->path)));
}

/* The part of the file in which an unresolved name can refer to `symbol`; empty for any file. */
static sl_span get_scope(const sl_shaderlab *text, const sl_symbol *symbol) {
    if (!symbol->is_global && symbol->kind != SL_INDEX_FIELD) {
        return symbol->extent.source ? symbol->extent : symbol->declaration;
    }
    if (!text || symbol->declaration.source != text->name.span.source) {
        return (sl_span){0};
    }
    const sl_code_block *block = sl_lsp_find_code_block(text, symbol->declaration.offset);
    for (size_t i = 0; i < text->includes.count; i++) {
        block = block == &text->includes.items[i] ? NULL : block;
    }
    return block ? block->text : (sl_span){0};
}

static bool is_reference(const search *s, const sl_shader_check *check, sl_span span) {
    const sl_symbol *symbol = s->target.symbol;
    const sl_symbol *resolved = sl_symbol_index_find_reference(&check->index, span);
    if (resolved) {
        /* Each program declares a uniform again, and each branch of an #if may define a macro. */
        bool is_by_name = s->is_uniform
                              ? resolved->kind == SL_INDEX_UNIFORM
                              : symbol->kind == SL_INDEX_MACRO && resolved->kind == SL_INDEX_MACRO;
        return is_by_name || (symbol && is_same_declaration(s->request->arena, resolved, symbol));
    }
    bool is_member = sl_lsp_is_member_name(span.source->text, span.offset);
    bool is_shaderlab = check->text && span.source == check->text->name.span.source &&
                        !sl_lsp_find_code_block(check->text, span.offset);
    if (s->is_uniform) {
        const sl_property *property =
            is_shaderlab ? sl_properties_find(&check->text->properties,
                                              sl_str_copy(s->request->arena, s->target.name))
                         : NULL;
        bool is_declaration = property && property->span.offset == span.offset;
        return is_shaderlab ? is_declaration ||
                                  (span.offset && span.source->text.data[span.offset - 1] == '[')
                            : !is_member;
    }
    sl_span scope = get_scope(check->text, symbol);
    bool is_field = symbol->kind == SL_INDEX_FIELD || symbol->kind == SL_INDEX_METHOD;
    return !is_shaderlab && is_member == is_field &&
           (!scope.source ||
            (scope.source == span.source && sl_lsp_span_contains(scope, span.offset)));
}

static void search_source(search *s, const sl_shader_check *check, const sl_source *source) {
    sl_str name = s->target.name;
    bool has_derived_names =
        s->is_uniform && (!s->target.property || sl_property_is_texture(s->target.property));
    uint32_t cursor = 0;
    for (sl_str token; (token = sl_lsp_scan_token(source->text, &cursor)).length;) {
        const char *found = token.length >= name.length
                                ? memmem(token.data, token.length, name.data, name.length)
                                : NULL;
        if (!found) {
            continue;
        }
        uint32_t offset = (uint32_t)(found - source->text.data);
        sl_str prefix = {token.data, (size_t)(found - token.data)};
        sl_str suffix = {found + name.length, token.length - prefix.length - name.length};
        bool matches = token.length == name.length &&
                       is_reference(s, check, (sl_span){source, offset, (uint32_t)name.length});
        for (size_t i = 0; has_derived_names && i < SL_COUNT(derived_names); i++) {
            matches |= sl_str_is(prefix, derived_names[i].prefix) &&
                       sl_str_is(suffix, derived_names[i].suffix);
        }
        if (matches) {
            add_match(s, source, offset);
        }
    }
}

static void search_shader(search *s, const sl_shader_check *check) {
    sl_lsp_sources sources = sl_lsp_list_sources(s->request->arena, check);
    for (size_t i = 0; i < sources.count; i++) {
        if (memmem(sources.items[i]->text.data, sources.items[i]->text.length, s->target.name.data,
                   s->target.name.length)) {
            search_source(s, check, sources.items[i]);
        }
    }
}

/* A name in an include file is shared by every shader that includes the file, so a rename must
 * reach those too. */
static void search_including_shaders(search *s, const sl_shader_check *own) {
    sl_arena *arena = s->request->arena;
    sl_library *library = s->request->server->library;
    sl_map searched = {0};
    sl_map_put(arena, &searched, sl_str_from_cstring(sl_path_to_absolute(arena, own->shader->path)),
               s);
    for (size_t i = 0; i < s->files.count; i++) {
        const char *path = s->files.items[i]->source->path;
        sl_string_list shaders =
            sl_ends_with_nocase(path, ".shader")
                ? (sl_string_list){0}
                : sl_find_including_shaders(arena, path, sl_library_get_overlay(library));
        for (size_t j = 0; j < shaders.count; j++) {
            sl_str key = sl_str_from_cstring(sl_path_to_absolute(arena, shaders.items[j]));
            if (sl_map_get(&searched, key)) {
                continue;
            }
            sl_map_put(arena, &searched, key, s);
            sl_diags *ignored = sl_diags_create();
            sl_shader_check_desc desc = {key.data, SL_COVER_DEFAULT_VARIANT, .builds_index = true};
            sl_shader_check *check = sl_shader_check_run(library, &desc, ignored);
            sl_diags_destroy(ignored);
            size_t first_new = s->files.count;
            search_shader(s, check);
            for (size_t k = first_new; k < s->files.count; k++) {
                const sl_source *source = s->files.items[k]->source;
                s->files.items[k]->source = sl_source_create(
                    arena, sl_strdup(arena, source->path),
                    (sl_str){sl_str_copy(arena, source->text), source->text.length});
            }
            sl_shader_check_destroy(check);
        }
    }
}

static search create_search(sl_lsp_request *request) {
    search s = {request, sl_lsp_find_target(request)};
    s.is_uniform =
        s.target.property || (s.target.symbol && s.target.symbol->kind == SL_INDEX_UNIFORM);
    return s;
}

static bool is_declaration(const search *s, const sl_source *source, uint32_t offset) {
    const sl_span spans[] = {s->target.symbol ? s->target.symbol->declaration : (sl_span){0},
                             s->target.property ? s->target.property->span : (sl_span){0}};
    return (spans[0].source == source && spans[0].offset == offset) ||
           (spans[1].source == source && spans[1].offset == offset);
}

void sl_lsp_handle_references(sl_lsp_request *request) {
    search s = create_search(request);
    if (!s.target.symbol && !s.target.property) {
        return;
    }
    search_shader(&s, sl_lsp_get_analysis(request));
    const sl_json *option =
        sl_json_find(request->arena, request->params, "/context/includeDeclaration");
    bool includes_declaration = !option || option->kind != SL_JSON_BOOL || option->boolean;
    sl_json_begin_array(&request->json, "result");
    for (size_t i = 0; i < s.files.count; i++) {
        const file_matches *file = s.files.items[i];
        for (size_t j = 0; j < file->offsets.count; j++) {
            if (includes_declaration || !is_declaration(&s, file->source, file->offsets.items[j])) {
                sl_lsp_write_location(request, NULL,
                                      (sl_span){file->source, file->offsets.items[j],
                                                (uint32_t)s.target.name.length});
            }
        }
    }
    sl_json_end_array(&request->json);
}

static bool check_renamable(sl_lsp_request *request, sl_lsp_target target) {
    const sl_symbol *symbol = target.symbol;
    if (!symbol && !target.property) {
        request->error = "there is no symbol at the cursor";
    } else if (symbol &&
               (!sl_span_spells(symbol->declaration, symbol->name) ||
                symbol->declaration.source->builtin ||
                sl_lsp_is_extracted_path(request->arena, symbol->declaration.source->path))) {
        request->error = sl_format(
            request->arena,
            "'%s' is declared by built-in code or by a macro, and cannot be renamed", symbol->name);
    }
    return !request->error;
}

void sl_lsp_handle_prepare_rename(sl_lsp_request *request) {
    sl_lsp_target target = sl_lsp_find_target(request);
    sl_str text = request->document->text;
    if (check_renamable(request, target)) {
        sl_lsp_write_range(request, "result", text, (uint32_t)(target.name.data - text.data),
                           (uint32_t)target.name.length);
    }
}

static bool is_name_taken(const search *s, const sl_shader_check *check, const char *name) {
    const sl_symbol *renamed = s->target.symbol;
    if (s->is_uniform && check->text && sl_properties_find(&check->text->properties, name)) {
        return true;
    }
    for (size_t i = 0; i < check->index.symbols.count; i++) {
        const sl_symbol *other = check->index.symbols.items[i];
        if (strcmp(other->name, name) != 0 || other == renamed) {
            continue;
        }
        if (renamed && (renamed->kind == SL_INDEX_FIELD || other->kind == SL_INDEX_FIELD)) {
            if (renamed->parent && renamed->parent == other->parent) {
                return true;
            }
        } else if (other->is_global || (renamed && other->extent.source == renamed->extent.source &&
                                        other->extent.offset == renamed->extent.offset)) {
            return true;
        }
    }
    return false;
}

void sl_lsp_handle_rename(sl_lsp_request *request) {
    search s = create_search(request);
    const sl_shader_check *check = sl_lsp_get_analysis(request);
    const char *name = sl_lsp_get_string(request, "/newName");
    if (!check_renamable(request, s.target)) {
        return;
    }
    if (!*name || isdigit((unsigned char)*name) ||
        sl_lsp_get_identifier_at(sl_str_from_cstring(name), 0).length != strlen(name)) {
        request->error = sl_format(request->arena, "'%s' is not an identifier", name);
        return;
    }
    if (is_name_taken(&s, check, name)) {
        request->error = sl_format(request->arena, "'%s' is already declared", name);
        return;
    }
    search_shader(&s, check);
    if (s.is_uniform || s.target.symbol->is_global || s.target.symbol->kind == SL_INDEX_FIELD) {
        search_including_shaders(&s, check);
    }
    sl_json_writer *json = &request->json;
    sl_json_begin_object(json, "result");
    sl_json_begin_object(json, "changes");
    for (size_t i = 0; i < s.files.count; i++) {
        const file_matches *file = s.files.items[i];
        sl_json_begin_array(json, sl_lsp_path_to_uri(request, file->source->path));
        for (size_t j = 0; j < file->offsets.count; j++) {
            sl_json_begin_object(json, NULL);
            sl_lsp_write_range(request, "range", file->source->text, file->offsets.items[j],
                               (uint32_t)s.target.name.length);
            sl_json_write_string(json, "newText", name);
            sl_json_end_object(json);
        }
        sl_json_end_array(json);
    }
    sl_json_end_object(json);
    sl_json_end_object(json);
}
