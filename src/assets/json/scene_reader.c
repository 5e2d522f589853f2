/* A scene file's settings, camera, lights and objects; declared in reader.h. */
#include "assets/json/format.h"
#include "assets/json/reader.h"

/* Choosing lights takes time in proportion to lights times objects. */
enum { MAX_LIGHTS = 4096 };

typedef struct scene_reader {
    sl_json_reader *reader;
    sl_scene *scene;
    sl_diags *diags;
    sl_material *default_material;
    sl_map lightmaps; /* by the hashes of their textures' JSON, so that their objects batch */
} scene_reader;

static bool is_list(const scene_reader *r, const sl_json *value) {
    return value && sl_json_expect(value, SL_JSON_ARRAY, "an array", r->diags);
}

static void read_orientation(const scene_reader *r, sl_orientation_desc facing,
                             sl_transform *transform) {
    vec3s v = GLMS_VEC3_ZERO;
    if (facing.rotation && facing.look_at) {
        sl_diag_error(r->diags, SL_E_BAD_VALUE, facing.look_at->key_span,
                      "specify 'rotation' or 'lookAt', not both");
    } else if (facing.rotation && sl_json_read_floats(facing.rotation, 3, 3, v.raw, r->diags)) {
        transform->rotation = sl_rotation_from_euler(v);
    } else if (facing.look_at && sl_json_read_floats(facing.look_at, 3, 3, v.raw, r->diags)) {
        if (glms_vec3_eqv(v, transform->position)) {
            sl_json_report_invalid_value(facing.look_at, "a point other than the position",
                                         r->diags);
        }
        transform->rotation = sl_rotation_from_forward(glms_vec3_sub(v, transform->position));
    }
}

static void read_light(const scene_reader *r, const sl_json *json) {
    sl_light_fields_desc desc = {.light = sl_light_create_default(SL_LIGHT_DIRECTIONAL),
                                 .active = true};
    sl_light *light = &desc.light;
    sl_json_read_fields(json, sl_light_fields, &desc, r->diags);
    light->name = sl_read_string(r->reader, desc.name, "");
    light->origin = sl_read_origin(r->reader, json);
    read_orientation(r, desc.facing, &light->transform);
    light->urp.has_depth_bias = sl_json_find_member(json, "shadowBias") != NULL;
    light->urp.has_normal_bias = sl_json_find_member(json, "shadowNormalBias") != NULL;
    if (desc.cookie) {
        light->cookie = sl_read_texture(
            r->reader, desc.cookie, light->type == SL_LIGHT_POINT ? SL_IMAGE_CUBE : SL_IMAGE_2D,
            light->type == SL_LIGHT_DIRECTIONAL ? SL_WRAP_REPEAT : SL_WRAP_CLAMP);
    }
    if (desc.active) {
        SL_PUSH(r->scene->arena, &r->scene->lights, *light);
    }
}

static void read_lights(const scene_reader *r, const sl_json *list) {
    if (list->count > MAX_LIGHTS) {
        sl_diag_error(r->diags, SL_E_LIMIT, list->key_span, "a scene may have at most %d lights",
                      MAX_LIGHTS);
    }
    for (uint32_t i = 0; i < SL_MIN(list->count, MAX_LIGHTS); i++) {
        read_light(r, &list->items[i]);
    }
}

static void report_unassigned_submeshes(const scene_reader *r, const sl_json *list,
                                        const sl_merged_mesh *shape) {
    sl_diag *diag = sl_diag_warning(r->diags, SL_E_SKIPPED, list->at,
                                    "only %u of the mesh's %zu submeshes have a material; the rest "
                                    "are not drawn",
                                    list->count, shape->mesh->submeshes.count);
    sl_buf names = {.arena = r->reader->scratch};
    for (size_t i = 0; diag && i < shape->material_names.count; i++) {
        sl_buf_printf(&names, "%s'%s'", i ? ", " : "", shape->material_names.items[i]);
    }
    if (names.count) {
        sl_diag_help(diag, "the model's material names are %s", sl_buf_to_str(&names).data);
    }
}

