#include "compiler/shadergraph/document.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#define SPACE "{m_Space:Object|View|World|Tangent|World}"

/* Each name is followed by "MaterialSlot" in the file. node_table.h has the template syntax. */
static const struct {
    const char *name;
    sl_slot_type type;
    const char *default_template;
} slot_classes[] = {
    {"DynamicVector", SL_SLOT_DYNAMIC_VECTOR},
    {"DynamicValue", SL_SLOT_DYNAMIC_VALUE},
    {"DynamicMatrix", SL_SLOT_DYNAMIC_MATRIX},
    {"Vector1", SL_SLOT_SCALAR},
    {"Vector2", SL_SLOT_VECTOR2},
    {"Vector3", SL_SLOT_VECTOR3},
    {"Vector4", SL_SLOT_VECTOR4},
    {"Boolean", SL_SLOT_BOOLEAN},
    {"ColorRGB", SL_SLOT_VECTOR3,
     "{m_ColorMode:Graph_FromSRGB({m_Value})|Graph_FromLinear({m_Value})}"},
    {"ColorRGBA", SL_SLOT_VECTOR4, "Graph_FromSRGB({m_Value})"},
    {"Matrix2", SL_SLOT_MATRIX2},
    {"Matrix3", SL_SLOT_MATRIX3},
    {"Matrix4", SL_SLOT_MATRIX4},
    {"UV", SL_SLOT_VECTOR2, "IN.uv{m_Channel:0|1|2|3}.xy"},
    {"Position", SL_SLOT_VECTOR3, "Graph_Get" SPACE "Position(IN)"},
    {"Normal", SL_SLOT_VECTOR3, "Graph_Get" SPACE "Normal(IN)"},
    {"Tangent", SL_SLOT_VECTOR3, "Graph_Get" SPACE "Tangent(IN)"},
    {"Bitangent", SL_SLOT_VECTOR3, "Graph_Get" SPACE "Bitangent(IN)"},
    {"ViewDirection", SL_SLOT_VECTOR3, "Graph_Get" SPACE "ViewDirection(IN)"},
    {"ScreenPosition", SL_SLOT_VECTOR4,
     "Graph_Get{m_ScreenSpaceType:Default|Raw|Center|Tiled|Pixel}ScreenPosition(IN)"},
    {"VertexColor", SL_SLOT_VECTOR4, "IN.color"},
    {"Texture2D", SL_SLOT_TEXTURE_2D},
    {"Texture2DInput", SL_SLOT_TEXTURE_2D},
    {"Texture2DArray", SL_SLOT_TEXTURE_2D_ARRAY},
    {"Texture2DArrayInput", SL_SLOT_TEXTURE_2D_ARRAY},
    {"Texture3D", SL_SLOT_TEXTURE_3D},
    {"Texture3DInput", SL_SLOT_TEXTURE_3D},
    {"Cubemap", SL_SLOT_CUBEMAP},
    {"CubemapInput", SL_SLOT_CUBEMAP},
    {"SamplerState", SL_SLOT_SAMPLER},
    {"Gradient", SL_SLOT_GRADIENT},
    {"GradientInput", SL_SLOT_GRADIENT},
    {"PropertyConnectionState", SL_SLOT_CONNECTION_STATE},
};

typedef struct document_parser {
    sl_arena *arena;
    sl_shadergraph_document *document;
    sl_diags *diags;
} document_parser;

const sl_json *sl_shadergraph_find_field(const sl_json *object, const char *path) {
    sl_str key = {path, strcspn(path, ".")};
    for (uint32_t i = 0; object && object->kind == SL_JSON_OBJECT && i < object->count; i++) {
        const sl_json *member = &object->items[i];
        if (sl_str_is(key, member->key)) {
            return path[key.length] ? sl_shadergraph_find_field(member, path + key.length + 1)
                                    : member;
        }
    }
    return NULL;
}

const char *sl_shadergraph_get_string(const sl_json *object, const char *path) {
    const sl_json *field = sl_shadergraph_find_field(object, path);
    return field && field->kind == SL_JSON_STRING ? field->string : "";
}

double sl_shadergraph_get_number(const sl_json *object, const char *path, double default_value) {
    const sl_json *field = sl_shadergraph_find_field(object, path);
    if (field && field->kind == SL_JSON_BOOL) {
        return field->boolean;
    }
    return field && field->kind == SL_JSON_NUMBER ? field->number : default_value;
}

int sl_shadergraph_get_int(const sl_json *object, const char *path, int default_value) {
    double number = sl_shadergraph_get_number(object, path, default_value);
    return (int)fmin(fmax(number, INT_MIN), INT_MAX);
}

const sl_json *sl_shadergraph_find_element(const sl_json *object, const char *path, size_t index) {
    const sl_json *array = sl_shadergraph_find_field(object, path);
    bool exists = array && array->kind == SL_JSON_ARRAY && index < array->count;
    return exists ? &array->items[index] : NULL;
}

