/* URP's pipeline asset, and the data that it adds to cameras and lights. */
#include "assets/unity/urp.h"
#include "compiler/preprocess/pipeline_library.h"
#include "project/layout.h"

#include <string.h>

#define PIPELINE_ASSET_GUID "bf2edee5c58d82540a51f03df9d42094"
#define CAMERA_DATA_GUID "a79441f348de89743a2939f4d699eac1"
#define LIGHT_DATA_GUID "474bcb49853aa07438625e644c072ee6"
#define LIGHT_2D_GUID "073797afb82c5a1438f328866b10b3f0"

enum { MAX_SHADOW_MAP_SIZE = 8192, MIN_SHADOW_MAP_SIZE = 16 };
enum { LAST_LWRP_UNITY_VERSION = 201920 };

const sl_unity_node *sl_urp_load_asset(sl_project *project, const sl_unity_node *node,
                                       const char *description) {
    sl_unity_reference reference = sl_project_resolve(project, node, SL_KIND_OTHER, description);
    return reference.path ? sl_unity_object_get_fields(sl_project_load_object(project, &reference))
                          : NULL;
}

bool sl_entity_has_script(sl_entity *entity, const char *script_guid) {
    const sl_unity_object *asset = entity->asset;
    bool is_binary = asset->type != NULL;
    return asset->class == SL_CLASS_SCRIPT && !entity->is_removed &&
           (is_binary ||
            memmem(asset->bytes.data, asset->bytes.length, script_guid, strlen(script_guid))) &&
           sl_str_is(sl_node_get_text(sl_entity_get_fields(entity), "m_Script.guid"), script_guid);
}

/* The current quality level's asset overrides that of the graphics settings. */
static const sl_unity_node *find_pipeline_reference(sl_project *project) {
    const sl_unity_node *reference =
        sl_node_find(sl_settings_find_quality_level(project), "customRenderPipeline");
    if (!sl_node_get_integer(reference, "fileID", 0)) {
        reference =
            sl_node_find(sl_settings_load(project, "GraphicsSettings", SL_CLASS_GRAPHICS_SETTINGS),
                         "m_CustomRenderPipeline");
    }
    return sl_node_get_integer(reference, "fileID", 0) ? reference : NULL;
}

static sl_str read_manifest(sl_project *project) {
    sl_diags *ignored = sl_diags_create();
    sl_read_desc file = {sl_path_join(project->arena, project->root, "Packages/manifest.json")};
    sl_str text = sl_file_read(project->arena, &file, ignored);
    sl_diags_destroy(ignored);
    return text.data ? text : sl_str_from_cstring("");
}

static bool has_graphics_settings(sl_project *project) {
    return sl_settings_load(project, "GraphicsSettings", SL_CLASS_GRAPHICS_SETTINGS) != NULL;
}

/* The manifest tells which pipeline the asset is for, without a search for the asset's GUID. */
void sl_urp_select_pipeline(sl_project *project) {
    sl_loader *loader = project->loader;
    if (loader->has_fixed_pipeline || !has_graphics_settings(project)) {
        return;
    }
    if (find_pipeline_reference(project)) {
        sl_str manifest = read_manifest(project);
        if (!sl_text_mentions_urp(manifest)) {
            return;
        }
        loader->scene->pipeline = SL_PIPELINE_URP;
        if (strstr(manifest.data, "com.unity.render-pipelines.lightweight") &&
            !sl_project_read_unity_version(project->arena, project->path)) {
            loader->scene->target.unity_version = LAST_LWRP_UNITY_VERSION;
        }
    }
    /* A shader on its own is previewed in whichever pipeline can draw it. */
    loader->has_fixed_pipeline =
        !sl_importer_get(sl_str_from_cstring(project->path))->import_shader;
}

static int read_map_size(const sl_unity_node *fields, const char *path, int default_size) {
    int64_t size = sl_node_get_integer(fields, path, default_size);
    return (int)SL_MIN(SL_MAX(size, MIN_SHADOW_MAP_SIZE), MAX_SHADOW_MAP_SIZE);
}

