/* primitive_charts.h: the second UV set of Unity's primitives, which addresses lightmaps. */
#pragma once

#include "assets/model/mesh.h"

/* Returns a copy of the finalized `mesh` of `primitive` whose vertices are split along the charts
 * and have a second UV set; or `mesh` itself for a primitive that has none in Unity. */
sl_mesh *sl_primitive_add_charts(sl_arena *arena, sl_primitive primitive, sl_mesh *mesh);
