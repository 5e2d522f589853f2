#include "viewer/ui/imgui_renderer.h"

#include "base/str.h"

#include <glad.h>
#include <math.h>

static const char vertex_code[] =
    "#version 330 core\n"
    "uniform vec2 size;\n"
    "layout(location = 0) in vec2 position;\n"
    "layout(location = 1) in vec2 corner_uv;\n"
    "layout(location = 2) in vec4 corner_tint;\n"
    "out vec2 uv;\n"
    "out vec4 tint;\n"
    "void main() {\n"
    "    uv = corner_uv;\n"
    "    tint = corner_tint;\n"
    "    gl_Position = vec4((position / size * 2 - 1) * vec2(1, -1), 0, 1);\n"
    "}\n";

static const char fragment_code[] = "#version 330 core\n"
                                    "uniform sampler2D picture;\n"
                                    "in vec2 uv;\n"
                                    "in vec4 tint;\n"
                                    "out vec4 color;\n"
                                    "void main() { color = tint * texture(picture, uv); }\n";

static void attach(GLuint program, GLenum stage, const char *code) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &code, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* OpenGL takes offsets into a buffer as pointers. */
static const void *buffer_offset(size_t offset) {
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

static void describe_input(GLuint location, int count, GLenum type, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type != GL_FLOAT, sizeof(sl_im_vertex),
                          buffer_offset(offset));
}

sl_imgui_renderer sl_imgui_renderer_create(void) {
    sl_imgui_renderer imgui_renderer = {.program = glCreateProgram()};
    attach(imgui_renderer.program, GL_VERTEX_SHADER, vertex_code);
    attach(imgui_renderer.program, GL_FRAGMENT_SHADER, fragment_code);
    glLinkProgram(imgui_renderer.program);

    glGenVertexArrays(1, &imgui_renderer.vertex_array);
    glGenBuffers(1, &imgui_renderer.vertices);
    glGenBuffers(1, &imgui_renderer.indices);
    glBindVertexArray(imgui_renderer.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, imgui_renderer.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, imgui_renderer.indices);
    describe_input(0, 2, GL_FLOAT, offsetof(sl_im_vertex, position));
    describe_input(1, 2, GL_FLOAT, offsetof(sl_im_vertex, uv));
    describe_input(2, 4, GL_UNSIGNED_BYTE, offsetof(sl_im_vertex, rgba));
    glBindVertexArray(0);

    glGenTextures(1, &imgui_renderer.atlas);
    glGenTextures(1, &imgui_renderer.frame_texture);
    glGenSamplers(1, &imgui_renderer.sampler);
    glSamplerParameteri(imgui_renderer.sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glSamplerParameteri(imgui_renderer.sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(imgui_renderer.sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return imgui_renderer;
}

void sl_imgui_renderer_destroy(sl_imgui_renderer *imgui_renderer) {
    glDeleteProgram(imgui_renderer->program);
    glDeleteVertexArrays(1, &imgui_renderer->vertex_array);
    glDeleteBuffers(1, &imgui_renderer->vertices);
    glDeleteBuffers(1, &imgui_renderer->indices);
    glDeleteTextures(1, &imgui_renderer->atlas);
    glDeleteTextures(1, &imgui_renderer->frame_texture);
    glDeleteSamplers(1, &imgui_renderer->sampler);
}

static void upload_texture(GLuint texture, sl_im_atlas atlas) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, atlas.width, atlas.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, atlas.rgba);
}

void sl_imgui_renderer_set_atlas(sl_imgui_renderer *imgui_renderer, sl_im_atlas atlas) {
    upload_texture(imgui_renderer->atlas, atlas);
}

uint32_t sl_imgui_renderer_upload_frame(sl_imgui_renderer *imgui_renderer, sl_im_atlas pixels,
                                        unsigned frame_number) {
    if (frame_number != imgui_renderer->uploaded_frame) {
        imgui_renderer->uploaded_frame = frame_number;
        upload_texture(imgui_renderer->frame_texture, pixels);
    }
    return imgui_renderer->frame_texture;
}

uint64_t sl_imgui_renderer_hash_frame(void) {
    uint64_t hash = 0;
    for (int i = 0; i < sl_im_get_list_count(); i++) {
        sl_im_list list = sl_im_get_list(i);
        hash = sl_hash(list.vertices, list.vertex_count * sizeof *list.vertices, hash);
    }
    return hash;
}

/* Undoes whatever the scene's last pass left set. */
static void reset_state(void) {
    static const GLenum unwanted[] = {
        GL_CULL_FACE,    GL_DEPTH_TEST,       GL_STENCIL_TEST,
        GL_SCISSOR_TEST, GL_FRAMEBUFFER_SRGB, GL_SAMPLE_ALPHA_TO_COVERAGE,
    };
    for (size_t i = 0; i < SL_COUNT(unwanted); i++) {
        glDisable(unwanted[i]);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glActiveTexture(GL_TEXTURE0);
}

static void draw_command(const sl_imgui_renderer *imgui_renderer, const sl_im_input *screen,
                         sl_im_command command) {
    sl_ui_rect clip = command.clip;
    float scale = screen->scale;
    if (clip.width <= 0 || clip.height <= 0) {
        return;
    }
    glScissor(lroundf(clip.x * scale), lroundf((screen->size.y - clip.y - clip.height) * scale),
              ceilf(clip.width * scale), ceilf(clip.height * scale));
    /* Images are opaque, since shaders leave arbitrary values in alpha. */
    (command.texture ? glDisable : glEnable)(GL_BLEND);
    glBindTexture(GL_TEXTURE_2D, command.texture ? command.texture : imgui_renderer->atlas);
    glDrawElementsBaseVertex(GL_TRIANGLES, command.index_count, GL_UNSIGNED_SHORT,
                             buffer_offset(command.first_index * sizeof(uint16_t)),
                             command.first_vertex);
}

void sl_imgui_renderer_draw(const sl_imgui_renderer *imgui_renderer, const sl_im_input *screen,
                            sl_ui_rgba background) {
    reset_state();
    glViewport(0, 0, lroundf(screen->size.x * screen->scale),
               lroundf(screen->size.y * screen->scale));
    glClearColor((background >> 24) / 255.0F, (background >> 16 & 255) / 255.0F,
                 (background >> 8 & 255) / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    /* A compositor would see through the window wherever its alpha fell. */
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    glEnable(GL_SCISSOR_TEST);
    glUseProgram(imgui_renderer->program);
    glUniform2f(glGetUniformLocation(imgui_renderer->program, "size"), screen->size.x,
                screen->size.y);
    glBindSampler(0, imgui_renderer->sampler);
    glBindVertexArray(imgui_renderer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, imgui_renderer->vertices);
    for (int i = 0; i < sl_im_get_list_count(); i++) {
        sl_im_list list = sl_im_get_list(i);
        glBufferData(GL_ARRAY_BUFFER, list.vertex_count * sizeof *list.vertices, list.vertices,
                     GL_STREAM_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.index_count * sizeof *list.indices, list.indices,
                     GL_STREAM_DRAW);
        for (int command = 0; command < list.command_count; command++) {
            draw_command(imgui_renderer, screen, sl_im_get_command(i, command));
        }
    }
    glBindVertexArray(0);
}
