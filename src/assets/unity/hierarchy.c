#include "assets/unity/hierarchy.h"

enum { MAX_DEPTH = 1024 }; /* a rope of bones may be a few hundred deep */

/* The classes that other components look up. Linking a component parses it. */
static bool is_linked(sl_unity_class class) {
    return class == SL_CLASS_MESH_FILTER || class == SL_CLASS_SKYBOX || class == SL_CLASS_GRID ||
           class == SL_CLASS_TILEMAP || class == SL_CLASS_SORTING_GROUP;
}

void sl_hierarchy_link(const sl_entities *entities) {
    for (size_t i = 0; i < entities->count; i++) {
        sl_entity *component = entities->items[i];
        if (component->is_removed ||
            !(sl_entity_is_transform(component) || is_linked(component->asset->class))) {
            continue;
        }
        sl_entity *object = sl_entity_resolve_field(component, "m_GameObject");
        if (object && sl_entity_is_transform(component)) {
            object->transform = component;
        } else if (object) {
            component->next_component = object->first_component;
            object->first_component = component;
        }
    }
}

sl_entity *sl_hierarchy_find_component(const sl_hierarchy_node *node, sl_unity_class class) {
    sl_entity *component = node->object ? node->object->first_component : NULL;
    while (component && component->asset->class != class) {
        component = component->next_component;
    }
    return component;
}

sl_entity *sl_hierarchy_find_script(const sl_hierarchy_node *node, const char *script_guid) {
    SL_EACH_CHILD(item, sl_node_find(sl_entity_get_fields(node->object), "m_Component")) {
        sl_entity *script = sl_hierarchy_resolve_script(node, item);
        if (sl_str_is(sl_node_get_text(sl_entity_get_fields(script), "m_Script.guid"),
                      script_guid)) {
            return script;
        }
    }
    return NULL;
}

sl_entity *sl_hierarchy_resolve_script(const sl_hierarchy_node *node, const sl_unity_node *item) {
    /* The reference is the item's last field: `component`, `second` or one named by the class. */
    const sl_unity_node *reference = sl_node_find_item(item, (int64_t)sl_node_get_count(item) - 1);
    sl_entity *script = sl_entity_resolve(node->object, reference);
    bool is_enabled = script && script->asset->class == SL_CLASS_SCRIPT && !script->is_removed &&
                      sl_node_get_bool(sl_entity_get_fields(script), "m_Enabled", true);
    return is_enabled ? script : NULL;
}

static sl_transform read_local(const sl_unity_node *fields) {
    sl_transform local = sl_transform_identity();
    local.position = sl_node_get_vec3(fields, "m_LocalPosition", local.position);
    local.scale = sl_node_get_vec3(fields, "m_LocalScale", local.scale);
    vec4s q = sl_node_get_vec4(fields, "m_LocalRotation", (vec4s){{0, 0, 0, 1}});
    local.rotation = glms_quat_normalize(glms_quat_init(q.x, q.y, q.z, q.w));
    return local;
}

/* `climbed` is how many descendants are waiting for it. A placement is inactive until finished. */
static sl_hierarchy_node *get_or_create_node(sl_project *project, sl_entity *transform,
                                             int descendant_count) {
    if (transform->placement) {
        if (transform->placement->depth < 0) {
            sl_diag_error(project->diags, SL_E_CYCLE,
                          sl_node_get_span(sl_entity_get_fields(transform)),
                          "'%s' is its own ancestor",
                          sl_hierarchy_get_name(project->arena, transform->placement));
        }
        return transform->placement;
    }
    sl_hierarchy_node *p = transform->placement = SL_NEW(project->arena, sl_hierarchy_node);
    *p = (sl_hierarchy_node){.object = sl_entity_resolve_field(transform, "m_GameObject"),
                             .local = read_local(sl_entity_get_fields(transform)),
                             .depth = -1,
                             .index = -1};
    sl_entity *parent_transform = sl_entity_find_parent(transform);
    p->parent = parent_transform && descendant_count < MAX_DEPTH
                    ? get_or_create_node(project, parent_transform, descendant_count + 1)
                    : NULL;
    p->depth = p->parent ? p->parent->depth + 1 : 0;
    bool too_deep = descendant_count >= MAX_DEPTH || p->depth > MAX_DEPTH;
    if (too_deep) {
        sl_diag_error(project->diags, SL_E_LIMIT, SL_FILE_SPAN(project->path),
                      "the object hierarchy is deeper than the limit of %d", MAX_DEPTH);
    }
    p->world = sl_transform_to_matrix(&p->local, 0);
    p->rotation = p->local.rotation;
    if (p->parent) {
        p->world = glms_mat4_mul(p->parent->world, p->world);
        p->rotation = glms_quat_mul(p->parent->rotation, p->rotation);
    }
    p->active = !too_deep && (!p->parent || p->parent->active) && !transform->is_removed &&
                p->object && !p->object->is_removed &&
                sl_node_get_bool(sl_entity_get_fields(p->object), "m_IsActive", true);
    return p;
}

sl_hierarchy_node *sl_hierarchy_find_node(sl_project *project, sl_entity *component) {
    if (component && !sl_entity_is_transform(component)) {
        const sl_entity *object = sl_entity_resolve_field(component, "m_GameObject");
        component = object ? object->transform : NULL;
    }
    return component ? get_or_create_node(project, component, 0) : NULL;
}

sl_hierarchy_node *sl_hierarchy_find_active_node(sl_project *project, sl_entity *component) {
    bool enabled =
        !component->is_removed && sl_node_get_bool(sl_entity_get_fields(component), "m_Enabled", 1);
    sl_hierarchy_node *placement = enabled ? sl_hierarchy_find_node(project, component) : NULL;
    return placement && placement->active ? placement : NULL;
}

const char *sl_hierarchy_get_name(sl_arena *arena, const sl_hierarchy_node *placement) {
    return sl_str_copy(arena, sl_node_get_text(sl_entity_get_fields(placement->object), "m_Name"));
}

sl_transform sl_hierarchy_get_world_transform(const sl_hierarchy_node *placement) {
    sl_transform transform = sl_transform_identity();
    transform.position = glms_vec3(placement->world.col[3]);
    transform.rotation = placement->rotation;
    return transform;
}
