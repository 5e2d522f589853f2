/* An FBX file's settings and nodes. */
#include "assets/model/fbx/fbx.h"

#include "assets/model/fbx/geometry.h"
#include "assets/model/fbx/objects.h"

enum {
    MIN_VERSION = 6000, /* earlier ones have no Objects or Connections */
    /* Many nodes may share a mesh or skin, which may be read again for each of them. */
    MAX_MESH_BYTES = 1 << 30,
    MAX_REVISITED_BYTES = 256 << 20, /* beyond the file's own size */
};

static mat4s read_translation(const sl_fbx_object *model, const char *name, float sign) {
    return glms_translate_make(glms_vec3_scale(sl_fbx_get_vector_property(model, name, 0), sign));
}

static mat4s read_scaling(const sl_fbx_object *model, const char *name) {
    return glms_scale_make(sl_fbx_get_vector_property(model, name, 1));
}

/* `axes` are in the order of application, such as "XYZ". */
static mat4s read_rotation(const sl_fbx_object *model, const char *name, const char *axes) {
    vec3s degrees = sl_fbx_get_vector_property(model, name, 0);
    mat4s result = glms_mat4_identity();
    for (; *axes; axes++) {
        vec3s axis = {0};
        axis.raw[*axes - 'X'] = 1;
        result = glms_mat4_mul(glms_rotate_make(glm_rad(degrees.raw[*axes - 'X']), axis), result);
    }
    return result;
}

static mat4s multiply_matrices(const mat4s *factors, size_t count) {
    mat4s result = glms_mat4_identity();
    for (size_t i = 0; i < count; i++) {
        result = glms_mat4_mul(result, factors[i]);
    }
    return result;
}

