#include "render/uniform_block.h"

#include <string.h>

static sl_uniform_source allocate_rows(sl_uniform_layout *layout, sl_update_frequency frequency,
                                       int element_row_count, int element_count) {
    sl_uniform_source source = {true, frequency, layout->row_counts[frequency],
                                element_row_count * element_count, element_row_count};
    layout->row_counts[frequency] += source.row_count;
    return source;
}

const sl_uniform_layout *sl_uniform_layout_create(sl_arena *arena,
                                                  const sl_pipeline_desc *pipeline) {
    int own_count = 0;
    while (pipeline->uniforms && pipeline->uniforms[own_count].name) {
        own_count++;
    }
    sl_uniform_layout *layout = SL_NEW(arena, sl_uniform_layout);
    layout->sources = SL_NEW_ARRAY(arena, sl_uniform_source, SL_PIPELINE_UNIFORM(own_count));
    for (sl_engine_uniform uniform = SL_U_NONE + 1; uniform < SL_U_COUNT; uniform++) {
        const sl_engine_uniform_info *info = sl_engine_uniform_get_info(uniform);
        const sl_instance_attribute *attribute = sl_instance_find_attribute(uniform);
        layout->sources[uniform] =
            attribute ? (sl_uniform_source){true, SL_RATE_INSTANCE, attribute->first_row,
                                            attribute->row_count, info->rows}
                      : allocate_rows(layout, info->rate, info->rows, info->length);
    }
    for (int i = 0; i < own_count; i++) {
        const sl_pipeline_uniform *uniform = &pipeline->uniforms[i];
        sl_uniform_source *source = &layout->sources[SL_PIPELINE_UNIFORM(i)];
        *source = allocate_rows(layout, uniform->frequency, uniform->element_row_count,
                                uniform->element_count);
        sl_map_put(arena, &layout->pipeline_sources, sl_str_from_cstring(uniform->name), source);
    }
    return layout;
}

static size_t compute_block_size(int row_count) {
    return sizeof(sl_uniform_block) + sizeof(vec4s) * row_count;
}

sl_uniform_block *sl_uniform_block_create(sl_arena *arena, const sl_uniform_layout *layout,
                                          sl_update_frequency frequency) {
    sl_uniform_block *block = sl_alloc(arena, 1, compute_block_size(layout->row_counts[frequency]));
    block->layout = layout;
    block->row_count = layout->row_counts[frequency];
    return block;
}

sl_uniform_block *sl_uniform_block_copy(sl_arena *arena, const sl_uniform_block *block) {
    return sl_copy(arena, block, 1, compute_block_size(block->row_count));
}

void sl_uniform_block_assign(sl_uniform_block *block, const sl_uniform_block *source) {
    memcpy(block, source, compute_block_size(source->row_count));
}

void sl_uniform_block_set(sl_uniform_block *block, sl_uniform_id uniform, float x, float y, float z,
                          float w) {
    *sl_uniform_block_get_mutable_rows(block, uniform) = (vec4s){{x, y, z, w}};
}

void sl_uniform_block_set_matrix(sl_uniform_block *block, sl_uniform_id uniform, int index,
                                 mat4s matrix) {
    mat4s transposed = glms_mat4_transpose(matrix);
    memcpy(sl_uniform_block_get_mutable_rows(block, uniform) + index * 4, transposed.col,
           sizeof transposed);
}
