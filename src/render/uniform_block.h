/* uniform_block.h: lays out the shared uniforms and a pipeline's own in blocks, and sets them. */
#pragma once

#include "render/plan.h"

typedef int sl_uniform_id; /* an sl_engine_uniform, or SL_PIPELINE_UNIFORM(index) */

typedef struct sl_uniform_layout {
    sl_uniform_source *sources; /* indexed by sl_uniform_id */
    sl_map pipeline_sources;    /* those of the pipeline's own uniforms, by name */
    int row_counts[SL_RATE_INSTANCE];
} sl_uniform_layout;

const sl_uniform_layout *sl_uniform_layout_create(sl_arena *arena,
                                                  const sl_pipeline_desc *pipeline);

/* All rows are zero. */
sl_uniform_block *sl_uniform_block_create(sl_arena *arena, const sl_uniform_layout *layout,
                                          sl_update_frequency frequency);
sl_uniform_block *sl_uniform_block_copy(sl_arena *arena, const sl_uniform_block *block);
void sl_uniform_block_assign(sl_uniform_block *block, const sl_uniform_block *source);

/* These return the first row of `uniform`, whose frequency must be the block's. */
static inline vec4s *sl_uniform_block_get_mutable_rows(sl_uniform_block *block,
                                                       sl_uniform_id uniform) {
    return &block->rows[block->layout->sources[uniform].first_row];
}

static inline const vec4s *sl_uniform_block_get_rows(const sl_uniform_block *block,
                                                     sl_uniform_id uniform) {
    return &block->rows[block->layout->sources[uniform].first_row];
}

void sl_uniform_block_set(sl_uniform_block *block, sl_uniform_id uniform, float x, float y, float z,
                          float w);

/* Stores `matrix` by rows, as HLSL sees it, in element `index` of `uniform`. */
void sl_uniform_block_set_matrix(sl_uniform_block *block, sl_uniform_id uniform, int index,
                                 mat4s matrix);
