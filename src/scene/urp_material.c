#include "scene/urp_material.h"

#include <string.h>

enum { QUEUE_ALPHA_TEST = 2450, QUEUE_TRANSPARENT = 3000, MAX_QUEUE_OFFSET = 50 };

/* Unity's BlendMode. */
enum { ZERO, ONE, DST_COLOR, SRC_ALPHA = 5, ONE_MINUS_SRC_ALPHA = 10 };

typedef enum blend_mode { ALPHA, PREMULTIPLY, ADDITIVE, MULTIPLY, OPAQUE_SURFACE } blend_mode;

static const char *const blend_properties[] = {"_SrcBlend", "_DstBlend", "_SrcBlendAlpha",
                                               "_DstBlendAlpha"};
static const float blend_factors[][SL_COUNT(blend_properties)] = {
    [ALPHA] = {SRC_ALPHA, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA},
    [PREMULTIPLY] = {ONE, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA},
    [ADDITIVE] = {SRC_ALPHA, ONE, ONE, ONE},
    [MULTIPLY] = {DST_COLOR, ZERO, ZERO, ONE},
    [OPAQUE_SURFACE] = {ONE, ZERO, ONE, ZERO},
};

static float get_number(const sl_material *material, const char *name, float default_value) {
    const sl_value *value = sl_values_find(&material->values, name);
    return value && value->kind != SL_VALUE_TEXTURE ? value->numbers[0] : default_value;
}

static void set_number(sl_material *material, const char *name, float number) {
    sl_value *value = sl_values_find(&material->values, name);
    if (value && value->kind != SL_VALUE_TEXTURE) {
        value->numbers[0] = number;
    }
}

/* Keywords that the shader does not offer stay as they are. */
static void set_keyword(sl_arena *arena, sl_material *material, const char *keyword,
                        bool is_enabled) {
    if (sl_shader_has_keyword(material->shader, keyword, &(sl_suggestion){.wanted = {""}})) {
        sl_material_set_keyword(arena, material, keyword, is_enabled);
    }
}

static void set_pass_enabled(sl_arena *arena, sl_material *material, const char *light_mode,
                             bool is_enabled) {
    sl_string_list disabled = {0}; /* copies of the material share the old list */
    for (size_t i = 0; i < material->disabled_passes.count; i++) {
        if (!sl_str_is_nocase(sl_str_from_cstring(material->disabled_passes.items[i]),
                              light_mode)) {
            SL_PUSH(arena, &disabled, material->disabled_passes.items[i]);
        }
    }
    if (!is_enabled) {
        SL_PUSH(arena, &disabled, light_mode);
    }
    material->disabled_passes = disabled;
}

static void update_surface(sl_arena *arena, sl_material *material) {
    bool is_transparent = get_number(material, "_Surface", 0) != 0;
    bool clips = get_number(material, "_AlphaClip", 0) >= 0.5F;
    blend_mode mode = is_transparent
                          ? (blend_mode)fminf(fmaxf(get_number(material, "_Blend", 0), 0), MULTIPLY)
                          : OPAQUE_SURFACE;
    /* The shader then multiplies only the diffuse term by alpha. */
    bool preserves_specular = (mode == ALPHA || mode == ADDITIVE) &&
                              get_number(material, "_BlendModePreserveSpecular", 0) > 0;
    for (size_t i = 0; i < SL_COUNT(blend_properties); i++) {
        set_number(material, blend_properties[i],
                   i == 0 && preserves_specular ? ONE : blend_factors[mode][i]);
    }
    set_number(material, "_ZWrite", !is_transparent);
    set_number(material, "_AlphaToMask", clips && !is_transparent);
    set_keyword(arena, material, "_ALPHATEST_ON", clips);
    set_keyword(arena, material, "_SURFACE_TYPE_TRANSPARENT", is_transparent);
    set_keyword(arena, material, "_ALPHAPREMULTIPLY_ON", preserves_specular);
    set_keyword(arena, material, "_ALPHAMODULATE_ON", mode == MULTIPLY);
    set_pass_enabled(arena, material, "DepthOnly", !is_transparent);
    set_pass_enabled(arena, material, "SHADOWCASTER",
                     get_number(material, "_CastShadows", !is_transparent) != 0);
    int queue = is_transparent ? QUEUE_TRANSPARENT : clips ? QUEUE_ALPHA_TEST : SL_QUEUE_GEOMETRY;
    material->queue =
        queue + (int)fminf(fmaxf(get_number(material, "_QueueOffset", 0), -MAX_QUEUE_OFFSET),
                           MAX_QUEUE_OFFSET);
}

