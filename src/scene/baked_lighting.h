/* baked_lighting.h: the results of a light bake: lightmaps, light probes and the ambient probe. */
#pragma once

#include "scene/material.h"

/* Objects that share one can be instances of one draw. Only `color` is required. */
typedef struct sl_lightmap {
    sl_texture color;       /* converted to the scene's color space like any color texture */
    sl_texture direction;   /* Unity 5's directional map; data */
    sl_texture scale;       /* Unity 4's directional map; data */
    sl_texture shadow_mask; /* the occlusion of four mixed lights; data */
} sl_lightmap;

typedef enum sl_light_baking {
    SL_BAKING_REALTIME,
    SL_BAKING_MIXED, /* see sl_mixed_mode */
    SL_BAKING_BAKED, /* entirely in the lightmaps and probes, so it is not drawn */
} sl_light_baking;

typedef enum sl_mixed_mode {
    SL_MIXED_INDIRECT,    /* direct light and shadows are real-time */
    SL_MIXED_SUBTRACTIVE, /* lightmaps hold the direct light too */
    SL_MIXED_SHADOWMASK,  /* static objects' shadows are baked */
    SL_MIXED_DISTANCE_SHADOWMASK,
} sl_mixed_mode;

/* Linear irradiance, as Unity stores it: c0 to c8 for red, then green, then blue. For a normal
 * (x, y, z) a channel is c0 + c1 y + c2 z + c3 x + c4 xy + c5 yz + c6 (3 zz - 1) + c7 xz
 * + c8 (xx - yy). */
typedef struct sl_sh_coefficients {
    float channels[3][9];
} sl_sh_coefficients;

typedef struct sl_light_probe {
    vec3s position;
    sl_sh_coefficients coefficients;
    vec4s occlusion; /* the visibility of mixed lights, by `mask_channel`; 1 where unused */
} sl_light_probe;

/* Indices of four probes. Unity's cells outside the hull, whose last index is -1, are left out. */
typedef struct sl_probe_tetrahedron {
    uint32_t indices[4];
} sl_probe_tetrahedron;

/* The zero value means that nothing is baked. */
typedef struct sl_baked_lighting {
    sl_mixed_mode mixed_mode;
    vec4s subtractive_shadow_color;
    const sl_sh_coefficients *ambient_probe; /* replaces the sky's light in SL_AMBIENT_SKY mode */
    SL_LIST(sl_light_probe) light_probes;
    SL_LIST(sl_probe_tetrahedron) tetrahedra; /* if empty, the nearest probe is used */
} sl_baked_lighting;
