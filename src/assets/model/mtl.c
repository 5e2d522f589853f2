/* The material libraries of an OBJ file, mapped to the Standard shader. */
#include "assets/model/model_job.h"
#include "assets/model/text_encoding.h"

#include <string.h>

enum { MAX_LIBRARY_COUNT = 64 };
enum { MODE_TRANSPARENT = 3 }; /* Standard's _Mode */

static const struct {
    const char *keyword, *property;
    sl_import_type type;
} maps[] = {
    {"map_Kd", "_MainTex"},
    {"map_Ke", "_EmissionMap"},
    {"map_bump", "_BumpMap", SL_IMPORT_NORMAL},
    {"bump", "_BumpMap", SL_IMPORT_NORMAL},
    {"norm", "_BumpMap", SL_IMPORT_NORMAL},
};

/* Overwrites as many leading components of `value` as the text has numbers, up to 3. */
static vec4s parse_vector(const char **cursor, vec4s value) {
    for (int i = 0; i < 3; i++) {
        const char *next = *cursor + strspn(*cursor, " \t");
        double number = 0;
        if (!sl_parse_decimal(&next, &number) || (uint8_t)*next > ' ') {
            break;
        }
        value.raw[i] = (float)number;
        *cursor = next;
    }
    *cursor += strspn(*cursor, " \t");
    return value;
}

static sl_str parse_word(const char **cursor) {
    sl_str word = {*cursor, strcspn(*cursor, " \t")};
    *cursor += word.length + strspn(*cursor + word.length, " \t");
    return word;
}

/* map: ('-' option (number+ | word))* file_name */
static void parse_map(sl_arena *arena, sl_model_material *material, size_t map_index,
                      const char *cursor) {
    sl_model_texture texture = {.import.type = maps[map_index].type,
                                .sampler.is_data = maps[map_index].type != SL_IMPORT_DEFAULT};
    vec4s scale = GLMS_VEC4_ONE;
    vec4s offset = GLMS_VEC4_ZERO;
    while (*cursor == '-') {
        sl_str option = parse_word(&cursor);
        const char *arguments = cursor;
        vec4s value = parse_vector(&cursor, sl_str_is(option, "-s") ? scale : GLMS_VEC4_ZERO);
        scale = sl_str_is(option, "-s") ? value : scale;
        offset = sl_str_is(option, "-o") ? value : offset;
        if (cursor == arguments && sl_str_is(parse_word(&cursor), "on") &&
            sl_str_is(option, "-clamp")) {
            texture.sampler.wrap_u = texture.sampler.wrap_v = SL_WRAP_CLAMP;
        }
    }
    if (*cursor) {
        texture.name = cursor;
        sl_model_material_set_texture(arena, material, maps[map_index].property, texture,
                                      (vec4s){{scale.x, scale.y, offset.x, offset.y}});
    }
}

static void parse_property(sl_arena *arena, sl_model_material *material, sl_str keyword,
                           const char *cursor) {
    for (size_t i = 0; i < SL_COUNT(maps); i++) {
        if (sl_str_is_nocase(keyword, maps[i].keyword)) {
            parse_map(arena, material, i, cursor);
        }
    }
    if (sl_str_is(keyword, "Ke")) {
        sl_model_material_set_vector(arena, material, "_EmissionColor",
                                     parse_vector(&cursor, GLMS_VEC4_BLACK));
    } else if (sl_str_is(keyword, "Kd") || sl_str_is(keyword, "d")) {
        const sl_model_property *previous = sl_model_material_find(material, "_Color");
        vec4s color = previous ? previous->value : GLMS_VEC4_ONE;
        if (keyword.length == 1) {
            color.w = parse_vector(&cursor, GLMS_VEC4_ONE).x;
            sl_model_material_set_float(arena, material, "_Mode",
                                        color.w < 1 ? MODE_TRANSPARENT : 0);
        } else {
            color = parse_vector(&cursor, color);
        }
        sl_model_material_set_vector(arena, material, "_Color", color);
    }
}

static void parse_library(sl_arena *arena, sl_str text, const sl_map *materials) {
    sl_string_list lines = {0};
    sl_split(arena, sl_text_remove_bom(text).data, "\r\n", &lines);
    sl_model_material *material = NULL;
    for (size_t i = 0; i < lines.count; i++) {
        const char *cursor = lines.items[i];
        sl_str keyword = parse_word(&cursor);
        if (sl_str_is(keyword, "newmtl")) {
            material = sl_map_get(materials, sl_str_from_cstring(cursor));
        } else if (material) {
            parse_property(arena, material, keyword, cursor);
        }
    }
}

void sl_model_read_mtl(const sl_model_job *job, const sl_string_list *libraries,
                       sl_imported_model *model) {
    sl_map materials = {0};
    for (size_t i = 0; i < model->materials.count; i++) {
        sl_map_put(job->scratch, &materials, sl_str_from_cstring(model->materials.items[i].name),
                   &model->materials.items[i]);
    }
    /* Unity draws a model without its library, which projects often omit. */
    sl_model_job lenient = *job;
    lenient.diags = sl_diags_create();
    for (size_t i = 0; i < SL_MIN(libraries->count, (size_t)MAX_LIBRARY_COUNT); i++) {
        sl_str text = sl_model_job_read_side_file(&lenient, libraries->items[i]);
        if (!text.data) { /* the two files are often renamed together */
            text = sl_model_job_read_side_file(
                &lenient,
                sl_format(job->scratch, "%s.mtl", sl_path_get_stem(job->scratch, job->path)));
        }
        if (text.data) {
            parse_library(job->scratch, text, &materials);
        }
    }
    sl_diags_destroy(lenient.diags);
}
