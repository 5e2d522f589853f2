/* diag.h: located errors and warnings, collected for the command line or the viewer to show. */
#pragma once

#include "base/diag_codes.h"
#include "base/map.h"
#include "base/source.h"
#include "base/suggest.h"

typedef enum sl_severity { SL_ERROR, SL_WARNING } sl_severity;

/* Holds copies, so it outlives the source that it points into. */
typedef struct sl_diag {
    sl_severity severity;
    sl_diag_code code;        /* never an identifier */
    sl_diag_code id;          /* as reported: an identifier, or else the code */
    const char *file;         /* "" if it concerns no file */
    int line, column;         /* from 1; 0 if it concerns the whole file */
    int end_line, end_column; /* the position after the last character */
    uint32_t offset, length;  /* the same range in bytes, after any byte order mark */
    const char *message;
    const char *excerpt; /* the source line, cut to a readable length; NULL if none */
    const char *caret;   /* what to print under the excerpt */
    sl_string_list help;
    sl_arena *arena;
} sl_diag;

typedef struct sl_diags {
    sl_arena *arena;
    SL_LIST(sl_diag *) list; /* without repeats, and at most SL_MAX_DIAGS of each severity */
    size_t error_count;      /* includes repeats and errors beyond the limit */
    size_t stored_counts[2]; /* by severity */
    sl_map reported_keys;
} sl_diags;

enum { SL_MAX_DIAGS = 100 };

sl_diags *sl_diags_create(void);
void sl_diags_destroy(sl_diags *diags);
void sl_diags_append(sl_diags *diags, const sl_diags *more);
void sl_diags_append_as_warnings(sl_diags *diags, const sl_diags *more);

/* Whether the first error is [unsupported]. Later ones are usually its consequences. */
bool sl_diags_failed_as_unsupported(const sl_diags *diags);

bool sl_diags_contain(const sl_diags *diags, sl_diag_code code); /* a code or an identifier */

/* Appends a copy of `diag`, from another list or modified. Returns NULL as sl_diag_error does. */
sl_diag *sl_diags_add(sl_diags *diags, const sl_diag *diag);

/* `code` may be an identifier. These return NULL for a repeat or beyond SL_MAX_DIAGS;
 * sl_diag_help and sl_diag_suggest accept NULL. */
sl_diag *sl_diag_error(sl_diags *diags, sl_diag_code code, sl_span at, const char *format, ...)
    SL_PRINTF(4, 5);
sl_diag *sl_diag_warning(sl_diags *diags, sl_diag_code code, sl_span at, const char *format, ...)
    SL_PRINTF(4, 5);
sl_diag *sl_diag_report(sl_diags *diags, sl_severity severity, sl_diag_code code, sl_span at,
                        const char *format, va_list arguments) SL_PRINTF(5, 0);

void sl_diag_help(sl_diag *diag, const char *format, ...) SL_PRINTF(2, 3);
void sl_diag_suggest(sl_diag *diag, const sl_suggestion *suggestion); /* "did you mean", if any */

/* A span for a whole file that has no text to show, such as an image. Borrows `path`. */
#define SL_FILE_SPAN(file_path) ((sl_span){.source = &(const sl_source){.path = (file_path)}})

const char *sl_severity_get_name(sl_severity severity);

/* Appends "file:line:column: error: message [code]", the line, the caret and any help. */
void sl_diag_format(const sl_diag *diag, sl_buf *out);
void sl_diags_format(const sl_diags *diags, sl_buf *out);
