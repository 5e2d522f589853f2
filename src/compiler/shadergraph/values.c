/* values.c: the HLSL types of slots, the conversions that edges apply, and literals. */
#include "compiler/shadergraph/generator.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MAX_GRADIENT_KEYS = 8, GRADIENT_TIME_SCALE = 65535 };

const char *sl_slot_type_get_name(sl_slot_type type) {
    static const char *const names[SL_SLOT_DYNAMIC_VALUE + 1] = {
        [SL_SLOT_SCALAR] = "float",
        [SL_SLOT_VECTOR2] = "float2",
        [SL_SLOT_VECTOR3] = "float3",
        [SL_SLOT_VECTOR4] = "float4",
        [SL_SLOT_BOOLEAN] = "bool",
        [SL_SLOT_MATRIX2] = "float2x2",
        [SL_SLOT_MATRIX3] = "float3x3",
        [SL_SLOT_MATRIX4] = "float4x4",
        [SL_SLOT_TEXTURE_2D] = "UnityTexture2D",
        [SL_SLOT_TEXTURE_2D_ARRAY] = "UnityTexture2DArray",
        [SL_SLOT_TEXTURE_3D] = "UnityTexture3D",
        [SL_SLOT_CUBEMAP] = "UnityTextureCube",
        [SL_SLOT_SAMPLER] = "UnitySamplerState",
        [SL_SLOT_GRADIENT] = "Gradient",
        [SL_SLOT_CONNECTION_STATE] = "bool",
    };
    return names[type] ? names[type] : "unknown";
}

bool sl_slot_type_is_matrix(sl_slot_type type) {
    return type >= SL_SLOT_MATRIX2 && type <= SL_SLOT_MATRIX4;
}

bool sl_slot_type_is_texture(sl_slot_type type) {
    return type >= SL_SLOT_TEXTURE_2D && type <= SL_SLOT_CUBEMAP;
}

const char *sl_graph_convert(sl_arena *arena, sl_graph_expression value, sl_slot_type type) {
    if (type == SL_SLOT_CONNECTION_STATE) {
        return value.connection_state ? value.connection_state : "true";
    }
    if (value.type == type) {
        return value.text;
    }
    const char *name = sl_slot_type_get_name(type);
    if (sl_slot_type_is_matrix(value.type) && sl_slot_type_is_matrix(type) && type < value.type) {
        return sl_format(arena, "((%s)%s)", name, value.text);
    }
    if (SL_MAX(value.type, type) > SL_SLOT_BOOLEAN || type == SL_SLOT_UNKNOWN) {
        return NULL;
    }
    if (value.type == SL_SLOT_SCALAR || value.type == SL_SLOT_BOOLEAN || type == SL_SLOT_BOOLEAN) {
        return sl_format(arena, "((%s)%s)", name, value.text);
    }
    if (type < value.type) {
        return sl_format(arena, "%s.%.*s", value.text, (int)type, "xyzw");
    }
    return sl_format(arena, "%s(%s%s%s)", name, value.text,
                     value.type == SL_SLOT_VECTOR2 ? ", 0" : "",
                     type == SL_SLOT_VECTOR4 ? ", 1" : "");
}

const char *sl_graph_format_number(sl_arena *arena, double number) {
    sl_buf text = {.arena = arena};
    sl_buf_add_float(&text, (float)fmin(fmax(number, -FLT_MAX), FLT_MAX));
    if (!strpbrk(sl_buf_to_str(&text).data, ".e")) {
        sl_buf_add(&text, ".0");
    }
    return sl_buf_to_str(&text).data;
}

/* A vector has the members x to w, a color r to a, and a matrix e00 to e33. */
static double get_component(const sl_json *value, int row, int column) {
    char matrix_key[] = {'e', (char)('0' + row), (char)('0' + column), 0};
    char vector_key[] = {"xyzw"[column], 0};
    char color_key[] = {"rgba"[column], 0};
    double number = value && value->kind == SL_JSON_NUMBER ? value->number : 0;
    number = sl_shadergraph_get_number(value, color_key, number);
    number = sl_shadergraph_get_number(value, vector_key, number);
    return sl_shadergraph_get_number(value, matrix_key, number);
}

