#include "render/light_selection.h"

#include "render/light_uniforms.h"
#include "render/spherical_harmonics.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_VERTEX_LIGHTS = 4, MAX_VIEW_LIGHTS = 8 };

typedef struct sl_candidate {
    sl_visible_light *light;
    float rank;
    float weight; /* what is left after more exact kinds of lighting took theirs */
} candidate;

/* The lights that reach one object; strongest first, once sorted. */
typedef struct ranking {
    candidate *items;
    size_t count;
    float main_rank; /* of the main light, which is not among them; or 0 */
    vec3s center;
} ranking;

static bool is_local(const sl_visible_light *visible_light) {
    return visible_light->light->type != SL_LIGHT_DIRECTIONAL;
}

static float compute_relative_distance_squared(const sl_visible_light *visible_light, vec3s point) {
    return glms_vec3_distance2(visible_light->position, point) /
           glm_pow2(visible_light->light->range);
}

static float compute_light_rank(const sl_visible_light *visible_light, vec3s center) {
    static const float bias[] = {[SL_RENDER_PIXEL] = 1000, [SL_RENDER_VERTEX] = -1000};
    float directional = visible_light->light->shadows == SL_SHADOWS_NONE ? 1 : 16;
    float strength = is_local(visible_light)
                         ? 1 / (1 + 25 * compute_relative_distance_squared(visible_light, center))
                         : directional;
    return visible_light->brightness * strength + bias[visible_light->light->render_mode];
}

static int compare_scene_order(const sl_visible_light *a, const sl_visible_light *b) {
    return (a > b) - (a < b);
}

static int compare_ranks(const void *left, const void *right) {
    const candidate *a = left;
    const candidate *b = right;
    int order = (a->rank < b->rank) - (a->rank > b->rank);
    return order ? order : compare_scene_order(a->light, b->light);
}

static int compare_pixel_lights(const void *left, const void *right) {
    return compare_scene_order(((const sl_pixel_light *)left)->light,
                               ((const sl_pixel_light *)right)->light);
}

static bool can_affect_object(const sl_light_selector *selector, size_t index,
                              const sl_render_object *render_object) {
    const sl_visible_light *visible_light = &selector->frame->lights.items[index];
    const sl_light *light = visible_light->light;
    bool is_in_lightmap = render_object->object->lightmap && light->baking == SL_BAKING_MIXED &&
                          selector->frame->scene->baked.mixed_mode == SL_MIXED_SUBTRACTIVE;
    return !is_in_lightmap && (light->layers >> render_object->object->layer & 1) &&
           (!is_local(visible_light) ||
            sl_sphere_intersects_bounds(visible_light->position, light->range,
                                        render_object->bounds)) &&
           (light->type != SL_LIGHT_SPOT ||
            sl_frustum_intersects_bounds(&selector->spot_views[index], render_object->bounds));
}

static ranking rank_lights(const sl_light_selector *selector, const sl_render_object *render_object,
                           const sl_visible_light *main) {
    ranking ranked = {selector->candidates, .center = sl_bounds_get_center(render_object->bounds)};
    ranked.main_rank = main ? compute_light_rank(main, ranked.center) : 0;
    for (size_t i = 0; i < selector->frame->lights.count; i++) {
        sl_visible_light *visible_light = &selector->frame->lights.items[i];
        if (visible_light != main && can_affect_object(selector, i, render_object)) {
            ranked.items[ranked.count++] =
                (candidate){visible_light, compute_light_rank(visible_light, ranked.center), 1};
        }
    }
    return ranked;
}

/* The last light of one kind is partly drawn as the next kind, so that lights do not pop as their
 * ranks change. This is the part that it keeps. */
static float compute_retained_weight(const ranking *ranked, size_t index) {
    const candidate *last = &ranked->items[index];
    if (index + 1 == ranked->count || last->light->light->render_mode == SL_RENDER_PIXEL) {
        return 1;
    }
    float before = index ? last[-1].rank : fmaxf(ranked->main_rank, last->rank);
    float after = last[1].rank;
    return glm_clamp_zo((last->rank - after) / (before - after + 0.001F));
}

