#include "assets/unity/texture.h"

#include "assets/unity/builtin.h"
#include "assets/unity/texture_asset.h"
#include "assets/unity/unity.h"

#include <string.h>

enum { MAX_ANISOTROPY = 16, MAX_SIZE = 16384 };

/* Import settings and stored textures give the same fields different names. */
typedef struct sampler_keys {
    const char *filter, *anisotropy, *wrap_u, *wrap_v, *older_wrap, *mip_bias;
} sampler_keys;

static const sampler_keys import_keys = {"filterMode", "aniso",    "wrapU",
                                         "wrapV",      "wrapMode", "mipBias"};
static const sampler_keys stored_keys = {"m_FilterMode", "m_Aniso",    "m_WrapU",
                                         "m_WrapV",      "m_WrapMode", "m_MipBias"};

static sl_texture read_sampler(const sl_unity_node *settings, const sampler_keys *keys) {
    static const sl_filter filters[] = {SL_FILTER_POINT, SL_FILTER_BILINEAR, SL_FILTER_TRILINEAR};
    /* The last is Mirror Once, which is a mirror between -1 and 1. */
    static const sl_wrap wraps[] = {SL_WRAP_REPEAT, SL_WRAP_CLAMP, SL_WRAP_MIRROR, SL_WRAP_MIRROR};
    int both = sl_node_get_enum(settings, keys->older_wrap, SL_COUNT(wraps), 0);
    int64_t anisotropy = sl_node_get_integer(settings, keys->anisotropy, 1);
    float mip_bias = sl_node_get_float(settings, keys->mip_bias, 0);
    /* Older .meta files write -1 or -100 for a bias that was never set. */
    bool has_bias = isfinite(mip_bias) && mip_bias > -100 && (mip_bias != -1 || anisotropy >= 0);
    return (sl_texture){
        .mip_bias = has_bias ? mip_bias : 0,
        .filter = filters[sl_node_get_enum(settings, keys->filter, SL_COUNT(filters), 1)],
        .wrap_u = wraps[sl_node_get_enum(settings, keys->wrap_u, SL_COUNT(wraps), both)],
        .wrap_v = wraps[sl_node_get_enum(settings, keys->wrap_v, SL_COUNT(wraps), both)],
        .anisotropy = anisotropy < 0 ? 1 : (int)SL_MIN(anisotropy, MAX_ANISOTROPY),
    };
}

static void read_shape(const sl_unity_node *importer, sl_image_import *import) {
    enum { CUBE = 2, ARRAY = 4, VOLUME = 8 };
    enum { SPHERE_MAP = 1, PANORAMA = 2, SIMPLE_SPHERE_MAP = 3, NICE_SPHERE_MAP = 4 };
    int64_t mapping = sl_node_get_integer(importer, "generateCubemap", 0);
    /* Until textureShape came, having a mapping was what made a cube. */
    int64_t shape = sl_node_get_integer(importer, "textureShape", mapping ? CUBE : 0);
    if (shape == CUBE) {
        bool is_sphere =
            mapping == SPHERE_MAP || mapping == SIMPLE_SPHERE_MAP || mapping == NICE_SPHERE_MAP;
        import->shape = SL_IMAGE_CUBE;
        import->cube_layout = is_sphere             ? SL_CUBE_SPHERE_MAP
                              : mapping == PANORAMA ? SL_CUBE_PANORAMA
                                                    : SL_CUBE_BY_ASPECT;
    } else if (shape == ARRAY || shape == VOLUME) {
        import->shape = shape == ARRAY ? SL_IMAGE_2D_ARRAY : SL_IMAGE_3D;
        import->columns = sl_node_get_enum(importer, "flipbookColumns", MAX_SIZE + 1, 1);
        import->rows = sl_node_get_enum(importer, "flipbookRows", MAX_SIZE + 1, 1);
    }
}

static const int main_ids[] = {[SL_IMAGE_2D] = 2800000,
                               [SL_IMAGE_3D] = 11700000,
                               [SL_IMAGE_CUBE] = 8900000,
                               [SL_IMAGE_2D_ARRAY] = 18700000};

int sl_unity_get_main_texture_id(const sl_unity_node *importer) {
    sl_image_import import = {0};
    read_shape(importer, &import);
    return main_ids[import.shape];
}

