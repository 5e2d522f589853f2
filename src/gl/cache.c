#include "gl/cache.h"

sl_gl_entry *sl_gl_cache_find(sl_gl_cache *cache, uint64_t id) {
    sl_gl_entry *entry = sl_map_get(&cache->by_id, SL_KEY_OF(id));
    if (entry) {
        entry->last_frame = cache->frame;
    }
    return entry;
}

static void insert(sl_gl_cache *cache, sl_gl_entry *entry) {
    cache->arena = cache->arena ? cache->arena : sl_arena_create();
    SL_PUSH(cache->arena, &cache->entries, entry);
    sl_map_put(cache->arena, &cache->by_id, SL_KEY_OF(entry->id), entry);
}

sl_gl_entry *sl_gl_cache_add(sl_gl_cache *cache, uint64_t id, size_t size) {
    sl_arena *arena = sl_arena_create();
    sl_gl_entry *entry = sl_alloc(arena, 1, size);
    *entry = (sl_gl_entry){id, cache->frame, arena};
    insert(cache, entry);
    return entry;
}

GLuint sl_gl_create_object(sl_gl_entry *entry, sl_gl_kind kind) {
    GLuint name = 0;
    switch (kind) {
    case SL_GL_PROGRAM: name = glCreateProgram(); break;
    case SL_GL_TEXTURE: glGenTextures(1, &name); break;
    case SL_GL_SAMPLER: glGenSamplers(1, &name); break;
    case SL_GL_BUFFER: glGenBuffers(1, &name); break;
    case SL_GL_VERTEX_ARRAY: glGenVertexArrays(1, &name); break;
    case SL_GL_RENDERBUFFER: glGenRenderbuffers(1, &name); break;
    case SL_GL_FRAMEBUFFER: glGenFramebuffers(1, &name); break;
    }
    SL_PUSH(entry->arena, &entry->objects, (sl_gl_object){kind, name});
    return name;
}

static void delete_entry(sl_gl_entry *entry) {
    for (size_t i = 0; i < entry->objects.count; i++) {
        const GLuint *name = &entry->objects.items[i].name;
        switch (entry->objects.items[i].kind) {
        case SL_GL_PROGRAM: glDeleteProgram(*name); break;
        case SL_GL_TEXTURE: glDeleteTextures(1, name); break;
        case SL_GL_SAMPLER: glDeleteSamplers(1, name); break;
        case SL_GL_BUFFER: glDeleteBuffers(1, name); break;
        case SL_GL_VERTEX_ARRAY: glDeleteVertexArrays(1, name); break;
        case SL_GL_RENDERBUFFER: glDeleteRenderbuffers(1, name); break;
        case SL_GL_FRAMEBUFFER: glDeleteFramebuffers(1, name); break;
        }
    }
    sl_arena_destroy(entry->arena);
}

bool sl_gl_check_errors(sl_gl_cache *cache, sl_gl_entry *entry, const char *subject,
                        sl_diags *diags) {
    GLenum error = glGetError();
    if (error == GL_NO_ERROR) {
        return true;
    }
    /* Every format that we use is required, so a framebuffer is only incomplete for lack of memory.
     */
    if (error == GL_OUT_OF_MEMORY || error == GL_INVALID_FRAMEBUFFER_OPERATION) {
        sl_diag_error(diags, SL_E_DRIVER, (sl_span){0}, "the driver has no memory left for %s",
                      subject);
    } else {
        sl_diag_error(diags, SL_E_DRIVER, (sl_span){0}, "the driver rejected %s (GL error 0x%X)",
                      subject, error);
    }
    if (entry) {
        sl_map_put(cache->arena, &cache->by_id, SL_KEY_OF(entry->id), NULL);
        entry->last_frame = 0;
    }
    return false;
}

void sl_gl_cache_evict(sl_gl_cache *cache, uint64_t frame) {
    size_t stale_count = 0;
    for (size_t i = 0; i < cache->entries.count; i++) {
        stale_count += cache->entries.items[i]->last_frame < frame;
    }
    if (!stale_count) {
        return;
    }
    sl_gl_cache old = *cache;
    *cache = (sl_gl_cache){.frame = old.frame};
    for (size_t i = 0; i < old.entries.count; i++) {
        if (old.entries.items[i]->last_frame < frame) {
            delete_entry(old.entries.items[i]);
        } else {
            insert(cache, old.entries.items[i]);
        }
    }
    sl_arena_destroy(old.arena);
}

void sl_gl_cache_free(sl_gl_cache *cache) {
    sl_gl_cache_evict(cache, UINT64_MAX);
}

size_t sl_gl_cache_get_object_count(const sl_gl_cache *cache) {
    size_t count = 0;
    for (size_t i = 0; i < cache->entries.count; i++) {
        count += cache->entries.items[i]->objects.count;
    }
    return count;
}
