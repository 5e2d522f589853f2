#include "assets/model/blend_shape.h"

#include "assets/model/tangent_space.h"
#include "base/str.h"

#include <string.h>

float *sl_blend_shapes_get_default_weights(sl_arena *arena, const sl_blend_shapes *shapes) {
    float *weights = SL_NEW_ARRAY(arena, float, shapes->count);
    for (size_t i = 0; i < shapes->count; i++) {
        weights[i] = shapes->items[i].default_weight;
    }
    return weights;
}

void sl_blend_overrides_apply(sl_blend_overrides *overrides, const sl_blend_shapes *shapes,
                              float *weights) {
    for (size_t i = 0; overrides && i < shapes->count; i++) {
        const char *name = shapes->items[i].name;
        const char *dot = strchr(name, '.');
        SL_PUSH(overrides->arena, &overrides->known_names, sl_strdup(overrides->arena, name));
        for (size_t j = 0; j < overrides->entries.count; j++) {
            sl_blend_override *entry = &overrides->entries.items[j];
            if (strcmp(entry->name, name) == 0 || (dot && strcmp(entry->name, dot + 1) == 0)) {
                weights[i] = entry->weight;
                entry->is_used = true;
            }
        }
    }
}

/* Returns whether the frame has normal deltas. */
static bool add_frame(const sl_mesh *mesh, const sl_blend_frame *frame, float scale) {
    bool has_normals = false;
    for (size_t i = 0; i < frame->deltas.count; i++) {
        const sl_vertex_delta *delta = &frame->deltas.items[i];
        mesh->positions[delta->vertex] =
            glms_vec3_muladds(delta->position, scale, mesh->positions[delta->vertex]);
        mesh->normals[delta->vertex] =
            glms_vec3_muladds(delta->normal, scale, mesh->normals[delta->vertex]);
        has_normals = has_normals || glms_vec3_norm2(delta->normal) > 0;
    }
    return has_normals;
}

/* Interpolates between the two frames around `weight`, and extrapolates beyond the last. */
static bool add_shape(const sl_mesh *mesh, const sl_blend_shape *shape, float weight) {
    size_t upper = 0;
    while (upper + 1 < shape->frames.count && shape->frames.items[upper].weight < weight) {
        upper++;
    }
    float lower_weight = upper ? shape->frames.items[upper - 1].weight : 0;
    float fraction = (weight - lower_weight) / (shape->frames.items[upper].weight - lower_weight);
    fraction = isfinite(fraction) ? fraction : 0;
    if (upper) {
        add_frame(mesh, &shape->frames.items[upper - 1], 1 - fraction);
    }
    return add_frame(mesh, &shape->frames.items[upper], fraction);
}

/* Rotates each normal with the surface, which keeps authored normals elsewhere. */
static void estimate_normals(sl_mesh original, const sl_mesh *deformed) {
    sl_arena *scratch = sl_arena_create();
    sl_mesh current = *deformed;
    sl_mesh_compute_normals(scratch, &original);
    sl_mesh_compute_normals(scratch, &current);
    for (uint32_t i = 0; i < current.vertex_count; i++) {
        deformed->normals[i] = glms_vec3_add(
            deformed->normals[i], glms_vec3_sub(current.normals[i], original.normals[i]));
    }
    sl_arena_destroy(scratch);
}

const sl_mesh *sl_mesh_apply_blend_shapes(sl_arena *arena, const sl_mesh *mesh,
                                          const sl_blend_shapes *shapes, const float *weights) {
    sl_mesh *deformed = NULL;
    bool has_normals = false;
    for (size_t i = 0; i < shapes->count; i++) {
        if (weights[i] == 0 || !isfinite(weights[i]) || !shapes->items[i].frames.count) {
            continue;
        }
        if (!deformed) {
            deformed = sl_copy(arena, mesh, 1, sizeof *mesh);
            deformed->positions =
                sl_copy(arena, mesh->positions, mesh->vertex_count, sizeof(vec3s));
            deformed->normals = sl_copy(arena, mesh->normals, mesh->vertex_count, sizeof(vec3s));
        }
        has_normals |= add_shape(deformed, &shapes->items[i], weights[i]);
    }
    if (!deformed) {
        return mesh;
    }
    if (!has_normals) {
        estimate_normals(*mesh, deformed);
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        deformed->normals[i] = sl_vec3_normalize_or_default(deformed->normals[i], mesh->normals[i]);
    }
    sl_mesh_finalize(arena, deformed);
    return deformed;
}
