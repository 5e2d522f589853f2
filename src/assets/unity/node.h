/* node.h: the tree that text and binary assets are both read into. */
#pragma once

#include "base/diag.h"
#include "base/vector_math.h"

typedef struct sl_serialized_file sl_serialized_file;

typedef enum sl_unity_node_kind {
    SL_NODE_TEXT, /* any scalar of a text file, since GUIDs and hex can look like numbers */
    SL_NODE_BYTES,
    SL_NODE_INTEGER,
    SL_NODE_REAL,
    SL_NODE_MAP, /* keys may repeat */
    SL_NODE_LIST,
} sl_unity_node_kind;

typedef struct sl_unity_node {
    sl_unity_node_kind kind;
    uint32_t count;                 /* of children */
    uint32_t start, end;            /* of the value, in a text file's source */
    const sl_serialized_file *file; /* that it was written in; errors go to its `diags` */
    sl_str key;                     /* empty in a list */
    union {
        sl_str text; /* or bytes */
        int64_t integer;
        double real;
        struct sl_unity_node *children;
    };
} sl_unity_node;

typedef SL_LIST(sl_unity_node) sl_unity_nodes;

/* Real assets nest about a dozen deep. */
enum { SL_MAX_NODE_DEPTH = 64 };

sl_span sl_node_get_span(const sl_unity_node *node);

/* Everything below accepts NULL for `node`. A `path` is keys joined by dots; "" is `node` itself.
 * Fields come and go between Unity versions, so a missing one gives `default_value`, or nothing.
 * A field that should be a number and is not gives it too, with an error. */
const sl_unity_node *sl_node_find(const sl_unity_node *node, const char *path);
const sl_unity_node *sl_node_find_either(const sl_unity_node *node, const char *path,
                                         const char *older_path);
uint32_t sl_node_get_count(const sl_unity_node *node);
sl_str sl_node_get_text(const sl_unity_node *node, const char *path);
int64_t sl_node_get_integer(const sl_unity_node *node, const char *path, int64_t default_value);
float sl_node_get_float(const sl_unity_node *node, const char *path, float default_value);
bool sl_node_get_bool(const sl_unity_node *node, const char *path, bool default_value);
vec3s sl_node_get_vec3(const sl_unity_node *node, const char *path, vec3s default_value);
vec4s sl_node_get_vec4(const sl_unity_node *node, const char *path,
                       vec4s default_value); /* xyzw, or rgba */

mat4s sl_node_get_matrix(const sl_unity_node *node, const char *path); /* identity by default */

/* Four floats, or the packed bytes of a Color32. */
vec4s sl_node_get_color(const sl_unity_node *node, const char *path, vec4s default_value);

const sl_unity_node *sl_node_find_item(const sl_unity_node *list, int64_t index); /* or NULL */

/* An integer from 0 to `count` - 1. Unity writes -1 for "the default", which gives `default_value`.
 */
int sl_node_get_enum(const sl_unity_node *node, const char *path, size_t count, int default_value);

/* Raw bytes, which text files spell in hex. */
sl_str sl_node_get_bytes(sl_arena *arena, const sl_unity_node *node);

/* A copy of `root` with `value` at a prefab's property path, such as "m_Materials.Array.data[0]".
 * It shares whatever is unchanged. Like Unity, it ignores a path that leads nowhere. */
const sl_unity_node *sl_node_modify(sl_arena *arena, const sl_unity_node *root, sl_str path,
                                    const sl_unity_node *value);

/* The first child, and the one after `child`; NULL if there is none. */
const sl_unity_node *sl_node_get_first(const sl_unity_node *node);
const sl_unity_node *sl_node_get_next(const sl_unity_node *node, const sl_unity_node *child);

/* NOLINTBEGIN(bugprone-macro-parentheses): `child` is the name that the loop declares */
#define SL_EACH_CHILD(child, parent)                                                               \
    for (const sl_unity_node *child##_parent = (parent),                                           \
                             *child = sl_node_get_first(child##_parent);                           \
         child; child = sl_node_get_next(child##_parent, child))
/* NOLINTEND(bugprone-macro-parentheses) */
