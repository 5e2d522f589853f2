/* programs.h: linked programs, and uploading their uniforms. */
#pragma once

#include "gl/cache.h"
#include "render/plan.h"

typedef struct sl_gl_program sl_gl_program;

/* How the fragment stage gets its uniforms; see glsl/relay.h. */
typedef enum sl_uniform_route { SL_UNIFORMS_DIRECT, SL_UNIFORMS_FORWARDED } sl_uniform_route;

/* NULL, with the driver's info log placed in the user's source, if it does not link. */
sl_gl_program *sl_gl_get_or_link_program(sl_gl_cache *cache, const sl_program *program,
                                         sl_uniform_route route, sl_diags *diags);

void sl_gl_use_program(const sl_gl_program *linked);

/* Uploads what differs from the program's last draw in this frame. `addend_rows` is the output of
 * `draw->batch->addend`, or NULL. The program must be in use. */
void sl_gl_set_uniforms(sl_gl_program *linked, const sl_render_pass *render_pass,
                        const sl_draw *draw, const vec4s *addend_rows);

/* For a program that is not instanced. */
void sl_gl_set_instance(sl_gl_program *linked, const sl_material_binding *binding,
                        const sl_instance_data *instance);
