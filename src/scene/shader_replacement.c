#include "scene/shader_replacement.h"

sl_material *sl_material_replace_shader(sl_arena *arena, const sl_material *original,
                                        sl_shader *shader) {
    sl_material *material = sl_material_create(arena, shader);
    material->name = original->name;
    material->keywords = original->keywords;
    for (size_t i = 0; i < material->values.count; i++) {
        sl_value *value = &material->values.items[i];
        const sl_value *source = sl_values_find(&original->values, value->name);
        if (source && (source->kind == SL_VALUE_TEXTURE) == (value->kind == SL_VALUE_TEXTURE)) {
            const sl_property *property = value->property;
            *value = *source;
            value->property = property;
        }
    }
    return material;
}
