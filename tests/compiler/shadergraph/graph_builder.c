#include "graph_builder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

graph_builder create_graph_builder(sl_arena *arena) {
    sl_buf empty = {.arena = arena};
    return (graph_builder){arena, empty, empty, empty, empty, empty, empty};
}

static void add_reference(sl_buf *list, const char *id) {
    sl_buf_printf(list, "%s{'m_Id': '%s'}", list->count ? ", " : "", id);
}

static void add_object(graph_builder *graph, const char *type, const char *id, const char *fields) {
    sl_buf_printf(&graph->objects,
                  "\n{'m_Type': 'UnityEditor.ShaderGraph.%s', 'm_ObjectId': '%s'%s%s}\n", type, id,
                  *fields ? ", " : "", fields);
}

void add_input(graph_builder *graph, sl_buf *list, const char *type, const char *name,
               const char *fields) {
    add_reference(list, name);
    add_object(graph, type, name,
               sl_format(graph->arena,
                         "'m_Name': '%s', 'm_DefaultReferenceName': '%s', "
                         "'m_Guid': {'m_GuidSerialized': '%s'}%s%s",
                         name, name, name, *fields ? ", " : "", fields));
}

void add_edge(graph_builder *graph, int from_node, int from_slot, int to_node, int to_slot) {
    sl_buf_printf(&graph->edges,
                  "%s\n{'m_OutputSlot': {'m_Node': {'m_Id': 'o%d'}, 'm_SlotId': %d}, "
                  "'m_InputSlot': {'m_Node': {'m_Id': 'o%d'}, 'm_SlotId': %d}}",
                  graph->edges.count ? "," : "", from_node, from_slot, to_node, to_slot);
}

static const char *format_vector(sl_arena *arena, const char *const *numbers, size_t count) {
    sl_buf text = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        sl_buf_printf(&text, "%s'%c': %s", i ? ", " : "{", "xyzw"[i], numbers[i]);
    }
    sl_buf_add_char(&text, '}');
    return sl_buf_to_str(&text).data;
}

/* Returns a node whose slot 0 is a vector, or with `is_matrix` a matrix given by rows. */
static int add_constant(graph_builder *graph, sl_string_list numbers, bool is_matrix) {
    size_t size = is_matrix ? (size_t)sqrt((double)numbers.count) : numbers.count;
    sl_buf text = {.arena = graph->arena};
    for (size_t i = 0; i < size; i++) {
        if (is_matrix) {
            sl_buf_printf(&text, "%s'm_Row%zu': %s", i ? ", " : "", i,
                          format_vector(graph->arena, numbers.items + i * size, size));
        } else {
            sl_buf_printf(&text, " %zu:Vector1=%s", i + 1, numbers.items[i]);
        }
    }
    const char *kind = sl_format(graph->arena, "%s%zu", is_matrix ? "Matrix" : "Vector", size);
    const char *values = sl_buf_to_str(&text).data;
    return add_node(graph, sl_format(graph->arena, "%sNode", kind), is_matrix ? values : "",
                    ">0:%s%s", kind, is_matrix ? "" : values);
}

/* Returns the JSON members of an input that has `value`, or connects it. */
static const char *assign_slot(graph_builder *graph, int node, int id, const char *slot_class,
                               const char *value) {
    sl_string_list numbers = {0};
    sl_split(graph->arena, value, ",", &numbers);
    if (*value == '_') {
        const char *fields = sl_format(graph->arena, "'m_Property': {'m_Id': '%s'}", value);
        add_edge(graph, add_node(graph, "PropertyNode", fields, ">0:%s", slot_class), 0, node, id);
        return "";
    }
    if (sl_starts_with(slot_class, "Dynamic")) {
        bool is_matrix = numbers.count > 4 || strcmp(slot_class, "DynamicMatrix") == 0;
        add_edge(graph, add_constant(graph, numbers, is_matrix), 0, node, id);
        return "";
    }
    return sl_format(
        graph->arena, ", 'm_Value': %s",
        numbers.count == 1 ? value : format_vector(graph->arena, numbers.items, numbers.count));
}

