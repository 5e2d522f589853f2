/* shadows.c: the main light's cascades, and the atlas that the additional lights share. */
#include "render/shadows.h"
#include "render/camera.h"
#include "render/depth_passes.h"
#include "render/light_uniforms.h"
#include "render/pipelines/urp/urp.h"

enum {
    DEFAULT_SLICE_SIZE = 512,
    MIN_SLICE_SIZE = 16,
    /* Each face of a point light extends this many texels past 90 degrees, for the soft filter. */
    FACE_BORDER = 4,
};

/* A soft filter spans more of a sloping surface, so the biases grow with it. */
static const float bias_scales[] = {[SL_SOFT_SHADOWS_DEFAULT] = 1,
                                    [SL_SOFT_SHADOWS_LOW] = 1.5F,
                                    [SL_SOFT_SHADOWS_MEDIUM] = 2.5F,
                                    [SL_SOFT_SHADOWS_HIGH] = 3.5F};

/* The z of _ShadowBias. */
static const float unity_light_types[] = {
    [SL_LIGHT_SPOT] = 0, [SL_LIGHT_DIRECTIONAL] = 1, [SL_LIGHT_POINT] = 2};

/* 0 for hard shadows. */
static sl_soft_shadow_quality get_soft_quality(const sl_urp_view *view, const sl_light *light) {
    if (light->shadows != SL_SHADOWS_SOFT || !view->settings->has_soft_shadows) {
        return 0;
    }
    return light->urp.soft_shadow_quality ? light->urp.soft_shadow_quality
                                          : view->settings->soft_shadow_quality;
}

static bool has_shadows(const sl_visible_light *light) {
    return light && light->shadow_keywords && light->light->shadow_strength > 0;
}

/* The scale and bias that map the squared distance from the camera to the fade. */
static vec2s compute_fade(const sl_urp_view *view) {
    float distance = sl_shadow_get_distance(view->frame);
    float end = distance * distance;
    float start = end * glm_pow2(1 - fmaxf(view->settings->shadow_fade_fraction, 1e-4F));
    return distance > 0 ? (vec2s){{1 / (end - start), start / (start - end)}} : (vec2s){0};
}

/* `size_uniform` is followed by the two uniforms with the offsets of the four-tap filter. */
static void set_map_size(sl_uniform_block *block, sl_uniform_id size_uniform, float width,
                         float height) {
    float x = 0.5F / width;
    float y = 0.5F / height;
    sl_uniform_block_set(block, size_uniform, 2 * x, 2 * y, width, height);
    sl_uniform_block_set(block, size_uniform + 1, -x, -y, x, -y);
    sl_uniform_block_set(block, size_uniform + 2, -x, y, x, y);
}

static void set_up_main_shadows(sl_urp_view *view) {
    sl_uniform_block *block = view->light_uniforms;
    const sl_light *light = view->main_light->light;
    const sl_cascades *cascades = &view->cascades;
    view->cascades = sl_cascades_fit(view->frame, view->main_light);
    for (int i = 0; i < cascades->count; i++) {
        const sl_cascade *cascade = &cascades->items[i];
        sl_uniform_block_set_matrix(block, SL_URP_U_MAIN_TO_SHADOW, i,
                                    sl_shadow_compute_world_to_atlas(view->frame, &cascade->view,
                                                                     cascade->viewport,
                                                                     cascades->atlas));
        *sl_uniform_block_get_mutable_rows(block, SL_URP_U_SPLIT_SPHERE_0 + i) = cascade->sphere;
        sl_uniform_block_get_mutable_rows(block, SL_URP_U_SPLIT_RADII)->raw[i] =
            glm_pow2(cascade->sphere.w);
    }
    vec2s fade = compute_fade(view);
    sl_uniform_block_set(block, SL_URP_U_MAIN_SHADOW_PARAMS, light->shadow_strength,
                         (float)get_soft_quality(view, light), fade.x, fade.y);
    sl_uniform_block_set(block, SL_URP_U_LWRP_MAIN_SHADOW_DATA, light->shadow_strength, 0, 0, 0);
    set_map_size(block, SL_URP_U_MAIN_SHADOW_SIZE, (float)cascades->atlas.width,
                 (float)cascades->atlas.height);
    view->keywords |= cascades->count > 1 ? SL_URP_KEYWORD(CASCADES) : SL_URP_KEYWORD(MAIN_SHADOWS);
}

