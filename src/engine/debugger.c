#include "engine/fragment_tracer.h"
#include "render/texture_binding.h"

typedef struct pixel_observer {
    sl_draw_observer observer;
    sl_fragment_tracer tracer;
    const sl_scene *scene;
    sl_pixel_trace *result;
} pixel_observer;

const char *sl_value_origin_get_name(sl_value_origin origin) {
    static const char *const names[] = {"material", "default", "global",    "engine",
                                        "unset",    "varying", "unwritten", "rasterizer"};
    return names[origin];
}

const char *sl_fragment_result_get_name(sl_fragment_result result) {
    static const char *const names[] = {"written", "discarded", "depth_failed", "stencil_failed"};
    return names[result];
}

const char *sl_debug_value_format(sl_arena *arena, const sl_debug_value *value) {
    sl_buf text = {.arena = arena};
    for (int i = 0; i < value->component_count; i++) {
        double number = value->components[i];
        sl_buf_add(&text, i ? ", " : "");
        if (value->scalar == SL_BOOL) {
            sl_buf_add(&text, number != 0 ? "true" : "false");
        } else if (isfinite(number)) {
            sl_buf_printf(&text, value->scalar == SL_FLOAT ? "%.5g" : "%.0f", number);
        } else {
            sl_buf_add(&text, isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
        }
    }
    return sl_buf_to_str(&text).data;
}

static sl_value_origin get_origin(const sl_value *value) {
    if (!value || !value->property) {
        return value ? SL_ORIGIN_GLOBAL : SL_ORIGIN_UNSET;
    }
    if (value->kind == SL_VALUE_TEXTURE) {
        return value->texture.image ? SL_ORIGIN_MATERIAL : SL_ORIGIN_DEFAULT;
    }
    for (int i = 0; i < 4; i++) {
        if (value->numbers[i] != value->property->value[i]) {
            return SL_ORIGIN_MATERIAL;
        }
    }
    return SL_ORIGIN_DEFAULT;
}

static const char *suggest_property(sl_arena *arena, const sl_material *material,
                                    const char *name) {
    sl_suggestion nearest = {sl_str_from_cstring(name)};
    for (size_t i = 0; i < material->values.count; i++) {
        sl_suggestion_add_candidate(&nearest, sl_str_from_cstring(material->values.items[i].name));
    }
    return nearest.best.length ? sl_format(arena, "did you mean '%.*s'?", SL_STR_ARG(nearest.best))
                               : "";
}

/* `is_fed` tells the engine's values, such as a texture's _ST, from those that nothing sets. */
static sl_traced_input describe_uniform(const pixel_observer *o, const char *name, bool is_fed) {
    sl_arena *arena = o->tracer.arena;
    const sl_material *material = o->tracer.draw->binding->source->material;
    sl_traced_input input = {sl_strdup(arena, name),
                             get_origin(sl_material_find_value(material, &o->scene->globals, name)),
                             ""};
    if (input.origin == SL_ORIGIN_UNSET) {
        input.origin = is_fed ? SL_ORIGIN_ENGINE : SL_ORIGIN_UNSET;
        input.detail = is_fed ? "" : suggest_property(arena, material, name);
    }
    return input;
}

static void list_uniforms(const pixel_observer *o, sl_traced_draw *traced) {
    const sl_fragment_tracer *tracer = &o->tracer;
    const sl_material_binding *binding = tracer->draw->binding;
    const sl_program *program = binding->program;
    for (size_t i = 0; i < program->uniforms.count; i++) {
        const sl_uniform *uniform = &program->uniforms.items[i];
        const sl_uniform_source *source = &binding->uniforms[i];
        sl_rows rows = sl_draw_get_uniform(tracer->render_pass, tracer->draw, i);
        if (source->is_engine && source->frequency == SL_RATE_INSTANCE) {
            const sl_instance_data *instance =
                &tracer->plan->instances.items[tracer->draw->first_instance];
            rows = (sl_rows){instance->rows[source->first_row].raw, (size_t)source->row_count};
        }
        sl_traced_input input =
            describe_uniform(o, uniform->name, source->is_engine || rows.count > 0);
        input.origin = source->is_engine ? SL_ORIGIN_ENGINE : input.origin;
        input.value.scalar = SL_FLOAT;
        int count = SL_MIN(uniform->rows * uniform->length,
                           (int)SL_COUNT(input.value.components) / uniform->columns) *
                    uniform->columns;
        for (; input.value.component_count < count; input.value.component_count++) {
            size_t row = (size_t)(input.value.component_count / uniform->columns);
            int column = input.value.component_count % uniform->columns;
            /* Instance data leaves out a matrix's last row, (0, 0, 0, 1). */
            bool is_implied_one = source->is_engine && row == 3 && column == 3;
            input.value.components[input.value.component_count] =
                row < rows.count ? rows.numbers[row * 4 + column] : (float)is_implied_one;
        }
        SL_PUSH(tracer->arena, &traced->uniforms, input);
    }
    for (size_t i = 0; i < program->samplers.count; i++) {
        const sl_texture_binding *texture = &binding->textures[i];
        const char *name = program->samplers.items[i].texture;
        const sl_image *image = texture->texture.image;
        bool is_engine_texture =
            !image || sl_starts_with(name, "unity_") || sl_starts_with(name, "_Light");
        sl_traced_input input = describe_uniform(o, name, is_engine_texture);
        if (image && input.origin != SL_ORIGIN_UNSET) {
            input.detail = sl_format(tracer->arena, "%dx%d texture", image->width, image->height);
        }
        SL_PUSH(tracer->arena, &traced->uniforms, input);
    }
}

static void describe_draw(const pixel_observer *o, sl_traced_draw *traced) {
    sl_arena *arena = o->tracer.arena;
    const sl_draw *draw = o->tracer.draw;
    const sl_binding_source *source = draw->binding->source;
    const sl_shader *shader = source->material->shader;
    const sl_object *object =
        sl_map_get(&o->tracer.plan->instance_objects, SL_KEY_OF(draw->first_instance));
    const sl_light *light = draw->light ? draw->light->light : NULL;
    const char *light_mode = sl_tags_find(&source->pass->tags, "LightMode");
    traced->object_index = object ? (int)(object - o->scene->objects.items) : -1;
    traced->object = sl_strdup(arena, object && object->name ? object->name : "");
    traced->shader = sl_strdup(arena, shader->name);
    traced->shader_path = sl_strdup(arena, shader->path);
    traced->light_mode = sl_strdup(arena, light_mode ? light_mode : "Always");
    traced->light = light ? sl_strdup(arena, light->name ? light->name : "") : NULL;
    for (size_t i = 0; i < shader->passes.count; i++) {
        traced->pass_index = shader->passes.items[i] == source->pass ? (int)i : traced->pass_index;
    }
}

static bool is_in_scissor(sl_pixel_rect pixel, sl_pixel_rect scissor) {
    return sl_pixel_rect_is_empty(scissor) ||
           (pixel.left >= scissor.left && pixel.right <= scissor.right &&
            pixel.bottom >= scissor.bottom && pixel.top <= scissor.top);
}

static bool visit_draw(sl_draw_observer *observer, sl_gl_executor *executor,
                       const sl_render_pass *render_pass, const sl_draw *draw) {
    pixel_observer *o = (pixel_observer *)observer;
    sl_fragment_tracer *tracer = &o->tracer;
    const sl_render_target *color = render_pass->attachments.colors[0];
    if (!draw->binding->source || !color || color->desc.width != o->scene->width ||
        color->desc.height != o->scene->height || !is_in_scissor(tracer->pixel, draw->scissor)) {
        return true;
    }
    tracer->executor = executor;
    tracer->render_pass = render_pass;
    tracer->draw = draw;
    sl_traced_draw traced = {0};
    if (sl_trace_fragment(tracer, &traced)) {
        describe_draw(o, &traced);
        list_uniforms(o, &traced);
        SL_PUSH(tracer->arena, &o->result->draws, traced);
    }
    return !tracer->has_failed;
}

/* The targets extend to the end of the pixel's 2x2 quad, whose other pixels give derivatives. */
static const sl_render_target *add_target(sl_fragment_tracer *tracer, sl_plan *plan,
                                          sl_target_format format) {
    sl_render_target *target = SL_NEW(tracer->scratch, sl_render_target);
    *target = (sl_render_target){
        plan->targets.count,
        {(tracer->pixel.left | 1) + 1, (tracer->pixel.bottom | 1) + 1, 1, format}};
    SL_PUSH(tracer->scratch, &plan->targets, target);
    return target;
}

const sl_pixel_trace *sl_engine_trace_pixel(sl_engine *engine, const sl_scene *scene, int x, int y,
                                            sl_arena *arena, sl_diags *diags) {
    if (x < 0 || y < 0 || x >= scene->width || y >= scene->height) {
        sl_diag_error(diags, SL_E_BAD_VALUE, SL_FILE_SPAN(scene->path),
                      "pixel %d,%d is outside the image, expected 0,0 to %d,%d", x, y,
                      scene->width - 1, scene->height - 1);
        return NULL;
    }
    const sl_plan *planned =
        sl_engine_plan(engine, scene, &(sl_plan_options){.debug.mode = SL_DEBUG_TRACE}, diags);
    if (!planned || !sl_engine_start_renderer(engine, NULL, NULL, diags)) {
        return NULL;
    }
    sl_plan plan = *planned;
    int row = scene->height - 1 - y;
    pixel_observer o = {{visit_draw},
                        {arena, sl_arena_create(), &plan, {x, row, x + 1, row + 1}},
                        scene,
                        SL_NEW(arena, sl_pixel_trace)};
    plan.targets.items = sl_copy(o.tracer.scratch, plan.targets.items, plan.targets.count,
                                 sizeof(sl_render_target *));
    plan.targets.capacity = plan.targets.count;
    o.tracer.attachments.colors[0] = add_target(&o.tracer, &plan, SL_TARGET_FLOAT);
    o.tracer.attachments.colors[1] = add_target(&o.tracer, &plan, SL_TARGET_FLOAT);
    o.tracer.attachments.depth = add_target(&o.tracer, &plan, SL_TARGET_DEPTH_STENCIL);
    plan.color_target =
        plan.output_target; /* so that sl_renderer_read_pixel reads the final image */
    sl_renderer_set_observer(engine->renderer, &o.observer);
    bool is_drawn = sl_engine_draw(engine, &plan, diags);
    sl_renderer_set_observer(engine->renderer, NULL);
    sl_arena_destroy(o.tracer.scratch);
    o.result->x = x;
    o.result->y = y;
    o.result->color = sl_renderer_read_pixel(engine->renderer, x, row);
    return is_drawn ? o.result : NULL;
}
