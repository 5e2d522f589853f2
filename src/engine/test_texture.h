/* test_texture.h: a labeled UV grid for previews, in which a white default would hide what a shader
 * does with its main texture. */
#pragma once

#include "scene/scene.h"

/* If `scene` is the preview of a standalone shader whose main texture is unset, assigns the grid to
 * it and returns true. A material is left as its author saved it. */
bool sl_preview_assign_test_texture(sl_scene *scene);
