#include "render/indirect_lighting.h"

#include "render/spherical_harmonics.h"

#include <string.h>

bool sl_reflection_probe_has_higher_priority(const sl_reflection_probe *a,
                                             const sl_reflection_probe *b) {
    return a->importance != b->importance ? a->importance > b->importance
                                          : glms_vec3_norm2(sl_bounds_get_extent(a->box)) <
                                                glms_vec3_norm2(sl_bounds_get_extent(b->box));
}

/* The fraction of `bounds` that is inside `box`; negative if they do not touch. */
static float compute_overlap(sl_bounds bounds, sl_bounds box) {
    vec3s size = glms_vec3_sub(bounds.max, bounds.min);
    vec3s shared =
        glms_vec3_sub(glms_vec3_minv(box.max, bounds.max), glms_vec3_maxv(box.min, bounds.min));
    float fraction = 1;
    for (int axis = 0; axis < 3; axis++) {
        fraction *= size.raw[axis] > 0 ? shared.raw[axis] / size.raw[axis] : 1;
    }
    return glms_vec3_min(shared) < 0 ? -1 : fraction;
}

/* Returns the blend weight of the first probe. */
static float select_reflection_probes(const sl_frame_context *frame,
                                      const sl_render_object *render_object,
                                      const sl_reflection_probe *probes[2]) {
    const sl_scene *scene = frame->scene;
    const sl_object *object = render_object->object;
    const vec3s *anchor = object->probe_anchor;
    sl_bounds bounds = anchor ? (sl_bounds){*anchor, *anchor} : render_object->bounds;
    bool uses_probes = !object->ignores_probes && !frame->view.is_probe_capture;
    for (size_t i = 0; i < scene->probes.count && uses_probes; i++) {
        const sl_reflection_probe *probe = &scene->probes.items[i];
        if (compute_overlap(bounds, probe->box) < 0) {
            continue;
        }
        if (!probes[0] || sl_reflection_probe_has_higher_priority(probe, probes[0])) {
            probes[1] = probes[0];
            probes[0] = probe;
        } else if (!probes[1] || sl_reflection_probe_has_higher_priority(probe, probes[1])) {
            probes[1] = probe;
        }
    }
    float weight = 1;
    if (probes[1] && object->blends_probes) {
        weight = compute_overlap(bounds, probes[0]->box);
        bool are_peers = probes[0]->importance == probes[1]->importance &&
                         compute_overlap(probes[0]->box, probes[1]->box) < 1;
        weight /= are_peers ? fmaxf(weight + compute_overlap(bounds, probes[1]->box), FLT_MIN) : 1;
    }
    probes[1] = weight < 1 ? probes[1] : NULL;
    return weight;
}

void sl_reflection_probe_set_uniforms(sl_uniform_block *uniforms, int index,
                                      const sl_reflection_probe *probe) {
    sl_bounds box = probe
                        ? probe->box
                        : (sl_bounds){glms_vec3_broadcast(-FLT_MAX), glms_vec3_broadcast(FLT_MAX)};
    *sl_uniform_block_get_mutable_rows(
        uniforms, index ? SL_U_SECOND_PROBE_BOX_MIN : SL_U_PROBE_BOX_MIN) = glms_vec4(box.min, 1);
    *sl_uniform_block_get_mutable_rows(
        uniforms, index ? SL_U_SECOND_PROBE_BOX_MAX : SL_U_PROBE_BOX_MAX) = glms_vec4(box.max, 1);
    *sl_uniform_block_get_mutable_rows(uniforms,
                                       index ? SL_U_SECOND_PROBE_POSITION : SL_U_PROBE_POSITION) =
        probe ? glms_vec4(probe->camera.transform.position, probe->uses_box_projection)
              : glms_vec4_zero();
}

