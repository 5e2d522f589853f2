/* indirect_lighting.h: which lightmap, light probes and reflection probes light an object. */
#pragma once

#include "render/light_probes.h"
#include "render/material_binding.h"

/* Has no padding, since it is hashed. */
typedef struct sl_indirect_lighting {
    const sl_lightmap *lightmap;          /* or NULL */
    const sl_reflection_probe *probes[2]; /* NULL means the sky, and no second probe */
    sl_engine_keywords keywords;          /* for a pass that offers them */
} sl_indirect_lighting;

/* Working memory, reused from object to object. Initialize it to zero. */
typedef struct sl_indirect_selector {
    const sl_probe_interpolator *interpolator;
    sl_uniform_block *uniforms;
} sl_indirect_selector;

/* Fills `result`, and returns the object's SL_RATE_BATCH values without real-time lights: either
 * `frame->ambient`, or a block that is valid until the next call. */
const sl_uniform_block *sl_indirect_lighting_select(const sl_frame_context *frame,
                                                    sl_indirect_selector *selector,
                                                    const sl_render_object *render_object,
                                                    sl_indirect_lighting *result);

/* Sets the textures and keywords of `request`, whose pass offers `offered_keywords`. A pass with
 * no lightmap variant gets spherical harmonics instead. */
void sl_indirect_lighting_apply(const sl_indirect_lighting *indirect,
                                sl_engine_keywords offered_keywords, sl_binding_request *request);

/* The keywords with which a surface that has `lightmap` mixes baked shadows into `light`. */
sl_engine_keywords sl_lightmap_get_mixing_keywords(const sl_scene *scene,
                                                   const sl_lightmap *lightmap,
                                                   const sl_light *light);

/* Sets the box and position uniforms of reflection probe `index`, 0 or 1. NULL means the sky. */
void sl_reflection_probe_set_uniforms(sl_uniform_block *uniforms, int index,
                                      const sl_reflection_probe *probe);

/* Whether `a` covers `b` where their boxes overlap. */
bool sl_reflection_probe_has_higher_priority(const sl_reflection_probe *a,
                                             const sl_reflection_probe *b);
