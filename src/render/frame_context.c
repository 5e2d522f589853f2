#include "render/frame_context.h"

bool sl_frame_check_memory_limits(const sl_frame_context *frame) {
    return sl_plan_check_memory_limits(frame->builder, SL_FILE_SPAN(frame->scene->path),
                                       frame->diags);
}

vec4s sl_frame_convert_color(const sl_frame_context *frame, vec4s color) {
    return frame->scene->linear ? sl_color_to_linear(color) : color;
}

sl_target_format sl_frame_get_ldr_format(const sl_frame_context *frame) {
    return frame->scene->linear ? SL_TARGET_SRGB8 : SL_TARGET_RGBA8;
}

sl_render_target *sl_frame_add_screen_target(sl_frame_context *frame, sl_target_format format) {
    return sl_plan_add_target(
        frame->builder, (sl_render_target_desc){frame->view.width, frame->view.height, 1, format});
}

sl_render_target *sl_frame_copy_target(sl_frame_context *frame, const sl_render_target *source,
                                       sl_target_format format) {
    sl_render_target *copy = sl_frame_add_screen_target(frame, format);
    sl_plan_add_copy(frame->builder, frame->phase, (sl_target_copy){source, copy});
    return copy;
}

sl_render_pass *sl_frame_add_camera_pass(sl_frame_context *frame, bool clears) {
    const sl_view_data *view = &frame->view;
    sl_render_pass render_pass = {
        .attachments = {{view->color}, view->depth},
        .clear_mask = clears ? view->clear_mask : 0,
        .clear_color = sl_frame_convert_color(frame, view->camera->background),
        .wireframe = frame->options->wireframe && !view->is_probe_capture,
        .view = view->uniforms,
    };
    return sl_plan_add_render_pass(frame->builder, frame->phase, render_pass);
}

mat4s sl_frame_compute_clip_to_texture(const sl_frame_context *frame) {
    return glms_scale(glms_translate_make((vec3s){{0.5F, 0.5F, 0.5F}}),
                      (vec3s){{0.5F, 0.5F, sl_frame_is_direct3d(frame) ? -0.5F : 0.5F}});
}

/* What GL.GetGPUProjectionMatrix returns for a render texture. Its flip of y gives Direct3D's
 * targets the row order of OpenGL's, and the emitted GLSL undoes it. */
static mat4s convert_projection(const sl_frame_context *frame, mat4s projection) {
    for (int i = 0; i < 4 && sl_frame_is_direct3d(frame); i++) {
        vec4s *column = &projection.col[i];
        column->y = -column->y;
        column->z = (column->w - column->z) / 2;
    }
    return projection;
}

sl_uniform_block *sl_frame_create_view_uniforms(const sl_frame_context *frame,
                                                const sl_view *view) {
    sl_uniform_block *block = sl_uniform_block_copy(frame->arena, frame->view.uniforms);
    sl_uniform_block_set_matrix(block, SL_U_VIEW, 0, view->view);
    sl_uniform_block_set_matrix(block, SL_U_INVERSE_VIEW, 0, glms_mat4_inv(view->view));
    mat4s projection = convert_projection(frame, view->projection);
    mat4s view_projection = glms_mat4_mul(projection, view->view);
    sl_uniform_block_set_matrix(block, SL_U_PROJECTION, 0, projection);
    sl_uniform_block_set_matrix(block, SL_U_VIEW_PROJECTION, 0, view_projection);
    sl_uniform_block_set_matrix(block, SL_U_INVERSE_PROJECTION, 0, glms_mat4_inv(projection));
    sl_uniform_block_set_matrix(block, SL_U_INVERSE_VIEW_PROJECTION, 0,
                                glms_mat4_inv(view_projection));
    return block;
}

uint32_t sl_frame_add_instance(sl_frame_context *frame, const sl_render_object *render_object) {
    uint32_t index = sl_plan_add_instance(frame->builder, render_object->to_world);
    if (frame->options->debug.mode == SL_DEBUG_TRACE) {
        sl_map_put_copy(frame->arena, &frame->builder->plan->instance_objects, SL_KEY_OF(index),
                        (void *)render_object->object);
    }
    sl_instance_set_attribute(&frame->builder->plan->instances.items[index],
                              SL_U_LIGHTMAP_TRANSFORM, &render_object->object->lightmap_transform);
    return index;
}

void sl_frame_add_draw(sl_frame_context *frame, sl_render_pass *render_pass, sl_draw draw) {
    if (!draw.binding) {
        return;
    }
    draw.light = draw.light ? draw.light : frame->no_light;
    draw.batch = draw.batch ? draw.batch : frame->ambient;
    if (draw.mirrored) {
        sl_uniform_block *batch = sl_uniform_block_copy(frame->arena, draw.batch);
        sl_uniform_block_get_mutable_rows(batch, SL_U_TRANSFORM_PARAMS)->w = -1;
        draw.batch = batch;
    }
    SL_PUSH(frame->arena, &render_pass->draws, draw);
}
