/* templates.c: expands the expression templates that node_table.h describes. */
#include "compiler/shadergraph/generator.h"

#include <stdlib.h>
#include <string.h>

typedef struct template_expansion {
    sl_graph_function *function;
    const sl_shadergraph_slot *slot;
    sl_slot_type type;
    const sl_json *fields;
    const char *const *inputs;
    sl_buf text;
} template_expansion;

static const char *expand_until_delimiter(template_expansion *expansion, const char *cursor,
                                          bool is_selected, bool is_nested);

static const char *get_slot_value(const template_expansion *expansion, int id) {
    const sl_shadergraph_node *node = expansion->slot->node;
    const sl_shadergraph_slot *slot = sl_shadergraph_find_slot(node, id);
    const char *value = NULL;
    if (slot) {
        value = slot->is_output ? expansion->function->values[slot->index].text
                                : expansion->inputs[slot - node->slots];
    }
    if (!value) {
        sl_graph_report_error(expansion->function->generator, SL_E_GRAPH_REFERENCE, node->span,
                              "%s has no slot with id %d, which a %s needs", node->label, id,
                              node->type_name);
    }
    return value ? value : "0";
}

static const char *format_field(const template_expansion *expansion, const char *path) {
    sl_graph_generator *generator = expansion->function->generator;
    const sl_json *field = sl_shadergraph_find_field(expansion->fields, path);
    if (field && field->kind == SL_JSON_STRING) {
        return sl_graph_require_identifier(generator, field->string, expansion->fields);
    }
    if (field && field->kind == SL_JSON_OBJECT) {
        sl_slot_type type = (sl_slot_type)SL_MAX(SL_MIN(field->count, 4), 1);
        return sl_graph_format_literal(generator->arena, field, type);
    }
    return sl_graph_format_number(generator->arena,
                                  sl_shadergraph_get_number(expansion->fields, path, 0));
}

static int count_alternatives(const char *cursor) {
    int alternative_count = 1;
    for (int depth = 1; depth; cursor++) {
        depth += (*cursor == '{') - (*cursor == '}');
        alternative_count += depth == 1 && *cursor == '|';
    }
    return alternative_count;
}

static int select_alternative(const template_expansion *expansion, const char *path,
                              int default_value, int alternative_count) {
    const sl_shadergraph_node *node = expansion->slot->node;
    if (*path == '$') {
        return sl_shadergraph_find_slot(node, (int)strtol(path + 1, NULL, 10)) != NULL;
    }
    int selection = sl_shadergraph_get_int(expansion->fields, path, default_value);
    if (strcmp(path, "m_SGVersion") == 0) {
        selection = SL_MIN(selection, alternative_count - 1);
    }
    if (selection < 0 || selection >= alternative_count) {
        sl_graph_report_error(expansion->function->generator, SL_E_BAD_VALUE,
                              sl_shadergraph_find_field(expansion->fields, path)->at,
                              "%s of %s is %d, expected 0 to %d", path, node->label, selection,
                              alternative_count - 1);
    }
    return selection;
}

/* field = "{" path ["=" integer] [":" template {"|" template}] "}". `cursor` is after the "{". */
static const char *expand_field(template_expansion *expansion, const char *cursor,
                                bool is_selected) {
    size_t path_length = strcspn(cursor, "=:}");
    const char *path = sl_str_copy(expansion->text.arena, (sl_str){cursor, path_length});
    cursor += path_length;
    if (*cursor == '}') {
        sl_buf_add(&expansion->text, is_selected ? format_field(expansion, path) : "");
        return cursor + 1;
    }
    int default_value = *cursor == '=' ? (int)strtol(cursor + 1, NULL, 10) : 0;
    cursor = strchr(cursor, ':');
    int alternative_count = count_alternatives(cursor);
    int selection =
        is_selected ? select_alternative(expansion, path, default_value, alternative_count) : -1;
    for (int i = 0; i < alternative_count; i++) {
        cursor = expand_until_delimiter(expansion, cursor + 1, i == selection, true);
    }
    return cursor + 1;
}

/* Returns the position of the "|" or "}" that ends a nested template. */
static const char *expand_until_delimiter(template_expansion *expansion, const char *cursor,
                                          bool is_selected, bool is_nested) {
    while (*cursor && !(is_nested && (*cursor == '|' || *cursor == '}'))) {
        if (*cursor == '{') {
            cursor = expand_field(expansion, cursor + 1, is_selected);
        } else if (!is_selected) {
            cursor++;
        } else if (sl_starts_with(cursor, "$O")) {
            sl_buf_add(&expansion->text, sl_slot_type_get_name(expansion->type));
            cursor += 2;
        } else if (*cursor == '$') {
            char *end = NULL;
            int id = (int)strtol(cursor + 1, &end, 10);
            sl_buf_add(&expansion->text, get_slot_value(expansion, id));
            cursor = end;
        } else {
            sl_buf_add_char(&expansion->text, *cursor++);
        }
    }
    return cursor;
}

const char *sl_graph_expand_template(sl_graph_function *function, const char *template_text,
                                     const sl_shadergraph_slot *slot, sl_slot_type type,
                                     const sl_json *fields, const char *const *inputs) {
    template_expansion expansion = {
        function, slot, type, fields, inputs, {.arena = function->generator->arena},
    };
    expand_until_delimiter(&expansion, template_text, true, false);
    return sl_buf_to_str(&expansion.text).data;
}
