/* spherical_harmonics.h: diffuse light from all around, as second-order spherical harmonics. */
#pragma once

#include "scene/baked_lighting.h"

/* In linear light, and in the order of Unity's seven uniforms. For a normal n, a channel is
 * dot(a, (n, 1)) + dot(b, n.xyzz * n.yzzx) + c * (n.x^2 - n.y^2). */
typedef struct sl_harmonics {
    vec4s a[3], b[3], c;
} sl_harmonics;

sl_harmonics sl_harmonics_from_coefficients(const sl_sh_coefficients *coefficients);
sl_harmonics sl_harmonics_from_gradient(vec3s sky, vec3s equator, vec3s ground);

/* Adds the nearest fit to color * max(dot(n, direction), 0). */
void sl_harmonics_add_light(sl_harmonics *harmonics, vec3s direction, vec3s color);
