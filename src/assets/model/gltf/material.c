#include "assets/model/gltf/material.h"

#include <string.h>

#define MTOON_SHADER "VRM/MToon"
#define UNLIT_SHADER "glTF/Unlit"

/* Values of Standard's _Mode and of MToon's _BlendMode. */
typedef enum alpha_mode { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } alpha_mode;

enum { CULL_OFF = 0, CULL_FRONT = 1, CULL_BACK = 2 };

typedef struct material_reader {
    sl_gltf *gltf;
    const sl_json *source;
    sl_model_material material;
} material_reader;

static const sl_image_import normal_import = {.type = SL_IMPORT_NORMAL};

static void set_float(material_reader *reader, const char *name, double value) {
    sl_model_material_set_float(reader->gltf->arena, &reader->material, name, (float)value);
}

static void enable_keyword(material_reader *reader, const char *keyword) {
    SL_PUSH(reader->gltf->arena, &reader->material.keywords, keyword);
}

/* glTF's color factors are linear, and Unity's color properties are sRGB. */
static void set_linear_color(material_reader *reader, const char *name, vec4s color) {
    for (int i = 0; i < 3; i++) {
        color.raw[i] = sl_linear_to_srgb(fmaxf(color.raw[i], 0));
    }
    sl_model_material_set_vector(reader->gltf->arena, &reader->material, name, color);
}

static sl_wrap read_wrap(const sl_json *sampler, const char *key) {
    enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };
    double wrap = sl_gltf_get_number(sampler, key, 0);
    return wrap == CLAMP_TO_EDGE     ? SL_WRAP_CLAMP
           : wrap == MIRRORED_REPEAT ? SL_WRAP_MIRROR
                                     : SL_WRAP_REPEAT;
}

/* `import` is NULL for a color texture. The result has no name if `index` refers to no image. */
static sl_model_texture read_texture(sl_gltf *gltf, const sl_json *index,
                                     const sl_image_import *import) {
    enum { NEAREST = 9728 };
    const sl_json *source = sl_gltf_resolve(gltf, "textures", index);
    const sl_json *sampler = sl_gltf_resolve(gltf, "samplers", sl_gltf_find(source, "sampler"));
    const sl_json *image_index = sl_gltf_find(source, "source");
    const sl_json *image = sl_gltf_resolve(
        gltf, "images",
        image_index ? image_index : sl_gltf_find(source, "extensions/EXT_texture_webp/source"));
    sl_model_texture texture = {
        .import = import ? *import : (sl_image_import){0},
        .sampler =
            {
                .wrap_u = read_wrap(sampler, "wrapS"),
                .wrap_v = read_wrap(sampler, "wrapT"),
                .filter = sl_gltf_get_number(sampler, "magFilter", 0) == NEAREST
                              ? SL_FILTER_POINT
                              : SL_FILTER_TRILINEAR,
                .is_data = import != NULL,
            },
    };
    if (image) {
        sl_gltf_read_image(gltf, image, &texture);
    }
    return texture;
}

static void report_approximation(const material_reader *reader, const char *feature) {
    const sl_model_job *job = reader->gltf->job;
    sl_diag_warning(job->diags, SL_E_SKIPPED, SL_FILE_SPAN(job->path),
                    "the model's materials are drawn without %s", feature);
}

/* `info` is a textureInfo object, or NULL. Returns whether it has an image. */
static bool set_texture(material_reader *reader, const char *name, const sl_json *info,
                        const sl_image_import *import) {
    sl_model_texture texture = read_texture(reader->gltf, sl_gltf_find(info, "index"), import);
    if (!texture.name) {
        return false;
    }
    const sl_json *transform = sl_gltf_find(info, "extensions/KHR_texture_transform");
    if (sl_gltf_get_number(transform, "rotation", 0) != 0) {
        report_approximation(reader, "texture rotation");
    }
    if (sl_gltf_get_number(transform, "texCoord", sl_gltf_get_number(info, "texCoord", 0)) > 0) {
        report_approximation(reader, "textures that use a second UV set");
        return false;
    }
    vec4s scale = sl_gltf_get_vector(transform, "scale", GLMS_VEC4_ONE);
    vec4s offset = sl_gltf_get_vector(transform, "offset", GLMS_VEC4_ZERO);
    sl_model_material_set_texture(reader->gltf->arena, &reader->material, name, texture,
                                  (vec4s){{scale.x, scale.y, offset.x, 1 - scale.y - offset.y}});
    return true;
}

