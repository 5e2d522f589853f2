/* vector_math.h: cglm's vectors and matrices by value, and Unity's conventions on top of them.
 * Matrices are column-major (`m.raw[column][row]`) and multiply column vectors. */
#pragma once

#include <cglm/struct.h>

typedef struct sl_bounds {
    vec3s min, max;
} sl_bounds;

#define SL_EMPTY_BOUNDS                                                                            \
    ((sl_bounds){{{FLT_MAX, FLT_MAX, FLT_MAX}}, {{-FLT_MAX, -FLT_MAX, -FLT_MAX}}})

static inline bool sl_bounds_are_empty(sl_bounds bounds) {
    return !(bounds.min.x <= bounds.max.x);
}

static inline sl_bounds sl_bounds_merge(sl_bounds a, sl_bounds b) {
    return (sl_bounds){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

static inline sl_bounds sl_bounds_add(sl_bounds bounds, vec3s point) {
    return sl_bounds_merge(bounds, (sl_bounds){point, point});
}

static inline vec3s sl_bounds_get_center(sl_bounds bounds) {
    return glms_vec3_center(bounds.min, bounds.max);
}

/* Half the size. */
static inline vec3s sl_bounds_get_extent(sl_bounds bounds) {
    return glms_vec3_scale(glms_vec3_sub(bounds.max, bounds.min), 0.5F);
}

sl_bounds sl_bounds_transform(sl_bounds bounds, mat4s matrix);

/* Degrees, applied about Z, then X, then Y. */
versors sl_rotation_from_euler(vec3s degrees);
vec3s sl_rotation_to_euler(versors rotation);

/* Turns +Z to `forward`, keeping +Y as upright as it can be. */
versors sl_rotation_from_forward(vec3s forward);

mat4s sl_matrix_compose(vec3s position, versors rotation, vec3s scale);

/* The sRGB curve. Above 1 it is Unity's plain power of 2.2. */
float sl_srgb_to_linear(float value);
float sl_linear_to_srgb(float value);
vec4s sl_color_to_linear(vec4s color); /* leaves alpha */
