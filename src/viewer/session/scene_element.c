#include "viewer/session/scene_element.h"

#include <string.h>

static const char *or_empty(const char *text) {
    return text ? text : "";
}

sl_scene_element sl_element_from_material(sl_scene *scene, sl_material *material) {
    return (sl_scene_element){SL_ELEMENT_MATERIAL, scene, .material = material};
}

sl_scene_element sl_element_from_slot(sl_scene *scene, size_t object, size_t slot) {
    sl_object *holder = &scene->objects.items[object];
    if (slot >= holder->materials.count || !holder->materials.items[slot]) {
        return (sl_scene_element){0};
    }
    sl_material *material = holder->materials.items[slot];
    if (!material->origin.path || !*or_empty(material->origin.pointer)) {
        return sl_element_from_material(scene, material);
    }
    material = sl_scene_unshare_material(scene, holder, slot);
    return (sl_scene_element){SL_ELEMENT_MATERIAL, scene, object, material,
                              .is_inline = true,   slot};
}

bool sl_element_is_equal(const sl_scene_element *a, const sl_scene_element *b) {
    return a->kind == b->kind && a->material == b->material && a->index == b->index;
}

static const char *light_name(sl_arena *arena, const sl_scene *scene, size_t index) {
    static const char *const types[] = {"Directional", "Point", "Spot"};
    const sl_light *light = &scene->lights.items[index];
    return *or_empty(light->name) ? light->name
                                  : sl_format(arena, "%s light %zu", types[light->type], index + 1);
}

static const char *object_name(sl_arena *arena, const sl_scene *scene, size_t index) {
    const sl_object *object = &scene->objects.items[index];
    const sl_material *material = object->materials.count ? object->materials.items[0] : NULL;
    return *or_empty(object->name) ? object->name
           : material              ? sl_format(arena, "Object %zu (%s)", index + 1, material->name)
                                   : sl_format(arena, "Object %zu", index + 1);
}

const char *sl_element_get_name(sl_arena *arena, const sl_scene_element *element) {
    switch (element->kind) {
    case SL_ELEMENT_WORLD: return "Environment";
    case SL_ELEMENT_CAMERA: return "Camera";
    case SL_ELEMENT_LIGHT: return light_name(arena, element->scene, element->index);
    case SL_ELEMENT_OBJECT: return object_name(arena, element->scene, element->index);
    case SL_ELEMENT_MATERIAL: return element->material->name;
    default: return "";
    }
}

sl_origin sl_element_get_origin(const sl_scene_element *element, sl_input_kind input) {
    if (element->kind == SL_ELEMENT_MATERIAL) {
        return element->material->origin;
    }
    switch (input == SL_INPUT_SCENE ? element->kind : SL_ELEMENT_NONE) {
    case SL_ELEMENT_WORLD: return (sl_origin){element->scene->path, ""};
    case SL_ELEMENT_CAMERA: return (sl_origin){element->scene->path, "/camera"};
    case SL_ELEMENT_LIGHT: return element->scene->lights.items[element->index].origin;
    case SL_ELEMENT_OBJECT: return element->scene->objects.items[element->index].origin;
    default: return (sl_origin){0};
    }
}

/* A light is found among the lights; an object or its inline material among the objects. */
static size_t list_length(sl_element_kind kind, const sl_scene *scene) {
    return kind == SL_ELEMENT_LIGHT ? scene->lights.count : scene->objects.count;
}

static const char *listed_name(sl_element_kind kind, const sl_scene *scene, size_t index) {
    return or_empty(kind == SL_ELEMENT_LIGHT ? scene->lights.items[index].name
                                             : scene->objects.items[index].name);
}

static void keep(sl_arena *arena, const char **kept, const char *text) {
    if (!*kept || strcmp(*kept, or_empty(text)) != 0) {
        *kept = sl_strdup(arena, or_empty(text));
    }
}

