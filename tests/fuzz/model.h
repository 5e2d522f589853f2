/* Any bytes give an error, or a model whose meshes can be posed and have valid indices. */
#pragma once

#include "assets/model/model.h"
#include "target.h"

#include <stdlib.h>

static inline void fuzz_model_reader(const char *path, const uint8_t *data, size_t size) {
    sl_diags *diags = sl_diags_create();
    sl_read_desc file = {path};
    const sl_model *model =
        sl_model_decode(diags->arena, &file, (sl_str){size ? (const char *)data : "", size}, diags);
    const sl_merged_mesh *merged =
        model ? sl_merged_mesh_create(diags->arena, model, &file, NULL, diags) : NULL;
    if (!merged != (diags->error_count > 0)) {
        abort();
    }
    for (size_t i = 0; merged && i < merged->mesh->index_count; i++) {
        if (merged->mesh->indices[i] >= merged->mesh->vertex_count) {
            abort();
        }
    }
    sl_diags_destroy(diags);
}
