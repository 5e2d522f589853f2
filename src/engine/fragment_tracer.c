/* fragment_tracer.c: OpenGL 3.3 fragment programs can write only their outputs, so the instrumented
 * program is drawn once for each record, restricted to the pixel and, if possible, to one triangle.
 * Depth and stencil are tested with a program that has no other code, because llvmpipe compiles a
 * program again for each state. */
#include "engine/fragment_tracer.h"

#include <string.h>

enum { MAX_FRAGMENT_COUNT = 32 }; /* of one draw at one pixel */

typedef struct fragment {
    sl_submesh indices;
    sl_fragment_result result;
    vec4s output;
    sl_trace_status status;
} fragment;

static bool is_same_sampler(const sl_sampler *a, const sl_sampler *b) {
    return strcmp(a->texture, b->texture) == 0 && a->kind == b->kind &&
           a->compares == b->compares &&
           strcmp(a->state ? a->state : "", b->state ? b->state : "") == 0;
}

/* Feeds `program` with the values of the traced draw, matched by name. */
static sl_material_binding rebind(const sl_fragment_tracer *tracer, const sl_program *program,
                                  const float *record_index) {
    const sl_material_binding *original = tracer->draw->binding;
    const sl_program *known = original->program;
    sl_material_binding binding = {
        .program = program,
        .state = original->state,
        .uniforms = SL_NEW_ARRAY(tracer->scratch, sl_uniform_source, program->uniforms.count),
        .textures = SL_NEW_ARRAY(tracer->scratch, sl_texture_binding, program->samplers.count),
        .buffers = SL_NEW_ARRAY(tracer->scratch, sl_buffer_data, program->buffers.count),
    };
    for (size_t i = 0; i < program->uniforms.count; i++) {
        const char *name = program->uniforms.items[i].name;
        if (strcmp(name, SL_TRACE_INDEX_UNIFORM) == 0) {
            binding.uniforms[i] = (sl_uniform_source){
                .row_count = 1, .element_row_count = 1, .numbers = record_index};
        }
        for (size_t k = 0; k < known->uniforms.count; k++) {
            if (strcmp(name, known->uniforms.items[k].name) == 0 &&
                known->uniforms.items[k].rows == program->uniforms.items[i].rows) {
                binding.uniforms[i] = original->uniforms[k];
            }
        }
    }
    for (size_t i = 0; i < program->samplers.count; i++) {
        for (size_t k = 0; k < known->samplers.count; k++) {
            if (is_same_sampler(&program->samplers.items[i], &known->samplers.items[k])) {
                binding.textures[i] = original->textures[k];
            }
        }
    }
    for (size_t i = 0; i < program->buffers.count; i++) {
        for (size_t k = 0; k < known->buffers.count; k++) {
            if (strcmp(program->buffers.items[i].name, known->buffers.items[k].name) == 0) {
                binding.buffers[i] = original->buffers[k];
            }
        }
    }
    return binding;
}

static sl_test_draw_result execute(sl_fragment_tracer *tracer, const sl_render_pass *render_pass,
                                   const sl_material_binding *binding, sl_submesh indices) {
    sl_draw draw = *tracer->draw;
    draw.binding = sl_copy(tracer->scratch, binding, 1, sizeof *binding);
    draw.indices = indices;
    draw.scissor = tracer->pixel;
    sl_test_draw_result result = {0};
    tracer->has_failed = tracer->has_failed ||
                         !sl_gl_execute_test_draw(tracer->executor, render_pass, &draw, &result);
    return result;
}

/* Draws to the tracer's own targets. Of several triangles, the last wins unless `keeps_nearest`. */
static sl_test_draw_result capture(sl_fragment_tracer *tracer, sl_material_binding binding,
                                   sl_submesh indices, bool keeps_nearest, bool clears_depth) {
    sl_render_pass render_pass = *tracer->render_pass;
    const sl_render_target_desc *desc = &sl_attachments_get_primary(&render_pass.attachments)->desc;
    if (sl_pixel_rect_is_empty(render_pass.viewport)) {
        render_pass.viewport = (sl_pixel_rect){0, 0, desc->width, desc->height};
    }
    render_pass.attachments = tracer->attachments;
    render_pass.clear_mask = keeps_nearest && clears_depth ? SL_CLEAR_DEPTH : 0;
    sl_render_state original = binding.state;
    binding.state = sl_render_state_get_default();
    binding.state.cull = original.cull;
    binding.state.depth_clip = original.depth_clip;
    binding.state.offset_factor = original.offset_factor;
    binding.state.offset_units = original.offset_units;
    binding.state.depth_test = keeps_nearest ? SL_COMPARE_LEQUAL : SL_COMPARE_ALWAYS;
    return execute(tracer, &render_pass, &binding, indices);
}

