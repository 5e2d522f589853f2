/* interpolate.h: carries a value from the vertex stage to the fragment stage. */
#pragma once

#include "compiler/fusion/graph.h"

/* Interpolation is linear, so a sum of products of light values and vertex values can be formed in
 * the fragment stage, from varyings that serve every light. Any other value that depends on the
 * light becomes a VARYING that does too, and is sent once for each light. */
const sl_graph_node *sl_graph_interpolate(sl_graph *g, const sl_graph_node *node,
                                          sl_interpolation how);
