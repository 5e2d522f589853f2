/* Mesh renderers, skinned or not, and LOD groups. */
#include "assets/unity/builtin.h"

#include "assets/cache.h"
#include "assets/unity/material.h"
#include "assets/unity/mesh_asset.h"
#include "assets/unity/scene_reader.h"

enum { LAYER_COUNT = 32 };

/* The fraction of the frame's height that a group fills. */
static float compute_screen_height(const sl_camera *camera, const sl_unity_node *group,
                                   mat4s world) {
    vec3s center =
        glms_mat4_mulv3(world, sl_node_get_vec3(group, "m_LocalReferencePoint", (vec3s){0}), 1);
    float size =
        sl_node_get_float(group, "m_Size", 1) * glms_vec3_max(glms_decompose_scalev(world));
    float distance = glms_vec3_distance(center, camera->transform.position);
    float half_height =
        camera->ortho_size ? camera->ortho_size : distance * tanf(glm_rad(camera->fov) / 2);
    return size / (2 * half_height);
}

static void set_level_removed(sl_entity *group, const sl_unity_node *level, bool is_removed) {
    SL_EACH_CHILD(item, sl_node_find(level, "renderers")) {
        sl_entity *renderer = sl_entity_resolve(group, sl_node_find(item, "renderer"));
        if (renderer) {
            renderer->is_removed = is_removed;
        }
    }
}

/* Marks as removed the renderers of each level that the main camera does not show. */
void sl_unity_select_lod(sl_unity_reader *r, sl_entity *group, sl_hierarchy_node *node) {
    const sl_unity_node *fields = sl_entity_get_fields(group);
    const sl_unity_node *levels = sl_node_find(fields, "m_LODs");
    float size = r->camera ? r->quality.lod_bias *
                                 compute_screen_height(&r->scene->camera, fields, node->world)
                           : INFINITY;
    int64_t selected = -1;
    SL_EACH_CHILD(level, levels) {
        set_level_removed(group, level, true);
        if (selected < 0 && !(size < sl_node_get_float(level, "screenRelativeHeight", 0))) {
            selected = SL_MIN(SL_MAX(level - levels->children, r->quality.max_lod_level),
                              (int64_t)levels->count - 1);
        }
    }
    /* A renderer may be in several levels. */
    set_level_removed(group, sl_node_find_item(levels, selected), false);
}

static const sl_model_node *load_mesh(sl_project *project, const sl_unity_reference *reference) {
    if (!reference->path) {
        sl_model_node *node = SL_NEW(project->arena, sl_model_node);
        node->mesh = (sl_mesh *)sl_unity_load_builtin_mesh(project, reference);
        return node;
    }
    sl_unity_object *asset = sl_project_load_object(project, reference);
    if (asset && asset->class != SL_CLASS_MESH) {
        sl_diag_error(project->diags, SL_E_BAD_VALUE, reference->at, "%s is not a mesh",
                      reference->description);
        return NULL;
    }
    if (asset && asset->file->model) {
        int64_t node = sl_node_get_integer(sl_unity_object_get_fields(asset), "node", -1);
        return node < 0 ? NULL : &asset->file->model->nodes.items[node];
    }
    return asset ? sl_mesh_asset_read(project->loader->scene->arena, asset) : NULL;
}