static int get_slice_count(const sl_urp_view *view, const sl_visible_light *light) {
    const int counts[] = {[SL_LIGHT_POINT] =
                              sl_urp_has_legacy_shadows(view) ? 0 : SL_CUBE_FACE_COUNT,
                          [SL_LIGHT_SPOT] = 1};
    return has_shadows(light) ? counts[light->light->type] : 0;
}

static int round_down_to_power_of_two(int value) {
    int power = 1;
    while (power <= value / 2) {
        power *= 2;
    }
    return power;
}

static int get_slice_size(const sl_light *light, int divisor) {
    int requested = light->urp.shadow_resolution;
    return SL_MAX(round_down_to_power_of_two(requested ? requested : DEFAULT_SLICE_SIZE) / divisor,
                  MIN_SLICE_SIZE);
}

static int64_t compute_slice_area(const sl_urp_view *view, int divisor) {
    int64_t area = 0;
    for (size_t i = 0; i < view->shadow_slices.count; i++) {
        int64_t size = get_slice_size(view->shadow_slices.items[i].light->light, divisor);
        area += size * size;
    }
    return area;
}

/* The even bits of `code`, packed together. */
static int decode_morton(int64_t code) {
    int value = 0;
    for (int bit = 0; code >> 2 * bit; bit++) {
        value |= (int)(code >> 2 * bit & 1) << bit;
    }
    return value;
}

/* Halves all slices until they fit. Squares whose sides are powers of two leave no gaps if they
 * are placed along a Z-order curve, the largest first. */
static void pack_slices(sl_urp_view *view) {
    int64_t max_size = SL_MAX(view->settings->additional_shadow_atlas_size,
                              MIN_SLICE_SIZE * MIN_SLICE_SIZE /* holds every slice */);
    int divisor = 1;
    while (compute_slice_area(view, divisor) > max_size * max_size) {
        divisor *= 2;
    }
    int64_t area = compute_slice_area(view, divisor);
    view->shadow_atlas_size = MIN_SLICE_SIZE;
    while ((int64_t)view->shadow_atlas_size * view->shadow_atlas_size < area) {
        view->shadow_atlas_size *= 2;
    }
    int64_t offset = 0;
    for (int size = view->shadow_atlas_size; size >= MIN_SLICE_SIZE; size /= 2) {
        for (size_t i = 0; i < view->shadow_slices.count; i++) {
            sl_urp_shadow_slice *slice = &view->shadow_slices.items[i];
            if (get_slice_size(slice->light->light, divisor) == size) {
                int x = decode_morton(offset);
                int y = decode_morton(offset >> 1);
                slice->viewport = (sl_pixel_rect){x, y, x + size, y + size};
                offset += (int64_t)size * size;
            }
        }
    }
}

static sl_view create_slice_view(const sl_urp_shadow_slice *slice) {
    const sl_light *light = slice->light->light;
    float near_plane = sl_shadow_get_near_plane(light);
    if (light->type == SL_LIGHT_SPOT) {
        return sl_light_create_spot_view(slice->light, near_plane);
    }
    float size = (float)(slice->viewport.right - slice->viewport.left);
    mat4s to_world = glms_quat_mat4(sl_cube_get_face_rotation(slice->face));
    to_world.col[3] = glms_vec4(slice->light->position, 1);
    return sl_view_create(
        sl_view_compute_matrix(to_world),
        glms_perspective(2 * atanf(size / (size - 2 * FACE_BORDER)), 1, near_plane, light->range));
}

static void add_slices(sl_urp_view *view) {
    vec4s *parameters =
        sl_uniform_block_get_mutable_rows(view->light_uniforms, SL_URP_U_SHADOW_PARAMS);
    for (size_t i = 0; i < view->additional_lights.count; i++) {
        const sl_visible_light *visible = view->additional_lights.items[i].light;
        const sl_light *light = visible->light;
        int count = get_slice_count(view, visible);
        if (!count || view->shadow_slices.count + (size_t)count > SL_URP_MAX_VISIBLE_LIGHTS) {
            continue;
        }
        int first_index = (int)(sl_urp_has_legacy_shadows(view) ? i : view->shadow_slices.count);
        sl_uniform_block_get_mutable_rows(view->light_uniforms, SL_URP_U_LWRP_SHADOW_STRENGTHS)[i]
            .x = light->shadow_strength;
        parameters[i] = (vec4s){{light->shadow_strength, (float)get_soft_quality(view, light),
                                 light->type == SL_LIGHT_POINT, (float)first_index}};
        for (int face = 0; face < count; face++) {
            SL_PUSH(view->frame->arena, &view->shadow_slices,
                    (sl_urp_shadow_slice){visible, face, first_index + face});
        }
    }
}