static uint64_t hash_text(const char *text, uint64_t seed) {
    return sl_hash(or_empty(text), strlen(or_empty(text)), seed);
}

#define HASH_OBJECT(object, seed) sl_hash(&(object), sizeof(object), seed)

bool sl_value_has_default_numbers(const sl_value *value) {
    for (size_t i = 0; i < SL_COUNT(value->property->value); i++) {
        if (value->numbers[i] != value->property->value[i]) {
            return false;
        }
    }
    return true;
}

/* Values at their defaults are left out, so that an edit to the shader changes no hash. */
static uint64_t hash_material(const sl_material *material, uint64_t hash) {
    if (!material || !*or_empty(material->origin.pointer)) {
        return material ? hash_text(material->origin.path, hash_text(material->name, hash)) : hash;
    }
    hash = hash_text(material->shader->path, hash);
    for (size_t i = 0; i < material->values.count; i++) {
        const sl_value *value = &material->values.items[i];

        if (value->kind == SL_VALUE_TEXTURE) {
            hash = value->texture_path ? hash_text(value->texture_path, hash) : hash;
        } else if (!sl_value_has_default_numbers(value)) {
            hash = sl_hash(value->numbers, sizeof value->property->value,
                           hash_text(value->name, hash));
        }
    }
    return hash;
}

static sl_element_signature create_signature(const sl_transform *transform, uint64_t shape_hash,
                                             uint64_t appearance_hash) {
    return (sl_element_signature){{HASH_OBJECT(transform->position, 0),
                                   HASH_OBJECT(transform->rotation, 0),
                                   HASH_OBJECT(transform->scale, 0), shape_hash, appearance_hash}};
}

static const sl_element_signature *hash_siblings(sl_element_signature *signatures, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        signatures[i].siblings = HASH_OBJECT(signatures[i].parts, i);
        sum += signatures[i].siblings;
    }
    for (size_t i = 0; i < count; i++) {
        signatures[i].siblings = sum - signatures[i].siblings;
    }
    return signatures;
}

sl_scene_signatures sl_scene_compute_signatures(const sl_scene *scene) {
    sl_element_signature *lights =
        SL_NEW_ARRAY(scene->arena, sl_element_signature, scene->lights.count);
    for (size_t i = 0; i < scene->lights.count; i++) {
        const sl_light *light = &scene->lights.items[i];
        lights[i] = create_signature(&light->transform, HASH_OBJECT(light->range, light->type),
                                     HASH_OBJECT(light->color, HASH_OBJECT(light->intensity, 0)));
    }
    sl_element_signature *objects =
        SL_NEW_ARRAY(scene->arena, sl_element_signature, scene->objects.count);
    for (size_t i = 0; i < scene->objects.count; i++) {
        const sl_object *object = &scene->objects.items[i];
        uint64_t material_hash = 0;
        for (size_t slot = 0; slot < object->materials.count; slot++) {
            material_hash = hash_material(object->materials.items[slot], material_hash);
        }
        objects[i] = create_signature(
            &object->transform,
            object->mesh ? HASH_OBJECT(object->mesh->bounds, object->mesh->index_count) : 0,
            material_hash);
    }
    return (sl_scene_signatures){hash_siblings(lights, scene->lights.count),
                                 hash_siblings(objects, scene->objects.count)};
}

static const sl_element_signature *get_signatures(sl_element_kind kind,
                                                  const sl_scene_signatures *signatures) {
    return kind == SL_ELEMENT_LIGHT ? signatures->lights : signatures->objects;
}

void sl_element_id_set(sl_arena *arena, sl_element_id *element_id, const sl_scene_element *element,
                       const sl_scene_signatures *signatures) {
    element_id->count = 0;
    element_id->kind = element->kind;
    element_id->is_inline = element->is_inline;
    element_id->index = element->index;
    element_id->slot = element->slot;
    if (element->kind == SL_ELEMENT_LIGHT || element->kind == SL_ELEMENT_OBJECT ||
        element->is_inline) {
        element_id->count = list_length(element->kind, element->scene);
        element_id->signature = get_signatures(element->kind, signatures)[element->index];
        keep(arena, &element_id->name, listed_name(element->kind, element->scene, element->index));
    } else if (element->material) {
        keep(arena, &element_id->name, element->material->name);
        keep(arena, &element_id->path, element->material->origin.path);
        keep(arena, &element_id->pointer, element->material->origin.pointer);
    }
}

