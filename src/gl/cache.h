/* cache.h: GL objects, found by the id of the data that they were made from. */
#pragma once

#include "base/diag.h"

#include "glad.h"

typedef enum sl_gl_kind {
    SL_GL_PROGRAM,
    SL_GL_TEXTURE,
    SL_GL_SAMPLER,
    SL_GL_BUFFER,
    SL_GL_VERTEX_ARRAY,
    SL_GL_RENDERBUFFER,
    SL_GL_FRAMEBUFFER,
} sl_gl_kind;

typedef struct sl_gl_object {
    sl_gl_kind kind;
    GLuint name;
} sl_gl_object;

/* The first member of each kind of cached thing. */
typedef struct sl_gl_entry {
    uint64_t id;
    uint64_t last_frame;
    sl_arena *arena; /* holds the entry */
    SL_LIST(sl_gl_object) objects;
} sl_gl_entry;

/* The zero value is empty. */
typedef struct sl_gl_cache {
    sl_arena *arena;
    SL_LIST(sl_gl_entry *) entries;
    sl_map by_id;
    uint64_t frame; /* stamped on whatever is found or added */
} sl_gl_cache;

sl_gl_entry *sl_gl_cache_find(sl_gl_cache *cache, uint64_t id); /* or NULL */

/* A zeroed struct of `size` bytes that starts with an entry. */
sl_gl_entry *sl_gl_cache_add(sl_gl_cache *cache, uint64_t id, size_t size);

/* A new object, deleted with the entry. */
GLuint sl_gl_create_object(sl_gl_entry *entry, sl_gl_kind kind);

/* False, with an error, if the driver has run out of memory or rejected a call since the last
 * check. The half-made entry is then never found again. `subject` completes "the driver rejected".
 */
bool sl_gl_check_errors(sl_gl_cache *cache, sl_gl_entry *entry, const char *subject,
                        sl_diags *diags);

/* Deletes the entries last used before `frame`. */
void sl_gl_cache_evict(sl_gl_cache *cache, uint64_t frame);
void sl_gl_cache_free(sl_gl_cache *cache);

size_t sl_gl_cache_get_object_count(const sl_gl_cache *cache);
