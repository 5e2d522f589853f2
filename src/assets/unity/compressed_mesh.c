#include "assets/unity/compressed_mesh.h"

#include "assets/unity/serialized_file.h"

/* Unity's PackedBitVector: integers of `bit_size` bits, least significant bit first. As floats,
 * they span `range` from `start`. */
typedef struct packed_vector {
    sl_str data;
    size_t count, next_index;
    unsigned bit_size;
    float start, range;
} packed_vector;

typedef struct decoder {
    sl_arena *arena;
    const sl_unity_node *fields;
    size_t vertex_count;
    sl_decompressed_mesh result;
} decoder;

/* Empty if the field is absent or corrupt. */
static packed_vector open_vector(decoder *d, const char *key) {
    enum { MAX_BIT_SIZE = 32 };
    const sl_unity_node *node = sl_node_find(d->fields, key);
    const sl_serialized_file *file = d->fields->file;
    packed_vector vector = {
        .data = sl_node_get_bytes(file->arena, sl_node_find(node, "m_Data")),
        .count = (size_t)sl_node_get_enum(node, "m_NumItems", INT32_MAX, 0),
        .bit_size = (unsigned)sl_node_get_enum(node, "m_BitSize", MAX_BIT_SIZE + 1, 0),
        .start = sl_node_get_float(node, "m_Start", 0),
        .range = sl_node_get_float(node, "m_Range", 0),
    };
    if (vector.count * vector.bit_size > vector.data.length * 8 ||
        sl_serialized_file_exceeds_memory_limit(file, vector.count * 4 * sizeof(vec4s))) {
        d->result.corrupt_field = key;
        vector.count = 0;
    }
    return vector;
}

/* 0 past the end. */
static uint32_t read_integer(packed_vector *vector) {
    if (vector->next_index >= vector->count) {
        return 0;
    }
    size_t first_bit = vector->next_index++ * vector->bit_size;
    uint64_t bits = 0;
    for (size_t i = first_bit / 8; i * 8 < first_bit + vector->bit_size; i++) {
        bits |= (uint64_t)(uint8_t)vector->data.data[i] << (i - first_bit / 8) * 8;
    }
    return (uint32_t)(bits >> first_bit % 8 & ((UINT64_C(1) << vector->bit_size) - 1));
}

static float read_float(packed_vector *vector) {
    double max_integer = (double)SL_MAX((UINT64_C(1) << vector->bit_size) - 1, 1);
    double value = vector->start + read_integer(vector) / max_integer * vector->range;
    return (float)fmax(-FLT_MAX, fmin(value, FLT_MAX));
}

/* `width` floats for each vertex, padded from (0, 0, 0, 1); NULL if too few remain. */
static vec4s *read_vectors(const decoder *d, packed_vector *vector, size_t width) {
    if (vector->count - vector->next_index < d->vertex_count * width) {
        return NULL;
    }
    vec4s *values = SL_NEW_ARRAY(d->arena, vec4s, d->vertex_count);
    for (size_t i = 0; i < d->vertex_count; i++) {
        values[i].w = 1;
        for (size_t j = 0; j < width; j++) {
            values[i].raw[j] = read_float(vector);
        }
    }
    return values;
}

/* A unit vector is stored as x, y and the sign of z. */
static vec3s read_direction(packed_vector *components, packed_vector *signs) {
    vec3s direction = {{read_float(components)}};
    direction.y = read_float(components);
    direction.z = sqrtf(fmaxf(1 - glms_vec3_norm2(direction), 0)) * (read_integer(signs) ? 1 : -1);
    return glms_vec3_normalize(direction);
}

