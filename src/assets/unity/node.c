#include "assets/unity/node.h"

#include "assets/unity/serialized_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MODIFIED_LIST = 4096 }; /* a renderer's materials or bones */

sl_span sl_node_get_span(const sl_unity_node *node) {
    const sl_source *source = node->file->source;
    return source->text.data ? (sl_span){source, node->start, node->end - node->start}
                             : (sl_span){.source = source};
}

uint32_t sl_node_get_count(const sl_unity_node *node) {
    return node ? node->count : 0;
}

const sl_unity_node *sl_node_get_first(const sl_unity_node *node) {
    return sl_node_get_count(node) ? node->children : NULL;
}

const sl_unity_node *sl_node_get_next(const sl_unity_node *node, const sl_unity_node *child) {
    return child + 1 < node->children + node->count ? child + 1 : NULL;
}

static const sl_unity_node *find_child(const sl_unity_node *node, sl_str key) {
    for (uint32_t i = 0; node->kind == SL_NODE_MAP && i < node->count; i++) {
        if (sl_str_equal(node->children[i].key, key)) {
            return &node->children[i];
        }
    }
    return NULL;
}

/* Takes the first key off `path`. */
static sl_str consume_key(sl_str *path) {
    const char *dot = memchr(path->data, '.', path->length);
    sl_str key = {path->data, dot ? (size_t)(dot - path->data) : path->length};
    size_t taken = key.length + (dot != NULL);
    *path = (sl_str){path->data + taken, path->length - taken};
    return key;
}

const sl_unity_node *sl_node_find(const sl_unity_node *node, const char *path) {
    for (sl_str rest = sl_str_from_cstring(path); node && rest.length;) {
        node = find_child(node, consume_key(&rest));
    }
    return node;
}

const sl_unity_node *sl_node_find_either(const sl_unity_node *node, const char *path,
                                         const char *older_path) {
    const sl_unity_node *found = sl_node_find(node, path);
    return found ? found : sl_node_find(node, older_path);
}

sl_str sl_node_get_text(const sl_unity_node *node, const char *path) {
    node = sl_node_find(node, path);
    return node && node->kind == SL_NODE_TEXT ? node->text : sl_str_from_cstring("");
}

static void report_bad_value(const sl_unity_node *node, const char *description) {
    sl_diag_error(node->file->diags, SL_E_BAD_VALUE, sl_node_get_span(node), "'%.*s' must be %s",
                  SL_STR_ARG(node->key), description);
}

/* float: DECIMAL | "0x" HEX_BITS ("(" DECIMAL ")")?
 * `text` is followed by a delimiter or a NUL, so the C library can read it in place. */
static bool parse_number(sl_str text, double *number) {
    char *end = NULL;
    if (sl_starts_with(text.data, "0x")) {
        uint32_t bits = (uint32_t)strtoull(text.data, &end, 16);
        float value;
        memcpy(&value, &bits, sizeof value);
        *number = value;
        return end == text.data + text.length || *end == '(';
    }
    *number = strtod(text.data, &end);
    return end == text.data + text.length;
}

static bool read_number(const sl_unity_node *node, double *number) {
    if (!node || (node->kind == SL_NODE_TEXT && !node->text.length)) {
        return false;
    }
    if (node->kind == SL_NODE_INTEGER || node->kind == SL_NODE_REAL) {
        *number = node->kind == SL_NODE_REAL ? node->real : (double)node->integer;
    } else if (node->kind != SL_NODE_TEXT || !parse_number(node->text, number)) {
        report_bad_value(node, "a number");
        return false;
    }
    if (isnan(*number)) {
        sl_diag_warning(node->file->diags, SL_E_BAD_VALUE, sl_node_get_span(node),
                        "'%.*s' is NaN; its default value is used", SL_STR_ARG(node->key));
    }
    return !isnan(*number);
}

int64_t sl_node_get_integer(const sl_unity_node *node, const char *path, int64_t default_value) {
    node = sl_node_find(node, path);
    double number;
    if (!read_number(node, &number)) {
        return default_value;
    }
    /* Ids need all 64 bits, which a double lacks. */
    if (node->kind == SL_NODE_REAL) {
        return (int64_t)fmax(INT32_MIN, fmin(number, INT32_MAX));
    }
    return node->kind == SL_NODE_INTEGER ? node->integer : strtoll(node->text.data, NULL, 10);
}

float sl_node_get_float(const sl_unity_node *node, const char *path, float default_value) {
    double number;
    bool found = read_number(sl_node_find(node, path), &number);
    return found ? (float)fmax(-FLT_MAX, fmin(number, FLT_MAX)) : default_value;
}

bool sl_node_get_bool(const sl_unity_node *node, const char *path, bool default_value) {
    return sl_node_get_integer(node, path, default_value) != 0;
}

int sl_node_get_enum(const sl_unity_node *node, const char *path, size_t count, int default_value) {
    int64_t value = sl_node_get_integer(node, path, -1);
    if (value >= (int64_t)count) {
        node = sl_node_find(node, path);
        sl_diag_error(node->file->diags, SL_E_UNKNOWN_VALUE, sl_node_get_span(node),
                      "'%.*s' is %lld, expected 0 to %zu", SL_STR_ARG(node->key), (long long)value,
                      count - 1);
    }
    return value >= 0 && value < (int64_t)count ? (int)value : default_value;
}

