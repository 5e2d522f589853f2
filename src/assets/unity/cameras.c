/* Camera components. */
#include "assets/unity/material.h"
#include "assets/unity/scene_reader.h"
#include "assets/unity/texture.h"
#include "assets/unity/urp.h"

enum { CLEAR_TO_SKY = 1, CLEAR_TO_COLOR = 2, CLEAR_DEPTH = 3, CLEAR_NOTHING = 4 };

enum { MAX_CAMERA_COUNT = 64 }; /* each draws the scene again */

static vec4s read_viewport(const sl_unity_node *camera) {
    const sl_unity_node *rect = sl_node_find(camera, "m_NormalizedViewPortRect");
    return (vec4s){{sl_node_get_float(rect, "x", 0), sl_node_get_float(rect, "y", 0),
                    sl_node_get_float(rect, "width", 1), sl_node_get_float(rect, "height", 1)}};
}

static bool fills_screen(const sl_unity_node *camera) {
    vec4s viewport = read_viewport(camera);
    return viewport.x <= 0 && viewport.y <= 0 && viewport.x + viewport.z >= 1 &&
           viewport.y + viewport.w >= 1;
}

static bool overwrites_screen(const sl_unity_node *camera) {
    return fills_screen(camera) && sl_node_get_integer(camera, "m_ClearFlags", 0) <= CLEAR_TO_COLOR;
}

/* URP's UniversalAdditionalCameraData, or NULL. */
static sl_entity *find_urp_data(const sl_hierarchy_node *node) {
    return sl_hierarchy_find_script(node, "a79441f348de89743a2939f4d699eac1");
}

/* An overlay camera is drawn only as part of another's stack. */
static bool is_drawn(sl_entity *camera, const sl_hierarchy_node *node) {
    const sl_unity_node *fields = sl_entity_get_fields(camera);
    vec4s viewport = read_viewport(fields);
    return viewport.z > 0 && viewport.w > 0 &&
           !sl_node_get_bool(sl_entity_get_fields(find_urp_data(node)), "m_CameraType", false) &&
           (!sl_node_get_integer(fields, "m_TargetDisplay", 0) ||
            sl_node_get_integer(fields, "m_TargetTexture.fileID", 0));
}

/* Unity draws cameras in order of depth, so the last to clear the entire screen is the main one. */
static bool is_better_camera(sl_project *project, sl_entity *camera, sl_entity *best) {
    float scores[2][3];
    for (size_t i = 0; i < 2; i++) {
        const sl_unity_node *fields = sl_entity_get_fields(i ? best : camera);
        const sl_unity_node *object =
            sl_entity_get_fields(sl_hierarchy_find_node(project, i ? best : camera)->object);
        scores[i][0] = fills_screen(fields) +
                       (sl_node_get_integer(fields, "m_ClearFlags", 0) <= CLEAR_TO_COLOR);
        scores[i][1] = sl_node_get_float(fields, "m_Depth", 0);
        scores[i][2] = sl_str_is(sl_node_get_text(object, "m_TagString"), "MainCamera");
    }
    size_t i = 0;
    while (i < 2 && scores[0][i] == scores[1][i]) {
        i++;
    }
    return scores[0][i] > scores[1][i];
}

static void select_main_camera(sl_unity_reader *r, sl_entity *camera, sl_hierarchy_node *node) {
    if (is_drawn(camera, node) &&
        !sl_node_get_integer(sl_entity_get_fields(camera), "m_TargetTexture.fileID", 0) &&
        (!r->camera || is_better_camera(r->project, camera, r->camera))) {
        r->camera = camera;
    }
}

/* What a camera and a reflection probe have in common. Unity's inspector keeps values within such
 * bounds as these; a script may not have. */
sl_camera sl_unity_read_viewpoint(const sl_unity_node *fields, const sl_hierarchy_node *node,
                                  bool is_orthographic) {
    float near_plane =
        sl_node_get_float(sl_node_find_either(fields, "near clip plane", "m_NearClip"), "", 0.3F);
    float far_plane =
        sl_node_get_float(sl_node_find_either(fields, "far clip plane", "m_FarClip"), "", 1000);
    near_plane = is_orthographic ? near_plane : fmaxf(near_plane, 1e-5F);
    return (sl_camera){
        .transform = sl_hierarchy_get_world_transform(node),
        .near_plane = near_plane,
        .far_plane = fmaxf(far_plane, near_plane + 0.01F),
        .background = sl_node_get_vec4(fields, "m_BackGroundColor", (vec4s){0}),
        .hides_sky = sl_node_get_integer(fields, "m_ClearFlags", CLEAR_TO_SKY) != CLEAR_TO_SKY,
        .layers = (uint32_t)sl_node_get_integer(fields, "m_CullingMask.m_Bits", UINT32_MAX),
    };
}

