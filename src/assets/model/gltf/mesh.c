#include "assets/model/gltf/mesh.h"

#include <string.h>

enum { TRIANGLES = 4, TRIANGLE_STRIP = 5, TRIANGLE_FAN = 6 };

typedef struct mesh_builder {
    sl_gltf *gltf;
    sl_arena *arena;
    sl_imported_node *node;
    sl_imported_mesh *mesh;
    size_t corner_capacity;
    SL_LIST(vec3s) points;
    sl_map first_points;   /* uint32_t, by the hash of a primitive's attributes and targets */
    sl_map material_slots; /* uint32_t, by the model's material index */
} mesh_builder;

static int get_mode(const sl_json *primitive) {
    return (int)glm_clamp((float)sl_gltf_get_number(primitive, "mode", TRIANGLES), 0,
                          TRIANGLE_FAN + 1);
}

static size_t count_primitive_triangles(sl_gltf *gltf, const sl_json *primitive) {
    const sl_json *positions =
        sl_gltf_resolve(gltf, "accessors", sl_gltf_find(primitive, "attributes/POSITION"));
    const sl_json *indices = sl_gltf_resolve(gltf, "accessors", sl_gltf_find(primitive, "indices"));
    size_t count = (size_t)fmin(
        fmax(sl_gltf_get_number(indices && positions ? indices : positions, "count", 0), 0),
        UINT32_MAX);
    switch (get_mode(primitive)) {
    case TRIANGLES: return count / 3;
    case TRIANGLE_STRIP:
    case TRIANGLE_FAN: return SL_MAX(count, (size_t)2) - 2;
    default: return 0;
    }
}

size_t sl_gltf_count_triangles(sl_gltf *gltf, const sl_json *mesh) {
    const sl_json *primitives = sl_gltf_find(mesh, "primitives");
    size_t triangle_count = 0;
    for (uint32_t i = 0; i < sl_gltf_get_count(primitives); i++) {
        triangle_count += count_primitive_triangles(gltf, &primitives->items[i]);
    }
    return triangle_count;
}

static vec3s get_vector(sl_gltf_array array, size_t index) {
    vec3s vector = {0};
    if (array.count) {
        memcpy(&vector, array.floats + index * array.width, sizeof vector);
    }
    return vector;
}

/* Returns an empty array if the attribute is absent, or has fewer than `vertex_count` elements. */
static sl_gltf_array read_attribute(sl_gltf *gltf, const sl_json *attributes, const char *name,
                                    size_t min_width, size_t vertex_count) {
    const sl_json *index = sl_gltf_find(attributes, name);
    sl_gltf_array array = sl_starts_with(name, "JOINTS")
                              ? sl_gltf_read_integers(gltf, index, min_width)
                              : sl_gltf_read_floats(gltf, index, min_width);
    if (array.width && array.count < vertex_count) {
        sl_gltf_fail(gltf, SL_E_FORMAT, index, "the accessor has %zu elements, expected %zu",
                     array.count, vertex_count);
    }
    return sl_gltf_consume_budget(gltf, array.count) ? array : (sl_gltf_array){0};
}

static void add_weights(const mesh_builder *builder, const sl_json *attributes,
                        size_t vertex_count) {
    static const char *const names[][2] = {{"JOINTS_0", "WEIGHTS_0"}, {"JOINTS_1", "WEIGHTS_1"}};
    for (size_t set = 0; set < SL_COUNT(names) && builder->mesh->bones.count; set++) {
        sl_gltf_array joints =
            read_attribute(builder->gltf, attributes, names[set][0], 4, vertex_count);
        sl_gltf_array weights =
            read_attribute(builder->gltf, attributes, names[set][1], 4, vertex_count);
        bool is_present =
            joints.count && weights.count &&
            sl_gltf_consume_budget(builder->gltf, vertex_count * 4 * sizeof(sl_imported_weight));
        for (size_t i = 0; is_present && i < vertex_count * 4; i++) {
            uint32_t joint = joints.integers[i / 4 * joints.width + i % 4];
            sl_imported_weight weight = {(uint32_t)(builder->points.count + i / 4),
                                         weights.floats[i / 4 * weights.width + i % 4]};
            if (weight.weight > 0 && joint < builder->mesh->bones.count) {
                SL_PUSH(builder->arena, &builder->mesh->bones.items[joint].weights, weight);
            }
        }
    }
}

