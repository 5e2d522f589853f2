#include "compiler/preprocess/source_cache.h"

#include "base/embedded.h"
#include "compiler/preprocess/pipeline_library.h"
#include "project/layout.h"

#include <string.h>

#define BUILT_IN_INCLUDES SL_EMBEDDED_ROOT "/include"

static const char *const directive_names[SL_DIRECTIVE_UNKNOWN] = {
    [SL_DIRECTIVE_IF] = "if",
    [SL_DIRECTIVE_IFDEF] = "ifdef",
    [SL_DIRECTIVE_IFNDEF] = "ifndef",
    [SL_DIRECTIVE_ELIF] = "elif",
    [SL_DIRECTIVE_ELSE] = "else",
    [SL_DIRECTIVE_ENDIF] = "endif",
    [SL_DIRECTIVE_DEFINE] = "define",
    [SL_DIRECTIVE_UNDEF] = "undef",
    [SL_DIRECTIVE_INCLUDE] = "include",
    [SL_DIRECTIVE_INCLUDE_WITH_PRAGMAS] = "include_with_pragmas",
    [SL_DIRECTIVE_PRAGMA] = "pragma",
    [SL_DIRECTIVE_ERROR] = "error",
    [SL_DIRECTIVE_WARNING] = "warning",
    [SL_DIRECTIVE_IGNORED] = "line",
};

void sl_directive_suggest(sl_diag *diag, sl_str unknown_name) {
    sl_suggestion nearest = {.wanted = unknown_name};
    for (size_t i = 0; i < SL_COUNT(directive_names); i++) {
        sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(directive_names[i]));
    }
    sl_diag_suggest(diag, &nearest);
}

sl_str sl_tokens_to_text(sl_arena *arena, sl_token_range tokens) {
    sl_buf text = {.arena = arena};
    for (const sl_token *token = tokens.at; token < tokens.end; token++) {
        sl_buf_add(&text, token > tokens.at && token->space_before ? " " : "");
        sl_buf_add_str(&text, token->atom->text);
    }
    return sl_buf_to_str(&text);
}

static sl_directive_kind get_directive_kind(const sl_token *name) {
    sl_str text = name->atom->text;
    for (size_t i = 0; i < SL_COUNT(directive_names); i++) {
        if (text.data[0] == directive_names[i][0] && strcmp(text.data, directive_names[i]) == 0) {
            return i;
        }
    }
    bool marks_line = name->kind == SL_TOKEN_NUMBER || sl_str_is(text, "LINE");
    bool is_glsl = sl_str_is(text, "version") || sl_str_is(text, "extension");
    return marks_line || is_glsl ? SL_DIRECTIVE_IGNORED : SL_DIRECTIVE_UNKNOWN;
}

static void index_directives(sl_arena *arena, sl_lexed_source *text) {
    const sl_token *end = text->lexed.tokens.items + text->lexed.tokens.count;
    for (const sl_token *hash = text->lexed.tokens.items; hash < end; hash++) {
        if (hash->punct != SL_P_HASH || !hash->starts_line) {
            continue;
        }
        const sl_token *line_end = hash + 1;
        while (line_end < end && !line_end->starts_line) {
            line_end++;
        }
        const sl_token *name = line_end > hash + 1 ? hash + 1 : hash;
        sl_directive_kind kind = name == hash ? SL_DIRECTIVE_IGNORED : get_directive_kind(name);
        SL_PUSH(arena, &text->directives, (sl_directive){kind, hash, name, {name + 1, line_end}});
    }
}

static sl_lexed_source *create_text(sl_preprocessor *preprocessor, sl_span span,
                                    const char *directory, bool is_users) {
    static const char opt_out[] = "UNITY_SHADER_NO_UPGRADE";
    sl_arena *arena = preprocessor->arena;
    sl_lexed_source *text = SL_NEW(arena, sl_lexed_source);
    size_t room = SL_MAX_TOKENS - (span.source->builtin ? 0 : preprocessor->user_token_count);
    *text = (sl_lexed_source){span, directory, sl_lex(arena, &preprocessor->atoms, span, room)};
    preprocessor->user_token_count += span.source->builtin ? 0 : text->lexed.tokens.count;
    sl_str whole = span.source->text;
    preprocessor->skips_upgrades |= is_users && sl_text_mentions_urp(whole);
    if (is_users && !preprocessor->skips_upgrades &&
        !memmem(whole.data, whole.length, opt_out, strlen(opt_out))) {
        sl_upgrades_apply(preprocessor->upgrades, arena, &text->lexed.tokens);
    }
    index_directives(arena, text);
    return text;
}

