/* calls.c: Sub Graph and Custom Function nodes, which become calls of HLSL functions. */
#include "compiler/shadergraph/generator.h"
#include "project/guid.h"

#include <string.h>

enum { SOURCE_TYPE_STRING = 1 };

typedef struct subgraph {
    const sl_shadergraph_document *document; /* NULL after an error */
    const sl_shadergraph_node *output_node;
    const char *function_name; /* NULL while the function is being generated */
} subgraph;

static const char *find_asset(sl_graph_generator *generator, const sl_shadergraph_node *node,
                              const char *guid, const char *description) {
    const sl_shadergraph_desc *desc = generator->desc;
    const char *path = guid && *guid ? desc->find_asset(desc->context, guid) : NULL;
    if (!path) {
        sl_graph_report_error(generator, SL_E_NOT_FOUND, node->span,
                              "the %s of %s was not found: no asset has the GUID '%s'", description,
                              node->label, guid ? guid : "");
    }
    return path;
}

static void write_call(sl_graph_function *function, const sl_shadergraph_node *node,
                       const char *name, sl_buf *arguments) {
    sl_mapped_text_mark(&function->body, node->span, node->label);
    sl_buf_printf(&function->body.text, "        %s(%s);\n", name, sl_buf_to_str(arguments).data);
}

static void add_list_item(sl_buf *list, const char *item) {
    sl_buf_printf(list, "%s%s", list->count ? ", " : "", item);
}

/* A bare slot passes the texture or sampler itself, as Shader Graph 10.2 and earlier did. */
static bool is_bare_resource(const sl_shadergraph_slot *slot) {
    return sl_shadergraph_get_int(slot->json, "m_BareResource", 0) ||
           sl_shadergraph_get_int(slot->node->json, "m_SGVersion", 0) == 0;
}

static const char *get_parameter_type(sl_arena *arena, const sl_shadergraph_slot *slot,
                                      const char *precision) {
    const char *name = sl_slot_type_get_name(slot->type);
    if (sl_starts_with(name, "Unity") && is_bare_resource(slot)) {
        return name + strlen("Unity");
    }
    return sl_starts_with(name, "float")
               ? sl_format(arena, "%s%s", precision, name + strlen("float"))
               : name;
}

static void write_string_function(sl_graph_generator *generator, const sl_shadergraph_node *node,
                                  const char *name, const char *precision) {
    sl_arena *arena = generator->arena;
    sl_buf parameters = {.arena = arena};
    for (size_t i = 0; i < 2 * node->slot_count; i++) {
        const sl_shadergraph_slot *slot = &node->slots[i % node->slot_count];
        if (slot->is_output == (i >= node->slot_count)) {
            const char *slot_name = sl_shadergraph_get_string(slot->json, "m_ShaderOutputName");
            add_list_item(&parameters,
                          sl_format(arena, "%s%s %s", slot->is_output ? "out " : "",
                                    get_parameter_type(arena, slot, precision),
                                    sl_graph_require_identifier(generator, slot_name, node->json)));
        }
    }
    const sl_json *body = sl_json_find_member(node->json, "m_FunctionBody");
    sl_mapped_text *functions = &generator->functions;
    sl_mapped_text_mark(functions, body ? body->at : node->span, node->label);
    sl_buf_printf(&functions->text, "\n    void %s(%s)\n    {\n", name,
                  sl_buf_to_str(&parameters).data);
    static const char token[] = "$precision";
    const char *cursor = sl_shadergraph_get_string(node->json, "m_FunctionBody");
    for (const char *next = NULL; (next = strstr(cursor, token)); cursor = next + strlen(token)) {
        sl_buf_printf(&functions->text, "%.*s%s", (int)(next - cursor), cursor, precision);
    }
    sl_buf_printf(&functions->text, "%s\n    }\n", cursor);
}