static alpha_mode get_alpha_mode(const sl_json *source) {
    const char *mode = sl_gltf_get_string(source, "alphaMode", "");
    return strcmp(mode, "MASK") == 0    ? ALPHA_MASK
           : strcmp(mode, "BLEND") == 0 ? ALPHA_BLEND
                                        : ALPHA_OPAQUE;
}

static void read_base_color(material_reader *reader) {
    const sl_json *specular =
        sl_gltf_find(reader->source, "extensions/KHR_materials_pbrSpecularGlossiness");
    const sl_json *pbr = specular ? specular : sl_gltf_find(reader->source, "pbrMetallicRoughness");
    set_linear_color(
        reader, "_Color",
        sl_gltf_get_vector(pbr, specular ? "diffuseFactor" : "baseColorFactor", GLMS_VEC4_ONE));
    set_texture(reader, "_MainTex",
                sl_gltf_find(pbr, specular ? "diffuseTexture" : "baseColorTexture"), NULL);
    set_float(reader, "_Cutoff", sl_gltf_get_number(reader->source, "alphaCutoff", 0.5));
}

static void read_normal_and_emission(material_reader *reader) {
    const sl_json *source = reader->source;
    if (set_texture(reader, "_BumpMap", sl_gltf_find(source, "normalTexture"), &normal_import)) {
        set_float(reader, "_BumpScale", sl_gltf_get_number(source, "normalTexture/scale", 1));
        enable_keyword(reader, "_NORMALMAP");
    }
    double strength = sl_gltf_get_number(
        source, "extensions/KHR_materials_emissive_strength/emissiveStrength", 1);
    vec3s emission = glms_vec3_scale(
        glms_vec3(sl_gltf_get_vector(source, "emissiveFactor", GLMS_VEC4_ZERO)), (float)strength);
    if (glms_vec3_max(emission) > 0) {
        set_texture(reader, "_EmissionMap", sl_gltf_find(source, "emissiveTexture"), NULL);
        set_linear_color(reader, "_EmissionColor", glms_vec4(emission, 1));
    }
}

/* Makes all four channels `scale` * the `source` channel + `offset`. */
static sl_image_import select_channel(int source, float scale, float offset) {
    sl_channel_map channel = {source, scale, offset};
    return (sl_image_import){.has_channel_map = true,
                             .channel_map = {channel, channel, channel, channel}};
}

/* Standard has metalness in red and smoothness in alpha; glTF has blue, and roughness in green. */
static void read_metallic_roughness(material_reader *reader, const sl_json *pbr) {
    float metallic = (float)sl_gltf_get_number(pbr, "metallicFactor", 1);
    float roughness = (float)sl_gltf_get_number(pbr, "roughnessFactor", 1);
    sl_image_import import = select_channel(2, metallic, 0);
    import.channel_map[3] = (sl_channel_map){1, -roughness, 1};
    set_texture(reader, "_MetallicGlossMap", sl_gltf_find(pbr, "metallicRoughnessTexture"),
                &import);
    set_float(reader, "_Metallic", sl_linear_to_srgb(fmaxf(metallic, 0))); /* a [Gamma] property */
    set_float(reader, "_Glossiness", 1 - roughness);
}

