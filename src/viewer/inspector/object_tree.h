/* object_tree.h: a scene's objects in tree order, for the Scene tab. Needs no window. */
#pragma once

#include "scene/scene.h"

typedef struct sl_object_tree_row {
    size_t object_index;
    int depth;
    bool has_children, is_expanded;
} sl_object_tree_row;

typedef SL_LIST(sl_object_tree_row) sl_object_tree_rows;

/* Lists each root, and the children of each object whose entry in `is_expanded` is set. If `query`
 * is not empty, lists instead the objects whose names contain it. */
sl_object_tree_rows sl_object_tree_list_rows(sl_arena *arena, const sl_scene *scene,
                                             const bool *is_expanded, const char *query);