static void write_include(sl_graph_generator *generator, const sl_shadergraph_node *node) {
    sl_arena *arena = generator->arena;
    const char *path = find_asset(
        generator, node, sl_shadergraph_get_string(node->json, "m_FunctionSource"), "source file");
    if (path && sl_graph_declare_name(generator, path)) {
        const char *directory = sl_path_get_directory(arena, generator->document->source->path);
        bool uses_pragmas = sl_shadergraph_get_int(node->json, "m_FunctionSourceUsePragmas", 0);
        sl_mapped_text_mark(&generator->functions, node->span, node->label);
        sl_buf_printf(&generator->functions.text, "\n    #include%s %s\n",
                      uses_pragmas ? "_with_pragmas" : "",
                      sl_graph_quote(arena, sl_path_to_relative(arena, directory, path)));
    }
}

void sl_graph_generate_custom_function(sl_graph_function *function,
                                       const sl_shadergraph_node *node) {
    sl_graph_generator *generator = function->generator;
    sl_arena *arena = generator->arena;
    sl_buf arguments = {.arena = arena};
    for (size_t i = 0; i < node->slot_count; i++) {
        const sl_shadergraph_slot *slot = &node->slots[i];
        if (!slot->is_output) {
            add_list_item(&arguments, sl_graph_evaluate_input(function, slot, slot->type));
            if (sl_slot_type_is_texture(slot->type) && is_bare_resource(slot)) {
                sl_buf_add(&arguments, ".tex");
            } else if (slot->type == SL_SLOT_SAMPLER && is_bare_resource(slot)) {
                sl_buf_add(&arguments, ".samplerstate");
            }
        }
    }
    for (size_t i = 0; i < node->slot_count; i++) {
        const sl_shadergraph_slot *slot = &node->slots[i];
        if (slot->is_output) {
            add_list_item(&arguments, sl_graph_define_output(function, slot, slot->type, NULL));
        }
    }
    const char *precision = sl_graph_is_half_precision(function, node) ? "half" : "float";
    const char *name = sl_shadergraph_get_string(node->json, "m_FunctionName");
    name = sl_format(arena, "%s_%s", sl_graph_require_identifier(generator, name, node->json),
                     precision);
    if (sl_shadergraph_get_int(node->json, "m_SourceType", 0) != SOURCE_TYPE_STRING) {
        write_include(generator, node);
    } else if (sl_graph_declare_name(generator, name)) {
        write_string_function(generator, node, name, precision);
    }
    write_call(function, node, name, &arguments);
}

const char *sl_graph_get_parameter_name(sl_graph_generator *generator, const sl_json *input) {
    return sl_format(generator->arena, "input%s", sl_graph_get_reference_name(generator, input));
}

static const char *format_subgraph_parameters(sl_graph_generator *generator,
                                              const sl_shadergraph_document *document) {
    sl_buf text = {.arena = generator->arena};
    sl_buf_add(&text, "GraphInputs IN");
    for (size_t i = 0; i < document->properties.count; i++) {
        const sl_json *property = document->properties.items[i];
        const char *name = sl_graph_get_parameter_name(generator, property);
        sl_buf_printf(&text, ", %s %s", sl_slot_type_get_name(sl_graph_get_property_type(property)),
                      name);
        if (sl_shadergraph_get_int(property, "m_UseCustomSlotLabel", 0)) {
            sl_buf_printf(&text, ", bool %s_isConnected", name);
        }
    }
    for (size_t i = 0; i < document->dropdowns.count; i++) {
        sl_buf_printf(&text, ", int %s",
                      sl_graph_get_parameter_name(generator, document->dropdowns.items[i]));
    }
    return sl_buf_to_str(&text).data;
}

