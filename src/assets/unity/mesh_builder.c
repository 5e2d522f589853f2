#include "assets/unity/mesh_builder.h"

#include "assets/model/mesh.h"

uint32_t sl_mesh_builder_add_vertex(sl_mesh_builder *builder, vec3s position, vec3s normal,
                                    vec2s uv, vec4s color) {
    SL_PUSH(builder->scratch, &builder->positions,
            glms_vec3_isvalid(position) ? position : GLMS_VEC3_ZERO);
    SL_PUSH(builder->scratch, &builder->normals, normal);
    SL_PUSH(builder->scratch, &builder->uvs, (vec4s){{uv.x, uv.y, 0, 1}});
    SL_PUSH(builder->scratch, &builder->colors, color);
    return (uint32_t)builder->positions.count - 1;
}

void sl_mesh_builder_add_quad(sl_mesh_builder *builder, const uint32_t corners[4]) {
    static const int clockwise[] = {0, 2, 3, 0, 3, 1};
    for (size_t i = 0; i < SL_COUNT(clockwise); i++) {
        SL_PUSH(builder->scratch, &builder->indices, corners[clockwise[i]]);
    }
}

void sl_mesh_builder_end_submesh(sl_mesh_builder *builder) {
    sl_submesh last = builder->submeshes.count
                          ? builder->submeshes.items[builder->submeshes.count - 1]
                          : (sl_submesh){0};
    uint32_t first_index = last.first_index + last.index_count;
    SL_PUSH(builder->scratch, &builder->submeshes,
            (sl_submesh){first_index, (uint32_t)builder->indices.count - first_index});
}

const sl_mesh *sl_mesh_builder_finish(const sl_mesh_builder *builder, sl_arena *arena) {
    size_t vertex_count = builder->positions.count;
    if (!builder->indices.count) {
        return NULL;
    }
    sl_mesh *mesh = SL_NEW(arena, sl_mesh);
    *mesh = (sl_mesh){
        .vertex_count = (uint32_t)vertex_count,
        .index_count = (uint32_t)builder->indices.count,
        .positions = sl_copy(arena, builder->positions.items, vertex_count, sizeof(vec3s)),
        .normals = sl_copy(arena, builder->normals.items, vertex_count, sizeof(vec3s)),
        .colors = sl_copy(arena, builder->colors.items, vertex_count, sizeof(vec4s)),
        .uvs = {sl_copy(arena, builder->uvs.items, vertex_count, sizeof(vec4s))},
        .indices = sl_copy(arena, builder->indices.items, builder->indices.count, sizeof(uint32_t)),
    };
    for (size_t i = 0; i < builder->submeshes.count; i++) {
        SL_PUSH(arena, &mesh->submeshes, builder->submeshes.items[i]);
    }
    sl_mesh_finalize(arena, mesh);
    return mesh;
}