static void read_normal_map(const sl_unity_node *importer, sl_image_import *import) {
    enum { NORMAL_MAP = 1 };
    bool from_height = sl_node_get_bool(importer, "bumpmap.convertToNormalMap", false);
    bool is_normal_map = sl_node_get_integer(importer, "textureType", 0) == NORMAL_MAP;
    if (!sl_node_find(importer, "textureShape")) { /* before 5.5 the type only chose presets */
        is_normal_map |=
            from_height || sl_node_get_bool(importer, "bumpmap.externalNormalMap", false);
    }
    if (is_normal_map) {
        import->type = from_height ? SL_IMPORT_HEIGHT : SL_IMPORT_NORMAL;
        import->flip_green = sl_node_get_bool(importer, "bumpmap.flipGreenChannel", false);
    }
    if (is_normal_map && from_height) {
        import->height_strength = sl_node_get_float(importer, "bumpmap.heightScale", 0.25F) *
                                  SL_HEIGHT_STRENGTH_PER_BUMPINESS;
        import->smooth_height = sl_node_get_bool(importer, "bumpmap.normalMapFilter", false);
    }
}

/* A desktop override takes precedence over the default platform, and that over the oldest fields.
 */
static const sl_unity_node *find_platform_settings(const sl_unity_node *importer) {
    const sl_unity_node *settings = importer;
    SL_EACH_CHILD(platform,
                  sl_node_find_either(importer, "platformSettings", "buildTargetSettings")) {
        sl_str target = sl_node_get_text(platform, "buildTarget");
        if (sl_str_is(target, "Standalone") && sl_node_get_bool(platform, "overridden", 1)) {
            return platform;
        }
        settings = sl_str_is(target, "DefaultTexturePlatform") ? platform : settings;
    }
    return settings;
}

/* The channels that the texture's type or format keeps, as the GPU samples them. */
static const char *get_stored_channels(const sl_unity_node *importer) {
    enum { SINGLE_CHANNEL = 10 };
    static const struct {
        int format;
        const char *channels;
    } formats[] = {{1, "000a"},  {3, "rgb1"},  {7, "rgb1"},  {9, "r001"},
                   {10, "rgb1"}, {24, "rgb1"}, {26, "r001"}, {27, "rg01"},
                   {28, "rgb1"}, {62, "rg01"}, {63, "r001"}};
    if (sl_node_get_integer(importer, "textureType", 0) == SINGLE_CHANNEL) {
        return sl_node_get_bool(importer, "singleChannelComponent", false) ? "r001" : "000a";
    }
    int64_t format = sl_node_get_integer(find_platform_settings(importer), "textureFormat", -1);
    for (size_t i = 0; i < SL_COUNT(formats); i++) {
        if (formats[i].format == format) {
            return formats[i].channels;
        }
    }
    return "rgba";
}

/* Each byte of `swizzle` is a channel (0 to 3), its inverse (4 to 7), 0 (8) or 1 (9). */
static void read_channel_map(const sl_unity_node *importer, sl_image_import *import) {
    enum { IDENTITY_SWIZZLE = 0x03020100, FIRST_INVERSE = 4, ZERO = 8, ONE = 9 };
    int64_t swizzle = sl_node_get_integer(importer, "swizzle", IDENTITY_SWIZZLE);
    const char *channels = get_stored_channels(importer);
    import->has_channel_map = import->type == SL_IMPORT_DEFAULT &&
                              (swizzle != IDENTITY_SWIZZLE || strcmp(channels, "rgba") != 0);
    for (int i = 0; import->has_channel_map && i < 4; i++) {
        int selector = channels[i] == '0'   ? ZERO
                       : channels[i] == '1' ? ONE
                                            : (int)(swizzle >> 8 * i & UINT8_MAX);
        import->channel_map[i] = selector >= ZERO ? (sl_channel_map){.offset = selector == ONE}
                                 : selector >= FIRST_INVERSE
                                     ? (sl_channel_map){selector - FIRST_INVERSE, -1, 1}
                                     : (sl_channel_map){selector, 1};
    }
}

