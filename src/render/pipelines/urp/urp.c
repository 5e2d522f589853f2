/* urp.c: the order of URP's frame, and the textures that it supplies on demand. Forward+ and
 * deferred renderers are drawn forward too. */
#include "render/pipelines/urp/urp.h"

#include "render/fullscreen_pass.h"
#include "render/sky.h"
#include "render/texture_binding.h"

#include <limits.h>
#include <string.h>

static sl_texture_binding bind_target(const sl_render_target *target, sl_filter filter) {
    return target ? sl_texture_binding_from_target(target, filter) : (sl_texture_binding){0};
}

/* NULL for a draw that runs before the view's textures exist. */
static sl_urp_view *get_requesting_view(sl_frame_context *frame,
                                        const sl_binding_request *request) {
    return request->flags & SL_BIND_PREPARATION ? NULL : frame->pipeline_state;
}

static sl_texture_binding resolve_main_shadow_map(sl_frame_context *frame,
                                                  const sl_binding_request *request) {
    sl_urp_view *view = get_requesting_view(frame, request);
    if (view && !view->main_shadow_map && view->cascades.count) {
        view->main_shadow_map = sl_plan_add_target(frame->builder, view->cascades.atlas);
    }
    return bind_target(view ? view->main_shadow_map : NULL, SL_FILTER_BILINEAR);
}

static sl_texture_binding resolve_shadow_atlas(sl_frame_context *frame,
                                               const sl_binding_request *request) {
    sl_urp_view *view = get_requesting_view(frame, request);
    if (view && !view->shadow_atlas && view->shadow_slices.count) {
        int size = view->shadow_atlas_size;
        view->shadow_atlas = sl_plan_add_target(
            frame->builder, (sl_render_target_desc){size, size, 1, SL_TARGET_DEPTH});
    }
    return bind_target(view ? view->shadow_atlas : NULL, SL_FILTER_BILINEAR);
}

static sl_texture_binding resolve_depth(sl_frame_context *frame,
                                        const sl_binding_request *request) {
    sl_urp_view *view = get_requesting_view(frame, request);
    if (view && !view->depth_texture) {
        view->depth_texture = sl_frame_add_screen_target(frame, SL_TARGET_DEPTH_STENCIL);
        view->needs_depth_prepass = !view->is_past_opaques;
    }
    return bind_target(view ? view->depth_texture : NULL, SL_FILTER_POINT);
}

static sl_texture_binding resolve_screen_shadows(sl_frame_context *frame,
                                                 const sl_binding_request *request) {
    sl_urp_view *view = get_requesting_view(frame, request);
    if (view && !view->screen_shadows && view->cascades.count) {
        view->screen_shadows = sl_frame_add_screen_target(frame, SL_TARGET_RGBA8);
        resolve_main_shadow_map(frame, request);
        resolve_depth(frame, request);
        view->needs_depth_prepass = true;
    }
    return bind_target(view ? view->screen_shadows : NULL, SL_FILTER_POINT);
}

static sl_texture_binding resolve_main_cookie(sl_frame_context *frame,
                                              const sl_binding_request *request) {
    const sl_urp_view *view = get_requesting_view(frame, request);
    return view && view->main_light
               ? sl_texture_binding_from_image(frame, view->main_light->light->cookie)
               : (sl_texture_binding){0};
}

static sl_texture_binding resolve_cookie_atlas(sl_frame_context *frame,
                                               const sl_binding_request *request) {
    sl_urp_view *view = get_requesting_view(frame, request);
    return bind_target(view ? sl_urp_request_cookie_atlas(view) : NULL, SL_FILTER_BILINEAR);
}

static sl_texture_binding resolve_normals(sl_frame_context *frame,
                                          const sl_binding_request *request) {
    sl_urp_view *view = get_requesting_view(frame, request);
    if (view && !view->normals_texture) {
        view->normals_texture = sl_frame_add_screen_target(frame, SL_TARGET_HALF);
    }
    return bind_target(view ? view->normals_texture : NULL, SL_FILTER_POINT);
}

/* An opaque object would see the previous frame's copy, which a still frame does not have. */
static sl_texture_binding resolve_opaque_color(sl_frame_context *frame,
                                               const sl_binding_request *request) {
    sl_urp_view *view = get_requesting_view(frame, request);
    if (!view || !view->is_past_opaques) {
        return (sl_texture_binding){0};
    }
    int divisor = view->settings->opaque_texture_divisor;
    if (!view->opaque_texture) {
        view->opaque_texture = sl_plan_add_target(
            frame->builder, (sl_render_target_desc){SL_MAX(frame->view.width / divisor, 1),
                                                    SL_MAX(frame->view.height / divisor, 1), 1,
                                                    frame->view.color->desc.format});
    }
    return bind_target(view->opaque_texture, divisor > 1 ? SL_FILTER_BILINEAR : SL_FILTER_POINT);
}

