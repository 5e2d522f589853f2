/* URP's renderer data and its features. */
#include "assets/unity/material.h"
#include "assets/unity/urp.h"

#define RENDERER_2D_GUID "11145981673336645838492a2d98e247"
#define DECAL_PROJECTOR_GUID "0777d029ed3dffa4692f417d4aba19ca"

/* Real renderers have a few dozen, and each may draw the scene again. */
enum { MAX_FEATURE_COUNT = 256 };

static uint32_t read_layers(const sl_unity_node *fields, const char *path) {
    return (uint32_t)sl_node_get_integer(sl_node_find(fields, path), "m_Bits", UINT32_MAX);
}

static sl_compare read_compare(const sl_unity_node *fields, const char *path, sl_compare fallback) {
    return sl_node_get_enum(fields, path, SL_COMPARE_ALWAYS + 1, (int)fallback);
}

static sl_stencil_op read_stencil_op(const sl_unity_node *fields, const char *path) {
    return sl_node_get_enum(fields, path, SL_STENCIL_DECR_WRAP + 1, SL_STENCIL_KEEP);
}

static const sl_material *load_material(sl_unity_reader *r, const sl_unity_node *node) {
    return sl_node_get_integer(node, "fileID", 0)
               ? sl_unity_resolve_material(r->project, node, "the material of a renderer feature")
               : NULL;
}

static const sl_material *load_override_shader(sl_unity_reader *r, const sl_unity_node *node) {
    sl_unity_node field = *node;
    field.key = sl_str_from_cstring("m_Shader");
    sl_unity_node holder = {
        .kind = SL_NODE_MAP, .count = 1, .file = node->file, .children = &field};
    sl_shader *shader = sl_unity_read_shader(r->project, &holder, "a renderer feature");
    sl_material *material = shader ? sl_material_create(r->scene->arena, shader) : NULL;
    if (material) {
        SL_PUSH(r->scene->arena, &r->scene->materials, material);
    }
    return material;
}

static void read_override(sl_unity_reader *r, const sl_unity_node *settings,
                          sl_urp_feature *feature) {
    enum { NO_OVERRIDE, MATERIAL, SHADER };
    int mode = sl_node_get_enum(settings, "overrideMode", SHADER + 1, MATERIAL);
    if (mode == MATERIAL) {
        feature->material = load_material(r, sl_node_find(settings, "overrideMaterial"));
    } else if (mode == SHADER && sl_node_get_integer(settings, "overrideShader.fileID", 0)) {
        feature->material = load_override_shader(r, sl_node_find(settings, "overrideShader"));
        feature->overrides_shader_only = true;
    }
    feature->pass_index = (int16_t)sl_node_get_integer(
        settings, mode == SHADER ? "overrideShaderPassIndex" : "overrideMaterialPassIndex", 0);
}

static bool read_render_objects(sl_unity_reader *r, const sl_unity_node *fields,
                                sl_urp_feature *feature) {
    const sl_unity_node *settings = sl_node_find(fields, "settings");
    const sl_unity_node *filter = sl_node_find(settings, "filterSettings");
    const sl_unity_node *stencil = sl_node_find(settings, "stencilSettings");
    const sl_unity_node *camera = sl_node_find(settings, "cameraSettings");
    feature->kind = SL_URP_RENDER_OBJECTS;
    feature->event = (int16_t)sl_node_get_integer(settings, "Event", 300);
    feature->objects = (sl_urp_render_objects){
        .is_transparent = sl_node_get_bool(filter, "RenderQueueType", false),
        .layers = read_layers(filter, "LayerMask"),
        .overrides_depth = sl_node_get_bool(settings, "overrideDepthState", false),
        .depth_write = sl_node_get_bool(settings, "enableWrite", true),
        .depth_test = read_compare(settings, "depthCompareFunction", SL_COMPARE_LEQUAL),
        .overrides_stencil = sl_node_get_bool(stencil, "overrideStencilState", false),
        .stencil_ref = (uint8_t)sl_node_get_integer(stencil, "stencilReference", 0),
        .stencil = {read_compare(stencil, "stencilCompareFunction", SL_COMPARE_ALWAYS),
                    read_stencil_op(stencil, "passOperation"),
                    read_stencil_op(stencil, "failOperation"),
                    read_stencil_op(stencil, "zFailOperation")},
    };
    if (sl_node_get_bool(camera, "overrideCamera", false)) {
        feature->objects.fov =
            glm_clamp(sl_node_get_float(camera, "cameraFieldOfView", 60), 1, 179);
        feature->objects.camera_offset = sl_node_get_vec3(camera, "offset", GLMS_VEC3_ZERO);
    }
    SL_EACH_CHILD(name, sl_node_find(filter, "PassNames")) {
        const char *tag = sl_str_copy(r->scene->arena, sl_node_get_text(name, ""));
        if (feature->objects.light_modes.count < MAX_FEATURE_COUNT) {
            SL_PUSH(r->scene->arena, &feature->objects.light_modes, tag);
        }
    }
    read_override(r, settings, feature);
    return true;
}

