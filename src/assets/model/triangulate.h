/* triangulate.h: triangulates a polygon. Private to src/assets/model. */
#pragma once

#include "assets/model/mesh.h"

/* Triangulating a concave polygon takes time quadratic in its corner count. */
enum { SL_MAX_CONCAVE_CORNERS = 2048 };

/* Writes `count` - 2 triangles of the polygon's winding, as corner numbers from 0. False if the
 * polygon is beyond the limit. */
bool sl_triangulate(const vec3s *points, const uint32_t *corner_points, uint32_t count,
                    uint32_t *triangles);
