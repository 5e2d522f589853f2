/* document.h: a .shadergraph or .shadersubgraph file as nodes, slots and validated edges. */
#pragma once

#include "json/json.h"

/* The largest public graphs have about 1,000 nodes, and paths of about 100. */
enum { SL_MAX_SHADERGRAPH_PATH_LENGTH = 1024, SL_MAX_SHADERGRAPH_SLOTS = 1024 };

/* The value of a vector type is its component count. */
typedef enum sl_slot_type {
    SL_SLOT_UNKNOWN,
    SL_SLOT_SCALAR,
    SL_SLOT_VECTOR2,
    SL_SLOT_VECTOR3,
    SL_SLOT_VECTOR4,
    SL_SLOT_BOOLEAN,
    SL_SLOT_MATRIX2,
    SL_SLOT_MATRIX3,
    SL_SLOT_MATRIX4,
    SL_SLOT_TEXTURE_2D,
    SL_SLOT_TEXTURE_2D_ARRAY,
    SL_SLOT_TEXTURE_3D,
    SL_SLOT_CUBEMAP,
    SL_SLOT_SAMPLER,
    SL_SLOT_GRADIENT,
    SL_SLOT_CONNECTION_STATE,
    SL_SLOT_DYNAMIC_VECTOR, /* this and the following take their type from the node's edges */
    SL_SLOT_DYNAMIC_MATRIX,
    SL_SLOT_DYNAMIC_VALUE,
} sl_slot_type;

typedef struct sl_shadergraph_slot {
    const sl_json *json;
    struct sl_shadergraph_node *node;
    struct sl_shadergraph_slot *source; /* the output that an input is connected to, or NULL */
    const char *default_template; /* of an unconnected input that binds to geometry, or NULL */
    size_t index;                 /* among all slots of the document */
    int id;
    sl_slot_type type;
    bool is_output;
} sl_shadergraph_slot;

typedef struct sl_shadergraph_node {
    const sl_json *json;
    const char *type_name; /* without its namespace, such as "AddNode" */
    const char *label;     /* "node 'Add'", for diagnostics */
    sl_span span;
    sl_shadergraph_slot *slots;
    size_t slot_count;
    size_t index;
    int path_length; /* nodes on the longest path that ends here; -1 during its computation */
} sl_shadergraph_node;

typedef struct sl_shadergraph_document {
    const sl_source *source;
    const sl_json *root; /* the GraphData */
    sl_map objects;      /* sl_json by m_ObjectId */
    sl_map nodes_by_id;
    sl_shadergraph_node *nodes;
    size_t node_count, slot_count;
    sl_json_list properties, keywords, dropdowns, targets;
} sl_shadergraph_document;

/* The result lives in `arena` and borrows `source`. Returns NULL after an error, which includes a
 * dangling reference, a cycle and the format of Shader Graph 9 or earlier. */
sl_shadergraph_document *sl_shadergraph_parse(sl_arena *arena, const sl_source *source,
                                              sl_diags *diags);

/* The object that member `path` of `object` refers to, or NULL. */
const sl_json *sl_shadergraph_find_object(const sl_shadergraph_document *document,
                                          const sl_json *object, const char *path);
sl_shadergraph_slot *sl_shadergraph_find_slot(const sl_shadergraph_node *node, int id);

/* `path` is a member name, or several separated by '.'. `object` may be NULL. */
const sl_json *sl_shadergraph_find_field(const sl_json *object, const char *path);
const char *sl_shadergraph_get_string(const sl_json *object, const char *path); /* "" if absent */
/* A Boolean is 0 or 1. */
double sl_shadergraph_get_number(const sl_json *object, const char *path, double default_value);
int sl_shadergraph_get_int(const sl_json *object, const char *path, int default_value);
/* The element of array `path` at `index`, or NULL. */
const sl_json *sl_shadergraph_find_element(const sl_json *object, const char *path, size_t index);
const char *sl_shadergraph_get_type_name(const sl_json *object); /* without its namespace */
sl_span sl_shadergraph_get_span(const sl_json *object);          /* of its m_Type */
