/* Joins a model's nodes into one mesh, for the objects of JSON scenes. */
#include "assets/model/model_job.h"
#include "assets/model/tangent_space.h"

typedef struct part {
    const sl_model_node *node;
    const sl_mesh *mesh;
    mat4s matrix;
    uint32_t first_vertex;
} part;

typedef struct piece {
    const part *part;
    sl_submesh submesh;
} piece;

/* The submeshes of every part that use one material. */
typedef struct group {
    const char *material;
    SL_LIST(piece) pieces;
} group;

typedef SL_LIST(part) parts;

static parts collect_parts(sl_arena *arena, const sl_model *model, sl_blend_overrides *overrides) {
    const mat4s *matrices = sl_model_compute_matrices(arena, model);
    parts visible_parts = {0};
    size_t index_count = 0;
    for (size_t i = 0; i < model->nodes.count && index_count / 3 <= SL_MAX_MODEL_TRIANGLES; i++) {
        const sl_model_node *node = &model->nodes.items[i];
        if (node->mesh && !node->hidden) {
            index_count += node->mesh->index_count;
            SL_PUSH(arena, &visible_parts,
                    (part){node, sl_model_pose_mesh(arena, model, i, matrices, overrides),
                           matrices[i]});
        }
    }
    return visible_parts;
}

static void copy_stream(vec4s *out, const vec4s *in, const part *p, vec4s missing) {
    for (uint32_t i = 0; out && i < p->mesh->vertex_count; i++) {
        out[p->first_vertex + i] = in ? in[i] : missing;
    }
}

static void copy_vertices(sl_mesh *merged, const part *p) {
    const sl_mesh *in = p->mesh;
    mat3s normal_matrix = sl_compute_normal_matrix(p->matrix);
    float handedness = sl_matrix_is_mirrored(p->matrix) ? -1 : 1;
    for (uint32_t i = 0, out = p->first_vertex; i < in->vertex_count; i++, out++) {
        vec3s tangent = glms_mat4_mulv3(p->matrix, glms_vec3(in->tangents[i]), 0);
        merged->positions[out] = glms_mat4_mulv3(p->matrix, in->positions[i], 1);
        merged->normals[out] =
            sl_vec3_normalize_or_default(glms_mat3_mulv(normal_matrix, in->normals[i]), GLMS_YUP);
        merged->tangents[out] = glms_vec4(sl_vec3_normalize_or_default(tangent, GLMS_XUP),
                                          in->tangents[i].w * handedness);
    }
    copy_stream(merged->colors, in->colors, p, GLMS_VEC4_ONE);
    for (int set = 0; set < SL_UV_SET_COUNT; set++) {
        copy_stream(merged->uvs[set], in->uvs[set], p, GLMS_VEC4_BLACK);
    }
}

static void join_vertices(sl_arena *arena, sl_mesh *merged, const parts *transformed_parts) {
    merged->positions = SL_NEW_ARRAY(arena, vec3s, merged->vertex_count);
    merged->normals = SL_NEW_ARRAY(arena, vec3s, merged->vertex_count);
    merged->tangents = SL_NEW_ARRAY(arena, vec4s, merged->vertex_count);
    for (size_t i = 0; i < transformed_parts->count; i++) {
        const sl_mesh *in = transformed_parts->items[i].mesh;
        if (in->colors && !merged->colors) {
            merged->colors = SL_NEW_ARRAY(arena, vec4s, merged->vertex_count);
        }
        for (int set = 0; set < SL_UV_SET_COUNT; set++) {
            if (in->uvs[set] && !merged->uvs[set]) {
                merged->uvs[set] = SL_NEW_ARRAY(arena, vec4s, merged->vertex_count);
            }
        }
    }
    for (size_t i = 0; i < transformed_parts->count; i++) {
        copy_vertices(merged, &transformed_parts->items[i]);
    }
}

