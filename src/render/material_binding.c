#include "render/material_binding.h"

#include "render/buffer_binding.h"
#include "render/debug_views.h"
#include "render/fusion_state.h"
#include "render/texture_binding.h"

#include <string.h>

typedef struct value_sources {
    const sl_material *material;
    const sl_values *globals;
} value_sources;

static float read_number(const void *context, const char *name) {
    const value_sources *sources = context;
    const sl_value *value = sl_material_find_value(sources->material, sources->globals, name);
    if (value) {
        return value->kind == SL_VALUE_TEXTURE ? 0 : value->numbers[0];
    }
    /* UI shaders take their ZTest from a global that Unity's canvases set. */
    return strcmp(name, "unity_GUIZTestMode") == 0 ? SL_COMPARE_LEQUAL : 0;
}

bool sl_material_resolve_state(const sl_material *material, const sl_values *globals,
                               const sl_pass *pass, sl_render_state *state, sl_diags *diags) {
    value_sources sources = {material, globals};
    bool ok = sl_pass_resolve_state(pass, (sl_number_lookup){read_number, &sources}, state, diags);
    if (material->mask_interaction) {
        sl_compare compare = material->mask_interaction == SL_MASK_VISIBLE_INSIDE
                                 ? SL_COMPARE_LEQUAL
                                 : SL_COMPARE_GREATER;
        state->stencil_front = state->stencil_back = (sl_stencil_face){compare};
        state->stencil_ref = 1;
        state->stencil_read_mask = UINT8_MAX;
    }
    return ok;
}

sl_variant sl_material_get_variant(sl_arena *arena, const sl_scene *scene,
                                   const sl_material *material, sl_engine_keywords engine) {
    sl_variant variant = {engine, material->keywords, scene->linear, .instanced = true,
                          .target = &scene->target};
    for (size_t i = 0; i < material->values.count; i++) {
        const sl_value *value = &material->values.items[i];
        if (value->texture.image) {
            SL_PUSH(arena, &variant.textures, value->name);
            variant.anisotropic |= value->texture.anisotropy > 1;
        } else if (value->property->type <= SL_PROPERTY_RANGE && value->numbers[0] == 0) {
            SL_PUSH(arena, &variant.zero_uniforms, value->name);
        }
    }
    return variant;
}

static sl_rows create_row(sl_arena *arena, vec4s row) {
    return (sl_rows){sl_copy(arena, &row, 1, sizeof row), 1};
}

/* The texture's name if `name` is that plus `suffix`; else NULL. */
static const char *strip_suffix(sl_arena *arena, const char *name, const char *suffix) {
    size_t length = strlen(name) - SL_MIN(strlen(name), strlen(suffix));
    return strcmp(name + length, suffix) == 0 ? sl_str_copy(arena, (sl_str){name, length}) : NULL;
}

/* _ST, _TexelSize and _HDR, which come with every texture. */
static sl_rows resolve_texture_metadata(sl_frame_context *frame, const sl_binding_request *request,
                                        const char *name) {
    const char *texture = strip_suffix(frame->arena, name, "_ST");
    if (texture) {
        const sl_value *value =
            sl_material_find_value(request->material, &frame->scene->globals, texture);
        if (value && value->kind == SL_VALUE_TEXTURE) {
            return (sl_rows){value->numbers, 1};
        }
        bool is_source = request->source && strcmp(texture, "_MainTex") == 0;
        return is_source ? create_row(frame->arena, (vec4s){{1, 1, 0, 0}}) : (sl_rows){0};
    }
    texture = strip_suffix(frame->arena, name, "_TexelSize");
    if (texture) {
        vec2s size = sl_texture_binding_get_size(frame, request, texture);
        return create_row(frame->arena, (vec4s){{1 / size.x, 1 / size.y, size.x, size.y}});
    }
    texture = strip_suffix(frame->arena, name, "_HDR");
    return texture ? create_row(frame->arena, (vec4s){{1, 1, 0, 0}}) : (sl_rows){0};
}

