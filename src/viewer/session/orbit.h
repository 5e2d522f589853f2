/* orbit.h: moving the view's camera, and going between the image and the scene. Places in the
 * image run from -1 to 1, rightwards and upwards. */
#pragma once

#include "viewer/session/session.h"

/* `drag` is in heights of the image, rightwards and upwards. */
void sl_viewpoint_orbit(sl_session *session, vec2s drag);
void sl_viewpoint_pan(sl_session *session, vec2s drag);
void sl_viewpoint_zoom(sl_session *session, float factor);
void sl_viewpoint_frame(sl_session *session, sl_bounds bounds);

/* World space to the image. */
mat4s sl_session_get_world_to_viewport(const sl_session *session);

/* Of an object and its descendants, in the world; SL_ALL_OBJECTS for the whole scene. */
#define SL_ALL_OBJECTS SIZE_MAX
sl_bounds sl_session_compute_bounds(const sl_session *session, size_t object);

typedef struct sl_pick_result {
    bool found;
    size_t object, submesh;
    vec3s point;
    vec3s center; /* of the object's bounds */
} sl_pick_result;

sl_pick_result sl_session_pick(const sl_session *session, vec2s place);

/* The object that is largest and most central in the view, other than floors and enclosures. */
sl_pick_result sl_session_find_main_subject(const sl_session *session);