static uint32_t copy_indices(uint32_t *out, piece from) {
    const uint32_t *in = from.part->mesh->indices + from.submesh.first_index;
    bool reverse = sl_matrix_is_mirrored(from.part->matrix);
    for (uint32_t i = 0; i < from.submesh.index_count; i += 3) {
        out[i] = in[i] + from.part->first_vertex;
        out[i + 1] = in[i + 1 + reverse] + from.part->first_vertex;
        out[i + 2] = in[i + 2 - reverse] + from.part->first_vertex;
    }
    return from.submesh.index_count;
}

static void join_indices(const sl_model_job *job, sl_merged_mesh *result, sl_mesh *merged,
                         const parts *transformed_parts) {
    SL_LIST(group *) groups = {0};
    sl_map by_material = {0};
    for (const part *p = transformed_parts->items;
         p < transformed_parts->items + transformed_parts->count; p++) {
        for (size_t i = 0; i < p->mesh->submeshes.count; i++) {
            const char *material = p->node->materials.items[i]->name;
            group *g = sl_map_get(&by_material, sl_str_from_cstring(material));
            if (!g) {
                g = SL_NEW(job->scratch, group);
                g->material = material;
                SL_PUSH(job->scratch, &groups, g);
                sl_map_put(job->scratch, &by_material, sl_str_from_cstring(material), g);
            }
            SL_PUSH(job->scratch, &g->pieces, (piece){p, p->mesh->submeshes.items[i]});
        }
    }
    merged->indices = SL_NEW_ARRAY(job->arena, uint32_t, merged->index_count);
    uint32_t end = 0;
    for (size_t i = 0; i < groups.count; i++) {
        uint32_t start = end;
        for (size_t j = 0; j < groups.items[i]->pieces.count; j++) {
            end += copy_indices(merged->indices + end, groups.items[i]->pieces.items[j]);
        }
        SL_PUSH(job->arena, &merged->submeshes, (sl_submesh){start, end - start});
        SL_PUSH(job->arena, &result->material_names,
                sl_strdup(job->arena, groups.items[i]->material));
    }
}

static const sl_merged_mesh *merge_nodes(const sl_model_job *job, const sl_model *model,
                                         sl_blend_overrides *overrides) {
    parts transformed_parts = collect_parts(job->scratch, model, overrides);
    sl_mesh *merged = SL_NEW(job->arena, sl_mesh);
    for (size_t i = 0; i < transformed_parts.count; i++) {
        transformed_parts.items[i].first_vertex = merged->vertex_count;
        merged->vertex_count += transformed_parts.items[i].mesh->vertex_count;
        merged->index_count += transformed_parts.items[i].mesh->index_count;
    }
    if (!transformed_parts.count) {
        sl_model_job_fail(job, SL_E_FORMAT, "it has no visible triangles");
    }
    if (!transformed_parts.count ||
        !sl_model_job_check_triangle_count(job, merged->index_count / 3)) {
        return NULL;
    }
    sl_merged_mesh *result = SL_NEW(job->arena, sl_merged_mesh);
    join_vertices(job->arena, merged, &transformed_parts);
    join_indices(job, result, merged, &transformed_parts);
    sl_mesh_finalize(job->arena, merged);
    result->mesh = merged;
    return result;
}

const sl_merged_mesh *sl_merged_mesh_create(sl_arena *arena, const sl_model *model,
                                            const sl_read_desc *file, sl_blend_overrides *overrides,
                                            sl_diags *diags) {
    sl_model_job job = {
        .arena = arena,
        .scratch = sl_arena_create(),
        .path = file->path,
        .span = file->reference_span.source ? file->reference_span : SL_FILE_SPAN(file->path),
        .diags = diags,
    };
    const sl_merged_mesh *merged = merge_nodes(&job, model, overrides);
    sl_arena_destroy(job.scratch);
    return merged;
}

const sl_merged_mesh *sl_merged_mesh_read(sl_arena *arena, const sl_read_desc *file,
                                          sl_diags *diags) {
    sl_arena *scratch = sl_arena_create();
    const sl_model *model = sl_model_read(scratch, file, NULL, diags);
    const sl_merged_mesh *merged =
        model ? sl_merged_mesh_create(arena, model, file, NULL, diags) : NULL;
    sl_arena_destroy(scratch);
    return merged;
}
