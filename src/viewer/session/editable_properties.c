#include "viewer/session/editable_properties.h"

#include "assets/cache.h"
#include "assets/importers.h"
#include "assets/unity/unity.h"
#include "base/embedded.h"

#include <string.h>

#define WORLD(member) offsetof(sl_scene, member)
#define CAMERA(member) offsetof(sl_camera, member)
#define LIGHT(member) offsetof(sl_light, member)
#define OBJECT(member) offsetof(sl_object, member)

enum { FLAT = 1 << SL_AMBIENT_FLAT, GRADIENT = 1 << SL_AMBIENT_GRADIENT };
enum { SUN = 1 << SL_LIGHT_DIRECTIONAL, POINT = 1 << SL_LIGHT_POINT, SPOT = 1 << SL_LIGHT_SPOT };

static const char *const ambient_modes[] = {"flat", "gradient", "skybox", NULL};

static const sl_editable_property world_properties[] = {
    {"Ambient", "ambient", SL_EDITABLE_ENUM, WORLD(ambient.mode), .words = ambient_modes},
    {"Sky", "sky", SL_EDITABLE_COLOR, WORLD(ambient.sky), .modes = FLAT | GRADIENT},
    {"Equator", "equator", SL_EDITABLE_COLOR, WORLD(ambient.equator), .modes = GRADIENT},
    {"Ground", "ground", SL_EDITABLE_COLOR, WORLD(ambient.ground), .modes = GRADIENT},
    {"Color space", "colorSpace", SL_EDITABLE_BOOL, WORLD(linear), sl_scene_fields},
    {"HDR", "hdr", SL_EDITABLE_BOOL, WORLD(hdr), .hint = "Keeps values above 1 between passes"},
};

static const sl_editable_property camera_properties[] = {
    {"Position", "position", SL_EDITABLE_VECTOR, CAMERA(transform.position)},
    {"Rotation", "rotation", SL_EDITABLE_ROTATION, CAMERA(transform.rotation)},
    {"Field of view", "fov", SL_EDITABLE_NUMBER, CAMERA(fov), .min = 1, .max = 179},
    {"Ortho size", "orthoSize", SL_EDITABLE_NUMBER, CAMERA(ortho_size),
     .hint = "Half the height of an orthographic view; 0 means perspective"},
    {"Near", "near", SL_EDITABLE_NUMBER, CAMERA(near_plane), .min = 0.001F},
    {"Far", "far", SL_EDITABLE_NUMBER, CAMERA(far_plane), .min = 0.001F},
    {"Background", "background", SL_EDITABLE_COLOR, CAMERA(background)},
};

static const sl_editable_property light_properties[] = {
    {"Type", "type", SL_EDITABLE_ENUM, LIGHT(type), sl_light_fields},
    {"Color", "color", SL_EDITABLE_COLOR, LIGHT(color)},
    {"Intensity", "intensity", SL_EDITABLE_NUMBER, LIGHT(intensity)},
    {"Range", "range", SL_EDITABLE_NUMBER, LIGHT(range), .min = 0.01F, .modes = POINT | SPOT},
    {"Spot angle", "spotAngle", SL_EDITABLE_NUMBER, LIGHT(spot_angle), .min = 1, .max = 179,
     .modes = SPOT},
    {"Position", "position", SL_EDITABLE_VECTOR, LIGHT(transform.position), .modes = POINT | SPOT},
    {"Rotation", "rotation", SL_EDITABLE_ROTATION, LIGHT(transform.rotation), .modes = SUN | SPOT},
    {"Spin", "spin", SL_EDITABLE_VECTOR, LIGHT(transform.spin), .modes = SUN | SPOT,
     .hint = "Degrees per second"},
    {"Shadows", "shadows", SL_EDITABLE_ENUM, LIGHT(shadows), sl_light_fields},
    {"Render mode", "renderMode", SL_EDITABLE_ENUM, LIGHT(render_mode), sl_light_fields},
};

static const sl_editable_property object_properties[] = {
    {"Position", "position", SL_EDITABLE_VECTOR, OBJECT(transform.position)},
    {"Rotation", "rotation", SL_EDITABLE_ROTATION, OBJECT(transform.rotation)},
    {"Scale", "scale", SL_EDITABLE_VECTOR, OBJECT(transform.scale)},
    {"Spin", "spin", SL_EDITABLE_VECTOR, OBJECT(transform.spin), .hint = "Degrees per second"},
    {"Cast shadows", "castShadows", SL_EDITABLE_ENUM, OBJECT(casting),
     .words = sl_shadow_casting_names},
    {"Receive shadows", "receiveShadows", SL_EDITABLE_BOOL, OBJECT(receives_shadows)},
    {"Blend shape", "blendShapes", SL_EDITABLE_BLEND_WEIGHT, .max = SL_FULL_BLEND_WEIGHT},
};