/* NULL if the mesh stays in its bind pose. */
static const mat4s *compute_bone_matrices(sl_project *project, sl_entity *renderer,
                                          const sl_model_node *source, const sl_model *model) {
    const sl_unity_node *list = sl_node_find(sl_entity_get_fields(renderer), "m_Bones");
    mat4s world = sl_hierarchy_find_node(project, renderer)->world;
    if (!source->skin || sl_node_get_count(list) == 0 || glms_mat4_det(world) == 0) {
        return NULL;
    }
    SL_LIST(const sl_hierarchy_node *) bones = {0};
    sl_map by_name = {0};
    SL_EACH_CHILD(item, list) {
        sl_hierarchy_node *bone =
            sl_hierarchy_find_node(project, sl_entity_resolve(renderer, item));
        SL_PUSH(project->arena, &bones, bone);
        if (bone) {
            sl_map_put(project->arena, &by_name,
                       sl_str_from_cstring(sl_hierarchy_get_name(project->arena, bone)), bone);
        }
    }
    /* Unity may order a model's bones otherwise than we do, so its lists are matched by name. */
    bool is_in_our_order = !model || renderer->asset->file->model == model;
    const sl_skin *skin = source->skin;
    mat4s to_object = glms_mat4_inv(world);
    mat4s *matrices = SL_NEW_ARRAY(project->loader->scene->arena, mat4s, skin->bone_count);
    for (size_t i = 0; i < skin->bone_count; i++) {
        const sl_hierarchy_node *bone =
            is_in_our_order
                ? NULL
                : sl_map_get(&by_name,
                             sl_str_from_cstring(model->nodes.items[skin->bone_nodes[i]].name));
        bone = bone || i >= bones.count ? bone : bones.items[i];
        matrices[i] =
            bone ? glms_mat4_mul(to_object, bone->world) : glms_mat4_inv(skin->bind_poses[i]);
    }
    return matrices;
}

static float *read_blend_weights(sl_project *project, const sl_unity_node *renderer,
                                 const sl_model_node *source) {
    const sl_unity_node *saved = sl_node_find(renderer, "m_BlendShapeWeights");
    float *weights =
        sl_blend_shapes_get_default_weights(project->loader->scene->arena, &source->blend_shapes);
    for (size_t i = 0; i < source->blend_shapes.count; i++) {
        weights[i] = sl_node_get_float(sl_node_find_item(saved, (int64_t)i), "", weights[i]);
    }
    sl_blend_overrides_apply(project->loader->blend_overrides, &source->blend_shapes, weights);
    return weights;
}

static const sl_mesh *load_renderer_mesh(sl_project *project, sl_entity *renderer,
                                         const sl_hierarchy_node *at) {
    bool is_skinned = renderer->asset->class == SL_CLASS_SKINNED_RENDERER;
    const sl_unity_node *fields = sl_entity_get_fields(
        is_skinned ? renderer : sl_hierarchy_find_component(at, SL_CLASS_MESH_FILTER));
    const char *name = sl_hierarchy_get_name(project->arena, at);
    sl_unity_reference reference =
        sl_project_resolve(project, sl_node_find(fields, "m_Mesh"), SL_KIND_MODEL,
                           sl_format(project->arena, "the mesh of '%s'", name));
    sl_import_cache_entry *cache_entry =
        sl_project_get_cache_entry(project, &reference, SL_KIND_MODEL);
    if (reference.id && !cache_entry->is_loaded) {
        cache_entry->is_loaded = true;
        cache_entry->mesh = load_mesh(project, &reference);
    }
    if (!cache_entry->mesh || !cache_entry->mesh->mesh || !is_skinned || !reference.path) {
        return cache_entry->mesh ? cache_entry->mesh->mesh : NULL;
    }
    if (sl_serialized_file_exceeds_memory_limit(
            fields->file, sl_arena_get_used_bytes(project->loader->scene->arena))) {
        return NULL; /* each pose is a copy */
    }
    const sl_serialized_file *file = sl_project_load_file(project, reference.path, reference.at);
    const sl_model_node *source = cache_entry->mesh;
    sl_arena *arena = project->loader->scene->arena;
    const mat4s *bones = compute_bone_matrices(project, renderer, source, file->model);
    sl_mesh_pose *pose = SL_NEW(arena, sl_mesh_pose);
    *pose = (sl_mesh_pose){source->mesh, source->blend_shapes,
                           read_blend_weights(project, fields, source), bones ? source->skin : NULL,
                           bones};
    return sl_scene_add_posed_mesh(project->loader->scene, pose);
}

