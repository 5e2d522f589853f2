/* plan_builder.h: collects a plan's targets, instances and commands. Commands are added to phases,
 * so that a camera's draws can be planned before the textures that they turn out to sample. */
#pragma once

#include "render/plan.h"

/* In execution order. */
typedef enum sl_phase {
    SL_PHASE_PREPARATION,   /* depth textures, shadow maps and the sky's probe */
    SL_PHASE_PROBE_CAPTURE, /* the scene as seen from its reflection probes */
    SL_PHASE_CAMERA,
    SL_PHASE_COUNT
} sl_phase;

typedef struct sl_plan_builder {
    sl_arena *arena;
    sl_plan *plan;
    sl_plan_commands phases[SL_PHASE_COUNT];
    uint64_t target_byte_count;
} sl_plan_builder;

sl_render_target *sl_plan_add_target(sl_plan_builder *builder, sl_render_target_desc desc);

/* Returns the stored copy of `render_pass`, to which draws may be added until planning ends. */
sl_render_pass *sl_plan_add_render_pass(sl_plan_builder *builder, sl_phase phase,
                                        sl_render_pass render_pass);
void sl_plan_add_copy(sl_plan_builder *builder, sl_phase phase, sl_target_copy copy);

/* Registers a probe. `intensity` is sRGB-encoded. */
sl_probe_request *sl_plan_add_probe(sl_plan_builder *builder, const sl_image *cube,
                                    float intensity);

/* Adds the command that computes `probe` to the end of `phase`, if anything reads its output. */
void sl_plan_add_probe_command(sl_plan_builder *builder, sl_phase phase,
                               const sl_probe_request *probe);

/* Returns the index of the new instance. */
uint32_t sl_plan_add_instance(sl_plan_builder *builder, mat4s to_world);

/* Copies as many `rows` as the instance layout stores for `uniform`. */
void sl_instance_set_attribute(sl_instance_data *instance, sl_engine_uniform uniform,
                               const vec4s *rows);

/* Sets the `content_hash` of `target`, whose render passes must be the last ones of the
 * preparation phase. They must sample no other target. */
void sl_plan_hash_target_content(const sl_plan_builder *builder, sl_render_target *target);

/* False, with an error at `span`, if the plan or its targets exceed their memory limit. */
bool sl_plan_check_memory_limits(const sl_plan_builder *builder, sl_span span, sl_diags *diags);

/* Concatenates the phases into the plan's commands. */
const sl_plan *sl_plan_builder_finish(sl_plan_builder *builder);
