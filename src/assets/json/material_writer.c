#include "assets/json/material_writer.h"

#include "assets/json/format.h"
#include "base/embedded.h"
#include "json/writer.h"

#include <string.h>

static const char *get_relative_path(sl_arena *arena, const char *json_path, const char *path) {
    return sl_path_to_relative(arena, sl_path_get_directory(arena, json_path), path);
}

static size_t get_field_size(const sl_json_field *field) {
    return field->kind == SL_FIELD_BOOL ? sizeof(bool) : sizeof(int) * SL_MAX(field->count, 1);
}

static void write_field(sl_json_writer *json, const sl_json_field *field, const void *value) {
    const int *integers = value;
    if (field->kind == SL_FIELD_BOOL) {
        sl_json_write_bool(json, field->key, *(const bool *)value);
    } else if (field->kind == SL_FIELD_ENUM) {
        sl_json_write_string(json, field->key, field->words[*integers]);
    } else if (field->kind == SL_FIELD_INTEGER && field->count) {
        sl_json_write_floats(json, field->key, (float[]){integers[0], integers[1]}, 2);
    } else if (field->kind == SL_FIELD_INTEGER) {
        sl_json_write_integer(json, field->key,
                              (int64_t)glm_clamp(*integers, field->min, field->max));
    } else if (field->count) {
        sl_json_write_floats(json, field->key, value, field->count);
    } else {
        sl_json_write_float(json, field->key, *(const float *)value);
    }
}

/* Writes the settings that differ from a fresh value's, and returns how many there are. */
static int write_settings(sl_json_writer *json, const sl_value *value) {
    static const sl_property global = {.type = SL_PROPERTY_2D, .default_texture = ""};
    sl_value fresh =
        sl_value_create_default(json->out->arena, value->property ? value->property : &global);
    sl_texture_fields_desc plain = sl_texture_fields_from_value(&fresh);
    sl_texture_fields_desc desc = sl_texture_fields_from_value(value);
    plain.texture.wrap_u = plain.texture.wrap_v = desc.wrap; /* "wrap" sets both */
    if (desc.type != SL_TEXTURE_HEIGHT) {
        desc.import.height_strength = plain.import.height_strength;
    }
    if (value->face_paths ||
        (value->property && value->property->type != SL_PROPERTY_ANY_TEXTURE)) {
        desc.import.shape = plain.import.shape;
    }
    int count = 0;
    for (const sl_json_field *field = sl_texture_fields; field->key; field++) {
        const char *setting = (const char *)&desc + field->offset;
        if (field->kind != SL_FIELD_CUSTOM &&
            memcmp(setting, (const char *)&plain + field->offset, get_field_size(field)) != 0) {
            write_field(json, field, setting);
            count++;
        }
    }
    return count;
}

static void write_texture(sl_json_writer *json, const char *key, const sl_value *value,
                          const char *json_path) {
    sl_arena *arena = json->out->arena;
    const char *file =
        value->texture_path ? get_relative_path(arena, json_path, value->texture_path) : NULL;
    sl_json_writer trial = {.out = &(sl_buf){.arena = arena}};
    if (!value->face_paths && !write_settings(&trial, value)) {
        sl_json_write_string(json, key, file);
        return;
    }
    sl_json_begin_object(json, key);
    if (value->face_paths) {
        const char *faces[SL_CUBE_FACE_COUNT];
        for (int i = 0; i < SL_CUBE_FACE_COUNT; i++) {
            faces[i] = get_relative_path(arena, json_path, value->face_paths[i]);
        }
        sl_json_write_strings(json, "faces", faces, SL_CUBE_FACE_COUNT);
    } else if (file) {
        sl_json_write_string(json, "file", file);
    }
    write_settings(json, value);
    sl_json_end_object(json);
}

static void write_value(sl_json_writer *json, const char *key, const sl_value *value,
                        const char *json_path) {
    const sl_property *property = value->property;
    if (value->kind == SL_VALUE_TEXTURE) {
        write_texture(json, key, value, json_path);
    } else if (property && property->type != SL_PROPERTY_COLOR &&
               property->type != SL_PROPERTY_VECTOR) {
        sl_json_write_float(json, key, value->numbers[0]);
    } else {
        sl_json_write_floats(json, key, value->numbers, 4);
    }
}

const char *sl_value_to_json(sl_arena *arena, const sl_value *value, const char *json_path) {
    sl_buf text = {.arena = arena};
    write_value(&(sl_json_writer){.out = &text}, NULL, value, json_path);
    return sl_buf_to_str(&text).data;
}

static bool is_default(sl_arena *arena, const sl_value *value, const char *json_path) {
    sl_value fresh = sl_value_create_default(arena, value->property);
    return strcmp(sl_value_to_json(arena, value, json_path),
                  sl_value_to_json(arena, &fresh, json_path)) == 0;
}

static void write_names(sl_json_writer *json, const char *key, const sl_string_list *names,
                        const sl_string_list *implied) {
    sl_string_list written = {0};
    for (size_t i = 0; i < names->count; i++) {
        if (!sl_string_list_contains(implied, names->items[i])) {
            SL_PUSH(json->out->arena, &written, names->items[i]);
        }
    }
    if (written.count) {
        sl_json_write_strings(json, key, written.items, written.count);
    }
}

const char *sl_material_to_json(sl_arena *arena, const sl_material *material, const char *json_path,
                                sl_material_detail detail) {
    /* What the values imply is left out, so that it follows them when the file is edited. */
    const sl_shader *shader = material->shader;
    sl_material *implied = sl_material_copy(arena, material);
    implied->keywords = (sl_string_list){0};
    implied->queue = shader->queue;
    sl_material_derive_keywords(arena, implied);

    sl_buf text = {.arena = arena};
    sl_json_writer json = {.out = &text, .line_depth = 2};
    sl_json_begin_object(&json, NULL);
    sl_json_write_string(&json, "shader",
                         sl_path_is_embedded(shader->path)
                             ? shader->name
                             : get_relative_path(arena, json_path, shader->path));
    write_names(&json, "keywords", &material->keywords, &implied->keywords);
    if (material->queue != implied->queue) {
        sl_json_write_integer(&json, "queue", material->queue);
    }
    write_names(&json, "disabledPasses", &material->disabled_passes, &(sl_string_list){0});
    sl_json_begin_object(&json, "properties");
    for (size_t i = 0; i < material->values.count; i++) {
        const sl_value *value = &material->values.items[i];
        bool is_first = sl_values_find(&material->values, value->name) == value;
        if (is_first && (detail == SL_WRITE_ALL_VALUES || !is_default(arena, value, json_path))) {
            write_value(&json, value->name, value, json_path);
        }
    }
    sl_json_end_object(&json);
    sl_json_end_object(&json);
    sl_buf_add_char(&text, '\n');
    return sl_buf_to_str(&text).data;
}
