/* passes.h: the passes of a material, as `check` and `glsl` go through them. */
#pragma once

#include "cli/options.h"

typedef SL_LIST(sl_pass *) sl_pass_list;

/* The shader's own, then a ShadowCaster that comes from its Fallback, then those of the scene's
 * deferred path, if it has one. */
sl_pass_list sl_material_list_passes(sl_arena *arena, const sl_scene *scene,
                                     const sl_material *material, sl_diags *diags);

/* The material's keywords in the scene's color space, instanced if `render` would be. */
sl_variant sl_get_drawn_variant(sl_arena *arena, const sl_options *options, const sl_scene *scene,
                                const sl_material *material);
