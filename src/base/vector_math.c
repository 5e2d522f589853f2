#include "base/vector_math.h"

sl_bounds sl_bounds_transform(sl_bounds bounds, mat4s matrix) {
    if (sl_bounds_are_empty(bounds)) {
        return bounds;
    }
    vec3s center = glms_mat4_mulv3(matrix, sl_bounds_get_center(bounds), 1);
    vec3s extent = sl_bounds_get_extent(bounds);
    vec3s reach = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            reach.raw[row] += fabsf(matrix.raw[column][row]) * extent.raw[column];
        }
    }
    return (sl_bounds){glms_vec3_sub(center, reach), glms_vec3_add(center, reach)};
}

versors sl_rotation_from_euler(vec3s degrees) {
    versors x = glms_quat(glm_rad(degrees.x), 1, 0, 0);
    versors y = glms_quat(glm_rad(degrees.y), 0, 1, 0);
    versors z = glms_quat(glm_rad(degrees.z), 0, 0, 1);
    return glms_quat_mul(y, glms_quat_mul(x, z));
}

vec3s sl_rotation_to_euler(versors rotation) {
    mat4s m = glms_quat_mat4(rotation);
    float level = hypotf(m.raw[2][0], m.raw[2][2]);
    float pitch = atan2f(-m.raw[2][1], level);
    /* Facing straight up or down, yaw and roll are the same turn: call it yaw. */
    bool vertical = level < 1e-4F;
    float yaw = vertical ? atan2f(-m.raw[0][2], m.raw[0][0]) : atan2f(m.raw[2][0], m.raw[2][2]);
    float roll = vertical ? 0 : atan2f(m.raw[0][1], m.raw[1][1]);
    return (vec3s){{glm_deg(pitch), glm_deg(yaw), glm_deg(roll)}};
}

versors sl_rotation_from_forward(vec3s forward) {
    float level = hypotf(forward.x, forward.z);
    float pitch = atan2f(-forward.y, level);
    float yaw = level > 0 ? atan2f(forward.x, forward.z) : 0;
    return sl_rotation_from_euler((vec3s){{glm_deg(pitch), glm_deg(yaw), 0}});
}

mat4s sl_matrix_compose(vec3s position, versors rotation, vec3s scale) {
    mat4s matrix = glms_scale(glms_quat_mat4(rotation), scale);
    matrix.col[3] = glms_vec4(position, 1);
    return matrix;
}

float sl_srgb_to_linear(float value) {
    if (value <= 0.04045F) {
        return value / 12.92F;
    }
    return value < 1 ? powf((value + 0.055F) / 1.055F, 2.4F) : powf(value, 2.2F);
}

float sl_linear_to_srgb(float value) {
    if (value <= 0.0031308F) {
        return value * 12.92F;
    }
    return value < 1 ? 1.055F * powf(value, 1 / 2.4F) - 0.055F : powf(value, 1 / 2.2F);
}

vec4s sl_color_to_linear(vec4s color) {
    return (vec4s){{sl_srgb_to_linear(color.x), sl_srgb_to_linear(color.y),
                    sl_srgb_to_linear(color.z), color.w}};
}