static sl_texture_binding resolve_blit_source(sl_frame_context *frame,
                                              const sl_binding_request *request) {
    (void)frame;
    return bind_target(request->source, SL_FILTER_BILINEAR);
}

static sl_texture_binding resolve_sky_reflection(sl_frame_context *frame,
                                                 const sl_binding_request *request) {
    sl_binding_request without_probe = *request;
    without_probe.probe = without_probe.second_probe = NULL;
    return sl_texture_binding_resolve(frame, &without_probe,
                                      &(sl_sampler){"unity_SpecCube0", .kind = SL_SAMPLER_CUBE});
}

static const sl_texture_provider texture_providers[] = {
    {"_MainLightShadowmapTexture", resolve_main_shadow_map},
    {"_AdditionalLightsShadowmapTexture", resolve_shadow_atlas},
    {"_ScreenSpaceShadowmapTexture", resolve_screen_shadows},
    {"_MainLightCookieTexture", resolve_main_cookie},
    {"_AdditionalLightsCookieAtlasTexture", resolve_cookie_atlas},
    {"_CameraDepthTexture", resolve_depth},
    {"_CameraDepthAttachment", resolve_depth},
    {"_CameraNormalsTexture", resolve_normals},
    {"_CameraOpaqueTexture", resolve_opaque_color},
    {"_BlitTexture", resolve_blit_source},
    {"_GlossyEnvironmentCubeMap", resolve_sky_reflection},
    {0},
};

static void set_view_uniforms(sl_frame_context *frame) {
    sl_uniform_block *block = frame->view.uniforms;
    float width = (float)frame->view.width;
    float height = (float)frame->view.height;
    float flip = sl_uniform_block_get_rows(block, SL_U_PROJECTION_PARAMS)->x;
    sl_uniform_block_set(block, SL_URP_U_SCALED_SCREEN_PARAMS, width, height, 1 + 1 / width,
                         1 + 1 / height);
    sl_uniform_block_set(block, SL_URP_U_SCREEN_SIZE, width, height, 1 / width, 1 / height);
    sl_uniform_block_set(block, SL_URP_U_BLIT_TEXTURE_SIZE, width, height, 0, 0);
    sl_uniform_block_set(block, SL_URP_U_SCALE_BIAS_RT, flip, flip < 0, flip, 1);
    memcpy(sl_uniform_block_get_mutable_rows(block, SL_URP_U_LWRP_INVERSE_VIEW_PROJECTION),
           sl_uniform_block_get_rows(block, SL_U_INVERSE_VIEW_PROJECTION), sizeof(mat4s));
    sl_uniform_block_set(block, SL_URP_U_MIP_BIAS, 0, 1, 0, 0);
    sl_uniform_block_set(block, SL_URP_U_BLIT_SCALE_BIAS, 1, 1, 0, 0);
    sl_uniform_block_set(block, SL_URP_U_RT_HANDLE_SCALE, 1, 1, 1, 1);
    sl_uniform_block_set(block, SL_URP_U_GLOSSY_HDR, 1, 1, 0, 0);
    sl_uniform_block_set(block, SL_URP_U_SPRITE_COLOR, 1, 1, 1, 1);
    sl_uniform_block_set(block, SL_URP_U_SPRITE_PROPS, 1, 1, -1, 0);
}

static void draw_queue(sl_urp_view *view, bool is_transparent) {
    sl_frame_context *frame = view->frame;
    const sl_urp_renderer *renderer = &view->camera->renderer;
    sl_render_pass *render_pass = sl_frame_add_camera_pass(frame, false);
    if (!is_transparent && frame->view.color->desc.sample_count > 1) {
        sl_uniform_block *uniforms = sl_uniform_block_copy(frame->arena, frame->view.uniforms);
        sl_uniform_block_set(uniforms, SL_URP_U_ALPHA_TO_MASK, 1, 0, 0, 0);
        render_pass->view = uniforms;
    }
    uint32_t layers = is_transparent ? renderer->transparent_layers : renderer->opaque_layers;
    sl_urp_draw_items(view, &(sl_urp_draw_desc){render_pass, is_transparent, layers});
}

static void draw_prepass(sl_urp_view *view, sl_attachments attachments,
                         const char *const *light_modes) {
    sl_frame_context *frame = view->frame;
    sl_render_pass render_pass = {attachments, .clear_mask = SL_CLEAR_ALL,
                                  .view = frame->view.uniforms};
    sl_urp_draw_desc desc = {
        sl_plan_add_render_pass(frame->builder, SL_PHASE_PREPARATION, render_pass),
        .layers = view->camera->renderer.opaque_layers, .prepass_light_modes = light_modes,
        /* This reproduces the copy of the previous frame's depth that Unity would bind. */
        .falls_back_to_forward = !attachments.colors[0]};
    sl_urp_draw_items(view, &desc);
}