static void update_specular(sl_arena *arena, sl_material *material) {
    bool is_specular_workflow = get_number(material, "_WorkflowMode", 1) == 0;
    bool has_specular_map = sl_material_uses_property(material, "_SpecGlossMap");
    bool is_opaque = get_number(material, "_Surface", 0) == 0;
    set_keyword(arena, material, "_SPECULAR_SETUP", is_specular_workflow);
    set_keyword(arena, material, "_METALLICSPECGLOSSMAP",
                is_specular_workflow ? has_specular_map
                                     : sl_material_uses_property(material, "_MetallicGlossMap"));
    set_keyword(arena, material, "_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A",
                is_opaque && get_number(material, "_SmoothnessTextureChannel", 0) == 1);
    /* In Simple Lit, 0 enables the highlights. */
    bool has_highlights = get_number(material, "_SpecularHighlights", 1) == 0;
    set_keyword(arena, material, "_SPECGLOSSMAP", has_highlights && has_specular_map);
    set_keyword(arena, material, "_SPECULAR_COLOR", has_highlights && !has_specular_map);
    set_keyword(arena, material, "_GLOSSINESS_FROM_BASE_ALPHA",
                has_highlights && is_opaque && get_number(material, "_SmoothnessSource", 0) == 1);
}

static void update_detail(sl_arena *arena, sl_material *material) {
    bool has_detail = sl_material_uses_property(material, "_DetailAlbedoMap") ||
                      sl_material_uses_property(material, "_DetailNormalMap");
    bool is_scaled = get_number(material, "_DetailAlbedoMapScale", 1) != 1;
    set_keyword(arena, material, "_DETAIL_MULX2", has_detail && !is_scaled);
    set_keyword(arena, material, "_DETAIL_SCALED", has_detail && is_scaled);
}

static void update_clear_coat(sl_arena *arena, sl_material *material) {
    bool has_coat = get_number(material, "_ClearCoat", 0) > 0;
    bool has_map = sl_material_uses_property(material, "_ClearCoatMap");
    set_keyword(arena, material, "_CLEARCOAT", has_coat && !has_map);
    set_keyword(arena, material, "_CLEARCOATMAP", has_coat && has_map);
}

static void update_shadows(sl_arena *arena, sl_material *material) {
    set_keyword(arena, material, "_RECEIVE_SHADOWS_OFF",
                get_number(material, "_ReceiveShadows", 1) == 0);
}

/* The first row sets the render state. */
static const struct {
    void (*update)(sl_arena *arena, sl_material *material);
    const char *inputs[8];
} rules[] = {
    {update_surface,
     {"_Surface", "_AlphaClip", "_QueueOffset", "_Blend", "_BlendModePreserveSpecular",
      "_CastShadows"}},
    {update_specular,
     {"_Surface", "_WorkflowMode", "_SpecGlossMap", "_MetallicGlossMap",
      "_SmoothnessTextureChannel", "_SpecularHighlights", "_SmoothnessSource"}},
    {update_detail, {"_DetailAlbedoMap", "_DetailNormalMap", "_DetailAlbedoMapScale"}},
    {update_clear_coat, {"_ClearCoat", "_ClearCoatMap"}},
    {update_shadows, {"_ReceiveShadows"}},
};

static const struct {
    const char *property, *keyword;
} features[] = {
    {"_BumpMap", "_NORMALMAP"},
    {"_ParallaxMap", "_PARALLAXMAP"},
    {"_OcclusionMap", "_OCCLUSIONMAP"},
    {"_EmissionColor", "_EMISSION"},
};

bool sl_material_has_urp_surface(const sl_material *material) {
    return material->shader->pipeline != &sl_builtin_pipeline_desc &&
           sl_values_find(&material->values, "_Surface") &&
           sl_values_find(&material->values, "_AlphaClip");
}

void sl_urp_material_update(sl_arena *arena, sl_material *material, const char *name) {
    for (size_t i = 0; i < SL_COUNT(rules); i++) {
        for (const char *const *input = rules[i].inputs; *input; input++) {
            if (strcmp(*input, name) == 0) {
                rules[i].update(arena, material);
            }
        }
    }
    for (size_t i = 0; i < SL_COUNT(features); i++) {
        if (strcmp(features[i].property, name) == 0) {
            set_keyword(arena, material, features[i].keyword,
                        sl_material_uses_property(material, name));
        }
    }
}

void sl_urp_material_derive(sl_arena *arena, sl_material *material) {
    /* An opaque material keeps any blend state that it sets explicitly. */
    if (get_number(material, "_Surface", 0) != 0 || get_number(material, "_AlphaClip", 0) != 0 ||
        get_number(material, "_QueueOffset", 0) != 0) {
        update_surface(arena, material);
    }
    for (size_t i = 1; i < SL_COUNT(rules); i++) {
        rules[i].update(arena, material);
    }
    for (size_t i = 0; i < SL_COUNT(features); i++) {
        if (sl_material_uses_property(material, features[i].property)) {
            set_keyword(arena, material, features[i].keyword, true);
        }
    }
}
