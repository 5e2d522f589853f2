/* parser.h: the rules of the grammar that call each other across files. Private to src/hlsl. */
#pragma once

#include "compiler/hlsl/expressions.h"

/* parse_expr.c */

const sl_expr *sl_parse_expression(sl_checker *c);
const sl_expr *sl_parse_assignment(sl_checker *c);
const sl_expr *sl_parse_template_value(sl_checker *c); /* stops at ">" */
bool sl_fold_integer(sl_checker *c, const sl_expr *expr, const char *what, int *value);
/* `*type` may be an array of length 0, which then gets its length. */
const sl_expr *sl_parse_initializer(sl_checker *c, const sl_type **type);

/* parse_type.c */

bool sl_is_at_type(sl_checker *c);
bool sl_is_at_modifier(const sl_checker *c);
sl_modifiers sl_parse_modifiers(sl_checker *c);
const sl_type *sl_parse_type(sl_checker *c);
const sl_type *sl_parse_dimensions(sl_checker *c, const sl_type *element);
const sl_type *sl_make_checked_array(sl_checker *c, const sl_type *element, int length, sl_span at);
const sl_type *sl_check_storable_type(sl_checker *c, const sl_type *type, sl_span at);
sl_semantic sl_parse_semantic(sl_checker *c);

/* parse_decl.c */

typedef struct sl_attributes {
    int max_vertex_count, instance_count, unroll_count;
    sl_tessellation_attributes *tessellation; /* NULL if there are none */
    sl_loop_hint loop_hint;
} sl_attributes;

/* What precedes the first name of a declaration. */
typedef struct sl_specifiers {
    sl_attributes attributes;
    sl_modifiers modifiers;
    const sl_type *type;
    bool counts_loop, has_attributes;
} sl_specifiers;

sl_attributes sl_parse_attributes(sl_checker *c);
sl_specifiers sl_parse_specifiers(sl_checker *c);
void sl_parse_globals(sl_checker *c);
void sl_parse_local(sl_checker *c, bool counts_loop, sl_stmts *out);
void sl_parse_variables(sl_checker *c, const sl_specifiers *specifiers, sl_stmts *out);

/* parse_function.c and parse_stmt.c */

bool sl_is_at_function(const sl_checker *c);
sl_function_info *sl_parse_function(sl_checker *c, const sl_specifiers *specifiers);
void sl_check_user_body(sl_checker *c, sl_function_info *info);
void sl_defer_missing_return(sl_checker *c, sl_span at);
sl_stmts sl_parse_statements(sl_checker *c); /* up to a closing brace */
