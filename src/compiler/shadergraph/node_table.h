/* node_table.h: the HLSL expression of each output of each Shader Graph node type.
 *
 * A template is HLSL with these substitutions:
 *   $3                 the value of the slot with id 3: an input, or an output with a lower id
 *   $O                 the type of the output, such as float3
 *   {m_Field}          a field of the node: a number, a vector, or a string that is an identifier
 *   {m_Field:a|b|c}    the alternative that the field selects; an absent field selects the first
 *   {m_Field=2:a|b|c}  likewise, but an absent field has the value 2
 *   {$3:a|b}           `b` if the node has slot 3, else `a`, for slots that old versions lack
 * An unconnected sampler slot has the value of the node's texture slot, so that `$3.samplerstate`
 * is the right sampler in both cases. */
#pragma once

enum { SL_NODE_OUTPUT_ID_COUNT = 9 };

typedef struct sl_node_definition {
    const char *type_name;
    const char *outputs[SL_NODE_OUTPUT_ID_COUNT]; /* templates, by slot id */
} sl_node_definition;

/* NULL if there is no such row. Nodes that refer to other objects, such as Property, Sub Graph and
 * Custom Function, are in expressions.c instead. */
const sl_node_definition *sl_node_definition_find(const char *type_name);

/* NULL when `index` is past the last row. */
const sl_node_definition *sl_node_definition_get(unsigned index);
