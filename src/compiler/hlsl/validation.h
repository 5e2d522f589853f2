/* validation.h: the errors and warnings that FXC and Unity find after type checking. A program
 * that violates them can still be drawn, so all are reported as warnings; those with the code
 * SL_E_UNITY_ERROR are errors in Unity. Where FXC's result depends on its optimizer, these
 * analyses accept the program. */
#pragma once

#include "base/diag.h"
#include "compiler/ir/program_desc.h"
#include "compiler/ir/tree.h"

void sl_hlsl_validate(sl_arena *scratch, const sl_program_desc *program, sl_diags *diags);

/* The rest is private to this directory. */

typedef SL_LIST(const sl_function *) sl_function_list;

/* definite_assignment.c: uninitialized reads, unwritten outputs and missing returns. */
void sl_validate_assignments(sl_arena *scratch, const sl_function *entry, sl_diags *diags);

/* loop_validation.c: loops that FXC must unroll but cannot. `functions` lists callees first, and
 * the entry point last. */
void sl_validate_loops(sl_arena *scratch, const sl_function_list *functions, bool is_fragment,
                       sl_diags *diags);

/* stage_validation.c: the parameters and semantics of an entry point. */
void sl_validate_stage(sl_arena *scratch, sl_stage stage, const sl_function *entry,
                       sl_diags *diags);

/* A statement callback for sl_visitor that skips the branches that constant conditions exclude. */
bool sl_visit_live_stmt(sl_visitor *visitor, const sl_stmt *stmt);

/* A table indexed by the id of a variable or function, which grows on access. */
typedef SL_LIST(uint32_t) sl_id_table;
uint32_t *sl_id_table_get(sl_arena *arena, sl_id_table *table, int id);
