/* geometry.h: a Model record's points, polygons and layers. */
#pragma once

#include "assets/model/fbx/records.h"
#include "assets/model/imported_model.h"

/* NULL if the record contradicts itself; `*problem` then says how. */
sl_imported_mesh *sl_fbx_read_geometry(sl_arena *arena, const sl_fbx_record *model,
                                       size_t material_count, const char **error_message);
