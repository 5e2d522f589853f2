#include "render/pipelines/deferred/deferred.h"

#include "render/fullscreen_pass.h"
#include "render/fusion_state.h"
#include "render/pipeline.h"
#include "render/pipelines/forward/forward.h"
#include "render/shadows.h"
#include "render/sky.h"

static bool is_deferred(const sl_material_passes *passes) {
    sl_light_mode mode = passes->passes.count ? passes->passes.items[0].pass->mode : SL_MODE_OTHER;
    return mode == SL_MODE_DEFERRED || mode == SL_MODE_PREPASS_BASE;
}

/* Returns whether the material has an enabled pass with `mode`. */
static bool add_passes(sl_frame_context *frame, sl_material_passes *result, sl_light_mode mode) {
    const sl_material *material = result->material;
    sl_variant variant =
        sl_material_get_variant(frame->arena, frame->scene, material, frame->view.keywords);
    sl_passes passes = sl_shader_list_deferred_passes(frame->arena, material->shader, mode,
                                                      &variant, frame->diags);
    size_t previous_count = result->passes.count;
    for (size_t i = 0; i < passes.count; i++) {
        sl_pass *pass = passes.items[i];
        sl_render_state state;
        if (sl_pass_is_enabled(frame, material, pass) &&
            sl_material_resolve_state(material, &frame->scene->globals, pass, &state,
                                      frame->diags)) {
            result->is_order_independent &=
                mode == SL_MODE_PREPASS_FINAL || sl_state_is_order_independent(&state);
            SL_PUSH(frame->arena, &result->passes,
                    (sl_material_pass){pass, sl_pass_get_engine_keywords(pass)});
        }
    }
    return result->passes.count > previous_count;
}

static sl_material_passes *select_passes(sl_frame_context *frame, const sl_material *material) {
    sl_deferred_view *view = frame->pipeline_state;
    sl_material_passes *result = sl_map_get(&view->material_passes, SL_KEY_OF(material));
    if (result) {
        return result;
    }
    result = SL_NEW(frame->arena, sl_material_passes);
    *result = (sl_material_passes){material, view->material_passes.count,
                                   .requirements.usage = SL_USES_MAIN_LIGHT,
                                   .is_order_independent = true};
    bool has_passes = material->queue <= SL_QUEUE_LAST_OPAQUE &&
                      (view->is_legacy ? add_passes(frame, result, SL_MODE_PREPASS_BASE) &&
                                             add_passes(frame, result, SL_MODE_PREPASS_FINAL)
                                       : add_passes(frame, result, SL_MODE_DEFERRED));
    result = has_passes ? result : sl_material_passes_get_or_create(frame, material);
    sl_map_put(frame->arena, &view->material_passes, SL_KEY_OF(result->material), result);
    return result;
}

static sl_render_target *name_target(sl_frame_context *frame, const char *name,
                                     sl_render_target *target) {
    sl_map_put(frame->arena, &frame->textures.named_targets, sl_str_from_cstring(name), target);
    return target;
}

static sl_render_target *add_cleared_target(sl_frame_context *frame, sl_target_format format,
                                            float value) {
    sl_render_target *target = sl_frame_add_screen_target(frame, format);
    sl_plan_add_render_pass(frame->builder, frame->phase,
                            (sl_render_pass){.attachments.colors = {target},
                                             .clear_mask = SL_CLEAR_COLOR,
                                             .clear_color = glms_vec4_broadcast(value)});
    return target;
}

static const char *const gbuffer_names[SL_MAX_COLOR_ATTACHMENTS] = {
    "_CameraGBufferTexture0", "_CameraGBufferTexture1", "_CameraGBufferTexture2",
    "_CameraGBufferTexture3", "_CameraGBufferTexture4"};

static sl_attachments create_gbuffer(sl_deferred_view *view) {
    sl_frame_context *frame = view->frame;
    view->light_buffer =
        frame->view.hdr ? frame->view.color : add_cleared_target(frame, SL_TARGET_RGB10A2, 1);
    sl_render_target *targets[SL_MAX_COLOR_ATTACHMENTS] = {[3] = view->light_buffer};
    for (int i = 0; i < 3; i++) {
        targets[i] = add_cleared_target(
            frame, i < 2 ? sl_frame_get_ldr_format(frame) : SL_TARGET_RGB10A2, 0);
    }
    targets[4] = view->has_shadow_mask ? add_cleared_target(frame, SL_TARGET_RGBA8, 1) : NULL;
    sl_attachments attachments = {.depth = frame->view.depth};
    for (int i = 0; i < SL_MAX_COLOR_ATTACHMENTS && targets[i]; i++) {
        attachments.colors[i] = name_target(frame, gbuffer_names[i], targets[i]);
    }
    return attachments;
}