static sl_rows resolve_value(sl_frame_context *frame, const sl_binding_request *request,
                             const char *name) {
    const sl_value *value = sl_material_find_value(request->material, &frame->scene->globals, name);
    if (!value && strcmp(name, "_ClipRect") == 0) {
        /* UI shaders draw only within this, which a canvas with no mask sets wide open. */
        static const float unbounded_rect[] = {-INT16_MAX, -INT16_MAX, INT16_MAX, INT16_MAX};
        return (sl_rows){unbounded_rect, 1};
    }
    if (!value || value->kind == SL_VALUE_TEXTURE) {
        return resolve_texture_metadata(frame, request, name);
    }
    sl_rows rows = {value->numbers, value->number_count / 4};
    if (value->kind == SL_VALUE_COLOR && frame->scene->linear) {
        vec4s *colors = sl_copy(frame->arena, rows.numbers, rows.count, sizeof(vec4s));
        for (size_t i = 0; i < rows.count; i++) {
            colors[i] = sl_color_to_linear(colors[i]);
        }
        rows.numbers = colors->raw;
    }
    return rows;
}

static sl_variant create_variant(const sl_frame_context *frame, const sl_material *material,
                                 sl_engine_keywords keywords) {
    sl_variant variant = sl_material_get_variant(frame->arena, frame->scene, material, keywords);
    variant.instanced = !frame->options->multipass;
    return variant;
}

typedef struct cached_binding {
    sl_material_binding binding;       /* its values are resolved when it is first bound */
    const sl_material_binding *shared; /* `binding`, or an equal one of another material */
    const char *fusion_failure;
    bool is_unsupported; /* reported as a warning, and drawn in magenta */
} cached_binding;

static void compile_program(sl_frame_context *frame, sl_pass *pass, const sl_variant *variant,
                            cached_binding *cached) {
    if (!frame->scene->tolerates_unsupported_shaders) {
        cached->binding.program = sl_pass_get_program(pass, variant, frame->diags);
        return;
    }
    sl_diags *diags = sl_diags_create();
    cached->binding.program = sl_pass_get_program(pass, variant, diags);
    cached->is_unsupported = sl_diags_failed_as_unsupported(diags);
    (cached->is_unsupported ? sl_diags_append_as_warnings : sl_diags_append)(frame->diags, diags);
    sl_diags_destroy(diags);
}

static void compile_binding(sl_frame_context *frame, const sl_binding_request *request,
                            cached_binding *cached) {
    sl_material_binding *binding = &cached->binding;
    const sl_material *material = request->material;
    const sl_values *globals = &frame->scene->globals;
    sl_variant variant = create_variant(frame, material, request->keywords);
    if (!sl_material_resolve_state(material, globals,
                                   request->pass ? request->pass : request->fused_add_pass,
                                   &binding->state, frame->diags)) {
        cached->fusion_failure = "its render state is invalid";
        return;
    }
    if (!request->fused_add_pass) {
        compile_program(frame, request->pass, &variant, cached);
        if (frame->options->debug.mode) {
            sl_debug_view_apply(frame, request, &variant, binding);
        }
        return;
    }
    sl_render_state add;
    if (!sl_material_resolve_state(material, globals, request->fused_add_pass, &add,
                                   frame->diags)) {
        cached->fusion_failure = "its render state is invalid";
        return;
    }
    sl_fusion_request fusion = {
        .base = request->pass,
        .base_variant = variant,
        .add = request->fused_add_pass,
        .add_variant = create_variant(frame, material, request->add_keywords),
        .scales_by_alpha = sl_state_scales_by_alpha(&add),
        .keeps_alpha = sl_state_preserves_alpha(&add),
        .hdr = frame->view.hdr,
        .srgb = frame->scene->linear,
    };

    binding->program = sl_pass_get_fused_program(&fusion, &cached->fusion_failure);
    if (!request->pass) {
        binding->state = sl_fusion_get_loop_state(add);
    }
}

static sl_uniform_source resolve_uniform(sl_frame_context *frame, const sl_binding_request *request,
                                         const sl_uniform *uniform) {
    const sl_uniform_layout *layout = frame->uniform_layout;
    if (uniform->engine != SL_U_NONE) {
        return layout->sources[uniform->engine];
    }
    const sl_uniform_source *own =
        sl_map_get(&layout->pipeline_sources, sl_str_from_cstring(uniform->name));
    if (own && !sl_material_find_value(request->material, &frame->scene->globals, uniform->name)) {
        return *own;
    }
    sl_rows rows = {0};
    if (uniform->rows > 1 || uniform->columns > 1) {
        rows = sl_value_split_flat_list(
            frame->arena,
            sl_material_find_value(request->material, &frame->scene->globals, uniform->name),
            uniform->columns);
    }
    rows = rows.count ? rows : resolve_value(frame, request, uniform->name);
    return (sl_uniform_source){
        .row_count = (int)rows.count, .element_row_count = uniform->rows, .numbers = rows.numbers};
}

