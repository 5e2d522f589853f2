/* hlsl.h: preprocessed Cg/HLSL in, a typed tree out, with the meaning that FXC gives it. */
#pragma once

#include "compiler/ir/tree.h"
#include "compiler/preprocess/preprocess.h"

/* Each list is in the order of the source, so nothing precedes what it is built from. A function
 * may still call a later one, through a prototype. */
typedef struct sl_unit {
    SL_LIST(const sl_type *) structs;
    SL_LIST(sl_variable *) globals;
    SL_LIST(sl_function *) functions;
    int variable_count; /* rises as sl_hlsl_require checks more bodies */
    bool has_errors;    /* the lists are incomplete, and may hold SL_TYPE_ERROR */
    struct sl_checker *checker;
} sl_unit;

/* Checks all of the user's code, but only the declarations in built-in code. The unit lives in
 * `arena` and borrows `program`. On NULL, `diags` holds at least one error. */
sl_unit *sl_hlsl_check(sl_arena *arena, const sl_preprocessed *program, sl_diags *diags);

/* As sl_hlsl_check, but returns a unit with `has_errors` instead of NULL. `index` is optional, and
 * receives the declarations and references. */
sl_unit *sl_hlsl_check_partial(sl_arena *arena, const sl_preprocessed *program,
                               sl_symbol_index *index, sl_diags *diags);

typedef SL_LIST(const sl_function *) sl_functions;

/* The overloads of that name, in the order of the source. Their bodies may yet be unchecked. */
sl_functions sl_hlsl_find_overloads(sl_unit *unit, const char *name);
const sl_variable *sl_hlsl_find_global(sl_unit *unit, const char *name); /* or NULL */

/* Afterwards everything that `function` reaches, through calls or the initialisers of statics, has
 * a checked `body` and a true `has_effects`. Refuses recursion, a call to a mere prototype, and
 * what OpenGL 3.3 cannot do. If `reached` is given, it gains those functions that it lacks, each
 * after all that it calls. */
bool sl_hlsl_require(sl_unit *unit, const sl_function *function, sl_functions *reached,
                     sl_diags *diags);

/* The function that `#pragma vertex name` means, already required. If there is none, reports that
 * at `wanted_at`, with the nearest name, and returns NULL. */
const sl_function *sl_hlsl_find_entry(sl_unit *unit, const char *name, sl_span reference_span,
                                      sl_diags *diags);
