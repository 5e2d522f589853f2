/* shader_runner.h: runs HLSL once for each pixel of a small picture, on real OpenGL. */
#pragma once

#include "support/render_fixture.h"

/* `code` defines `float3 paint(float2 uv)`. It may use `_Zero`, which keeps a driver from working
 * values out while it compiles, and may declare the texture `_Ramp`, whose four texels are 0.2,
 * 0.4, 0.6 and 0.8. Fails the test on any error.
 */
const sl_image *run_pixel_shader(fixture *f, const char *code, int width, int height);
