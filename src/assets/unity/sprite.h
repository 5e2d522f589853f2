/* sprite.h: Unity's sprites: rectangles of a texture, with a pivot and a scale. */
#pragma once

#include "assets/unity/project.h"

typedef struct sl_sprite {
    const sl_value *texture; /* shared by the sprites of one sheet; the image is loaded */
    vec2s uv_min, uv_max;
    vec2s size;       /* in world units */
    vec2s pivot;      /* as fractions of `size` */
    vec2s borders[2]; /* the left and bottom ones, then the right and top, in world units */
    float unit_size;  /* of a source pixel, in world units */
    const sl_unity_node *outline; /* polygons in pixels from the center; NULL for the rectangle */
} sl_sprite;

/* The sprite that `node` refers to, valid until the project is closed. NULL if the reference is
 * null, or if the sprite is missing or unsupported, which is reported. */
const sl_sprite *sl_unity_resolve_sprite(sl_project *project, const sl_unity_node *node,
                                         const char *description);
