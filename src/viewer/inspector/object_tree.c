#include "viewer/inspector/object_tree.h"

#include <string.h>

static sl_object_tree_rows list_matches(sl_arena *arena, const sl_scene *scene, const char *query) {
    sl_object_tree_rows rows = {0};
    for (size_t i = 0; i < scene->objects.count; i++) {
        const char *name = scene->objects.items[i].name;
        if (name && strcasestr(name, query)) {
            SL_PUSH(arena, &rows, (sl_object_tree_row){i});
        }
    }
    return rows;
}

sl_object_tree_rows sl_object_tree_list_rows(sl_arena *arena, const sl_scene *scene,
                                             const bool *is_expanded, const char *query) {
    if (*query) {
        return list_matches(arena, scene, query);
    }
    /* Links are indices plus 1, so that 0 is both "none" and the parent of the roots. */
    const sl_object *objects = scene->objects.items;
    size_t *first_child = SL_NEW_ARRAY(arena, size_t, scene->objects.count + 1);
    size_t *next_sibling = SL_NEW_ARRAY(arena, size_t, scene->objects.count + 1);
    for (size_t link = scene->objects.count; link; link--) {
        next_sibling[link] = first_child[objects[link - 1].parent + 1];
        first_child[objects[link - 1].parent + 1] = link;
    }
    sl_object_tree_rows rows = {0};
    int depth = 0;
    for (size_t link = first_child[0]; link;) {
        sl_object_tree_row row = {link - 1, depth, first_child[link] != 0, is_expanded[link - 1]};
        SL_PUSH(arena, &rows, row);
        if (row.has_children && row.is_expanded) {
            link = first_child[link];
            depth++;
            continue;
        }
        for (; link && !next_sibling[link]; depth--) {
            link = (size_t)objects[link - 1].parent + 1;
        }
        link = link ? next_sibling[link] : 0;
    }
    return rows;
}