static void read_materials(scene_reader *r, const sl_json *json, const sl_merged_mesh *shape,
                           sl_object *object) {
    size_t submesh_count = shape ? shape->mesh->submeshes.count : 0;
    object->lists_materials = json && json->kind == SL_JSON_ARRAY;
    if (object->lists_materials) {
        for (uint32_t i = 0; i < json->count; i++) {
            SL_PUSH(r->scene->arena, &object->materials,
                    sl_read_material(r->reader, &json->items[i]));
        }
        if (json->count < submesh_count) {
            report_unassigned_submeshes(r, json, shape);
        }
        return;
    }
    if (!json && !r->default_material) {
        sl_shader *standard =
            sl_load_shader_by_name(r->reader->loader, "Standard", NULL, (sl_span){0});
        r->default_material = sl_read_default_material(r->reader, standard);
    }
    sl_material *material = json ? sl_read_material(r->reader, json) : r->default_material;
    for (size_t i = 0; i < submesh_count; i++) {
        SL_PUSH(r->scene->arena, &object->materials, material);
    }
}

static void read_renderer(scene_reader *r, sl_object_fields_desc *desc) {
    sl_object *object = &desc->object;
    if (desc->casting && desc->casting->kind == SL_JSON_BOOL) {
        object->casting = desc->casting->boolean ? SL_CAST_ON : SL_CAST_OFF;
    } else if (desc->casting) {
        sl_json_read_field(
            desc->casting,
            &(sl_json_field){.kind = SL_FIELD_ENUM, .words = sl_shadow_casting_names},
            &object->casting, r->diags);
    }
    if (desc->blend_shapes && !desc->mesh && !desc->prefab) {
        sl_diag_error(r->diags, SL_E_BAD_VALUE, desc->blend_shapes->key_span,
                      "'blendShapes' needs a 'mesh' or a 'prefab'");
    }
    if (desc->prefab && (desc->mesh || desc->material)) {
        sl_diag_error(r->diags, SL_E_BAD_VALUE, desc->prefab->key_span,
                      "a 'prefab' has its own meshes and materials: remove '%s'",
                      desc->mesh ? "mesh" : "material");
    } else if (desc->mesh || desc->material) {
        sl_merged_mesh sphere = {
            .mesh = desc->mesh ? NULL : sl_load_primitive(r->reader->loader, SL_SPHERE)};
        const sl_merged_mesh *shape =
            desc->mesh ? sl_read_deformed_mesh(r->reader, desc->mesh, desc->blend_shapes) : &sphere;
        object->mesh = shape ? shape->mesh : NULL;
        read_materials(r, desc->material, shape, object);
    }
}

static sl_texture read_lightmap_texture(const scene_reader *r, const sl_json *json, bool is_data) {
    sl_texture texture =
        json ? sl_read_texture(r->reader, json, SL_IMAGE_2D, SL_WRAP_CLAMP) : (sl_texture){0};
    texture.is_data |= is_data;
    return texture;
}

static void read_lightmap(scene_reader *r, const sl_json *json, sl_object_fields_desc *desc) {
    if (!desc->lightmap_color || desc->lightmap_color->kind == SL_JSON_NULL) {
        sl_diag_error(r->diags, SL_E_BAD_VALUE, json->key_span,
                      "'lightmap' requires a 'color' texture");
        return;
    }
    if (desc->lightmap_direction && desc->lightmap_scale) {
        sl_diag_error(r->diags, SL_E_BAD_VALUE, desc->lightmap_scale->key_span,
                      "specify 'direction' or 'scale', not both");
    }
    const sl_json *textures[] = {desc->lightmap_color, desc->lightmap_direction,
                                 desc->lightmap_scale};
    uint64_t key[SL_COUNT(textures)];
    for (size_t i = 0; i < SL_COUNT(textures); i++) {
        key[i] = textures[i] ? sl_json_compute_hash(textures[i]) : 0;
    }
    sl_lightmap *lightmap = sl_map_get(&r->lightmaps, SL_KEY_OF(key));
    if (!lightmap) {
        lightmap = SL_NEW(r->scene->arena, sl_lightmap);
        lightmap->color = read_lightmap_texture(r, desc->lightmap_color, false);
        lightmap->direction = read_lightmap_texture(r, desc->lightmap_direction, true);
        lightmap->scale = read_lightmap_texture(r, desc->lightmap_scale, true);
        sl_map_put_copy(r->reader->scratch, &r->lightmaps, SL_KEY_OF(key), lightmap);
    }
    desc->object.lightmap = lightmap;
}

