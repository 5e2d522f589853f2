#include "assets/model/skin.h"

#include "assets/model/tangent_space.h"

static mat4s blend_bone_matrices(const sl_bone_weights *vertex, const mat4s *bones,
                                 size_t bone_count) {
    mat4s sum = GLMS_MAT4_ZERO_INIT;
    float total = 0;
    for (int i = 0; i < SL_BONES_PER_VERTEX; i++) {
        if (vertex->weights[i] > 0 && vertex->bones[i] < bone_count) {
            total += vertex->weights[i];
            for (int c = 0; c < 4; c++) {
                sum.col[c] = glms_vec4_muladds(bones[vertex->bones[i]].col[c], vertex->weights[i],
                                               sum.col[c]);
            }
        }
    }
    return total > 0 ? glms_mat4_scale(sum, 1 / total) : GLMS_MAT4_IDENTITY;
}

sl_mesh *sl_mesh_apply_skin(sl_arena *arena, const sl_mesh *mesh, const sl_skin *skin,
                            const mat4s *bone_to_object) {
    mat4s *bones = SL_NEW_ARRAY(arena, mat4s, skin->bone_count);
    for (size_t i = 0; i < skin->bone_count; i++) {
        bones[i] = glms_mat4_mul(bone_to_object[i], skin->bind_poses[i]);
    }
    sl_mesh *posed = sl_copy(arena, mesh, 1, sizeof *mesh);
    posed->positions = SL_NEW_ARRAY(arena, vec3s, mesh->vertex_count);
    posed->normals = SL_NEW_ARRAY(arena, vec3s, mesh->vertex_count);
    posed->tangents = SL_NEW_ARRAY(arena, vec4s, mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        mat4s pose = blend_bone_matrices(&skin->vertices[i], bones, skin->bone_count);
        vec3s normal = mesh->normals[i];
        vec3s tangent = glms_vec3(mesh->tangents[i]);
        posed->positions[i] = glms_mat4_mulv3(pose, mesh->positions[i], 1);
        posed->normals[i] = sl_vec3_normalize_or_default(glms_mat4_mulv3(pose, normal, 0), normal);
        posed->tangents[i] =
            glms_vec4(sl_vec3_normalize_or_default(glms_mat4_mulv3(pose, tangent, 0), tangent),
                      mesh->tangents[i].w);
    }
    sl_mesh_finalize(arena, posed);
    return posed;
}