static sl_scene_element find_material(const sl_element_id *element_id, sl_scene *scene) {
    for (size_t i = 0; i < scene->materials.count; i++) {
        sl_material *material = scene->materials.items[i];
        bool named_alike = strcmp(or_empty(material->name), element_id->name) == 0;
        /* A standalone shader's material has no path, but is the only one. */
        if (strcmp(or_empty(material->origin.path), element_id->path) == 0 &&
            strcmp(or_empty(material->origin.pointer), element_id->pointer) == 0 &&
            (*element_id->path || named_alike || scene->materials.count == 1)) {
            return sl_element_from_material(scene, material);
        }
    }
    return (sl_scene_element){0};
}

static int count_equal_parts(const sl_element_signature *a, const sl_element_signature *b) {
    int count = 0;
    for (size_t i = 0; i < SL_SIGNATURE_PART_COUNT; i++) {
        count += a->parts[i] == b->parts[i];
    }
    return count;
}

/* Returns the index of the item with the same name that is most similar, or the list's length. */
static size_t find_list_item(const sl_element_id *id, const sl_scene *scene,
                             const sl_element_signature *signatures, bool *is_ambiguous) {
    size_t count = list_length(id->kind, scene);
    size_t best_index = count;
    int best_score = -1;
    size_t candidate_count = 0;
    size_t tie_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(listed_name(id->kind, scene, i), id->name) != 0) {
            continue;
        }
        int score = count_equal_parts(&signatures[i], &id->signature);
        candidate_count++;
        tie_count = score > best_score ? 1 : tie_count + (score == best_score);
        if (score > best_score || (score == best_score && i == id->index)) {
            best_index = i;
            best_score = score;
        }
    }
    bool is_identical = best_score == SL_SIGNATURE_PART_COUNT;
    if (candidate_count == 1 && (*id->name || is_identical)) {
        return best_index;
    }
    if (count == id->count && signatures[id->index].siblings == id->signature.siblings) {
        /* No other item changed, so this one was modified or else replaced. */
        int score = count_equal_parts(&signatures[id->index], &id->signature);
        *is_ambiguous = score < SL_SIGNATURE_PART_COUNT - 1;
        return id->index;
    }
    *is_ambiguous =
        !is_identical || (tie_count > 1 && (count != id->count || best_index != id->index));
    return best_index;
}

sl_scene_element sl_element_id_resolve(const sl_element_id *element_id, sl_scene *scene,
                                       const sl_scene_signatures *signatures, bool *is_ambiguous) {
    *is_ambiguous = false;
    if (!scene || element_id->kind == SL_ELEMENT_NONE) {
        return (sl_scene_element){0};
    }
    if (element_id->kind == SL_ELEMENT_WORLD || element_id->kind == SL_ELEMENT_CAMERA) {
        return (sl_scene_element){element_id->kind, scene};
    }
    if (element_id->kind == SL_ELEMENT_MATERIAL && !element_id->is_inline) {
        return find_material(element_id, scene);
    }
    size_t index = signatures
                       ? find_list_item(element_id, scene,
                                        get_signatures(element_id->kind, signatures), is_ambiguous)
                       : element_id->index;
    if (index >= list_length(element_id->kind, scene)) {
        return (sl_scene_element){0};
    }
    if (!element_id->is_inline) {
        return (sl_scene_element){element_id->kind, scene, index};
    }
    sl_scene_element material = sl_element_from_slot(scene, index, element_id->slot);
    return material.is_inline ? material : (sl_scene_element){0};
}
