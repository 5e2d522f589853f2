/* Baked lighting: a scene's LightingData asset, or the lightmaps in a Unity 4 scene itself. */
#include "assets/unity/scene_reader.h"
#include "assets/unity/texture.h"

enum { NO_LIGHTMAP = 65535, CONTRIBUTES_ONLY = 65534, MASK_CHANNEL_COUNT = 4 };

typedef struct bake {
    sl_unity_reader *reader;
    const sl_unity_node *settings; /* LightmapSettings */
    const sl_unity_node *data;     /* LightingDataAsset; NULL in Unity 4 */
    const sl_unity_node *lightmap_list;
    sl_lightmap **lightmaps; /* one for each item of the list, loaded on first use */
    sl_map generates_uvs;    /* by model path: a bool */
    sl_map channels;         /* by a light's probeOcclusionLightIndex: its `mask_channel` */
    size_t expected_count, lightmapped_count; /* of renderers */
} bake;

/* Maps each entity that `ids_key` identifies to the item of `items_key` at the same index. */
static void index_by_entity(sl_unity_reader *r, const char *ids_key, const char *items_key) {
    const sl_unity_node *ids = sl_node_find(r->lighting_data, ids_key);
    const sl_unity_node *items = sl_node_find_either(r->lighting_data, items_key, ids_key);
    SL_EACH_CHILD(id, ids) {
        sl_entity *entity = sl_prefab_find_entity(r->entities.items[0]->scope,
                                                  sl_node_get_integer(id, "targetPrefab", 0),
                                                  sl_node_get_integer(id, "targetObject", 0));
        if (entity) {
            entity->baked_data = sl_node_find_item(items, id - ids->children);
        }
    }
}

static const sl_unity_node *load_fields(sl_project *project, const sl_unity_node *node,
                                        const char *description) {
    sl_unity_reference reference = sl_project_resolve(project, node, SL_KIND_OTHER, description);
    sl_unity_object *asset = reference.path ? sl_project_load_object(project, &reference) : NULL;
    if (!asset) {
        return NULL;
    }
    /* The file is always binary, so version control often corrupts it by converting line ends. */
    sl_diags *diags = asset->file->diags = sl_diags_create();
    const sl_unity_node *fields = sl_unity_object_get_fields(asset);
    asset->file->diags = project->diags;
    sl_load_append_diags(project->loader, diags, true);
    fields = diags->error_count ? NULL : fields;
    sl_diags_destroy(diags);
    return fields;
}

void sl_unity_load_lighting_data(sl_unity_reader *r) {
    const sl_unity_node *settings = sl_entity_get_fields(r->lightmap_settings);
    r->lighting_data = load_fields(
        r->project, sl_node_find_either(settings, "m_LightingDataAsset", "m_LightmapSnapshot"),
        "the lighting data");
    index_by_entity(r, "m_LightmappedRendererDataIDs", "m_LightmappedRendererData");
    index_by_entity(r, "m_Lights", "m_LightBakingOutputs");
    index_by_entity(r, "m_BakedReflectionProbes", "m_BakedReflectionProbeCubemaps");
}

bool sl_unity_bakes_on_open(sl_unity_reader *r) {
    return !r->lighting_data &&
           !sl_node_get_bool(sl_entity_get_fields(r->lightmap_settings), "m_GIWorkflowMode", true);
}

static void load_map(const bake *b, const sl_unity_node *node, sl_texture *texture, bool is_data) {
    sl_project *project = b->reader->project;
    sl_unity_reference reference = sl_project_resolve(project, node, SL_KIND_TEXTURE, "a lightmap");
    *texture = sl_unity_load_texture(project, &reference);
    texture->is_data = is_data;
    texture->image = texture->image && texture->image->shape == SL_IMAGE_2D ? texture->image : NULL;
}

static const sl_lightmap *get_or_load_lightmap(const bake *b, int64_t index) {
    enum { DIRECTIONAL = 1, UNITY_4_DIRECTIONAL = 2 };
    const sl_unity_node *item = sl_node_find_item(b->lightmap_list, index);
    if (item && !b->lightmaps[index]) {
        sl_lightmap *lightmap = b->lightmaps[index] = SL_NEW(b->reader->scene->arena, sl_lightmap);
        int64_t mode = sl_node_get_integer(b->data, "m_LightmapsMode",
                                           sl_node_get_integer(b->settings, "m_LightmapsMode", 0));
        const sl_unity_node *second =
            sl_node_find_either(item, "m_DirLightmap", "m_IndirectLightmap");
        load_map(b, sl_node_find(item, "m_Lightmap"), &lightmap->color, false);
        load_map(b, sl_node_find(item, "m_ShadowMask"), &lightmap->shadow_mask, true);
        if (mode == (b->data ? DIRECTIONAL : UNITY_4_DIRECTIONAL)) {
            load_map(b, second, b->data ? &lightmap->direction : &lightmap->scale, true);
        }
    }
    return item && b->lightmaps[index]->color.image ? b->lightmaps[index] : NULL;
}

