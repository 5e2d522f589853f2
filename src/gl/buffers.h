/* buffers.h: shader storage buffers, which need OpenGL 4.3. */
#pragma once

#include "gl/cache.h"
#include "render/plan.h"

/* Binds each buffer of `binding` at its index. What draws write lasts until the end of the frame.
 * False, with an error, if the driver rejects an allocation. */
bool sl_gl_bind_buffers(sl_gl_cache *cache, const sl_material_binding *binding, sl_diags *diags);
