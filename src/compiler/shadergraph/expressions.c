/* expressions.c: generates one HLSL variable for each output slot that a result depends on. */
#include "compiler/shadergraph/generator.h"
#include "compiler/shadergraph/node_table.h"

#include <string.h>

enum { NODE_PRECISION_SINGLE = 1, NODE_PRECISION_HALF = 2, NODE_PRECISION_GRAPH = 3 };
enum { GRAPH_PRECISION_INHERIT = 1, GRAPH_PRECISION_HALF = 2, CONCRETE_PRECISION_HALF = 1 };

typedef void output_generator(sl_graph_function *function, const sl_shadergraph_slot *output);

static sl_graph_expression evaluate_output(sl_graph_function *function,
                                           const sl_shadergraph_slot *output);

sl_graph_function sl_graph_function_create(sl_graph_generator *generator,
                                           const sl_shadergraph_document *document) {
    return (sl_graph_function){
        .generator = generator,
        .document = document,
        .values = SL_NEW_ARRAY(generator->arena, sl_graph_expression, document->slot_count),
        .body = {.text = {.arena = generator->arena}},
    };
}

void sl_graph_function_finish(sl_graph_function *function, const char *signature) {
    sl_mapped_text *functions = &function->generator->functions;
    sl_mapped_text_mark(functions, sl_shadergraph_get_span(function->document->root), NULL);
    sl_buf_printf(&functions->text, "\n    %s\n    {\n", signature);
    sl_mapped_text_append(functions, &function->body);
    sl_buf_add(&functions->text, "    }\n");
}

static bool is_half_document(const sl_graph_function *function) {
    const sl_json *root = function->document->root;
    if (sl_shadergraph_get_int(root, "m_GraphPrecision", 0) == GRAPH_PRECISION_INHERIT) {
        root = function->generator->document->root;
    }
    return sl_shadergraph_get_int(root, "m_GraphPrecision", 0) == GRAPH_PRECISION_HALF ||
           sl_shadergraph_get_int(root, "m_ConcretePrecision", 0) == CONCRETE_PRECISION_HALF;
}

bool sl_graph_is_half_precision(const sl_graph_function *function,
                                const sl_shadergraph_node *node) {
    const sl_json *property =
        sl_shadergraph_find_object(function->document, node->json, "m_Property");
    int precision = sl_shadergraph_get_int(property ? property : node->json, "m_Precision", 0);
    if (precision == NODE_PRECISION_SINGLE || precision == NODE_PRECISION_HALF) {
        return precision == NODE_PRECISION_HALF;
    }
    bool has_half_input = false;
    for (size_t i = 0; precision != NODE_PRECISION_GRAPH && i < node->slot_count; i++) {
        const sl_shadergraph_slot *source = node->slots[i].source;
        if (source && !function->values[source->index].is_half) {
            return false;
        }
        has_half_input |= source != NULL;
    }
    return has_half_input || is_half_document(function);
}

const char *sl_graph_define_output(sl_graph_function *function, const sl_shadergraph_slot *slot,
                                   sl_slot_type type, const char *initializer) {
    sl_arena *arena = function->generator->arena;
    const sl_shadergraph_node *node = slot->node;
    const char *name = sl_graph_make_identifier(arena, node->label + strlen("node"));
    name = sl_format(arena, "%s_%d", name, ++function->variable_count);
    sl_mapped_text_mark(&function->body, node->span, node->label);
    sl_buf_printf(&function->body.text, "        %s %s%s%s;\n", sl_slot_type_get_name(type), name,
                  initializer ? " = " : "", initializer ? initializer : "");
    function->values[slot->index] =
        (sl_graph_expression){name, type, sl_graph_is_half_precision(function, node)};
    return name;
}