static void read_specular_glossiness(material_reader *reader, const sl_json *pbr) {
    double glossiness = sl_gltf_get_number(pbr, "glossinessFactor", 1);
    reader->material.shader = "Standard (Specular setup)";
    set_texture(reader, "_SpecGlossMap", sl_gltf_find(pbr, "specularGlossinessTexture"), NULL);
    set_linear_color(reader, "_SpecColor",
                     sl_gltf_get_vector(pbr, "specularFactor", GLMS_VEC4_ONE));
    set_float(reader, "_Glossiness", glossiness);
    set_float(reader, "_GlossMapScale", glossiness);
}

static void read_standard(material_reader *reader) {
    static const char *const ignored_extensions[] = {
        "KHR_materials_anisotropy", "KHR_materials_clearcoat",    "KHR_materials_iridescence",
        "KHR_materials_sheen",      "KHR_materials_transmission",
    };
    const sl_json *source = reader->source;
    const sl_json *specular =
        sl_gltf_find(source, "extensions/KHR_materials_pbrSpecularGlossiness");
    read_base_color(reader);
    read_normal_and_emission(reader);
    if (specular) {
        read_specular_glossiness(reader, specular);
    } else {
        read_metallic_roughness(reader, sl_gltf_find(source, "pbrMetallicRoughness"));
    }
    sl_image_import occlusion_import = select_channel(0, 1, 0);
    set_texture(reader, "_OcclusionMap", sl_gltf_find(source, "occlusionTexture"),
                &occlusion_import);
    set_float(reader, "_OcclusionStrength",
              sl_gltf_get_number(source, "occlusionTexture/strength", 1));
    set_float(reader, "_Mode", get_alpha_mode(source));
    reader->material.needs_back_faces = sl_gltf_get_bool(source, "doubleSided");
    for (size_t i = 0; i < SL_COUNT(ignored_extensions); i++) {
        if (sl_gltf_find(sl_gltf_find(source, "extensions"), ignored_extensions[i])) {
            report_approximation(reader, ignored_extensions[i]);
        }
    }
}

/* MToon and the unlit shader have the same properties for their render state. */
static void set_render_state(material_reader *reader, bool blend_writes_depth) {
    enum { ZERO = 0, ONE = 1, SOURCE_ALPHA = 5, ONE_MINUS_SOURCE_ALPHA = 10 };
    enum {
        GEOMETRY_QUEUE = 2000,
        ALPHA_TEST_QUEUE = 2450,
        DEPTH_WRITING_QUEUE = 2501,
        TRANSPARENT_QUEUE = 3000
    };
    alpha_mode mode = get_alpha_mode(reader->source);
    bool blends = mode == ALPHA_BLEND;
    set_float(reader, "_BlendMode", mode + (blends && blend_writes_depth));
    set_float(reader, "_SrcBlend", blends ? SOURCE_ALPHA : ONE);
    set_float(reader, "_DstBlend", blends ? ONE_MINUS_SOURCE_ALPHA : ZERO);
    set_float(reader, "_ZWrite", !blends || blend_writes_depth);
    set_float(reader, "_CullMode",
              sl_gltf_get_bool(reader->source, "doubleSided") ? CULL_OFF : CULL_BACK);
    reader->material.queue = mode == ALPHA_MASK   ? ALPHA_TEST_QUEUE
                             : !blends            ? GEOMETRY_QUEUE
                             : blend_writes_depth ? DEPTH_WRITING_QUEUE
                                                  : TRANSPARENT_QUEUE;
    if (mode != ALPHA_OPAQUE) {
        enable_keyword(reader, blends ? "_ALPHABLEND_ON" : "_ALPHATEST_ON");
    }
}

