/* The nodes of a glTF 2.0, GLB or VRM file's default scene. */
#include "assets/model/gltf/material.h"
#include "assets/model/gltf/mesh.h"

typedef struct scene_reader {
    sl_gltf gltf;
    sl_imported_model *model;
    SL_LIST(const sl_json *) sources; /* for each of the model's nodes */
    int *node_indices;                /* for each of the file's nodes: the model's, plus one */
    sl_map first_users;               /* sl_imported_node, by mesh, skin and weights */
    size_t triangle_count;
} scene_reader;

typedef struct pending_node {
    const sl_json *reference;
    int parent;
} pending_node;

typedef SL_LIST(pending_node) pending_nodes;

static mat4s read_transform(const sl_json *node) {
    const sl_json *elements = sl_gltf_find(node, "matrix");
    if (sl_gltf_get_count(elements) == 16) {
        mat4s matrix;
        for (int i = 0; i < 16; i++) {
            matrix.raw[i / 4][i % 4] = (float)sl_gltf_get_number(&elements->items[i], "", 0);
        }
        return matrix;
    }
    vec4s q = sl_gltf_get_vector(node, "rotation", GLMS_VEC4_BLACK);
    return sl_matrix_compose(glms_vec3(sl_gltf_get_vector(node, "translation", GLMS_VEC4_ZERO)),
                             glms_quat_normalize((versors){{q.x, q.y, q.z, q.w}}),
                             glms_vec3(sl_gltf_get_vector(node, "scale", GLMS_VEC4_ONE)));
}

static void push_nodes(sl_arena *arena, pending_nodes *stack, const sl_json *references,
                       int parent) {
    for (uint32_t i = sl_gltf_get_count(references); i-- > 0;) {
        SL_PUSH(arena, stack, (pending_node){&references->items[i], parent});
    }
}

/* A file without scenes shows every node that has no parent. */
static void push_root_nodes(sl_gltf *gltf, pending_nodes *stack) {
    const sl_json *scenes = sl_gltf_find(gltf->root, "scenes");
    if (sl_gltf_get_count(scenes)) {
        const sl_json *scene = sl_gltf_resolve(gltf, "scenes", sl_gltf_find(gltf->root, "scene"));
        push_nodes(gltf->arena, stack, sl_gltf_find(scene ? scene : scenes->items, "nodes"), -1);
        return;
    }
    const sl_json *nodes = sl_gltf_find(gltf->root, "nodes");
    bool *has_parent = SL_NEW_ARRAY(gltf->arena, bool, sl_gltf_get_count(nodes));
    for (uint32_t i = 0; i < sl_gltf_get_count(nodes); i++) {
        const sl_json *children = sl_gltf_find(&nodes->items[i], "children");
        for (uint32_t j = 0; j < sl_gltf_get_count(children); j++) {
            const sl_json *child = sl_gltf_resolve(gltf, "nodes", &children->items[j]);
            has_parent[child ? sl_gltf_get_index(child) : i] = true;
        }
    }
    for (uint32_t i = sl_gltf_get_count(nodes); i-- > 0;) {
        if (!has_parent[i]) {
            sl_json *reference =
                sl_copy(gltf->arena, &(sl_json){SL_JSON_NUMBER, .number = i}, 1, sizeof(sl_json));
            SL_PUSH(gltf->arena, stack, (pending_node){reference, -1});
        }
    }
}

