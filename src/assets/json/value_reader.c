/* Numbers, colors and textures for properties and globals; declared in reader.h. */
#include "assets/importers.h"
#include "assets/json/format.h"
#include "assets/json/reader.h"

#include <string.h>

static const char tiling_suffix[] = "_ST";

static void read_faces(sl_json_reader *reader, const sl_json *faces, sl_value *value) {
    sl_loader *loader = reader->loader;
    if (faces->kind != SL_JSON_ARRAY || faces->count != SL_CUBE_FACE_COUNT) {
        sl_json_report_invalid_value(faces, "six paths: +X, -X, +Y, -Y, +Z, -Z", loader->diags);
        return;
    }
    const char **paths = SL_NEW_ARRAY(loader->scene->arena, const char *, SL_CUBE_FACE_COUNT);
    bool found = true;
    for (int i = 0; i < SL_CUBE_FACE_COUNT; i++) {
        paths[i] = sl_read_path(reader, &faces->items[i], "image");
        found = found && paths[i];
    }
    if (found) {
        value->face_paths = paths;
        value->texture.image = sl_load_cube(loader, paths, &value->import, faces->at);
    }
}

static void read_file(sl_json_reader *reader, const sl_json *file, sl_value *value) {
    sl_loader *loader = reader->loader;
    bool is_none = file->kind == SL_JSON_NULL || (file->kind == SL_JSON_STRING && !*file->string);
    const char *path = value->texture_path = is_none ? NULL : sl_read_path(reader, file, "image");
    bool is_missing = !path && !is_none && file->kind == SL_JSON_STRING;
    value->missing_texture = is_missing ? sl_strdup(loader->scene->arena, file->string) : NULL;
    const sl_importer *importer = sl_importer_get(sl_str_from_cstring(path ? path : ""));
    if (importer->import_texture && value->import.shape == SL_IMAGE_CUBE) {
        value->texture.image = importer->import_texture(loader, path, file->at).image;
    } else if (path) {
        sl_load_image_deferred(loader, path, &value->import, file->at, &value->texture.image);
    }
}

static bool read_texture_settings(const sl_json *object, bool any_shape,
                                  sl_texture_fields_desc *desc, sl_diags *diags) {
    sl_image_shape required = desc->import.shape;
    if (!sl_json_read_fields(object, sl_texture_fields, desc, diags)) {
        return false;
    }
    if (sl_json_find_member(object, "wrap")) {
        desc->texture.wrap_u =
            sl_json_find_member(object, "wrapU") ? desc->texture.wrap_u : desc->wrap;
        desc->texture.wrap_v =
            sl_json_find_member(object, "wrapV") ? desc->texture.wrap_v : desc->wrap;
    }
    if (desc->faces && desc->file) {
        sl_diag_error(diags, SL_E_BAD_VALUE, desc->faces->key_span,
                      "specify 'file' or 'faces', not both");
        return false;
    }
    desc->import.shape = desc->faces ? SL_IMAGE_CUBE : desc->import.shape;
    const char *const *names = sl_json_find_field(sl_texture_fields, "shape")->words;
    if (!any_shape && desc->import.shape != required) {
        sl_diag_error(diags, SL_E_TYPE, object->at, "'%s' expects a %s texture, got %s",
                      object->key, names[required], names[desc->import.shape]);
        return false;
    }
    return true;
}

static void read_texture(sl_json_reader *reader, const sl_json *json, bool any_shape,
                         sl_value *value) {
    sl_diags *diags = reader->loader->diags;
    sl_texture_fields_desc desc = sl_texture_fields_from_value(value);
    if (json->kind == SL_JSON_STRING || json->kind == SL_JSON_NULL) {
        desc.file = json;
    } else if (!sl_json_expect(json, SL_JSON_OBJECT, "an image's path, a texture object or null",
                               diags) ||
               !read_texture_settings(json, any_shape, &desc, diags)) {
        return;
    }
    sl_texture_fields_apply(&desc, value);
    if (desc.file || desc.faces) {
        value->texture.image = NULL;
        value->texture_path = NULL;
        value->face_paths = NULL;
        desc.file ? read_file(reader, desc.file, value) : read_faces(reader, desc.faces, value);
    }
}