/* VRM 0.x stores the Unity material itself. */
static void read_mtoon_0(material_reader *reader, const sl_json *saved) {
    sl_arena *arena = reader->gltf->arena;
    const sl_json *floats = sl_gltf_find(saved, "floatProperties");
    const sl_json *vectors = sl_gltf_find(saved, "vectorProperties");
    const sl_json *textures = sl_gltf_find(saved, "textureProperties");
    const sl_json *keywords = sl_gltf_find(saved, "keywordMap");
    for (uint32_t i = 0; i < sl_gltf_get_count(floats) && floats->items[i].key; i++) {
        set_float(reader, floats->items[i].key, sl_gltf_get_number(&floats->items[i], "", 0));
    }
    for (uint32_t i = 0; i < sl_gltf_get_count(vectors) && vectors->items[i].key; i++) {
        sl_model_material_set_vector(arena, &reader->material, vectors->items[i].key,
                                     sl_gltf_get_vector(&vectors->items[i], "", GLMS_VEC4_BLACK));
    }
    /* A texture's vector is its offset, then its scale. MToon uses the main texture's for all. */
    vec4s transform = sl_gltf_get_vector(vectors, "_MainTex", (vec4s){{0, 0, 1, 1}});
    for (uint32_t i = 0; i < sl_gltf_get_count(textures) && textures->items[i].key; i++) {
        const char *name = textures->items[i].key;
        sl_model_texture texture =
            read_texture(reader->gltf, &textures->items[i],
                         strcmp(name, "_BumpMap") == 0 ? &normal_import : NULL);
        sl_model_material_set_texture(
            arena, &reader->material, name, texture,
            (vec4s){{transform.z, transform.w, transform.x, transform.y}});
    }
    for (uint32_t i = 0; i < sl_gltf_get_count(keywords) && keywords->items[i].key; i++) {
        if (sl_gltf_get_bool(&keywords->items[i], "")) {
            enable_keyword(reader, keywords->items[i].key);
        }
    }
    reader->material.queue =
        (int)glm_clamp((float)sl_gltf_get_number(saved, "renderQueue", 0), 0, 5000);
}

static void read_mtoon_1_outline(material_reader *reader, const sl_json *mtoon) {
    const char *mode = sl_gltf_get_string(mtoon, "outlineWidthMode", "none");
    bool is_world = strcmp(mode, "worldCoordinates") == 0;
    if (!is_world && strcmp(mode, "screenCoordinates") != 0) {
        return;
    }
    enable_keyword(reader, is_world ? "MTOON_OUTLINE_WIDTH_WORLD" : "MTOON_OUTLINE_WIDTH_SCREEN");
    enable_keyword(reader, "MTOON_OUTLINE_COLOR_MIXED");
    /* _OutlineWidth is in centimeters, or in percent of half the screen's height. */
    set_float(reader, "_OutlineWidth",
              sl_gltf_get_number(mtoon, "outlineWidthFactor", 0) * (is_world ? 100 : 200));
    set_float(reader, "_OutlineWidthMode", is_world ? 1 : 2);
    set_float(reader, "_OutlineCullMode", CULL_FRONT);
    set_float(reader, "_OutlineLightingMix",
              sl_gltf_get_number(mtoon, "outlineLightingMixFactor", 1));
    set_linear_color(reader, "_OutlineColor",
                     sl_gltf_get_vector(mtoon, "outlineColorFactor", GLMS_VEC4_BLACK));
    sl_image_import width_import = select_channel(1, 1, 0);
    set_texture(reader, "_OutlineWidthTexture", sl_gltf_find(mtoon, "outlineWidthMultiplyTexture"),
                &width_import);
}