static void resolve_values(sl_frame_context *frame, const sl_binding_request *request,
                           sl_material_binding *binding) {
    const sl_program *program = binding->program;
    binding->uniforms = SL_NEW_ARRAY(frame->arena, sl_uniform_source, program->uniforms.count + 1);
    for (size_t i = 0; i < program->uniforms.count; i++) {
        sl_engine_uniform engine = program->uniforms.items[i].engine;
        frame->builder->plan->uses_time |= engine == SL_U_TIME || engine == SL_U_SIN_TIME ||
                                           engine == SL_U_COS_TIME ||
                                           engine == SL_U_TIME_PARAMETERS;
        binding->uniforms[i] = resolve_uniform(frame, request, &program->uniforms.items[i]);
    }
    binding->buffers = sl_buffers_resolve(frame->arena, program, &frame->scene->globals);
    binding->textures = SL_NEW_ARRAY(frame->arena, sl_texture_binding, program->samplers.count);
    for (size_t i = 0; i < program->samplers.count; i++) {
        binding->textures[i] =
            sl_texture_binding_resolve(frame, request, &program->samplers.items[i]);
    }
    if (request->flags & SL_BIND_TWO_SIDED) {
        binding->state.cull = SL_CULL_OFF;
    }
}

static cached_binding *get_or_compile_binding(sl_frame_context *frame,
                                              const sl_binding_request *request) {
    cached_binding *cached = sl_map_get(&frame->bindings, SL_KEY_OF(*request));
    if (!cached) {
        cached = SL_NEW(frame->arena, cached_binding);
        sl_map_put_copy(frame->arena, &frame->bindings, SL_KEY_OF(*request), cached);
        compile_binding(frame, request, cached);
    }
    return cached;
}

const sl_program *sl_material_get_fused_program(sl_frame_context *frame,
                                                const sl_binding_request *request,
                                                const char **failure_reason) {
    const cached_binding *cached = get_or_compile_binding(frame, request);
    *failure_reason = cached->fusion_failure;
    return cached->binding.program;
}

static const sl_material_binding *get_error_binding(sl_frame_context *frame) {
    const sl_material *error =
        sl_builtin_get_material(frame->resources, SL_SHADER_ERROR, frame->diags);
    return error ? sl_material_bind_pass(
                       frame, &(sl_binding_request){error, error->shader->passes.items[0],
                                                    .flags = SL_BIND_PREPARATION})
                 : NULL;
}

/* Most caster programs read nothing of their material. Sharing their bindings lets objects with
 * different materials be instances of one draw. */
static const sl_material_binding *intern_binding(sl_frame_context *frame,
                                                 sl_material_binding *binding) {
    const sl_program *program = binding->program;
    bool reads_material = program->samplers.count > 0;
    for (size_t i = 0; i < program->uniforms.count; i++) {
        reads_material |= !binding->uniforms[i].is_engine;
    }
    if (reads_material) {
        return binding;
    }
    uint64_t key = sl_hash(&binding->state, sizeof binding->state, (uintptr_t)program);
    const sl_material_binding *shared = sl_map_get(&frame->shared_bindings, SL_KEY_OF(key));
    if (!shared) {
        sl_map_put_copy(frame->arena, &frame->shared_bindings, SL_KEY_OF(key), binding);
    }
    return shared ? shared : binding;
}

const sl_material_binding *sl_material_bind_pass(sl_frame_context *frame,
                                                 const sl_binding_request *request) {
    cached_binding *cached = get_or_compile_binding(frame, request);
    sl_material_binding *binding = &cached->binding;
    if (!binding->program) {
        bool shows_error = (frame->options->continue_on_error || cached->is_unsupported) &&
                           !request->fused_add_pass && !(request->flags & SL_BIND_PREPARATION);
        return shows_error ? get_error_binding(frame) : NULL;
    }
    if (!cached->shared) {
        resolve_values(frame, request, binding);
        cached->shared = intern_binding(frame, binding);
    }
    return cached->shared;
}