static float compute_bounding_radius(const sl_render_object *render_object) {
    /* No direction is stretched by more than the root of the largest row sum of M'M. */
    mat3s linear_part = glms_mat4_pick3(render_object->to_world);
    mat3s square = glms_mat3_mul(glms_mat3_transpose(linear_part), linear_part);
    float stretch = 0;
    for (int i = 0; i < 3; i++) {
        stretch = glm_max(stretch, glms_vec3_norm_one(square.col[i]));
    }
    return render_object->object->mesh->radius * sqrtf(stretch);
}

static bool is_sphere_out_of_range(const sl_visible_light *visible_light, vec3s center,
                                   float radius) {
    return is_local(visible_light) && glms_vec3_distance2(visible_light->position, center) >
                                          glm_pow2(visible_light->light->range + radius);
}

/* How many of the leading lights can be drawn per pixel. */
static size_t count_pixel_lights(const sl_frame_context *frame, const ranking *ranked) {
    int budget = frame->scene->pixel_lights;
    for (size_t i = 0; i < ranked->count; i++) {
        sl_render_mode mode = ranked->items[i].light->light->render_mode;
        bool within_budget = budget == SL_UNLIMITED_LIGHTS || i < (size_t)budget;
        if (mode == SL_RENDER_VERTEX || (mode == SL_RENDER_AUTO && !within_budget)) {
            return i;
        }
    }
    return ranked->count;
}

static size_t assign_pixel_lights(sl_light_selector *selector, ranking *ranked,
                                  const sl_render_object *render_object) {
    int budget = selector->frame->scene->pixel_lights;
    size_t count = count_pixel_lights(selector->frame, ranked);
    float radius = compute_bounding_radius(render_object);
    for (size_t i = 0; i < count; i++) {
        candidate *selected = &ranked->items[i];
        float weight = i + 1 == count && budget != SL_UNLIMITED_LIGHTS
                           ? compute_retained_weight(ranked, i)
                           : 1;
        selected->weight -= weight;
        selector->pixel_lights[i] =
            (sl_pixel_light){selected->light, weight,
                             is_sphere_out_of_range(selected->light, ranked->center, radius)};
    }
    return count;
}

static bool assign_vertex_lights(sl_uniform_block *uniforms, ranking *ranked) {
    int slot = 0;
    for (size_t i = 0; i < ranked->count && slot < MAX_VERTEX_LIGHTS; i++) {
        candidate *selected = &ranked->items[i];
        const sl_visible_light *visible_light = selected->light;
        if (selected->weight > 0 && is_local(visible_light)) {
            float weight = selected->weight *
                           (slot == MAX_VERTEX_LIGHTS - 1 ? compute_retained_weight(ranked, i) : 1);
            selected->weight -= weight;
            sl_uniform_block_get_mutable_rows(uniforms, SL_U_VERTEX_LIGHT_X)->raw[slot] =
                visible_light->position.x;
            sl_uniform_block_get_mutable_rows(uniforms, SL_U_VERTEX_LIGHT_Y)->raw[slot] =
                visible_light->position.y;
            sl_uniform_block_get_mutable_rows(uniforms, SL_U_VERTEX_LIGHT_Z)->raw[slot] =
                visible_light->position.z;
            sl_uniform_block_get_mutable_rows(uniforms, SL_U_VERTEX_LIGHT_FALLOFF)->raw[slot] =
                25 / glm_pow2(visible_light->light->range);
            sl_uniform_block_get_mutable_rows(uniforms, SL_U_VERTEX_LIGHT_COLOR)[slot++] =
                glms_vec4_scale(visible_light->color, weight);
        }
    }
    return slot > 0;
}

static void assign_harmonic_lights(sl_uniform_block *uniforms, const ranking *ranked, bool linear) {
    sl_harmonics harmonics;
    memcpy(&harmonics, sl_uniform_block_get_mutable_rows(uniforms, SL_U_SH_A_RED),
           sizeof harmonics);
    for (size_t i = 0; i < ranked->count; i++) {
        const sl_visible_light *visible_light = ranked->items[i].light;
        float strength = ranked->items[i].weight * 16 / 17;
        if (strength <= 0) {
            continue;
        }
        vec3s direction = glms_vec3_negate(visible_light->forward);
        if (is_local(visible_light)) {
            direction = glms_vec3_normalize(glms_vec3_sub(visible_light->position, ranked->center));
            strength *= sl_light_compute_falloff(
                compute_relative_distance_squared(visible_light, ranked->center));
        }
        vec3s color =
            glms_vec3(linear ? visible_light->color : sl_color_to_linear(visible_light->color));
        sl_harmonics_add_light(&harmonics, direction, glms_vec3_scale(color, strength));
    }
    memcpy(sl_uniform_block_get_mutable_rows(uniforms, SL_U_SH_A_RED), &harmonics,
           sizeof harmonics);
}