static sl_attachments create_normal_buffer(sl_deferred_view *view) {
    sl_frame_context *frame = view->frame;
    view->light_buffer = frame->view.hdr ? add_cleared_target(frame, SL_TARGET_HALF, 0)
                                         : add_cleared_target(frame, SL_TARGET_RGBA8, 1);
    sl_render_target *normals = add_cleared_target(frame, SL_TARGET_RGBA8, 0.5F);
    return (sl_attachments){{name_target(frame, "_CameraNormalsTexture", normals)},
                            frame->view.depth};
}

/* The depth texture is the G-buffer's depth, and that of the opaque objects drawn forward. */
static void plan_depth_texture(sl_deferred_view *view, bool has_forward_items) {
    sl_frame_context *frame = view->frame;
    frame->textures.depth = sl_frame_copy_target(frame, frame->view.depth, SL_TARGET_DEPTH_STENCIL);
    frame->textures.is_depth_planned = true;
    if (!has_forward_items) {
        return;
    }
    sl_depth_groups groups = sl_depth_groups_create(frame);
    size_t count = 0;
    for (size_t i = 0; i < groups.count; i++) {
        const sl_material_passes *passes =
            sl_map_get(&view->material_passes, SL_KEY_OF(groups.items[i]->key.material));
        if (passes && !is_deferred(passes)) {
            groups.items[count++] = groups.items[i];
        }
    }
    groups.count = count;
    sl_plan_depth_texture(frame, &groups);
}

static void plan_deferred_items(sl_deferred_view *view, bool has_forward_items) {
    sl_frame_context *frame = view->frame;
    sl_deferred_assign_layer_bits(view);
    sl_attachments attachments =
        view->is_legacy ? create_normal_buffer(view) : create_gbuffer(view);
    name_target(frame, "_LightBuffer", view->light_buffer);
    sl_render_pass *render_pass = sl_frame_add_camera_pass(frame, false);
    render_pass->attachments = attachments;

    sl_deferred_draw_geometry(view, render_pass,
                              view->is_legacy ? SL_MODE_PREPASS_BASE : SL_MODE_DEFERRED);
    plan_depth_texture(view, has_forward_items);
    if (!view->is_legacy) {
        sl_deferred_plan_reflections(view);
    }
    sl_deferred_plan_lights(view);
    if (view->is_legacy) {
        sl_deferred_draw_geometry(view, sl_frame_add_camera_pass(frame, false),
                                  SL_MODE_PREPASS_FINAL);
    } else if (!frame->view.hdr) {
        sl_deferred_plan_decode(view);
    }
}

static bool needs_shadow_mask(const sl_deferred_view *view) {
    sl_mixed_mode mode = view->frame->scene->baked.mixed_mode;
    return !view->is_legacy &&
           (mode == SL_MIXED_SHADOWMASK || mode == SL_MIXED_DISTANCE_SHADOWMASK);
}

static void plan_deferred_view(sl_frame_context *frame) {
    sl_deferred_view *view = SL_NEW(frame->arena, sl_deferred_view);
    *view =
        (sl_deferred_view){frame, frame->view.camera->rendering_path == SL_PATH_LEGACY_DEFERRED};
    view->has_shadow_mask = needs_shadow_mask(view);
    frame->pipeline_state = view;
    sl_draw_items items = sl_render_queue_build(frame, select_passes);
    sl_draw_items forward_items = {0};
    for (size_t i = 0; i < items.count; i++) {
        sl_draw_items *list =
            is_deferred(items.items[i].batch->key.material_passes) ? &view->items : &forward_items;
        SL_PUSH(frame->arena, list, items.items[i]);
    }
    size_t opaque_count = sl_draw_items_count_opaque(&forward_items);
    sl_frame_add_camera_pass(frame, true);
    plan_deferred_items(view, opaque_count > 0);
    sl_forward_draw_items(frame, forward_items.items, opaque_count);
    sl_plan_sky(frame);
    if (opaque_count < forward_items.count) {
        sl_forward_draw_items(frame, forward_items.items + opaque_count,
                              forward_items.count - opaque_count);
    }
    sl_plan_effects(frame);
    sl_plan_requested_textures(frame);
}

const sl_pipeline sl_deferred_pipeline = {&sl_builtin_pipeline_desc, plan_deferred_view,
                                          .disables_msaa = true};
