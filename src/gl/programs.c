#include "gl/programs.h"

#include "compiler/glsl/uniform_forwarding.h"

#include <stdlib.h>
#include <string.h>

/* Where a uniform's value comes from: one of the rates, or the material. */
enum { FROM_MATERIAL = SL_RATE_INSTANCE + 1 };

typedef union number {
    GLfloat real;
    GLint integer;
    GLuint unsigned_integer;
} number;

struct sl_gl_program {
    sl_gl_entry entry;
    GLuint name;
    const char *info_log; /* the driver's log, if it did not link */
    sl_stage failed_stage;
    GLint *locations;       /* for each of the program's uniforms */
    uint64_t *value_hashes; /* likewise: of the value that was last uploaded; or 0 */
    GLint light_list, light_count;
    GLuint block; /* the buffer behind its large arrays; or 0 */
    int block_row_count;
    number *scratch; /* as long as the longest uniform */

    /* What its uniforms hold. Plans reuse their memory, so this is only good within a frame. */
    uint64_t frame;
    const sl_uniform_block *view, *light, *batch;
    const sl_material_binding *binding;
};

static const char *read_log(sl_arena *arena, GLuint object, PFNGLGETSHADERINFOLOGPROC get_log) {
    enum { MAX_LOG_LENGTH = 2048 };
    char *log = sl_alloc(arena, MAX_LOG_LENGTH, 1);
    get_log(object, MAX_LOG_LENGTH, NULL, log);
    return sl_str_copy(arena, sl_str_trim(sl_str_from_cstring(log)));
}

static void link_stages(sl_gl_program *linked, const char *const code[SL_STAGE_COUNT]) {
    static const GLenum types[SL_STAGE_COUNT] = {[SL_STAGE_VERTEX] = GL_VERTEX_SHADER,
                                                 [SL_STAGE_HULL] = GL_TESS_CONTROL_SHADER,
                                                 [SL_STAGE_DOMAIN] = GL_TESS_EVALUATION_SHADER,
                                                 [SL_STAGE_GEOMETRY] = GL_GEOMETRY_SHADER,
                                                 [SL_STAGE_FRAGMENT] = GL_FRAGMENT_SHADER};
    linked->failed_stage = SL_STAGE_COUNT;
    for (sl_stage stage = 0; stage < SL_STAGE_COUNT && !linked->info_log; stage++) {
        if (!code[stage]) {
            continue;
        }
        GLuint shader = glCreateShader(types[stage]);
        glShaderSource(shader, 1, &code[stage], NULL);
        glCompileShader(shader);
        GLint compiled = GL_FALSE;
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            linked->info_log = read_log(linked->entry.arena, shader, glGetShaderInfoLog);
            linked->failed_stage = stage;
        }
        glAttachShader(linked->name, shader);
        glDeleteShader(shader);
    }
    if (!linked->info_log) {
        glLinkProgram(linked->name);
        GLint succeeded = GL_FALSE;
        glGetProgramiv(linked->name, GL_LINK_STATUS, &succeeded);
        linked->info_log =
            succeeded ? NULL : read_log(linked->entry.arena, linked->name, glGetProgramInfoLog);
    }
}

static void link_program(sl_gl_program *linked, const sl_program *program, sl_uniform_route route) {
    const char *code[SL_STAGE_COUNT];
    for (sl_stage stage = 0; stage < SL_STAGE_COUNT; stage++) {
        code[stage] = program->stages[stage].code;
    }
    if (route == SL_UNIFORMS_FORWARDED) {
        enum { SYSTEM_VARYINGS = 2 }; /* the position and the primitive's number */
        GLint components = 0;
        glGetIntegerv(GL_MAX_VERTEX_OUTPUT_COMPONENTS, &components);
        sl_glsl_forward_uniforms(linked->entry.arena, program, components / 4 - SYSTEM_VARYINGS,
                                 code);
    }
    link_stages(linked, code);
}

