/* checker.h: the state and the helpers that this folder's files share. Private to src/hlsl.
 *
 * One pass parses and checks. The parse_*.c files follow the grammar, and hand what they read to
 * the files that know its meaning (expressions.h). A type error yields an expression of
 * SL_TYPE_ERROR, about which nothing more is said. A syntax error moves the cursor to the end, so
 * that every rule unwinds by itself, until the list of statements or declarations around it calls
 * sl_recover. */
#pragma once

#include "compiler/hlsl/hlsl.h"

enum {
    SL_MAX_NESTING = 512,           /* of brackets, calls and statements, `else if` too */
    SL_MAX_EXPR_DEPTH = 1024,       /* a sum of n terms is n deep */
    SL_MAX_TYPE_DEPTH = 32,         /* arrays and structs inside each other */
    SL_MAX_ARRAY_LENGTH = 65536,    /* FXC's own limit */
    SL_MAX_COMPONENTS = 4 * 65536,  /* numbers in one value */
    SL_MAX_MEMBERS = 1024,          /* fields of a struct, or parameters of a function */
    SL_MAX_INLINED_NODES = 1 << 21, /* drivers inline every call, and stall on far less */
    SL_MAX_CHECKER_STEPS = 1 << 25, /* steps for one unit: some 2 million nodes, or 200 MB */
};

typedef enum sl_hlsl_keyword {
    SL_KW_NONE,
    SL_KW_MODIFIER,
    SL_KW_RESERVED,
    SL_KW_BREAK,
    SL_KW_CASE,
    SL_KW_CBUFFER,
    SL_KW_CONTINUE,
    SL_KW_DEFAULT,
    SL_KW_DISCARD,
    SL_KW_DO,
    SL_KW_ELSE,
    SL_KW_FALSE,
    SL_KW_FOR,
    SL_KW_IF,
    SL_KW_MATRIX,
    SL_KW_NAMESPACE,
    SL_KW_RETURN,
    SL_KW_STRUCT,
    SL_KW_SWITCH,
    SL_KW_TECHNIQUE,
    SL_KW_TRUE,
    SL_KW_TYPEDEF,
    SL_KW_UNSIGNED,
    SL_KW_VECTOR,
    SL_KW_WHILE,
    SL_KW_COUNT
} sl_hlsl_keyword;

/* The words before a type. */
typedef struct sl_modifiers {
    bool is_static, is_const, is_uniform;
    bool has_majority, is_normalized, is_groupshared; /* only FXC's rules need these */
    /* `extern` in built-in text marks a declaration that user code may repeat, and then replaces.
     */
    bool is_weak;
    sl_direction direction;
    sl_interpolation interpolation;
    sl_topology primitive;
} sl_modifiers;

typedef struct sl_reserved_word {
    const char *text;
    sl_hlsl_keyword keyword;
    sl_modifiers modifiers;
    bool contextual; /* may also name a variable */
} sl_reserved_word;

/* A namespace, or the methods and statics of a struct. NULL is the global one. */
typedef struct sl_namespace {
    const struct sl_namespace *parent;
    const sl_type *type; /* NULL for a namespace */
} sl_namespace;

/* Each of these three starts with what the tree shows of it. */
typedef struct sl_struct_info {
    sl_type type;
    sl_namespace space;
    bool complete;
} sl_struct_info;

typedef enum sl_visit { SL_UNVISITED, SL_VISITING, SL_VISITED } sl_visit;

/* What sl_hlsl_require has learnt of a function or a static. */
typedef struct sl_reachability {
    sl_visit visit;
    int search;    /* `visit` holds only for this search */
    size_t weight; /* in nodes, with every call inlined */
} sl_reachability;

typedef struct sl_variable_info {
    sl_variable variable;
    bool loop_ended, outlives_loop; /* of one that a `for` declares */
    bool is_referenced;
    sl_reachability reach;
} sl_variable_info;

/* An error that counts only if an entry point reaches it, as those of FXC's later stages do. */
typedef struct sl_deferred_error {
    sl_diag_code code;
    sl_span at;
    const char *message; /* NULL if there is none */
} sl_deferred_error;

