/* objects.h: an FBX file's objects, their properties and their connections. Private to the reader.
 */
#pragma once

#include "assets/model/fbx/records.h"
#include "assets/model/imported_model.h"

typedef struct sl_fbx_object sl_fbx_object;

typedef struct sl_fbx_connection {
    sl_fbx_object *source;
    sl_str property; /* of the target; empty for a connection to the object itself */
} sl_fbx_connection;

/* A child of the Objects record. */
struct sl_fbx_object {
    const sl_fbx_record *record;
    const sl_fbx_record *defaults; /* its class's property template, or NULL */
    sl_fbx_object *parent;         /* a Model's */
    sl_fbx_object *geometry;       /* a Model's; before version 7 this may be the Model itself */
    SL_LIST(sl_fbx_connection) connections; /* to this object, in the file's order */
    int index; /* a Model's among the nodes, or a Material's among the materials; else -1 */
    const sl_imported_node *first_user; /* a Geometry's */
};

typedef struct sl_fbx_reader {
    sl_arena *arena;   /* for the result */
    sl_arena *scratch; /* for records and objects */
    const char *path;
    sl_diags *diags;
    bool is_version_7;
    size_t max_arena_bytes, visited_bytes, max_visited_bytes;
    sl_map objects;        /* by id; before version 7, by "Class::Name" */
    sl_map embedded_files; /* the Video's Content record, by file name */
    sl_fbx_object root;
    SL_LIST(sl_fbx_object *) models;
    sl_imported_model *model;
} sl_fbx_reader;

void sl_fbx_read_objects(sl_fbx_reader *reader, const sl_fbx_record *file);

bool sl_fbx_is_within_limits(const sl_fbx_reader *reader);

/* Counts a record that many objects may share, before it is read. False beyond the limits. */
bool sl_fbx_consume_budget(sl_fbx_reader *reader, const sl_fbx_record *record);

bool sl_fbx_has_class(const sl_fbx_object *object, const char *class_name);
bool sl_fbx_has_subclass(const sl_fbx_object *object, const char *subclass_name);
const char *sl_fbx_get_name(const sl_fbx_reader *reader, const sl_fbx_object *object);

const sl_fbx_record *sl_fbx_find_property(const sl_fbx_object *object, const char *name);
double sl_fbx_get_number_property(const sl_fbx_object *object, const char *name,
                                  double default_value);
vec3s sl_fbx_get_vector_property(const sl_fbx_object *object, const char *name,
                                 double default_value);

/* materials.c: sets the materials of `model_object`'s node. */
void sl_fbx_read_materials(sl_fbx_reader *reader, const sl_fbx_object *model_object);

/* deformers.c: adds the bones and blend shapes of `geometry` to `mesh`. */
void sl_fbx_read_deformers(sl_fbx_reader *reader, const sl_fbx_object *geometry,
                           sl_imported_mesh *mesh);
