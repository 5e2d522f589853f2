#include "assets/model/model_material.h"

#include <string.h>

void sl_model_material_set_vector(sl_arena *arena, sl_model_material *material, const char *name,
                                  vec4s value) {
    SL_PUSH(arena, &material->properties, (sl_model_property){name, value});
}

void sl_model_material_set_float(sl_arena *arena, sl_model_material *material, const char *name,
                                 float value) {
    sl_model_material_set_vector(arena, material, name, (vec4s){{value}});
}

void sl_model_material_set_texture(sl_arena *arena, sl_model_material *material, const char *name,
                                   sl_model_texture texture, vec4s tiling) {
    SL_PUSH(arena, &material->properties, (sl_model_property){name, tiling, texture});
}

const sl_model_property *sl_model_material_find(const sl_model_material *material,
                                                const char *name) {
    for (size_t i = material->properties.count; i-- > 0;) {
        if (strcmp(material->properties.items[i].name, name) == 0) {
            return &material->properties.items[i];
        }
    }
    return NULL;
}

static sl_str copy_image(sl_arena *arena, sl_str bytes, sl_map *copied_images) {
    char *copy = sl_map_get(copied_images, SL_KEY_OF(bytes));
    if (!copy) {
        copy = sl_str_copy(arena, bytes);
        sl_map_put_copy(arena, copied_images, SL_KEY_OF(bytes), copy);
    }
    return (sl_str){copy, bytes.length};
}

sl_model_material sl_model_material_copy(sl_arena *arena, const sl_model_material *material,
                                         sl_map *copied_images) {
    sl_model_material copy = {
        .name = sl_strdup(arena, material->name),
        .shader = material->shader,
        .queue = material->queue,
        .needs_back_faces = material->needs_back_faces,
    };
    for (size_t i = 0; i < material->properties.count; i++) {
        sl_model_property property = material->properties.items[i];
        sl_model_texture *texture = &property.texture;
        property.name = sl_strdup(arena, property.name);
        texture->name = texture->name ? sl_strdup(arena, texture->name) : NULL;
        texture->bytes =
            texture->bytes.data ? copy_image(arena, texture->bytes, copied_images) : texture->bytes;
        SL_PUSH(arena, &copy.properties, property);
    }
    for (size_t i = 0; i < material->keywords.count; i++) {
        SL_PUSH(arena, &copy.keywords, sl_strdup(arena, material->keywords.items[i]));
    }
    return copy;
}
