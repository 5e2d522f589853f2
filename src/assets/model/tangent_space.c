#include "assets/model/tangent_space.h"

/* Past this many triangles at one point, such as a cone's tip, each is compared only with that many
 * of its neighbors in the file, so that time stays linear. */
enum { MAX_COMPARED = 128 };

static const vec3s zero = {0};
static const vec3s up = {{0, 1, 0}};

/* As long as twice the triangle's area. */
static vec3s compute_area_normal(const vec3s *points, const uint32_t *corners) {
    vec3s a = points[corners[0]];
    return glms_vec3_cross(glms_vec3_sub(points[corners[1]], a),
                           glms_vec3_sub(points[corners[2]], a));
}

/* To within a hundredth of a degree, which is plenty for a weight, and far faster than acosf. */
static float approximate_acos(float x) {
    float a = glm_min(fabsf(x), 1);
    float angle =
        sqrtf(1 - a) * (1.5707288F + a * (-0.2121144F + a * (0.074261F - a * 0.0187293F)));
    return x < 0 ? GLM_PIf - angle : angle;
}

static vec3s compute_corner_angles(const vec3s *points, const uint32_t *corners) {
    vec3s edges[3];
    for (int i = 0; i < 3; i++) {
        edges[i] = sl_vec3_normalize_or_default(
            glms_vec3_sub(points[corners[(i + 1) % 3]], points[corners[i]]), zero);
    }
    vec3s angles;
    for (int i = 0; i < 3; i++) {
        angles.raw[i] = approximate_acos(-glms_vec3_dot(edges[i], edges[(i + 2) % 3]));
    }
    return angles;
}

void sl_mesh_compute_normals(sl_arena *arena, sl_mesh *mesh) {
    vec3s *normals = mesh->normals = SL_NEW_ARRAY(arena, vec3s, mesh->vertex_count);
    for (uint32_t first = 0; first + 2 < mesh->index_count; first += 3) {
        const uint32_t *corners = mesh->indices + first;
        vec3s normal = compute_area_normal(mesh->positions, corners);
        for (int i = 0; i < 3; i++) {
            normals[corners[i]] = glms_vec3_add(normals[corners[i]], normal);
        }
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        normals[i] = sl_vec3_normalize_or_default(normals[i], up);
    }
}

static vec3s project_onto_plane(vec3s v, vec3s normal) {
    return glms_vec3_sub(v, glms_vec3_scale(normal, glms_vec3_dot(normal, v)));
}

static void add_triangle_tangent(sl_mesh *mesh, const uint32_t *corners) {
    const vec4s *uvs = mesh->uvs[0];
    vec3s edge1 = glms_vec3_sub(mesh->positions[corners[1]], mesh->positions[corners[0]]);
    vec3s edge2 = glms_vec3_sub(mesh->positions[corners[2]], mesh->positions[corners[0]]);
    vec4s step1 = glms_vec4_sub(uvs[corners[1]], uvs[corners[0]]);
    vec4s step2 = glms_vec4_sub(uvs[corners[2]], uvs[corners[0]]);
    float uv_area = step1.x * step2.y - step1.y * step2.x;
    if (!(fabsf(uv_area) > 0)) {
        return;
    }
    float sign = uv_area < 0 ? -1 : 1;
    vec3s along_u = glms_vec3_sub(glms_vec3_scale(edge1, step2.y * sign),
                                  glms_vec3_scale(edge2, step1.y * sign));
    vec3s facing = glms_vec3_cross(edge1, edge2);
    vec3s angles = compute_corner_angles(mesh->positions, corners);
    for (int i = 0; i < 3; i++) {
        vec3s normal = mesh->normals[corners[i]];
        float handedness = glms_vec3_dot(normal, facing) < 0 ? -sign : sign;
        vec4s tangent = glms_vec4(
            sl_vec3_normalize_or_default(project_onto_plane(along_u, normal), zero), handedness);
        vec4s *sum = &mesh->tangents[corners[i]];
        *sum = glms_vec4_muladds(tangent, angles.raw[i], *sum);
    }
}

