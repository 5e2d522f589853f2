/* helpers.c: small generated functions for what GLSL lacks. Being functions, they evaluate each
 * operand exactly once. */
#include "compiler/glsl/emitter.h"

#include <ctype.h>

const char *sl_emit_call_text(sl_emitter *e, const char *name, const char *const *arguments,
                              int count) {
    sl_buf text = {.arena = e->arena};
    const char *separator = "";
    sl_buf_add(&text, name);
    sl_buf_add_char(&text, '(');
    for (int i = 0; i < count; i++) {
        if (arguments[i]) {
            sl_buf_add(&text, separator);
            sl_buf_add(&text, arguments[i]);
            separator = ", ";
        }
    }
    sl_buf_add_char(&text, ')');
    return sl_buf_to_str(&text).data;
}

const char *sl_emit_template(sl_emitter *e, const char *text, const sl_type *type,
                             const sl_type *result, const sl_code *arguments) {
    sl_buf out = {.arena = e->arena};
    for (const char *cursor = text; *cursor; cursor++) {
        if (*cursor != '$' && *cursor != '@') {
            sl_buf_add_char(&out, *cursor);
            continue;
        }
        sl_precedence loosest = *cursor++ == '@' ? SL_PRIMARY : SL_ASSIGNMENT;
        if (isdigit(*cursor)) {
            sl_buf_add(&out, sl_emit_parenthesize(e, arguments[*cursor - '0'], loosest));
        } else {
            sl_buf_add(&out, sl_emit_type(e, *cursor == 'T' ? type : result));
        }
    }
    return sl_buf_to_str(&out).data;
}

/* One name serves all of a helper's overloads. */
static const char *get_helper_name(sl_emitter *e, const sl_helper *helper) {
    const char *preferred_name = sl_format(e->arena, "hlsl_%s", helper->name);
    char *name = sl_map_get(&e->declared, sl_str_from_cstring(preferred_name));
    if (!name) {
        name = sl_strdup(e->arena,
                         sl_emit_allocate_global_name(e, sl_str_from_cstring(preferred_name)));
        sl_map_put(e->arena, &e->declared, sl_str_from_cstring(preferred_name), name);
    }
    return name;
}

const char *sl_emit_helper(sl_emitter *e, const sl_helper *helper) {
    static const char *const qualifiers[] = {"", "", "out ", "inout "};
    static const char *const parameter_names[] = {"a", "b", "c", "d"};
    const char *name = get_helper_name(e, helper);
    const char *parameters[SL_COUNT(parameter_names)] = {0};
    for (int i = 0; i < helper->parameter_count; i++) {
        parameters[i] = sl_format(e->arena, "%s%s", qualifiers[helper->directions[i]],
                                  sl_emit_declarator(e, helper->parameters[i], parameter_names[i]));
    }
    const char *head = sl_emit_call_text(e, name, parameters, helper->parameter_count);
    if (sl_emit_mark_declared(e, head)) {
        sl_writer text = sl_writer_create(e->arena);
        sl_writer_add_line(&text, e->span, "%s %s {", sl_emit_type(e, helper->result), head);
        text.depth++;
        sl_writer_add_line(
            &text, e->span, "%s",
            sl_emit_template(e, helper->body, helper->parameters[0], helper->result, NULL));
        text.depth--;
        sl_writer_add_line(&text, e->span, "}");
        sl_writer_append_paragraph(&e->functions, &text);
    }
    return name;
}

const char *sl_emit_scalar_helper(sl_emitter *e, const sl_helper *helper) {
    sl_helper scalar = *helper;
    scalar.result = sl_type_vector(helper->result->scalar, 1);
    for (int i = 0; i < helper->parameter_count; i++) {
        scalar.parameters[i] = sl_type_vector(helper->parameters[i]->scalar, 1);
    }
    const char *name = sl_emit_helper(e, &scalar);
    if (helper->result->kind == SL_TYPE_SCALAR) {
        return name;
    }
    const char *components[4];
    for (int i = 0; i < helper->result->columns; i++) {
        const char *arguments[SL_COUNT(helper->parameters)];
        for (int k = 0; k < helper->parameter_count; k++) {
            arguments[k] = sl_format(e->arena, "%c.%c", 'a' + k, "xyzw"[i]);
        }
        components[i] = sl_emit_call_text(e, name, arguments, helper->parameter_count);
    }
    sl_helper vector = *helper;
    vector.body = sl_format(e->arena, "return %s;",
                            sl_emit_call_text(e, "$R", components, helper->result->columns));
    return sl_emit_helper(e, &vector);
}
