#include "assets/unity/prefab_instances.h"

enum {
    MAX_PREFAB_DEPTH = 64,
    MAX_ENTITIES = 2000000,  /* objects and components; a large game's scene has 200,000 */
    MAX_SEARCHES = 20000000, /* of nested instances, for the targets of modifications */
};

typedef struct expansion {
    sl_project *project;
    sl_entities *entities;
    size_t entity_count, searches;
    bool stopped;
} expansion;

struct sl_prefab_scope {
    expansion *expansion;
    sl_serialized_file *file;
    sl_entity *entities; /* one for each of the file's assets */
    sl_entity *record;   /* the PrefabInstance that made it; NULL for the scene */
    SL_LIST(sl_prefab_scope *) nested;
    int depth;
};

const sl_unity_node *sl_entity_get_fields(sl_entity *entity) {
    return !entity            ? NULL
           : entity->modified ? entity->modified
                              : sl_unity_object_get_fields(entity->asset);
}

static void stop(expansion *e, sl_span at, const char *what, int limit) {
    if (!e->stopped) {
        sl_diag_error(e->project->diags, SL_E_LIMIT, at, "the scene exceeds the limit of %d %s",
                      limit, what);
    }
    e->stopped = true;
}

static sl_entity *find_local_entity(const sl_prefab_scope *scope, int64_t id) {
    const sl_unity_object *asset = sl_serialized_file_find_object(scope->file, id);
    return asset ? &scope->entities[asset - scope->file->assets.items] : NULL;
}

/* An object of a nested instance has the XOR of its own id and the instance's, less the sign. */
static sl_entity *find_entity(const sl_prefab_scope *scope, int64_t id) {
    sl_entity *found = find_local_entity(scope, id);
    found = found ? found : find_local_entity(scope, id ^ INT64_MIN);
    if (found) {
        return found->source_entity ? found->source_entity : found;
    }
    expansion *e = scope->expansion;
    for (size_t i = 0; scope->record && !found && i < scope->nested.count && !e->stopped; i++) {
        const sl_prefab_scope *nested = scope->nested.items[i];
        found = find_entity(nested, id ^ nested->record->asset->id);
        if (++e->searches > MAX_SEARCHES) {
            stop(e, SL_FILE_SPAN(scope->file->path), "searches of nested prefabs", MAX_SEARCHES);
        }
    }
    return found;
}

sl_entity *sl_prefab_find_entity(const sl_prefab_scope *scope, int64_t instance_id,
                                 int64_t object_id) {
    if (instance_id) {
        const sl_entity *record = find_local_entity(scope, instance_id);
        scope = record ? record->instance : NULL;
    }
    return scope ? find_entity(scope, object_id) : NULL;
}

sl_entity *sl_entity_resolve(const sl_entity *holder, const sl_unity_node *reference) {
    int64_t id = sl_node_get_integer(reference, "fileID", 0);
    if (!id || sl_node_get_text(reference, "guid").length) {
        return NULL;
    }
    /* A modification's reference counts in the file that makes the modification. */
    const sl_prefab_scope *scope = holder->scope;
    while (scope->record && scope->file != reference->file) {
        scope = scope->record->scope;
    }
    return find_entity(scope, id);
}

sl_entity *sl_entity_resolve_field(sl_entity *holder, const char *path) {
    return sl_entity_resolve(holder, sl_node_find(sl_entity_get_fields(holder), path));
}

bool sl_entity_is_transform(const sl_entity *entity) {
    return entity->asset->class == SL_CLASS_TRANSFORM ||
           entity->asset->class == SL_CLASS_RECT_TRANSFORM;
}

sl_entity *sl_entity_find_parent(sl_entity *transform) {
    sl_entity *parent = sl_entity_resolve_field(transform, "m_Father");
    for (sl_entity *record = transform->scope->record; !parent && record;
         record = record->scope->record) {
        parent = sl_entity_resolve_field(record, "m_Modification.m_TransformParent");
    }
    return parent;
}