static const char *format_unconnected_input(sl_graph_function *function,
                                            const sl_shadergraph_slot *slot, sl_slot_type type) {
    sl_graph_generator *generator = function->generator;
    if (slot->default_template) {
        sl_graph_expression value = {
            sl_graph_expand_template(function, slot->default_template, slot, type, slot->json,
                                     NULL),
            slot->type,
        };
        return sl_graph_convert(generator->arena, value, type);
    }
    if (sl_slot_type_is_texture(type)) {
        return sl_graph_declare_texture(generator, slot->json, type);
    }
    switch (type) {
    case SL_SLOT_UNKNOWN: return NULL;
    case SL_SLOT_SAMPLER: return sl_graph_declare_sampler(generator, NULL);
    case SL_SLOT_GRADIENT: return sl_graph_format_gradient(generator->arena, slot->json);
    default:
        return sl_graph_format_literal(generator->arena, sl_json_find_member(slot->json, "m_Value"),
                                       type);
    }
}

const char *sl_graph_evaluate_input(sl_graph_function *function, const sl_shadergraph_slot *slot,
                                    sl_slot_type type) {
    sl_graph_generator *generator = function->generator;
    sl_graph_expression value = {.type = slot->type};
    const char *text = NULL;
    if (slot->source) {
        value = evaluate_output(function, slot->source);
        text = sl_graph_convert(generator->arena, value, type);
    } else {
        text = format_unconnected_input(function, slot, type);
    }
    if (!text && !generator->has_failed) {
        sl_graph_report_error(
            generator, SL_E_TYPE, slot->node->span, "input '%s' of %s has type %s, expected %s",
            sl_shadergraph_get_string(slot->json, "m_DisplayName"), slot->node->label,
            sl_slot_type_get_name(value.type),
            type ? sl_slot_type_get_name(type) : sl_shadergraph_get_type_name(slot->json));
    }
    return text ? text : "0";
}

/* The types of a node's dynamic slots: the narrowest connected vector that is not a scalar, and the
 * smallest connected matrix. */
typedef struct dynamic_types {
    sl_slot_type vector, matrix;
    bool has_matrix, has_vector;
} dynamic_types;

static dynamic_types resolve_dynamic_types(sl_graph_function *function,
                                           const sl_shadergraph_node *node) {
    dynamic_types types = {SL_SLOT_SCALAR, SL_SLOT_MATRIX2};
    for (size_t i = 0; i < node->slot_count; i++) {
        const sl_shadergraph_slot *slot = &node->slots[i];
        if (!slot->source || slot->type < SL_SLOT_DYNAMIC_VECTOR) {
            continue;
        }
        sl_slot_type type = evaluate_output(function, slot->source).type;
        if (sl_slot_type_is_matrix(type)) {
            types.matrix = types.has_matrix ? SL_MIN(types.matrix, type) : type;
            types.has_matrix = true;
            continue;
        }
        types.has_vector = true;
        if (type >= SL_SLOT_VECTOR2 && type <= SL_SLOT_VECTOR4) {
            types.vector = types.vector == SL_SLOT_SCALAR ? type : SL_MIN(types.vector, type);
        }
    }
    if (types.has_matrix) {
        types.vector = (sl_slot_type)(types.matrix - SL_SLOT_MATRIX2 + SL_SLOT_VECTOR2);
    }
    return types;
}

static sl_slot_type get_concrete_type(const sl_graph_function *function,
                                      const sl_shadergraph_slot *slot, dynamic_types types) {
    bool is_matrix = types.has_matrix && !types.has_vector;
    switch (slot->type) {
    case SL_SLOT_DYNAMIC_VECTOR: return types.vector;
    case SL_SLOT_DYNAMIC_MATRIX: return types.matrix;
    case SL_SLOT_DYNAMIC_VALUE:
        if (slot->source) {
            is_matrix = sl_slot_type_is_matrix(function->values[slot->source->index].type);
        }
        return is_matrix ? types.matrix : types.vector;
    default: return slot->type;
    }
}

