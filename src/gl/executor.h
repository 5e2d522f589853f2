/* executor.h: issues a plan's commands as OpenGL calls. */
#pragma once

#include "gl/draw_observer.h"
#include "gl/programs.h"
#include "gl/targets.h"

typedef struct sl_gl_resources {
    sl_gl_cache assets;   /* programs, meshes and textures: kept until a trim */
    sl_gl_cache surfaces; /* targets, framebuffers and probes: kept while each frame uses them */
    GLuint instance_buffer;
    bool is_software;
    sl_draw_observer *observer; /* or NULL */
} sl_gl_resources;

/* The faster route for the programs of `render_pass`. */
sl_uniform_route sl_gl_select_uniform_route(const sl_gl_resources *resources,
                                            const sl_render_pass *render_pass);

/* `targets` has one entry for each of the plan's targets. */
bool sl_gl_execute_plan(sl_gl_resources *resources, const sl_plan *plan,
                        sl_gl_target *const *targets, sl_diags *diags);
