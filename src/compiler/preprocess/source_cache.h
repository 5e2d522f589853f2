/* source_cache.h: finds includes, and keeps each block and file lexed, with its directives indexed.
 */
#pragma once

#include "compiler/preprocess/preprocess.h"
#include "compiler/preprocess/upgrade.h"

typedef enum sl_directive_kind {
    SL_DIRECTIVE_IF,
    SL_DIRECTIVE_IFDEF,
    SL_DIRECTIVE_IFNDEF,
    SL_DIRECTIVE_ELIF,
    SL_DIRECTIVE_ELSE,
    SL_DIRECTIVE_ENDIF,
    SL_DIRECTIVE_DEFINE,
    SL_DIRECTIVE_UNDEF,
    SL_DIRECTIVE_INCLUDE,
    SL_DIRECTIVE_INCLUDE_WITH_PRAGMAS,
    SL_DIRECTIVE_PRAGMA,
    SL_DIRECTIVE_ERROR,
    SL_DIRECTIVE_WARNING,
    /* #line, since positions name the real file; a bare #; GLSL's #version and #extension */
    SL_DIRECTIVE_IGNORED,
    SL_DIRECTIVE_UNKNOWN,
} sl_directive_kind;

typedef struct sl_token_range {
    const sl_token *at, *end;
} sl_token_range;

typedef struct sl_directive {
    sl_directive_kind kind;
    const sl_token *hash, *name;
    sl_token_range operands;
    const struct sl_macro *macro; /* a #define, once it has been parsed */
} sl_directive;

typedef struct sl_lexed_source {
    sl_span span;
    const char *directory; /* where its includes are sought first */
    sl_lexed lexed;
    SL_LIST(sl_directive) directives;
    uint64_t once_in_run; /* the last run that met its `#pragma once` */
} sl_lexed_source;

struct sl_preprocessor {
    sl_arena *arena;
    sl_preprocessor_desc desc;
    const char *shader_directory, *project_root;
    sl_atoms atoms;
    const sl_upgrades *upgrades;
    bool skips_upgrades;
    sl_map blocks, files,
        includes;      /* to sl_lexed_source: by span, by path, and by folder and name */
    sl_map packages;   /* to their directories, by name */
    sl_map predefined; /* to sl_macro, by "NAME=tokens" */
    const sl_atom *defined, *line, *file;
    uint64_t run_count;
    size_t last_output_count;
    size_t user_token_count; /* lexed so far, outside built-in text */
};

sl_lexed_source *sl_source_cache_get_block(sl_preprocessor *preprocessor, sl_span block);

/* The file that `#include "name"` means in `folder`. NULL, with an error at `at`, if none. */
sl_lexed_source *sl_source_cache_find_include(sl_preprocessor *preprocessor, const char *directory,
                                              const char *name, sl_span at, sl_diags *diags);

void sl_directive_suggest(sl_diag *diag, sl_str unknown_name);

/* The tokens as they were spelt, with one space wherever there was any. */
sl_str sl_tokens_to_text(sl_arena *arena, sl_token_range tokens);
