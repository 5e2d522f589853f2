/* RenderSettings and reflection probes. */
#include "assets/unity/material.h"
#include "assets/unity/scene_reader.h"
#include "assets/unity/texture.h"

/* Unassigned if the reference is null or leads to another shape. */
static sl_texture read_cube(sl_unity_reader *r, const sl_unity_node *node,
                            const char *description) {
    sl_unity_reference reference =
        sl_project_resolve(r->project, node, SL_KIND_TEXTURE, description);
    sl_texture cube = sl_unity_load_texture(r->project, &reference);
    return cube.image && cube.image->shape == SL_IMAGE_CUBE ? cube : (sl_texture){0};
}

void sl_unity_read_reflection_probe(sl_unity_reader *r, sl_entity *entity,
                                    sl_hierarchy_node *node) {
    enum { BAKED, REALTIME, CUSTOM };
    enum { REFRESHED_BY_SCRIPT = 2 };
    const sl_unity_node *fields = sl_entity_get_fields(entity);
    sl_reflection_probe probe = {
        .camera = sl_unity_read_viewpoint(fields, node, false),
        .intensity = sl_node_get_float(fields, "m_IntensityMultiplier", 1),
        .importance = (int16_t)sl_node_get_integer(fields, "m_Importance", 1),
    };
    vec3s center = glms_vec3_add(probe.camera.transform.position,
                                 sl_node_get_vec3(fields, "m_BoxOffset", glms_vec3_zero()));
    vec3s extent = glms_vec3_scale(sl_node_get_vec3(fields, "m_BoxSize", glms_vec3_one()), 0.5F);
    probe.box = (sl_bounds){glms_vec3_sub(center, extent), glms_vec3_add(center, extent)};
    int mode = sl_node_get_enum(fields, "m_Mode", CUSTOM + 1, BAKED);
    probe.blend_distance = sl_node_get_float(fields, "m_BlendDistance", 1);
    probe.uses_box_projection = sl_node_get_bool(fields, "m_BoxProjection", false);
    if (mode != REALTIME) {
        probe.cube = read_cube(
            r, mode == CUSTOM ? sl_node_find(fields, "m_CustomBakedTexture") : entity->baked_data,
            sl_format(r->project->arena, "the cubemap of '%s'",
                      sl_hierarchy_get_name(r->project->arena, node)));
    }
    /* A capture replaces a bake that was not saved. Unity ignores a probe that was never baked. */
    bool is_captured = mode == REALTIME
                           ? sl_node_get_integer(fields, "m_RefreshMode", 0) != REFRESHED_BY_SCRIPT
                           : mode == BAKED && (entity->baked_data || sl_unity_bakes_on_open(r));
    if (probe.cube.image || is_captured) {
        SL_PUSH(r->scene->arena, &r->scene->probes, probe);
    }
}

static void read_ambient(const sl_unity_node *fields, sl_ambient *ambient) {
    enum { SKYBOX = 0, GRADIENT = 1, FLAT = 3 };
    int64_t mode = sl_node_get_integer(fields, "m_AmbientMode", FLAT);
    ambient->mode = mode == SKYBOX     ? SL_AMBIENT_SKY
                    : mode == GRADIENT ? SL_AMBIENT_GRADIENT
                                       : SL_AMBIENT_FLAT;
    ambient->sky = sl_node_get_vec4(
        sl_node_find_either(fields, "m_AmbientSkyColor", "m_AmbientLight"), "", ambient->sky);
    ambient->equator = sl_node_get_vec4(fields, "m_AmbientEquatorColor", ambient->sky);
    ambient->ground = sl_node_get_vec4(fields, "m_AmbientGroundColor", ambient->sky);
    ambient->intensity = sl_node_get_float(fields, "m_AmbientIntensity", 1);
}

static void read_fog(const sl_unity_node *fields, sl_fog *fog) {
    if (sl_node_get_bool(fields, "m_Fog", false)) {
        fog->mode =
            (sl_fog_mode)sl_node_get_enum(fields, "m_FogMode", SL_FOG_EXP2 + 1, SL_FOG_EXP2);
        fog->color = sl_node_get_vec4(fields, "m_FogColor", fog->color);
        fog->density = sl_node_get_float(fields, "m_FogDensity", fog->density);
        fog->start = sl_node_get_float(fields, "m_LinearFogStart", fog->start);
        fog->end = sl_node_get_float(fields, "m_LinearFogEnd", fog->end);
    }
}

static void read_sky(sl_unity_reader *r, const sl_unity_node *fields) {
    const sl_unity_node *sky = sl_node_find(fields, "m_SkyboxMaterial");
    sl_entity *own = r->camera ? sl_hierarchy_find_component(
                                     sl_hierarchy_find_node(r->project, r->camera), SL_CLASS_SKYBOX)
                               : NULL;
    if (own && sl_hierarchy_find_active_node(r->project, own) &&
        sl_node_get_integer(sl_entity_get_fields(own), "m_CustomSkybox.fileID", 0)) {
        sky = sl_node_find(sl_entity_get_fields(own), "m_CustomSkybox");
    }
    if (sl_node_get_integer(sky, "fileID", 0)) {
        r->scene->skybox = sl_unity_resolve_material(r->project, sky, "the skybox");
    }
    r->scene->reflection_intensity = sl_node_get_float(fields, "m_ReflectionIntensity", 1);
    if (sl_node_get_bool(fields, "m_DefaultReflectionMode", false)) {
        r->scene->reflection =
            read_cube(r, sl_node_find(fields, "m_CustomReflection"), "the custom reflection");
        r->scene->reflection_intensity *= r->scene->reflection.image != NULL;
    } else if (r->scene->skybox) {
        /* The baked reflection of the sky follows those of the probes. */
        const sl_unity_node *cubes =
            sl_node_find(r->lighting_data, "m_BakedReflectionProbeCubemaps");
        uint32_t probe_count =
            sl_node_get_count(sl_node_find(r->lighting_data, "m_BakedReflectionProbes"));
        r->scene->reflection =
            read_cube(r, sl_node_find_item(cubes, probe_count), "the baked sky reflection");
    }
}

void sl_unity_read_environment(sl_unity_reader *r) {
    const sl_unity_node *settings = sl_entity_get_fields(r->render_settings);
    read_ambient(settings, &r->scene->ambient);
    read_fog(settings, &r->scene->fog);
    read_sky(r, settings);
}
