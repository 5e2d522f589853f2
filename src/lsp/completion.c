/* completion.c: completes code. The checker finds what is visible at a marker that replaces the
 * identifier at the cursor, so scopes, macros and the types of expressions are exact. */
#include "base/embedded.h"
#include "lsp/documentation.h"
#include "lsp/server.h"
#include "platform/clock.h"
#include "platform/filesystem.h"

#include <ctype.h>
#include <string.h>

/* How long other variants are searched for a cursor in an inactive branch. */
enum { MARKER_TIMEOUT_MS = 150 };

static const char keywords[] = "break case cbuffer centroid const continue default discard do else "
                               "false for if in inline inout "
                               "namespace nointerpolation noperspective out return static struct "
                               "switch true typedef uniform while";
static const char numeric_types[] =
    "bool bool2 bool3 bool4 int int2 int3 int4 uint uint2 uint3 uint4 float float2 float3 float4 "
    "float2x2 float3x3 float4x4 "
    "half half2 half3 half4 half2x2 half3x3 half4x4 fixed fixed2 fixed3 fixed4";
static const char directives[] =
    "define elif else endif error if ifdef ifndef include include_with_pragmas pragma undef";
static const char pragmas[] =
    "vertex fragment geometry hull domain surface target require multi_compile multi_compile_local "
    "shader_feature "
    "shader_feature_local multi_compile_fog multi_compile_fwdbase multi_compile_fwdadd "
    "multi_compile_fwdadd_fullshadows "
    "multi_compile_instancing multi_compile_shadowcaster multi_compile_particles skip_variants "
    "only_renderers exclude_renderers once";
static const char surface_options[] =
    "Standard StandardSpecular Lambert BlinnPhong alpha:fade alpha:premul keepalpha addshadow "
    "fullforwardshadows noshadow "
    "noambient novertexlights nolightmap nofog noforwardadd vertex: finalcolor: alphatest: "
    "tessellate:";
static const char semantics[] =
    "POSITION NORMAL TANGENT COLOR TEXCOORD0 TEXCOORD1 TEXCOORD2 TEXCOORD3 TEXCOORD4 TEXCOORD5 "
    "TEXCOORD6 TEXCOORD7 "
    "SV_POSITION SV_Target SV_Depth SV_VertexID SV_InstanceID SV_IsFrontFace VFACE";

void sl_lsp_add_item(sl_lsp_completer *completer, const char *label, sl_lsp_item_kind kind,
                     const char *detail, const char *description) {
    sl_lsp_request *request = completer->request;
    sl_json_writer *json = &request->json;
    if (sl_map_get(&completer->labels, sl_str_from_cstring(label))) {
        return;
    }
    sl_map_put_copy(request->arena, &completer->labels, sl_str_from_cstring(label), completer);
    sl_json_begin_object(json, NULL);
    sl_json_write_string(json, "label", label);
    sl_json_write_integer(json, "kind", kind);
    if (detail && !strchr(detail, '\n')) {
        sl_json_write_string(json, "detail", detail);
    }
    if (description) {
        sl_json_write_string(json, "documentation", description);
    }
    if (completer->replaced.data) {
        sl_str text = request->document->text;
        sl_json_begin_object(json, "textEdit");
        sl_lsp_write_range(request, "range", text, (uint32_t)(completer->replaced.data - text.data),
                           (uint32_t)completer->replaced.length);
        sl_json_write_string(json, "newText", label);
        sl_json_end_object(json);
    }
    sl_json_end_object(json);
}

void sl_lsp_add_items(sl_lsp_completer *completer, const char *labels, sl_lsp_item_kind kind) {
    sl_string_list list = {0};
    sl_split(completer->request->arena, labels, " ", &list);
    for (size_t i = 0; i < list.count; i++) {
        sl_lsp_add_item(completer, list.items[i], kind, NULL, NULL);
    }
}

