/* urp_material.h: the keywords and render state that URP's inspector derives from a material. */
#pragma once

#include "scene/material.h"

/* Whether the material has URP's surface options. */
bool sl_material_has_urp_surface(const sl_material *material);

/* Updates whatever depends on the property `name`. */
void sl_urp_material_update(sl_arena *arena, sl_material *material, const char *name);

/* Updates all keywords; and the render state, unless the surface options are all zero. */
void sl_urp_material_derive(sl_arena *arena, sl_material *material);
