#include "gl/srgb_copy.h"

static const char vertex_source[] = "#version 330 core\n"
                                    "uniform vec4 source_rect;\n"
                                    "out vec2 uv;\n"
                                    "void main() {\n"
                                    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                                    "    uv = mix(source_rect.xy, source_rect.zw, corner);\n"
                                    "    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);\n"
                                    "}\n";

static const char fragment_source[] = "#version 330 core\n"
                                      "uniform sampler2D source;\n"
                                      "in vec2 uv;\n"
                                      "out vec4 color;\n"
                                      "void main() { color = texture(source, uv); }\n";

typedef struct copy_program {
    sl_gl_entry entry;
    GLuint program, vertex_array, sampler;
} copy_program;

static void attach_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static const copy_program *get_or_create_program(sl_gl_cache *cache) {
    uint64_t id = sl_hash(fragment_source, sizeof fragment_source, 0);
    copy_program *result = (copy_program *)sl_gl_cache_find(cache, id);
    if (result) {
        return result;
    }
    result = (copy_program *)sl_gl_cache_add(cache, id, sizeof *result);
    result->program = sl_gl_create_object(&result->entry, SL_GL_PROGRAM);
    attach_shader(result->program, GL_VERTEX_SHADER, vertex_source);
    attach_shader(result->program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(result->program);
    result->vertex_array = sl_gl_create_object(&result->entry, SL_GL_VERTEX_ARRAY);
    result->sampler = sl_gl_create_object(&result->entry, SL_GL_SAMPLER);
    glSamplerParameteri(result->sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(result->sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return result;
}

bool sl_gl_is_srgb_conversion(const sl_gl_target *source, const sl_gl_target *destination) {
    return source->desc.sample_count <= 1 && (source->desc.format == SL_TARGET_SRGB8) !=
                                                 (destination->desc.format == SL_TARGET_SRGB8);
}

void sl_gl_copy_by_drawing(sl_gl_cache *cache, const sl_target_copy *copy,
                           const sl_gl_target *source, const sl_gl_target *destination) {
    const copy_program *program = get_or_create_program(cache);
    sl_pixel_rect from = sl_gl_resolve_rect(source, copy->source_rect);
    sl_pixel_rect to = sl_gl_resolve_rect(destination, copy->destination_rect);
    float width = (float)source->desc.width;
    float height = (float)source->desc.height;
    GLint filter = copy->is_filtered ? GL_LINEAR : GL_NEAREST;
    sl_gl_bind_target(cache, destination);
    glViewport(to.left, to.bottom, to.right - to.left, to.top - to.bottom);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, source->name);
    glSamplerParameteri(program->sampler, GL_TEXTURE_MIN_FILTER, filter);
    glSamplerParameteri(program->sampler, GL_TEXTURE_MAG_FILTER, filter);
    glBindSampler(0, program->sampler);
    glUseProgram(program->program);
    glUniform4f(glGetUniformLocation(program->program, "source_rect"), from.left / width,
                (copy->flips_y ? from.top : from.bottom) / height, from.right / width,
                (copy->flips_y ? from.bottom : from.top) / height);
    glBindVertexArray(program->vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}
