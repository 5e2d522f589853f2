/* Sorting layers and sorting groups. The renderer sorts by one integer, so each object gets its
 * rank among the scene's renderers. */
#include "assets/unity/scene_reader.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_GROUP_DEPTH = 8, KEYS_PER_LEVEL = 4 };

/* From the outermost group to the renderer: layer, order, and for a group its depth and identity.
 */
typedef struct sort_entry {
    double keys[(MAX_GROUP_DEPTH + 1) * KEYS_PER_LEVEL];
    size_t key_count;
    int object_index;
} sort_entry;

static int compare_entries(const void *a, const void *b) {
    const sort_entry *first = a;
    const sort_entry *second = b;
    for (size_t i = 0; i < SL_MIN(first->key_count, second->key_count); i++) {
        if (first->keys[i] != second->keys[i]) {
            return first->keys[i] < second->keys[i] ? -1 : 1;
        }
    }
    return (first->key_count > second->key_count) - (first->key_count < second->key_count);
}

/* An unknown layer is the default one, whose id is 0. */
static double find_layer_index(const sl_unity_node *layers, uint32_t id) {
    SL_EACH_CHILD(layer, layers) {
        if ((uint32_t)sl_node_get_integer(layer, "uniqueID", 0) == id) {
            return (double)(layer - layers->children);
        }
    }
    return id ? find_layer_index(layers, 0) : 0;
}

static void add_keys(sort_entry *entry, const sl_unity_node *layers, const sl_unity_node *fields) {
    entry->keys[entry->key_count++] =
        find_layer_index(layers, (uint32_t)sl_node_get_integer(fields, "m_SortingLayerID", 0));
    entry->keys[entry->key_count++] = (double)sl_node_get_integer(fields, "m_SortingOrder", 0);
}

/* A mask's range excludes its back layer and order, and includes the front ones. */
static void add_mask_keys(sort_entry *entry, const sl_unity_node *layers,
                          const sl_unity_node *fields, sl_mask_draw draw) {
    bool is_end = draw == SL_MASK_DRAW_END;
    uint32_t layer_id = (uint32_t)sl_node_get_integer(
        fields, is_end ? "m_FrontSortingLayerID" : "m_BackSortingLayerID", 0);
    entry->keys[entry->key_count++] = sl_node_get_bool(fields, "m_IsCustomRangeActive", false)
                                          ? find_layer_index(layers, layer_id)
                                      : is_end ? INFINITY
                                               : -INFINITY;
    entry->keys[entry->key_count++] =
        (double)sl_node_get_integer(fields, is_end ? "m_FrontSortingOrder" : "m_BackSortingOrder",
                                    0) +
        0.5;
}

static sl_entity *find_group(const sl_hierarchy_node *node) {
    sl_entity *group = sl_hierarchy_find_component(node, SL_CLASS_SORTING_GROUP);
    return group && sl_node_get_bool(sl_entity_get_fields(group), "m_Enabled", true) ? group : NULL;
}

static void add_group_keys(const sl_unity_reader *r, sort_entry *entry, const sl_unity_node *layers,
                           const sl_hierarchy_node *node) {
    sl_entity *group = find_group(node);
    const sl_unity_node *fields = sl_entity_get_fields(group);
    if (node->parent && !sl_node_get_bool(fields, "m_SortAtRoot", false)) {
        add_group_keys(r, entry, layers, node->parent);
    }
    if (group && entry->key_count < MAX_GROUP_DEPTH * KEYS_PER_LEVEL) {
        vec3s forward = glms_quat_rotatev(r->scene->camera.transform.rotation, (vec3s){{0, 0, 1}});
        float depth = glms_vec3_dot(forward, glms_vec3(node->world.col[3]));
        add_keys(entry, layers, fields);
        entry->keys[entry->key_count++] = isfinite(depth) ? -depth : 0;
        entry->keys[entry->key_count++] = node->index;
    }
}

static bool uses_layers_or_groups(const sl_unity_reader *r) {
    for (size_t i = 0; i < r->entities.count; i++) {
        sl_unity_class class = r->entities.items[i]->asset->class;
        if (class == SL_CLASS_SORTING_GROUP || class == SL_CLASS_SPRITE_MASK) {
            return true;
        }
    }
    for (size_t i = 0; i < r->renderers.count; i++) {
        if (sl_node_get_integer(sl_entity_get_fields(r->renderers.items[i].entity),
                                "m_SortingLayerID", 0)) {
            return true;
        }
    }
    return false;
}

void sl_unity_apply_sorting(sl_unity_reader *r) {
    if (!r->renderers.count || !uses_layers_or_groups(r)) {
        return;
    }
    const sl_unity_node *layers = sl_node_find(
        sl_settings_load(r->project, "TagManager", SL_CLASS_TAG_MANAGER), "m_SortingLayers");
    sort_entry *entries = SL_NEW_ARRAY(r->project->arena, sort_entry, r->renderers.count);
    for (size_t i = 0; i < r->renderers.count; i++) {
        const sl_unity_renderer *renderer = &r->renderers.items[i];
        entries[i].object_index = renderer->object_index;
        add_group_keys(r, &entries[i], layers, renderer->node);
        const sl_unity_node *fields = sl_entity_get_fields(renderer->entity);
        if (renderer->mask_draw) {
            add_mask_keys(&entries[i], layers, fields, renderer->mask_draw);
        } else {
            add_keys(&entries[i], layers, fields);
        }
        /* The second draw of a mask follows the first even if its range is empty. */
        if (renderer->mask_draw == SL_MASK_DRAW_END &&
            compare_entries(&entries[i], &entries[i - 1]) <= 0) {
            memcpy(entries[i].keys, entries[i - 1].keys, sizeof entries[i].keys);
            entries[i].keys[entries[i].key_count - 1] += 0.25;
        }
    }
    qsort(entries, r->renderers.count, sizeof *entries, compare_entries);
    int rank = 0;
    for (size_t i = 0; i < r->renderers.count; i++) {
        rank += i > 0 && compare_entries(&entries[i - 1], &entries[i]) != 0;
        r->scene->objects.items[entries[i].object_index].sorting_order = rank;
    }
}
