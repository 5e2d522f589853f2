#include "viewer/session/pixel_debugger.h"

#include "assets/cache.h"
#include "compiler/shader/library_overlay.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Lines farther than this from any executed assignment are left out. */
enum { CONTEXT_LINE_COUNT = 5 };

/* In pixels. A mouse position lies exactly on the edge of the pixel that it selects. */
static const float rounding_margin = 0.01F;

void sl_pixel_debugger_clear(sl_pixel_debugger *debugger) {
    sl_diags_destroy(debugger->diags);
    *debugger = (sl_pixel_debugger){0};
}

void sl_pixel_debugger_select_pixel(sl_pixel_debugger *debugger, vec2s position) {
    sl_pixel_debugger_clear(debugger);
    debugger->has_pixel = true;
    debugger->position = position;
}

const sl_traced_draw *sl_pixel_debugger_get_draw(const sl_pixel_debugger *debugger) {
    const sl_pixel_trace *trace = debugger->trace;
    return trace && debugger->draw_index < trace->draws.count
               ? &trace->draws.items[debugger->draw_index]
               : NULL;
}

bool sl_debug_value_is_finite(const sl_debug_value *value) {
    for (int i = 0; i < value->component_count; i++) {
        if (!isfinite(value->components[i])) {
            return false;
        }
    }
    return true;
}

void sl_session_watch(sl_session *session, const sl_trace_entry *entry) {
    sl_arena *arena = session->input_arena;
    session->view.debug = entry ? (sl_debug_view){SL_DEBUG_WATCH, sl_strdup(arena, entry->file),
                                                  entry->line, sl_strdup(arena, entry->name)}
                                : (sl_debug_view){0};
    session->needs_frame = true;
}

static bool has_watched_name(const sl_debug_view *view, const sl_trace_entry *entry) {
    return view->mode == SL_DEBUG_WATCH && strcmp(view->name, entry->name) == 0 &&
           strcmp(view->file, entry->file) == 0;
}

bool sl_session_is_watching(const sl_session *session, const sl_trace_entry *entry) {
    return has_watched_name(&session->view.debug, entry) && session->view.debug.line == entry->line;
}

/* An edit may have moved the watched assignment, so the nearest one with its name replaces it. */
static void update_watch(sl_session *session, const sl_pixel_trace *trace) {
    const sl_debug_view *view = &session->view.debug;
    const sl_trace_entry *nearest = NULL;
    for (size_t i = 0; i < trace->draws.count; i++) {
        for (size_t j = 0; j < trace->draws.items[i].trace.count; j++) {
            const sl_trace_entry *entry = &trace->draws.items[i].trace.items[j];
            if (has_watched_name(view, entry) &&
                (!nearest || abs(entry->line - view->line) < abs(nearest->line - view->line))) {
                nearest = entry;
            }
        }
    }
    if (view->mode == SL_DEBUG_WATCH && (!nearest || nearest->line != view->line)) {
        sl_session_watch(session, nearest);
    }
}

/* By line, then by name, then in execution order. */
static int compare_entries(const void *a, const void *b) {
    const sl_trace_entry *first = *(const sl_trace_entry *const *)a;
    const sl_trace_entry *second = *(const sl_trace_entry *const *)b;
    int order = first->line != second->line ? first->line - second->line
                                            : strcmp(first->name, second->name);
    return order ? order : (first > second) - (first < second);
}

typedef SL_LIST(const sl_trace_entry *) entry_list;

/* Adds the rows of the assignments that start at `entries[index]` and share its line and name.
 * Returns their count. A collapsed row shows the first non-finite value, or else the last. */
static size_t add_value_rows(sl_pixel_debugger *debugger, const entry_list *entries, size_t index,
                             sl_str code) {
    const sl_trace_entry *const *run = &entries->items[index];
    size_t count = 0;
    size_t shown_index = 0;
    while (index + count < entries->count && run[count]->line == run[0]->line &&
           strcmp(run[count]->name, run[0]->name) == 0) {
        shown_index = sl_debug_value_is_finite(&run[shown_index]->value) ? count : shown_index;
        count++;
    }
    bool is_expanded = run[0]->line == debugger->expanded_line;
    for (size_t i = 0; i < count; i++) {
        if (is_expanded || i == shown_index) {
            SL_PUSH(debugger->diags->arena, &debugger->rows,
                    (sl_listing_row){run[0]->line, code, run[i], i, count, is_expanded});
            code = (sl_str){""};
        }
    }
    return count;
}

static sl_str cut_line(const char **cursor) {
    sl_str line = {*cursor, strcspn(*cursor, "\r\n")};
    *cursor += line.length;
    *cursor += sl_starts_with(*cursor, "\r\n") ? 2 : **cursor != '\0';
    return line;
}

static void add_rows(sl_pixel_debugger *debugger, const char *text, const entry_list *entries) {
    sl_arena *arena = debugger->diags->arena;
    size_t index = 0;
    for (int line = 1; *text || index < entries->count; line++) {
        sl_str code = cut_line(&text);
        int next_line = index < entries->count ? entries->items[index]->line : INT_MAX;
        if (next_line <= line) {
            while (index < entries->count && entries->items[index]->line <= line) {
                index += add_value_rows(debugger, entries, index, code);
                code = (sl_str){""};
            }
        } else if (next_line - line <= CONTEXT_LINE_COUNT ||
                   (index && line - entries->items[index - 1]->line <= CONTEXT_LINE_COUNT)) {
            SL_PUSH(arena, &debugger->rows, (sl_listing_row){line, code});
        } else if (debugger->rows.count && debugger->rows.items[debugger->rows.count - 1].line &&
                   index < entries->count) {
            SL_PUSH(arena, &debugger->rows, (sl_listing_row){0, {""}});
        }
    }
}

