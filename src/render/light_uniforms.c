#include "render/light_uniforms.h"

#include "render/camera.h"
#include "render/pipeline.h"
#include "render/shadow_size.h"

static const struct light_keywords {
    sl_engine_keywords without_cookie, with_cookie, shadows, soft;
} light_keywords[] = {
    [SL_LIGHT_DIRECTIONAL] = {SL_KEYWORD_DIRECTIONAL, SL_KEYWORD_DIRECTIONAL_COOKIE,
                              SL_KEYWORD_SHADOWS_SCREEN},
    [SL_LIGHT_POINT] = {SL_KEYWORD_POINT, SL_KEYWORD_POINT_COOKIE, SL_KEYWORD_SHADOWS_CUBE,
                        SL_KEYWORD_SHADOWS_SOFT},
    [SL_LIGHT_SPOT] = {SL_KEYWORD_SPOT, SL_KEYWORD_SPOT, SL_KEYWORD_SHADOWS_DEPTH,
                       SL_KEYWORD_SHADOWS_SOFT},
};

static bool has_shadow_caster(const sl_frame_context *frame) {
    for (size_t i = 0; i < frame->objects.count; i++) {
        const sl_object *object = frame->objects.items[i].object;
        for (size_t j = 0; j < object->materials.count; j++) {
            if (object->casting != SL_CAST_OFF &&
                sl_shader_find_shadow_caster(object->materials.items[j]->shader, frame->diags)) {
                return true;
            }
        }
    }
    return false;
}

static vec4s compute_light_color(const sl_frame_context *frame, const sl_light *light) {
    return frame->scene->linear_intensity
               ? glms_vec4_scale(sl_frame_convert_color(frame, light->color), light->intensity)
               : sl_frame_convert_color(frame, glms_vec4_scale(light->color, light->intensity));
}

static mat4s compute_world_to_light(const sl_visible_light *visible_light) {
    const sl_light *light = visible_light->light;
    mat4s projection = glms_mat4_identity();
    if (light->type == SL_LIGHT_DIRECTIONAL) {
        projection.m00 = projection.m11 = 1 / light->cookie_size;
        projection.m30 = projection.m31 = 0.5F;
        projection.m22 = 0;
    } else {
        projection.m00 = projection.m11 = projection.m22 = 1 / light->range;
    }
    if (light->type == SL_LIGHT_SPOT) {
        projection.m23 = 2 * tanf(glm_rad(light->spot_angle) / 2) / light->range;
        projection.m33 = 0;
    }
    return glms_mat4_mul(projection, glms_mat4_inv(visible_light->to_world));
}

static void set_shadow_fade(sl_uniform_block *uniforms, const sl_frame_context *frame,
                            float strength) {
    float distance = sl_shadow_get_distance(frame);
    sl_uniform_block_set(uniforms, SL_U_SHADOW_DATA, 1 - strength,
                         distance ? frame->view.camera->far_plane / distance : 1,
                         distance ? 5 / distance : 0, -2 - frame->view.camera->fov / 90);
}

float sl_shadow_get_near_plane(const sl_light *light) {
    return glm_clamp(light->shadow_near, light->range / 1000, light->range / 2);
}

float sl_shadow_get_point_far_plane(const sl_light *light) {
    return light->range * 1.01F;
}

/* How programs look up a point or spot light's shadow map. */
static void set_shadow_lookup(sl_uniform_block *uniforms, const sl_frame_context *frame,
                              const sl_visible_light *visible_light) {
    float near_plane = sl_shadow_get_near_plane(visible_light->light);
    if (visible_light->light->type == SL_LIGHT_POINT) {
        float far_plane = sl_shadow_get_point_far_plane(visible_light->light);
        sl_uniform_block_set(uniforms, SL_U_LIGHT_PROJECTION_PARAMS,
                             far_plane / (near_plane - far_plane),
                             near_plane * far_plane / (near_plane - far_plane),
                             visible_light->light->shadow_bias, 0.97F);
        return;
    }
    sl_uniform_block_set_matrix(
        uniforms, SL_U_WORLD_TO_SHADOW, 0,
        glms_mat4_mul(sl_frame_compute_clip_to_texture(frame),
                      sl_light_create_spot_view(visible_light, near_plane).view_projection));
    float half_texel = 0.5F / sl_shadow_map_get_desc(frame, visible_light).width;
    for (int i = 0; i < 4; i++) {
        sl_uniform_block_get_mutable_rows(uniforms, SL_U_SHADOW_OFFSETS)[i] =
            (vec4s){{i & 1 ? half_texel : -half_texel, i & 2 ? half_texel : -half_texel, 0, 0}};
    }
}

