/* Wavefront OBJ geometry. As in Unity, each group becomes a node, and object names are ignored. */
#include "assets/model/model_job.h"
#include "assets/model/text_encoding.h"

#include <string.h>

#define NO_INDEX UINT32_MAX

enum { POINT, UV, NORMAL, ATTRIBUTE_COUNT };
enum { MAX_ATTRIBUTE_VALUES = 3 * SL_MAX_MODEL_TRIANGLES };

typedef struct obj_corner {
    uint32_t indices[ATTRIBUTE_COUNT]; /* from 0, or NO_INDEX */
} obj_corner;

typedef struct obj_group {
    sl_imported_node node;
    sl_imported_mesh mesh;
    SL_LIST(obj_corner) corners;
    sl_map material_slots; /* uint32_t, by the model's material index */
} obj_group;

typedef struct obj_parser {
    const sl_model_job *job;
    sl_arena *arena; /* for what the model does not keep */
    sl_imported_model *model;
    const char *cursor;
    size_t line_number;
    SL_LIST(vec3s) points, normals, colors;
    SL_LIST(vec2s) uvs;
    SL_LIST(obj_group *) groups;
    sl_map groups_by_name, materials_by_name;
    sl_string_list libraries;
    sl_str group_name, material_name;
    obj_group *group; /* NULL until a face follows a change of group or material */
    uint32_t material_slot;
    size_t triangle_count;
} obj_parser;

static bool report_syntax_error(const obj_parser *parser, const char *expected) {
    enum { MAX_QUOTED_LENGTH = 24 };
    size_t length = SL_MIN(strcspn(parser->cursor, "\r\n"), (size_t)MAX_QUOTED_LENGTH);
    sl_model_job_fail(parser->job, SL_E_FORMAT, "line %zu: expected %s, found '%.*s'",
                      parser->line_number, expected, (int)length, parser->cursor);
    return false;
}

static vec3s load_vector(const float *numbers) {
    return (vec3s){{numbers[0], numbers[1], numbers[2]}};
}

static bool is_line_end(char c) {
    return c == '\n' || c == '\r' || c == '\0';
}

static void skip_line_break(obj_parser *parser) {
    parser->cursor += parser->cursor[0] == '\r' && parser->cursor[1] == '\n' ? 2 : 1;
    parser->line_number++;
}

/* Returns whether the statement has another token. A final backslash continues the line. */
static inline bool skip_space(obj_parser *parser) {
    for (;;) {
        while (*parser->cursor == ' ' || *parser->cursor == '\t') {
            parser->cursor++;
        }
        if (*parser->cursor != '\\' || !parser->cursor[1] || !is_line_end(parser->cursor[1])) {
            return !is_line_end(*parser->cursor) && *parser->cursor != '#';
        }
        parser->cursor++;
        skip_line_break(parser);
    }
}

static sl_str parse_rest_of_line(obj_parser *parser) {
    sl_str text = {parser->cursor, strcspn(parser->cursor, "\r\n")};
    parser->cursor += text.length;
    return sl_str_trim(text);
}

/* Returns how many numbers the statement has, up to `max_count`. */
static size_t parse_numbers(obj_parser *parser, float *numbers, size_t max_count) {
    size_t count = 0;
    double value = 0;
    while (count < max_count && skip_space(parser) && sl_parse_decimal(&parser->cursor, &value)) {
        /* Some exporters follow the locale, and write a decimal comma. */
        if (*parser->cursor == ',') {
            const char *digits = ++parser->cursor;
            double fraction = 0;
            size_t digit_count = strspn(digits, "0123456789");
            if (digit_count && sl_parse_decimal(&parser->cursor, &fraction)) {
                value += copysign(fraction / pow(10, (double)digit_count), value);
            }
        }
        numbers[count++] = (float)value;
    }
    return count;
}

/* vertex: 'v' x y z (w | red green blue)? */
static bool parse_vertex(obj_parser *parser) {
    float numbers[6] = {0, 0, 0, 1};
    size_t count = parse_numbers(parser, numbers, SL_COUNT(numbers));
    if (count < 3) {
        return report_syntax_error(parser, "three finite coordinates");
    }
    while (count == 6 && parser->colors.count <= parser->points.count) {
        SL_PUSH(parser->arena, &parser->colors,
                parser->colors.count < parser->points.count ? GLMS_VEC3_ONE
                                                            : load_vector(numbers + 3));
    }
    SL_PUSH(parser->arena, &parser->points, load_vector(numbers));
    return true;
}

/* Returns the index of `key` in `indices`, and gives a new key the index `next_index`. */
static uint32_t get_or_add_index(sl_arena *arena, sl_map *indices, sl_str key, size_t next_index) {
    uint32_t *index = sl_map_get(indices, key);
    if (!index) {
        index = SL_NEW(arena, uint32_t);
        *index = (uint32_t)next_index;
        sl_map_put_copy(arena, indices, key, index);
    }
    return *index;
}

