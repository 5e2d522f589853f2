/* view.h: view matrices, culling and screen rectangles. */
#pragma once

#include "render/uniform_block.h"

typedef struct sl_view {
    mat4s view, projection, view_projection;
    vec4s planes[6]; /* left, right, bottom, top, near, far; their normals point inwards */
    /* For a light's view: a caster entirely below one of these shadows nothing that is visible. */
    vec4s caster_planes[6];
    int caster_plane_count;
} sl_view;

sl_view sl_view_create(mat4s view, mat4s projection);

/* Like UNITY_MATRIX_V for an eye with this unscaled frame: it looks along the frame's +Z. */
mat4s sl_view_compute_matrix(mat4s frame);

/* The 90 degree view of one face of a cube map. Such a view is mirrored. */
sl_view sl_view_create_for_cube_face(vec3s eye, int face, float near_plane, float far_plane);

/* Turns a camera to see that face the right way round, and so upside down. */
versors sl_cube_get_face_rotation(int face);

/* The direction of a point on a cube map's face; s and t run from -1 to 1. Not unit length. */
vec3s sl_cube_get_direction(int face, float s, float t);
int sl_cube_find_face(vec3s direction, float *s, float *t); /* the inverse */

bool sl_frustum_intersects_bounds(const sl_view *view, sl_bounds bounds);
bool sl_frustum_intersects_sphere(const sl_view *view, vec3s center, float radius);

/* The pixels of a width by height image that a sphere can cover. */
sl_pixel_rect sl_view_compute_sphere_rect(const sl_view *view, vec3s center, float radius,
                                          int width, int height);

/* These run for every object and light, so they are inline. */

/* Bits 0 to 2 of `index` choose the maximum on x, y and z. */
static inline vec3s sl_bounds_get_corner(sl_bounds bounds, int index) {
    return (vec3s){{index & 1 ? bounds.max.x : bounds.min.x,
                    index & 2 ? bounds.max.y : bounds.min.y,
                    index & 4 ? bounds.max.z : bounds.min.z}};
}

static inline float sl_plane_get_signed_distance(vec4s plane, vec3s point) {
    return glms_vec3_dot(glms_vec3(plane), point) + plane.w;
}

/* The largest signed distance of any corner. */
static inline float sl_plane_get_max_distance(sl_bounds bounds, vec4s plane) {
    int highest = (plane.x > 0) | (plane.y > 0) << 1 | (plane.z > 0) << 2;
    return sl_plane_get_signed_distance(plane, sl_bounds_get_corner(bounds, highest));
}

static inline bool sl_sphere_intersects_bounds(vec3s center, float radius, sl_bounds bounds) {
    vec3s nearest = glms_vec3_maxv(bounds.min, glms_vec3_minv(center, bounds.max));
    return glms_vec3_distance2(nearest, center) <= radius * radius;
}