static sl_uniform_block *create_light_uniforms(const sl_frame_context *frame,
                                               const sl_visible_light *visible_light) {
    bool directional = visible_light->light->type == SL_LIGHT_DIRECTIONAL;
    sl_uniform_block *uniforms =
        sl_uniform_block_create(frame->arena, frame->uniform_layout, SL_RATE_LIGHT);
    uniforms->light = visible_light->light;
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_LIGHT_COLOR) = visible_light->color;
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_LIGHT_POSITION) =
        directional ? glms_vec4(glms_vec3_negate(visible_light->forward), 0)
                    : glms_vec4(visible_light->position, 1);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_LIGHT_POSITION_RANGE) =
        glms_vec4(visible_light->position, 1 / visible_light->light->range);
    sl_uniform_block_set_matrix(uniforms, SL_U_WORLD_TO_LIGHT, 0,
                                compute_world_to_light(visible_light));
    sl_pixel_rect rect = visible_light->rectangle;
    sl_uniform_block_set(uniforms, SL_U_LIGHT_RECTANGLE, rect.left, rect.bottom, rect.right,
                         rect.top);
    int mask_channel = visible_light->light->mask_channel;
    sl_uniform_block_get_mutable_rows(uniforms, SL_U_OCCLUSION_MASK_SELECTOR)
        ->raw[SL_MAX(mask_channel, 0)] = 1;
    set_shadow_fade(uniforms, frame, visible_light->light->shadow_strength);
    if (visible_light->shadow_keywords && !directional) {
        set_shadow_lookup(uniforms, frame, visible_light);
    }
    return uniforms;
}

static bool has_higher_light_priority(const sl_visible_light *a, const sl_visible_light *b) {
    return a->light->is_sun != b->light->is_sun ? a->light->is_sun : a->brightness > b->brightness;
}

static void add_light(sl_frame_context *frame, const sl_light *light) {
    const sl_scene *scene = frame->scene;
    const struct light_keywords *keywords = &light_keywords[light->type];
    sl_visible_light visible_light = {
        .light = light,
        .to_world = sl_transform_to_matrix(&light->transform, scene->time),
        .color = compute_light_color(frame, light),
        .brightness = light->intensity *
                      glms_vec3_dot(glms_vec3(light->color), (vec3s){{0.3F, 0.59F, 0.11F}}),
        .rectangle = {0, 0, frame->view.width, frame->view.height},
        .keyword = light->cookie.image ? keywords->with_cookie : keywords->without_cookie,
    };
    visible_light.position = glms_vec3(visible_light.to_world.col[3]);
    visible_light.forward = glms_vec3(visible_light.to_world.col[2]);
    if (light->type != SL_LIGHT_DIRECTIONAL) {
        visible_light.rectangle =
            sl_view_compute_sphere_rect(&frame->view.frustum, visible_light.position, light->range,
                                        frame->view.width, frame->view.height);
        if (!(light->range > 0) || sl_pixel_rect_is_empty(visible_light.rectangle) ||
            !sl_frustum_intersects_sphere(&frame->view.frustum, visible_light.position,
                                          light->range)) {
            return;
        }
    }
    if (light->shadows != SL_SHADOWS_NONE && has_shadow_caster(frame)) {
        visible_light.shadow_keywords =
            keywords->shadows | (light->shadows == SL_SHADOWS_SOFT ? keywords->soft : 0);
    }
    if (!frame->pipeline->shares_light_uniforms) {
        visible_light.uniforms = create_light_uniforms(frame, &visible_light);
    }
    if (light->baking != SL_BAKING_BAKED) {
        SL_PUSH(frame->arena, &frame->lights, visible_light);
    } else if (light->type == SL_LIGHT_DIRECTIONAL &&
               (!frame->sky_light || has_higher_light_priority(&visible_light, frame->sky_light))) {
        frame->sky_light = sl_copy(frame->arena, &visible_light, 1, sizeof visible_light);
    }
}

void sl_frame_gather_lights(sl_frame_context *frame) {
    const sl_scene *scene = frame->scene;
    const bool *hidden = frame->options->hidden_lights;
    for (size_t i = 0; i < scene->lights.count; i++) {
        if (scene->lights.items[i].intensity != 0 && !(hidden && hidden[i])) {
            add_light(frame, &scene->lights.items[i]);
        }
    }
    frame->main_light = sl_frame_find_main_light(frame, UINT32_MAX);
    if (!frame->sky_light ||
        (frame->main_light && has_higher_light_priority(frame->main_light, frame->sky_light))) {
        frame->sky_light = frame->main_light;
    }
    sl_uniform_block *no_light =
        sl_uniform_block_create(frame->arena, frame->uniform_layout, SL_RATE_LIGHT);
    set_shadow_fade(no_light, frame, 0);
    frame->no_light = no_light;
}

sl_visible_light *sl_frame_find_main_light(const sl_frame_context *frame, uint32_t layers) {
    sl_visible_light *best = NULL;
    for (size_t i = 0; i < frame->lights.count; i++) {
        sl_visible_light *visible_light = &frame->lights.items[i];
        bool qualifies = visible_light->keyword == SL_KEYWORD_DIRECTIONAL &&
                         (visible_light->light->layers & layers) &&
                         visible_light->light->render_mode != SL_RENDER_VERTEX;
        if (qualifies && (!best || has_higher_light_priority(visible_light, best))) {
            best = visible_light;
        }
    }
    return best;
}

sl_view sl_light_create_spot_view(const sl_visible_light *light, float near_plane) {
    return sl_view_create(
        sl_view_compute_matrix(light->to_world),
        glms_perspective(glm_rad(light->light->spot_angle), 1, near_plane, light->light->range));
}