static void add_nodes(scene_reader *reader) {
    sl_gltf *gltf = &reader->gltf;
    sl_imported_model *model = reader->model;
    pending_nodes stack = {0};
    push_root_nodes(gltf, &stack);
    while (stack.count && !gltf->has_error) {
        pending_node next = stack.items[--stack.count];
        const sl_json *source = sl_gltf_resolve(gltf, "nodes", next.reference);
        if (!source) {
            continue;
        }
        uint32_t source_index = sl_gltf_get_index(source);
        if (reader->node_indices[source_index]) {
            sl_gltf_fail(gltf, SL_E_CYCLE, source,
                         "the node has several parents, or is its own ancestor");
        }
        const sl_json *visible = sl_gltf_find(source, "extensions/KHR_node_visibility/visible");
        sl_imported_node node = {
            .name = sl_gltf_get_string(source, "name",
                                       sl_format(gltf->arena, "nodes[%u]", source_index)),
            .parent = next.parent,
            .local = read_transform(source),
            .geometric = GLMS_MAT4_IDENTITY,
            .hidden = (visible && !sl_gltf_get_bool(visible, "")) ||
                      (next.parent >= 0 && model->nodes.items[next.parent].hidden),
        };
        push_nodes(gltf->arena, &stack, sl_gltf_find(source, "children"), (int)model->nodes.count);
        SL_PUSH(gltf->arena, &model->nodes, node);
        SL_PUSH(gltf->arena, &reader->sources, source);
        reader->node_indices[source_index] = (int)model->nodes.count;
        if (sl_gltf_find(source, "extensions/EXT_mesh_gpu_instancing")) {
            sl_diag_warning(gltf->job->diags, SL_E_UNSUPPORTED, SL_FILE_SPAN(gltf->job->path),
                            "EXT_mesh_gpu_instancing is not supported: each mesh is drawn once");
        }
    }
}

/* A joint outside the scene is replaced by the skinned node. */
static void link_bones(scene_reader *reader, const sl_json *skin, size_t node_index) {
    sl_imported_mesh *mesh = reader->model->nodes.items[node_index].mesh;
    const sl_json *joints = sl_gltf_find(skin, "joints");
    for (size_t i = 0; i < mesh->bones.count; i++) {
        const sl_json *joint = sl_gltf_resolve(&reader->gltf, "nodes", &joints->items[i]);
        int index = joint ? reader->node_indices[sl_gltf_get_index(joint)] : 0;
        mesh->bones.items[i].node = index ? index - 1 : (int)node_index;
    }
}

static void add_mesh(scene_reader *reader, size_t node_index) {
    sl_gltf *gltf = &reader->gltf;
    sl_imported_node *node = &reader->model->nodes.items[node_index];
    const sl_json *source = reader->sources.items[node_index];
    const sl_json *mesh = sl_gltf_resolve(gltf, "meshes", sl_gltf_find(source, "mesh"));
    const sl_json *skin = sl_gltf_resolve(gltf, "skins", sl_gltf_find(source, "skin"));
    const sl_json *key[] = {mesh, skin, sl_gltf_find(source, "weights")};
    const sl_imported_node *first_user = sl_map_get(&reader->first_users, SL_KEY_OF(key));
    if (first_user) {
        node->mesh = first_user->mesh;
        node->materials = first_user->materials;
    } else if (mesh) {
        sl_map_put_copy(gltf->arena, &reader->first_users, SL_KEY_OF(key), node);
        reader->triangle_count += sl_gltf_count_triangles(gltf, mesh);
        gltf->has_error = gltf->has_error ||
                          !sl_model_job_check_triangle_count(gltf->job, reader->triangle_count);
        if (!gltf->has_error) {
            sl_gltf_read_mesh(gltf, mesh, skin, key[2], node);
            link_bones(reader, skin, node_index);
        }
    }
}

sl_imported_model *sl_model_read_gltf(const sl_model_job *job) {
    scene_reader reader = {.model = SL_NEW(job->scratch, sl_imported_model)};
    sl_gltf *gltf = &reader.gltf;
    if (!sl_gltf_open(gltf, job)) {
        return NULL;
    }
    *reader.model = (sl_imported_model){
        .meters_per_unit = 1,
        .up_axis = 1,
        .faces_backward = sl_gltf_find(gltf->root, "extensions/VRM") != NULL,
        .is_linear = true,
    };
    reader.node_indices =
        SL_NEW_ARRAY(gltf->arena, int, sl_gltf_get_count(sl_gltf_find(gltf->root, "nodes")));
    add_nodes(&reader);
    for (size_t i = 0; i < reader.sources.count && !gltf->has_error; i++) {
        add_mesh(&reader, i);
    }
    const sl_json *materials = sl_gltf_find(gltf->root, "materials");
    for (uint32_t i = 0; i < sl_gltf_get_count(materials); i++) {
        SL_PUSH(gltf->arena, &reader.model->materials,
                sl_gltf_read_material(gltf, &materials->items[i]));
    }
    SL_PUSH(gltf->arena, &reader.model->materials, (sl_model_material){""});
    return gltf->has_error ? NULL : reader.model;
}
