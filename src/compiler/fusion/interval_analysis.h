/* interval_analysis.h: proves that a point or spot light adds nothing beyond its range. */
#pragma once

#include "compiler/fusion/graph.h"

/* Whether all `count` terms are zero wherever the fragment's `world` position is out of range. */
bool sl_terms_are_zero_beyond_range(sl_graph *g, const sl_graph_node *const world[3], bool spot,
                                    const sl_graph_node *const *terms, int count);