static void assign_view_lights(sl_uniform_block *uniforms, const ranking *ranked, mat4s view) {
    size_t count = SL_MIN(ranked->count, (size_t)MAX_VIEW_LIGHTS);
    sl_uniform_block_get_mutable_rows(uniforms, SL_U_VIEW_LIGHT_PARAMS)->x = count;
    for (size_t i = 0; i < count; i++) {
        const sl_visible_light *visible_light = ranked->items[i].light;
        vec4s *falloff = sl_uniform_block_get_mutable_rows(uniforms, SL_U_VIEW_LIGHT_FALLOFF) + i;
        sl_uniform_block_get_mutable_rows(uniforms, SL_U_VERTEX_LIGHT_COLOR)[i] =
            visible_light->color;
        sl_uniform_block_get_mutable_rows(uniforms, SL_U_VIEW_LIGHT_POSITION)[i] = glms_mat4_mulv(
            view, *sl_uniform_block_get_rows(visible_light->uniforms, SL_U_LIGHT_POSITION));
        if (is_local(visible_light)) {
            falloff->w = glm_pow2(visible_light->light->range);
            falloff->z = 25 / falloff->w;
        }
        if (visible_light->light->type == SL_LIGHT_SPOT) {
            float angle = glm_rad(visible_light->light->spot_angle);
            falloff->x = cosf(angle / 2);
            falloff->y = 1 / (cosf(angle / 4) - falloff->x);
            sl_uniform_block_get_mutable_rows(uniforms, SL_U_VIEW_LIGHT_SPOT)[i] =
                glms_mat4_mulv(view, glms_vec4(glms_vec3_negate(visible_light->forward), 0));
        }
    }
}

static void initialize_selector(sl_light_selector *selector) {
    sl_frame_context *frame = selector->frame;
    size_t count = frame->lights.count;
    selector->spot_views = SL_NEW_ARRAY(frame->arena, sl_view, count);
    selector->candidates = SL_NEW_ARRAY(frame->arena, candidate, count);
    selector->pixel_lights = SL_NEW_ARRAY(frame->arena, sl_pixel_light, count);
    selector->uniforms = sl_uniform_block_copy(frame->arena, frame->ambient);
    for (size_t i = 0; i < count; i++) {
        const sl_visible_light *visible_light = &frame->lights.items[i];
        if (visible_light->light->type == SL_LIGHT_SPOT) {
            selector->spot_views[i] =
                sl_light_create_spot_view(visible_light, visible_light->light->range / 1000);
        }
    }
}

/* The frame's one copy of this lighting. */
static const sl_lighting *intern_lighting(sl_frame_context *frame, sl_lighting requested) {
    uint64_t hash =
        sl_hash(requested.pixel_lights, requested.pixel_light_count * sizeof(sl_pixel_light),
                (uintptr_t)requested.main);
    if (requested.indirect.lightmap || requested.indirect.probes[0]) {
        hash = sl_hash(&requested.indirect, sizeof requested.indirect, hash);
    }
    bool has_own_uniforms = requested.uniforms != frame->ambient;
    if (has_own_uniforms) {
        hash =
            sl_hash(requested.uniforms->rows, requested.uniforms->row_count * sizeof(vec4s), hash);
    }
    sl_lighting *lighting = sl_map_get(&frame->lightings, SL_KEY_OF(hash));
    if (!lighting) {
        requested.pixel_lights = sl_copy(frame->arena, requested.pixel_lights,
                                         requested.pixel_light_count, sizeof(sl_pixel_light));
        requested.uniforms = has_own_uniforms
                                 ? sl_uniform_block_copy(frame->arena, requested.uniforms)
                                 : requested.uniforms;
        lighting = sl_copy(frame->arena, &requested, 1, sizeof requested);
        sl_map_put_copy(frame->arena, &frame->lightings, SL_KEY_OF(hash), lighting);
    }
    return lighting;
}