static void read_tangent_space(decoder *d, sl_mesh *mesh) {
    packed_vector normals = open_vector(d, "m_Normals");
    packed_vector normal_signs = open_vector(d, "m_NormalSigns");
    packed_vector tangents = open_vector(d, "m_Tangents");
    packed_vector tangent_signs = open_vector(d, "m_TangentSigns");
    mesh->normals = normals.count ? SL_NEW_ARRAY(d->arena, vec3s, d->vertex_count) : NULL;
    mesh->tangents = tangents.count ? SL_NEW_ARRAY(d->arena, vec4s, d->vertex_count) : NULL;
    for (size_t i = 0; mesh->normals && i < d->vertex_count; i++) {
        mesh->normals[i] = read_direction(&normals, &normal_signs);
    }
    for (size_t i = 0; mesh->tangents && i < d->vertex_count; i++) {
        vec3s direction = read_direction(&tangents, &tangent_signs);
        mesh->tangents[i] = glms_vec4(direction, read_integer(&tangent_signs) ? 1 : -1);
    }
}

/* m_UVInfo has four bits for each set: its width less 1, and whether it exists. Without it, there
 * are up to two sets of width 2. */
static void read_uvs(decoder *d, sl_mesh *mesh) {
    enum { WIDTH_MASK = 3, EXISTS = 4, TWO_SETS = 0x55 };
    packed_vector uvs = open_vector(d, "m_UV");
    uint32_t info = (uint32_t)sl_node_get_integer(d->fields, "m_UVInfo", 0);
    info = info ? info : TWO_SETS;
    for (size_t i = 0; i < SL_UV_SET_COUNT; i++, info >>= 4) {
        mesh->uvs[i] = info & EXISTS ? read_vectors(d, &uvs, (info & WIDTH_MASK) + 1) : NULL;
    }
}

/* A vertex's weights are integers that sum to 31, so a fourth is implied. */
static void read_weights(decoder *d) {
    enum { WEIGHT_SUM = 31 };
    packed_vector weights = open_vector(d, "m_Weights");
    packed_vector bones = open_vector(d, "m_BoneIndices");
    d->result.weights =
        weights.count ? SL_NEW_ARRAY(d->arena, sl_bone_weights, d->vertex_count) : NULL;
    for (size_t i = 0; d->result.weights && i < d->vertex_count; i++) {
        int64_t remaining = WEIGHT_SUM;
        for (size_t j = 0; j < SL_BONES_PER_VERTEX && remaining > 0; j++) {
            int64_t weight = j == SL_BONES_PER_VERTEX - 1 ? remaining : read_integer(&weights);
            d->result.weights[i].weights[j] = (float)weight / WEIGHT_SUM;
            d->result.weights[i].bones[j] = read_integer(&bones);
            remaining -= weight;
        }
    }
}

static void read_indices(decoder *d, size_t index_size) {
    packed_vector indices = open_vector(d, "m_Triangles");
    char *bytes = sl_alloc(d->fields->file->arena, indices.count, index_size);
    for (size_t i = 0; i < indices.count; i++) {
        uint32_t index = read_integer(&indices);
        for (size_t j = 0; j < index_size; j++) {
            bytes[i * index_size + j] = (char)(index >> 8 * j);
        }
    }
    d->result.index_buffer = (sl_str){bytes, indices.count * index_size};
}

sl_decompressed_mesh sl_mesh_decompress(sl_arena *arena, const sl_unity_node *compressed,
                                        size_t index_size, sl_mesh *mesh) {
    decoder d = {arena, compressed};
    packed_vector positions = open_vector(&d, "m_Vertices");
    d.vertex_count = positions.count / 3;
    mesh->vertex_count = (uint32_t)d.vertex_count;
    mesh->positions = SL_NEW_ARRAY(arena, vec3s, d.vertex_count);
    for (size_t i = 0; i < d.vertex_count * 3; i++) {
        mesh->positions[i / 3].raw[i % 3] = read_float(&positions);
    }
    packed_vector colors = open_vector(&d, "m_FloatColors");
    mesh->colors = read_vectors(&d, &colors, 4);
    read_tangent_space(&d, mesh);
    read_uvs(&d, mesh);
    read_weights(&d);
    read_indices(&d, index_size);
    return d.result;
}
