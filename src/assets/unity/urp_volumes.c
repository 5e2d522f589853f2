/* Volumes and their profiles. */
#include "assets/unity/urp.h"

#include <stdlib.h>

#define VOLUME_GUID "172515602e62fb746b5d573b38a5fe58"
#define TONEMAPPING "97c23e3b12dc18c42a140437e53d3951"
#define BLOOM "0b2db86121404754db890f4c8dfe81b2"
#define VIGNETTE "899c54efeace73346a0a16faa3afe726"
#define COLOR_ADJUSTMENTS "66f335fb1ffd8684294ad653bf1c7564"
#define WHITE_BALANCE "221518ef91623a7438a71fef23660601"
#define LIFT_GAMMA_GAIN "5485954d14dfb9a4c8ead8edb0ded5b1"
#define SHADOWS_MIDTONES_HIGHLIGHTS "558a8e2b6826cf840aae193990ba9f2e"
#define SPLIT_TONING "70afe9e12c7a7ed47911bb608a23a8ff"
#define CHANNEL_MIXER "cdfbdbb87d3286943a057f7791b43141"

enum { CLASS_BOX_COLLIDER = 65, CLASS_SPHERE_COLLIDER = 135 };

typedef enum parameter_kind { NUMBER, CHOICE, VECTOR } parameter_kind; /* a choice does not blend */

#define PARAMETER(guid, name, kind, member)                                                        \
    { guid, name, kind, offsetof(sl_volume_stack, member) }
static const struct parameter {
    const char *guid, *name;
    parameter_kind kind;
    size_t offset;
} parameters[] = {
    PARAMETER(TONEMAPPING, "mode", CHOICE, tonemapping),
    PARAMETER(BLOOM, "threshold", NUMBER, bloom_threshold),
    PARAMETER(BLOOM, "intensity", NUMBER, bloom_intensity),
    PARAMETER(BLOOM, "scatter", NUMBER, bloom_scatter),
    PARAMETER(BLOOM, "clamp", NUMBER, bloom_clamp),
    PARAMETER(BLOOM, "tint", VECTOR, bloom_tint),
    PARAMETER(BLOOM, "highQualityFiltering", CHOICE, bloom_is_bicubic),
    PARAMETER(BLOOM, "downscale", CHOICE, bloom_downscale),
    PARAMETER(BLOOM, "maxIterations", NUMBER, bloom_max_iterations),
    PARAMETER(VIGNETTE, "color", VECTOR, vignette_color),
    PARAMETER(VIGNETTE, "center", VECTOR, vignette_center),
    PARAMETER(VIGNETTE, "intensity", NUMBER, vignette_intensity),
    PARAMETER(VIGNETTE, "smoothness", NUMBER, vignette_smoothness),
    PARAMETER(VIGNETTE, "rounded", CHOICE, vignette_is_rounded),
    PARAMETER(COLOR_ADJUSTMENTS, "postExposure", NUMBER, post_exposure),
    PARAMETER(COLOR_ADJUSTMENTS, "contrast", NUMBER, contrast),
    PARAMETER(COLOR_ADJUSTMENTS, "colorFilter", VECTOR, color_filter),
    PARAMETER(COLOR_ADJUSTMENTS, "hueShift", NUMBER, hue_shift),
    PARAMETER(COLOR_ADJUSTMENTS, "saturation", NUMBER, saturation),
};

/* Parameters that are not applied, each with the value at which it has no effect. */
static const struct unsupported_parameter {
    const char *guid, *name;
    vec4s neutral;
} unsupported_parameters[] = {
    {BLOOM, "dirtIntensity"},
    {"81180773991d8724ab7f2d216912b564", "intensity"},    /* Chromatic Aberration */
    {"e021b4c809a781e468c2988c016ebbea", "contribution"}, /* Color Lookup */
    {"c01700fd266d6914ababb731e09af2eb", "mode"},         /* Depth of Field */
    {"29fa0085f50d5e54f8144f766051a691", "intensity"},    /* Film Grain */
    {"c5e1dc532bcb41949b58bc4f2abfbb7e", "intensity"},    /* Lens Distortion */
    {"fb60a22f311433c4c962b888d1393f88", "distance"},     /* Panini Projection */
    {"06437c1ff663d574d9447842ba0a72e4", "intensity"},    /* Screen Space Lens Flare */
    {WHITE_BALANCE, "temperature"},
    {WHITE_BALANCE, "tint"},
    {LIFT_GAMMA_GAIN, "lift", {{1, 1, 1, 0}}},
    {LIFT_GAMMA_GAIN, "gamma", {{1, 1, 1, 0}}},
    {LIFT_GAMMA_GAIN, "gain", {{1, 1, 1, 0}}},
    {SHADOWS_MIDTONES_HIGHLIGHTS, "shadows", {{1, 1, 1, 0}}},
    {SHADOWS_MIDTONES_HIGHLIGHTS, "midtones", {{1, 1, 1, 0}}},
    {SHADOWS_MIDTONES_HIGHLIGHTS, "highlights", {{1, 1, 1, 0}}},
    {SPLIT_TONING, "shadows", {{0.5F, 0.5F, 0.5F, 1}}},
    {SPLIT_TONING, "highlights", {{0.5F, 0.5F, 0.5F, 1}}},
    {CHANNEL_MIXER, "redOutRedIn", {{100}}},
    {CHANNEL_MIXER, "greenOutGreenIn", {{100}}},
    {CHANNEL_MIXER, "blueOutBlueIn", {{100}}},
    {CHANNEL_MIXER, "redOutGreenIn"},
    {CHANNEL_MIXER, "redOutBlueIn"},
    {CHANNEL_MIXER, "greenOutRedIn"},
    {CHANNEL_MIXER, "greenOutBlueIn"},
    {CHANNEL_MIXER, "blueOutRedIn"},
    {CHANNEL_MIXER, "blueOutGreenIn"},
};