static float get_probe_occlusion(const sl_frame_context *frame, const sl_uniform_block *uniforms,
                                 const sl_visible_light *visible_light) {
    const sl_light *light = visible_light->light;
    sl_mixed_mode mode = frame->scene->baked.mixed_mode;
    /* In the other modes, real-time shadows cover static casters too. */
    bool is_baked = light->baking == SL_BAKING_MIXED && light->mask_channel >= 0 &&
                    (mode == SL_MIXED_SUBTRACTIVE || mode == SL_MIXED_SHADOWMASK);
    return is_baked ? sl_uniform_block_get_rows(uniforms, SL_U_PROBES_OCCLUSION)
                          ->raw[light->mask_channel]
                    : 1;
}

const sl_lighting *sl_light_selector_select(sl_light_selector *selector,
                                            const sl_render_object *render_object,
                                            sl_light_requirements requirements) {
    sl_frame_context *frame = selector->frame;
    if (!selector->uniforms) {
        initialize_selector(selector);
    }
    uint32_t layer = 1U << render_object->object->layer;
    bool receives_main_light = !frame->main_light || (frame->main_light->light->layers & layer);
    sl_lighting lighting = {
        .main = receives_main_light ? frame->main_light : sl_frame_find_main_light(frame, layer),
        .pixel_lights = selector->pixel_lights,
    };
    lighting.uniforms =
        sl_indirect_lighting_select(frame, &selector->indirect, render_object, &lighting.indirect);
    lighting.main_weight =
        lighting.main ? get_probe_occlusion(frame, lighting.uniforms, lighting.main) : 1;
    if (requirements.usage == SL_USES_MAIN_LIGHT) {
        return intern_lighting(frame, lighting);
    }

    bool in_view_space = requirements.usage == SL_USES_VIEW_LIGHTS;
    ranking ranked = rank_lights(selector, render_object, in_view_space ? NULL : lighting.main);
    /* Usually every light is drawn per pixel and their order does not affect the image, so nothing
     * is sorted. */
    bool in_scene_order = requirements.is_order_independent &&
                          requirements.usage == SL_USES_PIXEL_LIGHTS &&
                          frame->scene->pixel_lights == SL_UNLIMITED_LIGHTS &&
                          count_pixel_lights(frame, &ranked) == ranked.count;
    if (!in_scene_order) {
        qsort(ranked.items, ranked.count, sizeof(candidate), compare_ranks);
    }
    size_t pixel_light_count = requirements.usage == SL_USES_PIXEL_LIGHTS
                                   ? assign_pixel_lights(selector, &ranked, render_object)
                                   : 0;
    lighting.pixel_light_count = pixel_light_count;
    for (size_t i = 0; i < pixel_light_count && lighting.uniforms != frame->ambient; i++) {
        sl_pixel_light *pixel_light = &selector->pixel_lights[i];
        pixel_light->weight *= get_probe_occlusion(frame, lighting.uniforms, pixel_light->light);
    }
    if (requirements.is_order_independent && !in_scene_order) {
        qsort(selector->pixel_lights, pixel_light_count, sizeof(sl_pixel_light),
              compare_pixel_lights);
    }
    if (pixel_light_count < ranked.count && !requirements.only_directional) {
        sl_uniform_block_assign(selector->uniforms, lighting.uniforms);
        lighting.uniforms = selector->uniforms;
        if (in_view_space) {
            assign_view_lights(selector->uniforms, &ranked, frame->view.frustum.view);
        } else {
            lighting.has_vertex_lights = assign_vertex_lights(selector->uniforms, &ranked);
            assign_harmonic_lights(selector->uniforms, &ranked, frame->scene->linear);
        }
    }
    return intern_lighting(frame, lighting);
}

const sl_uniform_block *sl_light_get_weighted_uniforms(sl_frame_context *frame,
                                                       const sl_visible_light *light,
                                                       float weight) {
    if (weight == 1) {
        return light->uniforms;
    }
    sl_uniform_block *uniforms = sl_uniform_block_copy(frame->arena, light->uniforms);
    *sl_uniform_block_get_mutable_rows(uniforms, SL_U_LIGHT_COLOR) =
        glms_vec4_scale(light->color, weight);
    return uniforms;
}