/* Scripts and particle systems are most of a scene's text, so they are parsed only on request. */
static bool is_read(sl_unity_class class) {
    return class != SL_CLASS_SCRIPT && class != SL_CLASS_PARTICLE_SYSTEM &&
           class != SL_CLASS_MESH && class != SL_CLASS_PREFAB;
}

static sl_entity *find_target(const sl_prefab_scope *instance, const sl_unity_node *reference) {
    int64_t id = sl_node_get_integer(reference, "fileID", 0);
    return id ? find_entity(instance, id) : NULL;
}

static bool is_modifiable(const sl_entity *target, const sl_unity_node *change) {

    return is_read(target->asset->class) ||
           (target->asset->class == SL_CLASS_SCRIPT &&

            sl_str_is(sl_node_get_text(change, "propertyPath"), "m_Enabled"));
}

static void apply_modifications(expansion *e, const sl_prefab_scope *instance) {
    static const char *const removals[] = {"m_RemovedComponents", "m_RemovedGameObjects"};
    const sl_unity_node *changes =
        sl_node_find(sl_entity_get_fields(instance->record), "m_Modification");
    SL_EACH_CHILD(change, sl_node_find(changes, "m_Modifications")) {
        sl_entity *target = find_target(instance, sl_node_find(change, "target"));
        bool is_reference = !sl_node_get_text(change, "value").length;
        const sl_unity_node *value =
            sl_node_find(change, is_reference ? "objectReference" : "value");
        if (target && value && is_modifiable(target, change) && !e->stopped) {
            target->modified = sl_node_modify(e->project->arena, sl_entity_get_fields(target),
                                              sl_node_get_text(change, "propertyPath"), value);
            e->stopped = sl_serialized_file_exceeds_memory_limit(change->file, 0);
        }
    }
    for (size_t i = 0; i < SL_COUNT(removals); i++) {
        SL_EACH_CHILD(reference, sl_node_find(changes, removals[i])) {
            sl_entity *target = find_target(instance, reference);
            if (target) {
                target->is_removed = true;
            }
        }
    }
}

/* The id, in the prefab, of the object that `entity` stands for or copies; 0 if there is none. */
static int64_t get_source_id(sl_entity *entity, sl_entity **record) {
    const sl_unity_node *fields =
        is_read(entity->asset->class) ? sl_entity_get_fields(entity) : NULL;
    const sl_unity_node *link = sl_node_find_either(fields, "m_PrefabInstance", "m_PrefabInternal");
    *record = find_local_entity(entity->scope, sl_node_get_integer(link, "fileID", 0));
    const sl_unity_node *source =
        sl_node_find_either(fields, "m_CorrespondingSourceObject", "m_PrefabParentObject");
    return *record ? sl_node_get_integer(source, "fileID", 0) : 0;
}

static sl_prefab_scope *expand(expansion *e, sl_serialized_file *file, sl_entity *record);

/* Unity 4 also saved whole copies of an instance's objects. They have what its importer made of a
 * model, and outlive a deleted prefab, but go stale when the prefab changes. */
static bool prefers_copies(const expansion *e, const sl_unity_node *source) {
    const char *path =
        sl_guid_index_find(sl_project_get_guid_index(e->project), sl_node_get_text(source, "guid"),
                           SL_KIND_PREFAB, e->project->path);
    return !path || !sl_path_exists(path) ||
           sl_asset_kind_from_path(sl_str_from_cstring(path)) != SL_KIND_PREFAB;
}

static const char *describe_source(sl_arena *arena, const sl_unity_node *fields) {
    SL_EACH_CHILD(change, sl_node_find(fields, "m_Modification.m_Modifications")) {
        if (sl_str_is(sl_node_get_text(change, "propertyPath"), "m_Name")) {
            return sl_format(arena, "the prefab of '%.*s'",
                             SL_STR_ARG(sl_node_get_text(change, "value")));
        }
    }
    return "the prefab of this instance";
}