sl_lexed_source *sl_source_cache_get_block(sl_preprocessor *preprocessor, sl_span block) {
    sl_lexed_source *text = sl_map_get(&preprocessor->blocks, SL_KEY_OF(block));
    if (!text) {
        bool is_users = !block.source->builtin;
        bool is_generated = !is_users && !sl_path_is_embedded(block.source->path);
        const char *directory =
            is_generated ? preprocessor->shader_directory
                         : sl_path_get_directory(preprocessor->arena, block.source->path);
        text = create_text(preprocessor, block, directory, is_users);
        sl_map_put(preprocessor->arena, &preprocessor->blocks, SL_KEY_OF(text->span), text);
    }
    return text;
}

static sl_lexed_source *load_file(sl_preprocessor *preprocessor, const char *path, sl_span at,
                                  sl_diags *diags) {
    sl_arena *arena = preprocessor->arena;
    sl_str key =
        sl_str_from_cstring(sl_path_is_embedded(path) ? path : sl_path_to_absolute(arena, path));
    sl_lexed_source *text = sl_map_get(&preprocessor->files, key);
    if (text) {
        return text;
    }
    sl_read_desc file = {.path = path, .reads = preprocessor->desc.reads, .reference_span = at};
    const sl_source *source = sl_file_overlay_read(arena, preprocessor->desc.overlay, &file, diags);
    if (!source) {
        return NULL;
    }
    const char *directory = sl_path_get_directory(arena, path);
    /* Unity never rewrites its own includes, which declare what an upgrade would remove. */
    bool is_unitys = source->builtin ||
                     sl_path_exists(sl_path_join(arena, directory, "UnityShaderVariables.cginc"));
    sl_span whole = {source, 0, (uint32_t)source->text.length};
    text = create_text(preprocessor, whole, directory, !is_unitys);
    sl_map_put(arena, &preprocessor->files, key, text);
    return text;
}

static void add_search_directory(sl_arena *arena, sl_string_list *directories,
                                 const char *directory) {
    if (directory && !sl_string_list_contains(directories, directory)) {
        SL_PUSH(arena, directories, directory);
    }
}

static sl_string_list list_search_directories(const sl_preprocessor *preprocessor,
                                              const char *directory) {
    sl_arena *arena = preprocessor->arena;
    sl_string_list directories = {0};
    add_search_directory(arena, &directories, directory);
    add_search_directory(arena, &directories, preprocessor->project_root);
    for (size_t i = 0; i < preprocessor->desc.include_directories.count; i++) {
        add_search_directory(arena, &directories, preprocessor->desc.include_directories.items[i]);
    }
    add_search_directory(arena, &directories, BUILT_IN_INCLUDES);
    /* FXC also lets a nested include name a file beside the shader. */
    add_search_directory(arena, &directories, preprocessor->shader_directory);
    return directories;
}

/* The project's own package is preferred, then one that -I names, then the embedded replacement. */
static const char *find_package(const sl_preprocessor *preprocessor, const char *directory,
                                const char *package) {
    sl_arena *arena = preprocessor->arena;
    const sl_string_list *includes = &preprocessor->desc.include_directories;
    const char *home =
        sl_path_is_embedded(directory) ? NULL : sl_project_find_package(arena, directory, package);
    if (!home && preprocessor->project_root) {
        home = sl_project_find_package(arena, preprocessor->project_root, package);
    }
    for (size_t i = 0; !home && i < includes->count; i++) {
        home = sl_project_find_package(arena, includes->items[i], package);
    }
    return home ? home : sl_pipeline_library_find_directory(sl_str_from_cstring(package));
}

static const char *find_in_package(sl_preprocessor *preprocessor, const char *directory,
                                   const char *name, sl_span at, sl_diags *diags) {
    static const char prefix[] = "Packages/";
    const char *slash = sl_starts_with(name, prefix) ? strchr(name + strlen(prefix), '/') : NULL;
    if (!slash || sl_text_mentions_hdrp(sl_str_from_cstring(name))) {
        return NULL;
    }
    sl_arena *arena = preprocessor->arena;
    const char *start = name + strlen(prefix);
    const char *package = sl_str_copy(arena, (sl_str){start, (size_t)(slash - start)});
    const char *home = sl_map_get(&preprocessor->packages, sl_str_from_cstring(package));
    if (!home) {
        home = find_package(preprocessor, directory, package);
        sl_map_put(arena, &preprocessor->packages, sl_str_from_cstring(package), (void *)home);
    }
    return home ? sl_path_find(arena, home, slash + 1, preprocessor->desc.reads, at, diags) : NULL;
}

