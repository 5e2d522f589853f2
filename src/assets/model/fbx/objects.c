#include "assets/model/fbx/objects.h"

#include <string.h>

bool sl_fbx_is_within_limits(const sl_fbx_reader *reader) {
    return sl_arena_get_used_bytes(reader->arena) <= reader->max_arena_bytes &&
           reader->visited_bytes <= reader->max_visited_bytes;
}

bool sl_fbx_consume_budget(sl_fbx_reader *reader, const sl_fbx_record *record) {
    enum { MIN_COST = 32 };
    reader->visited_bytes += MIN_COST + record->children_size + sl_fbx_get_text(record, 0).length;
    return sl_fbx_is_within_limits(reader);
}

bool sl_fbx_has_class(const sl_fbx_object *object, const char *class_name) {
    return sl_str_is(object->record->name, class_name);
}

bool sl_fbx_has_subclass(const sl_fbx_object *object, const char *subclass_name) {
    return sl_str_is(sl_fbx_get_text(object->record, 1), subclass_name);
}

const char *sl_fbx_get_name(const sl_fbx_reader *reader, const sl_fbx_object *object) {
    const char *name = sl_str_copy(reader->arena, sl_fbx_get_text(object->record, 0));
    const char *separator = strstr(name, "::");
    return separator ? separator + 2 : name;
}

static const sl_fbx_record *find_own_property(const sl_fbx_record *owner, const char *name) {
    const sl_fbx_record *table = sl_fbx_find_child(owner, "Properties70");
    table = table ? table : sl_fbx_find_child(owner, "Properties60");
    const sl_fbx_record *entry = table ? table->children : NULL;
    while (entry && !sl_str_is(sl_fbx_get_text(entry, 0), name)) {
        entry = entry->next;
    }
    return entry;
}

const sl_fbx_record *sl_fbx_find_property(const sl_fbx_object *object, const char *name) {
    const sl_fbx_record *entry = find_own_property(object->record, name);
    return entry ? entry : find_own_property(object->defaults, name);
}

double sl_fbx_get_number_property(const sl_fbx_object *object, const char *name,
                                  double default_value) {
    return sl_fbx_get_number(sl_fbx_find_property(object, name), 0, default_value);
}

vec3s sl_fbx_get_vector_property(const sl_fbx_object *object, const char *name,
                                 double default_value) {
    const sl_fbx_record *entry = sl_fbx_find_property(object, name);
    vec3s vector;
    for (size_t i = 0; i < 3; i++) {
        vector.raw[i] = (float)sl_fbx_get_number(entry, i, default_value);
    }
    return vector;
}

/* The key of the `index`th object that `record` names. */
static sl_str get_key(const sl_fbx_reader *reader, const sl_fbx_record *record, size_t index,
                      size_t first_text_index) {
    return reader->is_version_7 ? SL_KEY_OF(record->ids[index])
                                : sl_fbx_get_text(record, first_text_index + index);
}

static const sl_fbx_record *find_template(const sl_fbx_record *file, const char *class_name) {
    enum { MAX_TEMPLATE_SIZE = 1 << 16 }; /* it is searched for each property of each object */
    const sl_fbx_record *type =
        sl_fbx_find_child(sl_fbx_find_child(file, "Definitions"), "ObjectType");
    while (type && !sl_str_is(sl_fbx_get_text(type, 0), class_name)) {
        type = sl_fbx_find_next_sibling(type);
    }
    return type && type->children_size <= MAX_TEMPLATE_SIZE
               ? sl_fbx_find_child(type, "PropertyTemplate")
               : NULL;
}

/* Exporters add their own viewport cameras, which are not part of the model. */
static bool is_viewport_camera(const sl_fbx_reader *reader, const sl_fbx_object *object) {
    return sl_fbx_has_subclass(object, "CameraSwitcher") ||
           (sl_fbx_has_subclass(object, "Camera") &&
            sl_starts_with(sl_fbx_get_name(reader, object), "Producer "));
}

static void add_object(sl_fbx_reader *reader, sl_fbx_object *object) {
    const sl_fbx_record *record = object->record;
    sl_map_put(reader->scratch, &reader->objects, get_key(reader, record, 0, 0), object);
    if (sl_fbx_find_child(record, "Vertices")) {
        object->geometry = object;
        const sl_fbx_record *alias = sl_fbx_find_child(record, "NodeAttributeName");
        if (alias) { /* through which other Models share this one's geometry */
            sl_fbx_object shared = {.record = alias, .geometry = object, .index = -1};
            sl_map_put(reader->scratch, &reader->objects, sl_fbx_get_text(alias, 0),
                       sl_copy(reader->scratch, &shared, 1, sizeof shared));
        }
    }
    /* Only one of the Videos with a given file name has the content. */
    const sl_fbx_record *content = sl_fbx_find_child(record, "Content");
    if (sl_fbx_get_text(content, 0).length) {
        sl_map_put(reader->scratch, &reader->embedded_files,
                   sl_fbx_get_text(sl_fbx_find_child(record, "RelativeFilename"), 0),
                   (void *)content);
    }
    if (sl_fbx_has_class(object, "Model") && !is_viewport_camera(reader, object)) {
        SL_PUSH(reader->scratch, &reader->models, object);
    }
}

static void add_connection(sl_fbx_reader *reader, const sl_fbx_record *link) {
    sl_fbx_object *source = sl_map_get(&reader->objects, get_key(reader, link, 0, 1));
    sl_fbx_object *target = sl_map_get(&reader->objects, get_key(reader, link, 1, 1));
    target = reader->is_version_7 && !link->ids[1] ? &reader->root : target;
    sl_str type = sl_fbx_get_text(link, 0);
    if (source && target && sl_str_is(type, "OP")) {
        SL_PUSH(reader->scratch, &target->connections,
                (sl_fbx_connection){source, sl_fbx_get_text(link, reader->is_version_7 ? 1 : 3)});
    }
    if (!source || !target || !sl_str_is(type, "OO")) {
        return;
    }
    SL_PUSH(reader->scratch, &target->connections, (sl_fbx_connection){source, {"", 0}});
    bool targets_node = target == &reader->root || sl_fbx_has_class(target, "Model");
    if (targets_node && sl_fbx_has_class(source, "Model")) {
        source->parent = source->parent ? source->parent : target;
    } else if (targets_node && !target->geometry) {
        target->geometry = source->geometry;
    }
}

void sl_fbx_read_objects(sl_fbx_reader *reader, const sl_fbx_record *file) {
    reader->root = (sl_fbx_object){.record = file, .index = -1};
    const sl_fbx_record *model_defaults = find_template(file, "Model");
    const sl_fbx_record *material_defaults = find_template(file, "Material");
    for (const sl_fbx_record *record = sl_fbx_find_child(file, "Objects")->children; record;
         record = record->next) {
        sl_fbx_object *object = SL_NEW(reader->scratch, sl_fbx_object);
        *object = (sl_fbx_object){.record = record, .index = -1};
        object->defaults = sl_fbx_has_class(object, "Model")      ? model_defaults
                           : sl_fbx_has_class(object, "Material") ? material_defaults
                                                                  : NULL;
        add_object(reader, object);
    }
    const sl_fbx_record *connections = sl_fbx_find_child(file, "Connections");
    for (const sl_fbx_record *link = connections ? connections->children : NULL; link;
         link = link->next) {
        add_connection(reader, link);
    }
}