static void report_skipped_settings(sl_project *project, const char *path,
                                    const sl_unity_node *importer, const sl_value *value) {
    enum { MIRROR_ONCE = 3 };
    const sl_unity_node *sampler = sl_node_find(importer, "textureSettings");
    bool has_mips = !value->texture.no_mips;
    const struct {
        bool is_set;
        const char *name;
    } settings[] = {
        {has_mips && sl_node_get_bool(importer, "mipmaps.mipMapsPreserveCoverage", false),
         "Preserve Coverage"},
        {has_mips && sl_node_get_bool(importer, "mipmaps.borderMipMap", false), "Replicate Border"},
        {has_mips && sl_node_get_bool(importer, "mipmaps.fadeOut", false), "Fadeout to Gray"},
        {has_mips && sl_node_get_bool(importer, "mipmaps.mipMapMode", false),
         "Kaiser mipmap filtering"},
        {value->import.shape == SL_IMAGE_CUBE &&
             sl_node_get_integer(importer, "cubemapConvolution", 0) > 1,
         "diffuse convolution"},
        {sl_node_get_bool(importer, "pSDRemoveMatte", false), "Remove PSD Matte"},
        {sl_node_get_integer(sampler, "wrapU", 0) == MIRROR_ONCE ||
             sl_node_get_integer(sampler, "wrapV", 0) == MIRROR_ONCE,
         "Mirror Once"},
    };
    for (size_t i = 0; i < SL_COUNT(settings); i++) {
        if (settings[i].is_set) {
            sl_diag_warning(project->diags, SL_E_SKIPPED, SL_FILE_SPAN(path),
                            "the import setting %s is not applied", settings[i].name);
        }
    }
}

/* Unity uploads a DDS file as it is, so the file determines the shape. The reference's id names it.
 */
static void read_dds_settings(const sl_unity_node *importer, int64_t id, sl_value *value) {
    for (sl_image_shape shape = 0; shape < SL_COUNT(main_ids); shape++) {
        value->import.shape = id == main_ids[shape] ? shape : value->import.shape;
    }
    value->texture = read_sampler(sl_node_find(importer, "textureSettings"), &stored_keys);
    value->texture.is_data = !sl_node_get_bool(importer, "sRGBTexture", true);
}

static void read_import_settings(const sl_unity_node *importer, sl_value *value) {
    static const int alphas[] = {SL_ALPHA_OPAQUE, SL_ALPHA_FROM_FILE, SL_ALPHA_FROM_GRAY};
    sl_image_import *import = &value->import;
    read_shape(importer, import);
    read_normal_map(importer, import);
    int older_alpha = sl_node_get_bool(importer, "grayScaleToAlpha", false) ? 2 : 1;
    import->alpha = alphas[sl_node_get_enum(importer, "alphaUsage", SL_COUNT(alphas), older_alpha)];
    import->power_of_two = sl_node_get_enum(importer, "nPOTScale", SL_SIZE_SMALLER + 1, 1);
    import->max_size =
        sl_node_get_enum(find_platform_settings(importer), "maxTextureSize", MAX_SIZE + 1, 2048);
    import->dilates_color = import->type == SL_IMPORT_DEFAULT &&
                            import->alpha == SL_ALPHA_FROM_FILE &&
                            sl_node_get_bool(importer, "alphaIsTransparency", false);
    read_channel_map(importer, import);

    value->texture = read_sampler(sl_node_find(importer, "textureSettings"), &import_keys);
    bool was_linear = sl_node_get_bool(importer, "mipmaps.linearTexture", false);
    value->texture.is_data = import->type != SL_IMPORT_DEFAULT ||
                             !sl_node_get_bool(importer, "mipmaps.sRGBTexture", !was_linear);
    value->texture.no_mips = !sl_node_get_bool(importer, "mipmaps.enableMipMap", true);
}

sl_texture sl_unity_read_texture_settings(const sl_unity_node *fields) {
    return read_sampler(sl_node_find(fields, "m_TextureSettings"), &stored_keys);
}

static void read_stored_texture(sl_project *project, sl_unity_object *asset, sl_value *value) {
    const sl_unity_node *fields = sl_unity_object_get_fields(asset);
    value->texture = sl_unity_read_texture_settings(fields);
    value->texture.image = sl_texture_asset_read(project->loader->scene->arena, asset);
    value->texture.is_data = !sl_node_get_bool(fields, "m_ColorSpace", true);
    value->texture.no_mips = sl_node_get_integer(fields, "m_MipCount", 2) == 1 ||
                             !sl_node_get_bool(fields, "m_MipMap", true);
    value->import.shape = value->texture.image ? value->texture.image->shape : SL_IMAGE_2D;
}

static bool is_image_file(const char *path) {
    return sl_asset_kind_from_path(sl_str_from_cstring(path)) == SL_KIND_TEXTURE &&
           !sl_ends_with_nocase(path, ".cubemap");
}

