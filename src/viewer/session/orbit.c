#include "viewer/session/orbit.h"

static vec3s get_axis(versors rotation, float x, float y, float z) {
    return glms_quat_rotatev(rotation, (vec3s){{x, y, z}});
}

static mat4s *compute_object_matrices(sl_arena *arena, const sl_session *session) {
    sl_scene now = *session->scene;
    now.time = session->view.time;
    mat4s *matrices = SL_NEW_ARRAY(arena, mat4s, now.objects.count);
    sl_scene_compute_world_matrices(&now, matrices);
    return matrices;
}

mat4s sl_session_get_world_to_viewport(const sl_session *session) {
    sl_camera camera = sl_viewpoint_compute_camera(&session->view, session->scene);
    float aspect = (float)session->view.width / (float)session->view.height;
    return glms_mat4_mul(sl_camera_compute_projection(&camera, aspect),
                         sl_camera_compute_view_matrix(&camera, session->view.time));
}

sl_bounds sl_session_compute_bounds(const sl_session *session, size_t object) {
    const sl_scene *scene = session->scene;
    sl_arena *arena = sl_arena_create();
    const mat4s *matrices = compute_object_matrices(arena, session);
    bool *included = SL_NEW_ARRAY(arena, bool, scene->objects.count);
    sl_bounds bounds = SL_EMPTY_BOUNDS;
    for (size_t i = 0; i < scene->objects.count; i++) {
        const sl_object *item = &scene->objects.items[i];
        included[i] = object == SL_ALL_OBJECTS || i == object ||
                      (item->parent >= 0 && included[item->parent]);
        if (included[i] && item->mesh) {
            bounds = sl_bounds_merge(bounds, sl_bounds_transform(item->mesh->bounds, matrices[i]));
        }
    }
    sl_arena_destroy(arena);
    return bounds;
}

/* From the near plane, at 0, to the far plane, at 1. */
typedef struct ray {
    vec3s start, extent;
} ray;

static bool intersects_bounds(ray line, sl_bounds box) {
    float enter = 0;
    float leave = 1;
    for (int axis = 0; axis < 3; axis++) {
        float a = (box.min.raw[axis] - line.start.raw[axis]) / line.extent.raw[axis];
        float b = (box.max.raw[axis] - line.start.raw[axis]) / line.extent.raw[axis];
        enter = fmaxf(enter, fminf(a, b));
        leave = fminf(leave, fmaxf(a, b));
    }
    return enter <= leave * 1.0001F;
}

/* Back faces are usually culled, so any front face wins over them: they rank from 1 to 2. */
static float intersect_triangle(ray line, const sl_mesh *mesh, const uint32_t *corners) {
    vec3s a = mesh->positions[corners[0]];
    vec3s b = mesh->positions[corners[1]];
    vec3s c = mesh->positions[corners[2]];
    float along = 0;
    if (!glm_ray_triangle(line.start.raw, line.extent.raw, a.raw, b.raw, c.raw, &along) ||
        along >= 1) {
        return INFINITY;
    }
    vec3s normal = glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
    return along + (glms_vec3_dot(normal, line.extent) > 0);
}

static float intersect_mesh(ray line, const sl_mesh *mesh, size_t *submesh) {
    float best = INFINITY;
    for (size_t i = 0; i < mesh->submeshes.count && intersects_bounds(line, mesh->bounds); i++) {
        const sl_submesh *part = &mesh->submeshes.items[i];
        for (uint32_t first = 0; first + 2 < part->index_count; first += 3) {
            float rank = intersect_triangle(line, mesh, mesh->indices + part->first_index + first);
            if (rank < best) {
                best = rank;
                *submesh = i;
            }
        }
    }
    return best;
}

static vec3s unproject(mat4s inverse, vec2s place, float depth) {
    vec4s point = glms_mat4_mulv(inverse, (vec4s){{place.x, place.y, depth, 1}});
    return glms_vec3_divs(glms_vec3(point), point.w);
}

sl_pick_result sl_session_pick(const sl_session *session, vec2s place) {
    mat4s inverse = glms_mat4_inv(sl_session_get_world_to_viewport(session));
    ray line = {unproject(inverse, place, -1)};
    line.extent = glms_vec3_sub(unproject(inverse, place, 1), line.start);

    sl_arena *arena = sl_arena_create();
    const mat4s *matrices = compute_object_matrices(arena, session);
    sl_pick_result hit = {0};
    float best = INFINITY;
    for (size_t i = 0; i < session->scene->objects.count; i++) {
        const sl_object *object = &session->scene->objects.items[i];
        if (!object->mesh || object->casting == SL_CAST_ONLY) {
            continue;
        }
        mat4s to_object = glms_mat4_inv(matrices[i]);
        ray local = {glms_mat4_mulv3(to_object, line.start, 1),
                     glms_mat4_mulv3(to_object, line.extent, 0)};
        size_t submesh = 0;
        float rank = intersect_mesh(local, object->mesh, &submesh);
        if (rank < best) {
            best = rank;
            hit = (sl_pick_result){
                true, i, submesh,
                glms_vec3_add(line.start, glms_vec3_scale(line.extent, fmodf(rank, 1))),
                glms_mat4_mulv3(matrices[i], sl_bounds_get_center(object->mesh->bounds), 1)};
        }
    }
    sl_arena_destroy(arena);
    return hit;
}

