#include "gl/buffers.h"

typedef struct gl_buffer {
    sl_gl_entry entry;
    GLuint name;
    uint64_t written_frame; /* the last that bound it for writing; 0 if it holds the initial data */
} gl_buffer;

bool sl_gl_bind_buffers(sl_gl_cache *cache, const sl_material_binding *binding, sl_diags *diags) {
    for (GLuint i = 0; i < binding->program->buffers.count; i++) {
        const sl_buffer_data *data = &binding->buffers[i];
        gl_buffer *buffer = (gl_buffer *)sl_gl_cache_find(cache, data->id);
        bool needs_upload =
            !buffer || (buffer->written_frame && buffer->written_frame != cache->frame);
        if (!buffer) {
            buffer = (gl_buffer *)sl_gl_cache_add(cache, data->id, sizeof *buffer);
            buffer->name = sl_gl_create_object(&buffer->entry, SL_GL_BUFFER);
        }
        if (buffer->written_frame) {
            glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
        }
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, buffer->name);
        if (needs_upload) {
            glBufferData(GL_SHADER_STORAGE_BUFFER,
                         (GLsizeiptr)(data->word_count * sizeof *data->words), data->words,
                         GL_DYNAMIC_DRAW);
            buffer->written_frame = 0;
            if (!sl_gl_check_errors(cache, &buffer->entry, "a buffer", diags)) {
                return false;
            }
        }
        if (binding->program->buffers.items[i].is_writable) {
            buffer->written_frame = cache->frame;
        }
    }
    return true;
}
