/* model_prefab.h: a model file as the prefab that Unity's importer makes of it, so that scenes can
 * treat the two alike. A Mesh in it has one field, `node`, an index into the file's `model`, or is
 * empty. A Material in it has `node` and `slot`. */
#pragma once

#include "assets/unity/project.h"

/* NULL on failure. */
sl_serialized_file *sl_model_prefab_open(sl_project *project, const char *path,
                                         sl_span reference_span);

/* Loads a Material object of such a file. NULL on failure. */
sl_material *sl_model_prefab_load_material(sl_project *project, sl_unity_object *object);