static const sl_editable_property material_properties[] = {
    [SL_PART_VALUE] = {"Value", "", SL_EDITABLE_VALUE},
    [SL_PART_FILE] = {"File", "file", SL_EDITABLE_FILE},
    [SL_PART_TILING] = {"Tiling", "tiling", SL_EDITABLE_PAIR, 0},
    [SL_PART_OFFSET] = {"Offset", "offset", SL_EDITABLE_PAIR, 2},
    [SL_PART_TYPE] = {"Type", "type", SL_EDITABLE_ENUM, 0, sl_texture_fields},
    [SL_PART_WRAP] = {"Wrap", "wrap", SL_EDITABLE_ENUM, offsetof(sl_value, texture.wrap_u),
                      sl_texture_fields},
    [SL_PART_FILTER] = {"Filter", "filter", SL_EDITABLE_ENUM, offsetof(sl_value, texture.filter),
                        sl_texture_fields},
    [SL_PART_QUEUE] = {"Render queue", "queue", SL_EDITABLE_QUEUE, .min = 0, .max = 5000,
                       .hint = "Geometry is 2000, AlphaTest 2450, Transparent 3000"},
    [SL_PART_KEYWORDS] = {"Enabled", "keywords", SL_EDITABLE_KEYWORDS,
                          .hint =
                              "Enabled keywords that no property controls, separated by spaces"},
    [SL_PART_SHADER] = {"Shader", "shader", SL_EDITABLE_SHADER},
};

sl_editable_properties sl_element_get_properties(sl_element_kind kind) {
    static const sl_editable_properties tables[SL_ELEMENT_MATERIAL + 1] = {
        [SL_ELEMENT_WORLD] = {world_properties, SL_COUNT(world_properties)},
        [SL_ELEMENT_CAMERA] = {camera_properties, SL_COUNT(camera_properties)},
        [SL_ELEMENT_LIGHT] = {light_properties, SL_COUNT(light_properties)},
        [SL_ELEMENT_OBJECT] = {object_properties, SL_COUNT(object_properties)},
        [SL_ELEMENT_MATERIAL] = {material_properties, SL_COUNT(material_properties)},
    };
    return tables[kind];
}

const char *const *sl_editable_get_choices(const sl_editable_property *editable) {
    return editable->words_in ? sl_json_find_field(editable->words_in, editable->key)->words
                              : editable->words;
}

bool sl_editable_is_applicable(const sl_editable_property *editable,
                               const sl_scene_element *element) {
    unsigned mode = element->kind == SL_ELEMENT_LIGHT
                        ? element->scene->lights.items[element->index].type
                        : element->scene->ambient.mode;
    if (editable->type == SL_EDITABLE_BLEND_WEIGHT) {
        return false; /* it has a row for each shape instead */
    }
    return !editable->modes || editable->modes >> mode & 1;
}

const sl_editable_property *sl_editable_find(sl_element_kind kind, const char *key) {
    sl_editable_properties editables = sl_element_get_properties(kind);
    for (size_t i = 0; i < editables.count; i++) {
        if (strcmp(editables.items[i].key, key) == 0) {
            return &editables.items[i];
        }
    }
    return NULL;
}

const sl_editable_property *sl_editable_get_material_part(sl_material_part part) {
    return &material_properties[part];
}

bool sl_material_is_unity(const sl_material *material) {
    return material->origin.path && sl_ends_with_nocase(material->origin.path, ".mat");
}

bool sl_material_is_error_material(const sl_material *material) {
    return sl_starts_with(material->shader->path, SL_EMBEDDED_ROOT "/builtin/internal/");
}

static sl_mesh_pose *get_pose(const sl_edit_target *target) {
    const sl_scene *scene = target->element.scene;
    return sl_scene_find_pose(scene, scene->objects.items[target->element.index].mesh);
}

static float *find_blend_weight(const sl_edit_target *target) {
    sl_mesh_pose *pose = get_pose(target);
    for (size_t i = 0; pose && i < pose->shapes.count; i++) {
        if (strcmp(pose->shapes.items[i].name, target->property) == 0) {
            return &pose->weights[i];
        }
    }
    return NULL;
}