static const char *write_subgraph_function(sl_graph_generator *generator, const subgraph *graph) {
    sl_arena *arena = generator->arena;
    const sl_shadergraph_node *outputs = graph->output_node;
    sl_graph_declare_keywords(generator, graph->document);
    sl_graph_function function = sl_graph_function_create(generator, graph->document);
    sl_buf parameters = {.arena = arena};
    sl_buf_add(&parameters, format_subgraph_parameters(generator, graph->document));
    for (size_t i = 0; i < outputs->slot_count; i++) {
        const sl_shadergraph_slot *slot = &outputs->slots[i];
        const char *value = sl_graph_evaluate_input(&function, slot, slot->type);
        sl_buf_printf(&parameters, ", out %s output%zu", sl_slot_type_get_name(slot->type), i);
        sl_mapped_text_mark(&function.body, outputs->span, outputs->label);
        sl_buf_printf(&function.body.text, "        output%zu = %s;\n", i, value);
    }
    const char *stem = sl_path_get_stem(arena, graph->document->source->path);
    const char *name = sl_format(arena, "SubGraph_%s", sl_graph_make_identifier(arena, stem));
    if (!sl_graph_declare_name(generator, name)) {
        name = sl_format(arena, "%s_%zu", name, generator->declared_names.count);
        sl_graph_declare_name(generator, name);
    }
    sl_graph_function_finish(
        &function, sl_format(arena, "void %s(%s)", name, sl_buf_to_str(&parameters).data));
    return name;
}

static void load_subgraph(sl_graph_generator *generator, const sl_shadergraph_node *node,
                          const char *path, subgraph *graph) {
    if (generator->subgraph_depth == SL_MAX_SUBGRAPH_DEPTH) {
        sl_graph_report_error(generator, SL_E_LIMIT, node->span,
                              "%s nests Sub Graphs more than %d levels deep", node->label,
                              SL_MAX_SUBGRAPH_DEPTH);
        return;
    }
    sl_read_desc file = {
        .path = path, .reads = generator->desc->reads, .reference_span = node->span};
    const sl_source *source = sl_source_read(generator->arena, &file, generator->diags);
    const sl_shadergraph_document *document =
        source ? sl_shadergraph_parse(generator->arena, source, generator->diags) : NULL;
    if (!document) {
        generator->has_failed = true;
        return;
    }
    const char *output_id = sl_shadergraph_get_string(document->root, "m_OutputNode.m_Id");
    graph->output_node = sl_map_get(&document->nodes_by_id, sl_str_from_cstring(output_id));
    if (!graph->output_node) {
        sl_graph_report_error(generator, SL_E_GRAPH_REFERENCE, node->span,
                              "'%s' of %s has no output node, expected a Sub Graph",
                              sl_path_get_name(path), node->label);
        return;
    }
    graph->document = document;
    generator->subgraph_depth++;
    graph->function_name = write_subgraph_function(generator, graph);
    generator->subgraph_depth--;
}

static const subgraph *get_or_load_subgraph(sl_graph_generator *generator,
                                            const sl_shadergraph_node *node) {
    const char *guid = sl_guid_find_in_text(
        generator->arena, sl_shadergraph_get_string(node->json, "m_SerializedSubGraph"), "guid");
    const char *path = find_asset(generator, node, guid, "Sub Graph");
    if (!path) {
        return NULL;
    }
    subgraph *graph = sl_map_get(&generator->subgraphs, sl_str_from_cstring(path));
    if (!graph) {
        graph = SL_NEW(generator->arena, subgraph);
        sl_map_put(generator->arena, &generator->subgraphs, sl_str_from_cstring(path), graph);
        load_subgraph(generator, node, path, graph);
    } else if (graph->document && !graph->function_name) {
        sl_graph_report_error(generator, SL_E_CYCLE, node->span,
                              "%s is part of a cycle: Sub Graph '%s' contains itself", node->label,
                              sl_path_get_name(path));
    }
    return graph->function_name ? graph : NULL;
}

/* The element of array `value_key` at the index where array `name_key` has `name`, or NULL. */
static const sl_json *find_paired_element(const sl_json *node, const char *name_key,
                                          const char *name, const char *value_key) {
    const sl_json *element = NULL;
    for (size_t i = 0; (element = sl_shadergraph_find_element(node, name_key, i)); i++) {
        if (element->kind == SL_JSON_STRING && strcmp(element->string, name) == 0) {
            return sl_shadergraph_find_element(node, value_key, i);
        }
    }
    return NULL;
}

