/* light_probes.h: interpolates the scene's baked light probes. */
#pragma once

#include "scene/baked_lighting.h"

typedef struct sl_probe_interpolator sl_probe_interpolator;

/* `baked` must have at least one light probe, and is borrowed. */
const sl_probe_interpolator *sl_probe_interpolator_create(sl_arena *arena,
                                                          const sl_baked_lighting *baked);

/* Blends the corners of the tetrahedron that contains `position`, or else of the nearest one. */
sl_light_probe sl_probe_interpolate(const sl_probe_interpolator *interpolator, vec3s position);