/* NULL unless `component` is of that script and overrides the parameter. */
static const sl_unity_node *find_override(const sl_unity_node *component, const char *guid,
                                          const char *name) {
    if (!sl_str_is(sl_node_get_text(component, "m_Script.guid"), guid)) {
        return NULL;
    }
    const sl_unity_node *parameter = sl_node_find(component, name);
    return sl_node_get_bool(parameter, "m_OverrideState", false)
               ? sl_node_find(parameter, "m_Value")
               : NULL;
}

static vec4s read_value(const sl_unity_node *value, vec4s fallback) {
    return value->kind == SL_NODE_MAP ? sl_node_get_vec4(value, "", fallback)
                                      : (vec4s){{sl_node_get_float(value, "", fallback.x)}};
}

/* The curves of an unedited Color Curves override have two keys, or none. */
static bool has_edited_curve(const sl_unity_node *component) {
    bool is_edited = false;
    if (sl_str_is(sl_node_get_text(component, "m_Script.guid"),
                  "3eb4b772797da9440885e8bd939e9560")) {
        SL_EACH_CHILD(curve, component) {
            uint32_t key_count = sl_node_get_count(sl_node_find(curve, "m_Value.m_Curve.m_Curve"));
            is_edited |=
                key_count && key_count != 2 && sl_node_get_bool(curve, "m_OverrideState", false);
        }
    }
    return is_edited;
}

static void blend_component(sl_project *project, const sl_unity_node *component, float weight,
                            sl_volume_stack *stack) {
    for (size_t i = 0; i < SL_COUNT(parameters); i++) {
        const struct parameter *parameter = &parameters[i];
        const sl_unity_node *node = find_override(component, parameter->guid, parameter->name);
        float *numbers = (float *)((char *)stack + parameter->offset);
        vec4s value = node ? read_value(node, GLMS_VEC4_ZERO) : GLMS_VEC4_ZERO;
        for (int j = 0; node && j < (parameter->kind == VECTOR ? 4 : 1); j++) {
            numbers[j] = glm_lerp(numbers[j], value.raw[j], parameter->kind == CHOICE ? 1 : weight);
        }
    }
    bool is_skipped = has_edited_curve(component);
    for (size_t i = 0; i < SL_COUNT(unsupported_parameters); i++) {
        const struct unsupported_parameter *parameter = &unsupported_parameters[i];
        const sl_unity_node *node = find_override(component, parameter->guid, parameter->name);
        is_skipped |=
            node && !glms_vec4_eqv(read_value(node, parameter->neutral), parameter->neutral);
    }
    if (is_skipped) {
        sl_project_skip_feature(project, SL_SKIP_POST_PROCESSING);
    }
}

static void blend_profile(sl_project *project, const sl_unity_node *reference, float weight,
                          sl_volume_stack *stack) {
    const sl_unity_node *profile = sl_urp_load_asset(project, reference, "a Volume profile");
    SL_EACH_CHILD(item, sl_node_find(profile, "components")) {
        const sl_unity_node *component = sl_urp_load_asset(project, item, "a Volume override");
        if (sl_node_get_bool(component, "active", false)) {
            blend_component(project, component, weight, stack);
        }
    }
}

