/* outline.h: a shader's properties and keywords as the inspector's tree, and the rows of that tree
 * which a filter leaves visible. Needs no window. */
#pragma once

#include "viewer/inspector/controls.h"

/* Deeper groups are flattened. */
enum { SL_MAX_OUTLINE_DEPTH = 12 };

typedef enum sl_outline_kind {
    SL_OUTLINE_GROUP,
    SL_OUTLINE_PROPERTY,
    SL_OUTLINE_TEXTURE_PART, /* tiling, offset or a sampler setting of its parent */
    SL_OUTLINE_QUEUE,
    SL_OUTLINE_KEYWORD_SET,  /* one multi_compile or shader_feature line */
    SL_OUTLINE_KEYWORD_TEXT, /* all explicit keywords */
} sl_outline_kind;

/* Nodes are stored in pre-order. */
typedef struct sl_outline_node {
    sl_outline_kind kind;
    int depth;
    size_t end_index;      /* after its last descendant */
    const char *key;       /* identifies it across reloads */
    const sl_value *value; /* a property's; for a group, that of its checkbox, or NULL */
    sl_material_part part;
    sl_control control; /* for a keyword set, the choices are keywords, and "" is none */
    sl_str condition;   /* see sl_label_evaluate_condition */
    float space_before; /* in points */
    bool is_hidden, is_expanded_by_default;
    bool is_section; /* a group that ends where the next header starts */
    float height;    /* as last drawn, in points; 0 if it has not been drawn */
} sl_outline_node;

typedef struct sl_outline {
    sl_arena *arena;
    const sl_material *material;
    SL_LIST(sl_outline_node) nodes;
    sl_map values_by_name;
} sl_outline;

/* Lives in `arena`, and is valid until the material's shader changes. */
sl_outline *sl_outline_create(sl_arena *arena, const sl_material *material);

typedef struct sl_outline_filter {
    const char
        *query; /* words, each of which must start a word of a node's path or property name */
    bool changed_only, show_hidden;
    const sl_map *expansion_by_key; /* `const bool *`, for nodes that the user has toggled */
} sl_outline_filter;

typedef struct sl_outline_row {
    sl_outline_node *node;
    bool is_expandable, is_expanded;
} sl_outline_row;

typedef SL_LIST(sl_outline_row) sl_outline_rows;

sl_outline_rows sl_outline_list_rows(sl_arena *arena, const sl_outline *outline,
                                     const sl_outline_filter *filter);

/* Whether a texture's tiling, offset or sampler setting can be edited. */
bool sl_texture_part_is_editable(const sl_material *material, const sl_value *value,
                                 sl_material_part part);
