/* preprocess.h: Cg/HLSL text in, tokens out, with directives obeyed and macros expanded. */
#pragma once

#include "compiler/preprocess/file_overlay.h"
#include "compiler/preprocess/symbol_index.h"
#include "compiler/preprocess/token.h"
#include "platform/file.h"

/* Remembers every spelling, lexed block and included file, so that only a shader's first variant
 * pays for them. It never looks at a file twice: make one for each load of a shader. It lives in
 * `arena`, as do the atoms and the sources that tokens point to. */
typedef struct sl_preprocessor sl_preprocessor;

typedef struct sl_preprocessor_desc {
    const char *shader_path; /* its Unity project's root, if any, is searched for includes */
    sl_string_list include_directories; /* -I; borrowed */
    sl_file_dependencies *reads;        /* optional; gains every include that is read or sought */
    const sl_file_overlay *overlay;     /* optional; borrowed */
} sl_preprocessor_desc;

sl_preprocessor *sl_preprocessor_create(sl_arena *arena, const sl_preprocessor_desc *desc);

/* Leaves old spellings as they are. URP's library has none of the names that replace them. */
void sl_preprocessor_disable_upgrades(sl_preprocessor *preprocessor);

/* The atom that tokens spelt `text` have, and the number of atoms so far. */
const sl_atom *sl_preprocessor_intern_atom(sl_preprocessor *preprocessor, sl_str text);
size_t sl_preprocessor_get_atom_count(const sl_preprocessor *preprocessor);

/* Whether any text that was lexed so far contains the identifier, even in an inactive branch. */
bool sl_preprocessor_has_identifier(sl_preprocessor *preprocessor, const char *name);

/* Runs are numbered from 1. A run that never tested or expanded a watched macro gives the same
 * result whether or not that is defined. */
uint64_t sl_preprocessor_get_run_count(const sl_preprocessor *preprocessor);
void sl_preprocessor_watch(sl_preprocessor *preprocessor, const char *macro_name);
bool sl_preprocessor_was_tested(sl_preprocessor *preprocessor, const char *macro_name,
                                uint64_t first_run);

typedef SL_LIST(sl_span) sl_spans;

typedef struct sl_preprocess_desc {
    sl_string_list defines;  /* "NAME" (as 1) or "NAME=tokens" */
    sl_string_list includes; /* included first, in order, such as "HLSLSupport.cginc" */
    /* Read in turn as one text. They are remembered by source pointer and offset, so their sources
     * must live, unchanged, as long as the preprocessor. Mark generated sources `builtin`. */
    sl_spans blocks;
    /* Returns a partial result instead of NULL, and continues after a missing include. */
    bool continue_on_error;
    sl_symbol_index *index; /* optional; receives macros and includes */
} sl_preprocess_desc;

/* The words after `#pragma`, with no macro expanded. `2.0`, `alpha:fade` and `LIGHT-A` are one,
 * three and three tokens; `space_before` tells where words begin. */
typedef struct sl_pragma {
    const sl_token *tokens; /* at least one */
    size_t count;
    bool in_include;        /* Unity reads its own pragmas only from the blocks themselves */
    size_t output_position; /* how many output tokens precede it, for `pack_matrix` */
} sl_pragma;

typedef SL_LIST(sl_pragma) sl_pragmas;

typedef struct sl_preprocessed {
    sl_tokens tokens;   /* the last is SL_TOKEN_END */
    sl_pragmas pragmas; /* those in active branches */
    /* SHADER_STAGE_* was tested or expanded. If not, these tokens serve both stages. */
    bool depends_on_stage;
    bool has_errors;
    sl_preprocessor *preprocessor;
} sl_preprocessed;

/* The result and all scratch memory live in `arena`, which may be short-lived. On NULL, `diags`
 * holds at least one error. */
const sl_preprocessed *sl_preprocess(sl_arena *arena, sl_preprocessor *preprocessor,
                                     const sl_preprocess_desc *desc, sl_diags *diags);

/* Appends every #pragma of `block`, whatever #if surrounds it, as Unity's importer finds them
 * before it knows any keyword. Follows #include_with_pragmas, but no other include. The tokens live
 * as long as the preprocessor, the list in `arena`. False if an include cannot be read. */
bool sl_preprocess_scan_pragmas(sl_arena *arena, sl_preprocessor *preprocessor, sl_span block,
                                sl_pragmas *pragmas, sl_diags *diags);
