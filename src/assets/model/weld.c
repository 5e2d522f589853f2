/* Polygons with values at each corner become triangles that share vertices. */
#include "assets/model/model_job.h"
#include "assets/model/tangent_space.h"
#include "assets/model/triangulate.h"

#include <string.h>

/* A corner is compared with this many of the latest vertices at its point, so that time stays
 * linear. Missing a match only costs a vertex. */
enum { MAX_CANDIDATES = 24 };

#define NONE UINT32_MAX

typedef struct welder {
    const sl_model_job *job;
    sl_arena *scratch;
    const sl_imported_mesh *in;
    sl_welded_mesh *out;
    sl_bone_weights *weights; /* for each of the file's points; or NULL */
    uint64_t *delta_hashes; /* for each of the file's points, of its blend shape deltas; or NULL */
    uint32_t count;         /* of triangle corners, which index the arrays below */
    uint32_t *corners;      /* the file's corner */
    uint32_t *points;       /* the first of the file's points that is at the same position */
    vec3s *normals;         /* NULL if the file's are used */
} welder;

/* Keeps each point's largest bone weights. */
static sl_bone_weights *gather_weights(sl_arena *arena, const sl_imported_mesh *in) {
    sl_bone_weights *points = SL_NEW_ARRAY(arena, sl_bone_weights, in->point_count);
    for (uint32_t bone = 0; bone < in->bones.count; bone++) {
        for (size_t i = 0; i < in->bones.items[bone].weights.count; i++) {
            sl_imported_weight weight = in->bones.items[bone].weights.items[i];
            sl_bone_weights *point = &points[weight.point];
            int min_slot = 0;
            for (int slot = 1; slot < SL_BONES_PER_VERTEX; slot++) {
                min_slot = point->weights[slot] < point->weights[min_slot] ? slot : min_slot;
            }
            if (weight.weight > point->weights[min_slot]) {
                point->bones[min_slot] = bone;
                point->weights[min_slot] = weight.weight;
            }
        }
    }
    return points;
}

/* Lays out one submesh for each material, in order of first use. Returns each material's. */
static uint32_t *plan_submeshes(welder *w) {
    const sl_imported_mesh *in = w->in;
    sl_mesh *mesh = w->out->mesh;
    uint32_t last_material = 0;
    for (size_t i = 0; i < in->polygons.count; i++) {
        last_material = SL_MAX(last_material, in->polygons.items[i].material);
    }
    size_t size = ((size_t)last_material + 1) * sizeof(uint32_t);
    uint32_t *submesh_indices = memset(sl_alloc(w->scratch, 1, size), UINT8_MAX, size);
    for (size_t i = 0; i < in->polygons.count; i++) {
        sl_imported_polygon polygon = in->polygons.items[i];
        if (submesh_indices[polygon.material] == NONE) {
            submesh_indices[polygon.material] = (uint32_t)mesh->submeshes.count;
            SL_PUSH(w->job->arena, &mesh->submeshes, (sl_submesh){0});
            SL_PUSH(w->job->scratch, &w->out->materials, polygon.material);
        }
        mesh->submeshes.items[submesh_indices[polygon.material]].index_count +=
            (polygon.corner_count - 2) * 3;
    }
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        mesh->submeshes.items[i].first_index = w->count;
        w->count += mesh->submeshes.items[i].index_count;
    }
    return submesh_indices;
}

static bool triangulate(welder *w) {
    const sl_imported_mesh *in = w->in;
    const sl_mesh *mesh = w->out->mesh;
    const uint32_t *submesh_indices = plan_submeshes(w);
    uint32_t *filled = SL_NEW_ARRAY(w->scratch, uint32_t, mesh->submeshes.count);
    w->corners = SL_NEW_ARRAY(w->scratch, uint32_t, w->count);
    for (size_t i = 0; i < in->polygons.count; i++) {
        sl_imported_polygon polygon = in->polygons.items[i];
        uint32_t submesh = submesh_indices[polygon.material];
        uint32_t *out = w->corners + mesh->submeshes.items[submesh].first_index + filled[submesh];
        if (polygon.corner_count == 3) {
            memcpy(out, (const uint32_t[]){0, 1, 2}, 3 * sizeof *out);
        } else if (!sl_triangulate(in->points, in->corner_points + polygon.first_corner,
                                   polygon.corner_count, out)) {
            sl_model_job_fail(w->job, SL_E_LIMIT, "a concave polygon has more than %d corners",
                              SL_MAX_CONCAVE_CORNERS);
            return false;
        }
        uint32_t count = (polygon.corner_count - 2) * 3;
        for (uint32_t j = 0; j < count; j++) {
            out[j] += polygon.first_corner;
        }
        filled[submesh] += count;
    }
    return true;
}

