/* What Unity's inspector does with a material's values; declared in material.h. */
#include "scene/material.h"
#include "scene/urp_material.h"

#include <string.h>

void sl_material_set_keyword(sl_arena *arena, sl_material *material, const char *keyword, bool on) {
    sl_string_list *keywords = &material->keywords;
    if (!keyword || on == sl_string_list_contains(keywords, keyword)) {
        return;
    }
    if (on) {
        SL_PUSH(arena, keywords, keyword);
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < keywords->count; i++) {
        if (strcmp(keywords->items[i], keyword) != 0) {
            keywords->items[kept++] = keywords->items[i];
        }
    }
    keywords->count = kept;
}

/* Every keyword that some value of the property enables. */
static sl_string_list list_property_keywords(sl_arena *arena, const sl_property *property) {
    const sl_attribute *listed = sl_property_find_attribute(property, "KeywordEnum");
    sl_string_list choices = {0};
    for (size_t i = 0; i < (listed ? listed->arguments.count : 2); i++) {
        const char *keyword = sl_property_get_keyword(arena, property, (float)i);
        if (keyword) {
            SL_PUSH(arena, &choices, keyword);
        }
    }
    return choices;
}

static void select_keyword(sl_arena *arena, sl_material *material, const sl_string_list *choices,
                           const char *chosen) {
    for (size_t i = 0; i < choices->count; i++) {
        sl_material_set_keyword(arena, material, choices->items[i], false);
    }
    sl_material_set_keyword(arena, material, chosen, true);
}

void sl_material_enable_keyword(sl_arena *arena, sl_material *material, const char *keyword) {
    keyword = sl_strdup(arena, keyword);
    for (size_t i = 0; i < material->values.count; i++) {
        sl_string_list choices = list_property_keywords(arena, material->values.items[i].property);
        if (sl_string_list_contains(&choices, keyword)) {
            select_keyword(arena, material, &choices, keyword);
        }
    }
    sl_material_set_keyword(arena, material, keyword, true);
}

/* The Standard shaders' keywords, each with the properties that turn it on. */
static const struct {
    const char *keyword, *properties[2];
} standard_features[] = {
    {"_NORMALMAP", {"_BumpMap", "_DetailNormalMap"}},
    {"_METALLICGLOSSMAP", {"_MetallicGlossMap"}},
    {"_SPECGLOSSMAP", {"_SpecGlossMap"}},
    {"_PARALLAXMAP", {"_ParallaxMap"}},
    {"_DETAIL_MULX2", {"_DetailAlbedoMap", "_DetailNormalMap"}},
    {"_EMISSION", {"_EmissionColor"}},
    {"_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A", {"_SmoothnessTextureChannel"}},
};

/* By _Mode: opaque, cutout, fade, transparent. The numbers are Unity's BlendMode. */
static const char *const mode_properties[] = {"_SrcBlend", "_DstBlend", "_ZWrite"};
static const struct {
    const char *keyword;
    int queue; /* 0 means the shader's */
    float values[SL_COUNT(mode_properties)];
} standard_modes[] = {
    {NULL, 0, {1, 0, 1}},
    {"_ALPHATEST_ON", 2450, {1, 0, 1}},
    {"_ALPHABLEND_ON", 3000, {5, 10, 0}},
    {"_ALPHAPREMULTIPLY_ON", 3000, {1, 10, 0}},
};

static bool is_standard(const sl_material *material) {
    static const char *const names[] = {"Standard", "Standard (Specular setup)",
                                        "Autodesk Interactive"};
    for (size_t i = 0; i < SL_COUNT(names); i++) {
        if (strcmp(material->shader->name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* A texture's image may still be on its way, so its file counts too. */
bool sl_material_uses_property(const sl_material *material, const char *name) {
    const sl_value *value = name ? sl_values_find(&material->values, name) : NULL;
    if (value && value->kind == SL_VALUE_TEXTURE) {
        return value->texture.image || value->texture_path;
    }
    return value && (value->numbers[0] > 0 || value->numbers[1] > 0 || value->numbers[2] > 0);
}

static void apply_mode(sl_arena *arena, sl_material *material, float number) {
    const size_t count = SL_COUNT(standard_modes);
    size_t mode = number >= 0 && number < (float)count ? (size_t)number : 0;
    for (size_t i = 0; i < count; i++) {
        sl_material_set_keyword(arena, material, standard_modes[i].keyword, i == mode);
    }
    for (size_t i = 0; i < SL_COUNT(mode_properties); i++) {
        sl_value *value = sl_values_find(&material->values, mode_properties[i]);
        if (value) {
            value->numbers[0] = standard_modes[mode].values[i];
        }
    }
    int queue = standard_modes[mode].queue;
    material->queue = queue ? queue : material->shader->queue;
}

static void update_standard_keywords(sl_arena *arena, sl_material *material,
                                     const sl_value *value) {
    if (strcmp(value->name, "_Mode") == 0) {
        apply_mode(arena, material, value->numbers[0]);
    }
    for (size_t i = 0; i < SL_COUNT(standard_features); i++) {
        const char *const *names = standard_features[i].properties;
        if (strcmp(value->name, names[0]) == 0 ||
            (names[1] && strcmp(value->name, names[1]) == 0)) {
            sl_material_set_keyword(arena, material, standard_features[i].keyword,
                                    sl_material_uses_property(material, names[0]) ||
                                        sl_material_uses_property(material, names[1]));
        }
    }
}

void sl_material_update_keywords(sl_arena *arena, sl_material *material, const sl_value *value) {
    sl_string_list choices = list_property_keywords(arena, value->property);
    select_keyword(arena, material, &choices,
                   sl_property_get_keyword(arena, value->property, value->numbers[0]));
    if (is_standard(material)) {
        update_standard_keywords(arena, material, value);
    } else if (sl_material_has_urp_surface(material)) {
        sl_urp_material_update(arena, material, value->name);
    }
}

void sl_material_derive_keywords(sl_arena *arena, sl_material *material) {
    sl_string_list given = material->keywords;
    material->keywords = (sl_string_list){0};
    bool standard = is_standard(material);
    for (size_t i = 0; i < material->values.count; i++) {
        const sl_value *value = &material->values.items[i];
        sl_material_set_keyword(arena, material,
                                sl_property_get_keyword(arena, value->property, value->numbers[0]),
                                true);
        if (standard && sl_material_uses_property(material, value->name)) {
            update_standard_keywords(arena, material, value);
        }
    }
    if (sl_material_has_urp_surface(material)) {
        sl_urp_material_derive(arena, material);
    }
    for (size_t i = 0; i < given.count; i++) {
        sl_material_enable_keyword(arena, material, given.items[i]);
    }
}
