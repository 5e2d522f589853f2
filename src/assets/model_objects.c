#include "assets/model_objects.h"

#include "assets/cache.h"
#include "assets/unity/unity.h"

#include <string.h>

/* Nodes multiply a mesh by posing it. */
#define MAX_SCENE_BYTES ((size_t)3 << 30)

typedef struct object_builder {
    sl_loader *loader;
    const char *path;
    const sl_model *model;
    sl_map materials;  /* sl_material, by the address of the model's */
    sl_map back_faces; /* sl_mesh, by the address of the front's */
} object_builder;

static sl_material *get_or_load_material(object_builder *builder, const sl_model_material *source) {
    sl_scene *scene = builder->loader->scene;
    sl_material *material = sl_map_get(&builder->materials, SL_KEY_OF(source));
    if (!material) {
        material = sl_load_model_material(builder->loader, builder->path, source, NULL, NULL);
        if (material) {
            SL_PUSH(scene->arena, &scene->materials, material);
        }
        material = material ? material : sl_load_error_material(builder->loader);
        sl_map_put_copy(scene->arena, &builder->materials, SL_KEY_OF(source), material);
    }
    return material;
}

/* The submeshes that need back faces, with reversed winding and normals. */
static sl_mesh *create_back_faces(sl_arena *arena, const sl_mesh *front,
                                  const sl_model_node *node) {
    sl_mesh *back = sl_copy(arena, front, 1, sizeof *front);
    memset(&back->submeshes, 0, sizeof back->submeshes);
    back->indices = SL_NEW_ARRAY(arena, uint32_t, front->index_count);
    back->index_count = 0;
    for (size_t i = 0; i < front->submeshes.count; i++) {
        sl_submesh submesh = front->submeshes.items[i];
        if (node->materials.items[i]->needs_back_faces) {
            SL_PUSH(arena, &back->submeshes, (sl_submesh){back->index_count, submesh.index_count});
            for (uint32_t j = 0; j < submesh.index_count; j++) {
                back->indices[back->index_count++] =
                    front->indices[submesh.first_index + j - j % 3 + 2 - j % 3];
            }
        }
    }
    back->normals = SL_NEW_ARRAY(arena, vec3s, front->vertex_count);
    back->tangents = SL_NEW_ARRAY(arena, vec4s, front->vertex_count);
    for (uint32_t i = 0; i < front->vertex_count; i++) {
        back->normals[i] = glms_vec3_negate(front->normals[i]);
        back->tangents[i] = glms_vec4_negate(front->tangents[i]);
    }
    sl_mesh_finalize(arena, back);
    return back;
}

/* Standard has no property for culling, so the back of a double-sided material is a child object.
 */
static void add_back_faces(object_builder *builder, const sl_model_node *node,
                           size_t object_index) {
    sl_scene *scene = builder->loader->scene;
    const sl_object *front = &scene->objects.items[object_index];
    sl_object back = sl_object_create_default();
    for (size_t i = 0; i < node->materials.count; i++) {
        if (node->materials.items[i]->needs_back_faces) {
            SL_PUSH(scene->arena, &back.materials, front->materials.items[i]);
        }
    }
    if (!back.materials.count) {
        return;
    }
    back.name = "Back faces";
    back.parent = (int)object_index;
    back.mesh = sl_map_get(&builder->back_faces, SL_KEY_OF(front->mesh));
    if (!back.mesh) {
        back.mesh = create_back_faces(scene->arena, front->mesh, node);
        sl_map_put_copy(scene->arena, &builder->back_faces, SL_KEY_OF(front->mesh),
                        (void *)back.mesh);
    }
    SL_PUSH(scene->arena, &scene->objects, back);
}

static void add_hierarchy(const object_builder *builder, int parent_index) {
    sl_scene *scene = builder->loader->scene;
    int first_index = (int)scene->objects.count;
    for (size_t i = 0; i < builder->model->nodes.count; i++) {
        const sl_model_node *node = &builder->model->nodes.items[i];
        sl_object object = sl_object_create_default();
        object.name = *node->name ? node->name : sl_path_get_stem(scene->arena, builder->path);
        object.parent = node->parent < 0 ? parent_index : first_index + node->parent;
        object.transform = (sl_transform){
            .position = node->position, .scale = node->scale, .rotation = node->rotation};
        if (node->parent < 0 && builder->model->faces_backward) {
            versors half_turn = sl_rotation_from_euler((vec3s){{0, 180, 0}});
            object.transform.position = glms_quat_rotatev(half_turn, node->position);
            object.transform.rotation = glms_quat_mul(half_turn, node->rotation);
        }
        SL_PUSH(scene->arena, &scene->objects, object);
    }
}

static bool add_meshes(object_builder *builder, size_t first_index) {
    sl_loader *loader = builder->loader;
    sl_scene *scene = loader->scene;
    const mat4s *matrices = sl_model_compute_matrices(scene->arena, builder->model);
    for (size_t i = 0; i < builder->model->nodes.count; i++) {
        const sl_model_node *node = &builder->model->nodes.items[i];
        if (!node->mesh || node->hidden) {
            continue;
        }
        if (sl_arena_get_used_bytes(scene->arena) > MAX_SCENE_BYTES) {
            sl_diag_error(loader->diags, SL_E_LIMIT, SL_FILE_SPAN(builder->path),
                          "the scene's posed meshes exceed %zu MiB", MAX_SCENE_BYTES >> 20);
            return false;
        }
        sl_object *object = &scene->objects.items[first_index + i];
        sl_mesh_pose *pose = sl_model_create_pose(scene->arena, builder->model, i, matrices,
                                                  loader->blend_overrides);
        object->mesh = sl_scene_add_posed_mesh(scene, pose);
        for (size_t slot = 0; slot < node->materials.count; slot++) {
            SL_PUSH(scene->arena, &object->materials,
                    get_or_load_material(builder, node->materials.items[slot]));
        }
        add_back_faces(builder, node, first_index + i);
    }
    return true;
}

/* Unity has no importer of its own for glTF, so that format's .meta files hold no known settings.
 */
static bool has_unity_settings(sl_loader *loader, const char *path) {
    const char *meta_path = sl_format(loader->scene->arena, "%s.meta", path);
    sl_file_dependencies_add(loader->reads, meta_path);
    return !sl_ends_with_nocase(path, ".gltf") && !sl_ends_with_nocase(path, ".glb") &&
           !sl_ends_with_nocase(path, ".vrm") && sl_path_exists(meta_path);
}

bool sl_import_model_objects(sl_loader *loader, const char *path, sl_span reference_span,
                             int parent_index) {
    if (has_unity_settings(loader, path)) {
        return sl_unity_read_prefab(loader, path, reference_span, parent_index);
    }
    sl_scene *scene = loader->scene;
    object_builder builder = {loader, path, sl_load_model(loader, path, NULL, reference_span)};
    if (!builder.model) {
        return false;
    }
    if (builder.model->is_linear && strcmp(scene->path, path) == 0) {
        scene->linear = true;
        scene->pipeline = SL_PIPELINE_BUILTIN;
    }
    size_t first_index = scene->objects.count;
    add_hierarchy(&builder, parent_index);
    return add_meshes(&builder, first_index);
}
