#include "compiler/preprocess/state.h"

#include <string.h>

sl_preprocessor *sl_preprocessor_create(sl_arena *arena, const sl_preprocessor_desc *desc) {
    enum { USUAL_OUTPUT_COUNT = 8192 };
    sl_preprocessor *preprocessor = SL_NEW(arena, sl_preprocessor);
    *preprocessor = (sl_preprocessor){
        .arena = arena,
        .desc = *desc,
        .shader_directory = sl_path_get_directory(arena, desc->shader_path),
        .project_root = sl_path_find_project_root(arena, desc->shader_path),
        .last_output_count = USUAL_OUTPUT_COUNT,
    };
    sl_atoms_init(&preprocessor->atoms, arena);
    preprocessor->upgrades = sl_upgrades_create(&preprocessor->atoms);
    preprocessor->defined =
        sl_preprocessor_intern_atom(preprocessor, sl_str_from_cstring("defined"));
    preprocessor->line = sl_preprocessor_intern_atom(preprocessor, sl_str_from_cstring("__LINE__"));
    preprocessor->file = sl_preprocessor_intern_atom(preprocessor, sl_str_from_cstring("__FILE__"));
    return preprocessor;
}

const sl_atom *sl_preprocessor_intern_atom(sl_preprocessor *preprocessor, sl_str text) {
    return sl_atoms_intern(&preprocessor->atoms, text);
}

size_t sl_preprocessor_get_atom_count(const sl_preprocessor *preprocessor) {
    return preprocessor->atoms.by_id.count;
}

bool sl_preprocessor_has_identifier(sl_preprocessor *preprocessor, const char *name) {
    return sl_atoms_contain(&preprocessor->atoms, sl_str_from_cstring(name));
}

uint64_t sl_preprocessor_get_run_count(const sl_preprocessor *preprocessor) {
    return preprocessor->run_count;
}

void sl_preprocessor_watch(sl_preprocessor *preprocessor, const char *macro_name) {
    sl_atom_get_entry(sl_atoms_intern(&preprocessor->atoms, sl_str_from_cstring(macro_name)))
        ->is_special = true;
}

bool sl_preprocessor_was_tested(sl_preprocessor *preprocessor, const char *macro_name,
                                uint64_t first_run) {
    const sl_atom *atom = sl_atoms_intern(&preprocessor->atoms, sl_str_from_cstring(macro_name));
    return sl_atom_get_entry(atom)->tested_in_run >= first_run;
}

static void clear_macros(sl_atoms *atoms) {
    for (size_t i = 0; i < atoms->by_id.count; i++) {
        atoms->by_id.items[i]->macro = NULL;
        atoms->by_id.items[i]->expanding = false;
    }
}

static void predefine(sl_preprocess_state *run, const char *definition) {
    sl_preprocessor *preprocessor = run->preprocessor;
    sl_arena *arena = preprocessor->arena;
    const sl_macro *macro = sl_map_get(&preprocessor->predefined, sl_str_from_cstring(definition));
    if (!macro) {
        int name_length = (int)strcspn(definition, "=");
        const char *body = definition[name_length] ? definition + name_length + 1 : "1";
        const char *text = sl_format(arena, "%.*s %s", name_length, definition, body);
        sl_tokens line = sl_lex_builtin(arena, &preprocessor->atoms, text);
        /* No shader can test a keyword such as 2SIDED, so it needs no macro. */
        if (!line.count || line.items[0].kind != SL_TOKEN_NAME) {
            return;
        }
        macro = sl_macro_parse(run, (sl_token_range){line.items, line.items + line.count},
                               line.items[0].span);
        sl_map_put(arena, &preprocessor->predefined,
                   sl_str_from_cstring(sl_strdup(arena, definition)), (sl_macro *)macro);
    }
    if (macro) {
        sl_macro_define(run, macro);
    }
}