/* Converts VRMC_materials_mtoon to the properties of MToon 0.x. */
static void read_mtoon_1(material_reader *reader, const sl_json *mtoon) {
    static const char *const factors[][2] = {
        {"_RimFresnelPower", "parametricRimFresnelPowerFactor"},
        {"_RimLift", "parametricRimLiftFactor"},
        {"_RimLightingMix", "rimLightingMixFactor"},
        {"_UvAnimScrollX", "uvAnimationScrollXSpeedFactor"},
    };
    static const float factor_defaults[SL_COUNT(factors)] = {5, 0, 1, 0};
    read_base_color(reader);
    read_normal_and_emission(reader);
    set_render_state(reader, sl_gltf_get_bool(mtoon, "transparentWithZWrite"));
    reader->material.queue +=
        (int)glm_clamp((float)sl_gltf_get_number(mtoon, "renderQueueOffsetNumber", 0), -9, 9);
    for (size_t i = 0; i < SL_COUNT(factors); i++) {
        set_float(reader, factors[i][0],
                  sl_gltf_get_number(mtoon, factors[i][1], factor_defaults[i]));
    }
    set_float(reader, "_UvAnimScrollY",
              -sl_gltf_get_number(mtoon, "uvAnimationScrollYSpeedFactor", 0));
    set_float(reader, "_UvAnimRotation",
              sl_gltf_get_number(mtoon, "uvAnimationRotationSpeedFactor", 0) / (2 * GLM_PI));
    /* Both versions blend from shade to lit color over an interval of N.L. */
    double toony = sl_gltf_get_number(mtoon, "shadingToonyFactor", 0.9);
    double start = toony - 1 - sl_gltf_get_number(mtoon, "shadingShiftFactor", 0);
    double width = 2 * (1 - toony);
    set_float(reader, "_ShadeShift", start);
    set_float(reader, "_ShadeToony", start < 1 ? 1 - width / (1 - start) : 1);
    set_float(reader, "_IndirectLightIntensity",
              1 - sl_gltf_get_number(mtoon, "giEqualizationFactor", 0.9));
    set_linear_color(reader, "_ShadeColor",
                     sl_gltf_get_vector(mtoon, "shadeColorFactor", GLMS_VEC4_BLACK));
    set_linear_color(reader, "_RimColor",
                     sl_gltf_get_vector(mtoon, "parametricRimColorFactor", GLMS_VEC4_BLACK));
    set_linear_color(reader, "_MatcapColor",
                     sl_gltf_get_vector(mtoon, "matcapFactor", GLMS_VEC4_ONE));
    set_texture(reader, "_ShadeTexture", sl_gltf_find(mtoon, "shadeMultiplyTexture"), NULL);
    set_texture(reader, "_RimTexture", sl_gltf_find(mtoon, "rimMultiplyTexture"), NULL);
    set_texture(reader, "_SphereAdd", sl_gltf_find(mtoon, "matcapTexture"), NULL);
    set_texture(reader, "_ShadingShiftTexture", sl_gltf_find(mtoon, "shadingShiftTexture"),
                &(sl_image_import){0});
    set_float(reader, "_ShadingShiftScale",
              sl_gltf_get_number(mtoon, "shadingShiftTexture/scale", 1));
    sl_image_import mask_import = select_channel(2, 1, 0);
    set_texture(reader, "_UvAnimMaskTexture", sl_gltf_find(mtoon, "uvAnimationMaskTexture"),
                &mask_import);
    read_mtoon_1_outline(reader, mtoon);
}

sl_model_material sl_gltf_read_material(sl_gltf *gltf, const sl_json *source) {
    material_reader reader = {gltf, source, {sl_gltf_get_string(source, "name", "")}};
    const sl_json *vrm_materials = sl_gltf_find(gltf->root, "extensions/VRM/materialProperties");
    uint32_t index = sl_gltf_get_index(source);
    const sl_json *saved =
        index < sl_gltf_get_count(vrm_materials) ? &vrm_materials->items[index] : NULL;
    const char *saved_shader = sl_gltf_get_string(saved, "shader", "");
    const sl_json *mtoon = sl_gltf_find(source, "extensions/VRMC_materials_mtoon");
    if (mtoon) {
        reader.material.shader = MTOON_SHADER;
        read_mtoon_1(&reader, mtoon);
    } else if (strcmp(saved_shader, MTOON_SHADER) == 0) {
        reader.material.shader = MTOON_SHADER;
        read_mtoon_0(&reader, saved);
    } else if (sl_gltf_find(source, "extensions/KHR_materials_unlit") ||
               strstr(saved_shader, "Unlit")) {
        reader.material.shader = UNLIT_SHADER;
        read_base_color(&reader);
        set_render_state(&reader, strstr(saved_shader, "ZWrite") != NULL);
    } else {
        read_standard(&reader);
    }
    return reader.material;
}
