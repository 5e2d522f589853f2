#include "assets/model/triangulate.h"

#include <string.h>

typedef struct polygon {
    const vec3s *points;
    const uint32_t *corner_points;
    vec3s normal;
} polygon;

static vec3s get_point(const polygon *p, uint32_t corner) {
    return p->points[p->corner_points[corner]];
}

/* Positive if going from `a` through `b` to `c` turns the way that the polygon does. */
static float compute_orientation(const polygon *p, uint32_t a, uint32_t b, uint32_t c) {
    vec3s origin = get_point(p, a);
    return glms_vec3_dot(p->normal, glms_vec3_cross(glms_vec3_sub(get_point(p, b), origin),
                                                    glms_vec3_sub(get_point(p, c), origin)));
}

static bool can_triangulate_as_fan(const polygon *p, uint32_t count) {
    for (uint32_t i = 1; i + 1 < count; i++) {
        if (compute_orientation(p, 0, i, i + 1) < 0) {
            return false;
        }
    }
    return true;
}

static bool is_ear(const polygon *p, const uint32_t *left, uint32_t count, const uint32_t ear[3]) {
    if (compute_orientation(p, ear[0], ear[1], ear[2]) < 0) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (compute_orientation(p, ear[2], ear[0], left[i]) >= 0 &&
            compute_orientation(p, ear[0], ear[1], left[i]) > 0 &&
            compute_orientation(p, ear[1], ear[2], left[i]) > 0) {
            return false;
        }
    }
    return true;
}

static void clip_ears(const polygon *p, uint32_t count, uint32_t *triangles) {
    uint32_t left[SL_MAX_CONCAVE_CORNERS];
    for (uint32_t i = 0; i < count; i++) {
        left[i] = i;
    }
    /* A self-intersecting polygon may have no ear. When `attempts_left` reaches 0, the current
     * corner is clipped without the ear test. */
    uint32_t attempts_left = 32 * count;
    for (uint32_t i = 1; count >= 3; i = (i + 1) % count) {
        uint32_t ear[3] = {left[(i + count - 1) % count], left[i], left[(i + 1) % count]};
        if (count > 3 && attempts_left && !is_ear(p, left, count, ear)) {
            attempts_left--;
            continue;
        }
        memcpy(triangles, ear, sizeof ear);
        triangles += 3;
        count--;
        memmove(left + i, left + i + 1, (count - i) * sizeof *left);
    }
}

bool sl_triangulate(const vec3s *points, const uint32_t *corner_points, uint32_t count,
                    uint32_t *triangles) {
    polygon p = {points, corner_points};
    for (uint32_t i = 1; count > 3 && i + 1 < count; i++) {
        vec3s origin = get_point(&p, 0);
        p.normal =
            glms_vec3_add(p.normal, glms_vec3_cross(glms_vec3_sub(get_point(&p, i), origin),
                                                    glms_vec3_sub(get_point(&p, i + 1), origin)));
    }
    if (count == 3 || can_triangulate_as_fan(&p, count)) {
        for (uint32_t i = 1; i + 1 < count; i++, triangles += 3) {
            memcpy(triangles, (uint32_t[]){0, i, i + 1}, 3 * sizeof *triangles);
        }
        return true;
    }
    if (count <= SL_MAX_CONCAVE_CORNERS) {
        clip_ears(&p, count, triangles);
    }
    return count <= SL_MAX_CONCAVE_CORNERS;
}
