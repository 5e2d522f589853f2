/* source.h: text that diagnostics can point into. */
#pragma once

#include "base/str.h"

typedef SL_LIST(struct sl_source_origin) sl_source_origins;

typedef struct sl_source {
    const char *path;
    sl_str text;  /* NUL-terminated, without its byte order mark */
    bool builtin; /* embedded or generated: errors should point at the user's text instead */
    sl_source_origins origins; /* of text generated from another file, in order; else empty */
} sl_source;

/* The zero value is nowhere. */
typedef struct sl_span {
    const sl_source *source;
    uint32_t offset, length;
} sl_span;

/* What the generated text from `offset` to the next origin was generated from. */
typedef struct sl_source_origin {
    uint32_t offset;
    sl_span span;
    const char *label; /* such as "node 'Add'"; may be NULL */
} sl_source_origin;

/* NULL unless `span` lies in text that has origins. */
const sl_source_origin *sl_span_find_origin(sl_span span);

typedef struct sl_position {
    int line, column; /* from 1; columns count UTF-8 characters */
    sl_str line_text; /* without its line end */
} sl_position;

/* Borrows `path` and `text`, which must be NUL-terminated. Skips a UTF-8 byte order mark. */
sl_source *sl_source_create(sl_arena *arena, const char *path, sl_str text);

/* Lines end at LF, CRLF or a bare CR. Takes time in proportion to the offset. */
sl_position sl_span_get_position(sl_span span);