static sl_value create_texture_value(sl_arena *arena, const char *name) {
    sl_value value = sl_value_create_default(
        arena, &(sl_property){.name = name, .type = SL_PROPERTY_2D, .default_texture = ""});
    value.property = NULL;
    return value;
}

sl_texture sl_read_texture(sl_json_reader *reader, const sl_json *value, sl_image_shape shape,
                           sl_wrap wrap) {
    sl_value result = create_texture_value(reader->scratch, "");
    result.import.shape = shape;
    result.texture.wrap_u = result.texture.wrap_v = wrap;
    read_texture(reader, value, false, &result);
    sl_load_finish(reader->loader);
    return result.texture;
}

static void read_numbers(const sl_json *member, sl_value *value, sl_diags *diags) {
    sl_property_type type = value->property->type;
    vec4s numbers = GLMS_VEC4_ZERO;
    bool ok = true;
    if (type == SL_PROPERTY_COLOR ||
        (type == SL_PROPERTY_VECTOR && member->kind == SL_JSON_STRING)) {
        ok = value->kind == SL_VALUE_COLOR ? sl_json_read_color(member, &numbers, diags)
                                           : sl_json_read_hdr_color(member, &numbers, diags);
    } else if (type == SL_PROPERTY_VECTOR) {
        ok = sl_json_read_floats(member, 1, 4, numbers.raw, diags);
    } else if (member->kind == SL_JSON_BOOL) {
        numbers.x = member->boolean;
    } else {
        ok = sl_json_read_field(member, &(sl_json_field){.kind = SL_FIELD_NUMBER}, numbers.raw,
                                diags);
    }
    if (ok) {
        memcpy(value->numbers, numbers.raw, sizeof numbers.raw);
    }
}

static void append_numbers(sl_arena *arena, const sl_json *json, sl_value *value, sl_diags *diags) {
    sl_buffer_number number = {0};
    float checked = 0;
    if (json->kind == SL_JSON_ARRAY && json->count) {
        for (uint32_t i = 0; i < json->count; i++) {
            append_numbers(arena, &json->items[i], value, diags);
        }
        return;
    }
    if (json->kind == SL_JSON_BOOL) {
        number.value = json->boolean;
    } else {
        sl_json_read_field(json, &(sl_json_field){.kind = SL_FIELD_NUMBER}, &checked, diags);
        number.value = json->kind == SL_JSON_NUMBER ? json->number : 0;
        number.is_float =
            strspn(json->at.source->text.data + json->at.offset, "-0123456789") < json->at.length;
    }
    SL_PUSH(arena, &value->buffer_numbers, number);
}

/* For uniforms, a number or a list of up to four is one row of four floats. In any other list, each
 * item starts a new row. */
static void read_rows(sl_arena *arena, const sl_json *json, sl_value *value, sl_diags *diags) {
    bool is_list = json->kind == SL_JSON_ARRAY && json->count;
    bool has_rows = is_list && (json->count > 4 || json->items[0].kind == SL_JSON_ARRAY);
    SL_LIST(float) numbers = {0};
    for (uint32_t i = 0; i < (has_rows ? json->count : 1); i++) {
        const sl_json *row = has_rows ? &json->items[i] : json;
        size_t first = value->buffer_numbers.count;
        append_numbers(arena, row, value, diags);
        value->buffer_numbers.items[first].starts_element = has_rows && row->kind == SL_JSON_ARRAY;
        for (size_t k = first; k < value->buffer_numbers.count || numbers.count % 4; k++) {
            SL_PUSH(arena, &numbers,
                    k < value->buffer_numbers.count ? (float)value->buffer_numbers.items[k].value
                                                    : 0);
        }
    }
    value->numbers = numbers.items;
    value->number_count = numbers.count;
}

