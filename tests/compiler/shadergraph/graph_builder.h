/* graph_builder.h: writes Shader Graph files for tests. */
#pragma once

#include "support/fixture.h"

typedef struct graph_builder {
    sl_arena *arena;
    sl_buf objects, nodes, edges, properties, keywords, dropdowns;
    int object_count;
} graph_builder;

graph_builder create_graph_builder(sl_arena *arena);

/* Adds a node and returns its index. `fields` is JSON members with ' for ". `slots` is a list,
 * separated by spaces, of
 *   ID:Class           an input whose type is ClassMaterialSlot
 *   ID:Class=1,2       with a value; a dynamic slot is connected to a constant of that size instead
 *   ID:Class=name      connected to the property that has this reference name
 *   ID:Class@7.2       connected to slot 2 of node 7
 *   ID:Class{'m_X':1}  with JSON members
 *   >ID:Class          an output */
int add_node(graph_builder *graph, const char *type, const char *fields, const char *slots, ...)
    SL_PRINTF(4, 5);
void add_edge(graph_builder *graph, int from_node, int from_slot, int to_node, int to_slot);

/* Adds a block, such as "SurfaceDescription.Alpha", with one slot in the syntax of add_node. */
#define ADD_BLOCK(graph, descriptor, ...)                                                          \
    add_node(graph, "BlockNode", "'m_SerializedDescriptor': '" descriptor "'", __VA_ARGS__)

/* Adds an object to `list`, which is the graph's properties, keywords or dropdowns. */
void add_input(graph_builder *graph, sl_buf *list, const char *type, const char *name,
               const char *fields);

/* Returns the file's text. `subtarget` is a type such as "UniversalLitSubTarget". */
const char *finish_graph(graph_builder *graph, const char *subtarget, const char *target_fields);
const char *finish_subgraph(graph_builder *graph, int output_node);
