#include "gl/executor.h"

#include "gl/buffers.h"
#include "gl/meshes.h"
#include "gl/reflection_probe.h"
#include "gl/srgb_copy.h"
#include "gl/state.h"
#include "gl/textures.h"

#include <string.h>

enum { CACHED_UNIT_COUNT = 16 };

typedef struct texture_unit {
    const sl_texture_binding *binding; /* NULL if unknown */
    const sl_sampler *sampler;
} texture_unit;

typedef struct sl_gl_executor {
    sl_gl_resources *resources;
    const sl_plan *plan;
    sl_gl_target *const *targets;
    const sl_gl_probe **probes; /* for each of the plan's; NULL until its command is executed */
    sl_diags *diags;
    bool has_flushed, has_run_test_draw;

    /* The current OpenGL bindings. */
    sl_gl_state state;
    sl_uniform_route route;
    const sl_material_binding *binding;
    sl_gl_program *program;
    texture_unit units[CACHED_UNIT_COUNT];
    const sl_mesh *mesh;
    uint32_t enabled_inputs;   /* in the vertex array of `mesh` */
    uint32_t undefined_inputs; /* see sl_gl_bind_mesh */
} executor;

/* Forwarding saves time per pixel and costs time per vertex. It breaks even near three pixels per
 * triangle; the threshold allows for parts of the target that stay empty. */
sl_uniform_route sl_gl_select_uniform_route(const sl_gl_resources *resources,
                                            const sl_render_pass *render_pass) {
    enum { MIN_PIXELS_PER_TRIANGLE = 8 };
    const sl_render_target *color = render_pass->attachments.colors[0];
    if (!resources->is_software || !color) {
        return SL_UNIFORMS_DIRECT;
    }
    uint64_t triangle_count = 0;
    for (size_t i = 0; i < render_pass->draws.count; i++) {
        const sl_draw *draw = &render_pass->draws.items[i];
        triangle_count += (uint64_t)draw->instance_count * (draw->indices.index_count / 3);
    }
    uint64_t pixel_count = (uint64_t)color->desc.width * color->desc.height;
    return triangle_count * MIN_PIXELS_PER_TRIANGLE <= pixel_count ? SL_UNIFORMS_FORWARDED
                                                                   : SL_UNIFORMS_DIRECT;
}

static sl_gl_target *find_target(const executor *e, const sl_render_target *target) {
    return target ? e->targets[target->index] : NULL;
}

static bool bind_texture(executor *e, const sl_texture_binding *binding) {
    if (binding->probe) {
        glBindTexture(GL_TEXTURE_CUBE_MAP, e->probes[binding->probe->index]->texture);
    } else if (binding->target) {
        bool is_cube = binding->target->desc.format == SL_TARGET_DEPTH_CUBE;
        glBindTexture(is_cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D,
                      find_target(e, binding->target)->name);
    } else {
        return sl_gl_bind_image(&e->resources->assets, binding->texture.image, binding->encoding,
                                !binding->texture.no_mips, e->diags) != 0;
    }
    return true;
}

/* Returns whether the unit must be bound again. Materials of one shader mostly differ in their
 * numbers, so most units need no change. */
static bool update_unit(executor *e, GLuint index, texture_unit requested) {
    if (index >= CACHED_UNIT_COUNT) {
        return true;
    }
    texture_unit *unit = &e->units[index];
    bool is_equal = unit->sampler == requested.sampler &&
                    sl_str_equal(SL_KEY_OF(*unit->binding), SL_KEY_OF(*requested.binding));
    *unit = requested;
    return !is_equal;
}

static bool apply_binding(executor *e, const sl_material_binding *binding) {
    const sl_program *program = binding->program;
    if (!e->binding) {
        memset(e->units, 0, sizeof e->units);
    }
    if (!e->binding || e->binding->program != program) {
        e->program = sl_gl_get_or_link_program(&e->resources->assets, program, e->route, e->diags);
        if (!e->program) {
            return false;
        }
        sl_gl_use_program(e->program);
    }
    e->binding = binding;
    GLenum comparison = e->plan->reversed_z ? GL_GEQUAL : GL_LEQUAL;
    for (GLuint unit = 0; unit < program->samplers.count; unit++) {
        const sl_sampler *sampler = &program->samplers.items[unit];
        if (!update_unit(e, unit, (texture_unit){&binding->textures[unit], sampler})) {
            continue;
        }
        sl_texture state = binding->textures[unit].texture;
        /* llvmpipe's anisotropic filter averages the pixel's entire footprint at any requested
         * level, which blurs the result and can take minutes. */
        state.anisotropy = e->resources->is_software && sampler->sets_level ? 1 : state.anisotropy;
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindSampler(unit, sl_gl_get_or_create_sampler(&e->resources->assets, &state,
                                                        sampler->compares ? comparison : GL_NONE));
        if (!bind_texture(e, &binding->textures[unit])) {
            return false;
        }
    }
    return sl_gl_bind_buffers(&e->resources->assets, binding, e->diags);
}