/* Nothing declares a global's type, so the form of its value does. */
static void read_global(sl_json_reader *reader, const sl_json *member, sl_value *value) {
    sl_arena *arena = reader->loader->scene->arena;
    bool is_color = member->kind == SL_JSON_STRING && member->string[0] == '#';
    if (!is_color && (member->kind == SL_JSON_STRING || member->kind == SL_JSON_OBJECT)) {
        *value =
            value->kind == SL_VALUE_TEXTURE ? *value : create_texture_value(arena, value->name);
        read_texture(reader, member, true, value);
    } else if (is_color) {
        vec4s color = GLMS_VEC4_ZERO;
        sl_json_read_color(member, &color, reader->loader->diags);
        *value = (sl_value){value->name, SL_VALUE_COLOR, .number_count = 4,
                            .numbers = sl_copy(arena, color.raw, 4, sizeof(float))};
    } else {
        *value = (sl_value){value->name, SL_VALUE_NUMBERS};
        read_rows(arena, member, value, reader->loader->diags);
    }
}

sl_value *sl_values_find_by_key(const sl_values *values, const char *name) {
    sl_value *exact = sl_values_find(values, name);
    for (size_t i = 0; !exact && i < values->count; i++) {
        sl_value *value = &values->items[i];
        if (value->kind == SL_VALUE_TEXTURE && sl_starts_with(name, value->name) &&
            strcmp(name + strlen(value->name), tiling_suffix) == 0) {
            return value;
        }
    }
    return exact;
}

void sl_read_value(sl_json_reader *reader, const sl_json *member, sl_value *value) {
    if (strcmp(member->key, value->name) != 0) {
        sl_json_read_floats(member, 2, 4, value->numbers, reader->loader->diags);
    } else if (!value->property) {
        read_global(reader, member, value);
    } else if (value->kind == SL_VALUE_TEXTURE) {
        read_texture(reader, member, value->property->type == SL_PROPERTY_ANY_TEXTURE, value);
    } else {
        read_numbers(member, value, reader->loader->diags);
    }
}

static bool is_first_use(sl_json_reader *reader, sl_map *seen, const sl_json *member) {
    if (sl_map_get(seen, sl_str_from_cstring(member->key))) {
        sl_json_report_duplicate_key(member, reader->loader->diags);
        return false;
    }
    sl_map_put(reader->scratch, seen, sl_str_from_cstring(member->key), seen);
    return true;
}

static void report_unknown_property(const sl_json *member, const sl_shader *shader,
                                    sl_diags *diags) {
    sl_diag *diag =
        sl_diag_error(diags, SL_E_UNKNOWN_NAME, member->key_span,
                      "the shader '%s' has no property '%s'", shader->name, member->key);
    sl_suggestion nearest = {.wanted = sl_str_from_cstring(member->key)};
    for (size_t i = 0; diag && i < shader->properties.count; i++) {
        sl_suggestion_add_candidate(&nearest,
                                    sl_str_from_cstring(shader->properties.items[i].name));
    }
    sl_diag_suggest(diag, &nearest);
    if (!nearest.best.length) {
        sl_diag_help(diag,
                     "a uniform that is not among the Properties is set in a scene's 'globals'");
    }
}

void sl_read_values(sl_json_reader *reader, const sl_json *object, sl_material *material) {
    sl_diags *diags = reader->loader->diags;
    sl_map seen = {0};
    bool is_object = sl_json_expect(object, SL_JSON_OBJECT, "an object", diags);
    for (uint32_t i = 0; is_object && i < object->count; i++) {
        const sl_json *member = &object->items[i];
        sl_value *value = sl_values_find_by_key(&material->values, member->key);
        if (!value) {
            report_unknown_property(member, material->shader, diags);
        } else if (is_first_use(reader, &seen, member)) {
            sl_read_value(reader, member, value);
        }
    }
}

void sl_read_globals(sl_json_reader *reader, const sl_json *object, sl_values *globals) {
    sl_arena *arena = reader->loader->scene->arena;
    if (!sl_json_expect(object, SL_JSON_OBJECT, "an object", reader->loader->diags)) {
        return;
    }
    sl_map seen = {0};
    SL_RESERVE(arena, globals, object->count); /* queued images point into it */
    for (uint32_t i = 0; i < object->count; i++) {
        if (is_first_use(reader, &seen, &object->items[i])) {
            SL_PUSH(arena, globals, (sl_value){.name = sl_strdup(arena, object->items[i].key)});
            read_global(reader, &object->items[i], &globals->items[globals->count - 1]);
        }
    }
}
