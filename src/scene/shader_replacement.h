/* shader_replacement.h: a material's values applied to another shader. */
#pragma once

#include "scene/material.h"

/* A new material with the values and keywords of `original`, as far as `shader` has properties of
 * the same name and kind. It shares their numbers with `original`. */
sl_material *sl_material_replace_shader(sl_arena *arena, const sl_material *original,
                                        sl_shader *shader);
