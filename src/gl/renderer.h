/* renderer.h: runs frame plans with OpenGL, into a image of its own. Use it from the one thread
 * on which its context is current. It assumes nothing about GL state between calls. */
#pragma once

#include "gl/draw_observer.h"
#include "platform/gl_context.h"

typedef struct sl_renderer sl_renderer;

/* NULL, with an SL_E_NO_OPENGL error, if the current context is older than 3.3. */
sl_renderer *sl_renderer_create(sl_gl_loader loader, sl_diags *diags);
void sl_renderer_destroy(sl_renderer *renderer);

const char *sl_renderer_get_name(const sl_renderer *renderer); /* device and driver version */

int sl_renderer_get_glsl_version(const sl_renderer *renderer); /* as in sl_compile_target */

/* Has the driver compile and link a program without drawing. */
bool sl_renderer_link(sl_renderer *renderer, const sl_program *program, sl_diags *diags);

/* Queues the frame. False if the driver rejects a program, a size or an allocation. */
bool sl_renderer_draw(sl_renderer *renderer, const sl_plan *plan, sl_diags *diags);
void sl_renderer_finish(sl_renderer *renderer); /* waits for it */

void sl_renderer_set_observer(sl_renderer *renderer, sl_draw_observer *observer); /* or NULL */

/* Makes the next frame draw its shadow maps even if nothing changed. */
void sl_renderer_invalidate_shadows(sl_renderer *renderer);

/* The last frame, as sRGB RGBA8. */
sl_image *sl_renderer_read(sl_renderer *renderer, sl_arena *arena);

/* One pixel of the last frame, from its bottom left; an HDR frame's is not clamped. */
vec4s sl_renderer_read_pixel(sl_renderer *renderer, int x, int y);

/* Names of 2D GL textures for a user interface to show, bottom row first; their bytes are sRGB and
 * sample without decoding. The frame's holds until the next draw, an image's until the next trim.
 */
uint32_t sl_renderer_get_frame_texture(sl_renderer *renderer);
uint32_t sl_renderer_get_image_texture(sl_renderer *renderer, const sl_image *image);

/* Deletes the programs, textures and buffers that neither the last frame nor anything since the
 * last trim used. */
void sl_renderer_trim(sl_renderer *renderer);
size_t sl_renderer_get_object_count(const sl_renderer *renderer); /* GL objects alive */
