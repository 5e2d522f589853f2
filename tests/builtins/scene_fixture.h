/* scene_fixture.h: scenes and images for the tests of built-in shaders. */
#pragma once

#include "support/render_fixture.h"

/* `json` has ' in place of ". */
const sl_image *render_scene(fixture *f, const char *json);

/* A PNG whose pixels, bottom row first, are given as 0xRRGGBBAA. */
void write_png(fixture *f, const char *name, int width, int height, const uint32_t *pixels);
