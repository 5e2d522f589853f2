/* Reads a .unity or .prefab file: the order in which its components are read. */
#include "assets/unity/scene_reader.h"
#include "assets/unity/unity.h"
#include "assets/unity/urp.h"

void sl_unity_read_components(sl_unity_reader *r, sl_unity_class class, sl_component_reader *read) {
    for (size_t i = 0; i < r->entities.count; i++) {
        sl_entity *entity = r->entities.items[i];
        sl_hierarchy_node *node =
            entity->asset->class == class ? sl_hierarchy_find_active_node(r->project, entity)
                                          : NULL;
        if (node) {
            read(r, entity, node);
        }
    }
}

static sl_entity *find_entity(const sl_unity_reader *r, sl_unity_class class) {
    for (size_t i = 0; i < r->entities.count; i++) {
        if (r->entities.items[i]->asset->class == class) {
            return r->entities.items[i];
        }
    }
    return NULL;
}

static void apply_anisotropy(const sl_unity_reader *r) {
    enum { MIN_FORCED_LEVEL = 9 };
    for (size_t i = 0; i < r->scene->materials.count; i++) {
        const sl_values *values = &r->scene->materials.items[i]->values;
        for (size_t j = 0; j < values->count; j++) {
            sl_texture *texture = &values->items[j].texture;
            if (r->quality.anisotropy == SL_ANISOTROPY_OFF || texture->filter == SL_FILTER_POINT) {
                texture->anisotropy = 0;
            } else if (r->quality.anisotropy == SL_ANISOTROPY_FORCED && texture->anisotropy) {
                texture->anisotropy = SL_MAX(texture->anisotropy, MIN_FORCED_LEVEL);
            }
        }
    }
}

static bool read_entities(sl_unity_reader *r, sl_span reference_span) {
    sl_project *project = r->project;
    sl_serialized_file *file = sl_project_load_file(project, project->path, reference_span);
    if (file && !file->assets.count) {
        sl_diag_error(project->diags, SL_E_FORMAT, SL_FILE_SPAN(project->path),
                      "the file contains no objects");
    }
    if (!file || !file->assets.count || !sl_prefab_expand_instances(project, file, &r->entities)) {
        return false;
    }
    sl_hierarchy_link(&r->entities);
    r->render_settings = find_entity(r, SL_CLASS_RENDER_SETTINGS);
    r->lightmap_settings = find_entity(r, SL_CLASS_LIGHTMAP_SETTINGS);
    sl_unity_load_lighting_data(r);
    sl_unity_find_skipped_features(r);
    return true;
}

static void read_objects(sl_unity_reader *r) {
    static const struct {
        sl_unity_class class;
        sl_component_reader *read;
    } readers[] = {
        {SL_CLASS_LIGHT, sl_unity_read_light},
        {SL_CLASS_LOD_GROUP, sl_unity_select_lod}, /* before the renderers that it removes */
        {SL_CLASS_MESH_RENDERER, sl_unity_read_mesh_renderer},
        {SL_CLASS_SKINNED_RENDERER, sl_unity_read_mesh_renderer},
        {SL_CLASS_SPRITE_RENDERER, sl_unity_read_sprite_renderer},
        {SL_CLASS_SPRITE_MASK, sl_unity_read_sprite_mask},
        {SL_CLASS_TILEMAP_RENDERER, sl_unity_read_tilemap_renderer},
        {SL_CLASS_LINE_RENDERER, sl_unity_read_line_renderer},
    };
    for (size_t i = 0; i < SL_COUNT(readers); i++) {
        sl_unity_read_components(r, readers[i].class, readers[i].read);
    }
    sl_unity_apply_sorting(r);
}

bool sl_unity_read_scene(sl_loader *loader, const char *path, bool *has_camera) {
    sl_project project = sl_project_open(loader, path);
    sl_unity_reader r = {.project = &project, .scene = loader->scene};
    loader->scene->tolerates_unsupported_shaders = !loader->require_complete;
    bool ok = read_entities(&r, (sl_span){0});
    if (ok) {
        r.quality = sl_settings_apply(&project);
        sl_urp_read_pipeline(&r);
        sl_unity_read_cameras(&r);
        sl_unity_read_environment(&r);
        sl_unity_read_components(&r, SL_CLASS_REFLECTION_PROBE, sl_unity_read_reflection_probe);
        read_objects(&r);
        sl_unity_apply_baked_lighting(&r);
        sl_unity_read_components(&r, SL_CLASS_PROJECTOR, sl_unity_read_projector);
        apply_anisotropy(&r);
    }
    *has_camera = r.camera != NULL;
    sl_project_close(&project);
    return ok;
}

/* Lights have no parent, so the transform of the object that holds the prefab is applied here. */
static void attach_to_parent(sl_unity_reader *r, size_t first_object, size_t first_light,
                             int parent_index) {
    sl_scene *scene = r->scene;
    for (size_t i = first_object; i < scene->objects.count; i++) {
        sl_object *object = &scene->objects.items[i];
        object->parent = object->parent < 0 ? parent_index : object->parent;
    }
    for (size_t i = first_light; i < scene->lights.count; i++) {
        sl_transform *light = &scene->lights.items[i].transform;
        for (int j = parent_index; j >= 0; j = scene->objects.items[j].parent) {
            const sl_transform *ancestor = &scene->objects.items[j].transform;
            light->position =
                glms_mat4_mulv3(sl_transform_to_matrix(ancestor, 0), light->position, 1);
            light->rotation = glms_quat_mul(ancestor->rotation, light->rotation);
        }
    }
}

bool sl_unity_read_prefab(sl_loader *loader, const char *path, sl_span reference_span,
                          int parent_index) {
    sl_project project = sl_project_open(loader, path);
    sl_unity_reader r = {.project = &project, .scene = loader->scene, .quality = {SL_SHADOWS_SOFT}};
    size_t first_object = r.scene->objects.count;
    size_t first_light = r.scene->lights.count;
    bool ok = read_entities(&r, reference_span);
    if (ok) {
        read_objects(&r);
        sl_unity_read_components(&r, SL_CLASS_PROJECTOR, sl_unity_read_projector);
        attach_to_parent(&r, first_object, first_light, parent_index);
    }
    sl_project_close(&project);
    return ok;
}
