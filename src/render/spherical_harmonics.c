#include "render/spherical_harmonics.h"

sl_harmonics sl_harmonics_from_gradient(vec3s sky, vec3s equator, vec3s ground) {
    sl_harmonics harmonics = {.c.w = 1};
    for (int i = 0; i < 3; i++) {
        float curvature = 2 * equator.raw[i] - sky.raw[i] - ground.raw[i];
        float mean = (sky.raw[i] + 4 * equator.raw[i] + ground.raw[i]) / 6;
        float slope = (sky.raw[i] - ground.raw[i]) * sqrtf(2.0F / 27);
        harmonics.a[i] = (vec4s){{0, slope, 0, mean - 5 * curvature / 192}};
        harmonics.b[i].z = 5 * curvature / 64;
        harmonics.c.raw[i] = 5 * curvature / 64;
    }
    return harmonics;
}

void sl_harmonics_add_light(sl_harmonics *harmonics, vec3s direction, vec3s color) {
    /* The fit is 3/32 + m/2 + 15/32 m^2 for m = dot(n, direction). On the unit sphere,
     * n.x^2 + n.y^2 is 1 - n.z^2, which brings m^2 into the uniforms' terms. */
    const float squared = 15.0F / 32;
    vec3s d = direction;
    float level = (d.x * d.x + d.y * d.y) / 2;
    vec4s a = {{d.x / 2, d.y / 2, d.z / 2, 3.0F / 32 + squared * level}};
    vec4s b = {{2 * d.x * d.y, 2 * d.y * d.z, d.z * d.z - level, 2 * d.z * d.x}};
    for (int i = 0; i < 3; i++) {
        harmonics->a[i] = glms_vec4_muladds(a, color.raw[i], harmonics->a[i]);
        harmonics->b[i] = glms_vec4_muladds(b, squared * color.raw[i], harmonics->b[i]);
        harmonics->c.raw[i] += squared * color.raw[i] * (d.x * d.x - d.y * d.y) / 2;
    }
}

sl_harmonics sl_harmonics_from_coefficients(const sl_sh_coefficients *coefficients) {
    sl_harmonics harmonics = {.c.w = 1};
    for (int i = 0; i < 3; i++) {
        const float *c = coefficients->channels[i];
        harmonics.a[i] = (vec4s){{c[3], c[1], c[2], c[0] - c[6]}};
        harmonics.b[i] = (vec4s){{c[4], c[5], 3 * c[6], c[7]}};
        harmonics.c.raw[i] = c[8];
    }
    return harmonics;
}