/* The copies belong at `command_index` of the view's phase, but only the draws after that point
 * reveal whether they are needed. */
static void insert_copies(sl_urp_view *view, const sl_view_data *source, size_t command_index) {
    sl_frame_context *frame = view->frame;
    sl_plan_commands *commands = &frame->builder->phases[frame->phase];
    size_t end = commands->count;
    if (view->depth_texture && !view->needs_depth_prepass) {
        sl_plan_add_copy(frame->builder, frame->phase,
                         (sl_target_copy){source->depth, view->depth_texture});
    }
    if (view->opaque_texture) {
        const sl_render_target *color = source->color;
        if (color->desc.sample_count > 1 && view->settings->opaque_texture_divisor > 1) {
            color = sl_frame_copy_target(frame, color, color->desc.format);
        }
        sl_plan_add_copy(frame->builder, frame->phase,
                         (sl_target_copy){color, view->opaque_texture, .is_filtered = true});
    }
    for (; end < commands->count; end++, command_index++) {
        sl_plan_command copy = commands->items[end];
        memmove(&commands->items[command_index + 1], &commands->items[command_index],
                (end - command_index) * sizeof copy);
        commands->items[command_index] = copy;
    }
}

static void plan_screen_shadows(sl_urp_view *view) {
    sl_frame_context *frame = view->frame;
    const sl_material *material =
        sl_builtin_get_material(frame->resources, SL_SHADER_URP_SCREEN_SHADOWS, frame->diags);
    if (material) {
        sl_render_pass render_pass = {.attachments.colors = {view->screen_shadows}};
        sl_binding_request request = {material, material->shader->passes.items[0],
                                      .keywords = view->keywords};
        sl_draw_fullscreen(
            frame, sl_plan_add_render_pass(frame->builder, SL_PHASE_PREPARATION, render_pass),
            &request, NULL);
    }
}

static void plan_requested_textures(sl_urp_view *view) {
    static const char *const depth_modes[] = {"DepthOnly", NULL};
    static const char *const normals_modes[] = {"DepthNormals", "DepthNormalsOnly", NULL};
    if (view->needs_depth_prepass) {
        draw_prepass(view, (sl_attachments){.depth = view->depth_texture}, depth_modes);
    }
    if (view->normals_texture) {
        sl_attachments attachments = {
            {view->normals_texture},
            sl_frame_add_screen_target(view->frame, SL_TARGET_DEPTH_STENCIL)};
        draw_prepass(view, attachments, normals_modes);
    }
    sl_urp_plan_shadow_maps(view);
    sl_urp_plan_cookie_atlas(view);
    if (view->screen_shadows) {
        plan_screen_shadows(view);
    }
}

/* Runs the features from `*next_index` on whose event is at most `last_event`. */
static void plan_features(sl_urp_view *view, size_t *next_index, int last_event) {
    const sl_urp_renderer *renderer = &view->camera->renderer;
    while (*next_index < renderer->features.count &&
           renderer->features.items[*next_index].event <= last_event) {
        sl_urp_plan_feature(view, &renderer->features.items[(*next_index)++]);
    }
}

static void plan_urp_view(sl_frame_context *frame) {
    const sl_urp_settings *settings = &frame->scene->urp;
    const sl_urp_camera *camera = frame->view.camera->urp;
    sl_urp_view *view = frame->pipeline_state = SL_NEW(frame->arena, sl_urp_view);
    *view = (sl_urp_view){frame, settings, camera ? camera : &settings->default_camera,
                          frame->view.keywords};
    set_view_uniforms(frame);
    sl_urp_set_up_lights(view);
    sl_urp_set_up_shadows(view);
    sl_urp_set_up_cookies(view);
    view->items = sl_render_queue_build(frame, sl_urp_select_passes);

    size_t feature_index = 0;
    sl_frame_add_camera_pass(frame, true);
    plan_features(view, &feature_index, SL_URP_EVENT_OPAQUES);
    draw_queue(view, false);
    plan_features(view, &feature_index, SL_URP_EVENT_SKYBOX);
    sl_plan_sky(frame);
    plan_features(view, &feature_index, SL_URP_EVENT_AFTER_SKYBOX);
    const sl_view_data after_opaques = frame->view;
    size_t copy_index = frame->builder->phases[frame->phase].count;
    view->is_past_opaques = true;
    plan_features(view, &feature_index, SL_URP_EVENT_TRANSPARENTS);
    draw_queue(view, true);
    plan_features(view, &feature_index, SL_URP_EVENT_POST_PROCESSING);
    sl_urp_plan_post_processing(view);
    plan_features(view, &feature_index, INT_MAX);
    sl_plan_effects(frame);
    insert_copies(view, &after_opaques, copy_index);
    plan_requested_textures(view);
}

const sl_pipeline sl_urp_pipeline = {&sl_urp_pipeline_desc, plan_urp_view, texture_providers,
                                     .shares_light_uniforms = true};