static void add_symbol(sl_lsp_completer *completer, const sl_symbol *symbol) {
    static const sl_lsp_item_kind kinds[] = {
        [SL_INDEX_MACRO] = SL_LSP_ITEM_CONSTANT,     [SL_INDEX_UNIFORM] = SL_LSP_ITEM_VARIABLE,
        [SL_INDEX_VARIABLE] = SL_LSP_ITEM_VARIABLE,  [SL_INDEX_FIELD] = SL_LSP_ITEM_FIELD,
        [SL_INDEX_FUNCTION] = SL_LSP_ITEM_FUNCTION,  [SL_INDEX_METHOD] = SL_LSP_ITEM_METHOD,
        [SL_INDEX_TYPE] = SL_LSP_ITEM_STRUCT,        [SL_INDEX_NAMESPACE] = SL_LSP_ITEM_MODULE,
        [SL_INDEX_INTRINSIC] = SL_LSP_ITEM_FUNCTION,
    };
    const sl_source *source = symbol->declaration.source;
    bool is_builtin = !source || source->builtin;
    /* Unity does not have the private helpers of our includes. */
    if (sl_starts_with(symbol->name, "shadelab_") || sl_starts_with(symbol->name, "SHADELAB_") ||
        (is_builtin && sl_ends_with_nocase(symbol->name, "_INCLUDED"))) {
        return;
    }
    const sl_lsp_documentation *entry =
        is_builtin && symbol->is_global
            ? sl_lsp_find_documentation(sl_str_from_cstring(symbol->name), false)
            : NULL;
    const char *detail = symbol->detail || !entry ? symbol->detail : entry->signature;
    sl_lsp_add_item(completer, symbol->name, kinds[symbol->kind],
                    symbol->kind == SL_INDEX_MACRO && is_builtin ? NULL : detail,
                    entry ? entry->description : NULL);
}

static void add_symbols_of_kinds(sl_lsp_completer *completer, const sl_symbol_index *index,
                                 unsigned kind_mask) {
    for (size_t i = 0; i < index->symbols.count; i++) {
        if (index->symbols.items[i]->is_global &&
            (kind_mask >> index->symbols.items[i]->kind & 1)) {
            add_symbol(completer, index->symbols.items[i]);
        }
    }
}

/* The prefixes of each set of letters, and each extension of the swizzle typed so far. */
static void add_swizzles(sl_lsp_completer *completer, const sl_completions *found, sl_str typed) {
    static const char *const sets[] = {"xyzw", "rgba"};
    sl_arena *arena = completer->request->arena;
    for (int i = 0; i < found->row_count * found->column_count; i++) {
        sl_lsp_add_items(
            completer, sl_format(arena, "_m%d%d", i / found->column_count, i % found->column_count),
            SL_LSP_ITEM_FIELD);
    }
    for (size_t set = 0; set < SL_COUNT(sets) && !found->row_count; set++) {
        const char *letters = sl_str_copy(arena, (sl_str){sets[set], (size_t)found->column_count});
        bool extends_typed =
            typed.length < 4 && strspn(sl_str_copy(arena, typed), letters) == typed.length;
        for (int i = 0; i < found->column_count; i++) {
            sl_lsp_add_items(completer, sl_format(arena, "%c %.*s", letters[i], i + 1, letters),
                             SL_LSP_ITEM_FIELD);
            if (extends_typed) {
                sl_lsp_add_items(completer,
                                 sl_format(arena, "%.*s %.*s%c", SL_STR_ARG(typed),
                                           SL_STR_ARG(typed), letters[i]),
                                 SL_LSP_ITEM_FIELD);
            }
        }
    }
}

static void add_methods(sl_lsp_completer *completer, const sl_lsp_documentation *entry) {
    for (; entry->name; entry++) {
        sl_lsp_add_item(completer, entry->name, SL_LSP_ITEM_METHOD, entry->signature,
                        entry->description);
    }
}

static bool is_searching(const sl_shader_check *check, void *deadline_ms) {
    return !check->index.completions.context &&
           (!check->variant_count || sl_clock_get_ms() < *(double *)deadline_ms);
}

static sl_shader_check *analyze_with_marker(sl_lsp_request *request, sl_str word) {
    sl_lsp_server *server = request->server;
    sl_lsp_document *document = request->document;
    double deadline_ms = 0;
    sl_shader_check_desc desc = {sl_lsp_get_shader_path(server, document),
                                 SL_COVER_EACH_KEYWORD,
                                 .builds_index = true,
                                 .program_offset = document->is_shader ? request->offset : 0,
                                 .should_continue = is_searching,
                                 .context = &deadline_ms};
    sl_str original = document->text;
    sl_buf marked = {.arena = request->arena};
    sl_buf_add_str(&marked, (sl_str){original.data, (size_t)(word.data - original.data)});
    sl_buf_add(&marked, SL_CURSOR_MARKER);
    sl_buf_add(&marked, word.data + word.length);
    desc.program_offset = desc.program_offset ? (uint32_t)(word.data - original.data) : 0;
    document->text = sl_buf_to_str(&marked);
    sl_diags *ignored = sl_diags_create();
    deadline_ms = sl_clock_get_ms() + MARKER_TIMEOUT_MS;
    sl_shader_check *check = sl_shader_check_run(server->library, &desc, ignored);
    sl_diags_destroy(ignored);
    document->text = original;
    return check;
}

