#include "scene/scene.h"

#include <string.h>

sl_transform sl_transform_identity(void) {
    return (sl_transform){.scale = GLMS_VEC3_ONE, .rotation = GLMS_QUAT_IDENTITY};
}

mat4s sl_transform_to_matrix(const sl_transform *transform, float time) {
    versors rotation = transform->rotation;
    if (glms_vec3_norm2(transform->spin) > 0) {
        versors turn = sl_rotation_from_euler(glms_vec3_scale(transform->spin, time));
        rotation = glms_quat_mul(turn, rotation);
    }
    return sl_matrix_compose(transform->position, rotation, transform->scale);
}

sl_scene *sl_scene_create(const char *path) {
    const vec4s ambient = {{0.2F, 0.2F, 0.2F, 1}};
    sl_arena *arena = sl_arena_create();
    sl_scene *scene = SL_NEW(arena, sl_scene);
    *scene = (sl_scene){
        .path = sl_strdup(arena, path),
        .width = 512,
        .height = 512,
        .msaa = 1,
        .target = *sl_compile_target_get_default(),
        .camera = {.transform = sl_transform_identity(),
                   .fov = 60,
                   .near_plane = 0.3F,
                   .far_plane = 1000,
                   .background = {{0.1F, 0.1F, 0.12F, 1}},
                   .layers = UINT32_MAX},
        .ambient = {.sky = ambient, .equator = ambient, .ground = ambient, .intensity = 1},
        .reflection_intensity = 1,
        .fog = {.color = {{0.5F, 0.5F, 0.5F, 1}}, .end = 300, .density = 0.01F},
        .pixel_lights = SL_UNLIMITED_LIGHTS,
        .urp = sl_urp_settings_get_default(),
        .tolerance = {-1, -1},
        .arena = arena,
    };
    return scene;
}

sl_light sl_light_create_default(sl_light_type type) {
    return (sl_light){
        .name = "",
        .type = type,
        .transform = sl_transform_identity(),
        .color = GLMS_VEC4_ONE,
        .intensity = 1,
        .range = 10,
        .spot_angle = 30,
        .shadow_strength = 1,
        .shadow_bias = 0.05F,
        .shadow_normal_bias = 0.4F,
        .shadow_near = 0.2F,
        .cookie_size = 10,
        .mask_channel = -1,
        .layers = UINT32_MAX,
    };
}

sl_object sl_object_create_default(void) {
    return (sl_object){.name = "",
                       .parent = -1,
                       .transform = sl_transform_identity(),
                       .receives_shadows = true,
                       .lightmap_transform = {{1, 1, 0, 0}}};
}

int sl_unity_version_parse(const char *text) {
    enum { MAX_COMPONENT = 9999 };
    int components[3] = {0};
    for (size_t i = 0; i < SL_COUNT(components); i++) {
        size_t digit_count = strspn(text, "0123456789");
        if (digit_count < 1 || digit_count > 4) {
            return 0;
        }
        for (; digit_count; digit_count--) {
            components[i] = components[i] * 10 + *text++ - '0';
        }
        if (*text != '.') {
            break;
        }
        text++;
    }
    int major = components[0] == 6 ? 6000 : components[0];
    bool is_year = major >= 2017 && major <= 2023;
    if ((*text && !strchr("abfpx", *text)) || components[1] > 9) {
        return 0;
    }
    if (major >= 6000) {
        return (major + components[1]) * (MAX_COMPONENT + 1) + components[2];
    }
    /* Before Unity 6 the patch number has one digit. */
    return is_year || (major >= 3 && major <= 5)
               ? major * 100 + components[1] * 10 + SL_MIN(components[2], 9)
               : 0;
}

void sl_scene_destroy(sl_scene *scene) {
    if (scene) {
        for (size_t i = 0; i < scene->reference_counts.count; i++) {
            --*scene->reference_counts.items[i];
        }
        sl_arena_destroy(scene->arena);
    }
}

void sl_scene_compute_world_matrices(const sl_scene *scene, mat4s *matrices) {
    for (size_t i = 0; i < scene->objects.count; i++) {
        const sl_object *object = &scene->objects.items[i];
        mat4s local = sl_transform_to_matrix(&object->transform, scene->time);
        matrices[i] = object->parent < 0 ? local : glms_mat4_mul(matrices[object->parent], local);
    }
}

static const char *format_slot_pointer(sl_arena *arena, const sl_object *object, size_t slot) {
    return object->lists_materials
               ? sl_format(arena, "%s/material/%zu", object->origin.pointer, slot)
               : sl_format(arena, "%s/material", object->origin.pointer);
}

sl_material *sl_scene_unshare_material(sl_scene *scene, sl_object *object, size_t slot) {
    sl_material *shared = object->materials.items[slot];
    if (!shared->origin.path || !*shared->origin.pointer || !object->origin.path) {
        return shared;
    }
    /* An unlisted material fills all of its object's slots, and they stay together. */
    size_t first = object->lists_materials ? slot : 0;
    size_t end = object->lists_materials ? slot + 1 : object->materials.count;
    size_t users = 0;
    for (size_t i = 0; i < scene->objects.count; i++) {
        const sl_object *other = &scene->objects.items[i];
        for (size_t j = 0; j < other->materials.count; j++) {
            users += other->materials.items[j] == shared;
        }
    }
    sl_material *own = shared;
    if (users > end - first) {
        own = sl_material_copy(scene->arena, shared);
        SL_PUSH(scene->arena, &scene->materials, own);
    }
    own->origin.pointer = format_slot_pointer(scene->arena, object, slot);
    for (size_t i = first; i < end; i++) {
        object->materials.items[i] = own;
    }
    return own;
}
