/* enum_names.h: the keywords that commands take. Parsing, hints and printing read the same rows. */
#pragma once

#include "base/str.h"

typedef struct sl_enum_entry {
    const char *text;
    int value;
} sl_enum_entry;

typedef struct sl_enum_table {
    const char *noun;          /* "a blend factor" */
    const sl_enum_entry *rows; /* ends with a NULL text; a value's usual spelling comes first */
} sl_enum_table;

extern const sl_enum_table sl_switch_names;
extern const sl_enum_table sl_cull_names;
extern const sl_enum_table sl_compare_names;
extern const sl_enum_table sl_blend_factor_names;
extern const sl_enum_table sl_blend_op_names;
extern const sl_enum_table sl_stencil_op_names;

const sl_enum_entry *sl_enum_find_entry(const sl_enum_table *words,
                                        sl_str text);                 /* any letter case; or NULL */
const char *sl_enum_find_name(const sl_enum_table *words, int value); /* or NULL */

/* "Back, Front or Off"; with `numbered`, "2 (Back), 1 (Front) or 0 (Off)". */
const char *sl_enum_format_names(sl_arena *arena, const sl_enum_table *words, bool numbered);