static sl_shadow_settings read_shadow_settings(const sl_unity_node *asset) {
    enum { MAX_CASCADE_COUNT = 4 };
    /* Older assets have an enum for one, two or four cascades. */
    int count = 1 << sl_node_get_enum(asset, "m_ShadowCascades", 3, 0);
    count =
        SL_MAX(sl_node_get_enum(asset, "m_ShadowCascadeCount", MAX_CASCADE_COUNT + 1, count), 1);
    const vec3s splits[MAX_CASCADE_COUNT + 1] = {
        [2] = {{sl_node_get_float(asset, "m_Cascade2Split", 0.25F)}},
        [3] = sl_node_get_vec3(asset, "m_Cascade3Split", (vec3s){{0.1F, 0.3F}}),
        [4] = sl_node_get_vec3(asset, "m_Cascade4Split", (vec3s){{0.067F, 0.2F, 0.467F}}),
    };
    return (sl_shadow_settings){
        .distance = fmaxf(sl_node_get_float(asset, "m_ShadowDistance", 50), 0),
        .cascades = count,
        .resolution = read_map_size(asset, "m_MainLightShadowmapResolution", 2048),
        .splits = splits[count],
        .quality = 1,
    };
}

static void read_settings(const sl_unity_node *asset, sl_urp_settings *settings) {
    static const int divisors[] = {1, 2, 4, 4};
    enum { MAX_LIGHTS_PER_OBJECT = 8 };
    settings->has_main_light = sl_node_get_bool(asset, "m_MainLightRenderingMode", true);
    settings->additional_lights =
        sl_node_get_enum(asset, "m_AdditionalLightsRenderingMode", SL_URP_LIGHTS_PER_VERTEX + 1,
                         SL_URP_LIGHTS_PER_PIXEL);
    settings->max_lights_per_object = (int)glm_clamp(
        sl_node_get_float(asset, "m_AdditionalLightsPerObjectLimit", 4), 0, MAX_LIGHTS_PER_OBJECT);
    settings->has_main_light_shadows = sl_node_get_bool(asset, "m_MainLightShadowsSupported", true);
    settings->has_additional_light_shadows =
        sl_node_get_bool(asset, "m_AdditionalLightShadowsSupported", false);
    settings->has_soft_shadows = sl_node_get_bool(asset, "m_SoftShadowsSupported", false);
    settings->has_cookies = sl_node_get_bool(asset, "m_SupportsLightCookies", true);
    settings->has_box_projection = sl_node_get_bool(asset, "m_ReflectionProbeBoxProjection", false);
    settings->has_probe_blending = sl_node_get_bool(asset, "m_ReflectionProbeBlending", false);
    settings->soft_shadow_quality =
        SL_MAX(sl_node_get_enum(asset, "m_SoftShadowQuality", SL_SOFT_SHADOWS_HIGH + 1,
                                SL_SOFT_SHADOWS_MEDIUM),
               SL_SOFT_SHADOWS_LOW);
    settings->additional_shadow_atlas_size =
        read_map_size(asset, "m_AdditionalLightsShadowmapResolution", 2048);
    settings->shadow_depth_bias = sl_node_get_float(asset, "m_ShadowDepthBias", 1);
    settings->shadow_normal_bias = sl_node_get_float(asset, "m_ShadowNormalBias", 1);
    /* Before the border was a setting, the fade began at 0.9 of the squared distance. */
    settings->shadow_fade_fraction =
        glm_clamp_zo(sl_node_get_float(asset, "m_CascadeBorder", 1 - sqrtf(0.9F)));
    settings->opaque_texture_divisor =
        divisors[sl_node_get_enum(asset, "m_OpaqueDownsampling", SL_COUNT(divisors), 1)];
    settings->grades_before_tonemapping = sl_node_get_bool(asset, "m_ColorGradingMode", false);
}

