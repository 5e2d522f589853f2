/* material_writer.h: materials and their values as the JSON of docs/materials.md. */
#pragma once

#include "scene/material.h"

/* Results live in `arena`. Paths are written relative to `json_path`, the file that will hold the
 * text. */

/* One line, for sl_json_set: a number, a list, a path, or a texture's object. */
const char *sl_value_to_json(sl_arena *arena, const sl_value *value, const char *json_path);

typedef enum sl_material_detail {
    SL_WRITE_CHANGED_VALUES, /* those that differ from the shader's defaults */
    SL_WRITE_ALL_VALUES,
} sl_material_detail;

/* A whole file, which loads as the same material. */
const char *sl_material_to_json(sl_arena *arena, const sl_material *material, const char *json_path,
                                sl_material_detail detail);