/* Vertices are the same if their bytes are. Accepts NULL for values that the mesh lacks. */
static inline bool are_items_equal(const void *items, size_t size, uint32_t a, uint32_t b) {
    const char *bytes = items;
    return !items || memcmp(bytes + a * size, bytes + b * size, size) == 0;
}

#define SAME(items, a, b) are_items_equal(items, sizeof *(items), a, b)

static uint64_t *hash_deltas(sl_arena *arena, const sl_imported_mesh *in) {
    uint64_t *hashes = SL_NEW_ARRAY(arena, uint64_t, in->point_count);
    for (size_t i = 0; i < in->blend_shapes.count; i++) {
        const sl_blend_shape *shape = &in->blend_shapes.items[i];
        for (size_t j = 0; j < shape->frames.count; j++) {
            for (size_t k = 0; k < shape->frames.items[j].deltas.count; k++) {
                const sl_vertex_delta *delta = &shape->frames.items[j].deltas.items[k];
                hashes[delta->vertex] =
                    sl_hash(&delta->position, 2 * sizeof(vec3s), hashes[delta->vertex] + i);
            }
        }
    }
    return hashes;
}

/* Many files repeat a point for each corner. Points that deform differently stay separate. */
static void merge_points(welder *w) {
    const sl_imported_mesh *in = w->in;
    size_t slot_count = 2;
    while (slot_count < (size_t)in->point_count * 3 / 2 + 1) {
        slot_count *= 2;
    }
    uint32_t *slots = SL_NEW_ARRAY(w->scratch, uint32_t, slot_count); /* a point, plus one */
    uint32_t *merged = SL_NEW_ARRAY(w->scratch, uint32_t, in->point_count);
    for (uint32_t point = 0; point < in->point_count; point++) {
        vec3s position = glms_vec3_adds(in->points[point], 0); /* makes -0 into 0 */
        uint64_t seed = w->weights ? sl_hash(&w->weights[point], sizeof *w->weights, 0) : 0;
        seed += w->delta_hashes ? w->delta_hashes[point] : 0;
        size_t slot = sl_hash(&position, sizeof position, seed) & (slot_count - 1);
        while (slots[slot] && !(glms_vec3_eqv(in->points[slots[slot] - 1], position) &&
                                SAME(w->weights, slots[slot] - 1, point) &&
                                SAME(w->delta_hashes, slots[slot] - 1, point))) {
            slot = (slot + 1) & (slot_count - 1);
        }
        slots[slot] = slots[slot] ? slots[slot] : point + 1;
        merged[point] = slots[slot] - 1;
    }
    w->points = SL_NEW_ARRAY(w->scratch, uint32_t, w->count);
    for (uint32_t i = 0; i < w->count; i++) {
        w->points[i] = merged[in->corner_points[w->corners[i]]];
    }
}

/* Where a texture is mirrored, tangents point opposite ways, so the two sides must not share. */
static bool is_mirrored(const welder *w, uint32_t corner) {
    const vec2s *uvs = w->in->uvs[0];
    const uint32_t *triangle = w->corners + corner - corner % 3;
    return uvs && glms_vec2_cross(glms_vec2_sub(uvs[triangle[1]], uvs[triangle[0]]),
                                  glms_vec2_sub(uvs[triangle[2]], uvs[triangle[0]])) < 0;
}