static const char *add_slot(graph_builder *graph, int node, const char *description) {
    sl_arena *arena = graph->arena;
    bool is_output = *description == '>';
    char *cursor = NULL;
    int id = (int)strtol(description + is_output, &cursor, 10);
    size_t class_length = strcspn(++cursor, "=@{");
    const char *slot_class = sl_str_copy(arena, (sl_str){cursor, class_length});
    cursor += class_length;
    const char *fields = "";
    if (*cursor == '=') {
        fields = assign_slot(graph, node, id, slot_class, cursor + 1);
    } else if (*cursor == '@') {
        int from_node = (int)strtol(cursor + 1, &cursor, 10);
        add_edge(graph, from_node, (int)strtol(cursor + 1, NULL, 10), node, id);
    } else if (*cursor == '{') {
        fields = sl_format(arena, ", %.*s", (int)strlen(cursor) - 2, cursor + 1);
    }
    const char *object_id = sl_format(arena, "o%d", graph->object_count++);
    add_object(graph, sl_format(arena, "%sMaterialSlot", slot_class), object_id,
               sl_format(arena, "'m_Id': %d, 'm_SlotType': %d, 'm_ShaderOutputName': 'slot%d'%s",
                         id, is_output, id, fields));
    return object_id;
}

int add_node(graph_builder *graph, const char *type, const char *fields, const char *slots, ...) {
    va_list arguments;
    va_start(arguments, slots);
    sl_string_list descriptions = {0};
    sl_split(graph->arena, sl_vformat(graph->arena, slots, arguments), " ", &descriptions);
    va_end(arguments);
    int node = graph->object_count++;
    sl_buf references = {.arena = graph->arena};
    for (size_t i = 0; i < descriptions.count; i++) {
        add_reference(&references, add_slot(graph, node, descriptions.items[i]));
    }
    const char *id = sl_format(graph->arena, "o%d", node);
    add_reference(&graph->nodes, id);
    add_object(graph, type, id,
               sl_format(graph->arena, "'m_Slots': [%s]%s%s", sl_buf_to_str(&references).data,
                         *fields ? ", " : "", fields));
    return node;
}

static const char *format_file(graph_builder *graph, const char *root_fields) {
    char *text = sl_format(
        graph->arena,
        "{'m_Type': 'UnityEditor.ShaderGraph.GraphData', 'm_ObjectId': 'graph', %s,\n"
        "'m_Path': 'Shader Graphs', 'm_Properties': [%s], 'm_Keywords': [%s], "
        "'m_Dropdowns': [%s], 'm_Nodes': [%s],\n'm_Edges': [%s]}\n%s",
        root_fields, sl_buf_to_str(&graph->properties).data, sl_buf_to_str(&graph->keywords).data,
        sl_buf_to_str(&graph->dropdowns).data, sl_buf_to_str(&graph->nodes).data,
        sl_buf_to_str(&graph->edges).data, sl_buf_to_str(&graph->objects).data);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return text;
}

const char *finish_graph(graph_builder *graph, const char *subtarget, const char *target_fields) {
    add_object(graph, subtarget, "subtarget", "");
    add_object(graph, sl_starts_with(subtarget, "BuiltIn") ? "BuiltInTarget" : "UniversalTarget",
               "target",
               sl_format(graph->arena, "'m_ActiveSubTarget': {'m_Id': 'subtarget'}%s%s",
                         *target_fields ? ", " : "", target_fields));
    return format_file(graph, "'m_ActiveTargets': [{'m_Id': 'target'}]");
}

const char *finish_subgraph(graph_builder *graph, int output_node) {
    return format_file(graph,
                       sl_format(graph->arena, "'m_OutputNode': {'m_Id': 'o%d'}", output_node));
}