static void read_physical_properties(const sl_unity_node *fields, sl_camera *camera) {
    enum { PHYSICAL_MODE = 2 };
    static const sl_gate_fit gate_fits[] = {SL_GATE_STRETCH, SL_GATE_VERTICAL, SL_GATE_HORIZONTAL,
                                            SL_GATE_FILL, SL_GATE_OVERSCAN};
    vec3s sensor = sl_node_get_vec3(fields, "m_SensorSize", (vec3s){{36, 24}});
    float focal_length = sl_node_get_float(fields, "m_FocalLength", 50);
    if (sl_node_get_integer(fields, "m_projectionMatrixMode", 0) == PHYSICAL_MODE && sensor.x > 0 &&
        sensor.y > 0 && focal_length > 0) {
        camera->fov = glm_clamp(2 * glm_deg(atanf(sensor.y / (2 * focal_length))), 1e-3F, 179);
        camera->sensor_aspect = glm_clamp(sensor.x / sensor.y, 1e-3F, 1e3F);
        camera->lens_shift = glms_vec2(sl_node_get_vec3(fields, "m_LensShift", GLMS_VEC3_ZERO));
        camera->gate_fit =
            gate_fits[sl_node_get_enum(fields, "m_GateFitMode", SL_COUNT(gate_fits), 2)];
    }
}

static sl_rendering_path read_rendering_path(sl_unity_reader *r, const sl_unity_node *fields) {
    enum { VERTEX_LIT, FORWARD, LEGACY_DEFERRED, DEFERRED };
    const sl_unity_node *node = sl_node_find(fields, "m_RenderingPath");
    if (sl_node_get_integer(node, "", -1) < 0) {
        node = sl_settings_find_rendering_path(r->project);
    }
    int path = sl_node_get_enum(node, "", DEFERRED + 1, FORWARD);
    if (path == VERTEX_LIT) {
        sl_diag_error(
            r->project->diags, SL_E_UNSUPPORTED, sl_node_get_span(node),
            "the Legacy Vertex Lit rendering path is not supported; the forward path is used");
    }
    return path == DEFERRED          ? SL_PATH_DEFERRED
           : path == LEGACY_DEFERRED ? SL_PATH_LEGACY_DEFERRED
                                     : SL_PATH_FORWARD;
}

static sl_camera read_camera(sl_unity_reader *r, sl_entity *entity, const sl_hierarchy_node *node) {
    const sl_unity_node *fields = sl_entity_get_fields(entity);
    bool is_orthographic = sl_node_get_bool(fields, "orthographic", false);
    int64_t clear_flags = sl_node_get_integer(fields, "m_ClearFlags", CLEAR_TO_SKY);
    sl_camera camera = sl_unity_read_viewpoint(fields, node, is_orthographic);
    camera.fov = glm_clamp(sl_node_get_float(fields, "field of view", 60), 1e-3F, 179);
    if (is_orthographic) {
        camera.ortho_size = fmaxf(fabsf(sl_node_get_float(fields, "orthographic size", 5)), 1e-5F);
    } else {
        read_physical_properties(fields, &camera);
    }
    camera.rendering_path = read_rendering_path(r, fields);
    camera.clear = clear_flags == CLEAR_DEPTH     ? SL_CAMERA_CLEARS_DEPTH
                   : clear_flags == CLEAR_NOTHING ? SL_CAMERA_CLEARS_NOTHING
                                                  : SL_CAMERA_CLEARS_ALL;
    camera.viewport = fills_screen(fields) ? GLMS_VEC4_ZERO : read_viewport(fields);
    camera.order = sl_node_get_float(fields, "m_Depth", 0);
    sl_unity_find_image_effects(r, node);
    sl_urp_read_camera(r, node, &camera);
    return camera;
}

/* Materials that refer to the render texture find it in the project's cache. */
static const sl_image *load_target(sl_unity_reader *r, const sl_unity_node *node) {
    sl_project *project = r->project;
    sl_unity_reference reference =
        sl_project_resolve(project, node, SL_KIND_OTHER, "the target texture of a camera");
    sl_import_cache_entry *entry = sl_project_get_cache_entry(project, &reference, SL_KIND_TEXTURE);
    sl_unity_object *asset =
        reference.path && !entry->texture ? sl_project_load_object(project, &reference) : NULL;
    const sl_unity_node *fields = sl_unity_object_get_fields(asset);
    sl_image layout = {
        .width = SL_MAX(sl_node_get_enum(fields, "m_Width", SL_MAX_IMAGE_DIMENSION + 1, 1), 1),
        .height = SL_MAX(sl_node_get_enum(fields, "m_Height", SL_MAX_IMAGE_DIMENSION + 1, 1), 1)};
    size_t byte_count = (size_t)layout.width * layout.height * 4;
    if (asset && !sl_serialized_file_exceeds_memory_limit(
                     asset->file, byte_count + sl_arena_get_used_bytes(r->scene->arena))) {
        sl_image *image = sl_image_create(r->scene->arena, &layout);
        image->id =
            sl_hash(&layout.width, sizeof layout.width, layout.height); /* all pixels are 0 */
        entry->texture = SL_NEW(project->arena, sl_value);
        entry->texture->texture = sl_unity_read_texture_settings(fields);
        entry->texture->texture.image = image;
        entry->texture->texture.no_mips = true;
    }
    return entry->texture ? entry->texture->texture.image : NULL;
}

