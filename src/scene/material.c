#include "scene/material.h"

#include <string.h>

sl_value *sl_values_find(const sl_values *values, const char *name) {
    const sl_shader *shader = values->shader;
    const sl_property *property =
        shader ? sl_map_get(&shader->properties_by_name, sl_str_from_cstring(name)) : NULL;
    if (property) {
        return &values->items[property - shader->properties.items];
    }
    for (size_t i = shader ? shader->properties.count : 0; i < values->count; i++) {
        if (strcmp(values->items[i].name, name) == 0) {
            return &values->items[i];
        }
    }
    return NULL;
}

sl_image_shape sl_property_get_image_shape(const sl_property *property) {
    switch (property->type) {
    case SL_PROPERTY_3D: return SL_IMAGE_3D;
    case SL_PROPERTY_CUBE:
    case SL_PROPERTY_CUBE_ARRAY: return SL_IMAGE_CUBE;
    case SL_PROPERTY_2D_ARRAY: return SL_IMAGE_2D_ARRAY;
    default: return SL_IMAGE_2D;
    }
}

sl_value sl_value_create_default(sl_arena *arena, const sl_property *property) {
    sl_value value = {.name = property->name, .property = property, .number_count = 4};
    if (sl_property_is_texture(property)) {
        value.kind = SL_VALUE_TEXTURE;
        value.numbers = sl_copy(arena, (float[]){1, 1, 0, 0}, 4, sizeof(float));
        value.import.shape = sl_property_get_image_shape(property);
        value.import.height_strength = SL_DEFAULT_HEIGHT_STRENGTH;
        /* Decoding a normal map from sRGB is never what anyone wants. */
        value.texture.is_data = sl_property_find_attribute(property, "Normal") ||
                                strcmp(property->default_texture, "bump") == 0;
        return value;
    }
    bool is_srgb = property->type == SL_PROPERTY_COLOR
                       ? !sl_property_find_attribute(property, "HDR")
                       : !!sl_property_find_attribute(property, "Gamma");
    value.kind = is_srgb ? SL_VALUE_COLOR : SL_VALUE_NUMBERS;
    value.numbers = sl_copy(arena, property->value, 4, sizeof(float));
    return value;
}

sl_material *sl_material_create(sl_arena *arena, sl_shader *shader) {
    sl_material *material = SL_NEW(arena, sl_material);
    *material = (sl_material){.name = shader->name, .shader = shader, .queue = shader->queue};
    material->values.shader = shader;
    SL_RESERVE(arena, &material->values, shader->properties.count);
    for (size_t i = 0; i < shader->properties.count; i++) {
        SL_PUSH(arena, &material->values,
                sl_value_create_default(arena, &shader->properties.items[i]));
    }
    return material;
}

sl_material *sl_material_copy(sl_arena *arena, const sl_material *material) {
    sl_material *copy = sl_copy(arena, material, 1, sizeof *material);
    copy->values = (sl_values){.shader = material->values.shader};
    for (size_t i = 0; i < material->values.count; i++) {
        sl_value value = material->values.items[i];
        value.numbers = sl_copy(arena, value.numbers, value.number_count, sizeof(float));
        SL_PUSH(arena, &copy->values, value);
    }
    copy->keywords = (sl_string_list){0};
    for (size_t i = 0; i < material->keywords.count; i++) {
        SL_PUSH(arena, &copy->keywords, material->keywords.items[i]);
    }
    return copy;
}