static void add_targets(const mesh_builder *builder, const sl_json *targets, size_t vertex_count) {
    sl_blend_shapes *shapes = &builder->mesh->blend_shapes;
    for (uint32_t i = 0; i < sl_gltf_get_count(targets) && !builder->gltf->has_error; i++) {
        if (i == shapes->count) {
            sl_blend_shape shape = {0};
            SL_PUSH(builder->arena, &shape.frames, (sl_blend_frame){SL_FULL_BLEND_WEIGHT});
            SL_PUSH(builder->arena, shapes, shape);
        }
        sl_gltf_array positions =
            read_attribute(builder->gltf, &targets->items[i], "POSITION", 3, vertex_count);
        sl_gltf_array normals =
            read_attribute(builder->gltf, &targets->items[i], "NORMAL", 3, vertex_count);
        for (size_t j = 0; (positions.count || normals.count) && j < vertex_count; j++) {
            sl_vertex_delta delta = {(uint32_t)(builder->points.count + j),
                                     get_vector(positions, j), get_vector(normals, j)};
            if ((glms_vec3_norm2(delta.position) > 0 || glms_vec3_norm2(delta.normal) > 0) &&
                sl_gltf_consume_budget(builder->gltf, sizeof delta)) {
                SL_PUSH(builder->arena, &shapes->items[i].frames.items[0].deltas, delta);
            }
        }
    }
}

/* Returns the index of the primitive's first point. Primitives often share one vertex buffer. */
static uint32_t get_or_add_points(mesh_builder *builder, const sl_json *primitive,
                                  sl_gltf_array positions) {
    const sl_json *attributes = sl_gltf_find(primitive, "attributes");
    const sl_json *targets = sl_gltf_find(primitive, "targets");
    const uint64_t key[] = {sl_json_compute_hash(attributes),
                            targets ? sl_json_compute_hash(targets) : 0};
    uint32_t *first_point = sl_map_get(&builder->first_points, SL_KEY_OF(key));
    if (!first_point) {
        first_point = SL_NEW(builder->arena, uint32_t);
        *first_point = (uint32_t)builder->points.count;
        sl_map_put_copy(builder->arena, &builder->first_points, SL_KEY_OF(key), first_point);
        add_weights(builder, attributes, positions.count);
        add_targets(builder, targets, positions.count);
        /* Welding needs several more words for each point. */
        if (sl_gltf_consume_budget(builder->gltf, positions.count * 4 * sizeof(vec3s))) {
            SL_RESERVE(builder->arena, &builder->points, positions.count);
            for (size_t i = 0; i < positions.count; i++) {
                builder->points.items[builder->points.count++] = get_vector(positions, i);
            }
        }
    }
    return *first_point;
}

static uint32_t get_or_add_material_slot(mesh_builder *builder, const sl_json *material) {
    uint32_t index = material ? sl_gltf_get_index(material)
                              : sl_gltf_get_count(sl_gltf_find(builder->gltf->root, "materials"));
    uint32_t *slot = sl_map_get(&builder->material_slots, SL_KEY_OF(index));
    if (!slot) {
        slot = SL_NEW(builder->arena, uint32_t);
        *slot = (uint32_t)builder->node->materials.count;
        sl_map_put_copy(builder->arena, &builder->material_slots, SL_KEY_OF(index), slot);
        SL_PUSH(builder->arena, &builder->node->materials, index);
    }
    return *slot;
}