static void read_scale(const scene_reader *r, const sl_json *json, vec3s *scale) {
    if (json->kind == SL_JSON_ARRAY) {
        sl_json_read_floats(json, 3, 3, scale->raw, r->diags);
    } else if (sl_json_read_field(json, &(sl_json_field){.kind = SL_FIELD_NUMBER}, &scale->x,
                                  r->diags)) {
        *scale = glms_vec3_broadcast(scale->x);
    }
}

/* The object's renderer settings, where it gives them, replace those of the prefab's objects. */
static void read_prefab(const scene_reader *r, const sl_object_fields_desc *desc,
                        const sl_json *json, int parent) {
    size_t first_index = r->scene->objects.count;
    sl_read_prefab(r->reader, desc->prefab, desc->blend_shapes, parent);
    bool sets_receiving = sl_json_find_member(json, "receiveShadows");
    bool sets_layer = sl_json_find_member(json, "layer");
    for (size_t i = first_index; i < r->scene->objects.count; i++) {
        sl_object *object = &r->scene->objects.items[i];
        object->casting = desc->casting ? desc->object.casting : object->casting;
        object->receives_shadows =
            sets_receiving ? desc->object.receives_shadows : object->receives_shadows;
        object->layer = sets_layer ? desc->object.layer : object->layer;
        object->sorting_order += desc->object.sorting_order;
    }
}

static void read_objects(scene_reader *r, const sl_json *list, int parent) {
    sl_scene *scene = r->scene;
    sl_origin origin = sl_read_origin(r->reader, list);
    SL_RESERVE(scene->arena, &scene->objects, list->count);
    /* Further errors would not be shown. */
    for (uint32_t i = 0; i < list->count && r->diags->stored_counts[SL_ERROR] < SL_MAX_DIAGS; i++) {
        sl_object_fields_desc desc = {.object = sl_object_create_default(), .active = true};
        sl_object *object = &desc.object;
        sl_json_read_fields(&list->items[i], sl_object_fields, &desc, r->diags);
        if (!desc.active) {
            continue;
        }
        object->name = sl_read_string(r->reader, desc.name, "");
        object->parent = parent;
        object->origin =
            (sl_origin){origin.path, sl_format(scene->arena, "%s/%u", origin.pointer, i)};
        read_orientation(r, desc.facing, &object->transform);
        if (desc.scale) {
            read_scale(r, desc.scale, &object->transform.scale);
        }
        const sl_json *lightmap = sl_json_find_member(&list->items[i], "lightmap");
        if (lightmap) {
            read_lightmap(r, lightmap, &desc);
        }
        read_renderer(r, &desc);
        SL_PUSH(scene->arena, &scene->objects, *object);
        int index = (int)scene->objects.count - 1;
        if (desc.prefab) {
            read_prefab(r, &desc, &list->items[i], index);
        }
        if (is_list(r, desc.children)) {
            read_objects(r, desc.children, index);
        }
    }
}

static void read_ambient(const scene_reader *r, const sl_json *json, bool has_skybox) {
    sl_ambient *ambient = &r->scene->ambient;
    if (json->kind == SL_JSON_OBJECT) {
        ambient->mode = SL_AMBIENT_GRADIENT;
        sl_json_read_fields(json, sl_ambient_fields, ambient, r->diags);
    } else if (json->kind == SL_JSON_STRING &&
               sl_str_is_nocase(sl_str_from_cstring(json->string), "skybox")) {
        ambient->mode = SL_AMBIENT_SKY;
        if (!has_skybox) {
            sl_diag_error(r->diags, SL_E_BAD_VALUE, json->at,
                          "the scene has no 'skybox' to take its ambient light from");
        }
    } else if (sl_json_read_color(json, &ambient->sky, r->diags)) {
        ambient->equator = ambient->ground = ambient->sky;
    }
}

