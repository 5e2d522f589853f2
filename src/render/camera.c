#include "render/camera.h"

#include "render/indirect_lighting.h"
#include "render/spherical_harmonics.h"

#include <string.h>

static void set_time(sl_uniform_block *uniforms, float t) {
    const float delta_time =
        1.0F / 60; /* a still frame has no last frame, so the rate is nominal */
    sl_uniform_block_set(uniforms, SL_U_TIME, t / 20, t, 2 * t, 3 * t);
    sl_uniform_block_set(uniforms, SL_U_SIN_TIME, sinf(t / 8), sinf(t / 4), sinf(t / 2), sinf(t));
    sl_uniform_block_set(uniforms, SL_U_COS_TIME, cosf(t / 8), cosf(t / 4), cosf(t / 2), cosf(t));
    sl_uniform_block_set(uniforms, SL_U_TIME_PARAMETERS, t, sinf(t), cosf(t), 0);
    sl_uniform_block_set(uniforms, SL_U_DELTA_TIME, delta_time, 1 / delta_time, delta_time,
                         1 / delta_time);
}

static void set_camera(sl_uniform_block *uniforms, const sl_frame_context *frame) {
    const sl_camera *camera = frame->view.camera;
    float near_plane = camera->near_plane;
    float far_plane = camera->far_plane;
    bool is_direct3d = sl_frame_is_direct3d(frame);
    float width = frame->view.width;
    float height = frame->view.height;
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_CAMERA_POSITION) =
        frame->view.camera_to_world.col[3];
    sl_uniform_block_set(uniforms, SL_U_PROJECTION_PARAMS, is_direct3d ? -1 : 1, near_plane,
                         far_plane, 1 / far_plane);
    sl_uniform_block_set(uniforms, SL_U_SCREEN_PARAMS, width, height, 1 + 1 / width,
                         1 + 1 / height);
    float ratio = far_plane / near_plane;
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_Z_BUFFER_PARAMS) =
        is_direct3d ? (vec4s){{ratio - 1, 1, 1 / near_plane - 1 / far_plane, 1 / far_plane}}
                    : (vec4s){{1 - ratio, ratio, 1 / far_plane - 1 / near_plane, 1 / near_plane}};
    sl_uniform_block_set(uniforms, SL_U_ORTHO_PARAMS, camera->ortho_size * width / height,
                         camera->ortho_size, 0, camera->ortho_size != 0);
    memcpy(sl_uniform_block_get_mutable_rows(uniforms, SL_U_CAMERA_CLIP_PLANES),
           frame->view.frustum.planes, sizeof frame->view.frustum.planes);
    sl_uniform_block_set_matrix(uniforms, SL_U_CAMERA_PROJECTION, 0,
                                frame->view.frustum.projection);
    sl_uniform_block_set_matrix(uniforms, SL_U_CAMERA_INVERSE_PROJECTION, 0,
                                glms_mat4_inv(frame->view.frustum.projection));
    sl_uniform_block_set_matrix(uniforms, SL_U_CAMERA_TO_WORLD, 0, frame->view.camera_to_world);
    sl_uniform_block_set_matrix(uniforms, SL_U_WORLD_TO_CAMERA, 0,
                                glms_mat4_inv(frame->view.camera_to_world));

    float fade_center_depth = (0.4F - camera->fov / 450) * sl_shadow_get_distance(frame);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_SHADOW_FADE_CENTER) =
        glms_mat4_mulv(frame->view.camera_to_world, (vec4s){{0, 0, fade_center_depth, 1}});
}

static void set_fog(sl_uniform_block *uniforms, const sl_frame_context *frame) {
    const sl_fog *fog = &frame->scene->fog;
    if (fog->mode == SL_FOG_NONE) {
        sl_uniform_block_set(uniforms, SL_U_FOG_PARAMS, 0, 0, 0, 1);
        return;
    }
    float span = fog->end - fog->start;
    float slope = span != 0 ? 1 / span : 0;
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_FOG_COLOR) =
        sl_frame_convert_color(frame, fog->color);
    sl_uniform_block_set(uniforms, SL_U_FOG_PARAMS, fog->density / sqrtf(GLM_LN2f),
                         fog->density / GLM_LN2f, -slope, fog->end * slope);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_FOG_START) = glms_vec4_broadcast(fog->start);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_FOG_END) = glms_vec4_broadcast(fog->end);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_FOG_DENSITY) =
        glms_vec4_broadcast(fog->density);
}

static void set_environment(sl_uniform_block *uniforms, const sl_frame_context *frame) {
    const sl_ambient *ambient = &frame->scene->ambient;
    vec4s sky = sl_frame_convert_color(frame, ambient->sky);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_HALF_AMBIENT) = glms_vec4_scale(sky, 0.5F);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_AMBIENT_SKY) = sky;
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_AMBIENT_EQUATOR) =
        sl_frame_convert_color(frame, ambient->equator);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_AMBIENT_GROUND) =
        sl_frame_convert_color(frame, ambient->ground);
    sl_uniform_block_set(uniforms, SL_U_PROBE_HDR, 1, 1, 0, 0);
    sl_uniform_block_set(uniforms, SL_U_SECOND_PROBE_HDR, 1, 1, 0, 0);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_SHADOW_COLOR) =
        sl_frame_convert_color(frame, frame->scene->baked.subtractive_shadow_color);
    sl_uniform_block_set(uniforms, SL_U_LIGHTMAP_HDR, 1, 1, 0, 0);
    sl_uniform_block_set(uniforms, SL_U_LOD_FADE, 1, 1, 0, 0);
}