typedef struct sl_function_info {
    sl_function function;
    const sl_namespace *space;
    bool is_method, is_static, is_weak;
    const sl_token *replaced_at; /* the name of the user function that replaces a weak one */
    const sl_token *open_brace;  /* NULL while it is only a prototype */
    const sl_token *close_brace;
    bool check_started, failed;
    bool has_side_effects; /* it has effects besides writing to its parameters */
    SL_LIST(const sl_token *) parameter_names; /* NULL for those that have none */
    sl_deferred_error deferred_error;          /* the first in its body */
    sl_reachability reach;
} sl_function_info;

typedef enum sl_symbol_kind {
    SL_SYMBOL_VARIABLE,
    SL_SYMBOL_TYPE,
    SL_SYMBOL_FUNCTION, /* one for each overload */
    SL_SYMBOL_NAMESPACE,
    SL_SYMBOL_INTRINSIC,
    SL_SYMBOL_TEXTURE_FUNCTION,
    SL_SYMBOL_UNSUPPORTED_FUNCTION,
} sl_symbol_kind;

typedef struct sl_symbol_binding {
    sl_symbol_kind kind;
    int scope;    /* 0 for a global */
    bool is_weak; /* see sl_modifiers */
    const sl_atom *atom;
    const sl_token *declared_at; /* NULL if it is predefined */
    const sl_namespace *space;
    struct sl_symbol_binding *shadowed_binding; /* with the same name */
    union {
        sl_variable_info *variable;
        const sl_type *type;
        sl_function_info *function;
        const sl_namespace *inner;
        sl_intrinsic intrinsic;
        const struct sl_texture_function *texture_function;
    };
} sl_symbol_binding;

typedef struct sl_name {
    sl_symbol_binding *innermost_binding;
    const sl_reserved_word *word;
} sl_name;

typedef SL_LIST(const sl_expr *) sl_exprs;

/* Statements being gathered. The zero value is empty. */
typedef struct sl_stmts {
    sl_stmt *first, *last;
} sl_stmts;

/* The function whose body is being read. */
typedef struct sl_body {
    sl_function_info *info; /* NULL outside any */
    sl_stmts temporaries;
    int first_scope;
    int loops, switches; /* around the cursor */
    bool returns_value;
    sl_span error_span; /* the user's text that led here, for errors in built-in code */
} sl_body;

/* A binding is complete only after its declaration has been parsed, so indexing is deferred. */
typedef struct sl_pending_reference {
    const sl_symbol_binding *binding;
    const sl_token *name;
    const sl_function_info *enclosing_function; /* NULL outside any */
} sl_pending_reference;

/* A `register` or `packoffset`. The zero value is neither. */
typedef struct sl_reservation {
    sl_span span;
    char letter;
    int index; /* -1 if it is malformed; a packoffset's counts components */
    bool is_packoffset;
    const sl_atom *profile; /* or NULL */
} sl_reservation;

typedef struct sl_reserved_range {
    int start, end; /* in components */
    sl_str name;
} sl_reserved_range;

typedef SL_LIST(sl_reserved_range) sl_reserved_ranges;

typedef struct sl_buffer_layout {
    sl_reserved_ranges ranges;
    bool has_manual_member, has_automatic_member;
} sl_buffer_layout;

typedef struct sl_checker {
    sl_arena *arena;
    sl_diags *diags;
    sl_unit *unit;
    sl_preprocessor *preprocessor;
    sl_symbol_index *index; /* optional */
    SL_LIST(sl_pending_reference) pending_references;

    const sl_token *first, *at, *end;
    const sl_token *failed_at; /* where a syntax error stopped the cursor; else NULL */
    bool aborted;
    int error_count, nesting;
    size_t step_count;

    sl_name *names; /* by atom id */
    size_t name_count;
    SL_LIST(sl_symbol_binding *) locals;
    int scope;
    const sl_namespace *space;
    sl_body body;
    int search_count; /* made by sl_hlsl_require */

    sl_reservation reservation; /* of the latest sl_parse_semantic */
    sl_buffer_layout *buffer;   /* NULL outside a cbuffer */
    sl_reserved_ranges global_ranges;
} sl_checker;

/* cursor.c: reading tokens, and reporting mistakes. */

sl_diag *sl_check_error(sl_checker *c, sl_diag_code code, sl_span at, const char *format, ...)
    SL_PRINTF(4, 5);
