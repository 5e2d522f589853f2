/* features.c: the Render Objects and Full Screen Pass renderer features. */
#include "render/fullscreen_pass.h"
#include "render/pipelines/urp/urp.h"

static void plan_render_objects(sl_urp_view *view, const sl_urp_feature *feature) {
    sl_frame_context *frame = view->frame;
    const sl_urp_render_objects *objects = &feature->objects;
    sl_render_pass *render_pass = sl_frame_add_camera_pass(frame, false);
    if (objects->fov > 0) {
        sl_camera camera = *frame->view.camera;
        camera.fov = objects->fov;
        camera.ortho_size = 0;
        float aspect = (float)frame->view.width / (float)frame->view.height;
        sl_view overridden = sl_view_create(
            glms_mat4_mul(glms_translate_make(objects->camera_offset), frame->view.frustum.view),
            sl_camera_compute_projection(&camera, aspect));
        render_pass->view = sl_frame_create_view_uniforms(frame, &overridden);
    }
    sl_urp_draw_items(view, &(sl_urp_draw_desc){render_pass, objects->is_transparent,
                                                objects->layers, .feature = feature});
}

static void plan_full_screen_pass(sl_urp_view *view, const sl_urp_feature *feature) {
    sl_frame_context *frame = view->frame;
    const sl_render_target *color = frame->view.color;
    const sl_passes *passes = &feature->material->shader->passes;
    sl_binding_request request = {feature->material, passes->items[feature->pass_index],
                                  .source = sl_frame_copy_target(frame, color, color->desc.format),
                                  .keywords = view->keywords};
    /* Post-processing resolves MSAA, after which the depth buffer no longer matches. */
    bool binds_depth =
        feature->binds_depth && frame->view.depth->desc.sample_count == color->desc.sample_count;
    sl_render_pass render_pass = {{{color}, binds_depth ? frame->view.depth : NULL}};
    sl_draw_fullscreen(frame, sl_plan_add_render_pass(frame->builder, frame->phase, render_pass),
                       &request, NULL);
}

void sl_urp_plan_feature(sl_urp_view *view, const sl_urp_feature *feature) {
    if (feature->kind == SL_URP_RENDER_OBJECTS) {
        plan_render_objects(view, feature);
    } else if (!view->frame->view.is_probe_capture) {
        plan_full_screen_pass(view, feature);
    }
}