/* Returns the value of each input slot, by its position in the node. */
static const char **evaluate_inputs(sl_graph_function *function, const sl_shadergraph_node *node,
                                    dynamic_types types) {
    const char **inputs = SL_NEW_ARRAY(function->generator->arena, const char *, node->slot_count);
    const char *texture = NULL;
    for (size_t i = 0; i < node->slot_count; i++) {
        const sl_shadergraph_slot *slot = &node->slots[i];
        if (!slot->is_output && (slot->source || slot->type != SL_SLOT_SAMPLER)) {
            inputs[i] =
                sl_graph_evaluate_input(function, slot, get_concrete_type(function, slot, types));
            texture = sl_slot_type_is_texture(slot->type) ? inputs[i] : texture;
        }
    }
    for (size_t i = 0; i < node->slot_count; i++) {
        inputs[i] = inputs[i] ? inputs[i] : texture;
    }
    return inputs;
}

static void generate_from_template(sl_graph_function *function, const sl_shadergraph_slot *output,
                                   const char *template_text, dynamic_types types) {
    const char **inputs = evaluate_inputs(function, output->node, types);
    sl_slot_type type = get_concrete_type(function, output, types);
    sl_graph_define_output(function, output, type,
                           sl_graph_expand_template(function, template_text, output, type,
                                                    output->node->json, inputs));
}

static void generate_table_node(sl_graph_function *function, const sl_shadergraph_slot *output,
                                const sl_node_definition *definition) {
    const sl_shadergraph_node *node = output->node;
    const char *template_text = output->id >= 0 && output->id < SL_NODE_OUTPUT_ID_COUNT
                                    ? definition->outputs[output->id]
                                    : NULL;
    if (!template_text) {
        sl_graph_report_error(function->generator, SL_E_GRAPH_NODE, node->span,
                              "output '%s' (id %d) of %s is not supported",
                              sl_shadergraph_get_string(output->json, "m_DisplayName"), output->id,
                              node->label);
        return;
    }
    for (size_t i = 0; i < node->slot_count; i++) {
        const sl_shadergraph_slot *slot = &node->slots[i];
        if (slot->is_output && slot->id >= 0 && slot->id < output->id &&
            strstr(template_text, sl_format(function->generator->arena, "$%d", slot->id))) {
            evaluate_output(function, slot);
        }
    }
    generate_from_template(function, output, template_text, resolve_dynamic_types(function, node));
}

static void generate_multiply(sl_graph_function *function, const sl_shadergraph_slot *output) {
    dynamic_types types = resolve_dynamic_types(function, output->node);
    generate_from_template(function, output, types.has_matrix ? "mul($0, $1)" : "$0 * $1", types);
}

static void generate_redirect(sl_graph_function *function, const sl_shadergraph_slot *output) {
    const sl_shadergraph_slot *input = sl_shadergraph_find_slot(output->node, 0);
    if (input && input->source) {
        function->values[output->index] = evaluate_output(function, input->source);
    } else {
        generate_from_template(function, output, "$0",
                               resolve_dynamic_types(function, output->node));
    }
}

static const sl_json *require_object(sl_graph_function *function, const sl_shadergraph_node *node,
                                     const char *key) {
    const sl_json *object = sl_shadergraph_find_object(function->document, node->json, key);
    if (!object) {
        sl_graph_report_error(function->generator, SL_E_GRAPH_REFERENCE, node->span,
                              "%s of %s refers to an object that is not in the file", key,
                              node->label);
    }
    return object;
}