/* Without a position the camera frames the objects, so they come first. */
static void read_camera(const scene_reader *r, const sl_json *json, sl_orientation_desc facing) {
    sl_camera *camera = &r->scene->camera;
    const sl_camera given = *camera;
    const sl_json *near_plane = sl_json_find_member(json, "near");
    const sl_json *far_plane = sl_json_find_member(json, "far");
    vec3s target = GLMS_VEC3_ZERO;
    if (sl_json_find_member(json, "position")) {
        read_orientation(r, facing, &camera->transform);
    } else if (facing.look_at && !facing.rotation) {
        sl_json_read_floats(facing.look_at, 3, 3, target.raw, r->diags);
        sl_scene_frame_around(r->scene, target);
    } else {
        read_orientation(r, facing, &camera->transform);
        sl_scene_frame_objects(r->scene);
    }
    camera->near_plane = near_plane ? given.near_plane : camera->near_plane;
    camera->far_plane = far_plane ? given.far_plane : camera->far_plane;
    if (near_plane && camera->near_plane <= 0 && camera->ortho_size == 0) {
        sl_json_report_invalid_value(near_plane, "above 0, unless the camera is orthographic",
                                     r->diags);
        camera->near_plane = camera->far_plane / 1000;
    }
    if ((near_plane || far_plane) && camera->far_plane <= camera->near_plane) {
        sl_json_report_invalid_value(far_plane ? far_plane : near_plane,
                                     far_plane ? "greater than 'near'" : "less than 'far'",
                                     r->diags);
        camera->far_plane = camera->near_plane + 1;
    }
}

/* What the tables cannot say. */
static void check_settings(const scene_reader *r, const sl_json *root) {
    sl_scene *scene = r->scene;
    const sl_json *fog = sl_json_find_member(root, "fog");
    if (fog && !sl_json_find_member(fog, "mode")) {
        bool has_ends = sl_json_find_member(fog, "start") || sl_json_find_member(fog, "end");
        scene->fog.mode = has_ends ? SL_FOG_LINEAR : SL_FOG_EXP2;
    }
    if (scene->shadows.cascades == 3) {
        sl_json_report_invalid_value(
            sl_json_find_member(sl_json_find_member(root, "shadows"), "cascades"), "1, 2 or 4",
            r->diags);
        scene->shadows.cascades = 0;
    }
}

static void read_unity_version(const scene_reader *r, const sl_json *json) {
    int version = json->kind == SL_JSON_STRING ? sl_unity_version_parse(json->string) : 0;
    if (version) {
        r->scene->target.unity_version = version;
    } else {
        sl_json_report_invalid_value(json, "a Unity version such as \"2022.3\"", r->diags);
    }
}

void sl_read_scene(sl_json_reader *reader, const sl_json *root, int width, int height) {
    sl_scene *scene = reader->loader->scene;
    scene_reader r = {reader, scene, reader->loader->diags};
    sl_scene_fields_desc desc = {.scene = *scene,
                                 .size = {scene->width, scene->height},
                                 .color_space = scene->linear ? SL_SPACE_LINEAR : SL_SPACE_GAMMA};
    sl_json_read_fields(root, sl_scene_fields, &desc, r.diags);
    *scene = desc.scene;
    scene->width = width ? width : desc.size[0];
    scene->height = height ? height : desc.size[1];
    scene->linear = desc.color_space == SL_SPACE_LINEAR;
    reader->loader->has_fixed_pipeline |= sl_json_find_member(root, "pipeline") != NULL;
    check_settings(&r, root);
    if (desc.unity_version) {
        read_unity_version(&r, desc.unity_version);
    }
    if (desc.skybox && desc.skybox->kind != SL_JSON_NULL) {
        scene->skybox = sl_read_material(reader, desc.skybox);
    }
    if (desc.ambient) {
        read_ambient(&r, desc.ambient, scene->skybox != NULL);
    }
    if (desc.globals) {
        sl_read_globals(reader, desc.globals, &scene->globals);
    }
    if (is_list(&r, desc.objects)) {
        read_objects(&r, desc.objects, -1);
    }
    for (uint32_t i = 0; is_list(&r, desc.effects) && i < desc.effects->count; i++) {
        sl_read_effect(reader, &desc.effects->items[i]);
    }
    if (desc.reflection) {
        scene->reflection = sl_read_texture(reader, desc.reflection, SL_IMAGE_CUBE, SL_WRAP_CLAMP);
    }
    if (is_list(&r, desc.lights)) {
        read_lights(&r, desc.lights);
    }
    read_camera(&r, sl_json_find_member(root, "camera"), desc.camera_facing);
}