static void find_uniforms(sl_gl_program *linked, const sl_program *program) {
    size_t max_number_count = 0;
    linked->value_hashes = SL_NEW_ARRAY(linked->entry.arena, uint64_t, program->uniforms.count);
    linked->locations = SL_NEW_ARRAY(linked->entry.arena, GLint, program->uniforms.count);
    for (size_t i = 0; i < program->uniforms.count; i++) {
        const sl_uniform *uniform = &program->uniforms.items[i];
        linked->locations[i] = glGetUniformLocation(linked->name, uniform->glsl_name);
        max_number_count = SL_MAX(max_number_count, (size_t)uniform->length * uniform->rows * 4);
    }
    if (program->block_rows) {
        linked->block = sl_gl_create_object(&linked->entry, SL_GL_BUFFER);
        glBindBuffer(GL_UNIFORM_BUFFER, linked->block);
        glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)sizeof(vec4s) * program->block_rows, NULL,
                     GL_DYNAMIC_DRAW);
    }
    linked->block_row_count = program->block_rows;
    for (int i = 0; i * SL_BLOCK_ROW_COUNT < program->block_rows; i++) {
        GLuint index = glGetUniformBlockIndex(
            linked->name, sl_format(linked->entry.arena, "shadelab_Arrays%d", i));
        if (index != GL_INVALID_INDEX) {
            glUniformBlockBinding(linked->name, index, i);
        }
    }
    linked->scratch = SL_NEW_ARRAY(linked->entry.arena, number, max_number_count);
    linked->light_list = glGetUniformLocation(linked->name, "shadelab_Lights");
    linked->light_count = glGetUniformLocation(linked->name, "shadelab_LightCount");
    glUseProgram(linked->name);
    for (size_t i = 0; i < program->samplers.count; i++) {
        glUniform1i(glGetUniformLocation(linked->name, program->samplers.items[i].glsl_name),
                    (GLint)i);
    }
}

/* Mesa's info logs start "0:LINE(column)" and NVIDIA's "0(LINE)". */
static sl_span find_error_span(const sl_gl_program *linked, const sl_program *program) {
    const char *log = linked->info_log;
    if (linked->failed_stage < SL_STAGE_COUNT &&
        (sl_starts_with(log, "0:") || sl_starts_with(log, "0("))) {
        const sl_glsl_text *text = &program->stages[linked->failed_stage];
        size_t line = strtoul(log + 2, NULL, 10) - 1;
        const sl_source *source =
            line < text->origin.count ? text->origin.items[line].source : NULL;
        if (source && !source->builtin) {
            return text->origin.items[line];
        }
    }
    return program->span;
}

sl_gl_program *sl_gl_get_or_link_program(sl_gl_cache *cache, const sl_program *program,
                                         sl_uniform_route route, sl_diags *diags) {
    uint64_t id = program->id + route;
    sl_gl_program *linked = (sl_gl_program *)sl_gl_cache_find(cache, id);
    if (!linked) {
        linked = (sl_gl_program *)sl_gl_cache_add(cache, id, sizeof *linked);
        linked->name = sl_gl_create_object(&linked->entry, SL_GL_PROGRAM);
        link_program(linked, program, route);
        if (!linked->info_log) {
            find_uniforms(linked, program);
        }
    }
    if (linked->info_log) {
        sl_diag *diag =
            sl_diag_error(diags, SL_E_DRIVER, find_error_span(linked, program),
                          "shader program failed to compile or link: %s", linked->info_log);
        sl_diag_help(diag, "'shadelab glsl' shows the GLSL that it was given");
        return NULL;
    }
    return linked;
}

void sl_gl_use_program(const sl_gl_program *linked) {
    glUseProgram(linked->name);
    for (int row = 0; row < linked->block_row_count; row += SL_BLOCK_ROW_COUNT) {
        int row_count = SL_MIN(linked->block_row_count - row, SL_BLOCK_ROW_COUNT);
        glBindBufferRange(GL_UNIFORM_BUFFER, row / SL_BLOCK_ROW_COUNT, linked->block,
                          (GLintptr)sizeof(vec4s) * row, (GLsizeiptr)sizeof(vec4s) * row_count);
    }
}

static number convert_number(float value, sl_uniform_type type) {
    const float max_value = 2147483520.0F; /* the last float below 2^31 */
    if (type == SL_UNIFORM_FLOAT) {
        return (number){.real = value};
    }
    return (number){.integer = (GLint)fmaxf(-max_value, fminf(value, max_value))};
}

static void pack_uniform(number *packed, const sl_uniform *uniform, int element_row_count,
                         sl_rows source) {
    for (int element = 0; element < uniform->length; element++) {
        for (int i = 0; i < uniform->rows * uniform->columns; i++) {
            int row = uniform->column_major ? i % uniform->rows : i / uniform->columns;
            int column = uniform->column_major ? i / uniform->rows : i % uniform->columns;
            size_t row_index = (size_t)element * element_row_count + row;
            *packed++ = convert_number(
                row_index < source.count ? source.numbers[row_index * 4 + column] : 0,
                uniform->type);
        }
    }
}

static void upload_to_block(sl_gl_program *linked, sl_uniform uniform, int element_row_count,
                            sl_rows source) {
    uniform.columns = 4; /* std140 pads every row */
    pack_uniform(linked->scratch, &uniform, element_row_count, source);
    glBufferSubData(GL_UNIFORM_BUFFER, (GLintptr)sizeof(vec4s) * uniform.block_row,
                    (GLsizeiptr)sizeof(vec4s) * uniform.length * uniform.rows, linked->scratch);
}

