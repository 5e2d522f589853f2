/* sky.h: the skybox, behind the camera's image and all around the reflection probe. */
#pragma once

#include "render/frame_context.h"

/* Draws the skybox behind the opaque objects, if the camera shows one. */
void sl_plan_sky(sl_frame_context *frame);

/* Prepares the sky's six faces, if reflections or ambient light turned out to need them. */
void sl_plan_sky_probe(sl_frame_context *frame);
