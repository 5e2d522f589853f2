#include "assets/input/preview.h"

#include "assets/input/overrides.h"

#include <string.h>
#include <strings.h>

/* The first has no sky and no shadows, so it needs no programs but the material's own. */
static const struct environment {
    const char *name;
    vec4s background, ambient;
    float sun, point_light; /* intensities */
    bool has_sky, has_floor;
} environments[] = {
    {"studio", {{0.19F, 0.2F, 0.23F, 1}}, {{0.2F, 0.21F, 0.24F, 1}}, 0.9F, 1.6F},
    {"dark", {{0.02F, 0.02F, 0.03F, 1}}, {{0.03F, 0.03F, 0.04F, 1}}, 0.35F, 4},
    {"sky", {{0.19F, 0.3F, 0.47F, 1}}, {{0.2F, 0.21F, 0.24F, 1}}, 1, 0, .has_sky = true},
    {"floor", {{0.19F, 0.2F, 0.23F, 1}}, {{0.2F, 0.21F, 0.24F, 1}}, 0.9F, 1.6F, .has_floor = true},
};

const char *sl_preview_get_environment_name(size_t index) {
    return index < SL_COUNT(environments) ? environments[index].name : NULL;
}

static const struct environment *find_environment(const sl_json_reader *reader, const char *name) {
    sl_buf known = {.arena = reader->scratch};
    for (size_t i = 0; i < SL_COUNT(environments); i++) {
        if (!name || strcasecmp(name, environments[i].name) == 0) {
            return &environments[i];
        }
        sl_buf_printf(&known, "%s%s", i ? ", " : "", environments[i].name);
    }
    sl_diag_help(sl_diag_error(reader->loader->diags, SL_E_UNKNOWN_VALUE, (sl_span){0},
                               "unknown environment '%s'", name),
                 "use one of %s", sl_buf_to_str(&known).data);
    return environments;
}

static bool has_tag(const sl_material *material, const char *key, const char *value) {
    const char *found = sl_tags_find(&material->shader->tags, key);
    return found && strcasecmp(found, value) == 0;
}

static sl_material *create_builtin_material(sl_json_reader *reader, const char *shader) {
    return sl_read_default_material(
        reader, sl_load_shader_by_name(reader->loader, shader, NULL, (sl_span){0}));
}

static sl_object *add_object(sl_scene *scene, const char *name, const sl_mesh *mesh,
                             sl_material *material) {
    sl_object object = sl_object_create_default();
    object.name = name;
    object.mesh = mesh;
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        SL_PUSH(scene->arena, &object.materials, material);
    }
    SL_PUSH(scene->arena, &scene->objects, object);
    return &scene->objects.items[scene->objects.count - 1];
}

static void add_main_light(sl_scene *scene, const struct environment *environment) {
    sl_light sun = sl_light_create_default(SL_LIGHT_DIRECTIONAL);
    sun.name = "Sun";
    sun.transform.rotation = sl_rotation_from_euler((vec3s){{40, -35, 0}});
    sun.color = (vec4s){{1, 0.96F, 0.9F, 1}};
    sun.intensity = environment->sun;
    sun.shadows = environment->has_floor ? SL_SHADOWS_SOFT : SL_SHADOWS_NONE;
    sun.is_sun = true;
    SL_PUSH(scene->arena, &scene->lights, sun);
}

/* `center` and `radius` bound the subject. `rotation` turns the offset with the camera. */
static void add_point_light(sl_scene *scene, vec3s center, float radius, versors rotation,
                            float intensity) {
    radius = glm_max(radius, 1e-4F);
    vec3s offset = glms_quat_rotatev(rotation, (vec3s){{-2, -0.5F, -1.3F}});
    sl_light light = sl_light_create_default(SL_LIGHT_POINT);
    light.name = "Lamp";
    light.transform.position = glms_vec3_muladds(offset, radius, center);
    light.range = 5 * radius;
    light.color = (vec4s){{0.55F, 0.7F, 1, 1}};
    light.intensity = intensity;
    SL_PUSH(scene->arena, &scene->lights, light);
}

/* With no sky, metals and mirrors would be black. This is a plain room, lit from above. */
static sl_texture create_room_reflection(sl_arena *arena, float brightness) {
    enum { SIDE = 64, TOP = 2, BOTTOM = 3 };
    sl_image *cube =
        sl_image_create(arena, &(sl_image){.shape = SL_IMAGE_CUBE, .width = SIDE, .height = SIDE});
    for (int i = 0; i < SL_CUBE_FACE_COUNT * SIDE * SIDE; i++) {
        int face = i / (SIDE * SIDE);
        float across = (2.0F * (i % SIDE) + 1) / SIDE - 1;
        int row = i / SIDE % SIDE;
        float down = (2.0F * row + 1) / SIDE - 1;
        float y = face == TOP ? 1 : face == BOTTOM ? -1 : -down;
        float height = y / sqrtf(1 + across * across + down * down);
        float gray =
            UINT8_MAX * brightness * glm_lerp(0.15F, 0.7F, glm_smoothstep(-0.3F, 0.6F, height));
        memcpy(cube->bytes + (size_t)i * 4,
               (uint8_t[]){gray * 0.92F, gray * 0.95F, gray, UINT8_MAX}, 4);
    }
    sl_image_update_id(cube);
    return (sl_texture){cube, SL_WRAP_CLAMP, SL_WRAP_CLAMP, SL_FILTER_TRILINEAR};
}