/* The end of the user's last block, where "unexpected end" belongs. */
static sl_span get_end_span(const sl_spans *blocks) {
    sl_span end = {0};
    for (size_t i = 0; i < blocks->count; i++) {
        sl_span block = blocks->items[i];
        if (!end.source || !block.source->builtin) {
            end = (sl_span){block.source, block.offset + block.length, 0};
        }
    }
    return end;
}

const sl_preprocessed *sl_preprocess(sl_arena *arena, sl_preprocessor *preprocessor,
                                     const sl_preprocess_desc *desc, sl_diags *diags) {

    sl_preprocessed *result = SL_NEW(arena, sl_preprocessed);
    result->preprocessor = preprocessor;
    SL_RESERVE(arena, &result->tokens, preprocessor->last_output_count * 5 / 4);
    sl_preprocess_state run = {arena, preprocessor, diags, result, desc};
    preprocessor->run_count++;
    clear_macros(&preprocessor->atoms);
    for (size_t i = 0; i < desc->defines.count; i++) {
        predefine(&run, desc->defines.items[i]);
    }
    for (size_t i = 0; i < desc->includes.count && !run.stopped; i++) {
        sl_preprocess_push_include(&run, preprocessor->shader_directory, desc->includes.items[i],
                                   (sl_span){0});
        sl_expand_text(&run);
    }
    for (size_t i = 0; i < desc->blocks.count && !run.stopped; i++) {
        sl_preprocess_push_source(&run,
                                  sl_source_cache_get_block(preprocessor, desc->blocks.items[i]));
        sl_expand_text(&run);
    }
    if (run.conditions.count) {
        sl_preprocess_report_error(&run, SL_E_UNBALANCED_CONDITIONAL,
                                   run.conditions.items[run.conditions.count - 1].at,
                                   "conditional directive has no #endif");
    }
    SL_PUSH(arena, &result->tokens,
            (sl_token){.atom = preprocessor->atoms.puncts[SL_P_NONE],
                       .span = get_end_span(&desc->blocks)});
    preprocessor->last_output_count = result->tokens.count;
    result->has_errors = run.error_count > 0;
    return result->has_errors && !desc->continue_on_error ? NULL : result;
}

typedef struct pragma_scan {
    sl_arena *arena;
    sl_preprocessor *preprocessor;
    sl_pragmas *pragmas;
    sl_diags *diags;
    sl_map seen;
    bool has_errors;
} pragma_scan;

static void scan_text(pragma_scan *scan, sl_lexed_source *text, int depth) {
    if (depth > SL_MAX_INCLUDE_DEPTH || sl_map_get(&scan->seen, SL_KEY_OF(text->span))) {
        return;
    }
    sl_map_put(scan->arena, &scan->seen, SL_KEY_OF(text->span), text);
    for (size_t i = 0; i < text->directives.count; i++) {
        sl_directive_kind kind = text->directives.items[i].kind;
        sl_token_range words = text->directives.items[i].operands;
        if (kind == SL_DIRECTIVE_PRAGMA && words.at < words.end) {
            SL_PUSH(scan->arena, scan->pragmas,
                    (sl_pragma){words.at, (size_t)(words.end - words.at)});
        }
        const char *name = kind == SL_DIRECTIVE_INCLUDE_WITH_PRAGMAS
                               ? sl_directive_get_include_name(scan->arena, words)
                               : NULL;
        sl_lexed_source *included =
            name ? sl_source_cache_find_include(scan->preprocessor, text->directory, name,
                                                words.at->span, scan->diags)
                 : NULL;
        scan->has_errors |= name && !included;
        if (included) {
            scan_text(scan, included, depth + 1);
        }
    }
}

bool sl_preprocess_scan_pragmas(sl_arena *arena, sl_preprocessor *preprocessor, sl_span block,
                                sl_pragmas *pragmas, sl_diags *diags) {
    pragma_scan scan = {arena, preprocessor, pragmas, diags};
    scan_text(&scan, sl_source_cache_get_block(preprocessor, block), 0);
    return !scan.has_errors;
}

void sl_preprocessor_disable_upgrades(sl_preprocessor *preprocessor) {
    preprocessor->skips_upgrades = true;
}