void sl_pixel_debugger_list_source(sl_pixel_debugger *debugger, const sl_session *session,
                                   const char *file) {
    const sl_traced_draw *draw = sl_pixel_debugger_get_draw(debugger);
    debugger->rows = (sl_listing_rows){0};
    debugger->files = (sl_string_list){0};
    debugger->file = NULL;
    if (!draw || !draw->trace.count) {
        return;
    }
    sl_arena *arena = debugger->diags->arena;
    for (size_t i = 0; i < draw->trace.count; i++) {
        if (!sl_string_list_contains(&debugger->files, draw->trace.items[i].file)) {
            SL_PUSH(arena, &debugger->files, draw->trace.items[i].file);
        }
    }
    if (!file || !sl_string_list_contains(&debugger->files, file)) {
        const sl_trace_entry *entry = draw->first_non_finite
                                          ? draw->first_non_finite
                                          : &draw->trace.items[draw->trace.count - 1];
        file = entry->file;
        debugger->revealed_line = entry->line;
    }
    debugger->file = sl_strdup(arena, file);
    entry_list entries = {0};
    for (size_t i = 0; i < draw->trace.count; i++) {
        if (strcmp(draw->trace.items[i].file, file) == 0) {
            SL_PUSH(arena, &entries, &draw->trace.items[i]);
        }
    }
    qsort(entries.items, entries.count, sizeof(const sl_trace_entry *), compare_entries);
    sl_diags *ignored = sl_diags_create(); /* generated code has no file, and lists only values */
    const sl_file_overlay *overlay =
        sl_library_get_overlay(sl_asset_cache_get_library(session->engine->assets));
    const sl_source *source =
        sl_ends_with_nocase(file, "graph")
            ? NULL
            : sl_file_overlay_read(arena, overlay, &(sl_read_desc){.path = file}, ignored);
    sl_diags_destroy(ignored);
    add_rows(debugger, source ? source->text.data : "", &entries);
}

/* The first draw with a non-finite value; else the last visible one that is not an additive light.
 */
static size_t select_default_draw(const sl_pixel_trace *trace) {
    size_t selected = 0;
    for (size_t i = 0; i < trace->draws.count; i++) {
        const sl_traced_draw *draw = &trace->draws.items[i];
        if (draw->first_non_finite) {
            return i;
        }
        if (draw->result == SL_FRAGMENT_WRITTEN && draw->trace.count &&
            strcasecmp(draw->light_mode, "ForwardAdd") != 0) {
            selected = i;
        }
    }
    return selected;
}

static uint64_t hash_state(const sl_session *session) {
    const sl_viewpoint *view = &session->view;
    sl_camera camera = sl_viewpoint_compute_camera(view, session->scene);
    const float numbers[] = {(float)session->load_count,
                             (float)session->edit_revision,
                             (float)view->width,
                             (float)view->height,
                             view->time,
                             camera.ortho_size};
    uint64_t hash = sl_hash(numbers, sizeof numbers, 0);
    hash = sl_hash(&camera.transform.position, sizeof camera.transform.position, hash);
    return sl_hash(&camera.transform.rotation, sizeof camera.transform.rotation, hash);
}

void sl_pixel_debugger_update(sl_pixel_debugger *debugger, sl_session *session) {
    if (!debugger->has_pixel || !session->scene || debugger->state_hash == hash_state(session)) {
        return;
    }
    if (session->needs_frame) { /* an edit may have selected a variant with an unbounded loop */
        sl_debug_view debug = session->view.debug; /* a watch may refer to a line that has moved */
        session->view.debug = (sl_debug_view){0};
        sl_session_draw(session);
        session->view.debug = debug;
    }
    /* The trace runs in this process, so the worker must first show that the shaders terminate. */
    const sl_frame_worker *worker = &session->worker;
    if (session->unbounded_loop.source &&
        (worker->is_busy || worker->has_pending_frame || worker->has_failed)) {
        return;
    }
    sl_diags *previous_diags = debugger->diags;
    const sl_pixel_trace *previous = debugger->trace;
    debugger->diags = sl_diags_create();
    debugger->state_hash = hash_state(session);
    sl_viewpoint view = session->view;
    view.is_draft = false;
    int x = (int)glm_clamp((debugger->position.x + 1) / 2 * (float)view.width + rounding_margin, 0,
                           (float)view.width - 1);
    int y = (int)glm_clamp((1 - debugger->position.y) / 2 * (float)view.height + rounding_margin, 0,
                           (float)view.height - 1);
    sl_arena *arena = debugger->diags->arena;
    debugger->trace =
        sl_engine_trace_pixel(session->engine, sl_viewpoint_apply(arena, &view, session->scene), x,
                              y, arena, debugger->diags);
    session->needs_frame = true; /* the trace replaced the renderer's frame */
    if (debugger->trace && (!previous || previous->draws.count != debugger->trace->draws.count)) {
        debugger->draw_index = select_default_draw(debugger->trace);
    }
    if (debugger->trace && previous) {
        update_watch(session, debugger->trace);
    }
    sl_pixel_debugger_list_source(debugger, session, debugger->file);
    sl_diags_destroy(previous_diags);
}
