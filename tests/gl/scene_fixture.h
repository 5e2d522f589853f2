/* scene_fixture.h: small scenes for the renderer's tests, written with ' for ". */
#pragma once

#include "support/render_fixture.h"

/* An orthographic view that a quad at the origin fills exactly, with no ambient light. */
#define FLAT_VIEW                                                                                  \
    "'size': [32, 32], 'ambient': [0, 0, 0], 'camera': {'position': [0, 0, -2], 'orthoSize': 0.5," \
    "'near': 1, 'far': 6, 'background': [0.2, 0.4, 0.6]}"

/* An object's keys for a mesh drawn with NAME.shader. */
#define SHADED(mesh, name) "'mesh': '" mesh "', 'material': {'shader': '" name ".shader'}"

/* Writes NAME.shader with this SubShader body. */
void write_shader(fixture *f, const char *name, const char *body);

/* A pass whose fragment function sees i.uv, i.world and i.screen, with Unity's lighting includes.
 */
const char *pass_text(fixture *f, const char *state, const char *declarations,
                      const char *statements);

/* Writes matte.shader: a white Lambert surface that casts and receives every kind of shadow. */
void write_matte(fixture *f);

/* Writes a scene with these keys, and returns its path. */
const char *write_scene(fixture *f, const char *keys);
const sl_image *render_scene(fixture *f, const char *format, ...) SL_PRINTF(2, 3);

/* Renders a scene that the test has opened and modified. */
const sl_image *render_and_destroy_scene(fixture *f, sl_scene *scene);

#define RGB(r, g, b) ((vec3s){{r, g, b}})
#define GREY(value) glms_vec3_broadcast(value)
#define BACKGROUND RGB(0.2F, 0.4F, 0.6F)
