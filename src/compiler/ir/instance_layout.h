/* instance_layout.h: where each SL_RATE_INSTANCE uniform lies in one instance's data. An instanced
 * program reads row N from the vertex input at location SL_VERTEX_OBJECT_TO_WORLD + N. */
#pragma once

#include "compiler/ir/uniforms.h"

typedef struct sl_instance_attribute {
    sl_engine_uniform uniform;
    /* A matrix stores three rows; its fourth is (0, 0, 0, 1). */
    int first_row, row_count;
} sl_instance_attribute;

enum { SL_INSTANCE_ROW_COUNT = 7 };

/* NULL unless `uniform` has the frequency SL_RATE_INSTANCE. */
static inline const sl_instance_attribute *sl_instance_find_attribute(sl_engine_uniform uniform) {
    static const sl_instance_attribute attributes[] = {
        {SL_U_OBJECT_TO_WORLD, 0, 3},
        {SL_U_WORLD_TO_OBJECT, 3, 3},
        {SL_U_LIGHTMAP_TRANSFORM, 6, 1},
    };
    for (size_t i = 0; i < SL_COUNT(attributes); i++) {
        if (attributes[i].uniform == uniform) {
            return &attributes[i];
        }
    }
    return NULL;
}