static bool are_corners_equal(const welder *w, uint32_t a, uint32_t b) {
    uint32_t file_a = w->corners[a];
    uint32_t file_b = w->corners[b];
    bool same = w->normals ? SAME(w->normals, a, b) : SAME(w->in->normals, file_a, file_b);
    for (int set = 0; set < SL_UV_SET_COUNT; set++) {
        same = same && SAME(w->in->uvs[set], file_a, file_b);
    }
    return same && SAME(w->in->colors, file_a, file_b);
}

typedef struct vertex {
    uint32_t corner;  /* the first that uses it */
    uint32_t earlier; /* at the same point, plus one */
    bool mirrored;
} vertex;

static const vertex *deduplicate_vertices(const welder *w, bool reverse) {
    sl_mesh *mesh = w->out->mesh;
    vertex *vertices = SL_NEW_ARRAY(w->scratch, vertex, w->count);
    uint32_t *latest = SL_NEW_ARRAY(w->scratch, uint32_t, w->in->point_count); /* plus one */
    mesh->index_count = w->count;
    mesh->indices = SL_NEW_ARRAY(w->job->arena, uint32_t, w->count);
    bool mirrored = false;
    for (uint32_t corner = 0; corner < w->count; corner++) {
        mirrored = corner % 3 ? mirrored : is_mirrored(w, corner);
        uint32_t found = latest[w->points[corner]];
        for (int tries = 1; found && !(vertices[found - 1].mirrored == mirrored &&
                                       are_corners_equal(w, vertices[found - 1].corner, corner));
             tries++) {
            found = tries < MAX_CANDIDATES ? vertices[found - 1].earlier : 0;
        }
        if (!found) {
            vertices[mesh->vertex_count] = (vertex){corner, latest[w->points[corner]], mirrored};
            found = latest[w->points[corner]] = ++mesh->vertex_count;
        }
        uint32_t within = corner % 3;
        mesh->indices[reverse && within ? corner - within + 3 - within : corner] = found - 1;
    }
    return vertices;
}

static void fill_vertices(const welder *w, const vertex *vertices, mat4s to_mesh) {
    const sl_imported_mesh *in = w->in;
    sl_arena *arena = w->job->arena;
    sl_mesh *mesh = w->out->mesh;
    uint32_t count = mesh->vertex_count;
    mesh->positions = SL_NEW_ARRAY(arena, vec3s, count);
    mesh->normals = SL_NEW_ARRAY(arena, vec3s, count);
    mesh->colors = in->colors ? SL_NEW_ARRAY(arena, vec4s, count) : NULL;
    w->out->weights = w->weights ? SL_NEW_ARRAY(arena, sl_bone_weights, count) : NULL;
    mat3s normal_matrix = sl_compute_normal_matrix(to_mesh);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t corner = vertices[i].corner;
        vec3s normal = w->normals ? w->normals[corner] : in->normals[w->corners[corner]];
        mesh->positions[i] = glms_mat4_mulv3(to_mesh, in->points[w->points[corner]], 1);
        mesh->normals[i] =
            sl_vec3_normalize_or_default(glms_mat3_mulv(normal_matrix, normal), GLMS_YUP);
        if (in->colors) {
            mesh->colors[i] = in->colors[w->corners[corner]];
        }
        if (w->weights) {
            w->out->weights[i] = w->weights[w->points[corner]];
        }
    }
    for (int set = 0; set < SL_UV_SET_COUNT; set++) {
        bool swaps = w->job->import->swap_uvs && set < 2 && in->uvs[0] && in->uvs[1];
        const vec2s *uvs = in->uvs[swaps ? 1 - set : set];
        mesh->uvs[set] = uvs ? SL_NEW_ARRAY(arena, vec4s, count) : NULL;
        for (uint32_t i = 0; uvs && i < count; i++) {
            vec2s uv = uvs[w->corners[vertices[i].corner]];
            mesh->uvs[set][i] = (vec4s){{uv.x, uv.y, 0, 1}};
        }
    }
}

