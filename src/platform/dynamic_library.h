/* dynamic_library.h: loads a shared library when a file first needs it, to keep start-up short. */
#pragma once

#include "base/diag.h"
#include "platform/library_names.h"

typedef struct sl_library_symbol {
    const char *name;
    size_t offset; /* of its function pointer in the caller's table */
} sl_library_symbol;

/* For a table `struct api { SL_FUNCTION(TIFFOpen); }`, write SL_SYMBOL(struct api, TIFFOpen). */
#define SL_FUNCTION(name) __typeof__(name) *name /* NOLINT(bugprone-macro-parentheses) */
#define SL_SYMBOL(table, name)                                                                     \
    { #name, offsetof(table, name) }

typedef struct sl_dynamic_library_desc {
    /* An SL_LIBRARY_* macro gives these two, as Meson found them. */
    const char *file;    /* such as "libtiff.so.6" */
    const char *package; /* what to install if it is missing */
    const sl_library_symbol *symbols;
    size_t symbol_count;
    sl_diag_code code; /* reported if it is missing */
    sl_span reference_span;
} sl_dynamic_library_desc;

/* Fills in `table`'s function pointers. The library stays loaded, so later calls are cheap. */
bool sl_dynamic_library_load(const sl_dynamic_library_desc *desc, void *table, sl_diags *diags);