sl_value *sl_edit_target_find_value(const sl_edit_target *target) {
    if (!target->property || !target->element.material) {
        return NULL;
    }
    const sl_values *values = &target->element.material->values;
    bool is_at_index = target->value_index < values->count &&
                       values->items[target->value_index].name == target->property;
    return is_at_index ? &values->items[target->value_index]
                       : sl_values_find(values, target->property);
}

bool sl_edit_target_exists(const sl_edit_target *target) {
    if (target->element.kind == SL_ELEMENT_NONE || !target->property) {
        return target->element.kind != SL_ELEMENT_NONE;
    }
    if (target->editable->type == SL_EDITABLE_BLEND_WEIGHT) {
        return find_blend_weight(target);
    }
    const sl_value *value = sl_edit_target_find_value(target);
    return value &&
           (value->kind != SL_VALUE_TEXTURE) == (target->editable->type == SL_EDITABLE_VALUE);
}

bool sl_property_value_is_equal(sl_property_value a, sl_property_value b) {
    return glms_vec4_eqv(a.numbers, b.numbers) &&
           strcmp(a.text ? a.text : "", b.text ? b.text : "") == 0;
}

sl_property_value sl_property_value_round(vec3s numbers) {
    sl_property_value setting = {0};
    for (int axis = 0; axis < 3; axis++) {
        setting.numbers.raw[axis] = roundf(numbers.raw[axis] * 1000) / 1000 + 0.0F;
    }
    return setting;
}

/* Where the property lies, given the struct that its offset counts from. */
static char *get_member_pointer(const sl_edit_target *target) {
    sl_scene *scene = target->element.scene;
    size_t index = target->element.index;
    size_t offset = target->editable->offset;
    switch (target->element.kind) {
    case SL_ELEMENT_CAMERA: return (char *)&scene->camera + offset;
    case SL_ELEMENT_LIGHT: return (char *)&scene->lights.items[index] + offset;
    case SL_ELEMENT_OBJECT: return (char *)&scene->objects.items[index] + offset;
    case SL_ELEMENT_MATERIAL: return (char *)sl_edit_target_find_value(target) + offset;
    default: return (char *)scene + offset;
    }
}

static size_t float_bytes(sl_editable_type type) {
    return sizeof(float) * (type == SL_EDITABLE_NUMBER ? 1 : type == SL_EDITABLE_VECTOR ? 3 : 4);
}

static vec4s read_member(const char *member, sl_editable_type type) {
    vec4s numbers = {0};
    if (type == SL_EDITABLE_ENUM) {
        numbers.x = *(const unsigned *)member;
    } else if (type == SL_EDITABLE_BOOL) {
        numbers.x = *(const bool *)member;
    } else if (type == SL_EDITABLE_ROTATION) {
        /* Rounding hides the noise of the trip through a quaternion. */
        numbers = sl_property_value_round(sl_rotation_to_euler(*(const versors *)member)).numbers;
    } else {
        memcpy(numbers.raw, member, float_bytes(type));
    }
    return numbers;
}

static void write_member(char *member, sl_editable_type type, vec4s numbers) {
    if (type == SL_EDITABLE_ENUM) {
        *(unsigned *)member = numbers.x;
    } else if (type == SL_EDITABLE_BOOL) {
        *(bool *)member = numbers.x != 0;
    } else if (type == SL_EDITABLE_ROTATION) {
        *(versors *)member = sl_rotation_from_euler(glms_vec3(numbers));
    } else {
        memcpy(member, numbers.raw, float_bytes(type));
    }
}

static sl_string_list compute_derived_keywords(sl_arena *arena, const sl_material *material) {
    sl_material *bare = sl_material_copy(arena, material);
    bare->keywords = (sl_string_list){0};
    sl_material_derive_keywords(arena, bare);
    return bare->keywords;
}

static const char *get_explicit_keywords(sl_arena *arena, const sl_material *material) {
    sl_string_list derived = compute_derived_keywords(arena, material);
    sl_buf text = {.arena = arena};
    for (size_t i = 0; i < material->keywords.count; i++) {
        if (!sl_string_list_contains(&derived, material->keywords.items[i])) {
            sl_buf_printf(&text, "%s%s", text.count ? " " : "", material->keywords.items[i]);
        }
    }
    return sl_buf_to_str(&text).data;
}

