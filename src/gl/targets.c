#include "gl/targets.h"

static const struct target_format {
    GLenum internal_format, format, type, attachment;
    GLbitfield buffer_mask;
} target_formats[] = {
    [SL_TARGET_RGBA8] = {GL_RGBA8, GL_RGBA, GL_FLOAT, GL_COLOR_ATTACHMENT0, GL_COLOR_BUFFER_BIT},
    [SL_TARGET_SRGB8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_FLOAT, GL_COLOR_ATTACHMENT0,
                         GL_COLOR_BUFFER_BIT},
    [SL_TARGET_RGB10A2] = {GL_RGB10_A2, GL_RGBA, GL_FLOAT, GL_COLOR_ATTACHMENT0,
                           GL_COLOR_BUFFER_BIT},
    [SL_TARGET_HALF] = {GL_RGBA16F, GL_RGBA, GL_FLOAT, GL_COLOR_ATTACHMENT0, GL_COLOR_BUFFER_BIT},
    [SL_TARGET_FLOAT] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, GL_COLOR_ATTACHMENT0, GL_COLOR_BUFFER_BIT},
    [SL_TARGET_RGBA16] = {GL_RGBA16, GL_RGBA, GL_FLOAT, GL_COLOR_ATTACHMENT0, GL_COLOR_BUFFER_BIT},
    [SL_TARGET_DEPTH_STENCIL] = {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8,
                                 GL_DEPTH_STENCIL_ATTACHMENT,
                                 GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT},
    [SL_TARGET_DEPTH] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_FLOAT, GL_DEPTH_ATTACHMENT,
                         GL_DEPTH_BUFFER_BIT},
    [SL_TARGET_DEPTH_CUBE] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_FLOAT,
                              GL_DEPTH_ATTACHMENT, GL_DEPTH_BUFFER_BIT},
};

typedef struct framebuffer {
    sl_gl_entry entry;
    GLuint name;
} framebuffer;

static GLint get_driver_limit(GLenum name) {
    GLint values[2] = {0};
    glGetIntegerv(name, values);
    return values[0];
}

static bool apply_driver_limits(sl_render_target_desc *desc, sl_diags *diags) {
    int max_size = SL_MIN(
        get_driver_limit(GL_MAX_TEXTURE_SIZE),
        SL_MIN(get_driver_limit(GL_MAX_RENDERBUFFER_SIZE), get_driver_limit(GL_MAX_VIEWPORT_DIMS)));
    if (SL_MAX(desc->width, desc->height) > max_size) {
        sl_diag_error(diags, SL_E_LIMIT, (sl_span){0},
                      "render target size %dx%d exceeds this driver's limit of %d per side",
                      desc->width, desc->height, max_size);
        return false;
    }
    int max_sample_count = get_driver_limit(GL_MAX_SAMPLES);
    if (desc->sample_count > max_sample_count) {
        sl_diag_warning(diags, SL_E_LIMIT, (sl_span){0},
                        "this driver has no %dx MSAA, so %dx is used", desc->sample_count,
                        max_sample_count);
        desc->sample_count = max_sample_count;
    }
    return true;
}

static GLenum get_face_target(const sl_gl_target *target, int face) {
    bool is_cube = target->desc.format == SL_TARGET_DEPTH_CUBE;
    return is_cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D;
}