/* The depth of the middle of what the camera looks at; on a floor or a wall, of its surface. */
static float compute_subject_depth(const sl_session *session, vec3s eye, vec3s forward) {
    sl_pick_result hit = sl_session_pick(session, (vec2s){0});
    sl_bounds all = sl_session_compute_bounds(session, SL_ALL_OBJECTS);
    vec3s subject = sl_bounds_are_empty(all) ? eye : sl_bounds_get_center(all);
    if (hit.found) {
        bool is_compact =
            glms_vec3_distance(hit.center, hit.point) < glms_vec3_distance(eye, hit.point);
        subject = is_compact ? hit.center : hit.point;
    }
    float depth = glms_vec3_dot(glms_vec3_sub(subject, eye), forward);
    return depth > 0 ? depth : 5;
}

/* Leaves the scene's camera, without a jump. Returns the point to orbit. */
static vec3s detach_camera(sl_session *session) {
    sl_viewpoint *view = &session->view;
    if (!view->is_free) {
        const sl_camera *own = &session->scene->camera;
        view->camera = sl_transform_identity();
        view->camera.position = own->transform.position;
        view->camera.rotation = glms_mat4_quat(sl_transform_to_matrix(&own->transform, view->time));
        view->ortho_size = own->ortho_size;
        view->distance = compute_subject_depth(session, view->camera.position,
                                               get_axis(view->camera.rotation, 0, 0, 1));
        view->is_free = true;
    }
    session->needs_frame = true;
    return glms_vec3_add(view->camera.position,
                         get_axis(view->camera.rotation, 0, 0, view->distance));
}

static void look_at(sl_viewpoint *view, vec3s pivot) {
    view->camera.position =
        glms_vec3_sub(pivot, get_axis(view->camera.rotation, 0, 0, view->distance));
}

void sl_viewpoint_orbit(sl_session *session, vec2s drag) {
    const float degrees_per_height = 240;
    vec3s pivot = detach_camera(session);
    vec3s angles = sl_rotation_to_euler(session->view.camera.rotation);
    angles.x = glm_clamp(angles.x - drag.y * degrees_per_height, -89.9F, 89.9F);
    angles.y += drag.x * degrees_per_height;
    session->view.camera.rotation = sl_rotation_from_euler(angles);
    look_at(&session->view, pivot);
}

void sl_viewpoint_pan(sl_session *session, vec2s drag) {
    vec3s pivot = detach_camera(session);
    sl_viewpoint *view = &session->view;
    sl_camera camera = sl_viewpoint_compute_camera(&session->view, session->scene);
    float height = 2 * (camera.ortho_size > 0 ? camera.ortho_size
                                              : view->distance * tanf(glm_rad(camera.fov) / 2));
    look_at(view, glms_vec3_sub(
                      pivot, get_axis(view->camera.rotation, drag.x * height, drag.y * height, 0)));
}

void sl_viewpoint_zoom(sl_session *session, float factor) {
    vec3s pivot = detach_camera(session);
    sl_viewpoint *view = &session->view;
    float *size = session->scene->camera.ortho_size > 0 ? &view->ortho_size : &view->distance;
    *size = glm_clamp(*size / factor, 1e-3F, 1e6F);
    look_at(view, pivot);
}

void sl_viewpoint_frame(sl_session *session, sl_bounds bounds) {
    if (sl_bounds_are_empty(bounds)) {
        return;
    }
    detach_camera(session);
    sl_viewpoint *view = &session->view;
    const sl_scene *scene = session->scene;
    float radius = fmaxf(glms_vec3_norm(sl_bounds_get_extent(bounds)), 1e-3F);
    radius *= fmaxf(1, (float)scene->height / (float)scene->width);
    view->ortho_size = radius;
    view->distance = radius / sinf(glm_rad(scene->camera.fov) / 2);
    look_at(view, sl_bounds_get_center(bounds));
}

static float score_subject(sl_bounds bounds, mat4s world_to_viewport, float projection_scale) {
    vec3s size = glms_vec3_sub(bounds.max, bounds.min);
    vec4s center =
        glms_mat4_mulv(world_to_viewport, glms_vec4(glms_vec3_center(bounds.min, bounds.max), 1));
    if (!(center.w > 0)) {
        return 0;
    }
    float radius = glms_vec3_norm(size) / 2 * projection_scale / center.w;
    float centrality =
        1 / (1 + 4 * (center.x * center.x + center.y * center.y) / (center.w * center.w));
    bool is_flat = glms_vec3_min(size) < glms_vec3_max(size) / 10;
    bool exceeds_view = radius > 2;
    return fminf(radius, 1) * centrality * (is_flat ? 0.1F : 1) * (exceeds_view ? 0.05F : 1);
}

sl_pick_result sl_session_find_main_subject(const sl_session *session) {
    const sl_scene *scene = session->scene;
    sl_arena *arena = sl_arena_create();
    const mat4s *matrices = compute_object_matrices(arena, session);
    mat4s world_to_viewport = sl_session_get_world_to_viewport(session);
    sl_camera camera = sl_viewpoint_compute_camera(&session->view, scene);
    float projection_scale = fabsf(sl_camera_compute_projection(&camera, 1).m11);
    sl_pick_result subject = {0};
    float best_score = 0;
    for (size_t i = 0; i < scene->objects.count; i++) {
        const sl_object *object = &scene->objects.items[i];
        float score = object->mesh && object->materials.count
                          ? score_subject(sl_bounds_transform(object->mesh->bounds, matrices[i]),
                                          world_to_viewport, projection_scale)
                          : 0;
        if (score > best_score) {
            best_score = score;
            subject = (sl_pick_result){.found = true, .object = i};
        }
    }
    sl_arena_destroy(arena);
    return subject;
}