static void instantiate(expansion *e, sl_entity *record, bool has_copies) {
    const sl_unity_node *fields = sl_entity_get_fields(record);
    const sl_unity_node *node = sl_node_find_either(fields, "m_SourcePrefab", "m_ParentPrefab");
    if (!node || (has_copies && prefers_copies(e, node))) {
        return;
    }
    sl_unity_reference source = sl_project_resolve(e->project, node, SL_KIND_PREFAB,
                                                   describe_source(e->project->arena, fields));
    sl_serialized_file *file =
        source.path ? sl_project_load_file(e->project, source.path, source.at) : NULL;
    for (const sl_entity *outer = record; file && outer; outer = outer->scope->record) {
        if (outer->scope->file == file) {
            sl_diag_error(e->project->diags, SL_E_CYCLE, source.at,
                          "the prefab '%s' contains itself", source.path);
            e->stopped = true;
        }
    }
    if (file && record->scope->depth >= MAX_PREFAB_DEPTH) {
        stop(e, source.at, "levels of nested prefabs", MAX_PREFAB_DEPTH);
    }
    record->instance = file && !e->stopped ? expand(e, file, record) : NULL;
    if (record->instance) {
        SL_PUSH(e->project->arena, &record->scope->nested, record->instance);
        apply_modifications(e, record->instance);
    }
}

static void expand_instances(expansion *e, sl_prefab_scope *scope) {
    size_t count = scope->file->assets.count;
    bool *has_copies = SL_NEW_ARRAY(e->project->arena, bool, count);
    bool has_any_copies = false;
    sl_entity *record = NULL;
    for (sl_entity *entity = scope->entities; entity < scope->entities + count; entity++) {
        if (sl_entity_is_transform(entity) && get_source_id(entity, &record) &&
            sl_node_find(sl_entity_get_fields(entity), "m_Father")) {
            has_copies[record - scope->entities] = has_any_copies = true;
        }
    }
    for (size_t i = 0; i < count && !e->stopped; i++) {
        if (scope->entities[i].asset->class == SL_CLASS_PREFAB) {
            instantiate(e, &scope->entities[i], has_copies[i]);
        }
    }
    for (sl_entity *entity = scope->entities; entity < scope->entities + count; entity++) {
        int64_t id = entity->asset->stripped || has_any_copies ? get_source_id(entity, &record) : 0;
        entity->source_entity = id && record->instance ? find_entity(record->instance, id) : NULL;
        entity->is_removed = entity->asset->stripped ||
                             (id && (record->instance || !has_copies[record - scope->entities]));
    }
}

static sl_prefab_scope *expand(expansion *e, sl_serialized_file *file, sl_entity *record) {
    sl_arena *arena = e->project->arena;
    e->entity_count += file->assets.count + 1;
    if (e->entity_count > MAX_ENTITIES) {
        stop(e, SL_FILE_SPAN(e->project->path), "objects and components", MAX_ENTITIES);
    }
    e->stopped = e->stopped || sl_serialized_file_exceeds_memory_limit(file, 0);
    if (e->stopped) {
        return NULL;
    }
    sl_prefab_scope *scope = SL_NEW(arena, sl_prefab_scope);
    *scope = (sl_prefab_scope){.expansion = e,
                               .file = file,
                               .entities = SL_NEW_ARRAY(arena, sl_entity, file->assets.count),
                               .record = record,
                               .depth = record ? record->scope->depth + 1 : 0};
    for (size_t i = 0; i < file->assets.count; i++) {
        scope->entities[i] = (sl_entity){.asset = &file->assets.items[i], .scope = scope};
        SL_PUSH(arena, e->entities, &scope->entities[i]);
    }
    if (sl_serialized_file_find_class(file, SL_CLASS_PREFAB)) {
        expand_instances(e, scope);
    }
    return scope;
}

bool sl_prefab_expand_instances(sl_project *project, sl_serialized_file *scene,
                                sl_entities *entities) {
    expansion *e = SL_NEW(project->arena, expansion); /* scopes keep it, to count later searches */
    *e = (expansion){.project = project, .entities = entities};
    expand(e, scene, NULL);
    return !e->stopped;
}
