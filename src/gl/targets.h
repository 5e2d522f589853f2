/* targets.h: the textures behind a plan's targets and the framebuffers that combine them, both
 * kept from frame to frame. */
#pragma once

#include "gl/cache.h"
#include "render/plan.h"

typedef struct sl_gl_target {
    sl_gl_entry entry;
    sl_render_target_desc desc;
    GLuint name;           /* a renderbuffer if multisampled, and otherwise a texture */
    uint64_t content_hash; /* as in sl_render_target; 0 if unknown */
} sl_gl_target;

typedef struct sl_gl_attachments {
    const sl_gl_target *colors[SL_MAX_COLOR_ATTACHMENTS], *depth;
    int cube_face;
} sl_gl_attachments;

/* The target number `index` with this `desc`. NULL, with an error, if the driver rejects it. */
sl_gl_target *sl_gl_get_or_create_target(sl_gl_cache *cache, sl_render_target_desc desc,
                                         size_t index, sl_diags *diags);

/* Binds a framebuffer with these attachments for drawing and reading. */
void sl_gl_bind_attachments(sl_gl_cache *cache, const sl_gl_attachments *attachments);

/* The same for `target` alone. Returns the framebuffer's name. */
GLuint sl_gl_bind_target(sl_gl_cache *cache, const sl_gl_target *target);

/* `rect`, or all of `target` if `rect` is empty. */
sl_pixel_rect sl_gl_resolve_rect(const sl_gl_target *target, sl_pixel_rect rect);

/* Executes `copy`, whose targets are `source` and `destination`. */
void sl_gl_copy_target(sl_gl_cache *cache, const sl_target_copy *copy, const sl_gl_target *source,
                       const sl_gl_target *destination);
