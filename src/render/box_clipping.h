/* box_clipping.h: the faces of an object's box, cut down to the part that is in view. */
#pragma once

#include "render/frame_context.h"

/* Each of up to six planes adds at most one corner to a face; the rest is slack for rounding. */
enum { SL_MAX_FACE_CORNERS = 12 };

typedef struct sl_box_faces {
    struct sl_box_face {
        vec3s corners[SL_MAX_FACE_CORNERS];
        int count;
    } items[6];
    int count;
} sl_box_faces;

/* In world space. A flat box has just one. */
void sl_box_faces_init(const sl_render_object *render_object, sl_box_faces *faces);

/* `clipped`, which must not be `faces`, gets the parts above the plane. */
void sl_box_faces_clip(const sl_box_faces *faces, vec4s plane, sl_box_faces *clipped);

sl_bounds sl_box_faces_compute_bounds(const sl_box_faces *faces);

/* The bounds, in the space that `to_result` leads to, of what lies above all the planes. */
sl_bounds sl_box_compute_clipped_bounds(const sl_render_object *render_object, const vec4s *planes,
                                        size_t plane_count, mat4s to_result);