const char *sl_shadergraph_get_type_name(const sl_json *object) {
    const char *name = sl_shadergraph_get_string(object, "m_Type");
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

sl_span sl_shadergraph_get_span(const sl_json *object) {
    const sl_json *type = sl_json_find_member(object, "m_Type");
    return type ? type->at : (sl_span){object->at.source, object->at.offset, 1};
}

static sl_str get_referenced_id(const sl_json *reference) {
    return sl_str_from_cstring(sl_shadergraph_get_string(reference, "m_Id"));
}

const sl_json *sl_shadergraph_find_object(const sl_shadergraph_document *document,
                                          const sl_json *object, const char *path) {
    sl_str id = get_referenced_id(sl_shadergraph_find_field(object, path));
    return sl_map_get(&document->objects, id);
}

sl_shadergraph_slot *sl_shadergraph_find_slot(const sl_shadergraph_node *node, int id) {
    for (size_t i = 0; i < node->slot_count; i++) {
        if (node->slots[i].id == id) {
            return &node->slots[i];
        }
    }
    return NULL;
}

/* Resolves each reference in the array `key` of `object`. */
static bool read_references(document_parser *parser, const sl_json *object, const char *key,
                            sl_json_list *targets) {
    const sl_json *reference = NULL;
    for (size_t i = 0; (reference = sl_shadergraph_find_element(object, key, i)); i++) {
        sl_str id = get_referenced_id(reference);
        const sl_json *target = sl_map_get(&parser->document->objects, id);
        if (!target) {
            sl_diag_error(parser->diags, SL_E_GRAPH_REFERENCE, reference->at,
                          "%s refers to object '%s', which is not in the file", key, id.data);
            return false;
        }
        SL_PUSH(parser->arena, targets, target);
    }
    return true;
}

static void classify_slot(sl_shadergraph_slot *slot) {
    const char *class_name = sl_shadergraph_get_type_name(slot->json);
    const char *suffix = strstr(class_name, "MaterialSlot");
    sl_str name = {class_name, suffix ? (size_t)(suffix - class_name) : 0};
    for (size_t i = 0; i < SL_COUNT(slot_classes); i++) {
        if (sl_str_is(name, slot_classes[i].name)) {
            slot->type = slot_classes[i].type;
            slot->default_template = slot_classes[i].default_template;
            return;
        }
    }
}

static bool read_node(document_parser *parser, const sl_json *json) {
    sl_shadergraph_document *document = parser->document;
    sl_str id = sl_str_from_cstring(sl_shadergraph_get_string(json, "m_ObjectId"));
    if (sl_map_get(&document->nodes_by_id, id)) {
        return true; /* a merge conflict can list a node twice */
    }
    sl_json_list slots = {0};
    if (!read_references(parser, json, "m_Slots", &slots)) {
        return false;
    }
    const char *name = sl_shadergraph_get_string(json, "m_Name");
    const char *type_name = sl_shadergraph_get_type_name(json);
    sl_shadergraph_node *node = &document->nodes[document->node_count];
    *node = (sl_shadergraph_node){
        .json = json,
        .type_name = type_name,
        .label = sl_format(parser->arena, "node '%s'", *name ? name : type_name),
        .span = sl_shadergraph_get_span(json),
        .slots = SL_NEW_ARRAY(parser->arena, sl_shadergraph_slot, slots.count),
        .slot_count = slots.count,
        .index = document->node_count++,
    };
    if (slots.count > SL_MAX_SHADERGRAPH_SLOTS) {
        sl_diag_error(parser->diags, SL_E_LIMIT, node->span,
                      "%s has %zu slots, expected at most %d", node->label, slots.count,
                      SL_MAX_SHADERGRAPH_SLOTS);
        return false;
    }
    for (size_t i = 0; i < slots.count; i++) {
        node->slots[i] = (sl_shadergraph_slot){
            .json = slots.items[i],
            .node = node,
            .index = document->slot_count++,
            .id = sl_shadergraph_get_int(slots.items[i], "m_Id", 0),
            .is_output = sl_shadergraph_get_int(slots.items[i], "m_SlotType", 0) == 1,
        };
        classify_slot(&node->slots[i]);
    }
    sl_map_put(parser->arena, &document->nodes_by_id, id, node);
    return true;
}

static sl_shadergraph_node *find_edge_node(const document_parser *parser, const sl_json *edge,
                                           bool is_output) {
    const char *path = is_output ? "m_OutputSlot.m_Node" : "m_InputSlot.m_Node";
    return sl_map_get(&parser->document->nodes_by_id,
                      get_referenced_id(sl_shadergraph_find_field(edge, path)));
}

static sl_shadergraph_slot *read_edge_end(document_parser *parser, const sl_json *edge,
                                          bool is_output) {
    const sl_json *end = sl_json_find_member(edge, is_output ? "m_OutputSlot" : "m_InputSlot");
    sl_span span = end ? end->key_span : edge->at;
    const sl_shadergraph_node *node = find_edge_node(parser, edge, is_output);
    if (!node) {
        const sl_shadergraph_node *other = find_edge_node(parser, edge, !is_output);
        sl_diag_error(parser->diags, SL_E_GRAPH_REFERENCE, span,
                      "dangling edge of %s: its other node '%s' is not in the graph",
                      other ? other->label : "a missing node",
                      sl_shadergraph_get_string(end, "m_Node.m_Id"));
        return NULL;
    }
    int id = sl_shadergraph_get_int(end, "m_SlotId", INT_MIN);
    sl_shadergraph_slot *slot = sl_shadergraph_find_slot(node, id);
    if (!slot || slot->is_output != is_output) {
        sl_diag_error(parser->diags, SL_E_GRAPH_REFERENCE, span,
                      "dangling edge: %s has no %s slot with id %d", node->label,
                      is_output ? "output" : "input", id);
        return NULL;
    }
    return slot;
}

static bool read_edges(document_parser *parser) {
    const sl_json *edge = NULL;
    for (size_t i = 0; (edge = sl_shadergraph_find_element(parser->document->root, "m_Edges", i));
         i++) {
        sl_shadergraph_slot *output = read_edge_end(parser, edge, true);
        sl_shadergraph_slot *input = output ? read_edge_end(parser, edge, false) : NULL;
        if (!input) {
            return false;
        }
        input->source = input->source ? input->source : output;
    }
    return true;
}

/* Rejects cycles, and bounds the recursion of the code generator. `depth` is that of this call. */
static bool compute_path_length(document_parser *parser, sl_shadergraph_node *node, int depth) {
    if (node->path_length < 0) {
        sl_diag_error(parser->diags, SL_E_CYCLE, node->span,
                      "%s is part of a cycle: its input depends on its own output", node->label);
        return false;
    }
    if (node->path_length > 0) {
        return true;
    }
    int length = 1;
    node->path_length = -1;
    for (size_t i = 0; depth <= SL_MAX_SHADERGRAPH_PATH_LENGTH && i < node->slot_count; i++) {
        const sl_shadergraph_slot *source = node->slots[i].source;
        if (source && !compute_path_length(parser, source->node, depth + 1)) {
            return false;
        }
        length = SL_MAX(length, source ? source->node->path_length + 1 : 1);
    }
    node->path_length = length;
    if (SL_MAX(length, depth) > SL_MAX_SHADERGRAPH_PATH_LENGTH) {
        sl_diag_error(parser->diags, SL_E_LIMIT, node->span,
                      "%s is on a path of more than %d nodes", node->label,
                      SL_MAX_SHADERGRAPH_PATH_LENGTH);
        return false;
    }
    return true;
}

static bool check_format(const sl_json *root, sl_diags *diags) {
    const sl_json *legacy_nodes = sl_json_find_member(root, "m_SerializableNodes");
    if (legacy_nodes && !sl_json_find_member(root, "m_Nodes")) {
        sl_diag_help(sl_diag_error(diags, SL_E_UNSUPPORTED, legacy_nodes->key_span,
                                   "the graph has the format of Shader Graph 9 or earlier, "
                                   "expected version 10 or later"),
                     "open the graph in Unity 2020.2 or later, and re-save it");
        return false;
    }
    const char *type_name = sl_shadergraph_get_type_name(root);
    if (strcmp(type_name, "GraphData") != 0) {
        sl_diag_error(diags, SL_E_FORMAT, sl_shadergraph_get_span(root),
                      "the first object's m_Type is '%s', expected 'GraphData'", type_name);
        return false;
    }
    return true;
}

sl_shadergraph_document *sl_shadergraph_parse(sl_arena *arena, const sl_source *source,
                                              sl_diags *diags) {
    sl_json_list objects = {0};
    if (!sl_json_parse_sequence(arena, source, &objects, diags) ||
        !check_format(objects.items[0], diags)) {
        return NULL;
    }
    sl_shadergraph_document *document = SL_NEW(arena, sl_shadergraph_document);
    const sl_json *root = objects.items[0];
    *document = (sl_shadergraph_document){.source = source, .root = root};
    for (size_t i = 0; i < objects.count; i++) {
        const char *id = sl_shadergraph_get_string(objects.items[i], "m_ObjectId");
        if (*id) {
            sl_map_put(arena, &document->objects, sl_str_from_cstring(id),
                       (void *)objects.items[i]);
        }
    }
    document_parser parser = {arena, document, diags};
    sl_json_list nodes = {0};
    bool is_valid = read_references(&parser, root, "m_Nodes", &nodes) &&
                    read_references(&parser, root, "m_Properties", &document->properties) &&
                    read_references(&parser, root, "m_Keywords", &document->keywords) &&
                    read_references(&parser, root, "m_Dropdowns", &document->dropdowns) &&
                    read_references(&parser, root, "m_ActiveTargets", &document->targets);
    document->nodes = SL_NEW_ARRAY(arena, sl_shadergraph_node, nodes.count);
    for (size_t i = 0; is_valid && i < nodes.count; i++) {
        is_valid = read_node(&parser, nodes.items[i]);
    }
    is_valid = is_valid && read_edges(&parser);
    for (size_t i = 0; is_valid && i < document->node_count; i++) {
        is_valid = compute_path_length(&parser, &document->nodes[i], 1);
    }
    return is_valid ? document : NULL;
}