static void add_other_camera(sl_unity_reader *r, sl_camera camera) {
    if (r->scene->other_cameras.count < MAX_CAMERA_COUNT) {
        SL_PUSH(r->scene->arena, &r->scene->other_cameras, camera);
    } else {
        sl_project_skip_feature(r->project, SL_SKIP_CAMERAS);
    }
}

static void add_overlay_cameras(sl_unity_reader *r, const sl_hierarchy_node *base_node,
                                sl_camera base) {
    sl_entity *data = find_urp_data(base_node);
    SL_EACH_CHILD(item, sl_node_find(sl_entity_get_fields(data), "m_Cameras")) {
        sl_entity *entity = sl_entity_resolve(data, item);
        sl_hierarchy_node *node = entity ? sl_hierarchy_find_active_node(r->project, entity) : NULL;
        if (node) {
            sl_camera overlay = read_camera(r, entity, node);
            bool clears_depth =
                sl_node_get_bool(sl_entity_get_fields(find_urp_data(node)), "m_ClearDepth", true);
            overlay.clear = clears_depth ? SL_CAMERA_CLEARS_DEPTH : SL_CAMERA_CLEARS_NOTHING;
            overlay.hides_sky = true;
            overlay.viewport = base.viewport;
            overlay.order = base.order; /* equal orders draw in list order */
            overlay.target = base.target;
            add_other_camera(r, overlay);
        }
    }
}

static void read_other_camera(sl_unity_reader *r, sl_entity *entity, sl_hierarchy_node *node) {
    const sl_unity_node *fields = sl_entity_get_fields(entity);
    if (entity == r->camera || !is_drawn(entity, node)) {
        return;
    }
    const sl_image *target = NULL;
    if (sl_node_get_integer(fields, "m_TargetTexture.fileID", 0)) {
        target = load_target(r, sl_node_find(fields, "m_TargetTexture"));
        if (!target) {
            return;
        }
    } else if (overwrites_screen(sl_entity_get_fields(r->camera)) &&
               (sl_node_get_float(fields, "m_Depth", 0) < r->scene->camera.order ||
                overwrites_screen(fields))) {
        return; /* the main camera covers its output */
    }
    sl_camera camera = read_camera(r, entity, node);
    camera.target = target;
    add_other_camera(r, camera);
    add_overlay_cameras(r, node, camera);
    if (!camera.hides_sky && sl_hierarchy_find_component(node, SL_CLASS_SKYBOX)) {
        sl_project_skip_feature(r->project, SL_SKIP_CAMERAS); /* a scene has one skybox */
    }
}

static sl_material *load_replacement(sl_unity_reader *r, const sl_unity_node *graphics,
                                     const char *key) {
    enum { CUSTOM_SHADER = 2 };
    const sl_unity_node *setting = sl_node_find(graphics, key);
    sl_shader *shader = sl_node_get_integer(setting, "m_Mode", 0) == CUSTOM_SHADER &&
                                sl_node_get_integer(setting, "m_Shader.fileID", 0)
                            ? sl_unity_read_shader(r->project, setting, key)
                            : NULL;
    sl_material *material = shader ? sl_material_create(r->scene->arena, shader) : NULL;
    if (material) {
        SL_PUSH(r->scene->arena, &r->scene->materials, material);
    }
    return material;
}

static void load_deferred_shaders(sl_unity_reader *r) {
    sl_scene *scene = r->scene;
    unsigned paths = 1U << scene->camera.rendering_path;
    for (size_t i = 0; i < scene->other_cameras.count; i++) {
        paths |= 1U << scene->other_cameras.items[i].rendering_path;
    }
    const sl_unity_node *graphics =
        paths == 1U << SL_PATH_FORWARD
            ? NULL
            : sl_settings_load(r->project, "GraphicsSettings", SL_CLASS_GRAPHICS_SETTINGS);
    if (paths & 1U << SL_PATH_DEFERRED) {
        scene->deferred_shading = load_replacement(r, graphics, "m_Deferred");
        scene->deferred_reflections = load_replacement(r, graphics, "m_DeferredReflections");
    }
    if (paths & 1U << SL_PATH_LEGACY_DEFERRED) {
        scene->legacy_deferred_lighting = load_replacement(r, graphics, "m_LegacyDeferred");
    }
}

void sl_unity_read_cameras(sl_unity_reader *r) {
    sl_scene *scene = r->scene;
    sl_unity_read_components(r, SL_CLASS_CAMERA, select_main_camera);
    if (r->camera) {
        const sl_unity_node *fields = sl_entity_get_fields(r->camera);
        const sl_hierarchy_node *node = sl_hierarchy_find_node(r->project, r->camera);
        scene->camera = read_camera(r, r->camera, node);
        scene->hdr = sl_node_get_bool(fields, "m_HDR", false) &&
                     sl_node_get_bool(r->pipeline_asset, "m_SupportsHDR", true);
        scene->msaa = sl_node_get_bool(fields, "m_AllowMSAA", true) ? scene->msaa : 1;
        add_overlay_cameras(r, node, scene->camera);
    }
    sl_unity_read_components(r, SL_CLASS_CAMERA, read_other_camera);
    load_deferred_shaders(r);
}
