/* FBX skins and blend shapes. */
#include "assets/model/fbx/objects.h"

/* A bone connects to a cluster, that to a skin, and that to the geometry. */
static void add_bone(const sl_fbx_reader *reader, const sl_fbx_object *cluster,
                     sl_imported_mesh *mesh) {
    const sl_fbx_record *matrix = sl_fbx_find_child(cluster->record, "Transform");
    const sl_fbx_object *node =
        cluster->connections.count ? cluster->connections.items[0].source : NULL;
    if (!matrix || !node || !sl_fbx_has_class(node, "Model") || node->index < 0) {
        return;
    }
    sl_imported_bone bone = {.node = node->index};
    for (size_t i = 0; i < 16; i++) {
        bone.bind.raw[i / 4][i % 4] = (float)sl_fbx_get_number(matrix, i, i / 4 == i % 4);
    }
    const sl_fbx_record *points = sl_fbx_find_child(cluster->record, "Indexes");
    const sl_fbx_record *weights = sl_fbx_find_child(cluster->record, "Weights");
    SL_RESERVE(reader->arena, &bone.weights, points ? points->numbers.count : 0);
    for (size_t i = 0; points && i < points->numbers.count; i++) {
        sl_imported_weight weight = {.weight = (float)sl_fbx_get_number(weights, i, 0)};
        if (sl_fbx_get_index(points, i, mesh->point_count, &weight.point)) {
            SL_PUSH(reader->arena, &bone.weights, weight);
        }
    }
    SL_PUSH(reader->arena, &mesh->bones, bone);
}

static vec3s get_vector(const sl_fbx_record *record, size_t index) {
    return (vec3s){{(float)sl_fbx_get_number(record, 3 * index, 0),
                    (float)sl_fbx_get_number(record, 3 * index + 1, 0),
                    (float)sl_fbx_get_number(record, 3 * index + 2, 0)}};
}

static void add_frame(const sl_fbx_reader *reader, const sl_fbx_record *source, float weight,
                      uint32_t point_count, sl_blend_shape *shape) {
    const sl_fbx_record *points = sl_fbx_find_child(source, "Indexes");
    const sl_fbx_record *positions = sl_fbx_find_child(source, "Vertices");
    const sl_fbx_record *normals = sl_fbx_find_child(source, "Normals");
    sl_blend_frame frame = {weight};
    SL_RESERVE(reader->arena, &frame.deltas, points ? points->numbers.count : 0);
    for (size_t i = 0; points && i < points->numbers.count; i++) {
        sl_vertex_delta delta = {0, get_vector(positions, i), get_vector(normals, i)};
        if (sl_fbx_get_index(points, i, point_count, &delta.vertex)) {
            SL_PUSH(reader->arena, &frame.deltas, delta);
        }
    }
    SL_PUSH(reader->arena, &shape->frames, frame);
}

/* Shapes connect to a channel, that to a blend shape deformer, and that to the geometry. */
static void add_channel(sl_fbx_reader *reader, const sl_fbx_object *channel,
                        sl_imported_mesh *mesh) {
    const sl_fbx_record *weights = sl_fbx_find_child(channel->record, "FullWeights");
    sl_blend_shape shape = {sl_fbx_get_name(reader, channel)};
    for (size_t i = 0; i < channel->connections.count; i++) {
        const sl_fbx_object *source = channel->connections.items[i].source;
        if (sl_fbx_consume_budget(reader, source->record) && sl_fbx_has_subclass(source, "Shape")) {
            /* Blender writes a weight for each vertex, not for each shape. */
            bool has_weights = weights && weights->numbers.count > 1 &&
                               weights->numbers.count <= channel->connections.count;
            float weight = has_weights ? (float)sl_fbx_get_number(weights, shape.frames.count, 0)
                                       : SL_FULL_BLEND_WEIGHT;
            add_frame(reader, source->record, weight, mesh->point_count, &shape);
        }
    }
    SL_PUSH(reader->arena, &mesh->blend_shapes, shape);
}

void sl_fbx_read_deformers(sl_fbx_reader *reader, const sl_fbx_object *geometry,
                           sl_imported_mesh *mesh) {
    for (size_t i = 0; i < geometry->connections.count; i++) {
        const sl_fbx_object *deformer = geometry->connections.items[i].source;
        bool is_skin = sl_fbx_has_subclass(deformer, "Skin") && !mesh->bones.count;
        bool is_used = is_skin || sl_fbx_has_subclass(deformer, "BlendShape");
        for (size_t j = 0;
             is_used && j < deformer->connections.count &&
             sl_fbx_consume_budget(reader, deformer->connections.items[j].source->record);
             j++) {
            const sl_fbx_object *part = deformer->connections.items[j].source;
            if (is_skin) {
                add_bone(reader, part, mesh);
            } else if (sl_fbx_has_subclass(part, "BlendShapeChannel")) {
                add_channel(reader, part, mesh);
            }
        }
    }
    /* Before version 7, shapes are children of the geometry's record. */
    for (const sl_fbx_record *source = sl_fbx_find_child(geometry->record, "Shape"); source;
         source = sl_fbx_find_next_sibling(source)) {
        sl_blend_shape shape = {sl_str_copy(reader->arena, sl_fbx_get_text(source, 0))};
        add_frame(reader, source, SL_FULL_BLEND_WEIGHT, mesh->point_count, &shape);
        SL_PUSH(reader->arena, &mesh->blend_shapes, shape);
    }
}
