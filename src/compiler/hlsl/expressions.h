/* expressions.h: gives expressions their types and builds their nodes. Private to src/hlsl. */
#pragma once

#include "compiler/hlsl/checker.h"

/* build.c: making nodes. These check nothing. */

const sl_expr *sl_get_invalid_expr(void);
bool sl_is_invalid(const sl_expr *expr);
bool sl_has_invalid_expr(const sl_exprs *exprs);
const sl_expr *sl_make(sl_checker *c, sl_expr node); /* copies the operands, which may be NULL */
#define SL_OPERANDS(...)                                                                           \
    .operands = (const sl_expr *[]){__VA_ARGS__},                                                  \
    .operand_count = sizeof((const sl_expr *[]){__VA_ARGS__}) / sizeof(sl_expr *)
const sl_expr *sl_retype(sl_checker *c, const sl_expr *expr, const sl_type *type);
const sl_expr *sl_make_constant(sl_checker *c, sl_base base, double value, sl_span at);
const sl_expr *sl_make_reference(sl_checker *c, const sl_variable *variable, sl_span at);
/* A field, element or row. */
const sl_expr *sl_make_part(sl_checker *c, const sl_expr *whole, int index);
/* If `expr` is part of an int or bool matrix, the floats that store it; else NULL. */
const sl_expr *sl_get_stored_part(const sl_expr *expr);
const sl_expr *sl_make_element(sl_checker *c, const sl_expr *whole, const sl_expr *index);
const sl_expr *sl_make_swizzle(sl_checker *c, const sl_expr *whole, const uint8_t *components,
                               int count);
const sl_expr *sl_make_slice(sl_checker *c, const sl_expr *vector, int first, int count);
const sl_expr *sl_make_store(sl_checker *c, const sl_expr *place, const sl_expr *value);
const sl_expr *sl_make_sequence(sl_checker *c, const sl_expr *first, const sl_expr *then);
sl_variable_info *sl_make_variable(sl_checker *c, sl_variable variable);
const sl_expr *sl_make_temporary(sl_checker *c, const sl_type *type, sl_span at);
sl_stmt *sl_make_stmt(sl_checker *c, sl_stmt stmt);
sl_stmt *sl_make_block(sl_checker *c, sl_stmts list, sl_span at);
void sl_stmts_add(sl_stmts *list, sl_stmt *stmt);

/* Something cheap with `value`'s value, to use many times; `*setup` gains what must run first. */
const sl_expr *sl_expr_store_temporary(sl_checker *c, const sl_expr *value, const sl_expr **setup);
const sl_expr *sl_expr_stabilize_lvalue(sl_checker *c, const sl_expr *place, const sl_expr **setup);

/* Makes `node`, which works per component. If its operands are matrices, makes one for each row. */
const sl_expr *sl_make_by_rows(sl_checker *c, sl_expr node);

/* convert.c */

#define SL_COST_IMPOSSIBLE UINT64_MAX
uint64_t sl_compute_conversion_cost(const sl_type *from, const sl_type *to);
const sl_expr *sl_convert(sl_checker *c, const sl_expr *value, const sl_type *to); /* implicitly */
const sl_expr *sl_cast(sl_checker *c, const sl_expr *value, const sl_type *to, sl_span at);
const sl_type *sl_find_common_type(const sl_type *a, const sl_type *b); /* of numerics; or NULL */

/* Deals the components of `values`, in order, to each type that sl_component_iterator_next is then
 * given. */
typedef struct sl_component_iterator {
    sl_exprs pending; /* the next is last */
    const sl_expr *setup;
    sl_span span;
} sl_component_iterator;
sl_component_iterator sl_component_iterator_create(sl_checker *c, const sl_expr *const *values,
                                                   size_t count, sl_span at);
const sl_expr *sl_component_iterator_next(sl_checker *c, sl_component_iterator *iterator,
                                          const sl_type *type);
const sl_expr *sl_construct(sl_checker *c, const sl_type *type, const sl_exprs *values, sl_span at);

/* operators.c and members.c */

bool sl_check_writable(sl_checker *c, const sl_expr *place);
bool sl_is_writable(const sl_expr *place);
const sl_expr *sl_check_unary(sl_checker *c, sl_operator op, const sl_expr *a, sl_span at);
const sl_expr *sl_check_binary(sl_checker *c, sl_operator op, const sl_expr *a, const sl_expr *b,
                               sl_span at);
const sl_expr *sl_check_assign(sl_checker *c, sl_operator op, const sl_expr *place,
                               const sl_expr *value, sl_span at);
const sl_expr *sl_check_select(sl_checker *c, const sl_expr *condition, const sl_expr *a,
                               const sl_expr *b, sl_span at);
const sl_expr *sl_check_index(sl_checker *c, const sl_expr *whole, const sl_expr *index);
const sl_expr *sl_check_member(sl_checker *c, const sl_expr *whole, const sl_token *name);

/* calls.c, intrinsics.c and textures.c */

typedef struct sl_call {
    const sl_token *name;
    const sl_expr *object; /* before the dot; or NULL */
    sl_exprs arguments;
} sl_call;

const sl_expr *sl_check_call(sl_checker *c, const sl_symbol_binding *callee, const sl_call *call);
const sl_expr *sl_check_method_call(sl_checker *c, const sl_call *call);
const char *sl_format_signature(sl_checker *c, const sl_function_info *info); /* "f(out int a)" */
sl_diag *sl_report_arguments(sl_checker *c, const sl_call *call);
sl_diag *sl_report_no_method(sl_checker *c, const sl_call *call);

/* Makes the call `node`, whose operands are yet to be converted to `types`. */
const sl_expr *sl_make_call(sl_checker *c, sl_expr node, const sl_type *const *types);

void sl_predefine_intrinsics(sl_checker *c);

bool sl_intrinsic_accepts(sl_intrinsic intrinsic, const sl_exprs *arguments);
const sl_expr *sl_check_intrinsic(sl_checker *c, sl_intrinsic intrinsic, const sl_call *call);

void sl_predefine_texture_functions(sl_checker *c);
const sl_expr *sl_check_texture_function(sl_checker *c, const struct sl_texture_function *function,
                                         const sl_call *call);
const sl_expr *sl_check_texture_method(sl_checker *c, const sl_call *call);
const sl_expr *sl_check_texture_length(sl_checker *c, const sl_expr *texture);
const sl_expr *sl_check_texel(sl_checker *c, const sl_expr *texture, const sl_expr *position,
                              const sl_expr *level); /* NULL for level 0 */

/* buffers.c */

const sl_expr *sl_check_buffer_index(sl_checker *c, const sl_expr *buffer, const sl_expr *index);
const sl_expr *sl_check_buffer_method(sl_checker *c, const sl_call *call);
/* NULL unless `call` is an Interlocked function whose destination is in a buffer. */
const sl_expr *sl_check_atomic_function(sl_checker *c, const sl_call *call);
