#include "compiler/glsl/emitter.h"

/* In a shorter fragment stage, one program for all materials costs less than one for each. */
enum { MIN_SPECIALIZED_LINE_COUNT = 400 };

void sl_emit_require_version(sl_emitter *e, int glsl_version, sl_span span, const char *feature) {
    sl_program *program = e->link->program;
    int available_version = e->link->desc->target.glsl_version;
    span = span.source && !span.source->builtin ? span : program->span;
    if (glsl_version > available_version) {
        sl_diag_error(e->diags, SL_E_UNSUPPORTED, span,
                      "%s needs OpenGL %d.%d, but the driver has %d.%d", feature,
                      glsl_version / 100, glsl_version / 10 % 10, available_version / 100,
                      available_version / 10 % 10);
    } else if (glsl_version > program->glsl_version) {
        program->glsl_version = glsl_version;
        program->version_span = span;
    }
}

static void list_forwardable_uniforms(const sl_emitter *vertex, const sl_emitter *fragment) {
    sl_arena *arena = fragment->link->program_arena;
    sl_map vertex_names = {0};
    for (size_t i = 0; i < vertex->forwardable_uniforms.count; i++) {
        sl_forwardable_uniform *uniform = &vertex->forwardable_uniforms.items[i];
        sl_map_put(vertex->arena, &vertex_names, sl_str_from_cstring(uniform->name), uniform);
    }
    for (size_t i = 0; i < fragment->forwardable_uniforms.count; i++) {
        sl_forwardable_uniform uniform = fragment->forwardable_uniforms.items[i];
        uniform.is_in_vertex_stage = sl_map_get(&vertex_names, sl_str_from_cstring(uniform.name));
        uniform.name = sl_strdup(arena, uniform.name);
        uniform.declarator = sl_strdup(arena, uniform.declarator);
        uniform.offset += fragment->uniforms_offset;
        SL_PUSH(arena, &fragment->link->program->forwardable_uniforms, uniform);
    }
}

static void finish_stage(sl_emitter *e) {
    sl_link_state *link = e->link;
    sl_span span = link->program->span;
    for (int i = 0; i < SL_MAX_UNIFORM_BLOCKS; i++) {
        if (e->used_blocks >> i & 1) {
            sl_writer_add_line(&e->uniforms, span, "layout(std140) uniform shadelab_Arrays%d {", i);
            sl_writer_append(&e->uniforms, &link->blocks[i]);
            sl_writer_add_line(&e->uniforms, span, "};");
        }
    }
    const sl_writer *parts[] = {&e->extensions, &e->interface, &e->uniforms,
                                &e->structs,    &e->globals,   &e->functions};
    sl_writer text = sl_writer_create(e->arena);
    sl_writer_add_line(&text, span, "#version %d core", link->program->glsl_version);
    for (size_t i = 0; i < SL_COUNT(parts); i++) {
        sl_writer_append_paragraph(&text, parts[i]);
        if (parts[i] == &e->uniforms) {
            e->uniforms_offset = text.text.count - e->uniforms.text.count;
        }
    }
    if (e->stage == SL_STAGE_VERTEX) {
        link->program->vertex_main_offset =
            text.text.count - e->functions.text.count + e->main_offset;
        link->program->vertex_body_offset =
            link->program->vertex_main_offset + sizeof(SL_MAIN_HEAD " {") - 1;
    }
    sl_writer_finish(&text, link->program_arena, link->program, e->stage);
}

static void emit_stages(sl_arena *scratch, sl_link_state *link, sl_diags *diags) {
    sl_emitter stages[SL_STAGE_COUNT];
    sl_writer empty = sl_writer_create(scratch);
    for (int i = 0; i < SL_MAX_UNIFORM_BLOCKS; i++) {
        link->blocks[i] = empty;
    }
    /* Backwards, so that the vertex stage knows what the fragment stage wants of it. */
    for (int stage = SL_STAGE_FRAGMENT; stage >= SL_STAGE_VERTEX; stage--) {
        sl_emitter *e = &stages[stage];
        *e = (sl_emitter){.arena = scratch, .diags = diags, .link = link, .stage = stage};
        e->extensions = e->interface = e->uniforms = e->structs = e->globals = e->functions =
            e->prologue = empty;
        e->prologue.depth = 1;
        if (link->desc->entries[stage]) {
            sl_emit_main(e);
        }
    }
    for (sl_stage stage = 0; stage < SL_STAGE_COUNT; stage++) {
        if (link->desc->entries[stage]) {
            finish_stage(&stages[stage]);
        }
    }
    if (sl_emit_get_previous_stage(&stages[SL_STAGE_FRAGMENT]) == SL_STAGE_VERTEX) {
        list_forwardable_uniforms(&stages[SL_STAGE_VERTEX], &stages[SL_STAGE_FRAGMENT]);
    }
}

sl_program *sl_glsl_emit(sl_arena *arena, const sl_program_desc *desc, sl_diags *diags) {
    size_t errors_before = diags->error_count;
    sl_arena *scratch = sl_arena_create();
    sl_link_state link = {
        .desc = desc, .program = SL_NEW(arena, sl_program), .program_arena = arena};
    link.zero_uniforms = sl_map_create_set(scratch, &desc->zero_uniforms);
    link.anisotropic_textures = sl_map_create_set(scratch, &desc->anisotropic_textures);
    link.program->span = desc->span;
    link.program->glsl_version = SL_GLSL_BASE_VERSION;

    link.program->instanced = desc->instanced;
    if (sl_signatures_create(scratch, desc, link.signatures, diags)) {
        emit_stages(scratch, &link, diags);
    }
    sl_arena_destroy(scratch);
    if (diags->error_count > errors_before) {
        return NULL;
    }
    if (link.program->stages[SL_STAGE_FRAGMENT].origin.count < MIN_SPECIALIZED_LINE_COUNT) {
        link.program->branch_uniforms.count = 0;
    }
    bool forwards_matrices = link.forwarded_instance_rows != 0;
    if (link.cannot_instance ||
        (forwards_matrices && link.program->varying_count > desc->target.max_varying_count)) {
        sl_program_desc plain = *desc;
        plain.instanced = false;
        return sl_glsl_emit(arena, &plain, diags);
    }
    return link.program;
}