/* Tests against the frame's depth and stencil buffers without changing them. */
static sl_fragment_result run_tests(sl_fragment_tracer *tracer, sl_material_binding binding,
                                    sl_submesh indices) {
    sl_render_pass render_pass = *tracer->render_pass;
    render_pass.clear_mask = 0;
    binding.state.color_mask = 0;
    binding.state.depth_write = false;
    binding.state.stencil_write_mask = 0;
    binding.state.alpha_to_mask = false;
    if (execute(tracer, &render_pass, &binding, indices).has_passed) {
        return SL_FRAGMENT_WRITTEN;
    }
    binding.state.depth_test = SL_COMPARE_ALWAYS;
    bool passes_stencil = !sl_state_tests_stencil(&binding.state) ||
                          execute(tracer, &render_pass, &binding, indices).has_passed;
    return passes_stencil ? SL_FRAGMENT_DEPTH_FAILED : SL_FRAGMENT_STENCIL_FAILED;
}

/* Whether `earlier`, which is drawn before `best`, decides the pixel rather than that. */
static bool is_more_relevant(const sl_fragment_tracer *tracer, const fragment *earlier,
                             const fragment *best) {
    if (earlier->result != best->result) {
        return earlier->result < best->result;
    }
    const sl_render_state *state = &tracer->draw->binding->state;
    bool is_nearer = tracer->plan->reversed_z ? earlier->status.depth > best->status.depth
                                              : earlier->status.depth < best->status.depth;
    bool keeps_nearest = state->depth_write && (state->depth_test == SL_COMPARE_LESS ||
                                                state->depth_test == SL_COMPARE_LEQUAL);
    return is_nearer && (keeps_nearest || best->result != SL_FRAGMENT_WRITTEN);
}

static void decode_record(const sl_trace_site *site, vec4s record, sl_debug_value *value) {
    value->scalar = site->scalar;
    value->component_count = site->first_component + site->component_count;
    for (int i = 0; i < site->component_count; i++) {
        double *component = &value->components[site->first_component + i];
        if (site->scalar == SL_INT || site->scalar == SL_UINT) {
            uint32_t bits = (uint32_t)record.raw[2 * i] | (uint32_t)record.raw[2 * i + 1] << 16;
            *component = site->scalar == SL_INT ? (double)(int32_t)bits : bits;
        } else {
            *component = record.raw[i];
        }
    }
}

static bool is_finite(const sl_debug_value *value) {
    for (int i = 0; i < value->component_count; i++) {
        if (!isfinite(value->components[i])) {
            return false;
        }
    }
    return true;
}

typedef struct record {
    const sl_trace_site *site;
    sl_debug_value value;
} record;

typedef SL_LIST(record) record_list;

static void add_records(const sl_fragment_tracer *tracer, const record_list *records,
                        sl_traced_draw *traced) {
    static const sl_value_origin origins[] = {[SL_SITE_VARYING] = SL_ORIGIN_VARYING,
                                              [SL_SITE_UNWRITTEN_VARYING] = SL_ORIGIN_UNWRITTEN,
                                              [SL_SITE_SYSTEM_VALUE] = SL_ORIGIN_RASTERIZER};
    sl_arena *arena = tracer->arena;
    size_t first_non_finite = SIZE_MAX;
    sl_map entries = {0}; /* by site: finding a line number takes time in proportion to the file */
    for (size_t i = 0; i < records->count; i++) {
        const sl_trace_site *site = records->items[i].site;
        const sl_debug_value *value = &records->items[i].value;
        if (site->kind >= SL_SITE_VARYING) {
            SL_PUSH(arena, &traced->inputs,
                    (sl_traced_input){sl_strdup(arena, site->name), origins[site->kind],
                                      sl_strdup(arena, site->semantic), *value});
            continue;
        }
        bool is_first_non_finite = first_non_finite == SIZE_MAX && !is_finite(value);
        if (site->kind == SL_SITE_RETURN && !is_first_non_finite) {
            continue;
        }
        sl_trace_entry *entry = sl_map_get(&entries, SL_KEY_OF(site));
        if (!entry) {
            entry = SL_NEW(tracer->scratch, sl_trace_entry);
            *entry = (sl_trace_entry){
                sl_strdup(arena, site->span.source->path), sl_span_get_position(site->span).line,
                sl_strdup(arena, site->name), sl_strdup(arena, site->function)};
            sl_map_put_copy(tracer->scratch, &entries, SL_KEY_OF(site), entry);
        }
        entry->value = *value;
        first_non_finite = is_first_non_finite ? traced->trace.count : first_non_finite;
        SL_PUSH(arena, &traced->trace, *entry);
    }
    traced->first_non_finite =
        first_non_finite == SIZE_MAX ? NULL : &traced->trace.items[first_non_finite];
}

