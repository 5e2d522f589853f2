/* LineRenderer components, as triangle strips that face the main camera. */
#include "assets/unity/material.h"
#include "assets/unity/mesh_builder.h"
#include "assets/unity/scene_reader.h"

enum { MAX_ROUNDING_VERTEX_COUNT = 90, GRADIENT_KEY_COUNT = 8 }; /* Unity's own limits */

typedef enum texture_mode {
    STRETCH,
    TILE,
    DISTRIBUTE_PER_SEGMENT,
    REPEAT_PER_SEGMENT,
    STATIC_TILE
} texture_mode;

typedef struct line {
    sl_mesh_builder builder;
    const sl_unity_node *parameters;
    SL_LIST(vec3s) points; /* in world space */
    mat4s to_object;
    const sl_camera *camera; /* NULL if the line faces `normal` */
    vec3s normal;
    bool is_loop, converts_colors;
} line;

/* The values at one of the line's points. */
typedef struct line_sample {
    vec3s position, normal;
    vec4s color;
    float half_width, u;
} line_sample;

/* An AnimationCurve: cubic Hermite segments, constant beyond its ends. */
static float evaluate_curve(const sl_unity_node *keys, float time) {
    const sl_unity_node *previous = NULL;
    SL_EACH_CHILD(key, keys) {
        float end = sl_node_get_float(key, "time", 0);
        if (time < end) {
            float start = sl_node_get_float(previous, "time", time);
            float start_value = sl_node_get_float(previous ? previous : key, "value", 1);
            float value = glm_hermite((time - start) / (end - start), start_value,
                                      sl_node_get_float(previous, "outSlope", 0) * (end - start),
                                      sl_node_get_float(key, "inSlope", 0) * (end - start),
                                      sl_node_get_float(key, "value", 1));
            return fabsf(value) < 1e30F ? value : start_value; /* an infinite slope is a step */
        }
        previous = key;
    }
    return sl_node_get_float(previous, "value", 1);
}

/* Color and alpha keys share key0 to key7, but have their own times: `prefix` is 'c' or 'a'. */
static vec4s evaluate_gradient(const sl_unity_node *gradient, char prefix, const char *count_key,
                               float time) {
    enum { FIXED_MODE = 1 };
    int key_count = sl_node_get_enum(gradient, count_key, GRADIENT_KEY_COUNT + 1, 0);
    vec4s previous = GLMS_VEC4_ONE;
    float start = 0;
    for (int i = 0; i < key_count; i++) {
        char digit = (char)('0' + i);
        vec4s color = sl_node_get_color(gradient, (char[]){'k', 'e', 'y', digit, 0}, GLMS_VEC4_ONE);
        float end = sl_node_get_float(gradient, (char[]){prefix, 't', 'i', 'm', 'e', digit, 0}, 0) /
                    UINT16_MAX;
        if (time <= end) {
            bool is_blended = i > 0 && sl_node_get_integer(gradient, "m_Mode", 0) != FIXED_MODE;
            return is_blended ? glms_vec4_lerp(previous, color, (time - start) / (end - start))
                              : color;
        }
        previous = color;
        start = end;
    }
    return previous;
}

/* Before Unity 5.5 a line had only start and end values. */
static line_sample sample_line(const line *l, vec3s position, float fraction) {
    const sl_unity_node *parameters = l->parameters;
    const sl_unity_node *gradient = sl_node_find(parameters, "colorGradient");
    line_sample sample = {position, l->normal};
    if (gradient) {
        sample.color = evaluate_gradient(gradient, 'c', "m_NumColorKeys", fraction);
        sample.color.w = evaluate_gradient(gradient, 'a', "m_NumAlphaKeys", fraction).w;
        sample.half_width =
            sl_node_get_float(parameters, "widthMultiplier", 1) *
            evaluate_curve(sl_node_find(parameters, "widthCurve.m_Curve"), fraction) / 2;
    } else {
        sample.color =
            glms_vec4_lerp(sl_node_get_color(parameters, "m_StartColor", GLMS_VEC4_ONE),
                           sl_node_get_color(parameters, "m_EndColor", GLMS_VEC4_ONE), fraction);
        sample.half_width = glm_lerp(sl_node_get_float(parameters, "startWidth", 1),
                                     sl_node_get_float(parameters, "endWidth", 1), fraction) /
                            2;
    }
    sample.color = l->converts_colors ? sl_color_to_linear(sample.color) : sample.color;
    if (l->camera) {
        sample.normal = glms_vec3_normalize(glms_vec3_sub(l->camera->transform.position, position));
    }
    return sample;
}

/* Adds the two vertices at `offset` from the sample, and a quad to the previous pair. */
static void add_cross_section(line *l, const line_sample *sample, vec3s direction,
                              float width_scale, float offset) {
    vec3s scale = sl_node_get_vec3(l->parameters, "textureScale", GLMS_VEC3_ONE);
    vec3s side = glms_vec3_normalize(glms_vec3_cross(direction, sample->normal));
    vec3s center = glms_vec3_muladds(direction, offset * sample->half_width, sample->position);
    vec3s normal = glms_vec3_normalize(glms_mat4_mulv3(l->to_object, sample->normal, 0));
    uint32_t last = 0;
    for (int v = 0; v < 2; v++) {
        vec3s position =
            glms_vec3_muladds(side, (float)(2 * v - 1) * width_scale * sample->half_width, center);
        last = sl_mesh_builder_add_vertex(
            &l->builder, glms_mat4_mulv3(l->to_object, position, 1), normal,
            (vec2s){{sample->u * scale.x, (float)v * scale.y}}, sample->color);
    }
    if (last > 1) {
        sl_mesh_builder_add_quad(&l->builder, (uint32_t[]){last - 3, last - 1, last - 2, last});
    }
}