static void set_up_additional_shadows(sl_urp_view *view) {
    sl_uniform_block *block = view->light_uniforms;
    add_slices(view);
    if (!view->shadow_slices.count) {
        return;
    }
    pack_slices(view);
    sl_render_target_desc atlas = {view->shadow_atlas_size, view->shadow_atlas_size};
    for (size_t i = 0; i < view->shadow_slices.count; i++) {
        const sl_urp_shadow_slice *slice = &view->shadow_slices.items[i];
        sl_view slice_view = create_slice_view(slice);
        sl_uniform_block_set_matrix(
            block, SL_URP_U_TO_SHADOW, slice->index,
            sl_shadow_compute_world_to_atlas(view->frame, &slice_view, slice->viewport, atlas));
    }
    vec2s fade = compute_fade(view);
    sl_uniform_block_set(block, SL_URP_U_SHADOW_FADE, fade.x, fade.y, 0, 0);
    set_map_size(block, SL_URP_U_SHADOW_SIZE, (float)atlas.width, (float)atlas.height);
    view->keywords |= SL_URP_KEYWORD(ADDITIONAL_SHADOWS);
}

/* A quality's own keyword lets a program omit the other filters, if all lights agree on it. */
static void set_soft_keywords(sl_urp_view *view) {
    static const sl_engine_keywords keywords[] = {
        [SL_SOFT_SHADOWS_LOW] = SL_URP_KEYWORD(SOFT_LOW),
        [SL_SOFT_SHADOWS_MEDIUM] = SL_URP_KEYWORD(SOFT_MEDIUM),
        [SL_SOFT_SHADOWS_HIGH] = SL_URP_KEYWORD(SOFT_HIGH)};
    sl_engine_keywords used =
        view->cascades.count ? keywords[get_soft_quality(view, view->main_light->light)] : 0;
    for (size_t i = 0; i < view->shadow_slices.count; i++) {
        used |= keywords[get_soft_quality(view, view->shadow_slices.items[i].light->light)];
    }
    if (used) {
        view->keywords |= SL_URP_KEYWORD(SOFT) | (used & (used - 1) ? 0 : used);
    }
}

void sl_urp_set_up_shadows(sl_urp_view *view) {
    vec4s *parameters =
        sl_uniform_block_get_mutable_rows(view->light_uniforms, SL_URP_U_SHADOW_PARAMS);
    for (size_t i = 0; i < SL_MAX(view->additional_lights.count, (size_t)1); i++) {
        parameters[i].w = -1;
    }
    if (!view->camera->renders_shadows) {
        return;
    }
    if (view->settings->has_main_light_shadows && has_shadows(view->main_light)) {
        set_up_main_shadows(view);
    }
    if (view->settings->has_additional_light_shadows &&
        (view->keywords & SL_URP_KEYWORD(PIXEL_LIGHTS))) {
        set_up_additional_shadows(view);
    }
    set_soft_keywords(view);
}

typedef struct caster_pass {
    const sl_visible_light *light;
    sl_view view;
    const sl_render_target *map;
    sl_pixel_rect viewport;
    bool clears;
} caster_pass;

static vec4s compute_bias(const sl_urp_view *view, const caster_pass *pass) {
    const sl_light *light = pass->light->light;
    float extent =
        (light->type == SL_LIGHT_DIRECTIONAL ? 2 : light->range) / fabsf(pass->view.projection.m00);
    float scale = -extent / (float)(pass->viewport.right - pass->viewport.left) *
                  bias_scales[get_soft_quality(view, light)];
    float depth_bias =
        light->urp.has_depth_bias ? light->shadow_bias : view->settings->shadow_depth_bias;
    float normal_bias =
        light->urp.has_normal_bias ? light->shadow_normal_bias : view->settings->shadow_normal_bias;
    return (vec4s){{scale * depth_bias, light->type == SL_LIGHT_POINT ? 0 : scale * normal_bias,
                    unity_light_types[light->type], 0}};
}