static void select_group(obj_parser *parser) {
    sl_arena *arena = parser->job->scratch;
    sl_imported_model *model = parser->model;
    obj_group *group = sl_map_get(&parser->groups_by_name, parser->group_name);
    if (!group) {
        group = SL_NEW(arena, obj_group);
        group->node =
            (sl_imported_node){sl_str_copy(arena, parser->group_name), -1, GLMS_MAT4_IDENTITY,
                               .geometric = GLMS_MAT4_IDENTITY, .mesh = &group->mesh};
        sl_map_put(parser->arena, &parser->groups_by_name, parser->group_name, group);
        SL_PUSH(parser->arena, &parser->groups, group);
    }
    uint32_t material = get_or_add_index(parser->arena, &parser->materials_by_name,
                                         parser->material_name, model->materials.count);
    if (material == model->materials.count) {
        SL_PUSH(arena, &model->materials,
                (sl_model_material){sl_str_copy(arena, parser->material_name)});
    }
    parser->material_slot = get_or_add_index(parser->arena, &group->material_slots,
                                             SL_KEY_OF(material), group->node.materials.count);
    if (parser->material_slot == group->node.materials.count) {
        SL_PUSH(arena, &group->node.materials, material);
    }
    if (parser->groups.count == 1 && !group->corners.capacity) {
        /* A large file usually has one group, whose lists would otherwise be copied as they grow.
         */
        size_t triangle_count = parser->job->min_triangle_count;
        SL_RESERVE(parser->arena, &group->corners, 3 * triangle_count);
        SL_RESERVE(arena, &group->mesh.polygons, triangle_count);
    }
    parser->group = group;
}

/* A negative index counts back from the last of `value_count` values. An absent index, 0, or one
 * before the first value gives NO_INDEX. */
static inline uint32_t parse_index(obj_parser *parser, size_t value_count) {
    const char *cursor = parser->cursor;
    bool is_relative = *cursor == '-';
    cursor += is_relative || *cursor == '+';
    uint64_t index = 0;
    for (; *cursor >= '0' && *cursor <= '9'; cursor++) {
        index = SL_MIN(index * 10 + (uint64_t)(*cursor - '0'), UINT32_MAX);
    }
    parser->cursor = cursor;
    if (is_relative) {
        return index && index <= value_count ? (uint32_t)(value_count - index) : NO_INDEX;
    }
    return (uint32_t)index - 1;
}

/* face: 'f' (point ('/' uv? ('/' normal?)?)?)* */
static bool parse_face(obj_parser *parser) {
    if (!parser->group) {
        select_group(parser);
    }
    obj_group *group = parser->group;
    size_t first_corner = group->corners.count;
    while (skip_space(parser)) {
        const char *start = parser->cursor;
        obj_corner corner = {{parse_index(parser, parser->points.count), NO_INDEX, NO_INDEX}};
        if (corner.indices[POINT] == NO_INDEX) {
            parser->cursor = start;
            return report_syntax_error(parser, "a vertex index");
        }
        for (int attribute = UV; attribute < ATTRIBUTE_COUNT && *parser->cursor == '/';
             attribute++) {
            parser->cursor++;
            corner.indices[attribute] =
                parse_index(parser, attribute == UV ? parser->uvs.count : parser->normals.count);
        }
        SL_PUSH(parser->arena, &group->corners, corner);
        parser->triangle_count += group->corners.count - first_corner >= 3;
        if (parser->triangle_count > SL_MAX_MODEL_TRIANGLES) {
            return sl_model_job_check_triangle_count(parser->job, parser->triangle_count);
        }
    }
    sl_imported_polygon polygon = {(uint32_t)first_corner,
                                   (uint32_t)(group->corners.count - first_corner),
                                   parser->material_slot};
    if (polygon.corner_count >= 3) {
        SL_PUSH(parser->job->scratch, &group->mesh.polygons, polygon);
    } else {
        group->corners.count = first_corner;
    }
    return true;
}

static inline bool accept_keyword(obj_parser *parser, const char *keyword) {
    size_t length = 0;
    while (keyword[length] && keyword[length] == parser->cursor[length]) {
        length++;
    }
    bool matches = !keyword[length] && (uint8_t)parser->cursor[length] <= ' ';
    parser->cursor += matches ? length : 0;
    return matches;
}

static bool parse_statement(obj_parser *parser) {
    float numbers[3] = {0};
    if (accept_keyword(parser, "f")) {
        return parse_face(parser);
    }
    if (accept_keyword(parser, "v")) {
        return parse_vertex(parser);
    }
    if (accept_keyword(parser, "vt")) {
        parse_numbers(parser, numbers, 2);
        SL_PUSH(parser->arena, &parser->uvs, (vec2s){{numbers[0], numbers[1]}});
    } else if (accept_keyword(parser, "vn")) {
        parse_numbers(parser, numbers, 3); /* "nan" leaves a zero normal, which is recomputed */
        SL_PUSH(parser->arena, &parser->normals, load_vector(numbers));
    } else if (accept_keyword(parser, "g")) {
        sl_str name = parse_rest_of_line(parser);
        parser->group_name = name.length ? name : sl_str_from_cstring("default");
        parser->group = NULL;
    } else if (accept_keyword(parser, "usemtl")) {
        parser->material_name = parse_rest_of_line(parser);
        parser->group = NULL;
    } else if (accept_keyword(parser, "mtllib")) {
        SL_PUSH(parser->arena, &parser->libraries,
                sl_str_copy(parser->arena, parse_rest_of_line(parser)));
    }
    return true;
}

