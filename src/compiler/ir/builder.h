/* builder.h: makes typed trees, for the code that the emitter and fusion write themselves.
 * Nothing is checked: operands must already be as tree.h describes them. */
#pragma once

#include "compiler/ir/tree.h"

sl_variable *sl_build_variable(sl_arena *arena, const char *name, const sl_type *type,
                               sl_storage storage);
const sl_type *sl_build_array_type(sl_arena *arena, const sl_type *element, int length);

/* The caller fills in what is particular to the kind. Copies `operands`. */
sl_expr *sl_build_expr(sl_arena *arena, sl_expr_kind kind, const sl_type *type, int operand_count,
                       const sl_expr *const *operands);

const sl_expr *sl_build_constant(sl_arena *arena, sl_scalar scalar, double value);
const sl_expr *sl_build_read(sl_arena *arena, const sl_variable *variable);
const sl_expr *sl_build_field(sl_arena *arena, const sl_expr *aggregate, int field);
const sl_expr *sl_build_index(sl_arena *arena, const sl_expr *aggregate, const sl_expr *index);
const sl_expr *sl_build_element(sl_arena *arena, const sl_expr *aggregate, int index);
const sl_expr *sl_build_binary(sl_arena *arena, sl_operator op, const sl_expr *a, const sl_expr *b);
const sl_expr *sl_build_assign(sl_arena *arena, const sl_expr *target, const sl_expr *value);

/* A scalar or vector as another. Components that it lacks come from (0, 0, 0, `last`). */
const sl_expr *sl_build_resize(sl_arena *arena, const sl_expr *value, const sl_type *type,
                               double last);

/* The type of an array's element, a matrix's row or a vector's component. */
const sl_type *sl_type_get_indexed(const sl_type *type);

/* How many components of a struct come before that field. */
int sl_type_get_field_offset(const sl_type *type, int field);