/* A negative or absent `index` selects the asset's default renderer. */
static sl_urp_renderer load_renderer(sl_unity_reader *r, int64_t index) {
    const sl_unity_node *list = sl_node_find(r->pipeline_asset, "m_RendererDataList");
    const sl_unity_node *reference = index < 0 ? NULL : sl_node_find_item(list, index);
    if (!reference) {
        reference = sl_node_find_item(
            list, sl_node_get_integer(r->pipeline_asset, "m_DefaultRendererIndex", 0));
    }
    const sl_unity_node *fields = sl_urp_load_asset(
        r->project, reference ? reference : sl_node_find(r->pipeline_asset, "m_RendererData"),
        "the renderer data of the URP asset");
    sl_urp_renderer *renderer = sl_map_get(&r->urp_renderers, SL_KEY_OF(fields));
    if (!renderer) {
        renderer = SL_NEW(r->project->arena, sl_urp_renderer);
        *renderer = sl_urp_read_renderer(r, fields);
        sl_map_put_copy(r->project->arena, &r->urp_renderers, SL_KEY_OF(fields), renderer);
    }
    return *renderer;
}

/* A global white light of intensity 1 gives the same image as no light. */
static void find_2d_lights(sl_unity_reader *r) {
    enum { GLOBAL_LIGHT = 4 };
    for (size_t i = 0; i < r->entities.count; i++) {
        sl_entity *entity = r->entities.items[i];
        if (!sl_entity_has_script(entity, LIGHT_2D_GUID) ||
            !sl_hierarchy_find_active_node(r->project, entity)) {
            continue;
        }
        const sl_unity_node *fields = sl_entity_get_fields(entity);
        vec3s color = glms_vec3_scale(glms_vec3(sl_node_get_vec4(fields, "m_Color", GLMS_VEC4_ONE)),
                                      sl_node_get_float(fields, "m_Intensity", 1));
        if (sl_node_get_integer(fields, "m_LightType", 0) != GLOBAL_LIGHT ||
            !glms_vec3_eq(color, 1)) {
            sl_project_skip_feature(r->project, SL_SKIP_2D_LIGHTS);
        }
    }
}

void sl_urp_read_pipeline(sl_unity_reader *r) {
    enum { MAX_SAMPLE_COUNT = 8 };
    sl_project *project = r->project;
    sl_scene *scene = r->scene;
    const sl_unity_node *reference = find_pipeline_reference(project);
    const sl_unity_node *asset = sl_urp_load_asset(project, reference, "the render pipeline asset");
    if (!asset) {
        sl_urp_select_pipeline(project);
        return;
    }
    if (!sl_str_is(sl_node_get_text(asset, "m_Script.guid"), PIPELINE_ASSET_GUID)) {
        bool is_hdrp =
            sl_node_find_either(asset, "m_RenderPipelineSettings", "renderPipelineSettings");
        sl_diag_error(project->diags, SL_E_UNSUPPORTED, sl_node_get_span(reference),
                      "the project uses %s, which is not supported: expected the built-in pipeline "
                      "or URP",
                      is_hdrp ? "HDRP" : "a custom render pipeline");
        return;
    }
    r->pipeline_asset = asset;
    project->loader->has_fixed_pipeline = true;
    scene->pipeline = SL_PIPELINE_URP;
    scene->linear_intensity = scene->linear;
    scene->msaa = SL_MAX(sl_node_get_enum(asset, "m_MSAA", MAX_SAMPLE_COUNT + 1, 1), 1);
    scene->shadows = read_shadow_settings(asset);
    r->quality.best_shadows = scene->shadows.distance > 0 ? SL_SHADOWS_SOFT : SL_SHADOWS_NONE;
    read_settings(asset, &scene->urp);
    r->quality.uses_color_temperature = scene->linear;
    /* Reflection probes and a scene without a camera use it. */
    scene->urp.default_camera.renderer = load_renderer(r, -1);
    if (scene->urp.default_camera.renderer.is_2d) {
        find_2d_lights(r);
    }
}