sl_property_value sl_edit_target_get(sl_arena *arena, const sl_edit_target *target) {
    const sl_editable_property *editable = target->editable;
    const sl_value *value = sl_edit_target_find_value(target);
    if (editable == &material_properties[SL_PART_TYPE]) {
        return (sl_property_value){.numbers.x = sl_texture_fields_from_value(value).type};
    }
    switch (editable->type) {
    case SL_EDITABLE_VALUE:
        return (sl_property_value){read_member((char *)value->numbers, SL_EDITABLE_COLOR)};
    case SL_EDITABLE_FILE:
        return (sl_property_value){.text = value->face_paths     ? value->face_paths[0]
                                           : value->texture_path ? value->texture_path
                                                                 : value->missing_texture};
    case SL_EDITABLE_SHADER:
        return (sl_property_value){.text = target->element.material->shader->path};
    case SL_EDITABLE_PAIR:
        return (sl_property_value){
            {{value->numbers[editable->offset], value->numbers[editable->offset + 1]}}};
    case SL_EDITABLE_BLEND_WEIGHT:
        return (sl_property_value){.numbers.x = *find_blend_weight(target)};
    case SL_EDITABLE_QUEUE:
        return (sl_property_value){.numbers.x = target->element.material->queue};
    case SL_EDITABLE_KEYWORDS:
        return (sl_property_value){.text = get_explicit_keywords(arena, target->element.material)};
    default: return (sl_property_value){read_member(get_member_pointer(target), editable->type)};
    }
}

static sl_property_value get_material_default(const sl_edit_target *target) {
    switch (target->editable->type) {
    case SL_EDITABLE_VALUE:
        return (sl_property_value){read_member(
            (const char *)sl_edit_target_find_value(target)->property->value, SL_EDITABLE_COLOR)};
    case SL_EDITABLE_PAIR:
        return target->editable->offset ? (sl_property_value){0} : (sl_property_value){{{1, 1}}};
    case SL_EDITABLE_QUEUE:
        return (sl_property_value){.numbers.x = target->element.material->shader->queue};
    default: return (sl_property_value){0};
    }
}

sl_property_value sl_edit_target_get_default(const sl_edit_target *target) {
    if (target->element.kind == SL_ELEMENT_MATERIAL) {
        return get_material_default(target);
    }
    if (target->editable->type == SL_EDITABLE_BLEND_WEIGHT) {
        return (sl_property_value){0};
    }
    sl_scene *default_scene = sl_scene_create("");
    SL_PUSH(default_scene->arena, &default_scene->lights,
            sl_light_create_default(SL_LIGHT_DIRECTIONAL));
    SL_PUSH(default_scene->arena, &default_scene->objects, sl_object_create_default());
    sl_property_value setting = sl_edit_target_get(
        NULL, &(sl_edit_target){{target->element.kind, default_scene}, target->editable});
    sl_scene_destroy(default_scene);
    return setting;
}

sl_string_list sl_keywords_split_text(sl_arena *arena, const char *text) {
    sl_string_list keywords = {0};
    sl_split(arena, text ? text : "", " ,\t", &keywords);
    return keywords;
}

static void set_keywords(sl_arena *arena, sl_material *material, const char *text) {
    sl_string_list derived = compute_derived_keywords(arena, material);
    sl_string_list old = material->keywords;
    material->keywords = (sl_string_list){0};
    for (size_t i = 0; i < old.count; i++) {
        if (sl_string_list_contains(&derived, old.items[i])) {
            sl_material_enable_keyword(arena, material, old.items[i]);
        }
    }
    sl_string_list typed = sl_keywords_split_text(arena, text);
    for (size_t i = 0; i < typed.count; i++) {
        sl_material_enable_keyword(arena, material, typed.items[i]);
    }
}

/* Loads `requested`'s image, and on success makes `requested` the property's value. */
static bool load_texture(const sl_edit_target *target, sl_value requested, sl_loader *loader) {
    size_t errors = loader->diags->error_count;
    if (requested.face_paths) {
        requested.texture.image =
            sl_load_cube(loader, requested.face_paths, &requested.import, (sl_span){0});
    } else if (!requested.texture_path) {
        requested.texture.image = NULL;
    } else if (sl_material_is_unity(target->element.material)) {
        requested.texture = sl_unity_read_texture(loader, requested.texture_path, (sl_span){0});
        sl_load_finish(loader);
    } else {
        requested.texture.image =
            sl_load_image(loader, requested.texture_path, &requested.import, (sl_span){0});
    }
    bool loaded = loader->diags->error_count == errors;
    if (loaded) {
        *sl_edit_target_find_value(target) = requested;
        sl_material_update_keywords(loader->scene->arena, target->element.material, &requested);
    }
    return loaded;
}