/* From version 17 on, the global settings and the pipeline asset each have a profile. */
static void blend_default_profiles(sl_unity_reader *r, sl_volume_stack *stack) {
    sl_project *project = r->project;
    if (!sl_node_find(r->pipeline_asset, "m_VolumeProfile")) {
        return;
    }
    const sl_unity_node *graphics =
        sl_settings_load(project, "GraphicsSettings", SL_CLASS_GRAPHICS_SETTINGS);
    SL_EACH_CHILD(entry, sl_node_find(graphics, "m_RenderPipelineGlobalSettingsMap")) {
        if (!sl_str_is(entry->key, "UnityEngine.Rendering.Universal.UniversalRenderPipeline")) {
            continue;
        }
        const sl_unity_node *settings = sl_urp_load_asset(project, entry, "URP's global settings");
        SL_EACH_CHILD(item, sl_node_find(settings, "references.RefIds")) {
            blend_profile(project, sl_node_find(item, "data.m_VolumeProfile"), 1, stack);
        }
    }
    blend_profile(project, sl_node_find(r->pipeline_asset, "m_VolumeProfile"), 1, stack);
}

/* From `position` to the nearest point of a box or sphere collider; infinite for anything else. */
static float compute_collider_distance(sl_entity *collider, const sl_hierarchy_node *node,
                                       vec3s position) {
    int class = (int)collider->asset->class;
    if (class != CLASS_BOX_COLLIDER && class != CLASS_SPHERE_COLLIDER) {
        return INFINITY;
    }
    const sl_unity_node *fields = sl_entity_get_fields(collider);
    vec3s center = sl_node_get_vec3(fields, "m_Center", GLMS_VEC3_ZERO);
    if (class == CLASS_SPHERE_COLLIDER) {
        float scale = glms_vec3_max(glms_decompose_scalev(node->world));
        return glms_vec3_distance(position, glms_mat4_mulv3(node->world, center, 1)) -
               scale * sl_node_get_float(fields, "m_Radius", 0.5F);
    }
    vec3s extent =
        glms_vec3_scale(glms_vec3_abs(sl_node_get_vec3(fields, "m_Size", GLMS_VEC3_ONE)), 0.5F);
    vec3s local = glms_vec3_sub(glms_mat4_mulv3(glms_mat4_inv(node->world), position, 1), center);
    vec3s nearest = glms_vec3_minv(glms_vec3_maxv(local, glms_vec3_negate(extent)), extent);
    return glms_vec3_norm(glms_mat4_mulv3(node->world, glms_vec3_sub(local, nearest), 0));
}

static float compute_weight(const sl_unity_node *fields, const sl_hierarchy_node *node,
                            vec3s position) {
    float weight = glm_clamp_zo(sl_node_get_float(fields, "weight", 1));
    if (sl_node_get_bool(sl_node_find_either(fields, "m_IsGlobal", "isGlobal"), "", true)) {
        return weight;
    }
    float distance = INFINITY;
    SL_EACH_CHILD(item, sl_node_find(sl_entity_get_fields(node->object), "m_Component")) {
        sl_entity *component = sl_entity_resolve(
            node->object, sl_node_find_item(item, (int64_t)sl_node_get_count(item) - 1));
        distance = component ? fminf(distance, compute_collider_distance(component, node, position))
                             : distance;
    }
    float blend_distance = sl_node_get_float(fields, "blendDistance", 0);
    return distance <= 0               ? weight
           : distance < blend_distance ? weight * (1 - glm_pow2(distance / blend_distance))
                                       : 0;
}

typedef struct volume {
    const sl_unity_node *profile;
    float priority, weight;
    size_t index;
} volume;

static int compare_priorities(const void *left, const void *right) {
    const volume *a = left;
    const volume *b = right;
    int order = (a->priority > b->priority) - (a->priority < b->priority);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

void sl_urp_blend_volumes(sl_unity_reader *r, vec3s position, uint32_t layers,
                          sl_volume_stack *stack) {
    SL_LIST(volume) volumes = {0};
    for (size_t i = 0; i < r->entities.count; i++) {
        sl_entity *entity = r->entities.items[i];
        const sl_hierarchy_node *node = sl_entity_has_script(entity, VOLUME_GUID)
                                            ? sl_hierarchy_find_active_node(r->project, entity)
                                            : NULL;
        if (node &&
            layers >> sl_node_get_enum(sl_entity_get_fields(node->object), "m_Layer", 32, 0) & 1) {
            const sl_unity_node *fields = sl_entity_get_fields(entity);
            SL_PUSH(r->project->arena, &volumes,
                    (volume){sl_node_find(fields, "sharedProfile"),
                             sl_node_get_float(fields, "priority", 0),
                             compute_weight(fields, node, position), i});
        }
    }
    if (volumes.count) {
        qsort(volumes.items, volumes.count, sizeof(volume), compare_priorities);
    }
    blend_default_profiles(r, stack);
    for (size_t i = 0; i < volumes.count; i++) {
        if (volumes.items[i].weight > 0) {
            blend_profile(r->project, volumes.items[i].profile, volumes.items[i].weight, stack);
        }
    }
}
