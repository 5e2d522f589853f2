#include "base/diag.h"

#include <ctype.h>
#include <string.h>

/* Minified JSON puts a whole file on one line; show only the part around the error. */
enum { EXCERPT_RADIUS = 100 };

#define CODE_ROW(enumerator, name) {name, enumerator},
#define ID_ROW(enumerator, name, code) {name, code},
static const struct {
    const char *name;
    sl_diag_code code;
} codes[] = {SL_DIAG_CODES(CODE_ROW) SL_DIAG_IDS(ID_ROW)};

const char *sl_diag_code_get_name(sl_diag_code code) {
    return codes[code].name;
}

sl_diag_code sl_diag_id_to_code(sl_diag_code id) {
    return codes[id].code;
}

sl_diags *sl_diags_create(void) {
    sl_arena *arena = sl_arena_create();
    sl_diags *diags = SL_NEW(arena, sl_diags);
    diags->arena = arena;
    return diags;
}

void sl_diags_destroy(sl_diags *diags) {
    if (diags) {
        sl_arena_destroy(diags->arena);
    }
}

bool sl_diags_contain(const sl_diags *diags, sl_diag_code code) {
    for (size_t i = 0; i < diags->list.count; i++) {
        if (diags->list.items[i]->code == code || diags->list.items[i]->id == code) {
            return true;
        }
    }
    return false;
}

const char *sl_severity_get_name(sl_severity severity) {
    return severity == SL_ERROR ? "error" : "warning";
}

static bool is_continuation_byte(char c) {
    return ((unsigned char)c & 0xC0) == 0x80;
}

/* Control characters from a file must not reach the user's terminal. */
static char *to_printable(char *text) {
    for (char *c = text; *c; c++) {
        if (iscntrl((unsigned char)*c) && *c != '\t' && *c != '\n') {
            *c = '?';
        }
    }
    return text;
}

static void take_excerpt(sl_diag *diag, sl_span at, sl_str line) {
    size_t before = (size_t)(line.data - at.source->text.data);
    size_t caret_index = SL_MIN(at.offset - before, line.length);
    size_t start = caret_index > EXCERPT_RADIUS ? caret_index - EXCERPT_RADIUS : 0;
    size_t end = SL_MIN(line.length, caret_index + EXCERPT_RADIUS);
    while (start < caret_index && is_continuation_byte(line.data[start])) {
        start++;
    }
    while (end > caret_index && is_continuation_byte(line.data[end])) {
        end--;
    }
    diag->excerpt =
        to_printable(sl_str_copy(diag->arena, (sl_str){line.data + start, end - start}));

    sl_buf caret = {.arena = diag->arena};
    for (size_t i = start; i < caret_index; i++) {
        if (!is_continuation_byte(line.data[i])) {
            sl_buf_add_char(&caret, line.data[i] == '\t' ? '\t' : ' ');
        }
    }
    sl_buf_add_char(&caret, '^');
    for (size_t i = caret_index + 1; i < SL_MIN(end, caret_index + at.length); i++) {
        if (!is_continuation_byte(line.data[i])) {
            sl_buf_add_char(&caret, '~');
        }
    }
    diag->caret = sl_buf_to_str(&caret).data;
}

/* Every variant of a pass reports the same error, so repeats are dropped. */
static sl_diag *store_if_new(sl_diags *diags, const sl_diag *diag) {
    sl_str key = sl_str_from_cstring(sl_format(diags->arena, "%s:%d:%d:%s", diag->file, diag->line,
                                               diag->column, diag->message));
    if (diags->stored_counts[diag->severity] >= SL_MAX_DIAGS ||
        sl_map_get(&diags->reported_keys, key)) {
        return NULL;
    }
    sl_diag *stored = sl_copy(diags->arena, diag, 1, sizeof *diag);
    stored->file = to_printable(sl_strdup(diags->arena, diag->file));
    stored->message = to_printable(sl_strdup(diags->arena, diag->message));
    stored->help = (sl_string_list){0};
    stored->arena = diags->arena;
    sl_map_put(diags->arena, &diags->reported_keys, key, stored);
    SL_PUSH(diags->arena, &diags->list, stored);
    diags->stored_counts[diag->severity]++;
    return stored;
}

