#include "viewer/session/text_patch.h"

#include "assets/json/material_writer.h"
#include "assets/json/reader.h"
#include "assets/unity/unity.h"
#include "json/edit.h"
#include "json/writer.h"

#include <string.h>

/* A JSON text being changed inside one of its objects. */
typedef struct document {
    sl_arena *arena;
    sl_str text;
    const char *pointer;
} document;

static document inside(const document *json, const char *key) {
    return (document){json->arena, json->text,
                      sl_json_pointer_append(json->arena, json->pointer, key)};
}

static const char *get(const document *json, const char *key) {
    return sl_json_get(json->arena, json->text, inside(json, key).pointer);
}

/* NULL removes the member. */
static void put(document *json, const char *key, const char *value) {
    const char *pointer = inside(json, key).pointer;
    json->text = value ? sl_json_set(json->arena, json->text, pointer, value)
                       : sl_json_remove(json->arena, json->text, pointer);
}

static const char *value_to_json(sl_arena *arena, const sl_editable_property *editable,
                                 vec4s numbers) {
    sl_buf text = {.arena = arena};
    sl_json_writer json = {.out = &text};
    if (sl_editable_get_choices(editable)) {
        sl_json_write_string(&json, NULL, sl_editable_get_choices(editable)[(int)numbers.x]);
    } else if (editable->type == SL_EDITABLE_BOOL) {
        sl_json_write_bool(&json, NULL, numbers.x != 0);
    } else if (editable->type == SL_EDITABLE_NUMBER || editable->type == SL_EDITABLE_QUEUE) {
        sl_json_write_float(&json, NULL, numbers.x);
    } else {
        bool has_alpha = editable->type == SL_EDITABLE_COLOR && numbers.w != 1;
        sl_json_write_floats(&json, NULL, numbers.raw,
                             editable->type == SL_EDITABLE_PAIR ? 2 : 3 + has_alpha);
    }
    return sl_buf_to_str(&text).data;
}

static const char *editable_to_json(sl_arena *arena, const sl_session *session,
                                    const sl_scene_element *element, const char *key) {
    sl_edit_target target = {*element, sl_editable_find(element->kind, key)};
    return value_to_json(arena, target.editable, sl_session_get(session, arena, &target).numbers);
}

/* "ambient" is one color, three, or a word. */
static void patch_ambient(document *json, const sl_session *session, const sl_edit *edit) {
    const sl_scene_element *world = &edit->target.element;
    const char *key = edit->target.editable->key;
    const char *old = get(json, "ambient");
    switch (world->scene->ambient.mode) {
    case SL_AMBIENT_SKY: put(json, "ambient", "\"skybox\""); break;
    case SL_AMBIENT_FLAT:
        put(json, "ambient", editable_to_json(json->arena, session, world, "sky"));
        break;
    case SL_AMBIENT_GRADIENT: {
        static const char *const colors[] = {"sky", "equator", "ground"};
        document ambient = inside(json, "ambient");
        for (size_t i = 0; i < SL_COUNT(colors); i++) {
            if (!old || *old != '{' || strcmp(key, colors[i]) == 0) {
                put(&ambient, colors[i], editable_to_json(json->arena, session, world, colors[i]));
            }
        }
        json->text = ambient.text;
    }
    }
}

static void patch_member(document *json, const sl_session *session, const sl_edit *edit) {
    const sl_scene_element *element = &edit->target.element;
    const sl_editable_property *editable = edit->target.editable;
    if (element->kind == SL_ELEMENT_WORLD && editable->type != SL_EDITABLE_BOOL) {
        patch_ambient(json, session, edit);
        return;
    }
    bool is_perspective = strcmp(editable->key, "orthoSize") == 0 && edit->value.numbers.x == 0;
    put(json, editable->key,
        is_perspective ? NULL : value_to_json(json->arena, editable, edit->value.numbers));

    /* Without "position" a camera frames the objects, and "lookAt" turns as its element moves. The
     * file must give the pose that was on screen. */
    bool poses = editable->type == SL_EDITABLE_ROTATION || strcmp(editable->key, "position") == 0;
    if (element->kind == SL_ELEMENT_CAMERA && editable->type != SL_EDITABLE_COLOR &&
        !get(json, "position")) {
        static const char *const framed[] = {"position", "near", "far"};
        for (size_t i = 0; i < SL_COUNT(framed); i++) {
            put(json, framed[i], editable_to_json(json->arena, session, element, framed[i]));
        }
        poses = true;
    }
    if (poses && get(json, "lookAt")) {
        put(json, "rotation", editable_to_json(json->arena, session, element, "rotation"));
        put(json, "lookAt", NULL);
    }
}