/* `sign` is -1 at the start of the line and 1 at its end. */
static void add_cap(line *l, const line_sample *sample, vec3s direction, int sign) {
    int vertex_count =
        sl_node_get_enum(l->parameters, "numCapVertices", MAX_ROUNDING_VERTEX_COUNT + 1, 0);
    int step_count = (vertex_count + 1) / 2;
    for (int i = 0; i < step_count; i++) {
        float angle =
            GLM_PIf * (float)(sign < 0 ? step_count - i : i + 1) / (float)(vertex_count + 1);
        add_cross_section(l, sample, direction, cosf(angle), (float)sign * sinf(angle));
    }
}

static void add_point(line *l, const line_sample *sample, size_t index) {
    const vec3s *points = l->points.items;
    size_t last = l->points.count - 1;
    size_t before = index > 0 ? index - 1 : l->is_loop ? last - 1 : 0;
    size_t after = index < last ? index + 1 : l->is_loop ? 1 : last;
    vec3s incoming = glms_vec3_normalize(glms_vec3_sub(points[index], points[before]));
    vec3s outgoing = glms_vec3_normalize(glms_vec3_sub(points[after], points[index]));
    bool is_corner = before != index && after != index;
    int step_count = is_corner ? sl_node_get_enum(l->parameters, "numCornerVertices",
                                                  MAX_ROUNDING_VERTEX_COUNT + 1, 0)
                               : 0;
    if (before == index) {
        add_cap(l, sample, outgoing, -1);
    }
    for (int i = 0; i <= step_count; i++) {
        float fraction = step_count ? (float)i / (float)step_count : 0.5F;
        add_cross_section(l, sample,
                          glms_vec3_normalize(glms_vec3_lerp(incoming, outgoing, fraction)), 1, 0);
    }
    if (after == index) {
        add_cap(l, sample, incoming, 1);
    }
}

static void build_strip(line *l, const sl_serialized_file *file) {
    texture_mode mode =
        (texture_mode)sl_node_get_enum(l->parameters, "textureMode", STATIC_TILE + 1, STRETCH);
    const vec3s *points = l->points.items;
    float length = 0;
    for (size_t i = 1; i < l->points.count; i++) {
        length += glms_vec3_distance(points[i - 1], points[i]);
    }
    float distance = 0;
    for (size_t i = 0; length > 0 && i < l->points.count &&
                       !sl_serialized_file_exceeds_memory_limit(
                           file, sl_arena_get_used_bytes(l->builder.scratch));
         i++) {
        distance += i ? glms_vec3_distance(points[i - 1], points[i]) : 0;
        const float u_by_mode[] = {distance / length, distance,
                                   (float)i / (float)(l->points.count - 1), (float)i, distance};
        line_sample sample = sample_line(l, points[i], distance / length);
        sample.u = u_by_mode[mode];
        add_point(l, &sample, i);
    }
}

void sl_unity_read_line_renderer(sl_unity_reader *r, sl_entity *renderer, sl_hierarchy_node *node) {
    const sl_unity_node *fields = sl_entity_get_fields(renderer);
    const sl_camera *camera = &r->scene->camera;
    bool faces_camera = !sl_node_get_bool(fields, "m_Parameters.alignment", false);
    line l = {
        .builder = {sl_arena_create()},
        .parameters = sl_node_find(fields, "m_Parameters"),
        .to_object = glms_mat4_inv(node->world),
        .camera = faces_camera && r->camera && !camera->ortho_size ? camera : NULL,
        .normal = glms_quat_rotatev(faces_camera ? camera->transform.rotation : node->rotation,
                                    (vec3s){{0, 0, -1}}),
        .is_loop = sl_node_get_bool(fields, "m_Loop", false),
        .converts_colors =
            r->scene->linear && sl_node_get_bool(fields, "m_ApplyActiveColorSpace", false),
    };
    mat4s to_world =
        sl_node_get_bool(fields, "m_UseWorldSpace", true) ? GLMS_MAT4_IDENTITY : node->world;
    SL_EACH_CHILD(item, sl_node_find(fields, "m_Positions")) {
        SL_PUSH(l.builder.scratch, &l.points,
                glms_mat4_mulv3(to_world, sl_node_get_vec3(item, "", GLMS_VEC3_ZERO), 1));
    }
    if (l.is_loop && l.points.count) {
        vec3s first = l.points.items[0];
        SL_PUSH(l.builder.scratch, &l.points, first);
    }
    build_strip(&l, renderer->asset->file);
    const sl_mesh *mesh = sl_mesh_builder_finish(&l.builder, r->scene->arena);
    sl_arena_destroy(l.builder.scratch);
    if (mesh) {
        sl_unity_read_materials(r, renderer, sl_unity_add_renderer(r, renderer, node, mesh));
    }
}
