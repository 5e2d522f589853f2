#include "gl/meshes.h"

typedef struct gl_mesh {
    sl_gl_entry entry;
    GLuint vertex_array;
    uint32_t stream_inputs; /* a bit for each enabled vertex attribute array */
} gl_mesh;

typedef struct stream {
    const float *numbers; /* NULL if the mesh lacks it */
    int width;
} stream;

static const void *offset_to_pointer(size_t bytes) {
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): GL's way to pass an offset */
}

static void upload_vertices(gl_mesh *uploaded, const sl_mesh *mesh) {
    stream streams[SL_VERTEX_OBJECT_TO_WORLD] = {
        [SL_VERTEX_POSITION] = {(const float *)mesh->positions, 3},
        [SL_VERTEX_NORMAL] = {(const float *)mesh->normals, 3},
        [SL_VERTEX_TANGENT] = {(const float *)mesh->tangents, 4},
        [SL_VERTEX_COLOR] = {(const float *)mesh->colors, 4},
    };
    for (int set = 0; set < SL_UV_SET_COUNT; set++) {
        streams[SL_VERTEX_UV0 + set] = (stream){(const float *)mesh->uvs[set], 4};
    }
    bool has_uvs = false;
    for (GLuint input = 0; input < SL_COUNT(streams); input++) {
        const stream *source = &streams[input];
        if (source->numbers) {
            glBindBuffer(GL_ARRAY_BUFFER, sl_gl_create_object(&uploaded->entry, SL_GL_BUFFER));
            glBufferData(GL_ARRAY_BUFFER,
                         (GLsizeiptr)sizeof(float) * source->width * mesh->vertex_count,
                         source->numbers, GL_STATIC_DRAW);
            has_uvs = input >= SL_VERTEX_UV0;
        }
        /* A missing UV set repeats the last one, whose buffer is still bound. */
        if (source->numbers || has_uvs) {
            glEnableVertexAttribArray(input);
            uploaded->stream_inputs |= 1U << input;
            glVertexAttribPointer(input, source->width, GL_FLOAT, GL_FALSE, 0, NULL);
        }
    }
}

static void set_missing_streams(const gl_mesh *mesh, uint32_t *undefined_inputs) {
    uint32_t inputs = *undefined_inputs & ~mesh->stream_inputs;
    for (GLuint input = 0; input < SL_VERTEX_OBJECT_TO_WORLD; input++) {
        if (inputs >> input & 1) {
            float value = input == SL_VERTEX_COLOR;
            glVertexAttrib4f(input, value, value, value, 1);
        }
    }
    *undefined_inputs = mesh->stream_inputs;
}

bool sl_gl_bind_mesh(sl_gl_cache *cache, const sl_mesh *mesh, uint32_t *undefined_inputs,
                     sl_diags *diags) {
    gl_mesh *uploaded = (gl_mesh *)sl_gl_cache_find(cache, mesh->id);
    if (uploaded) {
        glBindVertexArray(uploaded->vertex_array);
        set_missing_streams(uploaded, undefined_inputs);
        return true;
    }
    uploaded = (gl_mesh *)sl_gl_cache_add(cache, mesh->id, sizeof *uploaded);
    uploaded->vertex_array = sl_gl_create_object(&uploaded->entry, SL_GL_VERTEX_ARRAY);
    glBindVertexArray(uploaded->vertex_array);
    upload_vertices(uploaded, mesh);
    set_missing_streams(uploaded, undefined_inputs);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, sl_gl_create_object(&uploaded->entry, SL_GL_BUFFER));
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof(uint32_t) * mesh->index_count,
                 mesh->indices, GL_STATIC_DRAW);
    for (GLuint input = SL_VERTEX_OBJECT_TO_WORLD; input < SL_VERTEX_COUNT; input++) {
        glVertexAttribDivisor(input, 1);
    }
    return sl_gl_check_errors(cache, &uploaded->entry, "a mesh", diags);
}

static void set_instance_pointers(GLuint buffer, uint32_t first) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint input = SL_VERTEX_OBJECT_TO_WORLD; input < SL_VERTEX_COUNT; input++) {
        size_t offset =
            first * sizeof(sl_instance_data) + (input - SL_VERTEX_OBJECT_TO_WORLD) * sizeof(vec4s);
        glVertexAttribPointer(input, 4, GL_FLOAT, GL_FALSE, sizeof(sl_instance_data),
                              offset_to_pointer(offset));
    }
}

void sl_gl_use_instances(GLuint buffer, uint32_t inputs) {
    set_instance_pointers(buffer, 0);
    for (GLuint input = SL_VERTEX_OBJECT_TO_WORLD; input < SL_VERTEX_COUNT; input++) {
        (inputs >> input & 1 ? glEnableVertexAttribArray : glDisableVertexAttribArray)(input);
    }
}

static const void *first_index(sl_submesh indices) {
    return offset_to_pointer(indices.first_index * sizeof(uint32_t));
}

/* A patch has three vertices by default. */
static GLenum get_primitive_mode(const sl_draw *draw) {
    return draw->binding->program->stages[SL_STAGE_HULL].code ? GL_PATCHES : GL_TRIANGLES;
}

void sl_gl_draw_once(const sl_draw *draw) {
    glDrawElements(get_primitive_mode(draw), (GLsizei)draw->indices.index_count, GL_UNSIGNED_INT,
                   first_index(draw->indices));
}

void sl_gl_draw_instances(const sl_draw *draw, GLuint buffer) {
    GLsizei count = (GLsizei)draw->indices.index_count;
    if (GLAD_GL_ARB_base_instance) {
        glDrawElementsInstancedBaseInstance(get_primitive_mode(draw), count, GL_UNSIGNED_INT,
                                            first_index(draw->indices),
                                            (GLsizei)draw->instance_count, draw->first_instance);
        return;
    }
    /* OpenGL 3.3 itself always starts at instance 0, so the pointers move instead. */
    set_instance_pointers(buffer, draw->first_instance);
    glDrawElementsInstanced(get_primitive_mode(draw), count, GL_UNSIGNED_INT,
                            first_index(draw->indices), (GLsizei)draw->instance_count);
}