/* Unity unwraps such a model at import and keeps the result only in its cache. */
static bool has_generated_uvs(bake *b, const sl_unity_renderer *renderer) {
    sl_project *project = b->reader->project;
    sl_entity *filter = sl_hierarchy_find_component(renderer->node, SL_CLASS_MESH_FILTER);
    sl_unity_reference mesh = sl_project_resolve(
        project, sl_node_find(sl_entity_get_fields(filter), "m_Mesh"), SL_KIND_MODEL, "a mesh");
    if (!mesh.path || sl_asset_kind_from_path(sl_str_from_cstring(mesh.path)) != SL_KIND_MODEL) {
        return false;
    }
    bool *is_generated = sl_map_get(&b->generates_uvs, sl_str_from_cstring(mesh.path));
    if (!is_generated) {
        is_generated = SL_NEW(project->arena, bool);
        *is_generated = sl_node_get_bool(sl_project_load_meta(project, mesh.path, "ModelImporter"),
                                         "meshes.generateSecondaryUV", false);
        sl_map_put(project->arena, &b->generates_uvs, sl_str_from_cstring(mesh.path), is_generated);
        if (*is_generated) {
            sl_project_skip_feature(project, SL_SKIP_BAKED_LIGHTING);
            sl_diag_warning(project->diags, SL_E_SKIPPED, SL_FILE_SPAN(mesh.path),
                            "the lightmap UVs of this model are generated at import and not "
                            "stored, so probes light it instead of its lightmap");
        }
    }
    return *is_generated;
}

static void apply_to_renderer(bake *b, const sl_unity_renderer *renderer) {
    enum { UNITY_4_CONTRIBUTES_ONLY = 254, CONTRIBUTES_GI_FLAG = 1 };
    sl_unity_reader *r = b->reader;
    sl_object *object = &r->scene->objects.items[renderer->object_index];
    const sl_unity_node *data =
        b->data ? renderer->entity->baked_data : sl_entity_get_fields(renderer->entity);
    int64_t index = sl_node_get_integer(
        sl_node_find_either(data, "lightmapIndex", "m_LightmapIndex"), "", NO_LIGHTMAP);
    bool is_static = sl_node_get_integer(sl_entity_get_fields(renderer->node->object),
                                         "m_StaticEditorFlags", 0) &
                     CONTRIBUTES_GI_FLAG;
    /* Real-time GI is solved at run time from data in a private format. */
    if (sl_node_get_integer(data, "lightmapIndexDynamic", NO_LIGHTMAP) < CONTRIBUTES_ONLY ||
        (is_static && sl_unity_bakes_on_open(r))) {
        sl_project_skip_feature(r->project, SL_SKIP_BAKED_LIGHTING);
    }
    object->has_baked_shadows = index == (b->data ? CONTRIBUTES_ONLY : UNITY_4_CONTRIBUTES_ONLY);
    if (sl_node_find_item(b->lightmap_list, index)) {
        object->lightmap = has_generated_uvs(b, renderer) ? NULL : get_or_load_lightmap(b, index);
        object->lightmap_transform =
            sl_node_get_vec4(sl_node_find_either(data, "lightmapST", "m_LightmapTilingOffset"), "",
                             (vec4s){{1, 1, 0, 0}});
        object->has_baked_shadows = true;
        b->expected_count++;
        b->lightmapped_count += object->lightmap != NULL;
    }
}

static void apply_to_light(bake *b, sl_entity *entity, sl_light *light) {
    enum { MIXED = 1, BAKED = 2 };
    static const sl_mixed_mode modes[] = {SL_MIXED_INDIRECT, SL_MIXED_SUBTRACTIVE,
                                          SL_MIXED_SHADOWMASK, SL_MIXED_DISTANCE_SHADOWMASK};
    sl_unity_reader *r = b->reader;
    const sl_unity_node *fields = sl_entity_get_fields(entity);
    const sl_unity_node *output = entity->baked_data;
    int64_t type = sl_node_get_integer(output, "lightmapBakeMode.lightmapBakeType",
                                       sl_node_get_integer(fields, "m_Lightmapping", 0));
    bool is_baked = b->data ? output && sl_node_get_bool(output, "isBaked", true)
                            : sl_node_get_bool(fields, "m_ActuallyLightmapped", false);
    if (!is_baked || (type != MIXED && type != BAKED)) {
        return;
    }
    light->baking = type == BAKED ? SL_BAKING_BAKED : SL_BAKING_MIXED;
    if (type == MIXED) {
        /* Before Unity 5.6 every mixed light was subtractive. */
        int scene_mode = sl_node_get_enum(b->settings, "m_LightmapEditorSettings.m_MixedBakeMode",
                                          SL_COUNT(modes), 1);
        sl_mixed_mode mode = modes[sl_node_get_enum(output, "lightmapBakeMode.mixedLightingMode",
                                                    SL_COUNT(modes), scene_mode)];
        r->scene->baked.mixed_mode =
            mode == SL_MIXED_SHADOWMASK && r->quality.uses_distance_shadowmask
                ? SL_MIXED_DISTANCE_SHADOWMASK
                : mode;
        int64_t probe_index = sl_node_get_integer(output, "probeOcclusionLightIndex", -1);
        int64_t channel = mode == SL_MIXED_SUBTRACTIVE
                              ? probe_index
                              : sl_node_get_integer(output, "occlusionMaskChannel", -1);
        if (channel >= 0 && channel < MASK_CHANNEL_COUNT) {
            light->mask_channel = (int)channel;
        }
        if (probe_index >= 0 && light->mask_channel >= 0) {
            sl_map_put_copy(r->project->arena, &b->channels, SL_KEY_OF(probe_index),
                            &light->mask_channel);
        }
    }
}

