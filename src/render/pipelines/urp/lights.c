/* lights.c: the main light, the arrays of additional lights, and each draw's list of them. */
#include "render/light_uniforms.h"
#include "render/pipelines/urp/urp.h"

#include <stdlib.h>
#include <string.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Rendering layers are stored as the bits of a float. Everything is on the default layer. */
static const float default_rendering_layer = FLT_TRUE_MIN;

static sl_visible_light *find_main_light(const sl_frame_context *frame) {
    sl_visible_light *best = NULL;
    for (size_t i = 0; i < frame->lights.count; i++) {
        sl_visible_light *candidate = &frame->lights.items[i];
        const sl_light *light = candidate->light;
        if (light->type == SL_LIGHT_DIRECTIONAL && light->is_sun) {
            return candidate;
        }
        if (light->type == SL_LIGHT_DIRECTIONAL &&
            (!best || light->intensity > best->light->intensity)) {
            best = candidate;
        }
    }
    return best;
}

/* Lights with cookies come first, since the cookie arrays are shorter. Then come the lights with
 * the largest `weight`, which are those that the limit on visible lights keeps. */
static int compare_visible_lights(const void *left, const void *right) {
    const sl_pixel_light *a = left;
    const sl_pixel_light *b = right;
    int order = COMPARE(!a->light->light->cookie.image, !b->light->light->cookie.image);
    order = order ? order : COMPARE(b->weight, a->weight);
    return order ? order : COMPARE(a->light, b->light);
}

static void gather_additional_lights(sl_urp_view *view) {
    sl_frame_context *frame = view->frame;
    bool exceeds_limit = frame->lights.count > SL_URP_MAX_VISIBLE_LIGHTS;
    for (size_t i = 0; i < frame->lights.count; i++) {
        sl_visible_light *light = &frame->lights.items[i];
        sl_pixel_rect rect = light->rectangle;
        float area = (float)(rect.right - rect.left) * (float)(rect.top - rect.bottom);
        if (light != view->main_light) {
            SL_PUSH(frame->arena, &view->additional_lights,
                    (sl_pixel_light){light, exceeds_limit ? area * light->brightness : 1});
        }
    }
    size_t count = view->additional_lights.count;
    if (count > 1) {
        qsort(view->additional_lights.items, count, sizeof(sl_pixel_light), compare_visible_lights);
    }
    if (count > SL_URP_MAX_VISIBLE_LIGHTS) {
        sl_diag_warning(frame->diags, SL_E_LIMIT, SL_FILE_SPAN(frame->scene->path),
                        "%zu additional lights are in view; as in Unity, URP draws at most %d",
                        count, SL_URP_MAX_VISIBLE_LIGHTS);
        view->additional_lights.count = SL_URP_MAX_VISIBLE_LIGHTS;
    }
}

static vec4s compute_color(const sl_frame_context *frame, const sl_light *light) {
    return glms_vec4_scale(sl_frame_convert_color(frame, light->color), light->intensity);
}

static vec4s compute_position(const sl_visible_light *light) {
    return light->light->type == SL_LIGHT_DIRECTIONAL
               ? glms_vec4(glms_vec3_negate(light->forward), 0)
               : glms_vec4(light->position, 1);
}

/* x and y scale the squared distance; z and w map the cosine from the axis to the cone's ramp. */
static vec4s compute_attenuation(const sl_light *light) {
    vec4s attenuation = {{0, 1, 0, 1}};
    if (light->type != SL_LIGHT_DIRECTIONAL) {
        attenuation.x = 1 / fmaxf(light->range * light->range, 1e-4F);
        attenuation.y = 1 / 0.36F;
    }
    if (light->type == SL_LIGHT_SPOT) {
        float outer = glm_rad(light->spot_angle) / 2;
        float inner = light->urp.inner_spot_angle > 0 ? glm_rad(light->urp.inner_spot_angle) / 2
                                                      : atanf(tanf(outer) * 46 / 64);
        attenuation.z = 1 / fmaxf(cosf(inner) - cosf(outer), 0.001F);
        attenuation.w = -cosf(outer) * attenuation.z;
    }
    return attenuation;
}