static bool execute_draw(executor *e, const sl_render_pass *render_pass, const sl_draw *draw) {
    if (draw->binding != e->binding && !apply_binding(e, draw->binding)) {
        return false;
    }
    if (draw->mesh != e->mesh &&
        !sl_gl_bind_mesh(&e->resources->assets, draw->mesh, &e->undefined_inputs, e->diags)) {
        return false;
    }
    e->enabled_inputs = draw->mesh == e->mesh ? e->enabled_inputs : 0;
    e->mesh = draw->mesh;
    sl_gl_state state = {draw->binding->state, draw->scissor,
                         draw->mirrored != render_pass->mirrored};
    state.render.offset_factor += render_pass->slope_bias;
    state.render.offset_units += render_pass->slope_bias != 0;
    if (e->plan->reversed_z) {
        sl_gl_reverse_depth_state(&state.render);
    }
    sl_gl_change_state(&e->state, &state);
    const sl_probe_request *addend = draw->batch->addend;
    const sl_gl_probe *probe = addend ? e->probes[addend->index] : NULL;
    sl_gl_set_uniforms(e->program, render_pass, draw, probe ? probe->uniform_rows : NULL);

    const sl_program *program = draw->binding->program;
    if (program->instanced) {
        if (e->enabled_inputs != program->inputs) {
            sl_gl_use_instances(e->resources->instance_buffer, program->inputs);
            e->enabled_inputs = program->inputs;
        }
        sl_gl_draw_instances(draw, e->resources->instance_buffer);
        return true;
    }
    for (uint32_t i = 0; i < draw->instance_count; i++) {
        sl_gl_set_instance(e->program, draw->binding,
                           &e->plan->instances.items[draw->first_instance + i]);
        sl_gl_draw_once(draw);
    }
    return true;
}

/* Lets clears and copies reach every pixel. */
static void apply_default_state(executor *e) {
    sl_gl_state state = sl_gl_get_default_state();
    sl_gl_change_state(&e->state, &state);
}

static void begin_render_pass(executor *e, const sl_render_pass *render_pass) {
    const sl_attachments *planned = &render_pass->attachments;
    sl_gl_attachments attachments = {.depth = find_target(e, planned->depth),
                                     .cube_face = planned->cube_face};
    for (int i = 0; i < SL_MAX_COLOR_ATTACHMENTS; i++) {
        attachments.colors[i] = find_target(e, planned->colors[i]);
    }
    sl_gl_bind_attachments(&e->resources->surfaces, &attachments);
    sl_pixel_rect viewport = sl_gl_resolve_rect(find_target(e, sl_attachments_get_primary(planned)),
                                                render_pass->viewport);
    glViewport(viewport.left, viewport.bottom, viewport.right - viewport.left,
               viewport.top - viewport.bottom);
    double far_depth = e->plan->reversed_z ? 0 : 1;
    glDepthRange(render_pass->at_far_plane ? far_depth : 0,
                 render_pass->at_far_plane ? far_depth : 1);
    glPolygonMode(GL_FRONT_AND_BACK, render_pass->wireframe ? GL_LINE : GL_FILL);
    if (render_pass->clear_mask) {
        vec4s color = render_pass->clear_color;
        apply_default_state(e);
        glClearDepth(far_depth);
        glClearColor(color.x, color.y, color.z, color.w);
        glClear((render_pass->clear_mask & SL_CLEAR_COLOR ? GL_COLOR_BUFFER_BIT : 0) |
                (render_pass->clear_mask & SL_CLEAR_DEPTH
                     ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT
                     : 0));
    }
}

bool sl_gl_execute_test_draw(executor *e, const sl_render_pass *render_pass, const sl_draw *draw,
                             sl_test_draw_result *result) {
    e->binding = NULL;

    e->route = SL_UNIFORMS_DIRECT;
    e->has_run_test_draw = true;
    begin_render_pass(e, render_pass);
    GLuint query = 0;
    GLuint has_passed = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, query);
    bool is_drawn = execute_draw(e, render_pass, draw);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &has_passed);
    glDeleteQueries(1, &query);
    *result = (sl_test_draw_result){has_passed != 0};
    for (GLenum i = SL_COUNT(result->colors); has_passed && i-- > 0;) {
        const sl_render_target *target = render_pass->attachments.colors[i];
        if (target && target->desc.format == SL_TARGET_FLOAT) {
            glReadBuffer(GL_COLOR_ATTACHMENT0 + i);
            glReadPixels(draw->scissor.left, draw->scissor.bottom, 1, 1, GL_RGBA, GL_FLOAT,
                         result->colors[i].raw);
        }
    }
    return is_drawn;
}