static void complete_expression(sl_lsp_completer *completer, sl_str word) {
    sl_lsp_request *request = completer->request;
    sl_str text = request->document->text;
    uint32_t start = (uint32_t)(word.data - text.data);
    sl_shader_check *check = analyze_with_marker(request, word);
    const sl_completions *found = &check->index.completions;
    for (size_t i = 0; i < found->symbols.count; i++) {
        add_symbol(completer, found->symbols.items[i]);
    }
    if (found->context == SL_COMPLETE_MEMBER) {
        add_swizzles(completer, found, (sl_str){word.data, request->offset - start});
    } else if (found->context == SL_COMPLETE_TEXTURE_METHOD ||
               found->context == SL_COMPLETE_STREAM_METHOD) {
        add_methods(completer, found->context == SL_COMPLETE_TEXTURE_METHOD
                                   ? sl_lsp_texture_methods
                                   : sl_lsp_stream_methods);
    } else if (!sl_lsp_is_member_name(text, start)) {
        bool is_semantic =
            !found->context && memchr(completer->line.data, ':', completer->line.length);
        if (is_semantic) {
            sl_lsp_add_items(completer, semantics, SL_LSP_ITEM_ENUM_MEMBER);
        } else {
            add_symbols_of_kinds(completer, &check->index,
                                 found->context ? 1U << SL_INDEX_MACRO : ~0U);
            sl_lsp_add_items(completer, keywords, SL_LSP_ITEM_KEYWORD);
            sl_lsp_add_items(completer, numeric_types, SL_LSP_ITEM_STRUCT);
        }
        /* A property is often declared before its uniform. */
        for (size_t i = 0; check->text && !is_semantic && i < check->text->properties.count; i++) {
            const sl_property *property = &check->text->properties.items[i];
            sl_lsp_add_item(completer, property->name, SL_LSP_ITEM_PROPERTY, property->label, NULL);
        }
    }
    sl_shader_check_destroy(check);
}

static void add_directory_entries(sl_lsp_completer *completer, const char *root,
                                  const char *relative) {
    sl_arena *arena = completer->request->arena;
    const char *directory = sl_path_join(arena, root, *relative ? relative : ".");
    sl_directory_entries entries = {0};
    sl_directory_read(arena, directory, &entries);
    for (size_t i = 0; i < entries.count; i++) {
        const char *name = entries.items[i].name;
        if (sl_path_is_shader_include(name)) {
            sl_lsp_add_item(completer, name, SL_LSP_ITEM_FILE, NULL, NULL);
        } else if (name[0] != '.' && sl_path_is_directory(sl_path_join(arena, directory, name))) {
            sl_lsp_add_item(completer, name, SL_LSP_ITEM_FOLDER, NULL, NULL);
        }
    }
}

static void add_embedded_entries(sl_lsp_completer *completer, const char *root,
                                 const char *relative) {
    sl_arena *arena = completer->request->arena;
    const char *prefix = sl_format(arena, "%s/%s", root, relative);
    for (size_t i = 0; i < sl_embedded_file_count; i++) {
        const char *path = sl_embedded_files[i].path;
        if (sl_starts_with(path, prefix) && sl_path_is_shader_include(path) &&
            !sl_starts_with(path + strlen(prefix), "shadelab/")) {
            sl_str name = {path + strlen(prefix), strcspn(path + strlen(prefix), "/")};
            sl_lsp_add_item(completer, sl_str_copy(arena, name),
                            name.data[name.length] ? SL_LSP_ITEM_FOLDER : SL_LSP_ITEM_FILE,
                            "built-in", NULL);
        }
    }
}

static void complete_include(sl_lsp_completer *completer, sl_str typed) {
    sl_lsp_request *request = completer->request;
    sl_arena *arena = request->arena;
    const char *slash = memrchr(typed.data, '/', typed.length);
    const char *name = slash ? slash + 1 : typed.data;
    const char *relative = sl_str_copy(arena, (sl_str){typed.data, (size_t)(name - typed.data)});
    completer->replaced = (sl_str){name, typed.length - (size_t)(name - typed.data)};
    add_directory_entries(completer, sl_path_get_directory(arena, request->document->path),
                          relative);
    const char *project_root = sl_path_find_project_root(arena, request->document->path);
    if (project_root && *relative) {
        add_directory_entries(completer, project_root, relative);
    } else if (project_root) {
        sl_lsp_add_items(completer, "Assets Packages", SL_LSP_ITEM_FOLDER);
    }
    const sl_string_list *directories = request->server->desc.include_directories;
    for (size_t i = 0; directories && i < directories->count; i++) {
        add_directory_entries(completer, directories->items[i], relative);
    }
    add_embedded_entries(completer, SL_EMBEDDED_ROOT "/include", relative);
}