sl_diag *sl_diag_report(sl_diags *diags, sl_severity severity, sl_diag_code code, sl_span at,
                        const char *format, va_list arguments) {
    diags->error_count += severity == SL_ERROR;
    if (diags->stored_counts[severity] >= SL_MAX_DIAGS) {
        return NULL;
    }
    const char *message = sl_vformat(diags->arena, format, arguments);
    const sl_source_origin *origin = sl_span_find_origin(at);
    if (origin && origin->label) {
        message = sl_format(diags->arena, "in %s: %s", origin->label, message);
    }
    at = origin ? origin->span : at;
    bool has_text = at.source && at.source->text.data;
    sl_position position = has_text ? sl_span_get_position(at) : (sl_position){0};
    sl_span end_span = {at.source, at.offset + at.length};
    sl_position end = has_text && at.length ? sl_span_get_position(end_span) : position;
    sl_diag report = {
        .severity = severity,
        .code = sl_diag_id_to_code(code),
        .id = code,
        .file = at.source ? at.source->path : "",
        .line = position.line,
        .column = position.column,
        .end_line = end.line,
        .end_column = end.column,
        .offset = at.offset,
        .length = at.length,
        .message = message,
    };
    sl_diag *diag = store_if_new(diags, &report);
    if (diag && has_text) {
        take_excerpt(diag, at, position.line_text);
    }
    return diag;
}

sl_diag *sl_diag_error(sl_diags *diags, sl_diag_code code, sl_span at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sl_diag *diag = sl_diag_report(diags, SL_ERROR, code, at, format, arguments);
    va_end(arguments);
    return diag;
}

sl_diag *sl_diag_warning(sl_diags *diags, sl_diag_code code, sl_span at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    sl_diag *diag = sl_diag_report(diags, SL_WARNING, code, at, format, arguments);
    va_end(arguments);
    return diag;
}

void sl_diag_help(sl_diag *diag, const char *format, ...) {
    if (diag) {
        va_list arguments;
        va_start(arguments, format);
        const char *help = to_printable(sl_vformat(diag->arena, format, arguments));
        va_end(arguments);
        SL_PUSH(diag->arena, &diag->help, help);
    }
}

void sl_diag_suggest(sl_diag *diag, const sl_suggestion *suggestion) {
    if (suggestion->best.length) {
        sl_diag_help(diag, "did you mean '%.*s'?", SL_STR_ARG(suggestion->best));
    }
}

static sl_diag *copy_if_new(sl_diags *diags, const sl_diag *original) {
    sl_diag *copy = store_if_new(diags, original);
    if (copy && original->excerpt) {
        copy->excerpt = sl_strdup(diags->arena, original->excerpt);
        copy->caret = sl_strdup(diags->arena, original->caret);
    }
    for (size_t i = 0; i < original->help.count; i++) {
        sl_diag_help(copy, "%s", original->help.items[i]);
    }
    return copy;
}

sl_diag *sl_diags_add(sl_diags *diags, const sl_diag *diag) {
    diags->error_count += diag->severity == SL_ERROR;
    return copy_if_new(diags, diag);
}

void sl_diags_append(sl_diags *diags, const sl_diags *more) {
    diags->error_count += more->error_count;
    for (size_t i = 0; i < more->list.count; i++) {
        copy_if_new(diags, more->list.items[i]);
    }
}

void sl_diags_append_as_warnings(sl_diags *diags, const sl_diags *more) {
    for (size_t i = 0; i < more->list.count; i++) {
        sl_diag diag = *more->list.items[i];
        diag.severity = SL_WARNING;
        sl_diags_add(diags, &diag);
    }
}

bool sl_diags_failed_as_unsupported(const sl_diags *diags) {
    for (size_t i = 0; i < diags->list.count; i++) {
        if (diags->list.items[i]->severity == SL_ERROR) {
            return diags->list.items[i]->code == SL_E_UNSUPPORTED;
        }
    }
    return false;
}

void sl_diag_format(const sl_diag *diag, sl_buf *out) {
    sl_buf_add(out, *diag->file ? diag->file : "shadelab");
    if (diag->line) {
        sl_buf_printf(out, ":%d:%d", diag->line, diag->column);
    }
    sl_buf_printf(out, ": %s: %s [%s]\n", sl_severity_get_name(diag->severity), diag->message,
                  codes[diag->code].name);
    if (diag->excerpt) {
        sl_buf_printf(out, "%s\n%s\n", diag->excerpt, diag->caret);
    }
    for (size_t i = 0; i < diag->help.count; i++) {
        sl_buf_printf(out, "help: %s\n", diag->help.items[i]);
    }
}

void sl_diags_format(const sl_diags *diags, sl_buf *out) {
    for (size_t i = 0; i < diags->list.count; i++) {
        sl_diag_format(diags->list.items[i], out);
    }
}