static sl_uniform_block *create_ambient_uniforms(sl_frame_context *frame) {
    const sl_ambient *ambient = &frame->scene->ambient;
    bool gradient = ambient->mode == SL_AMBIENT_GRADIENT;
    vec3s sky = glms_vec3(sl_color_to_linear(ambient->sky));
    sl_uniform_block *uniforms =
        sl_uniform_block_create(frame->arena, frame->uniform_layout, SL_RATE_BATCH);
    const sl_sh_coefficients *saved =
        ambient->mode == SL_AMBIENT_SKY ? frame->scene->baked.ambient_probe : NULL;
    if (ambient->mode == SL_AMBIENT_SKY && frame->scene->skybox && !saved) {
        /* The sky's light is known only once its faces have been rendered. */
        sl_probe_request *probe = frame->builder->plan->probes.items[0];
        probe->ambient_intensity = sl_srgb_to_linear(ambient->intensity);
        uniforms->addend = probe;
        uniforms->addend_first_row = frame->uniform_layout->sources[SL_U_SH_A_RED].first_row;
        sky = glms_vec3_zero();
    }
    sl_harmonics harmonics = sl_harmonics_from_gradient(
        sky, gradient ? glms_vec3(sl_color_to_linear(ambient->equator)) : sky,
        gradient ? glms_vec3(sl_color_to_linear(ambient->ground)) : sky);
    if (saved) {
        /* Unity saves the sky's light without the intensity, which scripts may change. */
        sl_sh_coefficients scaled = *saved;
        for (size_t i = 0; i < SL_COUNT(scaled.channels); i++) {
            for (size_t j = 0; j < SL_COUNT(scaled.channels[i]); j++) {
                scaled.channels[i][j] *= sl_srgb_to_linear(ambient->intensity);
            }
        }
        harmonics = sl_harmonics_from_coefficients(&scaled);
    }
    memcpy(sl_uniform_block_get_mutable_rows(uniforms, SL_U_SH_A_RED), &harmonics,
           sizeof harmonics);
    sl_reflection_probe_set_uniforms(uniforms, 0, NULL);
    sl_reflection_probe_set_uniforms(uniforms, 1, NULL);
    sl_uniform_block_set(uniforms, SL_U_PROBES_OCCLUSION, 1, 1, 1, 1);
    sl_uniform_block_set(uniforms, SL_U_TRANSFORM_PARAMS, 0, 0, 0, 1);
    sl_uniform_block_set(uniforms, SL_U_VERTEX_LIGHT_FALLOFF, 1, 1, 1, 1);
    sl_uniform_block_set(uniforms, SL_U_VIEW_LIGHT_PARAMS, 0, 0, 1, 0);
    for (int i = 0; i < sl_engine_uniform_get_info(SL_U_VIEW_LIGHT_POSITION)->length; i++) {
        sl_uniform_block_get_mutable_rows(uniforms, SL_U_VIEW_LIGHT_POSITION)[i] =
            (vec4s){{0, 0, 1, 0}};
        sl_uniform_block_get_mutable_rows(uniforms, SL_U_VIEW_LIGHT_FALLOFF)[i] =
            (vec4s){{-1, 1, 0, 0}};
        sl_uniform_block_get_mutable_rows(uniforms, SL_U_VIEW_LIGHT_SPOT)[i] =
            (vec4s){{0, 0, 1, 0}};
    }
    return uniforms;
}

float sl_shadow_get_distance(const sl_frame_context *frame) {
    return fminf(frame->scene->shadows.distance, frame->view.camera->far_plane);
}

sl_engine_keywords sl_frame_compute_keywords(const sl_frame_context *frame) {
    static const sl_engine_keywords fog_keywords[] = {
        [SL_FOG_LINEAR] = SL_KEYWORD_FOG_LINEAR,
        [SL_FOG_EXP] = SL_KEYWORD_FOG_EXP,
        [SL_FOG_EXP2] = SL_KEYWORD_FOG_EXP2,
    };
    return fog_keywords[frame->scene->fog.mode] | (frame->view.hdr ? SL_KEYWORD_UNITY_HDR_ON : 0);
}

void sl_frame_set_camera(sl_frame_context *frame) {
    const sl_scene *scene = frame->scene;
    sl_view_data *view = &frame->view;
    view->keywords = sl_frame_compute_keywords(frame);
    view->camera_to_world = sl_transform_to_matrix(&view->camera->transform, scene->time);
    view->frustum = sl_view_create(
        sl_view_compute_matrix(view->camera_to_world),
        sl_camera_compute_projection(view->camera, (float)view->width / view->height));

    sl_uniform_block *uniforms =
        sl_uniform_block_create(frame->arena, frame->uniform_layout, SL_RATE_VIEW);
    set_time(uniforms, scene->time);
    set_camera(uniforms, frame);
    set_fog(uniforms, frame);
    set_environment(uniforms, frame);
    view->uniforms = uniforms;
    view->uniforms = sl_frame_create_view_uniforms(frame, &view->frustum);
    frame->ambient = create_ambient_uniforms(frame);
}
