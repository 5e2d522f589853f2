/* fusion.h: one program that draws a base pass and then an additive pass for each of many lights.
 */
#pragma once

#include "compiler/glsl/emit.h"

typedef struct sl_fusion_desc {
    const sl_program_desc *base; /* NULL for the lights alone, whose sum is blended One One */
    const sl_program_desc *add;  /* its `instanced` is the request for the fused program */
    bool directional;            /* the lights are of this type, */
    bool spot;                   /* or of this, or else point lights */
    bool scales_by_alpha;        /* the additive pass blends SrcAlpha One, not One One */
    bool keeps_alpha;            /* it leaves the alpha in the target as it is */
    bool hdr;                    /* the target neither clamps nor rounds each light's term */
    bool srgb;                   /* it clamps each term, but does not round it in linear light */
} sl_fusion_desc;

/* Both programs must be ones that sl_glsl_emit accepts. The result lives in `arena`. NULL if it
 * cannot be proved to give the same image; `*failure_reason` then says why, in words for the user.
 */
sl_program *sl_fusion_compile(sl_arena *arena, const sl_fusion_desc *desc,
                              const char **failure_reason);