/* Gives each vertex the deltas of its point. */
static void convert_blend_shapes(const welder *w, const vertex *vertices, mat4s to_mesh) {
    sl_arena *arena = w->job->arena;
    uint32_t *last_vertices = SL_NEW_ARRAY(w->scratch, uint32_t, w->in->point_count); /* plus one */
    for (uint32_t i = 0; i < w->out->mesh->vertex_count; i++) {
        last_vertices[w->points[vertices[i].corner]] = i + 1;
    }
    mat3s normal_matrix = sl_compute_normal_matrix(to_mesh);
    normal_matrix =
        glms_mat3_scale(normal_matrix, 1 / fmaxf(glms_vec3_norm(normal_matrix.col[0]), FLT_MIN));
    SL_LIST(sl_vertex_delta) deltas = {0};
    for (size_t i = 0; i < w->in->blend_shapes.count; i++) {
        const sl_blend_shape *source = &w->in->blend_shapes.items[i];
        sl_blend_shape shape = {sl_strdup(arena, source->name), source->default_weight};
        for (size_t j = 0; j < source->frames.count; j++) {
            deltas.count = 0;
            for (size_t k = 0; k < source->frames.items[j].deltas.count; k++) {
                sl_vertex_delta delta = source->frames.items[j].deltas.items[k];
                delta.position = glms_mat4_mulv3(to_mesh, delta.position, 0);
                delta.normal = glms_mat3_mulv(normal_matrix, delta.normal);
                for (uint32_t v = last_vertices[delta.vertex];
                     v && deltas.count < w->out->mesh->vertex_count; v = vertices[v - 1].earlier) {
                    SL_PUSH(w->scratch, &deltas,
                            (sl_vertex_delta){v - 1, delta.position, delta.normal});
                }
            }
            SL_PUSH(
                arena, &shape.frames,
                (sl_blend_frame){source->frames.items[j].weight,
                                 {sl_copy(arena, deltas.items, deltas.count, sizeof *deltas.items),
                                  deltas.count, deltas.count}});
        }
        SL_PUSH(arena, &w->out->blend_shapes, shape);
    }
}

static bool has_finite_points(const welder *w) {
    for (uint32_t i = 0; i < w->in->corner_count; i++) {
        vec3s point = w->in->points[w->in->corner_points[i]];
        if (!isfinite(point.x + point.y + point.z)) {
            sl_model_job_fail(w->job, SL_E_FORMAT, "a vertex is not at a finite position");
            return false;
        }
    }
    return true;
}

/* Some exporters write zeroes where they have no normal. */
static bool has_usable_normals(const sl_imported_mesh *in) {
    uint32_t usable = 0;
    for (uint32_t i = 0; in->normals && i < in->corner_count; i++) {
        usable += glms_vec3_norm2(in->normals[i]) > 0;
    }
    return usable > in->corner_count - in->corner_count / 100 - 1;
}

const sl_welded_mesh *sl_model_weld(const sl_model_job *job, const sl_imported_mesh *polygons,
                                    mat4s to_mesh) {
    welder w = {job, sl_arena_create(), polygons, SL_NEW(job->scratch, sl_welded_mesh)};
    w.out->mesh = SL_NEW(job->arena, sl_mesh);
    bool ok = has_finite_points(&w) && triangulate(&w);
    if (ok) {
        w.weights = polygons->bones.count ? gather_weights(w.scratch, polygons) : NULL;
        w.delta_hashes = polygons->blend_shapes.count ? hash_deltas(w.scratch, polygons) : NULL;
        merge_points(&w);
        if (job->import->compute_normals || !has_usable_normals(polygons)) {
            float angle = job->import->smoothing_angle;
            w.normals =
                sl_compute_smooth_normals(w.scratch, polygons->points, polygons->point_count,
                                          w.points, w.count, angle > 0 ? angle : 60);
        }
        const vertex *vertices = deduplicate_vertices(&w, sl_matrix_is_mirrored(to_mesh));
        fill_vertices(&w, vertices, to_mesh);
        if (w.delta_hashes) {
            convert_blend_shapes(&w, vertices, to_mesh);
        }
    }
    sl_arena_destroy(w.scratch);
    if (ok) {
        sl_mesh_finalize(job->arena, w.out->mesh);
    }
    return ok ? w.out : NULL;
}
