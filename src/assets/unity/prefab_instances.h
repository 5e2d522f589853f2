/* prefab_instances.h: a scene's objects, with every prefab instance expanded and modified. */
#pragma once

#include "assets/unity/project.h"

/* One use of a file: the scene itself, or an instance of a prefab or model. */
typedef struct sl_prefab_scope sl_prefab_scope;

typedef struct sl_hierarchy_node sl_hierarchy_node;

/* One of a file's objects, in one scope. */
typedef struct sl_entity {
    sl_unity_object *asset;
    sl_prefab_scope *scope;
    const sl_unity_node *modified;   /* use sl_entity_get_fields */
    struct sl_entity *source_entity; /* what a stripped object refers to */
    sl_prefab_scope *instance;       /* what a prefab record was expanded to */
    bool is_removed;                 /* stripped, or removed from its instance */
    /* hierarchy.h fills these in: a GameObject's Transform and other components, and a
     * Transform's node. */
    struct sl_entity *transform, *first_component, *next_component;
    sl_hierarchy_node *placement;
    const sl_unity_node *baked_data; /* its item in the scene's LightingData; or NULL */
} sl_entity;

typedef SL_LIST(sl_entity *) sl_entities;

/* Appends the objects of `scene` and of its instances. False if a limit stopped it. */
bool sl_prefab_expand_instances(sl_project *project, sl_serialized_file *scene,
                                sl_entities *entities);

const sl_unity_node *sl_entity_get_fields(sl_entity *entity); /* accepts NULL */

/* The object `object_id` of the scope's instance `instance_id`, or of the scope itself if that is
 * 0; NULL if there is none. */
sl_entity *sl_prefab_find_entity(const sl_prefab_scope *scope, int64_t instance_id,
                                 int64_t object_id);

/* What a reference among `holder`'s fields leads to; NULL if it is null or leads nowhere. */
sl_entity *sl_entity_resolve(const sl_entity *holder, const sl_unity_node *reference);
sl_entity *sl_entity_resolve_field(sl_entity *holder, const char *path);

bool sl_entity_is_transform(const sl_entity *entity);

/* A Transform's, across the borders of instances; NULL at the top. */
sl_entity *sl_entity_find_parent(sl_entity *transform);