void sl_urp_read_camera(sl_unity_reader *r, const sl_hierarchy_node *node, sl_camera *camera) {
    if (!r->pipeline_asset) {
        return;
    }
    sl_entity *entity = sl_hierarchy_find_script(node, CAMERA_DATA_GUID);
    const sl_unity_node *fields = sl_entity_get_fields(entity);
    sl_urp_camera *data = SL_NEW(r->scene->arena, sl_urp_camera);
    *data = r->scene->urp.default_camera;
    data->renderer = load_renderer(r, sl_node_get_integer(fields, "m_RendererIndex", -1));
    data->renders_shadows = sl_node_get_bool(fields, "m_RenderShadows", true);
    data->has_post_processing = data->renderer.allows_post_processing &&
                                sl_node_get_bool(fields, "m_RenderPostProcessing", false);
    if (data->has_post_processing) {
        sl_entity *trigger = sl_entity_resolve_field(entity, "m_VolumeTrigger");
        const sl_hierarchy_node *origin =
            trigger ? sl_hierarchy_find_node(r->project, trigger) : NULL;
        sl_urp_blend_volumes(r, glms_vec3((origin ? origin : node)->world.col[3]),
                             (uint32_t)sl_node_get_integer(fields, "m_VolumeLayerMask.m_Bits", 1),
                             &data->volumes);
        if (sl_node_get_bool(fields, "m_Antialiasing", false)) {
            sl_project_skip_feature(r->project, SL_SKIP_POST_PROCESSING);
        }
    }
    camera->urp = data;
    camera->rendering_path = SL_PATH_FORWARD;
}

static int read_shadow_resolution(const sl_unity_reader *r, const sl_unity_node *fields,
                                  const sl_unity_node *data) {
    static const struct {
        const char *key;
        int default_size;
    } tiers[] = {{"m_AdditionalLightsShadowResolutionTierLow", 256},
                 {"m_AdditionalLightsShadowResolutionTierMedium", 512},
                 {"m_AdditionalLightsShadowResolutionTierHigh", 1024}};
    if (!sl_node_find(r->pipeline_asset, tiers[0].key)) {
        /* Before there were tiers, each light got as much of the atlas as would fit. */
        return r->scene->urp.additional_shadow_atlas_size;
    }
    int64_t tier = sl_node_get_integer(data, "m_AdditionalLightsShadowResolutionTier", 2);
    return tier >= 0 && tier < (int64_t)SL_COUNT(tiers)
               ? read_map_size(r->pipeline_asset, tiers[tier].key, tiers[tier].default_size)
               : read_map_size(fields, "m_Shadows.m_Resolution", 128);
}

static bool has_color_cookie(sl_project *project, const sl_unity_node *fields) {
    enum { COOKIE_TYPE = 4 };
    sl_unity_reference cookie =
        sl_project_resolve(project, sl_node_find(fields, "m_Cookie"), SL_KIND_TEXTURE, "a cookie");
    const sl_unity_node *meta =
        cookie.path ? sl_project_load_meta(project, cookie.path, "TextureImporter") : NULL;
    return sl_node_get_integer(meta, "textureType", COOKIE_TYPE) != COOKIE_TYPE;
}

void sl_urp_read_light(sl_unity_reader *r, const sl_unity_node *fields,
                       const sl_hierarchy_node *node, sl_light *light) {
    if (!r->pipeline_asset) {
        return;
    }
    const sl_unity_node *data =
        sl_entity_get_fields(sl_hierarchy_find_script(node, LIGHT_DATA_GUID));
    bool has_own_biases = !sl_node_get_bool(data, "m_UsePipelineSettings", true);
    light->urp = (sl_urp_light){
        .inner_spot_angle = glm_clamp(sl_node_get_float(fields, "m_InnerSpotAngle", 0),
                                      sl_node_find(fields, "m_InnerSpotAngle") ? 1e-3F : 0, 179),
        .has_depth_bias = has_own_biases,
        .has_normal_bias = has_own_biases,
        .shadow_resolution = read_shadow_resolution(r, fields, data),
        .soft_shadow_quality =
            sl_node_get_enum(data, "m_SoftShadowQuality", SL_SOFT_SHADOWS_HIGH + 1, 0),
        .has_color_cookie = light->cookie.image && has_color_cookie(r->project, fields),
        .cookie_size = glms_vec2(sl_node_get_vec3(data, "m_LightCookieSize", GLMS_VEC3_ONE)),
        .cookie_offset = glms_vec2(sl_node_get_vec3(data, "m_LightCookieOffset", GLMS_VEC3_ZERO)),
    };
}