static sl_object *add_floor(sl_json_reader *reader, sl_bounds bounds, float radius) {
    sl_material *gray = create_builtin_material(reader, "Legacy Shaders/Diffuse");
    sl_value *color = sl_values_find(&gray->values, "_Color");
    for (int c = 0; color && c < 3; c++) {
        color->numbers[c] = 0.5F;
    }
    sl_object *floor = add_object(reader->loader->scene, "Floor",
                                  sl_load_primitive(reader->loader, SL_PLANE), gray);
    floor->transform.position.y = bounds.min.y - radius / 100;
    floor->transform.scale = glms_vec3_broadcast(radius * 2);
    floor->casting = SL_CAST_OFF;
    return floor;
}

static void add_subject(sl_json_reader *reader, sl_material *material, const char *mesh_name,
                        const struct environment *environment) {
    sl_scene *scene = reader->loader->scene;
    sl_json name = sl_option_to_json(reader->scratch, "--mesh", mesh_name);
    const sl_merged_mesh *shape = sl_read_mesh(reader, &name);
    const sl_mesh *mesh = shape ? shape->mesh : sl_load_primitive(reader->loader, SL_SPHERE);
    sl_object *subject = add_object(scene, "Preview", mesh, material);
    if (shape && shape->material_names.count) {
        /* Models face +Z, as the camera does. */
        subject->transform.rotation = sl_rotation_from_euler((vec3s){{0, 180, 0}});
    }
    if (environment->point_light > 0) {
        vec3s center =
            glms_quat_rotatev(subject->transform.rotation, sl_bounds_get_center(mesh->bounds));
        add_point_light(scene, center, mesh->radius, GLMS_QUAT_IDENTITY, environment->point_light);
    }
    bool head_on = strcasecmp(mesh_name, "sphere") == 0 || strcasecmp(mesh_name, "quad") == 0;
    if (!head_on || environment->has_floor) {
        float pitch = environment->has_sky ? 8 : 25; /* keeps the horizon in view */
        scene->camera.transform.rotation =
            sl_rotation_from_euler((vec3s){{pitch, head_on ? 0 : 25, 0}});
    }
    scene->camera.fov = 35;
    sl_scene_frame_objects(scene);
    if (environment->has_floor) {
        add_floor(reader, mesh->bounds, mesh->radius);
    }
}

static const struct environment *add_environment(sl_json_reader *reader, const char *name) {
    sl_scene *scene = reader->loader->scene;
    const struct environment *environment = find_environment(reader, name);
    scene->camera.background = environment->background;
    scene->ambient.sky = scene->ambient.equator = scene->ambient.ground = environment->ambient;
    add_main_light(scene, environment);
    return environment;
}

static void add_reflection(sl_json_reader *reader, const struct environment *environment) {
    sl_scene *scene = reader->loader->scene;
    if (environment->has_sky) {
        scene->skybox = create_builtin_material(reader, "Skybox/Procedural");
        scene->ambient.mode = SL_AMBIENT_SKY;
    } else {
        scene->reflection = create_room_reflection(scene->arena, environment->sun);
    }
}

void sl_preview_build(sl_json_reader *reader, sl_material *material,
                      const sl_overrides *overrides) {
    sl_scene *scene = reader->loader->scene;
    const struct environment *environment = add_environment(reader, overrides->environment);
    if (!overrides->mesh && has_tag(material, "PreviewType", "Skybox")) {
        scene->skybox = material;
        scene->camera.fov = 90;
        return;
    }
    add_reflection(reader, environment);
    if (has_tag(material, "PreviewType", "Fullscreen")) {
        SL_PUSH(scene->arena, &scene->effects, (sl_effect){material, SL_ALL_PASSES, 1});
        material = create_builtin_material(reader, "Universal Render Pipeline/Lit");
    }
    const char *default_mesh = has_tag(material, "PreviewType", "Plane") ? "quad" : "sphere";
    add_subject(reader, material, overrides->mesh ? overrides->mesh : default_mesh, environment);
}

/* In degrees. It is measured on the X axis, which the rotation of a Z-up model leaves in place. */
static float compute_root_yaw(const sl_scene *scene) {
    versors rotation =
        scene->objects.count ? scene->objects.items[0].transform.rotation : GLMS_QUAT_IDENTITY;
    vec3s right = glms_quat_rotatev(rotation, (vec3s){{1, 0, 0}});
    return glm_deg(atan2f(-right.z, right.x));
}

void sl_preview_frame_objects(sl_json_reader *reader, const sl_overrides *overrides) {
    sl_scene *scene = reader->loader->scene;
    sl_bounds bounds = sl_scene_compute_bounds(scene);
    bounds = sl_bounds_are_empty(bounds) ? (sl_bounds){0} : bounds;
    vec3s center = sl_bounds_get_center(bounds);
    vec3s extent = sl_bounds_get_extent(bounds);
    float radius = glms_vec3_norm(extent);
    /* Models face +Z, so the camera and lights move to that side. Sprites and quads face -Z. */
    bool is_flat = extent.z <= radius / 100;
    versors rotation =
        sl_rotation_from_euler((vec3s){{0, is_flat ? 0 : 180 + compute_root_yaw(scene), 0}});
    const struct environment *environment = add_environment(reader, overrides->environment);
    sl_transform *main_light = &scene->lights.items[scene->lights.count - 1].transform;
    main_light->rotation = glms_quat_mul(rotation, main_light->rotation);
    add_reflection(reader, environment);
    if (environment->point_light > 0) {
        add_point_light(scene, center, radius, rotation, environment->point_light);
    }
    vec3s view_angles = is_flat ? GLMS_VEC3_ZERO : (vec3s){{8, 20, 0}};
    scene->camera.transform.rotation = glms_quat_mul(rotation, sl_rotation_from_euler(view_angles));
    scene->camera.fov = 35;
    sl_scene_frame_objects(scene);
    if (environment->has_floor) {
        vec3s *position = &add_floor(reader, bounds, radius)->transform.position;
        *position = (vec3s){{center.x, position->y, center.z}};
    }
}