static size_t get_corner_position(int mode, size_t triangle, size_t corner) {
    if (mode == TRIANGLE_STRIP) {
        return triangle + (triangle % 2 && corner < 2 ? 1 - corner : corner);
    }
    return mode == TRIANGLES ? triangle * 3 + corner : corner ? triangle + corner : 0;
}

/* The primitive's corners start at `first_corner`, and still hold its own vertex indices. */
static void add_attributes(const mesh_builder *builder, const sl_json *attributes,
                           uint32_t first_corner, size_t vertex_count) {
    static const char *const uv_names[SL_UV_SET_COUNT] = {"TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2",
                                                          "TEXCOORD_3"};
    sl_imported_mesh *mesh = builder->mesh;
    const uint32_t *vertices = mesh->corner_points;
    sl_gltf_array normals = read_attribute(builder->gltf, attributes, "NORMAL", 3, vertex_count);
    if (normals.count && !mesh->normals) {
        mesh->normals = SL_NEW_ARRAY(builder->arena, vec3s, builder->corner_capacity);
    }
    for (uint32_t i = first_corner; normals.count && i < mesh->corner_count; i++) {
        mesh->normals[i] = get_vector(normals, vertices[i]);
    }
    sl_gltf_array colors = read_attribute(builder->gltf, attributes, "COLOR_0", 3, vertex_count);
    if (colors.count && !mesh->colors) {
        mesh->colors = SL_NEW_ARRAY(builder->arena, vec4s, builder->corner_capacity);
        for (size_t i = 0; i < builder->corner_capacity; i++) {
            mesh->colors[i] = GLMS_VEC4_ONE;
        }
    }
    for (uint32_t i = first_corner; colors.count && i < mesh->corner_count; i++) {
        mesh->colors[i] =
            glms_vec4(get_vector(colors, vertices[i]),
                      colors.width > 3 ? colors.floats[vertices[i] * colors.width + 3] : 1);
    }
    for (int set = 0; set < SL_UV_SET_COUNT; set++) {
        sl_gltf_array uvs =
            read_attribute(builder->gltf, attributes, uv_names[set], 2, vertex_count);
        if (uvs.count && !mesh->uvs[set]) {
            mesh->uvs[set] = SL_NEW_ARRAY(builder->arena, vec2s, builder->corner_capacity);
        }
        for (uint32_t i = first_corner; uvs.count && i < mesh->corner_count; i++) {
            const float *uv = uvs.floats + vertices[i] * uvs.width;
            mesh->uvs[set][i] = (vec2s){{uv[0], 1 - uv[1]}}; /* glTF's v points down */
        }
    }
}

static void add_primitive(mesh_builder *builder, const sl_json *primitive) {
    sl_gltf *gltf = builder->gltf;
    sl_imported_mesh *mesh = builder->mesh;
    int mode = get_mode(primitive);
    if (mode < TRIANGLES) {
        sl_diag_warning(gltf->job->diags, SL_E_SKIPPED, SL_FILE_SPAN(gltf->job->path),
                        "the model's points and lines are not drawn");
    }
    size_t triangle_count = count_primitive_triangles(gltf, primitive);
    if (!triangle_count) {
        return;
    }
    sl_gltf_array positions =
        sl_gltf_read_floats(gltf, sl_gltf_find(primitive, "attributes/POSITION"), 3);
    sl_gltf_array indices = sl_gltf_read_integers(gltf, sl_gltf_find(primitive, "indices"), 1);
    uint32_t slot = get_or_add_material_slot(
        builder, sl_gltf_resolve(gltf, "materials", sl_gltf_find(primitive, "material")));
    uint32_t first_point = get_or_add_points(builder, primitive, positions);
    uint32_t first_corner = mesh->corner_count;
    for (size_t triangle = 0; triangle < triangle_count && !gltf->has_error; triangle++) {
        SL_PUSH(builder->arena, &mesh->polygons,
                (sl_imported_polygon){mesh->corner_count, 3, slot});
        for (size_t corner = 0; corner < 3; corner++) {
            size_t position = get_corner_position(mode, triangle, corner);
            size_t vertex = indices.count ? indices.integers[position * indices.width] : position;
            if (vertex >= positions.count) {
                sl_gltf_fail(gltf, SL_E_FORMAT, primitive,
                             "a vertex index is %zu, expected less than %zu", vertex,
                             positions.count);
            }
            mesh->corner_points[mesh->corner_count++] = (uint32_t)vertex;
        }
    }
    add_attributes(builder, sl_gltf_find(primitive, "attributes"), first_corner, positions.count);
    for (uint32_t i = first_corner; i < mesh->corner_count; i++) {
        mesh->corner_points[i] += first_point;
    }
}

