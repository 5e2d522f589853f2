#include "render/plan_builder.h"

#include "render/probe_filter.h"

#include <string.h>

enum {
    MAX_TARGET_MIB = 6 << 10, /* a 16384x16384 frame with shadows, or 1,000 point light maps */
    MAX_PLAN_MIB = 1 << 10,   /* a few million draws */
};

bool sl_plan_check_memory_limits(const sl_plan_builder *builder, sl_span span, sl_diags *diags) {
    bool targets_fit = builder->target_byte_count >> 20 <= MAX_TARGET_MIB;
    if (targets_fit && sl_arena_get_used_bytes(builder->arena) >> 20 <= MAX_PLAN_MIB) {
        return true;
    }
    sl_diag_error(diags, SL_E_LIMIT, span, "%s need more than the limit of %d MiB",
                  targets_fit ? "the frame's draws" : "the frame and its shadow maps",
                  targets_fit ? MAX_PLAN_MIB : MAX_TARGET_MIB);
    return false;
}

sl_render_target *sl_plan_add_target(sl_plan_builder *builder, sl_render_target_desc desc) {
    sl_render_target *target = SL_NEW(builder->arena, sl_render_target);
    *target = (sl_render_target){.index = builder->plan->targets.count, .desc = desc};
    SL_PUSH(builder->arena, &builder->plan->targets, target);
    uint64_t texel_size = desc.format == SL_TARGET_HALF || desc.format == SL_TARGET_RGBA16 ? 8 : 4;
    uint64_t face_count = desc.format == SL_TARGET_DEPTH_CUBE ? SL_CUBE_FACE_COUNT : 1;
    builder->target_byte_count +=
        texel_size * face_count * desc.width * desc.height * desc.sample_count;
    return target;
}

sl_render_pass *sl_plan_add_render_pass(sl_plan_builder *builder, sl_phase phase,
                                        sl_render_pass render_pass) {
    sl_render_pass *stored = sl_copy(builder->arena, &render_pass, 1, sizeof render_pass);
    SL_PUSH(builder->arena, &builder->phases[phase],
            (sl_plan_command){SL_PLAN_RENDER_PASS, .render_pass = stored});
    return stored;
}

void sl_plan_add_copy(sl_plan_builder *builder, sl_phase phase, sl_target_copy copy) {
    sl_target_copy *stored = sl_copy(builder->arena, &copy, 1, sizeof copy);
    SL_PUSH(builder->arena, &builder->phases[phase],
            (sl_plan_command){SL_PLAN_COPY, .copy = stored});
}

sl_probe_request *sl_plan_add_probe(sl_plan_builder *builder, const sl_image *cube,
                                    float intensity) {
    sl_plan *plan = builder->plan;
    sl_probe_request *probe = SL_NEW(builder->arena, sl_probe_request);
    *probe = (sl_probe_request){
        .index = plan->probes.count,
        .cube = cube,
        .linear = plan->linear,
        .intensity = plan->linear ? sl_srgb_to_linear(intensity) : intensity,
        .compute = sl_probe_compute,
    };
    SL_PUSH(builder->arena, &plan->probes, probe);
    return probe;
}

void sl_plan_add_probe_command(sl_plan_builder *builder, sl_phase phase,
                               const sl_probe_request *probe) {
    if (probe->faces || probe->is_sampled) {
        SL_PUSH(builder->arena, &builder->phases[phase],
                (sl_plan_command){SL_PLAN_COMPUTE_PROBE, .probe = probe});
    }
}

void sl_instance_set_attribute(sl_instance_data *instance, sl_engine_uniform uniform,
                               const vec4s *rows) {
    const sl_instance_attribute *attribute = sl_instance_find_attribute(uniform);
    memcpy(instance->rows + attribute->first_row, rows, attribute->row_count * sizeof *rows);
}

uint32_t sl_plan_add_instance(sl_plan_builder *builder, mat4s to_world) {
    /* A singular matrix has no inverse; as in Unity, it gets zeros rather than infinities. */
    bool invertible = isnormal(glms_mat4_det(to_world));
    mat4s world_rows = glms_mat4_transpose(to_world);
    mat4s object_rows = invertible ? glms_mat4_inv(world_rows) : glms_mat4_zero();
    sl_instance_data instance = {0};
    sl_instance_set_attribute(&instance, SL_U_OBJECT_TO_WORLD, world_rows.col);
    sl_instance_set_attribute(&instance, SL_U_WORLD_TO_OBJECT, object_rows.col);

    SL_PUSH(builder->arena, &builder->plan->instances, instance);
    return (uint32_t)builder->plan->instances.count - 1;
}

static uint64_t hash_texture(const sl_texture_binding *binding, uint64_t hash) {
    const sl_texture *texture = &binding->texture;
    uint64_t inputs[] = {
        texture->image ? texture->image->id : 0,
        texture->wrap_u,
        texture->wrap_v,
        texture->filter,
        texture->anisotropy,
        texture->no_mips,
        binding->encoding,
    };
    return sl_hash(inputs, sizeof inputs,
                   sl_hash(&texture->mip_bias, sizeof texture->mip_bias, hash));
}

static uint64_t hash_draw(const sl_plan *plan, const sl_render_pass *render_pass,
                          const sl_draw *draw, uint64_t hash) {
    const sl_material_binding *binding = draw->binding;
    const sl_program *program = binding->program;
    uint64_t inputs[] = {program->id, draw->mesh->id, draw->indices.first_index,
                         draw->indices.index_count};
    hash = sl_hash(inputs, sizeof inputs, hash);
    hash = sl_hash(&binding->state, sizeof binding->state, hash);
    hash = sl_hash(plan->instances.items + draw->first_instance,
                   draw->instance_count * sizeof(sl_instance_data), hash);
    for (size_t i = 0; i < program->uniforms.count; i++) {
        sl_rows rows = sl_draw_get_uniform(render_pass, draw, i);
        hash = sl_hash(rows.numbers, rows.count * sizeof(vec4s), hash);
    }
    for (size_t i = 0; i < program->samplers.count; i++) {
        hash = hash_texture(&binding->textures[i], hash);
    }
    for (size_t i = 0; i < program->buffers.count; i++) {
        hash = sl_hash(&binding->buffers[i].id, sizeof(uint64_t), hash);
    }
    return hash;
}

void sl_plan_hash_target_content(const sl_plan_builder *builder, sl_render_target *target) {
    uint64_t hash = sl_hash(&target->desc, sizeof target->desc, builder->plan->linear);
    const sl_plan_commands *commands = &builder->phases[SL_PHASE_PREPARATION];
    for (size_t i = commands->count; i-- > 0 && commands->items[i].kind == SL_PLAN_RENDER_PASS;) {
        const sl_render_pass *render_pass = commands->items[i].render_pass;
        if (sl_attachments_get_primary(&render_pass->attachments) != target) {
            break;
        }
        hash = sl_hash(&render_pass->viewport, sizeof render_pass->viewport,
                       hash + render_pass->attachments.cube_face);
        for (size_t j = 0; j < render_pass->draws.count; j++) {
            hash = hash_draw(builder->plan, render_pass, &render_pass->draws.items[j], hash);
        }
    }
    target->content_hash = hash | 1;
}

const sl_plan *sl_plan_builder_finish(sl_plan_builder *builder) {
    for (sl_phase phase = 0; phase < SL_PHASE_COUNT; phase++) {
        for (size_t i = 0; i < builder->phases[phase].count; i++) {
            SL_PUSH(builder->arena, &builder->plan->commands, builder->phases[phase].items[i]);
        }
    }
    return builder->plan;
}
