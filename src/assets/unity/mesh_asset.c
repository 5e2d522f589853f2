#include "assets/unity/mesh_asset.h"

#include "assets/unity/compressed_mesh.h"

#include "base/number_format.h"

typedef enum attribute {
    UNUSED,
    POSITION,
    NORMAL,
    TANGENT,
    COLOR,
    UV0,
    UV1,
    UV2,
    UV3,
    BONE_WEIGHTS,
    BONE_INDICES,
    ATTRIBUTE_COUNT
} attribute;

enum { MAX_CHANNELS = 14, MAX_STREAMS = 4, STREAM_ALIGNMENT = 16 };

/* What each channel holds depends on how many there are: Unity 4, then 5 to 2017, then later. */
static const attribute channel_orders[MAX_CHANNELS + 1][MAX_CHANNELS] = {
    [6] = {POSITION, NORMAL, COLOR, UV0, UV1, TANGENT},
    [8] = {POSITION, NORMAL, COLOR, UV0, UV1, UV2, UV3, TANGENT},
    [14] = {POSITION, NORMAL, TANGENT, COLOR, UV0, UV1, UV2, UV3, [12] = BONE_WEIGHTS,
            BONE_INDICES},
};

typedef struct channel {
    size_t stream, offset, width; /* a width of 0 means that it is absent */
    sl_number_format format;
} channel;

typedef struct reader {
    sl_arena *arena;
    const sl_unity_node *fields;
    sl_mesh *mesh;
    sl_str vertices, index_buffer;
    sl_bone_weights *decompressed_weights; /* or NULL */
    channel channels[ATTRIBUTE_COUNT];
    size_t strides[MAX_STREAMS], starts[MAX_STREAMS];
} reader;

static bool report_error(const reader *r, sl_diag_code code, const char *reason) {
    sl_diag_error(r->fields->file->diags, code, SL_FILE_SPAN(r->fields->file->path),
                  "cannot read the mesh '%.*s': %s",
                  SL_STR_ARG(sl_node_get_text(r->fields, "m_Name")), reason);
    return false;
}

static channel read_channel(const sl_unity_node *node, int64_t mesh_version) {
    enum { OLD_COLOR = 2, FIRST_WITHOUT_COLOR_FORMAT = 10 };
    int format = sl_node_get_enum(node, "format", SL_NUMBER_FORMAT_COUNT, 0);
    size_t width = (size_t)SL_MIN(sl_node_get_integer(node, "dimension", 0) & 0xF, 4);
    if (mesh_version < FIRST_WITHOUT_COLOR_FORMAT && format >= OLD_COLOR) {
        /* Colors had a format of their own, which Unity 4 counted as one component. */
        width = format == OLD_COLOR && width ? 4 : width;
        format = SL_MAX(format - 1, (int)SL_UNORM8);
    }
    return (channel){.stream = (size_t)sl_node_get_enum(node, "stream", MAX_STREAMS, 0),
                     .offset = (size_t)sl_node_get_enum(node, "offset", UINT8_MAX + 1, 0),
                     .width = width,
                     .format = (sl_number_format)format};
}

/* Streams follow one another, each with its channels interleaved. */
static bool read_layout(reader *r, const sl_unity_node *data) {
    const sl_unity_node *list = sl_node_find(data, "m_Channels");
    const attribute *order =
        channel_orders[sl_node_get_count(list) <= MAX_CHANNELS ? sl_node_get_count(list) : 0];
    if (order[0] != POSITION) {
        return report_error(r, SL_E_UNSUPPORTED, "its layout is from before Unity 4, or unknown");
    }
    SL_EACH_CHILD(node, list) {
        channel c = read_channel(node, sl_node_get_integer(r->fields, "serializedVersion", 0));
        r->channels[order[node - list->children]] = c;
        size_t end = c.width ? c.offset + c.width * sl_number_get_size(c.format) : 0;
        r->strides[c.stream] = SL_MAX(r->strides[c.stream], end);
    }
    size_t end = 0;
    for (size_t i = 0; i < MAX_STREAMS; i++) {
        r->starts[i] = end + -end % STREAM_ALIGNMENT;
        end = r->strides[i] ? r->starts[i] + r->strides[i] * r->mesh->vertex_count : end;
    }
    if (!r->channels[POSITION].width || end > r->vertices.length) {
        return report_error(r, SL_E_FORMAT, "its vertex data is truncated");
    }
    size_t max_bytes = (size_t)r->mesh->vertex_count * ATTRIBUTE_COUNT * sizeof(vec4s);
    return !sl_serialized_file_exceeds_memory_limit(r->fields->file, max_bytes);
}

/* `width` floats for each vertex, padded from (0, 0, 0, 1); NULL if the mesh lacks them. */
static float *read_attribute(const reader *r, attribute which, size_t width) {
    const channel *c = &r->channels[which];
    float *values = c->width ? SL_NEW_ARRAY(r->arena, float, r->mesh->vertex_count *width) : NULL;
    for (size_t vertex = 0; values && vertex < r->mesh->vertex_count; vertex++) {
        sl_binary_reader in = {r->vertices,
                               r->starts[c->stream] + vertex * r->strides[c->stream] + c->offset};
        for (size_t i = 0; i < width; i++) {
            float value = i < c->width ? sl_number_read(&in, c->format) : (float)(i == 3);
            values[vertex * width + i] = isfinite(value) ? value : 0;
        }
    }
    return values;
}

