/* pixel_debugger.h: the trace of one pixel, kept up to date with the session. Needs no window. */
#pragma once

#include "engine/debugger.h"
#include "viewer/session/session.h"

/* One row of a source listing. A line with several values has a row for each. */
typedef struct sl_listing_row {
    int line;                    /* 0 for a gap of lines that are left out */
    sl_str code;                 /* empty on a line's further rows */
    const sl_trace_entry *entry; /* or NULL */
    /* `entry` is execution number `execution_index` of `execution_count` with its line and name. */
    size_t execution_index, execution_count;
    bool is_expanded; /* every execution has a row */
} sl_listing_row;

typedef SL_LIST(sl_listing_row) sl_listing_rows;

/* Start one as `sl_pixel_debugger debugger = {0};`. */
typedef struct sl_pixel_debugger {
    bool has_pixel;
    vec2s position;              /* in viewport coordinates; see orbit.h */
    uint64_t state_hash;         /* of everything that `trace` depends on */
    sl_diags *diags;             /* its arena holds the trace and the listing */
    const sl_pixel_trace *trace; /* or NULL */
    size_t draw_index;
    sl_string_list files; /* those in the selected draw's trace */
    const char *file;     /* the one in `rows`; NULL if there is none */
    sl_listing_rows rows;
    int expanded_line; /* whose loop iterations and calls are all listed; or 0 */
    int revealed_line; /* that the window should scroll to; or 0 */
} sl_pixel_debugger;

void sl_pixel_debugger_clear(sl_pixel_debugger *debugger);
void sl_pixel_debugger_select_pixel(sl_pixel_debugger *debugger, vec2s position);

/* Traces again if the pixel, the scene or the view has changed. Moves the session's watched
 * variable to its new line after a reload. */
void sl_pixel_debugger_update(sl_pixel_debugger *debugger, sl_session *session);

const sl_traced_draw *sl_pixel_debugger_get_draw(const sl_pixel_debugger *debugger); /* or NULL */

/* Lists `file` for the draw at `draw_index`. With NULL, lists the file of the first non-finite
 * value, or else of the last assignment. */
void sl_pixel_debugger_list_source(sl_pixel_debugger *debugger, const sl_session *session,
                                   const char *file);

bool sl_debug_value_is_finite(const sl_debug_value *value);

/* Draws the value of `entry` over the entire frame, or with NULL, the shaders' output again. */
void sl_session_watch(sl_session *session, const sl_trace_entry *entry);
bool sl_session_is_watching(const sl_session *session, const sl_trace_entry *entry);