static sl_object *add_object(sl_scene *scene, sl_hierarchy_node *placement) {
    if (placement->parent && placement->parent->index < 0) {
        add_object(scene, placement->parent);
    }
    sl_object object = sl_object_create_default();
    object.name = sl_hierarchy_get_name(scene->arena, placement);
    object.parent = placement->parent ? placement->parent->index : -1;
    object.transform = placement->local;
    object.layer =
        sl_node_get_enum(sl_entity_get_fields(placement->object), "m_Layer", LAYER_COUNT, 0);
    placement->index = (int)scene->objects.count;
    SL_PUSH(scene->arena, &scene->objects, object);
    return &scene->objects.items[placement->index];
}

sl_object *sl_unity_add_renderer(sl_unity_reader *r, sl_entity *renderer, sl_hierarchy_node *node,
                                 const sl_mesh *mesh) {
    enum { BLEND_PROBES = 1, BLEND_PROBES_AND_SKYBOX = 2 };
    static const sl_shadow_casting castings[] = {SL_CAST_OFF, SL_CAST_ON, SL_CAST_TWO_SIDED,
                                                 SL_CAST_ONLY};
    const sl_unity_node *fields = sl_entity_get_fields(renderer);
    /* A second renderer of a GameObject gets a sibling with the same transform. */
    bool is_available = node->index >= 0 && !r->scene->objects.items[node->index].mesh;
    sl_object *object =
        is_available ? &r->scene->objects.items[node->index] : add_object(r->scene, node);
    object->mesh = mesh;
    object->casting = castings[sl_node_get_enum(fields, "m_CastShadows", SL_COUNT(castings), 1)];
    object->receives_shadows = sl_node_get_bool(fields, "m_ReceiveShadows", true);
    object->ignores_probes = !sl_node_get_bool(fields, "m_ReflectionProbeUsage", true);
    int64_t probe_usage = sl_node_get_integer(fields, "m_ReflectionProbeUsage", 0);
    object->blends_probes = probe_usage == BLEND_PROBES || probe_usage == BLEND_PROBES_AND_SKYBOX;
    object->ignores_light_probes = !sl_node_get_bool(
        sl_node_find_either(fields, "m_LightProbeUsage", "m_UseLightProbes"), "", true);
    const sl_hierarchy_node *anchor =
        sl_hierarchy_find_node(r->project, sl_entity_resolve_field(renderer, "m_ProbeAnchor"));
    object->probe_anchor =
        anchor ? sl_copy(r->scene->arena, &anchor->world.col[3], 1, sizeof(vec3s)) : NULL;
    object->sorting_order = (int16_t)sl_node_get_integer(fields, "m_SortingOrder", 0);
    SL_PUSH(r->project->arena, &r->renderers, (sl_unity_renderer){renderer, node, node->index});
    return object;
}

void sl_unity_read_mesh_renderer(sl_unity_reader *r, sl_entity *renderer, sl_hierarchy_node *node) {
    static const char text_mesh_pro_guid[] = "9541d86e2fd84c1d9990edf0852d74ab";
    const sl_mesh *mesh = load_renderer_mesh(r->project, renderer, node);
    if (!mesh) {
        if (sl_hierarchy_find_script(node, text_mesh_pro_guid)) {
            sl_project_skip_feature(r->project, SL_SKIP_TEXT_MESHES);
        }
        return;
    }
    sl_unity_read_materials(r, renderer, sl_unity_add_renderer(r, renderer, node, mesh));
}

void sl_unity_read_materials(sl_unity_reader *r, sl_entity *renderer, sl_object *object) {
    const char *description = sl_format(r->project->arena, "the material of '%s'", object->name);
    SL_EACH_CHILD(slot, sl_node_find(sl_entity_get_fields(renderer), "m_Materials")) {
        SL_PUSH(r->scene->arena, &object->materials,
                sl_unity_resolve_material(r->project, slot, description));
    }
}
