#include "render/light_probes.h"

typedef struct cell {
    const sl_light_probe *corners[4];
    sl_bounds bounds;
    mat3s to_weights; /* from the offset to corner 3 to the weights of corners 0 to 2 */
} cell;

struct sl_probe_interpolator {
    const sl_baked_lighting *baked;
    SL_LIST(cell) cells;
};

const sl_probe_interpolator *sl_probe_interpolator_create(sl_arena *arena,
                                                          const sl_baked_lighting *baked) {
    sl_probe_interpolator *interpolator = SL_NEW(arena, sl_probe_interpolator);
    interpolator->baked = baked;
    for (size_t i = 0; i < baked->tetrahedra.count; i++) {
        cell added = {.bounds = SL_EMPTY_BOUNDS};
        for (int j = 0; j < 4; j++) {
            added.corners[j] = &baked->light_probes.items[baked->tetrahedra.items[i].indices[j]];
            added.bounds = sl_bounds_add(added.bounds, added.corners[j]->position);
        }
        mat3s edges;
        for (int j = 0; j < 3; j++) {
            edges.col[j] = glms_vec3_sub(added.corners[j]->position, added.corners[3]->position);
        }
        if (isnormal(glms_mat3_det(edges))) {
            added.to_weights = glms_mat3_inv(edges);
            SL_PUSH(arena, &interpolator->cells, added);
        }
    }
    return interpolator;
}

/* Barycentric weights, clamped to the cell. */
static vec4s compute_weights(const cell *candidate, vec3s position) {
    vec3s first = glms_mat3_mulv(candidate->to_weights,
                                 glms_vec3_sub(position, candidate->corners[3]->position));
    vec4s weights = glms_vec4_maxv(glms_vec4(first, 1 - glms_vec3_hadd(first)), glms_vec4_zero());
    return glms_vec4_divs(weights, glms_vec4_hadd(weights));
}

static void accumulate_probe(sl_light_probe *sum, const sl_light_probe *probe, float weight) {
    for (int channel = 0; channel < 3; channel++) {
        for (size_t i = 0; i < SL_COUNT(probe->coefficients.channels[0]); i++) {
            sum->coefficients.channels[channel][i] +=
                weight * probe->coefficients.channels[channel][i];
        }
    }
    sum->occlusion = glms_vec4_muladds(probe->occlusion, weight, sum->occlusion);
}

static const sl_light_probe *find_nearest_probe(const sl_baked_lighting *baked, vec3s position) {
    const sl_light_probe *nearest = baked->light_probes.items;
    for (size_t i = 1; i < baked->light_probes.count; i++) {
        const sl_light_probe *probe = &baked->light_probes.items[i];
        if (glms_vec3_distance2(probe->position, position) <
            glms_vec3_distance2(nearest->position, position)) {
            nearest = probe;
        }
    }
    return nearest;
}

sl_light_probe sl_probe_interpolate(const sl_probe_interpolator *interpolator, vec3s position) {
    const cell *best = NULL;
    float min_distance_squared = INFINITY;
    for (size_t i = 0; i < interpolator->cells.count; i++) {
        const cell *candidate = &interpolator->cells.items[i];
        vec3s in_bounds =
            glms_vec3_maxv(candidate->bounds.min, glms_vec3_minv(position, candidate->bounds.max));
        if (glms_vec3_distance2(in_bounds, position) >= min_distance_squared) {
            continue;
        }
        vec4s weights = compute_weights(candidate, position);
        vec3s in_cell = glms_vec3_zero();
        for (int j = 0; j < 4; j++) {
            in_cell = glms_vec3_muladds(candidate->corners[j]->position, weights.raw[j], in_cell);
        }
        if (glms_vec3_distance2(in_cell, position) < min_distance_squared) {
            min_distance_squared = glms_vec3_distance2(in_cell, position);
            best = candidate;
        }
    }
    if (!best) {
        return *find_nearest_probe(interpolator->baked, position);
    }
    sl_light_probe result = {position};
    vec4s weights = compute_weights(best, position);
    for (int j = 0; j < 4; j++) {
        accumulate_probe(&result, best->corners[j], weights.raw[j]);
    }
    return result;
}
