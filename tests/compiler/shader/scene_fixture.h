/* scene_fixture.h: draws a shader on a quad that fills an orthographic view, and checks one pixel.
 *
 * That pixel lies at UV (0.75, 0.25) and at (0.25, -0.25, 0) in the world. The quad faces -Z,
 * towards the camera at (0, 0, -2), so the direction to the camera is (-0.123, 0.123, -0.985).
 * Ambient light is 0.1 grey, and the background is (0.2, 0.4, 0.6). Shaders have these properties:
 *
 *     _Color (0.2, 0.4, 0.8, 0.5)    _Half 0.5    _SpecColor (1, 0.5, 0, 1)
 *     _MainTex, 0.498 in each channel, with tiling (0.5, 2) and offset (0.1, 0.2)
 */
#pragma once

#include "support/render_fixture.h"

/* Half as bright as white, and head-on. */
#define SUN "{\"type\": \"directional\", \"intensity\": 0.5}"

/* Head-on for the pixel, which it lights with (0, 0.25, 0). */
#define LAMP                                                                                       \
    "{\"type\": \"point\", \"position\": [0.25, -0.25, -1], \"range\": 5, \"color\": [0, 0.5, 0]}"

#define ONLY_SUN "\"lights\": [" SUN "]"
#define SUN_AND_LAMP "\"lights\": [" SUN ", " LAMP "]"
#define HALF_RED_FOG                                                                               \
    "\"fog\": {\"mode\": \"linear\", \"color\": [1, 0, 0], \"start\": 0, \"end\": 4}"

/* `scene` holds further keys of the scene; NULL means ONLY_SUN. */
void assert_stage_color(fixture *f, const char *subshader, const char *scene, vec3s expected);