/* Returns false for a #define, whose body is code. */
static bool complete_directive(sl_lsp_completer *completer, sl_str word) {
    sl_lsp_request *request = completer->request;
    sl_str line = completer->line;
    const char *quote = memchr(line.data, '"', line.length);
    sl_string_list words = {0};
    sl_split(
        request->arena,
        sl_str_copy(request->arena, (sl_str){line.data + 1, (size_t)(word.data - line.data - 1)}),
        " \t\"", &words);
    const char *directive = words.count ? words.items[0] : "";
    bool is_pragma = strcmp(directive, "pragma") == 0;
    if (!words.count) {
        sl_lsp_add_items(completer, directives, SL_LSP_ITEM_KEYWORD);
    } else if (sl_starts_with(directive, "include")) {
        sl_str typed = {quote ? quote + 1 : NULL,
                        quote ? line.length - (size_t)(quote + 1 - line.data) : 0};
        if (quote && !memchr(typed.data, '"', typed.length)) {
            complete_include(completer, typed);
        }
    } else if (is_pragma && words.count == 1) {
        sl_lsp_add_items(completer, pragmas, SL_LSP_ITEM_KEYWORD);
    } else if (is_pragma && strcmp(words.items[1], "target") == 0) {
        sl_lsp_add_items(completer, "2.0 2.5 3.0 3.5 4.0 4.5 4.6 5.0", SL_LSP_ITEM_ENUM_MEMBER);
    } else if (is_pragma && words.count > 2 && strcmp(words.items[1], "surface") == 0 &&
               word.data[-1] != ':') {
        sl_lsp_add_items(completer, surface_options, SL_LSP_ITEM_ENUM_MEMBER);
    } else if (strcmp(directive, "define") != 0) {
        bool names_function = is_pragma && !strchr(words.items[1], '_');
        add_symbols_of_kinds(completer, &sl_lsp_get_analysis(request)->index,
                             1U << (names_function ? SL_INDEX_FUNCTION : SL_INDEX_MACRO));
    } else {
        return false;
    }
    return true;
}

static bool is_in_comment(sl_str text, uint32_t offset) {
    uint32_t token_end = 0;
    for (uint32_t cursor = 0; sl_lsp_scan_token(text, &cursor).length && cursor <= offset;) {
        token_end = cursor;
    }
    /* Only whitespace, strings, comments and the start of a word lie between the two. */
    for (const char *c = text.data + token_end; c < text.data + offset; c++) {
        const char *end = NULL;
        if (c[0] == '"') {
            c += 1 + strcspn(c + 1, "\"\r\n");
        } else if (c[0] == '/' && c[1] == '/') {
            end = c + strcspn(c, "\r\n");
        } else if (c[0] == '/' && c[1] == '*') {
            end = strstr(c + 2, "*/");
            end = end ? end + 1 : text.data + text.length;
        }
        if (end && end >= text.data + offset) {
            return true;
        }
        c = end ? end : c;
    }
    return false;
}

static void complete(sl_lsp_completer *completer) {
    sl_lsp_request *request = completer->request;
    const sl_lsp_document *document = request->document;
    sl_str word = sl_lsp_get_identifier_at(document->text, request->offset);
    if (document->is_shader) {
        sl_diags *ignored = sl_diags_create();
        const sl_shaderlab *text = sl_shaderlab_parse_partial(
            request->arena, sl_source_create(request->arena, document->path, document->text),
            ignored);
        sl_diags_destroy(ignored);
        if (!sl_lsp_find_code_block(text, request->offset)) {
            sl_lsp_complete_shaderlab(completer, text);
            return;
        }
    }
    if (completer->line.length && completer->line.data[0] == '#' &&
        complete_directive(completer, word)) {
        return;
    }
    /* The dot of a number and an opening bracket or quote trigger nothing in code. */
    const char *trigger = sl_lsp_get_string(request, "/context/triggerCharacter");
    uint32_t start = (uint32_t)(word.data - document->text.data);
    sl_str operand =
        start && word.data[-1] == '.' ? sl_lsp_get_identifier_at(document->text, start - 1) : word;
    if ((!*trigger || *trigger == '.') &&
        !(operand.length && isdigit((unsigned char)operand.data[0]))) {
        complete_expression(completer, word);
    }
}

void sl_lsp_handle_completion(sl_lsp_request *request) {
    sl_str text = request->document->text;
    uint32_t start = sl_lsp_find_line_start(text, request->offset);
    start = SL_MIN(start + (uint32_t)strspn(text.data + start, " \t"), request->offset);
    sl_lsp_completer completer = {request, {text.data + start, request->offset - start}};
    sl_json_begin_array(&request->json, "result");
    if (!is_in_comment(text, request->offset)) {
        complete(&completer);
    }
    sl_json_end_array(&request->json);
}
