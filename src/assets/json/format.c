#include "assets/json/format.h"

#include "assets/image/image.h"

#include <string.h>

/* Each table defines DRAFT as the struct that it fills. */
#define FIELD(key, kind, member, ...)                                                              \
    { key, SL_FIELD_##kind, offsetof(TARGET, member), __VA_ARGS__ }
#define PLAIN(key, kind, member) FIELD(key, kind, member, .count = 0)
#define ENUM(key, member, list) FIELD(key, ENUM, member, .words = (list))
#define VECTOR(key, member) FIELD(key, NUMBER, member, .count = 3)
#define GROUP(key, table)                                                                          \
    { key, SL_FIELD_GROUP, .fields = (table) }

/* The least of a size that must not be zero. */
#define MIN_SIZE 1e-6

/* Each list is in the order of its enum. */
static const char *const color_spaces[] = {"gamma", "linear", NULL};
static const char *const pipelines[] = {"builtin", "urp", NULL};
static const char *const graphics_apis[] = {"opengl", "direct3d", NULL};
static const char *const rendering_paths[] = {"forward", "deferred", "legacyDeferred", NULL};
static const char *const fog_modes[] = {"none", "linear", "exp", "exp2", NULL};
static const char *const light_types[] = {"directional", "point", "spot", NULL};
static const char *const shadow_kinds[] = {"none", "hard", "soft", NULL};
static const char *const render_modes[] = {"auto", "pixel", "vertex", NULL};
static const char *const texture_types[] = {"color", "data", "normal", "height", NULL};
static const char *const wraps[] = {"repeat", "clamp", "mirror", NULL};
static const char *const filters[] = {"bilinear", "point", "trilinear", NULL};
static const char *const shapes[] = {"2d", "3d", "cube", "array", NULL};
static const char *const cube_layouts[] = {"auto", "mirrorBall", "panorama", NULL};
static const char *const alphas[] = {"file", "opaque", "grey", NULL};
static const char *const roundings[] = {"keep", "nearest", "larger", "smaller", NULL};
const char *const sl_shadow_casting_names[] = {"on", "off", "twoSided", "only", NULL};

#define TARGET sl_scene_fields_desc
static const sl_json_field camera_fields[] = {
    VECTOR("position", scene.camera.transform.position),
    PLAIN("rotation", CUSTOM, camera_facing.rotation),
    PLAIN("lookAt", CUSTOM, camera_facing.look_at),
    FIELD("fov", NUMBER, scene.camera.fov, .min = 0.01, .max = 179),
    FIELD("orthoSize", NUMBER, scene.camera.ortho_size, .min = MIN_SIZE, .max = FLT_MAX),
    PLAIN("near", NUMBER, scene.camera.near_plane),
    PLAIN("far", NUMBER, scene.camera.far_plane),
    PLAIN("background", COLOR, scene.camera.background),
    PLAIN("hideSkybox", BOOL, scene.camera.hides_sky),
    PLAIN("layers", LAYERS, scene.camera.layers),
    {0},
};

static const sl_json_field fog_fields[] = {
    ENUM("mode", scene.fog.mode, fog_modes),
    PLAIN("color", COLOR, scene.fog.color),
    PLAIN("start", NUMBER, scene.fog.start),
    PLAIN("end", NUMBER, scene.fog.end),
    FIELD("density", NUMBER, scene.fog.density, .max = FLT_MAX),
    {0},
};

static const sl_json_field shadow_fields[] = {
    FIELD("distance", NUMBER, scene.shadows.distance, .min = MIN_SIZE, .max = FLT_MAX),
    FIELD("cascades", INTEGER, scene.shadows.cascades, .min = 1, .max = 4),
    FIELD("resolution", INTEGER, scene.shadows.resolution, .min = 16, .max = 8192),
    FIELD("splits", NUMBER, scene.shadows.splits, .max = 1, .count = 3),
    {0},
};

static const sl_json_field tolerance_fields[] = {
    FIELD("color", NUMBER, scene.tolerance.color, .max = 255),
    FIELD("pixels", NUMBER, scene.tolerance.pixels, .max = 1),
    {0},
};

const sl_json_field sl_scene_fields[] = {
    PLAIN("$schema", CUSTOM, schema),
    FIELD("size", INTEGER, size, .min = 1, .max = SL_MAX_FRAME_SIDE, .count = 2),
    FIELD("msaa", INTEGER, scene.msaa, .min = 1, .max = 32),
    PLAIN("time", NUMBER, scene.time),
    ENUM("colorSpace", color_space, color_spaces),
    ENUM("pipeline", scene.pipeline, pipelines),
    ENUM("graphicsApi", scene.target.graphics_api, graphics_apis),
    PLAIN("unityVersion", CUSTOM, unity_version),
    ENUM("renderingPath", scene.camera.rendering_path, rendering_paths),
    PLAIN("hdr", BOOL, scene.hdr),
    PLAIN("linearIntensity", BOOL, scene.linear_intensity),
    GROUP("camera", camera_fields),
    PLAIN("ambient", CUSTOM, ambient),
    FIELD("ambientIntensity", NUMBER, scene.ambient.intensity, .max = FLT_MAX),
    PLAIN("skybox", CUSTOM, skybox),
    PLAIN("reflection", CUSTOM, reflection),
    FIELD("reflectionIntensity", NUMBER, scene.reflection_intensity, .max = FLT_MAX),
    GROUP("fog", fog_fields),
    FIELD("pixelLights", INTEGER, scene.pixel_lights, .max = 100000),
    GROUP("shadows", shadow_fields),
    PLAIN("globals", CUSTOM, globals),
    PLAIN("lights", CUSTOM, lights),
    PLAIN("objects", CUSTOM, objects),
    PLAIN("effects", CUSTOM, effects),
    GROUP("tolerance", tolerance_fields),
    {0},
};
#undef TARGET

#define TARGET sl_ambient
const sl_json_field sl_ambient_fields[] = {
    PLAIN("sky", COLOR, sky),
    PLAIN("equator", COLOR, equator),
    PLAIN("ground", COLOR, ground),
    {0},
};
#undef TARGET

#define TARGET sl_light_fields_desc
const sl_json_field sl_light_fields[] = {
    PLAIN("name", CUSTOM, name),
    PLAIN("active", BOOL, active),
    ENUM("type", light.type, light_types),
    VECTOR("position", light.transform.position),
    PLAIN("rotation", CUSTOM, facing.rotation),
    PLAIN("lookAt", CUSTOM, facing.look_at),
    VECTOR("spin", light.transform.spin),
    PLAIN("color", COLOR, light.color),
    FIELD("intensity", NUMBER, light.intensity, .max = FLT_MAX),
    FIELD("range", NUMBER, light.range, .min = MIN_SIZE, .max = FLT_MAX),
    FIELD("spotAngle", NUMBER, light.spot_angle, .min = 0.01, .max = 179),
    ENUM("renderMode", light.render_mode, render_modes),
    ENUM("shadows", light.shadows, shadow_kinds),
    FIELD("shadowStrength", NUMBER, light.shadow_strength, .max = 1),
    FIELD("shadowBias", NUMBER, light.shadow_bias, .max = FLT_MAX),
    FIELD("shadowNormalBias", NUMBER, light.shadow_normal_bias, .max = FLT_MAX),
    FIELD("shadowNear", NUMBER, light.shadow_near, .min = MIN_SIZE, .max = FLT_MAX),
    PLAIN("cookie", CUSTOM, cookie),
    FIELD("cookieSize", NUMBER, light.cookie_size, .min = MIN_SIZE, .max = FLT_MAX),
    PLAIN("layers", LAYERS, light.layers),
    PLAIN("sun", BOOL, light.is_sun),
    {0},
};
#undef TARGET

#define TARGET sl_object_fields_desc
static const sl_json_field lightmap_fields[] = {
    PLAIN("color", CUSTOM, lightmap_color),
    PLAIN("direction", CUSTOM, lightmap_direction),
    PLAIN("scale", CUSTOM, lightmap_scale),
    FIELD("tiling", NUMBER, object.lightmap_transform.raw[0], .count = 2),
    FIELD("offset", NUMBER, object.lightmap_transform.raw[2], .count = 2),
    {0},
};

const sl_json_field sl_object_fields[] = {
    PLAIN("name", CUSTOM, name),
    PLAIN("active", BOOL, active),
    PLAIN("mesh", CUSTOM, mesh),
    PLAIN("prefab", CUSTOM, prefab),
    PLAIN("blendShapes", CUSTOM, blend_shapes),
    PLAIN("material", CUSTOM, material),
    VECTOR("position", object.transform.position),
    PLAIN("rotation", CUSTOM, facing.rotation),
    PLAIN("lookAt", CUSTOM, facing.look_at),
    PLAIN("scale", CUSTOM, scale),
    VECTOR("spin", object.transform.spin),
    PLAIN("castShadows", CUSTOM, casting),
    PLAIN("receiveShadows", BOOL, object.receives_shadows),
    FIELD("layer", INTEGER, object.layer, .max = 31),
    FIELD("sortingOrder", INTEGER, object.sorting_order, .min = INT16_MIN, .max = INT16_MAX),
    GROUP("lightmap", lightmap_fields),
    PLAIN("children", CUSTOM, children),
    {0},
};
#undef TARGET

#define TARGET sl_effect_fields_desc
const sl_json_field sl_effect_fields[] = {
    PLAIN("material", CUSTOM, material),
    PLAIN("pass", CUSTOM, pass),
    FIELD("scale", NUMBER, scale, .min = 0.001, .max = 1),
    PLAIN("input", CUSTOM, input),
    PLAIN("output", CUSTOM, output),
    {0},
};
#undef TARGET

#define TARGET sl_material_fields_desc
const sl_json_field sl_material_fields[] = {
    PLAIN("$schema", CUSTOM, schema),
    PLAIN("name", CUSTOM, name),
    PLAIN("shader", CUSTOM, shader),
    PLAIN("keywords", CUSTOM, keywords),
    FIELD("queue", INTEGER, queue, .min = -1, .max = 100000),
    PLAIN("disabledPasses", CUSTOM, disabled_passes),
    PLAIN("properties", CUSTOM, properties),
    {0},
};
#undef TARGET

#define TARGET sl_texture_fields_desc
const sl_json_field sl_texture_fields[] = {
    PLAIN("file", CUSTOM, file),
    PLAIN("faces", CUSTOM, faces),
    ENUM("type", type, texture_types),
    ENUM("wrap", wrap, wraps),
    ENUM("wrapU", texture.wrap_u, wraps),
    ENUM("wrapV", texture.wrap_v, wraps),
    ENUM("filter", texture.filter, filters),
    PLAIN("mips", BOOL, mips),
    FIELD("anisotropy", INTEGER, texture.anisotropy, .max = 16),
    FIELD("tiling", NUMBER, tiling, .count = 2),
    FIELD("offset", NUMBER, offset, .count = 2),
    PLAIN("strength", NUMBER, import.height_strength),
    PLAIN("smooth", BOOL, import.smooth_height),
    PLAIN("flipGreen", BOOL, import.flip_green),
    ENUM("alpha", import.alpha, alphas),
    ENUM("shape", import.shape, shapes),
    ENUM("layout", import.cube_layout, cube_layouts),
    FIELD("grid", INTEGER, grid, .min = 1, .max = 2048, .count = 2),
    ENUM("powerOfTwo", import.power_of_two, roundings),
    FIELD("maxSize", INTEGER, import.max_size, .min = 1, .max = SL_MAX_IMAGE_DIMENSION),
    {0},
};
#undef TARGET

sl_texture_fields_desc sl_texture_fields_from_value(const sl_value *value) {
    const sl_texture_type types[] = {
        [SL_IMPORT_DEFAULT] = value->texture.is_data ? SL_TEXTURE_DATA : SL_TEXTURE_COLOR,
        [SL_IMPORT_NORMAL] = SL_TEXTURE_NORMAL,
        [SL_IMPORT_HEIGHT] = SL_TEXTURE_HEIGHT,
    };
    return (sl_texture_fields_desc){
        .texture = value->texture,
        .import = value->import,
        .type = types[value->import.type],
        .wrap = value->texture.wrap_u,
        .mips = !value->texture.no_mips,
        .tiling = {value->numbers[0], value->numbers[1]},
        .offset = {value->numbers[2], value->numbers[3]},
        .grid = {value->import.columns, value->import.rows},
    };
}

void sl_texture_fields_apply(const sl_texture_fields_desc *desc, sl_value *value) {
    static const sl_import_type types[] = {
        [SL_TEXTURE_NORMAL] = SL_IMPORT_NORMAL, [SL_TEXTURE_HEIGHT] = SL_IMPORT_HEIGHT};
    value->texture = desc->texture;
    value->texture.is_data = desc->type != SL_TEXTURE_COLOR;
    value->texture.no_mips = !desc->mips;
    value->import = desc->import;
    value->import.type = types[desc->type];
    value->import.columns = desc->grid[0];
    value->import.rows = desc->grid[1];
    memcpy(value->numbers, desc->tiling, sizeof desc->tiling);
    memcpy(value->numbers + 2, desc->offset, sizeof desc->offset);
}