static void read_texture_asset(sl_project *project, const sl_unity_reference *reference,
                               sl_value *value) {
    enum { RENDER_TEXTURE = 84, CUSTOM_RENDER_TEXTURE = 86 };
    if (sl_ends_with_nocase(reference->path, ".ttf") ||
        sl_ends_with_nocase(reference->path, ".otf")) {
        sl_diag_error(project->diags, SL_E_UNSUPPORTED, reference->at,
                      "%s is the glyph atlas that Unity generates from the font '%s'",
                      reference->description, reference->path);
        return;
    }
    if (sl_ends_with_nocase(reference->path, ".sbsar")) {
        sl_diag_error(project->diags, SL_E_UNSUPPORTED, reference->at,
                      "%s is generated by the Substance '%s'; export it as an image",
                      reference->description, reference->path);
        return;
    }
    sl_unity_object *asset = sl_project_load_object(project, reference);
    int class = asset ? (int)asset->class : 0;
    if (asset && sl_is_texture_asset(asset)) {
        read_stored_texture(project, asset, value);
    } else if (class == RENDER_TEXTURE || class == CUSTOM_RENDER_TEXTURE) {
        sl_project_skip_feature(project, SL_SKIP_RENDER_TEXTURES);
    } else if (asset) {
        sl_diag_error(project->diags, SL_E_UNSUPPORTED, reference->at,
                      "%s is of Unity's class %d, which shadelab cannot read as a texture",
                      reference->description, class);
    }
}

/* All but an image file's pixels, which the loader caches. */
static const sl_value *get_or_create_description(sl_project *project,
                                                 const sl_unity_reference *reference) {
    sl_import_cache_entry *cache_entry =
        sl_project_get_cache_entry(project, reference, SL_KIND_TEXTURE);
    if (cache_entry->texture) {
        return cache_entry->texture;
    }
    sl_value *value = cache_entry->texture = SL_NEW(project->arena, sl_value);
    if (!reference->path) {
        value->texture.image = sl_unity_load_builtin_image(project, reference);
        return value;
    }
    value->texture_path = sl_strdup(project->loader->scene->arena, reference->path);
    if (sl_ends_with_nocase(reference->path, ".dds")) {
        read_dds_settings(sl_project_load_meta(project, reference->path, "IHVImageFormatImporter"),
                          reference->id, value);
    } else if (is_image_file(reference->path)) {
        const sl_unity_node *importer =
            sl_project_load_meta(project, reference->path, "TextureImporter");
        read_import_settings(importer, value);
        report_skipped_settings(project, reference->path, importer, value);
    } else {
        read_texture_asset(project, reference, value);
    }
    return value;
}

void sl_unity_load_texture_deferred(sl_project *project, const sl_unity_reference *reference,
                                    sl_value *value) {
    if (!reference->id) {
        return;
    }
    const sl_value *found = get_or_create_description(project, reference);
    const sl_property *property = value->property;
    if (property && property->type != SL_PROPERTY_ANY_TEXTURE &&
        sl_property_get_image_shape(property) != found->import.shape) {
        return; /* left from another shader's property of the same name; Unity ignores it too */
    }
    value->texture = found->texture;
    value->texture_path = found->texture_path;
    value->import = found->import;
    if (reference->path && is_image_file(reference->path)) {
        sl_load_image_deferred(project->loader, value->texture_path, &value->import, reference->at,
                               &value->texture.image);
    }
}

sl_texture sl_unity_load_texture(sl_project *project, const sl_unity_reference *reference) {
    sl_value value = {0};
    sl_unity_load_texture_deferred(project, reference, &value);
    if (value.texture_path) {
        sl_load_finish(project->loader);
    }
    return value.texture;
}

sl_texture sl_unity_read_texture(sl_loader *loader, const char *path, sl_span reference_span) {
    sl_project project = sl_project_open(loader, path);
    sl_unity_reference reference = {sl_unity_get_main_texture_id(NULL), path, reference_span,
                                    "the texture"};
    if (!is_image_file(path)) {
        const sl_serialized_file *file = sl_project_load_file(&project, path, reference_span);
        reference.id = file && file->assets.count ? file->assets.items[0].id : reference.id;
    }
    sl_texture texture = sl_unity_load_texture(&project, &reference);
    project.has_failed |= !texture.image;
    sl_project_close(&project);
    return texture;
}