void sl_report_syntax_error(sl_checker *c, const char *expected);
void sl_stop_cursor(sl_checker *c); /* as a syntax error does */
void sl_report_limit(sl_checker *c, sl_span at, const char *what, int limit); /* gives up */
bool sl_checker_consume_budget(sl_checker *c,
                               size_t steps); /* false once there is no point in going on */
bool sl_checker_enter_nesting(sl_checker *c); /* if true, undo it with sl_checker_leave_nesting */
void sl_checker_leave_nesting(sl_checker *c);
bool sl_span_is_user_code(sl_span span);
sl_span sl_span_join(sl_span first, sl_span last);

const sl_token *sl_advance(sl_checker *c); /* returns the token that it passed */
void sl_move_past(sl_checker *c, const sl_token *token);
const sl_token *sl_peek(const sl_checker *c);
bool sl_accept(sl_checker *c, sl_punct punct);
bool sl_accept_keyword(sl_checker *c, sl_hlsl_keyword keyword);
void sl_expect(sl_checker *c, sl_punct punct);
const sl_token *sl_expect_name(sl_checker *c);                    /* NULL if there is none */
bool sl_is_before(const sl_checker *c, sl_punct closer);          /* neither at it nor at the end */
void sl_skip_group(sl_checker *c, sl_punct open, sl_punct close); /* from `open` to past `close` */
void sl_recover(sl_checker *c, const sl_token *item_start);

static inline sl_hlsl_keyword sl_token_get_keyword(const sl_checker *c, const sl_token *token) {
    const sl_reserved_word *word = c->names[token->atom->id].word;
    return word && !word->contextual ? word->keyword : SL_KW_NONE;
}

/* scope.c and predefined.c: what names mean. */

void sl_predefine_names(sl_checker *c);
sl_symbol_binding *sl_predefine(sl_checker *c, const char *name, sl_symbol_kind kind);
void sl_scope_open(sl_checker *c);
void sl_scope_close(sl_checker *c);
sl_symbol_binding *sl_bind(sl_checker *c, const sl_token *name, sl_symbol_kind kind);
/* The same, but reports a name that this scope already has. */
sl_symbol_binding *sl_bind_new(sl_checker *c, const sl_token *name, sl_symbol_kind kind);
bool sl_binding_is_visible(const sl_checker *c, const sl_symbol_binding *binding);
void sl_report_redefinition(sl_checker *c, const sl_token *name, sl_span earlier);
sl_symbol_binding *sl_lookup(sl_checker *c, const sl_atom *atom);
sl_symbol_binding *sl_lookup_in(sl_checker *c, const sl_atom *atom, const sl_namespace *space);
sl_symbol_binding *sl_find_next_overload(sl_checker *c, const sl_symbol_binding *binding);
const sl_symbol_binding *sl_find_shadowed_predefined(const sl_symbol_binding *binding);
/* Resolves `a::b::name` at the cursor without moving it; `*last` is the final name's token. */
sl_symbol_binding *sl_lookup_path(sl_checker *c, const sl_token **last);
typedef enum sl_symbol_category {
    SL_CATEGORY_VALUE,
    SL_CATEGORY_FUNCTION,
    SL_CATEGORY_TYPE
} sl_symbol_category;
void sl_suggest_name(sl_checker *c, sl_diag *diag, sl_str name, sl_symbol_category category);
void sl_report_unknown(sl_checker *c, const sl_token *name, sl_symbol_category category);

/* build.c */

bool sl_fold(sl_checker *c, const sl_expr *expr, sl_constant *result); /* consumes budget */

/* indexing.c: these do nothing without a symbol index. */

void sl_index_reference(sl_checker *c, const sl_symbol_binding *binding, const sl_token *name);
void sl_index_call(sl_checker *c, sl_function_info *function, const sl_token *name);
void sl_index_member(sl_checker *c, const sl_type *owner, const sl_token *name);
void sl_index_complete_name(sl_checker *c, const sl_token *name); /* if it is the cursor marker */
void sl_index_finish(sl_checker *c);

/* reach.c */

void sl_defer_error(sl_checker *c, sl_diag_code code, sl_span at, const char *message);
void sl_defer_unsupported(sl_checker *c, const char *what, sl_span at);

/* parse_function.c */

void sl_check_body(sl_checker *c, sl_function_info *info,
                   sl_span reference_span); /* at most once */