static void apply_light_probes(const sl_frame_context *frame, sl_indirect_selector *selector,
                               const sl_render_object *render_object) {
    if (!selector->interpolator) {
        selector->interpolator = sl_probe_interpolator_create(frame->arena, &frame->scene->baked);
    }
    const vec3s *anchor = render_object->object->probe_anchor;
    sl_light_probe probe = sl_probe_interpolate(
        selector->interpolator, anchor ? *anchor : sl_bounds_get_center(render_object->bounds));
    sl_harmonics harmonics = sl_harmonics_from_coefficients(&probe.coefficients);
    memcpy(sl_uniform_block_get_mutable_rows(selector->uniforms, SL_U_SH_A_RED), &harmonics,
           sizeof harmonics);
    *sl_uniform_block_get_mutable_rows(selector->uniforms, SL_U_PROBES_OCCLUSION) = probe.occlusion;
    selector->uniforms->addend = NULL;
}

const sl_uniform_block *sl_indirect_lighting_select(const sl_frame_context *frame,
                                                    sl_indirect_selector *selector,
                                                    const sl_render_object *render_object,
                                                    sl_indirect_lighting *result) {
    const sl_object *object = render_object->object;
    const sl_lightmap *lightmap = object->lightmap;
    *result = (sl_indirect_lighting){lightmap};
    if (lightmap) {
        result->keywords = SL_KEYWORD_LIGHTMAP_ON |
                           (lightmap->direction.image ? SL_KEYWORD_DIRLIGHTMAP_COMBINED : 0) |
                           (lightmap->scale.image ? SL_KEYWORD_DIRLIGHTMAP_ON : 0);
    }
    float weight = select_reflection_probes(frame, render_object, result->probes);
    bool uses_light_probes =
        frame->scene->baked.light_probes.count && !lightmap && !object->ignores_light_probes;
    if (!uses_light_probes && !result->probes[0]) {
        return frame->ambient;
    }
    if (!selector->uniforms) {
        selector->uniforms = sl_uniform_block_copy(frame->arena, frame->ambient);
    }
    sl_uniform_block_assign(selector->uniforms, frame->ambient);
    if (uses_light_probes) {
        apply_light_probes(frame, selector, render_object);
    }
    if (result->probes[0]) {
        sl_reflection_probe_set_uniforms(selector->uniforms, 0, result->probes[0]);
        sl_reflection_probe_set_uniforms(selector->uniforms, 1, result->probes[1]);
        sl_uniform_block_get_mutable_rows(selector->uniforms, SL_U_PROBE_BOX_MIN)->w = weight;
        bool is_local = result->probes[0]->uses_box_projection || result->probes[1];
        result->keywords |= is_local ? SL_KEYWORD_SHADELAB_LOCAL_PROBES : 0;
    }
    return selector->uniforms;
}

void sl_indirect_lighting_apply(const sl_indirect_lighting *indirect,
                                sl_engine_keywords offered_keywords, sl_binding_request *request) {
    request->probe = indirect->probes[0];
    request->second_probe = indirect->probes[1];
    request->lightmap = indirect->lightmap;
    bool is_lightmapped = indirect->keywords & offered_keywords & SL_KEYWORD_LIGHTMAP_ON;
    request->keywords |=
        is_lightmapped
            ? indirect->keywords
            : SL_KEYWORD_LIGHTPROBE_SH | (indirect->keywords & SL_KEYWORD_SHADELAB_LOCAL_PROBES);
}

sl_engine_keywords sl_lightmap_get_mixing_keywords(const sl_scene *scene,
                                                   const sl_lightmap *lightmap,
                                                   const sl_light *light) {
    static const sl_engine_keywords keywords[] = {
        [SL_MIXED_SUBTRACTIVE] = SL_KEYWORD_LIGHTMAP_SHADOW_MIXING,
        [SL_MIXED_SHADOWMASK] = SL_KEYWORD_LIGHTMAP_SHADOW_MIXING | SL_KEYWORD_SHADOWS_SHADOWMASK,
        [SL_MIXED_DISTANCE_SHADOWMASK] = SL_KEYWORD_SHADOWS_SHADOWMASK,
    };
    sl_mixed_mode mode = scene->baked.mixed_mode;
    if (!lightmap || light->baking != SL_BAKING_MIXED) {
        return 0;
    }
    bool has_mask = lightmap->shadow_mask.image && light->mask_channel >= 0;
    return mode == SL_MIXED_SUBTRACTIVE || has_mask ? keywords[mode] : 0;
}
