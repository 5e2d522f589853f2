/* meshes.h: vertex and index buffers. */
#pragma once

#include "gl/cache.h"
#include "render/plan.h"

/* Binds the mesh's vertex array, uploading it first if needed, and sets the constants that shaders
 * read for the streams that it lacks. A draw leaves the constants of its own streams undefined, so
 * `undefined_inputs` tracks those as a mask of SL_VERTEX_* bits. Start it with all bits set. */
bool sl_gl_bind_mesh(sl_gl_cache *cache, const sl_mesh *mesh, uint32_t *undefined_inputs,
                     sl_diags *diags);

/* Feeds the bound mesh's instance `inputs` from `buffer`, an array of sl_instance_data. */
void sl_gl_use_instances(GLuint buffer, uint32_t inputs);

/* These draw the bound mesh; the second needs sl_gl_use_instances first. */
void sl_gl_draw_once(const sl_draw *draw);
void sl_gl_draw_instances(const sl_draw *draw, GLuint buffer);