typedef SL_LIST(uint32_t) index_list;

static bool read_submesh(reader *r, const sl_unity_node *node, sl_str buffer, index_list *indices) {
    enum { TRIANGLES = 0, QUADS = 2 };
    static const size_t corners[] = {0, 1, 2, 0, 2, 3};
    int64_t topology = sl_node_get_integer(node, "topology", TRIANGLES);
    if (topology != TRIANGLES && topology != QUADS) {
        return report_error(r, SL_E_UNSUPPORTED, "it is made of strips, lines or points");
    }
    size_t size = sl_node_get_bool(r->fields, "m_IndexFormat", false) ? 4 : 2;
    size_t sides = topology == QUADS ? 4 : 3;
    size_t faces = (size_t)sl_node_get_enum(node, "indexCount", INT32_MAX, 0) / sides;
    uint64_t base = (uint64_t)sl_node_get_enum(node, "baseVertex", INT32_MAX, 0);
    sl_binary_reader in = {buffer};
    sl_binary_read_bytes(&in, (uint64_t)sl_node_get_integer(node, "firstByte", 0));
    /* Submeshes may overlap, but not so far as to multiply the work. */
    in.failed |= indices->count > 4 * buffer.length;
    sl_submesh submesh = {.first_index = (uint32_t)indices->count};
    for (size_t face = 0; face < faces && !in.failed; face++) {
        uint64_t vertices[4] = {0};
        for (size_t i = 0; i < sides; i++) {
            vertices[i] = base + sl_binary_read_unsigned(&in, size);
            in.failed |= vertices[i] >= r->mesh->vertex_count;
        }
        for (size_t i = 0; i < 3 * (sides - 2); i++) {
            SL_PUSH(r->arena, indices, (uint32_t)vertices[corners[i]]);
        }
    }
    submesh.index_count = (uint32_t)indices->count - submesh.first_index;
    SL_PUSH(r->arena, &r->mesh->submeshes, submesh);
    return !in.failed ||
           report_error(r, SL_E_FORMAT, "an index is out of range of its vertices or index buffer");
}

static bool read_triangles(reader *r) {

    index_list indices = {0};
    SL_EACH_CHILD(node, sl_node_find(r->fields, "m_SubMeshes")) {
        if (!read_submesh(r, node, r->index_buffer, &indices)) {
            return false;
        }
    }
    r->mesh->indices = indices.items;
    r->mesh->index_count = (uint32_t)indices.count;
    return indices.count > 0;
}

/* Until Unity 2018 weights were stored outside the vertices. */
static sl_bone_weights read_separate_weights(const sl_unity_node *node) {
    static const char *const weights[] = {"weight[0]", "weight[1]", "weight[2]", "weight[3]"};
    static const char *const bones[] = {"boneIndex[0]", "boneIndex[1]", "boneIndex[2]",
                                        "boneIndex[3]"};
    sl_bone_weights result;
    for (size_t i = 0; i < SL_BONES_PER_VERTEX; i++) {
        result.weights[i] = sl_node_get_float(node, weights[i], 0);
        result.bones[i] = (uint32_t)sl_node_get_integer(node, bones[i], 0);
    }
    return result;
}

static const sl_skin *read_skin(const reader *r) {
    const sl_unity_node *poses = sl_node_find(r->fields, "m_BindPose");
    const sl_unity_node *separate = sl_node_find(r->fields, "m_Skin");
    const float *weights = read_attribute(r, BONE_WEIGHTS, SL_BONES_PER_VERTEX);
    const float *bones = read_attribute(r, BONE_INDICES, SL_BONES_PER_VERTEX);
    if (!sl_node_get_count(poses) || (!bones && !r->decompressed_weights &&
                                      sl_node_get_count(separate) != r->mesh->vertex_count)) {
        return NULL;
    }
    sl_skin *skin = SL_NEW(r->arena, sl_skin);
    skin->bind_poses = SL_NEW_ARRAY(r->arena, mat4s, poses->count);
    SL_EACH_CHILD(pose, poses) {
        skin->bind_poses[skin->bone_count++] = sl_node_get_matrix(pose, "");
    }
    if (r->decompressed_weights) {
        skin->vertices = r->decompressed_weights;
        return skin;
    }
    skin->vertices = SL_NEW_ARRAY(r->arena, sl_bone_weights, r->mesh->vertex_count);
    for (size_t vertex = 0; vertex < r->mesh->vertex_count; vertex++) {
        sl_bone_weights *out = &skin->vertices[vertex];
        if (!bones) {
            *out = read_separate_weights(&separate->children[vertex]);
        }
        for (size_t i = 0; bones && i < r->channels[BONE_INDICES].width; i++) {
            size_t at = vertex * SL_BONES_PER_VERTEX + i;
            out->bones[i] = (uint32_t)glm_clamp(bones[at], 0, (float)poses->count);
            out->weights[i] = weights ? weights[at] : 1; /* a single bone needs no weight */
        }
    }
    return skin;
}