static void patch_keywords(document *json, const sl_scene_element *element) {
    sl_edit_target target = {*element, sl_editable_get_material_part(SL_PART_KEYWORDS)};
    sl_string_list keywords =
        sl_keywords_split_text(json->arena, sl_edit_target_get(json->arena, &target).text);
    sl_buf text = {.arena = json->arena};
    sl_json_write_strings(&(sl_json_writer){.out = &text}, NULL, keywords.items, keywords.count);
    put(json, "keywords", keywords.count ? sl_buf_to_str(&text).data : NULL);
}

/* A listed keyword would stay on after its toggle went off. */
static void drop_disabled_keywords(document *json, const sl_material *material) {
    document list = inside(json, "keywords");
    for (int i = 0; get(&list, sl_format(json->arena, "%d", i));) {
        const char *index = sl_format(json->arena, "%d", i);
        const char *quoted = get(&list, index);
        if (sl_string_list_contains(
                &material->keywords,
                sl_str_copy(json->arena, (sl_str){quoted + 1, strlen(quoted) - 2}))) {
            i++;
        } else {
            put(&list, index, NULL);
        }
    }
    json->text = list.text;
}

static void patch_property(document *json, const sl_edit *edit, const char *path) {
    const sl_editable_property *editable = edit->target.editable;
    const sl_value *value = sl_edit_target_find_value(&edit->target);
    document properties = inside(json, "properties");
    document texture = inside(&properties, value->name);
    const char *old = get(&properties, value->name);
    if (old && *old == '{' && editable->type != SL_EDITABLE_FILE) {
        put(&texture, editable->key, value_to_json(json->arena, editable, edit->value.numbers));
        if (editable == sl_editable_get_material_part(SL_PART_WRAP)) {
            put(&texture, "wrapU", NULL);
            put(&texture, "wrapV", NULL);
        }
        json->text = texture.text;
    } else if (value->texture_path && get(&texture, "file")) {
        sl_buf quoted = {.arena = json->arena};
        const char *directory = sl_path_get_directory(json->arena, path);
        sl_json_add_string(&quoted,
                           sl_path_to_relative(json->arena, directory, value->texture_path));
        put(&texture, "file", sl_buf_to_str(&quoted).data);
        json->text = texture.text;
    } else {
        put(&properties, value->name, sl_value_to_json(json->arena, value, path));
        json->text = properties.text;
    }
    drop_disabled_keywords(json, edit->target.element.material);
}

/* Also removes the properties and keywords that the new shader does not have. */
static void patch_shader(document *json, const sl_scene_element *element, const char *path) {
    sl_arena *arena = json->arena;
    const sl_material *material = element->material;
    const char *saved_text = sl_material_to_json(arena, material, path, SL_WRITE_CHANGED_VALUES);
    document saved = {arena, sl_str_from_cstring(saved_text), ""};
    document saved_properties = inside(&saved, "properties");
    put(json, "shader", get(&saved, "shader"));
    const char *old_text = get(json, "properties");
    sl_diags *ignored = sl_diags_create(); /* the entire document has been parsed */
    const sl_json *old =
        old_text ? sl_json_parse(
                       arena, sl_source_create(arena, path, sl_str_from_cstring(old_text)), ignored)
                 : NULL;
    sl_diags_destroy(ignored);
    document properties = inside(json, "properties");
    for (uint32_t i = 0; old && old->kind == SL_JSON_OBJECT && i < old->count; i++) {
        const sl_value *value = sl_values_find_by_key(&material->values, old->items[i].key);
        if (!value || !get(&saved_properties, value->name)) {
            put(&properties, old->items[i].key, NULL);
        }
    }
    json->text = properties.text;
    patch_keywords(json, element);
}

static sl_unity_edit unity_value(const sl_value *value) {
    sl_property_type type = value->property->type;
    sl_unity_edit change = {SL_UNITY_EDIT_FLOAT, value->name};
    if (value->kind == SL_VALUE_TEXTURE) {
        change.kind = SL_UNITY_EDIT_TILING;
    } else if (type == SL_PROPERTY_COLOR || type == SL_PROPERTY_VECTOR) {
        change.kind = SL_UNITY_EDIT_COLOR;
    } else if (value->property->is_integer) {
        change.kind = SL_UNITY_EDIT_INTEGER;
    }
    memcpy(change.numbers.raw, value->numbers, sizeof change.numbers.raw);
    return change;
}

static sl_unity_edit unity_queue(const sl_material *material) {
    int queue = material->queue == material->shader->queue ? -1 : material->queue;
    return (sl_unity_edit){SL_UNITY_EDIT_QUEUE, .queue = queue};
}

