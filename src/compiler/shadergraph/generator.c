#include "compiler/shadergraph/generator.h"

#include <string.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

sl_diag *sl_graph_report_error(sl_graph_generator *generator, sl_diag_code code, sl_span span,
                               const char *format, ...) {
    generator->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    sl_diag *diag = sl_diag_report(generator->diags, SL_ERROR, code, span, format, arguments);
    va_end(arguments);
    return diag;
}

bool sl_graph_declare_name(sl_graph_generator *generator, const char *name) {
    sl_str key = sl_str_from_cstring(name);
    bool is_new = !sl_map_get(&generator->declared_names, key);
    sl_map_put(generator->arena, &generator->declared_names, key, generator);
    return is_new;
}

const char *sl_graph_require_identifier(sl_graph_generator *generator, const char *name,
                                        const sl_json *owner) {
    if (strspn(name, LETTERS "_") && !name[strspn(name, LETTERS DIGITS "_")]) {
        return name;
    }
    sl_graph_report_error(generator, SL_E_BAD_VALUE, sl_shadergraph_get_span(owner),
                          "invalid name '%s' in '%s': expected an HLSL identifier", name,
                          sl_shadergraph_get_string(owner, "m_Name"));
    return "invalid";
}

const char *sl_graph_make_identifier(sl_arena *arena, const char *text) {
    sl_buf identifier = {.arena = arena};
    for (const char *c = text; *c; c++) {
        if (strchr(identifier.count ? LETTERS DIGITS : LETTERS, *c)) {
            sl_buf_add_char(&identifier, *c);
        }
    }
    return identifier.count ? sl_buf_to_str(&identifier).data : "Value";
}

const char *sl_graph_quote(sl_arena *arena, const char *text) {
    char *quoted = sl_format(arena, "\"%s\"", text);
    for (char *c = quoted + 1; c[1]; c++) {
        if (*c == '"' || *c == '\\' || (unsigned char)*c < ' ') {
            *c = *c == '"' ? '\'' : ' ';
        }
    }
    return quoted;
}

void sl_mapped_text_mark(sl_mapped_text *text, sl_span span, const char *label) {
    SL_PUSH(text->text.arena, &text->origins,
            (sl_source_origin){(uint32_t)text->text.count, span, label});
}

void sl_mapped_text_append(sl_mapped_text *text, const sl_mapped_text *more) {
    for (size_t i = 0; i < more->origins.count; i++) {
        sl_source_origin origin = more->origins.items[i];
        origin.offset += (uint32_t)text->text.count;
        SL_PUSH(text->text.arena, &text->origins, origin);
    }
    if (more->text.count) {
        sl_buf_add_str(&text->text, (sl_str){more->text.items, more->text.count});
    }
}