void sl_mesh_compute_tangents(sl_arena *arena, sl_mesh *mesh) {
    mesh->tangents = SL_NEW_ARRAY(arena, vec4s, mesh->vertex_count);
    for (uint32_t first = 0; mesh->uvs[0] && first + 2 < mesh->index_count; first += 3) {
        add_triangle_tangent(mesh, mesh->indices + first);
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        vec4s sum = mesh->tangents[i];
        vec3s tangent = sl_vec3_normalize_or_default(glms_vec3(sum), zero);
        if (glms_vec3_norm2(tangent) == 0) {
            /* With no UVs to follow, run round the Y axis, as on a globe. */
            tangent = sl_vec3_normalize_or_default(glms_vec3_cross(mesh->normals[i], up),
                                                   (vec3s){{1, 0, 0}});
        }
        mesh->tangents[i] = glms_vec4(tangent, sum.w > 0 ? 1 : -1);
    }
}

typedef struct facet {
    vec3s normal;
    vec3s weights; /* for each corner: its angle times the area */
} facet;

/* `fan` lists the corners at one point. */
static void smooth_fan(const facet *facets, const uint32_t *fan, uint32_t count, float min_cosine,
                       vec3s *normals) {
    for (uint32_t i = 0; i < count; i++) {
        vec3s own = facets[fan[i] / 3].normal;
        bool is_degenerate = glms_vec3_norm2(own) == 0;
        uint32_t first = i / MAX_COMPARED * MAX_COMPARED;
        vec3s sum = zero;
        for (uint32_t j = first; j < SL_MIN(count, first + MAX_COMPARED); j++) {
            const facet *other = &facets[fan[j] / 3];
            if (is_degenerate || glms_vec3_dot(own, other->normal) >= min_cosine) {
                sum = glms_vec3_muladds(other->normal, other->weights.raw[fan[j] % 3], sum);
            }
        }
        normals[fan[i]] = sl_vec3_normalize_or_default(sum, is_degenerate ? up : own);
    }
}

vec3s *sl_compute_smooth_normals(sl_arena *arena, const vec3s *points, uint32_t point_count,
                                 const uint32_t *corner_points, uint32_t corner_count,
                                 float degrees) {
    sl_arena *scratch = sl_arena_create();
    facet *facets = SL_NEW_ARRAY(scratch, facet, corner_count / 3);
    for (uint32_t i = 0; i < corner_count / 3; i++) {
        const uint32_t *corners = corner_points + (size_t)i * 3;
        vec3s normal = compute_area_normal(points, corners);
        facets[i] = (facet){
            sl_vec3_normalize_or_default(normal, zero),
            glms_vec3_scale(compute_corner_angles(points, corners), glms_vec3_norm(normal))};
    }
    /* A counting sort puts each point's corners side by side. */
    uint32_t *starts = SL_NEW_ARRAY(scratch, uint32_t, (size_t)point_count + 1);
    uint32_t *fans = SL_NEW_ARRAY(scratch, uint32_t, corner_count);
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        starts[corner_points[corner]]++;
    }
    for (uint32_t point = 0; point < point_count; point++) {
        starts[point + 1] += starts[point];
    }
    for (uint32_t corner = corner_count; corner-- > 0;) {
        fans[--starts[corner_points[corner]]] = corner;
    }
    vec3s *normals = SL_NEW_ARRAY(arena, vec3s, corner_count);
    float min_cosine = cosf(glm_rad(degrees)) - 1e-5F;
    for (uint32_t point = 0; point < point_count; point++) {
        smooth_fan(facets, fans + starts[point], starts[point + 1] - starts[point], min_cosine,
                   normals);
    }
    sl_arena_destroy(scratch);
    return normals;
}