static void read_records(sl_fragment_tracer *tracer, const sl_instrumented_program *trace,
                         const fragment *selected, bool keeps_nearest, sl_traced_draw *traced) {
    vec4s index = {0};
    sl_material_binding binding = rebind(tracer, trace->program, index.raw);
    record_list records = {0};
    traced->is_truncated = selected->status.record_count > SL_MAX_TRACE_LENGTH;
    int count = (int)fminf(selected->status.record_count, SL_MAX_TRACE_LENGTH);
    for (int i = 0; i < count && !tracer->has_failed; i++) {
        index.x = (float)i;
        sl_test_draw_result result =
            capture(tracer, binding, selected->indices, keeps_nearest, false);
        size_t site_index = (size_t)result.colors[1].w;
        if (!result.has_passed || site_index >= trace->instrumentation.sites.count) {
            break;
        }
        const sl_trace_site *site = &trace->instrumentation.sites.items[site_index];
        if (site->first_component == 0 || !records.count) {
            SL_PUSH(tracer->scratch, &records, (record){site});
        }
        decode_record(site, result.colors[0], &records.items[records.count - 1].value);
    }
    add_records(tracer, &records, traced);
}

bool sl_trace_fragment(sl_fragment_tracer *tracer, sl_traced_draw *traced) {
    const sl_material_binding *original = tracer->draw->binding;
    const sl_binding_source *source = original->source;
    const sl_instrumented_program *coverage = sl_pass_get_instrumented_program(
        source->pass, &source->variant, &(sl_debug_view){SL_DEBUG_COVERAGE});
    /* A GLSLPROGRAM cannot be instrumented, so it only reports its output. */
    sl_material_binding coverage_binding =
        coverage ? rebind(tracer, coverage->program, NULL) : *original;
    bool isolates = coverage && coverage->instrumentation.can_isolate_primitive;
    bool keeps_nearest = !isolates && original->state.depth_write;
    const sl_instrumented_program *trace = NULL;
    const vec4s color_index = {{-1}};
    sl_submesh remaining = tracer->draw->indices;
    fragment best = {0};
    int fragment_count = 0;
    for (; remaining.index_count && fragment_count < MAX_FRAGMENT_COUNT; fragment_count++) {
        sl_test_draw_result result =
            capture(tracer, coverage_binding, remaining, keeps_nearest, true);
        if (!result.has_passed) {
            break;
        }
        fragment current = {remaining, .status.is_alive = 1};
        remaining.index_count = isolates ? 3 * (uint32_t)result.colors[0].x : 0;
        current.indices.first_index += remaining.index_count;
        current.indices.index_count = isolates ? 3 : current.indices.index_count;
        trace = sl_pass_get_instrumented_program(source->pass, &source->variant,
                                                 &(sl_debug_view){SL_DEBUG_TRACE});
        if (trace) {
            result = capture(tracer, rebind(tracer, trace->program, color_index.raw),
                             current.indices, keeps_nearest, true);
            memcpy(&current.status, result.colors[1].raw, sizeof current.status);
        }
        current.output = result.colors[0];
        current.result = current.status.is_alive != 0
                             ? run_tests(tracer, coverage_binding, current.indices)
                             : SL_FRAGMENT_DISCARDED;
        best = fragment_count == 0 || is_more_relevant(tracer, &current, &best) ? current : best;
    }
    traced->result = best.result;
    traced->output = best.result == SL_FRAGMENT_DISCARDED ? (vec4s){0} : best.output;
    if (trace) {
        read_records(tracer, trace, &best, keeps_nearest, traced);
    }
    return fragment_count > 0;
}