static void generate_property(sl_graph_function *function, const sl_shadergraph_slot *output) {
    sl_graph_generator *generator = function->generator;
    const sl_json *property = require_object(function, output->node, "m_Property");
    if (!property) {
        return;
    }
    sl_graph_expression value = {
        .type = sl_graph_get_property_type(property),
        .is_half = sl_graph_is_half_precision(function, output->node),
    };
    if (value.type == SL_SLOT_UNKNOWN) {
        sl_graph_report_error(generator, SL_E_GRAPH_NODE, output->node->span,
                              "%s reads a %s, which is not supported", output->node->label,
                              sl_shadergraph_get_type_name(property));
        return;
    }
    if (function->document == generator->document) {
        value.text = sl_graph_read_property(generator, property);
    } else {
        value.text = sl_graph_get_parameter_name(generator, property);
        if (sl_shadergraph_get_int(property, "m_UseCustomSlotLabel", 0)) {
            value.connection_state = sl_format(generator->arena, "%s_isConnected", value.text);
        }
    }
    function->values[output->index] = value;
}

static const char *get_input_by_id(sl_graph_function *function, const sl_shadergraph_node *node,
                                   const char *const *inputs, int id) {
    const sl_shadergraph_slot *slot = sl_shadergraph_find_slot(node, id);
    if (!slot || slot->is_output) {
        sl_graph_report_error(function->generator, SL_E_GRAPH_REFERENCE, node->span,
                              "%s has no input slot with id %d", node->label, id);
        return "0";
    }
    return inputs[slot - node->slots];
}

static void generate_keyword(sl_graph_function *function, const sl_shadergraph_slot *output) {
    sl_graph_generator *generator = function->generator;
    const sl_shadergraph_node *node = output->node;
    const sl_json *keyword = require_object(function, node, "m_Keyword");
    if (!keyword) {
        return;
    }
    dynamic_types types = resolve_dynamic_types(function, node);
    const char **inputs = evaluate_inputs(function, node, types);
    bool is_enum = sl_shadergraph_get_int(keyword, "m_KeywordType", 0) != 0;
    const sl_json *entries = sl_shadergraph_find_field(keyword, "m_Entries");
    uint32_t branch_count =
        is_enum && entries && entries->kind == SL_JSON_ARRAY ? entries->count : 2;
    const char *name = sl_graph_define_output(function, output, types.vector, NULL);
    sl_buf *body = &function->body.text;
    for (uint32_t i = 0; i < branch_count; i++) {
        const sl_json *entry =
            is_enum ? sl_shadergraph_find_element(keyword, "m_Entries", i) : NULL;
        if (i && i + 1 == branch_count) {
            sl_buf_add(body, "    #else\n");
        } else {
            sl_buf_printf(body, "    #%s defined(%s)\n", i ? "elif" : "if",
                          sl_graph_get_keyword_macro(generator, keyword, entry));
        }
        int id = sl_shadergraph_get_int(entry, "id", (int)i + 1);
        sl_buf_printf(body, "        %s = %s;\n", name,
                      get_input_by_id(function, node, inputs, id));
    }
    sl_buf_add(body, branch_count ? "    #endif\n" : "");
}

static void generate_dropdown(sl_graph_function *function, const sl_shadergraph_slot *output) {
    sl_graph_generator *generator = function->generator;
    const sl_shadergraph_node *node = output->node;
    const sl_json *dropdown = require_object(function, node, "m_Dropdown");
    if (!dropdown) {
        return;
    }
    dynamic_types types = resolve_dynamic_types(function, node);
    const char **inputs = evaluate_inputs(function, node, types);
    const char *name = sl_graph_define_output(function, output, types.vector, "0");
    const sl_json *entry = NULL;
    for (size_t i = 0; (entry = sl_shadergraph_find_element(dropdown, "m_Entries", i)); i++) {
        int id = sl_shadergraph_get_int(entry, "id", 0);
        sl_buf_printf(&function->body.text, "        if (%s == %zu) %s = %s;\n",
                      sl_graph_get_parameter_name(generator, dropdown), i, name,
                      get_input_by_id(function, node, inputs, id));
    }
}

