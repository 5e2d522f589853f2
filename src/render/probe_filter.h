/* probe_filter.h: turns a image of the environment into blurred reflections and ambient light.
 * This runs on the CPU: it is quicker than having a software driver compile one more program. */
#pragma once

#include "render/plan.h"
#include "render/spherical_harmonics.h"

/* The target that a probe's faces are drawn to. */
#define SL_PROBE_FACES                                                                             \
    ((sl_render_target_desc){6 * SL_PROBE_SIZE, SL_PROBE_SIZE, 1, SL_TARGET_HALF})

static inline sl_pixel_rect sl_probe_get_face_viewport(int face) {
    return (sl_pixel_rect){face * SL_PROBE_SIZE, 0, (face + 1) * SL_PROBE_SIZE, SL_PROBE_SIZE};
}

/* The `compute` function of a probe request: mip levels that are blurred for the roughness at
 * which Unity samples them, and the spherical harmonics of the captured light. */
sl_probe_output sl_probe_compute(sl_arena *arena, const sl_probe_request *request,
                                 sl_cube captured);