static void compute_node_transform(const sl_fbx_reader *reader, const sl_fbx_object *model,
                                   sl_imported_node *node) {
    static const char *const orders[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    uint32_t order;
    sl_fbx_get_index(sl_fbx_find_property(model, "RotationOrder"), 0, SL_COUNT(orders), &order);
    /* RotationActive enables the order and the pre- and post-rotations. Exporters of version 7 omit
     * it and still rely on them. */
    bool is_active =
        reader->is_version_7 || sl_fbx_get_number_property(model, "RotationActive", 0) != 0;
    const mat4s local[] = {
        read_translation(model, "Lcl Translation", 1),
        read_translation(model, "RotationOffset", 1),
        read_translation(model, "RotationPivot", 1),
        read_rotation(model, "PreRotation", is_active ? "XYZ" : ""),
        read_rotation(model, "Lcl Rotation", is_active ? orders[order] : "XYZ"),
        glms_mat4_transpose(read_rotation(model, "PostRotation", is_active ? "XYZ" : "")),
        read_translation(model, "RotationPivot", -1),
        read_translation(model, "ScalingOffset", 1),
        read_translation(model, "ScalingPivot", 1),
        read_scaling(model, "Lcl Scaling"),
        read_translation(model, "ScalingPivot", -1),
    };
    const mat4s geometric[] = {
        read_translation(model, "GeometricTranslation", 1),
        read_rotation(model, "GeometricRotation", "XYZ"),
        read_scaling(model, "GeometricScaling"),
    };
    node->local = multiply_matrices(local, SL_COUNT(local));
    node->geometric = multiply_matrices(geometric, SL_COUNT(geometric));
    node->pivot = sl_fbx_get_vector_property(model, "RotationPivot", 0);
}

static void add_node(sl_fbx_reader *reader, sl_fbx_object *model) {
    sl_imported_node node = {
        .name = sl_fbx_get_name(reader, model),
        .parent = model->parent ? model->parent->index : -1,
        .hidden = sl_fbx_get_number_property(model, "Visibility", 1) == 0,
    };
    compute_node_transform(reader, model, &node);
    model->index = (int)reader->model->nodes.count;
    reader->model->has_lights |= sl_fbx_has_subclass(model, "Light");
    SL_PUSH(reader->arena, &reader->model->nodes, node);
}

/* Version 7: depth first from the root, in the order of the connections. That order decides which
 * submesh each material of a JSON object's list belongs to. */
static void add_connected_nodes(sl_fbx_reader *reader) {
    SL_LIST(sl_fbx_object *) stack = {0};
    SL_PUSH(reader->scratch, &stack, &reader->root);
    reader->models.count = 0;
    while (stack.count) {
        sl_fbx_object *object = stack.items[--stack.count];
        if (object->index >= 0) {
            continue;
        }
        if (object != &reader->root) {
            add_node(reader, object);
            SL_PUSH(reader->scratch, &reader->models, object);
        }
        for (size_t i = object->connections.count; i-- > 0;) {
            if (object->connections.items[i].source->parent == object) {
                SL_PUSH(reader->scratch, &stack, object->connections.items[i].source);
            }
        }
    }
}

/* Version 6: in the file's order, but each node after its ancestors. */
static bool add_listed_nodes(sl_fbx_reader *reader) {
    SL_LIST(sl_fbx_object *) stack = {0};
    for (size_t i = 0; i < reader->models.count; i++) {
        for (sl_fbx_object *object = reader->models.items[i]; object && object->index < 0;
             object = object->parent) {
            if (stack.count > reader->objects.count + reader->models.count) {
                sl_diag_error(reader->diags, SL_E_CYCLE, SL_FILE_SPAN(reader->path),
                              "the node '%s' is its own ancestor", sl_fbx_get_name(reader, object));
                return false;
            }
            SL_PUSH(reader->scratch, &stack, object);
        }
        while (stack.count) {
            add_node(reader, stack.items[--stack.count]);
        }
    }
    return true;
}

static bool add_mesh(sl_fbx_reader *reader, const sl_fbx_object *model) {
    sl_imported_node *node = &reader->model->nodes.items[model->index];
    sl_fbx_object *geometry = model->geometry;
    if (!reader->is_version_7 && !sl_fbx_consume_budget(reader, geometry->record)) {
        return false;
    }
    sl_fbx_read_materials(reader, model);
    if (geometry->first_user && geometry->first_user->materials.count == node->materials.count) {
        node->mesh = geometry->first_user->mesh;
        return true;
    }
    if (reader->is_version_7 && !sl_fbx_consume_budget(reader, geometry->record)) {
        return false;
    }
    const char *error_message = NULL;
    node->mesh = sl_fbx_read_geometry(reader->arena, geometry->record, node->materials.count,
                                      &error_message);
    if (!node->mesh) {
        sl_diag_error(reader->diags, SL_E_FORMAT, SL_FILE_SPAN(reader->path),
                      "the mesh '%s' is corrupt: %s", node->name, error_message);
        return false;
    }
    sl_fbx_read_deformers(reader, reader->is_version_7 ? geometry : model, node->mesh);
    geometry->first_user = reader->is_version_7 ? node : NULL;
    return true;
}

static bool read_scene(sl_fbx_reader *reader, const sl_fbx_record *file) {
    const sl_fbx_record *objects = sl_fbx_find_child(file, "Objects");
    if (!objects) {
        sl_diag_error(reader->diags, SL_E_FORMAT, SL_FILE_SPAN(reader->path),
                      "cannot read this FBX file: it has no Objects record");
        return false;
    }
    sl_fbx_object settings = {
        sl_fbx_find_child(reader->is_version_7 ? file : objects, "GlobalSettings")};
    uint32_t up_axis;
    double centimeters_per_unit = sl_fbx_get_number_property(&settings, "UnitScaleFactor", 1);
    reader->model->up_axis =
        sl_fbx_get_index(sl_fbx_find_property(&settings, "UpAxis"), 0, 3, &up_axis) ? (int)up_axis
                                                                                    : 1;
    reader->model->meters_per_unit =
        centimeters_per_unit > 0 ? (float)(centimeters_per_unit / 100) : 1;

    sl_fbx_read_objects(reader, file);
    bool is_valid = true;
    if (reader->is_version_7) {
        add_connected_nodes(reader);
    } else {
        is_valid = add_listed_nodes(reader);
    }
    for (size_t i = 0; is_valid && i < reader->models.count; i++) {
        is_valid = !reader->models.items[i]->geometry || add_mesh(reader, reader->models.items[i]);
    }
    if (!sl_fbx_is_within_limits(reader)) {
        sl_diag_error(
            reader->diags, SL_E_LIMIT, SL_FILE_SPAN(reader->path),
            "the model exceeds the limit of %d MiB of meshes, or of %d MiB of repeated data",
            MAX_MESH_BYTES >> 20, MAX_REVISITED_BYTES >> 20);
        return false;
    }
    return is_valid;
}

sl_imported_model *sl_fbx_read(sl_arena *arena, const char *path, sl_str bytes, sl_diags *diags) {
    int version = sl_fbx_get_version(bytes);
    if (version < MIN_VERSION) {
        sl_diag_error(diags, SL_E_UNSUPPORTED, SL_FILE_SPAN(path),
                      "FBX version %d is too old; export the model as version 6100 or later",
                      version);
        return NULL;
    }
    sl_fbx_reader reader = {
        .arena = arena,
        .scratch = sl_arena_create(),
        .path = path,
        .diags = diags,
        .is_version_7 = version >= 7000,
        .max_arena_bytes = sl_arena_get_used_bytes(arena) + MAX_MESH_BYTES,
        .max_visited_bytes = bytes.length + MAX_REVISITED_BYTES,
        .model = SL_NEW(arena, sl_imported_model),
    };
    const sl_fbx_record *file = sl_fbx_parse(reader.scratch, path, bytes, diags);
    bool is_valid = file && read_scene(&reader, file);
    sl_arena_destroy(reader.scratch);
    return is_valid ? reader.model : NULL;
}