vec4s sl_node_get_vec4(const sl_unity_node *node, const char *path, vec4s default_value) {
    node = sl_node_find(node, path);
    const char *letters = sl_node_find(node, "r") ? "rgba" : "xyzw";
    for (size_t i = 0; i < 4; i++) {
        default_value.raw[i] =
            sl_node_get_float(node, (const char[]){letters[i], 0}, default_value.raw[i]);
    }
    return default_value;
}

vec3s sl_node_get_vec3(const sl_unity_node *node, const char *path, vec3s default_value) {
    return glms_vec3(sl_node_get_vec4(node, path, glms_vec4(default_value, 0)));
}

static int parse_hex_digit(char c) {
    int letter = (c | ' ') - 'a';
    return c >= '0' && c <= '9' ? c - '0' : letter >= 0 && letter < 6 ? letter + 10 : -1;
}

sl_str sl_node_get_bytes(sl_arena *arena, const sl_unity_node *node) {
    if (node && node->kind == SL_NODE_BYTES) {
        return node->text;
    }
    sl_str text = sl_node_get_text(node, "");
    char *bytes = sl_alloc(arena, text.length / 2 + 1, 1);
    for (size_t i = 0; i < text.length / 2; i++) {
        int high = parse_hex_digit(text.data[2 * i]);
        int low = parse_hex_digit(text.data[2 * i + 1]);
        if (high < 0 || low < 0) {
            report_bad_value(node, "hexadecimal digits");
            return sl_str_from_cstring("");
        }
        bytes[i] = (char)(high << 4 | low);
    }
    return (sl_str){bytes, text.length / 2};
}

/* Gives `node` children of its own. Unity fills a list that grows with its last item. */
static void copy_children(sl_arena *arena, sl_unity_node *node, uint32_t count) {
    sl_unity_node *children = SL_NEW_ARRAY(arena, sl_unity_node, count);
    sl_unity_node filler = {.kind = SL_NODE_MAP, .file = node->file};
    for (uint32_t i = 0; i < count; i++) {
        children[i] = filler = i < node->count ? node->children[i] : filler;
    }
    node->children = children;
    node->count = count;
}

/* Follows "Array.data[N]" to an item, or obeys "Array.size" and gives NULL. */
static sl_unity_node *step_into_list(sl_arena *arena, sl_unity_node *list, sl_str *path,
                                     const sl_unity_node *value) {
    static const char item[] = "data[";
    sl_str key =
        sl_str_is(consume_key(path), "Array") ? consume_key(path) : sl_str_from_cstring("");
    if (sl_str_is(key, "size")) {
        int size = sl_node_get_enum(value, "", MAX_MODIFIED_LIST + 1, (int)list->count);
        copy_children(arena, list, (uint32_t)size);
    } else if (key.length > strlen(item) && sl_starts_with(key.data, item)) {
        unsigned long index = strtoul(key.data + strlen(item), NULL, 10);
        copy_children(arena, list, list->count);
        return index < list->count ? &list->children[index] : NULL;
    }
    return NULL;
}

static sl_unity_node *step_into_map(sl_arena *arena, sl_unity_node *map, sl_str *path) {
    sl_str key = consume_key(path);
    const sl_unity_node *child = find_child(map, key);
    /* A field that is missing was added to Unity after the prefab was saved. */
    uint32_t index = child ? (uint32_t)(child - map->children) : map->count;
    copy_children(arena, map, map->count + !child);
    if (!child) {
        map->children[index] = (sl_unity_node){.kind = SL_NODE_MAP, .file = map->file, .key = key};
    }
    return &map->children[index];
}

const sl_unity_node *sl_node_modify(sl_arena *arena, const sl_unity_node *root, sl_str path,
                                    const sl_unity_node *value) {
    sl_unity_node *copy = sl_copy(arena, root, 1, sizeof *root);
    sl_unity_node *node = path.length ? copy : NULL;
    while (node && path.length) {
        node = node->kind == SL_NODE_LIST  ? step_into_list(arena, node, &path, value)
               : node->kind == SL_NODE_MAP ? step_into_map(arena, node, &path)
                                           : NULL;
    }
    if (node) {
        sl_str key = node->key;
        *node = *value;
        node->key = key;
    }
    return copy;
}

mat4s sl_node_get_matrix(const sl_unity_node *node, const char *path) {
    node = sl_node_find(node, path);
    mat4s matrix;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            const char key[] = {'e', (char)('0' + row), (char)('0' + column), 0};
            matrix.raw[column][row] = sl_node_get_float(node, key, row == column);
        }
    }
    return matrix;
}

vec4s sl_node_get_color(const sl_unity_node *node, const char *path, vec4s default_value) {
    node = sl_node_find(node, path);
    if (!sl_node_find(node, "rgba")) {
        return sl_node_get_vec4(node, "", default_value);
    }
    uint32_t bits = (uint32_t)sl_node_get_integer(node, "rgba", 0);
    vec4s color;
    for (int i = 0; i < 4; i++) {
        color.raw[i] = (float)(bits >> (8 * i) & UINT8_MAX) / UINT8_MAX;
    }
    return color;
}

const sl_unity_node *sl_node_find_item(const sl_unity_node *list, int64_t index) {
    return index >= 0 && index < sl_node_get_count(list) ? &list->children[index] : NULL;
}
