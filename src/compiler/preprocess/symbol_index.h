/* symbol_index.h: the declarations and references that the preprocessor and the checker find. One
 * index accumulates any number of variants. It copies names, and borrows the sources of spans. */
#pragma once

#include "base/map.h"
#include "base/source.h"

/* An identifier that an editor inserts at the cursor to obtain completions. */
#define SL_CURSOR_MARKER "shadelab_cursor_marker"

typedef enum sl_index_kind {
    SL_INDEX_MACRO,
    SL_INDEX_UNIFORM,
    SL_INDEX_VARIABLE, /* a static, parameter or local */
    SL_INDEX_FIELD,
    SL_INDEX_FUNCTION,
    SL_INDEX_METHOD,
    SL_INDEX_TYPE,
    SL_INDEX_NAMESPACE,
    SL_INDEX_INTRINSIC, /* also a texture function or method */
} sl_index_kind;

typedef struct sl_symbol {
    sl_index_kind kind;
    const char *name;
    sl_span declaration; /* empty if predefined; a built-in macro's call if that declares it */
    const char *detail; /* "float3 normal : NORMAL", a signature or a #define; NULL if predefined */
    sl_span extent;     /* a function from name to closing brace; for a local, its function's */
    const struct sl_symbol *parent; /* a field's struct */
    bool is_global, is_callable;
} sl_symbol;

typedef SL_LIST(const sl_symbol *) sl_symbols;

typedef struct sl_include_reference {
    sl_span span; /* of the file name */
    const sl_source *target;
} sl_include_reference;

typedef enum sl_completion_context {
    SL_COMPLETE_NOTHING, /* the checker did not reach the marker */
    SL_COMPLETE_NAME,
    SL_COMPLETE_MEMBER,
    SL_COMPLETE_TEXTURE_METHOD,
    SL_COMPLETE_STREAM_METHOD,
} sl_completion_context;

typedef struct sl_completions {
    sl_completion_context context;
    sl_symbols symbols;          /* the visible names, or the fields and methods */
    int row_count, column_count; /* of a numeric value; a scalar or vector has 0 rows */
} sl_completions;

/* Start one as `sl_symbol_index index = {.arena = arena};`. */
typedef struct sl_symbol_index {
    sl_arena *arena;
    sl_symbols symbols;
    SL_LIST(sl_include_reference) includes;
    sl_completions completions; /* at SL_CURSOR_MARKER */
    sl_map declarations, references;
} sl_symbol_index;

/* Returns the symbol with this kind, name and declaration, and creates it if it is new. */
sl_symbol *sl_symbol_index_declare(sl_symbol_index *index, sl_index_kind kind, sl_str name,
                                   sl_span declaration);

/* Ignored unless `span` is user code that spells the symbol's name, which a macro call does not. */
void sl_symbol_index_add_reference(sl_symbol_index *index, const sl_symbol *symbol, sl_span span);
void sl_symbol_index_add_include(sl_symbol_index *index, sl_span span, const sl_source *target);

/* The symbol that the identifier at `span` referred to in the first variant that had it, or NULL.
 */
const sl_symbol *sl_symbol_index_find_reference(const sl_symbol_index *index, sl_span span);

bool sl_span_spells(sl_span span, const char *name);
