/* orbit.h: the camera path of a turntable. Implemented in framing.c. */
#pragma once

#include "scene/scene.h"

typedef struct sl_orbit {
    sl_camera camera; /* at 0 degrees */
    vec3s pivot;
} sl_orbit;

/* The pivot is the point on the camera's axis that is nearest to the objects' center. A camera
 * that sl_scene_frame_objects positioned moves back until the objects fit from every side. */
sl_orbit sl_orbit_create(const sl_scene *scene);

/* The camera after a rotation about the vertical axis through the pivot. */
sl_camera sl_orbit_get_camera(const sl_orbit *orbit, float degrees);
