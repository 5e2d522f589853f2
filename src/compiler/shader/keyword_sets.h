/* keyword_sets.h: the choices that multi_compile and shader_feature offer, and which of them a
 * variant selects. */
#pragma once

#include "base/str.h"
#include "compiler/shader/pipeline_desc.h"

/* Unity allows a shader 128 local keywords and a project 384 global ones. Variants are compiled one
 * at a time, so their product needs no limit. */
enum { SL_MAX_KEYWORDS = 512 };

typedef struct sl_shader_keyword {
    const char *name;          /* NULL for the entry "_", which defines nothing */
    sl_engine_keywords engine; /* its bit, if the engine sets it */
} sl_shader_keyword;

/* One line. A variant takes the first enabled entry, or else the first. */
typedef struct sl_keyword_set {
    SL_LIST(sl_shader_keyword) entries;
    bool dynamic; /* dynamic_branch: every entry is defined, as true or false */
} sl_keyword_set;

typedef struct sl_keyword_sets {
    SL_LIST(sl_keyword_set) sets; /* at most SL_MAX_KEYWORDS */
    size_t keyword_count;
    const sl_pipeline_desc *pipeline; /* whose keywords the engine sets */
    sl_string_list shortcuts;         /* the multi_compile_* directives and their options */
} sl_keyword_sets;

/* Only the used `choices` belong to the key, so they come last. */
typedef struct sl_variant_key {
    sl_compile_target target;
    bool linear, anisotropic;
    uint16_t choices[SL_MAX_KEYWORDS]; /* the entry selected from each set */
} sl_variant_key;

/* Obeys `#pragma directive arguments` if it offers keywords. False if that is beyond the limit. */
bool sl_keyword_sets_add(sl_arena *arena, sl_keyword_sets *sets, const char *directive,
                         const sl_string_list *arguments);
void sl_keyword_sets_skip(sl_keyword_sets *sets, const char *keyword);

sl_engine_keywords sl_keyword_sets_get_engine_keywords(const sl_keyword_sets *sets);

/* Bytes, inside `storage`, that are equal for variants that compile alike. */
sl_str sl_keyword_sets_compute_key(const sl_keyword_sets *sets, const sl_variant *variant,
                                   sl_variant_key *storage);

/* Appends the selected keywords as definitions for the preprocessor. */
void sl_keyword_sets_define(sl_arena *arena, const sl_keyword_sets *sets, const sl_variant *variant,
                            sl_string_list *defines);
