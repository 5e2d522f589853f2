/* hierarchy.h: where each of a scene's objects is, and whether it is active. */
#pragma once

#include "assets/unity/prefab_instances.h"

struct sl_hierarchy_node {
    sl_hierarchy_node *parent; /* or NULL */
    sl_entity *object;         /* the GameObject; NULL if the file is corrupt */
    sl_transform local;
    mat4s world;
    versors rotation; /* in the world, and free of the shear that `world` may have */
    bool active;      /* it and all its ancestors are */
    int depth;
    int index; /* of the scene's object for it; -1 until it has one */
};

/* Gives GameObjects their components. Call it before the rest. */
void sl_hierarchy_link(const sl_entities *entities);

/* A MeshFilter, Skybox, Grid, Tilemap or SortingGroup of the node's object; or NULL. */
sl_entity *sl_hierarchy_find_component(const sl_hierarchy_node *node, sl_unity_class class);

/* The enabled MonoBehaviour of the node's object whose script has that GUID; or NULL. */
sl_entity *sl_hierarchy_find_script(const sl_hierarchy_node *node, const char *script_guid);

/* The enabled MonoBehaviour that an item of the object's m_Component refers to; or NULL. */
sl_entity *sl_hierarchy_resolve_script(const sl_hierarchy_node *node, const sl_unity_node *item);

/* Of a Transform, or of the object that has any other component. NULL if there is no such. */
sl_hierarchy_node *sl_hierarchy_find_node(sl_project *project, sl_entity *component);

/* The same, but NULL too if the component is disabled or its object is not active. */
sl_hierarchy_node *sl_hierarchy_find_active_node(sl_project *project, sl_entity *component);

const char *sl_hierarchy_get_name(sl_arena *arena, const sl_hierarchy_node *placement);

/* For a camera or light, which has no parent and no scale. */
sl_transform sl_hierarchy_get_world_transform(const sl_hierarchy_node *placement);