static sl_unity_edit unity_keywords(const sl_material *material) {
    return (sl_unity_edit){SL_UNITY_EDIT_KEYWORDS, .keywords = material->keywords};
}

typedef SL_LIST(sl_unity_edit) unity_edits;

/* A .mat stores what its values imply too: keywords, and the Standard shader's blending and queue.
 * They are found by taking the edit back on a copy. */
static void add_derived_changes(sl_arena *arena, const sl_edit *edit, unity_edits *changes) {
    const sl_material *now = edit->target.element.material;
    sl_material *before = sl_material_copy(arena, now);
    sl_value *value = sl_values_find(&before->values, edit->target.property);
    if (edit->target.editable->type == SL_EDITABLE_FILE) {
        value->texture.image = NULL;
        value->texture_path = edit->loaded.text;
    } else {
        memcpy(value->numbers, edit->loaded.numbers.raw, sizeof edit->loaded.numbers.raw);
    }
    sl_material_update_keywords(arena, before, value);

    for (size_t i = 0; i < now->values.count; i++) {
        if (&before->values.items[i] != value &&
            before->values.items[i].numbers[0] != now->values.items[i].numbers[0]) {
            SL_PUSH(arena, changes, unity_value(&now->values.items[i]));
        }
    }
    if (before->queue != now->queue) {
        SL_PUSH(arena, changes, unity_queue(now));
    }
    if (before->disabled_passes.count != now->disabled_passes.count) {
        SL_PUSH(arena, changes,
                (sl_unity_edit){SL_UNITY_EDIT_DISABLED_PASSES, .keywords = now->disabled_passes});
    }
    bool same_keywords = before->keywords.count == now->keywords.count;
    for (size_t i = 0; i < now->keywords.count; i++) {
        same_keywords &= sl_string_list_contains(&before->keywords, now->keywords.items[i]);
    }
    if (!same_keywords) {
        SL_PUSH(arena, changes, unity_keywords(now));
    }
}

static sl_str patch_mat(sl_str text, const sl_edit *edit, const char *path, sl_diags *diags) {
    sl_arena *arena = diags->arena;
    const sl_material *material = edit->target.element.material;
    const sl_value *value = sl_edit_target_find_value(&edit->target);
    sl_editable_type type = edit->target.editable->type;
    unity_edits changes = {0};
    if (type == SL_EDITABLE_SHADER) {
        SL_PUSH(arena, &changes, (sl_unity_edit){SL_UNITY_EDIT_SHADER, .shader = material->shader});
        SL_PUSH(arena, &changes, unity_keywords(material));
        SL_PUSH(arena, &changes, unity_queue(material));
    } else if (!value) {
        SL_PUSH(arena, &changes,
                type == SL_EDITABLE_QUEUE ? unity_queue(material) : unity_keywords(material));
    } else if (type == SL_EDITABLE_FILE) {
        SL_PUSH(arena, &changes,
                (sl_unity_edit){SL_UNITY_EDIT_TEXTURE, value->name,
                                .texture_path = value->texture_path});
    } else {
        SL_PUSH(arena, &changes, unity_value(value));
    }
    if (type == SL_EDITABLE_FILE || type == SL_EDITABLE_VALUE) {
        add_derived_changes(arena, edit, &changes);
    }
    for (size_t i = 0; i < changes.count && text.data; i++) {
        text = sl_unity_edit_material(arena, path, text, &changes.items[i], diags);
    }
    return text;
}

sl_str sl_text_patch_apply_edit(const sl_session *session, sl_str text, const sl_edit *edit,
                                sl_diags *diags) {
    const sl_edit_target *target = &edit->target;
    sl_origin origin = sl_element_get_origin(&target->element, session->kind);
    if (target->element.material && sl_material_is_unity(target->element.material)) {
        return patch_mat(text, edit, origin.path, diags);
    }
    /* Every step parses the whole text again, which a large scene should not pile up. */
    document json = {sl_arena_create(), text, origin.pointer};
    const sl_json *root =
        sl_json_parse(json.arena, sl_source_create(json.arena, origin.path, text), diags);
    if (!root) {
        json.text.data = NULL;
    } else if (target->property) {
        patch_property(&json, edit, origin.path);
    } else if (target->editable->type == SL_EDITABLE_SHADER) {
        patch_shader(&json, &target->element, origin.path);
    } else if (target->editable->type == SL_EDITABLE_KEYWORDS) {
        patch_keywords(&json, &target->element);
    } else {
        patch_member(&json, session, edit);
    }
    text = (sl_str){json.text.data ? sl_str_copy(diags->arena, json.text) : NULL, json.text.length};
    sl_arena_destroy(json.arena);
    return text;
}