static void set_element(sl_uniform_block *block, sl_uniform_id uniform, size_t index, vec4s value) {
    sl_uniform_block_get_mutable_rows(block, uniform)[index] = value;
}

/* Selects the channel of the shadow mask and of the probes' occlusion that holds a mixed light. */
static void set_mixed_light(sl_urp_view *view, const sl_light *light, sl_uniform_id uniform,
                            size_t index) {
    static const sl_engine_keywords keywords[] = {
        [SL_MIXED_SUBTRACTIVE] = SL_KEYWORD_LIGHTMAP_SHADOW_MIXING | SL_URP_KEYWORD(SUBTRACTIVE),
        [SL_MIXED_SHADOWMASK] = SL_KEYWORD_LIGHTMAP_SHADOW_MIXING | SL_KEYWORD_SHADOWS_SHADOWMASK,
        [SL_MIXED_DISTANCE_SHADOWMASK] = SL_KEYWORD_SHADOWS_SHADOWMASK,
    };
    if (light->baking != SL_BAKING_MIXED || light->shadows == SL_SHADOWS_NONE) {
        return;
    }
    view->keywords |= keywords[view->frame->scene->baked.mixed_mode];
    if (light->mask_channel >= 0) {
        sl_uniform_block_get_mutable_rows(view->light_uniforms, uniform)[index]
            .raw[light->mask_channel] = 1;
    }
}

static void set_additional_lights(sl_urp_view *view) {
    sl_uniform_block *block = view->light_uniforms;
    size_t count = view->additional_lights.count;
    bool has_spot_light = false;
    view->spot_views = SL_NEW_ARRAY(view->frame->arena, sl_view, count);
    /* A shader may read light 0 although there is none. */
    set_element(block, SL_URP_U_POSITIONS, 0, (vec4s){{0, 0, 1, 0}});
    set_element(block, SL_URP_U_ATTENUATIONS, 0, (vec4s){{0, 1, 0, 1}});
    for (size_t i = 0; i < count; i++) {
        const sl_visible_light *visible = view->additional_lights.items[i].light;
        const sl_light *light = visible->light;
        bool is_spot = light->type == SL_LIGHT_SPOT;
        set_element(block, SL_URP_U_POSITIONS, i, compute_position(visible));
        set_element(block, SL_URP_U_COLORS, i,
                    glms_vec4(glms_vec3(compute_color(view->frame, light)), 0));
        set_element(block, SL_URP_U_ATTENUATIONS, i, compute_attenuation(light));
        set_element(block, SL_URP_U_SPOT_DIRECTIONS, i,
                    is_spot ? glms_vec4(glms_vec3_negate(visible->forward), 0)
                            : (vec4s){{0, 0, 1, 0}});
        set_element(block, SL_URP_U_LAYERS, i, (vec4s){{default_rendering_layer}});
        set_mixed_light(view, light, SL_URP_U_OCCLUSIONS, i);
        if (is_spot) {
            view->spot_views[i] = sl_light_create_spot_view(visible, light->range / 1000);
            has_spot_light = true;
        }
    }
    if (count) {
        bool is_per_vertex = view->settings->additional_lights == SL_URP_LIGHTS_PER_VERTEX &&
                             !view->camera->renderer.has_unlimited_lights;
        view->keywords |=
            (is_per_vertex ? SL_URP_KEYWORD(VERTEX_LIGHTS) : SL_URP_KEYWORD(PIXEL_LIGHTS)) |
            (has_spot_light ? 0 : SL_URP_KEYWORD(NO_SPOT_LIGHTS));
        sl_uniform_block_set(block, SL_URP_U_LIGHT_LIMIT, SL_URP_MAX_UNITY_LISTED_LIGHTS, 0, 0, 0);
    }
}

