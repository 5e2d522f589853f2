/* Light components. */
#include "assets/unity/builtin.h"
#include "assets/unity/scene_reader.h"
#include "assets/unity/texture.h"
#include "assets/unity/urp.h"

static void read_light_shadows(sl_unity_reader *r, const sl_unity_node *fields, sl_light *light) {
    int type = sl_node_get_enum(fields, "m_Type", SL_SHADOWS_SOFT + 1, SL_SHADOWS_NONE);
    light->shadows = SL_MIN((sl_shadows)type, r->quality.best_shadows);
    light->shadow_strength = sl_node_get_float(fields, "m_Strength", light->shadow_strength);
    light->shadow_bias = sl_node_get_float(fields, "m_Bias", light->shadow_bias);
    light->shadow_normal_bias =
        sl_node_get_float(fields, "m_NormalBias", light->shadow_normal_bias);
    light->shadow_near = sl_node_get_float(fields, "m_NearPlane", light->shadow_near);
    if (light->shadows && light->type == SL_LIGHT_DIRECTIONAL) {
        float *quality = &r->scene->shadows.quality;
        *quality = sl_settings_read_shadow_quality(fields, "m_Resolution", *quality);
    }
}

static sl_texture read_cookie(sl_unity_reader *r, const sl_unity_node *fields,
                              const sl_light *light) {
    const char *description = sl_format(r->project->arena, "the cookie of '%s'", light->name);
    sl_unity_reference reference = sl_project_resolve(r->project, sl_node_find(fields, "m_Cookie"),
                                                      SL_KIND_TEXTURE, description);
    if (!reference.path && reference.id == SL_BUILTIN_SPOT_COOKIE) {
        return (sl_texture){0};
    }
    sl_texture cookie = sl_unity_load_texture(r->project, &reference);
    sl_image_shape shape = light->type == SL_LIGHT_POINT ? SL_IMAGE_CUBE : SL_IMAGE_2D;
    return cookie.image && cookie.image->shape == shape ? cookie : (sl_texture){0};
}

/* The linear color of a black body, with its largest channel 1. The chromaticity is Krystek's
 * approximation of the Planckian locus in the CIE 1960 color space. */
static vec3s compute_black_body_color(float kelvin) {
    double t = glm_clamp(kelvin, 1000, 40000);
    double u = (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) /
               (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
    double v = (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) /
               (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
    float x = (float)(3 * u / (2 * v)); /* CIE X and Z, for Y = 1 */
    float z = (float)((4 - u - 10 * v) / (2 * v));
    vec3s rgb = {{3.2406F * x - 1.5372F - 0.4986F * z, -0.9689F * x + 1.8758F + 0.0415F * z,
                  0.0557F * x - 0.2040F + 1.0570F * z}};
    return glms_vec3_divs(glms_vec3_maxv(rgb, GLMS_VEC3_ZERO), glms_vec3_max(rgb));
}

static vec4s read_color(const sl_unity_reader *r, const sl_unity_node *fields) {
    vec4s color = sl_node_get_vec4(fields, "m_Color", GLMS_VEC4_ONE);
    if (r->quality.uses_color_temperature &&
        sl_node_get_bool(fields, "m_UseColorTemperature", false)) {
        vec3s filter =
            compute_black_body_color(sl_node_get_float(fields, "m_ColorTemperature", 6570));
        for (int i = 0; i < 3; i++) {
            color.raw[i] = sl_linear_to_srgb(sl_srgb_to_linear(color.raw[i]) * filter.raw[i]);
        }
    }
    return color;
}

void sl_unity_read_light(sl_unity_reader *r, sl_entity *entity, sl_hierarchy_node *node) {
    enum { LAST_UNITY_4_VERSION = 3 };
    static const sl_light_type types[] = {SL_LIGHT_SPOT, SL_LIGHT_DIRECTIONAL, SL_LIGHT_POINT};
    const sl_unity_node *fields = sl_entity_get_fields(entity);
    if (sl_node_get_integer(fields, "m_Type", 0) >= (int64_t)SL_COUNT(types)) {
        if (!entity->baked_data) {
            sl_project_skip_feature(r->project, SL_SKIP_AREA_LIGHTS);
        }
        return;
    }
    sl_light light =
        sl_light_create_default(types[sl_node_get_enum(fields, "m_Type", SL_COUNT(types), 2)]);
    light.name = sl_hierarchy_get_name(r->scene->arena, node);
    light.transform = sl_hierarchy_get_world_transform(node);
    light.color = read_color(r, fields);
    light.intensity = sl_node_get_float(fields, "m_Intensity", light.intensity);
    /* Unity 5 took a factor of two out of its shaders, and puts it into old lights as it loads. */
    if (sl_node_get_integer(fields, "serializedVersion", INT32_MAX) <= LAST_UNITY_4_VERSION) {
        light.intensity *= 2;
    }
    light.range = fmaxf(sl_node_get_float(fields, "m_Range", light.range), 1e-5F);
    light.spot_angle =
        glm_clamp(sl_node_get_float(fields, "m_SpotAngle", light.spot_angle), 1, 179);
    light.render_mode =
        (sl_render_mode)sl_node_get_enum(fields, "m_RenderMode", SL_RENDER_VERTEX + 1, 0);
    light.layers = (uint32_t)sl_node_get_integer(fields, "m_CullingMask.m_Bits", UINT32_MAX);
    light.cookie = read_cookie(r, fields, &light);
    light.cookie_size = sl_node_get_float(
        sl_node_find_either(fields, "m_CookieSize2D.x", "m_CookieSize"), "", light.cookie_size);
    if (sl_node_get_bool(fields, "m_DrawHalo", false) ||
        sl_node_get_integer(fields, "m_Flare.fileID", 0)) {
        sl_project_skip_feature(r->project, SL_SKIP_FLARES);
    }
    light.is_sun =
        r->render_settings && sl_entity_resolve_field(r->render_settings, "m_Sun") == entity;
    read_light_shadows(r, sl_node_find(fields, "m_Shadows"), &light);
    sl_urp_read_light(r, fields, node, &light);
    SL_PUSH(r->scene->arena, &r->scene->lights, light);
    SL_PUSH(r->project->arena, &r->lights, entity);
}