static void allocate_storage(sl_gl_target *target) {
    const sl_render_target_desc *desc = &target->desc;
    const struct target_format *format = &target_formats[desc->format];
    if (desc->sample_count > 1) {
        target->name = sl_gl_create_object(&target->entry, SL_GL_RENDERBUFFER);
        glBindRenderbuffer(GL_RENDERBUFFER, target->name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, desc->sample_count,
                                         format->internal_format, desc->width, desc->height);
        return;
    }
    bool is_cube = desc->format == SL_TARGET_DEPTH_CUBE;
    GLenum texture_target = is_cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
    target->name = sl_gl_create_object(&target->entry, SL_GL_TEXTURE);
    glBindTexture(texture_target, target->name);
    glTexParameteri(texture_target, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteri(texture_target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (int face = 0; face < (is_cube ? SL_CUBE_FACE_COUNT : 1); face++) {
        glTexImage2D(get_face_target(target, face), 0, (GLint)format->internal_format, desc->width,
                     desc->height, 0, format->format, format->type, NULL);
    }
}

sl_gl_target *sl_gl_get_or_create_target(sl_gl_cache *cache, sl_render_target_desc desc,
                                         size_t index, sl_diags *diags) {
    uint64_t id = sl_hash(&desc, sizeof desc, index);
    sl_gl_target *target = (sl_gl_target *)sl_gl_cache_find(cache, id);
    if (target || !apply_driver_limits(&desc, diags)) {
        return target;
    }
    target = (sl_gl_target *)sl_gl_cache_add(cache, id, sizeof *target);
    target->desc = desc;
    allocate_storage(target);
    sl_gl_bind_target(cache, target);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        /* Raises an error on drivers that report none when they run out of memory. */
        glClear(GL_COLOR_BUFFER_BIT);
    }
    const char *subject =
        sl_format(target->entry.arena, "a frame of %dx%d", desc.width, desc.height);
    return sl_gl_check_errors(cache, &target->entry, subject, diags) ? target : NULL;
}

static void attach_target(const sl_gl_target *target, GLenum color_index, int face) {
    GLenum attachment = target_formats[target->desc.format].attachment + color_index;
    if (target->desc.sample_count > 1) {
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, target->name);
    } else {
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, get_face_target(target, face),
                               target->name, 0);
    }
}

static GLuint bind_framebuffer(sl_gl_cache *cache, const sl_gl_attachments *attachments) {
    /* A framebuffer is evicted no later than its targets, so their addresses identify it. */
    uint64_t id = sl_hash(attachments, offsetof(sl_gl_attachments, cube_face),
                          (uint64_t)attachments->cube_face);
    framebuffer *cached = (framebuffer *)sl_gl_cache_find(cache, id);
    if (cached) {
        glBindFramebuffer(GL_FRAMEBUFFER, cached->name);
        return cached->name;
    }
    cached = (framebuffer *)sl_gl_cache_add(cache, id, sizeof *cached);
    cached->name = sl_gl_create_object(&cached->entry, SL_GL_FRAMEBUFFER);
    glBindFramebuffer(GL_FRAMEBUFFER, cached->name);
    GLenum draw_buffers[SL_MAX_COLOR_ATTACHMENTS] = {GL_NONE};
    GLenum count = 0;
    for (; count < SL_MAX_COLOR_ATTACHMENTS && attachments->colors[count]; count++) {
        attach_target(attachments->colors[count], count, 0);
        draw_buffers[count] = GL_COLOR_ATTACHMENT0 + count;
    }
    if (attachments->depth) {
        attach_target(attachments->depth, 0, attachments->cube_face);
    }
    glDrawBuffers((GLsizei)SL_MAX(count, 1), draw_buffers);
    glReadBuffer(draw_buffers[0]);
    return cached->name;
}

void sl_gl_bind_attachments(sl_gl_cache *cache, const sl_gl_attachments *attachments) {
    bind_framebuffer(cache, attachments);
}

GLuint sl_gl_bind_target(sl_gl_cache *cache, const sl_gl_target *target) {
    bool is_depth = sl_target_format_is_depth(target->desc.format);
    return bind_framebuffer(cache, is_depth ? &(sl_gl_attachments){.depth = target}
                                            : &(sl_gl_attachments){.colors = {target}});
}

sl_pixel_rect sl_gl_resolve_rect(const sl_gl_target *target, sl_pixel_rect rect) {
    return sl_pixel_rect_is_empty(rect)
               ? (sl_pixel_rect){0, 0, target->desc.width, target->desc.height}
               : rect;
}

void sl_gl_copy_target(sl_gl_cache *cache, const sl_target_copy *copy, const sl_gl_target *source,
                       const sl_gl_target *destination) {
    GLuint source_framebuffer = sl_gl_bind_target(cache, source);
    sl_gl_bind_target(cache, destination);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source_framebuffer);
    sl_pixel_rect from = sl_gl_resolve_rect(source, copy->source_rect);
    sl_pixel_rect to = sl_gl_resolve_rect(destination, copy->destination_rect);
    glBlitFramebuffer(from.left, from.bottom, from.right, from.top, to.left,
                      copy->flips_y ? to.top : to.bottom, to.right,
                      copy->flips_y ? to.bottom : to.top,
                      target_formats[source->desc.format].buffer_mask,
                      copy->is_filtered ? GL_LINEAR : GL_NEAREST);
}
