#include "assets/model/primitive_charts.h"

enum { CHART_COUNT = 6 };

/* An object axis; negative for the opposite direction. */
enum { X = 1, Y, Z };

typedef struct chart {
    float center_u, center_v;
    int u_axis, v_axis;
} chart;

/* For the faces +X, -X, +Y, -Y, +Z and -Z. The rounded charts are linear fits, within 0.025. */
static const struct chart_layout {
    float slope, y_slope, max_offset, max_y_offset;
    chart charts[CHART_COUNT];
} layouts[SL_PRIMITIVE_COUNT] = {
    [SL_CUBE] = {0.3057F,
                 0.3057F,
                 1,
                 1,
                 {{0.1569F, 0.1569F, -Y, Z},
                  {0.8431F, 0.1569F, Y, Z},
                  {0.1569F, 0.5F, X, Z},
                  {0.5F, 0.1569F, -X, Z},
                  {0.8438F, 0.5F, -X, Y},
                  {0.5F, 0.5F, -X, -Y}}},
    [SL_SPHERE] = {0.453F,
                   0.453F,
                   0.154F,
                   0.154F,
                   {{0.154F, 0.154F, Y, -Z},
                    {0.154F, 0.5F, Y, Z},
                    {0.846F, 0.154F, -X, -Z},
                    {0.5F, 0.5F, -X, Z},
                    {0.5F, 0.154F, Y, X},
                    {0.846F, 0.5F, Y, -X}}},
    [SL_CAPSULE] = {0.325F,
                    0.305F,
                    0.111F,
                    0.2605F,
                    {{0.888F, 0.263F, -Z, -Y},
                     {0.630F, 0.263F, Z, -Y},
                     {0.111F, 0.678F, -X, -Z},
                     {0.367F, 0.678F, -X, Z},
                     {0.111F, 0.262F, X, -Y},
                     {0.369F, 0.263F, -X, -Y}}},
};

static float project_on_axis(const struct chart_layout *layout, vec3s position, int axis) {
    bool is_y = abs(axis) == Y;
    float offset = position.raw[abs(axis) - X] * (is_y ? layout->y_slope : layout->slope);
    float max_offset = is_y ? layout->max_y_offset : layout->max_offset;
    return glm_clamp(axis < 0 ? -offset : offset, -max_offset, max_offset);
}

static int find_face(vec3s direction) {
    vec3s magnitude = glms_vec3_abs(direction);
    int axis = magnitude.y > magnitude.x;
    axis = magnitude.z > magnitude.raw[axis] ? 2 : axis;
    return 2 * axis + (direction.raw[axis] < 0);
}

/* The fraction of a turn from the cylinder's seam. */
static float compute_turns(vec3s position) {
    float turns = (glm_deg(atan2f(position.z, position.x)) + 162) / 360;
    return turns - floorf(turns);
}

static vec2s compute_cylinder_uv(vec3s position, vec3s centroid) {
    const float cap_slope = 0.3409F;
    if (fabsf(centroid.y) > 0.99F) {
        float u =
            centroid.y > 0 ? 0.1748F - cap_slope * position.x : 0.5536F + cap_slope * position.x;
        return (vec2s){{u, 0.8274F - cap_slope * position.z}};
    }
    float turns = compute_turns(position);
    turns += roundf(compute_turns(centroid) - turns); /* to the triangle's side of the seam */
    return (vec2s){{glm_lerp(0.008F, 0.997F, turns), 0.3187F + 0.3161F * position.y}};
}

static vec2s compute_uv(sl_primitive primitive, vec3s position, vec3s centroid) {
    if (primitive == SL_CYLINDER) {
        return compute_cylinder_uv(position, centroid);
    }
    if (primitive == SL_CAPSULE) {
        centroid.y -= glm_clamp(centroid.y, -0.5F, 0.5F);
    }
    const struct chart_layout *layout = &layouts[primitive];
    const chart *selected = &layout->charts[find_face(centroid)];
    return (vec2s){{selected->center_u + project_on_axis(layout, position, selected->u_axis),
                    selected->center_v + project_on_axis(layout, position, selected->v_axis)}};
}

sl_mesh *sl_primitive_add_charts(sl_arena *arena, sl_primitive primitive, sl_mesh *mesh) {
    enum { MAX_COPY_COUNT = 3 }; /* three charts meet at a corner */
    if (layouts[primitive].slope == 0 && primitive != SL_CYLINDER) {
        return mesh;
    }
    size_t capacity = (size_t)mesh->vertex_count * MAX_COPY_COUNT;
    sl_mesh *result = SL_NEW(arena, sl_mesh);
    *result = (sl_mesh){
        .index_count = mesh->index_count,
        .positions = SL_NEW_ARRAY(arena, vec3s, capacity),
        .normals = SL_NEW_ARRAY(arena, vec3s, capacity),
        .tangents = SL_NEW_ARRAY(arena, vec4s, capacity),
        .uvs = {SL_NEW_ARRAY(arena, vec4s, capacity), SL_NEW_ARRAY(arena, vec4s, capacity)},
        .indices = SL_NEW_ARRAY(arena, uint32_t, mesh->index_count),
    };
    uint32_t *copies =
        SL_NEW_ARRAY(arena, uint32_t, capacity); /* new indices plus 1, by old index */
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        const uint32_t *triangle = mesh->indices + i - i % 3;
        vec3s sum = glms_vec3_add(
            mesh->positions[triangle[0]],
            glms_vec3_add(mesh->positions[triangle[1]], mesh->positions[triangle[2]]));
        uint32_t source = mesh->indices[i];
        vec2s uv = compute_uv(primitive, mesh->positions[source], glms_vec3_divs(sum, 3));
        vec4s coordinates = {{uv.x, uv.y, 0, 1}};
        uint32_t *copy = copies + (size_t)source * MAX_COPY_COUNT;
        while (*copy && !glms_vec4_eqv(result->uvs[1][*copy - 1], coordinates)) {
            copy++;
        }
        if (!*copy) {
            uint32_t index = result->vertex_count++;
            result->positions[index] = mesh->positions[source];
            result->normals[index] = mesh->normals[source];
            result->tangents[index] = mesh->tangents[source];
            result->uvs[0][index] = mesh->uvs[0][source];
            result->uvs[1][index] = coordinates;
            *copy = index + 1;
        }
        result->indices[i] = *copy - 1;
    }
    sl_mesh_finalize(arena, result);
    return result;
}