static bool read_full_screen_pass(sl_unity_reader *r, const sl_unity_node *fields,
                                  sl_urp_feature *feature) {
    feature->kind = SL_URP_FULL_SCREEN_PASS;
    feature->event = (int16_t)sl_node_get_integer(fields, "injectionPoint", 600);
    feature->material = load_material(r, sl_node_find(fields, "passMaterial"));
    feature->pass_index = (int16_t)sl_node_get_integer(fields, "passIndex", 0);
    feature->binds_depth = sl_node_get_bool(fields, "bindDepthStencilAttachment", false);
    if (!feature->material) {
        return false;
    }
    const sl_passes *passes = &feature->material->shader->passes;
    bool is_valid = feature->pass_index >= 0 && (size_t)feature->pass_index < passes->count &&
                    sl_pass_runs_program(passes->items[feature->pass_index]);
    if (!is_valid) {
        sl_diag_error(r->project->diags, SL_E_NOT_FOUND, sl_node_get_span(fields),
                      "a Full Screen Pass has the passIndex %d, but '%s' has no such pass to draw",
                      feature->pass_index, feature->material->shader->name);
    }
    return is_valid;
}

/* With screen-space shadows, receivers sample the shadow map themselves, with the same result. */
static bool ignore_feature(sl_unity_reader *r, const sl_unity_node *fields,
                           sl_urp_feature *feature) {
    (void)r, (void)fields, (void)feature;
    return false;
}

static bool read_decal_feature(sl_unity_reader *r, const sl_unity_node *fields,
                               sl_urp_feature *feature) {
    for (size_t i = 0; i < r->entities.count; i++) {
        if (sl_entity_has_script(r->entities.items[i], DECAL_PROJECTOR_GUID)) {
            sl_project_skip_feature(r->project, SL_SKIP_PROJECTORS);
        }
    }
    return ignore_feature(r, fields, feature);
}

/* Each returns whether there is a feature to run. */
static const struct {
    const char *guid;
    bool (*read)(sl_unity_reader *r, const sl_unity_node *fields, sl_urp_feature *feature);
} feature_readers[] = {
    {"6b3d386ba5cd94485973aee1479b272e", read_render_objects},
    {"6d613f08f173d4dd895bb07b3230baa9", read_full_screen_pass},
    {"b00045f12942b46c698459096c89274e", read_full_screen_pass},
    {"e32e72b6a3f58a24c9033e2b9275eea0", ignore_feature}, /* Screen Space Shadows */
    {"a1614fc811f8f184697d9bee70ab9fe5", read_decal_feature},
};

static void insert_feature(sl_arena *arena, sl_urp_renderer *renderer, sl_urp_feature feature) {
    SL_PUSH(arena, &renderer->features, feature);
    size_t index = renderer->features.count - 1;
    for (; index > 0 && renderer->features.items[index - 1].event > feature.event; index--) {
        renderer->features.items[index] = renderer->features.items[index - 1];
    }
    renderer->features.items[index] = feature;
}

static void read_feature(sl_unity_reader *r, const sl_unity_node *fields,
                         sl_urp_renderer *renderer) {
    sl_str guid = sl_node_get_text(fields, "m_Script.guid");
    for (size_t i = 0; i < SL_COUNT(feature_readers); i++) {
        if (sl_str_is(guid, feature_readers[i].guid) &&
            renderer->features.count < MAX_FEATURE_COUNT) {
            sl_urp_feature feature = {0};
            if (feature_readers[i].read(r, fields, &feature)) {
                insert_feature(r->scene->arena, renderer, feature);
            }
            return;
        }
    }
    /* It is C#, and most such features are image effects. */
    sl_project_skip_feature(r->project, SL_SKIP_RENDERER_FEATURES);
    sl_project_skip_feature(r->project, SL_SKIP_POST_PROCESSING);
}

sl_urp_renderer sl_urp_read_renderer(sl_unity_reader *r, const sl_unity_node *fields) {
    const sl_unity_node *post_data =
        sl_node_find_either(fields, "postProcessData", "m_PostProcessData");
    sl_urp_renderer renderer = {
        .is_2d = sl_str_is(sl_node_get_text(fields, "m_Script.guid"), RENDERER_2D_GUID),
        .has_unlimited_lights = sl_node_get_bool(fields, "m_RenderingMode", false),
        .transparent_receives_shadows =
            sl_node_get_bool(fields, "m_ShadowTransparentReceive", true),
        .allows_post_processing = sl_node_get_integer(post_data, "fileID", 1) != 0,
        .opaque_layers = read_layers(fields, "m_OpaqueLayerMask"),
        .transparent_layers = read_layers(fields, "m_TransparentLayerMask"),
    };
    SL_EACH_CHILD(item, sl_node_find(fields, "m_RendererFeatures")) {
        const sl_unity_node *feature = sl_urp_load_asset(r->project, item, "a renderer feature");
        if (feature && sl_node_get_bool(feature, "m_Active", true)) {
            read_feature(r, feature, &renderer);
        }
    }
    return renderer;
}