const char *sl_graph_format_literal(sl_arena *arena, const sl_json *value, sl_slot_type type) {
    if (type == SL_SLOT_BOOLEAN || type == SL_SLOT_CONNECTION_STATE) {
        return value && value->kind == SL_JSON_BOOL && value->boolean ? "true" : "false";
    }
    if (type == SL_SLOT_SCALAR) {
        const char *number = sl_graph_format_number(arena, get_component(value, 0, 0));
        return *number == '-' ? sl_format(arena, "(%s)", number) : number;
    }
    bool is_matrix = sl_slot_type_is_matrix(type);
    int column_count = is_matrix ? (int)type - SL_SLOT_MATRIX2 + 2 : SL_MIN((int)type, 4);
    sl_buf text = {.arena = arena};
    sl_buf_printf(&text, "%s(", sl_slot_type_get_name(type));
    for (int i = 0; i < column_count * (is_matrix ? column_count : 1); i++) {
        double component = get_component(value, i / column_count, i % column_count);
        sl_buf_printf(&text, "%s%s", i ? ", " : "", sl_graph_format_number(arena, component));
    }
    sl_buf_add_char(&text, ')');
    return sl_buf_to_str(&text).data;
}

typedef struct gradient_keys {
    int mode, color_count, alpha_count;
    double colors[MAX_GRADIENT_KEYS][4]; /* red, green, blue and time */
    double alphas[MAX_GRADIENT_KEYS][2]; /* alpha and time */
} gradient_keys;

static gradient_keys read_gradient_node(const sl_json *node) {
    gradient_keys keys = {.mode = sl_shadergraph_get_int(node, "m_SerializableMode", 0)};
    for (int i = 0; i < MAX_GRADIENT_KEYS; i++) {
        const sl_json *color = sl_shadergraph_find_element(node, "m_SerializableColorKeys", i);
        const sl_json *alpha = sl_shadergraph_find_element(node, "m_SerializableAlphaKeys", i);
        keys.color_count += color != NULL;
        keys.alpha_count += alpha != NULL;
        for (int j = 0; j < 4; j++) {
            keys.colors[i][j] = get_component(color, 0, j);
            keys.alphas[i][j % 2] = get_component(alpha, 0, j % 2);
        }
    }
    return keys;
}

static gradient_keys read_serialized_gradient(sl_arena *arena, const sl_json *value) {
    gradient_keys keys = {
        .mode = sl_shadergraph_get_int(value, "m_Mode", 0),
        .color_count = sl_shadergraph_get_int(value, "m_NumColorKeys", 0),
        .alpha_count = sl_shadergraph_get_int(value, "m_NumAlphaKeys", 0),
    };
    for (int i = 0; i < MAX_GRADIENT_KEYS; i++) {
        const sl_json *color = sl_json_find_member(value, sl_format(arena, "key%d", i));
        for (int j = 0; j < 3; j++) {
            keys.colors[i][j] = get_component(color, 0, j);
        }
        keys.colors[i][3] = sl_shadergraph_get_number(value, sl_format(arena, "ctime%d", i), 0) /
                            GRADIENT_TIME_SCALE;
        keys.alphas[i][0] = get_component(color, 0, 3);
        keys.alphas[i][1] = sl_shadergraph_get_number(value, sl_format(arena, "atime%d", i), 0) /
                            GRADIENT_TIME_SCALE;
    }
    return keys;
}

static void append_gradient_key(sl_buf *text, const double *components, int component_count,
                                bool is_used) {
    if (!is_used) {
        sl_buf_add(text, ", 0");
        return;
    }
    sl_buf_printf(text, ", float%d(", component_count);
    for (int i = 0; i < component_count; i++) {
        sl_buf_add(text, sl_graph_format_number(text->arena, components[i]));
        sl_buf_add(text, i + 1 < component_count ? ", " : ")");
    }
}

const char *sl_graph_format_gradient(sl_arena *arena, const sl_json *object) {
    gradient_keys keys =
        sl_json_find_member(object, "m_SerializableColorKeys")
            ? read_gradient_node(object)
            : read_serialized_gradient(arena, sl_json_find_member(object, "m_Value"));
    sl_buf text = {.arena = arena};
    sl_buf_printf(&text, "NewGradient(%d, %d, %d", keys.mode,
                  SL_MIN(keys.color_count, MAX_GRADIENT_KEYS),
                  SL_MIN(keys.alpha_count, MAX_GRADIENT_KEYS));
    for (int i = 0; i < MAX_GRADIENT_KEYS; i++) {
        append_gradient_key(&text, keys.colors[i], 4, i < keys.color_count);
    }
    for (int i = 0; i < MAX_GRADIENT_KEYS; i++) {
        append_gradient_key(&text, keys.alphas[i], 2, i < keys.alpha_count);
    }
    sl_buf_add_char(&text, ')');
    return sl_buf_to_str(&text).data;
}