static bool set_file(const sl_edit_target *target, const char *path, sl_loader *loader) {
    sl_value requested = *sl_edit_target_find_value(target);
    requested.face_paths = NULL;
    requested.missing_texture = NULL;
    requested.is_test_texture = false;
    requested.texture_path = path ? sl_strdup(loader->scene->arena, path) : NULL;
    return load_texture(target, requested, loader);
}

static bool set_type(const sl_edit_target *target, sl_texture_type type, sl_loader *loader) {
    sl_value requested = *sl_edit_target_find_value(target);
    sl_texture_fields_desc fields = sl_texture_fields_from_value(&requested);
    fields.type = type;
    sl_texture_fields_apply(&fields, &requested);
    return load_texture(target, requested, loader);
}

static bool is_compatible(const sl_property *a, const sl_property *b) {
    if (sl_property_is_texture(a) || sl_property_is_texture(b)) {
        return a->type == b->type;
    }
    return (a->type < SL_PROPERTY_COLOR) == (b->type < SL_PROPERTY_COLOR);
}

static void copy_matching_values(const sl_material *source, sl_material *destination) {
    for (size_t i = 0; i < destination->values.count; i++) {
        sl_value *value = &destination->values.items[i];
        const sl_value *match = sl_values_find(&source->values, value->name);
        if (!match || !is_compatible(match->property, value->property)) {
            continue;
        }
        /* A JSON file stores only what differs from the defaults, but a .mat stores all values. */
        bool is_stored = value->kind == SL_VALUE_TEXTURE || sl_material_is_unity(source) ||
                         !sl_value_has_default_numbers(match);
        if (is_stored) {
            sl_value copy = *match;
            copy.name = value->name;
            copy.kind = value->kind;
            copy.property = value->property;
            *value = copy;
        }
    }
}

/* Keeps the values, keywords and queue that apply to the new shader too. */
static bool set_shader(sl_material *material, const char *path, sl_loader *loader) {
    const sl_importer *importer = sl_importer_get(sl_str_from_cstring(path));
    sl_shader *shader = (importer->import_shader ? importer->import_shader
                                                 : sl_load_shader)(loader, path, (sl_span){0});
    if (!shader) {
        return false;
    }
    sl_arena *arena = loader->scene->arena;
    sl_material *result = sl_material_create(arena, shader);
    copy_matching_values(material, result);
    sl_string_list keywords = sl_keywords_split_text(arena, get_explicit_keywords(arena, material));
    for (size_t i = 0; i < keywords.count; i++) {
        if (sl_shader_has_keyword(shader, keywords.items[i],
                                  &(sl_suggestion){.wanted = sl_str_from_cstring("")})) {
            SL_PUSH(arena, &result->keywords, keywords.items[i]);
        }
    }
    sl_material_derive_keywords(arena, result);
    material->queue = material->queue == material->shader->queue ? result->queue : material->queue;
    material->shader = shader;
    material->values = result->values;
    material->keywords = result->keywords;
    return true;
}

bool sl_edit_target_set(const sl_edit_target *target, sl_property_value setting,
                        sl_loader *loader) {
    const sl_editable_property *editable = target->editable;
    sl_arena *arena = target->element.scene->arena;
    sl_material *material = target->element.material;
    sl_value *value = sl_edit_target_find_value(target);
    if (editable == &material_properties[SL_PART_TYPE]) {
        return set_type(target, (sl_texture_type)setting.numbers.x, loader);
    }
    switch (editable->type) {
    case SL_EDITABLE_FILE: return set_file(target, setting.text, loader);
    case SL_EDITABLE_SHADER: return set_shader(material, setting.text, loader);
    case SL_EDITABLE_VALUE:
        memcpy(value->numbers, setting.numbers.raw, sizeof setting.numbers.raw);
        sl_material_update_keywords(arena, material, value);
        break;
    case SL_EDITABLE_PAIR:
        memcpy(value->numbers + editable->offset, setting.numbers.raw, 2 * sizeof(float));
        break;
    case SL_EDITABLE_BLEND_WEIGHT:
        *find_blend_weight(target) = setting.numbers.x;
        get_pose(target)->is_edited = true;
        break;
    case SL_EDITABLE_QUEUE: material->queue = setting.numbers.x; break;
    case SL_EDITABLE_KEYWORDS: set_keywords(arena, material, setting.text); break;
    default: write_member(get_member_pointer(target), editable->type, setting.numbers); break;
    }
    if (editable == &material_properties[SL_PART_WRAP]) {
        value->texture.wrap_v = value->texture.wrap_u;
    }
    return true;
}