static void draw_casters(sl_urp_view *view, const sl_depth_groups *groups, caster_pass pass) {
    const float slope_bias = 2.5F;
    sl_frame_context *frame = view->frame;
    sl_uniform_block *uniforms = sl_frame_create_view_uniforms(frame, &pass.view);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_URP_U_SHADOW_BIAS) = compute_bias(view, &pass);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_URP_U_CASTER_LIGHT_DIRECTION) =
        glms_vec4(glms_vec3_negate(pass.light->forward), 0);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_URP_U_CASTER_LIGHT_POSITION) =
        glms_vec4(pass.light->position, 1);
    sl_render_pass render_pass = {.attachments.depth = pass.map,
                                  .viewport = pass.viewport,
                                  .clear_mask = pass.clears ? SL_CLEAR_DEPTH : 0,
                                  .slope_bias = slope_bias,
                                  .view = uniforms};
    bool is_punctual = pass.light->light->type != SL_LIGHT_DIRECTIONAL;
    sl_draw_casters(frame, groups,
                    sl_plan_add_render_pass(frame->builder, SL_PHASE_PREPARATION, render_pass),
                    &pass.view, pass.light, is_punctual ? SL_URP_KEYWORD(PUNCTUAL_CASTER) : 0);
}

/* A caster outside a plane of the shadowed frustum is culled, unless the light carries its shadow
 * back across that plane. */
static sl_depth_groups cull_main_casters(const sl_urp_view *view, const sl_depth_groups *groups) {
    const sl_frame_context *frame = view->frame;
    const sl_view *frustum = &frame->view.frustum;
    float distance = sl_shadow_get_distance(frame);
    vec4s planes[SL_COUNT(frustum->planes)];
    size_t plane_count = 0;
    for (size_t i = 0; i < SL_COUNT(planes); i++) {
        planes[plane_count] = frustum->planes[i];
        if (i == GLM_FAR && distance > 0) {
            planes[plane_count] = glms_vec4_add(glms_mat4_transpose(frustum->view).col[2],
                                                (vec4s){{0, 0, 0, distance}});
        }
        plane_count +=
            glms_vec3_dot(glms_vec3(planes[plane_count]), view->main_light->forward) <= 0;
    }
    sl_depth_groups culled = {0};
    for (size_t i = 0; i < groups->count; i++) {
        const sl_depth_group *group = groups->items[i];
        sl_depth_group *copy = SL_NEW(frame->arena, sl_depth_group);
        copy->key = group->key;
        for (size_t j = 0; j < group->members.count; j++) {
            size_t index = 0;
            while (index < plane_count &&
                   sl_plane_get_max_distance(group->members.items[j]->bounds, planes[index]) >= 0) {
                index++;
            }
            if (index == plane_count) {
                SL_PUSH(frame->arena, &copy->members, group->members.items[j]);
            }
        }
        SL_PUSH(frame->arena, &culled, copy);
    }
    return culled;
}

void sl_urp_plan_shadow_maps(sl_urp_view *view) {
    if (!view->main_shadow_map && !view->shadow_atlas) {
        return;
    }
    sl_frame_context *frame = view->frame;
    sl_depth_groups groups = sl_depth_groups_create(frame);
    if (view->main_shadow_map) {
        sl_depth_groups casters = cull_main_casters(view, &groups);
        for (int i = 0; i < view->cascades.count; i++) {
            const sl_cascade *cascade = &view->cascades.items[i];
            draw_casters(view, &casters,
                         (caster_pass){view->main_light, cascade->view, view->main_shadow_map,
                                       cascade->viewport, i == 0});
        }
        sl_plan_hash_target_content(frame->builder, view->main_shadow_map);
    }
    if (view->shadow_atlas) {
        for (size_t i = 0; i < view->shadow_slices.count && sl_frame_check_memory_limits(frame);
             i++) {
            const sl_urp_shadow_slice *slice = &view->shadow_slices.items[i];
            draw_casters(view, &groups,
                         (caster_pass){slice->light, create_slice_view(slice), view->shadow_atlas,
                                       slice->viewport, i == 0});
        }
        sl_plan_hash_target_content(frame->builder, view->shadow_atlas);
    }
}
