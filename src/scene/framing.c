/* Positions a camera relative to the objects; declared in scene.h and orbit.h. */
#include "scene/orbit.h"

#define MARGIN 1.15F /* the view is this much wider than the objects */

/* An object as both a box and a sphere. It lies inside each, so the tighter one counts. */
typedef struct extent {
    vec3s corners[8], center;
    float radius;
    bool spins; /* then only the sphere holds */
} extent;

typedef SL_LIST(extent) extents;

static extents compute_extents(sl_arena *arena, const sl_scene *scene) {
    sl_scene at_start = *scene;
    at_start.time = 0;
    mat4s *matrices = SL_NEW_ARRAY(arena, mat4s, scene->objects.count);
    sl_scene_compute_world_matrices(&at_start, matrices);
    extents all = {0};
    SL_RESERVE(arena, &all, scene->objects.count);
    for (size_t i = 0; i < scene->objects.count; i++) {
        const sl_object *object = &scene->objects.items[i];
        if (!object->mesh || object->casting == SL_CAST_ONLY) {
            continue;
        }
        sl_bounds box = object->mesh->bounds;
        extent e = {
            .center = glms_mat4_mulv3(matrices[i], sl_bounds_get_center(box), 1),
            .radius = object->mesh->radius *
                      glms_vec3_max(glms_vec3_abs(glms_decompose_scalev(matrices[i]))),
            .spins = glms_vec3_norm2(object->transform.spin) > 0,
        };
        for (int c = 0; c < 8; c++) {
            vec3s corner = {{(c & 1 ? box.max : box.min).x, (c & 2 ? box.max : box.min).y,
                             (c & 4 ? box.max : box.min).z}};
            e.corners[c] = glms_mat4_mulv3(matrices[i], corner, 1);
        }
        SL_PUSH(arena, &all, e);
    }
    return all;
}

/* The most that dot(direction, point - origin) comes to over all the objects. */
static float compute_support(const extents *all, vec3s origin, vec3s direction) {
    float maximum = -FLT_MAX;
    for (const extent *e = all->items; e < all->items + all->count; e++) {
        float box = e->spins ? FLT_MAX : -FLT_MAX;
        for (int c = 0; c < 8; c++) {
            box = glm_max(box, glms_vec3_dot(direction, e->corners[c]));
        }
        float sphere = glms_vec3_dot(direction, e->center) + e->radius * glms_vec3_norm(direction);
        maximum = glm_max(maximum, glm_min(box, sphere));
    }
    return maximum - glms_vec3_dot(direction, origin);
}

static vec3s compute_center(const extents *all) {
    vec3s center;
    for (int i = 0; i < 3; i++) {
        vec3s axis = GLMS_MAT3_IDENTITY.col[i];
        center.raw[i] = (compute_support(all, GLMS_VEC3_ZERO, axis) -
                         compute_support(all, GLMS_VEC3_ZERO, glms_vec3_negate(axis))) /
                        2;
    }
    return center;
}

static void position_camera(sl_scene *scene, const extents *all, vec3s target) {
    sl_camera *camera = &scene->camera;
    mat3s axes = glms_quat_mat3(camera->transform.rotation);
    vec3s back = glms_vec3_negate(axes.col[2]);
    float slope = tanf(glm_rad(camera->fov) / 2) / MARGIN;
    const float slopes[] = {slope * scene->width / scene->height, slope};
    float distance = 0;
    for (int side = 0; side < 4; side++) {
        float outward = (side < 2 ? 1 : -1) / slopes[side % 2];
        distance = glm_max(
            distance,
            compute_support(all, target, glms_vec3_muladds(axes.col[side % 2], outward, back)));
    }
    float front = compute_support(all, target, back);
    distance = glm_max(distance, front * MARGIN);
    distance = distance > 0 && isfinite(distance) ? distance : 1;
    camera->transform.position = glms_vec3_muladds(back, distance, target);
    camera->near_plane = glm_min(camera->near_plane, glm_max(distance - front, distance / 100) / 2);
    camera->far_plane =
        glm_max(camera->far_plane, (distance + compute_support(all, target, axes.col[2])) * 2);
}

static void frame_objects(sl_scene *scene, const vec3s *target) {
    sl_arena *scratch = sl_arena_create();
    extents all = compute_extents(scratch, scene);
    if (all.count) {
        position_camera(scene, &all, target ? *target : compute_center(&all));
    }
    sl_arena_destroy(scratch);
}

void sl_scene_frame_objects(sl_scene *scene) {
    frame_objects(scene, NULL);
}

void sl_scene_frame_around(sl_scene *scene, vec3s target) {
    frame_objects(scene, &target);
}

sl_bounds sl_scene_compute_bounds(const sl_scene *scene) {
    sl_arena *scratch = sl_arena_create();
    extents all = compute_extents(scratch, scene);
    sl_bounds bounds = SL_EMPTY_BOUNDS;
    for (size_t i = 0; i < all.count; i++) {
        for (size_t j = 0; j < SL_COUNT(all.items[i].corners); j++) {
            bounds = sl_bounds_add(bounds, all.items[i].corners[j]);
        }
    }
    sl_arena_destroy(scratch);
    return bounds;
}

sl_camera sl_orbit_get_camera(const sl_orbit *orbit, float degrees) {
    versors rotation = sl_rotation_from_euler((vec3s){{0, degrees, 0}});
    sl_camera camera = orbit->camera;
    vec3s offset = glms_vec3_sub(camera.transform.position, orbit->pivot);
    camera.transform.position = glms_vec3_add(orbit->pivot, glms_quat_rotatev(rotation, offset));
    camera.transform.rotation = glms_quat_mul(rotation, camera.transform.rotation);
    return camera;
}

/* The distance from the pivot at which the objects fit the view at `degrees`. */
static float compute_framing_distance(const sl_scene *scene, const extents *all,
                                      const sl_orbit *orbit, float degrees) {
    sl_scene framed = *scene;
    framed.camera = sl_orbit_get_camera(orbit, degrees);
    position_camera(&framed, all, orbit->pivot);
    return glms_vec3_distance(framed.camera.transform.position, orbit->pivot);
}

sl_orbit sl_orbit_create(const sl_scene *scene) {
    enum { STEP_DEGREES = 15 };
    sl_arena *scratch = sl_arena_create();
    extents all = compute_extents(scratch, scene);
    vec3s position = scene->camera.transform.position;
    vec3s forward = glms_quat_rotatev(scene->camera.transform.rotation, GLMS_ZUP);
    float distance =
        all.count
            ? glm_max(glms_vec3_dot(glms_vec3_sub(compute_center(&all), position), forward), 0)
            : 0;
    sl_orbit orbit = {scene->camera, glms_vec3_muladds(forward, distance, position)};
    if (all.count &&
        fabsf(compute_framing_distance(scene, &all, &orbit, 0) - distance) < distance / 1000) {
        float max_distance = distance;
        for (int degrees = STEP_DEGREES; degrees < 360; degrees += STEP_DEGREES) {
            max_distance = glm_max(max_distance,
                                   compute_framing_distance(scene, &all, &orbit, (float)degrees));
        }
        orbit.camera.transform.position =
            glms_vec3_muladds(forward, distance - max_distance, position);
        orbit.camera.near_plane = glm_min(orbit.camera.near_plane, max_distance / 100);
        orbit.camera.far_plane = glm_max(orbit.camera.far_plane, 4 * max_distance);
    }
    sl_arena_destroy(scratch);
    return orbit;
}