static void add_bones(const mesh_builder *builder, const sl_json *skin) {
    uint32_t joint_count = sl_gltf_get_count(sl_gltf_find(skin, "joints"));
    sl_gltf_array matrices =
        sl_gltf_read_floats(builder->gltf, sl_gltf_find(skin, "inverseBindMatrices"), 16);
    for (uint32_t i = 0;
         i < joint_count && sl_gltf_consume_budget(builder->gltf, 4 * sizeof(sl_imported_bone));
         i++) {
        sl_imported_bone bone = {.bind = GLMS_MAT4_IDENTITY};
        if (i < matrices.count) {
            memcpy(&bone.bind, matrices.floats + (size_t)i * 16, sizeof bone.bind);
        }
        SL_PUSH(builder->arena, &builder->mesh->bones, bone);
    }
}

/* Blender and VRM 1.0 store the names with the mesh; VRM 0.x stores them with each primitive. */
static void name_blend_shapes(const mesh_builder *builder, const sl_json *mesh,
                              const sl_json *weights) {
    const sl_json *names = sl_gltf_find(mesh, "extras/targetNames");
    sl_blend_shapes *shapes = &builder->mesh->blend_shapes;
    if (!names && shapes->count) {
        names = sl_gltf_find(sl_gltf_find(mesh, "primitives")->items, "extras/targetNames");
    }
    for (uint32_t i = 0; i < shapes->count; i++) {
        const char *name =
            i < sl_gltf_get_count(names) ? sl_gltf_get_string(&names->items[i], "", NULL) : NULL;
        shapes->items[i].name = name ? name : sl_format(builder->arena, "%u", i);
        if (i < sl_gltf_get_count(weights)) {
            shapes->items[i].default_weight =
                (float)sl_gltf_get_number(&weights->items[i], "", 0) * SL_FULL_BLEND_WEIGHT;
        }
    }
}

void sl_gltf_read_mesh(sl_gltf *gltf, const sl_json *mesh, const sl_json *skin,
                       const sl_json *weights, sl_imported_node *node) {
    node->mesh = SL_NEW(gltf->arena, sl_imported_mesh);
    mesh_builder builder = {gltf, gltf->arena, node, node->mesh,
                            3 * sl_gltf_count_triangles(gltf, mesh)};
    node->mesh->corner_points = SL_NEW_ARRAY(gltf->arena, uint32_t, builder.corner_capacity);
    SL_RESERVE(gltf->arena, &node->mesh->polygons, builder.corner_capacity / 3);
    add_bones(&builder, skin);
    const sl_json *primitives = sl_gltf_find(mesh, "primitives");
    for (uint32_t i = 0;
         i < sl_gltf_get_count(primitives) && sl_gltf_consume_budget(gltf, sizeof(sl_json)); i++) {
        add_primitive(&builder, &primitives->items[i]);
    }
    node->mesh->points = builder.points.items;
    node->mesh->point_count = (uint32_t)builder.points.count;
    name_blend_shapes(&builder, mesh, weights ? weights : sl_gltf_find(mesh, "weights"));
}