static void upload_uniform(sl_gl_program *linked, const sl_material_binding *binding, size_t index,
                           sl_rows source) {
    int element_row_count = binding->uniforms[index].element_row_count;
    const sl_uniform *uniform = &binding->program->uniforms.items[index];
    GLint location = linked->locations[index];
    uint64_t hash = sl_hash(source.numbers, source.count * sizeof(vec4s), element_row_count) | 1;
    if (hash == linked->value_hashes[index]) {
        return;
    }
    linked->value_hashes[index] = hash;
    if (uniform->in_block) {
        upload_to_block(linked, *uniform, element_row_count, source);
        return;
    }
    if (location < 0) {
        return;
    }
    const number *packed = linked->scratch;
    pack_uniform(linked->scratch, uniform, element_row_count, source);
    int column_index = uniform->columns - 1;
    if (uniform->rows > 1) {
        const PFNGLUNIFORMMATRIX4FVPROC setters[3][3] = {
            {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
            {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
            {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv},
        };
        setters[uniform->rows - 2][column_index - 1](location, uniform->length, GL_FALSE,
                                                     &packed->real);
    } else if (uniform->type == SL_UNIFORM_FLOAT) {
        const PFNGLUNIFORM4FVPROC setters[] = {glUniform1fv, glUniform2fv, glUniform3fv,
                                               glUniform4fv};
        setters[column_index](location, uniform->length, &packed->real);
    } else if (uniform->type == SL_UNIFORM_INT) {
        const PFNGLUNIFORM4IVPROC setters[] = {glUniform1iv, glUniform2iv, glUniform3iv,
                                               glUniform4iv};
        setters[column_index](location, uniform->length, &packed->integer);
    } else {
        const PFNGLUNIFORM4UIVPROC setters[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                                glUniform4uiv};
        setters[column_index](location, uniform->length, &packed->unsigned_integer);
    }
}

void sl_gl_set_uniforms(sl_gl_program *linked, const sl_render_pass *render_pass,
                        const sl_draw *draw, const vec4s *addend_rows) {
    const sl_program *program = draw->binding->program;
    bool new_frame = linked->frame != linked->entry.last_frame;
    const bool changed[] = {
        [SL_RATE_VIEW] = new_frame || linked->view != render_pass->view,
        [SL_RATE_LIGHT] = new_frame || linked->light != draw->light,
        [SL_RATE_BATCH] = new_frame || linked->batch != draw->batch,
        [FROM_MATERIAL] = new_frame || linked->binding != draw->binding,
    };
    linked->frame = linked->entry.last_frame;
    linked->view = render_pass->view;
    linked->light = draw->light;
    linked->batch = draw->batch;
    linked->binding = draw->binding;

    for (size_t i = 0; i < program->uniforms.count; i++) {
        const sl_uniform_source *source = &draw->binding->uniforms[i];
        /* A material may override a pipeline's uniform, so a new binding can change its source. */
        bool is_shared = program->uniforms.items[i].engine != SL_U_NONE;
        if (!(source->is_engine && changed[source->frequency]) &&
            (is_shared || !changed[FROM_MATERIAL])) {
            continue;
        }
        sl_rows rows = sl_draw_get_uniform(render_pass, draw, i);
        int addend_index = source->first_row - draw->batch->addend_first_row;
        vec4s sum;
        if (addend_rows && source->is_engine && source->frequency == SL_RATE_BATCH &&
            addend_index >= 0 && addend_index < SL_PROBE_UNIFORM_ROW_COUNT) {
            sum = glms_vec4_add(draw->batch->rows[source->first_row], addend_rows[addend_index]);
            rows = (sl_rows){sum.raw, 1};
        }
        upload_uniform(linked, draw->binding, i, rows);
    }
    if (draw->light_count) {
        glUniform1i(linked->light_count, draw->light_count);
        glUniform4fv(linked->light_list,
                     (GLsizei)(draw->light_count * sl_program_get_light_stride(program)),
                     (const float *)draw->light_list);
    }
}

void sl_gl_set_instance(sl_gl_program *linked, const sl_material_binding *binding,
                        const sl_instance_data *instance) {
    for (size_t i = 0; i < binding->program->uniforms.count; i++) {
        const sl_uniform_source *source = &binding->uniforms[i];
        if (source->is_engine && source->frequency == SL_RATE_INSTANCE) {
            vec4s rows[4] = {[3] = {{0, 0, 0, 1}}};
            memcpy(rows, instance->rows + source->first_row, source->row_count * sizeof *rows);
            upload_uniform(linked, binding, i, (sl_rows){(const float *)rows, SL_COUNT(rows)});
        }
    }
}
