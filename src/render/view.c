#include "render/view.h"

#include "render/planner.h"

sl_view sl_view_create(mat4s view, mat4s projection) {
    sl_view result = {view, projection, glms_mat4_mul(projection, view)};
    glms_frustum_planes(result.view_projection, result.planes);
    return result;
}

mat4s sl_view_compute_matrix(mat4s frame) {
    return glms_mat4_mul(glms_scale_make((vec3s){{1, 1, -1}}), glms_mat4_inv(frame));
}

mat4s sl_camera_compute_view_matrix(const sl_camera *camera, float time) {
    return sl_view_compute_matrix(sl_transform_to_matrix(&camera->transform, time));
}

static mat4s compute_physical_projection(const sl_camera *camera, float aspect) {
    mat4s projection = glms_perspective(glm_rad(camera->fov), camera->sensor_aspect,
                                        camera->near_plane, camera->far_plane);
    float ratio = aspect / camera->sensor_aspect;
    bool fits_width = camera->gate_fit == SL_GATE_HORIZONTAL ||
                      camera->gate_fit == (ratio > 1 ? SL_GATE_FILL : SL_GATE_OVERSCAN);
    vec3s scale = camera->gate_fit == SL_GATE_STRETCH ? GLMS_VEC3_ONE
                  : fits_width                        ? (vec3s){{1, ratio, 1}}
                                                      : (vec3s){{1 / ratio, 1, 1}};
    projection.m20 = 2 * camera->lens_shift.x;
    projection.m21 = 2 * camera->lens_shift.y;
    return glms_mat4_mul(glms_scale_make(scale), projection);
}

mat4s sl_camera_compute_projection(const sl_camera *camera, float aspect) {
    float height = camera->ortho_size;
    float width = height * aspect;
    if (height != 0) {
        return glms_ortho(-width, width, -height, height, camera->near_plane, camera->far_plane);
    }
    return camera->sensor_aspect != 0 ? compute_physical_projection(camera, aspect)
                                      : glms_perspective(glm_rad(camera->fov), aspect,
                                                         camera->near_plane, camera->far_plane);
}

/* OpenGL's cube addressing: the directions of s, t and the face itself. */
static const vec3s cube_axes[6][3] = {
    {{{0, 0, -1}}, {{0, -1, 0}}, {{1, 0, 0}}}, {{{0, 0, 1}}, {{0, -1, 0}}, {{-1, 0, 0}}},
    {{{1, 0, 0}}, {{0, 0, 1}}, {{0, 1, 0}}},   {{{1, 0, 0}}, {{0, 0, -1}}, {{0, -1, 0}}},
    {{{1, 0, 0}}, {{0, -1, 0}}, {{0, 0, 1}}},  {{{-1, 0, 0}}, {{0, -1, 0}}, {{0, 0, -1}}},
};

vec3s sl_cube_get_direction(int face, float s, float t) {
    const vec3s *axes = cube_axes[face];
    return glms_vec3_muladds(axes[0], s, glms_vec3_muladds(axes[1], t, axes[2]));
}

int sl_cube_find_face(vec3s direction, float *s, float *t) {
    vec3s size = glms_vec3_abs(direction);
    int axis = size.y > size.x;
    axis = size.z > size.raw[axis] ? 2 : axis;
    int face = 2 * axis + (direction.raw[axis] < 0);
    *s = glms_vec3_dot(direction, cube_axes[face][0]) / size.raw[axis];
    *t = glms_vec3_dot(direction, cube_axes[face][1]) / size.raw[axis];
    return face;
}

versors sl_cube_get_face_rotation(int face) {
    const vec3s *axes = cube_axes[face];
    return glms_mat3_quat((mat3s){.col = {axes[0], glms_vec3_negate(axes[1]), axes[2]}});
}

sl_view sl_view_create_for_cube_face(vec3s eye, int face, float near_plane, float far_plane) {
    mat4s frame = glms_translate_make(eye);
    for (int axis = 0; axis < 3; axis++) {
        frame.col[axis] = glms_vec4(cube_axes[face][axis], 0);
    }
    return sl_view_create(sl_view_compute_matrix(frame),
                          glms_perspective(GLM_PI_2f, 1, near_plane, far_plane));
}

bool sl_frustum_intersects_bounds(const sl_view *view, sl_bounds bounds) {
    for (int i = 0; i < view->caster_plane_count; i++) {
        if (sl_plane_get_max_distance(bounds, view->caster_planes[i]) < 0) {
            return false;
        }
    }
    for (size_t i = 0; i < SL_COUNT(view->planes); i++) {
        if (!(sl_plane_get_max_distance(bounds, view->planes[i]) >= 0)) {
            return false;
        }
    }
    return true;
}

bool sl_frustum_intersects_sphere(const sl_view *view, vec3s center, float radius) {
    for (size_t i = 0; i < SL_COUNT(view->planes); i++) {
        if (!(sl_plane_get_signed_distance(view->planes[i], center) >= -radius)) {
            return false;
        }
    }
    return true;
}

/* How far a circle reaches to one side (-1 or 1), divided by depth: the slope of its tangent. */
static float compute_tangent_slope(float across, float depth, float radius, float side) {
    float squared_tangent = across * across + depth * depth - radius * radius;
    if (squared_tangent <= 0) {
        return side * INFINITY;
    }
    float tangent = sqrtf(squared_tangent);
    float ahead = depth * tangent - side * radius * across;
    return ahead > 0 ? (across * tangent + side * radius * depth) / ahead : side * INFINITY;
}

sl_pixel_rect sl_view_compute_sphere_rect(const sl_view *view, vec3s center, float radius,
                                          int width, int height) {
    vec3s view_position = glms_mat4_mulv3(view->view, center, 1);
    bool orthographic = view->projection.m33 != 0;
    int size[2] = {width, height};
    int edges[2][2];
    for (int axis = 0; axis < 2; axis++) {
        for (int end = 0; end < 2; end++) {
            float side = end ? 1 : -1;
            float slope = orthographic ? view_position.raw[axis] + side * radius
                                       : compute_tangent_slope(view_position.raw[axis],
                                                               -view_position.z, radius, side);
            float device = fmaxf(
                -1,
                fminf(slope * view->projection.raw[axis][axis] - view->projection.raw[2][axis], 1));
            float pixel = (device + 1) / 2 * size[axis];
            edges[end][axis] = (int)(end ? ceilf(pixel) : floorf(pixel));
        }
    }
    return (sl_pixel_rect){edges[0][0], edges[0][1], edges[1][0], edges[1][1]};
}
