#include "render/box_clipping.h"

void sl_box_faces_init(const sl_render_object *render_object, sl_box_faces *faces) {
    /* Two faces across each axis in turn, as indices of corners. */
    static const int outlines[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                       {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    sl_bounds box = render_object->object->mesh->bounds;
    int first = 0;
    faces->count = 6;
    for (int axis = 0; axis < 3; axis++) {
        if (box.min.raw[axis] == box.max.raw[axis]) {
            first = 2 * axis;
            faces->count = 1;
        }
    }
    for (int i = 0; i < faces->count; i++) {
        faces->items[i].count = 4;
        for (int j = 0; j < 4; j++) {
            faces->items[i].corners[j] = glms_mat4_mulv3(
                render_object->to_world, sl_bounds_get_corner(box, outlines[first + i][j]), 1);
        }
    }
}

static void clip_face(const struct sl_box_face *face, vec4s plane, struct sl_box_face *clipped) {
    vec3s from = face->corners[face->count - 1];
    float from_distance = sl_plane_get_signed_distance(plane, from);
    clipped->count = 0;
    for (int i = 0; i < face->count && clipped->count + 2 <= SL_MAX_FACE_CORNERS; i++) {
        vec3s to = face->corners[i];
        float to_distance = sl_plane_get_signed_distance(plane, to);
        if ((from_distance >= 0) != (to_distance >= 0)) {
            clipped->corners[clipped->count++] =
                glms_vec3_lerp(from, to, from_distance / (from_distance - to_distance));
        }
        if (to_distance >= 0) {
            clipped->corners[clipped->count++] = to;
        }
        from = to;
        from_distance = to_distance;
    }
}

void sl_box_faces_clip(const sl_box_faces *faces, vec4s plane, sl_box_faces *clipped) {
    clipped->count = 0;
    for (int i = 0; i < faces->count; i++) {
        clip_face(&faces->items[i], plane, &clipped->items[clipped->count]);
        clipped->count += clipped->items[clipped->count].count > 0;
    }
}

sl_bounds sl_box_faces_compute_bounds(const sl_box_faces *faces) {
    sl_bounds bounds = SL_EMPTY_BOUNDS;
    for (int i = 0; i < faces->count; i++) {
        for (int j = 0; j < faces->items[i].count; j++) {
            bounds = sl_bounds_add(bounds, faces->items[i].corners[j]);
        }
    }
    return bounds;
}

sl_bounds sl_box_compute_clipped_bounds(const sl_render_object *render_object, const vec4s *planes,
                                        size_t plane_count, mat4s to_result) {
    sl_box_faces buffers[2];
    size_t clip_count = 0;
    for (size_t i = 0; i < plane_count; i++) {
        if (sl_plane_get_max_distance(render_object->bounds, glms_vec4_negate(planes[i])) <= 0) {
            continue; /* all of it is above this plane */
        }
        if (!clip_count) {
            sl_box_faces_init(render_object, &buffers[0]);
        }
        sl_box_faces_clip(&buffers[clip_count % 2], planes[i], &buffers[(clip_count + 1) % 2]);
        clip_count++;
    }
    if (!clip_count) {
        return sl_bounds_transform(render_object->object->mesh->bounds,
                                   glms_mat4_mul(to_result, render_object->to_world));
    }
    sl_box_faces *faces = &buffers[clip_count % 2];
    for (int i = 0; i < faces->count; i++) {
        for (int j = 0; j < faces->items[i].count; j++) {
            faces->items[i].corners[j] = glms_mat4_mulv3(to_result, faces->items[i].corners[j], 1);
        }
    }
    return sl_box_faces_compute_bounds(faces);
}
