/* light_tiles.h: splits an object that is large on screen into rectangles with shorter light lists.
 */
#pragma once

#include "render/light_selection.h"

typedef SL_LIST(const sl_pixel_light *) sl_light_list;

typedef struct sl_tile {
    sl_pixel_rect rectangle;
    sl_light_list lights; /* those that can reach the object there */
} sl_tile;

typedef SL_LIST(sl_tile) sl_tiles;

/* Rectangles that cover the object; none if drawing it again for each would cost more than the
 * shorter lists save. */
sl_tiles sl_split_into_tiles(sl_frame_context *frame, const sl_render_object *render_object,
                             sl_submesh indices, const sl_light_list *lights);