static void generate_interpolator(sl_graph_function *function, const sl_shadergraph_slot *output) {
    sl_graph_generator *generator = function->generator;
    const char *name = sl_shadergraph_get_string(output->node->json, "customBlockNodeName");
    for (size_t i = 0; i < generator->interpolator_names.count; i++) {
        if (strcmp(generator->interpolator_names.items[i], name) == 0) {
            sl_graph_define_output(function, output, output->type,
                                   sl_format(generator->arena, "(%s)IN.interpolators[%zu]",
                                             sl_slot_type_get_name(output->type), i));
            return;
        }
    }
    sl_graph_report_error(generator, SL_E_GRAPH_REFERENCE, output->node->span,
                          "%s reads custom interpolator '%s', which the vertex stage lacks",
                          output->node->label, name);
}

/* A node that holds a texture, a sampler state or a gradient. */
static void generate_resource(sl_graph_function *function, const sl_shadergraph_slot *output) {
    sl_graph_generator *generator = function->generator;
    const sl_json *node = output->node->json;
    const char *value = NULL;
    if (sl_slot_type_is_texture(output->type)) {
        value = sl_graph_declare_texture(generator, node, output->type);
    } else if (output->type == SL_SLOT_SAMPLER) {
        value = sl_graph_declare_sampler(generator, node);
    } else {
        value = sl_graph_format_gradient(generator->arena, node);
    }
    function->values[output->index] =
        (sl_graph_expression){value, output->type, is_half_document(function)};
}

static void generate_custom_function(sl_graph_function *function,
                                     const sl_shadergraph_slot *output) {
    sl_graph_generate_custom_function(function, output->node);
}

static void generate_subgraph(sl_graph_function *function, const sl_shadergraph_slot *output) {
    sl_graph_generate_subgraph(function, output->node);
}

static output_generator *find_output_generator(const char *type_name) {
    static const struct {
        const char *type_name;
        output_generator *generate;
    } generators[] = {
        {"PropertyNode", generate_property},
        {"MultiplyNode", generate_multiply},
        {"RedirectNodeData", generate_redirect},
        {"SubGraphNode", generate_subgraph},
        {"CustomFunctionNode", generate_custom_function},
        {"KeywordNode", generate_keyword},
        {"DropdownNode", generate_dropdown},
        {"CustomInterpolatorNode", generate_interpolator},
        {"GradientNode", generate_resource},
        {"SamplerStateNode", generate_resource},
        {"Texture2DAssetNode", generate_resource},
        {"Texture2DArrayAssetNode", generate_resource},
        {"Texture3DAssetNode", generate_resource},
        {"CubemapAssetNode", generate_resource},
    };
    for (size_t i = 0; i < SL_COUNT(generators); i++) {
        if (strcmp(generators[i].type_name, type_name) == 0) {
            return generators[i].generate;
        }
    }
    return NULL;
}

bool sl_graph_is_known_node(const sl_shadergraph_node *node) {
    return strcmp(node->type_name, "BlockNode") == 0 || find_output_generator(node->type_name) ||
           sl_node_definition_find(node->type_name);
}

static sl_graph_expression evaluate_output(sl_graph_function *function,
                                           const sl_shadergraph_slot *output) {
    sl_graph_expression *value = &function->values[output->index];
    if (value->text) {
        return *value;
    }
    const sl_shadergraph_node *node = output->node;
    output_generator *generate = find_output_generator(node->type_name);
    const sl_node_definition *definition = sl_node_definition_find(node->type_name);
    if (generate) {
        generate(function, output);
    } else if (definition) {
        generate_table_node(function, output, definition);
    } else {
        sl_graph_report_error(function->generator, SL_E_GRAPH_NODE, node->span,
                              "%s has the unknown type '%s'", node->label,
                              sl_shadergraph_get_string(node->json, "m_Type"));
    }
    if (!value->text) {
        *value = (sl_graph_expression){"0", SL_SLOT_SCALAR};
    }
    return *value;
}