static bool read_compressed_vertices(reader *r) {
    size_t index_size = sl_node_get_bool(r->fields, "m_IndexFormat", false) ? 4 : 2;
    sl_decompressed_mesh result = sl_mesh_decompress(
        r->arena, sl_node_find(r->fields, "m_CompressedMesh"), index_size, r->mesh);
    r->index_buffer = result.index_buffer;
    r->decompressed_weights = result.weights;
    return !result.corrupt_field ||
           report_error(r, SL_E_FORMAT,
                        sl_format(r->arena, "%s has fewer bits than its m_NumItems needs",
                                  result.corrupt_field));
}

static bool read_vertices(reader *r) {
    sl_arena *scratch = r->fields->file->arena;
    sl_mesh *mesh = r->mesh;
    const sl_unity_node *data = sl_node_find(r->fields, "m_VertexData");
    mesh->vertex_count = (uint32_t)sl_node_get_enum(data, "m_VertexCount", INT32_MAX, 0);
    r->vertices =
        sl_node_get_bytes(scratch, sl_node_find_either(data, "_typelessdata", "m_DataSize"));
    r->index_buffer = sl_node_get_bytes(scratch, sl_node_find(r->fields, "m_IndexBuffer"));
    if ((data && !mesh->vertex_count) || !read_layout(r, data)) {
        return false;
    }
    mesh->positions = (vec3s *)read_attribute(r, POSITION, 3);
    mesh->normals = (vec3s *)read_attribute(r, NORMAL, 3);
    mesh->tangents = (vec4s *)read_attribute(r, TANGENT, 4);
    mesh->colors = (vec4s *)read_attribute(r, COLOR, 4);
    for (size_t i = 0; i < SL_UV_SET_COUNT; i++) {
        mesh->uvs[i] = (vec4s *)read_attribute(r, (attribute)(UV0 + i), 4);
    }
    return true;
}

/* Channels index frames, and frames index deltas. Each is used once, which bounds the work. */
static sl_blend_shapes read_blend_shapes(const reader *r) {
    const sl_unity_node *data = sl_node_find(r->fields, "m_Shapes");
    const sl_unity_node *frames = sl_node_find(data, "shapes");
    const sl_unity_node *deltas = sl_node_find(data, "vertices");
    uint32_t frames_left = sl_node_get_count(frames);
    uint32_t deltas_left = sl_node_get_count(deltas);
    sl_blend_shapes shapes = {0};
    SL_EACH_CHILD(source, sl_node_find(data, "channels")) {
        sl_blend_shape shape = {sl_str_copy(r->arena, sl_node_get_text(source, "name"))};
        int64_t frame_index = sl_node_get_enum(source, "frameIndex", INT32_MAX, 0);
        for (int64_t i = sl_node_get_integer(source, "frameCount", 0); i > 0 && frames_left;
             i--, frames_left--, frame_index++) {
            const sl_unity_node *range = sl_node_find_item(frames, frame_index);
            sl_blend_frame frame = {
                sl_node_get_float(sl_node_find_item(sl_node_find(data, "fullWeights"), frame_index),
                                  "", SL_FULL_BLEND_WEIGHT)};
            int64_t delta_index = sl_node_get_enum(range, "firstVertex", INT32_MAX, 0);
            for (int64_t j = sl_node_get_integer(range, "vertexCount", 0); j > 0 && deltas_left;
                 j--, deltas_left--) {
                const sl_unity_node *delta = sl_node_find_item(deltas, delta_index++);
                int vertex = sl_node_get_enum(delta, "index", r->mesh->vertex_count, -1);
                if (vertex >= 0) {
                    SL_PUSH(r->arena, &frame.deltas,
                            (sl_vertex_delta){(uint32_t)vertex,
                                              sl_node_get_vec3(delta, "vertex", GLMS_VEC3_ZERO),
                                              sl_node_get_vec3(delta, "normal", GLMS_VEC3_ZERO)});
                }
            }
            SL_PUSH(r->arena, &shape.frames, frame);
        }
        SL_PUSH(r->arena, &shapes, shape);
    }
    return shapes;
}

const sl_model_node *sl_mesh_asset_read(sl_arena *arena, sl_unity_object *asset) {
    sl_model_node *result = SL_NEW(arena, sl_model_node);
    reader r = {.arena = arena,
                .fields = sl_unity_object_get_fields(asset),
                .mesh = SL_NEW(arena, sl_mesh)};
    bool is_compressed =
        sl_node_get_bool(r.fields, "m_CompressedMesh.m_Vertices.m_NumItems", false);
    if ((is_compressed ? read_compressed_vertices(&r) : read_vertices(&r)) && read_triangles(&r)) {
        result->skin = read_skin(&r);
        result->blend_shapes = read_blend_shapes(&r);
        sl_mesh_finalize(arena, r.mesh);
        result->mesh = r.mesh;
    }
    return result;
}