/* NULL if the property was added to the Sub Graph after the caller was saved. */
static const sl_shadergraph_slot *find_property_slot(const sl_shadergraph_node *node,
                                                     const sl_json *property) {
    const char *guid = sl_shadergraph_get_string(property, "m_Guid.m_GuidSerialized");
    const sl_json *id = find_paired_element(node->json, "m_PropertyGuids", guid, "m_PropertyIds");
    for (size_t i = 0; id && id->kind == SL_JSON_NUMBER && i < node->slot_count; i++) {
        if (node->slots[i].id == id->number && !node->slots[i].is_output) {
            return &node->slots[i];
        }
    }
    return NULL;
}

static int get_dropdown_selection(sl_graph_generator *generator, const sl_shadergraph_node *node,
                                  const sl_json *dropdown) {
    const sl_json *selection = find_paired_element(node->json, "m_Dropdowns",
                                                   sl_graph_get_reference_name(generator, dropdown),
                                                   "m_DropdownSelectedEntries");
    const sl_json *entry = NULL;
    for (int i = 0; (entry = sl_shadergraph_find_element(dropdown, "m_Entries", i)); i++) {
        if (selection && selection->kind == SL_JSON_STRING &&
            strcmp(selection->string, sl_shadergraph_get_string(entry, "displayName")) == 0) {
            return i;
        }
    }
    return sl_shadergraph_get_int(dropdown, "m_Value", 0);
}

static void define_subgraph_outputs(sl_graph_function *function, const sl_shadergraph_node *node,
                                    const sl_shadergraph_node *outputs, sl_buf *arguments) {
    for (size_t i = 0; i < outputs->slot_count; i++) {
        const sl_shadergraph_slot *slot = sl_shadergraph_find_slot(node, outputs->slots[i].id);
        sl_slot_type type = outputs->slots[i].type;
        if (slot && slot->is_output) {
            add_list_item(arguments, sl_graph_define_output(function, slot, type, NULL));
            continue;
        }
        int index = ++function->variable_count;
        sl_buf_printf(&function->body.text, "        %s unused_%d;\n", sl_slot_type_get_name(type),
                      index);
        sl_buf_printf(arguments, ", unused_%d", index);
    }
}

void sl_graph_generate_subgraph(sl_graph_function *function, const sl_shadergraph_node *node) {
    sl_graph_generator *generator = function->generator;
    const subgraph *graph = get_or_load_subgraph(generator, node);
    if (!graph) {
        return;
    }
    sl_buf arguments = {.arena = generator->arena};
    sl_buf_add(&arguments, "IN");
    for (size_t i = 0; i < graph->document->properties.count; i++) {
        const sl_json *property = graph->document->properties.items[i];
        const sl_shadergraph_slot *slot = find_property_slot(node, property);
        sl_slot_type type = sl_graph_get_property_type(property);
        bool has_value = slot && (slot->source || type != SL_SLOT_SAMPLER);
        add_list_item(&arguments, has_value ? sl_graph_evaluate_input(function, slot, type)
                                            : sl_graph_format_default(generator, property));
        if (sl_shadergraph_get_int(property, "m_UseCustomSlotLabel", 0)) {
            bool is_connected = slot && slot->source;
            add_list_item(&arguments, is_connected ? sl_graph_evaluate_input(
                                                         function, slot, SL_SLOT_CONNECTION_STATE)
                                                   : "false");
        }
    }
    for (size_t i = 0; i < graph->document->dropdowns.count; i++) {
        sl_buf_printf(&arguments, ", %d",
                      get_dropdown_selection(generator, node, graph->document->dropdowns.items[i]));
    }
    define_subgraph_outputs(function, node, graph->output_node, &arguments);
    write_call(function, node, graph->function_name, &arguments);
}