static bool parse_statements(obj_parser *parser, const char *end) {
    while (parser->cursor < end) {
        if (skip_space(parser) && !parse_statement(parser)) {
            return false;
        }
        if (SL_MAX(parser->points.count, SL_MAX(parser->uvs.count, parser->normals.count)) >
            MAX_ATTRIBUTE_VALUES) {
            sl_model_job_fail(parser->job, SL_E_LIMIT, "it has more than %d vertices",
                              MAX_ATTRIBUTE_VALUES);
            return false;
        }
        while (!is_line_end(*parser->cursor)) {
            parser->cursor++;
        }
        skip_line_break(parser);
    }
    return true;
}

static void copy_attributes(const obj_parser *parser, obj_group *group) {
    sl_arena *arena = parser->job->scratch;
    sl_imported_mesh *mesh = &group->mesh;
    for (uint32_t i = 0; i < mesh->corner_count; i++) {
        const uint32_t *indices = group->corners.items[i].indices;
        if (indices[UV] < parser->uvs.count) {
            mesh->uvs[0] =
                mesh->uvs[0] ? mesh->uvs[0] : SL_NEW_ARRAY(arena, vec2s, mesh->corner_count);
            mesh->uvs[0][i] = parser->uvs.items[indices[UV]];
        }
        if (indices[NORMAL] < parser->normals.count) {
            mesh->normals =
                mesh->normals ? mesh->normals : SL_NEW_ARRAY(arena, vec3s, mesh->corner_count);
            mesh->normals[i] = parser->normals.items[indices[NORMAL]];
        }
        if (parser->colors.count) {
            mesh->colors =
                mesh->colors ? mesh->colors : SL_NEW_ARRAY(arena, vec4s, mesh->corner_count);
            mesh->colors[i] = indices[POINT] < parser->colors.count
                                  ? glms_vec4(parser->colors.items[indices[POINT]], 1)
                                  : GLMS_VEC4_ONE;
        }
    }
}

/* Gives the group the points that it uses. `local_points` maps the file's points to those, plus
 * one; it is all zero before and after. */
static bool build_mesh(const obj_parser *parser, obj_group *group, uint32_t *local_points) {
    sl_imported_mesh *mesh = &group->mesh;
    mesh->corner_count = (uint32_t)group->corners.count;
    mesh->corner_points = SL_NEW_ARRAY(parser->job->scratch, uint32_t, mesh->corner_count);
    mesh->points = SL_NEW_ARRAY(parser->job->scratch, vec3s,
                                SL_MIN(group->corners.count, parser->points.count));
    for (uint32_t i = 0; i < mesh->corner_count; i++) {
        uint32_t point = group->corners.items[i].indices[POINT];
        if (point >= parser->points.count) {
            sl_model_job_fail(parser->job, SL_E_FORMAT,
                              "a face has the vertex index %zu, expected 1 to %zu",
                              (size_t)point + 1, parser->points.count);
            return false;
        }
        if (!local_points[point]) {
            mesh->points[mesh->point_count] = parser->points.items[point];
            local_points[point] = ++mesh->point_count;
        }
        mesh->corner_points[i] = local_points[point] - 1;
    }
    for (uint32_t i = 0; i < mesh->corner_count; i++) {
        local_points[group->corners.items[i].indices[POINT]] = 0;
    }
    copy_attributes(parser, group);
    return true;
}

sl_imported_model *sl_model_read_obj(const sl_model_job *job) {
    sl_str text = sl_model_job_get_text(job);
    if (!text.data) {
        return NULL;
    }
    obj_parser parser = {
        .job = job,
        .arena = sl_arena_create(),
        .model = SL_NEW(job->scratch, sl_imported_model),
        .cursor = text.data,
        .line_number = 1,
        .group_name = sl_str_from_cstring("default"),
        .material_name = sl_str_from_cstring(""),
    };
    *parser.model = (sl_imported_model){.meters_per_unit = 1, .up_axis = 1};
    bool is_valid = parse_statements(&parser, text.data + text.length);
    uint32_t *local_points = SL_NEW_ARRAY(parser.arena, uint32_t, parser.points.count);
    for (size_t i = 0; is_valid && i < parser.groups.count; i++) {
        is_valid = build_mesh(&parser, parser.groups.items[i], local_points);
        SL_PUSH(job->scratch, &parser.model->nodes, parser.groups.items[i]->node);
    }
    if (is_valid) {
        sl_model_read_mtl(job, &parser.libraries, parser.model);
    }
    sl_arena_destroy(parser.arena);
    return is_valid ? parser.model : NULL;
}
