/* strict_rules.h: what FXC rejects although its meaning is clear. These functions report
 * SL_E_UNITY_ERROR warnings, in user code only, and never change the tree. Private to this
 * directory. */
#pragma once

#include "compiler/hlsl/parser.h"

/* declaration_rules.c */

sl_diag *sl_report_strict(sl_checker *c, sl_diag_code code, sl_span span, const char *format, ...)
    SL_PRINTF(4, 5);

/* `first` is the first token of the list, and `name` that of the attribute at the cursor. */
void sl_strict_check_attribute(sl_checker *c, const sl_token *first, const sl_token *name);
void sl_strict_check_modifiers(sl_checker *c, const sl_modifiers *modifiers, const sl_type *type,
                               sl_span span);
void sl_strict_check_name(sl_checker *c, const sl_token *name, sl_symbol_kind kind);
void sl_strict_check_variable(sl_checker *c, const sl_specifiers *specifiers,
                              const sl_variable *variable, const sl_expr *value);
void sl_strict_check_parameter(sl_checker *c, const sl_modifiers *modifiers,
                               const sl_variable *parameter);
void sl_strict_check_element_type(sl_checker *c, const sl_type *object, const sl_type *element,
                                  sl_span span);
void sl_strict_check_state_block(sl_checker *c, const sl_type *type); /* at its opening brace */

/* reservations.c: `register` and `packoffset`. */

void sl_strict_read_reservation(sl_checker *c); /* at its keyword; sets `c->reservation` */
void sl_strict_check_reservation(sl_checker *c,
                                 const sl_variable *variable); /* NULL for no variable */

/* expression_rules.c */

void sl_strict_check_intrinsic(sl_checker *c, sl_intrinsic intrinsic, const sl_call *call);
void sl_strict_check_conversion(sl_checker *c, const sl_type *from, const sl_type *to,
                                sl_span span);
void sl_strict_check_argument(sl_checker *c, const sl_expr *argument,
                              const sl_type *parameter_type);
void sl_strict_check_texel_offset(sl_checker *c, const sl_expr *offset);
void sl_strict_check_comma(sl_checker *c, const sl_expr *parenthesized, sl_span span);

/* The first variable in `expr` whose value is known only at run time; or NULL. */
const sl_variable *sl_find_runtime_variable(const sl_expr *expr);