/* The ambient light's mean over all directions. The harmonics keep z^2 in their b rows. */
static void set_glossy_color(sl_urp_view *view) {
    const sl_frame_context *frame = view->frame;
    const vec4s *harmonics = sl_uniform_block_get_rows(frame->ambient, SL_U_SH_A_RED);
    vec4s color = {{0, 0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        float mean = harmonics[i].w + harmonics[3 + i].z / 3;
        color.raw[i] = mean * frame->scene->reflection_intensity;
        color.raw[i] = frame->scene->linear ? color.raw[i] : sl_linear_to_srgb(color.raw[i]);
    }
    set_element(view->light_uniforms, SL_URP_U_GLOSSY_COLOR, 0, color);
}

void sl_urp_set_up_lights(sl_urp_view *view) {
    sl_frame_context *frame = view->frame;
    const sl_urp_renderer *renderer = &view->camera->renderer;
    sl_visible_light *sun = find_main_light(frame);
    view->main_light = view->settings->has_main_light && !renderer->is_2d ? sun : NULL;
    /* The sky and shaders written for the built-in pipeline read that pipeline's names. */
    sl_uniform_block *block = view->light_uniforms = frame->no_light;
    frame->main_light = NULL;
    const sl_visible_light *sky_light = frame->sky_light ? frame->sky_light : sun;
    if (sky_light) {
        set_element(block, SL_U_LIGHT_POSITION, 0, compute_position(sky_light));
        set_element(block, SL_U_LIGHT_COLOR, 0, compute_color(frame, sky_light->light));
    }
    sl_uniform_block_set(block, SL_URP_U_MAIN_POSITION, 0, 0, 1, 0);
    if (view->main_light) {
        set_element(block, SL_URP_U_MAIN_POSITION, 0, compute_position(sun));
        set_element(block, SL_URP_U_MAIN_COLOR, 0,
                    glms_vec4(glms_vec3(compute_color(frame, sun->light)), 1));
        set_mixed_light(view, sun->light, SL_URP_U_MAIN_OCCLUSION, 0);
    }
    sl_uniform_block_set(block, SL_URP_U_MAIN_LAYERS, 1, 0, 0, 0);
    sl_uniform_block_set(frame->view.uniforms, SL_URP_U_RENDERING_LAYER, default_rendering_layer, 0,
                         0, 0);
    if (!renderer->is_2d && (view->settings->additional_lights != SL_URP_LIGHTS_OFF ||
                             renderer->has_unlimited_lights)) {
        gather_additional_lights(view);
    }
    set_additional_lights(view);
    set_glossy_color(view);
    set_element(frame->view.uniforms, SL_URP_U_SUBTRACTIVE_COLOR, 0,
                sl_frame_convert_color(frame, frame->scene->baked.subtractive_shadow_color));
}

const sl_urp_light_list *sl_urp_intern_light_list(sl_urp_view *view, bool has_main_light,
                                                  const uint8_t *indices, size_t count) {
    const sl_urp_light_list header = {has_main_light, (uint16_t)count};
    char bytes[sizeof header + SL_URP_MAX_VISIBLE_LIGHTS];
    memcpy(bytes, &header, sizeof header);
    memcpy(bytes + sizeof header, indices, count);
    sl_str key = {bytes, sizeof header + count};
    sl_urp_light_list *list = sl_map_get(&view->light_lists, key);
    if (!list) {
        list = sl_copy(view->frame->arena, bytes, 1, key.length);
        sl_map_put(view->frame->arena, &view->light_lists, (sl_str){(char *)list, key.length},
                   list);
    }
    return list;
}

/* A subtractive lightmap already holds the direct light of mixed lights. */
static bool is_lit_by(const sl_urp_view *view, const sl_object *object, const sl_light *light) {
    return (light->layers >> object->layer & 1) &&
           !(object->lightmap && light->baking == SL_BAKING_MIXED &&
             view->frame->scene->baked.mixed_mode == SL_MIXED_SUBTRACTIVE);
}

static bool can_light_reach(const sl_urp_view *view, size_t light_index,
                            const sl_render_object *render_object) {
    const sl_visible_light *visible = view->additional_lights.items[light_index].light;
    const sl_light *light = visible->light;
    if (!is_lit_by(view, render_object->object, light)) {
        return false;
    }
    return light->type == SL_LIGHT_DIRECTIONAL ||
           (sl_sphere_intersects_bounds(visible->position, light->range, render_object->bounds) &&
            (light->type != SL_LIGHT_SPOT ||
             sl_frustum_intersects_bounds(&view->spot_views[light_index], render_object->bounds)));
}

typedef struct ranked_light {
    float strength;
    uint8_t index;
} ranked_light;

static int compare_strengths(const void *left, const void *right) {
    const ranked_light *a = left;
    const ranked_light *b = right;
    return a->strength != b->strength ? COMPARE(b->strength, a->strength)
                                      : COMPARE(a->index, b->index);
}

/* Orders `indices` by each light's strength at `center`, strongest first. */
static void rank_lights(const sl_urp_view *view, vec3s center, uint8_t *indices, size_t count) {
    const float important_factor = 1e6F;
    ranked_light ranked[SL_URP_MAX_VISIBLE_LIGHTS];
    for (size_t i = 0; i < count; i++) {
        const sl_visible_light *visible = view->additional_lights.items[indices[i]].light;
        const sl_light *light = visible->light;
        float strength =
            visible->brightness * (light->render_mode == SL_RENDER_PIXEL ? important_factor : 1);
        if (light->type != SL_LIGHT_DIRECTIONAL) {
            strength /=
                1 + 25 * glms_vec3_distance2(center, visible->position) / glm_pow2(light->range);
        }
        ranked[i] = (ranked_light){isnan(strength) ? 0 : strength, indices[i]};
    }
    qsort(ranked, count, sizeof *ranked, compare_strengths);
    for (size_t i = 0; i < count; i++) {
        indices[i] = ranked[i].index;
    }
}

const sl_urp_light_list *sl_urp_select_lights(sl_urp_view *view,
                                              const sl_render_object *render_object) {
    uint8_t indices[SL_URP_MAX_VISIBLE_LIGHTS];
    size_t count = 0;
    for (size_t i = 0; i < view->additional_lights.count; i++) {
        indices[count] = (uint8_t)i;
        count += can_light_reach(view, i, render_object);
    }
    bool is_unlimited = view->camera->renderer.has_unlimited_lights;
    size_t limit = is_unlimited ? SL_URP_MAX_UNITY_LISTED_LIGHTS
                                : (size_t)view->settings->max_lights_per_object;
    if (count > limit) {
        rank_lights(view, sl_bounds_get_center(render_object->bounds), indices, count);
        count = is_unlimited ? count : limit;
    }
    bool has_main_light =
        !view->main_light || is_lit_by(view, render_object->object, view->main_light->light);
    return sl_urp_intern_light_list(view, has_main_light, indices, count);
}

static void set_light_indices(sl_uniform_block *block, sl_uniform_id uniform,
                              const sl_urp_light_list *lights, size_t max_count) {
    vec4s *rows = sl_uniform_block_get_mutable_rows(block, uniform);
    for (size_t i = 0; i < SL_MIN(lights->count, max_count); i++) {
        rows[i / 4].raw[i % 4] = lights->indices[i];
    }
}

const sl_uniform_block *sl_urp_get_batch_uniforms(sl_urp_view *view, const sl_uniform_block *base,
                                                  const sl_urp_light_list *lights) {
    const void *key[] = {base, lights};
    sl_uniform_block *block = sl_map_get(&view->batch_uniforms, SL_KEY_OF(key));
    if (!block) {
        block = sl_uniform_block_copy(view->frame->arena, base);
        size_t count = lights->count > SL_URP_MAX_LISTED_LIGHTS ? view->additional_lights.count
                                                                : lights->count;
        sl_uniform_block_set(block, SL_URP_U_LIGHT_COUNT, (float)count, 0, 0, 0);
        sl_uniform_block_set(block, SL_URP_U_LIGHT_DATA, 0, lights->count, lights->has_main_light,
                             0);
        set_light_indices(block, SL_URP_U_LIGHT_INDICES, lights, SL_URP_MAX_LISTED_LIGHTS);
        set_light_indices(block, SL_URP_U_UNITY_LIGHT_INDICES, lights,
                          SL_URP_MAX_UNITY_LISTED_LIGHTS);
        sl_map_put_copy(view->frame->arena, &view->batch_uniforms, SL_KEY_OF(key), block);
    }
    return block;
}
