/* FBX materials, mapped to the Standard shader. */
#include "assets/model/fbx/objects.h"
#include "assets/model/text_encoding.h"

#include <string.h>

enum { MODE_TRANSPARENT = 3 }; /* Standard's _Mode */

/* By the suffix of the material's property, which Maya and 3ds Max prefix with their names. */
static const struct {
    const char *suffix, *property;
    sl_import_type type;
} texture_slots[] = {
    {"DiffuseColor", "_MainTex"},
    {"|baseColor", "_MainTex"},
    {"|base_color_map", "_MainTex"},
    {"|TEX_color_map", "_MainTex"},
    {"NormalMap", "_BumpMap", SL_IMPORT_NORMAL},
    {"|normalCamera", "_BumpMap", SL_IMPORT_NORMAL},
    {"|TEX_normal_map", "_BumpMap", SL_IMPORT_NORMAL},
    {"EmissiveColor", "_EmissionMap"},
};

/* An ASCII file has base64 text, possibly in several strings. */
static sl_str read_content(sl_fbx_reader *reader, sl_fbx_record *content) {
    if (!content->has_raw_bytes) {
        sl_buf text = {.arena = reader->scratch};
        for (size_t i = 0; i < content->texts.count; i++) {
            sl_buf_add_str(&text, content->texts.items[i]);
        }
        content->texts.items[0] = sl_base64_decode(reader->arena, sl_buf_to_str(&text));
        content->has_raw_bytes = true;
    }
    return content->texts.items[0];
}

static void set_texture(sl_fbx_reader *reader, sl_model_material *material, const char *property,
                        sl_import_type type, const sl_fbx_object *source) {
    if (sl_fbx_has_class(source, "LayeredTexture") && source->connections.count) {
        source = source->connections.items[0].source;
    }
    if (!sl_fbx_has_class(source, "Texture") || !sl_fbx_consume_budget(reader, source->record)) {
        return;
    }
    sl_str name = sl_fbx_get_text(sl_fbx_find_child(source->record, "RelativeFilename"), 0);
    sl_fbx_record *content = sl_map_get(&reader->embedded_files, name);
    name = name.length ? name : sl_fbx_get_text(sl_fbx_find_child(source->record, "FileName"), 0);
    sl_model_texture texture = {
        .name = sl_str_copy(reader->arena, name),
        .bytes = content ? read_content(reader, content) : (sl_str){0},
        .import.type = type,
        .sampler.is_data = type != SL_IMPORT_DEFAULT,
    };
    vec3s scale = sl_fbx_get_vector_property(source, "Scaling", 1);
    vec3s offset = sl_fbx_get_vector_property(source, "Translation", 0);
    if (name.length || content) {
        sl_model_material_set_texture(reader->arena, material, property, texture,
                                      (vec4s){{scale.x, scale.y, offset.x, offset.y}});
    }
}

static vec4s read_color(const sl_fbx_reader *reader, const sl_fbx_object *source, const char *name,
                        const char *factor_name, double default_value) {
    double factor = reader->is_version_7 ? sl_fbx_get_number_property(source, factor_name, 1) : 1;
    return glms_vec4(
        glms_vec3_scale(sl_fbx_get_vector_property(source, name, default_value), (float)factor), 1);
}

static sl_model_material read_material(sl_fbx_reader *reader, const sl_fbx_object *source) {
    sl_model_material material = {sl_fbx_get_name(reader, source)};
    vec4s color = read_color(reader, source, "DiffuseColor", "DiffuseFactor", 1);
    /* Some exporters write an opacity of 0 for every material. */
    float opacity = (float)sl_fbx_get_number_property(source, "Opacity", 1);
    if (opacity > 0 && opacity < 1) {
        color.w = opacity;
        sl_model_material_set_float(reader->arena, &material, "_Mode", MODE_TRANSPARENT);
    }
    sl_model_material_set_vector(reader->arena, &material, "_Color", color);
    sl_model_material_set_vector(reader->arena, &material, "_EmissionColor",
                                 read_color(reader, source, "EmissiveColor", "EmissiveFactor", 0));
    for (size_t i = 0; i < source->connections.count; i++) {
        const sl_fbx_connection *connection = &source->connections.items[i];
        const char *property = sl_str_copy(reader->scratch, connection->property);
        for (size_t j = 0; j < SL_COUNT(texture_slots); j++) {
            if (sl_ends_with_nocase(property, texture_slots[j].suffix)) {
                set_texture(reader, &material, texture_slots[j].property, texture_slots[j].type,
                            connection->source);
            }
        }
    }
    return material;
}

/* Before version 7, textures belong to the Model, and each polygon names a material and a texture.
 */
static void read_polygon_textures(sl_fbx_reader *reader, const sl_fbx_object *model_object,
                                  const sl_material_indices *materials) {
    SL_LIST(const sl_fbx_object *) textures = {0};
    for (size_t i = 0; i < model_object->connections.count; i++) {
        if (sl_fbx_has_class(model_object->connections.items[i].source, "Texture")) {
            SL_PUSH(reader->scratch, &textures, model_object->connections.items[i].source);
        }
    }
    const sl_fbx_record *geometry = model_object->geometry->record;
    const sl_fbx_record *material_indices =
        sl_fbx_find_child(sl_fbx_find_child(geometry, "LayerElementMaterial"), "Materials");
    const sl_fbx_record *texture_indices =
        sl_fbx_find_child(sl_fbx_find_child(geometry, "LayerElementTexture"), "TextureId");
    for (size_t i = 0; textures.count && texture_indices && i < texture_indices->numbers.count;
         i++) {
        uint32_t slot;
        uint32_t texture;
        if (sl_fbx_get_index(material_indices, i, materials->count, &slot) &&
            sl_fbx_get_index(texture_indices, i, textures.count, &texture)) {
            sl_model_material *material = &reader->model->materials.items[materials->items[slot]];
            if (!sl_model_material_find(material, "_MainTex")) {
                set_texture(reader, material, "_MainTex", SL_IMPORT_DEFAULT,
                            textures.items[texture]);
            }
        }
    }
}

void sl_fbx_read_materials(sl_fbx_reader *reader, const sl_fbx_object *model_object) {
    sl_imported_model *model = reader->model;
    sl_material_indices *materials = &model->nodes.items[model_object->index].materials;
    for (size_t i = 0; i < model_object->connections.count; i++) {
        sl_fbx_object *source = model_object->connections.items[i].source;
        if (!sl_fbx_has_class(source, "Material")) {
            continue;
        }
        if (source->index < 0) {
            source->index = (int)model->materials.count;
            SL_PUSH(reader->arena, &model->materials, read_material(reader, source));
        }
        SL_PUSH(reader->arena, materials, (uint32_t)source->index);
    }
    if (!reader->is_version_7) {
        read_polygon_textures(reader, model_object, materials);
    }
}