static void report_missing(sl_arena *arena, const sl_string_list *directories, const char *name,
                           sl_span at, sl_diags *diags) {
    sl_str text = sl_str_from_cstring(name);
    if (sl_text_mentions_hdrp(text)) {
        sl_diag_error(diags, SL_E_UNSUPPORTED, at, SL_HDRP_MESSAGE);
        return;
    }
    if (sl_text_mentions_urp(text) || strstr(name, "com.unity.render-pipelines.core")) {
        sl_diag_help(sl_diag_error(diags, SL_E_INCLUDE_NOT_FOUND, at,
                                   "cannot find include '%s' in the URP library", name),
                     "if Unity's package has this file, name the package's directory with -I");
        return;
    }
    sl_diag *diag =
        sl_diag_error(diags, SL_E_INCLUDE_NOT_FOUND, at, "cannot find include '%s'", name);
    sl_suggestion nearest = {.wanted = sl_str_from_cstring(name)};
    for (size_t i = 0; i < sl_embedded_file_count; i++) {
        if (sl_starts_with(sl_embedded_files[i].path, BUILT_IN_INCLUDES "/")) {
            sl_suggestion_add_candidate(
                &nearest, sl_str_from_cstring(sl_path_get_name(sl_embedded_files[i].path)));
        }
    }
    sl_diag_suggest(diag, &nearest);
    sl_buf list = {.arena = arena};
    for (size_t i = 0; i < directories->count; i++) {
        sl_buf_printf(&list, "%s'%s'", i ? ", " : "", directories->items[i]);
    }
    sl_diag_help(diag, "searched %s; add a directory with -I", sl_buf_to_str(&list).data);
}

/* `is_ambiguous` is set if several files match that differ only in letter case. */
static const char *find_in_directory(const sl_preprocessor *preprocessor, const char *directory,
                                     const char *name, sl_span at, bool *is_ambiguous,
                                     sl_diags *diags) {
    sl_arena *arena = preprocessor->arena;
    const sl_file_overlay *overlay = preprocessor->desc.overlay;
    const char *joined = overlay ? sl_path_join(arena, directory, name) : NULL;
    if (joined && sl_file_overlay_find(arena, overlay, joined)) {
        return joined;
    }
    sl_diags *errors = sl_diags_create();
    const char *path = sl_path_find(arena, directory, name, preprocessor->desc.reads, at, errors);
    *is_ambiguous = errors->error_count > 0;
    sl_diags_append(diags, errors);
    sl_diags_destroy(errors);
    return path;
}

static const char *find_include(sl_preprocessor *preprocessor, const char *directory,
                                const char *name, sl_span at, sl_diags *diags) {
    sl_arena *arena = preprocessor->arena;
    sl_string_list directories = list_search_directories(preprocessor, directory);
    /* To Unity, a leading slash before these means the project's root. */
    name += sl_starts_with(name, "/Assets/") || sl_starts_with(name, "/Packages/");

    for (size_t i = 0; i < directories.count; i++) {
        bool is_ambiguous = false;
        const char *path =
            find_in_directory(preprocessor, directories.items[i], name, at, &is_ambiguous, diags);
        if (path || is_ambiguous) {
            return path;
        }
    }
    const char *path = find_in_package(preprocessor, directory, name, at, diags);
    if (!path) {
        report_missing(arena, &directories, name, at, diags);
    }
    return path;
}

sl_lexed_source *sl_source_cache_find_include(sl_preprocessor *preprocessor, const char *directory,
                                              const char *name, sl_span at, sl_diags *diags) {
    const sl_atom *pair[] = {sl_atoms_intern(&preprocessor->atoms, sl_str_from_cstring(directory)),
                             sl_atoms_intern(&preprocessor->atoms, sl_str_from_cstring(name))};
    sl_lexed_source *text = sl_map_get(&preprocessor->includes, SL_KEY_OF(pair));
    if (!text) {
        sl_arena *arena = preprocessor->arena;
        const char *path = find_include(preprocessor, directory, name, at, diags);
        text = path ? load_file(preprocessor, path, at, diags) : NULL;
        sl_str key = {sl_copy(arena, pair, 1, sizeof pair), sizeof pair};
        sl_map_put(arena, &preprocessor->includes, key, text);
    }
    return text;
}