static sl_sh_coefficients read_coefficients(const sl_unity_node *node) {
    enum { PER_CHANNEL = 9 };
    sl_sh_coefficients coefficients;
    for (int i = 0; i < 3 * PER_CHANNEL; i++) {
        coefficients.channels[i / PER_CHANNEL][i % PER_CHANNEL] =
            sl_node_get_float(sl_node_find_item(node, i), "", 0);
    }
    return coefficients;
}

static vec4s read_occlusion(const bake *b, const sl_unity_node *node) {
    vec4s occlusion = GLMS_VEC4_ONE;
    const sl_unity_node *lights = sl_node_find(node, "m_ProbeOcclusionLightIndex");
    SL_EACH_CHILD(light, lights) {
        int64_t index = sl_node_get_integer(light, "", -1);
        const int *channel = sl_map_get(&b->channels, SL_KEY_OF(index));
        if (channel) {
            occlusion.raw[*channel] = sl_node_get_float(
                sl_node_find_item(sl_node_find(node, "m_Occlusion"), light - lights->children), "",
                1);
        }
    }
    return occlusion;
}

static void read_light_probes(const bake *b) {
    static const char *const index_keys[] = {"indices[0]", "indices[1]", "indices[2]",
                                             "indices[3]"};
    sl_scene *scene = b->reader->scene;
    const sl_unity_node *fields =
        load_fields(b->reader->project, sl_node_find(b->data, "m_LightProbes"), "the light probes");
    const sl_unity_node *positions = sl_node_find(fields, "m_Data.m_Positions");
    const sl_unity_node *coefficients = sl_node_find(fields, "m_BakedCoefficients");
    const sl_unity_node *occlusions = sl_node_find(fields, "m_BakedLightOcclusion");
    int64_t probe_count = SL_MIN(sl_node_get_count(positions), sl_node_get_count(coefficients));
    for (int64_t i = 0; i < probe_count; i++) {
        sl_light_probe probe = {sl_node_get_vec3(&positions->children[i], "", GLMS_VEC3_ZERO),
                                read_coefficients(&coefficients->children[i]),
                                read_occlusion(b, sl_node_find_item(occlusions, i))};
        SL_PUSH(scene->arena, &scene->baked.light_probes, probe);
    }
    SL_EACH_CHILD(cell, sl_node_find(fields, "m_Data.m_Tetrahedralization.m_Tetrahedra")) {
        sl_probe_tetrahedron tetrahedron;
        bool is_inside_hull = true;
        for (size_t i = 0; i < SL_COUNT(index_keys); i++) {
            int64_t index = sl_node_get_integer(cell, index_keys[i], -1);
            is_inside_hull &= index >= 0 && index < probe_count;
            tetrahedron.indices[i] = (uint32_t)index;
        }
        if (is_inside_hull) {
            SL_PUSH(scene->arena, &scene->baked.tetrahedra, tetrahedron);
        }
    }
}

void sl_unity_apply_baked_lighting(sl_unity_reader *r) {
    sl_scene *scene = r->scene;
    bake b = {r, sl_entity_get_fields(r->lightmap_settings), r->lighting_data};
    b.lightmap_list = sl_node_find(b.data ? b.data : b.settings, "m_Lightmaps");
    b.lightmaps =
        SL_NEW_ARRAY(r->project->arena, sl_lightmap *, sl_node_get_count(b.lightmap_list));
    for (size_t i = 0; i < r->renderers.count; i++) {
        apply_to_renderer(&b, &r->renderers.items[i]);
    }
    /* If no lightmap is usable, real-time light is closer to Unity's image than none. */
    if (b.lightmapped_count || !b.expected_count) {
        for (size_t i = 0; i < r->lights.count; i++) {
            apply_to_light(&b, r->lights.items[i], &scene->lights.items[i]);
        }
        read_light_probes(&b);
    }
    scene->baked.subtractive_shadow_color =
        sl_node_get_vec4(sl_entity_get_fields(r->render_settings), "m_SubtractiveShadowColor",
                         (vec4s){{0.42F, 0.478F, 0.627F, 1}});
    const sl_unity_node *saved_ambient = sl_node_find(b.data, "m_BakedAmbientProbeInLinear");
    if (scene->skybox && saved_ambient) {
        sl_sh_coefficients ambient = read_coefficients(saved_ambient);
        scene->baked.ambient_probe = sl_copy(scene->arena, &ambient, 1, sizeof ambient);
    }
}
