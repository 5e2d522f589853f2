#include "assets/unity/settings.h"

#include "assets/unity/unity.h"
#include "assets/unity/urp.h"
#include "project/layout.h"

const sl_unity_node *sl_settings_load(sl_project *project, const char *name, sl_unity_class class) {
    const char *relative = sl_format(project->arena, "ProjectSettings/%s.asset", name);
    const char *path = sl_path_find(project->arena, project->root, relative, project->loader->reads,
                                    SL_FILE_SPAN(project->path), project->diags);
    const sl_serialized_file *file =
        path ? sl_project_load_file(project, path, (sl_span){0}) : NULL;
    return sl_unity_object_get_fields(sl_serialized_file_find_class(file, class));
}

static void apply_color_space(sl_project *project) {
    sl_scene *scene = project->loader->scene;
    const sl_unity_node *player =
        sl_settings_load(project, "ProjectSettings", SL_CLASS_PLAYER_SETTINGS);
    scene->linear = sl_node_get_bool(player, "m_ActiveColorSpace", scene->linear);
    const sl_unity_node *graphics =
        sl_settings_load(project, "GraphicsSettings", SL_CLASS_GRAPHICS_SETTINGS);
    scene->linear_intensity =
        scene->linear && sl_node_get_bool(graphics, "m_LightsUseLinearIntensity", false);
}

void sl_unity_apply_project_settings(sl_loader *loader, const char *path) {
    sl_scene *scene = loader->scene;
    if (!sl_path_find_project_root(scene->arena, path)) {
        return;
    }
    sl_project project = sl_project_open(loader, path);
    const char *version_text = sl_project_read_unity_version(project.arena, path);
    int version = version_text ? sl_unity_version_parse(version_text) : 0;
    scene->target.unity_version = version ? version : scene->target.unity_version;
    apply_color_space(&project);
    sl_urp_select_pipeline(&project);
    sl_project_close(&project);
}

const sl_unity_node *sl_settings_find_rendering_path(sl_project *project) {
    enum { STANDALONE = 1, HIGHEST_TIER = 2 };
    const sl_unity_node *graphics =
        sl_settings_load(project, "GraphicsSettings", SL_CLASS_GRAPHICS_SETTINGS);
    SL_EACH_CHILD(tier, sl_node_find(graphics, "m_TierSettings")) {
        if (sl_node_get_integer(tier, "m_BuildTarget", 0) == STANDALONE &&
            sl_node_get_integer(tier, "m_Tier", 0) == HIGHEST_TIER &&
            !sl_node_get_bool(tier, "m_Automatic", false)) {
            return sl_node_find(tier, "m_Settings.renderingPath");
        }
    }
    const sl_unity_node *path = sl_node_find(graphics, "m_DefaultRenderingPath");
    return path ? path
                : sl_node_find(
                      sl_settings_load(project, "ProjectSettings", SL_CLASS_PLAYER_SETTINGS),
                      "m_RenderingPath");
}

float sl_settings_read_shadow_quality(const sl_unity_node *fields, const char *path,
                                      float default_value) {
    static const float qualities[] = {0.25F, 0.5F, 1, 2};
    int choice = sl_node_get_enum(fields, path, SL_COUNT(qualities), -1);
    return choice < 0 ? default_value : qualities[choice];
}

static sl_shadow_settings read_shadow_settings(const sl_unity_node *level) {
    int64_t cascades = sl_node_get_integer(level, "shadowCascades", 4);
    sl_shadow_settings shadows = {
        .distance = fmaxf(sl_node_get_float(level, "shadowDistance", 150), 0),
        .cascades = cascades >= 4   ? 4
                    : cascades >= 2 ? 2
                                    : 1,
        .quality = sl_settings_read_shadow_quality(level, "shadowResolution", 1),
    };
    if (shadows.cascades == 4) {
        vec3s usual = {{1 / 15.0F, 3 / 15.0F, 7 / 15.0F}};
        shadows.splits = sl_node_get_vec3(level, "shadowCascade4Split", usual);
    } else if (shadows.cascades == 2) {
        shadows.splits.x = sl_node_get_float(level, "shadowCascade2Split", 1 / 3.0F);
    }
    return shadows;
}

const sl_unity_node *sl_settings_find_quality_level(sl_project *project) {
    const sl_unity_node *settings =
        sl_settings_load(project, "QualitySettings", SL_CLASS_QUALITY_SETTINGS);
    const sl_unity_node *levels = sl_node_find(settings, "m_QualitySettings");
    int64_t last = (int64_t)sl_node_get_count(levels) - 1;
    int64_t current = SL_MAX(sl_node_get_integer(settings, "m_CurrentQuality", last), 0);
    return last < 0 ? NULL : &levels->children[SL_MIN(current, last)];
}

/* The defaults are those of a new project's best level. */
sl_quality sl_settings_apply(sl_project *project) {
    enum { MAX_SAMPLE_COUNT = 8 };
    sl_scene *scene = project->loader->scene;
    const sl_unity_node *level = sl_settings_find_quality_level(project);

    scene->pixel_lights = sl_node_get_enum(level, "pixelLightCount", INT32_MAX, 4);
    scene->msaa = SL_MAX(sl_node_get_enum(level, "antiAliasing", MAX_SAMPLE_COUNT + 1, 2), 1);
    scene->shadows = read_shadow_settings(level);
    int best = sl_node_get_enum(level, "shadows", SL_SHADOWS_SOFT + 1, SL_SHADOWS_SOFT);
    return (sl_quality){
        .best_shadows = scene->shadows.distance > 0 ? (sl_shadows)best : SL_SHADOWS_NONE,
        .anisotropy = sl_node_get_enum(level, "anisotropicTextures", SL_ANISOTROPY_FORCED + 1,
                                       SL_ANISOTROPY_FORCED),
        .lod_bias = sl_node_get_float(level, "lodBias", 2),
        .uses_distance_shadowmask = sl_node_get_bool(level, "shadowmaskMode", true),
        .max_lod_level = sl_node_get_enum(level, "maximumLODLevel", INT32_MAX, 0),
        .uses_color_temperature = scene->linear_intensity &&
                                  sl_node_get_bool(sl_settings_load(project, "GraphicsSettings",
                                                                    SL_CLASS_GRAPHICS_SETTINGS),
                                                   "m_LightsUseColorTemperature", false),
    };
}