static bool notify_observer(executor *e, const sl_render_pass *render_pass, const sl_draw *draw) {
    sl_uniform_route route = e->route;
    e->has_run_test_draw = false;
    bool succeeded = e->resources->observer->visit(e->resources->observer, e, render_pass, draw);
    if (e->has_run_test_draw) {
        sl_render_pass resumed = *render_pass;
        resumed.clear_mask = 0;
        e->binding = NULL;
        e->route = route;
        begin_render_pass(e, &resumed);
    }
    return succeeded;
}

static bool execute_render_pass(executor *e, const sl_render_pass *render_pass) {
    const sl_render_target *primary = sl_attachments_get_primary(&render_pass->attachments);
    if (find_target(e, primary)->content_hash) {
        return true; /* it already holds the planned content */
    }
    e->binding = NULL;
    e->route = sl_gl_select_uniform_route(e->resources, render_pass);
    begin_render_pass(e, render_pass);
    for (size_t i = 0; i < render_pass->draws.count; i++) {
        const sl_draw *draw = &render_pass->draws.items[i];
        if ((e->resources->observer && !notify_observer(e, render_pass, draw)) ||
            !execute_draw(e, render_pass, draw)) {
            return false;
        }
        if (!e->has_flushed && !e->resources->is_software) {
            glFlush(); /* lets the GPU start while the remaining commands are queued */
            e->has_flushed = true;
        }
    }
    return true;
}

static void execute_copy(executor *e, const sl_target_copy *copy) {
    const sl_gl_target *source = find_target(e, copy->source);
    const sl_gl_target *destination = find_target(e, copy->destination);
    sl_gl_state state = sl_gl_get_default_state();
    state.render.cull = SL_CULL_OFF;
    sl_gl_change_state(&e->state, &state);
    if (sl_gl_is_srgb_conversion(source, destination)) {
        sl_gl_copy_by_drawing(&e->resources->surfaces, copy, source, destination);
        e->mesh = NULL;
    } else {
        sl_gl_copy_target(&e->resources->surfaces, copy, source, destination);
    }
}

static bool execute_command(executor *e, const sl_plan_command *command) {
    sl_gl_cache *surfaces = &e->resources->surfaces;
    switch (command->kind) {
    case SL_PLAN_RENDER_PASS: return execute_render_pass(e, command->render_pass);
    case SL_PLAN_COPY: execute_copy(e, command->copy); break;
    case SL_PLAN_COMPUTE_PROBE:
        e->probes[command->probe->index] = sl_gl_get_or_create_probe(
            surfaces, command->probe, find_target(e, command->probe->faces));
        break;
    }
    return true;
}

static bool execute_commands(executor *e) {
    const sl_plan *plan = e->plan;
    for (size_t i = 0; i < plan->targets.count; i++) {
        if (e->targets[i]->content_hash != plan->targets.items[i]->content_hash) {
            e->targets[i]->content_hash = 0;
        }
    }
    for (size_t i = 0; i < plan->commands.count; i++) {
        if (!execute_command(e, &plan->commands.items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < plan->targets.count; i++) {
        e->targets[i]->content_hash = plan->targets.items[i]->content_hash;
    }
    return true;
}

bool sl_gl_execute_plan(sl_gl_resources *resources, const sl_plan *plan,
                        sl_gl_target *const *targets, sl_diags *diags) {
    sl_arena *scratch = sl_arena_create();
    executor e = {resources,
                  plan,
                  targets,
                  SL_NEW_ARRAY(scratch, const sl_gl_probe *, plan->probes.count),
                  diags,
                  .state = sl_gl_reset_state(),
                  .undefined_inputs = UINT32_MAX};
    glBindBuffer(GL_ARRAY_BUFFER, resources->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(plan->instances.count * sizeof(sl_instance_data)),
                 plan->instances.items, GL_STREAM_DRAW);
    glEnable(GL_FRAMEBUFFER_SRGB);
    bool succeeded = execute_commands(&e);

    /* Restores the state that a user interface expects. */
    glDisable(GL_FRAMEBUFFER_SRGB);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    apply_default_state(&e);
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
    glBindVertexArray(0);
    sl_arena_destroy(scratch);
    return succeeded && sl_gl_check_errors(&resources->assets, NULL, "a frame's draws", diags);
}
